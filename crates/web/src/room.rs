//! A room is one game, study or lesson, with a thread of its own. Requests reach it by a queue, so
//! a slow disk or a fault in one room holds up no other.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use hexkin_core::Seat;
use hyper::StatusCode;
use hyper::body::Bytes;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::{oneshot, watch};

use crate::hub::{Hub, lock};
use crate::limits::{LONG_POLL, MAX_ROOM_REQUESTS, PRESENCE};
use crate::refusal::{busy, refusal};
use crate::secret::Secret;

/// A room in which nothing is under way still notices who comes and goes.
pub const IDLE_TICK: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visitor {
    Host,
    /// By the seat in the first game. A rematch gives them the other.
    Guest(Seat),
    Watcher,
}

impl Visitor {
    fn index(self) -> usize {
        match self {
            Visitor::Guest(seat) => seat.index(),
            Visitor::Host => 2,
            Visitor::Watcher => 3,
        }
    }
}

/// Who has the room's page open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Attendance([bool; 4]);

impl Attendance {
    pub fn has(self, visitor: Visitor) -> bool {
        self.0[visitor.index()]
    }

    pub fn has_anyone(self) -> bool {
        self.0.contains(&true)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Play,
    Study,
    Lessons,
    Openings,
    Review,
}

/// What is known of a room without asking it.
#[derive(Clone)]
pub struct Summary {
    pub kind: Kind,
    pub title: String,
    /// Its file in the state folder.
    pub file: Option<PathBuf>,
    /// Whether closing it would lose something, or break a friend's link.
    pub must_stay: bool,
    /// The record of its game or study, if no file could take the last change.
    pub unsaved: Option<String>,
}

impl Summary {
    pub fn new(kind: Kind, title: impl ToString) -> Summary {
        Summary { kind, title: title.to_string(), file: None, must_stay: false, unsaved: None }
    }
}

/// A page's command, with the revision of the position that was on its screen.
#[derive(Deserialize)]
pub struct Request<C> {
    pub revision: Option<u64>,
    #[serde(flatten)]
    pub command: C,
}

pub trait Room: Send + 'static {
    fn summary(&self) -> Summary;

    /// All that this visitor's page shows, as a JSON object.
    fn view(&self, visitor: Visitor) -> Value;

    /// Carries out a command in JSON. The answer is an object, or null if the view says it all.
    fn obey(&mut self, hub: &Hub, visitor: Visitor, command: &[u8]) -> Result<Value>;

    /// Lets time pass, and tells whether the view has changed.
    fn tick(&mut self, attendance: Attendance) -> bool;

    /// How soon the next tick is due.
    fn pace(&self) -> Duration;
}

struct Order {
    visitor: Visitor,
    command: Option<(Arc<Hub>, Bytes)>,
    answer: oneshot::Sender<Result<Value>>,
}

#[derive(Clone, Copy, Default)]
struct Presence {
    requests: usize,
    last_seen: Option<Instant>,
}

struct Shared {
    presences: Mutex<[Presence; 4]>,
    summary: Mutex<Summary>,
}

impl Shared {
    fn attendance(&self) -> Attendance {
        let is_recent = |seen: Instant| seen.elapsed() < PRESENCE;
        let is_here = |one: Presence| one.requests > 0 || one.last_seen.is_some_and(is_recent);
        Attendance(lock(&self.presences).map(is_here))
    }
}

/// Counts a visitor as present for as long as their request lasts.
struct Visit<'a>(&'a Shared, Visitor);

impl<'a> Visit<'a> {
    fn begin(shared: &'a Shared, visitor: Visitor) -> Visit<'a> {
        lock(&shared.presences)[visitor.index()].requests += 1;
        Visit(shared, visitor)
    }
}

impl Drop for Visit<'_> {
    fn drop(&mut self) {
        let presence = &mut lock(&self.0.presences)[self.1.index()];
        *presence = Presence { requests: presence.requests - 1, last_seen: Some(Instant::now()) };
    }
}

/// The way into a room. Dropping it ends the room's thread, and with that its searches.
pub struct Handle {
    orders: SyncSender<Order>,
    version: watch::Receiver<u64>,
    shared: Arc<Shared>,
    invited: Vec<(Secret, Visitor)>,
}

fn broken() -> Error {
    refusal(StatusCode::GONE, "this has broken down; its moves are in the history")
}

impl Handle {
    pub fn start(room: Box<dyn Room>, invited: Vec<(Secret, Visitor)>) -> Result<Handle> {
        let summary = Mutex::new(room.summary());
        let shared = Arc::new(Shared { presences: Mutex::default(), summary });
        // The host's page is on its way.
        drop(Visit::begin(&shared, Visitor::Host));
        let ((orders, inbox), (changes, version)) =
            (mpsc::sync_channel(MAX_ROOM_REQUESTS), watch::channel(0));
        let own = shared.clone();
        let thread = std::thread::Builder::new().spawn(move || run(room, &inbox, &changes, &own));
        thread.context("the system gives no more threads")?;
        Ok(Handle { orders, version, shared, invited })
    }

    pub fn visitor_with(&self, secret: &str) -> Option<Visitor> {
        self.invited.iter().find(|(own, _)| own.is(secret)).map(|&(_, visitor)| visitor)
    }

    pub fn summary(&self) -> Summary {
        lock(&self.shared.summary).clone()
    }

    pub fn attendance(&self) -> Attendance {
        self.shared.attendance()
    }

    pub fn last_visit(&self) -> Option<Instant> {
        lock(&self.shared.presences).iter().filter_map(|presence| presence.last_seen).max()
    }

    /// The view, once its version is no longer `after` or the wait has been long.
    pub async fn view(&self, visitor: Visitor, after: Option<u64>) -> Result<Value> {
        let _visit = Visit::begin(&self.shared, visitor);
        let mut version = self.version.clone();
        let change = async { version.wait_for(|&now| Some(now) != after).await.is_ok() };
        tokio::time::timeout(LONG_POLL, change).await.ok();
        self.order(visitor, None).await
    }

    pub async fn command(&self, hub: Arc<Hub>, visitor: Visitor, command: Bytes) -> Result<Value> {
        let _visit = Visit::begin(&self.shared, visitor);
        self.order(visitor, Some((hub, command))).await
    }

    async fn order(&self, visitor: Visitor, command: Option<(Arc<Hub>, Bytes)>) -> Result<Value> {
        let (answer, answered) = oneshot::channel();
        self.orders.try_send(Order { visitor, command, answer }).map_err(|error| match error {
            TrySendError::Full(_) => busy(),
            TrySendError::Disconnected(_) => broken(),
        })?;
        answered.await.map_err(|_| broken())?
    }
}

fn run(
    mut room: Box<dyn Room>,
    inbox: &Receiver<Order>,
    version: &watch::Sender<u64>,
    shared: &Shared,
) {
    loop {
        let order = match inbox.recv_timeout(room.pace()) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        let obeyed = order.as_ref().and_then(|Order { visitor, command, .. }| {
            command.as_ref().map(|(hub, command)| room.obey(hub, *visitor, command))
        });
        if room.tick(shared.attendance()) || matches!(obeyed, Some(Ok(Value::Null))) {
            *lock(&shared.summary) = room.summary();
            version.send_modify(|version| *version += 1);
        }
        let Some(Order { visitor, answer, .. }) = order else { continue };
        let view = || {
            let mut view = room.view(visitor);
            view["kind"] = json!(lock(&shared.summary).kind);
            view["version"] = json!(*version.borrow());
            view
        };
        let value = match obeyed {
            None => Ok(view()),
            Some(Ok(Value::Null)) => Ok(json!({ "view": view() })),
            Some(other) => other,
        };
        // The page may have left meanwhile.
        answer.send(value).ok();
    }
}

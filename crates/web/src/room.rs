//! Each room has a thread of its own. Requests reach it by a queue, so a slow disk or a fault in one
//! room holds up no other.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender, TrySendError};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::{Context, Error, Result};
use hexkin_app::page::{Kind, Lobby, Room, Rooms, Summary, view_of};
use hexkin_app::{Visitor, lock};
use hyper::StatusCode;
use hyper::body::Bytes;
use serde_json::{Value, json};
use tokio::sync::{oneshot, watch};

use crate::limits::{LONG_POLL, MAX_ROOM_REQUESTS, PRESENCE};
use crate::refusal::{busy, refusal};
use crate::secret::Secret;

/// How often a room ticks: a game or a lesson that is busy, a search, and any other, which still
/// notices who comes and goes.
const TICKS: [Duration; 3] =
    [Duration::from_millis(10), Duration::from_millis(100), Duration::from_secs(1)];

struct Order {
    visitor: Visitor,
    command: Option<(Arc<dyn Rooms>, Bytes)>,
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
    /// By visitor, who has the room's page open.
    fn attendance(&self) -> [bool; 4] {
        let is_recent = |seen: Instant| seen.elapsed() < PRESENCE;
        lock(&self.presences).map(|one| one.requests > 0 || one.last_seen.is_some_and(is_recent))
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

    pub fn has_visitors(&self) -> bool {
        self.shared.attendance().contains(&true)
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

    pub async fn command(
        &self,
        rooms: Arc<dyn Rooms>,
        visitor: Visitor,
        command: Bytes,
    ) -> Result<Value> {
        let _visit = Visit::begin(&self.shared, visitor);
        self.order(visitor, Some((rooms, command))).await
    }

    async fn order(
        &self,
        visitor: Visitor,
        command: Option<(Arc<dyn Rooms>, Bytes)>,
    ) -> Result<Value> {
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
    let kind = lock(&shared.summary).kind;
    loop {
        let pace = if room.is_busy() {
            usize::from(![Kind::Play, Kind::Lessons].contains(&kind))
        } else {
            2
        };
        let order = match inbox.recv_timeout(TICKS[pace]) {
            Err(RecvTimeoutError::Disconnected) => return,
            received => received.ok(),
        };
        let answered = order.as_ref().and_then(|Order { visitor, command, .. }| {
            let (rooms, command) = command.as_ref()?;
            let reply = serde_json::from_slice(command)
                .map_err(Error::from)
                .and_then(|order| room.send(*visitor, &order));
            Some(reply.and_then(|reply| Lobby(&**rooms).follow(reply)))
        });
        let now = room.tick(shared.attendance());
        if version.send_if_modified(|version| std::mem::replace(version, now) != now) {
            *lock(&shared.summary) = room.summary();
        }
        let Some(Order { visitor, answer, .. }) = order else { continue };
        let mut view = || view_of(&mut *room, visitor, now);
        let value = match answered {
            None => Ok(view()),
            Some(answered) => {
                answered.map(|value| value.unwrap_or_else(|| json!({ "view": view() })))
            }
        };
        // The page may have left meanwhile.
        answer.send(value).ok();
    }
}

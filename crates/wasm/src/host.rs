//! The page's requests, and the work in between.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::task::{self, Waker};

use anyhow::{Context as _, Result, bail};
use hexkin_app::page::{FileOptions, Lobby, MAX_FILE_BYTES, Room, view_of};
use hexkin_app::{Context, Refused, Task, Visitor, Workers, lock};
use hexkin_core::Registry;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Site;
use crate::files::{File, Files};
use crate::rooms::OpenRooms;

/// How soon a room that is busy with no search, as with a running clock, needs a tick.
const TICK_MS: u32 = 20;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Message {
    /// What the page would ask of a server. An empty body only looks.
    Request { path: String, options: Option<FileOptions> },
    /// What other tabs have done.
    Follow { files: BTreeMap<PathBuf, Option<File>>, taken: BTreeSet<PathBuf> },
    /// The room that is on the screen. Other studies rest.
    Watch { room: Option<u64> },
    /// Each search gets a slice of time.
    Work,
}

/// Work that is waiting for its first slice.
#[derive(Default)]
struct Spawned(Mutex<Vec<Box<dyn FnOnce() -> Task + Send>>>);

impl Workers for Spawned {
    fn spawn(&self, work: Box<dyn FnOnce() -> Task + Send>) {
        lock(&self.0).push(work);
    }
}

/// There is no such room, or no longer.
#[derive(Debug)]
struct Closed;

impl std::fmt::Display for Closed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("this is not open in this tab")
    }
}

/// All that runs in one tab.
pub struct Host {
    rooms: OpenRooms,
    files: Files,
    spawned: Arc<Spawned>,
    tasks: Vec<Task>,
    watched: Option<u64>,
}

impl Host {
    /// With the games of a site. The seed must differ from tab to tab.
    ///
    /// # Errors
    /// If the program lacks one of the games.
    pub fn new(program: &Registry, site: &Site, seed: u32) -> Result<Host> {
        let (registry, published) =
            site.open(program).context("this page was built without its game")?;
        let (files, spawned) = (Files::new(seed), Arc::<Spawned>::default());
        let mut context = Context::new(registry, files.clone(), seed.into());
        context.workers = spawned.clone();
        context.pace = Context::PACE;
        context.is_page = true;
        context.published = published;
        let rooms = OpenRooms { context: Arc::new(context), rooms: Mutex::default() };
        Ok(Host { rooms, files, spawned, tasks: Vec::new(), watched: None })
    }

    /// Takes a message in JSON. The answer has an HTTP `status` and its `text`, the `changes` for the browser's
    /// storage, the `versions` of the rooms, and in how many milliseconds there is `work` to do, if there is any.
    pub fn call(&mut self, message: &[u8], body: &[u8]) -> Value {
        let (status, text) = match self.carry_out(message, body) {
            Ok(value) => (200, value.to_string()),
            Err(error) if error.is::<Closed>() => (404, error.to_string()),
            Err(error) if error.downcast_ref() == Some(&Refused::Stale) => (409, error.to_string()),
            Err(error) => (400, format!("{error:#}")),
        };
        let (mut versions, mut is_busy) = (BTreeMap::new(), false);
        for (&number, room) in lock(&self.rooms.rooms).iter() {
            let room = &mut **lock(room);
            versions.insert(number, self.tick(number, room));
            is_busy |= room.is_busy();
        }
        let has_tasks = !self.tasks.is_empty() || !lock(&self.spawned.0).is_empty();
        let work = if has_tasks { Some(0) } else { is_busy.then_some(TICK_MS) };
        json!({ "status": status, "text": text, "changes": self.files.take_changes(), "versions": versions, "work": work })
    }

    fn tick(&self, number: u64, room: &mut dyn Room) -> u64 {
        room.tick(
            Visitor::ALL.map(|visitor| visitor == Visitor::Host && self.watched == Some(number)),
        )
    }

    fn carry_out(&mut self, message: &[u8], body: &[u8]) -> Result<Value> {
        match serde_json::from_slice(message)? {
            Message::Request { path, options } => {
                return self.answer(&path, &options.unwrap_or_default(), body);
            }
            Message::Follow { files, taken } => self.files.follow(files, taken),
            Message::Watch { room } => self.watched = room,
            Message::Work => {
                let spawned = std::mem::take(&mut *lock(&self.spawned.0));
                self.tasks.extend(spawned.into_iter().map(|begin| begin()));
                let mut context = task::Context::from_waker(Waker::noop());
                self.tasks.retain_mut(|task| task.as_mut().poll(&mut context).is_pending());
            }
        }
        Ok(Value::Null)
    }

    fn answer(&self, path: &str, options: &FileOptions, body: &[u8]) -> Result<Value> {
        let lobby = Lobby(&self.rooms);
        let number = match (path, path.strip_prefix("rooms/")) {
            ("hello", _) => {
                return Ok(json!({ "isHost": true, "room": null, "maxFileBytes": MAX_FILE_BYTES }));
            }
            ("lobby", _) => return lobby.answer(body),
            ("file", _) => return lobby.open_file(body, options),
            (_, Some(number)) => number.parse().ok().context(Closed)?,
            _ => bail!("there is nothing at this address"),
        };
        let room = lock(&self.rooms.rooms).get(&number).cloned().context(Closed)?;
        let view = || {
            let room = &mut **lock(&room);
            let version = self.tick(number, room);
            view_of(room, Visitor::Host, version)
        };
        if body.is_empty() {
            return Ok(view());
        }
        let reply = lock(&room).send(Visitor::Host, &serde_json::from_slice(body)?)?;
        Ok(lobby.follow(reply)?.unwrap_or_else(|| json!({ "view": view() })))
    }
}

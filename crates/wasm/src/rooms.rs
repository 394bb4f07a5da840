//! The rooms that are open in a tab.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use hexkin_app::page::{Room, Rooms, Summary};
use hexkin_app::{Context, lock};
use hexkin_engine::clock::unix_time;

/// A study may hold 128 MiB, and a phone has little. What is closed opens again from its file.
const MAX_ROOMS: usize = 4;

pub type SharedRoom = Arc<Mutex<Box<dyn Room>>>;

pub struct OpenRooms {
    pub context: Arc<Context>,
    pub rooms: Mutex<BTreeMap<u64, SharedRoom>>,
}

impl Rooms for OpenRooms {
    fn context(&self) -> &Arc<Context> {
        &self.context
    }

    fn summaries(&self) -> Vec<(u64, Summary)> {
        lock(&self.rooms).iter().map(|(&number, room)| (number, lock(room).summary())).collect()
    }

    fn close(&self, file: &Path) {
        lock(&self.rooms).retain(|_, room| lock(room).summary().file.as_deref() != Some(file));
    }

    /// Its number is the time, so that an address from before a reload leads to no other room.
    fn open(&self, room: Box<dyn Room>) -> Result<u64> {
        let mut rooms = lock(&self.rooms);
        let next = rooms.keys().last().map_or(0, |last| last + 1);
        let number = next.max(unix_time().as_millis() as u64);
        rooms.insert(number, Arc::new(Mutex::new(room)));
        if rooms.len() > MAX_ROOMS {
            rooms.pop_first();
        }
        Ok(number)
    }
}

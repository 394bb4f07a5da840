//! What all requests share: the rooms, and the secrets that lead into them.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use anyhow::Result;
use hexkin_app::page::{Kind, Room, Rooms, Summary};
use hexkin_app::play::Links;
use hexkin_app::{Context, Visitor, lock};
use hexkin_core::Seat;
use hyper::StatusCode;
use tokio::sync::Semaphore;

use crate::address::Site;
use crate::limits::{
    MAX_FILE_REQUESTS, MAX_GAMES, MAX_LOBBY_REQUESTS, MAX_SEARCH_ROOMS, TOKEN_TIME,
};
use crate::refusal::refusal;
use crate::room::Handle;
use crate::secret::Secret;

/// What a secret allows. The host may enter any room, and another visitor only this one.
pub struct Pass {
    pub visitor: Visitor,
    pub room: Option<u64>,
}

pub struct Hub {
    context: Arc<Context>,
    pub site: Site,
    pub host_secret: Secret,
    /// What leads to the host's secret once, and when it was made.
    pub token: Mutex<Option<(Secret, Instant)>>,
    /// Where the host's link opens.
    pub start: Mutex<Option<u64>>,
    pub lobby_turns: Arc<Semaphore>,
    pub file_turns: Arc<Semaphore>,
    /// The newest is never the one that is closed, so no number is given twice.
    rooms: Mutex<BTreeMap<u64, Arc<Handle>>>,
}

impl Hub {
    pub fn new(context: Arc<Context>, site: Site) -> Result<Hub> {
        Ok(Hub {
            context,
            site,
            host_secret: Secret::new()?,
            token: Mutex::default(),
            start: Mutex::default(),
            lobby_turns: Arc::new(Semaphore::new(MAX_LOBBY_REQUESTS)),
            file_turns: Arc::new(Semaphore::new(MAX_FILE_REQUESTS)),
            rooms: Mutex::default(),
        })
    }

    /// Whether this is the token, which is then used up.
    pub fn redeem(&self, text: &str) -> bool {
        lock(&self.token)
            .take_if(|(token, _)| token.is(text))
            .is_some_and(|(_, made)| made.elapsed() < TOKEN_TIME)
    }

    pub fn pass(&self, secret: &str) -> Option<Pass> {
        let rooms = lock(&self.rooms);
        if self.host_secret.is(secret) {
            let room = lock(&self.start).filter(|start| rooms.contains_key(start));
            return Some(Pass { visitor: Visitor::Host, room });
        }
        rooms.iter().find_map(|(&number, room)| {
            Some(Pass { visitor: room.visitor_with(secret)?, room: Some(number) })
        })
    }

    pub fn room(&self, number: u64) -> Result<Arc<Handle>> {
        let room = lock(&self.rooms).get(&number).cloned();
        room.ok_or_else(|| refusal(StatusCode::NOT_FOUND, "this is no longer open"))
    }

    pub fn has_visitors(&self) -> bool {
        lock(&self.rooms).values().any(|room| room.has_visitors())
    }

    /// Gives a game its links, and returns their secrets.
    fn invite(&self, room: &dyn Room) -> Result<Vec<(Secret, Visitor)>> {
        let Some(mut table) = room.table().map(lock) else { return Ok(Vec::new()) };
        let (watch, mut invited, mut seats) = (Secret::new()?, Vec::new(), Vec::new());
        for seat in Seat::BOTH.into_iter().filter(|&seat| table.player(seat).is_guest()) {
            let secret = Secret::new()?;
            seats.push((seat, self.site.link(&secret)));
            invited.push((secret, Visitor::Guest(seat)));
        }
        table.links =
            Some(Links { seats, watch: self.site.link(&watch), are_local: self.site.is_local });
        invited.push((watch, Visitor::Watcher));
        Ok(invited)
    }
}

impl Rooms for Hub {
    fn context(&self) -> &Arc<Context> {
        &self.context
    }

    fn summaries(&self) -> Vec<(u64, Summary)> {
        lock(&self.rooms).iter().map(|(&number, room)| (number, room.summary())).collect()
    }

    fn close(&self, file: &Path) {
        let stays = |room: Summary| room.must_stay || room.file.as_deref() != Some(file);
        lock(&self.rooms).retain(|_, room| stays(room.summary()));
    }

    /// At the limit, it takes the place of the room that has been left alone the longest, whose moves
    /// and edits are on disk.
    fn open(&self, room: Box<dyn Room>) -> Result<u64> {
        let (invited, is_game) = (self.invite(&*room)?, room.summary().kind == Kind::Play);
        let (limit, what) = match is_game {
            true => (MAX_GAMES, "games"),
            false => (MAX_SEARCH_ROOMS, "studies, lessons, maps, reviews and comparisons"),
        };
        let mut rooms = lock(&self.rooms);
        let number = rooms.keys().last().map_or(1, |last| last + 1);
        let alike = rooms.iter().filter(|(_, room)| (room.summary().kind == Kind::Play) == is_game);
        let closed = if alike.clone().count() < limit {
            None
        } else {
            let idle = alike.filter(|(_, room)| !room.has_visitors() && !room.summary().must_stay);
            let full =
                format!("{limit} {what} are in use, which is the limit; finish or leave one");
            Some(
                *idle
                    .min_by_key(|(_, room)| room.last_visit())
                    .ok_or(refusal(StatusCode::TOO_MANY_REQUESTS, full))?
                    .0,
            )
        };
        rooms.insert(number, Arc::new(Handle::start(room, invited)?));
        rooms.retain(|&number, _| Some(number) != closed);
        Ok(number)
    }
}

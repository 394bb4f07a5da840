//! The board in a browser: a server on a thread of its own, and the page that is built into it.
//!
//! The page knows no rule. Each game, study or lesson is a room of `hexkin-app`, which gives the
//! page a view of itself as JSON, and takes its commands. Every address begins with a secret, which
//! says who is asking: the host, the guest of one seat, or someone who only watches.
//!
//! A [`Publication`] is the same page as files, with a Web Worker in the place of the server.
//!
//! This crate is internal: it changes with the page.

mod address;
mod connections;
mod hub;
mod limits;
mod page;
mod publish;
mod refusal;
mod room;
mod routes;
mod secret;

use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Instant;

use anyhow::{Result, anyhow};
use hexkin_app::page::{Lobby, Rooms, TableRoom};
use hexkin_app::play::Table;
use hexkin_app::{Context, Reply, lock};
use hexkin_core::GameTree;

pub use address::{Address, Listen, PublicUrl};
use hub::Hub;
pub use publish::Publication;
use secret::Secret;

/// A server, which answers until the program ends.
pub struct Server {
    hub: Arc<Hub>,
    thread: JoinHandle<()>,
}

impl Server {
    /// Listens at an address.
    ///
    /// # Errors
    /// If the address is not this machine's, or the port is in use.
    pub fn start(context: &Arc<Context>, address: &Address) -> Result<Server> {
        let (listener, site) = address.bind()?;
        let hub = Arc::new(Hub::new(context.clone(), site)?);
        Ok(Server { thread: connections::spawn(listener, hub.clone())?, hub })
    }

    /// The link that can do everything: play, study and read the history.
    pub fn host_link(&self) -> String {
        self.hub.site.link(&self.hub.host_secret)
    }

    /// Where that link goes through a tunnel or a proxy, one that does not.
    pub fn direct_host_link(&self) -> Option<String> {
        self.hub.site.direct_link(&self.hub.host_secret)
    }

    /// A link that leads to the host's once. Other users can read what a browser is started with.
    ///
    /// # Errors
    /// If the system gives no randomness.
    pub fn one_time_link(&self) -> Result<String> {
        let (token, site) = (Secret::new()?, &self.hub.site);
        let link = site.direct_link(&token).unwrap_or_else(|| site.link(&token));
        *lock(&self.hub.token) = Some((token, Instant::now()));
        Ok(link)
    }

    /// Gives a game its links. The host's link opens on it, though the host may play at a terminal.
    ///
    /// # Errors
    /// If the system gives no randomness or no thread.
    pub fn open_game(&self, table: &Arc<Mutex<Table>>) -> Result<()> {
        *lock(&self.hub.start) = Some(self.hub.open(Box::new(TableRoom::new(table.clone())?))?);
        Ok(())
    }

    /// Begins a study, on which the host's link then opens.
    ///
    /// # Errors
    /// If the search cannot start.
    pub fn open_study(&self, tree: GameTree) -> Result<()> {
        let answer = Lobby(&*self.hub).follow(Reply::Study(Box::new(tree)))?;
        *lock(&self.hub.start) = answer.and_then(|answer| answer["room"].as_u64());
        Ok(())
    }

    /// Gives open pages a moment to fetch the last change, before the program ends.
    pub fn flush(&self) {
        if self.hub.has_visitors() {
            std::thread::sleep(limits::LAST_WORDS);
        }
    }

    /// Serves for as long as the program runs.
    ///
    /// # Errors
    /// If the server breaks down.
    pub fn wait(self) -> Result<()> {
        self.thread.join().map_err(|_| anyhow!("the server has broken down"))
    }
}

//! What every activity runs in.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use hexkin_core::words::quoted;
use hexkin_core::{Registry, Rules};
use hexkin_engine::{PlayerSpec, Rung};
use hexkin_record::Explorer;

use crate::job::{Threads, Workers};
use crate::store::{History, Storage, Store};

/// The players besides the levels that a page may ask for.
const PAGE_PLAYERS: [&str; 4] = ["human", "guest", "hard", "max"];
/// The most that each of a page's searches holds, in bytes.
pub(crate) const PAGE_MEMORY: usize = 128 << 20;

/// The games, the storage and the threads of one run of the program.
pub struct Context {
    /// The games.
    pub registry: Registry,
    /// Where games, drafts and progress are kept.
    pub storage: Arc<Storage>,
    /// Where searches run.
    pub workers: Arc<dyn Workers>,
    /// How many threads a computer may think on.
    pub threads: usize,
    /// How long a computer's move waits, so that the eye can follow. A transcript needs no wait.
    pub pace: Duration,
    /// Whether the host's commands come from a page, which may name no file and no program.
    pub is_page: bool,
    /// Who searches in studies, reviews and maps, unless they are given another. No page can set it.
    pub analyst: Option<hexkin_engine::PlayerSpec>,
    /// The folder into which a comparison may learn a game.
    pub cache: Option<std::path::PathBuf>,
    /// The games that a published page offers, each as it first shows it. Anywhere else there are none.
    pub published: Vec<Rules>,
    /// The games that a study explores, if not the person's own.
    pub archive: Mutex<Option<Arc<Explorer>>>,
    seed: AtomicU64,
}

impl Context {
    /// The [pace](Context::pace) of a board that is drawn again in its place.
    pub const PACE: Duration = Duration::from_millis(300);

    /// With one thread for each computer, and no pace. Its first activity gets `seed`.
    pub fn new(registry: Registry, store: impl Store + 'static, seed: u64) -> Context {
        Context {
            registry,
            storage: Arc::new(Storage::new(store)),
            workers: Arc::new(Threads),
            threads: 1,
            pace: Duration::ZERO,
            is_page: false,
            analyst: None,
            cache: None,
            published: Vec::new(),
            archive: Mutex::default(),
            seed: AtomicU64::new(seed),
        }
    }

    /// Whether this is a published page, which has no server behind it and no terminal.
    pub fn is_published(&self) -> bool {
        !self.published.is_empty()
    }

    /// Another seed each time.
    pub fn next_seed(&self) -> u64 {
        self.seed.fetch_add(1, Ordering::Relaxed)
    }

    /// The games that were played here.
    pub fn history(&self) -> History {
        History::read(&self.storage, &self.registry)
    }

    /// The spec of the level that suits the person's rating, or else a newcomer.
    pub fn even_opponent(&self, rules: &Rules) -> String {
        let rating = self.history().ratings.get(rules).unwrap_or_default();
        PlayerSpec::from(rating.even_rung()).to_string()
    }

    /// Reads a player's spec. A page gets only the built-in players, since other specs can name a
    /// file, a program or any amount of work.
    pub(crate) fn player(&self, spec: &str) -> Result<PlayerSpec> {
        if !self.is_page {
            return Ok(spec.parse::<PlayerSpec>()?.on_cores(self.threads));
        }
        // `max` is saved with the threads and the memory that it is given here.
        let spec = if spec.starts_with("max:") && !spec.contains("weights") { "max" } else { spec };
        let is_level =
            |level: Rung| level.name() == Some(spec) || PlayerSpec::from(level).to_string() == spec;
        ensure!(
            (PAGE_PLAYERS.contains(&spec) || Rung::all().any(is_level))
                && !(spec == "guest" && self.is_published()),
            "the page has no player {}; hexkin play has them all",
            quoted(spec)
        );
        let player = spec.parse::<PlayerSpec>()?.on_cores(self.threads);
        Ok(if spec == "max" { player.within_memory(PAGE_MEMORY) } else { player })
    }
}

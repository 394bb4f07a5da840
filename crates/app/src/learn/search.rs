//! Looking for puzzles on several threads, with a result that does not depend on how many.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, ensure};
use hexkin_core::{Position, Rng, Rules};
use hexkin_engine::on_threads;
use hexkin_engine::{Control, Puzzle};

/// After this many games in a row with no new puzzle, the board has no more to give.
const MAX_GAMES_WITHOUT: usize = 200;

/// What the games have given so far.
#[derive(Default)]
struct Results {
    /// The games that ended before an earlier one did.
    early: BTreeMap<u64, Option<Puzzle>>,
    next: u64,
    games_without: usize,
    seen: Vec<Position>,
}

impl Results {
    /// The next new puzzle in the order of the games, if it is known yet.
    fn next_puzzle(&mut self) -> Option<Puzzle> {
        while self.games_without < MAX_GAMES_WITHOUT {
            let puzzle = self.early.remove(&self.next)?;
            (self.next, self.games_without) = (self.next + 1, self.games_without + 1);
            if let Some(puzzle) = puzzle.filter(|new| !self.seen.contains(new.game.position())) {
                self.seen.push(puzzle.game.position().clone());
                self.games_without = 0;
                return Some(puzzle);
            }
        }
        None
    }
}

/// Gives `take` the puzzles of the seed's games, in the order of those games.
///
/// # Errors
/// If the board has no more puzzles to give, or a puzzle cannot be taken.
pub fn find_puzzles(
    rules: &Rules,
    seed: u64,
    wanted: usize,
    threads: usize,
    note_game: impl Fn() + Sync,
    take: impl FnMut(Puzzle) -> Result<()> + Send,
) -> Result<()> {
    let (control, begun) = (Control::new(), AtomicU64::new(0));
    let shared = Mutex::new((Results::default(), take));
    let work = || -> Result<()> {
        loop {
            let index = begun.fetch_add(1, Ordering::Relaxed);
            let puzzle = Puzzle::from_play(rules, Rng::stream(seed, index).next_u64(), &control);
            let (results, take) = &mut *shared.lock().unwrap_or_else(PoisonError::into_inner);
            if control.is_stopped() {
                return Ok(());
            }
            note_game();
            results.early.insert(index, puzzle);
            while results.seen.len() < wanted
                && let Some(puzzle) = results.next_puzzle()
            {
                take(puzzle)?;
            }
            if results.seen.len() == wanted {
                return Ok(());
            }
            ensure!(
                results.games_without < MAX_GAMES_WITHOUT,
                "found {} of {wanted} puzzles: {MAX_GAMES_WITHOUT} more games of {} had none; try another size",
                results.seen.len(),
                rules.spec()
            );
        }
    };
    let work_and_stop = |_| {
        let outcome = work();
        control.stop();
        outcome
    };
    on_threads(0..threads, work_and_stop).into_iter().collect()
}

//! `puzzle`: positions with exactly one winning move.

use anyhow::{Result, bail};
use hexkin_core::{Position, Record, Registry, Rng, Rules};
use hexkin_engine::{Control, Puzzle};
use serde_json::json;

use super::play::{ViewArgs, is_on_terminal};
use crate::args::{GAME_HELP, SeedArg, ThreadsArg};
use crate::screen::Screen;
use crate::{output, progress};

/// After this many games in a row with no new puzzle, the board has no more to give.
const MOST_BARREN: usize = 200;

/// Set puzzles: positions from play in which exactly one move wins
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin puzzle hex:7                     solve one on the board
  hexkin puzzle y:8 --count 10            a sheet, with the solutions at its end
  hexkin puzzle havannah:4 --count 100 --seed 1 --json")]
pub struct Args {
    #[arg(help = GAME_HELP)]
    game: String,
    /// Print this many [default: 1, which in a terminal is played]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: Option<u32>,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
    /// Play it, even through a pipe
    #[arg(long, conflicts_with_all = ["count", "json"])]
    play: bool,
    #[command(flatten)]
    view: ViewArgs,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let (rules, seed) = (registry.rules(&self.game)?, self.seed.or_new());
        let plays = self.play || is_on_terminal() && self.count.is_none() && !self.json;
        let (screen, bar) = (Screen::of_stdout(), progress::counter("games searched for puzzles")?);
        let mut puzzles: Vec<Puzzle> = Vec::new();
        let found = self.search(
            &rules,
            seed,
            || bar.inc(1),
            |puzzle| {
                let text = match self.json {
                    true => json_line(&puzzle, seed)?,
                    false if plays => String::new(),
                    false => format!(
                        "Puzzle {} ({})\n\n{}\n",
                        puzzles.len() + 1,
                        puzzle.grade,
                        screen.game(&puzzle.game, None)
                    ),
                };
                puzzles.push(puzzle);
                bar.suspend(|| output::print(text))
            },
        );
        drop(bar);
        if let Some(puzzle) = puzzles.first().filter(|_| plays) {
            return self.view.play_puzzle(registry, puzzle, seed);
        }
        if !self.json && !puzzles.is_empty() {
            let solutions = (1..).zip(&puzzles).map(|(number, puzzle)| {
                format!("{number}:{}", puzzle.solution.text(rules.board()))
            });
            let lead = format!("The one winning move (seed {seed}): ");
            output::print(screen.paragraph(&lead, &solutions.collect::<Vec<String>>().join("  ")))?;
        }
        found
    }

    /// Gives `take` the puzzles of the seed's games, in the order of those games.
    fn search(
        &self,
        rules: &Rules,
        seed: u64,
        note_game: impl Fn(),
        mut take: impl FnMut(Puzzle) -> Result<()>,
    ) -> Result<()> {
        let (wanted, threads, control) =
            (self.count.unwrap_or(1) as usize, self.threads.count(), Control::new());
        let mut seen: Vec<Position> = Vec::new();
        std::thread::scope(|scope| {
            let start = |first: usize| {
                let (sender, receiver) = std::sync::mpsc::sync_channel(4);
                let search = |index: usize| {
                    Puzzle::from_play(rules, Rng::stream(seed, index as u64).next_u64(), &control)
                };
                scope.spawn(move || {
                    (first..).step_by(threads).try_for_each(|index| sender.send(search(index)).ok())
                });
                receiver
            };
            let lanes: Vec<_> = (0..threads).map(start).collect();
            let mut results =
                lanes.iter().cycle().map_while(|lane| lane.recv().ok()).inspect(|_| note_game());
            let outcome = (0..wanted).try_for_each(|count| {
                let is_new = |puzzle: &Puzzle| !seen.contains(puzzle.game.position());
                let Some(puzzle) = results.by_ref().take(MOST_BARREN).flatten().find(is_new) else {
                    bail!("found {count} of {wanted} puzzles: {MOST_BARREN} more games of {} had none; try another size", rules.spec());
                };
                seen.push(puzzle.game.position().clone());
                take(puzzle)
            });
            control.stop();
            outcome
        })
    }
}

fn json_line(puzzle: &Puzzle, seed: u64) -> Result<String> {
    let record = Record::of(&puzzle.game);
    output::json_line(&json!({
        "format": record.format,
        "game": record.game,
        "moves": record.moves,
        "solution": puzzle.solution.text(puzzle.game.board()),
        "grade": puzzle.grade.to_string(),
        "seed": seed,
    }))
}

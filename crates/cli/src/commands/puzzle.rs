//! `puzzle`: positions with exactly one winning move.

use anyhow::Result;
use hexkin_app::learn::{Course, Lesson, find_puzzles};
use hexkin_core::{Record, Registry};
use hexkin_engine::Puzzle;
use hexkin_tui::{Start, is_on_terminal};
use serde_json::json;

use crate::args::{GAME_HELP, SeedArg, ThreadsArg};
use crate::sitting::ViewArgs;
use crate::{output, progress};

/// Set puzzles: positions from play in which exactly one move wins
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin puzzle {game:49}   solve one on the board
  hexkin puzzle {game:36} --count 10   a sheet, with the solutions at its end
  hexkin puzzle {game:37} --count 100 --seed 1 --json")]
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
        let (rules, seed) = (crate::rule_files::rules(registry, &self.game)?, self.seed.or_new());
        let plays = self.play || is_on_terminal() && self.count.is_none() && !self.json;
        let (screen, bar) = (output::screen(), progress::counter("games searched for puzzles")?);
        let mut puzzles: Vec<Puzzle> = Vec::new();
        let (wanted, threads) = (self.count.unwrap_or(1) as usize, self.threads.count());
        let found = find_puzzles(
            &rules,
            seed,
            wanted,
            threads,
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
        if plays && !puzzles.is_empty() {
            let context = self.view.context(registry, seed, 1);
            let course = Course::of_set(&context, &rules, seed, vec![Lesson::of_grade(&puzzles)])?;
            return hexkin_tui::run(&context, self.view.style(), |_| {
                Ok(Some(Start::Learn(Box::new(course.into()))))
            });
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

//! `compare`: games side by side.

use std::path::PathBuf;

use anyhow::Result;
use hexkin_core::{Registry, Rules};
use hexkin_lab::{Comparison, Contestant};

use crate::args::{self, PLAYER_HELP, SeedArg, ThreadsArg};
use crate::output;
use crate::progress::Watched;
use crate::screen::Screen;

const DEFAULT_CELLS: usize = 50;

/// Compare games side by side, by letting one player play itself at each
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin compare
  hexkin compare hex:9 y:13 havannah:6 --games 500 --seed 1
  hexkin compare hex:7 hex:7,swap=off --player random --games 100000 --json")]
pub struct Args {
    /// The games [default: all, each at its size nearest 50 cells]
    #[arg(value_name = "GAME")]
    specs: Vec<String>,
    #[arg(long, default_value = "mcts:sims=1000", help = format!("Who plays both seats: {PLAYER_HELP}"))]
    player: String,
    /// How many games to play of each
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = args::games())]
    games: u64,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Also write the result to a file, whose extension picks the format: .json or .txt
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let rules: Vec<Rules> = if self.specs.is_empty() {
            registry
                .games()
                .iter()
                .map(|game| registry.rules_near(game.name(), DEFAULT_CELLS))
                .collect::<Result<_, _>>()?
        } else {
            self.specs.iter().map(|spec| registry.rules(spec)).collect::<Result<_, _>>()?
        };
        let player =
            Contestant::built_in(self.threads.player(&self.player)?.untrained_by_default())?;
        let format = self
            .output
            .as_deref()
            .map(|path| output::format_of(path, &["json", "txt"]))
            .transpose()?;
        let comparison = Comparison::new(rules, &player, self.games, self.seed.or_new());
        let watched = Watched::new();
        let result = watched.run(&self.threads, |runner| comparison.run(runner))?;
        let json = output::json_line(&result)?;
        if let Some(path) = &self.output {
            output::write_file(
                path,
                if format == Some("json") { json.clone() } else { result.text(usize::MAX) },
            )?;
        }
        output::print(if self.json { json } else { result.text(Screen::of_stdout().width()) })?;
        watched.finish()
    }
}

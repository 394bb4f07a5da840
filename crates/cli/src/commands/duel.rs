//! `match`: two players against each other.

use std::path::PathBuf;

use anyhow::Result;
use hexkin_core::Registry;
use hexkin_lab::{Contestant, Match};

use crate::args::{self, GAME_HELP, PLAYER_HELP, SeedArg, ThreadsArg};
use crate::output;
use crate::progress::Watched;

/// Compare two players, in pairs of games with one random first move and the seats exchanged
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin match hex:9 medium easy
  hexkin match nex:7 mcts:sims=2000 random --games 20 --seed 1 --json")]
pub struct Args {
    #[arg(help = GAME_HELP)]
    game: String,
    #[arg(value_name = "PLAYER", help = format!("The player whose score is given: {PLAYER_HELP}"))]
    one: String,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    other: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = args::games())]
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
        let rules = registry.rules(&self.game)?;
        let contestant = |spec: &str| -> Result<Contestant> {
            Ok(Contestant::built_in(self.threads.player(spec)?)?)
        };
        let players = [contestant(&self.one)?, contestant(&self.other)?];
        let format = self
            .output
            .as_deref()
            .map(|path| output::format_of(path, &["json", "txt"]))
            .transpose()?;
        let plan = Match::new(rules, players, self.games, self.seed.or_new());
        let watched = Watched::new();
        let result = watched.run(&self.threads, |runner| plan.run(runner))?;
        let json = output::json_line(&result)?;
        if let Some(path) = &self.output {
            output::write_file(
                path,
                if format == Some("json") { json.clone() } else { result.text() },
            )?;
        }
        output::print(if self.json { json } else { result.text() })?;
        watched.finish()
    }
}

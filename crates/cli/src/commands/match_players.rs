//! `match`: two players against each other.

use anyhow::Result;
use hexkin_core::Registry;
use hexkin_lab::{Contestant, Match, Sprt};

use crate::args::{self, GAME_HELP, PLAYER_HELP};
use crate::runs::RunArgs;

/// Compare two players, in pairs of games with one random opening and the seats exchanged
#[derive(clap::Args)]
#[command(after_help = "Examples:
  hexkin match {game:81} medium easy
  hexkin match {game:45} mcts:sims=2000 mcts:sims=1000 --sprt   stop once the answer is clear
  hexkin match {game:45} max 'gtp:first=white ./engine'   against an outside engine
  hexkin match {game:50} hard medium --games 1000 --seed 1 --shard 1/4 --save part1.jsonl")]
pub struct Args {
    #[arg(help = GAME_HELP)]
    game: String,
    #[arg(value_name = "PLAYER", help = format!("The player whose score is given: {PLAYER_HELP}"))]
    one: String,
    /// Its opponent
    #[arg(value_name = "PLAYER")]
    other: String,
    /// How many games to play [default: 100, or with --sprt at most 20000]
    #[arg(long, value_name = "N", value_parser = args::games())]
    games: Option<u64>,
    /// Stop once it is clear which of two Elo leads the first player has [default: 0,50]
    #[arg(long, value_name = "ELO0,ELO1", num_args = 0..=1, require_equals = true, default_missing_value = "0,50", conflicts_with = "shard")]
    sprt: Option<Sprt>,
    #[command(flatten)]
    run: RunArgs,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let rules = crate::rule_files::rules(registry, &self.game)?;
        let contestant = |spec: &str| -> Result<Contestant> {
            Ok(Contestant::built_in(self.run.threads.player(spec)?)?)
        };
        let players = [contestant(&self.one)?, contestant(&self.other)?];
        let games = self.games.unwrap_or(if self.sprt.is_some() { 20_000 } else { 100 });
        self.run.carry_out(|seed, runner| {
            let plan = self
                .sprt
                .into_iter()
                .fold(Match::new(rules.clone(), players.clone(), games, seed), Match::with_sprt);
            Ok(plan.run(runner)?.into())
        })
    }
}

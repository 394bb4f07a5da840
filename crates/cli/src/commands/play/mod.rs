//! `play`: any mix of people and computers.

mod keeper;
mod lines;
mod prompt;
mod sitting;

use std::path::PathBuf;

use anyhow::Result;
use hexkin_core::Registry;

use crate::args::{PLAYER_HELP, SeedArg, ThreadsArg};
use crate::input::PositionArg;
use keeper::Keeper;
use sitting::Sitting;

/// Play a game, against the computer or a friend
#[derive(clap::Args)]
#[command(mut_arg("words", |arg| arg.required(false)), after_help = "Examples:
  hexkin play hex                                  you against the computer
  hexkin play havannah:6 --first hard --second human
  hexkin play nex:7 --second human                 two people
  hexkin play y:9 --first easy --second max        watch the computer
  hexkin play game.json --save game.json           go on with a saved game")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    #[arg(long, value_name = "PLAYER", help = format!("Who moves first: human, {PLAYER_HELP} [default: human]"))]
    first: Option<String>,
    /// Who moves second, and may swap [default: medium]
    #[arg(long, value_name = "PLAYER")]
    second: Option<String>,
    /// Play at a prompt, line by line
    #[arg(long)]
    plain: bool,
    /// Keep the game in this file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let loaded = self.position.load(registry)?;
        let players = [
            self.threads.player(self.first.as_deref().unwrap_or("human"))?,
            self.threads.player(self.second.as_deref().unwrap_or("medium"))?,
        ];
        let keeper = Keeper::new(&loaded, self.save, &players)?;
        prompt::play(Sitting::new(loaded.game, players, self.seed.or_new(), keeper), registry)
    }
}

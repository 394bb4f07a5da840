//! `perft`: counting move sequences.

use anyhow::Result;
use hexkin_core::Registry;

use crate::input::PositionArg;
use crate::output;

/// Count the move sequences of a given length, to check the rules against another program
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hexkin perft hex:3,swap=off --depth 5\n  hexkin perft nex:3 b2/a1 --depth 2"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    /// The exact number of moves; a finished game goes no further
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(0..=1000))]
    depth: u16,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let game = self.position.load(registry)?.entry.game;
        output::print(format!("{}\n", game.perft(self.depth.into())))
    }
}

//! `review`: a game's turning points and mistakes.

use anyhow::Result;
use hexkin_core::Registry;
use hexkin_lab::Review;

use crate::args::SearchArgs;
use crate::input::PositionArg;
use crate::screen::Screen;
use crate::{interrupt, output, progress};

/// Chart a game's winning chances, and find its worst moves
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  hexkin review game.json\n  hexkin review game.json --player mcts:sims=200000 --json"
)]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    search: SearchArgs,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let game = self.position.load(registry)?.entry.game;
        let (player, seed) = self.search.resolve()?;
        let review =
            progress::watch("positions", &self.search.threads, &interrupt::control(), |runner| {
                Review::of(&game, &player, seed, &runner)
            })?;
        if self.json {
            return output::print(output::json_line(&review)?);
        }
        let screen = Screen::of_stdout();
        output::print(format!("{}\n{}", screen.game(&game, None), review.text(screen.width())))
    }
}

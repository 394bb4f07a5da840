//! Rex: Hex in which the player who connects loses.
//!
//! `cargo run --example rex -- play rex`

use hexkin::prelude::*;

/// Rex, for a registry.
pub fn game() -> GameType {
    GameType::new("rex", Sizes::new(2..=19, 7), rules).played_on("a rhombus of hexagons")
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let size = spec.size();
    let board = Board::lattice(Lattice::Hexagons, size, size, |_| true)
        .region("top", |site| site.y == 0)
        .region("bottom", |site| site.y == size - 1)
        .region("left", |site| site.x == 0)
        .region("right", |site| site.x == size - 1)
        .build()?;
    let down = Goal::join(&board, ["top", "bottom"])?;
    let across = Goal::join(&board, ["left", "right"])?;

    // A goal that loses is all that the engine needs to see to stop saving bridges.
    Ok(Rules::on(board)
        .loses_by(Colour::Blue, down)
        .loses_by(Colour::Red, across)
        .no_draws()
        .mirror_sites(|site| Site::new(site.y, site.x)))
}

fn main() -> std::process::ExitCode {
    hexkin::run(hexkin::registry().with(game()))
}

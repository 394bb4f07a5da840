//! A connection game: join any three sides of a rhombus with one group.
//!
//! Make it yours: change the board, the regions and the goals below.

use hexkin::prelude::*;

/// The game, for a registry.
pub fn game() -> GameType {
    GameType::new("{{game}}", Sizes::new(3..=19, 7), rules).played_on("a rhombus of hexagons")
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let size = spec.size();
    let board = Board::lattice(Lattice::Hexagons, size, size, |_| true)
        .region("top", |site| site.y == 0)
        .region("bottom", |site| site.y == size - 1)
        .region("left", |site| site.x == 0)
        .region("right", |site| site.x == size - 1)
        .build()?;
    let three_sides = Goal::join_any(&board, 3, ["top", "bottom", "left", "right"])?;

    Ok(Rules::on(board).both_win_by(three_sides))
}

//! Nex: Hex with neutral stones, which can be turned into your own.
//!
//! ```
//! use hexkin_core::{Game, Winner};
//!
//! let mut game = Game::new(&hexkin_nex::game().rules_at(2)?);
//! game.play_all(["a1/a2", "b2/b1", "b1+a2/a1"])?;
//! assert_eq!(game.winner(), Some(Winner::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod turn;

use hexkin_core::{
    Board, Colour, GameType, Goal, Lattice, Rules, RulesBuilder, SetupError, Site, Sizes, Spec,
};

/// Nex, for a registry.
pub fn game() -> GameType {
    GameType::new("nex", Sizes::new(2..=53, 11), rules)
        .played_on("a rhombus of hexagons")
        .invented_by("João Pedro Neto")
        .with_weights(include_bytes!("../weights.bin"))
        .with_lessons(include_str!("../lessons.txt"))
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

    Ok(Rules::on(board)
        .turn(turn::PlaceOrConvert)
        .wins_by(Colour::Blue, down)
        .wins_by(Colour::Red, across)
        .one_winner()
        .mirror_sites(|site| Site::new(site.y, site.x)))
}

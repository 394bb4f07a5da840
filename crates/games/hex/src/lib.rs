//! Hex: join your two opposite sides of a rhombus of hexagons.
//!
//! ```
//! use hexkin_core::{Game, Winner};
//!
//! let mut game = Game::new(&hexkin_hex::game().rules_at(2)?);
//! game.play_all(["a1", "swap", "b1", "a2"])?;
//! assert_eq!(game.winner(), Some(Winner::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use hexkin_core::{
    Board, Colour, GameType, Goal, Lattice, Rules, RulesBuilder, SetupError, Site, Sizes, Spec,
};

/// Hex, for a registry.
pub fn game() -> GameType {
    GameType::new("hex", Sizes::new(1..=53, 11).oblong(), rules)
        .played_on("a rhombus of hexagons")
        .invented_by("Piet Hein, and independently John Nash")
        .with_weights(include_bytes!("../weights.bin"))
        .with_lessons(include_str!("../lessons.txt"))
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let (columns, rows) = (spec.size(), spec.rows());
    let board = Board::lattice(Lattice::Hexagons, columns, rows, |_| true)
        .region("top", |site| site.y == 0)
        .region("bottom", |site| site.y == rows - 1)
        .region("left", |site| site.x == 0)
        .region("right", |site| site.x == columns - 1)
        .build()?;
    let down = Goal::join(&board, ["top", "bottom"])?;
    let across = Goal::join(&board, ["left", "right"])?;

    let rules = Rules::on(board)
        .wins_by(Colour::Blue, down)
        .wins_by(Colour::Red, across)
        .one_winner()
        .free_pass();
    Ok(if columns == rows { rules.mirror_sites(|site| Site::new(site.y, site.x)) } else { rules })
}

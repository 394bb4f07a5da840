//! Y: join all three sides of a triangle of hexagons.
//!
//! ```
//! use hexkin_core::{Game, Winner};
//!
//! let mut game = Game::new(&hexkin_y::game().rules_at(2)?);
//! game.play_all(["a1", "b1", "a2"])?;
//! assert_eq!(game.winner(), Some(Winner::First));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use hexkin_core::{Board, GameType, Goal, Lattice, Rules, RulesBuilder, SetupError, Sizes, Spec};

/// Y, for a registry.
pub fn game() -> GameType {
    GameType::new("y", Sizes::new(1..=53, 13), rules)
        .played_on("a triangle of hexagons")
        .invented_by("John Milnor, and independently Ea Ea (Craige Schensted) and Charles Titus")
        .with_weights(include_bytes!("../weights.bin"))
        .with_lessons(include_str!("../lessons.txt"))
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let size = spec.size();
    let board = Board::lattice(Lattice::Hexagons, size, size, |site| site.x + site.y < size)
        .region("top", |site| site.y == 0)
        .region("left", |site| site.x == 0)
        .region("right", |site| site.x + site.y == size - 1)
        .build()?;
    let all_sides = Goal::join(&board, ["top", "left", "right"])?.worded("join all three sides");

    Ok(Rules::on(board).both_win_by(all_sides).one_winner().mirror_sites(|site| site))
}

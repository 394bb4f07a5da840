//! Atoll: join two opposite islands of your four. Your islands conduct.
//!
//! ```
//! use hexkin_core::{Game, Winner};
//!
//! let mut game = Game::new(&hexkin_atoll::game().rules_at(5)?);
//! game.play_all(["d4", "c3", "a3", "d3", "b3", "a1", "b1", "d2", "e1", "c1"])?;
//! assert_eq!(game.winner(), Some(Winner::Second));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use hexkin_core::Colour::{Blue, Red};
use hexkin_core::{
    Board, GameType, Goal, Lattice, Rules, RulesBuilder, SetupError, Site, Sizes, Spec,
};

/// Atoll, for a registry.
pub fn game() -> GameType {
    GameType::new("atoll", Sizes::new(5..=51, 11).odd_only(), rules)
        .played_on("hexagons inside eight islands")
        .invented_by("Mark Steere")
        .with_weights(include_bytes!("../weights.bin"))
        .with_lessons(include_str!("../lessons.txt"))
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let size = spec.size();
    let (last, half) = (size - 1, (size - 1) / 2);
    let height = |site: Site| size - 2 + site.x % 2;
    let row = |site: Site| site.y + 1;
    let is_top = |site: Site| row(site) == height(site);
    let is_bottom = |site: Site| row(site) == 1;

    let board =
        Board::lattice(Lattice::HexagonColumns, size, size, |site| row(site) <= height(site))
            .island("nne", Blue, |site| is_top(site) && site.x >= half)
            .island("ene", Red, |site| site.x == last && row(site) >= half)
            .island("ese", Blue, |site| site.x == last && row(site) <= half)
            .island("sse", Red, |site| is_bottom(site) && site.x >= half)
            .island("ssw", Blue, |site| is_bottom(site) && site.x <= half)
            .island("wsw", Red, |site| site.x == 0 && row(site) <= half)
            .island("wnw", Blue, |site| site.x == 0 && row(site) >= half)
            .island("nnw", Red, |site| is_top(site) && site.x <= half)
            .build()?;
    let blue_opposites = Goal::join_pair(&board, [["nne", "ssw"], ["ese", "wnw"]])?;
    let red_opposites = Goal::join_pair(&board, [["nnw", "sse"], ["ene", "wsw"]])?;

    Ok(Rules::on(board)
        .wins_by(Blue, blue_opposites)
        .wins_by(Red, red_opposites)
        .one_winner()
        .mirror_sites(|site| Site::new(last - site.x, site.y)))
}

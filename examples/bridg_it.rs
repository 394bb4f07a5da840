//! Bridg-It: each colour joins its own dots, and a link blocks the one that crosses it.
//!
//! The dots are stones that stand on a square lattice from the start. Each empty cell lies between
//! two blue dots and two red ones, so a stone there is a link, and takes the place of the other.
//!
//! `cargo run --example bridg_it -- play bridg-it`

use hexkin::prelude::*;

/// Bridg-It, for a registry. At size 5, each colour has 5 by 6 dots.
pub fn game() -> GameType {
    GameType::new("bridg-it", Sizes::new(2..=20, 5), rules)
        .played_on("two interlaced grids of dots")
        .invented_by("David Gale")
}

fn dot(site: Site) -> Option<Stone> {
    match (site.x % 2, site.y % 2) {
        (1, 0) => Some(Stone::Blue),
        (0, 1) => Some(Stone::Red),
        _ => None,
    }
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let last = 2 * spec.size();
    // A link along the rim would join two dots of one side, which gains nothing.
    let is_inside = |site: Site| site.x % last != 0 && site.y % last != 0;
    let keep = |site: Site| dot(site).is_some() || is_inside(site);
    let board = Board::lattice(Lattice::Squares, last + 1, last + 1, keep)
        .region("top", |site| site.y == 0)
        .region("bottom", |site| site.y == last)
        .region("left", |site| site.x == 0)
        .region("right", |site| site.x == last)
        .build()?;
    let down = Goal::join(&board, ["top", "bottom"])?;
    let across = Goal::join(&board, ["left", "right"])?;

    Ok(Rules::on(board)
        .start_with(|board, cell| dot(board.site(cell)?))
        .wins_by(Colour::Blue, down)
        .wins_by(Colour::Red, across)
        .one_winner()
        .mirror_sites(|site| Site::new(site.y, site.x)))
}

fn main() -> std::process::ExitCode {
    hexkin::run(hexkin::registry().with(game()))
}

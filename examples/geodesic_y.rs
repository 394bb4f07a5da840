//! Geodesic Y: Y on a board that is given as points and edges.
//!
//! A triangle of 5 points a side lies inside rings of 15, 18, 21 and 24 points. Every point is on
//! a ring: the triangle is one of 3 points (`a`) inside one of 12 (`b`). A ring is numbered
//! clockwise from its top corner.
//!
//! `cargo run --example geodesic_y -- play geodesic-y`

use hexkin::prelude::*;

/// Geodesic Y, for a registry. Its size is the number of points on a side.
pub fn game() -> GameType {
    GameType::new("geodesic-y", Sizes::new(5..=15, 9), rules)
        .played_on("a rounded triangle of points")
}

/// A point: how many edges a side of its ring has, and how far round that ring it is.
type Key = (i32, i32);

fn name((side, along): Key) -> String {
    let ring = Site::new((side - 3).max(0), 0).column_name();
    format!("{ring}{}", along % (3 * side) + 1)
}

/// The triangle is flat, and each ring outside it is rounder than the last.
fn place((side, along): Key) -> Point {
    let corner = |n: i32| Point::polar(1.0, f64::from(n) / 3.0 - 0.25);
    let (from, share) = (along / side, f64::from(along % side) / f64::from(side));
    let flat = corner(from) * (1.0 - share) + corner(from + 1) * share;
    let round = Point::polar(1.0, f64::from(along) / f64::from(3 * side) - 0.25);
    let outside = f64::from((side - 4).max(0));
    let radius = f64::from(side.min(4)) / 3f64.sqrt() + 0.8 * outside;
    let roundness = 1.0 - 0.7f64.powf(outside);
    (flat * (1.0 - roundness) + round * roundness) * radius
}

/// The edges from a point to the next of its ring, and to the ring inside.
fn edges_from(point @ (side, along): Key) -> Vec<(Key, Key)> {
    let (from, step) = (along / side, along % side);
    let inner = |step: i32| (side - 1, from * (side - 1) + step);
    let ends = match (side, step) {
        (1, _) | (4, 0) => vec![],
        (4, 1) => vec![(1, from), (4, (along + 10) % 12)],
        (4, 2) => vec![(1, from), (1, from + 1)],
        (4, _) => vec![(1, from + 1)],
        (_, 0) => vec![inner(0)],
        _ => vec![inner(step - 1), inner(step)],
    };
    ends.into_iter().chain([(side, along + 1)]).map(|end| (point, end)).collect()
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let rim = spec.size() - 1;
    let rings = [1].into_iter().chain(4..=rim);
    let points: Vec<Key> =
        rings.flat_map(|side| (0..3 * side).map(move |along| (side, along))).collect();
    let edges = points.iter().flat_map(|&point| edges_from(point));
    let on_side = |n: i32| {
        move |(side, along): Key| side == rim && (along - n * rim).rem_euclid(3 * rim) <= rim
    };

    let board = Board::points(points.iter().map(|&point| (point, name(point), place(point))))
        .links(edges.map(|(one, other)| (name(one), name(other))))
        .region("right", on_side(0))
        .region("bottom", on_side(1))
        .region("left", on_side(2))
        .build()?;
    let all_sides = Goal::join(&board, ["right", "bottom", "left"])?;

    Ok(Rules::on(board).both_win_by(all_sides).one_winner().mirror(|_, cell| Some(cell)))
}

fn main() -> std::process::ExitCode {
    hexkin::run(hexkin::registry().with(game()))
}

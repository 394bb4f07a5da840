//! A slow, obvious referee: flood fills over the graph, with no union-find and no goal objects.

use std::collections::BTreeSet;

use hexkin::{Board, Cell, Colour, Position};

use crate::support::sorted;

/// The names of the wins that `colour` has, sorted.
pub fn wins(position: &Position, colour: Colour) -> Vec<&'static str> {
    let board = position.board();
    let own: BTreeSet<Cell> =
        board.cells().filter(|&cell| position.stone(cell) == Some(colour.stone())).collect();
    let name = position.rules().spec().name();
    let pairs: &[[&str; 2]] = match (name, colour) {
        ("atoll", Colour::Blue) => &[["nne", "ssw"], ["ese", "wnw"]],
        ("atoll", Colour::Red) => &[["nnw", "sse"], ["ene", "wsw"]],
        (_, Colour::Blue) => &[["top", "bottom"]],
        (_, Colour::Red) => &[["left", "right"]],
    };
    let islands = if name == "atoll" { pairs.concat() } else { Vec::new() };

    let mut found = BTreeSet::new();
    for &start in &own {
        let group = flood(board, [start], &own, &islands);
        let touched: Vec<&str> = (board.regions().iter())
            .filter(|region| region.cells().iter().any(|cell| group.contains(cell)))
            .map(|region| region.name())
            .collect();
        let count = |prefix: &str| touched.iter().filter(|name| name.starts_with(prefix)).count();
        match name {
            "y" => found.extend((touched.len() == 3).then_some("connection")),
            "havannah" => {
                found.extend((count("corner") >= 2).then_some("bridge"));
                found.extend((count("side") >= 3).then_some("fork"));
            }
            _ => {
                let joined = pairs.iter().any(|pair| pair.iter().all(|end| touched.contains(end)));
                found.extend(joined.then_some("connection"));
            }
        }
    }
    found.extend((name == "havannah" && has_ring(board, &own)).then_some("ring"));
    sorted(found)
}

/// Some cell, taken as empty, cannot reach the rim without crossing the stones.
fn has_ring(board: &Board, own: &BTreeSet<Cell>) -> bool {
    board.cells().any(|inside| {
        let open = board.cells().filter(|cell| !own.contains(cell) || *cell == inside).collect();
        flood(board, [inside], &open, &[]).iter().all(|&cell| board.neighbours(cell).len() == 6)
    })
}

fn flood(
    board: &Board,
    start: [Cell; 1],
    within: &BTreeSet<Cell>,
    islands: &[&str],
) -> BTreeSet<Cell> {
    let (mut reached, mut stack) = (BTreeSet::from(start), start.to_vec());
    while let Some(cell) = stack.pop() {
        let over_islands = (board.regions().iter())
            .filter(|region| islands.contains(&region.name()) && region.cells().contains(&cell))
            .flat_map(|region| region.cells());
        for &next in board.neighbours(cell).iter().chain(over_islands) {
            if within.contains(&next) && reached.insert(next) {
                stack.push(next);
            }
        }
    }
    reached
}

//! Threat-space search (Allis): a win by moves that each threaten to win at once, so that every reply
//! is forced, until one makes two threats.
//!
//! It tries only cells near the attacker's stones, and few positions. So it can miss a win, but finds
//! no false one.

use std::collections::VecDeque;

use hexkin_core::{Cell, Colour, Position};

use super::tactics::wins_at;

/// How many positions one search tries moves in.
const MAX_POSITIONS: usize = 16;

/// The first move of a win by threats for the mover. `None` too where a threat need not be blocked
/// in its cell, and where connection knowledge finds such wins and more.
pub(crate) fn winning_threat(position: &Position) -> Option<Cell> {
    let (rules, attacker) = (position.rules(), position.to_move());
    if !position.is_one_stone()
        || !rules.more_stones_never_hurt()
        || rules.has_one_winner()
        || position.outcome().is_some()
    {
        return None;
    }
    if let Some(cell) = winning_cell(position, attacker) {
        return Some(cell);
    }
    let own = position.stones().filter(|&(_, stone)| stone == attacker.stone());
    let moves = empty_cells_near(position, own.map(|(cell, _)| cell));
    // Breadth first, so that the win is a short one, and is found again after its first move.
    let mut queue = VecDeque::from([(position.clone(), None, moves)]);
    let mut after = position.clone();
    for _ in 0..MAX_POSITIONS {
        let (before, first, moves) = queue.pop_front()?;
        for cell in moves {
            after.clone_from(&before);
            after.play_step(cell).ok()?;
            let (threat, is_double) = {
                let mut threats = threats_of_group(&after, attacker, cell);
                let Some(threat) = threats.next() else { continue };
                (threat, threats.any(|other| other != threat))
            };
            if winning_cell(&after, attacker.other()).is_some() {
                continue;
            }
            let first = first.or(Some(cell));
            if is_double {
                return first;
            }
            if queue.len() < MAX_POSITIONS {
                after.play_step(threat).ok()?;
                let moves = empty_cells_near(&after, group_on(&after, attacker, cell));
                queue.push_back((after.clone(), first, moves));
            }
        }
    }
    None
}

fn winning_cell(position: &Position, colour: Colour) -> Option<Cell> {
    position.empty_cells().iter().copied().find(|&cell| wins_at(position, colour, cell))
}

fn group_on(position: &Position, colour: Colour, cell: Cell) -> impl Iterator<Item = Cell> {
    position.group(colour, cell).into_iter().flat_map(|group| position.group_stones(group))
}

/// The cells beside the group on `cell` where its colour would win, some of them more than once.
fn threats_of_group(position: &Position, colour: Colour, cell: Cell) -> impl Iterator<Item = Cell> {
    group_on(position, colour, cell)
        .flat_map(|stone| position.board().neighbours(stone).iter().copied())
        .filter(move |&beside| {
            position.stone(beside).is_none() && wins_at(position, colour, beside)
        })
}

/// The empty cells beside these stones, and the empty cells beside those.
fn empty_cells_near(position: &Position, stones: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut is_listed = vec![false; position.board().cell_count()];
    let mut list_beside = |cell: Cell, near: &mut Vec<Cell>| {
        near.extend(position.board().neighbours(cell).iter().filter(|&&beside| {
            position.stone(beside).is_none()
                && !std::mem::replace(&mut is_listed[beside.index()], true)
        }));
    };
    let mut near = Vec::new();
    stones.for_each(|stone| list_beside(stone, &mut near));
    (0..near.len()).for_each(|index| list_beside(near[index], &mut near));
    near
}

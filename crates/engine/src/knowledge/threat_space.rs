//! Threat-space search (Allis): a win by moves that each threaten to win at once, so that every reply
//! is forced, until one makes two threats.
//!
//! It tries only cells near the attacker's stones, and few positions. So it can miss a win, but finds
//! no false one.

use std::collections::VecDeque;

use hexkin_core::{Cell, Colour, Outcome, Position};

use super::tactics::wins_at;

/// How many positions one search tries moves in.
const MAX_POSITIONS: usize = 16;

/// A win by threats: the attacker's moves and the forced replies, by turns, up to the winning stone.
pub(crate) struct ThreatLine(pub(super) Vec<Cell>);

impl ThreatLine {
    /// The line by which the mover wins.
    pub(super) fn of_mover(position: &Position) -> Option<ThreatLine> {
        applies_to(position).then(|| winning_line(position)).flatten().map(ThreatLine)
    }

    /// The line by which the opponent would win, if the mover passed.
    pub(crate) fn against_mover(position: &Position) -> Option<ThreatLine> {
        applies_to(position).then(|| winning_line(&position.with_other_mover()))?.map(ThreatLine)
    }

    /// Whether the opponent still wins by threats after this move: by this line, or by another.
    pub(crate) fn refutes(&self, position: &Position, cell: Cell) -> bool {
        let mut after = position.clone();
        after.play_step(cell).is_ok()
            && (self.wins_in(after.clone()) || winning_threat(&after).is_some())
    }

    /// The attacker's threats rest on its own stones alone. So the line holds while its cells are
    /// empty, unless the defender can answer a threat with a win.
    fn wins_in(&self, mut position: Position) -> bool {
        let attacker = position.to_move();
        if self.0.iter().any(|&cell| position.stone(cell).is_some()) {
            return false;
        }
        for &cell in &self.0 {
            let can_win_instead = position.to_move() != attacker
                && winning_cell(&position, attacker.other()).is_some();
            if can_win_instead || position.play_step(cell).is_err() {
                return false;
            }
        }
        position.outcome() == Some(Outcome::Win(attacker))
    }
}

/// Not where a threat need not be blocked in its cell, nor where connection knowledge finds such wins
/// and more.
fn applies_to(position: &Position) -> bool {
    let rules = position.rules();
    position.is_one_stone()
        && rules.more_stones_never_hurt()
        && !rules.has_one_winner()
        && position.outcome().is_none()
}

/// The first move of a win by threats for the mover.
pub(crate) fn winning_threat(position: &Position) -> Option<Cell> {
    ThreatLine::of_mover(position).map(|line| line.0[0])
}

fn winning_line(position: &Position) -> Option<Vec<Cell>> {
    let attacker = position.to_move();
    if let Some(cell) = winning_cell(position, attacker) {
        return Some(vec![cell]);
    }
    let own = position.stones().filter(|&(_, stone)| stone == attacker.stone());
    let moves = empty_cells_near(position, own.map(|(cell, _)| cell));
    // Breadth first, so that the win is a short one, and is found again after its first move.
    let mut queue = VecDeque::from([(position.clone(), Vec::new(), moves)]);
    let mut after = position.clone();
    let mut asked = Marks::new(position);
    for _ in 0..MAX_POSITIONS {
        let (before, line, moves) = queue.pop_front()?;
        // The defender's own wins in one, which are looked for only once there is a threat.
        let mut defences: Option<Vec<Cell>> = None;
        for cell in moves {
            after.clone_from(&before);
            after.play_step(cell).ok()?;
            let [Some(threat), second] = threats_of_group(&after, attacker, cell, &mut asked)
            else {
                continue;
            };
            let defences =
                defences.get_or_insert_with(|| winning_cells(&before, attacker.other()).collect());
            if defences.iter().any(|&defence| defence != cell) {
                continue;
            }
            if let Some(second) = second {
                return Some([&line[..], &[cell, threat, second]].concat());
            }
            if queue.len() < MAX_POSITIONS {
                after.play_step(threat).ok()?;
                let moves = empty_cells_near(&after, group_on(&after, attacker, cell));
                queue.push_back((after.clone(), [&line[..], &[cell, threat]].concat(), moves));
            }
        }
    }
    None
}

/// A set of cells that is emptied at no cost.
struct Marks {
    rounds: Vec<u32>,
    round: u32,
}

impl Marks {
    fn new(position: &Position) -> Marks {
        Marks { rounds: vec![0; position.board().cell_count()], round: 1 }
    }

    fn clear(&mut self) {
        self.round += 1;
    }

    /// Whether the cell is new.
    fn insert(&mut self, cell: Cell) -> bool {
        std::mem::replace(&mut self.rounds[cell.index()], self.round) != self.round
    }
}

fn winning_cells(position: &Position, colour: Colour) -> impl Iterator<Item = Cell> {
    position.empty_cells().iter().copied().filter(move |&cell| wins_at(position, colour, cell))
}

fn winning_cell(position: &Position, colour: Colour) -> Option<Cell> {
    winning_cells(position, colour).next()
}

fn group_on(position: &Position, colour: Colour, cell: Cell) -> impl Iterator<Item = Cell> {
    position.group(colour, cell).into_iter().flat_map(|group| position.group_stones(group))
}

/// Up to two cells beside the group on `cell` where its colour would win.
fn threats_of_group(
    position: &Position,
    colour: Colour,
    cell: Cell,
    asked: &mut Marks,
) -> [Option<Cell>; 2] {
    asked.clear();
    let mut first = None;
    for stone in group_on(position, colour, cell) {
        for &beside in position.board().neighbours(stone) {
            if (position.stone(beside).is_none() & asked.insert(beside))
                && wins_at(position, colour, beside)
            {
                if first.is_some() {
                    return [first, Some(beside)];
                }
                first = Some(beside);
            }
        }
    }
    [first, None]
}

/// The empty cells beside these stones, and the empty cells beside those.
fn empty_cells_near(position: &Position, stones: impl Iterator<Item = Cell>) -> Vec<Cell> {
    let mut listed = Marks::new(position);
    let mut list_beside = |cell: Cell, near: &mut Vec<Cell>| {
        near.extend(
            position
                .board()
                .neighbours(cell)
                .iter()
                .filter(|&&beside| position.stone(beside).is_none() && listed.insert(beside)),
        );
    };
    let mut near = Vec::new();
    stones.for_each(|stone| list_beside(stone, &mut near));
    (0..near.len()).for_each(|index| list_beside(near[index], &mut near));
    near
}

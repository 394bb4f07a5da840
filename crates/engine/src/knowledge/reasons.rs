//! What can be proved of a position in a form that a person can follow on the board.

use hexkin_core::{Cell, Colour, Game, Move, Position, Steps};

use super::tactics::Tactics;
use super::threat_space::ThreatLine;
use super::{Bits, Connections, Graph, Layout};

/// A proved fact about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The mover wins by these moves, played by turns. Each of the opponent's is forced, but for its last,
    /// which stops only one of two wins.
    Win(Vec<Move>),
    /// The opponent would win by such a line, if it were to move.
    Threat(Vec<Move>),
    /// A virtual connection: this colour wins, and needs no empty cells but these, its carrier.
    Connection(Colour, Vec<Cell>),
    /// Any move outside these cells loses.
    MustPlay(Vec<Cell>),
    /// In effect this colour holds these cells already: it answers a stone on one with another.
    Captured(Colour, Vec<Cell>),
    /// Who holds these cells cannot change the winner.
    Dead(Vec<Cell>),
}

impl Reason {
    /// The facts that need no search, the most pressing first. There are none while a swap may still come,
    /// and which kinds there can be depends on the rules.
    pub fn all_of(game: &Game) -> Vec<Reason> {
        if game.is_over() || game.awaits_swap() {
            return Vec::new();
        }
        let position = game.position();
        if let Some(line) = winning_line(position) {
            return vec![Reason::Win(line)];
        }
        let mut reasons =
            Vec::from_iter(passed(position).as_ref().and_then(winning_line).map(Reason::Threat));
        if let Some(layout) = Layout::<u128>::of(position) {
            let graph = Graph::of(&layout, position);
            reasons.extend(by_connections(&layout, &graph));
            // Once a colour is sure to connect, the rest would only distract.
            if !matches!(reasons.last(), Some(Reason::Connection(..))) {
                reasons.extend(inferior_cells(&layout, &graph));
            }
        } else if let Some(threat) = ThreatLine::against_mover(position) {
            let open = position
                .steps()
                .map(|(cell, _)| cell)
                .filter(|&cell| !threat.refutes(position, cell));
            reasons.push(Reason::MustPlay(open.collect()));
        }
        reasons
    }
}

/// The same stones with the other colour to move, where the stones are all that the rules go by.
fn passed(position: &Position) -> Option<Position> {
    let rules = position.rules();
    let is_plain =
        !rules.has_hooks() && position.extra_moves() == 0 && rules.spec().handicap() == 0;
    is_plain.then(|| position.with_other_mover())
}

fn winning_line(position: &Position) -> Option<Vec<Move>> {
    let at_once = Tactics::new(position).winning_move(position).map(|steps| vec![steps.into()]);
    at_once.or_else(|| {
        Some(
            ThreatLine::of_mover(position)?
                .0
                .into_iter()
                .map(|cell| Steps::one(cell).into())
                .collect(),
        )
    })
}

fn cells<B: Bits>(layout: &Layout<B>, set: B) -> Vec<Cell> {
    set.places().map(|place| layout.cells[place]).collect()
}

/// Nothing is filled in first, as it is for the solver. That finds less, but a carrier then holds all that
/// its owner needs.
fn by_connections<B: Bits>(layout: &Layout<B>, graph: &Graph<B>) -> Option<Reason> {
    let (mut connections, mover) = (Connections::<B>::default(), graph.mover);
    if let Some(carrier) = connections.threats(layout, graph, mover).smallest {
        return Some(Reason::Connection(mover, cells(layout, carrier)));
    }
    let threats = connections.threats(layout, graph, mover.other());
    threats.smallest?;
    Some(match threats.mustplay.is_empty() {
        true => Reason::Connection(mover.other(), cells(layout, threats.carrier)),
        false => Reason::MustPlay(cells(layout, threats.mustplay)),
    })
}

/// Only those that the stones on the board make so, and none that follow from others.
fn inferior_cells<B: Bits>(layout: &Layout<B>, graph: &Graph<B>) -> Vec<Reason> {
    let kills = |colour: Colour, killer: usize, place: usize| {
        graph.killers(layout, colour, place).has(killer)
    };
    let is_dead =
        |&place: &usize| Colour::BOTH.into_iter().any(|colour| kills(colour, place, place));
    let dead = B::of(graph.empty.places().filter(is_dead));
    let (mut free, mut reasons) = (graph.empty & !dead, Vec::new());
    for owner in Colour::BOTH {
        let mut captured = B::NONE;
        for place in free.places() {
            let partners = graph.killers(layout, owner.other(), place) & free;
            if let Some(partner) = partners
                .places()
                .find(|&partner| free.has(place) && kills(owner.other(), place, partner))
            {
                captured |= B::one(place) | B::one(partner);
                free &= !captured;
            }
        }
        reasons.extend(
            (!captured.is_empty()).then(|| Reason::Captured(owner, cells(layout, captured))),
        );
    }
    reasons.extend((!dead.is_empty()).then(|| Reason::Dead(cells(layout, dead))));
    reasons
}

//! The results of the positions below one root, by whichever search suits its game.

use hexkin_core::{Colour, Outcome, Position};

use super::budget::Budget;
use super::connection_space::ConnectionSpace;
use super::dfpn::Dfpn;
use super::generic_space::GenericSpace;
use crate::knowledge::{Layout, Sides};

/// It knows sides, and neither seats nor the pie rule.
pub(super) enum Prover {
    /// With connection knowledge, on up to 64 empty cells and on up to 128.
    Narrow(Dfpn<ConnectionSpace<u64>>),
    Wide(Dfpn<ConnectionSpace<u128>>),
    /// One search with each colour as the attacker.
    Generic(Box<[Dfpn<GenericSpace>; 2]>),
}

impl Prover {
    pub(super) fn new(root: &Position, bytes: usize, uses_network: bool) -> Prover {
        if let Some(space) = ConnectionSpace::of(root, uses_network) {
            Prover::Narrow(Dfpn::new(space, bytes))
        } else if let Some(space) = ConnectionSpace::of(root, uses_network) {
            Prover::Wide(Dfpn::new(space, bytes))
        } else {
            Prover::Generic(Box::new(
                Colour::BOTH
                    .map(|attacker| Dfpn::new(GenericSpace::new(root, attacker), bytes / 2)),
            ))
        }
    }

    /// Roughly what it costs to evaluate one node, in simulations with playouts.
    pub(super) fn cost_in_sims(root: &Position) -> f64 {
        match Layout::<u128>::of(root) {
            Some(layout) => 2.0 * layout.cells.len().max(1) as f64,
            None if root.rules().is_one_stone() => 1.0,
            None => 1.0 + root.board().cell_count() as f64 / 16.0,
        }
    }

    pub(super) fn is_exhausted(&self) -> bool {
        match self {
            Prover::Narrow(search) => search.is_exhausted(),
            Prover::Wide(search) => search.is_exhausted(),
            Prover::Generic(searches) => searches.iter().any(Dfpn::is_exhausted),
        }
    }

    /// How many nodes have been evaluated for this position.
    pub(super) fn work(&self, position: &Position) -> u32 {
        match self {
            Prover::Narrow(search) => search.work(position),
            Prover::Wide(search) => search.work(position),
            Prover::Generic(searches) => searches[0].work(position).max(searches[1].work(position)),
        }
    }

    /// A position's result, if the budget is enough and best play does not go round in circles.
    pub(super) fn prove(&self, position: &Position, budget: &Budget<'_>) -> Option<Outcome> {
        position.outcome_by_side().or_else(|| match self {
            Prover::Narrow(search) => search.prove(position, budget).map(Outcome::Win),
            Prover::Wide(search) => search.prove(position, budget).map(Outcome::Win),
            Prover::Generic(searches) => prove_with_draws(searches, position, budget),
        })
    }
}

/// A draw is a position that neither colour can win. Red is asked only if blue's failure may have
/// been a draw.
///
/// A line that repeats fails for the attacker, and the table then has that failure on other lines
/// too, where it may be false (the graph history interaction problem). So only the wins are kept, and
/// both try again for as long as those grow. After that the result is unknown, whatever the budget.
fn prove_with_draws(
    searches @ [blue, red]: &[Dfpn<GenericSpace>; 2],
    position: &Position,
    budget: &Budget<'_>,
) -> Option<Outcome> {
    let mut known_wins = 0;
    loop {
        let winner = blue.prove(position, budget)?;
        let may_be_drawn = blue.space.has_met_a_draw() || blue.has_cut_a_line();
        if winner == Colour::Blue || !may_be_drawn || red.prove(position, budget)? == Colour::Red {
            return Some(Outcome::Win(winner));
        }
        if !blue.has_cut_a_line() && !red.has_cut_a_line() {
            return Some(Outcome::Draw);
        }
        let keep_wins = |search: &Dfpn<GenericSpace>| {
            search.retain_solved(|&mover_attacks, mover_succeeds| mover_attacks == mover_succeeds)
        };
        let wins: usize = searches.iter().map(keep_wins).sum();
        if wins <= known_wins {
            return None;
        }
        known_wins = wins;
    }
}

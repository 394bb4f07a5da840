//! The statistics of a node's edges, as both searches report them.

use hexkin_core::{Cell, Colour, Outcome, Position};

use crate::knowledge::Sides;

/// What is known about a step.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct EdgeStats {
    pub(crate) cell: Cell,
    pub(crate) visits: u64,
    /// The mover's win probability (Q): exact with a proof, and otherwise the search's estimate.
    pub(crate) value: f64,
    /// The outcome of the board after it, if that is proved. The pie rule is not applied.
    pub(crate) proof: Option<Outcome>,
}

/// 2 for a colour's win, 1 for a draw, and 0 for its loss.
#[inline]
pub(crate) fn half_points(colour: Colour, outcome: Outcome) -> i32 {
    match outcome {
        Outcome::Win(winner) => 2 * i32::from(winner == colour),
        Outcome::Draw => 1,
    }
}

/// A colour's value once the outcome is known.
pub fn exact_value(colour: Colour, outcome: Outcome) -> f32 {
    half_points(colour, outcome) as f32 / 2.0
}

/// A position's outcome, if the proofs of its steps settle it: one that wins, or all of them.
pub(super) fn proved_outcome(mover: Colour, edges: &[EdgeStats]) -> Option<Outcome> {
    let proofs = edges.iter().filter_map(|edge| edge.proof);
    let best = proofs.max_by_key(|&outcome| half_points(mover, outcome))?;
    (best == Outcome::Win(mover) || edges.iter().all(|edge| edge.proof.is_some())).then_some(best)
}

/// Pools the statistics of one position's steps, from any number of trees. Proved wins come first,
/// proved losses last, and the rest by their visits, which are steadier than their values.
pub(super) fn rank(position: &Position, edges: impl Iterator<Item = EdgeStats>) -> Vec<EdgeStats> {
    let mut edges: Vec<EdgeStats> = edges.collect();
    edges.sort_by_key(|edge| edge.cell);
    edges.dedup_by(|more, pooled| {
        if more.cell != pooled.cell {
            return false;
        }
        let share = (more.visits + 1) as f64 / (pooled.visits + more.visits + 2) as f64;
        pooled.visits += more.visits;
        match (pooled.proof, more.proof) {
            (None, None) => pooled.value += (more.value - pooled.value) * share,
            (None, Some(_)) => (pooled.value, pooled.proof) = (more.value, more.proof),
            (Some(_), _) => {}
        }
        true
    });
    let class = |edge: &EdgeStats| {
        edge.proof.map_or(1, |outcome| half_points(position.side_to_move(), outcome))
    };
    edges.sort_by(|a, b| {
        (class(b), b.visits).cmp(&(class(a), a.visits)).then(b.value.total_cmp(&a.value))
    });
    edges
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    const WIN: Option<Outcome> = Some(Outcome::Win(Colour::Blue));
    const LOSS: Option<Outcome> = Some(Outcome::Win(Colour::Red));
    const DRAW: Option<Outcome> = Some(Outcome::Draw);

    #[rstest]
    #[case(&[None, WIN, LOSS], WIN)]
    #[case(&[LOSS, None], None)]
    #[case(&[DRAW, None], None)]
    #[case(&[LOSS, DRAW], DRAW)]
    #[case(&[LOSS, LOSS], LOSS)]
    fn only_a_win_proves_a_position_with_open_steps(
        #[case] proofs: &[Option<Outcome>],
        #[case] expected: Option<Outcome>,
    ) {
        let edges = proofs.iter().map(|&proof| EdgeStats { proof, ..EdgeStats::default() });
        assert_eq!(proved_outcome(Colour::Blue, &edges.collect::<Vec<EdgeStats>>()), expected);
    }
}

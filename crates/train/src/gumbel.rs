//! The search of self-play: Gumbel AlphaZero (Danihelka and others).
//!
//! It samples some steps from the policy without replacement, and narrows them down by sequential
//! halving. That improves on the policy even with a few simulations, and explores without Dirichlet noise.

use hexkin_core::{Cell, Rng};
use hexkin_engine::learning::{Node, StepSearch, gumbel};

use crate::games::SearchResult;

/// For each round of sequential halving, how many steps are in it, and the visits that each has by its end.
const FULL_ROUNDS: [(usize, u32); 3] = [(8, 1), (4, 2), (2, 4)];
const QUICK_ROUNDS: [(usize, u32); 2] = [(4, 1), (2, 2)];
/// How much a step's Q counts against its prior, both as log-odds: in the policy target, and in the
/// choice of the step to play. Greedier play makes the value targets less noisy.
const TARGET_Q_SCALE: f32 = 12.0;
const PLAY_Q_SCALE: f32 = 24.0;
/// Flattens the prior in the target, or it would grow sharper with every generation.
const PRIOR_TEMPERATURE: f32 = 1.15;

/// A step with its log prior and its Q as log-odds.
#[derive(Clone, Copy)]
struct Completed {
    cell: Cell,
    logit: f32,
    q: f32,
}

fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(0.003, 0.997);
    (probability / (1.0 - probability)).ln()
}

/// The completed Q-values: an unvisited step has the root's mixed value, and one with few visits is
/// drawn towards it.
fn completed_q(root: &Node) -> impl Iterator<Item = Completed> {
    let (mut sum, mut weight, mut visits) = (0.0, 1e-9, 0.0);
    for edge in &root.edges {
        sum += edge.prior * edge.value;
        weight += edge.prior;
        visits += edge.visits as f32;
    }
    let mixed = log_odds((root.network_value + visits * sum / weight) / (1.0 + visits));
    let visited = root.edges.iter().map(move |edge| {
        let certainty = if edge.proof.is_some() {
            1.0
        } else {
            edge.visits as f32 / (edge.visits as f32 + 0.5)
        };
        Completed {
            cell: edge.cell,
            logit: edge.prior.ln(),
            q: mixed + (log_odds(edge.value) - mixed) * certainty,
        }
    });
    visited.chain(root.untried.iter().map(move |&(cell, prior)| Completed {
        cell,
        logit: prior.ln(),
        q: mixed,
    }))
}

/// Searches, and plays the best step. It gives that step, with the policy target and the value.
pub(crate) fn play(
    search: &mut StepSearch,
    is_full: bool,
    rng: &mut Rng,
) -> Option<(Cell, SearchResult)> {
    search.guard_root();
    let root = search.root();
    // A step that is proved to win comes first, and one that is proved to lose last.
    let proof_of = |cell: Cell| {
        let proved = root.edges.iter().find(|edge| edge.cell == cell && edge.proof.is_some());
        proved.map_or(0.0, |edge| log_odds(edge.value))
    };
    let perturb = |step: Completed| Completed {
        logit: step.logit + gumbel(rng),
        q: proof_of(step.cell),
        ..step
    };
    let mut sampled: Vec<Completed> = completed_q(root).map(perturb).collect();
    let score = |step: &Completed| step.logit + PLAY_Q_SCALE * step.q;
    sampled.sort_unstable_by(|a, b| score(b).total_cmp(&score(a)));
    for &(count, visits) in
        if is_full && sampled.len() > 1 { &FULL_ROUNDS[..] } else { &QUICK_ROUNDS[..] }
    {
        sampled.truncate(count);
        for step in &sampled {
            let is_done = |root: &Node| {
                root.edges.iter().any(|edge| {
                    edge.cell == step.cell && (edge.visits >= visits || edge.proof.is_some())
                })
            };
            while !is_done(search.root()) {
                search.try_step(step.cell);
            }
        }
        let visited = search.root().edges.len();
        for completed in completed_q(search.root()).take(visited) {
            if let Some(step) = sampled.iter_mut().find(|step| step.cell == completed.cell) {
                step.q = completed.q;
            }
        }
        sampled.sort_unstable_by(|a, b| score(b).total_cmp(&score(a)));
    }
    let cell = sampled.first()?.cell;
    let mut logits = vec![f32::MIN; search.position().board().cells_and_actions().len()];
    for step in completed_q(search.root()) {
        logits[step.cell.index()] = step.logit / PRIOR_TEMPERATURE + TARGET_Q_SCALE * step.q;
    }
    let max = logits.iter().copied().fold(f32::MIN, f32::max);
    let policy = search
        .position()
        .steps()
        .map(|(cell, _)| SearchResult::encode(logits[cell.index()] - max))
        .collect();
    let root = search.root();
    let value = match root.edges.iter().find(|edge| edge.cell == cell) {
        Some(edge) if root.proof.is_none() => edge.value,
        _ => root.value,
    };
    search.advance(&[cell]);
    Some((cell, SearchResult { policy, value, is_full }))
}

//! The first steps of a training game, which are not searched and never end it. Each function leaves
//! the search after its steps.

use hexkin_core::{Cell, Colour, Position, Rng, Rules};
use hexkin_engine::learning::{StepSearch, gumbel, play};

/// A balanced opening is the most even of some tries of some random moves, each drawn from these.
const RANDOM_MOVES: [usize; 10] = [0, 1, 1, 1, 1, 1, 2, 2, 3, 5];
const TRIES: [usize; 4] = [1, 3, 6, 6];
/// The moves that a lopsided opening throws away.
const WASTED_MOVES: [usize; 4] = [1, 1, 2, 3];
/// A sampled opening has up to a step for each so many cells.
const CELLS_A_SAMPLED_STEP: usize = 12;
/// A fork samples the policy at this temperature.
const FORK_TEMPERATURE: f32 = 1.5;

fn one_of(counts: &[usize], rng: &mut Rng) -> usize {
    counts[rng.below(counts.len())]
}

fn random(rules: &Rules, moves: usize, rng: &mut Rng) -> (Position, Vec<Cell>) {
    let (mut position, mut steps) = (Position::new(rules), Vec::new());
    for _ in 0..moves {
        let Some(mv) = position.random_move(rng) else { break };
        let mut next = position.clone();
        mv.cells().iter().for_each(|&cell| play(&mut next, cell));
        if next.outcome().is_none() {
            position = next;
            steps.extend(mv.cells());
        }
    }
    (position, steps)
}

/// A few random moves, which show the network positions that it would never choose.
pub(crate) fn balanced(search: &mut StepSearch, rng: &mut Rng) -> Vec<Cell> {
    let (rules, moves) = (search.position().rules().clone(), one_of(&RANDOM_MOVES, rng));
    let judged = (0..one_of(&TRIES, rng)).map(|_| {
        let (position, steps) = random(&rules, moves, rng);
        search.restart(&position);
        ((search.root().network_value - 0.5).abs(), position, steps)
    });
    let (_, position, steps) =
        judged.min_by(|a, b| a.0.total_cmp(&b.0)).expect("there is at least one try");
    search.restart(&position);
    steps
}

/// A handicap: one colour throws away some moves, on steps that the policy dislikes, while the other
/// follows the policy. Even games alone would never show what such a lead is worth.
pub(crate) fn lopsided(search: &mut StepSearch, rng: &mut Rng) -> Vec<Cell> {
    let loser = Colour::BOTH[rng.below(2)];
    let (mut left, mut steps) = (one_of(&WASTED_MOVES, rng), Vec::new());
    while left > 0 && steps.len() < search.position().board().cell_count() / 2 {
        let is_wasted = search.position().to_move() == loser;
        let temperature = if is_wasted { -1.0 } else { 1.0 };
        let Some(cell) = sample(search, temperature, None, rng) else { break };
        left -= usize::from(is_wasted && search.position().picked().is_empty());
        steps.push(cell);
    }
    steps
}

/// Some steps that are sampled from the policy, as in KataGo. They lead to more of the positions that
/// sensible play may reach than the search's choices do.
pub(crate) fn sampled(search: &mut StepSearch, rng: &mut Rng) -> Vec<Cell> {
    let count = rng.below(search.position().board().cell_count() / CELLS_A_SAMPLED_STEP + 1);
    (0..count).map_while(|_| sample(search, 1.0, None, rng)).collect()
}

/// Another plausible step than the one that was played. The search compares the values of such steps,
/// so the network must have seen what comes of them.
pub(crate) fn fork(search: &mut StepSearch, played: Cell, rng: &mut Rng) -> Option<Cell> {
    sample(search, FORK_TEMPERATURE, Some(played), rng)
}

/// Plays a step that is sampled from the policy, unless it would end the game.
fn sample(
    search: &mut StepSearch,
    temperature: f32,
    except: Option<Cell>,
    rng: &mut Rng,
) -> Option<Cell> {
    let open = search.root().untried.iter().filter(|&&(cell, _)| Some(cell) != except);
    let scored = open.map(|&(cell, prior)| (cell, prior.ln() / temperature + gumbel(rng)));
    let (cell, _) = scored.max_by(|a, b| a.1.total_cmp(&b.1))?;
    let mut next = search.position().clone();
    play(&mut next, cell);
    next.outcome().is_none().then(|| {
        search.advance(&[cell]);
        cell
    })
}

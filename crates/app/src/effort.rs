//! Searches of a fixed size, in games with weights and without, which [give way](give_way) as they go.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use hexkin_core::{Game, Move, Rules};
use hexkin_engine::clock::Instant;
use hexkin_engine::{
    Control, Mcts, Player, PlayerError, PlayerSpec, Solution, Solver, SolverTable, on_threads,
};

use crate::job::{SLICE, give_way};

/// A playout takes about this much less time than an evaluation by a network, and says as much less.
const PLAYOUTS_FOR_AN_EVALUATION: u64 = 25;

/// The same searcher, with so many evaluations a move or their worth in playouts.
pub(crate) fn with_evaluations(
    spec: &PlayerSpec,
    rules: &Rules,
    evaluations: u64,
) -> Result<PlayerSpec, PlayerError> {
    Ok(spec.with_sims(evaluations * sims_for_an_evaluation(spec, rules)?))
}

/// How many of a searcher's simulations are worth one evaluation.
pub(crate) fn sims_for_an_evaluation(spec: &PlayerSpec, rules: &Rules) -> Result<u64, PlayerError> {
    Ok(if spec.with_sims(1).uses_network(rules)? { 1 } else { PLAYOUTS_FOR_AN_EVALUATION })
}

pub(crate) fn searcher(spec: &PlayerSpec, seed: u64) -> Result<Mcts, PlayerError> {
    let no_search = || PlayerError::Failed(format!("{spec} does not search; give a level or mcts"));
    spec.searcher(seed).ok_or_else(no_search)
}

/// The searcher of a caller that names none.
pub(crate) fn plain_searcher() -> PlayerSpec {
    "mcts".parse().expect("mcts is a player")
}

/// Comes before a player's search, so that the search itself is short where the thread is shared.
pub(crate) async fn think_ahead(player: &mut dyn Player, game: &Game, control: &Control) {
    give_way(control).await;
    while SLICE.is_some_and(|slice| player.think_ahead(game, slice, control)) {
        give_way(control).await;
    }
}

/// As [`Solver::solve_in`].
pub(crate) async fn solve(
    solver: &Solver<'_>,
    table: &mut SolverTable,
    game: &Game,
    moves: &[Move],
    control: &Control,
) -> Solution {
    let Some(mut slice) = SLICE else { return solver.solve_in(table, game, moves, control) };
    // Each slice begins with a look at every move.
    slice *= 1 + moves.len() as u32 / 8;
    let mut left = control.time_limit();
    loop {
        give_way(control).await;
        let (time, started) = (left.map_or(slice, |left| left.min(slice)), Instant::now());
        let solution = solver.solve_in(table, game, moves, &control.clone().within(time));
        left = left.map(|left| left.saturating_sub(started.elapsed()));
        let is_known =
            solution.winner.is_some() && solution.moves.iter().all(|(_, winner)| winner.is_some());
        if is_known || started.elapsed() < time || left.is_some_and(|left| left.is_zero()) {
            return solution;
        }
    }
}

/// Searches each of `count` things on several threads, and reports how many are done. The results are
/// in order.
pub(crate) async fn search_each<T: Send>(
    count: usize,
    threads: usize,
    search: impl AsyncFn(usize) -> Result<T, PlayerError> + Sync,
    report: impl Fn(usize) + Sync,
) -> Result<Vec<T>, PlayerError> {
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let work = async || {
        let mut found = Vec::new();
        while let index = next.fetch_add(1, Ordering::Relaxed)
            && index < count
        {
            found.push((index, search(index).await?));
            report(done.fetch_add(1, Ordering::Relaxed) + 1);
        }
        Ok(found)
    };
    let parts: Vec<Result<Vec<(usize, T)>, PlayerError>> = match threads.min(count) {
        ..=1 => vec![work().await],
        threads => on_threads(0..threads, |_| pollster::block_on(work())),
    };
    let parts = parts.into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(BTreeMap::from_iter(parts.into_iter().flatten()).into_values().collect())
}

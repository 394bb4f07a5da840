//! The value of every first move.

mod opening;
mod words;

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::Result;
use hexkin_core::{Board, Cell, Game, Move, Position, Rng, Rules, Seat, Symmetry};
use hexkin_engine::{Control, PlayerError, PlayerSpec, Solver, SolverTable};

use crate::effort::{
    plain_searcher, search_each, searcher, sims_for_an_evaluation, solve, think_ahead,
    with_evaluations,
};
use opening::ROUGH_EVALUATIONS;
pub use opening::{Opening, OpeningVerdict};
pub use words::OpeningList;

/// Of more first moves than this, a map takes a sample, with some for each first step.
const MAX_OPENINGS: usize = 50_000;
const SAMPLED: usize = 1_000;
/// The evaluations for each opening, unless they would come to more than the total.
const EVALUATIONS_EACH: u64 = 800;
const EVALUATIONS_IN_ALL: u64 = 80_000;
const MIN_EVALUATIONS: u64 = 4;
/// So many of the openings that a first search leaves too close to call get a deep one.
const SECOND_LOOKS: usize = 20;
/// No board with more cells has been solved in minutes.
const MAX_CELLS_TO_SOLVE: usize = 72;
/// The solver's first look, in simulations with playouts. If it proves no opening, it gets no more.
/// On a rhombus of 49 hexagons, the first proofs come within two thirds of this.
const FIRST_LOOK: u64 = 3_000_000;

/// How an [`OpeningMap`] is made.
#[derive(Clone, Debug)]
pub struct OpeningSettings {
    /// Who searches the position after each opening. By default the effort suits their number, and
    /// the most even ones are searched again, deeply enough for a [verdict](Opening::verdict).
    pub searcher: Option<PlayerSpec>,
    /// The longest that the solver goes on, where its first look has proved some of the openings.
    pub solver_time: Duration,
    /// The most that the solver's table holds, in bytes.
    pub memory: usize,
    /// How many threads to use.
    pub threads: usize,
    /// The seed.
    pub seed: u64,
}

impl Default for OpeningSettings {
    /// On one thread, with five minutes and 1 GiB for the solver.
    fn default() -> OpeningSettings {
        let solver_time = Duration::from_mins(5);
        OpeningSettings { searcher: None, solver_time, memory: 1 << 30, threads: 1, seed: 0 }
    }
}

/// How far an [`OpeningMap`] has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningProgress {
    /// So many openings have been searched, of so many.
    Searched(usize, usize),
    /// The solver has evaluated so many positions.
    Solving(u64),
}

/// The value of every first move of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct OpeningMap {
    /// Every first move, in board order.
    pub openings: Vec<Opening>,
    /// Whether there are too many for that, so that these are just some for each first step.
    pub is_sample: bool,
    /// A searcher that would give every opening a [verdict](Opening::verdict).
    pub deep_searcher: PlayerSpec,
}

impl OpeningMap {
    /// Searches every opening, and on a small board solves them. Of openings that a symmetry makes
    /// alike, one is searched. Once every opening has a value, stopping the control keeps the map.
    ///
    /// # Errors
    /// If the searcher fails, or the control is stopped too early.
    pub fn of(
        rules: &Rules,
        settings: &OpeningSettings,
        control: &Control,
        progress: impl Fn(OpeningProgress) + Sync,
    ) -> Result<OpeningMap> {
        pollster::block_on(OpeningMap::in_slices(rules, settings, control, progress))
    }

    pub(crate) async fn in_slices(
        rules: &Rules,
        settings: &OpeningSettings,
        control: &Control,
        progress: impl Fn(OpeningProgress) + Sync,
    ) -> Result<OpeningMap> {
        let mut table = SolverTable::default();
        let start = Game::new(&rules.without_pie_rule());
        let (moves, is_sample) = first_moves(&start, settings.seed);
        let unknown = |mv: Move| {
            let can_be_swapped = after(rules, mv).can_swap();
            Opening { mv, value: 0.5, proved: false, evaluations: 0, can_be_swapped }
        };
        let deep = with_evaluations(&plain_searcher(), rules, Opening::DEEP_EVALUATIONS)?;
        let openings = moves.into_iter().map(unknown).collect();
        let mut map = OpeningMap { openings, is_sample, deep_searcher: deep.clone() };
        let solver = || {
            let solver = Solver::new().memory(settings.memory).line_length(0);
            solver.progress(|positions| {
                if positions % 1024 == 1 {
                    progress(OpeningProgress::Solving(positions));
                }
            })
        };
        if rules.board().cell_count() <= MAX_CELLS_TO_SOLVE && !is_sample {
            map.solve(
                &start,
                &solver().matching(FIRST_LOOK, start.position()),
                &mut table,
                control,
            )
            .await;
        }
        let is_solvable = map.openings.iter().any(|opening| opening.proved);
        let mut kinds = map.unproved_kinds(rules);
        let each = EVALUATIONS_IN_ALL / kinds.len().max(1) as u64;
        let each = each.clamp(MIN_EVALUATIONS, EVALUATIONS_EACH);
        let spec = match &settings.searcher {
            Some(spec) => spec.clone(),
            None => with_evaluations(&plain_searcher(), rules, each)?,
        };
        map.search(rules, &kinds, &spec, settings, control, &progress).await?;
        if is_solvable {
            let timed = control.clone().within(settings.solver_time);
            map.solve(&start, &solver().threads(settings.threads), &mut table, &timed).await;
        }
        if settings.searcher.is_none() && each >= ROUGH_EVALUATIONS {
            let first = |kind: &Vec<usize>| map.openings[kind[0]];
            kinds.retain(|kind| first(kind).verdict().is_none());
            kinds.sort_by(|a, b| first(a).lead().total_cmp(&first(b).lead()));
            kinds.truncate(SECOND_LOOKS);
            match map.search(rules, &kinds, &deep, settings, control, &progress).await {
                // Every opening has a value already.
                Ok(()) | Err(PlayerError::Stopped) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(map)
    }

    /// How many openings have no [verdict](Opening::verdict).
    pub fn unjudged(&self) -> usize {
        self.openings.iter().filter(|opening| opening.verdict().is_none()).count()
    }

    /// For each cell, the best opening that begins there.
    pub fn by_cell(&self, board: &Board) -> BTreeMap<Cell, Opening> {
        let mut cells: BTreeMap<Cell, Opening> = BTreeMap::new();
        for opening in &self.openings {
            // Any of the cells that + joins could have been the first.
            let text = opening.mv.text(board);
            let runs =
                text.split('/').map(|run| run.split('+').filter_map(|name| board.cell(name).ok()));
            let firsts = runs.map(Vec::from_iter).find(|cells| !cells.is_empty());
            for cell in firsts.into_iter().flatten() {
                if cells.get(&cell).is_none_or(|best| opening.value > best.value) {
                    cells.insert(cell, *opening);
                }
            }
        }
        cells
    }

    async fn solve(
        &mut self,
        start: &Game,
        solver: &Solver<'_>,
        table: &mut SolverTable,
        control: &Control,
    ) {
        if self.openings.iter().all(|opening| opening.proved) {
            return;
        }
        let moves: Vec<Move> = self.openings.iter().map(|opening| opening.mv).collect();
        let solution = solve(solver, table, start, &moves, control).await;
        for (opening, (_, winner)) in self.openings.iter_mut().zip(solution.moves) {
            if let Some(winner) = winner {
                (opening.value, opening.proved) = (winner.score_for(Seat::First), true);
            }
        }
    }

    /// The places of the openings that are not proved, in sets that a symmetry makes alike.
    fn unproved_kinds(&self, rules: &Rules) -> Vec<Vec<usize>> {
        // With hooks, a position is more than its stones.
        let (symmetries, mut kinds) = (rules.symmetries(), HashMap::new());
        let mut alike: Vec<Vec<usize>> = Vec::new();
        for (index, opening) in
            self.openings.iter().enumerate().filter(|(_, opening)| !opening.proved)
        {
            let image = least_image(after(rules, opening.mv).position(), &symmetries);
            let apart = rules.has_hooks().then_some(index);
            let kind = *kinds.entry((image, apart)).or_insert(alike.len());
            alike.resize_with(kinds.len(), Vec::new);
            alike[kind].push(index);
        }
        alike
    }

    /// Searches one opening of each set, and gives its value to the whole set.
    async fn search(
        &mut self,
        rules: &Rules,
        alike: &[Vec<usize>],
        spec: &PlayerSpec,
        settings: &OpeningSettings,
        control: &Control,
        progress: &(impl Fn(OpeningProgress) + Sync),
    ) -> Result<(), PlayerError> {
        searcher(spec, 0)?;
        let sims_each = sims_for_an_evaluation(spec, rules)?;
        let evaluate = async |kind: usize| {
            let game = after(rules, self.openings[alike[kind][0]].mv);
            let value = board_value(
                &game,
                spec,
                Rng::stream(settings.seed, kind as u64).next_u64(),
                control,
            )
            .await?;
            if control.is_stopped() { Err(PlayerError::Stopped) } else { Ok(value) }
        };
        let report = |done: usize| progress(OpeningProgress::Searched(done, alike.len()));
        let found =
            search_each(alike.len(), settings.threads / spec.threads(), evaluate, report).await?;
        for (kind, Searched { value, proved, sims }) in alike.iter().zip(found) {
            for &index in kind {
                let opening = &mut self.openings[index];
                *opening = Opening { value, proved, evaluations: sims / sims_each, ..*opening };
            }
        }
        Ok(())
    }
}

/// The first moves, and whether they are only a sample.
fn first_moves(start: &Game, seed: u64) -> (Vec<Move>, bool) {
    let mut count = 0;
    let is_too_many = &mut |_| {
        count += 1;
        if count > MAX_OPENINGS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    if start.position().try_each_move(is_too_many).is_continue() {
        return (start.legal_moves(), false);
    }
    let firsts: Vec<Cell> = start.position().steps().map(|(cell, _)| cell).collect();
    let mut rng = Rng::new(seed);
    let finish = |cell: Cell| start.position().random_move_from(cell, &mut rng);
    let each = SAMPLED.div_ceil(firsts.len());
    let mut moves: Vec<Move> =
        firsts.iter().flat_map(|&cell| vec![cell; each]).filter_map(finish).collect();
    moves.sort_by(|a, b| a.cells().cmp(b.cells()));
    moves.dedup();
    (moves, true)
}

fn after(rules: &Rules, opening: Move) -> Game {
    let mut game = Game::new(rules);
    game.play(opening).expect("the move was listed as legal");
    game
}

/// The stones of a position, the same for all that a symmetry makes alike.
fn least_image(position: &Position, symmetries: &[Symmetry]) -> Vec<(Cell, usize)> {
    let image = |symmetry: &Symmetry| {
        let stones = position.stones().map(|(cell, stone)| (symmetry.image(cell), stone as usize));
        let mut stones: Vec<(Cell, usize)> = stones.collect();
        stones.sort_unstable();
        stones
    };
    symmetries.iter().map(image).min().unwrap_or_default()
}

/// What a search says of the position after an opening.
struct Searched {
    value: f64,
    proved: bool,
    sims: u64,
}

/// The opener's value if nobody swaps. Where the game has the pie rule it
/// is left on, since the search then takes care to be fair to both colours.
async fn board_value(
    game: &Game,
    spec: &PlayerSpec,
    seed: u64,
    control: &Control,
) -> Result<Searched, PlayerError> {
    if let Some(winner) = game.winner() {
        return Ok(Searched { value: winner.score_for(Seat::First), proved: true, sims: 0 });
    }
    let mut searcher = searcher(spec, seed)?;
    think_ahead(&mut searcher, game, control).await;
    let analysis = searcher.estimate(game, 2, control)?;
    let reply =
        analysis.moves.iter().find(|reply| reply.mv != Move::Swap).unwrap_or(&analysis.moves[0]);
    let value = if game.to_move() == Seat::First { reply.value } else { 1.0 - reply.value };
    let proved = reply.proof.is_some() && analysis.proof.is_some();
    Ok(Searched { value, proved, sims: analysis.sims })
}

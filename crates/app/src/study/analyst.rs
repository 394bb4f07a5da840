//! The search for a study: the position that is shown without end, and by turns with
//! that every position of its line, first at a glance and then with care.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use hexkin_core::tree::NodeId;
use hexkin_core::{Game, GameTree, Rules};
use hexkin_engine::clock::Instant;
use hexkin_engine::{Control, Mcts, PlayerError, Solver, SolverTable};

use super::StudySettings;
use crate::effort::{searcher, solve, think_ahead, with_evaluations};
use crate::job::{SLICE, give_way};
use crate::{Evaluation, Workers, lock};

/// The evaluations that each position of the line gets, in each pass over it.
pub(super) const PASSES: [u64; 2] = [48, 600];
const CANDIDATES: usize = 5;
const REPORT_INTERVAL: Duration = Duration::from_millis(100);
/// The shown position's turn, and the line's. Once the line is done, the first doubles each time.
const LIVE_TURN: Duration = Duration::from_millis(250);
const LINE_TURN: Duration = Duration::from_millis(750);
const MAX_LIVE_TURN: Duration = Duration::from_secs(32);
/// The solver gets this share of each turn: more with few empty cells.
const ENDGAME_CELLS: usize = 64;
const ENDGAME_SOLVER_SHARE: f64 = 0.4;
const EARLY_SOLVER_SHARE: f64 = 0.05;
const PROOF_LENGTH: usize = 12;

/// Each node's evaluation, with the number of passes that it stands for.
pub(super) type Evaluations = BTreeMap<NodeId, (Evaluation, usize)>;

/// What to search, until the next request.
pub(super) struct Request {
    pub(super) tree: Arc<GameTree>,
    pub(super) shown: NodeId,
    /// Positions of the line, each with the pass that it needs.
    pub(super) line: VecDeque<(NodeId, usize)>,
}

/// What has been found since the study last looked. It has one entry for a node at most, so it
/// stays small if nobody looks.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) evaluations: Evaluations,
    pub(super) failure: Option<PlayerError>,
    pub(super) is_working: bool,
}

/// Dropping it stops the search, and does not wait for it.
pub(super) struct Analyst {
    workers: Arc<dyn Workers>,
    /// Each request takes it in turn, and finds the trees of the last.
    worker: Arc<Mutex<Worker>>,
    control: Control,
    findings: Arc<Mutex<Findings>>,
}

impl Analyst {
    pub(super) fn start(rules: &Rules, settings: &StudySettings) -> Result<Analyst, PlayerError> {
        // Half the memory is the live tree's, a quarter the solver's, and the passes share the rest.
        let (spec, memory, seed) = (&settings.searcher, settings.memory, settings.seed);
        let sized = |evaluations: u64, memory: usize| {
            searcher(&with_evaluations(spec, rules, evaluations)?.within_memory(memory), seed)
        };
        searcher(spec, seed)?;
        let findings = Arc::<Mutex<Findings>>::default();
        let worker = Worker {
            live: searcher(&spec.with_sims(u64::MAX).within_memory(memory / 2), seed)?,
            passes: [sized(PASSES[0], memory / 16)?, sized(PASSES[1], memory / 16)?],
            solver_memory: memory / 4,
            table: SolverTable::default(),
            findings: findings.clone(),
        };
        let (workers, worker) = (settings.workers.clone(), Arc::new(Mutex::new(worker)));
        Ok(Analyst { workers, worker, control: Control::new(), findings })
    }

    /// Ends the search under way. Nothing more of it arrives after this.
    pub(super) fn stop(&mut self) {
        let mut findings = lock(&self.findings);
        self.control.stop();
        findings.is_working = false;
    }

    #[expect(
        clippy::await_holding_lock,
        reason = "the last request has been stopped, and so lets go at once"
    )]
    pub(super) fn search(&mut self, request: Request) {
        self.stop();
        self.control = Control::new();
        lock(&self.findings).is_working = true;
        let (worker, control) = (self.worker.clone(), self.control.clone());
        self.workers.spawn(Box::new(|| {
            Box::pin(async move {
                let mut worker = lock(&worker);
                let failure = worker.serve(request, &control).await.err();
                let mut findings = lock(&worker.findings);
                if !control.is_stopped() {
                    (findings.failure, findings.is_working) = (failure, false);
                }
            })
        }));
    }

    pub(super) fn findings(&self) -> MutexGuard<'_, Findings> {
        lock(&self.findings)
    }
}

impl Drop for Analyst {
    fn drop(&mut self) {
        self.control.stop();
    }
}

struct Worker {
    live: Mcts,
    passes: [Mcts; PASSES.len()],
    solver_memory: usize,
    /// It lasts from one position to the next, so that a proof of a later one helps with the earlier.
    table: SolverTable,
    findings: Arc<Mutex<Findings>>,
}

/// Adds to what is known of a node.
pub(super) fn merge(known: &mut Evaluations, node: NodeId, found: Evaluation, passes: usize) {
    match known.get_mut(&node) {
        Some((evaluation, done)) => {
            evaluation.update(found);
            *done = passes.max(*done);
        }
        None => drop(known.insert(node, (found, passes))),
    }
}

/// A search that was stopped has been cut short, and its node may be gone.
fn report(
    findings: &Mutex<Findings>,
    control: &Control,
    node: NodeId,
    found: Evaluation,
    passes: usize,
) {
    let mut findings = lock(findings);
    if !control.is_stopped() {
        merge(&mut findings.evaluations, node, found, passes);
    }
}

/// A resignation or a loss on time says nothing of the board, which is searched as it stood.
pub(super) fn as_it_stood(game: Game) -> Game {
    if game.concession().is_none() { game } else { game.as_it_stood() }
}

impl Worker {
    async fn serve(&mut self, request: Request, control: &Control) -> Result<(), PlayerError> {
        let Request { tree, shown, mut line } = request;
        let game = as_it_stood(tree.game_at(shown));
        let (mut is_settled, mut turn) = (game.is_over(), LIVE_TURN);
        while !(control.is_stopped() || is_settled && line.is_empty()) {
            if !is_settled {
                is_settled = self.search_shown(shown, &game, turn, control).await?;
            }
            if line.is_empty() {
                turn = MAX_LIVE_TURN.min(2 * turn);
            }
            let started = Instant::now();
            while !control.is_stopped()
                && started.elapsed() < LINE_TURN
                && let Some((node, pass)) = line.pop_front()
            {
                let game = as_it_stood(tree.game_at(node));
                think_ahead(&mut self.passes[pass], &game, control).await;
                let found = match self.passes[pass].analyse(&game, CANDIDATES, control) {
                    Err(PlayerError::GameOver) => Evaluation::of_finished(&game),
                    analysis => Evaluation::of_analysis(&game, &analysis?),
                };
                report(&self.findings, control, node, found, pass + 1);
            }
        }
        Ok(())
    }

    /// One turn of the search and of the solver. It tells whether the position is now proved.
    async fn search_shown(
        &mut self,
        node: NodeId,
        game: &Game,
        turn: Duration,
        control: &Control,
    ) -> Result<bool, PlayerError> {
        let ownership = self.live.ownership(game)?.unwrap_or_default();
        let mut last = None;
        let mut show = |found: Evaluation| {
            let found = Evaluation { ownership: ownership.clone(), ..found };
            report(&self.findings, control, node, last.insert(found).clone(), 0);
        };
        if game.opens_under_pie_rule() {
            // The best opening is the most even one, which a live search would neglect.
            let timed = control.clone().within(SLICE.map_or(turn, |_| LIVE_TURN));
            show(Evaluation::of_analysis(game, &self.live.estimate(game, CANDIDATES, &timed)?));
        } else {
            let (started, slice) = (Instant::now(), SLICE.unwrap_or(turn));
            let mut goes_on = true;
            while goes_on {
                let watch = |variations: &[_]| show(Evaluation::of_variations(game, variations));
                let begun = Instant::now();
                self.live.watch(game, REPORT_INTERVAL, &control.clone().within(slice), watch)?;
                // A search that leaves some of its time has nothing more to find.
                goes_on = begun.elapsed() >= slice && started.elapsed() < turn;
                give_way(control).await;
            }
        }
        let Some(mut found) = last.filter(|_| !control.is_stopped()) else { return Ok(false) };

        let is_endgame = game.position().empty_cells().len() <= ENDGAME_CELLS;
        let share = if is_endgame { ENDGAME_SOLVER_SHARE } else { EARLY_SOLVER_SHARE };
        let solver = Solver::new().memory(self.solver_memory).line_length(PROOF_LENGTH);
        let timed = control.clone().within(turn.mul_f64(share));
        let solution = solve(&solver, &mut self.table, game, &[], &timed).await;
        if let Some(winner) = solution.winner {
            found.prove(winner, solution.line);
        }
        let is_proved = found.proved.is_some();
        report(&self.findings, control, node, found, if is_proved { PASSES.len() } else { 0 });
        Ok(is_proved)
    }
}

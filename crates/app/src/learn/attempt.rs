//! One exercise while it is played: the solver judges each move, defends, and refutes.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use hexkin_core::{Game, Move, Winner};
use hexkin_engine::{Control, Solution, Solver, SolverTable};

use super::Exercise;
use crate::effort;
use crate::job::{Job, Workers};

const MAX_TIME: Duration = Duration::from_secs(20);
const MEMORY: usize = 128 << 20;

/// What the solver has to say in an [`Attempt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AttemptEvent {
    /// The answer keeps the win, and the exercise goes on.
    Right,
    /// The answer keeps the win, and was the last that is asked for.
    Solved,
    /// After the answer, the game has this result with best play.
    Wrong(Winner),
    /// The solver could not judge the answer in time, so it is taken back.
    Unsettled,
    /// This move wins.
    Hint(Move),
}

/// How an [`Attempt`] stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum AttemptStage {
    /// The learner is to move.
    Asking,
    /// The solver is at work.
    Thinking,
    /// The answer was right, and the defence is to be [played](Attempt::step).
    Defending,
    /// The answer was wrong, and its refutation can be [played](Attempt::step).
    Refuting,
    /// The exercise is done.
    Solved,
}

/// An exercise in play. The solver works in the background, and [`Attempt::poll`] takes in its verdict.
pub struct Attempt {
    exercise: Exercise,
    game: Game,
    /// The game before the learner's last move.
    before: Game,
    stage: AttemptStage,
    /// The moves that [`Attempt::step`] will play.
    pending: VecDeque<Move>,
    solving: Option<Job<Solution>>,
    /// Whether the solver's work is for a hint.
    is_for_hint: bool,
    workers: Arc<dyn Workers>,
}

impl Attempt {
    /// At the start of an exercise.
    pub fn new(exercise: Exercise, workers: Arc<dyn Workers>) -> Attempt {
        let (game, before) = (exercise.game.clone(), exercise.game.clone());
        let (stage, pending) = (AttemptStage::Asking, VecDeque::new());
        Attempt {
            exercise,
            game,
            before,
            stage,
            pending,
            solving: None,
            is_for_hint: false,
            workers,
        }
    }

    /// The exercise.
    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How it stands.
    pub fn stage(&self) -> AttemptStage {
        self.stage
    }

    /// The moves that are waiting for [`Attempt::step`].
    pub fn pending(&self) -> impl ExactSizeIterator<Item = Move> {
        self.pending.iter().copied()
    }

    pub(super) fn check_asking(&self) -> Result<()> {
        ensure!(self.stage == AttemptStage::Asking, "it is not your move");
        Ok(())
    }

    /// Plays the learner's move, and has the solver judge it.
    ///
    /// # Errors
    /// If it is illegal, or not the learner's turn.
    pub fn answer(&mut self, mv: Move) -> Result<()> {
        self.check_asking()?;
        let before = self.game.clone();
        self.game.play(mv)?;
        self.before = before;
        self.start_solver(false);
        Ok(())
    }

    /// The hint, unless the solver must find it first.
    pub(super) fn ask_for_hint(&mut self) -> Result<Option<AttemptEvent>> {
        self.check_asking()?;
        if self.written_move().is_none() {
            self.start_solver(true);
        }
        Ok(self.written_move().map(AttemptEvent::Hint))
    }

    /// Plays the next move of the defence or of a refutation, and tells whether there was one.
    pub fn step(&mut self) -> bool {
        let Some(mv) = self.pending.pop_front() else { return false };
        if self.stage == AttemptStage::Defending && self.pending.is_empty() {
            self.stage = AttemptStage::Asking;
        }
        self.game.play(mv).is_ok()
    }

    /// Takes back a wrong answer with its refutation, and otherwise starts again.
    pub fn try_again(&mut self) {
        self.game =
            if self.stage == AttemptStage::Refuting { &self.before } else { &self.exercise.game }
                .clone();
        (self.stage, self.pending, self.solving) = (AttemptStage::Asking, VecDeque::new(), None);
    }

    /// Takes the solver's verdict, if it has one.
    ///
    /// # Errors
    /// If the solver has broken down.
    pub fn poll(&mut self) -> Result<Option<AttemptEvent>> {
        Ok(Job::finish(&mut self.solving)?.and_then(|solution| self.judge(solution)))
    }

    fn played(&self) -> &[Move] {
        &self.game.moves()[self.exercise.game.moves().len()..]
    }

    /// The exercise's next move, while play has followed its line.
    fn written_move(&self) -> Option<Move> {
        self.exercise.line.strip_prefix(self.played())?.first().copied()
    }

    fn start_solver(&mut self, is_for_hint: bool) {
        let game = self.game.clone();
        let solve = async move |control: &Control| {
            let (solver, mut table) = (Solver::new().memory(MEMORY), SolverTable::default());
            Ok(effort::solve(&solver, &mut table, &game, &[], control).await)
        };
        self.solving = Some(Job::start(&*self.workers, Control::new().within(MAX_TIME), solve));
        (self.stage, self.is_for_hint) = (AttemptStage::Thinking, is_for_hint);
    }

    fn judge(&mut self, Solution { winner, line, .. }: Solution) -> Option<AttemptEvent> {
        let learner = self.exercise.game.to_move();
        self.stage = AttemptStage::Asking;
        if self.is_for_hint {
            return line.first().copied().map(AttemptEvent::Hint);
        }
        let Some(winner) = winner else {
            self.game = self.before.clone();
            return Some(AttemptEvent::Unsettled);
        };
        if winner != learner.into() {
            (self.stage, self.pending) = (AttemptStage::Refuting, line.into());
            return Some(AttemptEvent::Wrong(winner));
        }
        let is_done = self.game.is_over() || self.played().len() >= self.exercise.line.len();
        if !is_done {
            self.pending = self.defence(line);
        }
        // A line may end with a reply, which leaves nothing more to ask.
        if is_done || self.played().len() + self.pending.len() >= self.exercise.line.len() {
            self.pending.clear();
            self.stage = AttemptStage::Solved;
            return Some(AttemptEvent::Solved);
        }
        if !self.pending.is_empty() {
            self.stage = AttemptStage::Defending;
        }
        Some(AttemptEvent::Right)
    }

    /// The opponent's moves up to the learner's next turn: the exercise's own, or else the solver's.
    fn defence(&self, solved: Vec<Move>) -> VecDeque<Move> {
        let line = self.exercise.line.strip_prefix(self.played()).map_or(solved, <[Move]>::to_vec);
        let (mut game, learner) = (self.game.clone(), self.exercise.game.to_move());
        line.into_iter()
            .take_while(|&mv| game.to_move() != learner && game.play(mv).is_ok())
            .collect()
    }
}

//! The analysis board: a tree of variations to walk and edit, and a search that follows the walk.

mod analyst;
mod board;
mod command;
mod edit;
mod line;
mod retry;
mod words;

use std::sync::{Arc, OnceLock};

use hexkin_core::tree::NodeId;
use hexkin_core::{Game, GameTree, Move};
use hexkin_engine::PlayerSpec;

use crate::effort::plain_searcher;
use crate::{Evaluation, Explanation, Line, Threads, Workers};
use analyst::{Analyst, Evaluations, PASSES, Request};
pub use board::AnalysisBoard;
pub use command::{StudyCommand, StudyError, StudyEvent};
use edit::Edits;
use line::Place;
pub use line::Ply;
pub use retry::{Retry, RetryStage};

const MAX_CANDIDATES: usize = 5;
/// A move with less than this share of the best one's simulations has hardly been looked at.
const MIN_SHARE: f64 = 0.01;

/// How a study searches.
pub struct StudySettings {
    /// Whose weights and threads it uses. The player's own budget does not count.
    pub searcher: PlayerSpec,
    /// The most that its trees and the solver's table hold together, in bytes.
    pub memory: usize,
    /// The seed.
    pub seed: u64,
    /// Where the search runs.
    pub workers: Arc<dyn Workers>,
}

impl Default for StudySettings {
    /// One thread with the game's own weights, in 256 MiB.
    fn default() -> StudySettings {
        StudySettings {
            searcher: plain_searcher(),
            memory: 256 << 20,
            seed: 0,
            workers: Arc::new(Threads),
        }
    }
}

/// A game under study.
///
/// It takes [`StudyCommand`]s through [`Study::send`], which never waits. The search runs on a
/// thread of its own, and what it finds takes effect in [`Study::poll`]. Dropping the study stops it.
pub struct Study {
    tree: Arc<GameTree>,
    shown: NodeId,
    game: Game,
    /// From the root through the node that is shown, and on by first children.
    line: Vec<Place>,
    evaluations: Evaluations,
    analyst: Analyst,
    is_search_on: bool,
    edits: Edits,
    retry: Option<Retry>,
    /// Those of the position that is shown, once they have been asked for.
    reasons: OnceLock<Vec<Explanation>>,
}

impl Study {
    /// Shows the root, and starts to search.
    ///
    /// # Errors
    /// If the settings' player does not search, or its weights are unusable.
    pub fn new(tree: GameTree, settings: &StudySettings) -> Result<Study, StudyError> {
        let mut study = Study {
            analyst: Analyst::start(tree.rules(), settings)?,
            game: Game::new(tree.rules()),
            tree: Arc::new(tree),
            shown: GameTree::ROOT,
            line: Vec::new(),
            evaluations: Evaluations::new(),
            is_search_on: true,
            edits: Edits::default(),
            retry: None,
            reasons: OnceLock::new(),
        };
        study.refresh();
        Ok(study)
    }

    /// The whole game, with its variations and comments.
    pub fn tree(&self) -> &GameTree {
        &self.tree
    }

    /// The node that is shown.
    pub fn shown(&self) -> NodeId {
        self.shown
    }

    /// The node with this [index](NodeId::index), for a view that passes nodes as numbers.
    pub fn node_at(&self, index: usize) -> Option<NodeId> {
        self.tree.nodes().find(|node| node.index() == index)
    }

    /// The game as it stands at the node that is shown.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The same without a resignation or a loss on time, so that it can be played on.
    pub fn game_as_it_stood(&self) -> Game {
        analyst::as_it_stood(self.game.clone())
    }

    /// What the search thinks of the position that is shown, unless that would give a puzzle away.
    pub fn evaluation(&self) -> Option<&Evaluation> {
        let is_asking =
            self.retry.as_ref().is_some_and(|retry| retry.stage() == RetryStage::Asking);
        self.evaluation_of(self.shown).filter(|_| !is_asking)
    }

    /// The lines of that evaluation that are worth showing, the best first.
    pub fn candidates(&self) -> impl Iterator<Item = &Line> {
        let lines = self.evaluation().map_or(&[][..], |found| &found.lines);
        let least = lines.first().map_or(0.0, |best| MIN_SHARE * best.sims as f64);
        let is_searched = move |line: &&Line| line.proved.is_some() || line.sims as f64 >= least;
        // Where every move loses, only the one that holds out is of interest.
        let loss = Some(self.game.to_move().other().into());
        let is_lost = self.evaluation().is_some_and(|found| found.proved == loss);
        lines.iter().filter(is_searched).take(if is_lost { 1 } else { MAX_CANDIDATES })
    }

    /// What is proved of the position that is shown, unless that would give a puzzle away.
    pub fn reasons(&self) -> &[Explanation] {
        if self.is_secret() {
            &[]
        } else {
            self.reasons.get_or_init(|| Explanation::all_of(&self.game_as_it_stood()))
        }
    }

    fn evaluation_of(&self, node: NodeId) -> Option<&Evaluation> {
        self.evaluations.get(&node).map(|(evaluation, _)| evaluation)
    }

    fn passes_done(&self, node: NodeId) -> usize {
        self.evaluations.get(&node).map_or(0, |&(_, passes)| passes)
    }

    /// Whether the search is on, and not paused.
    pub fn is_search_on(&self) -> bool {
        self.is_search_on
    }

    /// How much of the line's review is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        let done = |place: &Place| PASSES[..self.passes_done(place.node)].iter().sum::<u64>();
        let total = PASSES.iter().sum::<u64>() * self.line.len() as u64;
        self.line.iter().map(done).sum::<u64>() as f64 / total as f64
    }

    /// Whether something can happen without a command, so that [`Study::poll`] is worth calling.
    pub fn is_busy(&self) -> bool {
        let findings = self.analyst.findings();
        let has_news = !findings.evaluations.is_empty() || findings.failure.is_some();
        findings.is_working || has_news || self.is_judging() && self.is_search_on
    }

    /// Carries out a command. It never waits.
    ///
    /// # Errors
    /// If the command is not possible now. Nothing has then changed.
    pub fn send(&mut self, command: StudyCommand) -> Result<Vec<StudyEvent>, StudyError> {
        let (tree, shown) = (self.tree.clone(), self.shown);
        let is_undoable = !matches!(command, StudyCommand::Undo | StudyCommand::Redo);
        let mut events = Vec::new();
        match command {
            StudyCommand::Search(is_on) => {
                self.is_search_on = is_on;
                self.restart_search();
            }
            StudyCommand::Retry(seat) => events.push(self.start_retry(seat)?),
            StudyCommand::Continue => events.push(self.continue_retry()?),
            StudyCommand::Stop => {
                self.shown = self.retry.take().ok_or(StudyError::NoRetry)?.origin;
                events.push(StudyEvent::Retried);
            }
            StudyCommand::Play(mv) if self.awaits_answer() => events.push(self.answer(mv)?),
            command => {
                match self.destination(&command)? {
                    Some(node) => self.shown = node,
                    None => self.edit(command)?,
                }
                self.retry.take_if(|_| self.shown != shown || !is_undoable);
            }
        }
        let is_edited = !Arc::ptr_eq(&tree, &self.tree);
        if is_edited {
            events.push(StudyEvent::Edited);
            if is_undoable {
                self.edits.remember(tree, shown);
            }
        }
        if self.shown != shown {
            events.push(StudyEvent::Shown(self.shown));
        }
        if is_edited || self.shown != shown {
            self.refresh();
        }
        Ok(events)
    }

    /// Takes in what the search has found. It never waits.
    ///
    /// # Errors
    /// If the search has broken down. It is then paused.
    pub fn poll(&mut self) -> Result<Vec<StudyEvent>, StudyError> {
        let mut events = self.collect_findings();
        if let Some(failure) = self.analyst.findings().failure.take() {
            self.is_search_on = false;
            return Err(failure.into());
        }
        events.extend(self.judge_answer());
        Ok(events)
    }

    /// Takes in a review of the main line, which has no set-up: each position's evaluation, from the start.
    fn take_in(&mut self, evaluations: &[Evaluation]) {
        let mut count = 0;
        for node in self.tree.line_from(GameTree::ROOT) {
            count += usize::from(self.move_of(node).is_some_and(|mv| mv != Move::Resign));
            if let Some(found) = evaluations.get(count) {
                self.evaluations.insert(node, (found.clone(), PASSES.len()));
            }
        }
    }

    fn collect_findings(&mut self) -> Vec<StudyEvent> {
        let found = std::mem::take(&mut self.analyst.findings().evaluations);
        let events = found.keys().copied().map(StudyEvent::Evaluated).collect();
        for (node, (evaluation, passes)) in found {
            analyst::merge(&mut self.evaluations, node, evaluation, passes);
        }
        events
    }

    /// Brings all that depends on the tree and on the node that is shown up to date.
    fn refresh(&mut self) {
        self.game = self.tree.game_at(self.shown);
        self.reasons.take();
        self.line = line::through(&self.tree, self.shown);
        if self.game.is_over() && self.game.concession().is_none() {
            self.evaluations
                .insert(self.shown, (Evaluation::of_finished(&self.game), PASSES.len()));
        }
        self.restart_search();
    }

    fn restart_search(&mut self) {
        if !self.is_search_on {
            return self.analyst.stop();
        }
        let nodes = self.line.iter().map(|place| place.node);
        // An answer is waiting to be judged.
        let urgent = self.retry.iter().map(|_| (self.shown, PASSES.len() - 1));
        let passes = (0..PASSES.len()).flat_map(|pass| nodes.clone().map(move |node| (node, pass)));
        let line =
            urgent.chain(passes).filter(|&(node, pass)| self.passes_done(node) <= pass).collect();
        self.analyst.search(Request { tree: self.tree.clone(), shown: self.shown, line });
    }
}

//! The searching player: tactics first, then a tree search, and for an analysis the solver too.

mod proofs;
mod settings;

use std::time::Duration;

use hexkin_core::{Game, Rng, Rules};

use super::player::{Choice, Player, PlayerError};
use crate::clock::Instant;
use crate::control::Control;
use crate::knowledge::tactics::Tactics;
use crate::nn::Evaluator;
use crate::search::{
    Analysis, Budget, Candidate, MoveSearch, PARAMS, Purpose, RootedSearch, Variation,
};
use crate::solve::Solver;
pub(crate) use settings::Settings;

/// Monte Carlo tree search for any game: PUCT with its weights if it has any, and else RAVE with
/// playouts. Get one from [`PlayerSpec::searcher`](crate::PlayerSpec::searcher).
///
/// It keeps its tree from one move of a game to the next.
pub struct Mcts {
    settings: Settings,
    rng: Rng,
    tree: Option<RootedSearch>,
    /// The simulations a move that a level has with the tree's weights.
    level_sims: f64,
    /// The simulations and the time that the next search has had already.
    ahead: (u64, Duration),
}

impl Mcts {
    pub(crate) fn new(settings: Settings, seed: u64) -> Mcts {
        Mcts {
            settings,
            rng: Rng::new(seed),
            tree: None,
            level_sims: 1.0,
            ahead: (0, Duration::ZERO),
        }
    }

    /// Changes the simulations a move, and keeps the tree.
    pub(super) fn set_sims(&mut self, playout_sims: u64, network_sims: u64) {
        (self.settings.playout_sims, self.settings.network_sims) =
            (playout_sims, Some(network_sims));
    }

    /// Searches the game's position, and ranks up to `count` moves. The solver gets a share of the
    /// effort, and what it proves overrules the search.
    ///
    /// # Errors
    /// If the game is over, the weights are unusable, or the turn rule lets no move be finished.
    pub fn analyse(
        &mut self,
        game: &Game,
        count: usize,
        control: &Control,
    ) -> Result<Analysis, PlayerError> {
        let (control, count) = (control.at_most(self.settings.time), count.max(1));
        let solver_share = if game.position().empty_cells().len() <= PARAMS.endgame_cells {
            PARAMS.endgame_solver_share
        } else {
            PARAMS.early_solver_share
        };
        let searching = control.with_share_of_time(1.0 - solver_share);
        let (mut analysis, runner_up) = self.search(game, count, Purpose::Analyse, &searching)?;

        let Settings { playout_sims, threads, memory, .. } = self.settings;
        let solver = Solver::new().threads(threads).memory(memory / 2).line_length(1);
        let solver = solver.matching(playout_sims / 2, game.position());
        let solving = control.with_share_of_time(solver_share);
        proofs::add(&mut analysis, runner_up, game, &solver, &solving);
        analysis.moves.truncate(count);
        Ok(analysis)
    }

    /// As [`Mcts::analyse`], by the search alone.
    ///
    /// # Errors
    /// As for [`Mcts::analyse`].
    pub fn estimate(
        &mut self,
        game: &Game,
        count: usize,
        control: &Control,
    ) -> Result<Analysis, PlayerError> {
        Ok(self.search(game, count.max(1), Purpose::Analyse, control)?.0)
    }

    /// Searches with no budget, and after each `interval` gives `report` a principal variation for
    /// every first step that was searched, best first. It reports at least once, and returns when
    /// the control ends it or the position is proved.
    ///
    /// The pie rule is not applied: the values are those of the board, and `swap` is not listed.
    ///
    /// # Errors
    /// If the game is over, or the weights are unusable.
    pub fn watch(
        &mut self,
        game: &Game,
        interval: Duration,
        control: &Control,
        mut report: impl FnMut(&[Variation]),
    ) -> Result<(), PlayerError> {
        if game.is_over() {
            return Err(PlayerError::GameOver);
        }
        let adviser = self.settings.adviser.as_ref();
        if adviser
            .and_then(|adviser| adviser.analyse(game, u64::MAX, control, &mut report))
            .is_none()
        {
            self.tree_for(game)?.watch(game, interval, control, report);
        }
        Ok(())
    }

    /// For each cell, the network's probabilities that blue, and that red, has a stone on it when
    /// the game ends. `None` without weights that have learned the game.
    ///
    /// # Errors
    /// If the game is over, or the weights are unusable.
    pub fn ownership(&self, game: &Game) -> Result<Option<Vec<[f32; 2]>>, PlayerError> {
        if game.is_over() {
            return Err(PlayerError::GameOver);
        }
        let weights = self.settings.weights.load(game.rules())?;
        let learned = weights.filter(|weights| weights.has_learned(game.rules()));
        Ok(learned.map(|weights| Evaluator::new(&weights, game.rules()).ownership(game.position())))
    }

    /// The analysis, and the best move that it does not list.
    fn search(
        &mut self,
        game: &Game,
        count: usize,
        purpose: Purpose,
        control: &Control,
    ) -> Result<(Analysis, Option<Candidate>), PlayerError> {
        if game.is_over() {
            return Err(PlayerError::GameOver);
        }
        if self.tree.is_none() {
            // A trial for `weights=builtin` must not use up the time of the first search.
            self.settings.weights.load(game.rules())?;
        }
        let Settings { playout_sims, network_sims, time, .. } = self.settings;
        let (sims_ahead, time_ahead) = std::mem::take(&mut self.ahead);
        let limit = control.at_most(time).time_limit();
        let mut budget =
            Budget::new(playout_sims, limit.map(|time| time.saturating_sub(time_ahead)));
        let mut tactics = Tactics::new(game.position());
        tactics.give_up_at(budget.deadline.share(PARAMS.tactics_share));
        if let Some(steps) = tactics.winning_move(game.position()) {
            return Ok((Analysis::of_win_in_one(game, steps), None));
        }
        if let Some(adviser) = &self.settings.adviser
            && let Some(found) = adviser.analyse(
                game,
                network_sims.unwrap_or(playout_sims),
                &control.at_most(time),
                &mut |_| (),
            )
        {
            return Ok((Analysis::of_variations(game, &found, count), None));
        }
        tactics.give_up_at(budget.deadline.extended_by(PARAMS.tactics_grace));
        if self.tree_for(game)?.is_puct() {
            budget.sims = network_sims.unwrap_or_else(|| self.draw_level_sims());
        }
        budget.sims = budget.sims.saturating_sub(sims_ahead);
        let search = MoveSearch::new(game, self.tree_for(game)?, purpose, budget, control);
        let mut found = search.run(count, &mut tactics).ok_or_else(PlayerError::no_whole_move)?;
        found.0.sims += sims_ahead;
        Ok(found)
    }

    /// It is rounded up or down at random, since one simulation more or less is a whole level when there are few.
    fn draw_level_sims(&mut self) -> u64 {
        (self.level_sims + self.rng.below(1000) as f64 / 1000.0).max(1.0) as u64
    }

    /// The last search's tree, unless that was of other rules.
    fn tree_for(&mut self, game: &Game) -> Result<&mut RootedSearch, PlayerError> {
        let tree = match self.tree.take().filter(|tree| tree.suits(game)) {
            Some(tree) => tree,
            None => {
                let Settings { threads, memory, .. } = self.settings;
                let rng = Rng::new(self.rng.next_u64());
                let weights = self.settings.weights.load(game.rules())?;
                let levels = weights.as_ref().map(|weights| weights.levels(game.rules()));
                let levels = levels.unwrap_or_default();
                let style = self.settings.style(&levels);
                self.level_sims = self.settings.rung.map_or(1.0, |rung| rung.network_sims(&levels));
                RootedSearch::new(game.position(), weights.as_ref(), style, threads, memory, rng)
            }
        };
        Ok(self.tree.insert(tree))
    }
}

impl Player for Mcts {
    fn prepare(&mut self, rules: &Rules, _: &Control) -> Result<(), PlayerError> {
        self.settings.weights.load(rules).map(drop)
    }

    /// It grows the tree, and leaves the last part of the budget to the search that chooses. A level
    /// is quick, and its strength rests on just how it searches, so it does nothing ahead.
    fn think_ahead(&mut self, game: &Game, slice: Duration, control: &Control) -> bool {
        const SHARE_AHEAD: f64 = 0.85;
        let Settings { playout_sims, network_sims, time, rung, .. } = self.settings;
        let (sims_ahead, time_ahead) = self.ahead;
        let limit = control.at_most(time).time_limit();
        let is_plain =
            !game.is_over() && !game.opens_under_pie_rule() && !game.position().must_pass();
        let has_time = limit.is_none_or(|limit| time_ahead + slice < limit.mul_f64(SHARE_AHEAD));
        if rung.is_some() || !is_plain || !has_time {
            return false;
        }
        let Ok(tree) = self.tree_for(game) else { return false };
        let sims = network_sims.filter(|_| tree.is_puct()).unwrap_or(playout_sims);
        let left = ((sims as f64 * SHARE_AHEAD) as u64).saturating_sub(sims_ahead);
        let (budget, started) = (Budget::new(left, Some(slice)), Instant::now());
        let done = tree.grow(game, budget, control);
        self.ahead = (sims_ahead + done, time_ahead + started.elapsed());
        done > 0 && done < left && budget.deadline.has_passed()
    }

    fn choose(&mut self, game: &Game, control: &Control) -> Result<Choice, PlayerError> {
        let best = self.search(game, 1, Purpose::Play, control)?.0.moves[0];
        Ok(Choice { mv: best.mv, value: Some(best.value), proof: best.proof })
    }
}

//! Judging a game from its end, so that what is known of a later position is known of the earlier ones.

use hexkin_core::{Game, Move, Rng};
use hexkin_engine::{PlayerError, Solver, SolverTable};

use super::Reviewer;
use crate::effort::{search_each, searcher, solve, think_ahead};
use crate::{Evaluation, Judgement, Line};

/// The first look at each position gets the player's budget divided by this. The rest is for second looks.
const FIRST_LOOK_PARTS: u32 = 3;
/// The solver gets as long as so many of the player's searches with playouts would take.
const SOLVER_SEARCHES: u64 = 20;
const SOLVER_MEMORY: usize = 64 << 20;
/// How many apparent mistakes get a second look, and for how many moves that plays on.
const MAX_CHECKS: usize = 7;
const MOVES_AHEAD: usize = 6;
/// The same for the position in which a game was given up.
const MOVES_PAST_THE_END: usize = 16;
/// The second best move has a value to speak of once it has this share of the best one's simulations.
const MIN_SHARE: u64 = 10;
/// No estimate is nearer than this to a certain result.
const DOUBT: f64 = 0.005;

/// What is known of each position of a game.
pub(super) struct Hindsight<'a> {
    reviewer: &'a Reviewer,
    game: &'a Game,
    /// The moves on the board.
    pub(super) moves: &'a [Move],
    /// One more than those, as the search and the solver saw each by itself.
    seen: Vec<Evaluation>,
    /// For each, whether its best move has had a second look.
    pub(super) is_checked: Vec<bool>,
}

impl<'a> Hindsight<'a> {
    /// Reports the share that is done.
    pub(super) async fn of(
        reviewer: &'a Reviewer,
        game: &'a Game,
        report: impl Fn(f64) + Sync,
    ) -> Result<Hindsight<'a>, PlayerError> {
        let moves = game.board_moves();
        let count = moves.len() + 1;
        let mut hindsight =
            Hindsight { reviewer, game, moves, seen: Vec::new(), is_checked: vec![false; count] };
        let quick = reviewer.player.clone().with_budget_divided(FIRST_LOOK_PARTS);
        let search = async |index: usize| {
            let earlier = game.after(index);
            let mut searcher = searcher(&quick, hindsight.seed(index))?;
            think_ahead(&mut searcher, &earlier, &reviewer.control).await;
            match searcher.analyse(&earlier, 2, &reviewer.control) {
                _ if reviewer.control.is_stopped() => Err(PlayerError::Stopped),
                Err(PlayerError::GameOver) => Ok(Evaluation::of_finished(&earlier)),
                analysis => Ok(Evaluation::of_analysis(&earlier, &analysis?)),
            }
        };
        let threads = reviewer.threads / reviewer.player.threads();
        hindsight.seen =
            search_each(count, threads, search, |done| report(done as f64 / count as f64 / 2.0))
                .await?;
        hindsight.solve().await;
        if game.concession().is_some() {
            hindsight.check(moves.len(), MOVES_PAST_THE_END).await?;
        }
        for done in 0..MAX_CHECKS {
            report(0.6 + 0.4 * done as f64 / MAX_CHECKS as f64);
            let Some(index) = hindsight.worst_unchecked() else { break };
            hindsight.check(index, MOVES_AHEAD).await?;
        }
        if reviewer.control.is_stopped() { Err(PlayerError::Stopped) } else { Ok(hindsight) }
    }

    fn seed(&self, index: usize) -> u64 {
        Rng::stream(self.reviewer.seed, index as u64).next_u64()
    }

    /// From the end, with one table, so that each proof helps with the one before. It stops at the first
    /// position that it cannot prove, and before the opening and the swap.
    async fn solve(&mut self) {
        let hard = || "hard".parse::<hexkin_engine::PlayerSpec>().ok()?.sims();
        let sims = SOLVER_SEARCHES * self.reviewer.player.sims().or_else(hard).unwrap_or(0);
        let solver =
            Solver::new().memory(SOLVER_MEMORY).line_length(1).matching(sims, self.game.position());
        let (mut table, control) = (SolverTable::default(), &self.reviewer.control);
        for index in (2..=self.moves.len()).rev() {
            let solution = solve(&solver, &mut table, &self.game.after(index), &[], control).await;
            let Some(winner) = solution.winner else { break };
            self.seen[index].prove(winner, solution.line);
        }
    }

    /// Each position's evaluation, with what came after it taken into account.
    pub(super) fn evaluations(&self) -> Vec<Evaluation> {
        let mut known = self.seen.clone();
        for (index, &mv) in self.moves.iter().enumerate().rev() {
            let (mover, proved) = (known[index].mover, known[index + 1].proved);
            let value = known[index + 1].value_for(mover).clamp(DOUBT, 1.0 - DOUBT);
            let here = &mut known[index];
            match proved.filter(|&winner| winner == mover.into()) {
                Some(winner) => here.prove(winner, vec![mv]),
                None if here.proved.is_some() => {}
                None => {
                    let other = best_other(here, mv).filter(|other| other.value > value).cloned();
                    here.lines = vec![other.unwrap_or(Line {
                        moves: vec![mv],
                        value,
                        sims: 0,
                        proved: None,
                    })];
                }
            }
        }
        known
    }

    fn worst_unchecked(&self) -> Option<usize> {
        let known = self.evaluations();
        let loss = |index: usize| known[index].loss_by(self.moves[index], &known[index + 1]);
        let unchecked = (0..self.moves.len())
            .filter(|&index| !self.is_checked[index] && known[index].proved.is_none());
        let worst = unchecked.max_by(|&a, &b| loss(a).total_cmp(&loss(b)));
        worst.filter(|&index| Judgement::of_loss(loss(index)) >= Some(Judgement::Mistake))
    }

    /// Plays on from the best move that was not played. The game itself has shown where the other leads.
    async fn check(&mut self, index: usize, moves_ahead: usize) -> Result<(), PlayerError> {
        self.is_checked[index] = true;
        let (seen, played) =
            (&self.seen[index], self.moves.get(index).copied().unwrap_or(Move::Resign));
        let Some(mut line) = best_other(seen, played).filter(|_| seen.proved.is_none()).cloned()
        else {
            return Ok(());
        };
        let mut searcher = searcher(&self.reviewer.player, self.seed(index))?;
        let (mut game, mut next, mut values) =
            (self.game.after(index), Some(line.moves[0]), Vec::new());
        while let Some(mv) = next.filter(|_| values.len() < moves_ahead)
            && game.play(mv).is_ok()
        {
            think_ahead(&mut searcher, &game, &self.reviewer.control).await;
            let found = match searcher.estimate(&game, 1, &self.reviewer.control) {
                Err(PlayerError::GameOver) => Evaluation::of_finished(&game),
                analysis => Evaluation::of_analysis(&game, &analysis?),
            };
            values.push(found.value_for(seen.mover));
            next = found.best().filter(|_| found.proved.is_none());
        }
        // Each mover is a little too hopeful, which the mean of two turns cancels.
        let last = &values[values.len().saturating_sub(if next.is_some() { 2 } else { 1 })..];
        line.value =
            (last.iter().sum::<f64>() / last.len().max(1) as f64).clamp(DOUBT, 1.0 - DOUBT);
        self.seen[index].lines = vec![Line { proved: None, ..line }];
        Ok(())
    }
}

/// The best move but for the one that was played, if the search has looked at one.
fn best_other(found: &Evaluation, played: Move) -> Option<&Line> {
    let most = found.lines.first()?.sims;
    found
        .lines
        .iter()
        .find(|line| line.moves[0] != played)
        .filter(|line| MIN_SHARE * line.sims >= most)
}

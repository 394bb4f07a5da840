//! A game's win probabilities, turning points and mistakes, as the search sees them.

mod annotated;
mod hindsight;
mod html;
mod players;
mod text;

use anyhow::Result;
use hexkin_core::{Game, GameTree, Seat};
use hexkin_engine::{Control, PlayerError, PlayerSpec};
use serde::Serialize;

use crate::store::{KeptReview, Storage};
use crate::{Evaluation, Explanation, Judgement};
pub use annotated::ReviewedGame;
use hindsight::Hindsight;
pub use players::PlayerReview;

/// The version of a review's JSON.
const FORMAT: u32 = 1;
const MAX_MISTAKES: usize = 5;
/// A minute of solving often proves so many positions more than a review does.
const NEAR_PROOF: usize = 5;
/// A seat leads from this win probability on, so that noise round a half is no turning point.
const LEADS: f64 = 0.6;

/// Who reviews, and how.
pub struct Reviewer {
    /// The player that searches.
    pub player: PlayerSpec,
    /// The seed.
    pub seed: u64,
    /// How many threads it may use.
    pub threads: usize,
    /// What stops it.
    pub control: Control,
    /// Whether the better lines and a remark on each mistake are written into the games.
    pub annotates: bool,
}

/// What the search thinks of a game. What is not proved is the engine's estimate.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// The version of this format.
    pub format: u32,
    /// The seed.
    pub seed: u64,
    /// The game's spec.
    pub game: String,
    /// The player that searched.
    pub player: String,
    /// The first seat's win probability before the first move, and after each.
    pub chances: Vec<f64>,
    /// For each of those, whether it is the proved result of the position.
    pub proved: Vec<bool>,
    /// For each move on the board, the win probability that it gave away.
    pub losses: Vec<f64>,
    #[serde(skip)]
    evaluations: Vec<Evaluation>,
    /// The numbers of the moves, from 1, after which the lead had changed seat.
    pub turning_points: Vec<usize>,
    /// The worst moves, the worst first.
    pub mistakes: Vec<Mistake>,
    /// How the board stood, if the game was lost by resignation, on time or by forfeit.
    pub conceded: Option<Conceded>,
}

/// The end of a game that was not lost on the board. It is no verdict on any move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Conceded {
    /// Who lost.
    pub seat: Seat,
    /// How: `resignation`, `time` or `forfeit`.
    pub by: String,
    /// How many moves had been played, a `resign` not counted.
    pub after: usize,
    /// The loser's win probability on the board.
    pub value: f64,
    /// Whether that is exact.
    pub proved: bool,
}

/// A move that gave much away.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Mistake {
    /// The move's number, from 1.
    pub number: usize,
    /// Who made it.
    pub seat: Seat,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// The mover's win probability after it.
    pub value: f64,
    /// The move that the search prefers.
    pub better: String,
    /// That move, and once the game is [annotated](Reviewer::annotates) the best play after it.
    pub line: Vec<String>,
    /// The mover's win probability after the better move.
    pub better_value: f64,
    /// Whether both values are exact, so that the move is proved to be a mistake.
    pub proved: bool,
    /// Why the move loses, where that can be proved on the board.
    pub reason: Option<String>,
}

impl Reviewer {
    /// Keeps what it has found, so that these games open with it on the analysis board.
    ///
    /// # Errors
    /// If that cannot be written.
    pub fn keep(&self, games: &[ReviewedGame], storage: &Storage) -> Result<()> {
        for ReviewedGame { tree, review } in games {
            let weights = self.player.weights_checksum(tree.rules())?;
            let kept = KeptReview {
                player: review.player.clone(),
                weights,
                evaluations: review.evaluations.clone(),
            };
            kept.write(storage, &tree.game())?;
        }
        Ok(())
    }

    /// Reviews the main line of each tree, and reports the index of the game at hand with the share
    /// of it that is done. If it is stopped, it gives the games that are done.
    ///
    /// # Errors
    /// If the player does not search, or fails.
    pub fn review_all(
        &self,
        trees: Vec<GameTree>,
        report: impl Fn(usize, f64) + Sync,
    ) -> Result<Vec<ReviewedGame>> {
        pollster::block_on(self.review_in_slices(trees, report))
    }

    pub(crate) async fn review_in_slices(
        &self,
        trees: Vec<GameTree>,
        report: impl Fn(usize, f64) + Sync,
    ) -> Result<Vec<ReviewedGame>> {
        let review = async |index: usize, tree: GameTree| {
            report(index, 0.0);
            let review = self.judge(&tree.game(), |share| report(index, share)).await?;
            let mut game = ReviewedGame { review, tree };
            if self.annotates {
                game.annotate(self).await?;
            }
            anyhow::Ok(game)
        };
        let mut games = Vec::new();
        for (index, tree) in trees.into_iter().enumerate() {
            match review(index, tree).await {
                Err(_) if self.control.is_stopped() => break,
                game => games.push(game?),
            }
        }
        Ok(games)
    }

    /// Judges every position of a game, from the end, and reports the share that is done.
    ///
    /// # Errors
    /// If the player does not search or fails, or the control is stopped.
    pub fn review(&self, game: &Game, report: impl Fn(f64) + Sync) -> Result<Review, PlayerError> {
        pollster::block_on(self.judge(game, report))
    }

    async fn judge(&self, game: &Game, report: impl Fn(f64) + Sync) -> Result<Review, PlayerError> {
        let hindsight = Hindsight::of(self, game, report).await?;
        let (on_board, searched) = (hindsight.moves, hindsight.evaluations());
        let count = searched.len();
        let mut chances: Vec<f64> =
            searched.iter().map(|found| found.value_for(Seat::First)).collect();
        let mut proved: Vec<bool> = searched.iter().map(|found| found.proved.is_some()).collect();
        // A `resign` has a chance too, which is no verdict on the board.
        if let Some(winner) = game.winner().filter(|_| count == game.moves().len()) {
            chances.push(winner.score_for(Seat::First));
            proved.push(false);
        }

        let (mut mistakes, mut losses) = (Vec::new(), Vec::new());
        for (index, (&played, [before, after])) in
            on_board.iter().zip(searched.array_windows()).enumerate()
        {
            losses.push(before.loss_by(played, after));
            let is_sure = before.proved.is_some() || hindsight.is_checked[index];
            if let Some(best) = before
                .best()
                .filter(|_| is_sure)
                .filter(|_| Judgement::of_loss(losses[index]) >= Some(Judgement::Mistake))
            {
                let reason = Explanation::of_refutation(&game.after(index + 1));
                // The proofs end wherever the solver's budget did, and the positions just before are often
                // lost too. So a move there is blamed only if it plainly spoils a good position.
                let is_plain = reason.is_some() && before.value_for(before.mover) >= 0.5;
                let loss = Some(before.mover.other().into());
                let is_soon_lost =
                    searched[index..].iter().take(NEAR_PROOF).any(|later| later.proved == loss);
                if before.proved.is_none() && is_soon_lost && !is_plain {
                    continue;
                }
                let [played, better] = [played, best].map(|mv| mv.text(game.board()));
                mistakes.push(Mistake {
                    number: index + 1,
                    seat: before.mover,
                    played,
                    value: after.value_for(before.mover),
                    line: vec![better.clone()],
                    better,
                    better_value: before.value_for(before.mover),
                    proved: before.lines[0].proved.is_some() && after.proved.is_some(),
                    reason: reason.map(|why| why.sentence),
                });
            }
        }
        mistakes.sort_by(|a, b| (b.better_value - b.value).total_cmp(&(a.better_value - a.value)));
        mistakes.truncate(MAX_MISTAKES);

        let after = on_board.len();
        let loser = game.winner().and_then(|winner| winner.seat()).map(Seat::other);
        let conceded = game.concession().zip(loser).map(|(how, seat)| Conceded {
            seat,
            by: how.name().to_owned(),
            after,
            value: searched[after].value_for(seat),
            proved: proved[after],
        });
        Ok(Review {
            format: FORMAT,
            seed: self.seed,
            game: game.rules().spec().to_string(),
            player: self.player.searched_by(),
            turning_points: turning_points(&chances[..=after]),
            chances,
            proved,
            losses,
            evaluations: searched,
            mistakes,
            conceded,
        })
    }
}

/// The numbers of the moves after which the other seat led.
fn turning_points(firsts_values: &[f64]) -> Vec<usize> {
    let mut leads: Vec<(usize, f64)> = firsts_values.iter().copied().enumerate().collect();
    leads.retain(|&(_, value)| value.max(1.0 - value) >= LEADS);
    leads.dedup_by_key(|&mut (_, value)| value > 0.5);
    leads.iter().skip(1).map(|&(number, _)| number).collect()
}

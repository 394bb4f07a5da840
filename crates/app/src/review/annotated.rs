//! A review written into its game: a remark on each mistake, and the better line as a variation.

use hexkin_core::tree::{Action, Annotations, NodeId};
use hexkin_core::words::{printable, probability};
use hexkin_core::{Game, GameTree, Move, Rng, Seat};
use hexkin_engine::{Player, PlayerError};

use super::{Mistake, Review, Reviewer};
use crate::Judgement;
use crate::effort::{searcher, think_ahead};

/// How many moves of a better line are shown.
const LINE_LENGTH: usize = 5;
/// What a review's own lines in a comment begin with, so that a later review replaces just those.
pub(super) const SIGNATURE: &str = "[review] ";

/// A game with its review.
#[derive(Clone, Debug)]
pub struct ReviewedGame {
    /// The game, with its owner's variations and comments.
    pub tree: GameTree,
    /// The review of its main line.
    pub review: Review,
}

impl ReviewedGame {
    /// The players' names by seat. A seat stands in for a name that the record lacks.
    pub fn names(&self) -> [String; 2] {
        let notes = self.tree.notes();
        let names = [notes.first, notes.second];
        Seat::BOTH.map(|seat| names[seat.index()].clone().unwrap_or_else(|| seat.to_string()))
    }

    /// Plays on from each better move, and writes the [lines](Mistake::line) and a remark on each
    /// mistake into the tree. All that the tree held stays, but for an earlier review's remarks.
    pub(super) async fn annotate(&mut self, reviewer: &Reviewer) -> Result<(), PlayerError> {
        // A remark is one line, so that a later review finds all of it.
        let names = self.names().map(|name| printable(&name));
        let (game, tree) = (self.tree.game(), &mut self.tree);
        let is_move = |node: &NodeId| matches!(tree.node(*node).action, Action::Move(_));
        let mut nodes: Vec<NodeId> = tree.line_from(GameTree::ROOT).filter(is_move).collect();
        // The game begins at the last set-up.
        nodes.drain(..nodes.len() - game.moves().len());
        for node in tree.nodes().collect::<Vec<NodeId>>() {
            forget_remarks(tree.annotations_mut(node));
        }
        for mistake in &mut self.review.mistakes {
            let seed = Rng::stream(self.review.seed, mistake.number as u64).next_u64();
            let line = better_line(&game, mistake, reviewer, seed).await?;
            mistake.line = line.iter().map(|mv| mv.text(game.board())).collect();

            let (played, loss) = (nodes[mistake.number - 1], mistake.better_value - mistake.value);
            let notes = tree.annotations_mut(played);
            remark(notes, &mistake.sentence(&names));
            // SGF's "bad move", and "very bad".
            let badness =
                if Judgement::of_loss(loss) == Some(Judgement::Blunder) { "2" } else { "1" };
            if ["BM", "DO", "IT", "TE"].iter().all(|verdict| !notes.sgf.contains_key(*verdict)) {
                notes.sgf.insert("BM".to_owned(), vec![badness.to_owned()]);
            }
            let mut node = tree.parent(played).unwrap_or(GameTree::ROOT);
            for (index, &mv) in line.iter().enumerate() {
                let Ok(next) = tree.add(node, Action::Move(mv)) else { break };
                if index == 0 {
                    let kept = format!(
                        "This keeps {}.",
                        probability(mistake.better_value, mistake.proved)
                    );
                    remark(tree.annotations_mut(next), &kept);
                }
                node = next;
            }
        }
        Ok(())
    }
}

async fn better_line(
    game: &Game,
    mistake: &Mistake,
    reviewer: &Reviewer,
    seed: u64,
) -> Result<Vec<Move>, PlayerError> {
    let (start, mut game) = (mistake.number - 1, game.after(mistake.number - 1));
    let mut searcher = searcher(&reviewer.player, seed)?;
    let mut is_legal = game.play_text(&mistake.better).is_ok();
    while is_legal && !game.is_over() && game.moves().len() < start + LINE_LENGTH {
        think_ahead(&mut searcher, &game, &reviewer.control).await;
        let choice = searcher.choose(&game, &reviewer.control);
        if reviewer.control.is_stopped() {
            return Err(PlayerError::Stopped);
        }
        is_legal = game.play(choice?.mv).is_ok();
    }
    Ok(game.moves()[start..].to_vec())
}

fn remark(notes: &mut Annotations, text: &str) {
    let earlier = notes.comment.take().map(|comment| comment + "\n").unwrap_or_default();
    notes.comment = Some(format!("{earlier}{SIGNATURE}{text}"));
}

fn forget_remarks(notes: &mut Annotations) {
    if let Some(comment) = notes.comment.take_if(|comment| comment.contains(SIGNATURE)) {
        let own: Vec<&str> =
            comment.split('\n').filter(|line| !line.starts_with(SIGNATURE)).collect();
        notes.comment = (!own.is_empty()).then(|| own.join("\n"));
    }
}

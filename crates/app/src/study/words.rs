//! A study in words, and as marks on a board.

use hexkin_core::tree::{Action, Mark, NodeId};
use hexkin_core::{Cell, GameTree, Move, Seat};
use hexkin_draw::Picture;

use super::Study;
use super::line::Ply;
use super::retry::RetryStage;
use crate::text::{chance, percent};
use crate::{Judgement, Line};

impl Study {
    /// What a node does, in a word: its move, "start", "set-up" and so on.
    pub fn node_name(&self, node: NodeId) -> String {
        match self.tree.node(node).action {
            Action::Move(mv) => mv.text(self.game.board()),
            Action::Setup { .. } => "set-up".to_owned(),
            Action::Concede(_, how) => how.name().to_owned(),
            Action::Draw => "draw".to_owned(),
            _ if node == GameTree::ROOT => "start".to_owned(),
            _ => "note".to_owned(),
        }
    }

    /// The comment on the node that is shown. A retry hides it, since a review's would give the answer.
    pub fn comment(&self) -> &str {
        let comment = self.tree.node(self.shown).annotations.comment.as_deref();
        comment.filter(|_| !self.is_secret()).unwrap_or_default()
    }

    /// The same for its marks.
    pub fn marks(&self) -> Vec<(Cell, Mark)> {
        let marks = self.tree.node(self.shown).annotations.marks(self.game.board());
        marks.into_iter().filter(|_| !self.is_secret()).collect()
    }

    /// Who stands better in the position that is shown, once the search has looked.
    pub fn outlook(&self) -> Option<String> {
        let (found, game) = (self.evaluation()?, &self.game);
        // Until the pie rule is settled, a seat has no colour.
        let name = |seat: Seat| match game.awaits_swap() {
            true => format!("{seat} player"),
            false => game.colour_of(seat).to_string(),
        };
        Some(match found.proved.map(|winner| winner.seat()) {
            Some(None) => "Proved: a draw".to_owned(),
            Some(Some(seat)) => format!("Proved: {} wins", name(seat)),
            None => {
                let leader = if found.value_for(found.mover) >= 0.5 {
                    found.mover
                } else {
                    found.mover.other()
                };
                format!(
                    "Chance: {} {}",
                    name(leader),
                    chance(found.value_for(leader), None, leader)
                )
            }
        })
    }

    /// What is wrong with the move that is shown, if anything is. A retry keeps that to itself.
    pub fn verdict(&self) -> Option<String> {
        let Ply { judgement, is_proved, loss, better, mv, .. } = self.shown_ply();
        let text = |mv: Move| mv.text(self.game.board());
        let kind = match judgement.filter(|_| self.retry.is_none())? {
            Judgement::Blunder if is_proved && loss >= 1.0 => "throws away a won game",
            Judgement::Blunder => "is a blunder",
            Judgement::Mistake => "is a mistake",
            Judgement::Inaccuracy => "is an inaccuracy",
        };
        let better = better.map(|mv| format!("; {} was better", text(mv))).unwrap_or_default();
        Some(format!("{} {kind} (-{}){better}.", text(mv?), percent(loss)))
    }

    /// The other moves that the tree has in place of the one that is shown, or else after it.
    pub fn alternatives(&self) -> Option<String> {
        let (tree, shown) = (&self.tree, self.shown);
        let siblings = tree.parent(shown).into_iter().flat_map(|parent| tree.children(parent));
        let others: Vec<String> =
            siblings.filter(|&node| node != shown).map(|node| self.node_name(node)).collect();
        let next: Vec<String> = tree.children(shown).map(|node| self.node_name(node)).collect();
        match (others.len(), next.len()) {
            _ if self.retry.is_some() => None,
            (1.., _) => Some(format!("Instead: {}", others.join(", "))),
            (0, 2..) => Some(format!("Next: {}", next.join(", "))),
            _ => None,
        }
    }

    /// How the mistake that is being played again stands.
    pub fn retry_text(&self) -> Option<String> {
        let (retry, board, answer) = (self.retry()?, self.game.board(), self.node_name(self.shown));
        let (mistake, (number, total)) = (retry.mistake(), retry.count());
        let state = match retry.stage() {
            RetryStage::Asking => {
                format!(
                    "{} played {} here. Find a better move.",
                    mistake.colour,
                    mistake.mv?.text(board)
                )
            }
            RetryStage::Judging => format!("looking at {answer}..."),
            RetryStage::Right => format!("right, {answer} is a good move."),
            RetryStage::Wrong => match self.evaluation().and_then(|found| found.best()) {
                Some(reply) => format!("no, {answer} is met by {}.", reply.text(board)),
                None => format!("no, {answer} gives too much away."),
            },
            RetryStage::Revealed => format!("the best move is {answer}."),
        };
        Some(format!("Mistake {number} of {total}: {state}"))
    }

    /// Adds the record's marks, and the likely owners or else the candidates, lettered from A.
    pub fn decorate<'a>(&self, picture: Picture<'a>, shows_owners: bool) -> Picture<'a> {
        let (board, mover) = (self.game.board(), self.game.to_move());
        let sign = |mark: Mark| match mark {
            Mark::Label(text) => text.chars().find(char::is_ascii_graphic).unwrap_or('*'),
            _ => '*',
        };
        let picture =
            picture.marking(self.marks().into_iter().map(|(cell, mark)| (cell, sign(mark))));
        if let Some(found) = self.evaluation().filter(|_| shows_owners) {
            return picture.with_owners(board.cells().zip(found.ownership.iter().copied()));
        }
        let label = |line: &Line| match line.proved.map(|winner| winner.score_for(mover)) {
            Some(1.0) => "win".to_owned(),
            Some(0.0) => "L".to_owned(),
            Some(_) => "=".to_owned(),
            None => chance(line.value, None, mover),
        };
        let place = |(letter, line): (char, &Line)| {
            Some((line.moves[0].cells_on(board).next()?, letter, label(line)))
        };
        let placed: Vec<(Cell, char, String)> =
            ('A'..).zip(self.candidates()).filter_map(place).collect();
        // The best comes last, and so is the one that shows where two begin on one cell.
        picture
            .marking(placed.iter().rev().map(|&(cell, letter, _)| (cell, letter)))
            .labelling(placed.into_iter().rev().map(|(cell, _, label)| (cell, label)))
    }
}

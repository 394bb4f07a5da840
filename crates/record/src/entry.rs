//! A game as a file holds it, and the leniency that other programs' records need.

use hexkin_core::{Colour, Concession, Game, Move, MoveError, Notes, Winner};

/// A game with what its file said about it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The game.
    pub game: Game,
    /// Names, a date and comments.
    pub notes: Notes,
    /// What was wrong with the source and has been put right, in sentences.
    pub warnings: Vec<String>,
    /// What the source holds and this does not, such as "variations".
    pub left_out: Vec<String>,
    /// What stands in the source and is no part of a game, such as an unknown field.
    pub ignored: Vec<String>,
}

fn add_once(list: &mut Vec<String>, item: &str) {
    if !list.iter().any(|known| known == item) {
        list.push(item.to_owned());
    }
}

impl From<Game> for Entry {
    fn from(game: Game) -> Entry {
        Entry {
            game,
            notes: Notes::default(),
            warnings: Vec::new(),
            left_out: Vec::new(),
            ignored: Vec::new(),
        }
    }
}

impl Entry {
    /// Goes on as another state of the same game. Notes about moves that it lacks are dropped.
    pub fn follow(&mut self, game: &Game) {
        let shared = self.game.moves().iter().zip(game.moves()).take_while(|(a, b)| a == b).count();
        self.notes.truncate(shared);
        self.game = game.clone();
    }

    /// Whether it holds all that its source did, so that it may take the source's place.
    pub fn is_whole(&self) -> bool {
        self.warnings.is_empty() && self.left_out.is_empty() && self.ignored.is_empty()
    }

    pub(crate) fn warn(&mut self, warning: &str) {
        add_once(&mut self.warnings, warning);
    }

    pub(crate) fn leave_out(&mut self, what: &str) {
        add_once(&mut self.left_out, what);
    }

    pub(crate) fn ignore(&mut self, what: &str) {
        add_once(&mut self.ignored, what);
    }

    /// Plays a move of another program's record, in which play may go on after the end, and a
    /// colour may move out of turn.
    pub(crate) fn import_move(&mut self, colour: Colour, mv: Move) -> Result<(), MoveError> {
        if mv == Move::Resign {
            self.import_concession(colour, Concession::Resignation);
        } else if self.game.is_over() {
            let count = self.game.moves().len();
            let warning = format!("the game ended at move {count}; the later moves are dropped");
            self.warn(&warning);
        } else {
            if colour != self.game.position().to_move() && matches!(mv, Move::Steps(_) | Move::Pass)
            {
                self.game.play(Move::Pass)?;
            }
            self.game.play(mv)?;
        }
        Ok(())
    }

    /// After the end, giving up says nothing new.
    pub(crate) fn import_concession(&mut self, loser: Colour, how: Concession) {
        if how == Concession::Resignation && loser == self.game.position().to_move() {
            self.game.play(Move::Resign).ok();
        } else {
            self.game.concede(self.game.seat_of(loser), how).ok();
        }
    }

    /// Keeps a stated result if the moves leave the game open, and warns if they contradict it.
    pub(crate) fn state_result(&mut self, stated: Winner, how: Concession) {
        self.game.adjudicate(stated, how).ok();
        if let Some(found) = self.game.winner().filter(|&found| found != stated) {
            let words = |winner: Winner| {
                winner.seat().map_or("a draw".to_owned(), |seat| format!("a win for {seat}"))
            };
            let warning =
                format!("the record states {}, but the moves give {}", words(stated), words(found));
            self.warn(&warning);
        }
    }
}

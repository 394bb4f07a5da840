//! What can be typed during a game.

use anyhow::{Context, Result, ensure};
use hexkin_core::words::printable;
use hexkin_core::{Game, Seat};
use hexkin_record::Format;

use super::Table;
use super::requests::Request;
use crate::rating::Unrated;
use crate::store::SavedGame;
use crate::text::Entries;
use crate::{Refused, Reply, Visitor};

pub(super) const COMMANDS: &Entries = &[
    ("swap", "", "as the second move: take over blue and its stone"),
    ("undo", "", "go back to your last turn; redo goes forward again"),
    ("hint", "", "ask the computer for a good move"),
    ("heat", "", "show or hide the computer's view of every cell"),
    ("now", "", "tell the computer to move now"),
    ("moves", "", "list the moves so far"),
    ("rules", "", "explain the game"),
    ("save", "FILE", "write the game to a file"),
    ("resign", "", "give up"),
    ("accept", "", "let a friend undo, take a hint or play again; decline says no"),
    ("rematch", "", "after the end: play again, with the seats exchanged"),
    ("even", "", "after the end: play the level that suits your rating"),
    ("study", "", "after the end: go through the game on the analysis board"),
    ("links", "", "show the links for a friend, and for those who watch"),
    ("help", "", "show this list"),
    ("quit", "", "leave; the game is saved"),
];

impl Table {
    pub(super) fn carry_out(
        &mut self,
        visitor: Visitor,
        word: &str,
        rest: &str,
    ) -> Result<Option<Reply>> {
        match word {
            "undo" => self.ask(visitor, Request::Undo)?,
            "rematch" => self.ask(visitor, Request::Rematch)?,
            "hint" => self.ask(visitor, Request::Hint)?,
            "accept" | "yes" => self.answer(visitor, true)?,
            "decline" | "no" => self.answer(visitor, false)?,
            "moves" => {
                let moves =
                    self.game.moves().iter().map(|mv| format!(" {}", mv.text(self.game.board())));
                return Ok(Some(Reply::Text(
                    self.game.rules().spec().to_string() + &moves.collect::<String>(),
                )));
            }
            "redo" | "heat" | "now" | "even" | "study" | "review" | "save" | "links" | "link"
            | "invite" => {
                ensure!(visitor == Visitor::Host, Refused::Forbidden);
                return self.carry_out_for_host(word, rest).map(Some);
            }
            _ => return Ok(None),
        }
        Ok(Some(Reply::Done))
    }

    fn carry_out_for_host(&mut self, word: &str, rest: &str) -> Result<Reply> {
        match word {
            "redo" => self.redo()?,
            "heat" => {
                ensure!(
                    !self.is_between_friends(),
                    "with a friend there is no heat map; ask for a hint"
                );
                self.shows_heat = !self.shows_heat;
                self.follow_adviser()?;
                self.bulletin.version += 1;
            }
            // GTP has no way to ask an outside engine for its move now.
            "now"
                if self.is_computers_turn()
                    && self.player(self.game.to_move()).searcher(0).is_some() =>
            {
                self.stop_rating(Unrated::Hurried);
                self.start_search();
                self.computers.hurry();
            }
            "now" => {}
            "even" => {
                self.check_over()?;
                let seat =
                    self.seat_of(Visitor::Host).filter(|seat| self.holder(seat.other()).is_none());
                let seat = seat.context("even follows a game between you and the computer")?;
                let seat = if self.exchanges_seats() { seat.other() } else { seat };
                return Ok(self.another(seat, &self.context.even_opponent(self.game.rules())));
            }
            "invite" => {
                ensure!(!self.context.is_published(), "to play a friend, send this game's link");
                ensure!(self.context.is_page, "to play a friend, start with --second guest");
                return Ok(
                    self.another(self.seat_of(Visitor::Host).unwrap_or(Seat::First), "guest")
                );
            }
            // The search would be a hint, so the game must be over.
            "study" | "review" => {
                return self
                    .check_over()
                    .map(|()| Reply::Study(Box::new(self.named_entry().tree())));
            }
            "save" if self.context.is_page => {
                return Ok(Reply::download(
                    self.game.rules(),
                    ".sgf",
                    &self.named_entry().write(Format::Sgf)?.text,
                ));
            }
            "save" => {
                let (storage, saved) = (&self.context.storage, &mut self.saved);
                let path = storage.path_to_save(rest, self.game.rules(), "json");
                storage.save(|| storage.write_game(&path, &saved.entry, &mut saved.files))?;
                // After a resume, the game must still know this file as its own.
                self.save();
                self.bulletin.say(format!("Saved in {}.", printable(&path.to_string_lossy())));
            }
            _ => {
                return self
                    .invitation()
                    .map(Reply::Text)
                    .context("there are no links; see --second guest");
            }
        }
        Ok(Reply::Done)
    }

    /// A new game on this board, with the same time control.
    fn another(&self, seat: Seat, opponent: &str) -> Reply {
        let start =
            if self.game.is_over() { Game::new(self.game.rules()) } else { self.game.after(0) };
        let mut saved = SavedGame::against(start, seat, opponent);
        saved.change([None, None], self.saved.clocks.map(|clocks| clocks.control));
        Reply::Play(Box::new(saved))
    }
}

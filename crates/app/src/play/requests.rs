//! Undo, rematch and hints. Between friends, each needs the consent of both.

use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use hexkin_core::{Game, Seat};
use hexkin_engine::{Control, PlayerSpec};

use super::Table;
use crate::clock::Clocks;
use crate::effort::{searcher, think_ahead};
use crate::job::Job;
use crate::rating::Unrated;
use crate::store::SavedGame;
use crate::text::{counted, hint};
use crate::{Activity, Refused, Visitor};

const ADVISER: &str = "hard";
const MAX_ADVICE_TIME: Duration = Duration::from_secs(3);

/// What a player may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// To go back to their last turn.
    Undo,
    /// To play again, after the end.
    Rematch,
    /// The engine's best move. It comes from a search of its own, and so changes no opponent's play.
    Hint,
}

impl std::fmt::Display for Request {
    /// To follow "asks".
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(["to undo a move", "for a rematch", "for a hint"][*self as usize])
    }
}

impl Table {
    /// What this visitor's friend has asked for, and is waiting to hear.
    pub fn request_to(&self, visitor: Visitor) -> Option<Request> {
        let (asker, request) = self.request?;
        (self.holder(asker.other()) == Some(visitor)).then_some(request)
    }

    /// Whether a visitor could ask for this now.
    pub fn may_ask(&self, visitor: Visitor, request: Request) -> bool {
        self.request.is_none() && self.check(visitor, request).is_ok()
    }

    fn check(&self, visitor: Visitor, request: Request) -> Result<()> {
        let has_people = Seat::BOTH.iter().any(|&seat| self.holder(seat).is_some());
        let may_act = self.seat_of(visitor).is_some() || visitor == Visitor::Host && !has_people;
        ensure!(may_act, Refused::Forbidden);
        match request {
            Request::Undo if self.game.is_over() && self.is_between_friends() => {
                bail!("the game is over, and stays so; ask for a rematch")
            }
            Request::Undo => self.last_turn_of(visitor).map(drop),
            Request::Rematch => self.check_over(),
            Request::Hint => self.playable(visitor).map(drop),
        }
    }

    pub(super) fn check_over(&self) -> Result<()> {
        ensure!(self.game.is_over(), "the game is still on; finish it, or resign");
        Ok(())
    }

    /// To ask for what the friend has asked for is to accept.
    pub(super) fn ask(&mut self, visitor: Visitor, request: Request) -> Result<()> {
        match self.request_to(visitor) {
            Some(asked) if asked == request => return self.answer(visitor, true),
            Some(_) => bail!("your friend is waiting for an answer: accept or decline"),
            None => self.check(visitor, request)?,
        }
        let Some(seat) = self.seat_of(visitor).filter(|_| self.is_between_friends()) else {
            return self.grant(visitor, request);
        };
        ensure!(
            self.request.is_none(),
            "your friend has not answered yet; decline takes the request back"
        );
        self.request = Some((seat, request));
        self.announce(|table, viewer| format!("{} {request}.", table.deed(viewer, seat, "ask")));
        Ok(())
    }

    /// Whoever asked may decline too.
    pub(super) fn answer(&mut self, visitor: Visitor, accepts: bool) -> Result<()> {
        let seat = self.seat_of(visitor).ok_or(Refused::Forbidden)?;
        let open = self.request.take_if(|(asker, _)| *asker != seat || !accepts);
        let (asker, request) = open.context("your friend has asked for nothing")?;
        if let Some(asker) = self.holder(asker).filter(|_| accepts) {
            return self.grant(asker, request);
        }
        let verb = if asker == seat { "withdraw" } else { "decline" };
        self.announce(|table, viewer| format!("{} the request.", table.deed(viewer, seat, verb)));
        Ok(())
    }

    fn grant(&mut self, asker: Visitor, request: Request) -> Result<()> {
        match request {
            Request::Undo => return self.undo(asker),
            Request::Rematch => self.rematch(),
            Request::Hint => {
                self.hinted = Some(asker);
                self.stop_rating(Unrated::Hint);
                self.tell_hint();
                return self.follow_adviser();
            }
        }
        Ok(())
    }

    /// The game before a visitor's last move.
    fn last_turn_of(&self, visitor: Visitor) -> Result<Game> {
        let count =
            self.game.movers().iter().rposition(|&(seat, _)| self.holder(seat) == Some(visitor));
        Ok(self.game.after(count.context("there is nothing to undo")?))
    }

    fn undo(&mut self, asker: Visitor) -> Result<()> {
        let earlier = self.last_turn_of(asker)?;
        // A result that counts keeps its file, and play goes on in a copy.
        if self.game.is_over() && self.played().is_some_and(|played| played.rating.is_ok()) {
            self.saved.file = None;
        }
        let taken = &self.game.moves()[earlier.moves().len()..];
        let count = taken.len();
        self.undone.extend(taken.iter().rev());
        self.game = earlier;
        self.saved.unrated.get_or_insert(Unrated::Undo);
        self.wind(count, "back");
        Ok(())
    }

    /// Whether moves have been taken back that can be played again. With a guest, none can.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
            && !self.game.is_over()
            && !self.players.iter().any(PlayerSpec::is_guest)
    }

    pub(super) fn redo(&mut self) -> Result<()> {
        let mut count = 0;
        while self.can_redo()
            && (count == 0 || self.is_computers_turn())
            && let Some(&mv) = self.undone.last()
            && self.game.play(mv).is_ok()
        {
            self.undone.pop();
            count += 1;
        }
        ensure!(count > 0, "there is nothing to redo");
        self.wind(count, "forward");
        Ok(())
    }

    fn wind(&mut self, count: usize, way: &str) {
        self.clocks.iter_mut().for_each(|clocks| clocks.wind_to(self.game.moves().len()));
        self.change(|_, _| format!("Went {way} {}.", counted(count, "move")));
    }

    /// Whether the next game exchanges the seats. A handicap stays with the player who had it.
    pub(super) fn exchanges_seats(&self) -> bool {
        self.game.rules().spec().handicap() == 0
    }

    fn rematch(&mut self) {
        self.game = self.game.after(0);
        if self.exchanges_seats() {
            self.players.reverse();
            self.is_exchanged = !self.is_exchanged;
        }
        // The finished game keeps its files and its notes.
        let is_practice = self.saved.is_practice;
        self.saved =
            SavedGame { is_practice, ..SavedGame::against(self.game.clone(), Seat::First, "") };
        self.clocks = self.clocks.take().map(|clocks| Clocks::new(clocks.state.control.into(), 0));
        self.has_joined = self.is_present;
        self.has_joined[Visitor::Host.index()] = true;
        self.computers.forget_game();
        self.undone.clear();
        self.change(|table, viewer| {
            format!("Rematch. {} first.", table.deed(viewer, Seat::First, "move"))
        });
    }

    /// Starts the search for a hint or a heat map, and takes in its result.
    pub(super) fn follow_adviser(&mut self) -> Result<()> {
        let is_wanted = self.hinted.is_some() || self.shows_heat && self.mover().is_some();
        if is_wanted && self.advice.is_none() && self.adviser.is_none() {
            self.stop_rating(Unrated::Hint);
            let mut adviser = searcher(&ADVISER.parse()?, self.seed)?;
            let (game, control) = (self.game.clone(), Control::new().within(MAX_ADVICE_TIME));
            let advise = async move |control: &Control| {
                think_ahead(&mut adviser, &game, control).await;
                Ok(adviser.analyse(&game, 1, control)?)
            };
            self.adviser = Some(Job::start(&*self.context.workers, control, advise));
        }
        if let Some(advice) = Job::finish(&mut self.adviser)? {
            self.advice = Some(advice);
            self.bulletin.version += 1;
            self.tell_hint();
        }
        Ok(())
    }

    fn tell_hint(&mut self) {
        let Some(asker) = self.hinted else { return };
        self.announce(|table, viewer| match &table.advice {
            _ if viewer != asker => {
                format!("{} a hint.", table.deed(viewer, table.game.to_move(), "get"))
            }
            Some(advice) => hint(&table.game, advice),
            None => "Looking for a good move...".to_owned(),
        });
    }
}

//! A game in play, in words for each visitor. No sentence here names a key or a button.

use hexkin_core::{Colour, Move, Seat};
use hexkin_draw::{deed, goal_text, result_naming};

use super::Table;
use crate::rating::Unrated;
use crate::store::PlayedGame;
use crate::text::{player_name, unlearned};
use crate::{Activity, Visitor};

impl Table {
    /// What a visitor calls the player in a seat: "You", "Your friend" or "Level 5".
    pub fn name(&self, viewer: Visitor, seat: Seat) -> String {
        let [one, other] =
            [seat, seat.other()].map(|seat| player_name(&self.player(seat).to_string()));
        match [seat, seat.other()].map(|seat| self.holder(seat) == Some(viewer)) {
            [true, false] => "You".to_owned(),
            [false, true] if self.holder(seat).is_some() => "Your friend".to_owned(),
            _ if one == other => format!("Player {}", self.first_seat(seat).index() + 1),
            _ if self.player(seat).is_human() => "Host".to_owned(),
            _ => one,
        }
    }

    /// Both names, by seat.
    pub fn names(&self, viewer: Visitor) -> [String; 2] {
        Seat::BOTH.map(|seat| self.name(viewer, seat))
    }

    pub(super) fn deed(&self, viewer: Visitor, seat: Seat, verb: &str) -> String {
        let name = self.name(viewer, seat);
        format!("{name} {}", deed(&name, verb))
    }

    /// "invited" or "away", for a friend who is not there.
    pub fn absence(&self, seat: Seat) -> Option<&'static str> {
        let index =
            self.holder(seat).filter(|_| self.players.iter().any(|spec| spec.is_guest()))?.index();
        (!self.is_present[index]).then_some(if self.has_joined[index] { "away" } else { "invited" })
    }

    /// How the game stands, in a few words.
    pub fn headline(&self, viewer: Visitor) -> String {
        let mover = self.game.to_move();
        match (self.game.winner().map(|winner| winner.seat()), self.name(viewer, mover)) {
            (Some(None), _) => "Drawn".to_owned(),
            (Some(Some(seat)), _) => self.deed(viewer, seat, "win"),
            (None, name) if name == "You" => "Your move".to_owned(),
            (None, name) if self.holder(mover) == Some(viewer) => format!("{name} to move"),
            (None, name) if self.holder(mover).is_none() => format!("{name} is thinking"),
            (None, name) => format!("Waiting for {}", name.replace("Your", "your")),
        }
    }

    /// The result in full, once there is one.
    pub fn result(&self, viewer: Visitor) -> Option<String> {
        self.game.is_over().then(|| result_naming(&self.game, &self.names(viewer)))
    }

    /// What a visitor who is to move might not know.
    pub fn offer(&self, viewer: Visitor) -> Option<&'static str> {
        let game = self.playable(viewer).ok()?;
        if game.opens_under_pie_rule() {
            Some("Your opponent may then swap, and take your stone. So do not open too strongly.")
        } else if game.can_swap() {
            Some("You may swap, and take over blue and its stone. Or else play red.")
        } else {
            game.position().must_pass().then_some("You have no move, so pass.")
        }
    }

    /// What the game has done to the host's rating, once it is over.
    pub fn rating_news(&self) -> Option<&str> {
        self.rating_news.as_deref()
    }

    /// The links, each on a line of its own under what it is for.
    pub fn invitation(&self) -> Option<String> {
        let links = self.links.as_ref()?;
        let mut text = String::new();
        for (seat, link) in &links.seats {
            text += &format!("The link for your friend, who moves {seat}:\n{link}\n");
        }
        text += &format!("A link that only watches:\n{}\n", links.watch);
        if links.are_local {
            text += "These work only on this machine. For others, see --listen and --public-url.\n";
        }
        Some(text)
    }

    pub(super) fn announce(&mut self, sentence: impl Fn(&Table, Visitor) -> String) {
        self.bulletin.say_each(Visitor::ALL.map(|viewer| sentence(self, viewer)));
    }

    /// Says that the game is not learned, or that another level would suit the person better.
    pub(super) fn introduce(&mut self) {
        let advice = || {
            let seat = self.seat_of(Visitor::Host).filter(|_| self.game.moves().is_empty())?;
            let opponent = self.player(seat.other()).rung()?;
            let rating = self.context.history().ratings.get(self.game.rules())?;
            (opponent != rating.even_rung()).then(|| rating.advice())
        };
        let can_learn = !self.context.is_published();
        if let Some(sentence) =
            unlearned(self.game.rules(), &self.players, can_learn).or_else(advice)
        {
            self.bulletin.say(sentence);
        }
    }

    pub(super) fn describe_move(&self, viewer: Visitor, seat: Seat, mv: Move) -> String {
        let number = self.game.moves().len();
        if mv != Move::Swap {
            return format!(
                "{number}. {} {}.",
                self.deed(viewer, seat, "play"),
                mv.text(self.game.board())
            );
        }
        let now = |colour: Colour| {
            format!("You now play {colour}: {}.", goal_text(self.game.rules(), colour))
        };
        let [swapper, opener] = [seat, seat.other()].map(|seat| self.name(viewer, seat));
        if swapper == "You" {
            format!("{number}. You swap, and take the blue stone. {}", now(Colour::Blue))
        } else if opener == "You" {
            format!("{number}. {swapper} swaps, and takes your stone. {}", now(Colour::Red))
        } else {
            format!("{number}. {swapper} swaps, and now plays blue. {opener} plays red.")
        }
    }

    pub(super) fn played(&self) -> Option<PlayedGame> {
        let path = self.path()?;
        self.context.history().games.into_iter().find(|game| game.path == path)
    }

    pub(super) fn read_rating_news(&self) -> Option<String> {
        self.seat_of(Visitor::Host).filter(|seat| self.player(seat.other()).rung().is_some())?;
        match self.played()?.rating {
            Ok(rating) => Some(rating.advice()),
            Err(Unrated::Opponent | Unrated::Unfinished) => None,
            Err(reason) => Some(format!("This game is not rated, because {}.", reason.reason())),
        }
    }
}

//! A game in play between any mix of people and computers, and its rematches.

mod commands;
mod computers;
mod requests;
mod words;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail, ensure};
use hexkin_core::{Concession, Game, Move, Seat};
use hexkin_draw::Picture;
use hexkin_engine::clock::Instant;
use hexkin_engine::{Analysis, Choice, Control, PlayerError, PlayerSpec};
use hexkin_record::Entry;

use crate::clock::Clocks;
use crate::job::Job;
use crate::rating::Unrated;
use crate::store::SavedGame;
use crate::text::Entries;
use crate::{Activity, Bulletin, Context, Refused, Reply, Visitor};
use computers::Computers;
pub use requests::Request;

/// A running clock is saved this often, so that leaving the game gives no time back.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(1);

/// The links into one game.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// For each guest's seat in the first game, the link that takes it.
    pub seats: Vec<(Seat, String)>,
    /// The link that only watches.
    pub watch: String,
    /// Whether they work only on this machine.
    pub are_local: bool,
}

/// A game in play. It is saved after every change. Dropping it stops all thinking.
pub struct Table {
    /// Its links, once a server has given it any.
    pub links: Option<Links>,
    /// The seed of the computers and of the hints.
    pub seed: u64,
    context: Arc<Context>,
    game: Game,
    saved: SavedGame,
    players: [PlayerSpec; 2],
    computers: Computers,
    clocks: Option<Clocks>,
    /// The moves that were taken back, the next one last.
    undone: Vec<Move>,
    /// Whether the players have each other's seats of the first game.
    is_exchanged: bool,
    /// By visitor: who is there, and who has been since this game began.
    is_present: [bool; 4],
    has_joined: [bool; 4],
    request: Option<(Seat, Request)>,
    advice: Option<Analysis>,
    adviser: Option<Job<Analysis>>,
    /// Who has been granted a hint for this position.
    hinted: Option<Visitor>,
    shows_heat: bool,
    /// What the game has done to the rating, once it is over.
    rating_news: Option<String>,
    /// Why a computer cannot go on.
    failure: Option<String>,
    bulletin: Bulletin,
    last_change: Instant,
    last_save: Instant,
}

impl Table {
    /// Goes on from a game. The clock of the seat to move starts now.
    ///
    /// # Errors
    /// If a computer cannot get ready, or the user's file cannot be written.
    pub fn new(context: &Arc<Context>, saved: SavedGame) -> Result<Table> {
        let [first, second] = saved.players.each_ref().map(|spec| context.player(spec));
        Table::between([first?, second?], context, saved)
    }

    /// The same with these players, whom the command line has named.
    ///
    /// # Errors
    /// As for [`Table::new`].
    pub fn between(
        players: [PlayerSpec; 2],
        context: &Arc<Context>,
        mut saved: SavedGame,
    ) -> Result<Table> {
        let (game, seed) = (saved.entry.game.clone(), context.next_seed());
        let computers = Computers::new(&players, game.rules(), seed)?;
        if let Some(path) = &saved.save {
            context.storage.write_game(path, &saved.entry, &mut saved.files)?;
        }
        let is_present = Visitor::ALL.map(|visitor| visitor == Visitor::Host);
        let mut table = Table {
            links: None,
            seed,
            context: context.clone(),
            clocks: saved.clocks.map(|state| Clocks::new(state, game.moves().len())),
            game,
            saved,
            players,
            computers,
            undone: Vec::new(),
            is_exchanged: false,
            is_present,
            has_joined: is_present,
            request: None,
            advice: None,
            adviser: None,
            hinted: None,
            shows_heat: false,
            rating_news: None,
            failure: None,
            bulletin: Bulletin::default(),
            last_change: Instant::now(),
            last_save: Instant::now(),
        };
        table.save();
        table.introduce();
        Ok(table)
    }

    /// Who sits in a seat.
    pub fn player(&self, seat: Seat) -> &PlayerSpec {
        &self.players[seat.index()]
    }

    /// The person who plays a seat, unless a computer does.
    pub fn holder(&self, seat: Seat) -> Option<Visitor> {
        match self.player(seat) {
            player if player.is_guest() => Some(Visitor::Guest(self.first_seat(seat))),
            player => player.is_human().then_some(Visitor::Host),
        }
    }

    /// The seat that a seat's player had in the first game.
    fn first_seat(&self, seat: Seat) -> Seat {
        if self.is_exchanged { seat.other() } else { seat }
    }

    /// The seat that a visitor acts for: of two, the one to move.
    pub fn seat_of(&self, visitor: Visitor) -> Option<Seat> {
        let mover = self.game.to_move();
        [mover, mover.other()].into_iter().find(|&seat| self.holder(seat) == Some(visitor))
    }

    /// Whether two people play, each at their own screen.
    pub fn is_between_friends(&self) -> bool {
        matches!(Seat::BOTH.map(|seat| self.holder(seat)), [Some(one), Some(other)] if one != other)
    }

    /// The seat to move, while the game is on.
    pub fn mover(&self) -> Option<Seat> {
        (!self.game.is_over()).then(|| self.game.to_move())
    }

    /// Whether a computer is to move.
    pub fn is_computers_turn(&self) -> bool {
        self.mover().is_some_and(|seat| self.holder(seat).is_none())
    }

    /// Whether a computer is looking for its move or for a hint.
    pub fn is_thinking(&self) -> bool {
        self.is_computers_turn() || self.adviser.is_some()
    }

    /// The seat whose clock is running. None does until both players have come.
    pub fn running_clock(&self) -> Option<Seat> {
        let has_come =
            |seat: Seat| self.holder(seat).is_none_or(|who| self.has_joined[who.index()]);
        self.mover().filter(|_| self.clocks.is_some() && Seat::BOTH.into_iter().all(has_come))
    }

    /// The time on a seat's clock now, if the game is timed.
    pub fn time_left(&self, seat: Seat) -> Option<Duration> {
        Some(self.clocks.as_ref()?.left(seat, self.running_clock()))
    }

    /// The hint that a visitor has been given for this position.
    pub fn hint(&self, visitor: Visitor) -> Option<Move> {
        Some(self.advice.as_ref().filter(|_| self.hinted == Some(visitor))?.moves[0].mv)
    }

    /// Adds the heat map, if the host has asked for one.
    pub fn decorate<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        match self.advice.as_ref().filter(|_| self.shows_heat) {
            Some(advice) => picture.with_heat_map(&advice.steps),
            None => picture,
        }
    }

    /// Whether the host has asked for heat maps.
    pub fn shows_heat(&self) -> bool {
        self.shows_heat
    }

    /// The game's file in the history, once it has one.
    pub fn path(&self) -> Option<&std::path::Path> {
        self.saved.path()
    }

    /// The game's record. Where its notes name no players, their specs stand for names.
    pub(crate) fn named_entry(&self) -> Entry {
        let (mut entry, [first, second]) = (self.saved.entry.clone(), self.saved.players.clone());
        entry.notes.first.get_or_insert(first);
        entry.notes.second.get_or_insert(second);
        entry
    }

    /// Notes who is there, by [`Visitor::index`]. A request goes with whoever made it.
    pub fn attend(&mut self, is_present: [bool; 4]) {
        let was_present = std::mem::replace(&mut self.is_present, is_present);
        for seat in Seat::BOTH {
            let Some(index) = self.holder(seat).map(Visitor::index) else { continue };
            if is_present[index] == was_present[index]
                || !self.players.iter().any(PlayerSpec::is_guest)
            {
                continue;
            }
            self.stop_clock();
            let state = match (is_present[index], self.has_joined[index]) {
                (false, _) => "is away",
                (true, false) => "has joined",
                (true, true) => "is back",
            };
            self.has_joined[index] |= is_present[index];
            self.request.take_if(|(asker, _)| *asker == seat);
            self.announce(|table, viewer| match table.holder(seat) == Some(viewer) {
                true => String::new(),
                false => format!("{} {state}.", table.name(viewer, seat)),
            });
        }
    }

    fn note_clocks(&mut self) {
        self.stop_clock();
        self.saved.clocks = self.clocks.as_ref().map(|clocks| clocks.state);
        self.last_save = Instant::now();
    }

    fn save(&mut self) {
        self.note_clocks();
        self.saved.entry.follow(&self.game);
        self.note_time_left();
        self.saved.players = self.players.each_ref().map(PlayerSpec::to_string);
        let failure = self.saved.keep(&self.context.storage).err();
        self.bulletin.warning = failure.map(|error| format!("Not saved: {error:#}"));
    }

    /// Gives the last move SGF's property for the seconds that its player had left.
    fn note_time_left(&mut self) {
        let Some(clocks) = self.saved.clocks else { return };
        let Some((seat, colour)) = self.game.movers().pop() else { return };
        let properties = self.saved.entry.notes.sgf.entry(self.game.moves().len()).or_default();
        let seconds = format!("{:.1}", clocks.left[seat.index()].as_secs_f64());
        properties.entry(["BL", "WL"][colour.index()].to_owned()).or_insert(vec![seconds]);
    }

    /// A failure here is left for the next move to report.
    fn save_clocks(&mut self) {
        if self.running_clock().is_some()
            && self.path().is_some()
            && self.bulletin.warning.is_none()
        {
            self.note_clocks();
            let storage = &self.context.storage;
            storage.save(|| self.saved.keep_in_history(storage)).ok();
        }
    }

    /// It is on disk before the help is given, or a kill would wipe it out.
    fn stop_rating(&mut self, reason: Unrated) {
        if self.saved.unrated.is_none() {
            self.saved.unrated = Some(reason);
            self.save();
        }
    }

    /// Every change of the game passes here. Thinking about the old position stops.
    fn change(&mut self, sentence: impl Fn(&Table, Visitor) -> String) {
        self.computers.cancel();
        (self.request, self.advice, self.adviser, self.hinted) = (None, None, None, None);
        (self.failure, self.last_change) = (None, Instant::now());
        self.save();
        self.rating_news = self.game.is_over().then(|| self.read_rating_news()).flatten();
        self.bulletin.note_new_position();
        self.announce(sentence);
    }

    fn concede(
        &mut self,
        seat: Seat,
        how: Concession,
        sentence: impl Fn(&Table, Visitor) -> String,
    ) -> Result<()> {
        self.stop_clock();
        match how {
            Concession::Resignation if self.mover() == Some(seat) => {
                self.game.play(Move::Resign)?
            }
            _ => self.game.concede(seat, how)?,
        }
        self.undone.clear();
        self.change(sentence);
        Ok(())
    }

    /// Ends the game if the mover's time has run out, and tells whether it has.
    fn check_clock(&mut self) -> Result<bool> {
        let is_out = |&seat: &Seat| self.time_left(seat).is_some_and(|left| left.is_zero());
        let Some(seat) = self.mover().filter(is_out) else { return Ok(false) };
        let sentence =
            |table: &Table, viewer| format!("{} ran out of time.", table.name(viewer, seat));
        self.concede(seat, Concession::Time, sentence).map(|()| true)
    }

    fn stop_clock(&mut self) {
        let running = self.running_clock();
        self.clocks.iter_mut().for_each(|clocks| clocks.stop(running));
    }

    /// A move that comes too late is not played.
    fn make_move(&mut self, seat: Seat, mv: Move) -> Result<()> {
        if self.check_clock()? {
            return Ok(());
        } else if mv == Move::Resign {
            let sentence = |table: &Table, viewer| table.deed(viewer, seat, "resign") + ".";
            return self.concede(seat, Concession::Resignation, sentence);
        }
        let mut game = self.game.clone();
        game.play(mv)?;
        self.stop_clock();
        self.clocks.iter_mut().for_each(|clocks| clocks.reward(seat, game.moves().len()));
        self.game = game;
        self.undone.clear();
        self.change(|table, viewer| table.describe_move(viewer, seat, mv));
        Ok(())
    }

    fn start_search(&mut self) {
        let (seat, mut control) = (self.game.to_move(), Control::new());
        if let Some(clocks) = &self.clocks {
            control = control.within(clocks.budget(seat, self.game.position().empty_cells().len()));
        }
        self.computers.start(
            &*self.context.workers,
            &self.players[seat.index()],
            &self.game,
            control,
        );
    }

    fn let_computer_move(&mut self) -> Result<()> {
        let seat = self.game.to_move();
        self.start_search();
        if self.clocks.is_none() && self.last_change.elapsed() < self.context.pace {
            return Ok(());
        }
        match self.computers.take_choice(seat)? {
            None => Ok(()),
            Some(Err(PlayerError::Forfeit(reason))) => {
                self.concede(seat, Concession::Forfeit, |table, viewer| {
                    // An outside engine's words may hold a path of the host's.
                    let reason =
                        if viewer == Visitor::Host { format!(": {reason}") } else { String::new() };
                    format!("{}{reason}.", table.deed(viewer, seat, "forfeit"))
                })
            }
            Some(Ok(choice)) if self.gives_up(seat, &choice) => {
                self.concede(seat, Concession::Resignation, |table, viewer| {
                    format!(
                        "{}, because it has proved that it is lost.",
                        table.deed(viewer, seat, "resign")
                    )
                })
            }
            Some(choice) => self.make_move(seat, choice?.mv),
        }
    }

    /// A computer resigns a game that is proved lost, once a person has played against it.
    fn gives_up(&self, seat: Seat, choice: &Choice) -> bool {
        choice.proof.is_some_and(|proof| proof.is_loss_for(seat))
            && self.holder(seat.other()).is_some()
            && !self.saved.is_practice
            && self.game.movers().iter().any(|&(mover, _)| mover == seat.other())
    }

    fn advance(&mut self) -> Result<()> {
        if self.check_clock()? {
            return Ok(());
        } else if self.last_save.elapsed() >= CLOCK_SAVE_INTERVAL {
            self.save_clocks();
        }
        if self.is_computers_turn() { self.let_computer_move() } else { self.follow_adviser() }
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        self.save_clocks();
    }
}

impl Activity for Table {
    const COMMANDS: &'static Entries = commands::COMMANDS;

    fn context(&self) -> &Context {
        &self.context
    }

    fn bulletin(&mut self) -> &mut Bulletin {
        &mut self.bulletin
    }

    fn game(&self) -> &Game {
        &self.game
    }

    fn playable(&self, visitor: Visitor) -> Result<Game> {
        ensure!(visitor != Visitor::Watcher, Refused::Forbidden);
        match self.mover().map(|seat| self.holder(seat)) {
            None => bail!("the game is over"),
            Some(None) => bail!("it is the computer's turn"),
            Some(holder) if holder == Some(visitor) => Ok(self.game.clone()),
            Some(_) => bail!("it is not your turn"),
        }
    }

    fn play(&mut self, visitor: Visitor, mv: Move) -> Result<()> {
        // A player may give up on either turn.
        let resigner = self.seat_of(visitor).filter(|_| mv == Move::Resign && !self.game.is_over());
        let seat =
            resigner.map_or_else(|| self.playable(visitor).map(|game| game.to_move()), Ok)?;
        self.make_move(seat, mv)
    }

    fn command(&mut self, visitor: Visitor, word: &str, rest: &str) -> Result<Option<Reply>> {
        ensure!(visitor != Visitor::Watcher, Refused::Forbidden);
        // A flag that has fallen is not saved by an undo.
        self.check_clock()?;
        self.carry_out(visitor, word, rest)
    }

    fn tick(&mut self) -> Result<()> {
        if self.failure.is_none()
            && let Err(error) = self.advance()
        {
            self.failure = Some(format!("{error:#}"));
            self.bulletin.warning = self.failure.clone();
            self.bulletin.version += 1;
        }
        self.failure.as_ref().map_or(Ok(()), |failure| Err(anyhow!("{failure}")))
    }

    fn is_busy(&self) -> bool {
        let awaits_heat = self.shows_heat && self.advice.is_none() && self.mover().is_some();
        let is_timed = self.running_clock().is_some();
        self.failure.is_none() && (self.is_thinking() || awaits_heat || is_timed)
    }
}

//! What a game, a study and a course have in common.

use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Error, Result, anyhow};
use hexkin_core::words::{nearest, quoted};
use hexkin_core::{Game, GameTree, Move, MoveError, Rules, Seat};

use crate::Context;
use crate::store::SavedGame;
use crate::text::{Entries, example_move, split};

/// A page never reads these, so they must not pile up.
const MAX_UNREAD: usize = 32;

/// Who gives a command, or looks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visitor {
    /// The person who runs the program.
    Host,
    /// A friend in a browser, known by their seat in the first game.
    Guest(Seat),
    /// Someone who only watches.
    Watcher,
}

impl Visitor {
    /// Every visitor, in the order of [`Visitor::index`].
    pub const ALL: [Visitor; 4] = [
        Visitor::Guest(Seat::First),
        Visitor::Guest(Seat::Second),
        Visitor::Host,
        Visitor::Watcher,
    ];

    /// Its place in an array that has an entry for each visitor.
    pub fn index(self) -> usize {
        Visitor::ALL.iter().position(|&visitor| visitor == self).unwrap_or_default()
    }
}

/// A refusal that a front end may answer in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refused {
    /// This visitor may never give the command.
    #[error("this link does not allow that")]
    Forbidden,
    /// The command was meant for an earlier position.
    #[error("the position has changed since then")]
    Stale,
}

/// What a command leaves to the front end.
pub enum Reply {
    /// Nothing: the activity shows the result.
    Done,
    /// To list the commands and keys.
    Help,
    /// To show the rules.
    Rules,
    /// To show this text.
    Text(String),
    /// To send this to the page.
    Json(serde_json::Value),
    /// To begin this game.
    Play(Box<SavedGame>),
    /// To study this game.
    Study(Box<GameTree>),
    /// To review this game in depth.
    Review(Box<GameTree>),
    /// To end.
    Leave,
}

impl Reply {
    /// Makes the browser save a file, whose name ends in `ending`.
    pub(crate) fn download(rules: &Rules, ending: &str, text: &str) -> Reply {
        let name = format!("{}-{}{ending}", rules.spec().name(), rules.spec().size_text('x'));
        Reply::file(&name, text)
    }

    /// Makes the browser save a file of this name.
    pub(crate) fn file(name: &str, text: &str) -> Reply {
        Reply::Json(serde_json::json!({ "download": { "name": name, "text": text } }))
    }
}

/// What an activity has to tell.
#[derive(Default)]
pub struct Bulletin {
    /// It goes up with every change that can be seen.
    pub version: u64,
    /// It goes up whenever another position is shown.
    pub revision: u64,
    /// A fault that lasts, such as a save that failed.
    pub warning: Option<String>,
    /// What has been said to the host, until a terminal takes it.
    pub unread: Vec<String>,
    latest: [String; 4],
}

impl Bulletin {
    /// What was last said to a visitor about the position that is shown.
    pub fn latest(&self, visitor: Visitor) -> &str {
        &self.latest[visitor.index()]
    }

    pub(crate) fn note_new_position(&mut self) {
        self.revision += 1;
        self.say_each(Default::default());
    }

    pub(crate) fn say(&mut self, sentence: impl ToString) {
        let mut sentences = self.latest.clone();
        sentences[Visitor::Host.index()] = sentence.to_string();
        self.say_each(sentences);
    }

    pub(crate) fn say_each(&mut self, sentences: [String; 4]) {
        self.unread
            .extend(Some(sentences[Visitor::Host.index()].clone()).filter(|s| !s.is_empty()));
        self.unread.drain(..self.unread.len().saturating_sub(MAX_UNREAD));
        self.latest = sentences;
        self.version += 1;
    }
}

/// Something that a person does on a board. No method waits, and a refused command changes nothing.
#[expect(clippy::missing_errors_doc, reason = "every error is a refusal, worded for the person")]
pub trait Activity: Send {
    /// The commands that help lists.
    const COMMANDS: &'static Entries;

    /// What it runs in.
    fn context(&self) -> &Context;

    /// What it has to tell.
    fn bulletin(&mut self) -> &mut Bulletin;

    /// The game on the board.
    fn game(&self) -> &Game;

    /// The game in which a visitor may move now.
    fn playable(&self, visitor: Visitor) -> Result<Game>;

    /// Plays a visitor's move.
    fn play(&mut self, visitor: Visitor, mv: Move) -> Result<()>;

    /// Carries out the command `word`, in small letters. `None` if it has no such command.
    fn command(&mut self, visitor: Visitor, word: &str, rest: &str) -> Result<Option<Reply>>;

    /// Lets time pass: clocks run, and searches hand in what they have found.
    fn tick(&mut self) -> Result<()>;

    /// Whether something can change without a command, so that it needs ticks.
    fn is_busy(&self) -> bool;

    /// Carries out the command that a key or a button stands for, or else plays a move.
    fn run(&mut self, visitor: Visitor, line: &str) -> Result<Reply> {
        let (word, rest) = split(line);
        match word.as_str() {
            "" => Ok(Reply::Done),
            "help" | "?" => Ok(Reply::Help),
            "rules" => Ok(Reply::Rules),
            "quit" | "exit" => Ok(Reply::Leave),
            _ => match self.command(visitor, &word, rest)? {
                Some(reply) => Ok(reply),
                None => play_text(self, visitor, line),
            },
        }
    }

    /// The same for a line that a person has typed, where a game's own word for an action comes first.
    fn type_line(&mut self, visitor: Visitor, line: &str) -> Result<Reply> {
        match self.game().board().action(line.trim()) {
            Some(_) => play_text(self, visitor, line),
            None => self.run(visitor, line),
        }
    }
}

fn play_text<A: Activity + ?Sized>(
    activity: &mut A,
    visitor: Visitor,
    line: &str,
) -> Result<Reply> {
    let (game, line) = (activity.game().clone(), line.trim());
    let mv = Move::parse(game.board(), line).map_err(Error::from);
    let Err(error) = mv.and_then(|mv| activity.play(visitor, mv)) else { return Ok(Reply::Done) };
    Err(match error.downcast()? {
        MoveError::NoSuchCell { .. } if !line.contains(|c: char| c.is_ascii_digit()) => {
            let near = nearest(line, A::COMMANDS.iter().map(|(name, ..)| *name)).unwrap_or("help");
            anyhow!("{} is neither a move nor a command; try {near}", quoted(line))
        }
        MoveError::NoSuchCell { name, .. } if name.contains(' ') => {
            let example = example_move(&game);
            anyhow!("{} is not one move; type one at a time, such as {example}", quoted(line))
        }
        error => anyhow!("move {}, {}: {error}", game.moves().len() + 1, quoted(line)),
    })
}

/// Locks state that stays sound when another thread panics.
pub fn lock<T: ?Sized>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! From a stream to refereed games, one at a time.

mod scan;
mod window;

use std::io::{self, Read};

use hexkin_core::{Game, Registry, Rules};

use crate::fault::{Fault, Parsed, Problem, Warnings};
use crate::limits::{self, MAX_BYTES, MAX_OWN_BYTES};
use crate::text::{decode, line_length};
use crate::{Entry, Lines, NamedGame, json, link, list, page_link, sgf};
use scan::{Scanner, Start, begins_a_game};
use window::Window;

/// How far the next game is looked for after one that was too large or broken.
const MAX_SKIPPED: usize = 4 * MAX_BYTES;
/// No reader looks further ahead than this, so what it finds before that cannot change.
const LOOKAHEAD: usize = 2048;

/// A stream, or one game in it, that cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The stream holds nothing like a game.
    #[error("there is no game here: no JSON record, SGF, link, or spec with moves")]
    NoGame,
    /// There are moves, and nothing says of which game. [`Games::assuming`] supplies one.
    #[error("game {number}, line {line}: nothing says which game these moves belong to")]
    NoSpec {
        /// The game's number in the stream, from 1.
        number: usize,
        /// The line on which the game starts, from 1.
        line: usize,
    },
    /// A game is not the one that was given to [`Games::expecting`].
    #[error("game {number}, line {line}: this is a game of {found}, not of {expected}")]
    Unexpected {
        /// The game's number in the stream, from 1.
        number: usize,
        /// The line on which the game starts, from 1.
        line: usize,
        /// The spec that the stream has.
        found: String,
        /// The spec that was expected.
        expected: String,
    },
    /// A game is not well formed, or breaks the rules.
    #[error("game {number}, line {line}: {problem}")]
    Broken {
        /// The game's number in the stream, from 1.
        number: usize,
        /// The line of the fault, from 1.
        line: usize,
        /// The fault.
        problem: String,
    },
}

impl ReadError {
    /// Whether [`Games::assuming`] may mend it: the moves name no game, or are written as Go, as
    /// KataHex writes its Hex.
    pub fn needs_game(&self) -> bool {
        match self {
            ReadError::NoSpec { .. } => true,
            ReadError::Broken { problem, .. } => problem == sgf::GO,
            _ => false,
        }
    }
}

/// Reads and referees the games of a stream, one at a time. A broken game gives an error in its
/// place, and a stream with no game gives one error.
///
/// The format is told from the content: JSON from hexkin, PlayHex or AbstractPlay, SGF, move lists
/// or links, plain or in gzip. One game may take up 16 MiB once it is unpacked, or 1 GiB if it is
/// as hexkin wrote it.
pub fn read_games<'a>(input: impl Read + 'a, registry: &'a Registry) -> Games<'a> {
    Games {
        window: Window::new(input),
        registry,
        fallback: None,
        expected: None,
        lines: None,
        limits: (MAX_OWN_BYTES, limits::MAX_NODES),
        passes_cursor: true,
        skipped: Warnings::default(),
        scanner: Scanner::default(),
        count: 0,
        last: None,
        has_other_text: false,
        is_done: false,
    }
}

/// The games of a stream. See [`read_games`].
pub struct Games<'a> {
    window: Window<'a>,
    registry: &'a Registry,
    fallback: Option<Rules>,
    expected: Option<NamedGame>,
    lines: Option<Lines>,
    /// The most bytes of one game, and the most nodes of one in SGF.
    limits: (usize, usize),
    passes_cursor: bool,
    /// About the text since the last game, each with its line.
    skipped: Warnings,
    scanner: Scanner,
    count: usize,
    last: Option<Start>,
    has_other_text: bool,
    is_done: bool,
}

impl Games<'_> {
    /// Takes moves that name no game to be of this one.
    #[must_use]
    pub fn assuming(self, rules: Rules) -> Self {
        Games { fallback: Some(rules), ..self }
    }

    /// As [`Games::assuming`], and any other game or variant is an error.
    #[must_use]
    pub fn expecting(self, game: NamedGame) -> Self {
        Games { fallback: Some(game.rules().clone()), expected: Some(game), ..self }
    }

    /// Says how lines of moves without a spec make up games. Otherwise the moves tell.
    #[must_use]
    pub fn with_lines(self, lines: Lines) -> Self {
        Games { lines: Some(lines), ..self }
    }

    /// Refuses a game of more bytes than this, or one in SGF of more nodes, before it takes up memory.
    #[must_use]
    pub fn within(self, bytes: usize, nodes: usize) -> Self {
        Games { limits: (bytes, nodes), ..self }
    }

    /// Takes only the moves before the cursor of a HexWorld link, which is the position that it shows.
    #[must_use]
    pub fn up_to_cursors(self) -> Self {
        Games { passes_cursor: false, ..self }
    }

    /// Warnings about skipped text that may hold a move, where no sound game has followed it.
    /// Otherwise they are among that game's [`Entry::warnings`].
    pub fn take_warnings(&mut self) -> Vec<String> {
        let placed = self.skipped.0.drain(..);
        placed.map(|(line, warning)| format!("line {line}: {warning}")).collect()
    }

    /// Whether the stream so far has held anything besides its games.
    pub fn has_other_text(&self) -> bool {
        self.has_other_text
    }

    fn error(&self, line: usize, problem: Problem) -> ReadError {
        let number = self.count + 1;
        match problem {
            Problem::Broken(problem) => ReadError::Broken { number, line, problem },
            Problem::NoSpec => ReadError::NoSpec { number, line },
        }
    }

    fn too_large(&self, line: usize, limit: usize) -> ReadError {
        self.error(line, Problem::Broken(format!("a game may take up {} MiB at most", limit >> 20)))
    }

    fn unexpected(&self, entry: &Entry) -> Option<ReadError> {
        let found = entry.game.rules().spec();
        let expected = self.expected.as_ref().filter(|expected| !expected.admits(found))?;
        Some(ReadError::Unexpected {
            number: self.count + 1,
            line: self.window.line_at(0),
            found: found.to_string(),
            expected: expected.text().to_owned(),
        })
    }

    /// Passes over text that is no game's, with a warning for each line that may hold a move.
    fn skip(&mut self, length: usize) {
        let (text, mut at) = (&self.window.text()[..length], 0);
        let is_prose = self.scanner.saw_text && !self.scanner.is_recovering;
        while is_prose && at < length && !self.skipped.is_full() {
            let end = at + line_length(&text[at..]);
            let line = decode(&text[at..end]);
            if list::may_hold_move(&line, None) {
                self.skipped.skipped(self.window.line_at(at), &line);
            }
            at = end + 1;
        }
        self.window.consume(length);
    }

    /// Moves the window to the start of the next game.
    fn find_start(&mut self) -> Result<Option<Start>, ReadError> {
        let (mut skipped, mut text_line, mut moves_line) = (0, None, None);
        self.scanner.saw_text = false;
        loop {
            self.window.fill(2 * LOOKAHEAD);
            let text = self.window.text();
            let length = text.len() - if self.window.is_at_end() { 0 } else { LOOKAHEAD };
            let (passed, start) =
                self.scanner.find(text, length, self.registry, self.fallback.as_ref());
            if self.scanner.saw_text {
                let blank = text.len() - text.trim_ascii_start().len();
                text_line.get_or_insert_with(|| self.window.line_at(blank));
                self.has_other_text = true;
            }
            let is_end = self.window.is_at_end() && start.is_none();
            self.skip(passed);
            skipped += passed;
            match (start, text_line) {
                // With no game to play them in, moves are an error only if nothing else turns up.
                (Some(Start::List(0)), _)
                    if self.fallback.is_none()
                        || self.last.is_some_and(|last| last != Start::List(0)) =>
                {
                    moves_line.get_or_insert(self.window.line_at(0));
                    self.has_other_text = true;
                    let line = line_length(self.window.text());
                    let moves = decode(&self.window.text()[..line]);
                    self.skipped.skipped(self.window.line_at(0), &moves);
                    self.window.consume(line);
                    skipped += line;
                }
                // Text between two records may be what is left of a third.
                (Some(Start::Json), Some(line))
                    if self.last == start && !self.scanner.is_recovering =>
                {
                    self.skipped = Warnings::default();
                    return Err(
                        self.error(line, Problem::Broken("this is not a JSON record".into()))
                    );
                }
                (Some(_), _) => return Ok(start),
                (None, _) if is_end && let Some(error) = self.window.take_failure() => {
                    return Err(error.into());
                }
                (None, _) if is_end && self.count > 0 => return Ok(None),
                (None, _) if is_end => {
                    self.skipped = Warnings::default();
                    return Err(moves_line
                        .map_or(ReadError::NoGame, |line| self.error(line, Problem::NoSpec)));
                }
                (None, _) => {}
            }
            let limit = if self.scanner.is_recovering { MAX_SKIPPED } else { MAX_BYTES };
            if skipped > limit {
                self.is_done = true;
                let problem =
                    format!("no game begins within {} MiB, so the rest is not read", limit >> 20);
                return Err(self.error(text_line.unwrap_or(1), Problem::Broken(problem)));
            }
        }
    }

    /// It also tells how the lines of a list are to be taken from here on.
    fn parse(&self, start: Start, text: &[u8]) -> (Parsed, Option<Lines>) {
        let (registry, fallback) = (self.registry, self.fallback.as_ref());
        let begins_a_game = &|line: &[u8]| begins_a_game(line, registry);
        let parsed = match start {
            Start::Json => json::read(text, registry),
            Start::Sgf => {
                let (is_decoded, max_nodes) = (self.window.is_decoded(), self.limits.1);
                sgf::read(
                    text,
                    &sgf::Context { registry, fallback, is_decoded, max_nodes, begins_a_game },
                )
            }
            Start::Link => link::read(text, registry, self.passes_cursor),
            Start::PageLink => page_link::read(text, registry),
            Start::Six => {
                let (game, length) = list::six::read_board(text, registry);
                list::read(text, game, length, begins_a_game)
            }
            Start::List(0) if let Some(rules) = fallback => {
                return list::layout::read(text, rules, self.lines, begins_a_game);
            }
            Start::List(length) => {
                let rules = registry.rules(&decode(&text[..length]));
                let game = rules.map(|rules| Game::new(&rules));
                list::read(text, game.map_err(|error| Fault::new(0, error)), length, begins_a_game)
            }
        };
        (parsed, self.lines)
    }

    fn next_game(&mut self) -> Result<Option<Entry>, ReadError> {
        let start = loop {
            let Some(start) = self.find_start()? else { return Ok(None) };
            let Some(length) = json::run_header(self.window.text()) else { break start };
            self.window.consume(length);
            self.has_other_text = true;
        };
        (self.last, self.scanner) = (Some(start), Scanner::default());
        // A small packed file could otherwise fill the memory.
        let is_own = limits::is_own(self.window.text()) && !self.window.is_compressed();
        let limit = if is_own { MAX_OWN_BYTES } else { MAX_BYTES }.min(self.limits.0);
        let Parsed { length, entry, warnings } = loop {
            let text = self.window.text();
            let (parsed, lines) = self.parse(start, text);
            if parsed.length + LOOKAHEAD <= text.len()
                || self.window.is_at_end()
                || parsed.length > limit
            {
                self.lines = lines;
                break parsed;
            }
            self.window.fill((8 * text.len()).min(limit + 2 * LOOKAHEAD));
        };
        // A fault in the syntax ends an SGF game where it stands, and its remains are still to come.
        let has_remains =
            start == Start::Sgf && entry.as_ref().is_err_and(|fault| fault.at + 1 >= length);
        let entry = match entry {
            _ if length > limit => Err(self.too_large(self.window.line_at(0), limit)),
            Ok(entry) if let Some(error) = self.unexpected(&entry) => Err(error),
            Ok(mut entry) => {
                let mut all = self.take_warnings();
                for (at, warning) in warnings.0 {
                    all.push(format!("line {}: {warning}", self.window.line_at(at)));
                }
                entry.warnings.splice(..0, all);
                Ok(Some(entry))
            }
            Err(Fault { at, problem }) => {
                // A game that is cut short ends on its own last line, not on the next game's.
                let text = &self.window.text()[..length];
                let at = if at < length { at } else { text.trim_ascii_end().len() };
                Err(self.error(self.window.line_at(at), problem))
            }
        };
        self.scanner.is_recovering = length > limit || has_remains;
        if self.scanner.is_recovering && start == Start::Json {
            self.scanner.json_opening = json::opening(self.window.text()).map(<[u8]>::to_vec);
        }
        self.window.consume(length);
        entry
    }
}

impl Iterator for Games<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Result<Entry, ReadError>> {
        if self.is_done {
            return None;
        }
        let item = self.next_game().transpose();
        self.is_done |= matches!(item, None | Some(Err(ReadError::Io(_))));
        self.count += 1;
        item
    }
}

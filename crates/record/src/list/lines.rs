//! Playing a move list, line by line.

use hexkin_core::tree::Action;
use hexkin_core::words::{nearest, quoted};
use hexkin_core::{Colour, Concession, Game, Move, MoveError};

use super::six::Header;
use super::words::{
    Line, MOVE_WORDS, colour_of, has_word, is_number, is_run_of_cells, kind_of, may_hold_move,
    split_at_time, split_label, split_run, without_comment, words,
};
use crate::fault::{Fault, Warnings};
use crate::{Entry, transposed};

pub(super) struct Reader {
    pub(super) entry: Entry,
    /// The fault that earlier prose becomes if more moves follow it.
    prose: Option<Fault>,
    /// Whether the list has one of Six's headers. Six's `Swap` is a swap of pieces.
    is_six: bool,
    /// Whether Six has swapped on an oblong board.
    is_transposed: bool,
    /// The colour that the list has named for the next move.
    colour: Option<Colour>,
}

impl Reader {
    pub(super) fn new(game: Game) -> Reader {
        Reader {
            entry: game.into(),
            prose: None,
            is_six: false,
            is_transposed: false,
            colour: None,
        }
    }

    pub(super) fn has_moves(&self) -> bool {
        !self.entry.game.moves().is_empty()
    }

    pub(super) fn read(
        &mut self,
        line: &str,
        at: usize,
        warnings: &mut Warnings,
    ) -> Result<(), Fault> {
        if line.contains('#') {
            self.entry.ignore("comments");
        }
        if let Some(header) = Header::parse(line) {
            if self.has_moves() {
                return Err(Fault::new(
                    at,
                    format!("{} must stand before the moves", quoted(line)),
                ));
            }
            (self.entry.game, self.is_six) = (header.apply(&self.entry.game), true);
            return Ok(());
        }
        // Later on, a label may as well bring in a variation or a remark.
        let line = match split_label(line, Some(self.entry.game.board())) {
            Some((label, moves)) if !self.has_moves() || has_word(label, "move") => {
                self.entry.ignore("other text");
                moves
            }
            _ => line,
        };
        match kind_of(line, Some(self.entry.game.board())) {
            Line::Blank => Ok(()),
            Line::Prose if !(self.is_six && has_word(line, "forfeit")) => {
                self.read_prose(line, at, warnings)
            }
            _ => self.prose.take().map_or_else(|| self.play(line, at), Err),
        }
    }

    fn read_prose(&mut self, line: &str, at: usize, warnings: &mut Warnings) -> Result<(), Fault> {
        self.entry.ignore("other text");
        let mut words = words(line).filter(|word| !is_number(word));
        let first = words.next().unwrap_or_default();
        let is_typo = first.len() <= 2
            || nearest(first, MOVE_WORDS).is_some_and(|near| {
                near.len().abs_diff(first.len()) < 2
                    && near[..2].eq_ignore_ascii_case(first.get(..2).unwrap_or_default())
            });
        if is_typo && words.next().is_none() {
            return self.play(line, at);
        }
        if may_hold_move(line, Some(self.entry.game.board())) {
            warnings.skipped(at, line);
        }
        if self.has_moves() && self.prose.is_none() {
            self.prose = Some(Fault::new(at, format!("{} is not a move", quoted(first))));
        }
        Ok(())
    }

    fn play(&mut self, line: &str, at: usize) -> Result<(), Fault> {
        if split_at_time(without_comment(line)).is_some() {
            self.entry.ignore("times");
        }
        let has_joiners = !self.entry.game.rules().is_one_stone();
        let mut words = words(line).peekable();
        let mut joined = String::new();
        let mut has_colours = false;
        while let Some(mut word) = words.next() {
            if let Some(colour) = colour_of(word, Some(self.entry.game.board())) {
                if words.peek().is_some() {
                    (self.colour, has_colours) = (Some(colour), true);
                    continue;
                } else if has_colours {
                    let winner = self.entry.game.seat_of(colour).into();
                    self.entry.state_result(winner, Concession::Resignation);
                    break;
                }
            }
            // "c3 + e5 / d4" is one move.
            let goes_on = |so_far: &str, next: &str| {
                so_far.ends_with(['/', '+']) || next.starts_with(['/', '+'])
            };
            if has_joiners && words.peek().is_some_and(|next| goes_on(word, next)) {
                word.clone_into(&mut joined);
                while let Some(next) = words.next_if(|next| goes_on(&joined, next)) {
                    joined.push_str(next);
                }
                word = &joined;
            }
            for text in word.split(|c| c == '/' && !has_joiners).filter(|text| !text.is_empty()) {
                self.play_run(text, at)?;
            }
        }
        Ok(())
    }

    fn play_run(&mut self, mut text: &str, at: usize) -> Result<(), Fault> {
        if !is_run_of_cells(text) || Move::parse(self.entry.game.board(), text).is_ok() {
            return self.play_word(text, at);
        }
        while !text.is_empty() {
            let cell;
            (cell, text) = split_run(text, self.entry.game.board());
            self.play_word(cell, at)?;
        }
        Ok(())
    }

    /// A move with its colour before it, as in a data set.
    fn play_as(&mut self, colour: Colour, text: &str) -> Result<(), String> {
        let game = &mut self.entry.game;
        let mv = Move::parse(game.board(), text).map_err(|cause| cause.to_string())?;
        if mv == Move::Resign {
            self.entry.import_concession(colour, Concession::Resignation);
            return Ok(());
        }
        // As in SGF, the next mover tells which swap was meant.
        if let Some(Move::Swap | Move::SwapPieces) = game.moves().last()
            && colour != game.position().to_move()
        {
            game.undo();
            let meant = if colour == Colour::Red { Move::Swap } else { Move::SwapPieces };
            game.play(meant).map_err(|cause| cause.to_string())?;
        }
        let mover = game.position().to_move();
        if colour != mover && !game.is_over() {
            return Err(format!(
                "it is marked as {}'s, but {} is to move",
                name(colour),
                name(mover)
            ));
        }
        self.entry.import_next(mv).map_err(|cause| cause.to_string())
    }

    fn play_word(&mut self, text: &str, at: usize) -> Result<(), Fault> {
        if let Some(colour) = self.colour.take() {
            let played = self.play_as(colour, text);
            return played.map_err(|cause| Fault::in_move(at, &self.entry.game, text, cause));
        }
        let game = &mut self.entry.game;
        let played = if is_number(text) && game.board().cell(text).is_err() {
            Ok(())
        } else if self.is_six && text.eq_ignore_ascii_case("forfeit") {
            game.concede(game.to_move(), Concession::Forfeit)
        } else if self.is_six && text.eq_ignore_ascii_case("swap") {
            self.swap_pieces()
        } else if self.is_transposed {
            Move::parse(game.board(), &transposed::our_name(text)).and_then(|mv| game.play(mv))
        } else {
            Move::parse(game.board(), text).and_then(|mv| game.play(mv))
        };
        played.map_err(|cause| Fault::in_move(at, &self.entry.game, text, cause))
    }

    /// Six also swaps a lone stone of a set-up game, which only a tree can hold.
    fn swap_pieces(&mut self) -> Result<(), MoveError> {
        self.is_transposed = transposed::is_oblong(&self.entry.game);
        let swap = if self.is_transposed { Move::Swap } else { Move::SwapPieces };
        if self.entry.game.setup().is_none() || self.entry.has_tree() {
            return self.entry.game.play(swap);
        }
        let mut tree = self.entry.tree();
        let end = tree.follow(&self.entry.game);
        tree.add(end, Action::Move(swap))?;
        let ignored = std::mem::take(&mut self.entry.ignored);
        self.entry = Entry::from(tree);
        self.entry.ignored = ignored;
        self.entry.warn(crate::entry::LATE_SWAP);
        Ok(())
    }
}

fn name(colour: Colour) -> &'static str {
    ["black", "white"][colour.index()]
}

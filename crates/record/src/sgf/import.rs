//! From the main line of an SGF tree to a refereed game.

use hexkin_core::internal::quoted;
use hexkin_core::{Cell, Colour, Concession, Game, Move, Position, Registry, Rules, Seat, Stone};

use super::dialect::{Dialect, identify};
use super::syntax::{Tree, Value};
use super::{STRUCTURAL, result};
use crate::Entry;
use crate::fault::Fault;

struct Import<'a, 'b> {
    tree: &'b Tree<'a>,
    dialect: Dialect,
    entry: Entry,
    /// The board of a set-up that is under way. It is judged only once it is complete.
    setup: Option<Vec<Option<Stone>>>,
    /// The mover, if a `PL` has named one since the last move.
    named_mover: Option<Colour>,
}

fn is_move(value: &Value<'_>) -> bool {
    matches!(value.name.bytes(), b"B" | b"W")
}

pub(super) fn referee(
    tree: &Tree<'_>,
    registry: &Registry,
    fallback: Option<&Rules>,
) -> Result<Entry, Fault> {
    let (dialect, rules) = identify(tree, registry, fallback)?;
    let entry = Entry::from(Game::new(&rules));
    let mut import = Import { tree, dialect, entry, setup: None, named_mover: None };
    let mut read = 0;
    for node in tree.values.chunk_by(|a, b| a.node == b.node) {
        read += node.len();
        // Within a node the order is free, but the stones come before the move, and notes after.
        node.iter().try_for_each(|value| import.set_up(value))?;
        for value in node.iter().filter(|value| is_move(value)) {
            import.play(value, &tree.values[read..])?;
        }
        node.iter().filter(|value| !is_move(value)).for_each(|value| import.note(value));
    }
    import.finish_setup(None);
    import.take_result();
    if tree.has_variations {
        import.entry.leave_out("variations");
    }
    Ok(import.entry)
}

impl<'a> Import<'a, '_> {
    fn set_up(&mut self, value: &Value<'a>) -> Result<(), Fault> {
        let stone = match value.name.bytes() {
            b"AB" => Some(Stone::Blue),
            b"AW" => Some(Stone::Red),
            b"HN" => Some(Stone::Neutral),
            b"AE" => None,
            b"PL" => {
                self.named_mover =
                    Some(match self.tree.text(value).trim().to_lowercase().as_str() {
                        "b" | "black" | "1" => Colour::Blue,
                        "w" | "white" | "2" => Colour::Red,
                        other => {
                            return Err(Fault::new(
                                value.at,
                                format!("PL is B or W, not {}", quoted(other)),
                            ));
                        }
                    });
                return Ok(());
            }
            _ => return Ok(()),
        };
        let (position, name) = (self.entry.game.position(), self.tree.text(value));
        if !name.trim().is_empty() {
            let cell = position.board().cell(name.trim());
            let cell = cell.map_err(|error| {
                Fault::new(value.at, format!("in the set-up position, {error}"))
            })?;
            self.setup.get_or_insert_with(|| stones_of(position))[cell.index()] = stone;
        }
        Ok(())
    }

    /// Starts the game afresh from the set-up, if there is one. `next` is the colour that moves now.
    fn finish_setup(&mut self, next: Option<Colour>) {
        let (game, named) = (&self.entry.game, self.named_mover.take());
        let is_red_to_begin = game.moves().is_empty() && named == Some(Colour::Red);
        let only_mover = || is_red_to_begin.then(|| stones_of(game.position()));
        let Some(board) = self.setup.take().or_else(only_mover) else { return };
        let stones =
            (0..).map(Cell::new).zip(board).filter_map(|(cell, stone)| Some((cell, stone?)));
        let mover = named.or(next).unwrap_or(game.position().to_move());
        let start = Position::with_stones(game.rules(), stones, mover);
        let (count, first_is_red) =
            (game.moves().len(), game.colour_of(Seat::First) == Colour::Red);
        if count > 0 {
            let warning =
                format!("stones are set up after move {count}, so the game starts from there");
            self.entry.warn(&warning);
            self.entry.notes.truncate(0);
        }
        if first_is_red {
            // In a set-up position the first seat is blue, and each player must keep their colour.
            std::mem::swap(&mut self.entry.notes.first, &mut self.entry.notes.second);
        }
        self.entry.game = Game::from_position(start);
    }

    fn play(&mut self, value: &Value<'a>, later: &[Value<'a>]) -> Result<(), Fault> {
        let mover = |value: &Value<'_>| self.dialect.mover(value.name.bytes() == b"B");
        let (colour, next) = (mover(value), later.iter().find(|value| is_move(value)).map(mover));
        self.finish_setup(Some(colour));
        let text = self.tree.text(value);
        let text = text.trim();
        if text.eq_ignore_ascii_case("forfeit") {
            self.entry.import_concession(colour, Concession::Forfeit);
            return Ok(());
        }
        let mv = self.dialect.read_move(self.entry.game.rules(), text).map(|mv| match (mv, next) {
            // Older files say swap-pieces for a swap of sides. Only the next mover tells.
            (Move::SwapPieces, Some(Colour::Red)) if self.dialect == Dialect::Plain => Move::Swap,
            (Move::Swap, Some(Colour::Blue)) if text.eq_ignore_ascii_case("swap") => {
                Move::SwapPieces
            }
            _ => mv,
        });
        let played = mv.and_then(|mv| self.entry.import_move(colour, mv));
        played.map_err(|cause| Fault::in_move(value.at, &self.entry, text, cause))
    }

    fn note(&mut self, value: &Value<'a>) {
        let name = String::from_utf8_lossy(value.name.bytes());
        if STRUCTURAL.contains(&&*name) {
            return;
        }
        let (text, notes) = (self.tree.text(value).into_owned(), &mut self.entry.notes);
        let number =
            if self.setup.is_some() || name == "RE" { 0 } else { self.entry.game.moves().len() };
        match &*name {
            "PB" => notes.first = Some(text),
            "PW" => notes.second = Some(text),
            "DT" => notes.date = Some(text),
            "C" => match notes.comments.get_mut(&number) {
                Some(earlier) => earlier.extend(["\n", &text]),
                None => drop(notes.comments.insert(number, text)),
            },
            "EV" if text == "null" => {}
            _ => notes
                .sgf
                .entry(number)
                .or_default()
                .entry(name.into_owned())
                .or_default()
                .push(text),
        }
    }

    /// The stated result stays among the notes only if it says more than the game does.
    fn take_result(&mut self) {
        let Some(root) = self.entry.notes.sgf.get_mut(&0) else { return };
        let Some(text) = root.remove("RE").and_then(|mut values| values.pop()) else { return };
        if let Some((winner, how)) = result::read(&self.entry.game, &text) {
            self.entry.state_result(winner, how);
        }
        let (game, sgf) = (&self.entry.game, &mut self.entry.notes.sgf);
        if self.dialect == Dialect::Plain
            && result::write(game, Some(&text)) != result::write(game, None)
        {
            sgf.entry(0).or_default().insert("RE".to_owned(), vec![text]);
        }
        sgf.retain(|_, properties| !properties.is_empty());
    }
}

fn stones_of(position: &Position) -> Vec<Option<Stone>> {
    position.board().cells().map(|cell| position.stone(cell)).collect()
}

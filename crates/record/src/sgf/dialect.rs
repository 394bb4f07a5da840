//! Which game an SGF tree holds, and how it spells colours and cells.

use hexkin_core::internal::quoted;
use hexkin_core::{Cell, Colour, Move, MoveError, Registry, Rules, Site};

use super::syntax::Tree;
use super::{HEX, VERSION};
use crate::fault::{Fault, Problem};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    Plain,
    GolemHex,
    GolemHavannah,
}

const GO: &str = "this is a game of Go, not a connection game";

/// The tree's dialect and rules. `fallback` serves a tree that names no game.
pub(super) fn identify(
    tree: &Tree<'_>,
    registry: &Registry,
    fallback: Option<&Rules>,
) -> Result<(Dialect, Rules), Fault> {
    let header = |name: &str| tree.header(name).map(|text| text.trim().to_lowercase());
    let sized = |game: &str| {
        let size = header("SZ").map_or("11".to_owned(), |size| size.replace(':', "x"));
        format!("{game}:{}", size.replace(',', "?"))
    };
    let (dialect, spec) = match (header("HK"), header("GM").as_deref()) {
        (Some(_), _) if let Some(version) = header("HV").filter(|version| version != VERSION) => {
            let problem = format!(
                "the record has format {}, and this hexkin reads up to {VERSION}",
                quoted(&version)
            );
            return Err(Fault::new(0, problem));
        }
        (Some(spec), _) => (Dialect::Plain, spec),
        (None, Some(number)) if number == HEX.0 => (Dialect::Plain, sized(HEX.1)),
        (None, Some("1")) => return Err(Fault::new(0, GO)),
        (None, Some(other)) => {
            let problem = format!("GM {} is a game that hexkin does not know", quoted(other));
            return Err(Fault::new(0, problem));
        }
        (None, None) => {
            let first = tree.first_move();
            let has_digit = first.is_some_and(|first| first.raw.iter().any(u8::is_ascii_digit));
            let is_from_golem = header("SO").is_some_and(|source| source.contains("littlegolem"));
            let white_begins = first.is_some_and(|first| first.name.bytes() == b"W");
            let has_go_marks = ["KM", "HA"].iter().any(|name| header(name).is_some());
            if has_go_marks
                || first.is_some_and(|first| first.raw.len() == 2) && !has_digit && !white_begins
            {
                return Err(Fault::new(0, GO));
            } else if header("RU").as_deref() == Some("lg") || is_from_golem && has_digit {
                (Dialect::GolemHavannah, sized("havannah"))
            } else if is_from_golem || white_begins && !has_digit && header("AB").is_none() {
                (Dialect::GolemHex, sized(HEX.1))
            } else {
                let rules = fallback.ok_or(Fault { at: 0, problem: Problem::NoSpec })?;
                let name = rules.spec().name();
                (Dialect::Plain, header("SZ").map_or(rules.spec().to_string(), |_| sized(name)))
            }
        }
    };
    Ok((dialect, registry.rules(&spec).map_err(|error| Fault::new(0, error))?))
}

impl Dialect {
    /// Little Golem tags the first mover's stones `W`.
    pub(super) fn mover(self, is_tagged_black: bool) -> Colour {
        if is_tagged_black == (self == Dialect::Plain) { Colour::Blue } else { Colour::Red }
    }

    pub(super) fn read_move(self, rules: &Rules, text: &str) -> Result<Move, MoveError> {
        let is_word = text.len() > 3 && !text.bytes().any(|byte| byte.is_ascii_digit());
        match self {
            _ if text.is_empty() => Ok(Move::Pass),
            Dialect::Plain => Move::parse(rules.board(), text),
            _ if text.eq_ignore_ascii_case("swap") => Ok(Move::SwapPieces),
            _ if is_word => Move::parse(rules.board(), text),
            _ => self
                .golem_cell(rules, text)
                .map(Move::from)
                .ok_or_else(|| MoveError::NoSuchCell { name: text.to_owned(), near: Vec::new() }),
        }
    }

    fn golem_cell(self, rules: &Rules, text: &str) -> Option<Cell> {
        let letter = |byte: &u8| {
            byte.is_ascii_alphabetic().then(|| i32::from(byte.to_ascii_lowercase() - b'a'))
        };
        let site = match (self, text.as_bytes()) {
            (Dialect::GolemHex, [column, row]) => Site::new(letter(column)?, letter(row)?),
            (Dialect::GolemHavannah, [row, ..]) => {
                let y = letter(row)?;
                let number = i32::from(text[1..].parse::<u8>().ok()?);
                Site::new(number - 1 + (y - rules.spec().size() + 1).max(0), y)
            }
            _ => return None,
        };
        rules.board().cell_at(site)
    }
}

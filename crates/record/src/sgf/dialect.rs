//! Which game an SGF tree holds, and how it spells colours and cells.

use hexkin_core::words::quoted;
use hexkin_core::{Cell, Colour, Move, MoveError, Rules, Site};

use super::syntax::{Tree, Value};
use super::{Context, HEX_NUMBER, VERSION};
use crate::HEX;
use crate::fault::{Fault, Problem};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dialect {
    /// Black moves first, and cells have our names or two letters.
    Plain,
    /// KataHex's: Hex written as Go.
    Go,
    /// morat's and Castro's: white moves first.
    Morat,
    /// The first mover's stones are tagged `W`, yet that player is `PB`.
    GolemHex,
    GolemHavannah,
}

pub(crate) const GO: &str = "this is a game of Go, not a connection game";
/// The games that morat and Castro name in `GM`.
const MORAT_GAMES: [&str; 3] = [HEX, "y", "havannah"];
/// Little Golem's other games, as its events name them.
const GOLEM_GAMES: [(&str, &str); 14] = [
    ("amazons", "Amazons"),
    ("breakthrough", "Breakthrough"),
    ("catchup", "Catchup"),
    ("chess", "chess"),
    ("connect6", "Connect6"),
    ("dots", "Dots and Boxes"),
    ("dvonn", "Dvonn"),
    ("gomoku", "Gomoku"),
    ("loa", "Lines of Action"),
    ("lyngk", "Lyngk"),
    ("reversi", "Reversi"),
    ("shogi", "shogi"),
    ("twixt", "TwixT"),
    ("tzaar", "Tzaar"),
];

/// The properties before the first move, or with it.
pub(super) struct Header<'a>(&'a [Value<'a>]);

impl<'a> Header<'a> {
    pub(super) fn of(tree: &'a Tree<'a>) -> Header<'a> {
        Header(tree.header())
    }

    /// A value in small letters.
    pub(super) fn get(&self, name: &str) -> Option<String> {
        let value = self.0.iter().find(|value| value.name == name)?;
        Some(value.text().trim().to_lowercase())
    }

    /// Whether hexkin wrote the file, which then means just what it says.
    pub(super) fn is_own(&self) -> bool {
        self.get("AP").is_some_and(|program| program.starts_with("hexkin"))
    }

    fn first_move(&self) -> Option<&Value<'a>> {
        self.0.iter().find(|value| value.is_move())
    }

    fn begins_with(&self, tag: &str) -> bool {
        self.first_move().is_some_and(|first| first.name == tag)
    }

    fn size(&self) -> Option<String> {
        self.get("SZ").map(|size| size.replace(':', "x").replace(',', "?"))
    }

    fn spec_of(&self, game: &str) -> String {
        format!("{game}:{}", self.size().as_deref().unwrap_or("11"))
    }

    /// The game that the user has named, at the file's size if it has one.
    fn spec_like(&self, rules: &Rules) -> String {
        self.size().map_or_else(|| rules.spec().to_string(), |size| rules.spec().resized(&size))
    }
}

/// The tree's dialect and rules.
pub(super) fn identify(
    tree: &Tree<'_>,
    header: &Header<'_>,
    context: &Context<'_>,
) -> Result<(Dialect, Rules), Fault> {
    let (dialect, spec) = match (header.get("HK"), header.get("GM").as_deref()) {
        (Some(_), _) if let Some(version) = header.get("HV").filter(|found| found != VERSION) => {
            let problem = format!(
                "the record has format {}, and this hexkin reads up to {VERSION}",
                quoted(&version)
            );
            return Err(Fault::new(0, problem));
        }
        (Some(spec), _) => (Dialect::Plain, spec),
        (None, Some(HEX_NUMBER)) if forbids_swap(tree, header) => {
            (Dialect::Plain, header.spec_of(HEX) + ",swap=off")
        }
        (None, Some(HEX_NUMBER)) => (Dialect::Plain, header.spec_of(HEX)),
        (None, Some("1")) => as_go(header, context)?,
        (None, Some("21")) => return Err(Fault::other_game("TwixT")),
        (None, Some(game)) if MORAT_GAMES.contains(&game) => {
            let dialect = if header.begins_with("B") { Dialect::Plain } else { Dialect::Morat };
            (dialect, header.size().map_or(game.to_owned(), |_| header.spec_of(game)))
        }
        (None, Some(other)) => {
            let problem = format!("GM {} is a game that hexkin does not know", quoted(other));
            return Err(Fault::new(0, problem));
        }
        (None, None) => without_game_number(tree, header, context)?,
    };
    let rule_file = header.0.iter().find(|value| value.name == "HKR").map(Value::text);
    let rules = context.registry.stored_rules(&spec, rule_file.as_deref());
    Ok((dialect, rules.map_err(|error| Fault::new(0, error))?))
}

/// PlayHex writes the handicap `N/S`, or one with a half, exactly when the pie rule is off.
fn forbids_swap(tree: &Tree<'_>, header: &Header<'_>) -> bool {
    let is_swap =
        |value: &Value<'_>| value.is_move() && value.text().to_lowercase().contains("swap");
    header.get("HA").is_some_and(|handicap| handicap == "n/s" || handicap.ends_with(".5"))
        && !header.is_own()
        && !tree.all_values().iter().any(is_swap)
}

/// Nothing in the file tells KataHex's Hex from Go, so the user must.
fn as_go(header: &Header<'_>, context: &Context<'_>) -> Result<(Dialect, String), Fault> {
    match context.fallback {
        Some(rules) if rules.spec().name() == HEX => Ok((Dialect::Go, header.spec_like(rules))),
        _ => Err(Fault::new(0, GO)),
    }
}

fn without_game_number(
    tree: &Tree<'_>,
    header: &Header<'_>,
    context: &Context<'_>,
) -> Result<(Dialect, String), Fault> {
    let first = header.first_move();
    let has_digit = first.is_some_and(|first| first.raw.iter().any(u8::is_ascii_digit));
    let is_from_golem = header.get("SO").is_some_and(|source| source.contains("littlegolem"));
    let white_begins = header.begins_with("W") && header.get("AB").is_none();
    if is_from_golem && let Some(name) = other_golem_game(tree, header) {
        return Err(Fault::other_game(name));
    }
    let is_like_go = ["KM", "HA"].iter().any(|name| header.get(name).is_some())
        || first.is_some_and(|first| first.raw.len() == 2 && first.name == "B") && !has_digit;
    if is_like_go && is_from_golem {
        Err(Fault::new(0, GO))
    } else if is_like_go {
        as_go(header, context)
    } else if header.get("RU").as_deref() == Some("lg") || is_from_golem && has_digit {
        Ok((Dialect::GolemHavannah, header.spec_of("havannah")))
    } else if is_from_golem || white_begins && !has_digit {
        Ok((Dialect::GolemHex, header.spec_of(HEX)))
    } else {
        // Castro may leave out GM. In Hex, a white first move may also be one out of turn.
        let rules = context.fallback.ok_or(Fault { at: 0, problem: Problem::NoSpec })?;
        let is_morat = white_begins && rules.spec().name() != HEX && header.get("PL").is_none();
        Ok((if is_morat { Dialect::Morat } else { Dialect::Plain }, header.spec_like(rules)))
    }
}

/// A game outside a tournament has no event, and is known only by its moves.
fn other_golem_game(tree: &Tree<'_>, header: &Header<'_>) -> Option<String> {
    let event = header.get("EV").unwrap_or_default();
    let named = GOLEM_GAMES.iter().find(|(word, _)| event.split('.').any(|part| part == *word));
    if let Some((_, name)) = named {
        return Some(format!("{name} (its event is {})", quoted(&event)));
    }
    let has_two_cells = |value: &Value<'_>| {
        let runs = value.raw.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        value.is_move() && runs.count() == 4
    };
    tree.all_values().iter().find_map(|value| match value {
        _ if value.name == "R" => Some("TwixT".to_owned()),
        _ if has_two_cells(value) => Some("Connect6".to_owned()),
        _ => None,
    })
}

impl Dialect {
    pub(super) fn is_golem(self) -> bool {
        matches!(self, Dialect::GolemHex | Dialect::GolemHavannah)
    }

    /// Our colour for the one that a move or `PL` names.
    pub(super) fn colour(self, tagged: Colour) -> Colour {
        if self.is_golem() || self == Dialect::Morat { tagged.other() } else { tagged }
    }

    /// Our name for a property. If the colours of the moves are exchanged, so are those of all
    /// that goes with them.
    pub(super) fn property(self, name: &str) -> &str {
        const OF_STONES: [[&str; 2]; 6] =
            [["B", "W"], ["AB", "AW"], ["BL", "WL"], ["OB", "OW"], ["TB", "TW"], ["GB", "GW"]];
        const OF_PLAYERS: [[&str; 2]; 3] = [["PB", "PW"], ["BR", "WR"], ["BT", "WT"]];
        let of_players: &[[&str; 2]] = match self {
            Dialect::Plain | Dialect::Go => return name,
            Dialect::Morat => &OF_PLAYERS,
            Dialect::GolemHex | Dialect::GolemHavannah => &[],
        };
        match OF_STONES.iter().chain(of_players).find(|pair| pair.contains(&name)) {
            Some(&[black, white]) if name == black => white,
            Some(&[black, _]) => black,
            None => name,
        }
    }

    pub(super) fn read_move(self, rules: &Rules, text: &str) -> Result<Move, MoveError> {
        let is_word = text.len() > 3 && !text.bytes().any(|byte| byte.is_ascii_digit());
        let is_small = rules.spec().size().max(rules.spec().rows()) <= 19;
        match self {
            _ if text.is_empty() => Ok(Move::Pass),
            Dialect::Go if is_small && text.eq_ignore_ascii_case("tt") => Ok(Move::Pass),
            Dialect::GolemHex | Dialect::GolemHavannah if !is_word => {
                self.read_cell(rules, text).map(Move::from)
            }
            _ => Move::parse(rules.board(), text)
                .or_else(|error| self.read_cell(rules, text).map(Move::from).map_err(|_| error)),
        }
    }

    pub(super) fn read_cell(self, rules: &Rules, text: &str) -> Result<Cell, MoveError> {
        let (board, spec) = (rules.board(), rules.spec());
        // On a board of more than 26 lines, Go's capitals go on where the small letters end.
        let counts_capitals = self == Dialect::Go && spec.size().max(spec.rows()) > 26;
        let letter = |byte: u8| match byte {
            b'A'..=b'Z' if counts_capitals => i32::from(byte - b'A') + 26,
            _ => i32::from(byte.to_ascii_lowercase() - b'a'),
        };
        let site = match (self, text.as_bytes()) {
            (Dialect::GolemHavannah, &[row, ..]) if row.is_ascii_alphabetic() => {
                let (y, number) = (letter(row), text[1..].parse::<u8>().ok());
                number.map(|n| Site::new(i32::from(n) - 1 + (y - spec.size() + 1).max(0), y))
            }
            (Dialect::GolemHavannah, _) => None,
            (_, &[x, y]) if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
                let site = Site::new(letter(x), letter(y));
                let cell = board.find_cell(text).or_else(|| board.find_cell(&site.name()));
                return cell.map_or_else(|| board.cell(text), Ok);
            }
            _ => return board.cell(text),
        };
        site.and_then(|site| board.cell_at(site))
            .ok_or_else(|| MoveError::NoSuchCell { name: text.to_owned(), near: Vec::new() })
    }

    /// A cell, or the cells of a rectangle such as `a1:b2`.
    pub(super) fn read_cells(self, rules: &Rules, text: &str) -> Result<Vec<Cell>, MoveError> {
        let Some((from, to)) = text.split_once(':') else {
            return Ok(vec![self.read_cell(rules, text.trim())?]);
        };
        let site = |name: &str| {
            let site = rules.board().site(self.read_cell(rules, name.trim())?);
            site.ok_or_else(|| MoveError::NoSuchCell { name: text.to_owned(), near: Vec::new() })
        };
        let (from, to) = (site(from)?, site(to)?);
        let sites = (from.y.min(to.y)..=from.y.max(to.y))
            .flat_map(|y| (from.x.min(to.x)..=from.x.max(to.x)).map(move |x| Site::new(x, y)));
        Ok(sites.filter_map(|site| rules.board().cell_at(site)).collect())
    }
}

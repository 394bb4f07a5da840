//! AbstractPlay's game states, and the records that it publishes of finished games.
//!
//! Both number the players by colour: on a swap the site exchanges the two, and lists no move.

use hexkin_core::words::quoted;
use hexkin_core::{
    Colour, Concession, Game, Move, MoveError, Position, Registry, Rules, Seat, Site, Stone, Winner,
};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::Entry;
use crate::fault::Fault;

/// The site's games that hexkin plays, with the sizes that they have there by default.
const GAMES: [(&str, u32); 5] =
    [("hex", 13), ("y", 13), ("havannah", 8), ("atoll", 11), ("nex", 11)];
/// How a record words the variants that are the usual game.
const USUAL: [&str; 3] = ["triangular", "standard", "default"];
/// The numbers in the names of Y's variants with several stones a turn.
const STONES_A_TURN: [&str; 2] = ["12", "134"];

#[derive(Deserialize)]
struct State {
    game: String,
    variants: Option<Vec<String>>,
    stack: Vec<Turn>,
    #[serde(default)]
    winner: Vec<u32>,
}

#[derive(Deserialize)]
struct Turn {
    lastmove: Option<String>,
    #[serde(rename = "_timestamp")]
    timestamp: Option<Value>,
}

#[derive(Deserialize)]
struct Report {
    header: Header,
    moves: Vec<Vec<Option<ListedMove>>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a move must be text, or an object with \"move\"")]
enum ListedMove {
    Text(String),
    Detailed {
        #[serde(rename = "move")]
        text: String,
    },
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
struct Header {
    game: Title,
    #[serde(default)]
    players: Vec<Player>,
    #[serde(default, alias = "pied")]
    pie_invoked: bool,
    event: Option<String>,
    round: Option<Value>,
    date_start: Option<String>,
}

#[derive(Deserialize)]
struct Title {
    name: String,
    variants: Option<Vec<String>>,
}

#[derive(Deserialize)]
struct Player {
    name: Option<String>,
    result: Option<f64>,
}

pub(super) fn is_one(fields: &Map<String, Value>) -> bool {
    fields.contains_key("stack") || fields.contains_key("header")
}

pub(super) fn referee(fields: Map<String, Value>, registry: &Registry) -> Result<Entry, Fault> {
    let mut entry = if fields.contains_key("stack") {
        from_state(super::typed(fields)?, registry)?
    } else {
        from_report(super::typed(fields)?, registry)?
    };
    entry.ignore("AbstractPlay's other fields");
    Ok(entry)
}

fn from_state(state: State, registry: &Registry) -> Result<Entry, Fault> {
    let rules = rules(&state.game, &state.variants.unwrap_or_default(), registry)?;
    let date = state.stack.first().and_then(|start| super::text_of(start.timestamp.as_ref()?));
    let moves = (1..).zip(state.stack.into_iter().skip(1)).map(|(number, turn)| {
        turn.lastmove.ok_or_else(|| Fault::new(0, format!("state {number} has no `lastmove`")))
    });
    let moves = moves.collect::<Result<Vec<String>, Fault>>()?;
    let mut entry = play(&rules, &moves, false, [1, 2].map(|n| state.winner.contains(&n)))?;
    entry.notes.date = date;
    Ok(entry)
}

fn from_report(Report { header, moves }: Report, registry: &Registry) -> Result<Entry, Fault> {
    let rules = rules(&header.game.name, &header.game.variants.unwrap_or_default(), registry)?;
    let moves = moves.into_iter().flatten().flatten();
    let moves: Vec<String> =
        moves.map(|(ListedMove::Text(text) | ListedMove::Detailed { text })| text).collect();
    let player = |colour: Colour| header.players.get(colour.index());
    let winners =
        Colour::BOTH.map(|colour| player(colour).is_some_and(|player| player.result > Some(0.0)));
    let mut entry = play(&rules, &moves, header.pie_invoked, winners)?;
    let [first, second] = Seat::BOTH
        .map(|seat| player(entry.game.colour_of(seat)).and_then(|player| player.name.clone()));
    (entry.notes.first, entry.notes.second, entry.notes.date) = (first, second, header.date_start);
    entry.set_root_property("EV", header.event);
    entry.set_root_property("RO", header.round.as_ref().and_then(super::text_of));
    Ok(entry)
}

/// A state names a size as `size-9`. A record does so in its user's language, as `9x9 board` or
/// `Brett der Größe 9`, so there only the number tells.
fn size_in<'a>(game: &str, variant: &'a str) -> Option<&'a str> {
    let mut numbers = variant.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty());
    let size = numbers.next()?;
    let counts_stones = variant.contains('*') || game == "y" && STONES_A_TURN.contains(&size);
    let is_size = variant.contains("size") || variant.contains("board") || !counts_stones;
    (is_size && numbers.all(|other| other == size)).then_some(size)
}

fn rules(game: &str, variants: &[String], registry: &Registry) -> Result<Rules, Fault> {
    let Some(&(name, default)) =
        GAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(game.trim()))
    else {
        return Err(Fault::other_game(quoted(game)));
    };
    let mut size = default.to_string();
    for variant in variants {
        let words = variant.to_lowercase();
        match size_in(name, &words) {
            Some(number) => number.clone_into(&mut size),
            _ if words.is_empty() || words.contains('#') => {}
            _ if USUAL.iter().any(|usual| words.contains(usual)) => {}
            _ => {
                let variant = format!("{} in the variant {}", quoted(game), quoted(variant));
                return Err(Fault::other_game(variant));
            }
        }
    }
    registry.rules(&format!("{name}:{size}")).map_err(|error| Fault::new(0, error))
}

/// `winners` is by colour. In a draw both are.
fn play(
    rules: &Rules,
    moves: &[String],
    is_swapped: bool,
    winners: [bool; 2],
) -> Result<Entry, Fault> {
    let mut entry = Entry::from(Game::new(rules));
    let mut how = Concession::Resignation;
    for (index, text) in moves.iter().enumerate() {
        let loser = match winners {
            [true, false] => Colour::Red,
            [false, true] => Colour::Blue,
            _ => entry.game.position().to_move(),
        };
        match text.trim().to_lowercase().as_str() {
            "resign" => entry.import_concession(loser, how),
            "timeout" => {
                how = Concession::Time;
                entry.import_concession(loser, how);
            }
            "draw" => entry.state_result(Winner::Draw, how),
            "abandoned" => entry.ignore("that the game was abandoned"),
            name => read_move(entry.game.position(), name)
                .and_then(|mv| entry.import_next(mv))
                .and_then(|()| match index {
                    0 if is_swapped => entry.import_next(Move::Swap),
                    _ => Ok(()),
                })
                .map_err(|cause| Fault::in_move(0, &entry.game, text, cause))?,
        }
    }
    match winners {
        [true, true] => entry.state_result(Winner::Draw, how),
        [true, false] => entry.state_result(entry.game.seat_of(Colour::Blue).into(), how),
        [false, true] => entry.state_result(entry.game.seat_of(Colour::Red).into(), how),
        [false, false] => {}
    }
    Ok(entry)
}

fn read_move(position: &Position, text: &str) -> Result<Move, MoveError> {
    let (board, spec) = (position.board(), position.rules().spec());
    let lettered_row = || {
        let (letter, number) = text.split_at_checked(1)?;
        let row = letter.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
        Some((i32::from(row), i32::from(number.parse::<u8>().ok()?)))
    };
    // The site numbers the cells of every row from 1, wherever the row begins.
    let site = match (spec.name(), text.strip_prefix('*')) {
        ("nex", Some(cells)) => {
            // One version sorted the cells, so only the board tells which are neutral.
            let is_neutral = |name: &&str| {
                board
                    .cell(name.trim())
                    .is_ok_and(|cell| position.stone(cell) == Some(Stone::Neutral))
            };
            let (neutral, own): (Vec<&str>, Vec<&str>) = cells.split(',').partition(is_neutral);
            let taken = neutral.join("+");
            return Move::parse(board, &[&[taken.as_str()], &own[..]].concat().join("/"));
        }
        ("havannah", _) => lettered_row()
            .map(|(row, number)| Site::new(row, number - 1 + (row - spec.size() + 1).max(0))),
        ("y", _) => lettered_row().map(|(row, number)| Site::new(number - 1, row - number + 1)),
        _ => return Move::parse(board, &text.replace(',', "/")),
    };
    let cell = site.and_then(|site| board.cell_at(site));
    cell.map(Move::from)
        .ok_or_else(|| MoveError::NoSuchCell { name: text.to_owned(), near: Vec::new() })
}

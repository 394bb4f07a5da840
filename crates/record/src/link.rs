//! Links to HexWorld and trmph, which hold a whole game of Hex. They are parsed, never opened.

use hexkin_core::words::quoted;
use hexkin_core::{Colour, Concession, Game, Move, MoveError, Registry};

use crate::fault::{Fault, Parsed};
use crate::text::{after, decode, run_of};
use crate::{Entry, HEX, transposed};

/// The size of a HexWorld link that names none.
const DEFAULT_SIZE: &str = "11";

#[derive(Clone, Copy, PartialEq)]
enum Host {
    HexWorld,
    Trmph,
}

fn host(text: &[u8]) -> Option<Host> {
    let text = after(text, "https://").or_else(|| after(text, "http://")).unwrap_or(text);
    let text = after(text, "www.").unwrap_or(text);
    let hosts = [("hexworld.org/board", Host::HexWorld), ("trmph.com/hex/board", Host::Trmph)];
    hosts.into_iter().find_map(|(start, host)| after(text, start).map(|_| host))
}

pub(crate) fn starts(text: &[u8]) -> bool {
    host(text).is_some()
}

/// Whether the text is a link to HexWorld, trmph or a published page, which [`read_games`](crate::read_games) reads.
pub fn is_link(text: &str) -> bool {
    let text = text.trim_start_matches(['<', ' ']).as_bytes();
    starts(text) || crate::is_page_link(text)
}

/// A HexWorld link may go on after its viewer's cursor.
pub(crate) fn read(text: &[u8], registry: &Registry, passes_cursor: bool) -> Parsed {
    let length = run_of(text, |byte| byte.is_ascii_graphic() && !b"<>\"')]".contains(&byte));
    let link = decode(&text[..length]);
    let link = [("%23", "#"), ("%2C", ","), ("%2c", ","), ("%3A", ":"), ("%3a", ":")]
        .iter()
        .fold(link.trim_end_matches(['.', ';', '!', '?']).to_owned(), |link, (code, sign)| {
            link.replace(code, sign)
        });
    Parsed::new(length, referee(&link, host(text) == Some(Host::Trmph), passes_cursor, registry))
}

fn referee(
    link: &str,
    is_trmph: bool,
    passes_cursor: bool,
    registry: &Registry,
) -> Result<Entry, Fault> {
    let game = link.split_once('#').map_or("", |(_, game)| game);
    let mut parts = game.splitn(3, ',');
    let head = parts.next().unwrap_or_default();
    let size =
        &head[..run_of(head.as_bytes(), |byte| byte.is_ascii_digit() || b"xX".contains(&byte))];
    let size = match size {
        "" if !is_trmph && game.contains(',') => DEFAULT_SIZE,
        "" => return Err(Fault::new(0, "the link holds no game: a size must follow its #")),
        size => size,
    };
    let rules = registry.rules(&format!("{HEX}:{size}")).map_err(|error| Fault::new(0, error))?;
    let mut entry = Entry::from(Game::new(&rules));
    let (before, mut rest) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
    // In a sentence, a comma may follow the link.
    rest = rest.trim_end_matches(',');
    if !passes_cursor && !std::mem::take(&mut rest).is_empty() {
        entry.leave_out("the moves after the link's cursor");
    }
    let mut tokens = tokens(before).chain(tokens(rest)).peekable();
    let (mut is_opening, mut is_transposed) = (is_trmph, false);
    while let Some(token) = tokens.next() {
        let is_swapped = std::mem::take(&mut is_opening)
            && tokens.next_if(|next| next.eq_ignore_ascii_case(token)).is_some();
        let played = if is_swapped {
            turn_red(&mut entry.game, token).map_err(|error| error.to_string())
        } else if token == ":s" && transposed::is_oblong(&entry.game) {
            is_transposed = true;
            play(&mut entry, ":S", false)
        } else {
            play(&mut entry, token, is_transposed)
        };
        played.map_err(|cause| Fault::in_move(0, &entry.game, token, cause))?;
    }
    Ok(entry)
}

/// The moves, which stand with nothing between them.
fn tokens(mut moves: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let length = match moves.as_bytes() {
            [] => return None,
            [b':', b'r' | b'f' | b'R' | b'F', _, ..] => 3,
            [b':', _, ..] => 2,
            bytes => {
                let letters = run_of(bytes, |byte| byte.is_ascii_alphabetic());
                (letters + run_of(&bytes[letters..], |byte| byte.is_ascii_digit())).max(1)
            }
        };
        let token;
        (token, moves) = moves.split_at(length);
        Some(token)
    })
}

/// trmph's swap leaves the stone where it is, so ours must be played on its mirror image.
fn turn_red(game: &mut Game, name: &str) -> Result<(), MoveError> {
    let image = game.rules().mirror(game.board().cell(name)?).ok_or(MoveError::NoMirror)?;
    game.play(image.into())?;
    game.play(Move::SwapPieces)
}

/// On a board that is transposed, black has our red's sides.
fn play(entry: &mut Entry, token: &str, is_transposed: bool) -> Result<(), String> {
    let token = &if is_transposed { transposed::our_name(token) } else { token.to_owned() };
    let is_black = token.ends_with(['b', 'B']);
    let colour = if is_black == is_transposed { Colour::Red } else { Colour::Blue };
    let mv = match token.as_bytes() {
        b":s" => Move::SwapPieces,
        b":S" => Move::Swap,
        b":p" | b":P" => Move::Pass,
        [b':', kind, b'b' | b'w' | b'B' | b'W'] => {
            let resigns = kind.eq_ignore_ascii_case(&b'r');
            entry.import_concession(
                colour,
                if resigns { Concession::Resignation } else { Concession::Forfeit },
            );
            return Ok(());
        }
        [b':', ..] => return Err(format!("a link has no move {}", quoted(token))),
        _ => entry.game.board().cell(token).map_err(|error| error.to_string())?.into(),
    };
    entry.import_next(mv).map_err(|error| error.to_string())
}

/// A HexWorld link. A loss on time has no sign there.
pub(crate) fn write(game: &Game) -> String {
    let size = game.rules().spec().size_text('x');
    let mut link = format!("https://hexworld.org/board/#{size}c1,");
    for mv in game.moves() {
        match mv {
            Move::SwapPieces => link += ":s",
            Move::Swap => link += ":S",
            Move::Pass => link += ":p",
            Move::Resign => {}
            _ => link += &mv.text(game.board()),
        }
    }
    let winner = game.winner().and_then(|winner| winner.seat());
    let loser = if winner == Some(game.seat_of(Colour::Blue)) { 'w' } else { 'b' };
    match game.concession() {
        Some(Concession::Resignation) => format!("{link}:r{loser}\n"),
        Some(Concession::Forfeit) => format!("{link}:f{loser}\n"),
        _ => link + "\n",
    }
}

//! The words of a line that a person has typed, and whether they are moves or prose.

use hexkin_core::{Board, Colour, Move};

use crate::text::run_of;

pub(super) const MOVE_WORDS: [&str; 5] = ["swap", "swap-sides", "swap-pieces", "pass", "resign"];
/// Words by which a label says that moves follow it.
const LABELS: [&str; 7] = ["moves", "move", "game", "opening", "record", "played", "sequence"];
const TIME_UNITS: [&str; 12] =
    ["ms", "s", "sec", "secs", "second", "seconds", "m", "min", "mins", "minute", "minutes", "h"];
const MAX_TIME_LENGTH: usize = 32;

#[derive(PartialEq)]
pub(super) enum Line {
    Blank,
    Moves,
    Prose,
}

/// Whether this is a time such as `12 s`, `1m20s` or `0:12`.
fn is_time(text: &str) -> bool {
    let is_numeric = |c: char| c.is_ascii_digit() || ".,:".contains(c);
    let mut rest = text.trim();
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(|c| !is_numeric(c)).unwrap_or(rest.len()));
        let after = after.trim_start();
        let (unit, after) = after.split_at(run_of(after.as_bytes(), |b| b.is_ascii_alphabetic()));
        let has_unit = TIME_UNITS.iter().any(|known| known.eq_ignore_ascii_case(unit));
        let is_clock = unit.is_empty() && number.contains(':');
        if !number.ends_with(|c: char| c.is_ascii_digit()) || !has_unit && !is_clock {
            return false;
        }
        rest = after.trim_start();
    }
    !text.trim().is_empty()
}

/// What stands before and after the first time in brackets.
pub(super) fn split_at_time(line: &str) -> Option<(&str, &str)> {
    memchr::memchr3_iter(b'(', b'[', b'{', line.as_bytes()).find_map(|open| {
        let inside = &line[open + 1..];
        let close = inside.bytes().take(MAX_TIME_LENGTH).position(|byte| b")]}".contains(&byte))?;
        is_time(&inside[..close]).then(|| (&line[..open], &inside[close + 1..]))
    })
}

pub(super) fn without_comment(line: &str) -> &str {
    line.split('#').next().unwrap_or_default()
}

/// The words of a line, without its comment, times and punctuation.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(without_comment(line));
    let between_times = std::iter::from_fn(move || {
        let text = rest.take()?;
        let Some((before, after)) = split_at_time(text) else { return Some(text) };
        rest = Some(after);
        Some(before)
    });
    let is_gap = |c: char| c.is_whitespace() || ",;.:()[]{}|!*\"'`<>…–—→•\u{feff}".contains(c);
    let words = between_times.flat_map(move |text| text.split(is_gap)).flat_map(|word| {
        // A hyphen parts two moves, unless it is the one in swap-pieces.
        let is_whole = word.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("swap-"));
        word.split(move |c: char| c == '-' && !is_whole)
    });
    words.map(|word| word.trim_end_matches('?')).filter(|word| !word.is_empty())
}

pub(super) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_move_word(word: &str) -> bool {
    MOVE_WORDS.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// What follows the name of a cell on some board, if the text begins with one.
fn after_cell(text: &str) -> Option<&str> {
    let letters = run_of(text.as_bytes(), |byte| byte.is_ascii_alphabetic());
    let digits = run_of(&text.as_bytes()[letters..], |byte| byte.is_ascii_digit());
    ((1..=2).contains(&letters) && digits > 0).then(|| &text[letters + digits..])
}

/// Whether a word is a move on this board, or has the form of one on some board.
pub(super) fn is_move_like(word: &str, board: Option<&Board>) -> bool {
    let first_cell = word.split(['/', '+', '?']).next().unwrap_or_default();
    after_cell(first_cell).is_some_and(|rest| rest.len() <= 1)
        || is_move_word(word)
        || board.is_some_and(|board| Move::parse(board, word).is_ok())
}

/// Whether a word is several cells with nothing between them, as `a5d7f3` is.
pub(super) fn is_run_of_cells(word: &str) -> bool {
    let rests = std::iter::successors(after_cell(word), |rest| after_cell(rest));
    rests.skip(1).last().is_some_and(|rest| rest.len() <= 1)
}

/// The first cell of such a word, and the rest. On some boards a letter follows a cell's number.
pub(super) fn split_run<'a>(word: &'a str, board: &Board) -> (&'a str, &'a str) {
    let end = word.len() - after_cell(word).map_or(0, str::len);
    let is_cell = |&end: &usize| word.get(..end).is_some_and(|name| board.cell(name).is_ok());
    word.split_at([end, end + 1].into_iter().find(is_cell).unwrap_or(end))
}

/// The colour that a data set writes before a move, or after the last one for the winner.
pub(super) fn colour_of(word: &str, board: Option<&Board>) -> Option<Colour> {
    let is = |names: [&str; 2]| names.iter().any(|name| name.eq_ignore_ascii_case(word));
    let names = [(Colour::Blue, ["b", "black"]), (Colour::Red, ["w", "white"])];
    let (colour, _) = names.into_iter().find(|&(_, names)| is(names))?;
    board.is_none_or(|board| Move::parse(board, word).is_err()).then_some(colour)
}

/// The words of a line that stand for moves, if it is a line of moves: not the moves' numbers or
/// colours.
fn moves_of<'a>(line: &'a str, board: Option<&Board>) -> impl Iterator<Item = &'a str> {
    let mut words = words(line).peekable();
    let mut has_colours = false;
    std::iter::from_fn(move || {
        loop {
            let word = words.next()?;
            let is_colour = colour_of(word, board).is_some()
                && words.peek().map_or(has_colours, |next| is_move_like(next, board));
            has_colours |= is_colour;
            if !is_colour && (!is_number(word) || board.is_some_and(|b| b.cell(word).is_ok())) {
                return Some(word);
            }
        }
    })
}

fn is_moves(word: &str, board: Option<&Board>) -> bool {
    is_move_like(word, board) || is_run_of_cells(word)
}

/// A line is moves if it begins with one or is half made of them, so that a typo in it is an error
/// and not prose.
pub(super) fn kind_of(line: &str, board: Option<&Board>) -> Line {
    let likeness: Vec<bool> =
        moves_of(line, board).take(16).map(|word| is_moves(word, board)).collect();
    match likeness.first() {
        None => Line::Blank,
        Some(true) => Line::Moves,
        _ if 2 * likeness.iter().filter(|&&is| is).count() >= likeness.len() => Line::Moves,
        _ => Line::Prose,
    }
}

/// Whether a line begins with nothing but moves.
pub(super) fn is_only_moves(line: &str, board: Option<&Board>) -> bool {
    moves_of(line, board).take(8).all(|word| is_moves(word, board))
        && kind_of(line, board) == Line::Moves
}

/// A label and the moves after it, as in `Moves: c1`. A label that does not speak of moves needs
/// two after it, since one may as well be a name or a room.
pub(super) fn split_label<'a>(line: &'a str, board: Option<&Board>) -> Option<(&'a str, &'a str)> {
    let (label, moves) = without_comment(line).split_once(':')?;
    let is_colour = colour_of(label.trim(), board).is_some();
    if is_colour
        || kind_of(label, board) != Line::Prose
        || words(label).any(|word| is_move_like(word, board))
    {
        return None;
    }
    let is_list = if LABELS.iter().any(|known| has_word(label, known)) {
        moves_of(moves, board).next().is_some_and(|word| is_moves(word, board))
    } else {
        is_only_moves(moves, board) && words(moves).filter(|word| !is_number(word)).nth(1).is_some()
    };
    is_list.then_some((label, moves))
}

pub(super) fn has_word(text: &str, wanted: &str) -> bool {
    words(text).any(|word| word.eq_ignore_ascii_case(wanted))
}

/// A letter and a number in any script: full-width, or with a Cyrillic letter that looks like ours.
fn is_cell_in_any_script(word: &str) -> bool {
    let number = word.strip_prefix(char::is_alphabetic).unwrap_or_default();
    !number.is_empty() && number.chars().all(char::is_numeric)
}

/// Whether a line is only letters and numbers that stand apart, as in `a 1, b 2`.
fn is_spaced_cells(line: &str) -> bool {
    let is_letter = |word: &str| matches!(word.as_bytes(), [byte] if byte.is_ascii_alphabetic());
    let is_cell = |(letter, number)| is_letter(letter) && is_number(number);
    words(line).all(|word| is_letter(word) || is_number(word))
        && words(line).zip(words(line).skip(1)).any(is_cell)
}

/// Whether skipping a line might lose a move. That takes in the rest of a link that was broken in
/// two, and the rest of an SGF game that was closed too early.
pub(crate) fn may_hold_move(line: &str, board: Option<&Board>) -> bool {
    // In a sentence, "pass" and "swap" are just words.
    let is_short = words(line).filter(|word| !is_number(word)).nth(2).is_none();
    let is_cells = |word: &str| {
        std::iter::successors(after_cell(word), |rest| after_cell(rest)).any(str::is_empty)
    };
    let is_move = |word: &str| match word {
        _ if is_move_word(word) => is_short,
        _ => is_move_like(word, board) || is_cells(word) || is_cell_in_any_script(word),
    };
    // Only a line that begins with # is sure to be a comment: prose has "game #2".
    !line.trim_start().starts_with('#') && line.split('#').flat_map(words).any(is_move)
        || is_spaced_cells(line)
        || [";B[", ";W[", ";b[", ";w["].iter().any(|node| line.contains(node))
}

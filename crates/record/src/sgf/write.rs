//! A game as SGF.

use hexkin_core::{Colour, Game, Move, Notes, Position, Stone};

use super::{HEX, STRUCTURAL, VERSION, result};

/// The notes that have a place of their own.
const PLACED: [&str; 5] = ["PB", "PW", "DT", "RE", "C"];

pub(super) fn tag(colour: Colour) -> &'static str {
    ["B", "W"][colour.index()]
}

fn add(sgf: &mut String, name: &str, values: impl IntoIterator<Item = impl AsRef<str>>) {
    for (index, value) in values.into_iter().enumerate() {
        sgf.extend([if index == 0 { name } else { "" }, "["]);
        // A semicolon is escaped so that no text looks like the start of another game.
        for c in value.as_ref().replace("\r\n", "\n").chars() {
            sgf.extend(matches!(c, ']' | '\\' | ';').then_some('\\'));
            sgf.push(c);
        }
        sgf.push(']');
    }
}

fn add_notes(sgf: &mut String, notes: &Notes, number: usize) {
    for (name, values) in notes.sgf.get(&number).into_iter().flatten() {
        let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
        if is_name
            && name.len() <= 8
            && !STRUCTURAL.iter().chain(&PLACED).any(|taken| taken == name)
        {
            add(sgf, name, values);
        }
    }
    add(sgf, "C", notes.comments.get(&number));
}

/// The stones in which a set-up differs from the start of the game. HexGui wants them in a node
/// of their own.
fn add_setup(sgf: &mut String, setup: &Position) {
    let (board, start) = (setup.board(), Position::new(setup.rules()));
    sgf.push(';');
    let kinds = [Some(Stone::Blue), Some(Stone::Red), Some(Stone::Neutral), None];
    for (name, kind) in ["AB", "AW", "HN", "AE"].into_iter().zip(kinds) {
        let cells =
            board.cells().filter(|&cell| setup.stone(cell) == kind && start.stone(cell) != kind);
        add(sgf, name, cells.map(|cell| board.name(cell)));
    }
    add(sgf, "PL", [tag(setup.to_move())]);
}

pub(crate) fn write(game: &Game, notes: &Notes) -> String {
    let spec = game.rules().spec();
    let mut sgf = format!("(;FF[4]CA[UTF-8]AP[hexkin:{}]", env!("CARGO_PKG_VERSION"));
    if spec.name() == HEX.1 {
        sgf += &format!("GM[{}]SZ[{}]", HEX.0, spec.size_text(':'));
    }
    if spec.name() != HEX.1 || spec.to_string().contains(',') {
        add(&mut sgf, "HK", [spec.to_string()]);
        add(&mut sgf, "HV", [VERSION]);
    }
    add(&mut sgf, "PB", &notes.first);
    add(&mut sgf, "PW", &notes.second);
    add(&mut sgf, "DT", &notes.date);
    let stated = notes.sgf.get(&0).and_then(|root| root.get("RE")?.last());
    add(&mut sgf, "RE", result::write(game, stated.map(String::as_str)));
    add_notes(&mut sgf, notes, 0);
    game.setup().into_iter().for_each(|setup| add_setup(&mut sgf, setup));

    let mut mover = game.setup().map_or(Colour::Blue, Position::to_move);
    for (number, &mv) in (1..).zip(game.moves()) {
        sgf.push(';');
        add(&mut sgf, tag(mover), [mv.text_for_others(game.board())]);
        add_notes(&mut sgf, notes, number);
        mover = if mv == Move::Swap { mover } else { mover.other() };
    }
    sgf + ")\n"
}

//! SGF's `RE`, which names the colour that won, not the seat.

use hexkin_core::tree::Action;
use hexkin_core::{Colour, Concession, Game, Winner};

pub(super) fn tag(colour: Colour) -> &'static str {
    ["B", "W"][colour.index()]
}

/// The result that a value states, if any.
pub(super) fn read(text: &str) -> Option<Action> {
    let text = text.trim().to_lowercase();
    let (who, why) = text.split_once('+').unwrap_or((&text, ""));
    let loser = match who.trim() {
        "b" | "black" => Colour::Red,
        "w" | "white" => Colour::Blue,
        "0" | "draw" => return Some(Action::Draw),
        _ => return None,
    };
    let how = match why.trim().chars().next() {
        Some('t') => Concession::Time,
        Some('f') => Concession::Forfeit,
        _ => Concession::Resignation,
    };
    Some(Action::Concede(loser, how))
}

/// Who has won by a result that was read, and how.
pub(super) fn in_game(result: &Action, game: &Game) -> (Winner, Concession) {
    match *result {
        Action::Concede(loser, how) => (game.seat_of(loser.other()).into(), how),
        _ => (Winner::Draw, Concession::Resignation),
    }
}

pub(super) const DRAW: &str = "0";

pub(super) fn win(winner: Colour, how: Option<Concession>) -> String {
    let why = match how {
        None => "",
        Some(Concession::Time) => "Time",
        Some(Concession::Resignation) => "Resign",
        Some(_) => "Forfeit",
    };
    format!("{}+{why}", tag(winner))
}

/// The game's result. What its source said is kept for as long as that is true, unless it is a
/// colour in a spelling that SGF lacks.
pub(super) fn write(game: &Game, source: Option<&str>) -> Option<String> {
    let still_holds = |text: &&str| match read(text).map(|result| in_game(&result, game)) {
        None => game.winner().is_none(),
        Some((winner, how)) => {
            game.winner() == Some(winner)
                && game.concession().is_none_or(|conceded| conceded == how)
                && (text.starts_with("B+") || text.starts_with("W+") || *text == "Draw")
        }
    };
    if let Some(text) = source.filter(still_holds) {
        return Some(text.to_owned());
    }
    let verdict = game.verdict()?;
    Some(match verdict.winner.seat() {
        Some(seat)
            if let Some([blue, red]) = verdict.score
                && blue != red =>
        {
            format!("{}{}", win(game.colour_of(seat), None), blue.abs_diff(red))
        }
        Some(seat) => win(game.colour_of(seat), game.concession()),
        None => DRAW.to_owned(),
    })
}

//! SGF's `RE`, which names the colour that won, not the seat.

use hexkin_core::{Colour, Concession, Game, Winner};

/// The result that a value states, if any.
pub(super) fn read(game: &Game, text: &str) -> Option<(Winner, Concession)> {
    let text = text.trim().to_lowercase();
    let (who, why) = text.split_once('+').unwrap_or((&text, ""));
    let winner = match who.trim() {
        "b" | "black" => game.seat_of(Colour::Blue).into(),
        "w" | "white" => game.seat_of(Colour::Red).into(),
        "0" | "draw" => Winner::Draw,
        _ => return None,
    };
    let how = match why.trim().chars().next() {
        Some('t') => Concession::Time,
        Some('f') => Concession::Forfeit,
        _ => Concession::Resignation,
    };
    Some((winner, how))
}

/// The game's result. What its source said is kept for as long as that is true.
pub(super) fn write(game: &Game, source: Option<&str>) -> Option<String> {
    let still_holds = |text: &&str| {
        let stated = read(game, text);
        stated.map(|(winner, _)| winner) == game.winner()
            && game.concession().is_none_or(|how| stated.map(|(_, how)| how) == Some(how))
    };
    if let Some(text) = source.filter(still_holds) {
        return Some(text.to_owned());
    }
    let Some(seat) = game.winner()?.seat() else { return Some("0".to_owned()) };
    let why = match game.concession() {
        None => "",
        Some(Concession::Time) => "Time",
        Some(Concession::Resignation) => "Resign",
        Some(_) => "Forfeit",
    };
    Some(format!("{}+{why}", super::write::tag(game.colour_of(seat))))
}

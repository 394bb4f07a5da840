//! Words that several activities share. Users' text in them is not escaped.

mod handout;
mod rules;
mod screen;

pub use hexkin_core::words::percent;
use hexkin_core::words::probability;
use hexkin_core::{Game, Move, Notes, Rng, Rules, Seat, Winner};
use hexkin_engine::{Analysis, PlayerSpec, Proof};

use crate::store::writable_cache_folder;
pub use handout::handout;
pub use rules::{option_text, rule_sheet};
pub use screen::Screen;

/// A name from a record is cut to so many characters.
const MAX_NAME_LENGTH: usize = 40;

/// Each command's word or key, what follows it, and what it does.
pub type Entries = [(&'static str, &'static str, &'static str)];

/// A list of commands or keys, one to a line.
pub fn table(entries: &Entries) -> String {
    let line = |(name, argument, help): &(&str, &str, &str)| {
        format!("  {:15}{help}\n", format!("{name} {argument}"))
    };
    entries.iter().map(line).collect()
}

/// A line's first word in small letters, and the rest.
pub fn split(line: &str) -> (String, &str) {
    let (word, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (word.to_lowercase(), rest.trim())
}

/// A legal move, to show how one is written.
pub fn example_move(game: &Game) -> String {
    game.position().random_move(&mut Rng::new(3)).unwrap_or(Move::Resign).text(game.board())
}

/// The mover's win probability after a move, or in words the result that is proved for it.
pub fn chance(value: f64, proved: Option<Winner>, mover: Seat) -> String {
    match proved.map(Winner::seat) {
        None => probability(value, false),
        Some(Some(winner)) if winner == mover => "proved win".to_owned(),
        Some(Some(_)) => "proved loss".to_owned(),
        Some(None) => "proved draw".to_owned(),
    }
}

/// "1 move" or "3 moves".
pub fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// A player's spec as a name. Its options, which may hold a path or a command, are left out.
pub fn player_name(spec: &str) -> String {
    match spec.split(',').next().unwrap_or(spec).split_once(':').unwrap_or((spec, "")) {
        ("human", _) => "You".to_owned(),
        ("gtp", _) => "Engine".to_owned(),
        ("mcts", _) => "Computer".to_owned(),
        ("level", number) => format!("Level {number}"),
        (name, _) => name.get(..1).unwrap_or("").to_uppercase() + name.get(1..).unwrap_or(""),
    }
}

/// The players' names by seat, if a record has any. A game that was played here has their specs.
pub fn names(notes: &Notes) -> Option<[String; 2]> {
    let names = [&notes.first, &notes.second].map(Option::as_deref);
    let is_own = names.iter().flatten().any(|name| ["human", "guest"].contains(name));
    let name = |seat: Seat| match names[seat.index()] {
        Some(_) if is_own && names[0] == names[1] => format!("Player {}", seat.index() + 1),
        Some(spec) if is_own => player_name(spec),
        name => name.unwrap_or("unnamed").chars().take(MAX_NAME_LENGTH).collect(),
    };
    names.iter().any(Option::is_some).then(|| Seat::BOTH.map(name))
}

/// The best move as a hint. It speaks of the position, so a proof for that move alone is a lower bound.
pub fn hint(game: &Game, analysis: &Analysis) -> String {
    let (best, mover) = (&analysis.moves[0], game.to_move());
    let outlook = match best.proof.map(Proof::winner).map(Winner::seat) {
        Some(Some(winner)) if winner == mover => "It is proved to win".to_owned(),
        Some(None) if best.proof != analysis.proof => "It gives at least a draw".to_owned(),
        Some(None) => "It is proved to draw".to_owned(),
        Some(_) if best.proof == analysis.proof => "Every move loses against best play".to_owned(),
        _ => format!("Your chance is then {}", probability(best.value, false)),
    };
    let threat = crate::Explanation::threat_in_words(game).map(|threat| format!(" {threat}"));
    format!("Try {}. {outlook}.{}", best.mv.text(game.board()), threat.unwrap_or_default())
}

/// The name that the program was started by.
pub fn program_name() -> String {
    let invoked = std::path::PathBuf::from(std::env::args_os().next().unwrap_or_default());
    invoked.file_stem().map_or("hexkin".into(), |name| name.display().to_string())
}

/// Before a game against the computer's usual weights: that they have not learned it, and where
/// there is a command line that `can_learn`, how to teach them.
pub fn unlearned(rules: &Rules, players: &[PlayerSpec], can_learn: bool) -> Option<String> {
    let has_not_learned =
        |spec: &PlayerSpec| spec.asks_for_builtin_weights() && spec.has_learned(rules) == Ok(false);
    players.iter().any(has_not_learned).then(|| {
        let advice = match can_learn.then(writable_cache_folder) {
            None => String::new(),
            Some(Ok(_)) => {
                format!(" To teach it, run: {} train {}", program_name(), rules.typed_spec())
            }
            Some(Err(error)) => format!(" What it learns could not be kept: {error:#}"),
        };
        format!("The computer has not learned these rules, so it may play badly.{advice}")
    })
}

/// A page that needs no other file and no script. The title and the body are HTML already.
pub(crate) fn document(title: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
         <title>{title}</title><style>{}</style></head>\n<body><h1>{title}</h1>\n{body}</body></html>\n",
        include_str!("page.css")
    )
}

//! The engine's proved [`Reason`]s as plain sentences, each with its marks for the board.

use hexkin_core::words::listed;
use hexkin_core::{Cell, Colour, Game, Move, Position};
use hexkin_engine::Reason;

/// A sentence names so many cells at most. The marks show them all.
const MAX_NAMED: usize = 6;

/// One proved fact about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// It in words.
    pub sentence: String,
    /// The empty cells that it is about, each with a character to draw there.
    pub marks: Vec<(Cell, char)>,
}

impl Explanation {
    /// All that can be shown of a position, the most pressing first.
    pub fn all_of(game: &Game) -> Vec<Explanation> {
        Reason::all_of(game).iter().filter_map(|reason| Explanation::of(game, reason)).collect()
    }

    /// What the mover is up against, if the opponent threatens to win. It needs no marks.
    pub fn threat_in_words(game: &Game) -> Option<String> {
        Reason::all_of(game).iter().find_map(|reason| match reason {
            Reason::Threat(_) => Some(Explanation::of(game, reason)?.sentence),
            Reason::MustPlay(cells) if (1..=MAX_NAMED).contains(&cells.len()) => {
                let names = cells.iter().map(|&cell| game.board().name(cell));
                Some(format!("Any move but {} loses by force.", listed(names, "or")))
            }
            _ => None,
        })
    }

    /// Why the game's last move loses, if that can be shown.
    pub fn of_refutation(game: &Game) -> Option<Explanation> {
        let (winner, &(_, mover)) = (game.position().to_move(), game.movers().last()?);
        let wins = |reason: &Reason| match reason {
            Reason::Connection(colour, _) => *colour == winner,
            other => matches!(other, Reason::Win(_)),
        };
        let reason = Reason::all_of(game).into_iter().find(wins).filter(|_| mover != winner)?;
        let mut found = Explanation::of(game, &reason)?;
        if let Reason::Win(line) = &reason {
            let before = Reason::all_of(&game.after(game.moves().len() - 1));
            let verb = if matches!(before.first(), Some(Reason::Threat(_))) {
                "does not stop"
            } else {
                "allows"
            };
            let goal = goal_of(game.position(), line);
            found.sentence =
                format!("This {verb} {winner}'s {goal}: {winner} {}.", line_words(game, line));
        }
        Some(found)
    }

    fn of(game: &Game, reason: &Reason) -> Option<Explanation> {
        let (position, mover) = (game.position(), game.position().to_move());
        let (own, other) = (capital(mover), capital(mover.other()));
        let named = |cells: &[Cell], conjunction: &str, mark: char| match cells.len() {
            ..=MAX_NAMED => format!(
                "{} ({mark})",
                listed(cells.iter().map(|&cell| game.board().name(cell)), conjunction)
            ),
            count => format!("the {count} cells marked {mark}"),
        };
        let marked = |cells: &[Cell], mark: char| cells.iter().map(|&cell| (cell, mark)).collect();
        let (sentence, marks) = match reason {
            Reason::Win(line) => (
                format!(
                    "{own} wins by a {}: it {}.",
                    goal_of(position, line),
                    line_words(game, line)
                ),
                numbered(game, line),
            ),
            Reason::Threat(line) => {
                let passed = position.with_other_mover();
                (
                    format!(
                        "{other} threatens a {}: it {}.",
                        goal_of(&passed, line),
                        line_words(game, line)
                    ),
                    numbered(game, line),
                )
            }
            Reason::Connection(colour, cells) => {
                let how = if *colour == mover {
                    "can connect by force"
                } else {
                    "cannot be stopped from connecting"
                };
                (
                    format!(
                        "{} {how}, and needs only {}.",
                        capital(*colour),
                        named(cells, "and", '+')
                    ),
                    marked(cells, '+'),
                )
            }
            Reason::MustPlay(cells) if cells.is_empty() => {
                (format!("{own} has no move that stops it."), Vec::new())
            }
            Reason::MustPlay(cells) => {
                let place = if cells.len() > MAX_NAMED { "on one of " } else { "" };
                (
                    format!(
                        "{own} must play {place}{}. After any other move, {} wins by force.",
                        named(cells, "or", '*'),
                        mover.other()
                    ),
                    marked(cells, '*'),
                )
            }
            Reason::Captured(colour, cells) => {
                let mark = if *colour == Colour::Blue { 'b' } else { 'r' };
                let answer = format!(
                    "if {} plays on one, {colour} makes that stone useless with another",
                    colour.other()
                );
                (
                    format!(
                        "{} has captured {}: {answer}.",
                        capital(*colour),
                        named(cells, "and", mark)
                    ),
                    marked(cells, mark),
                )
            }
            Reason::Dead(cells) => (
                format!(
                    "A stone on {} is dead: it cannot help either side.",
                    named(cells, "or", '-')
                ),
                marked(cells, '-'),
            ),
            _ => return None,
        };
        Some(Explanation { sentence, marks })
    }

    /// The marks of several, where a cell has that of the first that is about it.
    pub fn marks_of(explanations: &[Explanation]) -> Vec<(Cell, char)> {
        let mut marks: Vec<(Cell, char)> =
            explanations.iter().flat_map(|one| one.marks.clone()).collect();
        marks.sort_by_key(|&(cell, _)| cell);
        marks.dedup_by_key(|&mut (cell, _)| cell);
        marks
    }
}

fn capital(colour: Colour) -> &'static str {
    ["Blue", "Red"][colour.index()]
}

/// The name of the goal that a line ends in.
fn goal_of(start: &Position, line: &[Move]) -> String {
    let mut position = start.clone();
    let is_played = line.iter().flat_map(Move::cells).all(|&cell| position.play_step(cell).is_ok());
    let verdict = Game::from_position(position).verdict().filter(|_| is_played);
    verdict.and_then(|verdict| verdict.by.into_iter().next()).unwrap_or_else(|| "win".to_owned())
}

/// "plays e5, and then needs only one of d4 and f6".
fn line_words(game: &Game, line: &[Move]) -> String {
    let moves: Vec<String> = line.iter().map(|mv| mv.text(game.board())).collect();
    let [forcing @ .., last, one, other] = &moves[..] else {
        return format!("plays {}", moves.join(" "));
    };
    let exchanges: String = forcing
        .chunks(2)
        .map(|pair| format!("{}, which forces {}, then ", pair[0], pair[1]))
        .collect();
    format!("plays {exchanges}{last}, and then needs only one of {one} and {other}")
}

fn numbered(game: &Game, line: &[Move]) -> Vec<(Cell, char)> {
    let digits = line.iter().zip('1'..='9');
    digits
        .flat_map(|(mv, digit)| mv.cells_on(game.board()).map(move |cell| (cell, digit)))
        .collect()
}

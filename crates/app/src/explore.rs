//! The explorer on an archive or on a person's own games, and its answers in words.

use std::sync::Arc;

use hexkin_core::words::printable;
use hexkin_core::{Game, Seat, Winner};
use hexkin_lab::Table;
use hexkin_record::{Explored, Explorer, Listing};

use crate::text::{counted, percent};
use crate::{Context, lock};

pub(crate) const MAX_MOVES: usize = 15;

/// The explorer of an analysis board.
pub struct Panel {
    /// Whose games it has, in words.
    pub title: &'static str,
    /// Only the games with this text in a name, the event or the date count.
    pub search: String,
    pub(crate) explorer: Arc<Explorer>,
}

impl Panel {
    /// On the context's archive, or else on the person's own games.
    pub(crate) fn new(context: &Context) -> Panel {
        let archive = lock(&context.archive).clone();
        let title = if archive.is_some() { "In the archive" } else { "In your games" };
        let explorer = archive.unwrap_or_else(|| Arc::new(own_games(context, |_| ())));
        Panel { title, search: String::new(), explorer }
    }

    /// What was played from a position.
    pub fn explore(&self, game: &Game) -> Explored {
        self.explorer.explore(game, &self.search)
    }
}

/// The finished games of the history. `warn` hears of each that cannot be opened.
pub fn own_games(context: &Context, warn: impl Fn(String)) -> Explorer {
    let (history, mut explorer) = (context.history(), Explorer::default());
    let is_wanted = |game: &&crate::store::PlayedGame| {
        game.winner.is_some() && context.registry.can_open(&game.game)
    };
    for (number, game) in (1..).zip(&history.games).filter(|(_, game)| is_wanted(game)) {
        match game.open(&context.storage, &context.registry) {
            Ok(entry) => _ = explorer.add(format!("history {number}"), &entry),
            Err(error) => warn(format!("passing over {error:#}")),
        }
    }
    explorer
}

/// The moves as a table of up to `width` columns, and then the games.
pub fn text(game: &Game, explored: &Explored, width: usize) -> String {
    if explored.games == 0 {
        return "No game reached this position.\n".to_owned();
    }
    let mut text = format!(
        "{} reached this position, or a symmetric one.\n",
        counted(explored.games as usize, "game")
    );
    let mut table = Table::new();
    table.row("move", ["games".to_owned(), format!("{}'s score", game.to_move())]);
    for found in explored.moves.iter().take(MAX_MOVES) {
        table.row(
            &found.text,
            [found.games.to_string(), found.score.map_or_else(|| "-".to_owned(), percent)],
        );
    }
    if !explored.moves.is_empty() {
        text += &format!("\n{}", table.text(width));
    }
    if explored.moves.len() > MAX_MOVES {
        text += &format!("and {}\n", counted(explored.moves.len() - MAX_MOVES, "rarer move"));
    }
    let numbered =
        |(number, listing): (usize, &Listing)| format!("{number:>2}. {}\n", line(listing));
    text + "\n" + &(1..).zip(&explored.records).map(numbered).collect::<String>()
}

/// One game of a list.
pub(crate) fn line(listing: &Listing) -> String {
    let name = |seat: Seat| listing.names[seat.index()].clone().unwrap_or_else(|| seat.to_string());
    let result = match listing.winner.map(Winner::seat) {
        Some(Some(seat)) => format!("{} won", name(seat)),
        Some(None) => "drawn".to_owned(),
        None => "unfinished".to_owned(),
    };
    let about: String =
        listing.event.iter().chain(&listing.date).map(|fact| format!(", {fact}")).collect();
    printable(&format!(
        "{}: {} against {}{about}: {result}",
        listing.source,
        name(Seat::First),
        name(Seat::Second)
    ))
}

//! A file or a link that was dropped or pasted on the page. Only its contents arrive, never a path.

use std::time::Instant;

use anyhow::{Result, bail};
use hexkin_draw::result_text;
use hexkin_record::{Entry, read_games};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::hub::{Hub, go_to};
use crate::limits::{MAX_FILE_GAMES, MAX_FILE_TIME};
use crate::rooms::{review, study};

/// It holds [`Options`] as JSON.
pub const OPTIONS_HEADER: &str = "hexkin-options";

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The game of moves that name none.
    game: Option<String>,
    /// Which of several games to study, from 1.
    pick: Option<usize>,
    /// Whether to review them all instead.
    review: bool,
}

/// Opens the file's one game, or else lists its games for the page to pick from.
pub fn open(hub: &Hub, file: &[u8], options: &Options) -> Result<Value> {
    let mut games = read_games(file, &hub.registry);
    if let Some(spec) = &options.game {
        games = games.assuming(hub.registry.rules(spec)?);
    }
    let (started, mut read) = (Instant::now(), Vec::new());
    while read.len() < options.pick.unwrap_or(MAX_FILE_GAMES).min(MAX_FILE_GAMES)
        && started.elapsed() < MAX_FILE_TIME
        && let Some(game) = games.next()
    {
        read.push(game);
    }
    let has_more = options.pick.is_none() && games.next().is_some();
    if options.review {
        return review::open(hub, read.iter().flatten().map(Entry::tree).collect()).map(go_to);
    }
    if options.pick.is_none() && (read.len() > 1 || has_more) {
        let rows = read.iter().map(|game| match game {
            Ok(entry) => row(entry),
            Err(error) => json!({ "error": error.to_string() }),
        });
        return Ok(json!({ "games": rows.collect::<Vec<Value>>(), "hasMore": has_more }));
    }
    let number = options.pick.unwrap_or(1);
    let entry = match number.checked_sub(1).and_then(|index| read.into_iter().nth(index)) {
        None => bail!("the file has no game {number}"),
        Some(Err(error)) if error.needs_game() && options.game.is_none() => {
            return Ok(json!({ "needsGame": error.to_string() }));
        }
        Some(entry) => entry?,
    };
    let lost = entry.left_out.iter().chain(&entry.ignored).map(|what| format!("left out: {what}"));
    let warnings = entry.warnings.iter().cloned().chain(lost).chain(games.take_warnings());
    study::open(hub, entry.tree(), warnings.collect()).map(go_to)
}

fn row(Entry { game, notes, .. }: &Entry) -> Value {
    json!({
        "spec": game.rules().spec().to_string(),
        "names": [&notes.first, &notes.second],
        "result": result_text(game),
    })
}

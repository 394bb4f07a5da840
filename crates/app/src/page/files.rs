//! A file or a link that was dropped or pasted on the page. Only its contents arrive, never a path.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context as _, Result, bail};
use hexkin_core::GameTree;
use hexkin_draw::result_text;
use hexkin_engine::clock::Instant;
use hexkin_record::{Entry, Explorer, Games, ReadError, is_page_link, read_games};
use serde::Deserialize;
use serde_json::{Value, json};

use super::review::ReviewRoom;
use super::study::StudyRoom;
use super::{Lobby, MAX_GAMES};
use crate::explore::Panel;
use crate::lock;
use crate::study::AnalysisBoard;
use crate::text::counted;

/// For how long a file is read.
const MAX_TIME: Duration = Duration::from_secs(5);
/// With the next, this keeps a small packed file from filling the memory.
const MAX_GAME_BYTES: usize = 1 << 20;
/// The most nodes of one game in SGF, and of all the games that are listed or reviewed.
const MAX_NODES: usize = 50_000;
const MAX_NODES_IN_ALL: usize = 4 * MAX_NODES;
/// The explorer keeps little of each game, and so takes many more.
const MAX_EXPLORED: usize = 100_000;
const MAX_EXPLORING_TIME: Duration = Duration::from_secs(15);
const MAX_WARNINGS: usize = 3;

/// What the page wants done with a file.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FileOptions {
    /// The game of moves that name none.
    game: Option<String>,
    /// Which of several games to study, from 1.
    pick: Option<usize>,
    /// Whether to review them all, to explore them all, or to list even a single game.
    review: bool,
    explore: bool,
    list: bool,
}

impl Lobby<'_> {
    /// Opens a file's one game, or else lists its games for the page to pick from.
    ///
    /// # Errors
    /// If the game that is asked for cannot be read.
    pub fn open_file(&self, file: &[u8], options: &FileOptions) -> Result<Value> {
        let context = self.0.context();
        let mut games = read_games(file, &context.registry).within(MAX_GAME_BYTES, MAX_NODES);
        if let Some(spec) = &options.game {
            games = games.assuming(context.registry.rules(spec)?);
        }
        if options.explore {
            return self.explore(games);
        }
        let (started, mut read, mut nodes) = (Instant::now(), Vec::new(), 0);
        while read.len() < options.pick.unwrap_or(MAX_GAMES).min(MAX_GAMES)
            && started.elapsed() < MAX_TIME
            && nodes < MAX_NODES_IN_ALL
            && let Some(game) = games.next()
        {
            nodes += game.as_ref().map_or(0, |entry| entry.tree().nodes().count());
            read.push(game);
        }
        let has_more = options.pick.is_none() && games.next().is_some();
        if options.review {
            return self
                .open(ReviewRoom::new(context, read.into_iter().map(|game| Ok(game?.tree())))?);
        }
        if options.pick.is_none() && (read.len() > 1 || has_more || options.list) {
            return Ok(
                json!({ "games": read.iter().map(row).collect::<Value>(), "hasMore": has_more }),
            );
        }
        let number = options.pick.unwrap_or(1);
        let game = number.checked_sub(1).and_then(|index| read.into_iter().nth(index));
        let entry = match game.with_context(|| format!("the file has no game {number}"))? {
            Err(error) if error.needs_game() && options.game.is_none() => {
                return Ok(json!({ "needsGame": error.to_string() }));
            }
            // A link has no lines or numbered games to speak of.
            Err(ReadError::Broken { problem, .. }) if is_page_link(file) => bail!(problem),
            entry => entry?,
        };
        if is_page_link(file.trim_ascii_start()) && options.pick.is_none() {
            return self.open_link(entry);
        }
        let lost =
            entry.left_out.iter().chain(&entry.ignored).map(|what| format!("left out: {what}"));
        self.open_study(
            entry.tree(),
            entry.warnings.iter().cloned().chain(lost).chain(games.take_warnings()).collect(),
        )
    }

    /// Makes a file the archive that studies explore, and opens one on its first game's board.
    fn explore(&self, mut games: Games<'_>) -> Result<Value> {
        let (context, started) = (self.0.context(), Instant::now());
        let (mut explorer, mut first, mut warnings) = (Explorer::default(), None, Vec::new());
        for (number, game) in (1..=MAX_EXPLORED).zip(&mut games) {
            match game {
                Ok(entry) if explorer.add(format!("game {number}"), &entry) => {
                    first.get_or_insert_with(|| entry.game.rules().clone());
                }
                Ok(_) => warnings.push(format!("left out: game {number} has a set-up position")),
                Err(error) => warnings.push(format!("left out: {error}")),
            }
            if started.elapsed() > MAX_EXPLORING_TIME {
                break;
            }
        }
        let rules = first.with_context(|| {
            format!("there is no game to explore. {}", warnings.first().map_or("", String::as_str))
        })?;
        if warnings.len() > MAX_WARNINGS {
            let more = counted(warnings.drain(MAX_WARNINGS..).count(), "more game");
            warnings.push(format!("left out: {more}"));
        }
        let rest =
            "only the first part of this file is explored; hexkin study --archive takes it all";
        warnings.extend(games.next().map(|_| rest.to_owned()));
        *lock(&context.archive) = Some(Arc::new(explorer));
        let mut board = AnalysisBoard::of(context, GameTree::new(&rules))?;
        board.explorer = Some(Panel::new(context));
        self.open(StudyRoom::new(board, warnings)?)
    }
}

fn row(game: &Result<Entry, ReadError>) -> Value {
    match game {
        Ok(Entry { game, notes, .. }) => {
            let (spec, names) = (game.rules().spec().to_string(), [&notes.first, &notes.second]);
            json!({ "spec": spec, "names": names, "result": result_text(game) })
        }
        Err(error) => json!({ "error": error.to_string(), "needsGame": error.needs_game() }),
    }
}

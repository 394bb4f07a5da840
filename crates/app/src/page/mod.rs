//! The activities as the browser's page gets them: views in JSON, and commands in JSON.
//!
//! Each game, study, course, map or review is a [`Room`]. Whoever serves the page holds the rooms,
//! and passes its requests to a [`Lobby`].

mod board;
mod catalogue;
mod compare;
mod files;
mod lessons;
mod links;
mod lobby;
mod openings;
mod review;
mod study;
mod table;
mod waiting;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::play::Table;
use crate::text::{self, Screen};
use crate::{Activity, Context, Refused, Reply, Visitor};
pub use files::FileOptions;
pub use table::TableRoom;

/// The most games of a file or of the history that are listed or reviewed.
const MAX_GAMES: usize = 500;

/// The most bytes of a file that a page opens.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// What a room holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "each is the page of that name")]
pub enum Kind {
    Play,
    Study,
    Lessons,
    Openings,
    Review,
    Compare,
}

/// What is known of a room without asking it.
#[derive(Clone)]
pub struct Summary {
    /// What it holds.
    pub kind: Kind,
    /// Its name in a list.
    pub title: String,
    /// Its file in the history or among the drafts.
    pub file: Option<PathBuf>,
    /// Whether closing it would break a friend's link.
    pub must_stay: bool,
}

impl Summary {
    fn new(kind: Kind, title: impl ToString) -> Summary {
        Summary { kind, title: title.to_string(), file: None, must_stay: false }
    }
}

/// A page's command.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Order {
    /// The revision of the position that was on the screen.
    revision: Option<u64>,
    /// A command as it could be typed, and what follows it. `steps` plays, and `type` is a typed line.
    #[serde(rename = "do")]
    word: String,
    with: String,
    /// The names of the cells and actions that were picked.
    steps: Vec<String>,
}

/// One game, study, course, map or review.
#[expect(clippy::missing_errors_doc, reason = "every error is a refusal, worded for the person")]
pub trait Room: Send {
    /// What is known of it without asking.
    fn summary(&self) -> Summary;

    /// All that this visitor's page shows, as a JSON object.
    fn view(&mut self, visitor: Visitor) -> Value;

    /// Carries out a page's command.
    fn send(&mut self, visitor: Visitor, order: &Order) -> Result<Reply>;

    /// Lets time pass, given who is there by [`Visitor::index`]. It gives a number that changes
    /// whenever the view does.
    fn tick(&mut self, is_present: [bool; 4]) -> u64;

    /// Whether its view may change without a command.
    fn is_busy(&self) -> bool;

    /// Its game, if it has one that guests and watchers can be given links to.
    fn table(&self) -> Option<&std::sync::Mutex<Table>> {
        None
    }
}

/// The rooms that are open.
pub trait Rooms: Send + Sync {
    /// What they run in.
    fn context(&self) -> &Arc<Context>;

    /// Each with its number, the oldest first.
    fn summaries(&self) -> Vec<(u64, Summary)>;

    /// Closes any room that has this file open, unless a friend needs it.
    fn close(&self, file: &Path);

    /// Adds a room, and gives its number.
    ///
    /// # Errors
    /// If there is no space for it.
    fn open(&self, room: Box<dyn Room>) -> Result<u64>;
}

/// What happens outside any room: choosing a game, reading the history, and opening rooms.
pub struct Lobby<'a>(pub &'a dyn Rooms);

/// Passes an order on. `is_for_position` says whether it is refused if the position has changed.
fn pass_on<A: Activity>(
    activity: &mut A,
    visitor: Visitor,
    order: &Order,
    is_for_position: bool,
) -> Result<Reply> {
    let is_for_position = is_for_position || ["steps", "type"].contains(&&*order.word);
    ensure!(
        !is_for_position || order.revision == Some(activity.bulletin().revision),
        Refused::Stale
    );
    let reply = match &*order.word {
        "steps" => return board::play(activity, visitor, &order.steps),
        "type" => activity.type_line(visitor, &order.with)?,
        word => activity.run(visitor, &format!("{word} {}", order.with))?,
    };
    let text = match reply {
        Reply::Help => text::table(A::COMMANDS),
        Reply::Rules => Screen::default().rules(activity.game().rules()),
        Reply::Text(text) => text,
        reply => return Ok(reply),
    };
    Ok(Reply::Json(json!({ "text": text })))
}

/// The page knows a file by this. It is only ever compared with those of a list, and never made into a path.
fn id_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// A room's view, with its kind, its version, and the file that would open it again.
pub fn view_of(room: &mut dyn Room, visitor: Visitor, version: u64) -> Value {
    let (Summary { kind, file, .. }, mut view) = (room.summary(), room.view(visitor));
    (view["kind"], view["version"]) = (json!(kind), json!(version));
    view["file"] = json!(file.as_deref().map(id_of).filter(|_| visitor == Visitor::Host));
    view
}

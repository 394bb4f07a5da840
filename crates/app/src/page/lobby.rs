//! Choosing a game, reading the history, and opening rooms.

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use anyhow::{Context as _, Result, anyhow, bail};
use hexkin_core::{Game, GameTree, Seat};
use hexkin_record::Format;
use serde::Deserialize;
use serde_json::{Value, json};

use super::compare::CompareRoom;
use super::lessons::LessonsRoom;
use super::openings::OpeningsRoom;
use super::review::ReviewRoom;
use super::study::StudyRoom;
use super::table::TableRoom;
use super::{Kind, Lobby, MAX_GAMES, Room, Summary, catalogue, id_of};
use crate::learn::Lesson;
use crate::play::Table;
use crate::rating::{Rating, Unrated};
use crate::store::{Draft, ListedDraft, PlayedGame, SavedGame};
use crate::study::AnalysisBoard;
use crate::text::counted;
use crate::{Context, Reply};

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "camelCase", deny_unknown_fields)]
enum Request {
    Games,
    Preview { spec: String },
    Play { spec: String, opponent: String, seat: Seat, clock: Option<String> },
    Study { spec: String },
    Openings { spec: String },
    Lessons { spec: String },
    Puzzles { spec: String },
    Compare { specs: Vec<String> },
    RuleFile { name: String, text: String },
    RuleText { spec: Option<String> },
    Draft { name: String, text: String },
    History,
    DownloadPlayed,
    Reopen { id: String },
    StudyPlayed { id: String },
    Resume { id: String },
    ResumeStudy { id: String },
    ReviewPlayed,
}

impl Lobby<'_> {
    /// Answers a request in JSON. An answer with a `room` sends the page there.
    ///
    /// # Errors
    /// If it is refused.
    pub fn answer(&self, request: &[u8]) -> Result<Value> {
        self.carry_out(serde_json::from_slice(request)?)
    }

    fn carry_out(&self, request: Request) -> Result<Value> {
        let context = self.0.context();
        let Context { registry, storage, .. } = &**context;
        let played = |id: &str| {
            let found = context.history().games.into_iter().find(|game| id_of(&game.path) == id);
            found.context("that game is no longer in the history")
        };
        match request {
            Request::Games => Ok(catalogue::games(context)),
            Request::Preview { spec } => Ok(catalogue::preview(context, &registry.rules(&spec)?)),
            // This leaves comparing and training out of a published page's program.
            Request::Compare { .. } if cfg!(target_arch = "wasm32") => {
                bail!("a published page does not compare")
            }
            Request::Compare { specs } => {
                let games =
                    specs.iter().map(|spec| registry.rules(spec)).collect::<Result<_, _>>()?;
                self.open(CompareRoom::new(context, games)?)
            }
            Request::RuleFile { name, text } => {
                let game = registry.read_rule_file(&name, &text)?;
                registry.adopt(game.clone());
                Ok(json!({ "name": game.name() }))
            }
            Request::RuleText { spec } => {
                Ok(catalogue::rule_text(registry, spec.and_then(|spec| registry.game(&spec).ok())))
            }
            Request::Draft { name, text } => Ok(catalogue::draft(registry, &name, &text)),
            Request::DownloadPlayed => {
                let line =
                    |game: &PlayedGame| Ok(game.read(storage, registry)?.write(Format::Json)?.text);
                let history = context.history();
                let games = history
                    .games
                    .iter()
                    .rev()
                    .filter(|game| game.moves > 0 && registry.can_open(&game.game));
                let file =
                    Reply::file("games.jsonl", &games.map(line).collect::<Result<String>>()?);
                Ok(self.follow(file)?.unwrap_or_default())
            }
            Request::Reopen { id } => self.carry_out(match played(&id).map(|game| game.winner) {
                Ok(None) => Request::Resume { id },
                Ok(Some(_)) => Request::StudyPlayed { id },
                Err(_) => Request::ResumeStudy { id },
            }),
            Request::History => Ok(self.history()),
            Request::Play { spec, opponent, seat, clock } => {
                let mut saved =
                    SavedGame::against(Game::new(&registry.rules(&spec)?), seat, &opponent);
                saved.change(
                    [None, None],
                    clock.map(|text| text.parse()).transpose().map_err(|e| anyhow!("{e}"))?,
                );
                self.open_table(Table::new(context, saved)?)
            }
            Request::Study { spec } => {
                self.open_study(GameTree::new(&registry.rules(&spec)?), Vec::new())
            }
            // A map takes long to make, and does not change.
            Request::Openings { spec } => {
                let rules = registry.rules(&spec)?;
                let title = rules.spec().to_string();
                let made = self.find(|room| room.kind == Kind::Openings && room.title == title);
                made.map_or_else(|| self.open(OpeningsRoom::new(context, rules)), Ok)
            }
            Request::Lessons { spec } => self.open(LessonsRoom::new(
                context,
                registry.rules(&spec)?,
                Lesson::all_of(registry, &spec)?,
            )?),
            Request::Puzzles { spec } => {
                self.open(LessonsRoom::new(context, registry.rules(&spec)?, Vec::new())?)
            }
            Request::StudyPlayed { id } => {
                self.open_study(played(&id)?.open(storage, registry)?.tree(), Vec::new())
            }
            Request::Resume { id } => self.find_or_open(&played(&id)?.path, |path| {
                let saved = SavedGame::resume(storage, registry, path)
                    .context("this game cannot be resumed")?;
                // A page writes no file outside the state folder.
                self.open_table(Table::new(context, SavedGame { save: None, ..saved })?)
            }),
            Request::ResumeStudy { id } => {
                let found = Draft::list(storage, registry)
                    .0
                    .into_iter()
                    .find(|draft| id_of(&draft.path) == id);
                self.find_or_open(
                    &found.context("this has been replaced or discarded since then")?.path,
                    |path| {
                        let board = AnalysisBoard::new(
                            context,
                            Draft::resume(storage, registry, path)?,
                            None,
                        )?;
                        self.open(StudyRoom::new(board, Vec::new())?)
                    },
                )
            }
            Request::ReviewPlayed => {
                let history = context.history();
                let finished =
                    history.playable(registry).filter(|game| game.winner.is_some()).take(MAX_GAMES);
                self.open(ReviewRoom::new(
                    context,
                    finished.map(|game| Ok(game.open(storage, registry)?.tree())),
                )?)
            }
        }
    }

    /// The answer to a room's reply, unless the room's view says it all.
    ///
    /// # Errors
    /// If it leads to a room that cannot be opened.
    pub fn follow(&self, reply: Reply) -> Result<Option<Value>> {
        let context = self.0.context();
        Ok(Some(match reply {
            Reply::Json(value) => value,
            Reply::Play(saved) => self.open_table(Table::new(context, *saved)?)?,
            Reply::Study(tree) => self.open_study(*tree, Vec::new())?,
            Reply::Review(tree) => self.open(ReviewRoom::new(context, [Ok(*tree)].into_iter())?)?,
            _ => return Ok(None),
        }))
    }

    pub(super) fn open(&self, room: impl Room + 'static) -> Result<Value> {
        Ok(json!({ "room": self.0.open(Box::new(room))? }))
    }

    pub(super) fn open_table(&self, table: Table) -> Result<Value> {
        self.open(TableRoom::new(Arc::new(Mutex::new(table)))?)
    }

    pub(super) fn open_study(&self, tree: GameTree, warnings: Vec<String>) -> Result<Value> {
        self.open(StudyRoom::new(AnalysisBoard::of(self.0.context(), tree)?, warnings)?)
    }

    fn find(&self, is_wanted: impl Fn(&Summary) -> bool) -> Option<Value> {
        let found = self.0.summaries().into_iter().find(|(_, summary)| is_wanted(summary));
        found.map(|(number, _)| json!({ "room": number }))
    }

    /// Goes to the room that has a file open, if one has.
    fn find_or_open(
        &self,
        path: &Path,
        open: impl FnOnce(&Path) -> Result<Value>,
    ) -> Result<Value> {
        self.find(|room| room.file.as_deref() == Some(path)).map_or_else(|| open(path), Ok)
    }

    fn history(&self) -> Value {
        let context = self.0.context();
        let (history, (drafts, damaged)) =
            (context.history(), Draft::list(&context.storage, &context.registry));
        let seconds = |time: SystemTime| {
            time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs()
        };
        let game = |game: &PlayedGame| {
            json!({
                "id": id_of(&game.path),
                "time": seconds(game.time),
                "spec": game.game,
                "names": game.names(),
                "moves": game.moves,
                "result": game.result(),
                "isOver": game.winner.is_some(),
                "isKnown": context.registry.can_open(&game.game),
                "rating": game.rating.ok().map(|rating| rating.elo.round()),
                "unrated": game.rating.err().map(Unrated::reason),
            })
        };
        let draft = |ListedDraft { path, time, game, moves, .. }: &ListedDraft| json!({ "id": id_of(path), "time": seconds(*time), "spec": game, "moves": moves });
        let rating = |(name, rating): (&str, Rating)| {
            let even = format!("Level {}", rating.even_rung().number());
            json!({ "name": name, "rating": rating.to_string(), "games": counted(rating.games, "game"), "even": even })
        };
        let rooms = self.0.summaries().into_iter().rev();
        json!({
            "games": history.games.iter().take(MAX_GAMES).map(game).collect::<Value>(),
            "total": history.games.len(),
            "drafts": drafts.iter().map(draft).collect::<Value>(),
            "ratings": history.ratings.iter().map(rating).collect::<Value>(),
            "damaged": ([history.damaged, damaged].concat()),
            "rooms": rooms.map(|(room, Summary { kind, title, .. })| json!({ "room": room, "kind": kind, "title": title })).collect::<Value>(),
        })
    }
}

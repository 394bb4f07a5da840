//! The review of one game or of many, which sums up each player and can be downloaded.

use anyhow::{Context as _, Result, ensure};
use hexkin_core::GameTree;
use hexkin_draw::result_naming;
use hexkin_engine::PlayerSpec;
use hexkin_record::{Entry, Format};
use serde_json::{Value, json};

use super::waiting::Waiting;
use super::{Kind, Order, Room, Summary};
use crate::context::PAGE_MEMORY;
use crate::job::Job;
use crate::review::{PlayerReview, ReviewedGame, Reviewer};
use crate::text::counted;
use crate::{Context, Reply, Visitor};

pub struct ReviewRoom {
    total: usize,
    games: Waiting<Vec<ReviewedGame>>,
    /// Why some games are left out.
    warnings: Vec<String>,
}

impl ReviewRoom {
    /// If it is stopped, the games that are done are kept.
    pub fn new(
        context: &Context,
        games: impl Iterator<Item = Result<GameTree>>,
    ) -> Result<ReviewRoom> {
        let mut warnings = Vec::new();
        let read = |game: Result<GameTree>| {
            game.map_err(|error| warnings.push(format!("Left out: {error:#}"))).ok()
        };
        let trees: Vec<GameTree> = games.filter_map(read).collect();
        ensure!(!trees.is_empty(), "there is no game to review. {}", warnings.join(" "));
        let player = context
            .analyst
            .clone()
            .map_or_else(|| "hard".parse::<PlayerSpec>(), Ok)?
            .within_memory(PAGE_MEMORY);
        let (total, seed) = (trees.len(), context.next_seed());
        let storage = context.storage.clone();
        let games = Waiting::start(context, async move |control, report| {
            let reviewer =
                Reviewer { player, seed, threads: 1, control: control.clone(), annotates: true };
            let games = reviewer
                .review_in_slices(trees, |index, share| {
                    report(
                        format!("Reviewing game {} of {total}", index + 1),
                        Some((index as f64 + share) / total as f64),
                    );
                })
                .await?;
            ensure!(!games.is_empty(), "the review was stopped before any game was done");
            // The review is shown all the same, and can be downloaded.
            reviewer.keep(&games, &storage).ok();
            Ok(games)
        });
        Ok(ReviewRoom { total, games, warnings })
    }
}

impl Room for ReviewRoom {
    fn summary(&self) -> Summary {
        Summary::new(Kind::Review, counted(self.total, "game"))
    }

    fn view(&mut self, _: Visitor) -> Value {
        let (mut view, games) = (self.games.view(), self.games.result.as_deref().unwrap_or(&[]));
        let row = |reviewed: &ReviewedGame| {
            let names = reviewed.names();
            json!({ "spec": reviewed.review.game, "result": result_naming(&reviewed.tree.game(), &names), "names": names, "remarks": reviewed.remarks() })
        };
        view["title"] = json!(self.summary().title);
        view["players"] = json!(PlayerReview::all_of(games));
        view["games"] = games.iter().map(row).collect();
        view["warnings"] = json!(self.warnings);
        view
    }

    fn send(&mut self, _: Visitor, order: &Order) -> Result<Reply> {
        if order.word == "stop" {
            self.games.job.iter().for_each(Job::hurry);
            return Ok(Reply::Done);
        }
        let games = self.games.result.as_ref().context("the review is not ready yet")?;
        let sgf = |game: &ReviewedGame| Ok(Entry::from(game.tree.clone()).write(Format::Sgf)?.text);
        let (ending, text) = match (&*order.word, &*order.with) {
            ("save", "sgf") => ("-review.sgf", games.iter().map(sgf).collect::<Result<String>>()?),
            ("save", _) => ("-review.html", ReviewedGame::page(games)),
            (_, index) => {
                let game = games.get(index.parse::<usize>()?).context("there is no such game")?;
                return Ok(Reply::Study(Box::new(game.tree.clone())));
            }
        };
        Ok(Reply::download(games[0].tree.rules(), ending, &text))
    }

    fn tick(&mut self, _: [bool; 4]) -> u64 {
        self.games.tick()
    }

    fn is_busy(&self) -> bool {
        self.games.job.is_some()
    }
}

//! A comparison of some games, whose examples open on the analysis board.

use std::sync::{Arc, Mutex};

use anyhow::{Context as _, Result, ensure};
use hexkin_core::words::listed;
use hexkin_core::{Game, Rules};
use hexkin_draw::{Picture, result_text};
use hexkin_lab::{Comparison, ComparisonResult, Format, RunResult, Runner};
use hexkin_record::Entry;
use serde_json::{Value, json};

use super::waiting::Waiting;
use super::{Kind, Order, Room, Summary};
use crate::{Context, Reply, Visitor, lock};

/// More would take hours, which is work for `compare --save`.
const MAX_GAMES: usize = 12;
const MAX_CELLS: usize = 400;

pub struct CompareRoom {
    games: Vec<Rules>,
    result: Waiting<ComparisonResult>,
    /// The weakest player's table, which comes early.
    first_look: Arc<Mutex<Vec<Vec<String>>>>,
}

impl CompareRoom {
    /// The first game is the baseline.
    pub fn new(context: &Context, games: Vec<Rules>) -> Result<CompareRoom> {
        ensure!(
            (1..=MAX_GAMES).contains(&games.len()),
            "a page compares from 1 to {MAX_GAMES} games"
        );
        let fits = games.iter().all(|rules| rules.board().cell_count() <= MAX_CELLS);
        ensure!(fits, "a page compares boards of up to {MAX_CELLS} cells");
        let mut comparison = Comparison::learned(games.clone(), None, context.next_seed())
            .with_baseline(Game::new(&games[0]));
        if let Some(cache) = &context.cache {
            comparison = comparison.with_learning(cache, None);
        }
        let first_look: Arc<Mutex<Vec<Vec<String>>>> = Arc::default();
        let (rows, threads) = (first_look.clone(), context.threads);
        let result = Waiting::start(context, async move |control, report| {
            let runner = Runner::new()
                .threads(threads)
                .control(control.clone())
                .preview(|weakest| *lock(&rows) = weakest.rows())
                .learning(|game, share| report(format!("Learning {game}"), Some(share)))
                .progress(|done, total| {
                    report(
                        format!("Played {done} of {total} games"),
                        Some(done as f64 / total as f64),
                    )
                });
            Ok(comparison.run(&runner)?)
        });
        Ok(CompareRoom { games, result, first_look })
    }

    /// The flaws and then the sample games, each with its words and its picture.
    fn examples(&self) -> Vec<(String, &Game, Picture<'_>)> {
        let Some(result) = &self.result.result else { return Vec::new() };
        let flaws =
            result.flaws.iter().map(|flaw| (flaw.text.clone(), &flaw.example, flaw.picture()));
        let samples = result.results.iter().filter_map(|figures| {
            let game = figures.sample()?;
            Some((
                format!("A game of {}: {}.", figures.game, result_text(game)),
                game,
                Picture::of(game).numbered(),
            ))
        });
        flaws.chain(samples).collect()
    }
}

impl Room for CompareRoom {
    fn summary(&self) -> Summary {
        Summary::new(Kind::Compare, listed(self.games.iter().map(Rules::typed_spec), "and"))
    }

    fn view(&mut self, _: Visitor) -> Value {
        let (mut view, result) = (self.result.view(), self.result.result.as_ref());
        let example = |(text, _, picture): (String, &Game, Picture<'_>)| json!({ "text": text, "svg": picture.live_svg() });
        let rows =
            result.and_then(|result| result.by_player.last()).map(|strongest| strongest.rows());
        view["title"] = json!(self.summary().title);
        view["result"] = json!(result.map(|result| {
            json!({ "conclusions": result.conclusions, "unknown": result.unknown, "warnings": result.warnings })
        }));
        view["examples"] = self.examples().into_iter().map(example).collect();
        view["rows"] = json!(rows.unwrap_or_else(|| lock(&self.first_look).clone()));
        view
    }

    /// Downloads the report, or studies an example.
    fn send(&mut self, _: Visitor, order: &Order) -> Result<Reply> {
        let result = self.result.result.as_ref().context("the comparison is not ready yet")?;
        if order.word == "download" {
            let page = RunResult::from(result.clone()).render(Format::Html);
            return Ok(Reply::download(&self.games[0], "-comparison.html", &page));
        }
        let example =
            order.with.parse().ok().and_then(|place| self.examples().into_iter().nth(place));
        Ok(Reply::Study(Box::new(
            Entry::from(example.context("there is no such example")?.1.clone()).tree(),
        )))
    }

    fn tick(&mut self, _: [bool; 4]) -> u64 {
        self.result.tick()
    }

    fn is_busy(&self) -> bool {
        self.result.job.is_some()
    }
}

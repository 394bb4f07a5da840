//! The map of a game's first moves.

use std::time::Duration;

use anyhow::{Context as _, Result};
use hexkin_core::tree::Action;
use hexkin_core::{Game, GameTree, Move, Rules};
use hexkin_draw::Picture;
use serde_json::{Value, json};

use super::board::still;
use super::waiting::Waiting;
use super::{Kind, Order, Room, Summary};
use crate::context::PAGE_MEMORY;
use crate::openings::{OpeningMap, OpeningProgress, OpeningSettings};
use crate::{Context, Reply, Visitor};

const SOLVER_TIME: Duration = Duration::from_secs(15);
/// A list names so many openings at most.
const LISTED: usize = 24;

pub struct OpeningsRoom {
    game: Game,
    map: Waiting<OpeningMap>,
}

impl OpeningsRoom {
    pub fn new(context: &Context, rules: Rules) -> OpeningsRoom {
        let (game, seed) = (Game::new(&rules), context.next_seed());
        let settings = OpeningSettings {
            searcher: context.analyst.clone(),
            solver_time: SOLVER_TIME,
            memory: PAGE_MEMORY,
            seed,
            ..Default::default()
        };
        let map = Waiting::start(context, async move |control, report| {
            OpeningMap::in_slices(&rules, &settings, control, |progress| match progress {
                OpeningProgress::Searched(done, total) => {
                    report(
                        format!("Searched {done} of {total} openings"),
                        Some(done as f64 / total as f64),
                    );
                }
                OpeningProgress::Solving(_) => report("Looking for proofs".to_owned(), None),
            })
            .await
        });
        OpeningsRoom { game, map }
    }
}

impl Room for OpeningsRoom {
    fn summary(&self) -> Summary {
        Summary::new(Kind::Openings, self.game.rules().spec())
    }

    fn view(&mut self, _: Visitor) -> Value {
        let (mut view, game, map) = (self.map.view(), &self.game, self.map.result.as_ref());
        view["spec"] = json!(game.rules().spec().to_string());
        view["board"] =
            still(game, &map.map_or_else(|| Picture::of(game), |map| map.picture(game)));
        view["key"] = json!(map.map(|map| map.key(game.rules())));
        view["unknown"] = json!(map.and_then(|map| map.unknown(game.rules())));
        view["lists"] = json!(map.map(|map| map.lists(game.rules(), LISTED)));
        view
    }

    /// Studies a move, or the best one that begins at a cell.
    fn send(&mut self, _: Visitor, order: &Order) -> Result<Reply> {
        let board = self.game.board();
        let best = self.map.result.as_ref().context("the map is not ready yet")?.by_cell(board);
        let best = board.cell(&order.with).ok().and_then(|cell| best.get(&cell));
        let mv = best.map_or_else(|| Move::parse(board, &order.with), |best| Ok(best.mv))?;
        let mut tree = GameTree::new(self.game.rules());
        tree.add(GameTree::ROOT, Action::Move(mv))?;
        Ok(Reply::Study(Box::new(tree)))
    }

    fn tick(&mut self, _: [bool; 4]) -> u64 {
        self.map.tick()
    }

    fn is_busy(&self) -> bool {
        self.map.job.is_some()
    }
}

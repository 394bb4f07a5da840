//! Either search, kept from one move of a game to the next.

use enum_dispatch::enum_dispatch;
use hexkin_core::{Cell, Game, Move, Outcome, Position, Rng, Steps};

use super::pie::Variety;
use crate::control::Control;
use crate::nn::Weights;
use crate::search::budget::Budget;
use crate::search::puct::{Puct, Style};
use crate::search::rave::Rave;
use crate::search::stats::EdgeStats;
use crate::search::tree_search::TreeSearch;

#[enum_dispatch(TreeSearch)]
#[allow(clippy::large_enum_variant, reason = "a player has just one")]
pub(super) enum Search {
    Rave,
    Puct,
}

/// A search, and the steps that lead from the start of the game to its root.
pub(crate) struct RootedSearch {
    pub(super) search: Search,
    path: Vec<Cell>,
    pub(super) variety: Option<Variety>,
}

impl RootedSearch {
    /// PUCT with weights, and RAVE without.
    pub(crate) fn new(
        position: &Position,
        weights: Option<&Weights>,
        style: Style,
        threads: usize,
        memory: usize,
        mut rng: Rng,
    ) -> RootedSearch {
        let variety = style.varies.then(|| Variety::new(style, rng.next_u64()));
        let search = match weights {
            Some(weights) => Puct::new(position, weights, style, threads, memory, rng).into(),
            None => Rave::new(position, threads, memory, rng).into(),
        };
        RootedSearch { search, path: Vec::new(), variety }
    }

    pub(crate) fn is_puct(&self) -> bool {
        matches!(self.search, Search::Puct(_))
    }

    /// Whether it is of this game's rules.
    pub(crate) fn suits(&self, game: &Game) -> bool {
        self.search.position().rules().spec() == game.rules().spec()
    }

    /// Puts the root at the game's position, and keeps the subtree there if it has one.
    pub(super) fn follow(&mut self, game: &Game) {
        let played: Vec<Cell> = game.moves().iter().flat_map(Move::cells).copied().collect();
        if self.search.position() != game.position()
            && let Some(since) = played.strip_prefix(&self.path[..])
        {
            self.search.advance(since);
        }
        if self.search.position() != game.position() {
            self.search.restart(game.position());
        }
        self.path = played;
    }

    /// Spends a budget on the game's position, unless its step is forced, and counts the simulations.
    pub(crate) fn grow(&mut self, game: &Game, budget: Budget, control: &Control) -> u64 {
        self.follow(game);
        if self.search.is_forced() { 0 } else { self.search.run(budget, control) }
    }

    /// Moves the root on by one step.
    pub(super) fn advance(&mut self, cell: Cell) {
        self.search.advance(&[cell]);
        self.path.push(cell);
    }
}

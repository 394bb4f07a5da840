//! The rules of one game at one size: shared, and never changed.

use std::fmt;
use std::sync::Arc;

use crate::position::Wiring;
use crate::turn::{CustomTurn, OneStone, Turn};
use crate::{
    Board, Cell, Colour, Goal, NewStone, Outcome, Position, RegionSet, SetupError, Site, Spec,
    Stone, TurnDescription, TurnRule, WinCondition,
};

/// [`Rules`] in the making: what a game's function returns. Start one with [`Rules::on`].
#[derive(Clone)]
#[must_use]
pub struct RulesBuilder {
    board: Board,
    winning: [Option<Goal>; 2],
    losing: [Option<Goal>; 2],
    turn: Turn,
    start: Vec<(Cell, Stone)>,
    mirror: Option<Vec<Option<Cell>>>,
    free_pass: bool,
    no_draws: bool,
    one_winner: bool,
}

fn add_goal(slot: &mut Option<Goal>, goal: Goal) {
    *slot = Some(match slot.take() {
        Some(earlier) => Goal::any_of([earlier, goal]),
        None => goal,
    });
}

impl RulesBuilder {
    /// `colour` wins by completing `goal`, or any other that it is given.
    pub fn wins_by(mut self, colour: Colour, goal: Goal) -> RulesBuilder {
        add_goal(&mut self.winning[colour.index()], goal);
        self
    }

    /// Either colour wins by completing `goal`.
    pub fn both_win_by(self, goal: Goal) -> RulesBuilder {
        self.wins_by(Colour::Blue, goal.clone()).wins_by(Colour::Red, goal)
    }

    /// `colour` loses by completing `goal`, unless the same move wins.
    pub fn loses_by(mut self, colour: Colour, goal: Goal) -> RulesBuilder {
        add_goal(&mut self.losing[colour.index()], goal);
        self
    }

    /// Either colour loses by completing `goal`, unless the same move wins.
    pub fn both_lose_by(self, goal: Goal) -> RulesBuilder {
        self.loses_by(Colour::Blue, goal.clone()).loses_by(Colour::Red, goal)
    }

    /// Replaces the usual turn, which is one stone on any empty cell.
    pub fn turn(mut self, rule: impl TurnRule + 'static) -> RulesBuilder {
        self.turn = CustomTurn(Arc::new(rule)).into();
        self
    }

    /// Sets stones on the board before the first move: whatever `stone_on` gives each cell.
    pub fn start_with(mut self, stone_on: impl Fn(&Board, Cell) -> Option<Stone>) -> RulesBuilder {
        let stones =
            self.board.cells().filter_map(|cell| Some((cell, stone_on(&self.board, cell)?)));
        self.start = stones.collect();
        self
    }

    /// Accepts `pass` at any time. It is for reading records: no listed move is a free pass.
    pub fn free_pass(mut self) -> RulesBuilder {
        self.free_pass = true;
        self
    }

    /// Claims that every game has a winner.
    pub fn no_draws(mut self) -> RulesBuilder {
        self.no_draws = true;
        self
    }

    /// Claims that however the board is filled with blue and red, exactly one colour meets its
    /// goal, so that there are [no draws](RulesBuilder::no_draws) either. The solver's knowledge of
    /// connections rests on it.
    pub fn one_winner(mut self) -> RulesBuilder {
        self.one_winner = true;
        self.no_draws()
    }

    /// Claims that moving each stone to its `image` and exchanging the colours gives an equal
    /// position, which makes `swap-pieces` legal. Where the colours have the same goals, the
    /// image is the cell itself.
    pub fn mirror(mut self, image: impl Fn(&Board, Cell) -> Option<Cell>) -> RulesBuilder {
        self.mirror = Some(self.board.cells().map(|cell| image(&self.board, cell)).collect());
        self
    }

    /// As [`mirror`](RulesBuilder::mirror), by the sites of a lattice.
    pub fn mirror_sites(self, image: impl Fn(Site) -> Site) -> RulesBuilder {
        self.mirror(|board, cell| board.cell_at(image(board.site(cell)?)))
    }

    pub(crate) fn build(
        self,
        spec: Spec,
        weights: Option<&'static [u8]>,
    ) -> Result<Rules, SetupError> {
        let goals = || self.winning.iter().chain(&self.losing).flatten();
        if goals().next().is_none() {
            return Err(SetupError::NoGoal);
        }
        if let Some(images) = &self.mirror {
            let image = |cell: Cell| *images.get(cell.index())?;
            if let Some(cell) = self.board.cells().find(|&c| image(c).and_then(image) != Some(c)) {
                return Err(SetupError::BadMirror(self.board.name(cell).to_owned()));
            }
        }
        let rules = Rules(Arc::new(Shared {
            wiring: Wiring::new(&self.board),
            monotone: goals().all(|goal| goal.describe().monotone),
            spec,
            weights,
            parts: self,
        }));
        match Position::new(&rules).outcome() {
            Some(_) => Err(SetupError::OverAtStart),
            None => Ok(rules),
        }
    }
}

#[derive(Clone)]
struct Shared {
    parts: RulesBuilder,
    spec: Spec,
    weights: Option<&'static [u8]>,
    wiring: Wiring,
    monotone: bool,
}

/// A board, its goals and its turn rule. Get one from a [`Registry`](crate::Registry); a clone
/// is cheap.
#[derive(Clone)]
pub struct Rules(Arc<Shared>);

impl Rules {
    /// Starts the rules of a game on this board.
    pub fn on(board: Board) -> RulesBuilder {
        RulesBuilder {
            board,
            winning: [None, None],
            losing: [None, None],
            turn: OneStone.into(),
            start: Vec::new(),
            mirror: None,
            free_pass: false,
            no_draws: false,
            one_winner: false,
        }
    }

    /// The game, size and options that these rules were made for.
    pub fn spec(&self) -> &Spec {
        &self.0.spec
    }

    /// The learned weights that the game comes with, which only the engine can read.
    pub fn weights(&self) -> Option<&'static [u8]> {
        self.0.weights
    }

    /// The same game with `swap=off`.
    #[must_use]
    pub fn without_pie_rule(&self) -> Rules {
        Rules(Arc::new(Shared { spec: self.spec().without_pie_rule(), ..Shared::clone(&self.0) }))
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        &self.0.parts.board
    }

    /// What `colour` wins by making.
    #[inline]
    pub fn winning_goal(&self, colour: Colour) -> Option<&Goal> {
        self.0.parts.winning[colour.index()].as_ref()
    }

    /// What `colour` loses by making.
    #[inline]
    pub fn losing_goal(&self, colour: Colour) -> Option<&Goal> {
        self.0.parts.losing[colour.index()].as_ref()
    }

    /// The result that a stone brings if it is a whole move.
    #[inline(always)]
    pub fn judge(&self, stone: &NewStone<'_>) -> Option<Outcome> {
        let colour = stone.colour();
        if self.winning_goal(colour).is_some_and(|goal| goal.completed_by(stone)) {
            Some(Outcome::Win(colour))
        } else if self.losing_goal(colour).is_some_and(|goal| goal.completed_by(stone)) {
            Some(Outcome::Win(colour.other()))
        } else {
            None
        }
    }

    /// The regions that `colour`'s goals mention.
    pub fn goal_regions(&self, colour: Colour) -> RegionSet {
        self.goals(colour).fold(RegionSet::EMPTY, |all, goal| all | goal.describe().shape.regions())
    }

    /// The colour that a region belongs to: the one for which it conducts, or else the only one
    /// whose goals mention it.
    pub fn region_owner(&self, region: usize) -> Option<Colour> {
        let wanted = Colour::BOTH.map(|colour| self.goal_regions(colour).contains(region));
        self.board().regions()[region].conducts().or(match wanted {
            [true, false] => Some(Colour::Blue),
            [false, true] => Some(Colour::Red),
            _ => None,
        })
    }

    /// What the turn rule says about itself.
    pub fn describe_turn(&self) -> TurnDescription {
        self.turn().describe()
    }

    /// Whether every move is one own stone, on any empty cell.
    #[inline]
    pub fn is_one_stone(&self) -> bool {
        matches!(self.turn(), Turn::OneStone(_))
    }

    /// Whether another stone of one's own never hurts: no shape loses, and none can be spoilt.
    pub fn more_stones_never_hurt(&self) -> bool {
        self.goals_are_monotone() && self.0.parts.losing.iter().all(Option::is_none)
    }

    /// Whether the game claims that it always has a winner.
    pub fn has_no_draws(&self) -> bool {
        self.0.parts.no_draws
    }

    /// Whether the game claims that exactly one colour meets its goal on any full board.
    pub fn has_one_winner(&self) -> bool {
        self.0.parts.one_winner
    }

    /// Whether `pass` is accepted at any time.
    pub fn allows_free_pass(&self) -> bool {
        self.0.parts.free_pass
    }

    /// A cell's image in the mirror that exchanges the colours, if the game has one.
    pub fn mirror(&self, cell: Cell) -> Option<Cell> {
        self.0.parts.mirror.as_ref()?[cell.index()]
    }

    pub(crate) fn goals(&self, colour: Colour) -> impl Iterator<Item = &Goal> {
        self.winning_goal(colour).into_iter().chain(self.losing_goal(colour))
    }

    #[inline]
    pub(crate) fn goals_are_monotone(&self) -> bool {
        self.0.monotone
    }

    #[inline]
    pub(crate) fn turn(&self) -> &Turn {
        &self.0.parts.turn
    }

    #[inline]
    pub(crate) fn wiring(&self) -> &Wiring {
        &self.0.wiring
    }

    pub(crate) fn start_stones(&self) -> &[(Cell, Stone)] {
        &self.0.parts.start
    }

    #[inline]
    pub(crate) fn is_shared_with(&self, other: &Rules) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rules({})", self.spec())
    }
}

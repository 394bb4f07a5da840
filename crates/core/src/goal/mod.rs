//! Win conditions: the trait, and the goals that are built from it.

mod circuit;
mod combine;
mod description;
mod join;
mod narrow;
mod new_stone;
mod ring;
mod surroundings;

use std::fmt;
use std::sync::Arc;

use enum_dispatch::enum_dispatch;

use combine::{AllOf, AnyOf};
pub use description::{GoalDescription, Shape};
use join::Join;
pub use new_stone::NewStone;
pub use ring::Ring;

use crate::{Board, Cell, Colour, Position, SetupError};

/// A shape that ends the game when a colour makes it.
///
/// Implement it for a shape that [`Goal`]'s own constructors cannot express, and wrap it with
/// [`Goal::custom`].
#[enum_dispatch]
pub trait WinCondition: Send + Sync {
    /// Whether a stone that is about to be placed would complete the shape.
    ///
    /// It is asked for every stone of every playout, so it should be quick and allocate nothing.
    fn completed_by(&self, stone: &NewStone<'_>) -> bool;

    /// What rule texts, the search and the solver may know about the shape.
    fn describe(&self) -> GoalDescription;

    /// The shapes that `colour` has on the board, judged afresh.
    ///
    /// By default the colour's stones are placed again one by one, and the first group that
    /// completes the shape is the chain. That is right for every shape that more stones cannot
    /// spoil; any other shape, and one that rests on links, needs a method of its own.
    fn wins(&self, position: &Position, colour: Colour) -> Vec<Win> {
        let last = position.first_stone_that(colour, &|stone| self.completed_by(stone));
        let win = |cell: Cell| Win::new(self.describe().name, position.chain(cell));
        last.map(win).into_iter().collect()
    }

    /// Whether there are any [`wins`](WinCondition::wins). Playouts ask it after moves of several
    /// steps, so in such a game a method that allocates nothing pays.
    fn is_met(&self, position: &Position, colour: Colour) -> bool {
        !self.wins(position, colour).is_empty()
    }

    /// The same condition for a [variant on another board](crate::RulesBuilder::on_board).
    ///
    /// # Errors
    /// By default it always fails, since a condition may hold tables of the old board's cells.
    fn on_board(&self, _old: &Board, _new: &Board) -> Result<Goal, SetupError> {
        Err(SetupError::TiedToBoard(format!("the goal {}", self.describe().name)))
    }
}

/// A shape on the board that ends the game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Win {
    /// The kind of shape, such as `connection` or `ring`.
    pub name: String,
    /// The stones of the group that makes it, in board order.
    pub chain: Vec<Cell>,
}

impl Win {
    /// A win of this kind, by these stones.
    pub fn new(name: impl Into<String>, chain: Vec<Cell>) -> Win {
        Win { name: name.into(), chain }
    }
}

/// The built-in conditions are dispatched statically, and all others through one variant.
#[enum_dispatch(WinCondition)]
#[derive(Clone)]
enum Condition {
    Join,
    AnyOf,
    AllOf,
    Custom,
}

#[derive(Clone)]
struct Custom(Arc<dyn WinCondition>);

impl WinCondition for Custom {
    #[inline]
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        self.0.completed_by(stone)
    }

    fn describe(&self) -> GoalDescription {
        self.0.describe()
    }

    fn on_board(&self, old: &Board, new: &Board) -> Result<Goal, SetupError> {
        self.0.on_board(old, new)
    }

    fn wins(&self, position: &Position, colour: Colour) -> Vec<Win> {
        self.0.wins(position, colour)
    }

    fn is_met(&self, position: &Position, colour: Colour) -> bool {
        self.0.is_met(position, colour)
    }
}

/// A [`WinCondition`] that can be named, combined and given to [`Rules`](crate::Rules).
#[derive(Clone)]
#[must_use]
pub struct Goal {
    condition: Condition,
    name: Option<String>,
    text: Option<String>,
}

impl Goal {
    fn new(condition: impl Into<Condition>) -> Goal {
        Goal { condition: condition.into(), name: None, text: None }
    }

    /// One group must touch all of these regions.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     let board = rules.board();
    ///     let goal = Goal::join(board, ["left", "right"])?;
    ///     Ok(Rules::on(board.clone()).both_win_by(goal))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["a1", "a3", "b1", "b3", "c1"])?;
    /// assert_eq!(game.winner(), Some(Winner::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no region is named, or the board lacks one.
    pub fn join(
        board: &Board,
        regions: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Goal, SetupError> {
        let regions = board.regions_named(regions)?;
        Join::new(board, regions, regions.len()).map(Goal::new)
    }

    /// One group must touch any `count` of these regions.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     let board = rules.board();
    ///     let goal = Goal::join_any(board, 3, ["top", "bottom", "left", "right"])?;
    ///     Ok(Rules::on(board.clone()).both_win_by(goal))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["a1", "b2", "a2", "c2", "a3"])?;
    /// assert_eq!(game.winner(), Some(Winner::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the board lacks one of the regions, or `count` is 0 or more than there are.
    pub fn join_any(
        board: &Board,
        count: usize,
        regions: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Goal, SetupError> {
        Join::new(board, board.regions_named(regions)?, count).map(Goal::new)
    }

    /// One group must touch both regions of any of these pairs.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     let board = rules.board();
    ///     let goal = Goal::join_pair(board, [["top", "bottom"], ["left", "right"]])?;
    ///     Ok(Rules::on(board.clone()).both_win_by(goal))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["a2", "a1", "b2", "b1", "c2"])?;
    /// assert_eq!(game.winner(), Some(Winner::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the board lacks one of the regions.
    pub fn join_pair<N: AsRef<str>>(
        board: &Board,
        pairs: impl IntoIterator<Item = [N; 2]>,
    ) -> Result<Goal, SetupError> {
        let goals = pairs.into_iter().map(|pair| Goal::join(board, pair));
        Ok(Goal::any_of(goals.collect::<Result<Vec<Goal>, SetupError>>()?))
    }

    /// Any one of these goals is enough.
    pub fn any_of(goals: impl IntoIterator<Item = Goal>) -> Goal {
        Goal::new(AnyOf::new(goals.into_iter().collect()))
    }

    /// All of these goals are needed, by one group or by several.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     let board = rules.board();
    ///     let down = Goal::join(board, ["top", "bottom"])?;
    ///     let goal = Goal::all_of([down, Goal::join(board, ["left", "right"])?]);
    ///     Ok(Rules::on(board.clone()).both_win_by(goal))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["b1", "a1", "b2", "c3", "b3"])?;
    /// assert!(!game.is_over());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn all_of(goals: impl IntoIterator<Item = Goal>) -> Goal {
        Goal::new(AllOf(goals.into_iter().collect()))
    }

    /// A goal of the game's own.
    pub fn custom(condition: impl WinCondition + 'static) -> Goal {
        Goal::new(Custom(Arc::new(condition)))
    }

    /// Names the kind of win in records and statistics, such as `fork`.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     let board = rules.board();
    ///     let goal = Goal::join(board, ["top", "bottom"])?.named("ladder");
    ///     Ok(Rules::on(board.clone()).both_win_by(goal))
    /// });
    /// let mut game = Game::new(&variant.rules_at(2)?);
    /// game.play_all(["a1", "b1", "a2"])?;
    /// assert_eq!(game.verdict().unwrap().by, ["ladder"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn named(mut self, name: impl Into<String>) -> Goal {
        self.name = Some(name.into());
        self
    }

    /// Replaces the goal's words in the rules with a command such as "join three sides".
    pub fn worded(mut self, text: impl Into<String>) -> Goal {
        self.text = Some(text.into());
        self
    }

    /// The same [join](Goal::join_any) under the same name, where `count` of its regions are needed.
    ///
    /// # Errors
    /// If the goal is no join, or `count` is 0 or more than its regions.
    pub fn needing(self, board: &Board, count: usize) -> Result<Goal, SetupError> {
        let Condition::Join(join) = &self.condition else {
            return Err(SetupError::NoJoin(self.describe().name));
        };
        Ok(Goal { name: self.name, ..Goal::new(Join::new(board, join.regions, count)?) })
    }

    /// The goal's alternatives that have names of their own: in Havannah, the bridge, the fork and the ring.
    pub fn ways(&self) -> Vec<Goal> {
        let Condition::AnyOf(any) = &self.condition else { return vec![self.clone()] };
        let name = self.describe().name;
        if self.name.is_some() || any.goals.iter().all(|part| part.describe().name == name) {
            return vec![self.clone()];
        }
        any.goals.iter().flat_map(Goal::ways).collect()
    }
}

impl WinCondition for Goal {
    #[inline(always)]
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        // The generated dispatch is not always inlined, which costs a playout 5%.
        match &self.condition {
            Condition::Join(join) => join.completed_by(stone),
            Condition::AnyOf(any) => any.completed_by(stone),
            Condition::AllOf(all) => all.completed_by(stone),
            Condition::Custom(custom) => custom.completed_by(stone),
        }
    }

    fn describe(&self) -> GoalDescription {
        let mut description = self.condition.describe();
        description.name = self.name.clone().unwrap_or(description.name);
        description.text = self.text.clone().unwrap_or(description.text);
        description
    }

    fn on_board(&self, old: &Board, new: &Board) -> Result<Goal, SetupError> {
        let moved = self.condition.on_board(old, new)?;
        Ok(Goal { name: self.name.clone(), text: self.text.clone(), ..moved })
    }

    fn wins(&self, position: &Position, colour: Colour) -> Vec<Win> {
        let mut wins = self.condition.wins(position, colour);
        if let Some(name) = &self.name {
            wins.iter_mut().for_each(|win| win.name.clone_from(name));
        }
        wins
    }

    fn is_met(&self, position: &Position, colour: Colour) -> bool {
        self.condition.is_met(position, colour)
    }
}

impl fmt::Debug for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.describe().fmt(f)
    }
}

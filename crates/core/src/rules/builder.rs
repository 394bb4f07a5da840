//! How a game's crate states its rules.

use std::sync::Arc;

use super::hooks::Hooks;
use super::{Rules, Shared};
use crate::memo::Memo;
use crate::placement::remember_last_move;
use crate::position::Adjacency;
use crate::turn::{CustomTurn, HookedTurn, OneStone, Turn};
use crate::{
    Board, Cell, Colour, GameType, Goal, Placement, Position, SetupError, Site, Spec, Stone,
    TurnRule, WinCondition,
};

/// [`Rules`] in the making: what a game's function returns. Start one with [`Rules::on`].
#[derive(Clone)]
#[must_use]
pub struct RulesBuilder {
    pub(super) board: Board,
    pub(super) winning: [Option<Goal>; 2],
    pub(super) losing: [Option<Goal>; 2],
    pub(super) turn: Turn,
    pub(super) start: Vec<(Cell, Stone)>,
    pub(super) mirror: Option<Vec<Option<Cell>>>,
    pub(super) free_pass: bool,
    pub(super) no_draws: bool,
    pub(super) one_winner: bool,
    pub(super) hooks: Hooks,
    pub(super) move_limit: Option<usize>,
    /// The turn, unless it is a rule of the game's own.
    pub(super) placement: Option<Placement>,
    /// For a colour that is not joined to all its neighbours: the words for that, and each cell's others.
    pub(super) narrowed: [Option<(String, Vec<Vec<Cell>>)>; 2],
    pub(super) proves_claims: bool,
}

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
            hooks: Hooks::default(),
            move_limit: None,
            placement: Some(Placement::stones(1)),
            narrowed: [None, None],
            proves_claims: false,
        }
    }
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
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     let across = Goal::join(rules.board(), ["left", "right"])?;
    ///     Ok(rules.loses_by(Colour::Blue, across))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["a1", "a3", "b1", "b3", "c1"])?;
    /// assert_eq!(game.winner(), Some(Winner::Second));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        self.placement = None;
        self
    }

    /// Replaces the usual turn with one that places several stones or neutral ones, or has bans.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.placing(Placement::stones(2)))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_text("a1+b2")?;
    /// assert_eq!(game.position().count(Stone::Blue), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn placing(mut self, placement: Placement) -> RulesBuilder {
        self.turn = OneStone.into();
        self.placement = Some(placement);
        self
    }

    /// Joins `colour`'s stones only between neighbours that pass `test`. `how` ends the sentence "Blue's
    /// stones are joined ...", as "along rows and columns only" does.
    pub fn joined_only(
        mut self,
        colour: Colour,
        how: impl Into<String>,
        test: impl Fn(&Board, Cell, Cell) -> bool,
    ) -> RulesBuilder {
        self.narrowed[colour.index()] = Some((how.into(), self.board.neighbours_that(test)));
        self
    }

    /// Sets stones on the board before the first move: whatever `stone_on` gives each cell.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.start_with(|board, cell| (board.name(cell) == "b2").then_some(Stone::Neutral)))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// assert!(game.play_text("b2").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn start_with(mut self, stone_on: impl Fn(&Board, Cell) -> Option<Stone>) -> RulesBuilder {
        let stones =
            self.board.cells().filter_map(|cell| Some((cell, stone_on(&self.board, cell)?)));
        self.start = stones.collect();
        self
    }

    /// Accepts `pass` at any time. It is for reading records: no listed move is a free pass.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.free_pass())
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_text("pass")?;
    /// assert_eq!(game.position().to_move(), Colour::Red);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.mirror_sites(|site| Site::new(site.y, site.x)))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["b1", "swap-pieces"])?;
    /// assert_eq!(game.position().stone(game.board().cell("a2")?), Some(Stone::Red));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn mirror_sites(self, image: impl Fn(Site) -> Site) -> RulesBuilder {
        self.mirror(|board, cell| board.cell_at(image(board.site(cell)?)))
    }

    /// Makes a placement the turn. The usual one stays as it is, since it has a quick way.
    fn install_placement(&mut self) -> Result<(), SetupError> {
        let is_unusual =
            |placement: &Placement| *placement != Placement::stones(1) || self.board.has_pegs();
        let Some(placement) = self.placement.clone().filter(is_unusual) else { return Ok(()) };
        if placement.remembers_last_move() {
            self.hooks.effects.push((String::new(), Arc::new(remember_last_move)));
        }
        self.turn = CustomTurn(Arc::new(placement.on(&self.board)?)).into();
        Ok(())
    }

    /// Hands the turn's actions to the board, and tells whether the game has any hook.
    fn install_hooks(&mut self) -> Result<bool, SetupError> {
        if let Some(cell) = self.hooks.links.overfull {
            return Err(SetupError::TooManyLinks(self.board.name(cell).to_owned()));
        }
        self.turn
            .describe()
            .actions
            .into_iter()
            .try_for_each(|name| self.board.add_action(name))?;
        let has_hooks = self.hooks.are_used() || self.board.actions().len() > 0;
        if has_hooks {
            let rule = match &self.turn {
                Turn::CustomTurn(rule) => rule.clone(),
                _ => CustomTurn(Arc::new(OneStone)),
            };
            self.turn = HookedTurn(rule).into();
        }
        Ok(has_hooks)
    }

    #[inline]
    pub(super) fn joined_to(&self, colour: Colour, cell: Cell) -> &[Cell] {
        match &self.narrowed[colour.index()] {
            _ if self.hooks.only_links_join => &[],
            Some((_, neighbours)) => &neighbours[cell.index()],
            None => self.board.neighbours(cell),
        }
    }

    pub(crate) fn build(mut self, spec: Spec, game: &GameType) -> Result<Rules, SetupError> {
        self.install_placement()?;
        let (has_hooks, is_misere) = (self.install_hooks()?, spec.is_misere());
        if self.proves_claims {
            self.prove_claims(has_hooks);
        }
        // Connection knowledge reads the board's own graph.
        self.one_winner &= self.narrowed == [None, None];
        if is_misere {
            std::mem::swap(&mut self.winning, &mut self.losing);
        }
        if spec.handicap() > 0 {
            // Other reasons why there are no draws may rest on the players taking turns.
            self.no_draws &= self.one_winner || self.hooks.stalemate_loses;
        }
        let goals = || self.winning.iter().chain(&self.losing).flatten();
        if goals().next().is_none() && !self.hooks.can_decide() {
            return Err(SetupError::NoGoal);
        }
        if let Some(images) = &self.mirror {
            let image = |cell: Cell| *images.get(cell.index())?;
            if let Some(cell) = self.board.cells().find(|&c| image(c).and_then(image) != Some(c)) {
                return Err(SetupError::BadMirror(self.board.name(cell).to_owned()));
            }
        }
        let monotone = goals().all(|goal| goal.describe().monotone);
        let rules = Rules(Arc::new(Shared {
            adjacency: Adjacency::new(&self.board, |colour, cell| self.joined_to(colour, cell)),
            monotone,
            more_stones_never_hurt: monotone
                && !has_hooks
                && self.losing.iter().all(Option::is_none),
            joins: goals().all(|goal| goal.describe().shape.is_of_regions()),
            has_hooks,
            is_misere,
            derived: Memo::default(),
            spec,
            game: game.clone(),
            parts: self,
        }));
        match Position::new(&rules).outcome() {
            Some(_) => Err(SetupError::OverAtStart),
            None => Ok(rules),
        }
    }
}

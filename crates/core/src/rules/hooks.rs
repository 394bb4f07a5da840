//! The hooks: rules that go beyond placing stones until one makes a shape.

use std::sync::Arc;

use super::links::LinkTable;
use super::{Rules, RulesBuilder};
use crate::{Board, Cell, Colour, Effects, Position};

type Effect = dyn Fn(&mut Effects<'_>) + Send + Sync;
type Score = dyn Fn(&Position, Colour) -> i32 + Send + Sync;
type TieBreak = dyn Fn(&Position) -> Option<Colour> + Send + Sync;

/// What comes of a move that brings back the stones, links, state and mover of an earlier turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repetition {
    /// The move is illegal, as by Go's situational superko. Each step is then tried on a copy of
    /// the position, so a simple ko in the game's own state is far quicker.
    Forbidden,
    /// The game is drawn.
    Draw,
}

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    /// These three come with their words.
    pub(crate) effects: Vec<(String, Arc<Effect>)>,
    pub(crate) score: Option<(String, Arc<Score>)>,
    pub(crate) tie_break: Option<(String, Arc<TieBreak>)>,
    pub(super) stalemate_loses: bool,
    pub(super) repetition: Option<Repetition>,
    pub(crate) links: LinkTable,
    pub(super) only_links_join: bool,
}

impl Hooks {
    /// Whether a game can be won with no goal.
    pub(super) fn can_decide(&self) -> bool {
        self.score.is_some() || self.tie_break.is_some() || self.stalemate_loses
    }

    pub(super) fn are_used(&self) -> bool {
        !self.effects.is_empty()
            || self.can_decide()
            || self.repetition.is_some()
            || self.links.count() > 0
            || self.only_links_join
    }
}

impl RulesBuilder {
    /// Adds what follows each step, once its own cell is changed: captures, flips, links, or a
    /// change of state. `text` tells it in full sentences, for the rules. It also runs after a
    /// [pass](Effects::is_pass) that is no action of the game's.
    ///
    /// Goals are judged once the whole move is made, so an effect may unmake a win, or make one for
    /// the opponent. A move that then wins for both players, wins for the mover.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.after_step("A new stone makes its neighbours neutral.", |effects| {
    ///         let Some(cell) = effects.cell() else { return };
    ///         for &near in effects.rules().board().neighbours(cell) {
    ///             if effects.position().stone(near).is_some() {
    ///                 effects.put(near, Stone::Neutral);
    ///             }
    ///         }
    ///     }))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["a1", "b1"])?;
    /// assert_eq!(game.position().count(Stone::Neutral), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn after_step(
        mut self,
        text: impl Into<String>,
        effect: impl Fn(&mut Effects<'_>) + Send + Sync + 'static,
    ) -> RulesBuilder {
        self.hooks.effects.push((text.into(), Arc::new(effect)));
        self
    }

    /// A game that no goal decides is counted when nobody can move, or an effect
    /// [ends it](Effects::end_game). The higher score wins, and equal scores draw. `text` tells in
    /// full sentences how to count. `score` is asked about unfinished games too, for display.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     let stones = |position: &Position, colour: Colour| position.count(colour.stone()) as i32;
    ///     Ok(rules.scored_by("Each stone scores a point.", stones))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_text("a1")?;
    /// assert_eq!(game.position().score(Colour::Blue), Some(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn scored_by(
        mut self,
        text: impl Into<String>,
        score: impl Fn(&Position, Colour) -> i32 + Send + Sync + 'static,
    ) -> RulesBuilder {
        self.hooks.score = Some((text.into(), Arc::new(score)));
        self
    }

    /// A game that would end level, with equal scores or with none, is won by the colour that
    /// `winner` names, if it names one. `text` tells it in full sentences. A game that repeats or
    /// is cut off stays drawn.
    pub fn break_ties_by(
        mut self,
        text: impl Into<String>,
        winner: impl Fn(&Position) -> Option<Colour> + Send + Sync + 'static,
    ) -> RulesBuilder {
        self.hooks.tie_break = Some((text.into(), Arc::new(winner)));
        self
    }

    /// A player with no step loses, and does not pass.
    pub fn stalemate_loses(mut self) -> RulesBuilder {
        self.hooks.stalemate_loses = true;
        self
    }

    /// Sets a rule for repetition. A position then remembers those before it.
    pub fn on_repetition(mut self, rule: Repetition) -> RulesBuilder {
        self.hooks.repetition = Some(rule);
        self
    }

    /// The pairs of cells that an effect may [link](Effects::link). `can_link` is asked once about
    /// each pair, in board order. A link is a straight line between the cells' centres.
    pub fn linkable(mut self, can_link: impl Fn(&Board, Cell, Cell) -> bool) -> RulesBuilder {
        self.hooks.links = LinkTable::new(&self.board, can_link);
        self
    }

    /// Stones are joined by their links alone, and not because their cells touch.
    pub fn only_links_join(mut self) -> RulesBuilder {
        self.hooks.only_links_join = true;
        self
    }

    /// Says that play can go round in circles, and sets the [limit](Rules::move_limit) at which a
    /// game is cut off. The conformance kit then accepts games that reach it.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.cut_off_after(2))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_all(["a1", "b1"])?;
    /// assert!(game.is_cut_off());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn cut_off_after(mut self, moves: usize) -> RulesBuilder {
        self.move_limit = Some(moves);
        self
    }
}

impl Rules {
    /// Whether the game has actions, effects, a score, links, or a rule for ties, stalemate or
    /// repetition. No shortcut may then assume that a move only adds stones, or that they help.
    #[inline]
    pub fn has_hooks(&self) -> bool {
        self.0.has_hooks
    }

    /// How the game is counted, if it [has a score](RulesBuilder::scored_by).
    pub fn score_text(&self) -> Option<&str> {
        self.hooks().score.as_ref().map(|(text, _)| text.as_str())
    }

    /// How a level game is decided, if it [is](RulesBuilder::break_ties_by).
    pub fn tie_break_text(&self) -> Option<&str> {
        self.hooks().tie_break.as_ref().map(|(text, _)| text.as_str())
    }

    /// Whether a player with no step loses, or with `misere=on` wins.
    pub fn stalemate_decides(&self) -> bool {
        self.hooks().stalemate_loses
    }

    /// The rule for repetition, if there is one.
    pub fn repetition(&self) -> Option<Repetition> {
        self.hooks().repetition
    }

    /// The cells to which a cell could be linked, in board order.
    pub fn linkable(&self, cell: Cell) -> &[Cell] {
        self.hooks().links.partners(cell)
    }

    /// Whether stones are joined [by their links alone](RulesBuilder::only_links_join).
    pub fn only_links_join(&self) -> bool {
        self.hooks().only_links_join
    }

    /// The number of moves after which a [`Game`](crate::Game) is cut off as a draw: by default 100,
    /// and 20 for each cell. A game of [one stone a turn](Rules::is_one_stone) needs none. A
    /// [`Position`] knows no limit, so the searches and the solver look past it.
    pub fn move_limit(&self) -> Option<usize> {
        let usual = (!self.is_one_stone()).then(|| 100 + 20 * self.board().cell_count());
        self.0.parts.move_limit.or(usual)
    }

    /// Whether play can do more than put stones on empty cells.
    pub(crate) fn may_change_stones(&self) -> bool {
        let placement = self.0.parts.placement.as_ref();
        let own_effects = placement.map(|placement| usize::from(placement.remembers_last_move()));
        own_effects != Some(self.hooks().effects.len())
    }

    pub(crate) fn states_its_move_limit(&self) -> bool {
        self.0.parts.move_limit.is_some()
    }

    pub(crate) fn hooks(&self) -> &Hooks {
        &self.0.parts.hooks
    }
}

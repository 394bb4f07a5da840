//! A position: the stones, the mover and the result. It knows colours, and no seats.

mod effects;
mod extras;
mod groups;
mod links;
mod listing;
mod play;
mod shape;
mod stones;

use std::hash::{Hash, Hasher};

pub use effects::Effects;
use extras::Extras;
pub(crate) use groups::Adjacency;
pub use groups::Group;
use groups::Groups;
use play::Progress;
use stones::Stones;

use crate::{Board, Cell, Colour, Joiner, NewStone, RegionSet, Rules, Stone};

/// How the board has decided a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This colour has won.
    Win(Colour),
    /// The game is over, and nobody has won.
    Draw,
}

/// The stones on a board and the colour to move, perhaps in the middle of a move.
///
/// It is small and flat: [`Clone::clone_from`] copies one without allocating. For history, seats
/// and the pie rule, use a [`Game`](crate::Game).
///
/// It is its own key: equality and [`Hash`] cover all that the rest of the game depends on, which
/// includes the game's own state, the links, and under a rule for repetition the earlier positions.
#[derive(Debug)]
pub struct Position {
    rules: Rules,
    stones: Stones,
    groups: Groups,
    state: State,
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct State {
    to_move: Colour,
    outcome: Option<Outcome>,
    must_pass: bool,
    /// Whether the players take turns to place one stone from here on, which has a quick way.
    is_plain: bool,
    is_exchanged: bool,
    progress: Progress,
}

impl Position {
    /// The position before the first move.
    pub fn new(rules: &Rules) -> Position {
        let stones = rules.start_stones().iter().copied();
        let mut position = Position::with_stones(rules, stones, Colour::Blue);
        position.set_extra_moves(rules.spec().handicap());
        position
    }

    /// A board with just these stones: no links, state or handicap. Of two on one cell, the later counts.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let rules = hexkin_hex::game().rules_at(3)?;
    /// let position = Position::with_stones(&rules, [(rules.board().cell("b2")?, Stone::Red)], Colour::Blue);
    /// assert_eq!(Game::from_position(position).legal_moves().len(), 8);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_stones(
        rules: &Rules,
        stones: impl IntoIterator<Item = (Cell, Stone)>,
        to_move: Colour,
    ) -> Position {
        let mut position = Position::unjudged(rules, stones, to_move);
        position.remember();
        position.judge_afresh();
        position
    }

    /// [Just these stones](Position::with_stones), with the other colour to move.
    pub fn with_other_mover(&self) -> Position {
        Position::with_stones(self.rules(), self.stones(), self.to_move().other())
    }

    fn unjudged(
        rules: &Rules,
        stones: impl IntoIterator<Item = (Cell, Stone)>,
        to_move: Colour,
    ) -> Position {
        let mut position = Position {
            rules: rules.clone(),
            stones: Stones::new(rules.board()),
            groups: Groups::new(rules.adjacency()),
            state: State {
                to_move,
                outcome: None,
                must_pass: false,
                is_plain: rules.is_one_stone(),
                is_exchanged: false,
                progress: Progress::NONE,
            },
            extras: Extras::of(rules),
        };
        for (cell, stone) in stones {
            position.clear(cell);
            position.put(cell, stone);
        }
        position
    }

    /// The rules that the position follows.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The board.
    #[inline]
    pub fn board(&self) -> &Board {
        self.rules.board()
    }

    /// What a cell holds.
    #[inline]
    pub fn stone(&self, cell: Cell) -> Option<Stone> {
        self.stones.get(cell)
    }

    /// Every stone, in board order.
    pub fn stones(&self) -> impl Iterator<Item = (Cell, Stone)> {
        self.board().cells().filter_map(|cell| Some((cell, self.stone(cell)?)))
    }

    /// How many stones of a kind are on the board.
    #[inline]
    pub fn count(&self, stone: Stone) -> usize {
        self.stones.count(stone)
    }

    /// The empty cells, in no particular order.
    #[inline]
    pub fn empty_cells(&self) -> &[Cell] {
        self.stones.empty()
    }

    /// The colour whose move it is, or would be if the game went on.
    #[inline]
    pub fn to_move(&self) -> Colour {
        self.state.to_move
    }

    /// The result, once the board has decided it.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome
    }

    /// Whether the game goes on although the mover has no step.
    #[inline]
    pub fn must_pass(&self) -> bool {
        self.state.must_pass
    }

    /// The cells and actions that the move under way has picked so far: none between moves.
    #[inline]
    pub fn picked(&self) -> &[Cell] {
        self.state.progress.steps.cells()
    }

    /// How the next step joins the move under way: `None` between moves.
    #[inline]
    pub fn joiner(&self) -> Option<Joiner> {
        self.state.progress.joiner
    }

    /// The group of the stone on `cell`, if that stone is `colour`'s.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let mut game = Game::new(&hexkin_hex::game().rules_at(3)?);
    /// game.play_all(["a1", "c3", "a2"])?;
    /// let group = game.position().group(Colour::Blue, game.board().cell("a1")?).unwrap();
    /// assert_eq!(game.position().group_size(group), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn group(&self, colour: Colour, cell: Cell) -> Option<Group> {
        self.groups.group(colour, cell)
    }

    /// The regions that a group touches.
    #[inline]
    pub fn group_regions(&self, group: Group) -> RegionSet {
        self.groups.regions(group)
    }

    /// The number of stones and islands in a group.
    #[inline]
    pub fn group_size(&self, group: Group) -> usize {
        self.groups.size(group)
    }

    /// The stones of a group, in no particular order.
    pub fn group_stones(&self, group: Group) -> impl Iterator<Item = Cell> {
        self.groups.stones(self.rules.adjacency(), group)
    }

    /// The stones of the group on `cell`, in board order: none, if neither colour is there.
    pub fn chain(&self, cell: Cell) -> Vec<Cell> {
        let Some(colour) = self.stone(cell).and_then(Stone::colour) else { return Vec::new() };
        let group = self.group(colour, cell);
        self.board().cells().filter(|&other| self.group(colour, other) == group).collect()
    }

    /// A stone of `colour` on `cell`, to ask goals about. `None` if either colour is there.
    #[inline]
    pub fn imagine(&self, colour: Colour, cell: Cell) -> Option<NewStone<'_>> {
        if self.stone(cell).and_then(Stone::colour).is_some() {
            return None;
        }
        let regions = self.groups.contact(self.rules.adjacency(), colour, cell).regions;
        Some(NewStone { position: self, cell, colour, regions })
    }

    /// The same position with the colours exchanged, if the rules have a mirror for that.
    pub(crate) fn mirrored(&self) -> Option<Position> {
        self.rules.mirror(Cell::new(0))?;
        let stones = self.stones().filter_map(|(cell, stone)| {
            Some((
                self.rules.mirror(cell)?,
                stone.colour().map_or(stone, |colour| colour.other().stone()),
            ))
        });
        let image = |cell: Cell| self.rules.mirror(cell).unwrap_or(cell);
        Some(self.rearranged(stones, self.to_move().other(), image))
    }

    /// A position with other stones, judged afresh. It keeps the state, and the images of the links.
    pub(crate) fn rearranged(
        &self,
        stones: impl IntoIterator<Item = (Cell, Stone)>,
        to_move: Colour,
        image: impl Fn(Cell) -> Cell,
    ) -> Position {
        let mut position = Position::unjudged(&self.rules, stones, to_move);
        if self.rules.has_hooks() {
            position.extras.clone_from(&self.extras);
            position.extras_mut().links.fill(0);
            self.links().for_each(|(one, other)| _ = position.link(image(one), image(other)));
            position.state.progress = Progress::NONE;
            position.state.is_exchanged = self.state.is_exchanged;
            position.remember();
        }
        position.judge_afresh();
        position
    }

    /// Places `colour`'s stones again one by one, and finds the first that passes `test`.
    pub(crate) fn first_stone_that(
        &self,
        colour: Colour,
        test: &dyn Fn(&NewStone<'_>) -> bool,
    ) -> Option<Cell> {
        let others = self.stones().filter(|&(_, stone)| stone != colour.stone());
        let mut rebuilt = Position::unjudged(&self.rules, others, colour);
        if let Some(extras) = &mut rebuilt.extras {
            extras.state = self.state();
        }
        self.board().cells().filter(|&cell| self.group(colour, cell).is_some()).find(|&cell| {
            let passes = rebuilt.imagine(colour, cell).is_some_and(|stone| test(&stone));
            rebuilt.put(cell, colour.stone());
            passes
        })
    }

    fn put(&mut self, cell: Cell, stone: Stone) {
        self.stones.put(cell, stone);
        if let Some(colour) = stone.colour() {
            let adjacency = self.rules.adjacency();
            self.groups.add(adjacency, colour, cell, self.groups.contact(adjacency, colour, cell));
        }
    }

    /// Empties a cell, and tells whether that took a stone from either colour.
    #[inline]
    fn clear(&mut self, cell: Cell) -> bool {
        let Some(owner) = self.stones.take(cell).and_then(Stone::colour) else { return false };
        self.groups.remove(self.rules.adjacency(), owner, cell);
        true
    }
}

impl Clone for Position {
    fn clone(&self) -> Position {
        Position {
            rules: self.rules.clone(),
            stones: self.stones.clone(),
            groups: self.groups.clone(),
            state: self.state,
            extras: self.extras.clone(),
        }
    }

    #[inline]
    fn clone_from(&mut self, source: &Position) {
        // Counting references would make the threads of a search contend for one cache line.
        if !self.rules.is_shared_with(&source.rules) {
            self.rules = source.rules.clone();
        }
        self.stones.copy_from(&source.stones);
        self.groups.copy_from(&source.groups);
        self.state = source.state;
        if self.extras.is_some() || source.extras.is_some() {
            self.extras.clone_from(&source.extras);
        }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.state == other.state
            && self.stones == other.stones
            && self.extras == other.extras
            && self.rules.spec() == other.rules.spec()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let State { to_move, is_exchanged, progress: Progress { steps, joiner, .. }, .. } =
            self.state;
        (&self.stones, to_move, is_exchanged, steps, joiner, &self.extras).hash(hasher);
    }
}

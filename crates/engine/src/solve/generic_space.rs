//! The search space of any game, step by step and by its own rules.
//!
//! The question is whether one side, the attacker, can force a win. A draw counts against it.

use std::array::from_fn;
use std::cmp::Reverse;
use std::hash::Hash;
use std::ops::BitXor;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use hexkin_core::{Cell, Colour, Joiner, Outcome, Position, Rng, Step, Steps, Stone, Symmetry};
use xxhash_rust::xxh3::Xxh3Default;

use super::space::{SolvedChild, Space, StepId};
use super::table::{Key, ProofNumbers};
use crate::knowledge::Sides;
use crate::knowledge::tactics::{Tactics, wins_at};

/// For each cell: two colours, and the first three steps of a move.
const SLOTS: usize = 6;
const PASS: StepId = StepId::MAX;
/// More symmetries than this cost more than they save.
const MAX_SYMMETRIES: usize = 24;

pub(super) struct GenericSpace {
    attacker: Colour,
    /// With hooks or a handicap, a step may change anything, and stones are not all of a position.
    /// Its key is then a hash of the whole, and no symmetry is used.
    hashes_whole: bool,
    symmetries: Vec<Symmetry>,
    cells: Vec<CellKeys>,
    turns: [Key; 6],
    /// The most stones that a move can add.
    max_stones: usize,
    may_repeat: bool,
    has_met_a_draw: AtomicBool,
    /// A history heuristic: when a step last succeeded, by [`GenericSpace::slot`]. What refutes one
    /// move tends to refute the next.
    history: Vec<AtomicU32>,
    clock: AtomicU32,
}

/// A position with its key as each symmetry sees it. The least of them is the same for all that
/// are alike.
pub(super) struct Keyed {
    position: Position,
    /// For each symmetry, the part for the stones, and the part for the move under way.
    keys: Vec<(Key, Key)>,
}

/// The Zobrist keys for a cell.
struct CellKeys {
    holds: [Key; 3],
    /// For having been picked as the first step of the move under way, as the second, and so on.
    picked: [Key; Steps::MAX],
}

impl GenericSpace {
    pub(super) fn new(root: &Position, attacker: Colour) -> GenericSpace {
        let mut symmetries = root.rules().symmetries();
        let hashes_whole = root.rules().has_hooks() || root.extra_moves() > 0;
        symmetries.truncate(if hashes_whole { 0 } else { MAX_SYMMETRIES });
        let mut rng = Rng::new(0);
        let mut draw = |_: usize| Key::from(rng.next_u64()) << 64 | Key::from(rng.next_u64());
        let cell_keys =
            |_: Cell| CellKeys { holds: from_fn(&mut draw), picked: from_fn(&mut draw) };
        GenericSpace {
            attacker,
            hashes_whole,
            symmetries,
            cells: root.board().cells().map(cell_keys).collect(),
            turns: from_fn(draw),
            max_stones: root.rules().describe_turn().most_stones,
            may_repeat: !root.rules().is_one_stone(),
            has_met_a_draw: AtomicBool::new(false),
            history: (0..SLOTS * root.board().cells_and_actions().len())
                .map(|_| AtomicU32::new(0))
                .collect(),
            clock: AtomicU32::new(0),
        }
    }

    fn key(
        &self,
        keys: impl Iterator<Item = (Key, Key)>,
        mover: Colour,
        joiner: Option<Joiner>,
    ) -> Key {
        let turn = self.turns[3 * mover.index() + joiner.map_or(2, |joiner| joiner as usize)];
        let least = keys.map(|(stones, pending)| stones ^ pending).min().unwrap_or(0);
        // The least of several numbers tends to be small, so its halves are mixed.
        least ^ least << 64 ^ turn
    }

    fn keys_after<'a>(
        &'a self,
        state: &'a Keyed,
        cell: Cell,
        step: Step,
    ) -> impl Iterator<Item = (Key, Key)> {
        let (held, place) = (state.position.stone(cell), state.position.picked().len());
        self.symmetries.iter().zip(&state.keys).map(move |(symmetry, &(stones, pending))| {
            let keys = &self.cells[symmetry.image(cell).index()];
            let key_of = |stone: Option<Stone>| stone.map_or(0, |stone| keys.holds[stone as usize]);
            (
                stones ^ key_of(held) ^ key_of(step.stone),
                step.next.map_or(0, |_| pending ^ keys.picked[place]),
            )
        })
    }

    fn slot(&self, position: &Position, step: StepId) -> &AtomicU32 {
        &self.history[SLOTS * usize::from(step)
            + 2 * position.picked().len().min(2)
            + position.to_move().index()]
    }

    fn numbers_for(&self, mover: Colour, outcome: Outcome) -> ProofNumbers {
        if outcome == Outcome::Draw {
            self.has_met_a_draw.store(true, Ordering::Relaxed);
        }
        if (outcome == Outcome::Win(self.attacker)) == (mover == self.attacker) {
            ProofNumbers::WON
        } else {
            ProofNumbers::LOST
        }
    }

    /// If not, whatever the attacker fails to win, the other colour wins.
    pub(super) fn has_met_a_draw(&self) -> bool {
        self.has_met_a_draw.load(Ordering::Relaxed)
    }

    /// With one stone a turn and goals that stones cannot spoil, a threat is stopped only in its cell.
    fn forced_blocks(position: &Position) -> Vec<Cell> {
        let (rules, opponent) = (position.rules(), position.to_move().other());
        if !position.is_one_stone() || !rules.more_stones_never_hurt() {
            return Vec::new();
        }
        let cells = position.empty_cells().iter().copied();
        cells.filter(|&cell| wins_at(position, opponent, cell)).take(2).collect()
    }
}

fn identify_whole(position: &Position) -> (Key, Colour) {
    let mut hasher = Xxh3Default::new();
    position.hash(&mut hasher);
    (hasher.digest128(), position.side_to_move())
}

fn after(position: &Position, child: Option<(Cell, Step)>) -> Position {
    let mut position = position.clone();
    match child {
        Some((cell, _)) => _ = position.play_step(cell).expect("the step was listed"),
        None => position.pass().expect("the mover had no step"),
    }
    position
}

impl Space for GenericSpace {
    type State = Keyed;
    /// Whether the mover is the attacker.
    type Memo = bool;
    type Child = Option<(Cell, Step)>;
    type Scratch = ();

    fn state_of(&self, position: &Position) -> Keyed {
        let keys_for = |symmetry: &Symmetry| {
            let keys = |cell: Cell| &self.cells[symmetry.image(cell).index()];
            let stones = position.stones().map(|(cell, stone)| keys(cell).holds[stone as usize]);
            let picked =
                position.picked().iter().enumerate().map(|(place, &cell)| keys(cell).picked[place]);
            (stones.fold(0, BitXor::bitxor), picked.fold(0, BitXor::bitxor))
        };
        Keyed { position: position.clone(), keys: self.symmetries.iter().map(keys_for).collect() }
    }

    fn identify(&self, Keyed { position, keys }: &Keyed) -> (Key, Colour) {
        if self.hashes_whole {
            return identify_whole(position);
        }
        (self.key(keys.iter().copied(), position.to_move(), position.joiner()), position.to_move())
    }

    fn evaluate(&self, Keyed { position, .. }: &Keyed, _: &mut ()) -> (ProofNumbers, bool) {
        let mover = position.side_to_move();
        let wins_at_once = || match position.rules().is_one_stone() {
            true => position.empty_cells().iter().any(|&cell| wins_at(position, mover, cell)),
            false => {
                position.picked().is_empty()
                    && Tactics::placing(self.max_stones).winning_move(position).is_some()
            }
        };
        let outcome =
            position.outcome_by_side().or_else(|| wins_at_once().then_some(Outcome::Win(mover)));
        let numbers = outcome.map(|outcome| self.numbers_for(mover, outcome));
        let by_threats = || match GenericSpace::forced_blocks(position).len() {
            0 => ProofNumbers { proof: 1, disproof: position.steps().count().max(1) as u64 },
            1 => ProofNumbers::NEW,
            _ => self.numbers_for(mover, Outcome::Win(mover.other())),
        };
        (numbers.unwrap_or_else(by_threats), mover == self.attacker)
    }

    fn steps(&self, Keyed { position, .. }: &Keyed, _: &bool) -> Vec<StepId> {
        match GenericSpace::forced_blocks(position).first() {
            Some(cell) => vec![cell.index() as StepId],
            None if position.must_pass() => vec![PASS],
            None => {
                let mut steps: Vec<StepId> =
                    position.steps().map(|(cell, _)| cell.index() as StepId).collect();
                steps.sort_by_cached_key(|&step| {
                    Reverse(self.slot(position, step).load(Ordering::Relaxed))
                });
                steps
            }
        }
    }

    fn on_child_solved(
        &self,
        state: &Keyed,
        _: &mut bool,
        solved: SolvedChild<'_, GenericSpace>,
        steps: &mut Vec<StepId>,
    ) {
        if solved.succeeds && steps.len() > 1 {
            let now = self.clock.fetch_add(1, Ordering::Relaxed);
            self.slot(&state.position, solved.step).store(now, Ordering::Relaxed);
        }
    }

    fn child(&self, state: &Keyed, step: StepId) -> (Key, Colour, Self::Child) {
        let (mover, cell) = (state.position.to_move(), Cell::new(step.into()));
        let step = if step == PASS { None } else { state.position.step(cell).ok() };
        if self.hashes_whole {
            let child = step.map(|step| (cell, step));
            let (key, next) = identify_whole(&after(&state.position, child));
            return (key, next, child);
        }
        match step {
            Some(step) => {
                let next = if step.next.is_some() { mover } else { mover.other() };
                (
                    self.key(self.keys_after(state, cell, step), next, step.next),
                    next,
                    Some((cell, step)),
                )
            }
            None => {
                (self.key(state.keys.iter().copied(), mover.other(), None), mover.other(), None)
            }
        }
    }

    fn enter<T>(&self, state: &Keyed, child: &Self::Child, visit: impl FnOnce(&Keyed) -> T) -> T {
        let keys = match *child {
            Some((cell, step)) if !self.hashes_whole => {
                self.keys_after(state, cell, step).collect()
            }
            _ => state.keys.clone(),
        };
        visit(&Keyed { position: after(&state.position, *child), keys })
    }

    fn may_repeat(&self) -> bool {
        self.may_repeat
    }

    fn wins_by_repetition(&self, mover: Colour) -> bool {
        mover != self.attacker
    }
}

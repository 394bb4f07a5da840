//! Flooding many random fillings of a board at once, one bit for each, to see which goals they reach.

use std::ops::{BitAnd, BitOr, Not};

use hexkin_core::{Cell, Colour, Position, Rng};

use super::BoardFeatures;
use super::board_features::REGIONS_EACH;
use super::joins::{Branch, Join, JoinTree};
use super::neighbourhood::Neighbourhood;
use crate::simd::dispatch;

const WORDS: usize = 8;
/// How often the board is swept there and back. A way that winds more than that is missed: on `hex:19`,
/// fewer than one filling in a thousand depends on one.
const ROUNDS: usize = 3;

/// A set of fillings.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Fillings([u64; WORDS]);

impl Fillings {
    pub(super) const COUNT: usize = 64 * WORDS;
    const NONE: Fillings = Fillings([0; WORDS]);
    const ALL: Fillings = Fillings([u64::MAX; WORDS]);

    /// Each filling comes with its opposite, so that chance favours neither colour.
    pub(super) fn random(rng: &mut Rng) -> Fillings {
        let drawn: [u64; WORDS / 2] = std::array::from_fn(|_| rng.next_u64());
        Fillings(std::array::from_fn(|word| [drawn[word / 2], !drawn[word / 2]][word % 2]))
    }

    #[inline(always)]
    pub(super) fn share(self) -> f32 {
        self.0.iter().map(|word| word.count_ones()).sum::<u32>() as f32 / Fillings::COUNT as f32
    }

    #[cfg(test)]
    pub(super) fn has(self, number: usize) -> bool {
        self.0[number / 64] >> (number % 64) & 1 == 1
    }

    #[inline(always)]
    fn with(mut self, other: Fillings, operation: impl Fn(u64, u64) -> u64) -> Fillings {
        for word in 0..WORDS {
            self.0[word] = operation(self.0[word], other.0[word]);
        }
        self
    }
}

impl BitAnd for Fillings {
    type Output = Fillings;

    #[inline(always)]
    fn bitand(self, other: Fillings) -> Fillings {
        self.with(other, u64::bitand)
    }
}

impl BitOr for Fillings {
    type Output = Fillings;

    #[inline(always)]
    fn bitor(self, other: Fillings) -> Fillings {
        self.with(other, u64::bitor)
    }
}

impl Not for Fillings {
    type Output = Fillings;

    #[inline(always)]
    fn not(self) -> Fillings {
        self.with(self, |word, _| !word)
    }
}

/// The fillings in which a goal is reached.
#[derive(Clone)]
pub(super) struct Reached {
    pub(super) already: Fillings,
    /// For each cell, if that is given to the colour too.
    pub(super) with_stone: Vec<Fillings>,
}

impl Reached {
    fn of(branch: &Branch, of_joins: &[Reached]) -> Reached {
        let parts = match branch {
            Branch::Join(place) => return of_joins[*place].clone(),
            Branch::AnyOf(parts) | Branch::AllOf(parts) => parts,
        };
        let combined = |one: Reached, other: Reached| match branch {
            Branch::AllOf(_) => one.combined(other, Fillings::bitand),
            _ => one.combined(other, Fillings::bitor),
        };
        let parts = parts.iter().map(|part| Reached::of(part, of_joins));
        parts.reduce(combined).expect("no branch is empty")
    }

    fn combined(mut self, other: Reached, by: impl Fn(Fillings, Fillings) -> Fillings) -> Reached {
        self.already = by(self.already, other.already);
        for (own, other) in self.with_stone.iter_mut().zip(&other.with_stone) {
            *own = by(*own, *other);
        }
        self
    }

    /// The share of the fillings in which a stone on this cell makes the difference.
    #[inline(always)]
    pub(super) fn pivotal(&self, cell: Cell) -> f32 {
        (self.with_stone[cell.index()] & !self.already).share()
    }
}

/// What one colour's stones join in each filling.
#[derive(Default)]
pub(super) struct Flood {
    /// For each cell, whether the colour holds it.
    holds: Vec<Fillings>,
    /// How many regions the colour needs. Each cell has so many entries in `touches` and `joined`.
    regions: usize,
    /// Whether a stone on the cell would be joined to the region, and whether one is. `joined` ends
    /// with the entries of a missing neighbour.
    touches: Vec<Fillings>,
    joined: Vec<Fillings>,
    /// For each cell, whether a stone there would be part of any join that has been asked about.
    pub(super) in_a_join: Vec<Fillings>,
}

fn reset(sets: &mut Vec<Fillings>, length: usize) {
    sets.clear();
    sets.resize(length, Fillings::NONE);
}

impl Flood {
    /// Floods from each of a colour's regions. `blues` has the fillings that give each empty cell to blue.
    pub(super) fn spread(
        &mut self,
        board: &BoardFeatures,
        position: &Position,
        colour: Colour,
        blues: &[Fillings],
    ) {
        let holds = |(cell, &blue): (Cell, &Fillings)| match position.stone(cell) {
            None if colour == Colour::Blue => blue,
            None => !blue,
            Some(stone) if stone == colour.stone() => Fillings::ALL,
            Some(_) => Fillings::NONE,
        };
        self.holds.clear();
        self.holds.extend(position.board().cells().zip(blues).map(holds));
        let (count, regions) = (blues.len(), &board.sides[colour.index()].regions);
        self.regions = regions.len();
        reset(&mut self.touches, count * regions.len());
        reset(&mut self.joined, (count + 1) * regions.len());
        reset(&mut self.in_a_join, count);
        for (lane, &region) in regions.iter().enumerate() {
            for cell in position.board().regions()[region].cells() {
                self.touches[cell.index() * regions.len() + lane] = Fillings::ALL;
            }
        }
        let islands = board.islands.iter().filter(|(owner, _)| *owner == colour);
        dispatch!(_simd => for sweep in 0..2 * ROUNDS {
            for index in 0..count {
                let cell = if sweep % 2 == 0 { index } else { count - 1 - index };
                self.gather(cell, position.rules().joined_to(colour, Cell::new(cell)));
            }
            for (_, shore) in islands.clone() {
                self.cross_island(shore);
            }
        })
    }

    /// Gives a cell all that the stones round it are joined to.
    #[inline(always)]
    fn gather(&mut self, cell: usize, around: &[Cell]) {
        let (regions, missing, holds) = (self.regions, self.holds.len(), self.holds[cell]);
        let (touches, joined) =
            (&mut self.touches[cell * regions..][..regions], &mut self.joined[..]);
        // A cell with no neighbours has one chunk too.
        for first in (0..around.len().max(1)).step_by(Neighbourhood::CHUNK) {
            let mut starts = [0; Neighbourhood::CHUNK];
            for (place, start) in starts.iter_mut().enumerate() {
                *start = regions * around.get(first + place).map_or(missing, |near| near.index());
            }
            for (lane, touch) in touches.iter_mut().enumerate() {
                let mut any = *touch;
                for start in starts {
                    any = any | joined[start + lane];
                }
                (*touch, joined[cell * regions + lane]) = (any, any & holds);
            }
        }
    }

    #[inline(always)]
    fn cross_island(&mut self, shore: &[Cell]) {
        for lane in 0..self.regions {
            let mut landed = Fillings::NONE;
            for cell in shore {
                landed = landed | self.joined[cell.index() * self.regions + lane];
            }
            for cell in shore.iter().map(|cell| cell.index()) {
                let place = cell * self.regions + lane;
                self.touches[place] = self.touches[place] | landed;
                self.joined[place] = self.touches[place] & self.holds[cell];
            }
        }
    }

    /// The fillings of the last flood in which its colour reaches this goal.
    pub(super) fn reached(&mut self, goal: &JoinTree) -> Reached {
        let of_joins: Vec<Reached> = goal.joins.iter().map(|join| self.joins(join)).collect();
        Reached::of(&goal.root, &of_joins)
    }

    fn joins(&mut self, join: &Join) -> Reached {
        let count = self.holds.len();
        let (mut already, mut with_stone) = (Fillings::NONE, Vec::with_capacity(count));
        // The fillings in which a cell touches at least none, one and so on of the regions.
        let mut at_least = vec![Fillings::ALL; join.count + 1];
        dispatch!(_simd => {
            for cell in 0..count {
                at_least[1..].fill(Fillings::NONE);
                for lane in &join.lanes {
                    let touch = self.touches[cell * self.regions + lane % REGIONS_EACH];
                    for number in (0..join.count).rev() {
                        at_least[number + 1] = at_least[number + 1] | at_least[number] & touch;
                    }
                }
                already = already | at_least[join.count] & self.holds[cell];
                self.in_a_join[cell] = self.in_a_join[cell] | at_least[join.count];
                with_stone.push(at_least[join.count]);
            }
            with_stone.iter_mut().for_each(|fillings| *fillings = *fillings | already);
        });
        Reached { already, with_stone }
    }
}

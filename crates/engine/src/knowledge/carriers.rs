//! A short list of carriers, which is searched whole and without branches, so that it vectorises.

use std::ops::Deref;

use super::Bits;

/// At most `N` carriers, and `N` is below 64.
#[derive(Clone, Copy)]
pub(super) struct Carriers<B, const N: usize> {
    /// The unused ones hold every cell.
    slots: [B; N],
    count: usize,
}

impl<B, const N: usize> Deref for Carriers<B, N> {
    type Target = [B];

    #[inline(always)]
    fn deref(&self) -> &[B] {
        &self.slots[..self.count]
    }
}

impl<B: Bits, const N: usize> Carriers<B, N> {
    pub(super) const NONE: Self = Carriers { slots: [B::ALL; N], count: 0 };

    /// A bit for each carrier that passes a test.
    #[inline(always)]
    fn passing(&self, test: impl Fn(B) -> bool) -> u64 {
        let mut passed = 0;
        for index in 0..N {
            passed |= u64::from(test(self.slots[index])) << index;
        }
        passed & ((1 << self.count) - 1)
    }

    #[inline(always)]
    pub(super) fn any_within(&self, cells: B) -> bool {
        let mut found = false;
        for slot in self.slots {
            found |= slot.is_within(cells);
        }
        found && self.count > 0
    }

    /// A bit for each carrier that has none of these cells.
    #[inline(always)]
    pub(super) fn apart_from(&self, cells: B) -> u64 {
        self.passing(|carrier| !carrier.meets(cells))
    }

    /// The others keep their order.
    #[inline(always)]
    pub(super) fn drop_supersets_of(&mut self, cells: B) {
        if self.passing(|carrier| cells.is_within(carrier)) == 0 {
            return;
        }
        let mut kept = 0;
        for index in 0..self.count {
            let carrier = std::mem::replace(&mut self.slots[index], B::ALL);
            if !cells.is_within(carrier) {
                (self.slots[kept], kept) = (carrier, kept + 1);
            }
        }
        self.count = kept;
    }

    /// Says whether there was room.
    #[inline(always)]
    pub(super) fn push(&mut self, carrier: B) -> bool {
        let has_room = self.count < N;
        if has_room {
            (self.slots[self.count], self.count) = (carrier, self.count + 1);
        }
        has_room
    }

    #[inline(always)]
    pub(super) fn replace(&mut self, index: usize, carrier: B) {
        self.slots[..self.count][index] = carrier;
    }

    /// The place of the last of the largest, in a list that is full.
    #[inline(always)]
    pub(super) fn largest(&self) -> usize {
        let mut largest = 0;
        for index in 0..N {
            largest = largest.max(self.slots[index].len() * N + index);
        }
        largest % N
    }
}

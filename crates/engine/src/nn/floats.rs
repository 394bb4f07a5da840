//! Floats that start on a cache line, so that no vector load straddles two.

use std::ops::{Deref, DerefMut};

const LINE: usize = 64;

/// A slice of floats that starts on a cache line.
#[derive(Debug, Default)]
pub struct Floats {
    store: Vec<f32>,
    start: usize,
}

impl Floats {
    /// So many zeros.
    pub fn zeros(length: usize) -> Floats {
        let mut store = vec![0.0; length + LINE / 4];
        let start = store.as_ptr().align_offset(LINE).min(LINE / 4);
        store.truncate(start + length);
        Floats { store, start }
    }

    /// Changes the length. What it then holds is finite, and of no meaning.
    pub(super) fn set_length(&mut self, length: usize) {
        if self.start + length <= self.store.capacity() {
            self.store.resize(self.start + length, 0.0);
        } else {
            *self = Floats::zeros(length);
        }
    }

    #[inline(always)]
    pub(super) fn rows<const N: usize>(&self) -> &[[f32; N]] {
        self.as_chunks().0
    }

    #[inline(always)]
    pub(super) fn rows_mut<const N: usize>(&mut self) -> &mut [[f32; N]] {
        self.as_chunks_mut().0
    }
}

impl Deref for Floats {
    type Target = [f32];

    #[inline(always)]
    fn deref(&self) -> &[f32] {
        &self.store[self.start..]
    }
}

impl DerefMut for Floats {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [f32] {
        &mut self.store[self.start..]
    }
}

impl From<&[f32]> for Floats {
    fn from(values: &[f32]) -> Floats {
        let mut floats = Floats::zeros(values.len());
        floats.copy_from_slice(values);
        floats
    }
}

impl Clone for Floats {
    fn clone(&self) -> Floats {
        self[..].into()
    }
}

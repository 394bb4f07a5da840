//! Other processors have no kernel, and multiply in floats.

use fearless_simd::Level;

use crate::nn::matrix::WriteMode;
use crate::nn::planes::{Planes, Vector};

pub(in crate::nn) enum Quantised {}

impl Quantised {
    pub(in crate::nn) fn new(_: Level, _: &[Vector], _: usize) -> Option<Quantised> {
        None
    }

    pub(in crate::nn) fn multiply(&self, _: &Planes, _: &[Vector], _: &mut Planes, _: WriteMode) {
        match *self {}
    }
}

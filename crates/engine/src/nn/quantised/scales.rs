//! What 1 stands for among the integers: one scale for each column of weights, and one for each cell's
//! inputs.
//!
//! They keep the sum over each span of planes within 16 bits, whatever the inputs, since AVX2 adds
//! those up more quickly. By the Cauchy-Schwarz inequality, that sum is at most the norm of the span's
//! weights times the norm of its inputs.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use crate::nn::planes::{LANES, Planes, TILE, Vector, larger, load, load_part, parts, store, store_part};

/// Floats near this one are whole numbers. So adding it rounds a float, and leaves the result in the
/// lowest bits.
pub(super) const ROUNDER: f32 = 12_582_912.0;
/// Stands in for a scale of zero.
pub(super) const MIN_SCALE: f32 = 1e-15;

/// The weights from one plane to one plane, by input channel and then output channel.
pub(super) type Square = [[i8; LANES]; LANES];


/// The planes whose products are added up in 16 bits.
pub(super) const SPAN: usize = 4;
/// The most that two neighbouring weights may be, each and together, before rounding. AVX2 multiplies
/// such a pair by two unsigned bytes, and that sum must fit in 16 bits too.
const MAX_PAIR: f32 = 127.0;
const _: () = assert!((MAX_PAIR + 1.0) * (u8::MAX as f32) < i16::MAX as f32);
/// The norm that a span may have before rounding. That of the inputs keeps each within a byte too.
const MAX_INPUT_NORM: f32 = 127.0;
const MAX_WEIGHT_NORM: f32 = 246.0;
/// Rounding moves each of a span's 64 numbers by a half at most, and so its norm by this.
const ROUNDING: f32 = 4.0;
const _: () = assert!((MAX_INPUT_NORM + ROUNDING) * (MAX_WEIGHT_NORM + ROUNDING) < i16::MAX as f32);

/// The scale of the weights into one plane, and those weights rounded. `weights` has rows of `width` vectors.
#[inline(always)]
pub(super) fn round_column<S: Simd>(
    simd: S,
    weights: &[Vector],
    width: usize,
    column: usize,
) -> (Vector, Vec<Square>) {
    let mut scale = f32x16::splat(simd, MIN_SCALE);
    for span in weights.chunks(SPAN * LANES * width) {
        let mut squares = f32x16::splat(simd, 0.0);
        for pair in span.chunks_exact(2 * width) {
            let (one, other) = (load(simd, &pair[column]), load(simd, &pair[width + column]));
            let largest = (one + other).abs().max(one.abs()).max(other.abs());
            scale = scale.max(largest * (1.0 / MAX_PAIR));
            squares = one.mul_add(one, other.mul_add(other, squares));
        }
        scale = scale.max(squares.sqrt() * (1.0 / MAX_WEIGHT_NORM));
    }
    let inverse = scale.recip();
    let mut squares = vec![[[0; LANES]; LANES]; weights.len() / (LANES * width)];
    for (rounded, row) in squares.as_flattened_mut().iter_mut().zip(weights.chunks_exact(width)) {
        let bits = load(simd, &row[column]).mul_add(inverse, ROUNDER).to_bits();
        for lane in 0..LANES {
            rounded[lane] = bits[lane] as i8;
        }
    }
    (scale.to_array(), squares)
}

/// The scale of each cell of a tile, in the first lanes.
#[derive(Clone, Copy, Default)]
pub(super) struct TileScales {
    pub(super) of_cells: Vector,
    pub(super) inverses: Vector,
}

impl TileScales {
    /// Finds those of the first `planes` planes.
    #[inline(always)]
    pub(super) fn measure<S: Simd>(&mut self, simd: S, input: &Planes, planes: usize, tile: usize) {
        // The largest span in each lane adds up to no less than the largest span does.
        let mut largest = [[0.0; LANES]; TILE];
        for part in 0..parts::<S>() {
            let zero = S::f32s::splat(simd, 0.0);
            let (mut squares, mut most) = ([zero; TILE], [zero; TILE]);
            for (plane, vectors) in input.tiles_at(tile, planes).enumerate() {
                for row in 0..TILE {
                    let vector = load_part(simd, &vectors[row], part);
                    squares[row] = vector.mul_add(vector, squares[row]);
                }
                if plane % SPAN == SPAN - 1 {
                    for row in 0..TILE {
                        (most[row], squares[row]) = (larger(most[row], squares[row]), zero);
                    }
                }
            }
            for row in 0..TILE {
                store_part::<S>(larger(most[row], squares[row]), &mut largest[row], part);
            }
        }
        let mut halves = [f32x16::splat(simd, 0.0); 2];
        for (half, [a, b, c, d]) in halves.iter_mut().zip(largest.as_chunks().0) {
            let (one, other) =
                (add_pairs(load(simd, a), load(simd, b)), add_pairs(load(simd, c), load(simd, d)));
            *half = add_pairs(one, other);
        }
        let pairs = add_pairs(halves[0], halves[1]);
        let scales = (add_pairs(pairs, pairs).sqrt() * (1.0 / MAX_INPUT_NORM)).max(MIN_SCALE);
        store(scales, &mut self.of_cells);
        store(scales.recip(), &mut self.inverses);
    }
}

/// The sums of neighbouring lanes, those of `one` first.
#[inline(always)]
fn add_pairs<S: Simd>(one: f32x16<S>, other: f32x16<S>) -> f32x16<S> {
    one.unzip_low(other) + one.unzip_high(other)
}

//! Matrix products in floats, in whatever vector instructions the processor has.
//!
//! What runs inside a `dispatch!` must be inlined into it, so it has loops in place of closures. Each
//! product has a dispatch of its own, since one for a whole pass takes minutes to compile.

#![allow(clippy::needless_range_loop, reason = "a tile is indexed alike in several arrays")]

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::planes::{LANES, Planes, TILE, Vector, add_to, larger, load, store};
use crate::simd::dispatch;

/// What becomes of a product.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum WriteMode {
    Replace,
    Relu,
    Add,
}

impl WriteMode {
    #[inline(always)]
    pub(super) fn write<S: Simd>(self, simd: S, product: f32x16<S>, output: &mut Vector) {
        let result = match self {
            WriteMode::Replace => product,
            WriteMode::Relu => larger(product, f32x16::splat(simd, 0.0)),
            WriteMode::Add => product + load(simd, output),
        };
        store(result, output);
    }

    /// The same for a tile, with one test of the mode for all its cells.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(super) fn write_tile<S: Simd>(
        self,
        simd: S,
        products: &[f32x16<S>; TILE],
        output: &mut [Vector; TILE],
    ) {
        for mode in [WriteMode::Replace, WriteMode::Relu, WriteMode::Add] {
            if self == mode {
                for row in 0..TILE {
                    mode.write(simd, products[row], &mut output[row]);
                }
            }
        }
    }
}

/// Whether a tile of sums two planes wide fits in the registers.
const fn has_wide_registers<S: Simd>() -> bool {
    S::f32s::LEN == LANES
}

/// `input × weights + bias` for each cell. `bias` has a vector for each plane of the output, and so has
/// each row of `weights`. The rows say how many planes of the input are read.
#[inline(never)]
pub(super) fn multiply(
    input: &Planes,
    weights: &[Vector],
    bias: &[Vector],
    output: &mut Planes,
    mode: WriteMode,
) {
    #[inline(always)]
    fn in_tiles<S: Simd>(
        simd: S,
        input: &Planes,
        weights: &[Vector],
        bias: &[Vector],
        output: &mut Planes,
        mode: WriteMode,
    ) {
        let paired = if const { has_wide_registers::<S>() } { bias.len() & !1 } else { 0 };
        for tile in 0..input.tiles {
            if const { has_wide_registers::<S>() } {
                for first in (0..paired).step_by(2) {
                    multiply_tile::<S, TILE, 2>(
                        simd,
                        input,
                        weights,
                        bias,
                        output,
                        mode,
                        [tile, first],
                    );
                }
                if paired < bias.len() {
                    multiply_tile::<S, TILE, 1>(
                        simd,
                        input,
                        weights,
                        bias,
                        output,
                        mode,
                        [tile, paired],
                    );
                }
            } else {
                for first in 0..bias.len() {
                    multiply_tile::<S, 4, 1>(
                        simd,
                        input,
                        weights,
                        bias,
                        output,
                        mode,
                        [tile, first],
                    );
                }
            }
        }
    }
    dispatch!(simd => in_tiles(simd, input, weights, bias, output, mode));
}

#[inline(always)]
fn multiply_tile<S: Simd, const ROWS: usize, const PLANES: usize>(
    simd: S,
    input: &Planes,
    weights: &[Vector],
    bias: &[Vector],
    output: &mut Planes,
    mode: WriteMode,
    [tile, first]: [usize; 2],
) {
    let (width, zero) = (bias.len(), f32x16::splat(simd, 0.0));
    for part in 0..TILE / ROWS {
        let mut sums = [[zero; PLANES]; ROWS];
        for (plane, weights) in weights.chunks_exact(LANES * width).enumerate() {
            let input = &input.tile(plane, tile).as_chunks::<ROWS>().0[part];
            for lane in 0..LANES {
                let (weights, mut loaded) =
                    (&weights[lane * width + first..][..PLANES], [zero; PLANES]);
                for column in 0..PLANES {
                    loaded[column] = load(simd, &weights[column]);
                }
                for row in 0..ROWS {
                    for column in 0..PLANES {
                        sums[row][column] =
                            loaded[column].mul_add(input[row][lane], sums[row][column]);
                    }
                }
            }
        }
        for column in 0..PLANES {
            let bias = load(simd, &bias[first + column]);
            let output = &mut output.tile_mut(first + column, tile).as_chunks_mut::<ROWS>().0[part];
            for row in 0..ROWS {
                mode.write(simd, sums[row][column] + bias, &mut output[row]);
            }
        }
    }
}

/// Adds `leftᵀ × right` to `sum`, whose rows are `width` vectors long. It is a layer's weight gradient
/// if `left` is its input and `right` the gradient of its output.
#[inline(never)]
pub(super) fn add_transposed_product(
    left: &Planes,
    right: &Planes,
    width: usize,
    sum: &mut [Vector],
) {
    #[inline(always)]
    fn in_tiles<S: Simd>(simd: S, left: &Planes, right: &Planes, width: usize, sum: &mut [Vector]) {
        let cells = left.tiles * TILE;
        for (plane, sum) in sum.chunks_exact_mut(LANES * width).enumerate() {
            let left = &left.plane(plane)[..cells];
            if const { has_wide_registers::<S>() } {
                for first in (0..width & !1).step_by(2) {
                    transposed_tile::<S, TILE, 2>(simd, left, right, [first, width], sum);
                }
                if width % 2 == 1 {
                    transposed_tile::<S, TILE, 1>(simd, left, right, [width - 1, width], sum);
                }
            } else {
                for first in 0..width {
                    transposed_tile::<S, 4, 1>(simd, left, right, [first, width], sum);
                }
            }
        }
    }
    dispatch!(simd => in_tiles(simd, left, right, width, sum));
}

#[inline(always)]
fn transposed_tile<S: Simd, const ROWS: usize, const PLANES: usize>(
    simd: S,
    left: &[Vector],
    right: &Planes,
    [first, width]: [usize; 2],
    sum: &mut [Vector],
) {
    let zero = f32x16::splat(simd, 0.0);
    let mut planes = [left; PLANES];
    for column in 0..PLANES {
        planes[column] = &right.plane(first + column)[..left.len()];
    }
    for part in 0..LANES / ROWS {
        let mut sums = [[zero; PLANES]; ROWS];
        for cell in 0..left.len() {
            let mut loaded = [zero; PLANES];
            for column in 0..PLANES {
                loaded[column] = load(simd, &planes[column][cell]);
            }
            for row in 0..ROWS {
                let factor = left[cell][part * ROWS + row];
                for column in 0..PLANES {
                    sums[row][column] = loaded[column].mul_add(factor, sums[row][column]);
                }
            }
        }
        for row in 0..ROWS {
            for column in 0..PLANES {
                add_to(
                    simd,
                    sums[row][column],
                    &mut sum[(part * ROWS + row) * width + first + column],
                );
            }
        }
    }
}

/// Adds `input × weights` to `output`, for one row that stands for the whole board.
#[inline(never)]
pub(super) fn add_row_product(input: &[Vector], weights: &[Vector], output: &mut [Vector]) {
    #[inline(always)]
    fn by_columns<S: Simd>(simd: S, input: &[Vector], weights: &[Vector], output: &mut [Vector]) {
        let width = output.len();
        for (column, output) in output.iter_mut().enumerate() {
            let mut sums = [f32x16::splat(simd, 0.0); 4];
            for (input, weights) in input.iter().zip(weights.chunks_exact(LANES * width)) {
                for lane in 0..LANES {
                    sums[lane % 4] = load(simd, &weights[lane * width + column])
                        .mul_add(input[lane], sums[lane % 4]);
                }
            }
            add_to(simd, (sums[0] + sums[1]) + (sums[2] + sums[3]), output);
        }
    }
    dispatch!(simd => by_columns(simd, input, weights, output));
}

/// Adds the outer product of two rows to `sum`.
#[inline(never)]
pub(super) fn add_outer_product(left: &[Vector], right: &[Vector], sum: &mut [Vector]) {
    #[inline(always)]
    fn by_rows<S: Simd>(simd: S, left: &[Vector], right: &[Vector], sum: &mut [Vector]) {
        for (&factor, row) in left.as_flattened().iter().zip(sum.chunks_exact_mut(right.len())) {
            for (right, sum) in right.iter().zip(row) {
                add_to(simd, load(simd, right) * factor, sum);
            }
        }
    }
    dispatch!(simd => by_rows(simd, left, right, sum));
}

/// Brings the singular values of a matrix near 1, by the quintic Newton-Schulz iteration of Muon.
pub fn orthogonalise(matrix: &mut [f32], columns: usize) {
    const COEFFICIENTS: [f32; 3] = [3.4445, -4.775, 2.0315];
    let (width, rows) = (columns / LANES, matrix.len() / columns);
    let norm = matrix.iter().map(|entry| entry * entry).sum::<f32>().sqrt() + 1e-12;
    let [mut current, mut next, mut gram_planes] =
        [rows, rows, columns].map(|rows| Planes::zeros(width, rows));
    let (mut square, no_bias) = (gram_planes.clone(), vec![[0.0; LANES]; width]);
    let vectors = matrix.as_chunks_mut::<LANES>().0;
    for (place, vector) in vectors.iter().enumerate() {
        current.plane_mut(place % width)[place / width] = vector.map(|entry| entry / norm);
    }
    for _ in 0..5 {
        let mut gram = vec![[0.0; LANES]; columns * width];
        add_transposed_product(&current, &current, width, &mut gram);
        for (place, vector) in gram.iter().enumerate() {
            gram_planes.plane_mut(place % width)[place / width] = *vector;
        }
        multiply(&gram_planes, &gram, &no_bias, &mut square, WriteMode::Replace);
        for (place, vector) in gram.iter_mut().enumerate() {
            for (entry, square) in vector.iter_mut().zip(square.plane(place % width)[place / width])
            {
                *entry = COEFFICIENTS[1] * *entry + COEFFICIENTS[2] * square;
            }
        }
        for diagonal in 0..columns {
            gram.as_flattened_mut()[diagonal * (columns + 1)] += COEFFICIENTS[0];
        }
        multiply(&current, &gram, &no_bias, &mut next, WriteMode::Replace);
        std::mem::swap(&mut current, &mut next);
    }
    for (place, vector) in vectors.iter_mut().enumerate() {
        *vector = current.plane(place % width)[place / width];
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::Rng;
    use rstest::rstest;

    #[rstest]
    fn a_product_is_the_plain_sum(#[values(1, 2, 3)] width: usize) {
        let mut rng = Rng::new(1);
        let mut draw = || std::array::from_fn(|_| rng.below(21) as f32 - 10.0);
        let weights: Vec<Vector> = (0..2 * LANES * width).map(|_| draw()).collect();
        let (mut input, mut output) = (Planes::zeros(2, 11), Planes::zeros(width, 11));
        input.fill_with(draw);
        multiply(&input, &weights, &vec![[1.0; LANES]; width], &mut output, WriteMode::Replace);
        for cell in 0..11 {
            for column in 0..width * LANES {
                let (plane, lane) = (column / LANES, column % LANES);
                let term = |row: usize| {
                    input.plane(row / LANES)[cell][row % LANES] * weights[row * width + plane][lane]
                };
                assert_eq!(
                    output.plane(plane)[cell][lane],
                    1.0 + (0..2 * LANES).map(term).sum::<f32>()
                );
            }
        }
    }

    #[test]
    fn orthogonalising_leaves_columns_of_about_unit_length_at_right_angles() {
        let mut rng = Rng::new(1);
        let mut matrix: Vec<f32> =
            (0..80 * 32).map(|place| rng.below(100 + place % 32 * 20) as f32 - 50.0).collect();
        orthogonalise(&mut matrix, 32);
        for (one, other) in (0..32).flat_map(|one| (0..32).map(move |other| (one, other))) {
            let dot: f32 = matrix.chunks(32).map(|row| row[one] * row[other]).sum();
            assert!((dot - f32::from(one == other)).abs() < 0.5, "{one} {other} {dot}");
        }
    }
}

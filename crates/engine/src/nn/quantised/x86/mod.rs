//! The kernels of AVX2 and AVX-512, which multiply bytes several times as fast as floats.

mod avx2;
mod avx512;
pub(in crate::nn) mod words;

use fearless_simd::{Avx2, Avx512, Level, Simd};

use super::scales::{MIN_SCALE, ROUNDER, SPAN, Square, TileScales, round_column};
use crate::nn::matrix::WriteMode;
use crate::nn::planes::{LANES, Planes, TILE, Vector, load};
use crate::nn::shape::MAX_PLANES;

/// The instructions want unsigned inputs, so they are moved up by this much.
const SHIFT: i32 = 128;

/// Keeps a vector load from straddling two cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Aligned<T>(T);

/// Where a tile of sums goes, and how.
#[derive(Clone, Copy)]
struct Place<'a> {
    tile: usize,
    first: usize,
    scales: &'a TileScales,
    mode: WriteMode,
}

/// A layer's weights, in the order in which a processor takes them.
pub(in crate::nn) struct Quantised(Packed);

enum Packed {
    Avx2(Avx2, Vec<avx2::Column>),
    Avx512(Avx512, Vec<avx512::Column>),
}

impl Quantised {
    /// `weights` has rows of `width` vectors. `None` on a processor without the instructions.
    pub(in crate::nn) fn new(level: Level, weights: &[Vector], width: usize) -> Option<Quantised> {
        let avx2 = level.as_avx2()?;
        let columns = (0..width).map(|column| {
            avx2.vectorize(
                #[inline(always)]
                || round_column(avx2, weights, width, column),
            )
        });
        Some(Quantised(match level.as_avx512() {
            Some(simd) => Packed::Avx512(simd, columns.map(avx512::pack).collect()),
            None => Packed::Avx2(avx2, columns.map(avx2::pack).collect()),
        }))
    }

    /// As [`multiply`](crate::nn::matrix::multiply), to a few hundredths.
    pub(in crate::nn) fn multiply(
        &self,
        input: &Planes,
        bias: &[Vector],
        output: &mut Planes,
        mode: WriteMode,
    ) {
        match &self.0 {
            Packed::Avx2(simd, columns) => {
                avx2::multiply(*simd, columns, input, bias, output, mode)
            }
            Packed::Avx512(simd, columns) => {
                avx512::multiply(*simd, columns, input, bias, output, mode)
            }
        }
    }
}

/// What the shift of the inputs adds to the sums with these weights, negated.
fn offsets(squares: &[Square]) -> [i32; LANES] {
    let mut sums = [0; LANES];
    for row in squares.as_flattened() {
        for lane in 0..LANES {
            sums[lane] -= SHIFT * i32::from(row[lane]);
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nn::matrix::multiply;
    use hexkin_core::Rng;
    use rstest::rstest;

    /// The sets of instructions that have a kernel, and run here.
    pub(super) fn levels() -> Vec<Level> {
        let level = Level::new();
        let levels = [level.as_avx512().map(Level::Avx512), level.as_avx2().map(Level::Avx2)];
        levels.into_iter().flatten().collect()
    }

    /// Numbers from -1 to 1.
    pub(super) fn random_planes(planes: usize, cells: usize, seed: u64) -> Planes {
        let (mut rng, mut drawn) = (Rng::new(seed), Planes::zeros(planes, cells));
        for plane in 0..planes {
            let vectors = drawn.plane_mut(plane)[..cells].as_flattened_mut();
            vectors.fill_with(|| rng.below(2001) as f32 / 1000.0 - 1.0);
        }
        drawn
    }

    #[rstest]
    fn the_kernels_agree_exactly_and_give_nearly_the_float_sums(
        #[values(1, 2, 3, 4, 5)] width: usize,
        #[values(WriteMode::Replace, WriteMode::Relu, WriteMode::Add)] mode: WriteMode,
    ) {
        let (planes, cells) = (7, 19);
        let weights = random_planes(1, planes * LANES * width, 1);
        let weights = &weights[..planes * LANES * width];
        let bias = &random_planes(1, width, 2)[..width];
        let (input, before) = (random_planes(planes, cells, 3), random_planes(width, cells, 4));
        let mut exact = before.clone();
        multiply(&input, weights, bias, &mut exact, mode);
        let product = |level: Level| {
            let mut output = before.clone();
            Quantised::new(level, weights, width).unwrap().multiply(
                &input,
                bias,
                &mut output,
                mode,
            );
            output.to_vec()
        };
        let outputs: Vec<Vec<Vector>> = levels().into_iter().map(product).collect();
        for output in &outputs {
            assert_eq!(*output, outputs[0]);
            let pairs = || output.as_flattened().iter().zip(exact.as_flattened());
            let error: f32 = pairs().map(|(found, exact)| (found - exact).powi(2)).sum();
            let size: f32 = pairs().map(|(_, exact)| exact.powi(2)).sum();
            assert!((error / size).sqrt() < 0.03, "{error} {size}");
        }
    }

    #[rstest]
    fn the_largest_sums_do_not_wrap(#[values(1.0, -1.0)] sign: f32, #[values(1, 112)] rows: usize) {
        let (planes, bias) = (7, [[0.0; LANES]]);
        let mut input = Planes::zeros(planes, TILE);
        (0..rows).for_each(|row| input.plane_mut(row / LANES)[0][row % LANES] = 3.0);
        for level in levels() {
            let kernel = Quantised::new(level, &vec![[sign; LANES]; planes * LANES], 1).unwrap();
            let mut output = Planes::zeros(1, TILE);
            kernel.multiply(&input, &bias, &mut output, WriteMode::Replace);
            let ratio = output[0][0] / (sign * 3.0 * rows as f32);
            assert!((ratio - 1.0).abs() < 0.05, "{ratio}");
        }
    }

    #[rstest]
    #[case([1.0, 1.0], [3.0, 3.0])]
    #[case([-1.0, -1.0], [3.0, 3.0])]
    #[case([1.0, 0.0], [3.0, 0.0])]
    #[case([1.0, -1.0], [3.0, -3.0])]
    fn the_largest_pairs_do_not_saturate(#[case] pair: [f32; 2], #[case] inputs: [f32; 2]) {
        let (mut weights, mut input) = ([[0.0; LANES]; LANES], Planes::zeros(1, TILE));
        weights[..2].copy_from_slice(&pair.map(|weight| [weight; LANES]));
        input.plane_mut(0)[0][..2].copy_from_slice(&inputs);
        for level in levels() {
            let kernel = Quantised::new(level, &weights, 1).unwrap();
            let mut output = Planes::zeros(1, TILE);
            kernel.multiply(&input, &[[0.0; LANES]], &mut output, WriteMode::Replace);
            let ratio = output[0][0] / (pair[0] * inputs[0] + pair[1] * inputs[1]);
            assert!((ratio - 1.0).abs() < 0.02, "{ratio}");
        }
    }
}

//! The weights' gradient in 16-bit integers, two cells at a time. Bytes would round the value's
//! gradient away, since that is spread thinly over all cells.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, Avx512, Level, Simd, f32x16, i32x8, i32x16};

use super::{Aligned, LANES, MIN_SCALE, Planes, ROUNDER, TILE, Vector, load};
use crate::nn::planes::{load_part, parts, store_part};

/// The norm of each channel over the cells, so that each number fits in 16 bits and each sum in 32.
const MAX_NORM: f32 = 32_000.0;

/// For each channel, two cells' numbers in one word.
type Pairs = Aligned<[i32; LANES]>;

/// Planes as words, in a buffer that lasts from one product to the next.
#[derive(Default)]
pub(in crate::nn) struct Words {
    pairs: Vec<Pairs>,
    /// The pairs in a plane.
    length: usize,
    scales: Vec<Vector>,
}

impl Words {
    #[inline(always)]
    fn round<S: Simd>(&mut self, simd: S, input: &Planes, planes: usize) {
        self.length = input.tiles * TILE / 2;
        if self.pairs.len() < planes * self.length {
            self.pairs.resize(planes * self.length, Aligned([0; LANES]));
        }
        self.scales.clear();
        for (plane, pairs) in (0..planes).zip(self.pairs.chunks_exact_mut(self.length)) {
            let vectors = &input.plane(plane)[..2 * pairs.len()];
            let mut squares = [f32x16::splat(simd, 0.0); 4];
            for four in vectors.as_chunks::<4>().0 {
                for row in 0..4 {
                    let vector = load(simd, &four[row]);
                    squares[row] = vector.mul_add(vector, squares[row]);
                }
            }
            let norm = ((squares[0] + squares[1]) + (squares[2] + squares[3])).sqrt();
            let scale = (norm * (1.0 / MAX_NORM)).max(MIN_SCALE);
            let inverse = scale.recip();
            for ([one, other], pair) in vectors.as_chunks().0.iter().zip(pairs) {
                let low = load(simd, one).mul_add(inverse, ROUNDER).to_bits();
                let high = load(simd, other).mul_add(inverse, ROUNDER).to_bits();
                ((low & 0xffff) | (high << 16)).cast_signed().store_slice(&mut pair.0);
            }
            self.scales.push(scale.to_array());
        }
    }

    #[inline(always)]
    fn plane(&self, index: usize) -> &[Pairs] {
        &self.pairs[index * self.length..][..self.length]
    }
}

/// The instructions that multiply pairs of words.
trait WordProducts: Simd {
    /// Adds to each lane of `sums` the two products of its words in `left` and `right`.
    fn add_products(self, sums: Self::i32s, left: Self::i32s, right: Self::i32s) -> Self::i32s;
}

impl WordProducts for Avx512 {
    #[inline(always)]
    fn add_products(
        self,
        sums: i32x16<Self>,
        left: i32x16<Self>,
        right: i32x16<Self>,
    ) -> i32x16<Self> {
        fearless_simd::kernel!(
            #[inline(always)]
            fn add(simd: Avx512, sums: __m512i, left: __m512i, right: __m512i) -> __m512i {
                _mm512_dpwssd_epi32(sums, left, right)
            }
        );
        add(self, sums.into(), left.into(), right.into()).simd_into(self)
    }
}

impl WordProducts for Avx2 {
    #[inline(always)]
    fn add_products(self, sums: i32x8<Self>, left: i32x8<Self>, right: i32x8<Self>) -> i32x8<Self> {
        fearless_simd::kernel!(
            #[inline(always)]
            fn add(simd: Avx2, sums: __m256i, left: __m256i, right: __m256i) -> __m256i {
                _mm256_add_epi32(sums, _mm256_madd_epi16(left, right))
            }
        );
        add(self, sums.into(), left.into(), right.into()).simd_into(self)
    }
}

/// As [`add_transposed_product`](crate::nn::matrix::add_transposed_product), to about a thousandth.
/// False, with nothing done, on a processor without the instructions.
pub(in crate::nn) fn add_transposed_product(
    level: Level,
    factors: [&Planes; 2],
    width: usize,
    sum: &mut [Vector],
    words: &mut [Words; 2],
) -> bool {
    if let Some(simd) = level.as_avx512() {
        simd.vectorize(
            #[inline(always)]
            || in_blocks::<Avx512, 8, 3, 1>(simd, factors, width, sum, words),
        );
    } else if let Some(simd) = level.as_avx2() {
        simd.vectorize(
            #[inline(always)]
            || in_blocks::<Avx2, 4, 2, 2>(simd, factors, width, sum, words),
        );
    }
    level.as_avx2().is_some()
}

/// A block of sums is `ROWS` channels by `WIDE` registers, or at the end of a row by `NARROW`.
#[inline(always)]
fn in_blocks<S: WordProducts, const ROWS: usize, const WIDE: usize, const NARROW: usize>(
    simd: S,
    factors: [&Planes; 2],
    width: usize,
    sum: &mut [Vector],
    [left, right]: &mut [Words; 2],
) {
    left.round(simd, factors[0], sum.len() / (LANES * width));
    right.round(simd, factors[1], width);
    for (plane, sum) in sum.chunks_exact_mut(LANES * width).enumerate() {
        let mut first = 0;
        while first < width {
            first += if (width - first) * parts::<S>() >= WIDE {
                add_block::<S, ROWS, WIDE>(simd, [left, right], [plane, first], sum)
            } else {
                add_block::<S, ROWS, NARROW>(simd, [left, right], [plane, first], sum)
            };
        }
    }
}

/// Multiplies one plane on the left by some on the right, from `first` on, and returns how many.
#[inline(always)]
fn add_block<S: WordProducts, const ROWS: usize, const COLUMNS: usize>(
    simd: S,
    [left, right]: [&Words; 2],
    [plane, first]: [usize; 2],
    sum: &mut [Vector],
) -> usize {
    let (pairs, zero) = (left.plane(plane), S::i32s::splat(simd, 0));
    let mut columns = [pairs; COLUMNS];
    for column in 0..COLUMNS {
        columns[column] = &right.plane(first + column / parts::<S>())[..pairs.len()];
    }
    for block in 0..LANES / ROWS {
        let mut sums = [[zero; COLUMNS]; ROWS];
        for pair in 0..pairs.len() {
            let mut loaded = [zero; COLUMNS];
            for column in 0..COLUMNS {
                let words = &columns[column][pair].0[column % parts::<S>() * S::i32s::LEN..];
                loaded[column] = S::i32s::from_slice(simd, &words[..S::i32s::LEN]);
            }
            for row in 0..ROWS {
                let factor = S::i32s::splat(simd, pairs[pair].0[block * ROWS + row]);
                for column in 0..COLUMNS {
                    sums[row][column] =
                        simd.add_products(sums[row][column], factor, loaded[column]);
                }
            }
        }
        // A loop this simple is unrolled, which is what keeps the sums in registers above.
        let mut products = [[S::f32s::splat(simd, 0.0); COLUMNS]; ROWS];
        for row in 0..ROWS {
            for column in 0..COLUMNS {
                products[row][column] = sums[row][column].to_float();
            }
        }
        for row in 0..ROWS {
            let channel = block * ROWS + row;
            for column in 0..COLUMNS {
                let (to, part) = (first + column / parts::<S>(), column % parts::<S>());
                let scale = load_part(simd, &right.scales[to], part) * left.scales[plane][channel];
                let sum = &mut sum[channel * right.scales.len() + to];
                store_part::<S>(
                    products[row][column].mul_add(scale, load_part(simd, sum, part)),
                    sum,
                    part,
                );
            }
        }
    }
    COLUMNS / parts::<S>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::nn::matrix;
    use crate::nn::quantised::x86::tests::{levels, random_planes};
    use rstest::rstest;

    #[rstest]
    fn every_kernel_that_runs_here_gives_nearly_the_float_sums(#[values(1, 3, 4)] width: usize) {
        let (left, right) = (random_planes(2, 19, 1), random_planes(width, 19, 2));
        let mut exact = vec![[1.0; LANES]; 2 * LANES * width];
        let before = exact.clone();
        matrix::add_transposed_product(&left, &right, width, &mut exact);
        for level in levels() {
            let (mut sum, mut words) = (before.clone(), Default::default());
            assert!(add_transposed_product(level, [&left, &right], width, &mut sum, &mut words));
            for (found, exact) in sum.as_flattened().iter().zip(exact.as_flattened()) {
                assert!((found - exact).abs() < 0.002, "{found} {exact}");
            }
        }
    }
}

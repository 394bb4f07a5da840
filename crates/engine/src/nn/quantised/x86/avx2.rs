//! Two channels at a time, as bytes, with the sums of a span in 16 bits.
//!
//! Those sums may wrap on the way. They end right, since the true sum fits.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx2, f32x8, f32x16, i8x32, i16x16, i32x8};

use super::{
    Aligned, LANES, MAX_PLANES, Place, Planes, ROUNDER, SHIFT, SPAN, Square, TILE, TileScales,
    Vector, WriteMode, load, offsets,
};

const HALF: usize = LANES / 2;
/// The first channel of each pair, in the order in which packing leaves them.
const PAIRS: [usize; HALF] = [0, 2, 8, 10, 4, 6, 12, 14];

/// The weights into one plane of the output.
pub(super) struct Column {
    /// For each input plane and pair of its channels, each output's two weights side by side.
    weights: Vec<[Aligned<[i8; 2 * LANES]>; HALF]>,
    /// For each span.
    offsets: Vec<[i16; LANES]>,
    scale: Vector,
}

/// A tile of one plane: for each cell, each pair of channels twice over in a word.
type Pairs = [[i32; HALF]; TILE];

pub(super) fn pack((scale, squares): (Vector, Vec<Square>)) -> Column {
    let pack = |square: &Square| {
        PAIRS
            .map(|first| Aligned(std::array::from_fn(|place| square[first + place % 2][place / 2])))
    };
    Column {
        weights: squares.iter().map(pack).collect(),
        offsets: squares.chunks(SPAN).map(|span| offsets(span).map(|sum| sum as i16)).collect(),
        scale,
    }
}

fearless_simd::kernel!(
    pub(super) fn multiply(
        simd: Avx2,
        columns: &[Column],
        input: &Planes,
        bias: &[Vector],
        output: &mut Planes,
        mode: WriteMode,
    ) {
        let mut buffer: [Pairs; MAX_PLANES] = [[[0; HALF]; TILE]; MAX_PLANES];
        let pairs = &mut buffer[..columns[0].weights.len()];
        let lowest_bytes_twice = _mm256_set1_epi64x(0x0c08_0c08_0400_0400);
        let mut scales = TileScales::default();
        for tile in 0..input.tiles {
            scales.measure(simd, input, pairs.len(), tile);
            let scales = &scales;
            for (plane, pairs) in pairs.iter_mut().enumerate() {
                let vectors = input.tile(plane, tile);
                for row in 0..TILE {
                    let (low, high) = load(simd, &vectors[row])
                        .mul_add(scales.inverses[row], ROUNDER + SHIFT as f32)
                        .split();
                    let low =
                        _mm256_shuffle_epi8(_mm256_castps_si256(low.into()), lowest_bytes_twice);
                    let high =
                        _mm256_shuffle_epi8(_mm256_castps_si256(high.into()), lowest_bytes_twice);
                    let packed: i32x8<Avx2> =
                        _mm256_blend_epi32::<0b1100_1100>(low, high).simd_into(simd);
                    packed.store_slice(&mut pairs[row]);
                }
            }
            let mut first = 0;
            while first < columns.len() {
                let place = Place { tile, first, scales, mode };
                first += match columns.len() - first {
                    1 => multiply_tile::<1, 4>(simd, columns, pairs, bias, output, place),
                    2 | 4 => multiply_tile::<2, 4>(simd, columns, pairs, bias, output, place),
                    _ => multiply_tile::<3, 2>(simd, columns, pairs, bias, output, place),
                };
            }
        }
    }
);

fearless_simd::kernel!(
    /// Returns the number of planes that it has written. The sums of `ROWS` cells must fit in the
    /// registers, since one that is spilled holds up the whole loop.
    #[inline]
    fn multiply_tile<const PLANES: usize, const ROWS: usize>(
        simd: Avx2,
        columns: &[Column],
        pairs: &[Pairs],
        bias: &[Vector],
        output: &mut Planes,
        place: Place<'_>,
    ) -> usize {
        let Place { tile, first, scales, mode } = place;
        let columns = &columns[first..][..PLANES];
        let mut totals = [[[_mm256_setzero_si256(); 2]; TILE]; PLANES];
        for (span, pairs) in pairs.chunks(SPAN).enumerate() {
            let mut weights = [&columns[0].weights[..]; PLANES];
            for column in 0..PLANES {
                weights[column] = &columns[column].weights[span * SPAN..][..pairs.len()];
            }
            for part in 0..TILE / ROWS {
                let mut sums = [[_mm256_setzero_si256(); ROWS]; PLANES];
                for column in 0..PLANES {
                    let offsets = i16x16::from_slice(simd, &columns[column].offsets[span]);
                    sums[column] = [offsets.into(); ROWS];
                }
                for plane in 0..pairs.len() {
                    for pair in 0..HALF {
                        for row in 0..ROWS {
                            let inputs = _mm256_set1_epi32(pairs[plane][part * ROWS + row][pair]);
                            for column in 0..PLANES {
                                let loaded =
                                    i8x32::from_slice(simd, &weights[column][plane][pair].0);
                                let product = _mm256_maddubs_epi16(inputs, loaded.into());
                                sums[column][row] = _mm256_add_epi16(sums[column][row], product);
                            }
                        }
                    }
                }
                for column in 0..PLANES {
                    for row in 0..ROWS {
                        let (sum, total) =
                            (sums[column][row], &mut totals[column][part * ROWS + row]);
                        let (low, high) =
                            (_mm256_castsi256_si128(sum), _mm256_extracti128_si256::<1>(sum));
                        total[0] = _mm256_add_epi32(total[0], _mm256_cvtepi16_epi32(low));
                        total[1] = _mm256_add_epi32(total[1], _mm256_cvtepi16_epi32(high));
                    }
                }
            }
        }
        for column in 0..PLANES {
            let scale = load(simd, &columns[column].scale);
            let bias = load(simd, &bias[first + column]);
            let output = output.tile_mut(first + column, tile);
            for row in 0..TILE {
                let low: f32x8<Avx2> = _mm256_cvtepi32_ps(totals[column][row][0]).simd_into(simd);
                let high: f32x8<Avx2> = _mm256_cvtepi32_ps(totals[column][row][1]).simd_into(simd);
                let sum: f32x16<Avx2> = low.combine(high);
                mode.write(
                    simd,
                    (sum * scales.of_cells[row]).mul_add(scale, bias),
                    &mut output[row],
                );
            }
        }
        PLANES
    }
);

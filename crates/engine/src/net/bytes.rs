//! The two large products of each block in whole bytes, which AVX-512 multiplies four times as fast.
//!
//! Only play uses them. Each column of weights has a scale of its own, and so has each tile of inputs.

use std::arch::x86_64::*;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, Level, f32x16, i8x64, u8x16};

use super::Network;
use super::layers::{Block, SEEN, WIDTH};
use super::matrix::{Into, LANES, TILE, load, store};

const PARTS: usize = WIDTH / LANES;
/// Inputs must be unsigned, so they are moved up by this much.
const SHIFT: i32 = 128;

/// Four rows' weights for sixteen columns, on one cache line.
#[repr(align(64))]
struct Line([i8; 4 * LANES]);

pub(super) struct Bytes {
    simd: Avx512,
    lines: Vec<[Line; PARTS]>,
    scales: [f32; WIDTH],
    /// What the shift of the inputs adds to each column's sum, negated.
    offsets: [i32; WIDTH],
}

/// Each block's hidden layer and update, or nothing on a processor without the instructions.
pub(super) fn layers_of(network: &Network) -> Vec<[Bytes; 2]> {
    let of_block = |index: usize| {
        let (simd, block) = (Level::new().as_avx512()?, Block::at(index));
        Some([
            Bytes::of(simd, block.hidden.of(&network.numbers).0),
            Bytes::of(simd, block.update.of(&network.numbers).0),
        ])
    };
    (0..network.blocks()).filter_map(of_block).collect()
}

impl Bytes {
    fn of(simd: Avx512, weights: &[[f32; WIDTH]]) -> Bytes {
        let scales: [f32; WIDTH] = std::array::from_fn(|column| {
            weights.iter().fold(1e-9, |most, row| row[column].abs().max(most)) / 127.0
        });
        let mut offsets = [0; WIDTH];
        let mut line = |rows: &[[f32; WIDTH]], part: usize| {
            Line(std::array::from_fn(|place| {
                let column = LANES * part + place / 4;
                let exact = rows[place % 4][column] / scales[column];
                let byte = (exact + 0.5f32.copysign(exact)) as i8;
                offsets[column] -= SHIFT * i32::from(byte);
                byte
            }))
        };
        let lines = weights
            .chunks_exact(4)
            .map(|rows| std::array::from_fn(|part| line(rows, part)))
            .collect();
        Bytes { simd, lines, scales, offsets }
    }

    /// `input × weights + bias`, to about a hundredth. `input` is whole rows.
    pub(super) fn multiply(
        &self,
        input: &[f32],
        bias: &[f32; WIDTH],
        output: &mut [[f32; WIDTH]],
        into: Into,
    ) {
        multiply_in(self.simd, self, input, bias, output, into);
    }
}

fearless_simd::kernel!(
    #[allow(clippy::needless_range_loop, reason = "a tile is indexed alike in three arrays")]
    fn multiply_in(
        simd: Avx512,
        layer: &Bytes,
        input: &[f32],
        bias: &[f32; WIDTH],
        output: &mut [[f32; WIDTH]],
        into: Into,
    ) {
        let (width, zero) = (4 * layer.lines.len(), f32x16::splat(simd, 0.0));
        let mut bytes = [[[0u8; 4]; SEEN / 4]; TILE];
        for (input, output) in
            input.chunks_exact(TILE * width).zip(output.as_chunks_mut::<TILE>().0)
        {
            let mut most = [f32x16::splat(simd, 1e-9); PARTS];
            for numbers in input.as_chunks::<WIDTH>().0 {
                for part in 0..PARTS {
                    most[part] = most[part].max(load(simd, numbers, part).abs());
                }
            }
            let unit = most[0].max(most[1]).max(most[2]).reduce_max() / 127.0;
            let per_unit = f32x16::splat(simd, 1.0 / unit);
            for (row, bytes) in input.chunks_exact(width).zip(&mut bytes) {
                for (numbers, bytes) in row
                    .as_chunks::<LANES>()
                    .0
                    .iter()
                    .zip(bytes.as_flattened_mut().as_chunks_mut::<LANES>().0)
                {
                    let shifted = load(simd, numbers, 0).mul_add(per_unit, SHIFT as f32);
                    let narrow: u8x16<Avx512> =
                        _mm512_cvtepi32_epi8(_mm512_cvtps_epi32(shifted.into())).simd_into(simd);
                    narrow.store_slice(bytes);
                }
            }
            let mut sums = [[_mm512_setzero_si512(); PARTS]; TILE];
            for part in 0..PARTS {
                let offsets = fearless_simd::i32x16::from_slice(
                    simd,
                    &layer.offsets[LANES * part..][..LANES],
                )
                .into();
                for row in 0..TILE {
                    sums[row][part] = offsets;
                }
            }
            for (k, lines) in layer.lines.iter().enumerate().take(SEEN / 4) {
                let mut weights = [_mm512_setzero_si512(); PARTS];
                for part in 0..PARTS {
                    weights[part] = i8x64::from_slice(simd, &lines[part].0).into();
                }
                for row in 0..TILE {
                    let four = _mm512_set1_epi32(i32::from_le_bytes(bytes[row][k]));
                    for part in 0..PARTS {
                        sums[row][part] = _mm512_dpbusd_epi32(sums[row][part], four, weights[part]);
                    }
                }
            }
            for part in 0..PARTS {
                let (scale, bias) =
                    (load(simd, &layer.scales, part) * unit, load(simd, bias, part));
                for row in 0..TILE {
                    let whole: f32x16<Avx512> = _mm512_cvtepi32_ps(sums[row][part]).simd_into(simd);
                    let sum = whole.mul_add(scale, bias);
                    let result = match into {
                        Into::Replacing => sum,
                        Into::Rectified => sum.max(zero),
                        Into::Adding => sum + load(simd, &output[row], part),
                    };
                    store(result, &mut output[row], part);
                }
            }
        }
    }
);

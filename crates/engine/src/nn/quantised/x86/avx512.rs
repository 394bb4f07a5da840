//! Four channels at a time, as bytes (VNNI).

use std::arch::x86_64::*;
use std::hint::black_box;

use fearless_simd::prelude::*;
use fearless_simd::{Avx512, f32x16, i8x64, i32x8, i32x16};

use super::{
    Aligned, LANES, MAX_PLANES, Place, Planes, ROUNDER, SHIFT, Square, TILE, TileScales, Vector,
    WriteMode, load, offsets,
};

/// The weights into one plane of the output.
pub(super) struct Column {
    /// For each input plane and four of its channels, each output's four weights side by side.
    weights: Vec<[Aligned<[i8; 4 * LANES]>; 4]>,
    offsets: [i32; LANES],
    scale: Vector,
}

/// A tile of one plane: for each cell, four channels in each word.
type Bytes = Aligned<[[i32; 4]; TILE]>;

pub(super) fn pack((scale, squares): (Vector, Vec<Square>)) -> Column {
    let pack = |square: &Square| {
        [0, 4, 8, 12]
            .map(|first| Aligned(std::array::from_fn(|place| square[first + place % 4][place / 4])))
    };
    Column { weights: squares.iter().map(pack).collect(), offsets: offsets(&squares), scale }
}

fearless_simd::kernel!(
    pub(super) fn multiply(
        simd: Avx512,
        columns: &[Column],
        input: &Planes,
        bias: &[Vector],
        output: &mut Planes,
        mode: WriteMode,
    ) {
        let planes = columns[0].weights.len();
        let mut buffer: [Bytes; MAX_PLANES] = [Aligned([[0; 4]; TILE]); MAX_PLANES];
        let bytes = &mut buffer[..planes];
        // The compiler would turn a permutation that it can see into four instructions.
        let lowest_bytes: __m512i =
            black_box(i8x64::from_fn(simd, |place| (4 * (place % 32)) as i8).into());
        let mut scales = [TileScales::default(); 2];
        scales[0].measure(simd, input, planes, 0);
        for tile in 0..input.tiles {
            // The next tile's scales are a long chain of instructions, which this one's products hide.
            if tile + 1 < input.tiles {
                scales[(tile + 1) % 2].measure(simd, input, planes, tile + 1);
            }
            let scales = &scales[tile % 2];
            let mut inverses = [f32x16::splat(simd, 0.0); TILE];
            for row in 0..TILE {
                inverses[row] = f32x16::splat(simd, scales.inverses[row]);
            }
            for (bytes, vectors) in bytes.iter_mut().zip(input.tiles_at(tile, planes)) {
                for pair in 0..TILE / 2 {
                    let mut rounded = [_mm512_setzero_si512(); 2];
                    for place in 0..2 {
                        let row = 2 * pair + place;
                        let shifted = load(simd, &vectors[row])
                            .mul_add(inverses[row], ROUNDER + SHIFT as f32);
                        rounded[place] = _mm512_castps_si512(shifted.into());
                    }
                    let packed = _mm512_permutex2var_epi8(rounded[0], lowest_bytes, rounded[1]);
                    let packed: i32x8<Avx512> = _mm512_castsi512_si256(packed).simd_into(simd);
                    packed.store_slice(bytes.0[2 * pair..][..2].as_flattened_mut());
                }
            }
            let mut first = 0;
            while first < columns.len() {
                let place = Place { tile, first, scales, mode };
                first += match columns.len() - first {
                    1 => multiply_tile::<1>(simd, columns, input, bytes, bias, output, place),
                    2 | 4 => multiply_tile::<2>(simd, columns, input, bytes, bias, output, place),
                    _ => multiply_tile::<3>(simd, columns, input, bytes, bias, output, place),
                };
            }
        }
    }
);

fearless_simd::kernel!(
    /// Returns the number of planes that it has written.
    #[inline]
    fn multiply_tile<const PLANES: usize>(
        simd: Avx512,
        columns: &[Column],
        input: &Planes,
        bytes: &[Bytes],
        bias: &[Vector],
        output: &mut Planes,
        place: Place<'_>,
    ) -> usize {
        let Place { tile, first, scales, mode } = place;
        let mut sums = [[_mm512_setzero_si512(); TILE]; PLANES];
        let mut weights = [&columns[first].weights[..]; PLANES];
        for column in 0..PLANES {
            sums[column] =
                [i32x16::from_slice(simd, &columns[first + column].offsets).into(); TILE];
            weights[column] = &columns[first + column].weights[..bytes.len()];
        }
        let ahead = input.tiles_at((tile + 2).min(input.tiles), bytes.len());
        for (plane, ahead) in (0..bytes.len()).zip(ahead) {
            for four in 0..4 {
                // The planes are too large for the first cache, and here there is time to fetch them.
                for row in [2 * four, 2 * four + 1] {
                    _mm_prefetch::<_MM_HINT_T0>(ahead[row].as_ptr().cast());
                }
                let mut loaded = [_mm512_setzero_si512(); PLANES];
                for column in 0..PLANES {
                    loaded[column] =
                        i8x64::from_slice(simd, &weights[column][plane][four].0).into();
                }
                for row in 0..TILE {
                    let inputs = _mm512_set1_epi32(bytes[plane].0[row][four]);
                    for column in 0..PLANES {
                        sums[column][row] =
                            _mm512_dpbusd_epi32(sums[column][row], inputs, loaded[column]);
                    }
                }
            }
        }
        // The sums stay in registers only while every loop over them is simple enough to be unrolled.
        let mut products = [[f32x16::splat(simd, 0.0); TILE]; PLANES];
        for column in 0..PLANES {
            let scale = load(simd, &columns[first + column].scale);
            let bias = load(simd, &bias[first + column]);
            for row in 0..TILE {
                let sum: f32x16<Avx512> = _mm512_cvtepi32_ps(sums[column][row]).simd_into(simd);
                products[column][row] = (sum * scales.of_cells[row]).mul_add(scale, bias);
            }
        }
        for column in 0..PLANES {
            mode.write_tile(simd, &products[column], output.tile_mut(first + column, tile));
        }
        PLANES
    }
);

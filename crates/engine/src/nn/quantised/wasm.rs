//! The kernel of WebAssembly, whose one dot product takes pairs of 16-bit integers.

use std::arch::wasm32::*;
use std::array::from_fn;

use fearless_simd::prelude::*;
use fearless_simd::{Level, WasmSimd128, f32x4};

use super::scales::{ROUNDER, Square, TileScales, round_column};
use crate::nn::matrix::WriteMode;
use crate::nn::planes::{LANES, Planes, TILE, Vector, load};
use crate::nn::shape::MAX_PLANES;

/// A channel is paired with the one that is this much further on.
const HALF: usize = LANES / 2;
/// The vectors that hold a plane's sums for one cell.
const QUARTERS: usize = LANES / 4;
/// The sums of so many cells fit in sixteen registers, with room for what is multiplied.
const ROWS: usize = 2;

/// A layer's weights.
pub(in crate::nn) struct Quantised(WasmSimd128, Vec<Column>);

/// The weights into one plane of the output.
struct Column {
    /// For each pair of input channels, each output's two weights side by side.
    weights: Vec<[v128; QUARTERS]>,
    scale: Vector,
}

fn pack((scale, squares): (Vector, Vec<Square>)) -> Column {
    let pair = |square: &Square, first: usize| {
        from_fn(|quarter| {
            let [a, b, c, d, e, f, g, h] =
                from_fn(|place| square[first + HALF * (place % 2)][4 * quarter + place / 2].into());
            i16x8(a, b, c, d, e, f, g, h)
        })
    };
    let weights = squares.iter().flat_map(|square| (0..HALF).map(move |first| pair(square, first)));
    Column { weights: weights.collect(), scale }
}

impl Quantised {
    /// `weights` has rows of `width` vectors.
    pub(in crate::nn) fn new(level: Level, weights: &[Vector], width: usize) -> Option<Quantised> {
        let simd = level.as_wasm_simd128()?;
        let columns = (0..width).map(|column| pack(round_column(simd, weights, width, column)));
        Some(Quantised(simd, columns.collect()))
    }

    /// As [`multiply`](crate::nn::matrix::multiply), to a few hundredths.
    pub(in crate::nn) fn multiply(
        &self,
        input: &Planes,
        bias: &[Vector],
        output: &mut Planes,
        mode: WriteMode,
    ) {
        let Quantised(simd, columns) = self;
        let (simd, planes) = (*simd, columns[0].weights.len() / HALF);
        // For each cell of a tile, each pair of channels in a word.
        let mut pairs = [[[0u32; HALF]; MAX_PLANES]; TILE];
        let mut scales = TileScales::default();
        for tile in 0..input.tiles {
            scales.measure(simd, input, planes, tile);
            for (plane, vectors) in input.tiles_at(tile, planes).enumerate() {
                for row in 0..TILE {
                    let rounded = load(simd, &vectors[row]).mul_add(scales.inverses[row], ROUNDER);
                    let (low, high) = rounded.to_bits().split();
                    ((low & 0xffff) | (high << 16)).store_slice(&mut pairs[row][plane]);
                }
            }
            for (index, column) in columns.iter().enumerate() {
                let (scale, bias) = (load(simd, &column.scale), load(simd, &bias[index]));
                let output = output.tile_mut(index, tile);
                for (part, cells) in pairs.as_chunks::<ROWS>().0.iter().enumerate() {
                    for (row, sums) in (part * ROWS..).zip(products(&column.weights, cells)) {
                        let [a, b, c, d]: [f32x4<WasmSimd128>; QUARTERS] =
                            sums.map(|sum| f32x4_convert_i32x4(sum).simd_into(simd));
                        let sum = a.combine(b).combine(c.combine(d)) * scales.of_cells[row];
                        mode.write(simd, sum.mul_add(scale, bias), &mut output[row]);
                    }
                }
            }
        }
    }
}

#[inline(always)]
fn products(
    weights: &[[v128; QUARTERS]],
    cells: &[[[u32; HALF]; MAX_PLANES]; ROWS],
) -> [[v128; QUARTERS]; ROWS] {
    let mut sums = [[i32x4_splat(0); QUARTERS]; ROWS];
    let inputs = cells.each_ref().map(|cell| &cell.as_flattened()[..weights.len()]);
    for (pair, weights) in weights.iter().enumerate() {
        for row in 0..ROWS {
            let input = u32x4_splat(inputs[row][pair]);
            for quarter in 0..QUARTERS {
                let product = i32x4_dot_i16x8(input, weights[quarter]);
                sums[row][quarter] = i32x4_add(sums[row][quarter], product);
            }
        }
    }
    sums
}

//! The layout of activations: channels in planes of sixteen, each with one vector for each cell.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::Floats;

/// The channels in a plane.
pub(super) const LANES: usize = 16;
/// The cells that a matrix product takes at a time.
pub(super) const TILE: usize = 8;

/// One cell's channels in one plane.
pub(super) type Vector = [f32; LANES];

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, vector: &Vector) -> f32x16<S> {
    f32x16::from_slice(simd, vector)
}

#[inline(always)]
pub(super) fn store<S: Simd>(value: f32x16<S>, vector: &mut Vector) {
    value.store_slice(vector);
}

#[inline(always)]
pub(super) fn add_to<S: Simd>(simd: S, value: f32x16<S>, vector: &mut Vector) {
    store(load(simd, vector) + value, vector);
}

/// The maximum in each lane. WebAssembly's own instruction for it is slow, since it takes care of NaN.
#[inline(always)]
pub(super) fn larger<S: Simd, V: SimdFloat<S>>(one: V, other: V) -> V {
    if cfg!(target_arch = "wasm32") {
        one.simd_lt(other).select(other, one)
    } else {
        one.max(other)
    }
}

/// How many of the processor's registers a vector fills. A loop with many sums takes one part at a
/// time, so that they all stay in registers.
pub(super) const fn parts<S: Simd>() -> usize {
    LANES / S::f32s::LEN
}

#[inline(always)]
pub(super) fn load_part<S: Simd>(simd: S, vector: &Vector, part: usize) -> S::f32s {
    S::f32s::from_slice(simd, &vector[part * S::f32s::LEN..][..S::f32s::LEN])
}

#[inline(always)]
pub(super) fn store_part<S: Simd>(value: S::f32s, vector: &mut Vector, part: usize) {
    value.store_slice(&mut vector[part * S::f32s::LEN..][..S::f32s::LEN]);
}

/// Planes that lie one after another.
#[derive(Clone, Debug)]
pub(super) struct Planes {
    vectors: Floats,
    count: usize,
    /// The tiles in use in each plane. At least one more follows, and stays zero.
    pub(super) tiles: usize,
    /// The vectors from one plane to the next.
    pub(super) stride: usize,
}

impl Planes {
    pub(super) fn zeros(count: usize, cells: usize) -> Planes {
        let (tiles, stride) = Planes::layout(cells);
        Planes { vectors: Floats::zeros(count * stride * LANES), count, tiles, stride }
    }

    fn layout(cells: usize) -> (usize, usize) {
        let tiles = cells.div_ceil(TILE);
        // An odd number of tiles keeps the planes out of each other's cache sets.
        (tiles, TILE * ((tiles + 1) | 1))
    }

    /// Makes room for another board. Only what lies beyond its cells is then zero.
    pub(super) fn fit(&mut self, cells: usize) {
        (self.tiles, self.stride) = Planes::layout(cells);
        self.vectors.set_length(self.count * self.stride * LANES);
        (0..self.count).for_each(|plane| self.plane_mut(plane)[cells..].fill([0.0; LANES]));
    }

    /// The place of a vector that is zero in every plane, which stands in for a missing neighbour.
    pub(super) fn zero_row(cells: usize) -> u16 {
        cells.next_multiple_of(TILE) as u16
    }

    #[inline(always)]
    pub(super) fn plane(&self, index: usize) -> &[Vector] {
        &self[index * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub(super) fn plane_mut(&mut self, index: usize) -> &mut [Vector] {
        let stride = self.stride;
        &mut self[index * stride..][..stride]
    }

    #[inline(always)]
    pub(super) fn tile(&self, plane: usize, tile: usize) -> &[Vector; TILE] {
        &self.as_chunks().0[plane * (self.stride / TILE) + tile]
    }

    /// One tile of each of the first planes.
    #[cfg(any(target_arch = "x86_64", target_feature = "simd128"))]
    #[inline(always)]
    pub(super) fn tiles_at(
        &self,
        tile: usize,
        planes: usize,
    ) -> impl Iterator<Item = &[Vector; TILE]> {
        let step = self.stride / TILE;
        assert!(tile < step);
        self.as_chunks().0[..planes * step].chunks_exact(step).map(move |plane| &plane[tile])
    }

    #[inline(always)]
    pub(super) fn tile_mut(&mut self, plane: usize, tile: usize) -> &mut [Vector; TILE] {
        let place = plane * (self.stride / TILE) + tile;
        &mut self.as_chunks_mut().0[place]
    }
}

impl Deref for Planes {
    type Target = [Vector];

    #[inline(always)]
    fn deref(&self) -> &[Vector] {
        self.vectors.rows()
    }
}

impl DerefMut for Planes {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Vector] {
        self.vectors.rows_mut()
    }
}

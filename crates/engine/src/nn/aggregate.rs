//! Message passing and pooling: what each cell gathers from the others, and the board from its cells.
//!
//! After the residual stream, a block's trunk has these planes:
//!
//! | planes | of the stream's | hold |
//! |---|---|---|
//! | one for each of the stream's | all | the sum over the cell's neighbours |
//! | one | first | the sum over the far ends of its open bridges |
//! | two | second, third | for each group of the mover's, or of the opponent's, that the cell is in or beside, the maximum in and round it. It crosses a group in one step, however long that is |
//! | two | second and third, first and second | the dot product of their circular harmonics over the neighbours, as in Harmonic Networks (Worrall and others). Order 1 tells whether two things lie on the same side of the cell or on opposite sides, and order 2 whether they lie on one line. Turning or reflecting changes neither |

#![allow(clippy::needless_range_loop, reason = "a cell is indexed alike in several planes")]

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::groups::Groups;
use super::neighbourhood::{Axis, Neighbourhood};
use super::planes::{Planes, Vector, add_to, larger, load, load_part, parts, store, store_part};
use super::shape::{FURTHER_PLANES, GATHERED};
use super::{Features, Shape};
use crate::simd::dispatch;

/// Keeps a sum over neighbours about as large as one of them.
pub(super) const SUM_SCALE: f32 = 0.3;

/// The edges along which messages pass in one position.
#[derive(Clone, Copy)]
pub(super) struct Graph<'a> {
    pub(super) neighbourhood: &'a Neighbourhood,
    pub(super) features: &'a Features,
}

/// What one cell gathers from its neighbours, for the channels of one register.
pub(super) struct Gathered<S: Simd> {
    sums: [S::f32s; GATHERED],
    /// For each of the order's two planes, the cosine and the sine part.
    pub(super) first_order: [[S::f32s; 2]; 2],
    pub(super) second_order: [[S::f32s; 2]; 2],
}

#[inline(always)]
pub(super) fn gather<S: Simd>(
    simd: S,
    planes: [&[Vector]; GATHERED],
    axes: &[Axis],
    part: usize,
) -> Gathered<S> {
    // A hexagon's loop is then unrolled.
    match <&[Axis; 3]>::try_from(axes) {
        Ok(three) => gather_along(simd, planes, three, part),
        Err(_) => gather_along(simd, planes, axes, part),
    }
}

#[inline(always)]
fn gather_along<S: Simd>(
    simd: S,
    planes: [&[Vector]; GATHERED],
    axes: &[Axis],
    part: usize,
) -> Gathered<S> {
    let zero = S::f32s::splat(simd, 0.0);
    let mut found =
        Gathered { sums: [zero; _], first_order: [[zero; 2]; 2], second_order: [[zero; 2]; 2] };
    for axis in axes {
        let (mut even, mut odd) = ([zero; GATHERED], [zero; GATHERED]);
        for plane in 0..GATHERED {
            let near = load_part(simd, &planes[plane][usize::from(axis.ends[0])], part);
            let far = load_part(simd, &planes[plane][usize::from(axis.ends[1])], part);
            (even[plane], odd[plane]) = (near + far, near - far);
            found.sums[plane] += even[plane];
        }
        for plane in 0..2 {
            for phase in 0..2 {
                let sum = &mut found.first_order[plane][phase];
                *sum = odd[plane + 1].mul_add(axis.first_order[phase], *sum);
                let sum = &mut found.second_order[plane][phase];
                *sum = even[plane].mul_add(axis.second_order[phase], *sum);
            }
        }
    }
    found
}

/// The first planes of some, all of one length, so that one check of an index serves for all.
#[inline(always)]
pub(super) fn first_planes(planes: &[Vector], stride: usize) -> [&[Vector]; GATHERED] {
    [&planes[..stride], &planes[stride..][..stride], &planes[2 * stride..][..stride]]
}

/// The first `N` planes of some, each cut to `length`.
#[inline(always)]
pub(super) fn split_planes<const N: usize>(
    planes: &mut [Vector],
    stride: usize,
    length: usize,
) -> [&mut [Vector]; N] {
    let mut planes = planes.chunks_exact_mut(stride);
    std::array::from_fn(|_| &mut planes.next().expect("the trunk has these planes")[..length])
}

/// Adds the sum over each cell's neighbours.
#[inline(always)]
pub(super) fn add_neighbours<S: Simd>(
    simd: S,
    neighbourhood: &Neighbourhood,
    plane: &[Vector],
    sums: &mut [Vector],
) {
    for (axes, output) in neighbourhood.axes().zip(sums) {
        let mut sum = f32x16::splat(simd, 0.0);
        for Axis { ends: [near, far], .. } in axes {
            sum += load(simd, &plane[usize::from(*near)]) + load(simd, &plane[usize::from(*far)]);
        }
        add_to(simd, sum * SUM_SCALE, output);
    }
}

/// Adds each end of every open bridge to the other end.
#[inline(always)]
pub(super) fn add_across_bridges<S: Simd>(
    simd: S,
    features: &Features,
    plane: &[Vector],
    sums: &mut [Vector],
) {
    let plane = &plane[..sums.len()];
    for &[one, other] in &features.bridges {
        for (from, to) in [(one.index(), other.index()), (other.index(), one.index())] {
            store(
                load(simd, &plane[from]).mul_add(SUM_SCALE, load(simd, &sums[to])),
                &mut sums[to],
            );
        }
    }
}

#[inline(always)]
pub(super) fn maximum_over<S: Simd>(simd: S, plane: &[Vector], cells: &[u16]) -> f32x16<S> {
    let mut maximum = f32x16::splat(simd, f32::MIN);
    for &cell in cells {
        maximum = larger(maximum, load(simd, &plane[usize::from(cell)]));
    }
    maximum
}

#[inline(always)]
fn pool_groups<S: Simd>(simd: S, groups: &Groups, plane: &[Vector], output: &mut [Vector]) {
    clear(simd, output);
    for cells in groups.iter() {
        let maximum = maximum_over(simd, plane, cells);
        for &cell in cells {
            add_to(simd, maximum, &mut output[usize::from(cell)]);
        }
    }
}

#[inline(always)]
fn clear<S: Simd>(simd: S, plane: &mut [Vector]) {
    for vector in plane {
        store(f32x16::splat(simd, 0.0), vector);
    }
}

/// Fills the planes of the trunk that follow the residual stream.
#[inline(never)]
pub(super) fn aggregate(shape: &Shape, graph: Graph<'_>, trunk: &mut Planes) {
    #[inline(always)]
    fn each<S: Simd>(simd: S, width: usize, graph: Graph<'_>, trunk: &mut Planes) {
        let Graph { neighbourhood, features } = graph;
        let (stride, cells) = (trunk.stride, neighbourhood.cells);
        let (stream, rest) = trunk.split_at_mut(width * stride);
        let (sums, rest) = rest.split_at_mut(width * stride);
        let planes = first_planes(stream, stride);
        let [bridges, own_groups, other_groups, first_order, second_order] =
            split_planes::<FURTHER_PLANES>(rest, stride, cells);
        let outputs = split_planes::<GATHERED>(sums, stride, cells);
        for (cell, axes) in (0..cells).zip(neighbourhood.axes()) {
            for part in 0..parts::<S>() {
                let found = gather(simd, planes, axes, part);
                for plane in 0..GATHERED {
                    store_part::<S>(found.sums[plane] * SUM_SCALE, &mut outputs[plane][cell], part);
                }
                store_part::<S>(dot::<S>(found.first_order), &mut first_order[cell], part);
                store_part::<S>(dot::<S>(found.second_order), &mut second_order[cell], part);
            }
        }
        for plane in GATHERED..width {
            let output = &mut sums[plane * stride..][..cells];
            clear(simd, output);
            add_neighbours(simd, neighbourhood, &stream[plane * stride..], output);
        }
        clear(simd, bridges);
        add_across_bridges(simd, features, planes[0], bridges);
        pool_groups(simd, &features.groups[0], planes[1], own_groups);
        pool_groups(simd, &features.groups[1], planes[2], other_groups);
    }
    #[inline(always)]
    fn dot<S: Simd>([one, other]: [[S::f32s; 2]; 2]) -> S::f32s {
        one[0].mul_add(other[0], one[1] * other[1])
    }
    dispatch!(simd => each(simd, shape.width, graph, trunk));
}

/// Each channel's maximum over the cells, for as many planes as `maxima` has vectors.
#[inline(never)]
pub(super) fn max_pool(planes: &Planes, cells: usize, maxima: &mut [Vector]) {
    #[inline(always)]
    fn each<S: Simd>(simd: S, planes: &Planes, cells: usize, maxima: &mut [Vector]) {
        for (plane, maximum) in maxima.iter_mut().enumerate() {
            let (fours, rest) = planes.plane(plane)[..cells].as_chunks::<4>();
            let mut found = [f32x16::splat(simd, f32::MIN); 4];
            for four in fours {
                for place in 0..4 {
                    found[place] = larger(found[place], load(simd, &four[place]));
                }
            }
            for vector in rest {
                found[0] = larger(found[0], load(simd, vector));
            }
            store(found[0].max(found[1]).max(found[2].max(found[3])), maximum);
        }
    }
    dispatch!(simd => each(simd, planes, cells, maxima));
}

/// Each channel's sum over some cells, times `scale`.
#[inline(never)]
pub(super) fn sum_pool(
    planes: &Planes,
    cells: impl Iterator<Item = usize> + Clone,
    scale: f32,
    sums: &mut [Vector],
) {
    #[inline(always)]
    fn each<S: Simd>(
        simd: S,
        planes: &Planes,
        cells: impl Iterator<Item = usize> + Clone,
        scale: f32,
        sums: &mut [Vector],
    ) {
        for (plane, output) in sums.iter_mut().enumerate() {
            let (mut sum, plane) = (f32x16::splat(simd, 0.0), planes.plane(plane));
            for cell in cells.clone() {
                sum += load(simd, &plane[cell]);
            }
            store(sum * scale, output);
        }
    }
    dispatch!(simd => each(simd, planes, cells, scale, sums));
}

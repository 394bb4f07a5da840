//! The backward passes of [`aggregate`](super::aggregate), and of the ReLU.

#![allow(clippy::needless_range_loop, reason = "a cell is indexed alike in several planes")]

use fearless_simd::prelude::*;
use fearless_simd::{Simd, f32x16};

use super::Shape;
use super::aggregate::{
    Graph, SUM_SCALE, add_across_bridges, add_neighbours, first_planes, gather, maximum_over,
    split_planes,
};
use super::groups::Groups;
use super::neighbourhood::Neighbourhood;
use super::planes::{Planes, Vector, add_to, load, load_part, parts, store, store_part};
use super::shape::GATHERED;
use crate::simd::dispatch;

/// The gradient of a maximum goes to whichever input it was.
#[inline(always)]
fn where_equal<S: Simd>(input: f32x16<S>, maximum: f32x16<S>, gradient: f32x16<S>) -> f32x16<S> {
    input.simd_eq(maximum).select(gradient, f32x16::splat(input.simd, 0.0))
}

/// A block's input, and the gradient of the loss with respect to it.
#[derive(Clone, Copy)]
pub(super) struct Trunk<'a> {
    pub(super) values: &'a Planes,
    pub(super) gradient: &'a Planes,
}

/// Adds the trunk's gradient to the stream's, each aggregation's through the cells that it read.
#[inline(never)]
pub(super) fn aggregate_backward(
    shape: &Shape,
    graph: Graph<'_>,
    trunk: Trunk<'_>,
    stream: &mut Planes,
) {
    #[inline(always)]
    fn each<S: Simd>(
        simd: S,
        width: usize,
        graph: Graph<'_>,
        trunk: Trunk<'_>,
        stream: &mut Planes,
    ) {
        let Graph { neighbourhood, features } = graph;
        for (sum, gradient) in stream.iter_mut().zip(&trunk.gradient[..]) {
            add_to(simd, load(simd, gradient), sum);
        }
        scatter(simd, width, neighbourhood, trunk, stream);
        for plane in GATHERED..width {
            let gradient = trunk.gradient.plane(width + plane);
            add_neighbours(simd, neighbourhood, gradient, stream.plane_mut(plane));
        }
        add_across_bridges(simd, features, trunk.gradient.plane(2 * width), stream.plane_mut(0));
        for (plane, groups) in (1..).zip(&features.groups) {
            let planes = [trunk.values.plane(plane), trunk.gradient.plane(2 * width + plane)];
            pool_groups_backward(simd, groups, planes, stream.plane_mut(plane));
        }
    }
    dispatch!(simd => each(simd, shape.width, graph, trunk, stream));
}

/// Hands the gradients of each cell's sums and harmonics to its neighbours.
#[inline(always)]
fn scatter<S: Simd>(
    simd: S,
    width: usize,
    neighbourhood: &Neighbourhood,
    trunk: Trunk<'_>,
    stream: &mut Planes,
) {
    let stride = trunk.values.stride;
    let values = first_planes(trunk.values, stride);
    let of_sums = first_planes(&trunk.gradient[width * stride..], stride);
    let of_orders = [trunk.gradient.plane(2 * width + 3), trunk.gradient.plane(2 * width + 4)];
    let outputs = split_planes::<GATHERED>(stream, stride, stride);
    let zero = S::f32s::splat(simd, 0.0);
    for (cell, axes) in neighbourhood.axes().enumerate() {
        for part in 0..parts::<S>() {
            let found = gather(simd, values, axes, part);
            let of_first = load_part(simd, &of_orders[0][cell], part);
            let of_second = load_part(simd, &of_orders[1][cell], part);
            let mut of_sum = [zero; GATHERED];
            for plane in 0..GATHERED {
                of_sum[plane] = load_part(simd, &of_sums[plane][cell], part) * SUM_SCALE;
            }
            for axis in axes {
                // Each factor of a dot product gets the gradient times the other.
                let (mut even, mut odd) = (of_sum, [zero; GATHERED]);
                for plane in 0..2 {
                    let [cos, sin] = found.second_order[1 - plane];
                    let along = cos.mul_add(axis.second_order[0], sin * axis.second_order[1]);
                    even[plane] = along.mul_add(of_second, even[plane]);
                    let [cos, sin] = found.first_order[1 - plane];
                    odd[plane + 1] =
                        cos.mul_add(axis.first_order[0], sin * axis.first_order[1]) * of_first;
                }
                for plane in 0..GATHERED {
                    let near = &mut outputs[plane][usize::from(axis.ends[0])];
                    store_part::<S>(
                        load_part(simd, near, part) + (even[plane] + odd[plane]),
                        near,
                        part,
                    );
                    let far = &mut outputs[plane][usize::from(axis.ends[1])];
                    store_part::<S>(
                        load_part(simd, far, part) + (even[plane] - odd[plane]),
                        far,
                        part,
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn pool_groups_backward<S: Simd>(
    simd: S,
    groups: &Groups,
    [values, gradients]: [&[Vector]; 2],
    sums: &mut [Vector],
) {
    for cells in groups.iter() {
        let maximum = maximum_over(simd, values, cells);
        let mut gradient = f32x16::splat(simd, 0.0);
        for &cell in cells {
            gradient += load(simd, &gradients[usize::from(cell)]);
        }
        for &cell in cells {
            let share = where_equal(load(simd, &values[usize::from(cell)]), maximum, gradient);
            add_to(simd, share, &mut sums[usize::from(cell)]);
        }
    }
}

/// Adds the gradient of each channel's maximum to the cell that had it.
#[inline(never)]
pub(super) fn max_pool_backward(
    values: &Planes,
    cells: usize,
    [maxima, gradients]: [&[Vector]; 2],
    sums: &mut Planes,
) {
    #[inline(always)]
    fn each<S: Simd>(
        simd: S,
        values: &Planes,
        cells: usize,
        [maxima, gradients]: [&[Vector]; 2],
        sums: &mut Planes,
    ) {
        for (plane, (maximum, gradient)) in maxima.iter().zip(gradients).enumerate() {
            let (maximum, gradient) = (load(simd, maximum), load(simd, gradient));
            for (value, sum) in values.plane(plane)[..cells].iter().zip(sums.plane_mut(plane)) {
                add_to(simd, where_equal(load(simd, value), maximum, gradient), sum);
            }
        }
    }
    dispatch!(simd => each(simd, values, cells, [maxima, gradients], sums));
}

/// Adds the gradient of a scaled sum to each cell that was in it.
pub(super) fn sum_pool_backward(
    gradients: &[Vector],
    cells: impl Iterator<Item = usize> + Clone,
    scale: f32,
    sums: &mut Planes,
) {
    for (plane, gradient) in gradients.iter().enumerate() {
        let sums = sums.plane_mut(plane);
        for cell in cells.clone() {
            for (sum, gradient) in sums[cell].iter_mut().zip(gradient) {
                *sum += scale * gradient;
            }
        }
    }
}

/// Keeps a gradient only where the ReLU let its input through.
#[inline(never)]
pub(super) fn relu_backward(gradients: &mut [Vector], outputs: &[Vector]) {
    #[inline(always)]
    fn each<S: Simd>(simd: S, gradients: &mut [Vector], outputs: &[Vector]) {
        let zero = f32x16::splat(simd, 0.0);
        for (gradient, output) in gradients.iter_mut().zip(outputs) {
            store(load(simd, output).simd_gt(zero).select(load(simd, gradient), zero), gradient);
        }
    }
    dispatch!(simd => each(simd, gradients, outputs));
}

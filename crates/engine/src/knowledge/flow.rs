//! Move ordering by electrical resistance, after Shannon: make every full connection a wire, and see
//! where the current between a goal's regions flows. It proves nothing.

use hexkin_core::Colour;

use super::{Bits, Connections, Layout};

/// A weak wire from every end to earth, so that cut-off parts do not make the system singular.
const LEAK: f32 = 1e-3;

#[derive(Default)]
pub(crate) struct Circuit {
    wires: Vec<(usize, usize, f32)>,
    matrix: Vec<f32>,
    voltages: Vec<f32>,
}

impl Circuit {
    /// Adds the current through each empty cell to its score.
    pub(crate) fn add_currents<B: Bits>(
        &mut self,
        layout: &Layout<B>,
        connections: &Connections<B>,
        colour: Colour,
        scores: &mut [f32],
    ) {
        self.wire(connections);
        let count = connections.ends.len();
        self.eliminate(count);
        for way in &layout.goals[colour.index()].ways {
            let terminals: Vec<usize> =
                way.iter().filter_map(|region| connections.terminal(region)).collect();
            for (index, &source) in terminals.iter().enumerate() {
                for &sink in &terminals[..index] {
                    self.solve(count, source, sink);
                    for &(one, other, conductance) in &self.wires {
                        let current =
                            conductance * (self.voltages[one] - self.voltages[other]).abs();
                        for end in [one, other] {
                            // A group or a region has no cell, and so no score.
                            if let Some(score) = scores.get_mut(connections.ends[end].cell.lowest())
                            {
                                *score += current;
                            }
                        }
                    }
                }
            }
        }
    }

    fn wire<B: Bits>(&mut self, connections: &Connections<B>) {
        let (ends, count) = (&connections.ends, connections.ends.len());
        self.wires.clear();
        self.matrix.clear();
        self.matrix.resize(count * count, 0.0);
        for one in 0..count {
            self.matrix[one * count + one] += LEAK;
            for other in connections.connected_to(one).filter(|&end| end > one) {
                if self.matrix[one * count + other] == 0.0 {
                    let stones =
                        u8::from(ends[one].cell.is_empty()) + u8::from(ends[other].cell.is_empty());
                    let carrier =
                        connections.pair(one, other).fulls().iter().map(|full| full.len()).min();
                    let conductance =
                        f32::from(1 + stones) / (1.0 + carrier.unwrap_or(0) as f32 / 4.0);
                    self.matrix[one * count + other] = -conductance;
                    self.matrix[one * count + one] += conductance;
                    self.matrix[other * count + other] += conductance;
                    self.wires.push((one, other, conductance));
                }
            }
        }
    }

    /// Gaussian elimination on the upper half of the symmetric matrix.
    fn eliminate(&mut self, count: usize) {
        for pivot in 0..count {
            let (above, below) = self.matrix.split_at_mut((pivot + 1) * count);
            let row = &above[pivot * count..];
            for (later, target) in (pivot + 1..)
                .zip(below.chunks_exact_mut(count))
                .filter(|(later, _)| row[*later] != 0.0)
            {
                let factor = row[later] / row[pivot];
                target[later..]
                    .iter_mut()
                    .zip(&row[later..])
                    .for_each(|(entry, from)| *entry -= factor * from);
            }
        }
    }

    fn solve(&mut self, count: usize, source: usize, sink: usize) {
        self.voltages.clear();
        self.voltages.resize(count, 0.0);
        (self.voltages[source], self.voltages[sink]) = (1.0, -1.0);
        for (pivot, row) in self.matrix.chunks_exact(count).enumerate().skip(source.min(sink)) {
            let factor = self.voltages[pivot] / row[pivot];
            self.voltages
                .iter_mut()
                .zip(row)
                .skip(pivot + 1)
                .for_each(|(entry, from)| *entry -= factor * from);
        }
        for (pivot, row) in self.matrix.chunks_exact(count).enumerate().rev() {
            let known: f32 =
                row[pivot + 1..].iter().zip(&self.voltages[pivot + 1..]).map(|(a, b)| a * b).sum();
            self.voltages[pivot] = (self.voltages[pivot] - known) / row[pivot];
        }
    }
}

//! The training targets, and the cross-entropy of the outputs against them.

use std::ops::AddAssign;

use hexkin_core::Cell;

use super::Forward;
use super::forward::{FIRST_ACTION, FIRST_CELL_TARGET, sigmoid};
use super::planes::{LANES, Vector};

/// The auxiliary targets of each cell: its owner at the end, as in KataGo, and whether it is in the
/// deciding chain. Play uses none, but with them a game teaches far more than who won it.
pub const CELL_TARGETS: usize = 4;
/// The lanes of a cell's outputs.
const POLICY: usize = 0;
const SOFT_POLICY: usize = FIRST_CELL_TARGET + CELL_TARGETS;

const CELL_WEIGHT: f32 = 2.0;
/// KataGo's auxiliary soft policy: the same target at a higher temperature, which makes the network
/// rank the moves after the best one too.
const SOFT_POLICY_WEIGHT: f32 = 2.0;
const SOFT_POLICY_TEMPERATURE: f32 = 2.5;

/// What the network should have said.
pub struct Target<'a> {
    /// The policy target's logit for each legal step, in board order. The largest is 0. It is empty for a
    /// position that was not searched.
    pub logits: &'a [f32],
    /// The mover's win probability.
    pub value: f32,
    /// How much the value's loss counts against the policy's.
    pub value_weight: f32,
    /// For a cell at the end: whether it is the mover's, the opponent's, in the mover's deciding chain,
    /// and in the opponent's.
    pub cells: &'a dyn Fn(Cell) -> [bool; CELL_TARGETS],
}

/// Cross-entropies, in nats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Losses {
    /// That of the policy.
    pub policy: f32,
    /// That of the value.
    pub value: f32,
    soft_policy: f32,
}

impl AddAssign for Losses {
    fn add_assign(&mut self, more: Losses) {
        self.policy += more.policy;
        self.value += more.value;
        self.soft_policy += more.soft_policy;
    }
}

/// Writes the gradient of the whole loss with respect to each cell's outputs and the board's.
pub(super) fn differentiate(
    forward: &Forward,
    steps: &[Cell],
    target: &Target<'_>,
    cells: &mut [Vector],
    board: &mut Vector,
) -> Losses {
    let (outputs, cell_weight) = (&forward.cell_outputs[..], CELL_WEIGHT / cells.len() as f32);
    for (index, (gradient, output)) in cells.iter_mut().zip(outputs).enumerate() {
        *gradient = [0.0; LANES];
        for (lane, is_so) in (FIRST_CELL_TARGET..).zip((target.cells)(Cell::new(index))) {
            gradient[lane] = cell_weight * (sigmoid(output[lane]) - f32::from(is_so));
        }
    }
    let count = cells.len();
    let steps = if target.logits.is_empty() { &[] } else { steps };
    let on_cells = steps.partition_point(|step| step.index() < count);
    let logit = |step: &Cell| match step.index().checked_sub(count) {
        Some(action) => forward.action_logit(action),
        None => outputs[step.index()][POLICY],
    };
    let policy = softmax_loss(steps, logit, target.logits, 1.0, |step, gradient| {
        match step.index().checked_sub(count) {
            Some(action) => board[FIRST_ACTION + action] = gradient,
            None => cells[step.index()][POLICY] = gradient,
        }
    });
    // The board's outputs have no room for a second policy, so the soft one is of the cells alone.
    let soft_policy = softmax_loss(
        &steps[..on_cells],
        |cell| outputs[cell.index()][SOFT_POLICY],
        &target.logits[..on_cells],
        SOFT_POLICY_TEMPERATURE,
        |cell, gradient| cells[cell.index()][SOFT_POLICY] = SOFT_POLICY_WEIGHT * gradient,
    );
    board[0] = target.value_weight * (forward.value() - target.value);
    Losses { policy, soft_policy, value: binary_cross_entropy(forward.value(), target.value) }
}

/// The cross-entropy of the softmax of the steps' logits against that of the target's at a
/// temperature. `write` gets the gradient for each step's logit.
fn softmax_loss(
    steps: &[Cell],
    logit: impl Fn(&Cell) -> f32,
    target: &[f32],
    temperature: f32,
    mut write: impl FnMut(Cell, f32),
) -> f32 {
    let logits = || steps.iter().map(&logit);
    let max = logits().fold(f32::MIN, f32::max);
    let log_sum = max + logits().map(|logit| (logit - max).exp()).sum::<f32>().ln();
    let shares: Vec<f32> = target.iter().map(|logit| (logit / temperature).exp()).collect();
    let (total, mut loss) = (shares.iter().sum::<f32>(), 0.0);
    for ((&step, logit), share) in steps.iter().zip(logits()).zip(shares) {
        write(step, (logit - log_sum).exp() - share / total);
        loss -= share / total * (logit - log_sum);
    }
    loss
}

fn binary_cross_entropy(found: f32, target: f32) -> f32 {
    let found = found.clamp(1e-6, 1.0 - 1e-6);
    -target * found.ln() - (1.0 - target) * (1.0 - found).ln()
}

/// The whole loss, which training itself never needs.
#[cfg(test)]
pub(super) fn total(forward: &Forward, cells: usize, target: &Target<'_>, losses: Losses) -> f64 {
    let mut total = f64::from(
        losses.policy
            + SOFT_POLICY_WEIGHT * losses.soft_policy
            + target.value_weight * losses.value,
    );
    for (index, output) in forward.cell_outputs[..cells].iter().enumerate() {
        for (&logit, is_so) in
            output[FIRST_CELL_TARGET..].iter().zip((target.cells)(Cell::new(index)))
        {
            total += f64::from(
                CELL_WEIGHT / cells as f32 * binary_cross_entropy(sigmoid(logit), is_so.into()),
            );
        }
    }
    total
}

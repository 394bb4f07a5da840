//! The learner: gradient descent on batches from the replay buffer.

use hexkin_core::{Rng, Rules};
use hexkin_engine::learning::{Backward, Floats, Losses, Network, Target, TrainingModel};
use hexkin_engine::on_threads;

use crate::optimiser::Optimiser;
use crate::replay_buffer::{ReplayBuffer, Sample};
use crate::schedule::{averaging_rate, learning_rate};
use crate::usable_threads;

pub(crate) const BATCH: usize = 64;
/// How much the value's loss counts against the policy's: at first, and in a mature network.
const VALUE_WEIGHTS: [f32; 2] = [1.5, 4.0];
/// A thread with fewer positions of a batch than this would mostly wait.
const MIN_SAMPLES_A_THREAD: usize = 8;

pub(crate) struct Learner {
    pub(crate) network: Network,
    /// An exponential moving average of the network, which is steadier, and is the one that plays.
    pub(crate) average: Network,
    pub(crate) optimiser: Optimiser,
    /// The steps of training that the network has had, and how many of those were by this optimiser.
    pub(crate) steps: u64,
    pub(crate) own_steps: u64,
    /// Each thread's scratch buffers.
    workers: Vec<Backward>,
}

impl Learner {
    pub(crate) fn new(network: Network, steps: u64) -> Learner {
        let (optimiser, average) = (Optimiser::new(&network), network.clone());
        Learner { network, average, optimiser, steps, own_steps: 0, workers: Vec::new() }
    }

    /// One step on one batch, with the share `time_left` of the run's time to go. It gives the sum of
    /// the batch's losses, and how many of its positions had a policy.
    pub(crate) fn step(
        &mut self,
        buffer: &ReplayBuffer,
        boards: &[Rules],
        is_mature: bool,
        time_left: f32,
        threads: usize,
        rng: &mut Rng,
    ) -> (Losses, usize) {
        let mut batch: Vec<Sample<'_>> = (0..BATCH).filter_map(|_| buffer.sample(rng)).collect();
        // The buffers must be laid out anew for each board.
        batch.sort_by_key(|sample| {
            (boards[sample.game.board].board().cell_count(), sample.game.board)
        });
        let threads = usable_threads(threads).min(BATCH / MIN_SAMPLES_A_THREAD);
        self.workers.resize_with(threads, || Backward::new(&self.network));
        let (network, model) = (&self.network, TrainingModel::new(&self.network));
        let work = |(first, worker): (usize, &mut Backward)| {
            let samples = batch.iter().skip(first).step_by(threads);
            gradient(
                worker,
                network,
                &model,
                boards,
                VALUE_WEIGHTS[usize::from(is_mature)],
                samples,
            )
        };
        let mut parts = on_threads(self.workers.iter_mut().enumerate(), work);
        let (mut gradient, mut losses) = parts.pop().expect("there is at least one thread");
        for (part, more) in parts {
            gradient.iter_mut().zip(&part[..]).for_each(|(sum, term)| *sum += term);
            losses += more;
        }

        (self.steps, self.own_steps) = (self.steps + 1, self.own_steps + 1);
        let rate = learning_rate(self.steps, self.own_steps, time_left);
        self.optimiser.step(&mut self.network, &mut gradient, rate);
        let share = averaging_rate(self.steps);
        for (mean, parameter) in
            self.average.parameters.iter_mut().zip(&self.network.parameters[..])
        {
            *mean += share * (parameter - *mean);
        }
        (losses, batch.iter().filter(|sample| !sample.search().policy.is_empty()).count())
    }
}

fn gradient<'a>(
    backward: &mut Backward,
    network: &Network,
    model: &TrainingModel,
    boards: &[Rules],
    value_weight: f32,
    samples: impl Iterator<Item = &'a Sample<'a>>,
) -> (Floats, Losses) {
    let (mut gradient, mut losses) = (Floats::zeros(network.parameters.len()), Losses::default());
    for sample in samples {
        let position = sample.position(&boards[sample.game.board]);
        let target = Target {
            logits: &sample.search().logits(),
            value: sample.value_target(),
            value_weight,
            cells: &|cell| sample.cell_targets(position.to_move(), cell),
        };
        losses += backward.accumulate(model, &position, &target, &mut gradient);
    }
    (gradient, losses)
}

//! Stopping a run, and going on with it.

use hexkin_core::Rng;
use hexkin_engine::WeightsError;

use super::{POSITIONS_A_STEP, Trainer};
use crate::learner::Learner;
use crate::stored::{Checkpoint, read_checkpoint, write_checkpoint};
use crate::{Curriculum, SelfPlayGames};

impl Trainer {
    /// Goes on from what [`Trainer::checkpoint`] gave, in this release or an earlier one.
    ///
    /// # Errors
    /// If the bytes are something else, are damaged, are from a later release, or are for other rules.
    pub fn resume(
        boards: impl Into<Curriculum>,
        checkpoint: &[u8],
        seed: u64,
    ) -> Result<Trainer, WeightsError> {
        let curriculum: Curriculum = boards.into();
        let stored = read_checkpoint(checkpoint, &curriculum)?;
        let games = curriculum.games();
        stored.average.check_games(&games)?;
        let steps = stored.steps.unwrap_or(stored.average.positions() / POSITIONS_A_STEP);
        let mut learner = Learner::new(stored.average.network().clone(), steps);
        // The optimiser of version 1 is laid out for fewer aggregations, and so begins afresh.
        if stored.parameters.len() == learner.network.parameters.len() {
            learner.network.parameters = stored.parameters[..].into();
            learner.optimiser.momentum = stored.momentum;
            learner.optimiser.second_moment = stored.second_moment;
            learner.own_steps = learner.steps;
        }
        if !learner.network.is_sound()
            || !learner.optimiser.fits(&learner.network)
            || !stored.batches_due.is_finite()
        {
            return Err(WeightsError::Damaged);
        }
        let rng = Rng::stream(seed, stored.generations.into());
        let mut trainer =
            Trainer::of(curriculum, stored.best, stored.average.for_games(&games), learner, rng);
        trainer.unsaved = stored.games.into_iter().map(Into::into).collect();
        trainer.remember(SelfPlayGames { games: trainer.unsaved.clone() }, false)?;
        trainer.batches_due = stored.batches_due;
        trainer.generations = stored.generations;
        trainer.is_catching_up = stored.is_catching_up;
        trainer.counted = stored.counted.into();
        Ok(trainer)
    }

    /// All that it takes to go on, besides the game files: the weights and the state of learning.
    pub fn checkpoint(&self) -> Vec<u8> {
        write_checkpoint(&Checkpoint {
            best: self.best.to_bytes(),
            average: self.candidate.to_bytes(),
            parameters: self.learner.network.parameters.to_vec(),
            momentum: self.learner.optimiser.momentum.clone(),
            second_moment: self.learner.optimiser.second_moment.clone(),
            steps: Some(self.learner.steps),
            batches_due: self.batches_due,
            generations: self.generations,
            is_catching_up: self.is_catching_up,
            counted: self.counted.iter().copied().collect(),
            games: self.unsaved.iter().map(Into::into).collect(),
        })
    }
}

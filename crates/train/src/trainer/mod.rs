//! The state of a training run: the best weights, the learner and its games.

mod checkpoint;

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hashbrown::HashSet;
use hexkin_core::words::listed;
use hexkin_core::{Rng, Spec};
use hexkin_engine::learning::{Losses, Network};
use hexkin_engine::{Control, NetworkSize, Weights, WeightsError};
use xxhash_rust::xxh3::xxh3_64;

use crate::games::SelfPlayGame;
use crate::learner::{BATCH, Learner};
use crate::replay_buffer::{FULL_WEIGHT, ReplayBuffer, ReplayedGame};
use crate::{Curriculum, MATURE_POSITIONS, SelfPlayGames};

/// How often a fully searched position is learned from, on average.
const REUSE: f64 = 2.0;
/// The replay buffer holds this share of all the positions so far, and at least so many.
const WINDOW_SHARE: f64 = 0.3;
const MIN_WINDOW: u64 = 10_000;
/// A network that knows much already must not be fitted to a handful of games, so learning waits until
/// the buffer is this full, or has that many positions.
const MIN_FILL: f64 = 1.0 / 16.0;
const ENOUGH_POSITIONS: f64 = 100_000.0;
/// Another game's weights count as having seen so many positions. With more, they would begin on large
/// boards with a long window, and be slow to unlearn what does not hold in the new game.
const TRANSFERRED_POSITIONS: u64 = 20_000;
/// About how many positions go to one step of the learner, for weights that come without a checkpoint.
const POSITIONS_A_STEP: u64 = 64;
/// It remembers having counted this many game files.
const MAX_COUNTED_FILES: usize = 50_000;

/// The second of training's three jobs: it fits a network to the games of [`SelfPlay`](crate::SelfPlay),
/// for one game or for several. A [`Run`](crate::Run) does all three.
pub struct Trainer {
    curriculum: Curriculum,
    best: Weights,
    /// The learner's moving average.
    candidate: Weights,
    learner: Learner,
    /// Whether the learner began afresh beside trained weights, and has yet to beat them.
    is_catching_up: bool,
    buffer: ReplayBuffer,
    batches_due: f64,
    /// The games that no game file holds, the oldest first.
    unsaved: Vec<SelfPlayGame>,
    /// The checksums of the game files that have added to `batches_due`, and of those in the buffer.
    counted: VecDeque<u64>,
    loaded: HashSet<u64>,
    pub(crate) generations: u32,
    rng: Rng,
}

impl Trainer {
    /// The most positions that the replay buffer holds. Older game files need not be read.
    pub const MAX_POSITIONS: u64 = 10_000_000;

    /// Trains on these boards, which may be of several games. It starts from nothing, or from weights
    /// that may be another game's.
    pub fn new(boards: impl Into<Curriculum>, start: Option<Weights>, seed: u64) -> Trainer {
        let curriculum: Curriculum = boards.into();
        let (games, mut rng) = (curriculum.games(), Rng::new(seed));
        let best = match start {
            Some(weights) if weights.check_games(&games).is_ok() => weights.for_games(&games),
            Some(weights) => {
                let positions = weights.positions().min(TRANSFERRED_POSITIONS);
                weights.for_games(&games).with_positions(positions)
            }
            None => Weights::untrained(Network::new(NetworkSize::default(), &mut rng), &games),
        };
        let learner = Learner::new(best.network().clone(), best.positions() / POSITIONS_A_STEP);
        Trainer::of(curriculum, best.clone(), best, learner, rng)
    }

    fn of(
        curriculum: Curriculum,
        best: Weights,
        candidate: Weights,
        learner: Learner,
        rng: Rng,
    ) -> Trainer {
        let mut trainer = Trainer {
            curriculum,
            best,
            candidate,
            learner,
            is_catching_up: false,
            buffer: ReplayBuffer::default(),
            batches_due: 0.0,
            unsaved: Vec::new(),
            counted: VecDeque::new(),
            loaded: HashSet::new(),
            generations: 0,
            rng,
        };
        // Stored weights may lack some of the inputs.
        trainer.resize(trainer.candidate.size());
        trainer
    }

    /// Goes on with a network of another size. A larger one starts with all that the present one knows.
    /// A smaller one starts afresh and is fitted to the games so far, while the best weights go on
    /// playing until it has beaten them; so add the game files first.
    pub fn resize(&mut self, size: NetworkSize) {
        self.learner = match self.learner.average.grown(size, &mut self.rng) {
            Some(same)
                if same.size() == self.candidate.size()
                    && same.parameters.len() == self.learner.network.parameters.len() =>
            {
                return;
            }
            Some(network) if self.learner.steps > 0 => Learner::new(network, self.learner.steps),
            _ => {
                self.is_catching_up = self.best.positions() > 0;
                self.batches_due = batches_for(self.buffer.weight());
                Learner::new(Network::new(size, &mut self.rng), 0)
            }
        };
        self.update_candidate();
    }

    fn update_candidate(&mut self) {
        self.candidate = self.candidate.clone().with_network(self.learner.average.rounded());
    }

    /// The best weights so far.
    pub fn weights(&self) -> &Weights {
        &self.best
    }

    /// The learner's latest weights, for the [`Gate`](crate::Gate).
    pub fn candidate(&self) -> &Weights {
        &self.candidate
    }

    /// The weights for self-play: the latest, unless a fresh network has yet to beat the best.
    pub fn self_play_weights(&self) -> &Weights {
        if self.is_catching_up { &self.best } else { &self.candidate }
    }

    /// Takes these as the best weights, once a gate has promoted them.
    pub fn promote(&mut self, weights: Weights) {
        self.is_catching_up &= weights.size() != self.candidate.size();
        self.candidate = self.candidate.clone().with_constants(weights.constants());
        self.best = weights;
    }

    /// Adds a game file's games to the replay buffer, the oldest file first. One that it has had before,
    /// also before a checkpoint, is not counted again. Games on other boards are passed over.
    ///
    /// # Errors
    /// If a game breaks the rules, or none is of a game that is being trained. Then none is added.
    pub fn add_games(&mut self, games: SelfPlayGames) -> Result<(), WeightsError> {
        let checksum = xxh3_64(&games.to_bytes());
        if !self.loaded.contains(&checksum) {
            let is_new = !self.counted.contains(&checksum);
            self.remember(games, is_new)?;
            self.note_file(checksum, is_new);
        }
        Ok(())
    }

    /// Adds games that this program has just played, which no game file holds yet.
    pub(crate) fn add_own_games(&mut self, games: SelfPlayGames) {
        self.unsaved.extend(games.games.iter().cloned());
        self.remember(games, true).expect("its own games follow the rules");
    }

    /// Hands over the games that it has been given by this program, or found in a checkpoint, to be kept in game
    /// files, the oldest first. [`Trainer::checkpoint`] then leaves them out.
    pub(crate) fn take_games(&mut self) -> Vec<SelfPlayGames> {
        let mut files: Vec<SelfPlayGames> = Vec::new();
        for game in std::mem::take(&mut self.unsaved) {
            match files.last_mut() {
                Some(file) if file.positions() < SelfPlayGames::POSITIONS_A_FILE => {
                    file.games.push(game);
                }
                _ => files.push(SelfPlayGames { games: vec![game] }),
            }
        }
        files.iter().for_each(|file| self.note_file(xxh3_64(&file.to_bytes()), true));
        files
    }

    fn note_file(&mut self, checksum: u64, is_new: bool) {
        self.loaded.insert(checksum);
        if is_new {
            self.counted.push_back(checksum);
        }
        if self.counted.len() > MAX_COUNTED_FILES {
            self.counted.pop_front();
        }
    }

    /// Puts games into the buffer. New ones count as positions played, and make batches due.
    fn remember(&mut self, games: SelfPlayGames, are_new: bool) -> Result<(), WeightsError> {
        let boards = self.curriculum.boards();
        let named = self.curriculum.games();
        let variant_in = |spec: &str| Spec::variant_in(spec, &["swap", "handicap"]);
        let variants: Vec<String> =
            named.iter().map(|rules| variant_in(&rules.spec().to_string())).collect();
        let is_wanted = |game: &SelfPlayGame| {
            self.curriculum.place_of(&game.spec).is_some()
                || variants.contains(&variant_in(&game.spec))
        };
        if let Some(first) = games.games.first().filter(|_| !games.games.iter().any(is_wanted)) {
            return Err(WeightsError::OtherGame {
                found: variant_in(&first.spec),
                wanted: listed(variants, "and"),
            });
        }
        let mut replayed = Vec::new();
        for game in games.games {
            if let Some(board) = self.curriculum.place_of(&game.spec) {
                replayed.push(
                    ReplayedGame::new(board, &boards[board], game).ok_or(WeightsError::Damaged)?,
                );
            }
        }
        let mut played = self.candidate.positions();
        for game in replayed {
            let (positions, weight) = (game.game.searches.len() as u64, self.buffer.push(game));
            if are_new {
                played += positions;
                self.batches_due += batches_for(weight);
            }
        }
        self.candidate = self.candidate.clone().with_positions(played);
        self.buffer.shrink_to(self.window());
        // A learner that has fallen behind its workers does not owe for games that it has forgotten.
        if are_new {
            self.batches_due = self.batches_due.min(batches_for(self.buffer.weight()));
        }
        Ok(())
    }

    fn window(&self) -> u64 {
        ((self.candidate.positions() as f64 * WINDOW_SHARE) as u64)
            .clamp(MIN_WINDOW, Trainer::MAX_POSITIONS)
    }

    /// Learns from the replay buffer until it has had what its games are due, the time is up or `control`
    /// is stopped. It gives the mean cross-entropy of the policy and of the value, if anything was due.
    pub fn fit(&mut self, time: Duration, threads: usize, control: &Control) -> Option<[f32; 2]> {
        let mut total = Fitted::default();
        self.fit_into(&mut total, time, 1.0, threads, control);
        total.mean_losses()
    }

    /// The same within a run, of whose time the share `time_left` remains.
    pub(crate) fn fit_into(
        &mut self,
        total: &mut Fitted,
        time: Duration,
        time_left: f32,
        threads: usize,
        control: &Control,
    ) {
        let started = Instant::now();
        let enough = (MIN_FILL * self.window() as f64).min(ENOUGH_POSITIONS);
        let is_full_enough = self.buffer.positions as f64 >= enough;
        let (before, is_mature) = (total.batches, self.candidate.positions() >= MATURE_POSITIONS);
        while is_full_enough
            && self.batches_due >= 1.0
            && !control.is_stopped()
            && started.elapsed() < time
        {
            let (losses, searched) = self.learner.step(
                &self.buffer,
                self.curriculum.boards(),
                is_mature,
                time_left,
                threads,
                &mut self.rng,
            );
            total.losses += losses;
            total.searched += searched;
            total.batches += 1;
            self.batches_due -= 1.0;
        }
        if total.batches > before {
            self.update_candidate();
        }
    }
}

fn batches_for(weight: usize) -> f64 {
    REUSE * weight as f64 / (FULL_WEIGHT * BATCH) as f64
}

/// The sum of some batches' losses.
#[derive(Default)]
pub(crate) struct Fitted {
    losses: Losses,
    batches: usize,
    /// The samples that had a policy target.
    searched: usize,
}

impl Fitted {
    pub(crate) fn samples(&self) -> usize {
        self.batches * BATCH
    }

    pub(crate) fn mean_losses(&self) -> Option<[f32; 2]> {
        let Losses { policy, value, .. } = self.losses;
        (self.batches > 0)
            .then(|| [policy / self.searched.max(1) as f32, value / self.samples() as f32])
    }
}

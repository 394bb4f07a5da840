//! A searcher for sampling games: as strong as it can cheaply be, and seldom the same twice.

use hexkin_core::{Game, Rng, Rules};

use super::mcts::{Mcts, Settings};
use super::player::{Choice, Player, PlayerError};
use crate::control::Control;

/// The budget of each of a game's first moves, in usual budgets. The opening and the swap decide a
/// game on a small board, and are the hardest to judge.
const OPENING_BUDGETS: [u64; 6] = [8, 8, 4, 4, 2, 2];
/// Below this value, more noise no longer changes who wins.
const LOST_VALUE: f64 = 0.1;
/// At this scale, its choice between moves that all lose is a sample of the policy.
const LOST_NOISE: f32 = 1.0;

pub(super) struct VariedPlayer {
    settings: Settings,
    careful: Mcts,
    loose: Mcts,
    is_losing: bool,
}

impl VariedPlayer {
    pub(super) fn new(settings: Settings, seed: u64) -> VariedPlayer {
        let mut rng = Rng::new(seed);
        let root_noise = Some(settings.root_noise.unwrap_or(0.0).max(LOST_NOISE));
        VariedPlayer {
            careful: Mcts::new(settings.clone(), rng.next_u64()),
            loose: Mcts::new(Settings { root_noise, ..settings.clone() }, rng.next_u64()),
            settings,
            is_losing: false,
        }
    }
}

impl Player for VariedPlayer {
    fn prepare(&mut self, rules: &Rules, control: &Control) -> Result<(), PlayerError> {
        self.careful.prepare(rules, control)
    }

    fn choose(&mut self, game: &Game, control: &Control) -> Result<Choice, PlayerError> {
        let budgets = OPENING_BUDGETS.get(game.moves().len()).copied().unwrap_or(1);
        let searcher = if self.is_losing { &mut self.loose } else { &mut self.careful };
        let Settings { playout_sims, network_sims, .. } = self.settings;
        searcher.set_sims(budgets * playout_sims, budgets * network_sims.unwrap_or(1));
        let choice = searcher.choose(game, control)?;
        self.is_losing = choice.value.is_some_and(|value| value < LOST_VALUE);
        Ok(choice)
    }
}

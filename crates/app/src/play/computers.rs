//! The computers at a table, and their searches for their moves.

use anyhow::Result;
use hexkin_core::{Game, Rng, Rules, Seat};
use hexkin_engine::{Choice, Control, Player, PlayerError, PlayerSpec};

use crate::effort::think_ahead;
use crate::job::{Job, Workers};

/// A player comes back from its search with its choice.
type MoveSearch = Job<(Box<dyn Player>, Result<Choice, PlayerError>)>;

pub(super) struct Computers {
    /// By seat, between their moves, with what they remember. One that is missing is made anew.
    idle: [Option<Box<dyn Player>>; 2],
    search: Option<MoveSearch>,
    rng: Rng,
}

impl Computers {
    pub(super) fn new(specs: &[PlayerSpec; 2], rules: &Rules, seed: u64) -> Result<Computers> {
        let mut rng = Rng::new(seed);
        let mut idle = specs.each_ref().map(|spec| spec.player(rng.next_u64()));
        for player in idle.iter_mut().flatten() {
            player.prepare(rules, &Control::new())?;
        }
        Ok(Computers { idle, search: None, rng })
    }

    pub(super) fn forget_game(&mut self) {
        self.idle = [None, None];
    }

    /// Sets the seat to move thinking, unless it is already.
    pub(super) fn start(
        &mut self,
        workers: &dyn Workers,
        spec: &PlayerSpec,
        game: &Game,
        control: Control,
    ) {
        let idle = &mut self.idle[game.to_move().index()];
        if self.search.is_none()
            && let Some(mut player) = idle.take().or_else(|| spec.player(self.rng.next_u64()))
        {
            let game = game.clone();
            self.search = Some(Job::start(workers, control, async move |control| {
                think_ahead(&mut *player, &game, control).await;
                let choice = player.choose(&game, control);
                Ok((player, choice))
            }));
        }
    }

    /// The choice of `seat`, which is the one that is thinking, once it is made.
    pub(super) fn take_choice(
        &mut self,
        seat: Seat,
    ) -> Result<Option<Result<Choice, PlayerError>>> {
        let Some((player, choice)) = Job::finish(&mut self.search)? else { return Ok(None) };
        self.idle[seat.index()] = Some(player);
        Ok(Some(choice))
    }

    pub(super) fn hurry(&self) {
        self.search.iter().for_each(Job::hurry);
    }

    pub(super) fn cancel(&mut self) {
        self.search = None;
    }
}

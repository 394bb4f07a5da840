//! A series is many games of one kind, each of which follows from the seed and its number alone.

use hexkin_core::{Game, Rng, Rules, Seat};
use hexkin_engine::Control;

use crate::{Contestant, LabError};

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) rules: Rules,
    pub(crate) players: [Contestant; 2],
    pub(crate) games: u64,
    /// Whether games go in pairs, with one random first move and the seats exchanged.
    paired: bool,
    seed: u64,
}

/// FNV-1a, which unlike the standard hashers is the same everywhere and for ever.
pub(crate) fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, mix)
}

impl Series {
    pub(crate) fn new(
        rules: Rules,
        players: [Contestant; 2],
        games: u64,
        paired: bool,
        seed: u64,
    ) -> Series {
        let seed = Rng::stream(seed, stable_hash(rules.spec().to_string().bytes())).next_u64();
        Series { rules, players, games, paired, seed }
    }

    /// The seat of the player given first.
    pub(crate) fn seat_of_first_player(&self, index: u64) -> Seat {
        if self.paired && index % 2 == 1 { Seat::Second } else { Seat::First }
    }

    /// Plays one game. `None` if it was stopped, since a hurried game would not be the same.
    pub(crate) fn play(&self, index: u64, control: &Control) -> Result<Option<Game>, LabError> {
        let mut rng = Rng::stream(self.seed, index);
        let mut players = self.players.each_ref().map(|player| (player.make)(rng.next_u64()));
        let mut game = Game::new(&self.rules);
        let mut opening = None;
        if self.paired {
            opening = game.position().random_move(&mut Rng::stream(!self.seed, index / 2));
        }
        while !game.is_over() {
            let mover = usize::from(game.to_move() != self.seat_of_first_player(index));
            let failed = |problem: String| LabError::Player {
                player: self.players[mover].name().to_owned(),
                game: self.rules.spec().to_string(),
                number: index + 1,
                problem,
            };
            let mv = match opening.take() {
                Some(mv) => mv,
                None => {
                    players[mover].choose(&game, control).map_err(|e| failed(e.to_string()))?.mv
                }
            };
            if control.is_stopped() {
                return Ok(None);
            }
            game.play(mv).map_err(|error| failed(format!("its move is illegal: {error}")))?;
        }
        Ok(Some(game))
    }
}

//! The rules of a sitting: whose turn it is, undo and redo, hints and saving.

use anyhow::{Context, Result};
use hexkin_core::{Game, Move, MoveError, Rng, Seat};
use hexkin_engine::{Candidate, Control, Player, PlayerSpec};

use super::keeper::Keeper;

const ADVISER: &str = "hard";

pub struct Sitting {
    game: Game,
    names: [String; 2],
    /// By seat; `None` for a human.
    computers: [Option<Box<dyn Player>>; 2],
    /// The moves that were taken back, the next one last.
    undone: Vec<Move>,
    seed: u64,
    keeper: Keeper,
    save_failure: Option<anyhow::Error>,
}

impl Sitting {
    pub fn new(game: Game, players: [PlayerSpec; 2], seed: u64, keeper: Keeper) -> Sitting {
        let mut rng = Rng::new(seed);
        let mut sitting = Sitting {
            game,
            names: players.each_ref().map(PlayerSpec::to_string),
            computers: players.map(|spec| spec.player(rng.next_u64())),
            undone: Vec::new(),
            seed,
            keeper,
            save_failure: None,
        };
        sitting.save();
        sitting
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn names(&self) -> &[String; 2] {
        &self.names
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    pub fn keeper(&self) -> &Keeper {
        &self.keeper
    }

    fn is_human(&self, seat: Seat) -> bool {
        self.computers[seat.index()].is_none()
    }

    pub fn has_human(&self) -> bool {
        Seat::BOTH.into_iter().any(|seat| self.is_human(seat))
    }

    pub fn waits_for_computer(&self) -> bool {
        !self.game.is_over() && !self.is_human(self.game.to_move())
    }

    /// Why the last save failed, told once. Play goes on regardless.
    pub fn take_save_failure(&mut self) -> Option<anyhow::Error> {
        self.save_failure.take()
    }

    fn save(&mut self) {
        self.save_failure = self.keeper.keep(&self.game).err();
    }

    pub fn play(&mut self, mv: Move) -> Result<(), MoveError> {
        self.game.play(mv)?;
        self.undone.clear();
        self.save();
        Ok(())
    }

    /// Lets the computer whose turn it is move.
    pub fn let_computer_move(&mut self) -> Result<Move> {
        let computer =
            self.computers[self.game.to_move().index()].as_mut().context("it is a human's turn")?;
        let mv = computer.choose(&self.game, &Control::new())?.mv;
        self.play(mv)?;
        Ok(mv)
    }

    /// Goes back to a human's last turn, and returns how many moves that took back.
    pub fn undo(&mut self) -> usize {
        let (mut earlier, mut taken) = (self.game.clone(), Vec::new());
        while let Some(mv) = earlier.undo() {
            taken.push(mv);
            if self.is_human(earlier.to_move()) {
                self.game = earlier;
                self.undone.extend(&taken);
                self.save();
                return taken.len();
            }
        }
        0
    }

    /// Goes forward to a human's next turn, and returns how many moves that played again.
    pub fn redo(&mut self) -> usize {
        let mut count = 0;
        while (count == 0 || self.waits_for_computer())
            && self.undone.pop().is_some_and(|mv| self.game.play(mv).is_ok())
        {
            count += 1;
        }
        self.save();
        count
    }

    /// A good move. It comes from a search of its own, so asking does not change the opponent's play.
    pub fn hint(&self) -> Result<Candidate> {
        let mut adviser =
            ADVISER.parse::<PlayerSpec>()?.searcher(self.seed).context("the adviser searches")?;
        Ok(adviser.analyse(&self.game, 1, &Control::new())?.moves[0])
    }
}

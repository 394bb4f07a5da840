//! Games with hooks, and the variants `misere` and `handicap`.

mod catchup;
mod conhex;
mod engine;
mod mistakes;
mod quax;
mod referees;
mod reports;
mod rules;

use hexkin::{Game, Move, Registry, Rng};

fn registry() -> Registry {
    crate::examples::games_with_hooks().into_iter().fold(hexkin::registry(), Registry::with)
}

/// A game from a spec and moves, apart by spaces.
fn game(line: &str) -> Game {
    let mut words = line.split_whitespace();
    let mut game = Game::new(&registry().rules(words.next().unwrap()).unwrap());
    game.play_all(words).unwrap();
    game
}

/// Any legal move, `swap` among them.
fn any_move(game: &Game, rng: &mut Rng) -> Move {
    rng.pick(&game.legal_moves()).unwrap()
}

fn played_out(mut game: Game, rng: &mut Rng) -> Game {
    while !game.is_over() {
        game.play(any_move(&game, rng)).unwrap();
    }
    game
}

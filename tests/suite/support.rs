//! What the tests share.

use std::path::PathBuf;

use hexkin::engine::{Control, PlayerSpec, Weights};
use hexkin::lab::{Contestant, Match, Runner};
use hexkin::train::{SelfPlay, Trainer};
use hexkin::{Game, Move, Rng, Rules};
use hexkin_app::review::{Review, Reviewer};
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

pub fn rules(spec: &str) -> Rules {
    hexkin::registry().rules(spec).unwrap()
}

pub fn shipped_weights(spec: &str) -> Weights {
    Weights::from_bytes(rules(spec).weights().unwrap()).unwrap()
}

/// The low end of what a policy that has learned from nothing scores against the one that it began as.
/// It goes by a count of positions, so that a slow machine learns as much.
pub fn score_after_learning(rules: &Rules, positions: u64, seed: u64) -> f64 {
    let (rules, hour) = (rules.without_pie_rule(), std::time::Duration::from_secs(3600));
    let mut trainer = Trainer::new(vec![rules.clone()], None, seed);
    let mut self_play = SelfPlay::new(vec![rules.clone()], seed + 1);
    while trainer.candidate().positions() < positions {
        let games = self_play.play(trainer.self_play_weights(), 100, hour, 1, &Control::new());
        trainer.add_games(games).unwrap();
        trainer.fit(hour, 1, &Control::new());
    }
    let players = [trainer.candidate(), trainer.weights()].map(|weights| {
        Contestant::built_in(PlayerSpec::searching_with(Some(weights)).with_sims(1)).unwrap()
    });
    Match::new(rules, players, 100, 1).run(&Runner::new()).unwrap().score.low
}

/// A game from a spec and moves, apart by spaces.
pub fn game(line: &str) -> Game {
    let mut words = line.split_whitespace();
    let mut game = Game::new(&rules(words.next().unwrap()));
    game.play_all(words).unwrap();
    game
}

pub fn random_game(rules: &Rules, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(rules), Rng::new(seed));
    while let Some(mv) = game.position().random_move(&mut rng) {
        game.play(mv).unwrap();
    }
    game
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

pub fn data(name: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)
}

pub fn json(name: &str) -> Value {
    serde_json::from_str(&std::fs::read_to_string(data(name)).unwrap()).unwrap()
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The lines of a vector file that are about one game, of which there must be some.
pub fn vectors_of(file: &str, game: &str) -> Vec<Value> {
    let mut lines = json_lines(&std::fs::read_to_string(data("vectors").join(file)).unwrap());
    lines.retain(|line| line["game"].as_str().unwrap().split(':').next() == Some(game));
    assert!(!lines.is_empty(), "{file} has no {game}");
    lines
}

pub fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

pub fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items: Vec<T> = items.into_iter().collect();
    items.sort();
    items
}

/// The game with one more move.
pub fn after(game: &Game, mv: Move) -> Game {
    let mut next = game.clone();
    next.play(mv).unwrap();
    next
}

/// A game's review by a player, on one thread.
pub fn review(game: &Game, player: &PlayerSpec, seed: u64) -> Review {
    let reviewer = Reviewer {
        player: player.clone(),
        seed,
        threads: 1,
        control: Control::new(),
        annotates: false,
    };
    reviewer.review(game, |_| ()).unwrap()
}

//! The rated levels: their strength, their variety, and fitting them to weights.

use std::collections::BTreeSet;

use hexkin::engine::{Control, Levels, PlayerSpec, Rung, Weights};
use hexkin::lab::{Contestant, Match, Runner};
use hexkin::prelude::*;
use hexkin::train::Calibration;
use rstest::rstest;

use crate::program::Sandbox;
use crate::support::{rules, shipped_weights};

fn spec(text: &str) -> PlayerSpec {
    text.parse().unwrap()
}

/// The first moves of a game against itself.
fn moves_of(player: &str, rules: &Rules, seed: u64, most: usize) -> Vec<String> {
    let (mut game, mut player) = (Game::new(rules), spec(player).player(seed).unwrap());
    while !game.is_over() && game.moves().len() < most {
        game.play(player.choose(&game, &Control::new()).unwrap().mv).unwrap();
    }
    game.moves().iter().map(|mv| mv.text(game.board())).collect()
}

/// Whether these moves, each played if it is legal and with no look at the board, beat `medium`.
fn wins_blindly(rules: &Rules, moves: &[String], seed: u64) -> bool {
    let (mut game, mut medium) = (Game::new(rules), spec("medium").player(seed).unwrap());
    let mut moves = moves.iter();
    while !game.is_over() && moves.any(|mv| game.play_text(mv).is_ok()) {
        if let Ok(reply) = medium.choose(&game, &Control::new()) {
            game.play(reply.mv).unwrap();
        }
    }
    game.winner() == Some(Winner::First)
}

#[rstest]
fn the_levels_play_with_the_best_weights_and_are_calibrated_to_them(
    #[values("hex", "y", "havannah", "pex", "atoll", "nex")] game: &str,
) {
    let checksum = |player: &str| spec(player).weights_checksum(&rules(game)).unwrap();
    assert!(checksum("max").is_some());
    assert_eq!([checksum("beginner"), checksum("level:13")], [checksum("max"); 2]);
    assert!(shipped_weights(game).is_calibrated(&rules(game)), "run hexkin calibrate");
}

#[rstest]
fn the_lowest_names_are_rated_levels(#[values("beginner", "easy", "medium")] name: &str) {
    let (rung, rules) = (spec(name).rung().unwrap(), rules("y:6"));
    assert_eq!(rung.name(), Some(name));
    let by_number = format!("level:{}", rung.number());
    assert_eq!(moves_of(name, &rules, 1, 99), moves_of(&by_number, &rules, 1, 99));
    assert_eq!(spec(&format!("{name}:sims=9")).rung(), None);
}

#[test]
fn a_higher_level_is_rated_higher_and_wins() {
    let ratings: Vec<f64> = Rung::all().map(Rung::rating).collect();
    assert!(ratings.len() >= 10 && ratings.is_sorted_by(|a, b| a < b));
    let players = ["level:5", "level:1"].map(|spec| Contestant::parse(spec).unwrap());
    let plan = Match::new(rules("hex:7"), players, 40, 1);
    assert!(plan.run(&Runner::new()).unwrap().score.low > 0.5);
}

#[test]
fn a_ring_round_the_first_stone_does_not_beat_medium() {
    let moves: Vec<String> = "h8 g7 h9 g9 i8 g8 i10 i9 h10 h7".split(' ').map(Into::into).collect();
    let wins = (1..=20).filter(|&seed| wins_blindly(&rules("havannah"), &moves, seed)).count();
    assert!(wins <= 1, "{wins} of 20");
}

#[test]
fn blind_rings_seldom_beat_medium() {
    let centres =
        [(7, 7), (4, 4), (10, 10), (5, 7), (9, 7), (7, 4), (7, 10), (3, 6), (11, 8), (2, 2)];
    // Places round a cell, with 6 for the cell itself. A second ring beside the first follows.
    let orders = [
        [6, 0, 2, 4, 1, 3, 5],
        [0, 2, 4, 1, 3, 5, 6],
        [6, 0, 3, 1, 4, 2, 5],
        [0, 3, 6, 2, 5, 1, 4],
        [6, 0, 1, 3, 4, 2, 5],
    ];
    let (rules, mut wins) = (rules("havannah"), 0);
    for ((x, y), order) in centres.into_iter().zip(orders.into_iter().cycle()) {
        let ring = |centre: Site| {
            let sites: Vec<Site> =
                Lattice::HexagonsLeaningLeft.around(centre).chain([centre]).collect();
            order.map(|place| sites[place].name())
        };
        let moves = [Site::new(x, y), Site::new(x + 1, y), Site::new(x, y + 1)].map(ring).concat();
        wins += (1..=6).filter(|&seed| wins_blindly(&rules, &moves, seed)).count();
    }
    assert!(wins <= 3, "{wins} of 60");
}

#[rstest]
fn a_blind_ladder_does_not_beat_medium(
    #[values("hex", "y")] game: &str,
    #[values(1, 2, 3)] column: i32,
) {
    let rules = rules(&format!("{game},swap=off"));
    let line = |x: i32| (0..rules.spec().size()).map(move |y| Site::new(x, y).name());
    let moves: Vec<String> = [column, column + 1, column - 1].into_iter().flat_map(line).collect();
    assert!(!(1..=3).any(|seed| wins_blindly(&rules, &moves, seed)));
}

#[rstest]
fn a_level_varies_its_opening(#[values("medium", "level:13", "hard")] player: &str) {
    let opening = |seed| moves_of(player, &rules("y"), seed, 1);
    let openings: BTreeSet<Vec<String>> = (1..=8).map(opening).collect();
    assert!(openings.len() >= 4, "{openings:?}");
}

#[test]
fn hard_does_not_repeat_its_games_and_plain_search_does() {
    let games = |player: &str| {
        let games = (1..=4).map(|seed| moves_of(player, &rules("hex:9,swap=off"), seed, 16));
        games.collect::<BTreeSet<Vec<String>>>().len()
    };
    assert!(games("hard:sims=200") >= 3);
    assert_eq!(games("mcts:sims=50"), 1);
}

#[test]
fn calibration_makes_level_one_even_with_its_anchor() {
    let rules = rules("hex:6,swap=off");
    let too_weak = Levels { noises: [5.0; 13], ..Levels::default() };
    let mut calibration =
        Calibration::new(&rules, shipped_weights("hex").with_levels(&rules, too_weak));
    (calibration.anchor_sims, calibration.games) = (30, 60);
    // The top levels would take long.
    let (control, fitted) = (Control::new(), std::cell::Cell::new(too_weak));
    calibration.fit(&control, |rung, levels| {
        fitted.set(*levels);
        if rung.number() == 2 {
            control.stop();
        }
    });
    let score = |levels: Levels, one: &str, other: &str| {
        let weights = shipped_weights("hex").with_levels(&rules, levels);
        let player = |text: &str| {
            spec(text).with_weights(Some(&weights).filter(|_| text.starts_with("level")))
        };
        let players = [one, other].map(|text| Contestant::built_in(player(text)).unwrap());
        Match::new(rules.clone(), players, 300, 1).run(&Runner::new()).unwrap().score.value
    };
    assert!(score(too_weak, "level:1", "mcts:sims=30") < 0.25);
    assert!((0.35..0.65).contains(&score(fitted.get(), "level:1", "mcts:sims=30")));
    assert!((0.55..0.85).contains(&score(fitted.get(), "level:2", "level:1")));
}

#[test]
fn calibrate_stores_the_levels_in_the_weights_file() {
    let sandbox = Sandbox::new();
    sandbox.write("w", shipped_weights("y").to_bytes());
    let answer =
        sandbox.run("calibrate y:3 --weights w --anchor 5 --games 1 --seed 1 --json").json();
    let levels = Weights::read(&sandbox.path("w")).unwrap().levels(&rules("y"));
    assert_eq!((levels.anchor_sims, &answer["anchor"]), (5, &5.into()));
    assert_eq!(answer["levels"][12]["noise"].as_f64().unwrap() as f32, levels.noises[12]);
    sandbox.run("calibrate hex:3 --weights w").fails_with(1, "other rules than hex:3");
    sandbox.run("calibrate y:3,misere=on").fails_with(1, "has not been learned on this machine");
}

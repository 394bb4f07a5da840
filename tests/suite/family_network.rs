//! The one network that has learned many games, and when a game with no weights gets it.

use hexkin::engine::{Origin, PlayerSpec, Weights};
use hexkin::lab::{Contestant, Match, Runner};
use hexkin::prelude::*;

use crate::program::Sandbox;
use crate::support::rules;
use crate::toys::square;

/// Y on a rhombus, two of whose sides count as one. No network has seen it.
fn bent_y() -> Rules {
    let game = GameType::new("bent-y", Sizes::new(9..=9, 9), |spec| {
        let board = square(spec, Lattice::Hexagons)
            .region("bend", |site| site.x == 0 || site.y == 8)
            .build()?;
        let goal = Goal::join(&board, ["top", "right", "bend"])?;
        Ok(Rules::on(board).both_win_by(goal))
    });
    game.rules_at(9).unwrap()
}

#[test]
fn it_beats_playouts_at_a_game_that_it_never_saw() {
    let players = ["mcts:sims=20,weights=family", "mcts:sims=400,weights=none"]
        .map(|spec| Contestant::parse(spec).unwrap());
    let result = Match::new(bent_y(), players, 30, 1).run(&Runner::new()).unwrap();
    assert!(result.wins[0] >= 21, "{result:?}");
}

#[test]
fn it_shows_no_ownership_in_a_game_that_it_has_not_learned() {
    let spec = "mcts:weights=family".parse::<PlayerSpec>().unwrap();
    for (rules, has_learned) in [(rules("y:5"), true), (bent_y(), false)] {
        assert_eq!(spec.has_learned(&rules).unwrap(), has_learned);
        let ownership = spec.searcher(1).unwrap().ownership(&Game::new(&rules)).unwrap();
        assert_eq!(ownership.is_some(), has_learned);
    }
}

#[test]
fn a_game_with_no_weights_gets_it_only_where_it_wins_the_trial() {
    // Only playouts can find out that a stone on a1 wins.
    let secret = GameType::new("secret", Sizes::new(7..=7, 7), |spec| {
        let rules = Rules::on(square(spec, Lattice::Hexagons).build()?);
        Ok(rules.break_ties_by("Whoever has a1 wins.", |position| {
            position.stone(Cell::new(0))?.colour()
        }))
    });
    let origin = |rules: Rules| Weights::builtin(&rules).unwrap().map(|(origin, _)| origin);
    assert_eq!(origin(bent_y()), Some(Origin::Family));
    assert_eq!(origin(secret.rules_at(7).unwrap()), None);
    assert_eq!(origin(rules("y")), Some(Origin::Shipped));
}

#[test]
fn the_weights_of_a_parent_game_must_win_a_trial_too() {
    assert_eq!(Weights::best_for(&rules("hex:7,misere=on")).unwrap().0, Origin::Family);
}

#[test]
fn training_can_start_from_it() {
    let sandbox = Sandbox::new();
    sandbox.run("train y:5 --from family --output w --time 1ms").ok();
    let weights = Weights::from_bytes(&std::fs::read(sandbox.path("w")).unwrap()).unwrap();
    assert!(weights.network().parameters[..] == Weights::family().network().parameters[..]);
    weights.check_game(&rules("y")).unwrap();
    weights.check_game(&rules("hex")).unwrap_err();
}

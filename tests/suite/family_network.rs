//! The one network that has learned many games, and when a game with no weights gets it.

use hexkin::engine::{PlayerSpec, Weights};
use hexkin::lab::{Contestant, Match, Runner};
use hexkin::{Game, GameType, Rules};

use crate::examples::{games, games_with_hooks};
use crate::program::Sandbox;
use crate::support::rules;

fn at_default_size(game: &GameType) -> Rules {
    game.rules_at(game.sizes().default_size()).unwrap()
}

fn checksum(player: &str, rules: &Rules) -> Option<u64> {
    player.parse::<PlayerSpec>().unwrap().weights_checksum(rules).unwrap()
}

#[test]
fn it_beats_playouts_at_a_game_that_it_never_saw() {
    let [.., master_y] = games();
    let players = ["mcts:sims=200,weights=family", "mcts:sims=300,weights=none"]
        .map(|spec| Contestant::parse(spec).unwrap());
    let result =
        Match::new(at_default_size(&master_y), players, 30, 1).run(&Runner::new()).unwrap();
    assert!(result.wins[0] >= 21, "{result:?}");
}

#[test]
fn it_only_guides_playouts_in_a_game_that_it_has_not_learned() {
    let ([.., master_y], spec) = (games(), "mcts:weights=family".parse::<PlayerSpec>().unwrap());
    for (rules, has_learned) in [(rules("y:5"), true), (at_default_size(&master_y), false)] {
        assert_eq!(spec.has_learned(&rules).unwrap(), has_learned);
        let ownership = spec.searcher(1).unwrap().ownership(&Game::new(&rules)).unwrap();
        assert_eq!(ownership.is_some(), has_learned);
    }
}

#[test]
fn a_game_with_no_weights_gets_it_only_where_it_wins_the_trial() {
    let ([_, geodesic_y, ..], [.., star, _]) = (games(), games_with_hooks());
    let [suited, unsuited] = [geodesic_y, star].map(|game| at_default_size(&game));
    let family = checksum("mcts:weights=family", &unsuited);
    assert!(family.is_some());
    assert_eq!(checksum("hard", &suited), family);
    assert_eq!(checksum("hard", &unsuited), None);
    // A game's own weights come first, and the rungs never change.
    assert_ne!(checksum("hard", &rules("y")), family);
    assert_eq!(checksum("medium", &suited), None);
}

#[test]
fn training_can_start_from_it() {
    let sandbox = Sandbox::new();
    sandbox.run("train y:5 --from family --output w --time 1ms").ok();
    let weights = Weights::from_bytes(&std::fs::read(sandbox.path("w")).unwrap()).unwrap();
    assert!(weights.positions() > 100_000);
    weights.check_game(&rules("y")).unwrap();
    weights.check_game(&rules("hex")).unwrap_err();
}

//! Learned weights: making them, storing them and refusing bad ones.

use std::time::Duration;

use hexkin::engine::Weights;
use hexkin::lab::{Contestant, Match, Runner};
use rstest::rstest;

use crate::program::Sandbox;
use crate::support::{rules, score_after_learning, shipped_weights};

fn weights_of(game: &str) -> Vec<u8> {
    rules(game).weights().unwrap().to_vec()
}

#[test]
fn every_standard_game_comes_with_small_weights_of_its_own() {
    for game in ["hex", "y", "havannah", "pex", "atoll", "nex"] {
        let bytes = weights_of(game);
        Weights::from_bytes(&bytes).unwrap().check_game(&rules(game)).unwrap();
        assert!(bytes.len() <= 1 << 20);
    }
}

#[rstest]
fn weights_are_worth_many_playouts(
    #[values("hex:8", "y:10", "havannah:5", "pex:5", "atoll:9", "nex:7")] spec: &str,
) {
    let players =
        ["mcts:sims=30", "mcts:sims=300,weights=none"].map(|spec| Contestant::parse(spec).unwrap());
    let result = Match::new(rules(spec), players, 30, 1).run(&Runner::new()).unwrap();
    assert!(result.wins[0] >= 21, "{result:?}");
}

#[test]
fn it_learns_an_outside_game_from_nothing() {
    let [_, geodesic_y, ..] = crate::examples::games();
    let score = score_after_learning(&geodesic_y.rules_at(6).unwrap(), 4000, 1);
    assert!(score > 0.55, "{score}");
}

#[test]
fn a_run_ends_with_its_matches_in_a_sentence() {
    let out = Sandbox::new().run("train hex:4 --output w --time 300ms").ok();
    let (verdict, advice) = out.split_once('\n').unwrap();
    assert!(verdict.contains("starting"), "{out}");
    assert_eq!(advice, "Play with them as mcts:weights=w\n");
}

#[test]
fn weights_are_never_put_back_to_an_older_checkpoint() {
    let sandbox = Sandbox::new();
    sandbox.run("train hex:5 --output w --time 200ms").ok();
    let better = shipped_weights("hex").to_bytes();
    sandbox.write("w", &better);
    let ran = sandbox.run("train hex:5 --output w --time 200ms");
    assert!(ran.err.contains("w.checkpoint is older than w"), "{ran:?}");
    ran.ok();
    assert!(std::fs::read(sandbox.path("w")).unwrap() == better);
    assert!(
        Weights::read(&sandbox.path("w.run/candidate.weights")).unwrap().positions() > 1_000_000
    );
}

#[test]
fn generated_games_are_played_and_learned_beside_the_named_ones() {
    let sandbox = Sandbox::new();
    sandbox.run("train hex:4 --generated 30 --output w --time 1s --seed 1").ok();
    let ran = sandbox.run("train hex:4 --generated 30 --output w --time 1ms");
    assert!(ran.err.contains("going on from") && !ran.err.contains("warning"), "{ran:?}");
    assert_eq!(Weights::read(&sandbox.path("w")).unwrap().games(), "hex:4");
}

#[rstest]
fn any_kind_of_game_can_be_trained(
    #[values("nex:4", "havannah:2", "hex:1", "hex:5x3")] spec: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("train {spec} --output w --time 200ms")).ok();
    sandbox.run(&format!("match {spec} mcts:sims=5,weights=w random --games 2")).ok();
}

#[test]
fn a_killed_run_goes_on_from_its_checkpoint() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.run("train y:5 --from hex --output w --time 300ms").err.contains("generation 1 ")
    );
    let mut child = sandbox.spawn("train y:5 --output w --time 1h");
    std::thread::sleep(Duration::from_millis(100));
    child.kill().unwrap();
    child.wait().unwrap();
    let again = sandbox.run("train y:6 --output w --time 300ms --tune");
    assert!(
        again.err.contains("going on from w.checkpoint") && again.err.contains("generation 2 "),
        "{again:?}"
    );
    sandbox
        .run("train hex:5 --output w")
        .fails_with(1, "cannot use w: the file is for 'y:5', which has other rules than hex:5");
    sandbox.write("w.checkpoint", &std::fs::read(sandbox.path("w.checkpoint")).unwrap()[..9999]);
    sandbox.run("train y:5 --output w").fails_with(1, "w.checkpoint: the file is damaged");
}

#[rstest]
#[case::cut_short(weights_of("hex")[..5000].to_vec(), "the file is damaged")]
#[case::one_bit_off({ let mut bytes = weights_of("hex"); bytes[70_000] ^= 1; bytes }, "the file is damaged")]
#[case::from_the_future({ let mut bytes = weights_of("hex"); bytes[15] = 9; bytes }, "the file has format 9")]
#[case::something_else(b"my notes".to_vec(), "this is not a file of the kind")]
fn bad_weights_are_refused_by_name_and_never_replaced(
    #[case] bytes: Vec<u8>,
    #[case] problem: &str,
) {
    let sandbox = Sandbox::new();
    sandbox.write("bad.w", &bytes);
    for line in
        ["match hex:5 random", "analyse hex:5 --player", "gtp hex --player", "play hex:5 --second"]
    {
        sandbox
            .run(&format!("{line} mcts:weights=bad.w"))
            .fails_with(1, &format!("bad.w: {problem}"));
    }
    sandbox.run("train hex:5 --output bad.w").fails_with(1, &format!("bad.w: {problem}"));
    assert_eq!(std::fs::read(sandbox.path("bad.w")).unwrap(), bytes);
}

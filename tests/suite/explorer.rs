//! What was played from a position.

use rstest::rstest;
use serde_json::{Value, json};

use crate::program::*;

const GAMES: &str = "\
(;FF[4]GM[11]SZ[3]PB[Ann]PW[Bo]EV[Spring cup];B[a2];W[b2];B[a1];W[resign])
(;FF[4]GM[11]SZ[3]PB[Cy]PW[Ann];B[c2];W[b2];B[resign])
(;FF[4]GM[11]SZ[3];B[a2];W[swap-sides];W[c1];B[resign])
(;FF[4]GM[11]SZ[3];B[a2];W[swap-pieces];B[a3];W[b2])
(;FF[4]GM[11]SZ[4];B[a2])
";

fn explore(line: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("club.sgf", GAMES);
    sandbox.run(&format!("explore {line} --json --archive club.sgf")).json()
}

#[rstest]
#[case::turned("hex:3", 4, json!([["a2", 4, 2.0 / 3.0]]))]
#[case::both_swaps("hex:3 a2", 4, json!([["b2", 2, 0.5], ["swap", 2, 0.0]]))]
#[case::after_a_swap("hex:3 c2 swap", 4, json!([["a3", 2, 1.0], ["b2", 2, 0.5]]))]
#[case::after_a_swap_of_pieces("hex:3 a2 swap-pieces a3", 2, json!([["b2", 1, null]]))]
#[case::searched("hex:3 --search SPRING", 1, json!([["a2", 1, 1.0]]))]
#[case::unknown("hex:3 b2", 0, json!([]))]
fn symmetric_positions_and_both_swaps_count_together(
    #[case] line: &str,
    #[case] games: u64,
    #[case] moves: Value,
) {
    let found = explore(line);
    let listed = found["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["move"], one["games"], one["score"]]));
    assert_eq!((&found["games"], listed.collect::<Value>()), (&json!(games), moves));
}

#[test]
fn a_broken_game_is_named_and_the_rest_are_listed() {
    let sandbox = Sandbox::new();
    sandbox.write("club.sgf", format!("{GAMES}(;FF[4]GM[11]SZ[3];B[a1];W[a1])"));
    let ran = sandbox.run("explore hex:3 --archive club.sgf");
    assert!(ran.out.contains("club.sgf, game 1: Ann against Bo, Spring cup: Ann won"), "{ran:?}");
    ran.fails_with(1, "game 6");
}

#[test]
fn moves_without_a_spec_take_the_game_of_the_flag() {
    let sandbox = Sandbox::new();
    sandbox.write("moves.txt", "c3 b2 d2");
    assert_eq!(
        sandbox.run("explore hex:5 --game hex:5 --archive moves.txt --json").json()["games"],
        1
    );
    sandbox.run("compare hex:5 --archive moves.txt").fails_with(1, "--game NAME:SIZE to convert");
}

#[test]
fn without_an_archive_it_takes_the_history() {
    let sandbox = Sandbox::new();
    sandbox.feed("play hex:3 --second human", "b2\nresign\ny\n").ok();
    assert_eq!(
        sandbox.run("explore hex:3 --json").json()["moves"],
        json!([{"move": "b2", "games": 1, "score": 1.0}])
    );
    assert!(
        sandbox
            .feed("study hex:3", "explore\ndiscard\n")
            .ok()
            .contains("1 game reached this position")
    );
}

#[test]
fn the_analysis_board_explores_an_archive_and_opens_its_games() {
    let sandbox = Sandbox::new();
    sandbox.write("club.sgf", GAMES);
    let typed = "explore\nexplore cy\nopen 2\nopen 1\nsave cy.json\nexplore\n";
    let ran = sandbox.feed("study hex:3 --archive club.sgf", typed);
    assert!(ran.out.contains("4 games reached") && ran.out.contains("1 game reached"), "{ran:?}");
    assert!(ran.err.contains("the list has no game '2'"), "{ran:?}");
    let opened: Value = serde_json::from_str(&sandbox.read("cy.json")).unwrap();
    assert_eq!(json!([opened["moves"], opened["winner"]]), json!([["c2", "b2"], "second"]));
    assert!(sandbox.read("cy.json").contains("Cy"));
}

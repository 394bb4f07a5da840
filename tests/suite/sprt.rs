//! The sequential test of `match`, in new runs and in those that another test stopped.

use hexkin::engine::Pentanomial;
use serde_json::Value;

use crate::program::Sandbox;
use crate::support::*;

const MATCH: &str =
    "match hex:4 mcts:sims=50,weights=none random --sprt=200,300 --seed 1 --threads 1 --json";

fn old_run() -> String {
    std::fs::read_to_string(data("stored/1/sprt.jsonl")).unwrap()
}

/// The player given first has the first seat in the first game of each pair.
fn pairs_of(run: &str) -> Pentanomial {
    let mut pairs = Pentanomial::default();
    for pair in json_lines(run)[1..].chunks_exact(2) {
        let wins = [pair[0]["winner"] == "first", pair[1]["winner"] == "second"];
        pairs.add(2 * wins.map(u64::from).iter().sum::<u64>());
    }
    pairs
}

fn llr_of(result: &Value) -> f64 {
    result["sprt"]["llr"].as_f64().unwrap()
}

#[test]
fn a_new_match_is_judged_by_the_pentanomial_ratio_of_its_pairs() {
    let sandbox = Sandbox::new();
    let result = sandbox.run(&format!("{MATCH} --save run")).json();
    let expected = pairs_of(&sandbox.read("run")).llr(200.0, 300.0);
    assert!((llr_of(&result) - expected).abs() < 1e-9 && expected.abs() > 2.94, "{result}");
    assert_eq!(sandbox.run("report run --json").json(), result);
}

#[test]
fn a_run_that_another_test_stopped_is_judged_anew_and_says_that_it_has_no_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("run", old_run());
    let (found, stored) =
        (sandbox.run("report run --json").json(), json("stored/1/sprt-result.json"));
    assert_eq!((&found["games"], &found["wins"]), (&stored["games"], &stored["wins"]));
    assert!((llr_of(&found) - pairs_of(&old_run()).llr(200.0, 300.0)).abs() < 1e-9, "{found}");
    assert!(stored["sprt"]["accepted"] == 300.0 && found["sprt"]["accepted"].is_null());
    assert!(found["warnings"].to_string().contains("its 18 games give no answer"), "{found}");
}

#[test]
fn a_run_that_was_cut_short_before_its_answer_is_only_a_part() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MATCH} --save run")).ok();
    sandbox.write("part", sandbox.read("run").split_inclusive('\n').take(5).collect::<String>());
    sandbox.run("report part").fails_with(1, "games are missing");
}

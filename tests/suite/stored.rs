//! What users have stored must open in every later release. `tests/data/stored/N` has samples of
//! what release N wrote, and in `*-result.json` of what it made of them. They are never changed or
//! made again.

use std::path::Path;

use rstest::rstest;
use serde_json::{Value, json};

use crate::program::{Sandbox, unwrapped};
use crate::support::*;

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &to.join(entry.file_name()));
        } else {
            std::fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn with_samples_of(version: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    copy_folder(data(&format!("stored/{version}")).as_ref(), &sandbox.path(""));
    sandbox
}

fn with_samples() -> Sandbox {
    with_samples_of(1)
}

/// Later releases may add fields.
#[track_caller]
fn assert_holds(found: &Value, stored: &Value) {
    match (found, stored) {
        (_, Value::Object(fields)) => {
            fields.iter().for_each(|(key, value)| assert_holds(&found[key], value))
        }
        (Value::Array(found), Value::Array(stored)) if found.len() == stored.len() => {
            found.iter().zip(stored).for_each(|(found, stored)| assert_holds(found, stored));
        }
        _ => assert_eq!(found, stored),
    }
}

#[test]
fn records_open_whole() {
    let sandbox = with_samples();
    let stored = Value::from(json_lines(&sandbox.read("games.jsonl")));
    for file in ["games.jsonl", "games.sgf"] {
        let ran = sandbox.run(&format!("replay {file} --json"));
        assert_eq!(ran.err, "");
        assert_holds(&json_lines(&ran.ok()).into(), &stored);
    }
}

/// A stored result without the fields of these names, at any depth.
fn without(mut stored: Value, names: &[&str]) -> Value {
    if let Value::Object(fields) = &mut stored {
        fields.retain(|name, _| !names.contains(&name.as_str()));
    }
    match stored {
        Value::Object(fields) => {
            fields.into_iter().map(|(name, value)| (name, without(value, names))).collect()
        }
        Value::Array(items) => items.into_iter().map(|item| without(item, names)).collect(),
        other => other,
    }
}

#[rstest]
fn a_run_of_release_1_has_all_its_games(#[values("compare", "match")] name: &str) {
    let result = with_samples().run(&format!("report {name}.jsonl --json")).json();
    let stored = json(&format!("stored/1/{name}-result.json"));
    // That release's intervals and sequential test were wrong, and it tested more pairs.
    assert_holds(&result, &without(stored, &["low", "high", "sd_low", "sd_high", "llr", "tests"]));
    assert!(result["warnings"].to_string().contains("Version 2 of the engine played"), "{result}");
}

#[test]
fn a_run_of_release_1_gets_todays_intervals() {
    let sandbox = with_samples();
    // Four games cannot bound a spread.
    let compared = sandbox.run("report compare.jsonl --json").json();
    let length = &compared["results"][0]["length"];
    assert_eq!((&length["sd_low"], &length["sd_high"]), (&json!(0.0), &Value::Null));
    // Both games of a pair are no independent evidence for one colour.
    let low = |result: Value| result["as_blue"]["low"].as_f64().unwrap();
    let today = low(sandbox.run("report match.jsonl --json").json());
    assert!(today < low(json("stored/1/match-result.json")) - 0.01, "{today}");
}

/// The players of `compare` and `match` name `weights=ladder`.
#[rstest]
fn a_run_of_release_2_opens_whole(#[values("compare", "stand-in", "match", "sprt")] name: &str) {
    let sandbox = with_samples_of(2);
    let result = sandbox.run(&format!("report {name}.jsonl --json")).json();
    let stored = json(&format!("stored/2/{name}-result.json"));
    assert_holds(&result, &without(stored, &["version", "warnings", "tests"]));
    let games = sandbox.run(&format!("replay {name}.jsonl")).ok().lines().count();
    assert_eq!(games, sandbox.read(&format!("{name}.jsonl")).lines().count() - 1);
}

#[test]
fn a_stored_run_names_the_stand_in_that_really_played() {
    let sandbox = with_samples_of(2);
    let warnings =
        |name: &str| sandbox.run(&format!("report {name} --json")).json()["warnings"].to_string();
    assert!(warnings("stand-in.jsonl").contains("is that of mcts:weights=none."));
    assert!(!warnings("compare.jsonl").contains("no simulations to double"));
}

#[cfg(unix)]
#[test]
fn a_history_keeps_its_games_and_ratings() {
    let sandbox = with_samples_of(2);
    let ran = sandbox.run("history --json");
    assert_eq!(ran.err, "");
    assert_holds(&ran.json(), &json("stored/2/history-result.json"));
    for file in std::fs::read_dir(sandbox.path("hexkin/games")).unwrap().map(Result::unwrap) {
        let name = format!("hexkin/games/{}", file.file_name().display());
        let stored = serde_json::from_str(&sandbox.read(&name)).unwrap();
        let found = sandbox.run(&format!("replay {name} --json")).json();
        assert_holds(&found, &without(stored, &["sitting"]));
    }
}

#[cfg(unix)]
#[test]
fn a_rated_game_resumes_and_still_counts() {
    let sandbox = with_samples_of(2);
    let screen = sandbox.feed("play --resume", "moves\nresign\n").ok();
    for words in ["Level 7", "havannah:4 a1 swap b3 c2", "red 60:00"] {
        assert!(screen.contains(words), "{screen}");
    }
    let history = sandbox.run("history --json").json();
    assert_holds(&history["games"][0], &json!({"game": "havannah:4", "rated": true}));
    assert_eq!(history["games"].as_array().unwrap().len(), 6);
}

#[cfg(unix)]
#[test]
fn a_game_against_the_ladder_weights_resumes() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("hexkin/games")).unwrap();
    std::fs::copy(data("stored/2/unfinished.json"), sandbox.path("hexkin/games/game.json"))
        .unwrap();
    sandbox.feed("play --resume", "d4\n").ok();
    let history = sandbox.run("history --json").json();
    assert_holds(&history["games"], &json!([{"game": "hex:4", "length": 4}]));
}

#[cfg(unix)]
#[test]
fn a_draft_opens_whole_where_it_was_left() {
    let sandbox = with_samples_of(2);
    let mut stored = json("stored/2/hexkin/studies/hex-1798693712732-15084.json");
    sandbox.feed("study --resume --threads 1", "comment here\nsave saved.json\nquit\n").ok();
    stored["tree"][4]["comment"] = json!("here");
    assert_holds(&json_lines(&sandbox.read("saved.json"))[0], &without(stored, &["study"]));
}

#[rstest]
fn variations_open_whole(#[values("variations.sgf", "variations.json")] file: &str) {
    let sandbox = with_samples_of(2);
    let ran = sandbox.run(&format!("convert {file} --output copy.json"));
    assert!(!ran.err.contains("warning"), "{ran:?}");
    ran.ok();
    assert_holds(&json_lines(&sandbox.read("copy.json"))[0], &json("stored/2/variations.json"));
}

#[cfg(unix)]
#[test]
fn an_unfinished_game_resumes_with_its_players_and_clocks() {
    let sandbox = with_samples();
    std::fs::create_dir_all(sandbox.path("hexkin/games")).unwrap();
    sandbox.write("hexkin/games/game.json", sandbox.read("unfinished.json"));
    let screen = sandbox.feed("play --resume", "moves\n").ok();
    for words in ["y:5: Easy against You", "y:5 a1 b2 b1", "red 59:"] {
        assert!(screen.contains(words), "{screen}");
    }
}

#[cfg(unix)]
#[test]
fn an_unfinished_game_is_saved_again_as_it_was_stored() {
    let sandbox = with_samples();
    std::fs::create_dir_all(sandbox.path("hexkin/games")).unwrap();
    sandbox.write("hexkin/games/game.json", sandbox.read("unfinished.json"));
    sandbox.run("play --resume").ok();
    let files = std::fs::read_dir(sandbox.path("hexkin/games")).unwrap();
    let [file] = &files.map(|file| file.unwrap().path()).collect::<Vec<_>>()[..] else { panic!() };
    assert!(sandbox.read("hexkin/games/game.json").contains("time_ms"), "it was not saved again");
    let mut saved: Value = serde_json::from_slice(&std::fs::read(file).unwrap()).unwrap();
    // The mover's clock has run for as long as the game was open, which is less than an increment.
    let running = &mut saved["sitting"]["clocks"]["left_ms"][1];
    assert!((3_510_001..=3_540_000).contains(&running.as_u64().unwrap()), "{running}");
    *running = json!(3_540_000);
    assert_holds(&saved, &json("stored/1/unfinished.json"));
}

#[test]
fn weights_play_as_they_did() {
    let line = "analyse hex:5,swap=off a1 --player mcts:sims=1,weights=hex.weights --seed 1 --json";
    let best = with_samples().run(line).json()["moves"][0].take();
    assert_eq!(best["move"], "c3");
    assert!((best["value"].as_f64().unwrap() - 0.58).abs() < 0.02, "{best}");
}

#[test]
fn training_goes_on_from_a_checkpoint() {
    let ran = with_samples().run("train hex:5 --output hex.weights --time 1ms --threads 1");
    let (_, positions) =
        ran.err.split_once("generation 2 after").unwrap().1.split_once(": ").unwrap();
    assert!(positions.split(' ').next().unwrap().parse::<u64>().unwrap() >= 6437, "{ran:?}");
    ran.ok();
}

#[test]
fn a_run_of_version_2_plays_and_goes_on_with_its_games_and_history() {
    let sandbox = with_samples_of(2);
    let line = "analyse hex:4,swap=off a1 --player mcts:sims=1,weights=hex.weights --seed 1 --json";
    let best = sandbox.run(line).json()["moves"][0].take();
    assert!((best["value"].as_f64().unwrap() - 0.488).abs() < 0.01, "{best}");
    let ran = sandbox.run("train hex:4 --output hex.weights --time 1ms --threads 1");
    assert!(ran.err.contains("generation 3 after") && !ran.err.contains("warning"), "{ran:?}");
    let status = sandbox.run("train --output hex.weights --status").ok();
    assert!(status.contains("2.361") && status.contains("88    50%"), "{status}");
}

#[test]
fn a_run_of_version_3_plays_and_goes_on_with_its_rules_and_levels() {
    let sandbox = with_samples_of(3);
    let line = "analyse hex:4,swap=off a1 --player mcts:sims=1,weights=hex.weights --seed 1 --json";
    let best = sandbox.run(line).json()["moves"][0].take();
    assert!((best["value"].as_f64().unwrap() - 0.48).abs() < 0.01, "{best}");
    let weights = hexkin::engine::Weights::read(&sandbox.path("hex.weights")).unwrap();
    assert!(weights.has_learned(&rules("hex:9")) && !weights.has_learned(&rules("hex,misere=on")));
    assert_eq!(weights.levels(&rules("hex")).anchor_sims, 5);
    let ran = sandbox.run("train hex:4 --output hex.weights --time 1ms --threads 1");
    assert!(ran.err.contains("generation 2 after") && !ran.err.contains("warning"), "{ran:?}");
}

#[test]
fn weights_of_version_4_play_as_they_did() {
    let line = "analyse hex:5,swap=off b2 --player mcts:sims=1,weights=trained.weights --json";
    let best = with_samples_of(3).run(line).json()["moves"][0].take();
    assert_eq!(best["move"], "b4");
    assert!((best["value"].as_f64().unwrap() - 0.137).abs() < 0.03, "{best}");
}

#[rstest]
fn a_record_of_a_rule_file_opens_whole_without_it(#[values("tabu.json", "tabu.sgf")] file: &str) {
    let sandbox = with_samples_of(3);
    std::fs::remove_file(sandbox.path("tabu.toml")).unwrap();
    let found = sandbox.run(&format!("replay {file} --json")).json();
    assert_holds(&found, &json("stored/3/tabu.json"));
}

/// Ratings and weights are kept under this name.
#[test]
fn a_rule_file_keeps_its_name() {
    let found = with_samples_of(3).run("analyse tabu.toml --player mcts:sims=1 --json").json();
    assert_eq!(found["game"], "tabu@2ed7f3:5");
}

#[test]
fn a_run_of_release_3_opens_whole_without_its_rule_file() {
    let sandbox = with_samples_of(3);
    std::fs::remove_file(sandbox.path("tabu.toml")).unwrap();
    let result = sandbox.run("report compare.jsonl --json").json();
    assert_holds(&result, &without(json("stored/3/compare-result.json"), &["version", "warnings"]));
}

#[cfg(unix)]
#[rstest]
#[case::a_review("study hex:3,swap=off b2 b1 c3 c1 a1 a2", "a saved review by hard")]
#[case::its_mistake("learn hex:4 --puzzles", "In one of your games you played c3 here")]
#[case::a_missed_puzzle("learn y:5 --puzzles --seed 1", "You missed this one before.")]
#[case::the_puzzle_rating("learn y:5 --puzzles --seed 1", "Your puzzle rating is 954.")]
#[case::a_solved_exercise("learn hex --list", "The goal (1 of 1 solved)")]
fn what_a_player_has_done_is_remembered(#[case] line: &str, #[case] words: &str) {
    let ran = with_samples_of(3).run(line);
    let screen = format!("{} {}", ran.out, ran.err);
    assert!(unwrapped(&screen).contains(words), "{ran:?}");
    ran.ok();
}

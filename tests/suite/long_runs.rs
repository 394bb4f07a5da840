//! Saving, resuming, shards and `report`.

use hexkin::engine::{Control, PlayerSpec, Weights};
use rstest::rstest;

use crate::program::*;
use crate::support::*;

const COMPARE: &str =
    "compare hex:4 nex:3 --player mcts:sims=40,weights=none --games 40 --full --seed 7";
const MATCH: &str = "match y:5 easy beginner --games 61 --seed 7 --json";

fn report_flags(line: &str) -> &str {
    if line.contains("--json") { "--json" } else { "" }
}

#[rstest]
fn threads_and_shards_print_the_same_bytes(#[values(COMPARE, MATCH)] line: &str) {
    let sandbox = Sandbox::new();
    let whole = sandbox.run(&format!("{line} --threads 1 --output whole.html")).ok();
    assert_eq!(sandbox.run(&format!("{line} --threads 2")).ok(), whole);
    for shard in 1..=4 {
        sandbox.run(&format!("{line} --shard {shard}/4 --save s{shard}")).ok();
    }
    let flags = report_flags(line);
    assert_eq!(
        sandbox.run(&format!("report s3 s1 s4 s2 s1 {flags} --output merged.html")).ok(),
        whole
    );
    assert_eq!(sandbox.read("merged.html"), sandbox.read("whole.html"));

    sandbox.write(
        "joined",
        ["s1", "s2", "s3", "s4"].map(|name| sandbox.read(name)).concat().replace('\n', "\r\n"),
    );
    assert_eq!(sandbox.run(&format!("report joined {flags}")).ok(), whole);
    sandbox.run("report s3 s1").fails_with(1, "from shards 2/4 and 4/4");
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    let (sandbox, line) =
        (Sandbox::new(), "compare hex:5 --player mcts:sims=300,weights=none --games 60 --json");
    let mut child = sandbox.spawn(&format!("{line} --seed 7 --threads 1 --save run"));
    sandbox.wait_for("run", |saved| saved.lines().count() > 5);
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(sandbox.read("run").lines().count() < 61, "it ended before it was killed");
    assert_eq!(
        sandbox.run(&format!("{line} --save run")).ok(),
        sandbox.run(&format!("{line} --seed 7")).ok()
    );
    assert_eq!(sandbox.read("run").lines().count(), 61);
}

#[test]
fn a_line_torn_anywhere_is_played_again() {
    let (sandbox, line) =
        (Sandbox::new(), "match hex:3 random random --games 4 --seed 1 --threads 1 --save run");
    let whole = sandbox.run(line).ok();
    let saved = sandbox.read("run");
    let line_ends = saved.match_indices('\n').flat_map(|(at, _)| [at - 1, at, at + 1]);
    for cut in (0..saved.len()).step_by(37).chain([3]).chain(line_ends) {
        sandbox.write("run", &saved[..cut]);
        assert_eq!(
            (sandbox.run(line).ok(), sandbox.read("run")),
            (whole.clone(), saved.clone()),
            "cut at {cut}"
        );
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_result_so_far() {
    let sandbox = Sandbox::new();
    let line = "compare hex:5 --player easy --games 1000000 --json --save run";
    let child = sandbox.spawn(line);
    sandbox.wait_for("run", |saved| saved.lines().count() > 3);
    sandbox.run(line).fails_with(1, "another run is writing");
    let ran = interrupt(child);
    assert_eq!(
        json_lines(&ran.out)[0]["results"][0]["games"],
        sandbox.read("run").lines().count() - 1
    );
    ran.fails_with(1, "the same command resumes");
}

#[rstest]
#[case("hex:3", "hex:4", "list of games is hex:3, not hex:4")]
#[case("random", "easy", "player is random, not easy")]
#[case("--seed 1", "--seed 2", "seed is 1, not 2")]
#[case("--games 4", "--games 5", "number of games is 4, not 5")]
#[case("--games 4", "--games 4 --no-pie", "without the pie rule is off, not on")]
fn another_run_is_refused_and_left_alone(
    #[case] old: &str,
    #[case] new: &str,
    #[case] message: &str,
) {
    let (sandbox, line) = (Sandbox::new(), "compare hex:3 --player random --games 4 --seed 1");
    sandbox.run(&format!("{line} --save run")).ok();
    let torn = sandbox.read("run") + "{\"game";
    sandbox.write("run", &torn);
    sandbox.run(&format!("{} --save run", line.replace(old, new))).fails_with(1, message);
    sandbox.run(&format!("{} --save other", line.replace(old, new))).ok();
    sandbox.run("report other run").fails_with(1, message);
    assert_eq!(sandbox.read("run"), torn);
}

#[rstest]
#[case(r#""engine":"#, r#""engine":9"#, "engine version")]
#[case(r#""format":1"#, r#""format":2"#, "format 2")]
#[case(r#""index":1"#, r#""index":99"#, "line 3: the run has no game 99")]
#[case(r#""index":1,"moves":["#, r#""index":1,"moves":["z9","#, "line 3: move 1")]
#[case(r#""index":1,"#, "", "line 3: this line is damaged")]
#[case(r#"{"run":"#, "My notes ", "line 1: this is not a run")]
fn a_damaged_or_foreign_file_is_refused_and_left_alone(
    #[case] old: &str,
    #[case] new: &str,
    #[case] message: &str,
) {
    let (sandbox, line) =
        (Sandbox::new(), "match hex:3 random random --games 4 --seed 1 --threads 1 --save run");
    sandbox.run(line).ok();
    let changed = sandbox.read("run").replace(old, new);
    sandbox.write("run", &changed);
    sandbox.run(line).fails_with(1, message);
    assert_eq!(sandbox.read("run"), changed);
}

#[test]
fn a_saved_run_is_a_file_of_records_and_is_not_replaced_by_its_result() {
    let sandbox = Sandbox::new();
    sandbox.run("match hex:3 random random --games 4 --save run.json").ok();
    sandbox.run("report run.json --output ./run.json").fails_with(1, "holds the saved games");
    assert_eq!(sandbox.run("replay run.json").ok().lines().count(), 4);
}

#[test]
fn a_sequential_test_stops_at_the_same_game_however_it_is_run() {
    let (sandbox, line) = (
        Sandbox::new(),
        "match hex:5 mcts:sims=100,weights=none mcts:sims=20,weights=none --sprt --seed 1 --json",
    );
    let result = sandbox.run(&format!("{line} --threads 1")).json();
    assert!(result["sprt"]["accepted"] == 50.0 && result["games"].as_u64() < Some(400), "{result}");
    assert_eq!(sandbox.run(&format!("{line} --threads 4 --save run")).json(), result);
    assert_eq!(sandbox.run("report run --json").json(), result);
    sandbox.run(&format!("{line} --shard 1/2")).fails_with(2, "cannot be used with");
}

#[test]
fn a_run_is_not_resumed_with_other_weights() {
    let (sandbox, line) =
        (Sandbox::new(), "match hex:4 mcts:sims=2,weights=w random --games 2 --save run");
    sandbox.run(line).fails_with(1, "cannot use the weights w");
    assert!(!sandbox.path("run").exists());
    sandbox.write("w", rules("hex").weights().unwrap());
    let result = sandbox.run(line).ok();
    assert_eq!(sandbox.run(line).ok(), result);
    sandbox.write("w", std::fs::read(data("stored/1/hex.weights")).unwrap());
    sandbox.run(line).fails_with(1, "its checksum of weights is");
    assert_eq!(sandbox.run("report run").ok(), result);
}

/// If this fails because the engine now plays other games, raise `engine::VERSION` and add its line.
#[test]
fn the_engines_version_stands_for_its_games() {
    let sandbox = Sandbox::new();
    sandbox
        .run("compare hex:4 nex:3 --player mcts:sims=200,weights=none --games 1 --seed 1 --threads 1 --save run")
        .ok();
    let moves: Vec<String> = json_lines(&sandbox.read("run"))[1..]
        .iter()
        .map(|game| strings(&game["moves"]).join(" "))
        .collect();
    assert_eq!(
        (hexkin::engine::VERSION, &moves.join(", ")[..]),
        (
            21,
            "d2 d1 b2 b3 c1 a4 c2 c4 b1 a3 a2 b4 d3 d4, b1/b2 a3/c3 c1/c2 b2+c3/a3 b3/a2 a2+c2/c3"
        )
    );
}

/// The same for PUCT and the network. Weights of version 1 are frozen and run in floats, and those of version 2 in
/// integers. Processors without AVX2 round differently, and so play other games.
#[cfg(target_arch = "x86_64")]
#[rstest]
#[case::in_floats(
    1,
    "c4 swap b3 d2 c1 c3 d1 e1 b5 c5, d2 swap a1 b1 a3 a2 c5 b4 b3 b2 c4, a2/a3 swap c2/a1 b2/b3 a3+b3/c2 c3/b1 a1+b1/a3 c2+a3/b2 c1"
)]
#[case::in_integers(
    2,
    "c4 swap c3 b2 d3 a4 b3 a3 c1 b1 a5 b4 b5 c5, b3 swap c1 d3 b1 a1 e3 d2 e5 e4 c5 d5 d4 c4 c3 b2 c2, a3/b2 swap c1/a2 a2+b2/a3 b1/b3 a1/c2 a3+b3/b1 b1+c2/a1 c3"
)]
fn the_engines_version_stands_for_its_networks_games(#[case] version: u32, #[case] games: &str) {
    let weights = Weights::read(&data(&format!("stored/{version}/hex.weights"))).unwrap();
    let play = |(spec, player): (&str, &str)| {
        let player = player.parse::<PlayerSpec>().unwrap().with_weights(Some(&weights));
        let (mut game, mut player) = (hexkin::Game::new(&rules(spec)), player.player(1).unwrap());
        while let Ok(choice) = player.choose(&game, &Control::new()) {
            game.play(choice.mv).unwrap();
        }
        game.moves().iter().map(|mv| mv.text(game.board())).collect::<Vec<String>>().join(" ")
    };
    let found = [("hex:5", "mcts:sims=200"), ("havannah:3", "medium"), ("nex:3", "easy")].map(play);
    assert_eq!((hexkin::engine::VERSION, &found.join(", ")[..]), (21, games));
}

#[rstest]
fn a_part_of_a_run_says_so_in_every_format(#[values(COMPARE, MATCH)] line: &str) {
    let (sandbox, warning) = (Sandbox::new(), "only a part of the run");
    assert!(sandbox.run(&format!("{line} --shard 1/8 --save part")).ok().contains(warning));
    let files = ["r.html", "r.json", "r.csv", "r.md", "r.txt"];
    sandbox.run(&format!("report part -o {}", files.join(" -o "))).fails_with(1, "are missing");
    for file in files {
        assert!(sandbox.read(file).contains(warning), "{file}");
    }
}

#[test]
fn a_test_that_has_stopped_early_is_whole() {
    let result = run("match hex:5 easy random --games 900 --sprt --seed 1 --json").json();
    assert!(result["games"].as_u64().unwrap() < 900);
    assert_eq!(result["warnings"], serde_json::json!([]));
}

#[cfg(unix)]
#[test]
fn a_run_that_outgrows_its_file_prints_what_it_saved_and_resumes() {
    let (sandbox, line) =
        (Sandbox::new(), "compare hex:5 --player random --games 900 --seed 1 --json");
    let limited = format!("ulimit -f 20; \"$HEXKIN\" {line} --save run");
    let ran = Ran::of(sandbox.shell(&limited).output().unwrap());
    let saved = sandbox.read("run").lines().count() - 1;
    assert!((1..900).contains(&saved));
    assert_eq!(json_lines(&ran.out)[0]["results"][0]["games"], saved);
    ran.fails_with(1, "cannot use run: ");
    assert_eq!(sandbox.run(&format!("{line} --save run")).ok(), sandbox.run(line).ok());
}

#[cfg(unix)]
#[test]
fn one_output_that_fails_costs_no_other() {
    let sandbox = Sandbox::new();
    let script = "ulimit -f 4; \"$HEXKIN\" match hex:3 random random -o a.html -o b.md -o c.html";
    let ran = Ran::of(sandbox.shell(script).output().unwrap());
    assert!(ran.out.contains("wins") && sandbox.read("b.md").contains("wins"));
    assert!(ran.err.contains("cannot write a.html"), "{ran:?}");
    ran.fails_with(1, "cannot write c.html");
}

#[test]
fn an_empty_file_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("empty", "");
    sandbox.run("report empty").fails_with(1, "no saved run in empty");
}

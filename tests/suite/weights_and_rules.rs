//! Weights know the rules that they have learned, and `weights=builtin` finds the best for any rules.

use std::fs;
use std::path::PathBuf;

use hexkin::engine::{PlayerSpec, Weights};
use hexkin::prelude::*;
use hexkin::train::Cache;
use rstest::rstest;

use crate::program::Sandbox;
use crate::support::{data, rules, shipped_weights};
use crate::toys::{crossing, square};

const VARIANT: &str = "y:4,misere=on";

fn hex_called(name: &str, lattice: Lattice) -> GameType {
    GameType::new(name, Sizes::new(3..=9, 5), move |spec| crossing(square(spec, lattice).build()?))
}

/// Weights that pass for having learned a game.
fn labelled(spec: &str) -> Weights {
    shipped_weights("y").for_games(&[rules(spec)])
}

fn cached_file(sandbox: &Sandbox, spec: &str) -> PathBuf {
    let path = Cache::in_folder(sandbox.path("cache/hexkin")).weights_file(&rules(spec));
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    path
}

fn value_of(sandbox: &Sandbox, weights: &str) -> serde_json::Value {
    let ran = sandbox.run(&format!(
        "analyse y:9,misere=on,swap=off --player mcts:sims=9,weights={weights} --seed 1 --json"
    ));
    assert!(!ran.err.contains("warning"), "{ran:?}");
    ran.json()["moves"].take()
}

/// Weights files and the cache hold these, so they must never change.
#[test]
fn fingerprints_are_frozen() {
    let found = ["hex", "y", "havannah", "pex", "atoll", "nex", "hex,misere=on"]
        .map(|spec| format!("{:016x}", rules(spec).fingerprint()));
    assert_eq!(
        found.join(" "),
        "e2bdc960df8524aa 5c8c7dfefe958c35 d84fe37bf424a57b 124ff4dbcccb34e6 bddb129fca454069 dc57ca1c8d34a176 add75e5e5e5fbfec"
    );
}

#[test]
fn a_copy_under_another_name_has_the_same_rules_and_a_changed_one_has_not() {
    let [copy, changed] = [("copy", Lattice::Hexagons), ("hex", Lattice::SquaresWithDiagonals)]
        .map(|(name, lattice)| hex_called(name, lattice).rules_at(5).unwrap());
    assert!(shipped_weights("hex").has_learned(&copy));
    assert!(!shipped_weights("hex").has_learned(&changed));
    assert!(shipped_weights("hex").has_learned(&rules("hex:7x9,swap=off,handicap=2")));
    assert!(!shipped_weights("hex").has_learned(&rules("hex,misere=on")));
}

#[test]
fn a_change_to_a_crates_rules_is_noticed() {
    let bytes = rules("hex").weights().unwrap();
    let has_learned = |lattice: Lattice| {
        let rules = hex_called("mine", lattice).with_weights(bytes).rules_at(3).unwrap();
        "hard".parse::<PlayerSpec>().unwrap().has_learned(&rules).unwrap()
    };
    assert_eq!([Lattice::Hexagons, Lattice::Squares].map(has_learned), [true, false]);
}

#[test]
fn an_older_file_is_known_by_its_name_and_is_not_for_misere() {
    let old = Weights::read(&data("stored/2/hex.weights")).unwrap();
    let fits = ["hex:9", "hex:9,misere=on", "y:9"].map(|spec| old.has_learned(&rules(spec)));
    assert_eq!(fits, [true, false, false]);
}

#[rstest]
#[case::a_variant_over_its_parent("y:4", VARIANT)]
#[case::a_parent_over_its_variant(VARIANT, "y:4")]
#[case::another_game("y:4", "hex:4")]
#[case::a_further_game("y:4", "y:4 hex:4")]
fn training_never_goes_on_into_a_file_of_other_rules(#[case] first: &str, #[case] second: &str) {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("train {first} -o w --time 1ms")).ok();
    let contents = || ["w", "w.checkpoint"].map(|name| fs::read(sandbox.path(name)).ok());
    let before = contents();
    for job in ["", "--job learner", "--job gate", "--job worker"] {
        let refusal = format!("the file is for '{first}', which has other rules");
        sandbox.run(&format!("train {second} -o w --time 1s {job}")).fails_with(1, &refusal);
    }
    assert!(contents() == before);
    fs::remove_file(sandbox.path("w")).unwrap();
    sandbox.run(&format!("train {second} -o w")).fails_with(1, "cannot go on from w.checkpoint");
}

#[test]
fn weights_of_other_rules_play_when_they_are_named_and_that_is_said_once() {
    let sandbox = Sandbox::new();
    sandbox.write("w", labelled(VARIANT).to_bytes());
    let told = |spec: &str| {
        let ran = sandbox.run(&format!("match {spec} mcts:sims=2,weights=w random --games 4"));
        let count = ran
            .err
            .matches("the weights w have learned 'y:4,misere=on', which has other rules")
            .count();
        ran.ok();
        count
    };
    assert_eq!(["y:5", "hex:4", "y:5,misere=on"].map(told), [1, 1, 0]);
}

#[test]
fn every_command_finds_what_was_learned_on_this_machine() {
    let sandbox = Sandbox::new();
    let notice = "has not learned these rules, so it may play badly. To teach it, run: hexkin train y:4,misere=on";
    assert!(sandbox.run(&format!("play {VARIANT}")).ok().replace('\n', " ").contains(notice));
    assert!(!sandbox.run(&format!("play {VARIANT} --second human")).ok().contains("learned"));
    assert!(!sandbox.run("play y:4").ok().contains("learned"));

    let path = cached_file(&sandbox, VARIANT);
    fs::write(&path, labelled(VARIANT).to_bytes()).unwrap();
    assert_eq!(value_of(&sandbox, "builtin"), value_of(&sandbox, &path.display().to_string()));
    assert_ne!(value_of(&sandbox, "builtin"), value_of(&Sandbox::new(), "builtin"));
    assert!(!sandbox.run(&format!("play {VARIANT}")).ok().contains("learned"));
}

#[rstest]
#[case::half_written(labelled(VARIANT).to_bytes()[..9999].to_vec(), "the file is damaged")]
#[case::foreign(b"my notes".to_vec(), "this is not a file of the kind")]
#[case::of_other_rules(labelled("y:4").to_bytes(), "the file is for 'y:4'")]
fn a_bad_file_in_the_cache_is_passed_over_by_name(#[case] bytes: Vec<u8>, #[case] problem: &str) {
    let sandbox = Sandbox::new();
    let path = cached_file(&sandbox, VARIANT);
    fs::write(&path, bytes).unwrap();
    let ran = sandbox.run(&format!("match {VARIANT} easy medium --games 2"));
    assert_eq!(
        ran.err.matches(&format!("passing over {}: {problem}", path.display())).count(),
        1,
        "{ran:?}"
    );
    ran.ok();
}

#[test]
fn training_with_no_output_starts_from_good_weights_and_installs_none_that_have_not_won() {
    let sandbox = Sandbox::new();
    let out = sandbox.run(&format!("train {VARIANT} --time 1ms")).ok();
    assert!(
        out.contains("No new weights beat the starting ones") && out.contains("plays as it did"),
        "{out}"
    );
    assert!(!cached_file(&sandbox, VARIANT).exists());
    let run_file = Cache::in_folder(sandbox.path("cache/hexkin")).run_file(&rules(VARIANT));
    let (start, best) =
        (Weights::read(&run_file).unwrap(), Weights::best_for(&rules(VARIANT)).unwrap().1);
    assert!(start.network().parameters[..] == best.network().parameters[..]);
    assert!(sandbox.run(&format!("train {VARIANT} --status")).ok().contains("Elo"));

    fs::write(&run_file, "half").unwrap();
    let ran = sandbox.run(&format!("train {VARIANT} --time 1ms"));
    assert!(ran.err.contains(&format!("passing over {}", run_file.display())), "{ran:?}");
    ran.ok();
}

#[test]
fn a_second_program_that_learns_the_same_game_plays_for_the_first_and_then_takes_over() {
    use std::io::{BufRead, BufReader};
    let sandbox = Sandbox::new();
    let start = || {
        let mut child = sandbox.spawn(&format!("train {VARIANT} --threads 1"));
        let lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        (child, lines)
    };
    let (mut first, mut lines) = start();
    assert!(lines.any(|line| line.starts_with("training")));
    let (mut second, mut lines) = start();
    assert!(lines.next().unwrap().contains("this one plays games for it"));
    first.kill().unwrap();
    first.wait().unwrap();
    assert!(lines.any(|line| line.contains("this one goes on learning")));
    second.kill().unwrap();
    second.wait().unwrap();
}

#[test]
fn with_no_writable_cache_it_says_so_and_plays_on() {
    let sandbox = Sandbox::new();
    sandbox.write("cache", "a file in the way");
    let screen = sandbox.feed(&format!("play {VARIANT}"), "a1\nmoves\n").ok().replace('\n', " ");
    assert!(
        screen.contains("What it learns could not be kept: cannot write") && screen.contains("a1"),
        "{screen}"
    );
    sandbox
        .run(&format!("train {VARIANT}"))
        .fails_with(1, "the cache cannot be written, so give --output");
}

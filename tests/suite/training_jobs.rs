//! Training as three jobs that share a folder.

use std::fs;
use std::path::PathBuf;
use std::process::Child;
use std::time::{Duration, Instant};

use hexkin::engine::{Control, Weights};
use hexkin::train::{SelfPlay, SelfPlayGames};
use rstest::rstest;

use crate::program::Sandbox;
use crate::support::{rules, shipped_weights};

const RUN: &str = "train hex:4 --output w --threads 1";

/// A job that is killed when it is dropped.
struct Job(Child);

impl Drop for Job {
    fn drop(&mut self) {
        self.0.kill().unwrap();
        self.0.wait().unwrap();
    }
}

fn start(sandbox: &Sandbox, job: &str) -> Job {
    Job(sandbox.spawn(&format!("{RUN} --job {job} --time 10m")))
}

#[track_caller]
fn wait_until(is_ready: impl Fn() -> bool) {
    let started = Instant::now();
    while !is_ready() {
        assert!(started.elapsed() < Duration::from_secs(300));
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn weights(sandbox: &Sandbox, name: &str) -> Option<Weights> {
    Some(Weights::from_bytes(&fs::read(sandbox.path(name)).ok()?).unwrap())
}

fn positions_of(sandbox: &Sandbox, name: &str) -> u64 {
    weights(sandbox, name).map_or(0, |weights| weights.positions())
}

fn game_files(sandbox: &Sandbox) -> Vec<PathBuf> {
    let entries = fs::read_dir(sandbox.path("w.run/games")).into_iter().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "games"));
    paths
}

fn games_of(spec: &str, positions: u64) -> SelfPlayGames {
    let weights = shipped_weights(spec);
    let time = Duration::from_secs(600);
    SelfPlay::new(vec![rules(spec)], 1).play(&weights, positions, time, 1, &Control::new())
}

fn with_games_folder() -> Sandbox {
    let sandbox = Sandbox::new();
    fs::create_dir_all(sandbox.path("w.run/games")).unwrap();
    sandbox
}

#[test]
fn each_job_can_be_killed_and_the_others_go_on() {
    let sandbox = Sandbox::new();
    let [worker, gate, learner] = ["worker", "gate", "learner"].map(|job| start(&sandbox, job));
    wait_until(|| positions_of(&sandbox, "w") > 0);
    for job in ["gate", "learner"] {
        sandbox.run(&format!("{RUN} --job {job}")).fails_with(1, &format!("has a {job} already"));
    }

    drop((gate, learner));
    let (files, promoted) = (game_files(&sandbox).len(), positions_of(&sandbox, "w"));
    wait_until(|| game_files(&sandbox).len() > files + 1);
    drop(worker);

    let read = |path| SelfPlayGames::from_bytes(&fs::read(path).unwrap()).unwrap().positions();
    let played: u64 = game_files(&sandbox).into_iter().map(read).sum();
    let learner = start(&sandbox, "learner");
    wait_until(|| positions_of(&sandbox, "w.run/candidate.weights") >= played);
    drop(learner);
    assert_eq!(positions_of(&sandbox, "w.run/candidate.weights"), played);
    assert!(positions_of(&sandbox, "w") >= promoted);

    let status = sandbox.run("train --output w --status").ok();
    assert!(status.contains("Elo") && status.contains(" kept"), "{status}");
}

#[test]
fn a_gate_with_an_older_folder_must_beat_the_weights_in_the_file() {
    let sandbox = with_games_folder();
    sandbox.write("w.run/games/a", games_of("hex:6", 700).to_bytes());
    sandbox.run("train hex:6 -o w --job learner --time 1ms").ok();
    let better = shipped_weights("hex").to_bytes();
    sandbox.write("w", &better);
    let _gate = Job(sandbox.spawn("train hex:6 -o w --job gate --threads 1 --seed 1"));
    sandbox.wait_for("w.run/progress.html", |page| page.contains("not kept</td>"));
    // On a busy machine, so short a run may end before its first generation.
    for _ in (0..100).take_while(|_| !sandbox.path("w.run/progress.html").exists()) {
        sandbox.run("train hex:4 y:5 hex:3 --output w --time 1s").ok();
    }
    assert!(sandbox.read("w.run/progress.html").contains("<figcaption>Elo</figcaption>"));
    assert!(fs::read(sandbox.path("w")).unwrap() == better);
}

#[test]
fn weights_that_have_learned_other_sizes_get_a_backup_when_they_are_beaten() {
    let sandbox = with_games_folder();
    sandbox.run("train hex:9 -o w --job learner --time 1ms").ok();
    let weak = weights(&sandbox, "w").unwrap().with_positions(1).to_bytes();
    let strong = shipped_weights("hex").for_games(&[rules("hex:6")]).to_bytes();
    sandbox.write("w", &weak);
    sandbox.write("w.run/candidate.weights", strong);
    let _gate = Job(sandbox.spawn("train hex:6 -o w --job gate --threads 1 --seed 1"));
    wait_until(|| positions_of(&sandbox, "w") > 1);
    assert!(fs::read(sandbox.path("w.~1~")).unwrap() == weak);
}

#[test]
fn torn_and_foreign_game_files_are_skipped_by_name() {
    let (sandbox, good) = (with_games_folder(), games_of("hex:4", 50));
    sandbox.write("w.run/games/good", good.to_bytes());
    sandbox.write("w.run/games/good again", good.to_bytes());
    sandbox.write("w.run/games/torn", &good.to_bytes()[..200]);
    sandbox.write("w.run/games/other", games_of("y:4", 5).to_bytes());
    sandbox.write("w.run/games/notes", "my notes");
    fs::create_dir(sandbox.path("w.run/games/folder")).unwrap();
    let ran = sandbox.run(&format!("{RUN} --job learner --time 600ms"));
    for warning in [
        "torn: the file is damaged",
        "other: the file is for 'y', which has other rules than hex",
        "notes: this is not a file of the kind",
        "folder: it is not a plain file",
    ] {
        assert_eq!(ran.err.matches(warning).count(), 1, "{warning} {ran:?}");
    }
    ran.ok();
    assert_eq!(positions_of(&sandbox, "w.run/candidate.weights"), good.positions());
}

#[test]
fn only_the_oldest_of_its_own_files_make_room() {
    let sandbox = with_games_folder();
    let [old, new] = [1, 2].map(|time| format!("w.run/games/{time:016}-{:016}.games", 0));
    for name in [&old, &new, "w.run/games/0-mine.games"] {
        sandbox.write(name, vec![0; 600_000]);
    }
    sandbox.run(&format!("{RUN} --job learner --time 1ms")).ok();
    let _worker = Job(sandbox.spawn(&format!("{RUN} --job worker --keep 1MiB")));
    wait_until(|| !sandbox.path(&old).exists());
    assert!(sandbox.path(&new).exists() && sandbox.path("w.run/games/0-mine.games").exists());
}

#[test]
fn a_network_of_another_size_is_fitted_to_the_games_that_are_there() {
    let sandbox = with_games_folder();
    sandbox.write("w.run/games/a", games_of("hex:4", 4000).to_bytes());
    let line = format!("{RUN} --job learner --channels 64 --blocks 1 --seed 1");
    sandbox.run(&format!("{line} --time 1ms")).ok();
    let candidate = || weights(&sandbox, "w.run/candidate.weights").unwrap();
    let unfitted = candidate();
    assert_eq!((unfitted.size().channels(), unfitted.size().blocks()), (64, 1));
    let _learner = Job(sandbox.spawn(&line));
    wait_until(|| candidate().to_bytes() != unfitted.to_bytes());
    sandbox.write("unfitted", unfitted.to_bytes());
    for opponent in ["w", "unfitted"] {
        let players =
            format!("mcts:sims=1,weights=w.run/candidate.weights mcts:sims=1,weights={opponent}");
        let result = sandbox
            .run(&format!("match hex:4,swap=off {players} --games 32 --seed 1 --json"))
            .json();
        assert!(result["score"]["value"].as_f64().unwrap() > 0.5, "{result}");
    }
}

#[test]
fn several_games_share_a_network_that_plays_any() {
    let sandbox = Sandbox::new();
    let ran = sandbox.run("train hex:4 y:5 hex:3 --output w --time 200ms");
    assert!(ran.err.contains("training hex:4 and y:5,"), "{ran:?}");
    sandbox.run("match havannah:3 mcts:sims=5,weights=w random --games 2").ok();
    sandbox.run("train hex:4 --output w").fails_with(1, "the file is for 'hex:4 and y:5'");
    assert!(sandbox.read("w.run/progress.html").contains("<h1>Training hex:4 and y:5</h1>"));
}

#[rstest]
#[case("train hex:4 -o w --job worker --time 10ms", 1, "no learner has started in w.run")]
#[case("train hex:4 -o w --job gate --time 10ms", 1, "no learner has started in w.run")]
#[case("train hex:4 -o w --channels 50", 1, "no network of 50 channels and 8 blocks")]
#[case("train hex:4 -o w --blocks 64", 1, "must fit in 2 MiB")]
#[case("train hex:4 -o far/w", 1, "cannot write far/w.run")]
#[case("train -o w --status", 1, "there is no training run at w.run")]
#[case("train -o w", 2, "GAME")]
fn a_run_that_cannot_be_is_refused(#[case] line: &str, #[case] status: i32, #[case] cause: &str) {
    let sandbox = Sandbox::new();
    sandbox.run(line).fails_with(status, cause);
    assert!(!sandbox.path("w").exists());
}

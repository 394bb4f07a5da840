//! Playing at the prompt, through a pipe.

use rstest::rstest;
use serde_json::{Value, json};

use crate::program::*;
use crate::support::*;

fn saved(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read("g.json")).unwrap()
}

fn moves_after(line: &str, input: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.feed(&format!("play {line} --save g.json"), input).ok();
    strings(&saved(&sandbox)["moves"]).join(" ")
}

#[test]
fn two_people_play_every_game_to_its_end() {
    for game_type in hexkin::registry().games() {
        let game = random_game(&hexkin::registry().rules_near(game_type.name(), 20).unwrap(), 5);
        let record = serde_json::to_value(hexkin::Record::of(&game)).unwrap();
        let sandbox = Sandbox::new();
        let line = format!("play {} --second human --save g.json", game.rules().spec());
        let screen = sandbox.feed(&line, &strings(&record["moves"]).join("\r\n")).ok();
        assert_eq!(saved(&sandbox), record);
        assert!(
            screen.contains(&hexkin::draw::result_text(&game)) && !screen.contains('\x1b'),
            "{screen}"
        );
    }
}

#[test]
fn computers_repeat_their_games_only_with_a_seed() {
    let play = |seed: &str| moves_after(&format!("hex:7 --first easy --second easy {seed}"), "");
    assert_eq!(play("--seed 1"), play("--seed 1"));
    assert_ne!(play(""), play(""));
}

#[test]
fn a_refused_move_says_why_and_asks_again() {
    let ran = Sandbox::new().feed("play hex:3 --second human", "a1\na1\nz9\nundoo\nb2\nmoves\n");
    for message in ["move 2, 'a1': a1 is taken", "there is no cell 'z9'", "try undo"] {
        assert!(ran.err.contains(message), "{ran:?}");
    }
    assert!(ran.ok().contains("hex:3 a1 b2\n"));
}

#[rstest]
#[case("a1 swap b2", "a1 swap b2")]
#[case("a1 b2 undo c3", "a1 c3")]
#[case("a1 b2 undo undo undo redo", "a1")]
#[case("a1 b2 undo c3 redo", "a1 c3")]
#[case("a1 resign undo hint rules help b1", "a1 b1")]
#[case("a1 quit b2", "a1")]
fn commands_between_people(#[case] typed: &str, #[case] moves: &str) {
    assert_eq!(moves_after("hex:3 --second human", &typed.replace(' ', "\n")), moves);
}

#[test]
fn undo_and_redo_stop_at_the_humans_own_turn() {
    let line = "hex:5,swap=off --second easy --seed 1";
    let played = moves_after(line, "a1\n");
    assert_eq!(played.split(' ').count(), 2);
    assert_eq!(moves_after(line, "a1\nundo\n"), "");
    assert_eq!(moves_after(line, "a1\nundo\nredo\n"), played);
    let opening = "hex:5 --first easy --second human --seed 1";
    assert_eq!(moves_after(opening, "undo\n"), moves_after(opening, ""));
}

#[test]
fn a_hint_names_a_winning_move_and_save_writes_a_file() {
    let sandbox = Sandbox::new();
    let screen = sandbox.feed("play hex:3 a1 b1 a2 b2", "hint\nsave g.json\n").ok();
    assert!(screen.contains("Try a3 (your chance: proved win)"), "{screen}");
    assert_eq!(saved(&sandbox)["moves"], json!(["a1", "b1", "a2", "b2"]));
}

/// The arguments of the command that a farewell offers.
fn resume_line(farewell: &str) -> &str {
    &farewell[farewell.rfind(" play ").expect(farewell)..]
}

#[test]
fn the_end_of_input_saves_the_game_and_says_how_to_resume() {
    let sandbox = Sandbox::new();
    let left = sandbox.feed("play y:5 --second human", "a1\nb2\n");
    let resumed = sandbox.feed(resume_line(&left.err), "c1\nmoves\n");
    assert_eq!(resumed.err, left.err);
    assert!(resumed.ok().contains("y:5 a1 b2 c1\n"));
}

#[cfg(unix)]
#[rstest]
#[case::waiting_for_a_person("human")]
#[case::while_the_computer_thinks("mcts:time=1h")]
fn ctrl_c_loses_nothing(#[case] opponent: &str) {
    use std::io::{BufRead, BufReader};
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn(&format!("play hex f6 --second {opponent} --save g.json"));
    let mut screen = BufReader::new(child.stdout.take().unwrap());
    screen.read_line(&mut String::new()).unwrap();
    let ran = interrupt(child);
    assert!(resume_line(&ran.err).starts_with(" play g.json --first human --second "), "{ran:?}");
    assert_eq!(saved(&sandbox)["moves"], json!(["f6"]));
}

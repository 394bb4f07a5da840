//! The puzzle rating, and mistakes that come back.

use serde_json::json;

use crate::program::*;

const PUZZLES: &str = "learn y:5 --puzzles --seed 1";

fn only_tried_puzzle(sandbox: &Sandbox) -> serde_json::Value {
    let files: Vec<_> =
        std::fs::read_dir(sandbox.path("hexkin/practice")).unwrap().map(Result::unwrap).collect();
    assert_eq!(files.len(), 1);
    serde_json::from_slice(&std::fs::read(files[0].path()).unwrap()).unwrap()
}

#[test]
fn a_missed_puzzle_costs_rating_once_and_comes_back_until_it_is_solved() {
    let sandbox = Sandbox::new();
    let first = sandbox.feed(PUZZLES, "hint\n");
    let tried = only_tried_puzzle(&sandbox);
    let expected =
        1.0 / (1.0 + 10f64.powf((tried["difficulty"].as_f64().unwrap() - 1000.0) / 400.0));
    let rating = format!("Your puzzle rating is {:.0}.", 1000.0 - 60.0 * expected);
    assert!(first.err.contains(&rating) && !first.out.contains("your mistakes"), "{first:?}");

    let second = sandbox.feed(PUZZLES, &format!("{}\n", tried["solution"].as_str().unwrap()));
    assert!(second.err.contains(&rating), "{second:?}");
    assert!(unwrapped(&second.ok()).contains("You missed this one before."));
    assert!(!sandbox.feed(PUZZLES, "").ok().contains("your mistakes"));
}

#[test]
fn a_win_that_was_thrown_away_becomes_a_puzzle_once_the_game_is_reviewed() {
    let sandbox = Sandbox::new();
    sandbox.feed("play hex:3,swap=off --second human", "b2\nb1\nc3\nc1\na1\na2\n").ok();
    let screen = || unwrapped(&sandbox.feed("learn hex:4 --puzzles", "").ok());
    assert!(!screen().contains("your mistakes"));
    sandbox.run("review").ok();
    assert!(screen().contains("In one of your games you played c3 here, as blue."));
}

/// The files are in version 1.
#[test]
fn a_strong_solver_gets_the_harder_puzzles() {
    let sandbox = Sandbox::new();
    let list = || sandbox.run("learn hex:6 --puzzles --seed 1 --list").ok();
    let before = list();
    std::fs::create_dir_all(sandbox.path("hexkin/practice")).unwrap();
    for time in 0..20 {
        let record = json!({"game": "hex:3", "moves": ["a1"]});
        let tried = json!({"format": 1, "time": time, "record": record, "solution": "b2", "difficulty": 2500, "was_solved": true, "is_solved": true});
        sandbox.write(&format!("hexkin/practice/{time}.json"), tried.to_string());
    }
    let easy = |list: &str| {
        list.split_once("easy (0 of ")
            .map_or(0, |(_, rest)| rest.split(' ').next().unwrap().parse().unwrap())
    };
    let after = list();
    assert!(
        easy(&after) < easy(&before)
            && after.lines().last().unwrap()[3..] == before.lines().last().unwrap()[3..],
        "{before}{after}"
    );
}

#[rstest::rstest]
fn another_set_follows_the_last_puzzle(
    #[values("learn y:4 --puzzles", "puzzle y:4 --play")] line: &str,
) {
    let sandbox = Sandbox::new();
    let ran = sandbox.feed(&format!("{line} --seed 1"), &"next\n".repeat(14));
    assert!(
        ran.out.matches("Lesson 1 of").count() > 1 && !ran.err.contains("last exercise"),
        "{ran:?}"
    );
    assert_eq!(ran.out.matches("Exercise").count(), 15, "{ran:?}");
}

#[test]
fn the_last_words_count_the_puzzles_of_every_set() {
    let sandbox = Sandbox::new();
    sandbox.feed(PUZZLES, "hint\n");
    let solution = only_tried_puzzle(&sandbox)["solution"].as_str().unwrap().to_owned();
    let ran = Sandbox::new().feed(PUZZLES, &format!("{solution}\n{}", "next\n".repeat(14)));
    assert!(ran.out.matches("Lesson 1 of").count() > 1, "{ran:?}");
    assert!(ran.err.contains("You have solved 1 of"), "{ran:?}");
}

#[test]
fn every_damaged_puzzle_is_accounted_for() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("hexkin/practice")).unwrap();
    (0..3).for_each(|number| sandbox.write(&format!("hexkin/practice/{number}.json"), "{"));
    let ran = sandbox.feed(PUZZLES, "");
    assert!(
        unwrapped(&format!("{}{}", ran.out, ran.err)).contains("and 2 more files like it"),
        "{ran:?}"
    );
}

//! The history, ratings, reviews and the analysis board, as users run them.

use std::io::Write;

use serde_json::{Value, json};

use crate::program::*;
use crate::support::*;

const LOSE: &str = "a1\nresign\n";
/// Blue's opening wins, and its a1 throws that away.
const THROWN: &str = "(;FF[4]GM[11]SZ[4]HK[hex:4,swap=off]PB[Ann <i>]PW[Bob];B[c2]C[My <b>plan];W[b3];B[a1]C[Hmm];W[c3];B[a4];W[a3];B[d3];W[d2])";
const QUICK: &str = "--player medium --seed 1";

fn field(list: &Value, name: &str) -> Value {
    list.as_array().unwrap().iter().map(|entry| entry[name].clone()).collect()
}

fn history(sandbox: &Sandbox) -> Value {
    sandbox.run("history --json").json()
}

#[test]
fn only_an_unaided_game_against_a_level_is_rated() {
    let sandbox = Sandbox::new();
    assert_eq!(history(&sandbox), json!({"format": 1, "games": [], "ratings": []}));
    for (flags, input) in [
        ("--second level:2", LOSE),
        ("--second level:2", "hint\na1\nresign\n"),
        ("--second level:2", "b1\nundo\na1\nresign\n"),
        ("--second level:2 a1 b1", "resign\n"),
        ("--second level:2,sims=5", LOSE),
        ("--second easy", "a1\n"),
    ] {
        sandbox.feed(&format!("play hex:6,swap=off {flags}"), input).ok();
    }
    let found = history(&sandbox);
    assert_eq!(
        field(&found["games"], "unrated"),
        json!(["unfinished", "opponent", "position", "undo", "hint", null])
    );
    let rating = &found["ratings"][0];
    assert_eq!((&rating["game"], &rating["games"]), (&json!("hex"), &json!(1)));
    assert!(
        rating["rating"].as_f64().unwrap() < 550.0 && rating["deviation"].as_f64().unwrap() < 500.0
    );

    let offer = format!("Try level {} next", rating["level"]);
    assert!(sandbox.run("play hex:5 --level 9").ok().contains(&offer));
    assert!(
        sandbox.run("play hex:5").ok().contains(&format!("You against Level {}", rating["level"]))
    );
    assert!(!sandbox.run("play y:5 --level 9").ok().contains("Try level"));
    assert!(sandbox.feed("history 6", "").ok().contains("After move 3 of 3: resign"));
    sandbox.run("history 7").fails_with(1, "the history has 6");
}

#[test]
fn a_game_counts_with_the_rating_that_it_notes_for_its_opponent() {
    let sandbox = Sandbox::new();
    sandbox.feed("play hex:6,swap=off --second level:2", LOSE).ok();
    let file =
        std::fs::read_dir(sandbox.path("hexkin/games")).unwrap().next().unwrap().unwrap().path();
    let saved = std::fs::read_to_string(&file).unwrap();
    assert!(saved.contains(r#""opponent_rating":550.0"#), "{saved}");
    let rating = || history(&sandbox)["ratings"][0]["rating"].as_f64().unwrap();
    let after_a_weak_one = rating();
    std::fs::write(&file, saved.replace("550.0", "2000")).unwrap();
    assert!(rating() > after_a_weak_one + 300.0);
}

#[test]
fn resuming_keeps_a_game_rated_unless_it_had_a_hint_or_another_opponent() {
    for (input, flags, unrated) in [
        ("a1\n", "", json!(null)),
        ("a1\nhint\n", "", json!("hint")),
        ("a1\n", "--second level:9", json!("position")),
    ] {
        let sandbox = Sandbox::new();
        sandbox.feed("play hex:6,swap=off --second beginner", input).ok();
        sandbox.feed(&format!("play --resume {flags}"), "resign\n").ok();
        assert_eq!(field(&history(&sandbox)["games"], "unrated"), json!([unrated]));
    }
}

#[test]
fn even_starts_a_game_against_the_offered_level() {
    let sandbox = Sandbox::new();
    sandbox.feed("play hex:6,swap=off --second level:2", "even\na1\nresign\neven\nresign\n").ok();
    let games = &history(&sandbox)["games"];
    assert_eq!(field(games, "second"), json!(["human", "level:2"]));
    assert_eq!(games[0]["unrated"], "unplayed");
    assert_eq!(field(games, "rated"), json!([false, true]));
}

#[cfg(unix)]
#[test]
fn programs_at_once_lose_no_game_and_a_damaged_file_costs_only_itself() {
    let sandbox = Sandbox::new();
    let mut children: Vec<_> =
        (0..4).map(|_| sandbox.spawn("play y:8,swap=off --second beginner")).collect();
    children
        .iter_mut()
        .for_each(|child| child.stdin.take().unwrap().write_all(LOSE.as_bytes()).unwrap());
    children.into_iter().for_each(|child| _ = Ran::of(child.wait_with_output().unwrap()).ok());
    let whole = history(&sandbox);
    assert_eq!(whole["ratings"][0]["games"], 4);

    std::fs::write(whole["games"][0]["file"].as_str().unwrap(), "{\"game\":\"y:4").unwrap();
    sandbox.write("hexkin/games/illegal.json", r#"{"game":"y:4","moves":["a1","a1"]}"#);
    let ran = sandbox.run("history --json");
    assert_eq!(ran.err.matches("passing over").count(), 1);
    assert_eq!(ran.json()["ratings"][0]["games"], 3);
    assert_eq!(
        sandbox.run(&format!("review {QUICK} --json")).json()["conceded"]["by"],
        "resignation"
    );
}

#[cfg(unix)]
#[test]
fn a_game_of_the_first_release_is_listed_and_never_rated() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("hexkin/games")).unwrap();
    std::fs::copy(data("stored/1/unfinished.json"), sandbox.path("hexkin/games/old.json")).unwrap();
    sandbox.feed("play --resume", "resign\n").ok();
    assert_eq!(field(&history(&sandbox)["games"], "unrated"), json!(["unknown"]));
}

#[test]
fn a_review_is_written_with_the_better_line_and_the_owners_comments() {
    let sandbox = Sandbox::new();
    sandbox.run("review").fails_with(1, "no game has been played");
    sandbox.write("game.sgf", THROWN);
    let review = sandbox.run(&format!("review game.sgf {QUICK} --output once.sgf --json")).json();
    let (mistake, once) = (&review["mistakes"][0], sandbox.read("once.sgf"));
    assert!(mistake["number"] == 3 && mistake["line"].as_array().unwrap().len() > 2, "{review}");
    let better =
        format!("(;B[{}]C[[review\\] This keeps 100%.]", mistake["better"].as_str().unwrap());
    for part in ["C[My <b>plan]", "C[Hmm\n[review\\] Ann <i> played a1", "BM[2]", &better] {
        assert!(once.contains(part), "{part}: {once}");
    }
    sandbox.run(&format!("review once.sgf {QUICK} --output twice.sgf")).ok();
    assert_eq!(sandbox.read("twice.sgf"), once);

    sandbox.run(&format!("review game.sgf {QUICK} --output page.html")).ok();
    let page = sandbox.read("page.html");
    assert!(page.contains("My &lt;b&gt;plan") && page.contains("Move 3: Ann &lt;i&gt; played a1"));
    assert!(["<i>", "<script", "src=", "href=\"http"].iter().all(|part| !page.contains(part)));
    assert_eq!(sandbox.read("game.sgf"), THROWN);
    sandbox.run("review game.sgf --output x.txt").fails_with(1, ".sgf or .html");
}

#[test]
fn an_archive_is_summed_up_by_player_and_a_bad_game_costs_only_itself() {
    let sandbox = Sandbox::new();
    let other = THROWN.replace("Ann <i>", "Cy");
    sandbox.write("club.sgf", format!("{THROWN}\n(;FF[4]GM[11]SZ[4];B[z9])\n{other}"));
    let ran = sandbox.run(&format!("review club.sgf --all {QUICK} --json --output all.sgf"));
    let players = &serde_json::from_str::<Value>(&ran.out).unwrap()["players"];
    ran.fails_with(1, "1 of 3 games");
    assert_eq!(field(players, "name"), json!(["Bob", "Ann <i>", "Cy"]));
    assert_eq!(
        [field(players, "wins"), field(players, "blunders")],
        [json!([2, 0, 0]), json!([0, 1, 1])]
    );
    assert_eq!(json_lines(&sandbox.run("replay all.sgf --json").ok()).len(), 2);
}

#[test]
fn a_study_finds_the_mistake_and_changes_no_file_until_it_is_saved() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", THROWN);
    let ran = sandbox.feed("study game.sgf", "start\nmistake\nback\nc3\ncomment Better\n");
    assert!(
        ran.out.contains("a1 throws away a won game") && ran.err.contains("study --resume"),
        "{ran:?}"
    );
    assert_eq!(sandbox.read("game.sgf"), THROWN);

    let ran = sandbox.feed("study --resume", "save\n");
    assert!(ran.out.contains("| Better") && ran.err.is_empty(), "{ran:?}");
    assert!(
        sandbox.read("game.sgf").contains("(;B[c3]C[Better])")
            && !sandbox.path("game.sgf.~1~").exists()
    );
    sandbox.run("study --resume").fails_with(1, "no unsaved study");
    let opened = sandbox.run("study game.sgf --after 2").ok();
    assert!(opened.contains("After move 2 of 8") && opened.contains("Next: a1, c3"), "{opened}");
    sandbox.run("study game.sgf --after 9").fails_with(1, "the game has 8");
}

#[test]
fn a_study_never_replaces_an_archive_with_one_game() {
    let (sandbox, two) = (Sandbox::new(), THROWN.repeat(2));
    sandbox.write("two.sgf", &two);
    let ran = sandbox.feed("study two.sgf --after 1", "a1\nsave two.sgf\nsave none/x.sgf\nsave\n");
    assert!(
        ran.err.contains("holds other games too") && ran.err.contains("cannot write"),
        "{ran:?}"
    );
    assert!(sandbox.read("two.sgf") == two && sandbox.read("hex-1.sgf").contains("W[a1]"));
}

#[test]
fn a_resumed_study_still_knows_the_archive_that_it_came_from() {
    let (sandbox, two) = (Sandbox::new(), THROWN.repeat(2));
    sandbox.write("two.sgf", &two);
    sandbox.feed("study two.sgf", "comment mine\nquit\n").ok();
    let ran = sandbox.feed("study two.sgf --resume", "comment\nsave two.sgf\nquit\n");
    assert!(ran.out.contains("mine") && ran.err.contains("holds other games too"), "{ran:?}");
    assert_eq!(sandbox.read("two.sgf"), two);
}

#[test]
fn saving_one_study_leaves_the_notice_of_another() {
    let sandbox = Sandbox::new();
    sandbox.write("club.sgf", "(;GM[11]SZ[4];B[c3];W[b2])");
    let typed = "c3\ncomment mine\nexplore\nopen 1\ncomment theirs\nsave\nquit\n";
    let ran = sandbox.feed("study hex:4 --archive club.sgf", typed);
    assert_eq!(ran.err.matches("Your unsaved study is kept").count(), 1, "{ran:?}");
}

#[test]
fn mistakes_are_played_again_and_a_position_is_played_out() {
    let sandbox = Sandbox::new();
    sandbox.write("game.sgf", THROWN);
    let out =
        sandbox.feed("review game.sgf --retry", "best\nb1\ncontinue\nc3\ncontinue\ndiscard\n").ok();
    for words in ["blue played a1 here", "no, b1 is met by", "right, c3", "a good move in 1 of 1"] {
        assert!(out.contains(words), "{words}: {out}");
    }
    sandbox.feed("study game.sgf --after 2", "play beginner\nd4\nresign\nstudy\nsave\n").ok();
    assert!(sandbox.read("game.sgf").contains("(;B[d4]"));
    assert_eq!(field(&history(&sandbox)["games"], "unrated"), json!(["position"]));
}

#[test]
fn a_reviewed_game_opens_with_its_review_and_says_whose_it_is() {
    let sandbox = Sandbox::new();
    let game = "hex:9,swap=off d4 a1 c5";
    let study = || sandbox.feed(&format!("study {game}"), "discard\n").ok();
    assert!(!study().contains("saved review"));
    sandbox.run(&format!("review {game} --player mcts:sims=30,weights=none")).ok();
    assert!(
        study().contains("a saved review by mcts:sims=30,weights=none, which had other weights.")
    );
    sandbox.run(&format!("review {game} --player mcts:sims=30")).ok();
    assert!(study().contains("a saved review by mcts:sims=30."));

    let files: Vec<_> =
        std::fs::read_dir(sandbox.path("hexkin/reviews")).unwrap().map(Result::unwrap).collect();
    assert_eq!(files.len(), 1);
    // No search would say this, so it can only come from the file, which is in version 1.
    let position = |best: &str, chance: f64| json!({"best": best, "chance": chance, "proved": false, "sims": 1_000_000_000});
    let positions =
        [position("d4", 0.5), position("a1", 0.5), position("g7", 0.5), position("g7", 0.07)];
    let kept =
        json!({"format": 1, "of": game, "player": "hard", "weights": null, "positions": positions});
    std::fs::write(files[0].path(), kept.to_string()).unwrap();
    let screen = study();
    assert!(screen.contains("c5 is a blunder (-43%); g7 was better."), "{screen}");
    std::fs::write(files[0].path(), "{").unwrap();
    assert!(study().contains("Warning: passing over"));
}

#[test]
fn a_timed_game_has_the_clocks_in_its_sgf() {
    let sandbox = Sandbox::new();
    sandbox.feed("play hex:5 --second human --clock 5+60 --save game.sgf", "a1\nb2\n").ok();
    let sgf = sandbox.read("game.sgf");
    for tag in ["B[a1]BL[", "W[b2]WL["] {
        let seconds: f64 =
            sgf.split_once(tag).expect(&sgf).1.split(']').next().unwrap().parse().unwrap();
        assert!(300.0 < seconds && seconds <= 360.0, "{sgf}");
    }
}

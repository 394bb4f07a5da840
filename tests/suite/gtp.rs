//! hexkin as an engine.

use std::io::{BufRead, BufReader, Write};

use hexkin::Rng;
use rstest::rstest;

use crate::program::Sandbox;
use crate::support::game;

/// The replies to commands that are apart by semicolons.
fn replies(game: &str, commands: &str) -> Vec<String> {
    replies_in(&Sandbox::new(), game, commands)
}

fn replies_in(sandbox: &Sandbox, game: &str, commands: &str) -> Vec<String> {
    let line = format!("gtp {game} --player mcts:sims=200 --seed 1");
    let out = sandbox.feed(&line, &(commands.replace("; ", "\n") + "\n")).ok();
    out.strip_suffix("\n\n")
        .unwrap()
        .split("\n\n")
        .map(|reply| reply.trim_end().to_owned())
        .collect()
}

/// The board after some commands, none of which may fail, as rows of `X`, `O` and `.`.
fn board(commands: &str) -> String {
    let replies = replies("hex:3", &format!("{commands}; showboard"));
    assert!(replies.iter().all(|reply| reply.starts_with('=')), "{replies:?}");
    let rows = replies
        .last()
        .unwrap()
        .lines()
        .filter(|line| line.trim_start().starts_with(['1', '2', '3']));
    rows.map(|row| row.replace(|c| !"XO.".contains(c), "")).collect::<Vec<_>>().join("/")
}

#[test]
fn it_speaks_version_two() {
    let commands = "1 protocol_version; # nothing; ; 22\tNAME # a comment\r; known_command undo; known_command fly; \
        7 fly; undo; play black; play green a1; play b z99; boardsize 0; final_score; komi 0.5; \
        time_settings 60 0 0; time_left w 5 x; quit; name";
    let expected = [
        "=1 2",
        "=22 hexkin",
        "= true",
        "= false",
        "?7 unknown command",
        "? cannot undo",
        "? syntax error",
        "? syntax error",
        "? illegal move",
        "? unacceptable size",
        "? cannot score",
        "=",
        "=",
        "? syntax error",
        "=",
    ];
    assert_eq!(replies("hex", commands), expected);
}

#[test]
fn the_cause_of_a_fixed_error_goes_to_standard_error() {
    let ran = Sandbox::new().feed("gtp hex:3", "play b a1\nplay w a1\n");
    assert!(ran.err.contains("play: illegal move: a1 is taken"), "{ran:?}");
    assert_eq!(ran.ok(), "= \n\n? illegal move\n\n");
}

#[test]
fn every_listed_command_is_known_and_an_endless_line_is_refused() {
    let listed = replies("y:3", "list_commands").remove(0);
    let asked: Vec<String> =
        listed[2..].lines().map(|name| format!("known_command {name}")).collect();
    assert!(
        asked.len() > 15 && replies("y:3", &asked.join("; ")).iter().all(|reply| reply == "= true")
    );
    let long = replies("y:3", &format!("name {}; name", "x".repeat(200_000)));
    assert_eq!(long, ["? a line may have 65536 bytes at most", "= hexkin"]);
}

#[rstest]
#[case::boardsize_clears("play b a1; boardsize 3 3", ".../.../...")]
#[case::oblong("boardsize 2 3; play b b3", "../../.X")]
#[case::any_order("play w a1; play w b1; play b c3; play b a2; undo", "OO./.../..X")]
#[case::past_the_end("play b a1; play b a2; play b a3; play w c1; undo; undo", "X../X../...")]
#[case::old_swap_is_of_sides("play black a2; play white swap-pieces; play white c3", ".../X../..O")]
#[case::swap_of_pieces("play black a2; play white swap-pieces; play black c3", ".O./.../..X")]
#[case::undoing_a_swap("play b b2; genmove w; undo", ".../.X./...")]
#[case::new_hexgui_does_not_undo_a_swap(
    "hexgui-analyze_commands; clear_board; play b b2; genmove w; undo",
    ".../.../..."
)]
#[case::whole_game("play w a1; play-game a2 swap-pieces c3 b1; undo", ".../X../..O")]
#[case::pie_rule_off_after_a_swap("play-game a2 swap c3; param_game allow_swap 0", ".../X../..O")]
fn the_board_follows_the_controller(#[case] commands: &str, #[case] expected: &str) {
    assert_eq!(board(commands), expected);
}

#[rstest]
#[case("hex:3", "play black b2; genmove white", "= swap-sides")]
#[case(
    "hex:2",
    "play black b1; play white swap-pieces; play white a2; reg_genmove black; genmove black",
    "= b2"
)]
#[case("hex:2", "clear_board; play white b1; play black b2; play white a1; final_score", "= W+")]
#[case("hex:2", "play b a1; play w swap; play w b1; play b a2; final_score", "= B+")]
#[case("hex:1", "genmove b; genmove w", "= resign")]
#[case("hex:3", "play b b2; param_dfpn use_guifx 1; dfpn-solve-state white", "= black")]
#[case("nex:2", "play b a1; play neutral a2; play neutral b1; play w b2; genmove b", "= b1+a2/a1")]
#[case("hex:2", "play b a1; play w b1; hexkin-chances black", "= a2 100")]
#[case("hex:1", "play b a1; play w resign; final_score", "= B+")]
#[case("hex:1", "play b a1; play w resign; undo; final_score", "= B+")]
#[case("hex:2", "play b a1; all_legal_moves", "= b1 a2 b2 swap-sides resign")]
#[case("hex:2", "play b a1; param_game allow_swap 0; all_legal_moves", "= b1 a2 b2 resign")]
#[case(
    "hex:3,swap=off",
    "param_game allow_swap 1; boardsize 4; param_game",
    "= \n[bool] allow_swap 1"
)]
#[case("hex:3,swap=off", "play b b2; param_game allow_swap 1; genmove w", "= swap-sides")]
#[case("hex:2", "play-game a1 a1", "? illegal move")]
#[case("hex:2", "play-game b2 a1; play-game a1 a1; all_legal_moves", "= b1 a2 resign")]
#[case("hex:2", "time_settings 60 0 0; time_left w 2.5; time_left", "= Black: 60, White: 2.5")]
#[case("hex:2", "time_settings 0 1 0; time_left b 1 1; time_left b", "= inf")]
fn it_answers(#[case] game: &str, #[case] commands: &str, #[case] expected: &str) {
    assert_eq!(replies(game, commands).last().unwrap(), expected);
}

#[rstest]
#[case("loadsgf a.sgf; all_legal_moves", "= b2 resign")]
#[case("loadsgf a.sgf 1; all_legal_moves", "= a2 b2 resign")]
#[case("loadsgf a.sgf 9; undo; undo; all_legal_moves", "= b1 a2 b2 resign")]
#[case("loadsgf a.sgf 0; undo", "? cannot undo")]
#[case("loadsgf a.sgf x", "? syntax error")]
#[case("loadsgf missing.sgf", "? cannot load file")]
#[case("loadsgf y.sgf", "? cannot load file")]
#[case("loadsgf misere.sgf", "? cannot load file")]
fn it_loads_a_game(#[case] commands: &str, #[case] expected: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;GM[11]SZ[2]AW[a1];B[b1](;W[a2])(;W[b2]))");
    sandbox.write("y.sgf", "(;GM[y]SZ[2])");
    sandbox.write("misere.sgf", "hex:2,misere=on a1");
    assert_eq!(replies_in(&sandbox, "hex", commands).last().unwrap(), expected);
}

#[test]
fn benzenes_referee_gets_its_own_word_for_a_swap_and_a_log() {
    let sandbox = Sandbox::new();
    let commands = "play b b2; genmove w; play w a1; all_legal_moves";
    let replies = replies_in(&sandbox, "hex:3 --logfile-name a.log", commands);
    assert_eq!(replies[1..], ["= swap-pieces", "=", "= b1 c1 a2 c2 a3 b3 c3 resign"]);
    assert!(sandbox.read("a.log").starts_with("play b b2\n= \n\ngenmove w\n= swap-pieces\n\n"));
}

#[rstest]
fn a_search_ends_when_it_is_told_to(
    #[values("genmove b\n# interrupt\n", "time_left b 1 50\ngenmove b\n")] input: &str,
) {
    let out = Sandbox::new().feed("gtp hex --player mcts:time=1h", input).ok();
    assert!(
        hexkin::registry()
            .rules("hex")
            .unwrap()
            .board()
            .cell(out.split_whitespace().last().unwrap())
            .is_ok()
    );
}

#[rstest]
fn it_plays_itself_through_a_match(
    #[values("hex:3x4", "y:4", "havannah:3", "pex:2", "atoll:5", "nex:3")] game: &str,
) {
    let engine = format!("gtp:\"{}\" gtp {game} --player easy", env!("CARGO_BIN_EXE_hexkin"));
    let result = Sandbox::new()
        .run(&format!("match {game} '{engine}' '{engine}' --games 6 --seed 1 --json"))
        .json();
    assert_eq!((&result["games"], &result["forfeited"]), (&6.into(), &serde_json::json!([])));
    assert!(result["time"][1]["moves"].as_u64() > Some(0));
}

#[rstest]
fn every_line_of_nonsense_gets_one_reply(#[values("hex:3", "nex:3", "havannah:2")] game: &str) {
    let commands = [
        "play",
        "play",
        "play",
        "genmove",
        "undo",
        "boardsize",
        "time_left",
        "time_settings",
        "hexkin-chances",
        "final_score",
        "showboard",
        "play-game",
        "param_game allow_swap",
        "all_legal_moves",
        "é",
    ];
    let words = [
        "b",
        "w",
        "b",
        "w",
        "neutral",
        "a1",
        "b2",
        "a2",
        "a1/b1",
        "swap",
        "swap-pieces",
        "pass",
        "resign",
        "0",
        "3",
        "-1",
        "1e9",
        "nan",
    ];
    let mut rng = Rng::new(1);
    let mut line = || {
        format!(
            "{} {}",
            rng.pick(&commands).unwrap(),
            (0..rng.below(4)).map(|_| rng.pick(&words).unwrap()).collect::<Vec<_>>().join(" ")
        )
    };
    let lines: Vec<String> = (0..3000).map(|_| line()).collect();
    let replies = replies(game, &lines.join("; "));
    assert!(replies.len() == 3000 && replies.iter().all(|reply| reply.starts_with(['=', '?'])));
}

/// The fields of each `info` in a report: the move, its visits, its win rate and its line.
fn infos(report: &str) -> Vec<(&str, u64, f64, Vec<&str>)> {
    let infos = report.split("info ").skip(1).enumerate().map(|(order, info)| {
        let words: Vec<&str> = info.split_whitespace().collect();
        let after = |key| &words[words.iter().position(|word| *word == key).unwrap() + 1..];
        assert_eq!(after("order")[0], order.to_string());
        let (visits, winrate) = (after("visits")[0].parse(), after("winrate")[0].parse());
        (after("move")[0], visits.unwrap(), winrate.unwrap(), after("pv").to_vec())
    });
    infos.collect()
}

#[rstest]
fn a_live_analysis_goes_on_until_the_next_line(
    #[values("hex:9", "nex:7")] spec: &str,
    #[values("mcts:sims=1", "mcts:sims=1,weights=none")] player: &str,
) {
    let sandbox = Sandbox::new();
    let mut engine = sandbox.spawn(&format!("gtp {spec} --player {player} --threads 1"));
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    writeln!(input, "7 kata-analyze b interval 1 ownership true maxmoves 3").unwrap();
    assert_eq!(lines.next().unwrap(), "=7");

    // The player's own budget does not end it, and its lines grow.
    let is_deep =
        |report: &String| matches!(&infos(report)[0], (_, 50.., _, line) if line.len() > 1);
    let report = lines.find(is_deep).unwrap();
    assert!(infos(&report).len() <= 3);
    for (mv, _, winrate, line) in infos(&report) {
        assert!(line[0] == mv && (0.0..=1.0).contains(&winrate), "{report}");
        game(spec).play_all(line).unwrap();
    }
    writeln!(input, "name").unwrap();
    drop(input);
    let rest: Vec<String> = lines.skip_while(|line| line.starts_with("info")).collect();
    assert_eq!(rest, ["", "= hexkin", ""]);
    assert!(engine.wait().unwrap().success());
}

#[rstest]
#[case("kata-analyze 10", "=\ninfo move a2 visits N winrate 1.0000 scoreLead 0 order 0 pv a2")]
#[case("lz-analyze black 10", "=\ninfo move a2 visits N winrate 10000 order 0 pv a2")]
#[case(
    "gogui-gfx-analyze black",
    "gogui-gfx:\nkata\ninfo move a2 visits N winrate 1.0000 scoreLead 0 order 0 pv a2|= 100% after a2"
)]
#[case("play b a2; kata-analyze; stop", "=|=|=")]
#[case("kata-analyze soon", "? syntax error")]
#[case("kata-analyze avoid b a1 1", "? avoid is not supported")]
fn each_board_gets_its_own_kind_of_report(#[case] commands: &str, #[case] expected: &str) {
    let replies = replies("hex:2", &format!("play-game a1 b1; {commands}"))[1..].join("|");
    let visits = replies.split("visits ").nth(1).and_then(|rest| rest.split(' ').next());
    assert_eq!(replies.replace(&format!("visits {}", visits.unwrap_or("")), "visits N"), expected);
}

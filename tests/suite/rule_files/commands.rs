//! Rule files on the command line.

use rstest::rstest;

use super::example_text;
use crate::program::{Sandbox, unwrapped};

fn with(name: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("My.toml", example_text(name));
    sandbox
}

#[rstest]
#[case("board My.toml:4 --json")]
#[case("show My.toml:4,swap=off a1 b2")]
#[case("show My.toml 4 a1")]
#[case("rules My.toml")]
#[case("solve My.toml:3")]
#[case("analyse My.toml:4 --player mcts:sims=50,weights=none")]
#[case("openings My.toml:2")]
#[case("match My.toml:4 random random --games 2")]
#[case("compare My.toml:3..4 --player random --games 2")]
#[case("play My.toml:3 --first random --second random")]
fn a_file_is_taken_wherever_a_game_is(#[case] line: &str) {
    assert!(with("rex").run(line).ok().contains("my@"));
}

#[test]
fn perft_counts_a_files_moves() {
    let sandbox = with("hex");
    assert_eq!(
        sandbox.run("perft My.toml:3 --depth 2").ok(),
        sandbox.run("perft hex:3 --depth 2").ok()
    );
}

#[rstest]
fn a_record_opens_after_its_file_has_changed_or_gone(#[values("json", "sgf")] ending: &str) {
    let sandbox = with("rex");
    sandbox.run(&format!("show My.toml:2 a1 b1 a2 --output game.{ending}")).ok();
    sandbox.write("My.toml", example_text("hex"));
    assert_eq!(sandbox.run("show My.toml:2 a1 b1 a2 --json").json()["winner"], "first");
    std::fs::remove_file(sandbox.path("My.toml")).unwrap();
    assert_eq!(sandbox.run(&format!("show game.{ending} --json")).json()["winner"], "second");
}

#[test]
fn a_game_is_resumed_and_a_run_is_reported_without_the_file() {
    let sandbox = with("rex");
    sandbox.feed("play My.toml:3 --second human", "a1\nquit\n").ok();
    let result = sandbox
        .run("match My.toml:3 random random --games 4 --seed 1 --save run.jsonl --json")
        .json();
    std::fs::remove_file(sandbox.path("My.toml")).unwrap();
    assert!(sandbox.feed("play --resume", "a1\nquit\n").ok().contains("my@"));
    assert_eq!(sandbox.run("report run.jsonl --json").json()["wins"], result["wins"]);
}

#[test]
fn a_record_names_no_path() {
    let sandbox = with("rex");
    sandbox.write("game.json", r#"{"game":"My.toml:3","moves":["a1"]}"#);
    sandbox.run("show game.json").fails_with(1, "unknown game");
}

#[test]
fn a_move_list_says_that_it_lacks_the_rules_and_reads_back_with_them() {
    let sandbox = with("rex");
    assert!(
        sandbox
            .run("show My.toml:3 a1 b2 --output game.moves")
            .err
            .contains("left out: the rule file")
    );
    sandbox.run("show game.moves").fails_with(1, "is the game of a rule file");
    assert_eq!(sandbox.run("show game.moves --game My.toml --json").json()["moves"][1], "b2");
}

#[test]
fn a_new_file_passes_the_check_and_is_never_overwritten() {
    let sandbox = Sandbox::new();
    sandbox.run("new trident --rules").ok();
    sandbox
        .write("trident.toml", sandbox.read("trident.toml").replace("size = 7", "sizes = [3, 5]"));
    assert!(sandbox.run("check trident.toml").ok().contains("passed every check"));
    sandbox.run("new trident --rules").fails_with(1, "exists already");
    sandbox.write("trident.toml", "size = 5\n[gaols]");
    sandbox
        .run("check trident.toml")
        .fails_with(1, "trident.toml, line 2, column 2: unknown key 'gaols'");
}

#[test]
fn the_check_fails_on_a_size_without_a_cell_and_warns_of_what_cannot_work() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "base = 'hex'\nsizes = [3, 5]\nboard.holes = 'd4'");
    sandbox.run("check a.toml").fails_with(1, "the Board check failed for a.toml:3");
    sandbox.write("b.toml", "base = 'hex:4'\nboard.holes = 'a3 b3 c3 d3'");
    let warnings = sandbox.run("check b.toml --json").json()["warnings"].to_string();
    assert!(
        warnings.contains("blue can never complete") && warnings.contains("cannot see how a4"),
        "{warnings}"
    );
}

#[test]
fn a_rule_sheet_has_a_diagram_for_each_way_to_win_and_keeps_text_as_text() {
    let sandbox = Sandbox::new();
    sandbox.write("a.toml", "base = 'havannah:4'\nby = '<script>'");
    sandbox.run("rules a.toml --output a.html").ok();
    let page = sandbox.read("a.html");
    assert_eq!(page.matches("<svg").count(), 5);
    assert!(["bridge", "fork", "ring"].iter().all(|way| page.contains(&format!("wins by {way}"))));
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script>"));
}

#[test]
fn very_many_openings_are_mapped_by_their_first_step() {
    let map = with("three-move-hex")
        .run("openings My.toml:9 --player mcts:sims=2,weights=none --json")
        .json();
    let moves = map["moves"].as_array().unwrap();
    assert!(map["is_sample"] == true && (1000..1100).contains(&moves.len()), "{}", moves.len());
}

#[test]
fn a_changed_goal_reads_as_one_of_a_plain_list() {
    let sandbox = Sandbox::new();
    sandbox.write("fork.toml", "base = 'havannah'\n[goals.fork]\ncount = 4");
    let text = unwrapped(&sandbox.run("rules fork.toml:5").ok());
    assert!(text.contains("(ring), or join any 4 sides, not counting corners (fork)."), "{text}");
}

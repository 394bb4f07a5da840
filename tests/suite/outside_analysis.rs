//! Outside engines in the place of the search.

use rstest::rstest;
use serde_json::json;

use crate::program::*;

/// The fields that KataHex prints (KataGomo's branch Hex2024, `cpp/command/gtp.cpp`), with its names for b2, a3 and c1
/// of `hex:11`. Among its moves are a pass, a rate in exponent form, and a move that it has only mirrored.
const REPORT: &str = "info move E20 visits 1500 utility 0.4 winrate 0.71 scoreMean 0 scoreStdev 0 scoreLead 0 prior 0.3 lcb 0.7 \
    utilityLcb 0.38 weight 1498.2 order 0 pv E20 D18 pass info move pass visits 9 winrate 1.2e-05 order 1 pv pass \
    info move F22 visits 40 utility -0.1 winrate 0.45 weight 40 isSymmetryOf E20 order 2 pv F22";

/// An engine that runs `analyse` when asked to, and ends that reply when the next command comes.
fn with_engine(command: &str, analyse: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    let script = format!(
        r#"echo started >> log
        while read -r line; do
            [ "$is_live" ] && echo; is_live=
            case "$line" in
                {command}*) echo =; is_live=yes; {analyse};;
                *-analyze*|*swap*) printf '? unknown command\n\n';;
                quit) exit;;
                *) printf '=\n\n';;
            esac
        done"#
    );
    sandbox.write("mock.sh", script);
    sandbox
}

const KATAHEX: &str = "--player 'gtp:cells=katahex time=2s sh mock.sh'";

#[test]
fn katahex_gives_the_moves_and_hexkin_adds_the_swap() {
    let sandbox = with_engine("kata-analyze", &format!("echo {REPORT}"));
    let found = sandbox.run(&format!("analyse hex:11 a1 {KATAHEX} --json")).json();
    let moves = found["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["move"], (100.0 * one["value"].as_f64().unwrap()).round()]));
    assert_eq!(
        moves.collect::<Vec<_>>(),
        [json!(["b2", 71.0]), json!(["c1", 45.0]), json!(["swap", 29.0])]
    );
    assert!(found["player"].as_str().unwrap().starts_with("gtp:"));
}

#[test]
fn an_engine_is_named_only_for_what_it_has_searched() {
    let ran = Sandbox::new().run("analyse hex:2 --player gtp:nosuch --json");
    assert!(ran.err.contains("is not asked for an opening"), "{ran:?}");
    assert_eq!(ran.json()["player"], "hard");

    let once = "[ -e asked ] && exit; touch asked; echo info move f6 visits 9999 winrate 0.6 pv f6";
    let review = "review hex:11,swap=off a1 --player 'gtp:sh mock.sh' --threads 1 --json";
    let found = with_engine("kata-analyze", once).run(review).json();
    assert_eq!(found["player"], "gtp:sh mock.sh, and then hard");
}

#[test]
fn leela_zeros_command_serves_too() {
    let sandbox = with_engine(
        "lz-analyze",
        "echo info move f6 visits 2000 winrate 6400 prior 900 order 0 pv f6",
    );
    let found = sandbox.run("analyse hex:11,swap=off a1 --player 'gtp:sh mock.sh' --json").json();
    assert_eq!(json!([found["moves"][0]["move"], found["moves"][0]["value"]]), json!(["f6", 0.64]));
}

#[rstest]
#[case::dies("kata-analyze", "exit", "died at 'kata-analyze white")]
#[case::hangs("kata-analyze", "sleep 1000", "gave no reply within 2s")]
#[case::floods("kata-analyze", "yes hello", "gave no reply within 2s")]
#[case::nonsense("kata-analyze", "echo info move E20 visits 5 winrate 7", "which is no analysis")]
#[case::a_taken_cell(
    "kata-analyze",
    "echo info move B22 visits 5 winrate 0.5",
    "which is no analysis"
)]
#[case::no_analysis("other", "true", "has neither kata-analyze nor lz-analyze")]
fn hexkin_takes_over_from_an_engine_that_fails(
    #[case] command: &str,
    #[case] analyse: &str,
    #[case] words: &str,
) {
    let ran =
        with_engine(command, analyse).run(&format!("analyse hex:11,swap=off a1 {KATAHEX} --json"));
    let said = unwrapped(&ran.err);
    assert!(said.contains(words) && said.contains("own search has taken over"), "{said}");
    assert_eq!(ran.json()["player"], "hard");
}

#[test]
fn a_study_says_so_and_goes_on() {
    let sandbox = with_engine("kata-analyze", "exit");
    let screen =
        sandbox.feed(&format!("study hex:3,swap=off b2 {KATAHEX}"), "back\ndiscard\n").ok();
    assert!(
        screen.contains("Warning: the engine 'sh' died") && screen.contains("Proved: blue wins"),
        "{screen}"
    );
    assert_eq!(sandbox.read("log"), "started\n");
}

#[test]
fn hexkin_itself_serves_as_an_outside_engine() {
    let engine = format!("gtp:\"{}\" gtp hex:4", env!("CARGO_BIN_EXE_hexkin"));
    let ran = run(&format!("review hex:4,swap=off c2 b3 a1 --player '{engine}' --json"));
    assert_eq!(ran.err, "");
    let review = ran.json();
    assert_eq!(json!([review["player"], review["mistakes"][0]["move"]]), json!([engine, "a1"]));
}

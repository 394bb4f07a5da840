//! What a comparison may claim: repeated games, changes of player, and the solver's word.

use std::collections::BTreeSet;

use hexkin::engine::{Choice, Control, Player, PlayerError, PlayerSpec, Solver};
use hexkin::lab::{Comparison, Contestant, Difference, Match, Runner};
use hexkin::{Game, Move, Rng};
use rstest::rstest;
use serde_json::{Value, json};

use crate::program::*;
use crate::support::*;

/// Opens with one of so many cells, and then plays as a hash of the moves so far says. The
/// game's spec is in the hash, so two copies of one game get different habits.
struct Habitual {
    openings: usize,
    rng: Rng,
    habits: u64,
}

impl Player for Habitual {
    fn choose(&mut self, game: &Game, _: &Control) -> Result<Choice, PlayerError> {
        let cells = game.moves().iter().flat_map(|mv| mv.cells()).map(|cell| cell.index() as u64);
        let mut key = game.rules().spec().to_string().len() as u64;
        for cell in cells {
            key = key.wrapping_mul(31).wrapping_add(cell);
        }
        let mv = match game.moves() {
            [] => self.rng.pick(&game.legal_moves()[..self.openings]),
            _ => game.position().random_move(&mut Rng::stream(self.habits, key)),
        };
        Ok(mv.unwrap().into())
    }
}

fn habitual(openings: usize, habits: u64) -> Contestant {
    Contestant::new("habitual", move |seed| Habitual { openings, rng: Rng::new(seed), habits })
}

/// With 1 and 5 openings, under half of the games are distinct. With 25, most runs have more.
#[rstest]
fn two_copies_of_a_game_do_not_differ_for_a_player_that_repeats_itself(
    #[values(1, 5, 25)] openings: usize,
) {
    let false_alarms = (0..200).filter(|&seed| {
        // It never swaps, so these two are one game.
        let copies = ["hex:5", "hex:5,swap=off"].map(rules);
        let comparison = Comparison::new(copies, &habitual(openings, seed), 34, seed);
        let result = comparison.run(&Runner::new().threads(1)).unwrap();
        result.differences.iter().any(|found| found.lower != "50%" && found.higher != "50%")
    });
    let false_alarms = false_alarms.count();
    assert!(false_alarms <= 10, "{false_alarms} of 200");
}

#[test]
fn more_of_the_same_games_do_not_narrow_an_interval() {
    let comparison = Comparison::new([rules("hex:5")], &habitual(5, 1), 2000, 1);
    let result = comparison.run(&Runner::new()).unwrap().results.remove(0);
    assert_eq!((result.games, result.distinct), (2000, 5));
    assert!(result.first_score.high - result.first_score.low > 0.4, "{result:?}");

    let players = [habitual(1, 1), habitual(1, 2)];
    let result = Match::new(rules("hex:2"), players, 2000, 1).run(&Runner::new()).unwrap();
    assert!(result.score.high - result.score.low > 0.15, "{result:?}");
    assert!(result.warnings[0].contains("1000 pairs of games hold only 13 distinct"), "{result:?}");
}

#[rstest]
#[case("mcts:sims=2", "mcts:sims=1", true)]
#[case("mcts:sims=2", "mcts:sims=1,noise=1", false)]
#[case("random", "mcts:sims=1", false)]
fn players_that_never_vary_get_no_opening_twice(
    #[case] first: &str,
    #[case] second: &str,
    #[case] is_dealt: bool,
) {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("match havannah:4 {first} {second} --games 12 --seed 1 --save m")).ok();
    // The board has six first moves that differ. Each lies at its own distance from the middle, d4.
    let distance = |game: &Value| {
        let (column, row) = game["moves"][0].as_str().unwrap().split_at(1);
        let (x, y) = (i64::from(column.as_bytes()[0]) - 100, row.parse::<i64>().unwrap() - 4);
        x * x - x * y + y * y
    };
    let distances: BTreeSet<i64> =
        json_lines(&sandbox.read("m"))[1..].iter().map(distance).collect();
    assert_eq!(distances.len() == 6, is_dealt, "{distances:?}");
}

#[test]
fn repeats_give_no_finding_and_a_warning_in_every_format() {
    let sandbox = Sandbox::new();
    let line = "compare hex:1 y:1 --player mcts:sims=20 --games 30 --seed 1";
    let text = sandbox.run(&format!("{line} -o r.json -o r.csv -o r.md -o r.html -o r.txt")).ok();
    let result = &json_lines(&sandbox.read("r.json"))[0];
    assert_eq!(result["differences"], json!([]));
    assert_eq!(result["version"], env!("CARGO_PKG_VERSION"));
    for report in ["r.json", "r.csv", "r.md", "r.html", "r.txt"].map(|name| sandbox.read(name)) {
        assert!(report.contains("y:1: the 30 games hold only 1 distinct"), "{report}");
        assert!(report.contains(env!("CARGO_PKG_VERSION")), "{report}");
    }
    assert!(text.contains("Warning: hex:1: the 30 games"), "{text}");
}

#[test]
fn a_report_allows_for_repeats_whatever_the_saved_run_says() {
    let sandbox = Sandbox::new();
    let new = sandbox.run("compare y:2 y:3 --player random --games 400 --json --save new").json();
    let old =
        sandbox.read("new").replacen(r#","shard":"#, r#","allows_for_repeats":false,"shard":"#, 1);
    assert_ne!(old, sandbox.read("new"));
    sandbox.write("old", old);
    assert_eq!(sandbox.run("report old --json").json(), new);
    assert!(new["results"][0]["draw_rate"]["high"].as_f64() > Some(0.3), "{new}");
    assert!(!new["differences"].to_string().contains("y:2"), "{new}");
    assert!(new["warnings"].to_string().contains("y:2: the 400 games hold only 6"), "{new}");
}

#[test]
fn an_older_engines_unfinished_run_is_kept_with_advice() {
    let sandbox = Sandbox::new();
    let whole = std::fs::read_to_string(data("stored/1/compare.jsonl")).unwrap();
    let half: String = whole.split_inclusive('\n').take(20).collect();
    sandbox.write("run", &half);
    for advice in ["engine version is 2", "hexkin report run`", "starts afresh"] {
        sandbox.run("compare hex:3 nex:2 --games 4 --full --save run").fails_with(1, advice);
    }
    assert_eq!(sandbox.read("run"), half);
    let reported = sandbox.run("report run");
    assert!(reported.out.contains("first seat's score"), "{reported:?}");
    reported.fails_with(1, "games are missing");
}

/// Plays at random, but may have the habit of resigning early where there is a pie rule.
struct Quitter {
    rng: Rng,
    quits: bool,
}

impl Player for Quitter {
    fn choose(&mut self, game: &Game, _: &Control) -> Result<Choice, PlayerError> {
        if self.quits && game.rules().spec().pie_rule() && game.moves().len() == 20 {
            return Ok(Move::Resign.into());
        }
        Ok(game.position().random_move(&mut self.rng).unwrap().into())
    }
}

pub fn quitter(name: &str, quits: bool) -> Contestant {
    Contestant::new(name, move |seed| Quitter { rng: Rng::new(seed), quits })
}

/// A habit of only some players, in only one of two copies of a game, changes the length of its games.
#[rstest]
#[case::with_all([true, true, true], true, false)]
#[case::once_it_has_settled([false, true, true], true, false)]
#[case::with_the_strongest([false, false, true], false, true)]
#[case::with_the_weaker([true, true, false], false, true)]
fn a_finding_must_survive_a_change_of_player(
    #[case] quits: [bool; 3],
    #[case] is_finding: bool,
    #[case] is_unsettled: bool,
) {
    let [weakest, stronger @ ..] =
        [0, 1, 2].map(|place| quitter(&format!("p{place}"), quits[place]));
    let comparison = Comparison::new(["hex:9", "hex:9,swap=off"].map(rules), &weakest, 30, 1);
    let result = stronger.iter().fold(comparison, Comparison::with_stronger);
    let result = result.run(&Runner::new()).unwrap();
    let has_length = |list: &[Difference]| list.iter().any(|found| found.measure == "length");
    assert_eq!(has_length(&result.differences), is_finding, "{}", result.text());
    assert_eq!(has_length(&result.depends_on_player), !is_finding);
    let unsettled = result.unsettled.iter().filter(|change| change.measure == "length");
    let unsettled: Vec<&str> = unsettled.map(|change| &change.game[..]).collect();
    assert_eq!(unsettled, if is_unsettled { vec!["hex:9"] } else { vec![] });
    assert_eq!(result.conclusions.iter().any(|said| said.contains("moves longer")), is_finding);
}

#[test]
fn several_players_give_the_figures_that_each_gives_alone() {
    let (sandbox, line) = (Sandbox::new(), "compare hex:4 y:5 --games 12 --no-pie --seed 3 --json");
    let both = format!("{line} --player random --player mcts:sims=30");
    let ran = sandbox.run(&format!("{both} --threads 1 -o r.html -o r.csv"));
    assert!(ran.err.contains("weakest player alone, random") && ran.err.contains("board filled"));
    let (whole, result) = (ran.out.clone(), ran.json());
    for (place, player) in ["random", "mcts:sims=30"].into_iter().enumerate() {
        let alone = sandbox.run(&format!("{line} --player {player}")).json();
        assert_eq!(result["by_player"][place]["results"], alone["results"]);
        assert_eq!(result["by_player"][place]["player"], alone["player"]);
    }
    assert_eq!(result["results"], result["by_player"][1]["results"]);
    assert_eq!(result["player"], "mcts:sims=30");
    assert!(sandbox.read("r.html").contains(r#"class="path""#));
    assert!(sandbox.read("r.csv").contains("\ny:5,length@random,"));

    for shard in 1..=3 {
        sandbox.run(&format!("{both} --shard {shard}/3 --save s{shard}")).ok();
    }
    assert_eq!(sandbox.run("report s3 s1 s2 --json").ok(), whole);
    sandbox.run(&format!("{line} --player mcts:sims=30 --save alone")).ok();
    sandbox.run("report s1 alone").fails_with(1, "its player is");
}

#[test]
fn by_default_learned_players_play_and_the_command_repeats_them() {
    let sandbox = Sandbox::new();
    let result = sandbox.run("compare hex:4 --games 3 --json").json();
    let players = result["by_player"].as_array().unwrap().iter().map(|of| &of["player"]);
    assert!(
        players.eq(["varied:sims=64,weights=family", "varied:sims=32", "varied:sims=200"]),
        "{result}"
    );
    let command = result["command"].as_str().unwrap().strip_prefix("hexkin ").unwrap();
    assert_eq!(sandbox.run(&format!("{command} --json")).json(), result);
}

#[test]
fn the_varied_player_wins_a_won_game_in_many_ways() {
    let line = "compare pex:5,swap=off --player varied:sims=40 --games 12 --seed 1";
    let result = run(&format!("{line} --json")).json();
    assert_eq!(result["results"][0]["first_wins"], 12, "{result}");
    assert!(result["results"][0]["distinct"].as_u64() >= Some(9), "{result}");
    assert_eq!(result["warnings"], json!([]));
}

#[test]
fn a_game_with_no_weights_is_named_with_the_way_to_train_it() {
    let sandbox = Sandbox::new();
    let line = "compare hex:3,misere=on hex:3 --player varied:sims=2 --games 1 --learn 0";
    let result = sandbox.run(&format!("{line} --json --save run")).json();
    let mut warnings = strings(&result["warnings"]);
    warnings.retain(|warning| warning.contains("has not learned these rules"));
    let advice = "run `hexkin train hex:3,misere=on`";
    assert!(warnings.len() == 1 && warnings[0].contains(advice), "{warnings:?}");
    let spec: PlayerSpec = "varied".parse().unwrap();
    let has_network = spec.weights_checksum(&rules("hex:3,misere=on")).unwrap().is_some();
    assert!(warnings[0].contains(if has_network { "a network" } else { "playouts" }));
    assert_eq!(sandbox.run("report run --json").json(), result);
}

#[rstest]
#[case("y:9", json!({"winner": "second", "winner_without_pie": "first"}))]
#[case("atoll:7,swap=off", json!({"winner": "first", "winner_without_pie": "first"}))]
#[case("hex:11", Value::Null)]
fn the_solver_stands_beside_the_sample(#[case] spec: &str, #[case] solved: Value) {
    let result = run(&format!("compare {spec} --player random --games 1 --json")).json();
    assert_eq!(result["results"][0]["solved"], solved);
}

#[rstest]
fn the_value_under_the_pie_rule_is_what_solving_every_opening_gives(
    #[values("hex:1", "hex:3x4", "y:1", "pex:1", "havannah:2", "nex:2", "hex:3,misere=on")]
    spec: &str,
) {
    let comparison = Comparison::new([rules(spec)], &Contestant::parse("random").unwrap(), 1, 1);
    let solved = comparison.run(&Runner::new()).unwrap().results[0].solved.unwrap();
    let proved = Solver::new().solve(&game(spec), &Control::new()).winner;
    assert!(proved.is_some() && solved.winner == proved, "{solved:?} {proved:?}");
}

#[test]
fn what_contradicts_the_solver_is_a_warning_and_no_finding() {
    // With random play, the first seat wins two in three, and the second never swaps.
    let players = ["a", "b"].map(|name| Contestant::new(name, hexkin::engine::RandomPlayer::new));
    let comparison = Comparison::new([rules("hex:3")], &players[0], 500, 1).with_no_pie_run();
    let result = comparison.with_stronger(&players[1]).run(&Runner::new()).unwrap();
    let measures = |list: &[Difference]| sorted(list.iter().map(|found| found.measure.clone()));
    assert_eq!(measures(&result.differences), ["blue_score", "first_score_without_pie"]);
    assert_eq!(measures(&result.depends_on_player), ["first_score"]);
    assert!(result.warnings[0].contains("proves a win for the second seat."), "{result:?}");
    assert!(result.warnings[1].contains("for the first seat without the pie rule"), "{result:?}");
}

#[test]
fn what_two_players_disagree_about_is_said_to_be_unknown() {
    // After twenty moves it is the first seat that resigns.
    let players = [Contestant::new("a", hexkin::engine::RandomPlayer::new), quitter("b", true)];
    let comparison =
        Comparison::new([rules("hex:9")], &players[0], 600, 1).with_stronger(&players[1]);
    let result = comparison.run(&Runner::new()).unwrap();
    assert!(
        result.differences.is_empty() && result.unknown[0].contains("the players disagree"),
        "{}",
        result.text()
    );
}

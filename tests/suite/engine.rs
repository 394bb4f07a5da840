//! The computer player, in every game.

use hexkin::engine::{Analysis, Control, Mcts, Player, PlayerSpec};
use hexkin::lab::{Contestant, Match, Runner};
use hexkin::{Game, Move, Outcome, Rules};
use rstest::rstest;

use crate::program::Sandbox;
use crate::support::*;

const PLAYOUTS: &str = "mcts:sims=10000,weights=none";
const GUIDED: &str = "mcts:sims=600";

fn searcher(spec: &str, seed: u64) -> Mcts {
    spec.parse::<PlayerSpec>().unwrap().searcher(seed).unwrap()
}

fn choose(spec: &str, game: &Game, seed: u64) -> Move {
    searcher(spec, seed).choose(game, &Control::new()).unwrap().mv
}

fn analyse(searcher: &mut Mcts, game: &Game) -> Analysis {
    searcher.analyse(game, 500, &Control::new()).unwrap()
}

fn all_games_near(cells: usize) -> Vec<Rules> {
    let registry = hexkin::registry();
    let near = |name: &str| registry.rules_near(&format!("{name},swap=off"), cells).unwrap();
    registry.games().iter().map(|game| near(game.name())).collect()
}

fn wins_at_once(game: &Game, mv: Move) -> bool {
    after(game, mv).position().outcome() == Some(Outcome::Win(game.position().to_move()))
}

fn is_safe(game: &Game, mv: Move) -> bool {
    let next = after(game, mv);
    !next.legal_moves().into_iter().any(|reply| wins_at_once(&next, reply))
}

#[rstest]
fn it_takes_a_win_in_one_and_stops_a_loss_in_one(
    #[values("mcts:sims=1,weights=none", "easy:weights=none", "beginner", "easy")] player: &str,
) {
    for rules in all_games_near(18) {
        let (mut wins, mut saves) = (0, 0);
        for seed in 0..25 {
            let whole = random_game(&rules, seed);
            for back in 1..=4 {
                let game = whole.after(whole.moves().len().saturating_sub(back));
                let (moves, chosen) = (game.legal_moves(), choose(player, &game, seed));
                if moves.iter().any(|&mv| wins_at_once(&game, mv)) {
                    wins += 1;
                    assert!(wins_at_once(&game, chosen), "{game:?}");
                } else if moves.iter().any(|&mv| is_safe(&game, mv)) {
                    saves += usize::from(!moves.iter().all(|&mv| is_safe(&game, mv)));
                    assert!(is_safe(&game, chosen), "{game:?}");
                }
            }
        }
        assert!(wins > 0 && saves > 0, "{rules:?} was not put to the test");
    }
}

/// The mover's half points with best play.
fn minimax(game: &Game) -> u32 {
    match game.position().outcome() {
        Some(Outcome::Draw) => 1,
        Some(Outcome::Win(colour)) => 2 * u32::from(colour == game.position().to_move()),
        None => {
            let mut best = 0;
            for mv in game.legal_moves() {
                best = best.max(2 - minimax(&after(game, mv)));
                if best == 2 {
                    break;
                }
            }
            best
        }
    }
}

#[rstest]
fn its_proofs_agree_with_minimax(
    #[values("mcts:sims=20000,weights=none", "mcts:sims=2000")] player: &str,
    #[values(1, 2)] threads: usize,
) {
    for rules in all_games_near(12) {
        let mut proofs = 0;
        for seed in 0..20 {
            let whole = random_game(&rules, seed);
            let start = rules.board().cell_count().saturating_sub(7);
            let game = whole.after(start.min(whole.moves().len() - 1));
            let analysis =
                analyse(&mut searcher(&format!("{player},threads={threads}"), seed), &game);
            for candidate in analysis.moves.iter().filter(|candidate| candidate.proof.is_some()) {
                proofs += 1;
                let truth = 2 - minimax(&after(&game, candidate.mv));
                assert_eq!(candidate.value * 2.0, f64::from(truth), "{game:?} {candidate:?}");
            }
        }
        assert!(proofs >= 10, "{rules:?} had only {proofs} proofs");
    }
}

#[rstest]
fn thinking_ahead_is_part_of_the_budget(#[values("builtin", "none")] weights: &str) {
    let (game, control) = (game("hex:9,swap=off e5 d4"), Control::new());
    let spec: PlayerSpec = format!("mcts:sims=600,weights={weights}").parse().unwrap();
    let (mut searcher, mut level) =
        (spec.searcher(1).unwrap(), "easy".parse::<PlayerSpec>().unwrap().player(1).unwrap());
    while searcher.think_ahead(&game, std::time::Duration::from_millis(5), &control) {}
    let found = searcher.estimate(&game, 100, &control).unwrap();
    let in_tree: u64 = found.moves.iter().map(|candidate| candidate.sims).sum();
    assert!(found.sims == 600 && (510..=700).contains(&in_tree), "{} {in_tree}", found.sims);
    assert!(!level.think_ahead(&game, std::time::Duration::MAX, &control));
}

#[test]
fn it_beats_random_play_in_every_game() {
    for rules in all_games_near(50) {
        let players =
            ["mcts:sims=500,weights=none", "random"].map(|spec| Contestant::parse(spec).unwrap());
        let result = Match::new(rules, players, 20, 1).run(&Runner::new()).unwrap();
        assert!(result.wins[0] >= 19, "{result:?}");
    }
}

#[rstest]
#[case("hex:9 e5", true)]
#[case("hex:9 a1", false)]
#[case("y:11 d4", true)]
#[case("y:11 a1", false)]
#[case("nex:5 c3/a1", true)]
#[case("nex:5 a1/c3", false)]
fn it_swaps_an_opening_that_is_worth_taking(
    #[case] opening: &str,
    #[case] worth_it: bool,
    #[values(PLAYOUTS, GUIDED)] player: &str,
) {
    for seed in 0..3 {
        assert_eq!(choose(player, &game(opening), seed) == Move::Swap, worth_it);
    }
}

/// With weights every seed gives the same opening, so the six samples are of six boards.
#[rstest]
#[case(PLAYOUTS, [9; 6])]
#[case(GUIDED, [9, 10, 11, 12, 13, 14])]
fn it_opens_near_even_only_under_the_pie_rule(#[case] player: &str, #[case] sizes: [u32; 6]) {
    let lopsidedness = |options: &str| {
        let each = (0..).zip(sizes).map(|(seed, size)| {
            let spec = format!("hex:{size}");
            let opening = choose(player, &game(&format!("{spec}{options}")), seed);
            let reply = analyse(&mut searcher(player, 99), &after(&game(&spec), opening));
            (reply.moves[0].value - 0.5).abs()
        });
        each.sum::<f64>() / 6.0
    };
    let (with_pie, without) = (lopsidedness(""), lopsidedness(",swap=off"));
    assert!(with_pie < 0.03 && with_pie < without, "{with_pie} {without}");
}

/// It takes three or four tries among the eight first steps that differ.
#[rstest]
fn it_tries_each_opening_from_the_start_and_no_mirror_image(
    #[values("mcts:sims=300,weights=none", "mcts:sims=100")] player: &str,
) {
    let start = game("nex:4");
    let turned = &start.rules().symmetries()[1];
    for seed in 0..10 {
        let tried = analyse(&mut searcher(player, seed), &start).moves;
        let firsts: Vec<_> = tried.iter().map(|opening| opening.mv.cells()[0]).collect();
        assert!((3..=4).contains(&firsts.len()), "{tried:?}");
        assert!(firsts.iter().all(|&cell| !firsts.contains(&turned.image(cell))), "{tried:?}");
    }
}

#[test]
fn it_converts_in_nex_when_that_wins() {
    let position = game("nex:4,swap=off b1/b2 d1/b3 b4/d4 d2/a1 d3/c4 c1/a4");
    let mut end = after(&position, choose("beginner", &position, 1));
    assert_eq!(end.undo().unwrap().text(end.board()), "b2+b3/d3");
}

#[rstest]
fn it_finishes_a_won_game_by_the_shortest_way(
    #[values("medium:weights=none", "medium", "hard")] player: &str,
) {
    // Blue's bridges span the board, and four more stones fill them.
    let mut game = game("hex:9,swap=off f2 a1 e4 a2 d6 a3 c8 a4 f1 a5");
    let (mut blue, start) = (searcher(player, 1), game.moves().len());
    let mut idle = (1..=9).map(|row| format!("i{row}"));
    while !game.is_over() {
        game.play(blue.choose(&game, &Control::new()).unwrap().mv).unwrap();
        // Red must answer even where blue has taken its next cell, or the searcher would play for red.
        if !idle.any(|cell| game.play_text(&cell).is_ok()) {
            break;
        }
    }
    assert!(game.is_over() && game.moves().len() - start <= 11, "{game:?}");
}

#[rstest]
fn it_keeps_its_tree_from_move_to_move(#[values(PLAYOUTS, GUIDED)] player: &str) {
    let (mut game, mut searcher) = (game("hex:8,swap=off"), searcher(player, 1));
    game.play(analyse(&mut searcher, &game).moves[0].mv).unwrap();
    let second = analyse(&mut searcher, &game);
    assert!(second.moves.iter().map(|candidate| candidate.sims).sum::<u64>() > second.sims);
}

#[rstest]
fn it_stays_inside_its_memory(#[values((30_000, "none"), (3_000, "builtin"))] budget: (u64, &str)) {
    let bytes = |options: &str| {
        let spec = format!("mcts:sims={},weights={}{options}", budget.0, budget.1);
        let analysis = analyse(&mut searcher(&spec, 1), &game("hex:11,swap=off"));
        assert_eq!(analysis.sims, budget.0);
        analysis.tree_bytes
    };
    assert!(bytes("") > 2 << 20);
    assert!(bytes(",memory=1MiB,threads=2") <= 1 << 20);
}

#[test]
fn it_moves_at_once_when_it_is_stopped() {
    let control = Control::new();
    control.stop();
    for game in ["hex", "nex", "nex f6/a1"].map(game) {
        let analysis = searcher("mcts:time=1h", 1).analyse(&game, 1, &control).unwrap();
        assert!(analysis.sims < 1000 && game.legal_moves().contains(&analysis.moves[0].mv));
    }
}

#[test]
fn playouts_allocate_nothing() {
    // With few simulations on a large board the tree hardly grows, so only playouts could differ.
    for rules in all_games_near(170) {
        let allocations = |sims: u64| {
            let (game, mut searcher) =
                (Game::new(&rules), searcher(&format!("mcts:sims={sims},weights=none"), 1));
            allocation_counter::measure(|| drop(searcher.choose(&game, &Control::new())))
                .count_total
        };
        let (few, many) = (allocations(100), allocations(600));
        assert!(many < few + 100, "{rules:?}: {few} allocations, then {many}");
    }
}

const LOST_GAME: &str = "y:9 b2 c4 d3 d4 b5 b4 c3 e3";

#[test]
fn in_a_lost_game_it_plays_the_first_choice_of_its_policy() {
    let game = game(LOST_GAME);
    assert_eq!(choose("hard", &game, 1), choose("mcts:sims=1", &game, 1));
}

/// With stored weights, since better ones may block from further off.
#[test]
fn in_a_lost_game_it_plays_and_advises_a_move_near_the_stones() {
    let (game, sandbox) = (game(LOST_GAME), Sandbox::new());
    sandbox.write("frozen", std::fs::read(data("stored/2/hex.weights")).unwrap());
    let mut searcher = searcher(&format!("hard:weights={}", sandbox.path("frozen").display()), 1);
    let advised = searcher.analyse(&game, 1, &Control::new()).unwrap().moves[0];
    assert!(advised.proof.is_some() && advised.value == 0.0);
    for mv in [advised.mv, searcher.choose(&game, &Control::new()).unwrap().mv] {
        let mut around = game.board().neighbours(mv.cells()[0]).iter();
        let touches_red =
            around.any(|&cell| game.position().stone(cell) == Some(hexkin::Stone::Red));
        assert!(touches_red, "{}", mv.text(game.board()));
    }
}

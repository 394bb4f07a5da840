//! Wins by a series of threats, which a network overlooks.

use hexkin::Game;
use hexkin::engine::{Choice, Control, Player, PlayerSpec, Proof, Solver};
use rstest::rstest;

use crate::support::{after, game, random_game, rules};

/// Games in which the last move lets the other side close a ring by threats.
const RING_ROUND_OWN_STONE: &str =
    "havannah:8,swap=off j6 g2 i5 h4 h5 g4 i7 i4 j7 h6 g5 f4 g6 h7 i8 e5 k8 i3 k7 h2 g3 d5 k6 e4";
const RING_AT_THE_SIDE: &str =
    "havannah:8,swap=off j10 h13 b7 h14 c6 g14 b8 g12 b3 i13 b9 i14 c5 i15 b2";

fn choose(player: &str, game: &Game) -> Choice {
    let mut searcher = player.parse::<PlayerSpec>().unwrap().searcher(1).unwrap();
    searcher.choose(game, &Control::new()).unwrap()
}

fn is_proved_won(player: &str, game: &Game) -> bool {
    choose(player, game).proof.and_then(|proof| proof.winner().seat()) == Some(game.to_move())
}

#[rstest]
fn one_simulation_proves_the_win_and_carries_it_out(
    #[values(RING_ROUND_OWN_STONE, RING_AT_THE_SIDE)] line: &str,
) {
    let mut game = game(line);
    let attacker = game.to_move();
    while game.winner().is_none() {
        assert!(game.to_move() != attacker || is_proved_won("mcts:sims=1", &game), "{game:?}");
        game = after(&game, choose("mcts:sims=1", &game).mv);
    }
    assert_eq!(game.winner().unwrap().seat(), Some(attacker));
}

#[rstest]
fn the_search_defends_in_time(#[values(RING_ROUND_OWN_STONE, RING_AT_THE_SIDE)] line: &str) {
    let lost = game(line);
    let before = lost.after(lost.moves().len() - 1);
    for player in ["mcts:sims=300", "mcts:sims=1"] {
        let defended = after(&before, choose(player, &before).mv);
        assert!(!is_proved_won("mcts:sims=1", &defended), "{player} {defended:?}");
    }
}

#[test]
fn the_levels_see_them_from_medium_up() {
    let sees = |player: &str| is_proved_won(player, &game(RING_ROUND_OWN_STONE));
    assert_eq!(["level:1", "medium"].map(sees), [false, true]);
}

#[test]
fn the_solver_agrees_with_each_move_that_a_threat_refutes() {
    let (rules, mut refuted) = (rules("havannah:4,swap=off"), 0);
    for whole in (0..40).map(|seed| random_game(&rules, seed)) {
        for game in (23..whole.moves().len()).map(|count| whole.after(count)) {
            let mut searcher = "mcts:sims=1".parse::<PlayerSpec>().unwrap().searcher(1).unwrap();
            let moves = searcher.estimate(&game, 99, &Control::new()).unwrap().moves;
            for found in moves.iter().filter(|found| found.sims == 0 && found.value == 0.0) {
                let solution =
                    Solver::new().line_length(0).solve(&after(&game, found.mv), &Control::new());
                assert_eq!(solution.winner, found.proof.map(Proof::winner), "{game:?}");
                refuted += 1;
            }
        }
    }
    assert!(refuted >= 50, "only {refuted}");
}

#[test]
fn the_solver_agrees_with_each_such_win() {
    let (rules, mut wins_by_threats) = (rules("havannah:4,swap=off"), 0);
    for seed in 0..100 {
        let whole = random_game(&rules, seed);
        for game in (22..whole.moves().len()).map(|count| whole.after(count)) {
            let Choice { mv, proof, .. } = choose("mcts:sims=1", &game);
            let (next, Some(winner)) = (after(&game, mv), proof.map(Proof::winner)) else {
                continue;
            };
            let solution = Solver::new().line_length(0).solve(&next, &Control::new());
            assert_eq!(solution.winner, Some(winner), "{next:?}");
            let is_own = winner.seat() == Some(game.to_move());
            wins_by_threats += usize::from(is_own && next.winner().is_none());
        }
    }
    assert!(wins_by_threats >= 20, "only {wins_by_threats}");
}

//! The solver, both searches and training, on games with hooks and on the variants.

use std::collections::HashMap;

use hexkin::engine::{Control, PlayerSpec, Solver};
use hexkin::lab::{Contestant, Match, Runner};
use hexkin::{Game, Rng, Winner};
use rstest::rstest;

use super::{any_move, game};
use crate::program::Sandbox;
use crate::solver::then;

/// Every game that can follow from one, with its result by minimax. It is worked out backwards from
/// the ends, since play may go round in circles. A game that never ends has no result.
fn minimax(start: Game) -> Vec<(Game, Option<Winner>)> {
    let key = |game: &Game| {
        (game.position().clone(), game.to_move(), game.can_swap(), game.opens_under_pie_rule())
    };
    let mut numbers = HashMap::from([(key(&start), 0)]);
    let (mut games, mut children) = (vec![start], Vec::<Vec<usize>>::new());
    while let Some(game) = games.get(children.len()).cloned() {
        let number_after = |mv| {
            let next = then(&game, mv);
            *numbers.entry(key(&next)).or_insert_with(|| (games.len(), games.push(next)).0)
        };
        children.push(game.legal_moves().into_iter().map(number_after).collect());
    }
    let mut results: Vec<Option<Winner>> = games.iter().map(Game::winner).collect();
    loop {
        let before = results.clone();
        for index in (0..games.len()).rev().filter(|&index| before[index].is_none()) {
            let mover = games[index].to_move();
            let preferences =
                [Some(mover.into()), None, Some(Winner::Draw), Some(mover.other().into())];
            let can_have = |wanted: &Option<Winner>| {
                children[index].iter().any(|&child| results[child] == *wanted)
            };
            results[index] = preferences.into_iter().find(can_have).unwrap();
        }
        if results == before {
            return games.into_iter().zip(results).collect();
        }
    }
}

/// Weights that have seen no hook.
fn foreign_weights(sandbox: &Sandbox) -> String {
    sandbox.write("foreign", crate::support::shipped_weights("y").to_bytes());
    sandbox.path("foreign").display().to_string()
}

/// Each case is a spec, and how many random moves come before the part that is searched in full.
#[rstest]
#[case("gonnect:2", 0)]
#[case("gonnect:2,ko=super,misere=on", 0)]
#[case("gonnect:3,swap=off", 2)]
#[case("unlur:2", 0)]
#[case("unlur:2,misere=on", 0)]
#[case("chameleon:2", 0)]
#[case("chameleon:3", 3)]
#[case("star:2", 6)]
#[case("star:2,misere=on", 6)]
#[case("twixt:4", 2)]
#[case("twixt:5", 12)]
#[case("hex:3,handicap=1", 0)]
#[case("havannah:2,handicap=1,misere=on", 0)]
#[case("nex:2,handicap=1", 0)]
fn the_solver_and_the_searches_agree_with_minimax(#[case] spec: &str, #[case] opening: usize) {
    let (mut start, mut rng, sandbox) = (game(spec), Rng::new(3), Sandbox::new());
    while start.moves().len() < opening {
        start = Some(then(&start, any_move(&start, &mut rng)))
            .filter(|next| !next.is_over())
            .unwrap_or(start);
    }
    let all = minimax(start);
    let results: HashMap<_, Option<Winner>> = all
        .iter()
        .map(|(game, result)| ((game.position(), game.to_move(), game.can_swap()), *result))
        .collect();
    let result_of = |game: &Game| results[&(game.position(), game.to_move(), game.can_swap())];
    let searchers = ["none", &foreign_weights(&sandbox)]
        .map(|weights| format!("mcts:sims=300,weights={weights}").parse::<PlayerSpec>().unwrap());

    let open: Vec<&Game> =
        all.iter().map(|(game, _)| game).filter(|game| !game.is_over()).collect();
    let mut proofs = [0; 2];
    for index in (0..8).chain((0..24).map(|_| rng.below(open.len()))) {
        let (game, record) = (open[index], hexkin::record::json_line(open[index]));
        let solution = Solver::new().memory(16 << 20).solve_all(game, &Control::new());
        assert_eq!(solution.winner, result_of(game), "{record}");
        for &(mv, winner) in &solution.moves {
            assert_eq!(winner, result_of(&then(game, mv)), "{record} {}", mv.text(game.board()));
        }
        let mut line = game.clone();
        for mv in Solver::new().memory(16 << 20).solve(game, &Control::new()).line {
            line.play(mv).unwrap();
            assert_eq!(result_of(&line), result_of(game), "{record}");
        }
        for (spec, proofs) in searchers.iter().zip(&mut proofs) {
            let analysis = spec.searcher(1).unwrap().estimate(game, 3, &Control::new()).unwrap();
            for candidate in analysis.moves.iter().filter(|candidate| candidate.proof.is_some()) {
                let proved = candidate.proof.map(|proof| proof.winner());
                assert_eq!(proved, result_of(&then(game, candidate.mv)), "{spec} {record}");
                *proofs += 1;
            }
        }
    }
    assert!(proofs.iter().all(|&count| count > 0), "{proofs:?}");
}

#[rstest]
fn both_searches_beat_random_play(
    #[values("gonnect:5", "unlur:3", "chameleon:4", "star:3", "twixt:6", "hex:4,misere=on")]
    spec: &str,
) {
    let sandbox = Sandbox::new();
    let with_network = format!("mcts:sims=60,weights={}", foreign_weights(&sandbox));
    // Weights that never saw the game need only play it out.
    for (player, games, least) in [("mcts:sims=500,weights=none", 20, 0.8), (&with_network, 2, 0.0)]
    {
        let players = [player, "random"].map(|spec| Contestant::parse(spec).unwrap());
        let result =
            Match::new(game(spec).rules().clone(), players, games, 1).run(&Runner::new()).unwrap();
        assert!(result.games == games && result.score.value >= least, "{result:?}");
    }
}

#[rstest]
#[case("star:3", 6000)]
#[case("twixt:6", 2500)]
fn a_game_with_hooks_is_learned(#[case] spec: &str, #[case] enough: u64) {
    let score = crate::support::score_after_learning(game(spec).rules(), enough, 1);
    assert!(score > 0.5, "{score}");
}

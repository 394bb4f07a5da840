//! Every reason that is shown on a board, against the solver.

use std::collections::HashSet;

use hexkin::engine::SolverTable;
use hexkin::engine::{Control, Reason, Solver};
use hexkin::{Cell, Colour, Game, Outcome, Position};
use hexkin::{Move, Rng};
use hexkin_app::Explanation;
use rstest::rstest;

use crate::program::*;
use crate::support::*;

fn winner(position: Position) -> Option<Colour> {
    let game = Game::from_position(position);
    let winner =
        Solver::new().memory(16 << 20).line_length(0).solve(&game, &Control::new()).winner.unwrap();
    winner.seat().map(|seat| game.colour_of(seat))
}

fn with(position: &Position, colour: Colour, cells: &[Cell]) -> Position {
    let stones = position.stones().chain(cells.iter().map(|&cell| (cell, colour.stone())));
    Position::with_stones(position.rules(), stones, position.to_move())
}

fn check(game: &Game, reason: &Reason) {
    let (position, mover) = (game.position(), game.position().to_move());
    let outside = |cells: &[Cell]| {
        position
            .empty_cells()
            .iter()
            .copied()
            .filter(|cell| !cells.contains(cell))
            .collect::<Vec<Cell>>()
    };
    let wins_by = |mut position: Position, line: &[hexkin::Move]| {
        let attacker = position.to_move();
        line[0].cells().iter().for_each(|&cell| _ = position.play_step(cell).unwrap());
        assert_eq!(winner(position.clone()), Some(attacker));
        line[1..].iter().for_each(|mv| _ = position.play_step(mv.cells()[0]).unwrap());
        assert_eq!(position.outcome(), Some(Outcome::Win(attacker)));
    };
    match reason {
        Reason::Win(line) => wins_by(position.clone(), line),
        Reason::Threat(line) => {
            wins_by(Position::with_stones(game.rules(), position.stones(), mover.other()), line)
        }
        Reason::Connection(colour, carrier) => {
            assert_eq!(winner(with(position, colour.other(), &outside(carrier))), Some(*colour))
        }
        Reason::MustPlay(cells) => {
            for cell in outside(cells) {
                let mut after = position.clone();
                after.play_step(cell).unwrap();
                assert_eq!(winner(after), Some(mover.other()));
            }
        }
        Reason::Captured(colour, cells) => {
            assert_eq!(winner(with(position, *colour, cells)), winner(position.clone()))
        }
        Reason::Dead(cells) => {
            assert_eq!(
                Colour::BOTH.map(|colour| winner(with(position, colour, cells))),
                [winner(position.clone()); 2]
            );
        }
        other => panic!("{other:?} is not checked"),
    }
}

#[rstest]
#[case("hex:5", 6)]
#[case("y:6", 6)]
#[case("pex:4", 6)]
#[case("atoll:5", 6)]
#[case("havannah:3", 3)]
#[case("nex:3", 2)]
fn every_reason_is_true(#[case] spec: &str, #[case] kinds: usize) {
    let mut seen = HashSet::new();
    for seed in 0..12 {
        let whole = random_game(&rules(&format!("{spec},swap=off")), seed);
        for game in (2..whole.moves().len()).map(|count| whole.after(count)) {
            for reason in Reason::all_of(&game) {
                println!("{spec} seed {seed} after {}: {reason:?}", game.moves().len());
                check(&game, &reason);
                seen.insert(std::mem::discriminant(&reason));
            }
        }
    }
    assert_eq!(seen.len(), kinds);
}

#[test]
fn a_move_that_ignores_a_threat_is_told_what_it_does_not_stop() {
    let game = game("havannah:4,swap=off d3 a1 e4 g7 e5 a4 d5 g5 c3 b1");
    let why = Explanation::of_refutation(&game).unwrap();
    assert_eq!(why.sentence, "This does not stop blue's ring: blue plays c4.");
    assert_eq!(why.marks, [(game.board().cell("c4").unwrap(), '1')]);
}

#[test]
fn the_analysis_board_says_why() {
    let screen = Sandbox::new().feed("study hex:3,swap=off b2", "why\ndiscard\n").ok();
    let words = unwrapped(&screen);
    assert!(
        words.contains(
            "Blue cannot be stopped from connecting, and needs only b1, c1, a3 and b3 (+)."
        ),
        "{screen}"
    );
    assert!(words.contains("1 . + + ! 1"), "{screen}");
}

#[rstest]
fn one_table_for_a_whole_game_agrees_with_a_fresh_one_for_each_position(
    #[values("hex:5", "y:6", "havannah:3", "nex:3", "hex:4,handicap=1")] spec: &str,
    #[values(false, true)] swaps_pieces: bool,
) {
    let (mut game, mut rng) = (random_game(&rules(spec), 1).after(1), Rng::new(2));
    if swaps_pieces {
        game.play(Move::SwapPieces).ok();
    }
    while let Some(mv) = game.position().random_move(&mut rng) {
        game.play(mv).unwrap();
    }
    let (solver, mut table) = (Solver::new().line_length(1), SolverTable::default());
    for count in (1..=game.moves().len()).rev().chain([3]) {
        let earlier = game.after(count);
        let found = solver.solve_in(&mut table, &earlier, &[], &Control::new()).winner;
        assert!(
            found.is_some() && found == solver.solve(&earlier, &Control::new()).winner,
            "{count}"
        );
    }
}

#[test]
fn a_table_goes_on_where_its_last_search_was_cut_short() {
    let (game, mut table) = (game("hex:6,swap=off a1"), SolverTable::default());
    let whole = Solver::new().solve(&game, &Control::new());
    let mut after = |positions: u64| {
        Solver::new().positions(positions).solve_in(&mut table, &game, &[], &Control::new()).winner
    };
    assert_eq!(after(1), None);
    assert_eq!((2..10 * whole.positions).find_map(after), whole.winner);
}

//! The conformance kit: good games pass it, and each check catches a game that is broken for it.

use std::sync::atomic::{AtomicUsize, Ordering};

use hexkin::conformance::{self, Check};
use hexkin::prelude::*;
use hexkin::{Rng, Steps, Win};
use rstest::rstest;

use crate::toys::*;

#[test]
fn every_registered_game_conforms() {
    hexkin::registry().games().iter().cloned().for_each(conformance::assert_conforms);
}

#[test]
fn every_example_game_conforms() {
    crate::examples::games().into_iter().for_each(conformance::assert_conforms);
}

fn with_turn(step: fn(&Position, Cell) -> Result<Step, Refusal>) -> GameType {
    toy(move |spec| Ok(race(spec)?.turn(Turn(step))))
}

fn with_goal(goal: fn() -> Goal) -> GameType {
    toy(move |spec| Ok(Rules::on(square(spec, Lattice::Hexagons).build()?).both_win_by(goal())))
}

fn two_cells(names: [&'static str; 2], gap: f64) -> GameType {
    toy(move |_| {
        let cell = |n: usize| ((), names[n].to_owned(), unit_square(n as f64 * gap));
        let board = Board::polygons([cell(0), cell(1)]).region("all", |()| true).build()?;
        let goal = Goal::join(&board, ["all"])?;
        Ok(Rules::on(board).both_win_by(goal))
    })
}

fn endless() -> GameType {
    with_turn(|_, _| Ok(Step::clear()))
}

fn dead_end() -> GameType {
    with_turn(|position, cell| {
        let step = put_own(position, cell)?;
        Ok(if position.picked().is_empty() { step.plus_another() } else { step })
    })
}

fn order_matters() -> GameType {
    with_turn(|position, cell| match (put_own(position, cell)?, position.picked()) {
        (step, []) if position.empty_cells().len() > 1 => Ok(step.plus_another()),
        _ => Ok(Step::put(Stone::Neutral)),
    })
}

struct Careless;

impl TurnRule for Careless {
    fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
        put_own(position, cell)
    }

    fn describe(&self) -> TurnDescription {
        TurnDescription::new("", "")
    }

    fn random_move(&self, position: &Position, rng: &mut Rng) -> Option<Steps> {
        Some(Steps::one(Cell::new(rng.below(position.board().cell_count()))))
    }
}

/// Remembers the fullest board that it has seen, so an earlier move plays differently later.
struct Forgetful(AtomicUsize);

impl TurnRule for Forgetful {
    fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
        let stones = position.stones().count();
        let is_going_back = self.0.fetch_max(stones, Ordering::Relaxed) > stones + 2;
        put_own(position, cell)
            .map(|step| if is_going_back { Step::put(Stone::Neutral) } else { step })
    }

    fn describe(&self) -> TurnDescription {
        TurnDescription::new("", "")
    }
}

fn different_each_time() -> GameType {
    let builds = AtomicUsize::new(0);
    toy(move |spec| {
        let cell = Cell::new(builds.fetch_add(1, Ordering::Relaxed) % 7);
        Ok(race(spec)?.start_with(|_, here| (here == cell).then_some(Stone::Neutral)))
    })
}

/// Only the stone on the first cell is asked, so a chain that ends elsewhere goes unseen.
fn looks_at_one_cell() -> Goal {
    Goal::custom(Shape(|stone| stone.cell().index() == 0 && own_neighbours(stone) > 0))
}

struct Contradictory;

impl WinCondition for Contradictory {
    fn completed_by(&self, _: &NewStone<'_>) -> bool {
        false
    }

    fn describe(&self) -> GoalDescription {
        GoalDescription::new("nothing", "do nothing")
    }

    fn wins(&self, _: &Position, _: Colour) -> Vec<Win> {
        vec![Win::new("nothing", Vec::new())]
    }

    fn is_met(&self, _: &Position, _: Colour) -> bool {
        false
    }
}

/// A stone in the corner with nothing next to it.
struct Hermit;

impl WinCondition for Hermit {
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        let position = stone.position();
        stone.cell().index() == 0
            && position
                .board()
                .neighbours(stone.cell())
                .iter()
                .all(|&near| position.stone(near).is_none())
    }

    fn describe(&self) -> GoalDescription {
        GoalDescription::new("hermit", "stand alone").monotone()
    }
}

struct Boastful;

impl TurnRule for Boastful {
    fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
        let goes_on = position.picked().is_empty() && position.empty_cells().len() > 1;
        put_own(position, cell).map(|step| if goes_on { step.plus_another() } else { step })
    }

    fn describe(&self) -> TurnDescription {
        TurnDescription::new("", "").most_stones(1)
    }
}

struct Lopsided;

impl WinCondition for Lopsided {
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        stone.cell().index() == 0
    }

    fn describe(&self) -> GoalDescription {
        GoalDescription::new("corner", "take a1").symmetric()
    }
}

fn squares_without_draws() -> GameType {
    toy(|spec| Ok(crossing(square(spec, Lattice::Squares).build()?)?.no_draws()))
}

#[rstest]
#[case::duplicate_name(two_cells(["a", "a"], 1.0), Check::Board, "two cells are named 'a'")]
#[case::name_that_is_a_move(two_cells(["a", "swap"], 1.0), Check::Board, "'swap' cannot name a cell")]
#[case::overlap(two_cells(["a", "b"], 0.5), Check::Board, "'a' and 'b' overlap")]
#[case::endless(endless(), Check::Ending, "still on")]
#[case::dead_end(dead_end(), Check::Moves, "finished")]
#[case::order_matters(order_matters(), Check::Moves, "depends on the order")]
#[case::careless_random_move(toy(|spec| Ok(race(spec)?.turn(Careless))), Check::Moves, "drawn at random, but not listed")]
#[case::hidden_state(toy(|spec| Ok(race(spec)?.turn(Forgetful(AtomicUsize::new(0))))), Check::Undo, "another position")]
#[case::untypable_name(GameType::new(" spaced", Sizes::new(3..=4, 4), race), Check::Notation, "does not read back")]
#[case::different_each_time(different_each_time(), Check::Record, "reads back as another game")]
#[case::missed_win(with_goal(looks_at_one_cell), Check::Wins, "judged afresh")]
#[case::contradictory(with_goal(|| Goal::custom(Contradictory)), Check::Wins, "disagree")]
#[case::false_one_winner(toy(|spec| Ok(crossing(square(spec, Lattice::Squares).build()?)?.one_winner())), Check::OneWinner, "neither colour")]
#[case::false_no_draws(squares_without_draws(), Check::NoDraws, "is drawn")]
#[case::false_mirror(toy(|spec| Ok(crossing(square(spec, Lattice::Hexagons).build()?)?.mirror_sites(|site| site))), Check::Mirror, "another result")]
#[case::false_monotone(with_goal(|| Goal::custom(Hermit)), Check::Monotone, "can spoil it")]
#[case::false_symmetry(with_goal(|| Goal::custom(Lopsided)), Check::Symmetry, "turned or reflected")]
#[case::false_most_stones(toy(|spec| Ok(race(spec)?.turn(Boastful))), Check::MostStones, "placed 2")]
fn a_broken_game_fails_its_check(
    #[case] game: GameType,
    #[case] check: Check,
    #[case] problem: &str,
) {
    let failure = conformance::check(game).unwrap_err();
    assert!(failure.check == check && failure.problem.contains(problem), "{failure}");
}

#[test]
fn a_failure_prints_a_short_game_that_shows_it() {
    let failure = conformance::check(squares_without_draws()).unwrap_err();
    assert!(
        failure.to_string().contains(&format!("show toy:3 {}", failure.moves.join(" "))),
        "{failure}"
    );
    let mut game = Game::new(&squares_without_draws().rules_at(3).unwrap());
    game.play_all(&failure.moves).unwrap();
    assert_eq!((game.winner(), game.moves().len()), (Some(Winner::Draw), 9));
}

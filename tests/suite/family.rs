//! Other games of the family fit the core as it is, and their mistakes are named.

use hexkin::engine::{Control, PlayerSpec};
use hexkin::prelude::*;
use hexkin::{Registry, SpecError, conformance};
use rstest::rstest;

use crate::toys::*;

/// Checks that a game conforms and that the engine can play it out, then plays a line of it.
fn play(game: &GameType, line: &str) -> Game {
    conformance::assert_conforms(game.clone());
    let mut words = line.split_whitespace();
    let mut played =
        Game::new(&Registry::new().with(game.clone()).rules(words.next().unwrap()).unwrap());
    let (mut by_engine, mut engine) =
        (played.clone(), "easy".parse::<PlayerSpec>().unwrap().player(1).unwrap());
    while !by_engine.is_over() {
        by_engine.play(engine.choose(&by_engine, &Control::new()).unwrap().mv).unwrap();
    }
    played.play_all(words).unwrap();
    played
}

fn result(game: &GameType, line: &str) -> String {
    hexkin::draw::result_text(&play(game, line))
}

#[test]
fn goals_that_differ_by_colour() {
    let game = toy(|spec| {
        let board = square(spec, Lattice::Hexagons).build()?;
        let line = Goal::join(&board, ["top", "bottom"])?.named("line");
        let corners = Goal::all_of([
            Goal::join(&board, ["top", "left"])?,
            Goal::join(&board, ["bottom", "right"])?,
        ]);
        Ok(Rules::on(board)
            .wins_by(Colour::Blue, line)
            .wins_by(Colour::Red, corners.named("corners")))
    });
    assert_eq!(result(&game, "toy:3 b1 a1 b2 a2 b3"), "first (blue) wins by line after 5 moves");
    assert_eq!(result(&game, "toy:3 b1 a1 b2 c3"), "second (red) wins by corners after 4 moves");
}

fn row_length(stone: &NewStone<'_>) -> usize {
    let (position, own) = (stone.position(), Some(stone.colour().stone()));
    let site = position.board().site(stone.cell()).unwrap();
    let is_own = |x: i32| {
        position
            .board()
            .cell_at(Site::new(x, site.y))
            .is_some_and(|cell| position.stone(cell) == own)
    };
    1 + [-1, 1]
        .iter()
        .map(|way| (1..).take_while(|far| is_own(site.x + way * far)).count())
        .sum::<usize>()
}

#[test]
fn a_move_that_wins_by_one_shape_and_loses_by_another() {
    let game = toy(|spec| {
        Ok(Rules::on(square(spec, Lattice::Hexagons).build()?)
            .both_win_by(Goal::custom(Shape(|stone| row_length(stone) >= 4)).named("four"))
            .both_lose_by(Goal::custom(Shape(|stone| row_length(stone) >= 3)).named("three")))
    });
    assert_eq!(
        result(&game, "toy a1 a3 b1 a4 c1"),
        "second (red) wins by blue's three after 5 moves"
    );
    assert_eq!(
        result(&game, "toy a1 a3 b1 a4 d1 a5 c1"),
        "first (blue) wins by four after 7 moves"
    );
}

/// As in Crossway: no stone may complete a two by two chequer.
fn no_chequer(position: &Position, cell: Cell) -> Result<Step, Refusal> {
    let (board, mover) = (position.board(), position.to_move());
    let site = board.site(cell).unwrap();
    let holds = |dx, dy, colour: Colour| {
        board.cell_at(Site::new(site.x + dx, site.y + dy)).and_then(|near| position.stone(near))
            == Some(colour.stone())
    };
    let chequers = |&(dx, dy)| {
        holds(dx, dy, mover) && holds(dx, 0, mover.other()) && holds(0, dy, mover.other())
    };
    if [(1, 1), (1, -1), (-1, 1), (-1, -1)].iter().any(chequers) {
        return Err(Refusal("would make a chequer"));
    }
    put_own(position, cell)
}

fn crossway() -> GameType {
    toy(|spec| {
        Ok(crossing(square(spec, Lattice::SquaresWithDiagonals).build()?)?.turn(Turn(no_chequer)))
    })
}

#[test]
fn placements_that_a_local_pattern_forbids() {
    let error = play(&crossway(), "toy a1 b1 e5 a2").play_text("b2").unwrap_err();
    assert_eq!(error.to_string(), "move 5, 'b2': b2 would make a chequer");
}

#[test]
fn squares_with_eight_neighbours() {
    assert_eq!(play(&crossway(), "toy:3 a1 c1 b2 a3 c3").winner(), Some(Winner::First));
}

#[test]
fn a_forced_pass() {
    let red_keeps_to_the_top: fn(&Position, Cell) -> _ = |position, cell| match position.to_move() {
        Colour::Red if cell.index() >= 2 => Err(Refusal("is out of bounds")),
        _ => put_own(position, cell),
    };
    let mut game =
        play(&toy(move |spec| Ok(race(spec)?.turn(Turn(red_keeps_to_the_top)))), "toy:3 a1 b1 a2");
    assert_eq!(game.legal_moves(), [Move::Pass]);
    game.play_all(["pass"]).unwrap();
    assert!(game.play_text("pass").is_err());
    game.play_all(["a3"]).unwrap();
    assert_eq!(game.winner(), Some(Winner::First));
}

#[test]
fn a_board_that_wraps_round() {
    let game = toy(|spec| {
        let seam = (0..spec.size())
            .map(|y| (Site::new(0, y).name(), Site::new(spec.size() - 1, y).name()));
        let board = square(spec, Lattice::Squares).links(seam).build()?;
        let down = Goal::join(&board, ["top", "bottom"])?;
        Ok(Rules::on(board).both_win_by(down))
    });
    assert_eq!(play(&game, "toy:3 a1 b1 a2 b2 c2 a3 c3").winner(), Some(Winner::First));
}

#[test]
fn stones_at_the_start_and_an_option_of_the_games_own() {
    let game = toy(|spec| {
        let head_start = spec.is("handicap", "1")?.then_some(Stone::Blue);
        Ok(race(spec)?.start_with(|board, cell| head_start.filter(|_| board.name(cell) == "b2")))
    });
    let game = game.with_option(GameOption::new("handicap", 0, [1], "blue's stones at the start"));
    assert_eq!(play(&game, "toy:3,handicap=0 b1 a1 b3").winner(), None);
    let ahead = play(&game, "toy:3,swap=off,handicap=1 b1 a1 b3");
    assert_eq!(ahead.winner(), Some(Winner::First));
    assert_eq!(ahead.rules().spec().to_string(), "toy:3,handicap=1,swap=off");
}

#[test]
fn cells_with_many_neighbours() {
    let wheel = toy(|_| {
        let spokes = (0..12).map(|n| (n, format!("r{n}"), Point::polar(3.0, f64::from(n) / 12.0)));
        let board = Board::points(spokes.chain([(12, "hub".into(), Point::new(0.0, 0.0))]))
            .links((0..12).map(|n| ("hub".to_owned(), format!("r{n}"))))
            .region("one", |n| n == 0)
            .region("other", |n| n == 4 || n == 11)
            .build()?;
        let goal = Goal::join(&board, ["one", "other"])?;
        Ok(Rules::on(board).both_win_by(goal))
    });
    for far in ["r4", "r11"] {
        assert_eq!(play(&wheel, &format!("toy r0 r1 {far} r2 hub")).winner(), Some(Winner::First));
    }
}

fn lattice(size: i32) -> hexkin::BoardBuilder<Site> {
    Board::lattice(Lattice::Squares, size, size, |_| true)
}

fn polygons(second: Vec<Point>) -> Result<Board, SetupError> {
    Board::polygons([((), "a".into(), unit_square(0.0)), ((), "b".into(), second)]).build()
}

#[rstest]
#[case(lattice(65).build(), SetupError::TooManyCells)]
#[case(lattice(i32::MAX).build(), SetupError::TooManyCells)]
#[case(lattice(0).build(), SetupError::NoCells)]
#[case(lattice(2).region("r", |_| false).build(), SetupError::EmptyRegion("r".into()))]
#[case(lattice(2).region("r", |_| true).region("r", |_| true).build(), SetupError::DuplicateRegion("r".into()))]
#[case(lattice(2).links([("a1", "z9")]).build(), SetupError::UnknownCell("z9".into()))]
#[case(lattice(2).links([("a1", "a1")]).build(), SetupError::SelfLink("a1".into()))]
#[case(polygons(unit_square(0.0)), SetupError::Overlap("a".into(), "b".into()))]
#[case(polygons(unit_square(0.9)), SetupError::Overlap("a".into(), "b".into()))]
#[case(polygons(unit_square(0.0).iter().map(|&p| p * 0.2 + Point::new(0.4, 0.4)).collect()), SetupError::Overlap("a".into(), "b".into()))]
#[case(polygons(unit_square(f64::NAN)), SetupError::BadPolygon("b".into()))]
#[case(polygons(Vec::new()), SetupError::BadPolygon("b".into()))]
fn a_mistake_in_a_board_is_named(
    #[case] built: Result<Board, SetupError>,
    #[case] error: SetupError,
) {
    assert_eq!(built.unwrap_err(), error);
}

#[rstest]
#[case(|board: Board| Goal::join(&board, ["top", "botom"]).map(|goal| Rules::on(board).both_win_by(goal)), "unknown region 'botom' (did you mean 'bottom'?)")]
#[case(|board: Board| Goal::join_any(&board, 2, ["top"]).map(|goal| Rules::on(board).both_win_by(goal)), "cannot join 2 of the regions [top]")]
#[case(|board: Board| Ok(Rules::on(board)), "no goal")]
#[case(|board: Board| Ok(crossing(board)?.mirror_sites(|site| Site::new(site.x + 1, site.y))), "cell 'a1'")]
#[case(|board: Board| Ok(crossing(board)?.start_with(|_, _| Some(Stone::Red))), "over before its first move")]
fn a_mistake_in_the_rules_is_named(
    #[case] rules: fn(Board) -> Result<RulesBuilder, SetupError>,
    #[case] message: &str,
) {
    let error =
        toy(move |spec| rules(square(spec, Lattice::Squares).build()?)).rules_at(3).unwrap_err();
    assert!(
        matches!(error, SpecError::Setup { .. }) && error.to_string().contains(message),
        "{error}"
    );
}

#[rstest]
#[case("swop", "on", "unknown option 'swop' (did you mean 'swap'?)")]
#[case("swap", "no", "unknown swap value 'no'")]
fn a_slip_in_an_options_name_or_value_is_named(
    #[case] key: &'static str,
    #[case] value: &'static str,
    #[case] message: &str,
) {
    let error =
        toy(move |spec| spec.is(key, value).and_then(|_| race(spec))).rules_at(3).unwrap_err();
    assert!(error.to_string().contains(message), "{error}");
}

//! Parts for the small games that tests make up, from the public API alone.

use hexkin::BoardBuilder;
use hexkin::prelude::*;

pub fn toy(
    rules: impl Fn(&Spec) -> Result<RulesBuilder, SetupError> + Send + Sync + 'static,
) -> GameType {
    GameType::new("toy", Sizes::new(3..=5, 5), rules)
}

pub fn square(spec: &Spec, lattice: Lattice) -> BoardBuilder<Site> {
    let last = spec.size() - 1;
    Board::lattice(lattice, last + 1, last + 1, |_| true)
        .region("top", |site| site.y == 0)
        .region("bottom", |site| site.y == last)
        .region("left", |site| site.x == 0)
        .region("right", |site| site.x == last)
}

/// Blue goes down, and red across.
pub fn crossing(board: Board) -> Result<RulesBuilder, SetupError> {
    let down = Goal::join(&board, ["top", "bottom"])?;
    let across = Goal::join(&board, ["left", "right"])?;
    Ok(Rules::on(board).wins_by(Colour::Blue, down).wins_by(Colour::Red, across))
}

pub fn race(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    crossing(square(spec, Lattice::Hexagons).build()?)
}

pub fn unit_square(x: f64) -> Vec<Point> {
    [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(dx, y)| Point::new(x + dx, y)).to_vec()
}

pub fn put_own(position: &Position, cell: Cell) -> Result<Step, Refusal> {
    match position.stone(cell) {
        None => Ok(Step::put(position.to_move().stone())),
        Some(_) => Err(Refusal::TAKEN),
    }
}

pub fn own_neighbours(stone: &NewStone<'_>) -> usize {
    let position = stone.position();
    let around = position.board().neighbours(stone.cell()).iter();
    around.filter(|&&near| position.stone(near) == Some(stone.colour().stone())).count()
}

/// A turn rule that is just its steps.
pub struct Turn(pub fn(&Position, Cell) -> Result<Step, Refusal>);

impl TurnRule for Turn {
    fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
        self.0(position, cell)
    }

    fn describe(&self) -> TurnDescription {
        TurnDescription::new("a toy turn", "Make a move.")
    }
}

/// A win condition that is just its test.
pub struct Shape(pub fn(&NewStone<'_>) -> bool);

impl WinCondition for Shape {
    fn completed_by(&self, stone: &NewStone<'_>) -> bool {
        self.0(stone)
    }

    fn describe(&self) -> GoalDescription {
        GoalDescription::new("shape", "make the shape")
    }
}

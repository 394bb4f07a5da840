//! Master Y: Y with one stone in the first turn, and two in each later turn.
//!
//! `cargo run --example master_y -- play master-y`

use hexkin::prelude::*;

/// Master Y, for a registry.
pub fn game() -> GameType {
    GameType::new("master-y", Sizes::new(2..=19, 11), rules).played_on("a triangle of hexagons")
}

struct TwoStones;

impl TurnRule for TwoStones {
    fn step(&self, position: &Position, cell: Cell) -> Result<Step, Refusal> {
        if position.stone(cell).is_some() {
            return Err(Refusal::TAKEN);
        }
        let empty = position.empty_cells().len();
        let is_opening = empty == position.board().cell_count();
        let is_last = is_opening || empty == 1 || !position.picked().is_empty();
        let step = Step::put(position.to_move().stone());
        Ok(if is_last { step } else { step.plus_another() })
    }

    fn describe(&self) -> TurnDescription {
        let text = "Put two stones of your colour on empty cells (c3+d4). The first turn of the \
            game is one stone, and so is a turn with only one empty cell.";
        TurnDescription::new("two stones", text).most_stones(2).symmetric()
    }

    fn prompt(&self, position: &Position) -> &str {
        match position.picked() {
            [] => "put a stone on an empty cell",
            _ => "put a second stone on an empty cell, as in c3+d4",
        }
    }
}

fn rules(spec: &Spec) -> Result<RulesBuilder, SetupError> {
    let size = spec.size();
    let board = Board::lattice(Lattice::Hexagons, size, size, |site| site.x + site.y < size)
        .region("top", |site| site.y == 0)
        .region("left", |site| site.x == 0)
        .region("right", |site| site.x + site.y == size - 1)
        .build()?;
    let all_sides = Goal::join(&board, ["top", "left", "right"])?;

    Ok(Rules::on(board)
        .turn(TwoStones)
        .both_win_by(all_sides)
        .one_winner()
        .mirror_sites(|site| site))
}

fn main() -> std::process::ExitCode {
    hexkin::run(hexkin::registry().with(game()))
}

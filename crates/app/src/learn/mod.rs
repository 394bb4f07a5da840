//! Lessons: exercises on the board, which the solver judges.

mod attempt;
mod course;
mod practice;
mod puzzles;
mod search;
mod text;

use hexkin_core::{Cell, Game, Move, Record, Winner};
use hexkin_engine::{Control, Grade, Solver};

pub use attempt::{Attempt, AttemptEvent, AttemptStage};
pub use course::Course;
pub use practice::Practice;
pub use search::find_puzzles;
pub use text::LessonError;

/// A few exercises on one theme.
///
/// ```
/// use hexkin_core::Registry;
/// use hexkin_engine::Control;
/// use hexkin_app::learn::Lesson;
///
/// let text = "
///     lesson: The goal
///     board: 3
///     blue: b1 b2
///     red: a3 c2
///     ask: Join the top to the bottom.
///     line: b3
/// ";
/// let registry = Registry::new().with(hexkin_hex::game().with_lessons(text));
/// let lessons = Lesson::all_of(&registry, "hex")?;
/// lessons[0].exercises[0].prove(&Control::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lesson {
    /// Its title.
    pub title: String,
    /// At least one exercise.
    pub exercises: Vec<Exercise>,
}

/// A position that the mover can win, and what is said about it.
#[derive(Clone, Debug)]
pub struct Exercise {
    /// The game up to the learner's first move.
    pub game: Game,
    /// What is said before it. A puzzle has nothing.
    pub question: String,
    /// What is said once it is solved, if anything.
    pub conclusion: String,
    /// The cells that the question speaks of, which it calls A, B and so on.
    pub marks: Vec<Cell>,
    /// The solution and the replies to it, by turns. The learner makes as many moves as it has of
    /// theirs, and any that keeps the win is right.
    pub line: Vec<Move>,
    /// The other first moves that win.
    pub also: Vec<Move>,
    /// How hard it is, if it is a puzzle.
    pub grade: Option<Grade>,
}

/// What an exercise claims and the solver does not bear out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExerciseError {
    /// The solver was stopped before it had the result of this move.
    #[error("the solver could not settle {0}")]
    Unsettled(String),
    /// These are the first moves that win, and not those of `line` and `also`.
    #[error("the first moves that win are: {}", .0.join(" "))]
    OtherWins(Vec<String>),
    /// This later move of the learner's does not win.
    #[error("{0} does not win")]
    Loses(String),
}

impl Exercise {
    /// What is noted when it is solved. That is its position, so that lessons can be added and moved.
    fn deed(&self) -> String {
        let (game, position) = (&self.game, self.game.position());
        let stones =
            position.stones().map(|(cell, stone)| format!(" {stone} {}", game.board().name(cell)));
        let (spec, stones) = (Record::of(game).game, stones.collect::<String>());
        format!("{spec} {} to move:{stones}", position.to_move())
    }

    /// Proves that just the stated first moves win, and that the learner's later moves in the line do.
    ///
    /// # Errors
    /// If one of those claims is wrong, or the control ends the solver first.
    pub fn prove(&self, control: &Control) -> Result<(), ExerciseError> {
        let (solver, win) = (Solver::new().line_length(0), Some(Winner::from(self.game.to_move())));
        let name = |mv: &Move| mv.text(self.game.board());
        let results = solver.solve_all(&self.game, control).moves;
        if let Some((mv, _)) = results.iter().find(|(_, winner)| winner.is_none()) {
            return Err(ExerciseError::Unsettled(name(mv)));
        }
        let wins: Vec<&Move> =
            results.iter().filter(|(_, winner)| *winner == win).map(|(mv, _)| mv).collect();
        let stated: Vec<&Move> = self.line.iter().take(1).chain(&self.also).collect();
        if !(wins.iter().all(|mv| stated.contains(mv)) && stated.iter().all(|mv| wins.contains(mv)))
        {
            return Err(ExerciseError::OtherWins(wins.into_iter().map(name).collect()));
        }
        let mut game = self.game.clone();
        for mv in &self.line {
            let is_learners = game.to_move() == self.game.to_move();
            game.play(*mv).map_err(|_| ExerciseError::Loses(name(mv)))?;
            match is_learners.then(|| solver.solve(&game, control).winner) {
                Some(None) => return Err(ExerciseError::Unsettled(name(mv))),
                Some(winner) if winner != win => return Err(ExerciseError::Loses(name(mv))),
                _ => {}
            }
        }
        Ok(())
    }
}

//! Puzzles of rising difficulty, for a game that has no lessons.

use hexkin_core::{Rng, Rules};
use hexkin_engine::{Control, Puzzle};

use super::{Exercise, Lesson};
use crate::job::give_way;

/// The boards with about so many cells are used. The solver settles few positions on larger ones.
const CELLS: [usize; 3] = [16, 25, 36];
const PUZZLES_A_BOARD: usize = 4;
const MAX_GAMES_A_BOARD: u64 = 24;

impl From<Puzzle> for Exercise {
    fn from(puzzle: Puzzle) -> Exercise {
        Exercise {
            game: puzzle.game,
            question: String::new(),
            conclusion: String::new(),
            marks: Vec::new(),
            line: vec![puzzle.solution],
            also: Vec::new(),
            grade: Some(puzzle.grade),
        }
    }
}

fn small_boards(rules: &Rules) -> Vec<Rules> {
    let all: Vec<Rules> = rules.smaller_boards().chain([rules.clone()]).collect();
    let near =
        |cells: usize| all.iter().min_by_key(|rules| rules.board().cell_count().abs_diff(cells));
    let mut boards: Vec<Rules> = CELLS.into_iter().filter_map(near).cloned().collect();
    boards.dedup_by_key(|rules| rules.board().cell_count());
    boards
}

impl Lesson {
    /// A few puzzles from each of a game's small boards, in one lesson for each grade, the easiest first.
    /// It reports how many games it has searched, and a seed gives the same lessons.
    pub fn of_puzzles(
        rules: &Rules,
        seed: u64,
        control: &Control,
        report: impl Fn(usize),
    ) -> Vec<Lesson> {
        pollster::block_on(Lesson::of_puzzles_in_slices(rules, seed, control, report))
    }

    pub(crate) async fn of_puzzles_in_slices(
        rules: &Rules,
        seed: u64,
        control: &Control,
        report: impl Fn(usize),
    ) -> Vec<Lesson> {
        let (mut puzzles, mut games) = (Vec::<Puzzle>::new(), 0);
        for rules in &small_boards(rules) {
            let wanted = puzzles.len() + PUZZLES_A_BOARD;
            for index in 0..MAX_GAMES_A_BOARD {
                if puzzles.len() == wanted || control.is_stopped() {
                    break;
                }
                give_way(control).await;
                let found = Puzzle::from_play(rules, Rng::stream(seed, index).next_u64(), control);
                let is_new = |new: &Puzzle| {
                    puzzles.iter().all(|old| old.game.position() != new.game.position())
                };
                puzzles.extend(found.filter(is_new));
                games += 1;
                report(games);
            }
        }
        puzzles.sort_by_key(|puzzle| (puzzle.grade, puzzle.game.position().empty_cells().len()));
        puzzles.chunk_by(|a, b| a.grade == b.grade).map(Lesson::of_grade).collect()
    }

    /// A lesson of puzzles that are alike in grade. There must be one.
    pub fn of_grade(alike: &[Puzzle]) -> Lesson {
        Lesson {
            title: alike[0].grade.to_string(),
            exercises: alike.iter().cloned().map(Exercise::from).collect(),
        }
    }
}

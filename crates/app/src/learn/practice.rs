//! A person's puzzle rating, and the mistakes that come back until they are put right.

use hexkin_core::{Game, Move, Rules, Spec};
use hexkin_engine::Grade;

use super::{Exercise, Lesson};
use crate::Context;
use crate::store::{KeptReview, PlayedGame, TriedPuzzle};

const FIRST_RATING: f64 = 1_000.0;
/// The most that one puzzle moves the rating, as Elo's K.
const STEP: f64 = 60.0;
/// With fewer puzzles than this, the rating does not choose any.
const MIN_PUZZLES: usize = 5;
/// A set has this many puzzles then, and begins with up to so many mistakes.
const SET: usize = 8;
const MISTAKES: usize = 4;
/// Mistakes are looked for in so many of the latest games.
const RECENT_GAMES: usize = 50;

/// How a person has done at one game's puzzles, whatever the size.
pub struct Practice {
    /// The puzzle rating, on a scale of its own.
    pub rating: f64,
    /// How many puzzles that rests on.
    pub puzzles: usize,
    /// A warning for each file that cannot be read.
    pub damaged: Vec<String>,
    variant: String,
    missed: Vec<TriedPuzzle>,
}

fn variant(spec: &str) -> String {
    Spec::variant_in(spec, &["swap"])
}

impl Exercise {
    /// How hard a puzzle is: 400 points for each grade, and 10 for each empty cell.
    pub(super) fn difficulty(&self) -> Option<f64> {
        let grade = [Grade::Easy, Grade::Medium, Grade::Hard]
            .into_iter()
            .filter(|&easier| Some(easier) < self.grade)
            .count();
        self.grade.map(|_| {
            700.0 + 400.0 * grade as f64 + 10.0 * self.game.position().empty_cells().len() as f64
        })
    }

    fn to_put_right(game: Game, solution: Move, question: String) -> Exercise {
        Exercise {
            game,
            question,
            conclusion: String::new(),
            marks: Vec::new(),
            line: vec![solution],
            also: Vec::new(),
            grade: None,
        }
    }
}

impl Practice {
    /// From the puzzles that have been tried.
    pub fn of(context: &Context, rules: &Rules) -> Practice {
        let (variant, (mut tried, damaged)) =
            (variant(&rules.spec().to_string()), TriedPuzzle::all(&context.storage));
        tried.retain(|tried| self::variant(&tried.record.game) == variant);
        let (mut rating, mut puzzles) = (FIRST_RATING, 0);
        for (difficulty, was_solved) in
            tried.iter().filter_map(|tried| Some((tried.difficulty?, tried.was_solved)))
        {
            let expected = 1.0 / (1.0 + 10f64.powf((difficulty - rating) / 400.0));
            rating += STEP * (f64::from(u8::from(was_solved)) - expected);
            puzzles += 1;
        }
        tried.retain(|tried| !tried.is_solved);
        Practice { rating, puzzles, damaged, variant, missed: tried }
    }

    /// The puzzles nearest to the rating, once there is one to go by.
    pub(super) fn choose_from(&self, mut lessons: Vec<Lesson>) -> Vec<Lesson> {
        let gap =
            |puzzle: &Exercise| (puzzle.difficulty().unwrap_or(self.rating) - self.rating).abs();
        let mut gaps: Vec<f64> =
            lessons.iter().flat_map(|lesson| &lesson.exercises).map(gap).collect();
        gaps.sort_by(f64::total_cmp);
        if let Some(&widest) = gaps.get(SET - 1).filter(|_| self.puzzles >= MIN_PUZZLES) {
            lessons
                .iter_mut()
                .for_each(|lesson| lesson.exercises.retain(|puzzle| gap(puzzle) <= widest));
            lessons.retain(|lesson| !lesson.exercises.is_empty());
        }
        lessons
    }

    /// The puzzles that were missed, and the proved wins that were thrown away in reviewed games.
    pub(super) fn mistakes(&self, context: &Context) -> Vec<Exercise> {
        let again = |tried: &TriedPuzzle| {
            let game = tried.record.replay(&context.registry).ok()?;
            let solution = game.clone().play_text(&tried.solution).ok()?;
            let question = format!(
                "You missed this one before. You are {}: find a move that wins.",
                game.position().to_move()
            );
            Some(Exercise::to_put_right(game, solution, question))
        };
        let history = context.history();
        let own = history
            .playable(&context.registry)
            .filter(|game| game.winner.is_some() && variant(&game.game) == self.variant);
        let thrown = own.take(RECENT_GAMES).filter_map(|game| thrown_wins(context, game)).flatten();
        let mut mistakes: Vec<Exercise> = Vec::new();
        for found in self
            .missed
            .iter()
            .filter_map(again)
            .chain(thrown.filter(|found| !context.storage.is_done(&found.deed())))
        {
            if mistakes.len() == MISTAKES {
                break;
            } else if mistakes.iter().all(|known| known.deed() != found.deed()) {
                mistakes.push(found);
            }
        }
        mistakes
    }
}

fn thrown_wins(context: &Context, played: &PlayedGame) -> Option<Vec<Exercise>> {
    let game = played.open(&context.storage, &context.registry).ok()?.game;
    let review = KeptReview::read(&context.storage, &game)?.ok()?;
    let exercise = |(count, [before, after]): (usize, &[crate::Evaluation; 2])| {
        let win = Some(before.mover.into());
        let is_thrown = before.proved == win && after.proved.is_some() && after.proved != win;
        let solution = before
            .best()
            .filter(|_| is_thrown && played.players[before.mover.index()] == "human")?;
        let (earlier, mv) = (game.after(count), game.moves()[count].text(game.board()));
        let question = format!(
            "In one of your games you played {mv} here, as {}. Find a move that wins.",
            earlier.position().to_move()
        );
        Some(Exercise::to_put_right(earlier, solution, question))
    };
    Some(review.evaluations.array_windows().enumerate().filter_map(exercise).collect())
}

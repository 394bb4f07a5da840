//! A game's lessons, or puzzles of rising difficulty.

use std::sync::Arc;

use anyhow::{Context as _, Result};
use hexkin_core::{Game, Rules};
use hexkin_draw::Picture;
use serde_json::{Value, json};

use super::board::{board, rule_sheet, step_names, still};
use super::waiting::Waiting;
use super::{Kind, Order, Room, Summary, pass_on};
use crate::learn::{Course, Lesson};
use crate::text::counted;
use crate::{Activity, Context, Reply, Visitor};

pub struct LessonsRoom {
    /// What is shown until there is a course.
    empty: Game,
    course: Waiting<Course>,
    are_puzzles: bool,
    rules: Value,
}

impl LessonsRoom {
    /// With no lessons, it finds puzzles.
    pub fn new(context: &Arc<Context>, rules: Rules, lessons: Vec<Lesson>) -> Result<LessonsRoom> {
        let (empty, sheet, are_puzzles) =
            (Game::new(&rules), rule_sheet(&rules), lessons.is_empty());
        let shared = context.clone();
        let course = Waiting::start(context, async move |control, report| {
            if !are_puzzles {
                return Ok(Course::new(&shared, lessons));
            }
            let seed = Course::next_set(&shared, &rules);
            let searched = |games| {
                report(format!("Finding puzzles: {} searched", counted(games, "game")), None)
            };
            Course::of_set(
                &shared,
                &rules,
                seed,
                Lesson::of_puzzles_in_slices(&rules, seed, control, searched).await,
            )
        });
        Ok(LessonsRoom { empty, course, are_puzzles, rules: sheet })
    }
}

fn contents(course: &Course) -> Value {
    let mut places = course.solved.iter().enumerate();
    let lesson = |lesson: &Lesson| {
        let exercises = places.by_ref().take(lesson.exercises.len());
        let exercises =
            exercises.map(|(place, is_solved)| json!({ "place": place, "isSolved": is_solved }));
        json!({ "title": lesson.title, "exercises": exercises.collect::<Value>() })
    };
    course.lessons.iter().map(lesson).collect()
}

impl Room for LessonsRoom {
    fn summary(&self) -> Summary {
        let what = if self.are_puzzles { "Puzzles" } else { "Lessons" };
        Summary::new(Kind::Lessons, format!("{what} of {}", self.empty.rules().spec().name()))
    }

    fn view(&mut self, visitor: Visitor) -> Value {
        let mut view = self.course.view();
        view["title"] = json!(self.summary().title);
        view["arePuzzles"] = json!(self.are_puzzles);
        view["rules"] = self.rules.clone();
        let Some(course) = &mut self.course.result else {
            view["board"] = still(&self.empty, &Picture::of(&self.empty));
            return view;
        };
        view["revision"] = json!(course.bulletin().revision);
        view["failure"] = json!(course.bulletin().warning);
        let game = course.game();
        view["board"] =
            board(game, course.decorate(Picture::of(game)), course.playable(visitor).is_ok());
        view["course"] = json!({
            "contents": contents(course),
            "place": course.at,
            "isLast": course.is_last(),
            "isWaiting": course.is_waiting(),
            "heading": course.heading(),
            "colour": course.attempt.exercise().game.position().to_move(),
            "question": course.question(),
            "verdict": course.verdict,
            "score": course.score(),
            "hint": course.hint.map(|mv| step_names(game, mv)),
            "stage": course.attempt.stage(),
        });
        view
    }

    fn send(&mut self, visitor: Visitor, order: &Order) -> Result<Reply> {
        pass_on(
            self.course.result.as_mut().context("the puzzles are not ready yet")?,
            visitor,
            order,
            false,
        )
    }

    fn tick(&mut self, _: [bool; 4]) -> u64 {
        let version = self.course.tick();
        let Some(course) = &mut self.course.result else { return version };
        course.tick().ok();
        version + course.bulletin().version
    }

    fn is_busy(&self) -> bool {
        self.course.job.is_some() || self.course.result.as_ref().is_some_and(Course::is_busy)
    }
}

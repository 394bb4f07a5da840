//! Lessons.

use hexkin::engine::Control;
use hexkin::prelude::*;
use hexkin_app::Threads;
use hexkin_app::learn::{Attempt, AttemptEvent, AttemptStage, ExerciseError, Lesson};
use rstest::rstest;

use crate::program::*;
use crate::support::*;

fn lessons(game: &str) -> Vec<Lesson> {
    Lesson::all_of(&hexkin::registry(), game).unwrap()
}

/// Answers, and plays whatever the solver replies.
fn answer(attempt: &mut Attempt, mv: Move) -> Vec<AttemptEvent> {
    attempt.answer(mv).unwrap();
    let mut verdict = Vec::new();
    while attempt.stage() == AttemptStage::Thinking {
        std::thread::sleep(std::time::Duration::from_millis(1));
        verdict.extend(attempt.poll().unwrap());
    }
    while attempt.step() {}
    verdict
}

#[rstest]
fn the_solver_proves_every_lessons_answers(
    #[values("hex", "y", "havannah", "pex", "atoll", "nex")] game: &str,
) {
    let lessons = lessons(game);
    assert!(lessons.len() >= 6);
    for Lesson { title, exercises, .. } in lessons {
        for exercise in exercises {
            assert_eq!(exercise.prove(&Control::new()), Ok(()), "{title}");
            let (learner, mut attempt) = (
                exercise.game.to_move(),
                Attempt::new(exercise.clone(), std::sync::Arc::new(Threads)),
            );

            let is_wrong = |mv: &Move| *mv != exercise.line[0] && !exercise.also.contains(mv);
            if let Some(wrong) = exercise.game.legal_moves().into_iter().find(is_wrong) {
                let [AttemptEvent::Wrong(winner)] = answer(&mut attempt, wrong)[..] else {
                    panic!("{title}")
                };
                assert!(
                    attempt.game().winner() == Some(winner) && winner != learner.into(),
                    "{title}"
                );
                attempt.try_again();
            }
            exercise.line.iter().step_by(2).for_each(|&mv| _ = answer(&mut attempt, mv));
            assert_eq!(attempt.stage(), AttemptStage::Solved, "{title}");
        }
    }
}

#[rstest]
#[case("line: a1", ExerciseError::OtherWins(vec!["b3".into()]))]
#[case("line: b3 a4 a1", ExerciseError::Loses("a1".into()))]
fn a_false_answer_is_not_proved(#[case] line: &str, #[case] expected: ExerciseError) {
    let text = format!("lesson: x\nboard: 4\nblue: c1 b2\nred: a2 a3 c2 c3 d3\n{line}").leak();
    let hex = hexkin::registry().game("hex").unwrap().clone().with_lessons(text);
    let lessons = Lesson::all_of(&hexkin::Registry::new().with(hex), "hex").unwrap();
    assert_eq!(lessons[0].exercises[0].prove(&Control::new()), Err(expected));
}

#[test]
fn a_lesson_at_the_prompt_refutes_hints_and_goes_on() {
    let ran = Sandbox::new().feed("learn hex", "why\na1\nz9\nhint\nb3\nlesson 99\n");
    for words in [
        "Blue wins by a connection: it plays b3.",
        "That loses: it is met by b3. Red can connect by force",
        "(red) wins",
        "Try b3.",
        "Solved.",
        "Lesson 2 of",
    ] {
        assert!(ran.out.contains(words), "{words}: {ran:?}");
    }
    assert!(
        ["z9", "lessons are from 1 to", "solved 1 of"].iter().all(|words| ran.err.contains(words)),
        "{ran:?}"
    );
}

#[test]
fn a_game_without_lessons_gets_puzzles_of_rising_difficulty() {
    assert!(lessons("pex,handicap=1").is_empty() && !lessons("pex:4,swap=off").is_empty());
    let found = Lesson::of_puzzles(&rules("pex:3"), 1, &Control::new(), |_| ());
    let exercises: Vec<_> = found.iter().flat_map(|lesson| &lesson.exercises).collect();
    assert!(exercises.len() >= 3 && exercises.is_sorted_by_key(|exercise| exercise.grade));
    exercises.iter().for_each(|exercise| exercise.prove(&Control::new()).unwrap());
}

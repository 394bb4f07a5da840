//! Lessons on the full screen.

use hexkin_app::Activity;
use hexkin_app::learn::{AttemptStage, Course};
use hexkin_app::text::Entries;
use hexkin_core::Colour;
use hexkin_draw::{Light, goal_text};
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::Paragraph;

use super::app::Face;
use super::layout::{Parts, Side};
use super::look::Look;
use super::pane::{Input, Pane};

const SHORT_KEYS: [&str; 5] = ["F2 hint", "F3 why", "^Z again", "PgDn next", "^C quit"];

#[derive(Default)]
pub struct LearnFace;

impl Face for LearnFace {
    type Activity = Course;

    const KEYS: &'static Entries = &[
        ("click", "", "pick a cell; or use the arrows and Enter; or type a move"),
        ("Enter", "", "after an answer: go on, or try again"),
        ("F2", "", "hint"),
        ("F3", "", "why: show what is proved of the position"),
        ("Ctrl-Z", "", "try again"),
        ("PgUp", "PgDn", "go to the exercise before, or the next"),
        ("Ctrl-C", "", "quit"),
    ];

    fn shortcut(&mut self, course: &Course, _: &mut Pane, input: &Input) -> Option<String> {
        let command = match (input, course.attempt.stage()) {
            (Input::Confirm, AttemptStage::Solved) if course.is_last() => "quit",
            (Input::Confirm, AttemptStage::Solved) => "next",
            (Input::Confirm | Input::Pick(_), AttemptStage::Refuting) => "again",
            (Input::Key(KeyCode::Char('z'), true), _) => "again",
            (Input::Key(KeyCode::F(2), _), _) => "hint",
            (Input::Key(KeyCode::F(3), _), _) => "why",
            (Input::Key(KeyCode::PageDown | KeyCode::Char('.'), _), _) => "next",
            (Input::Key(KeyCode::PageUp | KeyCode::Char(','), _), _) => "back",
            _ => return None,
        };
        Some(command.to_owned())
    }

    fn draw(&mut self, course: &Course, pane: &mut Pane, frame: &mut Frame<'_>) {
        let (game, hint) = (course.game(), course.hint);
        let status = match course.attempt.stage() {
            _ if course.is_waiting() => "Finding more puzzles...",
            AttemptStage::Asking => &pane.prompt(game),
            AttemptStage::Thinking => "The solver is checking...",
            AttemptStage::Defending => "Your opponent replies.",
            AttemptStage::Refuting => "Watch why. Enter: try again.",
            AttemptStage::Solved if course.is_last() => "That was the last exercise. Enter: leave.",
            AttemptStage::Solved => "Enter: the next exercise.",
        };
        let (status, strip_lines) = (status.to_owned(), frame.area().height / 3);
        let parts = Parts {
            game,
            hint,
            panel_widths: 34..=44,
            strip_lines,
            comment: "",
            status,
            buttons: &[],
        };
        let mut picture = course.decorate(pane.picture(game));
        if course.attempt.stage() == AttemptStage::Asking {
            let neighbours =
                if game.board().grid().is_none() { pane.neighbours() } else { Vec::new() };
            picture = picture
                .lighting(Light::Neighbour, neighbours)
                .lighting(Light::Cursor, [pane.cursor]);
        }
        let picture =
            picture.lighting(Light::Hint, hint.iter().flat_map(|mv| mv.cells_on(game.board())));
        let board = pane.arrange(&picture, &parts, frame.area());
        if let Some(Side::Panel(area) | Side::Strip(area)) = pane.draw(frame, board, &parts) {
            draw_words(course, pane.look, frame, area);
        }
    }
}

/// The question gives way to the verdict where there is no room for both.
fn draw_words(course: &Course, look: Look, frame: &mut Frame<'_>, area: Rect) {
    let exercise = course.attempt.exercise();
    let wrapped = |text: &str| look.lines(text, area.width, usize::MAX);
    let [lesson, place] = course.heading();
    let you: Colour = exercise.game.position().to_move();
    let mut head: Vec<Line<'static>> = wrapped(&lesson).into_iter().map(Line::bold).collect();
    head.extend([Line::from(place).dim(), look.player(you, "is you", false, area.width)]);
    let mut body = wrapped(&course.question());
    if exercise.question.is_empty() {
        body.extend(wrapped(&format!("Goal: {}.", goal_text(exercise.game.rules(), you))));
    }
    let verdict: Vec<Line<'static>> =
        wrapped(&course.verdict).into_iter().map(Line::bold).collect();
    let (keys, room) = (look.keys(&SHORT_KEYS, area.width), usize::from(area.height));
    if head.len() + body.len() + verdict.len() + 2 > room && !verdict.is_empty() {
        body.clear();
    }
    let parts: Vec<Vec<Line<'static>>> =
        [head, body, verdict].into_iter().filter(|part| !part.is_empty()).collect();
    let lines = parts.join(&Line::default());
    let key_lines = if lines.len() + keys.len() < room { keys.len() as u16 } else { 0 };
    let [text, foot] =
        Layout::vertical([Constraint::Fill(1), Constraint::Length(key_lines)]).areas(area);
    frame.render_widget(Paragraph::new(lines), text);
    frame.render_widget(Paragraph::new(keys), foot);
}

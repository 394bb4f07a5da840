//! A study on the full screen.

use hexkin_app::Activity;
use hexkin_app::study::{AnalysisBoard, RetryStage};
use hexkin_app::text::{Entries, percent};
use hexkin_core::tree::NodeId;
use hexkin_draw::Light;
use ratatui::Frame;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::app::Face;
use super::layout::Parts;
use super::pane::{Input, Pane};
use super::study_panel;

#[derive(Default)]
pub struct StudyFace {
    /// While stones are being set up: what a picked cell gets.
    brush: Option<&'static str>,
    /// Where a click goes to a node, as last drawn.
    links: Vec<(Rect, NodeId)>,
}

impl StudyFace {
    fn status(&self, board: &AnalysisBoard, pane: &Pane) -> String {
        let (study, game) = (&board.study, board.game());
        if let Some(brush) = self.brush {
            return format!("Setting up: pick cells to make them {brush}. Esc: done.");
        } else if !pane.picked.is_empty() {
            return pane.prompt(game);
        } else if board.is_waiting() {
            return format!(
                "Waiting for the search, which has reviewed {}...",
                percent(study.progress())
            );
        }
        if let Some((retry, text)) = study.retry().zip(study.retry_text()) {
            return text
                + match retry.stage() {
                    RetryStage::Asking => " F2: the answer. Esc: stop.",
                    RetryStage::Wrong => " Enter: try again.",
                    RetryStage::Judging => "",
                    _ => " Enter: go on.",
                };
        }
        let ply = study.shown_ply();
        let state = match study.verdict() {
            Some(verdict) => format!("{}. {}'s {verdict}", ply.number, ply.colour),
            None if game.is_over() => format!("{}.", board.result().unwrap_or_default()),
            None => pane.prompt(game),
        };
        state + &study.alternatives().map(|text| format!(" {text} (Tab).")).unwrap_or_default()
    }
}

impl Face for StudyFace {
    type Activity = AnalysisBoard;

    const KEYS: &'static Entries = &[
        ("click", "", "play for either side, or go to a move in the graph or list"),
        ("PgUp", "PgDn", "step through the line; so do , and . and Home and End"),
        ("<", ">", "go to the previous or the next mistake"),
        ("Tab", "", "go to the next variation; Esc goes back to the main line"),
        ("Del", "", "delete this move and all after it"),
        ("Ctrl-Z", "Ctrl-Y", "undo or redo an edit"),
        ("Ctrl-S", "", "save"),
        ("F2", "", "play the best move"),
        ("F3", "", "show who is likely to hold each cell, or the candidates"),
        ("F4", "", "pause the search"),
        ("F5", "", "play this position out"),
        ("F7", "", "play the mistakes again, as puzzles"),
        ("Ctrl-C", "", "quit"),
    ];

    fn shortcut(
        &mut self,
        board: &AnalysisBoard,
        pane: &mut Pane,
        input: &Input,
    ) -> Option<String> {
        let (stage, cells) = (board.study.retry().map(|retry| retry.stage()), board.game().board());
        let picked = match input {
            Input::Confirm => Some(pane.cursor),
            Input::Pick(cell) => Some(*cell),
            Input::Line(line) => cells.cell(line.trim()).ok(),
            _ => None,
        };
        if let Some((brush, cell)) = self.brush.zip(picked) {
            return Some(format!("paint {brush} {}", cells.name(cell)));
        }
        let command = match input {
            Input::Line(line) => {
                let is_typed = |word: &&str| {
                    word.eq_ignore_ascii_case(line.trim()) && cells.action(word).is_none()
                };
                self.brush = Some(["blue", "red", "neutral", "clear"].into_iter().find(is_typed)?);
                ""
            }
            Input::Click(place) => {
                let (_, node) = self.links.iter().find(|(area, _)| area.contains(*place))?;
                return Some(format!("node {}", node.index()));
            }
            Input::Confirm if stage.is_some_and(|stage| stage != RetryStage::Asking) => "continue",
            Input::Back if self.brush.take().is_some() => "",
            Input::Back if stage.is_some() => "stop",
            Input::Back => "main",
            Input::Key(KeyCode::PageUp | KeyCode::Char(','), _) => "back",
            Input::Key(KeyCode::PageDown | KeyCode::Char('.'), _) => "next",
            Input::Key(KeyCode::Home, _) => "start",
            Input::Key(KeyCode::End, _) => "end",
            Input::Key(KeyCode::Char('<'), _) => "mistake back",
            Input::Key(KeyCode::Char('>'), _) => "mistake",
            Input::Key(KeyCode::Tab, _) => "variation",
            Input::Key(KeyCode::BackTab, _) => "variation back",
            Input::Key(KeyCode::Delete, _) if pane.typed.is_empty() => "delete",
            Input::Key(KeyCode::Char('z'), true) => "undo",
            Input::Key(KeyCode::Char('y'), true) => "redo",
            Input::Key(KeyCode::Char('s'), true) => "save",
            Input::Key(KeyCode::F(2 | 7), _) if stage.is_some() => "continue",
            Input::Key(KeyCode::F(number @ (2..=5 | 7)), _) => {
                ["best", "owners", "pause", "play", "", "retry"][usize::from(number - 2)]
            }
            _ => return None,
        };
        pane.message.clear();
        Some(command.to_owned())
    }

    fn draw(&mut self, board: &AnalysisBoard, pane: &mut Pane, frame: &mut Frame<'_>) {
        let (study, game) = (&board.study, board.game());
        let best = study.evaluation().and_then(|found| found.best());
        let reasons = board.reasons_text();
        let parts = Parts {
            game,
            hint: best,
            panel_widths: 28..=40,
            strip_lines: 2,
            comment: reasons.as_deref().unwrap_or(study.comment()),
            status: self.status(board, pane),
            buttons: if game.can_swap() { &["swap"] } else { &[] },
        };
        let mut picture = pane.picture(game);
        if pane.picked.is_empty() {
            let best = best
                .iter()
                .filter(|_| !board.shows_owners && !board.shows_reasons)
                .flat_map(|mv| mv.cells_on(game.board()));
            picture = board.decorate(picture).lighting(Light::Hint, best);
        }
        let arranged =
            pane.arrange(&picture.lighting(Light::Cursor, [pane.cursor]), &parts, frame.area());
        let side = pane.draw(frame, arranged, &parts);
        self.links =
            side.map(|side| study_panel::draw(board, pane.look, frame, side)).unwrap_or_default();
    }
}

//! What the prompt prints of a game, a study and a course.

use std::time::Duration;

use anyhow::Result;
use hexkin_app::clock::clock_text;
use hexkin_app::learn::{AttemptStage, Course};
use hexkin_app::play::Table;
use hexkin_app::study::{AnalysisBoard, RetryStage};
use hexkin_app::text::{Screen, chance, example_move};
use hexkin_app::{Activity, Visitor};
use hexkin_core::Seat;
use hexkin_draw::Picture;

use super::{Script, Stage};

const HOST: Visitor = Visitor::Host;
/// A position is printed once its evaluation rests on so many simulations, or this time has passed.
const MIN_SIMS: u64 = 200;
const MAX_WAIT: Duration = Duration::from_secs(2);

fn paragraphs(screen: Screen, lines: impl IntoIterator<Item = Option<impl AsRef<str>>>) -> String {
    lines.into_iter().flatten().map(|line| screen.paragraph("", line.as_ref())).collect()
}

impl Script for Table {
    fn greeting(&self) -> [String; 2] {
        let ([first, second], game) = (self.names(HOST), self.game());
        let heading =
            format!("{}: {first} against {second}, seed {}\n", game.rules().spec(), self.seed);
        let advice = self
            .seat_of(HOST)
            .map(|_| format!("Type a move, such as {}, or help.\n", example_move(game)));
        [self.invitation().unwrap_or_default() + &heading, advice.unwrap_or_default()]
    }

    fn stage(&self, _: Duration, is_terminal: bool) -> Stage {
        let is_friends_turn = self.mover().is_some_and(|seat| self.holder(seat) != Some(HOST));
        match self.seat_of(HOST) {
            None if self.game().is_over() => Stage::Over,
            None => Stage::Watching,
            Some(_) if self.is_thinking() => Stage::Searching,
            Some(_) if is_friends_turn && !is_terminal && self.request_to(HOST).is_none() => {
                Stage::Watching
            }
            Some(_) => Stage::Asking,
        }
    }

    fn report(
        &mut self,
        screen: Screen,
        mut news: String,
        is_new: bool,
        _: bool,
    ) -> Result<String> {
        if self.request_to(HOST).is_some() && !news.is_empty() {
            news += "Type accept or decline.\n";
        }
        if !is_new {
            return Ok(news);
        }
        let game = self.game();
        let board =
            screen.picture(&self.decorate(Picture::of(game)), game, Some(&self.names(HOST)));
        let next = "Type rematch, save or quit. Type study to find your mistakes.";
        let clock = |seat: Seat| {
            Some(format!("{} {}", self.name(HOST, seat), clock_text(self.time_left(seat)?)))
        };
        let clocks: Vec<String> = Seat::BOTH.into_iter().filter_map(clock).collect();
        let turn =
            [self.headline(HOST)].into_iter().chain(clocks).collect::<Vec<String>>().join(". ")
                + ".";
        let lines = [
            self.rating_news(),
            self.seat_of(HOST).filter(|_| game.is_over()).map(|_| next),
            self.mover().filter(|_| self.is_between_friends()).map(|_| &*turn),
            self.offer(HOST),
        ];
        Ok(format!("\n{board}{news}{}", paragraphs(screen, lines)))
    }

    /// A friend may move while the prompt stands, so it then says nothing of the position.
    fn prompt(&self) -> String {
        let clock =
            self.time_left(self.game().to_move()).map(|left| format!(" {}", clock_text(left)));
        match self.mover() {
            _ if self.is_between_friends() => "> ".to_owned(),
            None => "game over> ".to_owned(),
            Some(_) => {
                format!("{}{}> ", self.game().position().to_move(), clock.unwrap_or_default())
            }
        }
    }
}

impl Script for AnalysisBoard {
    fn greeting(&self) -> [String; 2] {
        ["", "Type a move, back, next, mistake, save FILE or help.\n"].map(str::to_owned)
    }

    fn stage(&self, waited: Duration, _: bool) -> Stage {
        let stage = self.study.retry().map(|retry| retry.stage());
        let is_searched = self.study.evaluation().is_some_and(|found| {
            found.proved.is_some()
                || found.sims >= MIN_SIMS && !(self.shows_owners && found.ownership.is_empty())
        });
        let must_wait = self.is_waiting() || stage == Some(RetryStage::Judging);
        let is_done = is_searched || stage == Some(RetryStage::Asking) || waited > MAX_WAIT;
        if !self.is_busy() || is_done && !must_wait { Stage::Asking } else { Stage::Searching }
    }

    /// An empty line shows more of the search.
    fn report(
        &mut self,
        screen: Screen,
        news: String,
        is_new: bool,
        is_answer: bool,
    ) -> Result<String> {
        if !(is_new || is_answer && news.is_empty()) {
            return Ok(news);
        }
        let (study, game) = (&self.study, self.game());
        let (ply, last) = (study.shown_ply(), study.line().last().map_or(0, |ply| ply.number));
        let candidates = ('A'..).zip(study.candidates()).map(|(letter, line)| {
            let moves: Vec<String> =
                line.moves.iter().take(8).map(|mv| mv.text(game.board())).collect();
            Some(format!(
                "{letter} {}: {}",
                chance(line.value, line.proved, game.to_move()),
                moves.join(" ")
            ))
        });
        let lines = [
            Some(format!("After move {} of {last}: {}", ply.number, study.node_name(ply.node))),
            study.verdict(),
            study.alternatives(),
            study.retry_text().map(|text| text + " Type continue to go on, or stop."),
            study.outlook(),
            self.reasons_text(),
        ];
        let board = screen.picture(&self.decorate(Picture::of(game)), game, self.names());
        let comment: String =
            study.comment().lines().map(|line| screen.paragraph("| ", line)).collect();
        Ok(format!(
            "\n{board}{comment}{}{news}",
            paragraphs(screen, lines.into_iter().chain(candidates))
        ))
    }

    fn prompt(&self) -> String {
        "study> ".to_owned()
    }
}

impl Script for Course {
    fn greeting(&self) -> [String; 2] {
        ["", "Type a move, hint, next or help.\n"].map(str::to_owned)
    }

    fn stage(&self, _: Duration, _: bool) -> Stage {
        match self.attempt.stage() {
            _ if self.is_busy() => Stage::Searching,
            AttemptStage::Solved if self.is_last() => Stage::Over,
            _ => Stage::Asking,
        }
    }

    /// After a verdict it goes on by itself: to another try, or to the next exercise.
    fn report(
        &mut self,
        screen: Screen,
        _: String,
        is_new: bool,
        is_answer: bool,
    ) -> Result<String> {
        let board = |course: &Course| {
            screen.picture(&course.decorate(Picture::of(course.game())), course.game(), None)
        };
        let exercise = |course: &Course| {
            let [heading, question] = [course.heading().join(". "), course.question()]
                .map(|text| screen.paragraph("", &text));
            format!("\n{heading}\n{}{question}", board(course))
        };
        let verdict = screen.paragraph("", &self.verdict);
        if !is_new {
            return Ok(if is_answer && self.hint.is_some() { verdict } else { String::new() });
        } else if self.verdict.is_empty() {
            return Ok(exercise(self));
        }
        let replies =
            (!self.replies.is_empty()).then(|| screen.paragraph("Then: ", &self.replies.join(" ")));
        let text = format!("\n{}{verdict}{}", board(self), replies.unwrap_or_default());
        Ok(match self.attempt.stage() {
            AttemptStage::Refuting => {
                self.run(HOST, "again").map(|_| format!("{text}\n{}Try again.\n", board(self)))?
            }
            AttemptStage::Solved if !self.is_last() => {
                self.run(HOST, "next")?;
                text + &if self.is_waiting() {
                    "Finding more puzzles...\n".into()
                } else {
                    exercise(self)
                }
            }
            _ => text,
        })
    }

    fn prompt(&self) -> String {
        "learn> ".to_owned()
    }
}

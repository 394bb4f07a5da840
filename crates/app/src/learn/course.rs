//! A walk through a game's lessons, or through puzzles. What is solved is kept.

use std::sync::Arc;

use anyhow::{Context as _, Result, ensure};
use hexkin_core::{Cell, Game, Move, Record, Rules, Winner};
use hexkin_draw::Picture;
use hexkin_engine::Control;
use hexkin_engine::clock::Instant;

use super::attempt::{Attempt, AttemptEvent, AttemptStage};
use super::{Exercise, Lesson, Practice};
use crate::job::Job;
use crate::store::TriedPuzzle;
use crate::text::{Entries, counted};
use crate::{Activity, Bulletin, Context, Explanation, Reply, Visitor};

const COMMANDS: &Entries = &[
    ("hint", "", "show a move that wins"),
    ("why", "", "show threats, connections and cells that no longer matter"),
    ("again", "", "take back a wrong answer, or start the exercise again"),
    ("next", "", "go to the next exercise"),
    ("back", "", "go to the one before"),
    ("lesson", "[N]", "go to a lesson, or list them"),
    ("rules", "", "explain the game"),
    ("help", "", "show this list"),
    ("quit", "", "leave; what you have solved is kept"),
];

/// Some lessons, the exercise at hand, and what has been solved.
pub struct Course {
    /// The lessons.
    pub lessons: Vec<Lesson>,
    /// The place of the exercise at hand among all of them, from 0.
    pub at: usize,
    /// For each place, whether that exercise has ever been solved.
    pub solved: Vec<bool>,
    /// The exercise in play.
    pub attempt: Attempt,
    /// The last verdict or hint, in words.
    pub verdict: String,
    /// The move of that hint.
    pub hint: Option<Move>,
    /// The moves that follow that verdict, in words.
    pub replies: Vec<String>,
    /// The marks that the verdict speaks of.
    marks: Vec<(Cell, char)>,
    /// If these are puzzles, of which another set follows.
    stream: Option<Stream>,
    /// For each place, whether it is a puzzle or a mistake that has not yet been tried in this sitting.
    is_fresh: Vec<bool>,
    /// How many puzzles the earlier sets of this sitting had, and how many of those are solved.
    earlier: (usize, usize),
    /// The puzzle rating, once a puzzle has counted for it.
    rating: Option<f64>,
    /// Every exercise, as its lesson's index and its own.
    order: Vec<(usize, usize)>,
    context: Arc<Context>,
    bulletin: Bulletin,
    last_change: Instant,
}

/// Sets of puzzles, one after another.
struct Stream {
    rules: Rules,
    /// That of the set at hand.
    seed: u64,
    /// The next set, which is looked for during this one's last puzzle.
    next: Option<Job<(u64, Vec<Lesson>)>>,
    /// Whether the person has asked for it.
    is_wanted: bool,
}

fn deed_of_set(rules: &Rules, seed: u64) -> String {
    format!("{} puzzles {seed}", rules.spec())
}

impl Course {
    /// Begins at the first exercise that is not yet solved. There must be a lesson.
    pub fn new(context: &Arc<Context>, lessons: Vec<Lesson>) -> Course {
        let places = |(index, lesson): (usize, &Lesson)| {
            (0..lesson.exercises.len()).map(move |place| (index, place))
        };
        let order: Vec<(usize, usize)> = lessons.iter().enumerate().flat_map(places).collect();
        let exercises: Vec<&Exercise> =
            lessons.iter().flat_map(|lesson| &lesson.exercises).collect();
        let solved: Vec<bool> =
            exercises.iter().map(|one| context.storage.is_done(&one.deed())).collect();
        let at = solved.iter().position(|is_solved| !is_solved).unwrap_or(0);
        Course {
            is_fresh: exercises.iter().map(|exercise| exercise.grade.is_some()).collect(),
            earlier: (0, 0),
            rating: None,
            attempt: Attempt::new(exercises[at].clone(), context.workers.clone()),
            lessons,
            at,
            solved,
            verdict: String::new(),
            hint: None,
            replies: Vec::new(),
            marks: Vec::new(),
            stream: None,
            order,
            context: context.clone(),
            bulletin: Bulletin::default(),
            last_change: Instant::now(),
        }
    }

    /// The seed of the first set of puzzles that the person has not yet come to the end of.
    pub fn next_set(context: &Context, rules: &Rules) -> u64 {
        Course::set_after(context, rules, 0)
    }

    fn set_after(context: &Context, rules: &Rules, seed: u64) -> u64 {
        let mut later = (1..).map(|count| seed.wrapping_add(count));
        later.find(|&seed| !context.storage.is_done(&deed_of_set(rules, seed))).unwrap_or(0)
    }

    /// The puzzles of a seed, which [`Lesson::of_puzzles`] has found: those that suit the person's puzzle
    /// rating, after any mistakes that are still to be put right. Further sets follow without end.
    ///
    /// # Errors
    /// If there are none.
    pub fn of_set(
        context: &Arc<Context>,
        rules: &Rules,
        seed: u64,
        puzzles: Vec<Lesson>,
    ) -> Result<Course> {
        ensure!(
            !puzzles.is_empty(),
            "the solver found no puzzle in {}; try another size",
            rules.spec()
        );
        let practice = Practice::of(context, rules);
        let (mistakes, mut lessons) = (practice.mistakes(context), practice.choose_from(puzzles));
        let count = mistakes.len();
        if count > 0 {
            lessons.insert(0, Lesson { title: "your mistakes".to_owned(), exercises: mistakes });
        }
        let stream = Stream { rules: rules.clone(), seed, next: None, is_wanted: false };
        let mut course = Course { stream: Some(stream), ..Course::new(context, lessons) };
        course.rating = (practice.puzzles > 0).then_some(practice.rating);
        course.bulletin.warning = match &practice.damaged[..] {
            [] => None,
            [only] => Some(only.clone()),
            [first, rest @ ..] => {
                Some(format!("{first}; and {} like it", counted(rest.len(), "more file")))
            }
        };
        course.is_fresh[..count].fill(true);
        course.solved[..count].fill(false);
        if count > 0 {
            course.go_to(0)?;
        }
        Ok(course)
    }

    /// The lesson's number and title, and the exercise's place in it.
    pub fn heading(&self) -> [String; 2] {
        let (index, place) = self.order[self.at];
        let Lesson { title, exercises } = &self.lessons[index];
        [
            format!("Lesson {} of {}: {title}", index + 1, self.lessons.len()),
            format!("Exercise {} of {}", place + 1, exercises.len()),
        ]
    }

    /// What the exercise asks.
    pub fn question(&self) -> String {
        let Exercise { question, game, .. } = self.attempt.exercise();
        let usual = format!("You are {}. Find the one move that wins.", game.position().to_move());
        if question.is_empty() { usual } else { question.clone() }
    }

    /// A line for each lesson.
    pub fn contents(&self) -> String {
        let mut solved = self.solved.iter();
        let line = |(number, Lesson { title, exercises }): (usize, &Lesson)| {
            let done =
                solved.by_ref().take(exercises.len()).filter(|&&is_solved| is_solved).count();
            format!("{number:>2}. {title} ({done} of {} solved)\n", exercises.len())
        };
        (1..).zip(&self.lessons).map(line).collect()
    }

    /// How many exercises there have been, and how many are solved.
    fn tally(&self) -> (usize, usize) {
        let done = self.solved.iter().filter(|&&is_solved| is_solved).count();
        (self.earlier.0 + self.order.len(), self.earlier.1 + done)
    }

    /// How many exercises have been solved, in words.
    pub fn score(&self) -> String {
        let (total, done) = self.tally();
        let rating = self
            .rating
            .map(|rating| format!(" Your puzzle rating is {rating:.0}."))
            .unwrap_or_default();
        format!("You have solved {done} of {}.{rating}", counted(total, "exercise"))
    }

    /// Whether no exercise follows.
    pub fn is_last(&self) -> bool {
        self.is_at_end() && self.stream.is_none()
    }

    fn is_at_end(&self) -> bool {
        self.at + 1 == self.order.len()
    }

    /// Whether the next puzzle has been asked for, and is still being looked for.
    pub fn is_waiting(&self) -> bool {
        self.stream.as_ref().is_some_and(|stream| stream.is_wanted)
    }

    /// Looks for the next set in good time, and begins it once it is wanted.
    fn follow_stream(&mut self) -> Result<()> {
        let (is_at_end, context) = (self.is_at_end(), self.context.clone());
        let Some(stream) = self.stream.as_mut().filter(|_| is_at_end) else { return Ok(()) };
        let rules = stream.rules.clone();
        if stream.next.is_none() {
            let seed = Course::set_after(&context, &rules, stream.seed);
            let find = async move |control: &Control| {
                Ok((seed, Lesson::of_puzzles_in_slices(&rules, seed, control, |_| ()).await))
            };
            stream.next = Some(Job::start(&*context.workers, Control::new(), find));
        } else if stream.is_wanted
            && let Some((seed, puzzles)) = Job::finish(&mut stream.next)?
        {
            // Where the progress cannot be saved, each verdict has said so.
            context.storage.note_done(&deed_of_set(&rules, stream.seed)).ok();
            (stream.seed, stream.is_wanted) = (seed, false);
            match Course::of_set(&context, &rules, seed, puzzles) {
                Ok(next) => {
                    let bulletin = std::mem::take(&mut self.bulletin);
                    *self = Course { bulletin, earlier: self.tally(), ..next };
                    self.note_move();
                }
                Err(error) => self.bulletin.say(format!("{error:#}")),
            }
        }
        Ok(())
    }

    /// Says what is proved of the position. In a puzzle, that counts as a hint.
    fn explain(&mut self) -> Result<()> {
        let reasons = Explanation::all_of(self.attempt.game());
        ensure!(!reasons.is_empty(), "no threat or connection is proved here");
        self.marks = Explanation::marks_of(&reasons);
        self.verdict = Vec::from_iter(reasons.into_iter().map(|reason| reason.sentence)).join(" ");
        self.replies.clear();
        self.bulletin.note_new_position();
        self.note_try(false)
    }

    /// Adds the letters that the question speaks of, and the marks of the verdict.
    pub fn decorate<'a>(&self, picture: Picture<'a>) -> Picture<'a> {
        let is_empty = |&(cell, _): &(Cell, char)| self.game().position().stone(cell).is_none();
        let letters = self.attempt.exercise().marks.iter().copied().zip('A'..='Z');
        picture.marking(letters.chain(self.marks.iter().copied().filter(is_empty)))
    }

    fn go_to(&mut self, at: usize) -> Result<()> {
        let is_past_end = self.is_at_end() && at > self.at;
        if let Some(stream) = &mut self.stream {
            stream.is_wanted = is_past_end;
            self.bulletin.version += 1;
            if is_past_end {
                return Ok(());
            }
        }
        let &(index, place) = self.order.get(at).context("this is the last exercise")?;
        self.attempt = Attempt::new(
            self.lessons[index].exercises[place].clone(),
            self.context.workers.clone(),
        );
        self.at = at;
        self.start_afresh();
        Ok(())
    }

    fn start_afresh(&mut self) {
        (self.verdict, self.hint, self.replies, self.marks) = Default::default();
        self.note_move();
    }

    fn note_move(&mut self) {
        self.last_change = Instant::now();
        self.bulletin.note_new_position();
    }

    fn follow(&mut self, event: AttemptEvent) {
        let board = self.attempt.game().board();
        self.replies = self.attempt.pending().map(|mv| mv.text(board)).collect();
        self.hint = if let AttemptEvent::Hint(mv) = event { Some(mv) } else { None };
        let why = matches!(event, AttemptEvent::Wrong(_))
            .then(|| Explanation::of_refutation(self.attempt.game()))
            .flatten();
        self.marks = Explanation::marks_of(why.as_slice());
        self.verdict = match event {
            AttemptEvent::Right => "Right. Go on.".to_owned(),
            AttemptEvent::Solved => {
                format!("Solved. {}", self.attempt.exercise().conclusion).trim_end().into()
            }
            AttemptEvent::Wrong(winner) => {
                let reply = self.replies.first().map(|reply| format!(": it is met by {reply}"));
                let result = if winner == Winner::Draw { "only draws" } else { "loses" };
                let why = why.map(|why| format!(" {}", why.sentence)).unwrap_or_default();
                format!("That {result}{}.{why}", reply.unwrap_or_default())
            }
            AttemptEvent::Unsettled => {
                "The solver cannot judge that move in time; try another.".into()
            }
            AttemptEvent::Hint(mv) => format!("Try {}.", mv.text(board)),
        };
        self.bulletin.version += 1;
        if self.hint.is_none() {
            self.note_move();
        }
        let is_judged = !matches!(event, AttemptEvent::Right | AttemptEvent::Unsettled);
        let noted = if is_judged { self.note_try(event == AttemptEvent::Solved) } else { Ok(()) };
        let mut failure = noted.err();
        if event == AttemptEvent::Solved {
            self.solved[self.at] = true;
            let ended = self.stream.iter().filter(|_| self.is_at_end());
            let deeds = ended.map(|stream| deed_of_set(&stream.rules, stream.seed));
            let mut deeds = deeds.chain([self.attempt.exercise().deed()]);
            failure =
                failure.or(deeds.try_for_each(|deed| self.context.storage.note_done(&deed)).err());
        }
        if is_judged {
            self.bulletin.warning =
                failure.map(|error| format!("Your progress is not saved: {error:#}"));
        }
    }

    /// Only a puzzle's first answer in a sitting counts, and a hint counts as a wrong one.
    fn note_try(&mut self, is_solved: bool) -> Result<()> {
        if !std::mem::take(&mut self.is_fresh[self.at]) {
            return Ok(());
        }
        let exercise @ Exercise { game, line, .. } = self.attempt.exercise();
        let tried = TriedPuzzle::new(
            Record::of(game),
            line[0].text(game.board()),
            exercise.difficulty(),
            is_solved,
        );
        tried.keep(&self.context.storage, &exercise.deed())?;
        let practice = Practice::of(&self.context, game.rules());
        self.rating = (practice.puzzles > 0).then_some(practice.rating);
        Ok(())
    }
}

impl Activity for Course {
    const COMMANDS: &'static Entries = COMMANDS;

    fn context(&self) -> &Context {
        &self.context
    }

    fn bulletin(&mut self) -> &mut Bulletin {
        &mut self.bulletin
    }

    fn game(&self) -> &Game {
        self.attempt.game()
    }

    fn playable(&self, _: Visitor) -> Result<Game> {
        self.attempt.check_asking().map(|()| self.game().clone())
    }

    fn play(&mut self, _: Visitor, mv: Move) -> Result<()> {
        // Another answer is as good as asking to try again.
        if self.attempt.stage() == AttemptStage::Refuting {
            self.attempt.try_again();
            self.start_afresh();
        }
        self.attempt.answer(mv).map(|()| self.start_afresh())
    }

    fn command(&mut self, _: Visitor, word: &str, rest: &str) -> Result<Option<Reply>> {
        match (word, rest.parse::<usize>()) {
            ("hint", _) => {
                self.attempt.ask_for_hint()?.into_iter().for_each(|event| self.follow(event))
            }
            ("why", _) => self.explain()?,
            ("again" | "undo", _) => {
                self.attempt.try_again();
                self.start_afresh();
            }
            ("next", _) => self.go_to(self.at + 1)?,
            ("back", _) => {
                self.go_to(self.at.checked_sub(1).context("this is the first exercise")?)?
            }
            // A click names an exercise by its place.
            ("exercise", Ok(place)) => self.go_to(place)?,
            ("lesson" | "lessons", _) if rest.is_empty() => {
                return Ok(Some(Reply::Text(self.contents())));
            }
            ("lesson", number) => {
                let at = self.order.iter().position(|&(index, _)| number == Ok(index + 1));
                self.go_to(at.with_context(|| {
                    format!("the lessons are from 1 to {}", self.lessons.len())
                })?)?;
            }
            _ => return Ok(None),
        }
        Ok(Some(Reply::Done))
    }

    fn tick(&mut self) -> Result<()> {
        self.attempt.poll()?.into_iter().for_each(|event| self.follow(event));
        self.follow_stream()?;
        // A refutation is meant to be watched, so it goes at half the pace of a game.
        while self.last_change.elapsed() >= 2 * self.context.pace && self.attempt.step() {
            self.note_move();
        }
        Ok(())
    }

    fn is_busy(&self) -> bool {
        self.attempt.stage() == AttemptStage::Thinking
            || self.attempt.pending().len() > 0
            || self.is_waiting()
    }
}

//! hexkin in a terminal: a prompt that goes line by line, and the full screen. Both only draw the
//! activities of `hexkin-app`, and pass on what is typed.
//!
//! This crate is internal: it changes with the commands.

#[cfg(feature = "full-screen")]
mod full;
pub mod interrupt;
pub mod output;
mod prompt;
#[cfg(unix)]
mod signals;
mod terminal;

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex};

use anyhow::Result;
use hexkin_app::learn::Course;
use hexkin_app::play::Table;
use hexkin_app::store::SavedGame;
use hexkin_app::study::{AnalysisBoard, StudyCommand};
use hexkin_app::text::Screen;
use hexkin_app::{Activity, Context, Reply, Visitor, lock};
use hexkin_draw::Theme;

/// How the person wants the board shown.
#[derive(Clone, Copy, Default)]
pub struct Style {
    /// Whether to use the prompt even in a terminal.
    pub is_plain: bool,
    /// Whether the full screen keeps to ASCII.
    pub is_ascii: bool,
    /// The colours of the stones.
    pub theme: Theme,
}

/// Whether a person is at a terminal that can do more than print lines.
pub fn is_on_terminal() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|term| term == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

impl Style {
    /// Whether the board takes the full screen.
    pub fn is_full(self) -> bool {
        cfg!(feature = "full-screen") && is_on_terminal() && !self.is_plain
    }

    /// Standard output. In text, black and white is the terminal's own ink.
    pub fn screen(self) -> Screen {
        let screen = output::screen();
        Screen { colour: screen.colour && self.theme == Theme::BlueRed, ..screen }
    }
}

/// What the terminal shows first.
pub enum Start {
    /// A game, which a server may share.
    Play(Arc<Mutex<Table>>),
    /// A study.
    Study(Box<Mutex<AnalysisBoard>>),
    /// Lessons or puzzles.
    Learn(Box<Mutex<Course>>),
}

/// The prompt or the full screen, which has the terminal until it is dropped.
pub struct View(Kind);

enum Kind {
    Prompt(prompt::Prompt),
    #[cfg(feature = "full-screen")]
    Full(Box<full::Window>),
}

impl View {
    fn open(style: Style) -> Result<View> {
        #[cfg(feature = "full-screen")]
        if style.is_full() {
            let window = full::Window::new(full::Look::new(style.theme, style.is_ascii))?;
            return Ok(View(Kind::Full(Box::new(window))));
        }
        Ok(View(Kind::Prompt(prompt::Prompt::new(style.screen()))))
    }

    /// On the full screen, lets the person change the game and the opponent. `None` if they leave.
    ///
    /// # Errors
    /// If the terminal fails.
    #[cfg_attr(not(feature = "full-screen"), expect(unused_variables))]
    pub fn choose(
        &mut self,
        context: &Context,
        game: SavedGame,
        is_opponent_given: bool,
    ) -> Result<Option<SavedGame>> {
        match &mut self.0 {
            Kind::Prompt(_) => Ok(Some(game)),
            #[cfg(feature = "full-screen")]
            Kind::Full(window) => window.choose(context, &game, is_opponent_given),
        }
    }

    /// Shows an activity until it ends, or `follow` makes something of one of its replies.
    fn show<T>(
        &mut self,
        activity: &Start,
        follow: &mut dyn FnMut(Reply) -> Result<T>,
    ) -> Result<Option<T>> {
        match (&mut self.0, activity) {
            (Kind::Prompt(prompt), Start::Play(table)) => prompt.run(table, follow),
            (Kind::Prompt(prompt), Start::Study(board)) => prompt.run(board, follow),
            (Kind::Prompt(prompt), Start::Learn(course)) => prompt.run(course, follow),
            #[cfg(feature = "full-screen")]
            (Kind::Full(window), activity) => window.show(activity, follow),
        }
    }

    /// Goes to and fro between games and their studies, and returns the last activity.
    fn go_on(&mut self, context: &Arc<Context>, mut activity: Start) -> Result<Start> {
        // While a position is played out, its study waits.
        let mut waiting: Option<Box<Mutex<AnalysisBoard>>> = None;
        loop {
            let mut follow = |reply: Reply| match (reply, &waiting) {
                (Reply::Play(saved), _) => {
                    Ok(Some(Start::Play(Arc::new(Table::new(context, *saved)?.into()))))
                }
                (Reply::Study(tree), Some(board)) if matches!(activity, Start::Play(_)) => {
                    lock(board).send(StudyCommand::Follow(tree.game().moves().to_vec()))?;
                    lock(board).rest(false);
                    Ok(waiting.take().map(Start::Study))
                }
                (Reply::Study(tree), _) => {
                    Ok(Some(Start::Study(Box::new(AnalysisBoard::of(context, *tree)?.into()))))
                }
                _ => Ok(None),
            };
            let Some(next) = self.show(&activity, &mut follow)?.flatten() else {
                return Ok(activity);
            };
            if let Start::Study(board) = std::mem::replace(&mut activity, next) {
                lock(&board).rest(true);
                waiting = Some(board);
            }
        }
    }
}

/// Opens the view, and runs what `begin` gives and all that it leads to. Then it says where the work is.
///
/// # Errors
/// If the terminal or a computer fails, or some work could be saved nowhere.
pub fn run(
    context: &Arc<Context>,
    style: Style,
    begin: impl FnOnce(&mut View) -> Result<Option<Start>>,
) -> Result<()> {
    interrupt::leave_on_interrupt(context.storage.clone(), true);
    let last = View::open(style)
        .and_then(|mut view| begin(&mut view)?.map(|start| view.go_on(context, start)).transpose());
    let shown = last.and_then(|last| match last {
        // The last position stays in the terminal's history.
        Some(Start::Play(table)) if style.is_full() => {
            let table = lock(&table);
            let board = style.screen().game(table.game(), Some(&table.names(Visitor::Host)));
            output::print(format!("{board}seed {}\n", table.seed))
        }
        Some(Start::Learn(course)) => {
            output::note(lock(&course).score());
            Ok(())
        }
        _ => Ok(()),
    });
    output::last_error([output::account_for(&context.storage, true), shown])
}

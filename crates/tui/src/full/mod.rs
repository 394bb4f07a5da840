//! The full screen: taking over the terminal, and running an application in it.

mod app;
mod buttons;
mod chooser;
mod graph;
mod layout;
mod learn;
mod look;
mod pane;
mod play;
mod study;
mod study_panel;
#[cfg(test)]
mod tests;
mod viewport;

use std::io::{self, Stdout};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::Result;
use hexkin_app::store::SavedGame;
use hexkin_app::{Activity, Context, Reply, lock};
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
};
use ratatui::crossterm::terminal::{
    self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen,
};
use ratatui::crossterm::{cursor, execute};
use ratatui::layout::Rect;
use ratatui::{Frame, Terminal};

use crate::Start;
use crate::terminal::{Borrowed, View, borrow};
use app::{App, Face};
use chooser::{Chooser, Choosing};
pub use look::Look;

/// How long to wait for a key while the activity is busy, and while only a friend can change it.
const BUSY_WAIT: Duration = Duration::from_millis(15);
const IDLE_WAIT: Duration = Duration::from_millis(50);
/// A busy activity is drawn at least this often, for its clocks.
const CLOCK_INTERVAL: Duration = Duration::from_millis(200);

struct AlternateScreen;

impl AlternateScreen {
    fn enter() -> io::Result<()> {
        terminal::enable_raw_mode()?;
        // After a kill, the terminal is on the alternate screen already, with the old picture.
        execute!(io::stdout(), EnterAlternateScreen, Clear(ClearType::All), EnableMouseCapture)
    }
}

impl View for AlternateScreen {
    fn leave(&mut self) {
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }

    fn come_back(&mut self) {
        AlternateScreen::enter().ok();
        // This wakes the loop with a resize, after which it draws everything.
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGWINCH).ok();
    }
}

/// The terminal, taken over until this is dropped.
pub struct Window {
    _borrowed: Borrowed,
    terminal: Terminal<CrosstermBackend<Stdout>>,
    look: Look,
}

impl Window {
    pub fn new(look: Look) -> Result<Window> {
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let window = Window { _borrowed: borrow(AlternateScreen), terminal, look };
        AlternateScreen::enter()?;
        // Resizes are heard only from the first poll on, and `come_back` redraws by one.
        event::poll(Duration::ZERO)?;
        Ok(window)
    }

    fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        self.terminal.draw(draw)?;
        Ok(())
    }

    fn next_event(&mut self) -> Result<Event> {
        let mut event = event::read()?;
        if pressed(&event) == Some((KeyCode::Char('l'), true)) {
            let (columns, lines) = terminal::size()?;
            event = Event::Resize(columns, lines);
        }
        // Even at the same size, what was drawn may be gone.
        if let Event::Resize(columns, lines) = event {
            self.terminal.resize(Rect::new(0, 0, columns, lines))?;
        }
        Ok(event)
    }

    pub fn choose(
        &mut self,
        context: &Context,
        game: &SavedGame,
        is_opponent_given: bool,
    ) -> Result<Option<SavedGame>> {
        let mut chooser = Chooser::new(context, self.look, game.players(), is_opponent_given);
        loop {
            self.draw(|frame| chooser.draw(frame))?;
            match chooser.handle(&self.next_event()?)? {
                Choosing::Still => {}
                Choosing::Left => return Ok(None),
                Choosing::Done(choice) => return Ok(Some(*choice)),
            }
        }
    }

    pub fn show<T>(
        &mut self,
        activity: &Start,
        follow: &mut dyn FnMut(Reply) -> Result<T>,
    ) -> Result<Option<T>> {
        match activity {
            Start::Play(table) => self.run::<play::PlayFace, T>(table, follow),
            Start::Study(board) => self.run::<study::StudyFace, T>(board, follow),
            Start::Learn(course) => self.run::<learn::LearnFace, T>(course, follow),
        }
    }

    fn run<F: Face, T>(
        &mut self,
        activity: &Mutex<F::Activity>,
        follow: &mut dyn FnMut(Reply) -> Result<T>,
    ) -> Result<Option<T>> {
        let mut app = App::<F>::new(activity, self.look);
        // Keys and clicks are placed by what was drawn.
        self.draw(|frame| app.draw(frame))?;
        let (mut needs_drawing, mut drawn) = (false, Instant::now());
        loop {
            needs_drawing |= app.tick()?;
            let is_busy = lock(activity).is_busy();
            needs_drawing |= is_busy && drawn.elapsed() >= CLOCK_INTERVAL;
            // Keys that are waiting come first, so a burst of mouse moves costs one drawing.
            if needs_drawing && !event::poll(Duration::ZERO)? {
                self.draw(|frame| app.draw(frame))?;
                (needs_drawing, drawn) = (false, Instant::now());
            }
            if event::poll(if is_busy || needs_drawing { BUSY_WAIT } else { IDLE_WAIT })? {
                let (has_changed, reply) = app.handle(&self.next_event()?);
                needs_drawing |= has_changed;
                match reply.map(&mut *follow).transpose() {
                    Ok(None) => {}
                    Ok(next) => return Ok(next),
                    Err(error) => app.pane.show_error(&error),
                }
            }
        }
    }
}

/// An area's columns and lines.
fn size_of(area: Rect) -> (usize, usize) {
    (area.width.into(), area.height.into())
}

/// A key that was pressed, and whether Ctrl was held.
fn pressed(event: &Event) -> Option<(KeyCode, bool)> {
    let Event::Key(key) = event else { return None };
    // AltGr, which some keyboards need for / and +, arrives as Ctrl with Alt.
    let is_ctrl =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    (key.kind != KeyEventKind::Release).then_some((key.code, is_ctrl))
}

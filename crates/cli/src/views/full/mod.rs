//! The full screen: taking over the terminal, and running an application in it.

mod buttons;
mod layout;
mod look;
mod pane;
mod viewport;

use std::io::{self, Stdout};
use std::time::Duration;

use anyhow::Result;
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

use crate::terminal::{Borrowed, View, borrow};
pub use layout::{Parts, Side, is_too_small, size_of};
pub use look::Look;
pub use pane::{Input, Pane};
pub use viewport::Viewport;

/// How long to wait for a key while something else may happen, and while nothing can.
const BUSY_WAIT: Duration = Duration::from_millis(15);
const IDLE_WAIT: Duration = Duration::from_secs(3600);

/// What runs in a [`Window`].
pub trait Application {
    /// What it ends with.
    type End;

    fn pane(&mut self) -> &mut Pane;

    /// Lets time pass, and tells whether the screen has changed.
    fn tick(&mut self) -> Result<bool>;

    /// Whether something will change without a key.
    fn is_busy(&self) -> bool;

    /// Acts on a key or a click. An error is shown, and the application goes on.
    fn act(&mut self, input: Input) -> Result<Option<Self::End>>;

    fn draw(&mut self, frame: &mut Frame<'_>);

    /// Acts on an event. It tells whether the screen may have changed, and whether this is the end.
    fn handle(&mut self, event: &Event) -> (bool, Option<Self::End>) {
        let Some(input) = self.pane().read(event) else { return (false, None) };
        let end = self.act(input).unwrap_or_else(|error| {
            self.pane().message = format!("{error:#}");
            None
        });
        (true, end)
    }
}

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
    pub look: Look,
}

impl Window {
    pub fn new(look: Look) -> Result<Window> {
        let terminal = Terminal::new(CrosstermBackend::new(io::stdout()))?;
        let window = Window { _borrowed: borrow(AlternateScreen), terminal, look };
        AlternateScreen::enter()?;
        Ok(window)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut Frame<'_>)) -> Result<()> {
        self.terminal.draw(draw)?;
        Ok(())
    }

    pub fn next_event(&mut self) -> Result<Event> {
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

    pub fn run<A: Application>(&mut self, app: &mut A) -> Result<A::End> {
        // Keys and clicks are placed by what was drawn.
        self.draw(|frame| app.draw(frame))?;
        let mut needs_drawing = false;
        loop {
            needs_drawing |= app.tick()?;
            // Keys that are waiting come first, so a burst of mouse moves costs one drawing.
            if needs_drawing && !event::poll(Duration::ZERO)? {
                self.draw(|frame| app.draw(frame))?;
                needs_drawing = false;
            }
            if event::poll(if app.is_busy() || needs_drawing { BUSY_WAIT } else { IDLE_WAIT })? {
                match app.handle(&self.next_event()?) {
                    (_, Some(end)) => return Ok(end),
                    (has_changed, None) => needs_drawing |= has_changed,
                }
            }
        }
    }
}

/// A key that was pressed, and whether Ctrl was held.
pub fn pressed(event: &Event) -> Option<(KeyCode, bool)> {
    let Event::Key(key) = event else { return None };
    // AltGr, which some keyboards need for / and +, arrives as Ctrl with Alt.
    let is_ctrl =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    (key.kind != KeyEventKind::Release).then_some((key.code, is_ctrl))
}

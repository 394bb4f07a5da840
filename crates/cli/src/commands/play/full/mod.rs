//! Playing on the full screen.

mod app;
mod board;
mod chooser;
mod look;
mod panel;
#[cfg(test)]
mod tests;
mod view;

use std::io::{self, Stdout};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Result;
use hexkin_core::{Game, Registry};
use hexkin_engine::PlayerSpec;
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;
use ratatui::crossterm::event::{
    self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEventKind, KeyModifiers,
};
use ratatui::crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use ratatui::crossterm::{cursor, execute};

use super::sitting::Sitting;
use crate::output;
use crate::screen::Screen;
use app::App;
use chooser::{Chooser, Choosing};
pub use look::Look;

/// How long to wait for a key while the computer thinks or a clock runs, and while nothing does.
const BUSY_WAIT: Duration = Duration::from_millis(15);
const IDLE_WAIT: Duration = Duration::from_secs(3600);

static IS_TAKEN_OVER: AtomicBool = AtomicBool::new(false);

/// Gives the terminal back as it was. It is safe to call at any time, and more than once.
pub fn restore_terminal() {
    if IS_TAKEN_OVER.swap(false, Ordering::SeqCst) {
        // A terminal that has gone away needs no restoring.
        execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// The terminal, taken over until this is dropped or a panic comes.
struct TakenOver(Terminal<CrosstermBackend<Stdout>>);

impl TakenOver {
    fn new() -> Result<TakenOver> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore_terminal();
            report_panic(panic);
        }));
        let taken = TakenOver(Terminal::new(CrosstermBackend::new(io::stdout()))?);
        IS_TAKEN_OVER.store(true, Ordering::SeqCst);
        terminal::enable_raw_mode()?;
        execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)?;
        Ok(taken)
    }
}

impl Drop for TakenOver {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Plays `game`, or else one that the player chooses. `sit` starts the sitting.
pub fn play(
    registry: &Registry,
    look: Look,
    game: Option<Game>,
    players: [PlayerSpec; 2],
    sit: impl FnOnce(Game, [PlayerSpec; 2]) -> Result<Sitting>,
) -> Result<()> {
    let mut screen = TakenOver::new()?;
    let chosen = match game {
        Some(game) => Some((game, players)),
        None => choose(&mut screen, Chooser::new(registry, look, players))?,
    };
    let Some((game, players)) = chosen else { return Ok(()) };
    let mut app = App::new(sit(game, players)?, registry, look);
    let mut needs_drawing = true;
    while !app.has_quit {
        needs_drawing |= app.tick()?;
        // Keys that are waiting come first, so a burst of mouse moves costs one drawing.
        if needs_drawing && !event::poll(Duration::ZERO)? || !app.has_layout() {
            screen.0.draw(|frame| view::draw(&mut app, frame))?;
            needs_drawing = false;
        }
        if event::poll(if app.is_busy() || needs_drawing { BUSY_WAIT } else { IDLE_WAIT })? {
            needs_drawing |= app.handle(&event::read()?);
        }
    }
    drop(screen);
    // The last position stays in the terminal's history.
    let (game, names) = (app.sitting.game(), app.sitting.names());
    output::print(format!(
        "{}seed {}\n",
        Screen::of_stdout().themed(look.theme).game(game, Some(&names)),
        app.sitting.seed()
    ))
}

fn choose(
    screen: &mut TakenOver,
    mut chooser: Chooser<'_>,
) -> Result<Option<(Game, [PlayerSpec; 2])>> {
    loop {
        screen.0.draw(|frame| chooser.draw(frame))?;
        match chooser.handle(&event::read()?)? {
            Choosing::Still => {}
            Choosing::Left => return Ok(None),
            Choosing::Done(choice) => return Ok(Some(*choice)),
        }
    }
}

/// A key that was pressed, and whether Ctrl was held.
fn pressed(event: &Event) -> Option<(KeyCode, bool)> {
    let Event::Key(key) = event else { return None };
    // AltGr, which some keyboards need for / and +, arrives as Ctrl with Alt.
    let is_ctrl =
        key.modifiers.contains(KeyModifiers::CONTROL) && !key.modifiers.contains(KeyModifiers::ALT);
    (key.kind != KeyEventKind::Release).then_some((key.code, is_ctrl))
}

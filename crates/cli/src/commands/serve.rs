//! `serve`: the board in a browser.

use std::sync::{Arc, Mutex};

use anyhow::Result;
use hexkin_app::play::Table;
use hexkin_app::store::SavedGame;
use hexkin_app::{Activity, Context, lock};
use hexkin_core::{Registry, Seat};
use hexkin_web::Server;

use crate::address::AddressArgs;
use crate::args::{SeedArg, ThreadsArg};
use crate::input::PositionArg;
use crate::sitting::{self, SeatArgs};
use crate::{interrupt, output};

/// Play, study and learn in a browser, alone or with a friend on another machine
#[derive(clap::Args)]
#[command(mut_arg("words", |arg| arg.required(false)), after_help = "Examples:
  hexkin serve   choose a game on the page
  hexkin serve {game}   you against the computer
  hexkin serve game.sgf   a finished game opens on the analysis board
  hexkin serve {game} --second guest --listen 0.0.0.0   a friend on your network")]
pub struct Args {
    #[command(flatten)]
    position: PositionArg,
    #[command(flatten)]
    seats: SeatArgs,
    #[command(flatten)]
    address: AddressArgs,
    /// Who searches in studies, reviews and opening maps, such as gtp:COMMAND for an outside engine
    #[arg(long, value_name = "PLAYER")]
    player: Option<String>,
    #[command(flatten)]
    archive: super::explore::ExploredArg,
    /// Only print the link, and open no browser
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    threads: ThreadsArg,
}

impl Args {
    pub fn run(self, registry: &Registry) -> Result<()> {
        let is_named = !self.position.is_empty() || self.seats.are_given();
        let entry = is_named.then(|| self.position.load(registry)).transpose()?;
        let seed = self.seed.or_new();
        let mut context = sitting::context(registry, seed);
        (context.threads, context.pace, context.is_page) =
            (self.threads.count(), Context::PACE, true);
        context.analyst =
            self.player.as_deref().map(|spec| self.threads.analyst(spec)).transpose()?;
        if let Some(spec) = context.analyst.as_ref().filter(|spec| spec.searcher(0).is_none()) {
            anyhow::bail!("{spec} does not search; give a level, mcts or gtp:COMMAND");
        }
        self.archive.give_to(&context, &self.position)?;
        let context = Arc::new(context);
        let server = Server::start(&context, &self.address.get())?;
        let mut notes = Vec::new();
        match entry.map(|loaded| loaded.entry) {
            None => {}
            Some(entry) if entry.game.is_over() => server.open_study(entry.tree())?,
            Some(entry) => {
                let opponent = context.even_opponent(entry.game.rules());
                let mut saved = SavedGame::against(entry, Seat::First, &opponent);
                self.seats.apply(&mut saved)?;
                let [first, second] =
                    saved.players().each_ref().map(|spec| self.threads.player(spec));
                let table =
                    Arc::new(Mutex::new(Table::between([first?, second?], &context, saved)?));
                notes.append(&mut lock(&table).bulletin().unread);
                server.open_game(&table)?;
                let table = lock(&table);
                let has_guest = Seat::BOTH.iter().any(|&seat| table.player(seat).is_guest());
                notes.extend(table.invitation().filter(|_| has_guest));
            }
        }
        interrupt::leave_on_interrupt(context.storage.clone(), false);
        let link = server.host_link();
        output::print(format!("{link}\n"))?;
        output::note(format!(
            "That link is yours: keep it to yourself. Ctrl-C stops the server (seed {seed})."
        ));
        let direct = server.direct_host_link();
        direct.iter().for_each(|link| output::note(format!("On this machine it is also {link}")));
        notes.iter().flat_map(|note| note.lines()).for_each(output::note);
        if !self.no_open {
            let link = server.one_time_link()?;
            // A browser that was not running may keep its launcher waiting.
            std::thread::spawn(move || {
                if open::that(link).is_err() {
                    output::note("No browser could be started, so open the link in one yourself.");
                }
            });
        }
        server.wait()
    }
}

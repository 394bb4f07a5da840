//! Another program's live analysis in the place of hexkin's own search.

use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use hexkin_core::words::quoted;
use hexkin_core::{Game, Move};

use super::client::Failure;
use super::{Launch, Outside};
use crate::control::{Control, Deadline};
use crate::players::PlayerError;
use crate::search::Variation;

/// The commands to try in turn, with a report every tenth of a second, and what each calls a certain win.
const COMMANDS: [(&str, &str, f64); 2] =
    [("kata-analyze", "10 maxmoves 20", 1.0), ("lz-analyze", "10", 10_000.0)];
/// An engine that has searched no further for so long has nothing left to search.
const STALLED: Duration = Duration::from_secs(2);

/// One engine, which all the searches of a command share. Once it has failed it is not asked again.
pub(crate) struct Adviser {
    launch: Launch,
    outside: Mutex<Outside>,
    failure: OnceLock<String>,
    has_answered: AtomicBool,
}

impl Adviser {
    pub(crate) fn new(launch: Launch) -> Adviser {
        Adviser {
            outside: Mutex::new(Outside::new(launch.clone())),
            launch,
            failure: OnceLock::new(),
            has_answered: AtomicBool::new(false),
        }
    }

    pub(crate) fn launch(&self) -> &Launch {
        &self.launch
    }

    pub(crate) fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    pub(crate) fn has_answered(&self) -> bool {
        self.has_answered.load(Ordering::Relaxed)
    }

    /// Analyses until the engine has so many visits or the control ends it, and gives each report to `report`.
    /// The last one is returned, best move first. `None` if the engine has failed, or had no time to report.
    pub(crate) fn analyse(
        &self,
        game: &Game,
        visits: u64,
        control: &Control,
        report: &mut dyn FnMut(&[Variation]),
    ) -> Option<Vec<Variation>> {
        let mut outside = self.outside.lock().unwrap_or_else(PoisonError::into_inner);
        // An engine lists only its best moves, and under the pie rule the best opening is an even one.
        if self.failure().is_some() || game.opens_under_pie_rule() || game.position().must_pass() {
            return None;
        }
        let fail = |what: String| {
            _ = self.failure.set(format!("{what}, so hexkin's own search has taken over"))
        };
        match outside.analyse(game, visits, control, report) {
            Err(PlayerError::Stopped) => None,
            found => found
                .map_err(|error| fail(error.to_string()))
                .ok()
                .filter(|found| !found.is_empty())
                .inspect(|_| self.has_answered.store(true, Ordering::Relaxed)),
        }
    }
}

impl Outside {
    fn analyse(
        &mut self,
        game: &Game,
        visits: u64,
        control: &Control,
        report: &mut dyn FnMut(&[Variation]),
    ) -> Result<Vec<Variation>, PlayerError> {
        // A wait is cut short only by the engine's own limit, since a large network is slow to load again.
        let (deadline, patient) = (Deadline::after(control.time_limit()), Control::new());
        let mut engine = self.take_engine(game.rules(), control)?;
        let mut exchange = || {
            engine.sent = Some(self.set_up(&mut engine, game, &patient)?);
            let colour = self.colour(game.position().to_move().stone());
            for (name, arguments, certain) in COMMANDS {
                let (mut found, mut grown, mut fault) = (Vec::new(), Instant::now(), None);
                let total =
                    |found: &[Variation]| found.iter().map(|variation| variation.sims).sum::<u64>();
                let hear = |line: &str| {
                    match line.starts_with("info").then(|| self.read_report(game, line, certain)) {
                        Some(Some(newer))
                            if total(&newer) > total(&found)
                                || found.is_empty() && !newer.is_empty() =>
                        {
                            report(&newer);
                            (found, grown) = (newer, Instant::now());
                        }
                        Some(None) => {
                            fault = Some(format!(
                                "printed {}, which is no analysis of this position",
                                quoted(line)
                            ))
                        }
                        _ => {}
                    }
                    let patience = if found.is_empty() { self.launch.time } else { STALLED };
                    let has_enough =
                        !found.is_empty() && (total(&found) >= visits || deadline.has_passed());
                    has_enough
                        || grown.elapsed() > patience
                        || fault.is_some()
                        || control.is_stopped()
                };
                let command = format!("{name} {colour} {arguments}");
                if engine.client.listen(&command, self.launch.time, &patient, hear)?.is_ok() {
                    let is_silent = found.is_empty() && !control.is_stopped();
                    let fault = fault
                        .or(is_silent.then(|| format!("gave no analysis at {}", quoted(&command))));
                    return fault.map_or(Ok(found), |fault| Err(Failure::Fault(fault)));
                }
            }
            Err(Failure::Fault("has neither kata-analyze nor lz-analyze".to_owned()))
        };
        match exchange() {
            Ok(found) => {
                self.engine = Some(engine);
                Ok(found)
            }
            Err(Failure::Stopped) => Err(PlayerError::Stopped),
            Err(Failure::Fault(what)) => Err(PlayerError::Failed(format!(
                "the engine {} {what}",
                quoted(&self.launch.program)
            ))),
        }
    }

    /// The moves on the board in a line such as `info move c3 visits 80 winrate 0.61 pv c3 b4 info move ...`.
    fn read_report(&self, game: &Game, line: &str, certain: f64) -> Option<Vec<Variation>> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let mut variations = Vec::new();
        for info in words.split(|&word| word == "info").skip(1) {
            let after = |key: &str| {
                info.iter().position(|&word| word == key).map(|place| &info[place + 1..])
            };
            let read = |text: &str| self.launch.cells.read(game.rules(), text).ok();
            let first = read(after("move")?.first()?)?;
            let sims = after("visits")?.first()?.parse().ok()?;
            let value = after("winrate")?
                .first()?
                .parse::<f64>()
                .ok()
                .map(|rate| rate / certain)
                .filter(|value| (0.0..=1.0).contains(value))?;
            if matches!(first, Move::Steps(_)) {
                let mut played = game.clone();
                played.play(first).ok()?;
                let later = after("pv")
                    .unwrap_or_default()
                    .iter()
                    .skip(1)
                    .map_while(|text| read(text).filter(|&mv| played.play(mv).is_ok()));
                variations.push(Variation {
                    moves: [first].into_iter().chain(later).collect(),
                    value,
                    sims,
                    proof: None,
                });
            }
        }
        Some(variations)
    }
}

impl PartialEq for Adviser {
    fn eq(&self, other: &Adviser) -> bool {
        self.launch == other.launch
    }
}

impl Eq for Adviser {}

impl fmt::Debug for Adviser {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.launch.fmt(f)
    }
}

//! Finding the weights that have learned some rules: among the shipped ones, or in the cache.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hexkin_core::Rules;

use super::{Weights, WeightsError};

/// Where `weights=builtin` looks, besides a game's own weights. A program that installs none has no
/// cache. The command line installs its registry's weights and the platform's cache folder.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WeightsSources {
    /// The weights of other games, which serve any game that has the same rules.
    pub shipped: Vec<&'static [u8]>,
    /// The folder of the weights that were learned on this machine.
    pub cache: Option<PathBuf>,
    /// Hears what the user should know, such as that a damaged file is passed over. Each sentence
    /// comes once.
    pub notify: Option<fn(&str)>,
    /// In a published page, gets a file by its name. A game's own weights are then just such a name, and
    /// so is [what was learned](WeightsSources::file_name) where the page was made.
    #[doc(hidden)]
    pub fetch: Option<Fetch>,
}

/// It gives nothing for a file that is not there.
type Fetch = fn(&str) -> Option<Vec<u8>>;

/// Where the weights of `weights=builtin` come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// They are part of the program, and have learned these rules.
    Shipped,
    /// They have learned these rules on this machine.
    Cache,
    /// They are the game's own, but have learned other rules, such as those of another option.
    Parent,
    /// They are the family network.
    Family,
}

#[derive(Default)]
struct State {
    sources: WeightsSources,
    /// By fingerprint. A file is read once, so that a match is not changed by a run that replaces it.
    cached: BTreeMap<u64, Option<Weights>>,
    told: Vec<String>,
}

fn state() -> MutexGuard<'static, State> {
    static STATE: std::sync::LazyLock<Mutex<State>> = std::sync::LazyLock::new(Mutex::default);
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl WeightsSources {
    /// What a published page calls the family network.
    #[doc(hidden)]
    pub const FAMILY_FILE: &str = "family.weights";

    /// Makes these the sources of the whole process. The cache is then read afresh.
    pub fn install(self) {
        *state() = State { sources: self, ..State::default() };
    }

    /// Looks in the cache again for the rules that had no weights there.
    pub fn look_again() {
        state().cached.retain(|_, weights| weights.is_some());
    }

    /// The name of the file in the cache that has the weights for these rules.
    pub fn file_name(rules: &Rules) -> String {
        format!("{:016x}.weights", rules.fingerprint())
    }
}

/// Tells the user something, unless they have been told.
pub(crate) fn notify(sentence: String) {
    let mut state = state();
    if let Some(notify) = state.sources.notify.filter(|_| !state.told.contains(&sentence)) {
        notify(&sentence);
        state.told.push(sentence);
    }
}

/// Weights that are part of the program, which are parsed once however often they are asked for.
pub(crate) fn shipped_weights(bytes: &'static [u8]) -> Result<Weights, WeightsError> {
    static PARSED: Mutex<Vec<(&'static [u8], Weights)>> = Mutex::new(Vec::new());
    let mut parsed = PARSED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, weights)) = parsed.iter().find(|(known, _)| std::ptr::eq(*known, bytes)) {
        return Ok(weights.clone());
    }
    let fetch = state().sources.fetch;
    let weights = match fetch {
        None => Weights::from_bytes(bytes)?,
        Some(fetch) => {
            let name = String::from_utf8_lossy(bytes);
            let missing = || WeightsError::Unreadable(format!("{name} could not be fetched"));
            Weights::from_bytes(&fetch(&name).ok_or_else(missing)?)?
        }
    };
    parsed.push((bytes, weights.clone()));
    Ok(weights)
}

impl Weights {
    /// The family network, which has learned many games and plays any.
    pub fn family() -> Weights {
        family_weights().expect("the built-in file is sound")
    }
}

pub(crate) fn family_weights() -> Result<Weights, WeightsError> {
    shipped_weights(cfg_select! {
        target_arch = "wasm32" => WeightsSources::FAMILY_FILE.as_bytes(),
        _ => include_bytes!("../../family.bin"),
    })
}

/// The weights that have learned exactly these rules, if there are any. It fails only if the game's
/// own cannot be read.
pub(crate) fn learned_weights(rules: &Rules) -> Result<Option<(Origin, Weights)>, WeightsError> {
    let own = rules.weights().map(shipped_weights).transpose()?;
    let others = state().sources.shipped.clone();
    let others = others.into_iter().filter_map(|bytes| shipped_weights(bytes).ok());
    let shipped = own.into_iter().chain(others).find(|weights| weights.has_learned(rules));
    Ok(match shipped {
        Some(weights) => Some((Origin::Shipped, weights)),
        None => cached_weights(rules).map(|weights| (Origin::Cache, weights)),
    })
}

fn cached_weights(rules: &Rules) -> Option<Weights> {
    let WeightsSources { cache, fetch, .. } = state().sources.clone();
    if cache.is_none() && fetch.is_none() {
        return None;
    }
    let fingerprint = rules.fingerprint();
    if let Some(known) = state().cached.get(&fingerprint) {
        return known.clone();
    }
    let name = WeightsSources::file_name(rules);
    let path = cache.unwrap_or_default().join(&name);
    let read = match fetch {
        Some(fetch) => fetch(&name).map(|bytes| Weights::from_bytes(&bytes)),
        None => path.exists().then(|| Weights::read(&path)),
    };
    let check = |weights: Weights| weights.check_game(rules).map(|()| weights);
    let tell = |error: &WeightsError| notify(format!("passing over {}: {error}", path.display()));
    let weights = read.and_then(|read| read.and_then(check).inspect_err(tell).ok());
    state().cached.entry(fingerprint).or_insert(weights).clone()
}

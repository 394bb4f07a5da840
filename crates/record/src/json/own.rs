//! hexkin's own records.

use hexkin_core::words::quoted;
use hexkin_core::{Concession, Notes, Record, Registry};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use crate::Entry;
use crate::fault::Fault;

/// Fields that follow from the moves, so that nothing is lost by ignoring them.
const DERIVED: [&str; 2] = ["regions", "stones"];
const MAX_UNKNOWN: usize = 4;

/// A record, and its first few unknown fields.
pub(super) struct Loose(Record, Vec<String>);

pub(super) fn parse<'de, D: Deserializer<'de>>(input: D) -> Result<Loose, D::Error> {
    let mut unknown: Vec<String> = Vec::new();
    let record = serde_ignored::deserialize(input, |path| {
        let field = path.to_string();
        if unknown.len() < MAX_UNKNOWN && !DERIVED.contains(&field.as_str()) {
            unknown.push(field);
        }
    })?;
    Ok(Loose(record, unknown))
}

/// The record, if all that is wrong with it is a field that is not ours though it has our name.
pub(super) fn parse_without_foreign(mut fields: Map<String, Value>) -> Option<Loose> {
    let mut foreign = Vec::new();
    if fields.get("notes").is_some_and(|notes| Notes::deserialize(notes).is_err()) {
        foreign.extend(fields.remove_entry("notes").map(|(name, _)| name));
    }
    // A list is taken for ours, so that a slip in it cannot lose the variations in silence.
    if fields.get("tree").is_some_and(|tree| !tree.is_array()) {
        foreign.extend(fields.remove_entry("tree").map(|(name, _)| name));
    }
    // The map has hidden any field that was given twice, and that must stay an error.
    if foreign.is_empty() {
        return None;
    }
    let Loose(record, mut unknown) = parse(Value::Object(fields)).ok()?;
    unknown.extend(foreign);
    Some(Loose(record, unknown))
}

pub(super) fn referee(Loose(record, unknown): Loose, registry: &Registry) -> Result<Entry, Fault> {
    let mut entry = Entry::of_record(&record, registry).map_err(|error| Fault::new(0, error))?;
    if let Some(winner) = record.winner {
        entry.state_result(winner, Concession::Resignation);
    }
    let conceded = entry.game.concession().map(Concession::name);
    if conceded.is_some_and(|how| record.by.iter().any(|stated| stated != how)) {
        entry.warn(&format!("the moves show no win by {}", quoted(&record.by.join(" and "))));
    }
    for field in unknown {
        entry.ignore(&format!("the field {}", quoted(&field)));
    }
    Ok(entry)
}

/// The fields that tell a record from others with the same moves.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Ids {
    id: Value,
    series: Value,
    index: Value,
    sitting: Value,
}

/// Gives an entry the id that its record has: an `id`, a game's place in a saved run, or the time
/// at which the history saved it.
pub(super) fn with_id(mut entry: Entry, record: &str) -> Entry {
    // Such fields are no part of a `Record`, so most records need no second reading.
    if !entry.ignored.is_empty() {
        let Ids { id, series, index, sitting } = serde_json::from_str(record).unwrap_or_default();
        let ids = [&id, &series, &index, &sitting["time_ms"]];
        let parts: Vec<String> = ids.into_iter().filter_map(super::text_of).collect();
        entry.id = (!parts.is_empty()).then(|| parts.join(" "));
    }
    entry
}

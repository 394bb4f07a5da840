//! hexkin's own records.

use hexkin_core::internal::quoted;
use hexkin_core::{Concession, Game, Notes, Record, Registry};
use serde_json::{Deserializer, Value};

use crate::Entry;
use crate::fault::{Fault, Parsed};
use crate::text::{after, decode};

/// Fields that follow from the moves, so that nothing is lost by ignoring them.
const DERIVED: [&str; 2] = ["regions", "stones"];

/// A game's record as one line of JSON, with its line end.
pub fn json_line(game: &Game) -> String {
    write(game, &Notes::default())
}

pub(crate) fn write(game: &Game, notes: &Notes) -> String {
    let mut record = Record::of(game);
    record.notes = notes.clone();
    serde_json::to_string(&record).expect("a record is plain data") + "\n"
}

/// Whether a record, sound or not, begins here. A brace in prose does not begin one.
pub(crate) fn starts(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"{").map(<[u8]>::trim_ascii_start) else { return false };
    !rest.first().is_some_and(u8::is_ascii_alphanumeric)
        || ["format:", "game:", "moves:"].iter().any(|key| after(rest, key).is_some())
}

/// The length of the line with which a saved run begins, if this is one. Its games are records.
pub(crate) fn run_header(text: &[u8]) -> Option<usize> {
    text.starts_with(br#"{"run":"#).then(|| extent(text))
}

/// Where an object ends, or where the next begins if it is cut short.
fn extent(text: &[u8]) -> usize {
    let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'\n' | b'\r' => (in_string, escaped) = (false, false),
            _ if escaped => escaped = false,
            b'\\' => escaped = in_string,
            b'"' => in_string = !in_string,
            b'{' if !in_string => {
                let before = &text[..at];
                if matches!(before.last(), Some(b'\n' | b'\r'))
                    && !before.trim_ascii_end().ends_with(b":")
                {
                    return at;
                }
                depth += 1;
            }
            b'}' if !in_string && depth == 1 => return at + 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    text.len()
}

pub(crate) fn read(text: &[u8], registry: &Registry) -> Parsed {
    let length = extent(text);
    Parsed { length, entry: referee(decode(&text[..length], None).trim_end(), registry) }
}

fn referee(text: &str, registry: &Registry) -> Result<Entry, Fault> {
    let (record, unknown) = parse(text).or_else(|error| without_notes(text).ok_or(error))?;
    let mut entry = Entry::from(record.replay(registry).map_err(|error| Fault::new(0, error))?);
    if let Some(winner) = record.winner {
        entry.state_result(winner, Concession::Resignation);
    }
    let conceded = entry.game.concession().map(Concession::name);
    if conceded.is_some_and(|how| record.by.iter().any(|stated| stated != how)) {
        let warning = format!("the moves show no win by {}", quoted(&record.by.join(" and ")));
        entry.warn(&warning);
    }
    entry.notes = record.notes;
    entry.notes.truncate(entry.game.moves().len());
    unknown.iter().for_each(|field| entry.ignore(&format!("the field {}", quoted(field))));
    Ok(entry)
}

/// The record, and its first few unknown fields.
fn parse(text: &str) -> Result<(Record, Vec<String>), Fault> {
    let mut unknown: Vec<String> = Vec::new();
    let record = serde_ignored::deserialize(&mut Deserializer::from_str(text), |path| {
        let field = path.to_string();
        if unknown.len() < 4 && !DERIVED.contains(&field.as_str()) {
            unknown.push(field);
        }
    });
    record.map(|record| (record, unknown)).map_err(|error: serde_json::Error| {
        let message = error.to_string();
        let problem = message.rsplit_once(" at line ").map_or(&message[..], |(problem, _)| problem);
        let problem = if error.is_eof() { "the record is cut short" } else { problem };
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        Fault::new(lines_before.map(str::len).sum(), problem.chars().take(200).collect::<String>())
    })
}

/// Somebody else's `notes` are one more unknown field.
fn without_notes(text: &str) -> Option<(Record, Vec<String>)> {
    let mut value: Value = serde_json::from_str(text).ok()?;
    value.as_object_mut()?.remove("notes")?;
    let (record, mut unknown) = parse(&value.to_string()).ok()?;
    unknown.push("notes".to_owned());
    Some((record, unknown))
}

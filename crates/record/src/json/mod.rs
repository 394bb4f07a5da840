//! JSON: finding where one game ends, and whose record it is.

mod abstract_play;
mod own;
mod playhex;

use hexkin_core::{Game, Record, RecordError, Registry};
use memchr::memmem;
use serde::de::DeserializeOwned;
use serde_json::{Deserializer, Map, Value};

use crate::fault::{Fault, Parsed};
use crate::text::{after, decode, line_length};

const MAX_MESSAGE: usize = 200;
const MAX_KEY: usize = 64;

/// A game's record as one line of JSON, with its line end.
pub fn json_line(game: &Game) -> String {
    write(&Record::of(game))
}

pub(crate) fn write(record: &Record) -> String {
    serde_json::to_string(record).expect("a record is plain data") + "\n"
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

/// A record up to the colon after its first key. In an archive, the next record begins alike.
pub(crate) fn opening(text: &[u8]) -> Option<&[u8]> {
    let colon = text.iter().take(MAX_KEY).position(|&byte| byte == b':')?;
    Some(&text[..=colon])
}

pub(crate) fn read(text: &[u8], registry: &Registry) -> Parsed {
    let length = extent(text);
    let record = decode(&text[..length]);
    let record = record.trim_end();
    let not_ours = match own::parse(&mut Deserializer::from_str(record)) {
        Ok(own) => {
            let entry = own::referee(own, registry).map(|entry| own::with_id(entry, record));
            return Parsed::new(length, entry);
        }
        Err(error) => error,
    };
    let entry = match serde_json::from_str::<Map<String, Value>>(record) {
        Ok(fields) if playhex::is_one(&fields) => playhex::referee(fields, registry),
        Ok(fields) if abstract_play::is_one(&fields) => abstract_play::referee(fields, registry),
        Ok(fields) => match later_format(&fields) {
            Some(format) => Err(Fault::new(0, RecordError::Format(format))),
            None => own::parse_without_foreign(fields)
                .ok_or_else(|| fault(record, &not_ours))
                .and_then(|own| own::referee(own, registry)),
        },
        Err(error) => {
            // With a quote or a brace amiss, the record's extent is no guide to the next one.
            let next = if error.is_eof() { None } else { next_in_line(text) };
            return Parsed::new(next.unwrap_or(length), Err(fault(record, &error)));
        }
    };
    Parsed::new(length, entry)
}

fn later_format(fields: &Map<String, Value>) -> Option<u32> {
    let format = u32::try_from(fields.get("format")?.as_u64()?).ok()?;
    (format > Record::FORMAT).then_some(format)
}

fn next_in_line(text: &[u8]) -> Option<usize> {
    let next = 1 + memmem::find(&text[1..], opening(text)?)?;
    (line_length(&text[..next]) == next).then_some(next)
}

fn fault(text: &str, error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let problem = message.rsplit_once(" at line ").map_or(&message[..], |(problem, _)| problem);
    let problem = if error.is_eof() { "the record is cut short" } else { problem };
    let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
    let problem: String = problem.chars().take(MAX_MESSAGE).collect();
    Fault::new(lines_before.map(str::len).sum(), problem)
}

fn typed<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, Fault> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| {
        Fault::new(0, error.to_string().chars().take(MAX_MESSAGE).collect::<String>())
    })
}

/// A field that some sites write as text and some as a number.
fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

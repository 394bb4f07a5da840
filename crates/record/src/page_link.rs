//! Links to a published page, which hold a whole game after their `#`: `#game=1.DATA.end`.
//!
//! The data is the game's JSON record, packed with zlib and written in base64url. zlib's checksum shows
//! a link that was altered, and the last word one that was cut short.

use std::io::{Read, Write};

use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use flate2::Compression;
use flate2::read::ZlibDecoder;
use flate2::write::ZlibEncoder;
use hexkin_core::{Registry, StoneLists};
use memchr::memmem;

use crate::fault::{Fault, Parsed};
use crate::text::{after, run_of};
use crate::{Entry, WriteError, json};

const MARK: &str = "#game=";
const VERSION: &str = "1";
const END: &str = "end";
/// The most bytes of the address before the `#`, and of the record.
const MAX_ADDRESS: usize = 1024;
const MAX_RECORD: usize = 1 << 20;

/// Where the version stands, if a link begins here.
fn start_of_game(text: &[u8]) -> Option<usize> {
    after(text, "https://").or_else(|| after(text, "http://"))?;
    let address = &text[..text.len().min(MAX_ADDRESS)];
    let address = &address[..run_of(address, |byte| !byte.is_ascii_whitespace())];
    let find = |mark: &str| Some(memmem::find(address, mark.as_bytes())? + mark.len());
    [MARK, "%23game=", "%23game%3D"].into_iter().find_map(find)
}

/// Whether the text begins with a link to a game on a published page.
pub fn is_page_link(text: &[u8]) -> bool {
    start_of_game(text).is_some()
}

pub(crate) fn read(text: &[u8], registry: &Registry) -> Parsed {
    let start = start_of_game(text).unwrap_or_default();
    let length =
        run_of(&text[start..], |byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte));
    let record = unpack(&text[start..][..length]).map_err(|problem| Fault::new(0, problem));
    let entry = record.and_then(|record| json::read(&record, registry).entry);
    Parsed::new(start + length, entry.map_err(|fault| Fault { at: 0, ..fault }))
}

fn unpack(game: &[u8]) -> Result<Vec<u8>, &'static str> {
    const ALTERED: &str =
        "this link has been altered, so its game cannot be read; ask for it again";
    let parts: Vec<&[u8]> = game.splitn(4, |&byte| byte == b'.').collect();
    let data = match parts[..] {
        [version, _, ..] if version != VERSION.as_bytes() => {
            let is_number = !version.is_empty() && version.iter().all(u8::is_ascii_digit);
            return Err(if is_number { "this link is from a later hexkin" } else { ALTERED });
        }
        [_, data, end, ..] if end.starts_with(END.as_bytes()) => data,
        _ => return Err("this link is cut short: a whole one ends in .end"),
    };
    let (packed, mut record) = (BASE64.decode(data).map_err(|_| ALTERED)?, Vec::new());
    let mut unpacked = ZlibDecoder::new(&packed[..]).take(MAX_RECORD as u64 + 1);
    unpacked.read_to_end(&mut record).map_err(|_| ALTERED)?;
    match record.first() {
        _ if record.len() > MAX_RECORD => Err("a link may hold a game of 1 MiB at most"),
        Some(b'{') => Ok(record),
        _ => Err(ALTERED),
    }
}

impl Entry {
    /// What follows a published page's address in a link to this game, from the `#` on.
    ///
    /// # Errors
    /// If the game is too large for a link.
    pub fn page_fragment(&self) -> Result<String, WriteError> {
        let mut record = self.record();
        // It follows from the moves, and would double the link's length.
        record.stones = StoneLists::default();
        let record = json::write(&record);
        if record.len() > MAX_RECORD {
            return Err(WriteError::TooLarge(MAX_RECORD));
        }
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::best());
        let packed = packer.write_all(record.trim_end().as_bytes()).and_then(|()| packer.finish());
        let data = BASE64.encode(packed.expect("memory takes any write"));
        Ok(format!("{MARK}{VERSION}.{data}.{END}"))
    }
}

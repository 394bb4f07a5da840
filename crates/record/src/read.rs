//! From a stream to refereed games.

use std::io::{self, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use hexkin_core::{Game, Record, RecordError, Registry};

use crate::json::{Content, MOST_BYTES, Piece, Splitter};

/// A stream, or one game in it, that cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The stream itself failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The stream holds nothing like a game.
    #[error(r#"there is no game here; a record looks like {{"game":"NAME:SIZE","moves":["a1"]}}"#)]
    NoGame,
    /// A game is not well formed.
    #[error("game {number}, line {line}: {problem}")]
    Malformed {
        /// The game's number in the stream, from 1.
        number: usize,
        /// The line of the fault, from 1.
        line: usize,
        /// The fault.
        problem: String,
    },
    /// A game is well formed, and breaks the rules.
    #[error("game {number}, line {line}: {cause}")]
    Illegal {
        /// The game's number in the stream, from 1.
        number: usize,
        /// The line on which the game starts, from 1.
        line: usize,
        /// The fault.
        cause: RecordError,
    },
}

/// Reads and referees the games of a stream, one at a time. A broken game gives an error in its
/// place, and a stream with no game gives one error.
///
/// JSON records may stand one a line, over several lines or in an array, in UTF-8, Latin-1, or
/// UTF-16 with a byte-order mark. One game may take up 16 MiB.
pub fn read_games(
    input: impl Read,
    registry: &Registry,
) -> impl Iterator<Item = Result<Game, ReadError>> {
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let mut splitter = Splitter::new(BufReader::new(decoded));
    (1..).map_while(move |number| match next_game(&mut splitter) {
        Ok(Some(piece)) => Some(referee(piece, number, registry)),
        Ok(None) => (number == 1).then_some(Err(ReadError::NoGame)),
        Err(error) => Some(Err(error.into())),
    })
}

/// The games that a run saves are records, after a line about the run itself.
fn next_game(splitter: &mut Splitter<impl io::BufRead>) -> io::Result<Option<Piece>> {
    loop {
        match splitter.next_piece()? {
            Some(Piece { content: Content::Object(bytes), .. })
                if bytes.starts_with(br#"{"run":"#) => {}
            other => return Ok(other),
        }
    }
}

fn referee(
    Piece { line, content }: Piece,
    number: usize,
    registry: &Registry,
) -> Result<Game, ReadError> {
    let malformed = |line: usize, problem: String| ReadError::Malformed { number, line, problem };
    let bytes = match content {
        Content::Object(bytes) => bytes,
        Content::Stray => return Err(malformed(line, "this is not a JSON record".into())),
        Content::TooLarge => {
            return Err(malformed(
                line,
                format!("a game may take up {} MiB at most", MOST_BYTES >> 20),
            ));
        }
    };
    let as_latin_1 = |bytes: &[u8]| bytes.iter().copied().map(char::from).collect();
    let text = String::from_utf8(bytes).unwrap_or_else(|error| as_latin_1(error.as_bytes()));
    let record: Record = serde_json::from_str(text.trim_end()).map_err(|error| {
        let message = error.to_string();
        let problem = message.rsplit_once(" at line ").map_or(&message[..], |(problem, _)| problem);
        let problem = if error.is_eof() { "the record is cut short" } else { problem };
        malformed(line + error.line().saturating_sub(1), problem.chars().take(200).collect())
    })?;
    record.replay(registry).map_err(|cause| ReadError::Illegal { number, line, cause })
}

#[cfg(test)]
mod tests {
    use super::*;
    use rstest::rstest;

    const ONE: &str = r#"{"game":"hex:2","moves":["a1"],"note":"} \" {"}"#;

    /// Each game's number of moves, or its error.
    fn read(bytes: &[u8]) -> Vec<String> {
        let registry = Registry::new().with(hexkin_hex::game());
        let summary = |read: Result<Game, ReadError>| match read {
            Ok(game) => game.moves().len().to_string(),
            Err(error) => error.to_string(),
        };
        read_games(bytes, &registry).map(summary).collect()
    }

    #[rstest]
    #[case::lines(format!("{ONE}\r\n\r\n{ONE}").into_bytes())]
    #[case::array(format!("[\n{ONE},\n{ONE}\n]\n").into_bytes())]
    #[case::spread(ONE.replace(",", ",\n  ").repeat(2).into_bytes())]
    #[case::joined_files(format!("\u{feff}{ONE}\n").repeat(2).into_bytes())]
    #[case::in_a_mail(format!("My games:\n{ONE}\n{ONE}\nBye").into_bytes())]
    #[case::utf_16(format!("\u{feff}{ONE}\n{ONE}").encode_utf16().flat_map(u16::to_le_bytes).collect())]
    #[case::latin_1(ONE.repeat(2).bytes().map(|b| if b == b' ' { 0xe9 } else { b }).collect())]
    fn files_read_alike_however_they_are_saved(#[case] bytes: Vec<u8>) {
        assert_eq!(read(&bytes), ["1", "1"]);
    }

    #[rstest]
    #[case(r#"{"game":"hex:2","moves":["a1""#, "game 2, line 2: the record is cut short")]
    #[case(r#"{"game":"hex:2","moves":["a"#, "game 2, line 2: the record is cut short")]
    #[case(r#"{"game":"hex:2"}"#, "game 2, line 2: missing field `moves`")]
    #[case("rubbish", "game 2, line 2: this is not a JSON record")]
    #[case(r#"{"game":"hex:2","moves":["a1","a1"]}"#, "game 2, line 2: move 2, 'a1': a1 is taken")]
    #[case(
        r#"{"format":2,"game":"hex:2","moves":[]}"#,
        "game 2, line 2: the record has format 2, and this hexkin reads up to 1"
    )]
    fn a_broken_game_spoils_no_other(#[case] broken: &str, #[case] error: &str) {
        assert_eq!(read(format!("{ONE}\n{broken}\n{ONE}\n").as_bytes()), ["1", error, "1"]);
    }

    #[rstest]
    fn no_game_is_an_error(#[values("", "[]", "hello")] text: &str) {
        assert_eq!(read(text.as_bytes()), [ReadError::NoGame.to_string()]);
    }

    #[rstest]
    fn an_endless_game_is_refused(#[values("{\"a\":\"", "")] start: &str) {
        let registry = Registry::new();
        let games: Vec<_> =
            read_games(start.as_bytes().chain(io::repeat(b'x')), &registry).collect();
        assert!(matches!(&games[..], [Err(error)] if error.to_string().contains("16 MiB")));
    }
}

//! Finding the JSON objects in a stream, so that a broken one spoils no other.

use std::io::{self, BufRead};

/// The most that one game may take up.
pub(crate) const MOST_BYTES: usize = 16 << 20;

/// One piece of the stream, and the line on which it starts.
pub(crate) struct Piece {
    pub(crate) line: usize,
    pub(crate) content: Content,
}

pub(crate) enum Content {
    /// An object, whole or cut short.
    Object(Vec<u8>),
    /// Text between two objects, which may be what is left of a third.
    Stray,
    TooLarge,
}

/// Splits a stream into objects, whether they stand one a line, over several lines or in an array.
/// Text before the first and after the last is passed over.
pub(crate) struct Splitter<R> {
    input: R,
    line: usize,
    has_object: bool,
    gave_up: bool,
}

impl<R: BufRead> Splitter<R> {
    pub(crate) fn new(input: R) -> Splitter<R> {
        Splitter { input, line: 1, has_object: false, gave_up: false }
    }

    pub(crate) fn next_piece(&mut self) -> io::Result<Option<Piece>> {
        if self.gave_up {
            return Ok(None);
        }
        let (mut stray_line, mut skipped) = (None, 0);
        let found = self.consume_until(|byte, line| {
            skipped += 1;
            if !byte.is_ascii_whitespace() && !b"{[],\xef\xbb\xbf".contains(&byte) {
                stray_line.get_or_insert(line);
            }
            byte == b'{' || skipped > MOST_BYTES
        })?;
        let line = self.line;
        let piece = match stray_line.filter(|_| self.has_object) {
            _ if !found => return Ok(None),
            _ if skipped > MOST_BYTES => Piece { line, content: Content::TooLarge },
            Some(line) => Piece { line, content: Content::Stray },
            None => Piece { line, content: self.object()? },
        };
        self.has_object = true;
        self.gave_up = matches!(piece.content, Content::TooLarge);
        Ok(Some(piece))
    }

    fn object(&mut self) -> io::Result<Content> {
        let mut text: Vec<u8> = Vec::new();
        let (mut depth, mut in_string, mut escaped) = (0usize, false, false);
        self.consume_until(|byte, _| {
            let at_line_start = matches!(text.last(), Some(b'\n' | b'\r'));
            let is_cut_short =
                byte == b'{' && at_line_start && !text.trim_ascii_end().ends_with(b":");
            if (depth == 0 && !text.is_empty()) || is_cut_short || text.len() > MOST_BYTES {
                return true;
            }
            match byte {
                b'\n' => (in_string, escaped) = (false, false),
                _ if escaped => escaped = false,
                b'\\' => escaped = in_string,
                b'"' => in_string = !in_string,
                b'{' if !in_string => depth += 1,
                b'}' if !in_string => depth -= 1,
                _ => {}
            }
            text.push(byte);
            false
        })?;
        Ok(if text.len() > MOST_BYTES { Content::TooLarge } else { Content::Object(text) })
    }

    /// Consumes bytes up to the first that `stop` accepts, and tells whether there was one.
    fn consume_until(&mut self, mut stop: impl FnMut(u8, usize) -> bool) -> io::Result<bool> {
        loop {
            let buffer = self.input.fill_buf().inspect_err(|_| self.gave_up = true)?;
            let stopped = buffer.iter().position(|&byte| {
                let stops = stop(byte, self.line);
                self.line += usize::from(!stops && byte == b'\n');
                stops
            });
            let length = buffer.len();
            self.input.consume(stopped.unwrap_or(length));
            if stopped.is_some() || length == 0 {
                return Ok(stopped.is_some());
            }
        }
    }
}

//! The part of a stream that has been read and not yet consumed.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;

use crate::text::count_lines;

const MIN_READ: usize = 256 << 10;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub(super) struct Window<'a> {
    input: Box<dyn Read + 'a>,
    is_open: bool,
    is_compressed: bool,
    is_utf_16: bool,
    /// What ended the stream early. The games before it are still to be read.
    failure: Option<io::Error>,
    buffer: Vec<u8>,
    start: usize,
    is_at_end: bool,
    line: usize,
}

impl<'a> Window<'a> {
    pub(super) fn new(input: impl Read + 'a) -> Window<'a> {
        Window {
            input: Box::new(input),
            is_open: false,
            is_compressed: false,
            is_utf_16: false,
            failure: None,
            buffer: Vec::new(),
            start: 0,
            is_at_end: false,
            line: 1,
        }
    }

    pub(super) fn text(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Whether the text is all that is left of the stream.
    pub(super) fn is_at_end(&self) -> bool {
        self.is_at_end
    }

    /// Whether the text has been turned into UTF-8.
    pub(super) fn is_decoded(&self) -> bool {
        self.is_utf_16
    }

    /// Whether the text has been unpacked, and so may be far larger than its file.
    pub(super) fn is_compressed(&self) -> bool {
        self.is_compressed
    }

    /// Why the stream ended, if it did not end well.
    pub(super) fn take_failure(&mut self) -> Option<io::Error> {
        let error = self.failure.take()?;
        if self.is_compressed {
            return Some(io::Error::new(
                error.kind(),
                format!("the gzip data is damaged: {error}"),
            ));
        }
        Some(error)
    }

    /// The line of a place in the text, from 1.
    pub(super) fn line_at(&self, at: usize) -> usize {
        let (before, rest) = self.text().split_at(at.min(self.text().len()));
        self.line + count_lines(before, rest.first().copied())
    }

    pub(super) fn consume(&mut self, length: usize) {
        self.line = self.line_at(length);
        self.start += length;
    }

    /// Reads until the text is this long, or the stream ends.
    pub(super) fn fill(&mut self, length: usize) {
        if self.text().len() < length
            && !self.is_at_end
            && let Err(error) = self.read_up_to(length)
        {
            (self.is_at_end, self.failure) = (true, Some(error));
        }
    }

    fn read_up_to(&mut self, length: usize) -> io::Result<()> {
        if !std::mem::replace(&mut self.is_open, true) {
            self.open()?;
        }
        self.buffer.drain(..std::mem::take(&mut self.start));
        let wanted = (length - self.buffer.len()).max(MIN_READ);
        self.is_at_end =
            (&mut self.input).take(wanted as u64).read_to_end(&mut self.buffer)? < wanted;
        Ok(())
    }

    /// gzip is unpacked, and UTF-16 becomes UTF-8. Without a byte-order mark, its zero bytes give
    /// it away.
    fn open(&mut self) -> io::Result<()> {
        self.is_compressed = self.peek()?.starts_with(&GZIP_MAGIC);
        if self.is_compressed {
            self.input = Box::new(MultiGzDecoder::new(self.take_input()));
        }
        let encoding = match self.peek()?[..] {
            [0xff, 0xfe, ..] | [1..128, 0, 1..128, 0] => Some(UTF_16LE),
            [0xfe, 0xff, ..] | [0, 1..128, 0, 1..128] => Some(UTF_16BE),
            _ => None,
        };
        self.is_utf_16 = encoding.is_some();
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(encoding).utf8_passthru(true).strip_bom(true);
        self.input = Box::new(builder.build(self.take_input()));
        Ok(())
    }

    /// The first bytes of the input, which are left to be read.
    fn peek(&mut self) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        (&mut self.input).take(4).read_to_end(&mut head)?;
        self.input = Box::new(Cursor::new(head.clone()).chain(self.take_input()));
        Ok(head)
    }

    fn take_input(&mut self) -> Box<dyn Read + 'a> {
        std::mem::replace(&mut self.input, Box::new(io::empty()))
    }
}

//! Finding where the next game begins, and in which format, among whatever else a file holds.

use hexkin_core::{Registry, Rules};

use crate::text::{BYTE_ORDER_MARK, line_length};
use crate::{is_page_link, json, link, list, sgf};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    Json,
    Sgf,
    Link,
    PageLink,
    Six,
    /// A move list, with the length of its spec, which may be missing.
    List(usize),
}

/// What the text between games has been so far.
#[derive(Default)]
pub(super) struct Scanner {
    is_mid_word: bool,
    is_mid_line: bool,
    in_comment: bool,
    /// In a move list a comment may follow a move. In prose, "game #2" begins none.
    is_in_list: bool,
    /// After a broken game, whose remains must not be taken for other games.
    pub(super) is_recovering: bool,
    /// How the broken game began, if it was JSON. In an array, the next may begin in mid-line.
    pub(super) json_opening: Option<Vec<u8>>,
    /// Whether there was more than white space and the punctuation of a JSON array.
    pub(super) saw_text: bool,
}

/// Whether another game begins in the first words of a line, as in "Round 2: ...".
pub(super) fn begins_a_game(text: &[u8], registry: &Registry) -> bool {
    let first_words = line_length(&text[..text.len().min(64)]);
    let mut scanner = Scanner { is_mid_line: true, is_in_list: true, ..Scanner::default() };
    scanner.find(text, first_words, registry, None).1.is_some()
}

/// The game that begins here, if it says itself that it does.
fn marked_start(text: &[u8], registry: &Registry) -> Option<Start> {
    match text.first()? {
        b'{' => json::starts(text).then_some(Start::Json),
        b'(' => sgf::starts(text).then_some(Start::Sgf),
        _ if link::starts(text) => Some(Start::Link),
        _ if is_page_link(text) => Some(Start::PageLink),
        _ if list::six::starts(text) => Some(Start::Six),
        byte if byte.is_ascii_alphabetic() => list::spec_length(text, registry).map(Start::List),
        _ => None,
    }
}

impl Scanner {
    /// Passes over the first `length` bytes at most, and stops where a game begins.
    pub(super) fn find(
        &mut self,
        text: &[u8],
        length: usize,
        registry: &Registry,
        fallback: Option<&Rules>,
    ) -> (usize, Option<Start>) {
        for (at, &byte) in text[..length].iter().enumerate() {
            let is_blank = byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(&byte);
            if !is_blank && let Some(start) = self.start_at(&text[at..], registry, fallback) {
                return (at, Some(start));
            }
            let ends_line = matches!(byte, b'\n' | b'\r');
            self.in_comment = !ends_line
                && (self.in_comment || byte == b'#' && (!self.is_mid_line || self.is_in_list));
            self.is_mid_line = !ends_line && (self.is_mid_line || !is_blank);
            self.is_mid_word = byte.is_ascii_alphanumeric() || b"-_./".contains(&byte);
            self.saw_text |= !is_blank && !b"[],".contains(&byte);
        }
        (length, None)
    }

    fn start_at(
        &self,
        text: &[u8],
        registry: &Registry,
        fallback: Option<&Rules>,
    ) -> Option<Start> {
        match text[0] {
            _ if self.in_comment => None,
            b'(' if self.is_recovering => sgf::starts_with_game_info(text).then_some(Start::Sgf),
            b'{' if self.json_opening.as_ref().is_some_and(|opening| text.starts_with(opening)) => {
                Some(Start::Json)
            }
            _ if self.is_recovering && self.is_mid_line => None,
            b'(' if sgf::starts(text) => Some(Start::Sgf),
            byte if self.is_mid_word && byte != b'{' => None,
            _ => marked_start(text, registry).or_else(|| {
                let may_be_list = !self.is_mid_line && !self.is_recovering;
                let board = fallback.map(Rules::board);
                (may_be_list && list::starts_without_spec(text, board)).then_some(Start::List(0))
            }),
        }
    }
}

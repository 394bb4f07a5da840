//! From SGF text to its nodes and their properties. Nothing here recurses.

use std::borrow::Cow;

use hexkin_core::words::quoted;
use memchr::{memchr2, memmem, memrchr};

use super::properties::{Kind, split_at_colons};
use crate::fault::{Fault, Warnings};
use crate::limits::{MAX_DEPTH, MAX_NODES};
use crate::list::may_hold_move;
use crate::text::{after, decode, line_length, run_of};

pub(super) const MAX_NAME: usize = 64;
/// The properties that only a game's first node has.
const ROOT_ONLY: [&str; 6] = ["FF", "GM", "SZ", "AP", "CA", "HK"];
/// Others by which a game is known if its first semicolon is missing.
const OPENING: [&str; 9] = ["EV", "PB", "PW", "DT", "RE", "GN", "AB", "B", "W"];
/// Little Golem's first node is shorter than this.
const GOLEM_ROOT: usize = 1024;

/// One value of a property.
pub(super) struct Value<'a> {
    /// The property's name, in capitals.
    pub(super) name: Cow<'a, str>,
    pub(super) at: usize,
    pub(super) raw: &'a [u8],
    is_escaped: bool,
}

impl<'a> Value<'a> {
    /// The value without its escapes and soft line breaks.
    pub(super) fn text(&self) -> Cow<'a, str> {
        let text = decode(self.raw);
        if !self.is_escaped || memchr2(b'\\', b'\r', self.raw).is_none() {
            return text;
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if Kind::of(&self.name) != Kind::Unknown {
            return unescaped(&text).into();
        }
        split_at_colons(&text).map(|(text, colon)| unescaped(text) + colon).collect()
    }

    pub(super) fn is_move(&self) -> bool {
        self.name == "B" || self.name == "W"
    }
}

fn unescaped(text: &str) -> String {
    let (mut plain, mut chars) = (String::new(), text.chars());
    while let Some(c) = chars.next() {
        if c != '\\' {
            plain.push(c);
        } else if let Some(escaped) = chars.next()
            && escaped != '\n'
        {
            plain.push(escaped);
        }
    }
    plain
}

pub(super) struct Node {
    pub(super) parent: Option<usize>,
    /// Whether a parenthesis opens before it.
    pub(super) is_bracketed: bool,
    /// Its values reach to the next node's first.
    first_value: usize,
}

/// The nodes stand in preorder, so a first child comes right after its parent.
pub(super) struct Tree<'a> {
    pub(super) nodes: Vec<Node>,
    values: Vec<Value<'a>>,
    pub(super) has_stray_text: bool,
    pub(super) length: usize,
}

impl<'a> Tree<'a> {
    pub(super) fn values(&self, node: usize) -> &[Value<'a>] {
        let end = self.nodes.get(node + 1).map_or(self.values.len(), |next| next.first_value);
        &self.values[self.nodes[node].first_value..end]
    }

    pub(super) fn all_values(&self) -> &[Value<'a>] {
        &self.values
    }

    /// A node, and first children from there to the end.
    pub(super) fn line_from(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| {
            (self.nodes.get(node + 1)?.parent == Some(node)).then_some(node + 1)
        })
    }

    /// The values of the main line up to its first move, and of that move's node.
    pub(super) fn header(&self) -> &[Value<'a>] {
        let has_move = |&node: &usize| self.values(node).iter().any(Value::is_move);
        let last = self.line_from(0).find(has_move).or_else(|| self.line_from(0).last());
        let last = last.unwrap_or_default();
        &self.values[..self.nodes[last].first_value + self.values(last).len()]
    }
}

/// The name of the first property, if a tree begins here, and whether a semicolon stands before it.
fn first_name(text: &[u8]) -> Option<(&[u8], bool)> {
    let text = text.strip_prefix(b"(")?[..text.len().min(256) - 1].trim_ascii_start();
    let has_semicolon = text.starts_with(b";");
    let text = &text[run_of(text, |byte| byte == b';' || byte.is_ascii_whitespace())..];
    let (name, rest) = text.split_at(run_of(text, |byte| byte.is_ascii_alphabetic()));
    (!name.is_empty() && rest.trim_ascii_start().starts_with(b"[")).then_some((name, has_semicolon))
}

fn is_among(names: &[&str], name: &[u8]) -> bool {
    names.iter().any(|known| known.as_bytes().eq_ignore_ascii_case(name))
}

/// Whether a tree begins here. A wink in prose does not begin one, nor does `(see[1])`.
pub(crate) fn starts(text: &[u8]) -> bool {
    first_name(text).is_some_and(|(name, has_semicolon)| {
        has_semicolon || is_among(&ROOT_ONLY, name) || is_among(&OPENING, name)
    })
}

/// Whether a game begins here that cannot be a variation of another.
fn starts_root(text: &[u8]) -> bool {
    first_name(text).is_some_and(|(name, _)| is_among(&ROOT_ONLY, name))
}

/// Whether a game begins here, and not a variation of a broken game before it.
pub(crate) fn starts_with_game_info(text: &[u8]) -> bool {
    starts_root(text)
        || starts(text)
            && first_name(text).is_some_and(|(name, _)| Kind::of(&name_of(name)) == Kind::GameInfo)
}

/// Old files spell names out around their capitals, as in `SiZe`.
pub(super) fn name_of(letters: &[u8]) -> Cow<'_, str> {
    /// In one case throughout, these would be unknown, and their moves and stones lost.
    const SPELLED_OUT: [&str; 8] =
        ["GaMe", "SiZe", "PLayer", "Black", "White", "AddBlack", "AddWhite", "AddEmpty"];
    let known = SPELLED_OUT.iter().find(|name| name.as_bytes().eq_ignore_ascii_case(letters));
    let letters = known.map_or(letters, |name| name.as_bytes());
    let name = String::from_utf8_lossy(letters);
    if !letters.iter().any(u8::is_ascii_lowercase) {
        name
    } else if letters.len() > 2 && letters.iter().any(u8::is_ascii_uppercase) {
        name.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}

/// Little Golem does not escape its players' names, so only the next property ends one.
fn golem_name(text: &[u8], start: usize, name: &str) -> Option<usize> {
    let next: &[u8] = match name {
        "PB" => b"]PW[",
        "PW" => b"]SZ[",
        _ => return None,
    };
    after(text, "(;FF[4]EV[")?;
    let root = &text[..text.len().min(GOLEM_ROOT)];
    let root = root.get(start..memmem::find(&root[..line_length(root)], b"littlegolem")?)?;
    memmem::find(root, next).map(|length| start + length)
}

/// The place of the bracket that closes the value at `start`.
fn end_of_value(text: &[u8], start: usize) -> Result<usize, Fault> {
    let mut at = start;
    loop {
        let rest = text.get(at..).unwrap_or_default();
        at += rest
            .iter()
            .position(|&byte| byte == b']' || byte == b'\\')
            .ok_or_else(|| cut_short(text.len()))?;
        // A bracket that closes nothing is one that somebody forgot to escape.
        match (text[at], text.get(at + 1)) {
            (b'\\', _) => at += 2,
            (_, Some(b']')) => at += 1,
            _ => break,
        }
    }
    // A value that was cut off runs into the first value of the next game.
    let value = &text[start..at];
    let next_game =
        (value.len() > 5).then(|| memrchr(b'(', value)).flatten().map(|place| start + place);
    let is_next_game = |&place: &usize| {
        first_name(&text[place..=at])
            .is_some_and(|(name, has_semicolon)| has_semicolon && is_among(&ROOT_ONLY, name))
            && !text[place..at].contains(&b']')
    };
    next_game.filter(is_next_game).map_or(Ok(at), |place| Err(cut_short(place)))
}

/// Where a move begins that a value ends with. A value whose bracket is missing runs on to the
/// next move's, and takes that move in.
fn swallowed_move(value: &[u8]) -> Option<usize> {
    let (before, cell) = value.split_at(memrchr(b'[', value)?);
    let [text @ .., b';', b'B' | b'W' | b'b' | b'w'] = before else { return None };
    (!text.ends_with(b"\\") && !cell.contains(&b']')).then_some(text.len())
}

fn cut_short(at: usize) -> Fault {
    Fault::new(at, "the game is cut short")
}

struct Parser<'a, 'b> {
    text: &'a [u8],
    tree: Tree<'a>,
    /// For each open parenthesis, the node before it.
    forks: Vec<Option<usize>>,
    /// The node that the next one follows.
    last: Option<usize>,
    /// Whether a property would belong to that node.
    is_in_node: bool,
    /// The property that a value would belong to.
    name: Option<Cow<'a, str>>,
    begins_a_game: &'b dyn Fn(&[u8]) -> bool,
    warnings: &'b mut Warnings,
}

/// The tree that the text [starts] with.
pub(super) fn parse<'a>(
    text: &'a [u8],
    begins_a_game: &dyn Fn(&[u8]) -> bool,
    warnings: &mut Warnings,
) -> Result<Tree<'a>, Fault> {
    let mut parser = Parser {
        text,
        tree: Tree { nodes: Vec::new(), values: Vec::new(), has_stray_text: false, length: 0 },
        forks: vec![None],
        last: None,
        is_in_node: false,
        name: None,
        begins_a_game,
        warnings,
    };
    let mut at = 1;
    while !parser.forks.is_empty() {
        at = parser.read_token(at)?;
    }
    Ok(Tree { length: at, ..parser.tree })
}

impl Parser<'_, '_> {
    /// Returns the place after the token.
    fn read_token(&mut self, at: usize) -> Result<usize, Fault> {
        match *self.text.get(at).ok_or_else(|| cut_short(at))? {
            b'[' if let Some(name) = &self.name => {
                let verbatim = golem_name(self.text, at + 1, name);
                let end = verbatim.map_or_else(|| end_of_value(self.text, at + 1), Ok)?;
                let (raw, is_escaped) = (&self.text[at + 1..end], verbatim.is_none());
                if let Some(start) = swallowed_move(raw).map(|place| at + 1 + place) {
                    let mv = quoted(&decode(&self.text[start..=end]));
                    let warning = format!("{mv} is read as part of {name}, whose ] may be missing");
                    self.warnings.add(start, warning);
                }
                self.tree.values.push(Value { name: name.clone(), at, raw, is_escaped });
                return Ok(end + 1);
            }
            b';' => self.begin_node(at)?,
            b'(' if starts_root(&self.text[at..]) => return Err(cut_short(at)),
            b'(' if self.forks.len() > MAX_DEPTH => {
                let problem = format!("variations may be {MAX_DEPTH} levels deep at most");
                return Err(Fault::new(at, problem));
            }
            b'(' => {
                self.forks.push(self.last);
                (self.name, self.is_in_node) = (None, false);
            }
            b')' => {
                self.last = self.forks.pop().flatten();
                (self.name, self.is_in_node) = (None, false);
            }
            byte if byte.is_ascii_whitespace() => {}
            _ => return self.read_name(at),
        }
        Ok(at + 1)
    }

    fn begin_node(&mut self, at: usize) -> Result<(), Fault> {
        if self.tree.nodes.len() == MAX_NODES {
            return Err(Fault::new(at, format!("a game may have {MAX_NODES} nodes at most")));
        }
        let (parent, first_value) = (self.last, self.tree.values.len());
        self.tree.nodes.push(Node { parent, is_bracketed: !self.is_in_node, first_value });
        (self.last, self.name, self.is_in_node) = (Some(self.tree.nodes.len() - 1), None, true);
        Ok(())
    }

    fn read_name(&mut self, at: usize) -> Result<usize, Fault> {
        let text = self.text;
        let letters = match text[at] {
            byte if byte.is_ascii_alphabetic() => {
                run_of(&text[at..], |byte| byte.is_ascii_alphanumeric() || byte == b'_')
            }
            _ => 0,
        };
        let rest = text[at + letters..].trim_ascii_start();
        if rest.is_empty() || starts_root(rest) {
            return Err(cut_short(text.len() - rest.len()));
        }
        if letters == 0 || rest[0] != b'[' {
            return self.skip_stray_line(at);
        }
        if letters > MAX_NAME {
            let problem = format!("a property's name may have {MAX_NAME} letters at most");
            return Err(Fault::new(at, problem));
        }
        if !self.is_in_node {
            self.begin_node(at)?;
        }
        self.name = Some(name_of(&text[at..at + letters]));
        Ok(at + letters)
    }

    /// Text at the start of a line is a person's or a mail program's. Anywhere else it is a fault.
    fn skip_stray_line(&mut self, at: usize) -> Result<usize, Fault> {
        let line = &self.text[at..at + line_length(&self.text[at..])];
        let count = |sign: u8| memchr::memchr_iter(sign, line).count();
        let stray = if count(b'[') == 0 && count(b'(') == count(b')') {
            line
        } else {
            &line[..run_of(line, |byte| !b";()".contains(&byte))]
        };
        let before = self.text[..at].iter().rfind(|byte| !b" \t".contains(byte));
        if !matches!(before, Some(b'\n' | b'\r')) || stray.contains(&b'[') {
            let found = quoted(&decode(&line[..line.len().min(16)]));
            return Err(Fault::new(at, format!("expected a property such as B[a1], not {found}")));
        }
        if stray.len() == line.len() && (self.begins_a_game)(&self.text[at..]) {
            return Err(cut_short(at));
        }
        let stray_text = decode(stray);
        if may_hold_move(&stray_text, None) {
            self.warnings.skipped(at, &stray_text);
        }
        self.tree.has_stray_text = true;
        Ok(at + stray.len())
    }
}

//! The sizes of a game.

use std::fmt;
use std::ops::RangeInclusive;

/// The sizes at which a game can be played.
///
/// ```
/// # use hexkin_core::*;
/// let sizes = Sizes::new(5..=9, 7).odd_only();
/// assert_eq!(Vec::from_iter(sizes.iter()), [5, 7, 9]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Sizes {
    range: RangeInclusive<i32>,
    default: i32,
    odd_only: bool,
    oblong: bool,
}

impl Sizes {
    /// Every size in `range`, with `default` for a spec that gives none.
    pub fn new(range: RangeInclusive<i32>, default: i32) -> Sizes {
        Sizes { range, default, odd_only: false, oblong: false }
    }

    /// Another range and default, which are odd or oblong as these are.
    pub fn within(self, range: RangeInclusive<i32>, default: i32) -> Sizes {
        Sizes { range, default, ..self }
    }

    /// Only the odd sizes of the range.
    pub fn odd_only(mut self) -> Sizes {
        self.odd_only = true;
        self
    }

    /// Also columns by rows, as in `7x9`.
    pub fn oblong(mut self) -> Sizes {
        self.oblong = true;
        self
    }

    /// The size for a spec that gives none.
    pub fn default_size(&self) -> i32 {
        self.default
    }

    /// Whether a size can be columns by rows.
    pub fn allows_oblong(&self) -> bool {
        self.oblong
    }

    /// The sizes, from the smallest.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = i32> {
        self.range.clone().filter(|&size| self.contains(size))
    }

    fn contains(&self, size: i32) -> bool {
        self.range.contains(&size) && !(self.odd_only && size % 2 == 0)
    }

    /// The columns and rows that `text` asks for, if they are valid.
    pub(crate) fn parse(&self, text: Option<&str>) -> Option<(i32, i32)> {
        let number = |text: &str| text.trim().parse::<i32>().ok();
        let (columns, rows) = match text.map(|text| (text, text.split_once(['x', '×']))) {
            None => (self.default, self.default),
            Some((size, None)) => (number(size)?, number(size)?),
            Some((_, Some((columns, rows)))) => (number(columns)?, number(rows)?),
        };
        let valid =
            self.contains(columns) && self.contains(rows) && (self.oblong || columns == rows);
        valid.then_some((columns, rows))
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.range.start(), self.range.end()) {
            (min, max) if min == max => write!(f, "only {min}")?,
            (min, max) => write!(f, "{min} to {max}")?,
        }
        f.write_str(if self.odd_only { ", odd" } else { "" })?;
        f.write_str(if self.oblong { ", or oblong as in 7x9" } else { "" })
    }
}

//! Shares of a run, for several machines.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// One of several equal shares of a run, written `I/N` with I from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Shard {
    pub(crate) number: u64,
    pub(crate) count: u64,
}

impl Shard {
    /// Which of `count` shards plays a game. The two games of a pair stay together.
    pub(crate) fn of(series: usize, index: u64, count: u64) -> Shard {
        Shard { number: (series as u64 + index / 2) % count + 1, count }
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Shard, &'static str> {
        let number = |text: &str| text.trim().parse::<u64>().ok();
        let shard = text
            .split_once('/')
            .and_then(|(i, n)| Some(Shard { number: number(i)?, count: number(n)? }));
        let is_valid =
            |shard: &Shard| (1..=shard.count).contains(&shard.number) && shard.count <= 100_000;
        shard
            .filter(is_valid)
            .ok_or("a shard is I/N, with I from 1 to N and N up to 100000, such as 2/8")
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}

impl TryFrom<String> for Shard {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Shard, &'static str> {
        text.parse()
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> String {
        shard.to_string()
    }
}

//! What a run consists of. A saved run begins with it, and `report` rebuilds the run from that.

use std::fmt;
use std::str::FromStr;

use hexkin_core::{Cell, Position, Rules};
use hexkin_engine::PlayerSpec;
use serde::{Deserialize, Serialize};

use crate::series::{Role, Series};
use crate::{FORMAT, Sprt};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Compare,
    Match,
}

/// All that decides a run's games.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Header {
    /// It comes first, which is how readers of records know to pass over this line.
    pub(crate) run: Kind,
    pub(crate) format: u32,
    pub(crate) engine: u32,
    pub(crate) seed: u64,
    pub(crate) specs: Vec<String>,
    pub(crate) players: Vec<String>,
    pub(crate) games: u64,
    /// Whether each game is also played without the pie rule.
    pub(crate) no_pie: bool,
    /// The simulations of the weaker player on each rung of the ladder.
    pub(crate) ladder: Vec<u64>,
    /// The games for each opening of the map.
    pub(crate) opening_games: u64,
    pub(crate) sprt: Option<Sprt>,
    pub(crate) shard: Option<Shard>,
}

impl Header {
    pub(crate) fn new(
        run: Kind,
        rules: &[Rules],
        players: Vec<String>,
        games: u64,
        seed: u64,
    ) -> Header {
        Header {
            run,
            format: FORMAT,
            engine: hexkin_engine::VERSION,
            seed,
            specs: rules.iter().map(|rules| rules.spec().to_string()).collect(),
            players,
            games,
            no_pie: false,
            ladder: Vec::new(),
            opening_games: 0,
            sprt: None,
            shard: None,
        }
    }

    /// Whether a header from a file is one that a run could have written.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let shape = match self.run {
            Kind::Compare => self.players.len() == 1 && self.ladder.len() <= 64,
            Kind::Match => {
                self.players.len() == 2
                    && self.specs.len() == 1
                    && self.ladder.is_empty()
                    && self.opening_games == 0
                    && !self.no_pie
            }
        };
        let numbers = self
            .ladder
            .iter()
            .chain([&self.games, &self.opening_games])
            .all(|&number| number <= 1 << 32);
        if shape && numbers { Ok(()) } else { Err("no run has these games and players") }
    }

    /// Everything that two files must share to be one run, in words.
    pub(crate) fn facts(&self) -> [(&'static str, String); 10] {
        let or_off = |is_on: bool, text: String| if is_on { text } else { "off".to_owned() };
        [
            ("command", self.command_name().to_owned()),
            ("list of games", self.specs.join(" ")),
            ("player", self.players.join(" against ")),
            ("seed", self.seed.to_string()),
            ("engine version", self.engine.to_string()),
            ("number of games", self.games.to_string()),
            ("run without the pie rule", or_off(self.no_pie, "on".into())),
            ("ladder", or_off(!self.ladder.is_empty(), format!("{:?}", self.ladder))),
            (
                "opening map",
                or_off(self.opening_games > 0, format!("{} games an opening", self.opening_games)),
            ),
            ("sequential test", self.sprt.map_or("off".into(), |sprt| sprt.to_string())),
        ]
    }

    /// Whether the time used is a part of the result. Where a seed repeats the games, it is kept out,
    /// so that the result and the saved run repeat too.
    pub(crate) fn is_timed(&self) -> bool {
        self.players
            .iter()
            .any(|name| name.parse().is_ok_and(|spec: PlayerSpec| !spec.is_repeatable()))
    }

    fn command_name(&self) -> &'static str {
        match self.run {
            Kind::Compare => "compare",
            Kind::Match => "match",
        }
    }

    /// The command line that repeats the whole run.
    pub(crate) fn command(&self) -> String {
        // A comma or an equals sign needs no quotes in any shell, and specs are full of them.
        let quote = |word: &String| match word
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_.:,=".contains(c))
        {
            true => word.clone(),
            false => shlex::try_quote(word).unwrap_or_default().into_owned(),
        };
        let mut words = vec![format!("hexkin {}", self.command_name())];
        words.extend(self.specs.iter().map(quote));
        words.extend((self.run == Kind::Compare).then(|| "--player".to_owned()));
        words.extend(self.players.iter().map(quote));
        words.push(format!("--games {} --seed {}", self.games, self.seed));
        words.extend(self.no_pie.then(|| "--no-pie".to_owned()));
        words.extend((!self.ladder.is_empty()).then(|| "--ladder".to_owned()));
        words.extend(
            (self.opening_games > 0).then(|| format!("--opening-games {}", self.opening_games)),
        );
        words.extend(self.sprt.map(|sprt| format!("--sprt={sprt}")));
        words.join(" ")
    }
}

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

/// A header, and the series that follow from it.
pub(crate) struct Plan {
    pub(crate) header: Header,
    pub(crate) rules: Vec<Rules>,
    pub(crate) series: Vec<Series>,
}

impl Plan {
    pub(crate) fn new(header: Header, rules: Vec<Rules>) -> Plan {
        let mut series = Vec::new();
        for (subject, rules) in rules.iter().enumerate() {
            let mut add = |rules: &Rules, role: Role, games: u64| {
                series.push(Series::new(&header, subject, rules.clone(), role, games));
            };
            add(
                rules,
                if header.run == Kind::Match { Role::Match } else { Role::Main },
                header.games,
            );
            if header.no_pie && rules.spec().pie_rule() {
                add(&rules.without_pie_rule(), Role::NoPie, header.games);
            }
            header.ladder.iter().for_each(|&sims| add(rules, Role::Ladder(sims), header.games));
            if header.opening_games > 0 {
                let open = rules.without_pie_rule();
                openings(rules)
                    .into_iter()
                    .for_each(|cells| add(&open, Role::Opening(cells), header.opening_games));
            }
        }
        Plan { header, rules, series }
    }

    /// Every game as its series and index. The series advance together, so that the time left is
    /// predictable and the result of a part is even.
    pub(crate) fn games(&self) -> impl Iterator<Item = (usize, u64)> + Send {
        let rounds = self.series.iter().map(|series| series.games).max().unwrap_or(0);
        (0..rounds).flat_map(move |round| {
            self.series.iter().enumerate().flat_map(move |(place, series)| {
                let due = |round: u64| {
                    (u128::from(round) * u128::from(series.games)).div_ceil(u128::from(rounds))
                        as u64
                };
                (due(round)..due(round + 1)).map(move |index| (place, index))
            })
        })
    }
}

/// The cells that a game can begin with, in sets that symmetries make equal.
fn openings(rules: &Rules) -> Vec<Vec<Cell>> {
    let symmetries = rules.symmetries();
    let start = Position::new(rules);
    let sets = start.steps().filter_map(|(cell, _)| {
        let mut images: Vec<Cell> =
            symmetries.iter().map(|symmetry| symmetry.image(cell)).collect();
        images.sort_unstable();
        images.dedup();
        (images[0] == cell).then_some(images)
    });
    sets.collect()
}

//! What decides a run's games. A saved run begins with it, and `report` rebuilds the run from that.

use hexkin_core::Rules;
use hexkin_engine::PlayerSpec;

use crate::{Contestant, LabError, Shard, Sprt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Compare,
    Match,
}

/// All that decides a run's games.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Header {
    pub(crate) run: Kind,
    pub(crate) engine: u32,
    pub(crate) seed: u64,
    pub(crate) specs: Vec<String>,
    /// For each spec, if any is of a rule file: that file's text.
    pub(crate) rule_files: Vec<Option<String>>,
    /// For each spec, if any game begins from a position: the moves that lead there.
    pub(crate) starts: Vec<Vec<String>>,
    /// The places of the games that the others are tested against.
    pub(crate) baselines: Vec<usize>,
    pub(crate) players: Vec<String>,
    /// The places of the players whose games begin from a [book](crate::book).
    pub(crate) booked: Vec<usize>,
    /// Whether these are the default players, whose competence is measured too.
    pub(crate) is_standard: bool,
    /// Whether more games are played where the first leave an answer open.
    pub(crate) follows_up: bool,
    /// For each spec, how a user would type it. It is never stored, since it may be a path.
    pub(crate) typed: Vec<String>,
    /// The checksum of the weights of each player at each game, where it has any.
    pub(crate) weights: Vec<String>,
    /// The games with no weights of their own that the family network plays, and that playouts do.
    pub(crate) with_family: Vec<String>,
    pub(crate) with_playouts: Vec<String>,
    pub(crate) games: u64,
    /// Whether each game is also played without the pie rule.
    pub(crate) no_pie: bool,
    /// The simulations of the weaker player on each rung of the ladder.
    pub(crate) ladder: Vec<u64>,
    /// Who plays the ladder in place of a strongest player that has no simulations to double.
    pub(crate) stand_in: Option<String>,
    /// The games for each opening of the map.
    pub(crate) opening_games: u64,
    pub(crate) sprt: Option<Sprt>,
    /// Whether the run was stopped by another test than today's, so that it may end undecided.
    pub(crate) had_other_test: bool,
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
        let rule_files: Vec<Option<String>> =
            rules.iter().map(|rules| rules.game_type().rule_file().map(str::to_owned)).collect();
        Header {
            rule_files: if rule_files.iter().any(Option::is_some) {
                rule_files
            } else {
                Vec::new()
            },
            run,
            engine: hexkin_engine::VERSION,
            seed,
            specs: rules.iter().map(|rules| rules.spec().to_string()).collect(),
            typed: rules.iter().map(Rules::typed_spec).collect(),
            starts: Vec::new(),
            baselines: Vec::new(),
            players,
            booked: Vec::new(),
            is_standard: false,
            follows_up: false,
            weights: Vec::new(),
            with_family: Vec::new(),
            with_playouts: Vec::new(),
            games,
            no_pie: false,
            ladder: Vec::new(),
            stand_in: None,
            opening_games: 0,
            sprt: None,
            had_other_test: false,
            shard: None,
        }
    }

    /// The header of a run that is about to begin. It fails if a player's weights cannot be used.
    pub(crate) fn for_run(
        &self,
        rules: &[Rules],
        players: &[Contestant],
        shard: Option<Shard>,
    ) -> Result<Header, LabError> {
        let mut weights = Vec::new();
        for spec in players.iter().filter_map(|player| player.spec.as_ref()) {
            for rules in rules {
                weights.extend(spec.weights_checksum(rules)?.map(|sum| format!("{sum:016x}")));
            }
        }
        Ok(Header { weights, shard, ..self.clone() })
    }

    /// The moves that one of the games begins with.
    pub(crate) fn start(&self, subject: usize) -> &[String] {
        self.starts.get(subject).map_or(&[], Vec::as_slice)
    }

    /// A game's name in results: its spec, and any moves that it begins with.
    pub(crate) fn name(&self, subject: usize) -> String {
        [&self.specs[subject..=subject], self.start(subject)].concat().join(" ")
    }

    /// In a comparison, the place of the last player. A match has one set of series, as if of one.
    pub(crate) fn strongest(&self) -> usize {
        if self.run == Kind::Compare { self.players.len().saturating_sub(1) } else { 0 }
    }

    /// Whether a header from a file is one that a run could have written.
    pub(crate) fn check(&self) -> Result<(), &'static str> {
        let shape = match self.run {
            Kind::Compare => {
                let has_baselines = self.baselines.iter().all(|&place| place < self.specs.len());
                !self.players.is_empty() && self.ladder.len() <= 64 && has_baselines
            }
            Kind::Match => {
                self.players.len() == 2
                    && self.specs.len() == 1
                    && self.ladder.is_empty()
                    && self.opening_games == 0
                    && !self.no_pie
                    && !self.is_standard
                    && !self.follows_up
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
    pub(crate) fn facts(&self) -> [(&'static str, String); 14] {
        let or_off = |is_on: bool, text: String| if is_on { text } else { "off".to_owned() };
        let names = |places: &mut dyn Iterator<Item = usize>| {
            places.map(|place| self.name(place)).collect::<Vec<String>>().join(" ")
        };
        let baselines =
            &mut self.baselines.iter().copied().filter(|&place| place < self.specs.len());
        let games = format!("{}{}", self.games, if self.follows_up { " or more" } else { "" });
        [
            ("command", self.command_name().to_owned()),
            ("engine version", self.engine.to_string()),
            ("list of games", names(&mut (0..self.specs.len()))),
            ("baseline", or_off(!self.baselines.is_empty(), names(baselines))),
            (
                "player",
                self.players.join(if self.run == Kind::Match { " against " } else { " then " }),
            ),
            ("seed", self.seed.to_string()),
            ("checksum of weights", or_off(!self.weights.is_empty(), self.weights.join(" "))),
            ("number of games", games),
            ("measure of competence", or_off(self.is_standard, "on".into())),
            ("run without the pie rule", or_off(self.no_pie, "on".into())),
            ("ladder", or_off(!self.ladder.is_empty(), format!("{:?}", self.ladder))),
            (
                "opening map",
                or_off(self.opening_games > 0, format!("{} games an opening", self.opening_games)),
            ),
            ("stand-in on the ladder", self.stand_in.clone().unwrap_or_else(|| "none".into())),
            ("sequential test", self.sprt.map_or_else(|| "off".into(), |test| test.to_string())),
        ]
    }

    /// The warning for games that another engine played. A player's name then stands for what it
    /// was at the time, and not for what it is now.
    pub(crate) fn warning_of_engine(&self) -> Option<String> {
        (self.engine != hexkin_engine::VERSION).then(|| {
            format!(
                "Version {} of the engine played these games, with the levels and built-in weights \
                 that it had. This hexkin has version {}, so the same command may give other games.",
                self.engine,
                hexkin_engine::VERSION
            )
        })
    }

    /// Whether the time used is a part of the result. Where a seed repeats the games, it is kept out,
    /// so that the result and the saved run repeat too.
    pub(crate) fn is_timed(&self) -> bool {
        (0..self.players.len())
            .filter_map(|place| self.player(place))
            .any(|spec| !spec.is_repeatable())
    }

    /// The spec of the player at this place, unless it is a program's own.
    pub(crate) fn player(&self, place: usize) -> Option<PlayerSpec> {
        self.players.get(place)?.parse().ok()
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
        let quote = |word: &String| {
            if word.chars().all(|c| c.is_ascii_alphanumeric() || "-_.:,=/".contains(c)) {
                word.clone()
            } else {
                shlex::try_quote(word).unwrap_or_default().into_owned()
            }
        };
        let mut words = vec![format!("hexkin {}", self.command_name())];
        for place in 0..self.specs.len() {
            let flag = if self.baselines.contains(&place) { "--baseline " } else { "" };
            // A typed path has its quotes already, and the shell joins what follows to it.
            let moves: String = self.start(place).iter().map(|mv| format!(" {mv}")).collect();
            let moves = if moves.is_empty() { moves } else { quote(&moves) };
            words.push(format!("{flag}{}{moves}", self.typed[place]));
        }
        let flag = if self.run == Kind::Compare { "--player " } else { "" };
        let given = self.players.iter().filter(|_| !self.is_standard);
        words.extend(given.map(|player| format!("{flag}{}", quote(player))));
        if !self.follows_up {
            words.push(format!("--games {}", self.games));
        }
        words.push(format!("--seed {}", self.seed));
        if self.no_pie {
            words.push("--no-pie".to_owned());
        }
        if !self.ladder.is_empty() {
            words.push("--ladder".to_owned());
        }
        if self.opening_games > 0 {
            words.push(format!("--opening-games {}", self.opening_games));
        }
        if let Some(sprt) = self.sprt {
            words.push(format!("--sprt={sprt}"));
        }
        words.join(" ")
    }
}

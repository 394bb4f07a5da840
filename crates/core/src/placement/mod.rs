//! The turns that only place stones: several at once, neutral ones, and with bans.

mod placing;

use serde::Deserialize;

use crate::{Board, Colour, Lattice, SetupError, TurnDescription};
use placing::Placing;
pub(crate) use placing::remember_last_move;

/// A place where a player may not put a stone of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Ban {
    /// Where it would complete a square of four cells with one colour on each diagonal.
    Crosscut,
    /// Beside a stone of the last move.
    BesideLast,
    /// Beside another stone of the same move.
    Touching,
}

/// A turn that places stones on empty cells, for [`RulesBuilder::placing`](crate::RulesBuilder::placing).
/// A turn places as many of its stones as there is room for.
///
/// ```
/// use hexkin_core::{Ban, Placement};
///
/// // One stone in the first turn, and after that two that do not touch.
/// let turn = Placement::stones(2).opening_with([1]).banning(Ban::Touching);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Placement {
    each: [usize; 2],
    opening: Vec<usize>,
    neutrals: usize,
    bans: Vec<Ban>,
    equalises: bool,
}

impl Placement {
    /// The most stones of one kind in a turn.
    pub const MAX_STONES: usize = 4;

    /// So many of the mover's stones in each turn.
    pub fn stones(count: usize) -> Placement {
        Placement {
            each: [count; 2],
            opening: Vec::new(),
            neutrals: 0,
            bans: Vec::new(),
            equalises: false,
        }
    }

    /// Gives one colour another number of stones.
    pub fn stones_of(mut self, colour: Colour, count: usize) -> Placement {
        self.each[colour.index()] = count;
        self
    }

    /// Gives the first turns of the game these numbers of stones.
    pub fn opening_with(self, counts: impl IntoIterator<Item = usize>) -> Placement {
        Placement { opening: counts.into_iter().collect(), ..self }
    }

    /// Each turn goes on with so many neutral stones, as in `c3/d4`.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.placing(Placement::stones(1).and_neutrals(1)))
    /// });
    /// let mut game = Game::new(&variant.rules_at(3)?);
    /// game.play_text("a1/b2")?;
    /// assert_eq!(game.position().count(Stone::Neutral), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn and_neutrals(self, neutrals: usize) -> Placement {
        Placement { neutrals, ..self }
    }

    /// Adds a ban.
    ///
    /// ```
    /// # use hexkin_core::*;
    /// let variant = hexkin_hex::game().variant("variant", |rules, _| {
    ///     Ok(rules.placing(Placement::stones(1).banning(Ban::BesideLast)))
    /// });
    /// let mut game = Game::new(&variant.rules_at(4)?);
    /// game.play_text("a1")?;
    /// assert!(game.play_text("b1").is_err() && game.play_text("d4").is_ok());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn banning(mut self, ban: Ban) -> Placement {
        self.bans.extend(Some(ban).filter(|ban| !self.bans.contains(ban)));
        self
    }

    /// Three-move equalisation: the game begins with a turn of two blue stones and a red one, as in
    /// `c3+d4/e5`. The pie rule then lets the second player choose a colour.
    pub fn equalising(self) -> Placement {
        Placement { equalises: true, ..self }
    }

    /// Whether a game that nobody wins would fill the board with blue and red.
    pub(crate) fn fills_the_board(&self) -> bool {
        self.neutrals == 0 && self.bans.iter().all(|&ban| ban == Ban::Touching)
    }

    pub(crate) fn remembers_last_move(&self) -> bool {
        self.bans.contains(&Ban::BesideLast)
    }

    pub(crate) fn on(self, board: &Board) -> Result<Placing, SetupError> {
        let is_in_range = |count: &usize| (1..=Placement::MAX_STONES).contains(count);
        let is_square =
            matches!(board.grid(), Some(Lattice::Squares | Lattice::SquaresWithDiagonals));
        if !self.each.iter().chain(&self.opening).all(is_in_range)
            || self.neutrals > Placement::MAX_STONES
        {
            let most = Placement::MAX_STONES;
            return Err(SetupError::Other(format!(
                "a turn has from 1 to {most} stones, and up to {most} neutral ones"
            )));
        } else if self.bans.contains(&Ban::Crosscut) && !is_square {
            return Err(SetupError::Other(
                "a crosscut can be banned only on a board of squares".to_owned(),
            ));
        }
        Ok(Placing::new(self, board))
    }

    fn describe(&self, has_pegs: bool) -> TurnDescription {
        let stones = |count: usize, kind: &str| {
            let number = ["no", "one", "two", "three", "four"][count];
            format!("{number} {kind}stone{}", if count == 1 { "" } else { "s" })
        };
        let [blue, red] = self.each.map(|count| stones(count, ""));
        let mut summary =
            if blue == red { blue.clone() } else { format!("blue {blue}, red {red}") };
        let mut text = match self.each {
            [1, 1] if has_pegs => "Put a peg of your colour in an empty hole.".to_owned(),
            [1, 1] => "Put one stone of your colour on an empty cell.".to_owned(),
            _ if blue == red => format!("Put {blue} of your colour on empty cells (c3+d4)."),
            _ => format!("Blue puts {blue} on empty cells, and red {red} (c3+d4)."),
        };
        if self.neutrals > 0 {
            summary += &format!(" and {}", stones(self.neutrals, "neutral "));
            text += &format!(
                " Then put {} (c3/d4). A neutral stone joins nothing.",
                stones(self.neutrals, "neutral ")
            );
        }
        if self.equalises {
            text += " The game begins with a turn of two blue stones and a red one (c3+d4/e5).";
        }
        for (number, &count) in (1 + usize::from(self.equalises)..).zip(&self.opening) {
            text += &format!(" Turn {number} of the game has {}.", stones(count, ""));
        }
        text.extend(self.bans.iter().map(|ban| match ban {
            Ban::Crosscut => " You may not make a crosscut: a square of four stones with one colour on each diagonal.",
            Ban::BesideLast => " You may not put a stone beside one of the last move.",
            Ban::Touching => " The stones of one turn may not touch each other.",
        }));
        if !self.fills_the_board() && self.neutrals == 0 {
            text += " If you have no move, you pass.";
        }
        let most = self
            .each
            .iter()
            .chain(&self.opening)
            .fold(2 * usize::from(self.equalises), |a, &b| a.max(b));
        let description = TurnDescription::new(summary, text).most_stones(most);
        // On a very small board, a symmetry of the graph need not keep its squares.
        if blue == red && !self.bans.contains(&Ban::Crosscut) {
            description.symmetric()
        } else {
            description
        }
    }
}

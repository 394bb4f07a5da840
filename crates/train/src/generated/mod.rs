//! Games of random rules, which teach one network the whole family of connection games.

mod board;
mod goals;
mod turns;

use hexkin_core::{
    GameType, Outcome, Position, Registry, Rng, Rules, RulesBuilder, SetupError, Sizes,
};

use crate::uniform;
use board::{Layout, Outline, Tiling};
use goals::{Aim, Goals};
use turns::Turn;

/// Game files know a generated game by its name alone. So any change to the games must raise this part
/// of the name, or an unfinished run would replay its games under other rules.
const EDITION: u64 = 2;
/// A game is kept only if so many random games are not all alike: each colour wins one, and they fill
/// this share of the board.
const TRIAL_GAMES: usize = 12;
const MIN_FILL: f32 = 0.3;

/// All the choices that make a game.
#[derive(Clone, Debug)]
struct Recipe {
    layout: Layout,
    goals: Goals,
    turn: Turn,
    is_misere: bool,
}

fn chance(rng: &mut Rng, probability: f32) -> bool {
    uniform(rng) < probability
}

/// One of the choices, by their odds.
fn weighted<T: Copy>(rng: &mut Rng, choices: &[(T, usize)]) -> T {
    let all: Vec<T> = choices.iter().flat_map(|&(choice, odds)| vec![choice; odds]).collect();
    all[rng.below(all.len())]
}

impl Recipe {
    fn draw(rng: &mut Rng) -> Recipe {
        let layout = Layout::draw(rng);
        let (goals, turn) = (Goals::draw(&layout, rng), Turn::draw(&layout, rng));
        Recipe { layout, goals, turn, is_misere: chance(rng, 0.04) }
    }

    /// These would be published games, on which the family network is measured as games that it never saw.
    fn is_kept_for_measuring(&self) -> bool {
        let (layout, goals) = (&self.layout, &self.goals);
        let is_crossway = self.turn == Turn::NoCrosscut
            && layout.tiling == Tiling::Diagonals
            && goals.aim == Aim::Crossing;
        let is_tabu_y = self.turn == Turn::NotBesideLast && layout.outline == Outline::Triangle;
        layout.is_plain() && goals.is_plain() && (is_crossway || is_tabu_y)
    }

    fn rules(&self) -> Result<RulesBuilder, SetupError> {
        let board = self.layout.board()?;
        let rules = self.goals.add_to(self.layout.with_start(Rules::on(board.clone())), &board)?;
        Ok(self.turn.add_to(rules))
    }
}

/// The game with this number, with the pie rule off.
pub(crate) fn game(number: usize) -> Rules {
    let mut rng = Rng::stream(EDITION, number as u64);
    let name = format!("generated-{EDITION}-{number}");
    loop {
        let recipe = Recipe::draw(&mut rng);
        if recipe.is_kept_for_measuring() {
            continue;
        }
        let spec =
            format!("{name},swap=off,misere={}", if recipe.is_misere { "on" } else { "off" });
        let game = GameType::new(&name, Sizes::new(1..=1, 1), move |_| recipe.rules());
        // Some recipes make no game, such as one whose holes take a whole side.
        if let Ok(rules) = Registry::new().with(game).rules(&spec)
            && is_worth_playing(&rules, &mut rng)
        {
            return rules;
        }
    }
}

fn is_worth_playing(rules: &Rules, rng: &mut Rng) -> bool {
    let (mut wins, mut empty) = ([0; 2], 0);
    for _ in 0..TRIAL_GAMES {
        let mut position = Position::new(rules);
        while position.outcome().is_none() && position.play_random_move(rng) {}
        if let Some(Outcome::Win(colour)) = position.outcome() {
            wins[colour.index()] += 1;
        }
        empty += position.empty_cells().len();
    }
    let fill = 1.0 - empty as f32 / (TRIAL_GAMES * rules.board().cell_count()) as f32;
    !wins.contains(&0) && fill >= MIN_FILL
}

#[cfg(test)]
mod tests {
    use super::*;
    use hexkin_core::Colour;

    #[test]
    fn a_number_always_gives_the_same_game_and_another_number_another() {
        let fingerprints =
            || (0..20).map(|number| game(number).fingerprint()).collect::<Vec<u64>>();
        let mut found = fingerprints();
        assert_eq!(found, fingerprints());
        found.sort();
        found.dedup();
        assert_eq!(found.len(), 20);
    }

    #[test]
    fn the_games_have_every_kind_of_rule() {
        let games: Vec<Rules> = (0..200).map(game).collect();
        let kinds: [fn(&Rules) -> bool; 9] = [
            |rules| rules.is_one_stone() && rules.more_stones_never_hurt(),
            |rules| rules.spec().is_misere(),
            |rules| !rules.spec().is_misere() && rules.losing_goal(Colour::Blue).is_some(),
            |rules| rules.describe_turn().most_stones == 2,
            |rules| rules.has_hooks(),
            |rules| Position::new(rules).stones().count() > 0,
            |rules| rules.board().regions().iter().any(|region| region.conducts().is_some()),
            |rules| rules.board().cells().any(|cell| rules.board().neighbours(cell).len() > 6),
            // Only a rhombus has halves, so this is one with three sides.
            |rules| {
                ["half0", "side3"].map(|name| rules.board().regions_named([name]).is_ok())
                    == [true, false]
            },
        ];
        for (number, kind) in kinds.into_iter().enumerate() {
            assert!(games.iter().filter(|rules| kind(rules)).count() >= 3, "kind {number}");
        }
    }
}

//! The story of one game, as its players saw it.

use hexkin_core::Seat;

use crate::series::CERTAIN;

/// A seat leads from this chance on, so that noise round a half is no change of lead.
const LEADS: f64 = 0.55;
const FAR_BEHIND: f64 = 0.3;
const CLEAR: f64 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Story {
    pub(super) lead_changes: u64,
    /// For a game with a winner: whether it came back, and when it went clear, out of [`CERTAIN`].
    pub(super) ending: Option<(bool, u64)>,
}

impl Story {
    /// `values` are the movers' own. The seats take turns, whatever is swapped or passed.
    pub(super) fn of(values: &[Option<u16>], length: usize, winner: Option<Seat>) -> Option<Story> {
        let firsts_chance = |index: usize| {
            let chance = f64::from(values[index]?) / f64::from(CERTAIN);
            Some(if index.is_multiple_of(2) { chance } else { 1.0 - chance })
        };
        // Each mover is a little too hopeful, which the mean of two turns cancels.
        let smooth =
            |index: usize| Some((index, (firsts_chance(index - 1)? + firsts_chance(index)?) / 2.0));
        let curve: Vec<(usize, f64)> = (1..values.len()).filter_map(smooth).collect();
        if curve.is_empty() {
            return None;
        }
        let mut leaders: Vec<bool> = curve
            .iter()
            .filter(|(_, chance)| chance.max(1.0 - chance) >= LEADS)
            .map(|&(_, chance)| chance > 0.5)
            .collect();
        leaders.dedup();
        let ending = winner.map(|winner| {
            let winners = |chance: f64| if winner == Seat::First { chance } else { 1.0 - chance };
            let came_back = curve.iter().any(|&(_, chance)| winners(chance) <= FAR_BEHIND);
            let last_doubt = curve.iter().rev().find(|&&(_, chance)| winners(chance) < CLEAR);
            (
                came_back,
                (last_doubt.map_or(0, |(index, _)| index + 1) * usize::from(CERTAIN) / length)
                    as u64,
            )
        });
        Some(Story { lead_changes: leaders.len().saturating_sub(1) as u64, ending })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn story(firsts_chances: &[u16], winner: Seat) -> Story {
        let own = firsts_chances
            .iter()
            .zip([false, true].iter().cycle())
            .map(|(&c, &flip)| Some(if flip { CERTAIN - c } else { c }));
        Story::of(&own.collect::<Vec<_>>(), firsts_chances.len(), Some(winner)).unwrap()
    }

    #[test]
    fn a_comeback_has_two_changes_of_lead_and_is_settled_late() {
        let chances = [600, 600, 200, 200, 700, 700, 900, 900, 1000, 1000];
        assert_eq!(
            story(&chances, Seat::First),
            Story { lead_changes: 2, ending: Some((true, 600)) }
        );
    }

    #[test]
    fn each_movers_hope_is_no_change_of_lead() {
        let chances = [580, 420, 580, 420, 100, 100, 0, 0];
        assert_eq!(
            story(&chances, Seat::Second),
            Story { lead_changes: 0, ending: Some((false, 625)) }
        );
    }

    #[test]
    fn players_without_opinions_tell_no_story() {
        assert_eq!(Story::of(&[], 9, Some(Seat::First)), None);
    }
}

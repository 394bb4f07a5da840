//! From connections to a colour's goal, and to the region in which the opponent must play.
//!
//! A goal is made sure of by links from one centre to each of its regions, with no cell in two of
//! them. If the centre is still empty, or one of them is a half link, that is a threat. The opponent
//! must play in the carrier of every threat, and has lost if they have no cell in common.

use hexkin_core::Colour;

use super::{Bits, Connections, Graph, Layout};

/// How many combinations of links are tried for one centre.
const MOST_TRIES: usize = 200;

pub(crate) struct Threats<B> {
    /// The smallest carrier with which the colour wins if it moves first.
    pub(crate) smallest: Option<B>,
    /// The cells on which the opponent could stop every threat.
    pub(crate) must_play: B,
    /// The cells of enough threats to show that no other move does.
    pub(crate) carrier: B,
}

impl<B: Bits> Connections<B> {
    /// Finds `colour`'s connections, and what they threaten.
    pub(crate) fn threats(
        &mut self,
        layout: &Layout<B>,
        graph: &Graph<B>,
        colour: Colour,
    ) -> Threats<B> {
        self.find(layout, graph, colour);
        let (mut sure, mut threats) = (Vec::new(), Vec::new());
        for way in &layout.aims[colour.index()].ways {
            let Some(terminals) =
                way.iter().map(|region| self.terminal(region)).collect::<Option<Vec<usize>>>()
            else {
                continue;
            };
            if let [one, other] = terminals[..] {
                sure.extend_from_slice(self.pair(one, other).links());
                threats.extend_from_slice(self.pair(one, other).halves());
                continue;
            }
            for (centre, end) in self.ends.iter().enumerate().filter(|(_, end)| end.conducts) {
                let mut tries = MOST_TRIES;
                self.arms(
                    centre,
                    &terminals,
                    end.cell,
                    end.cell.is_empty(),
                    &mut tries,
                    &mut |carrier, is_sure| {
                        if is_sure { sure.push(carrier) } else { threats.push(carrier) }
                    },
                );
            }
        }
        let smallest = sure.iter().chain(&threats).copied().min_by_key(|carrier| carrier.len());
        if let Some(carrier) = sure.into_iter().min_by_key(|carrier| carrier.len()) {
            return Threats { smallest, must_play: B::NONE, carrier };
        }
        let (mut must_play, mut carrier) = (graph.empty, B::NONE);
        loop {
            let narrowing = threats.iter().filter(|&&threat| !must_play.is_within(threat));
            let cost = |threat: &&B| (**threat & must_play).len() + (**threat & !carrier).len();
            let Some(&threat) = narrowing.min_by_key(cost) else {
                return Threats { smallest, must_play, carrier };
            };
            (must_play, carrier) = (must_play & threat, carrier | threat);
        }
    }

    /// Reports the ways to reach all `terminals` from a centre. While it `is_sure`, the one move
    /// that a threat may take is still unspent.
    fn arms(
        &self,
        centre: usize,
        terminals: &[usize],
        used: B,
        is_sure: bool,
        tries: &mut usize,
        found: &mut impl FnMut(B, bool),
    ) {
        let Some((&terminal, rest)) = terminals.split_first() else { return found(used, is_sure) };
        if terminal == centre {
            return self.arms(centre, rest, used, is_sure, tries, found);
        }
        let pair = self.pair(centre, terminal);
        let links = pair.links().iter().map(|&link| (link, is_sure));
        let halves = pair.halves().iter().filter(|_| is_sure).map(|&half| (half, false));
        for (carrier, is_sure) in links.chain(halves).filter(|(carrier, _)| !carrier.meets(used)) {
            let Some(left) = tries.checked_sub(1) else { return };
            *tries = left;
            self.arms(centre, rest, used | carrier, is_sure, tries, found);
        }
    }
}

//! Expansion: which steps a new node offers, and the progressive bias of each.

use hexkin_core::{Outcome, Rng};

use super::bridges::Bridges;
use super::simulation::{Simulation, mark};
use super::tree::{Edge, Node};
use crate::knowledge::Sides;
use crate::knowledge::tactics::result_of;
use crate::search::params::PARAMS;

/// Makes nodes, with buffers that last from one to the next.
#[derive(Default)]
pub(super) struct Expander {
    edges: Vec<Edge>,
    biases: Vec<f32>,
}

impl Expander {
    pub(super) fn expand(
        &mut self,
        simulation: &Simulation,
        bridges: &Bridges,
        rng: &mut Rng,
    ) -> Node {
        let position = &simulation.position;
        let (rules, mover, side) = (position.rules(), position.to_move(), position.side_to_move());
        let cell_count = position.board().cell_count();
        self.note_local_biases(simulation, bridges);
        self.edges.clear();
        let mut forced = 0;
        for (cell, step) in position.steps() {
            let mut edge = Edge { cell, mark: mark(side, step), bias: self.biases[cell.index()] };
            // A little noise breaks ties, which would otherwise all go to the first cell.
            edge.bias += rng.below(1024) as f32 * 1e-6;
            if cell.index() >= cell_count {
                self.edges.push(edge);
                continue;
            }
            let places_own = step.stone == Some(mover.stone());
            let own_result = if places_own { result_of(position, mover, cell) } else { None };
            if own_result == Some(Outcome::Win(mover)) && rules.is_one_stone() {
                let mut won = Node::new(mover, &[edge]);
                won.prove(0, Outcome::Win(mover));
                return won;
            }
            let blocks =
                result_of(position, mover.other(), cell) == Some(Outcome::Win(mover.other()));
            edge.bias += match own_result {
                Some(result) if result == Outcome::Win(mover) => 2.0 * PARAMS.threat_bias,
                Some(_) => -PARAMS.threat_bias,
                None if blocks => PARAMS.threat_bias,
                None => 0.0,
            };
            self.edges.push(edge);
            if blocks {
                let last = self.edges.len() - 1;
                self.edges.swap(forced, last);
                forced += 1;
            }
        }
        // With one stone a turn, a threat that more stones cannot spoil must be blocked in its cell.
        if forced == 0 || !position.is_one_stone() || !rules.more_stones_never_hurt() {
            return Node::new(side, &self.edges);
        }
        let mut node = Node::new(mover, &self.edges[..forced]);
        if forced > 1 {
            for edge in 0..forced {
                node.prove(edge, Outcome::Win(mover.other()));
            }
        }
        node
    }

    fn note_local_biases(&mut self, simulation: &Simulation, bridges: &Bridges) {
        self.biases.clear();
        self.biases.resize(simulation.position.board().cells_and_actions().len(), 0.0);
        for cell in simulation.bridge_ends(bridges) {
            self.biases[cell.index()] = PARAMS.new_bridge_bias;
        }
        for cell in simulation.bridge_replies(bridges) {
            self.biases[cell.index()] += PARAMS.saved_bridge_bias;
        }
    }
}

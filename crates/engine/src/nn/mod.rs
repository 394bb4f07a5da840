//! A residual graph network over the cells, with a policy head and a value head.
//!
//! It has the same weights at every cell, so it fits any board at any size. It sees angles between
//! neighbours but no fixed direction, so its layers are equivariant under every symmetry of the board,
//! and training needs no augmentation.

mod aggregate;
mod aggregate_backward;
mod backward;
mod board_features;
mod compound_goal;
mod distances;
mod evaluator;
mod features;
mod floats;
mod flood;
mod forward;
mod groups;
mod hook_features;
mod joins;
mod levels;
mod loss;
mod matrix;
mod model;
mod neighbourhood;
mod network;
mod open_links;
mod percolation;
mod planes;
mod quantised;
mod random_play;
mod rule_features;
mod shape;
mod sources;
mod stored;
mod weights;

pub use backward::{Backward, TrainingModel};
use board_features::BoardFeatures;
pub(crate) use evaluator::{Evaluation, Evaluator};
use features::Features;
pub use floats::Floats;
use forward::Forward;
pub(crate) use levels::LEVELS;
pub use levels::Levels;
pub use loss::{CELL_TARGETS, Losses, Target};
pub use matrix::orthogonalise;
use model::Model;
pub use network::Network;
pub use random_play::cells_cut_off;
use shape::Shape;
pub use shape::{Dense, NetworkSize};
pub use sources::{Origin, WeightsSources};
pub(crate) use sources::{family_weights, learned_weights, notify, shipped_weights};
pub use stored::{Envelope, WeightsV1, WeightsV2};
pub use weights::{PuctConstants, Weights, WeightsError};

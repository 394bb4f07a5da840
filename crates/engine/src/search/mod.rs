//! Monte Carlo tree search (MCTS).
//!
//! There are two searches over steps, behind the trait [`TreeSearch`]: [`puct`] with a network, and
//! [`rave`] with playouts. The [`driver`] makes whole moves of their steps, and knows the pie rule.
//! Their constants are in [`params`].

mod analysis;
mod budget;
mod params;
pub(crate) mod puct;
pub(crate) mod rave;
mod stats;
mod tree_search;

// After `tree_search`, since enum_dispatch writes its code at the later of a trait and its enum.
mod driver;

pub use analysis::{Analysis, Candidate, Variation};
pub(crate) use budget::Budget;
pub(crate) use driver::{MoveSearch, Purpose, RootedSearch, resistance};
pub(crate) use params::PARAMS;
pub use stats::exact_value;
pub(crate) use tree_search::TreeSearch;

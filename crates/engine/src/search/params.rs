//! The constants of the search, in one place.

use std::time::Duration;

/// Every constant that shapes the search. Values are win probabilities from 0 to 1, and a share is of
/// what is left of a move's budget.
///
/// Two more, `c_puct` and the FPU reduction, are tuned for each game and stored with its weights. The
/// simulations and the root noise belong to a level. Changing any of them changes the games of a
/// seed, and so [`VERSION`](crate::VERSION).
pub(crate) struct SearchParams {
    /// PUCT: `c_puct` grows by this share of itself, times `ln(1 + visits / c_puct_base)`.
    pub(crate) c_puct_growth: f32,
    pub(crate) c_puct_base: f32,
    /// PUCT: the visits at which a node gets a static analysis: `min_visits_to_analyse`, or the square of
    /// the empty cells over `analysis_divisor`. On an open board it costs many evaluations, and proves little.
    pub(crate) min_visits_to_analyse: u32,
    pub(crate) analysis_divisor: usize,
    /// PUCT: an untried step is reported with its node's value, at least `min_untried_value`, times
    /// this power of its prior over the largest.
    pub(crate) untried_prior_exponent: f32,
    pub(crate) min_untried_value: f32,
    /// PUCT: a step's lower confidence bound lies this many standard errors below its value. It counts
    /// from this share of the most visits, and its variance is `lcb_prior_variance / visits` more than was seen.
    pub(crate) lcb_standard_errors: f32,
    pub(crate) lcb_visit_share: f32,
    pub(crate) lcb_prior_variance: f32,
    /// PUCT: the root noise of a player that must vary its games, and has none of its own.
    pub(crate) variety_noise: f32,
    /// PUCT: the evaluation cache gets the search's memory divided by this, up to so many bytes.
    pub(crate) cache_divisor: usize,
    pub(crate) max_cache_bytes: usize,

    /// RAVE: a step's own results outweigh its AMAF results after at most the inverse of this many visits.
    pub(crate) rave_bias: f32,
    /// RAVE: every step starts with this many AMAF visits, half of them won.
    pub(crate) rave_prior_visits: f32,
    /// RAVE: the visits at which a leaf is expanded. A node costs several playouts to make, and says
    /// nothing until it has had as many.
    pub(crate) visits_to_expand: i32,
    /// RAVE: the progressive bias of a stone that makes a bridge, of one that saves a bridge, and of
    /// one on a cell where a stone would end the game.
    pub(crate) new_bridge_bias: f32,
    pub(crate) saved_bridge_bias: f32,
    pub(crate) threat_bias: f32,

    /// The share that a step gets when the move may go on after it.
    pub(crate) step_share: f64,
    /// The simulations for a forced move: just enough to put a value on it.
    pub(crate) forced_sims: u64,
    /// The most that an analysis spends on giving every step of the root one visit.
    pub(crate) survey_share: f64,
    /// The share that tells whether the game is as good as won, the value that counts as that, and
    /// the bias that the shortest way to finish then gets.
    pub(crate) won_check_share: f64,
    pub(crate) won_value: f64,
    pub(crate) finishing_bias: f32,
    /// Below this value, the game is as good as lost.
    pub(crate) lost_value: f64,
    /// By the clock, the look for a win in one may take this share, and the check of the chosen move
    /// for a loss in one may run over by `tactics_grace`.
    pub(crate) tactics_share: f64,
    pub(crate) tactics_grace: Duration,

    /// Pie rule: the share of the time in which each opening gets one visit, and the most that do. On
    /// the largest boards, all of them would take many seconds.
    pub(crate) opening_survey_share: f64,
    pub(crate) max_openings_surveyed: u64,
    /// Pie rule: the share that gives the openings their rough values.
    pub(crate) rough_opening_share: f64,
    /// Pie rule: a player that varies its games misreads each opening's value by up to this much.
    pub(crate) opening_variety: f64,
    /// The same for a rated level. Its short searches err by about so much anyway, and always in the
    /// same way, so that with less it would have one favourite.
    pub(crate) rated_opening_variety: f64,
    /// Pie rule: the share of an opening's budget that goes to playouts with no tree.
    pub(crate) playout_share: f64,

    /// The solver's share of an analysis by the clock, with up to `endgame_cells` empty cells, and with
    /// more, when only a quick proof is likely.
    pub(crate) endgame_solver_share: f64,
    pub(crate) endgame_cells: usize,
    pub(crate) early_solver_share: f64,
}

pub(crate) const PARAMS: SearchParams = SearchParams {
    c_puct_growth: 0.4,
    c_puct_base: 500.0,
    min_visits_to_analyse: 24,
    analysis_divisor: 48,
    untried_prior_exponent: 0.1,
    min_untried_value: 0.01,
    lcb_standard_errors: 3.0,
    lcb_visit_share: 0.15,
    lcb_prior_variance: 0.01,
    variety_noise: 0.25,
    cache_divisor: 4,
    max_cache_bytes: 64 << 20,

    rave_bias: 0.002,
    rave_prior_visits: 8.0,
    visits_to_expand: 10,
    new_bridge_bias: 0.15,
    saved_bridge_bias: 0.3,
    threat_bias: 1.0,

    step_share: 0.6,
    forced_sims: 500,
    survey_share: 0.25,
    won_check_share: 0.1,
    won_value: 0.95,
    finishing_bias: 0.7,
    lost_value: 0.02,
    tactics_share: 0.3,
    tactics_grace: Duration::from_millis(5),

    opening_survey_share: 0.5,
    max_openings_surveyed: 400,
    rough_opening_share: 0.15,
    opening_variety: 0.04,
    rated_opening_variety: 0.08,
    playout_share: 0.3,

    endgame_solver_share: 0.3,
    endgame_cells: 64,
    early_solver_share: 0.02,
};

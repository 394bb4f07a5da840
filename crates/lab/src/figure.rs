//! One row of a result, and how its numbers are written.

use crate::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// From 0 to 1, and written in percent.
    Share,
    Number,
    Elo,
}

/// Which differences in a measure are tested.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    None,
    Pairs,
    /// Each game against a half too.
    PairsAndEven,
}

#[derive(Clone, Debug)]
pub(crate) enum Figure {
    Absent,
    Exact(f64),
    Sampled(Estimate),
    Words(String),
}

impl From<Option<Estimate>> for Figure {
    fn from(estimate: Option<Estimate>) -> Figure {
        estimate.map_or(Figure::Absent, Figure::Sampled)
    }
}

/// A measure, with a figure for each column.
#[derive(Clone, Debug)]
pub(crate) struct Measure {
    pub(crate) section: &'static str,
    /// Its name for programs.
    pub(crate) key: String,
    pub(crate) label: String,
    pub(crate) unit: Unit,
    pub(crate) test: Test,
    pub(crate) figures: Vec<Figure>,
}

impl Figure {
    /// "54% (44-63)", with as many digits as the interval bears.
    pub(crate) fn text(&self, unit: Unit) -> String {
        match *self {
            Figure::Absent => "-".into(),
            Figure::Words(ref words) => words.clone(),
            Figure::Exact(value) => format!("{value:.*}", usize::from(value.fract() != 0.0)),
            Figure::Sampled(Estimate { value, low, high }) if unit == Unit::Elo => {
                format!("{value:+.0} ({low:.0} to {high:.0})")
            }
            Figure::Sampled(estimate) => {
                let (scale, sign) = if unit == Unit::Share { (100.0, "%") } else { (1.0, "") };
                let Estimate { value, low, high } = estimate.map(|number| scale * number);
                let digits = usize::from(high - low < if unit == Unit::Share { 1.5 } else { 3.0 })
                    + usize::from(high - low < 0.15);
                format!("{value:.digits$}{sign} ({low:.digits$}-{high:.digits$})")
            }
        }
    }
}

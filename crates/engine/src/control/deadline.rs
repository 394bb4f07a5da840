//! The moment at which a search must stop.

use std::time::Duration;

use crate::clock::Instant;

/// A moment to stop at, or none.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) const NEVER: Deadline = Deadline(None);

    /// So long from now, if there is a limit.
    pub(crate) fn after(time: Option<Duration>) -> Deadline {
        Deadline(time.and_then(|time| Instant::now().checked_add(time)))
    }

    #[inline]
    pub(crate) fn has_passed(self) -> bool {
        self.0.is_some_and(|end| Instant::now() >= end)
    }

    /// `None` if there is no limit.
    pub(crate) fn time_left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// The end of a share of the time that is left.
    pub(crate) fn share(self, share: f64) -> Deadline {
        Deadline::after(self.time_left().map(|left| left.mul_f64(share)))
    }

    pub(crate) fn extended_by(self, time: Duration) -> Deadline {
        Deadline(self.0.and_then(|end| end.checked_add(time)))
    }

    /// This deadline, or so long from now if that is later.
    pub(crate) fn at_least(self, time: Duration) -> Deadline {
        Deadline::after(self.time_left().map(|left| left.max(time)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);

    #[test]
    fn no_limit_never_passes() {
        for never in [Deadline::NEVER, Deadline::after(Some(Duration::MAX))] {
            assert!(!never.share(0.0).at_least(HOUR).extended_by(HOUR).has_passed());
            assert_eq!(never.time_left(), None);
        }
    }

    #[test]
    fn a_limit_can_be_cut_and_put_off() {
        let passed = Deadline::after(Some(HOUR)).share(0.0);
        assert!(passed.has_passed());
        assert!(!passed.extended_by(HOUR).has_passed() && !passed.at_least(HOUR).has_passed());
    }
}

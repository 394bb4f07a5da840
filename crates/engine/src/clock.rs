//! The time. In a browser the standard library has none, and the page supplies it.
//!
//! This module is no part of the stable API.

#[cfg(not(target_arch = "wasm32"))]
pub use std::time::Instant;

#[cfg(target_arch = "wasm32")]
pub use browser::{Clock, Instant, unix_time};

/// The time since 1970.
#[cfg(not(target_arch = "wasm32"))]
pub fn unix_time() -> std::time::Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[cfg(target_arch = "wasm32")]
mod browser {
    use std::sync::OnceLock;
    use std::time::Duration;

    static CLOCK: OnceLock<Clock> = OnceLock::new();

    /// The page's two clocks.
    pub struct Clock {
        /// The time since some start. It never goes back.
        pub steady: fn() -> Duration,
        /// The time since 1970.
        pub unix: fn() -> Duration,
    }

    impl Clock {
        /// Makes it the clock of the whole program.
        pub fn install(self) {
            CLOCK.get_or_init(|| self);
        }

        fn installed() -> &'static Clock {
            CLOCK.get().expect("the page installs a clock first")
        }
    }

    /// The time since 1970.
    pub fn unix_time() -> Duration {
        (Clock::installed().unix)()
    }

    /// As [`std::time::Instant`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    pub struct Instant(Duration);

    #[expect(missing_docs, reason = "each is the standard library's method of that name")]
    impl Instant {
        pub fn now() -> Instant {
            Instant((Clock::installed().steady)())
        }

        pub fn elapsed(&self) -> Duration {
            Instant::now().saturating_duration_since(*self)
        }

        pub fn saturating_duration_since(&self, earlier: Instant) -> Duration {
            self.0.saturating_sub(earlier.0)
        }

        pub fn checked_add(&self, time: Duration) -> Option<Instant> {
            self.0.checked_add(time).map(Instant)
        }
    }
}

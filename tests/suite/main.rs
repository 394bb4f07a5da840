//! The tests that need more than one crate: the rules, the engine and the built program.

mod commands;
mod conformance;
mod drawing;
mod engine;
mod examples;
mod family;
mod long_runs;
mod measures;
mod pictures;
mod play;
mod program;
mod properties;
mod referee;
mod runs;
mod scaffold;
mod support;
#[cfg(all(unix, feature = "full-screen"))]
mod terminal;
mod toys;
mod vectors;

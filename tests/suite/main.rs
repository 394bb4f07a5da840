//! The tests that need more than one crate: the rules, the engine and the built program.

mod properties;
mod referee;
mod support;
mod vectors;

//! The tests that need more than one crate: the rules, the engine and the built program.

mod commands;
mod drawing;
mod engine;
mod play;
mod program;
mod properties;
mod referee;
mod runs;
mod support;
mod vectors;

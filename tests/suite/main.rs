//! The tests that need more than one crate: the rules, the engine and the built program.

mod archives;
mod commands;
mod conclusions;
mod conformance;
mod drawing;
mod engine;
mod evidence;
mod examples;
mod explorer;
mod family;
mod family_network;
#[cfg(unix)]
mod files;
mod fuzz;
mod gtp;
mod history;
mod hooks;
#[cfg(unix)]
mod katahex;
mod kept_work;
mod learning;
mod levels;
mod limits;
mod long_runs;
mod measures;
mod openings;
#[cfg(unix)]
mod outside;
#[cfg(unix)]
mod outside_analysis;
mod pictures;
mod play;
mod practice;
mod program;
mod proofs;
mod properties;
#[cfg(feature = "web")]
mod publishing;
mod puzzles;
mod reading;
mod readme;
mod reasons;
mod referee;
mod rule_files;
mod runs;
mod scaffold;
#[cfg(unix)]
mod signals;
mod solver;
mod sources;
mod sprt;
mod stored;
mod study;
mod support;
mod table;
#[cfg(all(unix, feature = "full-screen"))]
mod terminal;
mod threats;
mod toys;
mod training;
mod training_jobs;
mod variations;
mod vectors;
#[cfg(feature = "web")]
mod web;
mod weights_and_rules;
mod writing;

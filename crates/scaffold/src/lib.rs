//! What hexkin does with Cargo: it writes a new game's crate, and builds a program for the browser.
//!
//! This crate is internal.

mod browser;
mod new_crate;
mod source;

pub use browser::BrowserBuild;
pub use new_crate::write_crate;

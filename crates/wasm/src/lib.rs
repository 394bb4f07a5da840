//! The application inside a browser. It stands in for the server of a page that `publish` has written.
//!
//! A Web Worker passes the page's requests to a [`Host`], and between them lets it search for a moment.
//! The host keeps its files in memory, and each answer lists the changes for the browser's storage.
//!
//! This crate is internal: it changes with the page.

#[cfg(target_arch = "wasm32")]
mod bridge;
mod files;
mod host;
mod rooms;
mod site;

#[cfg(target_arch = "wasm32")]
pub use bridge::serve;
pub use host::Host;
pub use site::{PublishedGame, Site};

//! The calls between the worker's JavaScript and this program.
//!
//! wasm-bindgen would need a tool of just the right version on every designer's machine, for the sake of
//! these few functions. They are sound because `worker.js` keeps to two rules. It reads only the range that it
//! is given, and only during the call. And `take` writes no more than `length` bytes, into a buffer that is ours alone.

#![expect(
    unsafe_code,
    reason = "a WebAssembly module has no safe way to import or export a function"
)]

use std::cell::RefCell;
use std::time::Duration;

use anyhow::Result;
use hexkin_core::Registry;
use hexkin_engine::WeightsSources;
use hexkin_engine::clock::Clock;
use serde_json::{Value, json};

use crate::Host;

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// In milliseconds.
    safe fn steady_time() -> f64;
    safe fn unix_time() -> f64;
    /// Hands over the next of the byte strings that the worker has lined up.
    fn take(buffer: *mut u8, length: usize);
    /// Hands the worker an answer.
    fn give(bytes: *const u8, length: usize);
    /// Lines up the file of this name and gives its length, or 0 if there is none.
    fn fetch(name: *const u8, length: usize) -> usize;
}

thread_local! {
    static PROGRAM: RefCell<Registry> = RefCell::default();
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
}

fn taken(length: usize) -> Vec<u8> {
    let mut buffer = vec![0; length];
    // SAFETY: the buffer has that many bytes.
    unsafe { take(buffer.as_mut_ptr(), length) };
    buffer
}

fn answer(value: &Value) {
    let text = value.to_string();
    // SAFETY: the text outlives the call.
    unsafe { give(text.as_ptr(), text.len()) };
}

fn fetched(name: &str) -> Option<Vec<u8>> {
    // SAFETY: the name outlives the call.
    let length = unsafe { fetch(name.as_ptr(), name.len()) };
    (length > 0).then(|| taken(length))
}

/// Gets ready for the worker's calls, with these games.
pub fn serve(registry: Registry) {
    std::panic::set_hook(Box::new(|panic| answer(&json!({ "failure": panic.to_string() }))));
    let steady = || Duration::from_secs_f64(steady_time() / 1000.0);
    Clock { steady, unix: || Duration::from_secs_f64(unix_time().max(0.0) / 1000.0) }.install();
    let mut sources = WeightsSources::default();
    sources.fetch = Some(fetched);
    sources.install();
    PROGRAM.set(registry);
}

/// Begins, with the site's file that is lined up.
#[unsafe(no_mangle)]
extern "C" fn hexkin_start(length: usize, seed: u32) {
    let start = || -> Result<Host> {
        let site = serde_json::from_slice(&taken(length))?;
        PROGRAM.with_borrow(|program| Host::new(program, &site, seed))
    };
    match start() {
        Ok(host) => HOST.set(Some(host)),
        Err(error) => answer(&json!({ "failure": format!("{error:#}") })),
    }
}

/// Answers the message and the body that are lined up.
#[unsafe(no_mangle)]
extern "C" fn hexkin_call(message: usize, body: usize) {
    let (message, body) = (taken(message), taken(body));
    HOST.with_borrow_mut(|host| {
        host.iter_mut().for_each(|host| answer(&host.call(&message, &body)))
    });
}

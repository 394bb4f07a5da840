//! Work on several threads.

use std::sync::{Mutex, PoisonError};
use std::thread;

/// How many threads "all cores" means on this machine.
pub fn all_cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// Works on each item, with a thread for each, the caller's among them. If the system will not start
/// so many, those that it does start take on the rest. The results are in no particular order.
pub fn on_threads<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> T + Sync,
) -> Vec<T> {
    let items: Vec<I> = items.into_iter().collect();
    let (count, left) = (items.len(), Mutex::new(items.into_iter()));
    let next = || left.lock().unwrap_or_else(PoisonError::into_inner).next();
    let take_on = || std::iter::from_fn(next).map(&work).collect::<Vec<T>>();
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, take_on).ok();
        let helpers: Vec<_> = (1..count).map_while(start).collect();
        let mut results = take_on();
        for helper in helpers {
            results.extend(helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    })
}

//! Short work on several threads. They start anew each time, as a pool would not outlive a fork.

use std::num::NonZero;
use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;

use crate::arguments::{Number, within};

/// The number that a `threads` argument asks for. `None` is one for each core.
#[pyfunction]
pub fn thread_count(threads: Option<Number>) -> PyResult<usize> {
    match threads {
        Some(threads) => within("threads", threads, 1..=1024),
        None => Ok(std::thread::available_parallelism().map_or(1, NonZero::get)),
    }
}

/// Gives each of `parts` to `work`, on so many threads with the calling one.
pub fn share<T>(threads: usize, parts: impl Iterator<Item = T> + Send, work: impl Fn(T) + Sync) {
    if threads <= 1 {
        return parts.for_each(work);
    }
    let parts = Mutex::new(parts);
    let next = || parts.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || std::iter::from_fn(next).for_each(&work);
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no thread to spare, the others do its part.
            let _ = std::thread::Builder::new().spawn_scoped(scope, drain);
        }
        drain();
    });
}

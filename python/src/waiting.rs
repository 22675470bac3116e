//! Long calls. The work runs on other threads while the caller, without the GIL, looks for Ctrl-C:
//! Python handles signals only on its main thread.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::Number;
use crate::errors::value_error;
use crate::threads::thread_count;

pub const BETWEEN_LOOKS: Duration = Duration::from_millis(20);

/// Tells a search when to stop.
pub struct Stop {
    is_interrupted: AtomicBool,
    deadline: Option<Instant>,
}

impl Stop {
    pub fn check(&self) -> ControlFlow<()> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.is_interrupted.load(Relaxed) {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}

/// Runs `search` on `threads` threads, by default one for each core, for at most `timeout` seconds.
pub fn interruptible<T: Send>(
    py: Python,
    threads: Option<Number>,
    timeout: Option<f64>,
    search: impl FnOnce(&Stop) -> T + Send,
) -> PyResult<T> {
    let threads = threads.map_or(Ok(0), |threads| thread_count(Some(threads)))?;
    let stop = Stop { is_interrupted: AtomicBool::new(false), deadline: deadline(timeout)? };
    // A pool for each call, because one that is kept would have no threads after a fork.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pool = pool.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    py.detach(|| {
        let (sender, receiver) = mpsc::channel();
        pool.in_place_scope(|scope| {
            let stop = &stop;
            scope.spawn(move |_| drop(sender.send(search(stop))));
            wait(&receiver).inspect_err(|_| stop.is_interrupted.store(true, Relaxed))
        })
    })
}

/// Runs work that cannot be stopped. After Ctrl-C it ends unseen.
pub fn in_background<T: Send + 'static>(
    py: Python,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    py.detach(move || wait(&receiver))
}

fn deadline(timeout: Option<f64>) -> PyResult<Option<Instant>> {
    match timeout {
        None => Ok(None),
        // A time too long to hold is no limit.
        Some(seconds) if seconds >= 0.0 => {
            let duration = Duration::try_from_secs_f64(seconds).ok();
            Ok(duration.and_then(|duration| Instant::now().checked_add(duration)))
        }
        Some(seconds) => Err(value_error(format!("timeout is 0 or more seconds, not {seconds}"))),
    }
}

fn wait<T>(receiver: &Receiver<T>) -> PyResult<T> {
    loop {
        match receiver.recv_timeout(BETWEEN_LOOKS) {
            Ok(result) => return Ok(result),
            // There is nothing to attach to while the interpreter exits.
            Err(RecvTimeoutError::Timeout) => {
                Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?;
            }
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the working thread failed"));
            }
        }
    }
}

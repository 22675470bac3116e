//! Watching over a long search: its progress bar, Ctrl-C and `--time-limit`.

use std::ops::ControlFlow;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::interrupt;
use crate::message::Progress;
use crate::threads::lock;

const STEPS: u64 = 10_000;
/// In a pack, one hard puzzle must not hold up the rest.
pub const TIME_FOR_A_PUZZLE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default, clap::Args)]
pub struct TimeLimit {
    /// Stop after so long, such as 30 or 500ms, and print what has been found
    #[arg(long, value_name = "SECONDS", value_parser = crate::values::duration)]
    time_limit: Option<Duration>,
}

impl TimeLimit {
    pub fn is_given(self) -> bool {
        self.time_limit.is_some()
    }

    pub fn or(self, default: Duration) -> TimeLimit {
        TimeLimit { time_limit: self.time_limit.or(Some(default)) }
    }
}

pub struct Watch {
    pub bar: Progress,
    limit: Option<Duration>,
    started: Mutex<Instant>,
}

impl Watch {
    /// From here on the first Ctrl-C stops the search, and only a second ends the process.
    pub fn start(limit: TimeLimit) -> Watch {
        interrupt::catch();
        let bar = Progress::new("[{bar:30}] {percent}%  {elapsed}  {msg}", Some(STEPS));
        Watch { bar, limit: limit.time_limit, started: Mutex::new(Instant::now()) }
    }

    /// Gives what comes next the whole time limit.
    pub fn restart(&self) {
        *lock(&self.started) = Instant::now();
    }

    /// Shows that the share `done` of the search is done, and tells whether to go on.
    pub fn check(&self, done: f64, message: impl FnOnce() -> String) -> ControlFlow<()> {
        self.bar.set((done * STEPS as f64) as u64, message);
        let is_late = self.limit.is_some_and(|limit| lock(&self.started).elapsed() >= limit);
        if is_late || interrupt::is_raised() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }

    /// Ends the watch, and says why a search that is incomplete stopped.
    pub fn finish(self) -> &'static str {
        if interrupt::is_raised() { "interrupted" } else { "stopped at the time limit" }
    }
}

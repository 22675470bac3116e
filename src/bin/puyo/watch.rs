//! Watching over a long search: its progress bar, Ctrl-C and `--time-limit`.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::Context;

use crate::message::Progress;

const STEPS: u64 = 10_000;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, clap::Args)]
pub struct TimeLimit {
    /// Stop after so long, and print what has been found
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.trim_end_matches('s').parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 30 or 0.5")
}

pub struct Watch {
    pub bar: Progress,
    deadline: Option<Instant>,
}

impl Watch {
    /// From here on the first Ctrl-C stops the search, and only a second ends the process.
    pub fn start(limit: TimeLimit) -> anyhow::Result<Watch> {
        let interrupt = || {
            if IS_INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(crate::INTERRUPTED);
            }
        };
        ctrlc::set_handler(interrupt).context("cannot catch Ctrl-C")?;
        let bar = Progress::new("[{bar:30}] {percent}%  {elapsed}  {msg}", Some(STEPS));
        Ok(Watch { bar, deadline: limit.time_limit.and_then(|limit| Instant::now().checked_add(limit)) })
    }

    /// Shows that the share `done` of the search is done, and tells whether to go on.
    pub fn check(&self, done: f64, message: impl FnOnce() -> String) -> ControlFlow<()> {
        self.bar.set((done * STEPS as f64) as u64, message);
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || IS_INTERRUPTED.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// Ends the watch, and says why a search that is incomplete stopped.
    pub fn finish(self) -> &'static str {
        if IS_INTERRUPTED.load(Relaxed) { "interrupted" } else { "stopped at the time limit" }
    }
}

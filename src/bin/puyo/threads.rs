//! The `--threads` option, parallel work with ordered results, and locking what threads share.

use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};

use anyhow::Context;

use crate::interrupt;

/// For each thread, so many results may wait behind a slow job.
const MOST_WAITING: usize = 32;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct Threads {
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Threads {
    pub fn count(self) -> usize {
        self.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, NonZero::get),
            usize::from,
        )
    }

    /// A pool of that many threads. Work inside its `install` is spread over them.
    pub fn pool(self) -> anyhow::Result<rayon::ThreadPool> {
        rayon::ThreadPoolBuilder::new()
            .num_threads(self.count())
            .build()
            .context("cannot start threads")
    }

    /// Does `work` for each job, one job to a thread, while `consume` takes the results in the
    /// jobs' order on the calling thread.
    ///
    /// No job begins after Ctrl-C, or once `consume` has returned. Those under way are waited for.
    pub fn in_order<Job, T: Send, R>(
        self,
        jobs: impl Iterator<Item = Job> + Send,
        work: impl Fn(Job) -> T + Send + Sync,
        consume: impl FnOnce(&mut dyn Iterator<Item = T>) -> anyhow::Result<R>,
    ) -> anyhow::Result<R> {
        let pool = self.pool()?;
        // Each job has a channel for its result, and those channels queue up in the jobs' order.
        let (queue, queued) = mpsc::sync_channel(MOST_WAITING * self.count());
        let source = Mutex::new((jobs.fuse(), queue));
        let take = move || {
            let (jobs, queue) = &mut *lock(&source);
            let (job, (sender, receiver)) = (jobs.next()?, mpsc::sync_channel(1));
            queue.send(receiver).ok()?;
            (!interrupt::is_raised()).then_some((job, sender))
        };
        std::thread::scope(|scope| {
            scope.spawn(move || {
                pool.broadcast(|_| {
                    while let Some((job, sender)) = take() {
                        let _ = sender.send(work(job));
                    }
                })
            });
            consume(&mut queued.into_iter().map_while(|receiver| receiver.recv().ok()))
        })
    }
}

/// A panic on another thread reaches the caller through rayon, so poisoning adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

    use super::*;

    const THREE: Threads = Threads { threads: Some(3) };

    #[test]
    fn results_come_in_order_though_the_first_job_ends_last() {
        let done = AtomicUsize::new(0);
        let work = |job| {
            while job == 0 && done.load(Relaxed) < 10 {
                std::thread::yield_now();
            }
            done.fetch_add(1, Relaxed);
            job
        };
        assert!(THREE.in_order(0..500, work, |results| Ok(results.eq(0..500))).unwrap());
    }

    #[test]
    fn endless_jobs_stop_soon_after_their_results_are_no_longer_taken() {
        let begun = AtomicUsize::new(0);
        let work = |_| begun.fetch_add(1, Relaxed);
        THREE.in_order(0.., work, |results| Ok(results.nth(9))).unwrap();
        assert!(begun.into_inner() <= 10 + 3 * MOST_WAITING);
    }
}

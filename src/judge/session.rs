//! Running boards, several at a time, and remembering the replies.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Case, Patience, Reply, Trial};

type Program<'a, E> = Box<dyn Fn(&Case, Patience) -> Result<Reply, E> + Sync + 'a>;

pub struct Session<'a, E> {
    program: Program<'a, E>,
    /// One for each board that was run, oldest first.
    trials: Vec<Trial>,
    index_of: HashMap<Case, usize>,
    /// The failures of brief runs, on which no verdict may rest.
    provisional: HashSet<Case>,
}

impl<'a, E: Send> Session<'a, E> {
    pub fn new(program: Program<'a, E>) -> Session<'a, E> {
        Session {
            program,
            trials: Vec::new(),
            index_of: HashMap::new(),
            provisional: HashSet::new(),
        }
    }

    pub fn trials(&self) -> &[Trial] {
        &self.trials
    }

    /// The trials in which the count is wrong or missing.
    pub fn failures(&self) -> impl Iterator<Item = &Trial> + Clone {
        self.trials.iter().filter(|trial| trial.miscounts())
    }

    /// Whether the program has had a few boards, and had to be stopped on each.
    pub fn has_never_ended(&self) -> bool {
        self.trials.len() >= 3 && self.trials.iter().all(Trial::was_stopped)
    }

    pub fn has_run(&self, case: &Case) -> bool {
        self.index_of.contains_key(case)
    }

    pub fn trial(&self, case: &Case) -> Option<&Trial> {
        self.index_of.get(case).map(|&index| &self.trials[index])
    }

    /// Whether the run may have ended rightly, had it been given the time.
    pub fn was_cut_short(&self, trial: &Trial) -> bool {
        trial.reply == Reply::TimeLimit && self.provisional.contains(&trial.case)
    }

    pub fn first_failure(
        &mut self,
        cases: &[Case],
        patience: Patience,
    ) -> Result<Option<Trial>, E> {
        self.run_until(cases, patience, |trial| !trial.passed())
    }

    /// Runs `cases` up to the first whose trial `is_last`, and returns that trial.
    /// A board is run again only to give a brief failure the whole time limit.
    pub fn run_until(
        &mut self,
        cases: &[Case],
        patience: Patience,
        is_last: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<Trial>, E> {
        // Each thread that meets a hang burns a whole limit. Where one is likely, the batches start
        // with a single board, and double.
        let may_hang = self.trials.is_empty() || self.trials.iter().any(Trial::was_stopped);
        let (mut rest, mut size) = (cases, if may_hang { 1 } else { cases.len() });
        while !rest.is_empty() {
            let batch;
            (batch, rest) = rest.split_at(size.min(rest.len()));
            if let Some(last) = self.run_batch(batch, patience, &is_last)? {
                return Ok(Some(last));
            }
            size = cases.len() - rest.len();
        }
        Ok(None)
    }

    fn run_batch(
        &mut self,
        cases: &[Case],
        patience: Patience,
        is_last: impl Fn(&Trial) -> bool + Sync,
    ) -> Result<Option<Trial>, E> {
        let (next, end) = (AtomicUsize::new(0), AtomicUsize::new(cases.len()));
        let mut results = on_each_thread(|| {
            let mut results = Vec::new();
            while let index = next.fetch_add(1, Relaxed)
                && index < end.load(Relaxed)
            {
                let result = match self.known(&cases[index], patience) {
                    Some(known) => Ok(known.clone()),
                    None => self.run(cases[index], patience),
                };
                if result.as_ref().map_or(true, &is_last) {
                    end.fetch_min(index + 1, Relaxed);
                }
                results.push((index, result));
            }
            results
        });
        // What other threads ran beyond the end is dropped, so that their number changes nothing.
        results.sort_by_key(|&(index, _)| index);
        for (_, result) in results {
            let trial = result?;
            if self.known(&trial.case, patience).is_none() {
                self.record(&trial, patience);
            }
            if is_last(&trial) {
                return Ok(Some(trial));
            }
        }
        Ok(None)
    }

    /// Runs a board again, with the whole time limit.
    pub fn repeat(&mut self, case: Case) -> Result<Trial, E> {
        self.run(case, Patience::Full).inspect(|trial| self.record(trial, Patience::Full))
    }

    pub fn forget_failures(&mut self) {
        self.trials.retain(Trial::passed);
        self.provisional.clear();
        self.index_of =
            self.trials.iter().enumerate().map(|(index, trial)| (trial.case, index)).collect();
    }

    fn known(&self, case: &Case, patience: Patience) -> Option<&Trial> {
        self.trial(case).filter(|_| patience == Patience::Brief || !self.provisional.contains(case))
    }

    fn run(&self, case: Case, patience: Patience) -> Result<Trial, E> {
        Ok(Trial { case, reply: (self.program)(&case, patience)? })
    }

    fn record(&mut self, trial: &Trial, patience: Patience) {
        if patience == Patience::Brief && !trial.passed() {
            self.provisional.insert(trial.case);
        } else {
            self.provisional.remove(&trial.case);
        }
        let index = *self.index_of.entry(trial.case).or_insert(self.trials.len());
        match self.trials.get_mut(index) {
            Some(known) => known.clone_from(trial),
            None => self.trials.push(trial.clone()),
        }
    }
}

/// The first of each board.
pub fn distinct(cases: impl IntoIterator<Item = Case>) -> impl Iterator<Item = Case> {
    let mut seen = HashSet::new();
    cases.into_iter().filter(move |&case| seen.insert(case))
}

#[cfg(feature = "parallel")]
fn on_each_thread<T: Send>(work: impl Fn() -> Vec<T> + Sync) -> Vec<T> {
    use rayon::prelude::*;
    (0..rayon::current_num_threads())
        .into_par_iter()
        .with_max_len(1)
        .flat_map_iter(|_| work())
        .collect()
}

#[cfg(not(feature = "parallel"))]
fn on_each_thread<T>(work: impl Fn() -> Vec<T>) -> Vec<T> {
    work()
}

//! An offline judge for programs that count chains.
//!
//! It starts no process: a [`Judge`] is given a function that runs a program on one board.
//!
//! ```
//! use puyochain::judge::{self, Case, Judge, Mistake, Reply};
//!
//! // A program that counts groups, where it should count rounds.
//! let mut judge = Judge::new(|case: &Case, _| {
//!     let groups: usize = case.board().chain().rounds().iter().map(|round| round.groups().len()).sum();
//!     Ok::<_, std::io::Error>(Reply::Printed(groups.to_string()))
//! });
//! let suite = judge::suite(0, 100);
//! let failure = judge.test(&suite)?.expect("the suite catches it");
//! let explanation = judge.explain(failure, &suite)?;
//! assert_eq!(explanation.mistake(), Some(Mistake::CountsGroups));
//! assert_eq!(explanation.smallest().case().puyos(), 8);
//! # Ok::<(), std::io::Error>(())
//! ```

mod case;
mod clue;
mod diagnose;
mod grid;
mod mistake;
mod model;
mod session;
mod shrink;
mod suite;
mod trial;

pub use case::{Case, CaseError};
pub use clue::Clue;
pub use mistake::{Language, Mistake};
pub use suite::suite;
pub use trial::{Patience, Reply, Trial};

use session::Session;

/// Tests one program, and explains its failures.
///
/// With the `parallel` feature, boards are run on all threads of rayon's current pool.
/// The results do not depend on their number.
pub struct Judge<'a, E> {
    session: Session<'a, E>,
}

/// What is known about a failure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    smallest: Trial,
    is_repeatable: bool,
    mistake: Option<Mistake>,
    clues: Vec<Clue>,
}

impl<'a, E: Send> Judge<'a, E> {
    /// A judge for the program behind `run`. An error from `run` means that the program could not be
    /// run at all, and ends the judging.
    pub fn new(run: impl Fn(&Case, Patience) -> Result<Reply, E> + Sync + 'a) -> Judge<'a, E> {
        Judge { session: Session::new(Box::new(run)) }
    }

    /// Runs `cases` in order, and returns the first that the program fails.
    pub fn test(&mut self, cases: &[Case]) -> Result<Option<Trial>, E> {
        self.session.first_failure(cases, Patience::Full)
    }

    /// Shrinks a failure and looks for its cause.
    ///
    /// A mistake is named only if it predicts the replies to about a hundred boards of the judge's choosing,
    /// and to `cases` too. The more of those there are, the less likely a second mistake is to go unnoticed.
    pub fn explain(&mut self, failure: Trial, cases: &[Case]) -> Result<Explanation, E> {
        let suspects = diagnose::question(&mut self.session, failure.case, cases)?;
        let smallest = self.shrink(&failure)?;
        let is_repeatable = smallest.is_some();
        let trials = self.session.trials();
        let mistake = diagnose::conclude(suspects, trials).filter(|_| is_repeatable);
        let clues = if mistake.is_none() && is_repeatable { clue::shared_by_failures(trials) } else { Vec::new() };
        Ok(Explanation { smallest: smallest.unwrap_or(failure), is_repeatable, mistake, clues })
    }

    /// A smallest failure that happens twice, the second time with the whole time limit.
    fn shrink(&mut self, failure: &Trial) -> Result<Option<Trial>, E> {
        // Of the failures seen so far, those that need no waiting are the quickest to cut down.
        let failures = self.session.trials().iter().filter(|trial| !trial.passed());
        let easiest = failures.min_by_key(|trial| (trial.was_stopped(), trial.case.puyos())).unwrap_or(failure);
        for (start, patience) in [(easiest.case, Patience::Brief), (failure.case, Patience::Full)] {
            let smallest = shrink::shrink(start, |cases| {
                Ok(self.session.first_failure(cases, patience)?.map(|trial| trial.case))
            })?;
            let trial = self.session.repeat(smallest)?;
            if !trial.passed() {
                return Ok(Some(trial));
            }
            // The program is slow on some boards, or does not always do the same.
            self.session.forget_failures();
        }
        Ok(None)
    }
}

impl Explanation {
    /// A failure that goes away when any one puyo is taken out, and those above it fall.
    pub fn smallest(&self) -> &Trial {
        &self.smallest
    }

    /// Whether the program failed again on the same board. If not, the failure is left as it was found.
    pub fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    /// The mistake that predicts every reply seen, if there is exactly one.
    pub fn mistake(&self) -> Option<Mistake> {
        self.mistake
    }

    /// When no mistake is named: what all failing boards have in common, and many others lack.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }
}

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
//! assert_eq!(explanation.mistakes(), [Mistake::CountsGroups]);
//! assert_eq!(explanation.smallest().case().puyos(), 8);
//! # Ok::<(), std::io::Error>(())
//! ```

mod case;
mod clue;
mod diagnose;
// The suite's designers and tests need these two.
#[doc(hidden)]
pub mod grid;
mod mistake;
#[doc(hidden)]
pub mod model;
mod overflow;
mod remnant;
mod session;
mod shrink;
mod suite;
mod suspect;
mod trial;
mod weakness;

pub use case::{Case, CaseError};
pub use clue::Clue;
pub use mistake::{Language, Mistake};
pub use suite::suite;
#[doc(hidden)]
pub use trial::Tally;
pub use trial::{Patience, Reply, Trial};

use grid::VISIBLE_ROWS;
use session::Session;

/// A failure is cut down from this many boards, as each may get stuck at another size...
const SHRINK_STARTS: usize = 5;
/// ...unless it already has no more puyos than two groups.
const SMALL_ENOUGH: usize = 8;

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
    mistakes: Vec<Mistake>,
    miscount: Option<Trial>,
    clues: Vec<Clue>,
}

impl<'a, E: Send> Judge<'a, E> {
    /// A judge for the program behind `run`. An error from `run` means that the program could not
    /// be run at all, and ends the judging.
    pub fn new(run: impl Fn(&Case, Patience) -> Result<Reply, E> + Sync + 'a) -> Judge<'a, E> {
        Judge { session: Session::new(Box::new(run)) }
    }

    /// Runs `cases` in order, and returns the first that the program fails.
    pub fn test(&mut self, cases: &[Case]) -> Result<Option<Trial>, E> {
        self.session.first_failure(cases, Patience::Full)
    }

    /// Runs the rest of `cases` too, and counts those that the program passes.
    ///
    /// Runs are brief, and it gives up on a program that keeps hanging.
    #[doc(hidden)]
    pub fn tally(&mut self, cases: &[Case]) -> Result<Tally, E> {
        const MOST_HANGS: usize = 16;
        for _ in 0..MOST_HANGS {
            if self.session.has_never_ended() {
                break;
            }
            let rest: Vec<_> =
                cases.iter().copied().filter(|case| !self.session.has_run(case)).collect();
            self.session.run_until(&rest, Patience::Brief, Trial::was_stopped)?;
        }
        let trials = cases.iter().filter_map(|case| self.session.trial(case));
        let trials = trials.filter(|trial| !self.session.was_cut_short(trial));
        Ok(Tally {
            passed: trials.clone().filter(|trial| trial.passed()).count(),
            tried: trials.count(),
        })
    }

    /// Shrinks a failure and looks for its cause.
    ///
    /// Mistakes are named only if they predict the replies to about a hundred boards of the judge's
    /// choosing, and to `cases` too. The more of those there are, the less likely a further mistake
    /// is to go unnoticed.
    pub fn explain(&mut self, failure: Trial, cases: &[Case]) -> Result<Explanation, E> {
        let suspects = diagnose::question(
            &mut self.session,
            suspect::usual(),
            failure.case,
            cases,
            VISIBLE_ROWS,
        )?;
        let Some(mut smallest) = self.shrink(&failure)? else {
            let (mistakes, clues) = Default::default();
            return Ok(Explanation {
                smallest: failure,
                is_repeatable: false,
                mistakes,
                miscount: None,
                clues,
            });
        };
        let miscount = if smallest.miscounts() { None } else { self.shrink_miscount()? };
        let mut mistakes = diagnose::conclude(&mut self.session, suspects, failure.case, cases)?;
        let mut clues = overflow::limits(&mut self.session)?;
        if !clues.is_empty() {
            mistakes.push(Mistake::TooLittleRoom);
        } else if mistakes.iter().all(|&mistake| mistake == Mistake::DebugOutput) {
            clues = clue::find(&mut self.session)?;
        }
        // The questions may have turned up a smaller failure. That is not worth another long wait.
        let easiest = self.easiest(|trial| !trial.passed());
        let is_smaller = |case: &Case| case.puyos() < smallest.case.puyos();
        if !smallest.was_stopped() && easiest.first().is_some_and(is_smaller) {
            smallest = self.shrink(&failure)?.unwrap_or(smallest);
        }
        Ok(Explanation { smallest, is_repeatable: true, mistakes, miscount, clues })
    }

    /// A smallest failure that happens twice, the second time with the whole time limit.
    fn shrink(&mut self, failure: &Trial) -> Result<Option<Trial>, E> {
        let fails = |trial: &Trial| !trial.passed();
        for patience in [Patience::Brief, Patience::Full] {
            let starts = if patience == Patience::Brief { self.easiest(fails) } else { Vec::new() };
            let (&first, others) = starts.split_first().unwrap_or((&failure.case, &[]));
            let smallest = self.shrink_from(first, others, patience, fails)?;
            let trial = self.session.repeat(smallest)?;
            if fails(&trial) {
                return Ok(Some(trial));
            }
            // The program is slow on some boards, or does not always do the same.
            self.session.forget_failures();
        }
        Ok(None)
    }

    fn shrink_miscount(&mut self) -> Result<Option<Trial>, E> {
        let fails = |trial: &Trial| trial.output().is_some() && trial.miscounts();
        let starts = self.easiest(fails);
        let Some((&first, others)) = starts.split_first() else { return Ok(None) };
        let smallest = self.shrink_from(first, others, Patience::Brief, fails)?;
        Ok(Some(self.session.repeat(smallest)?).filter(fails))
    }

    fn shrink_from(
        &mut self,
        first: Case,
        others: &[Case],
        patience: Patience,
        fails: fn(&Trial) -> bool,
    ) -> Result<Case, E> {
        let mut shrunk = |start| {
            shrink::shrink(start, |cases| {
                Ok(self.session.run_until(cases, patience, fails)?.map(|trial| trial.case))
            })
        };
        let mut smallest = shrunk(first)?;
        for &start in others {
            if smallest.puyos() > SMALL_ENOUGH {
                smallest = std::cmp::min_by_key(smallest, shrunk(start)?, Case::puyos);
            }
        }
        Ok(smallest)
    }

    /// The failures that are quickest to cut down: small ones that need no waiting, and that are
    /// not one another's twins.
    fn easiest(&self, fails: fn(&Trial) -> bool) -> Vec<Case> {
        let mut failures: Vec<_> =
            self.session.trials().iter().filter(|trial| fails(trial)).collect();
        failures.sort_by_cached_key(|trial| (trial.was_stopped(), trial.case.puyos()));
        failures.dedup_by(|later, earlier| {
            later.was_stopped() || earlier.case.twins().contains(&later.case)
        });
        failures.into_iter().take(SHRINK_STARTS).map(Trial::case).collect()
    }
}

impl Explanation {
    /// A failure that goes away when any one puyo is taken out, and those above it fall.
    pub fn smallest(&self) -> &Trial {
        &self.smallest
    }

    /// Whether the program failed again on the same board. If not, the failure is left as it was
    /// found.
    pub fn is_repeatable(&self) -> bool {
        self.is_repeatable
    }

    /// What the program does wrong: in what it prints, and then in its logic.
    ///
    /// ```
    /// use puyochain::judge::{self, Case, Judge, Mistake, Reply};
    ///
    /// let reply = |case: &Case| Reply::Printed(format!("Answer: {}", case.answer() + 1));
    /// let mut judge = Judge::new(|case: &Case, _| Ok::<_, ()>(reply(case)));
    /// let failure = judge.test(&judge::suite(0, 0)).unwrap().unwrap();
    /// let explanation = judge.explain(failure, &[]).unwrap();
    /// assert_eq!(explanation.mistakes(), [Mistake::DebugOutput, Mistake::OneTooMany]);
    /// ```
    pub fn mistakes(&self) -> &[Mistake] {
        &self.mistakes
    }

    /// When the smallest failure has the right number among other text: a small board on which
    /// the number is wrong too, if one was seen.
    pub fn miscount(&self) -> Option<&Trial> {
        self.miscount.as_ref()
    }

    /// What all failing boards share, and many others lack. There are clues when no mistake of
    /// logic is named, and with [`Mistake::TooLittleRoom`].
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }
}

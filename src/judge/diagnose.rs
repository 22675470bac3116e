//! Finding the model that behaves as the program does.

use std::collections::HashSet;
use std::convert::Infallible;

use super::model::Model;
use super::session::{Session, distinct};
use super::{Case, Mistake, Patience, Trial, shrink, suite};
use crate::Color;

/// The survey takes this many boards from the start of the suite, and a sample of the rest.
const TELLING: usize = 48;
const SAMPLE_STEP: usize = 16;
/// A suspect is tested on this many more boards that it gets wrong, and on each of them shrunk.
const CHALLENGES: usize = 12;
/// With fewer failures than this foretold, a match could be chance.
const LEAST_EVIDENCE: usize = 8;
/// Hangs are slow to watch. After this many, boards on which one is expected are left out.
const MOST_HANGS: usize = LEAST_EVIDENCE + 2;
/// With no suspect left, the questions end after this many.
const MOST_IDLE_HANGS: usize = 3;

/// Runs the program on boards that tell the models apart, and returns the models that still fit.
pub fn question<E: Send>(session: &mut Session<E>, failure: Case, further: &[Case]) -> Result<Vec<Model>, E> {
    let designed = suite::designed();
    let mut inquiry = Inquiry { suspects: Model::all(), session, checked: 0 };
    let (telling, rest) = designed.split_at(TELLING);
    // The empty board shows how long a run takes when nothing goes wrong.
    inquiry.ask(&[Case::settled(Default::default())])?;
    inquiry.ask(telling)?;
    inquiry.ask(&rest.iter().copied().step_by(SAMPLE_STEP).collect::<Vec<_>>())?;

    inquiry.ask(&relatives(failure))?;
    for cases in further.chunks(TELLING) {
        // With no suspect left, a few more failures still show what they have in common.
        if !inquiry.suspects.is_empty() || failures(inquiry.session.trials()) < 2 * LEAST_EVIDENCE {
            inquiry.ask(cases)?;
        }
    }

    let mirrored = designed.iter().map(|case| Case::settled(case.grid().mirrored()));
    let pool: Vec<_> = designed.iter().copied().chain(mirrored).collect();
    while let Some(&leader) = inquiry.suspects.first() {
        inquiry.ask(&challenges(leader, &pool))?;
        if inquiry.suspects.first() != Some(&leader) {
            continue;
        }
        let rivals = inquiry.suspects.iter().filter(|rival| rival.mistake() != leader.mistake());
        let is_disputed = |case: &&Case| rivals.clone().any(|rival| rival.answer(case) != leader.answer(case));
        let Some(&disputed) = pool.iter().filter(|case| !inquiry.session.has_run(case)).find(is_disputed) else {
            break;
        };
        inquiry.session.run_until(&[disputed], Patience::Brief, |_| false)?;
        inquiry.eliminate();
    }
    Ok(inquiry.suspects)
}

/// The one mistake that accounts for all of `trials`.
pub fn conclude(mut suspects: Vec<Model>, trials: &[Trial]) -> Option<Mistake> {
    if let Some(habit) = output_habit(trials) {
        return Some(habit);
    }
    suspects.retain(|suspect| trials.iter().all(|trial| predicts(suspect, trial)));
    let mistake = suspects.first()?.mistake();
    let is_proven = failures(trials) >= LEAST_EVIDENCE;
    (is_proven && suspects.iter().all(|suspect| suspect.mistake() == mistake)).then_some(mistake)
}

struct Inquiry<'s, 'a, E> {
    session: &'s mut Session<'a, E>,
    suspects: Vec<Model>,
    /// The number of trials with which the suspects are known to agree.
    checked: usize,
}

impl<E: Send> Inquiry<'_, '_, E> {
    fn ask(&mut self, cases: &[Case]) -> Result<(), E> {
        let mut cases = cases.to_vec();
        loop {
            self.eliminate();
            cases.retain(|case| !self.session.has_run(case));
            let hangs = self.session.trials().iter().filter(|trial| trial.was_stopped()).count();
            if hangs >= if self.suspects.is_empty() { MOST_IDLE_HANGS } else { MOST_HANGS } {
                cases.retain(|case| self.suspects.iter().any(|suspect| suspect.answer(case).is_some()));
            }
            if cases.is_empty() {
                return Ok(());
            }
            self.session.run_until(&cases, Patience::Brief, Trial::was_stopped)?;
        }
    }

    fn eliminate(&mut self) {
        let mut fresh: Vec<_> = self.session.trials()[self.checked..].iter().collect();
        // Failures clear the most suspects.
        fresh.sort_by_cached_key(|trial| trial.passed());
        self.suspects.retain(|suspect| fresh.iter().all(|trial| predicts(suspect, trial)));
        self.checked += fresh.len();
    }
}

fn failures(trials: &[Trial]) -> usize {
    trials.iter().filter(|trial| !trial.passed()).count()
}

/// The same board in other colours, and mirrored. They show whether colours and sides matter.
fn relatives(case: Case) -> Vec<Case> {
    let relative = |turns: usize| {
        let mut grid = if turns == 1 { case.grid().mirrored() } else { *case.grid() };
        let cells = grid.0.iter_mut().flatten().flatten();
        cells.for_each(|color| *color = Color::ALL[(*color as usize + turns) % Color::ALL.len()]);
        Case::settled(grid)
    };
    (1..Color::ALL.len()).map(relative).collect()
}

fn predicts(model: &Model, trial: &Trial) -> bool {
    match model.answer(&trial.case) {
        Some(answer) => trial.number() == Some(answer as i64),
        None => trial.output().is_none(),
    }
}

/// Boards that `model` gets wrong. Shrunk, they hold little else that could explain a failure.
fn challenges(model: Model, pool: &[Case]) -> Vec<Case> {
    let shrunk = |case| {
        let first_failure = |cases: &[Case]| Ok::<_, Infallible>(cases.iter().copied().find(|cut| model.fails(cut)));
        let Ok(smallest) = shrink::shrink(case, first_failure);
        smallest
    };
    let failures = pool.iter().copied().skip(TELLING).chain(pool.iter().copied()).filter(|case| model.fails(case));
    distinct(failures.take(CHALLENGES).flat_map(|case| [shrunk(case), case])).collect()
}

/// A fault in what is printed, which hides whatever the program has worked out.
fn output_habit(trials: &[Trial]) -> Option<Mistake> {
    let has_varied_answers =
        |trials: &[&Trial]| trials.iter().map(|trial| trial.case.answer()).collect::<HashSet<_>>().len() >= 3;
    let first = trials.first()?.output();
    let all: Vec<_> = trials.iter().collect();
    if first.is_some() && trials.iter().all(|trial| trial.output() == first) && has_varied_answers(&all) {
        return Some(Mistake::SameOutput);
    }
    let is_wordy = |trial: &&Trial| trial.number().is_none() && trial.output().is_some_and(|text| !text.is_empty());
    let (right, wrong): (Vec<_>, Vec<_>) = trials.iter().filter(is_wordy).partition(|trial| trial.ends_with_answer());
    // The program may have another mistake too, so the last number need not always be right.
    let is_the_answer =
        wrong.is_empty() && !right.is_empty() || right.len() >= wrong.len() && has_varied_answers(&right);
    is_the_answer.then_some(Mistake::DebugOutput)
}

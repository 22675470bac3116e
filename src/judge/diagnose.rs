//! Finding the model that behaves as the program does.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::convert::Infallible;

use super::grid::{TOP, VISIBLE_ROWS};
use super::model::Model;
use super::session::{Session, distinct};
use super::suspect::{self, Evidence, Suspect};
use super::{Case, Mistake, Patience, Trial, remnant, shrink, suite, weakness};

/// The survey takes this many boards from the start of the suite, and a sample of the rest.
const TELLING: usize = 48;
const SAMPLE_STEP: usize = 16;
/// Each of a suspect's flaws is tested on this many more boards, and on each of them shrunk.
const CHALLENGES: usize = 12;
/// With fewer replies than this foretold by a flaw, a match could be chance.
pub const LEAST_EVIDENCE: usize = 8;
/// Hangs are slow to watch. After this many, boards on which one is expected are left out.
const MOST_HANGS: usize = LEAST_EVIDENCE + 2;
/// With no suspect left, the questions end after this many.
const MOST_IDLE_HANGS: usize = 3;

/// Runs the program on boards that tell the suspects apart, and returns those that still fit.
/// Only boards of up to `rows` rows count, and others are cut down to that.
pub fn question<E: Send>(
    session: &mut Session<E>,
    suspects: Vec<Suspect>,
    failure: Case,
    further: &[Case],
    rows: usize,
) -> Result<Vec<Suspect>, E> {
    let designed = suite::designed();
    let earlier_hangs = hangs(session.trials());
    let mut inquiry = Inquiry { suspects, session, evidence: Vec::new(), earlier_hangs, rows };
    let (telling, rest) = designed.split_at(TELLING);
    // The empty board shows how long a run takes when nothing goes wrong.
    inquiry.ask(&[Case::settled(Default::default())])?;
    inquiry.ask(telling)?;
    inquiry.ask(&rest.iter().copied().step_by(SAMPLE_STEP).collect::<Vec<_>>())?;

    inquiry.ask(&failure.twins())?;
    for cases in further.chunks(TELLING) {
        // With no suspect left, a few more failures still show what they have in common.
        let failures = inquiry.session.failures().count();
        if !inquiry.suspects.is_empty() || failures < 2 * LEAST_EVIDENCE {
            inquiry.ask(cases)?;
        }
    }

    let mirrored = designed.iter().map(|case| Case::settled(case.grid().mirrored()));
    let pool = designed.iter().copied().chain(mirrored).map(|case| case.cut_to(rows));
    let pool: LazyCell<Vec<_>, _> = LazyCell::new(|| pool.collect());
    while let Some(leader) = inquiry.leader() {
        inquiry.ask(&challenges(leader, &pool))?;
        if inquiry.leader() != Some(leader) {
            continue;
        }
        let rivals = inquiry
            .suspects
            .iter()
            .map(Suspect::model)
            .filter(|rival| rival.mistakes() != leader.mistakes());
        let rivals: Vec<_> = rivals.collect();
        let is_disputed =
            |case: &&Case| rivals.iter().any(|rival| rival.answer(case) != leader.answer(case));
        let Some(&disputed) =
            pool.iter().filter(|case| !inquiry.session.has_run(case)).find(is_disputed)
        else {
            break;
        };
        inquiry.session.run_until(&[disputed], Patience::Brief, |_| false)?;
        inquiry.eliminate();
    }
    Ok(inquiry.suspects)
}

/// The program's mistakes, in what it prints and in its logic.
pub fn conclude<E: Send>(
    session: &mut Session<E>,
    suspects: Vec<Suspect>,
    failure: Case,
    further: &[Case],
) -> Result<Vec<Mistake>, E> {
    if prints_the_same(session.trials()) {
        return Ok(vec![Mistake::SameOutput]);
    }
    // One count for all boards fits every program that never pops, and so proves no model.
    if counts_the_same(session.trials()) {
        return Ok(Vec::new());
    }
    let mut mistakes = of_logic(session, suspects, failure, further)?;
    if prints_more_than_its_count(session.trials(), !mistakes.is_empty()) {
        mistakes.insert(0, Mistake::DebugOutput);
    }
    Ok(mistakes)
}

/// If none of `suspects` fits, this asks on, from the most exact account to the least.
fn of_logic<E: Send>(
    session: &mut Session<E>,
    mut suspects: Vec<Suspect>,
    failure: Case,
    further: &[Case],
) -> Result<Vec<Mistake>, E> {
    if session.failures().all(Trial::has_crashed) {
        return Ok(Vec::new());
    }
    suspects.iter_mut().for_each(Suspect::reopen);
    suspect::eliminate(&mut suspects, &mut Evidence::of(session.trials()));
    if suspects.is_empty() {
        let pairs = suspect::pairs(session.trials());
        suspects = question(session, pairs, failure, further, VISIBLE_ROWS)?;
    }
    // A number in the output that never changes is not the count, but some pairs always predict it.
    suspects.retain(|suspect| tells_boards_apart(suspect.model(), session.trials()));
    if !suspects.is_empty() {
        return Ok(proven(&suspects, &Evidence::of(session.trials())));
    }
    if remnant::is_proven(session)? {
        return Ok(vec![Mistake::PartialClear]);
    }
    if let Some(weakness) = weakness::find(session)? {
        return Ok(vec![weakness]);
    }
    beside_top_row(session, failure, further)
}

/// The top row is mishandled in more ways than have models, and often beside another mistake. That
/// one shows on boards that do not reach the top.
fn beside_top_row<E: Send>(
    session: &mut Session<E>,
    failure: Case,
    further: &[Case],
) -> Result<Vec<Mistake>, E> {
    if !within(TOP, session).any(Trial::miscounts) {
        return Ok(Vec::new());
    }
    let mut suspects = question(session, suspect::usual(), failure, further, TOP)?;
    suspects.retain(|suspect| tells_boards_apart(suspect.model(), session.trials()));
    let mut mistakes = proven(&suspects, &Evidence::of(within(TOP, session)));
    if mistakes.is_empty() || session.failures().any(Trial::has_crashed) {
        return Ok(Vec::new());
    }
    let pairs =
        question(session, suspect::with_top_row(&suspects), failure, further, VISIBLE_ROWS)?;
    let both = proven(&pairs, &Evidence::of(session.trials()));
    if both.len() > mistakes.len() {
        return Ok(both);
    }
    mistakes.push(Mistake::MishandlesTopRow);
    Ok(mistakes)
}

/// The mistakes that all suspects have, and without which many replies would go unexplained.
fn proven(suspects: &[Suspect], evidence: &[Evidence]) -> Vec<Mistake> {
    let Some(leader) = suspects.first().map(Suspect::model) else { return Vec::new() };
    // Any set of hangs is foretold by some two flaws, so two are proven only with wrong counts.
    let miscounts = evidence.iter().filter(|piece| piece.is_failure && piece.has_printed());
    if leader.mistakes().len() > 1 && miscounts.count() < LEAST_EVIDENCE {
        return Vec::new();
    }
    let is_proven = |&mistake: &Mistake| {
        // An endless loop may end in a crash, but so may anything else.
        let needs_it = |piece: &&Evidence| {
            !piece.has_crashed && !piece.agrees_with(answer_without(leader, mistake, &piece.case))
        };
        suspects.iter().all(|suspect| suspect.model().mistakes().contains(&mistake))
            && evidence.iter().filter(needs_it).nth(LEAST_EVIDENCE - 1).is_some()
    };
    leader.mistakes().into_iter().filter(is_proven).collect()
}

/// The trials on boards of up to `rows` rows.
fn within<'s, E: Send>(rows: usize, session: &'s Session<E>) -> impl Iterator<Item = &'s Trial> {
    session.trials().iter().filter(move |trial| trial.case.height() <= rows)
}

struct Inquiry<'s, 'a, E> {
    session: &'s mut Session<'a, E>,
    suspects: Vec<Suspect>,
    evidence: Vec<Evidence>,
    earlier_hangs: usize,
    rows: usize,
}

impl<E: Send> Inquiry<'_, '_, E> {
    fn leader(&self) -> Option<Model> {
        self.suspects.first().map(Suspect::model)
    }

    fn ask(&mut self, cases: &[Case]) -> Result<(), E> {
        let mut cases: Vec<_> = distinct(cases.iter().map(|case| case.cut_to(self.rows))).collect();
        loop {
            self.eliminate();
            cases.retain(|case| !self.session.has_run(case));
            let hangs = hangs(self.session.trials());
            if self.suspects.is_empty() && hangs >= MOST_IDLE_HANGS
                || hangs >= self.earlier_hangs + MOST_HANGS
            {
                cases.retain(|case| {
                    self.suspects.iter().any(|suspect| suspect.model().answer(case).is_some())
                });
            }
            if cases.is_empty() {
                return Ok(());
            }
            self.session.run_until(&cases, Patience::Brief, Trial::was_stopped)?;
        }
    }

    fn eliminate(&mut self) {
        if !self.suspects.is_empty() {
            Evidence::update(&mut self.evidence, within(self.rows, self.session));
            suspect::eliminate(&mut self.suspects, &mut self.evidence);
        }
    }
}

fn tells_boards_apart(model: Model, trials: &[Trial]) -> bool {
    let mut answers = trials.iter().map(|trial| model.answer(&trial.case));
    answers.next().is_some_and(|first| answers.any(|answer| answer != first))
}

fn hangs(trials: &[Trial]) -> usize {
    trials.iter().filter(|trial| trial.was_stopped()).count()
}

fn answer_without(model: Model, mistake: Mistake, case: &Case) -> Option<usize> {
    model.without(mistake).map_or_else(|| Some(case.answer()), |mended| mended.answer(case))
}

/// Boards on which each of the model's mistakes shows. Shrunk, they hold little else.
fn challenges(model: Model, pool: &[Case]) -> Vec<Case> {
    let mut boards = Vec::new();
    for mistake in model.mistakes() {
        let shows = |case: &Case| model.answer(case) != answer_without(model, mistake, case);
        for case in pool.iter().skip(TELLING).chain(pool).copied().filter(shows).take(CHALLENGES) {
            let Ok(shrunk) =
                shrink::shrink(case, |cuts| Ok::<_, Infallible>(cuts.iter().copied().find(shows)));
            boards.extend([shrunk, case]);
        }
    }
    // A model that hardly ever pops is told from a program that never does by the rare exception.
    let pops_rightly = |case: &Case| case.answer() > 0 && !model.fails(case);
    distinct(boards.into_iter().chain(pool.iter().copied().filter(pops_rightly).take(2))).collect()
}

fn different_answers<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> usize {
    trials.into_iter().map(|trial| trial.case.answer()).collect::<HashSet<_>>().len()
}

fn prints_the_same(trials: &[Trial]) -> bool {
    let first = trials.first().and_then(Trial::output);
    first.is_some()
        && trials.iter().all(|trial| trial.output() == first)
        && different_answers(trials) >= 3
}

/// Whether the number stays the same, while the text around it changes.
fn counts_the_same(trials: &[Trial]) -> bool {
    let is_like_first = |trial: &Trial| trial.is_wordy() && trial.counts() == trials[0].counts();
    trials.iter().all(is_like_first) && different_answers(trials) >= 3
}

/// Whether the count comes with other text. An error message that holds a number is not that.
fn prints_more_than_its_count(trials: &[Trial], are_counts_foretold: bool) -> bool {
    let wordy: Vec<_> = trials.iter().filter(|trial| trial.is_wordy()).collect();
    let right: Vec<_> = wordy.iter().copied().filter(|trial| !trial.miscounts()).collect();
    // The program may have another mistake too, so the count need not always be right.
    let is_often_right = right.len() == wordy.len() || different_answers(right) >= 2;
    !wordy.is_empty() && (are_counts_foretold || is_often_right)
}

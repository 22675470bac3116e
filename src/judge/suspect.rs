//! Flaws that the program may have, and ruling them out.

use std::cmp::Reverse;

use super::model::{Flaw, Model};
use super::{Case, Mistake, Trial};

/// Pairs are chosen by this many of the smallest failures, and as many small passes.
const PROBES: usize = 16;
/// The most models with two flaws that are tried. This bounds the time.
const MOST_PAIRED_MODELS: usize = 40_000;

/// One flaw or two, in the styles that are not ruled out yet.
pub struct Suspect {
    /// Only the last is kept in step with the evidence. The next is looked at when it falls.
    models: Vec<Model>,
    /// The number of trials with which it is known to agree.
    checked: usize,
    /// Whether its count is the first number in each of their outputs, and whether the last.
    ends: [bool; 2],
}

/// A trial, in the form in which models are held against it.
pub struct Evidence {
    pub case: Case,
    /// `None` if the program crashed or was stopped.
    counts: Option<[Option<usize>; 2]>,
    pub is_failure: bool,
    pub has_crashed: bool,
    /// Its place among the trials.
    index: usize,
}

impl Evidence {
    /// Failures rule out the most, and small boards are the quickest to play: those come first.
    pub fn of<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Vec<Evidence> {
        Evidence::numbered(trials, 0)
    }

    /// Adds the trials that `evidence` lacks. The rest keeps the order that ruling out gave it.
    pub fn update<'a>(evidence: &mut Vec<Evidence>, trials: impl Iterator<Item = &'a Trial>) {
        evidence.extend(Evidence::numbered(trials.skip(evidence.len()), evidence.len()));
    }

    fn numbered<'a>(trials: impl IntoIterator<Item = &'a Trial>, first: usize) -> Vec<Evidence> {
        let of_one = |(index, trial): (usize, &Trial)| {
            let counts = trial.output().map(|_| trial.counts());
            let (is_failure, has_crashed) = (trial.miscounts(), trial.has_crashed());
            Evidence { case: trial.case, counts, is_failure, has_crashed, index }
        };
        let mut evidence: Vec<_> = (first..).zip(trials).map(of_one).collect();
        evidence.sort_by_cached_key(|piece| (!piece.is_failure, piece.case.puyos()));
        evidence
    }

    /// Whether `answer` is the output's first number, and whether it is the last.
    fn ends_at(&self, answer: Option<usize>) -> [bool; 2] {
        match self.counts {
            Some(counts) => counts.map(|count| answer.is_some() && count == answer),
            None => [answer.is_none(); 2],
        }
    }

    pub fn has_printed(&self) -> bool {
        self.counts.is_some()
    }

    pub fn agrees_with(&self, answer: Option<usize>) -> bool {
        self.ends_at(answer).contains(&true)
    }

    fn fits(&self, model: &Model) -> bool {
        self.agrees_with(model.answer(&self.case))
    }
}

impl Suspect {
    fn new(flaws: [Flaw; 2]) -> Suspect {
        let models = Model::with(flaws).into_iter().rev().collect();
        Suspect { models, checked: 0, ends: [true; 2] }
    }

    /// A style in which the flaws predict every trial so far.
    pub fn model(&self) -> Model {
        self.models[self.models.len() - 1]
    }

    /// For another style, or for trials that have been changed and not only added to.
    pub fn reopen(&mut self) {
        self.checked = 0;
        self.ends = [true; 2];
    }

    /// Drops styles until one fits, and tells whether one does.
    fn survives(&mut self, evidence: &mut [Evidence]) -> bool {
        while !self.models.is_empty() {
            let Some(at) = evidence.iter().position(|piece| self.is_refuted_by(piece)) else {
                self.checked = evidence.len();
                return true;
            };
            // What rules out one model is likely to rule out the next.
            evidence[..=at].rotate_right(1);
            self.models.pop();
            self.reopen();
        }
        false
    }

    /// A model that could pick another number from each output would fit far too many programs.
    fn is_refuted_by(&mut self, piece: &Evidence) -> bool {
        if piece.index < self.checked {
            return false;
        }
        let [is_first, is_last] = piece.ends_at(self.model().answer(&piece.case));
        self.ends[0] &= is_first;
        self.ends[1] &= is_last;
        !self.ends.contains(&true)
    }
}

pub fn usual() -> Vec<Suspect> {
    Model::usual_flaws().into_iter().map(Suspect::new).collect()
}

pub fn eliminate(suspects: &mut Vec<Suspect>, evidence: &mut [Evidence]) {
    suspects.retain_mut(|suspect| suspect.survives(evidence));
}

/// Each suspect that has one flaw, with each way to mishandle the top row.
pub fn with_top_row(suspects: &[Suspect]) -> Vec<Suspect> {
    let on_top = [Mistake::LeavesTopCell, Mistake::WipesTopRow, Mistake::NeverStartsInTopRow];
    let mut seconds = Flaw::all();
    seconds.retain(|flaw| on_top.contains(&flaw.mistake()));
    let flaws = suspects.iter().map(|suspect| suspect.model().flaws);
    let firsts = flaws.filter_map(|[one, other]| (one == other).then_some(one));
    let pairs = firsts.flat_map(|first| seconds.iter().map(move |&second| [first, second]));
    pairs.filter(|[first, second]| first.goes_with(*second)).map(Suspect::new).collect()
}

/// The pairs of flaws that are worth trying, the likeliest first.
///
/// A small board has room for one flaw to act, so a true pair has most small failures between its
/// two flaws, and neither flaw spoils many boards that the program passes.
pub fn pairs(trials: &[Trial]) -> Vec<Suspect> {
    let evidence = Evidence::of(trials);
    let failures = varied(evidence.iter().filter(|piece| piece.is_failure));
    let passes =
        varied(evidence.iter().filter(|piece| !piece.is_failure && piece.case.answer() > 0));
    // Where most boards fail, the others may pass only because one flaw undoes the other.
    let are_passes_chance =
        2 * evidence.iter().filter(|piece| piece.is_failure).count() > evidence.len();
    let mut plausible = Vec::new();
    for flaw in Flaw::all() {
        let models = Model::with([flaw; 2]);
        // Neighbouring styles mostly agree, so a sample will do.
        let sample = || models.iter().step_by(if models.len() > 24 { 7 } else { 1 });
        let is_foretold = |piece: &&Evidence| sample().any(|model| piece.fits(model));
        if are_passes_chance
            || 2 * passes.iter().copied().filter(is_foretold).count() >= passes.len()
        {
            let foretold =
                failures.iter().fold(0u32, |bits, piece| bits << 1 | u32::from(is_foretold(piece)));
            plausible.push((flaw, foretold, models.len()));
        }
    }
    // Of equally likely pairs, those that are quick to try come first.
    plausible.sort_by_key(|&(_, foretold, styles)| (Reverse(foretold.count_ones()), styles));
    let mut ranked = Vec::new();
    for (index, &(one, foretold, _)) in plausible.iter().enumerate() {
        for &(other, also, _) in
            plausible[index + 1..].iter().filter(|(other, ..)| one.goes_with(*other))
        {
            let covered = (foretold | also).count_ones() as usize;
            if 2 * covered >= failures.len() {
                ranked.push((covered, [one, other]));
            }
        }
    }
    ranked.sort_by_key(|&(covered, _)| Reverse(covered));
    let mut models = 0;
    let is_affordable = |suspect: &Suspect| {
        models += suspect.models.len();
        models <= MOST_PAIRED_MODELS
    };
    ranked.into_iter().map(|(.., flaws)| Suspect::new(flaws)).take_while(is_affordable).collect()
}

/// Some of the smallest. Shrinking leaves many boards that differ in one puyo, so some are skipped.
fn varied<'a>(evidence: impl Iterator<Item = &'a Evidence> + Clone) -> Vec<&'a Evidence> {
    let step = (evidence.clone().count() / PROBES).clamp(1, 3);
    evidence.step_by(step).take(PROBES).collect()
}

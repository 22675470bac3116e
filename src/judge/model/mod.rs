//! Models of wrong programs: a plain solution with a flaw or two, in each of the usual styles.

mod fall;
mod flaw;
mod search;
mod style;
mod sweep;

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::{Case, Mistake};
pub use flaw::Flaw;
use flaw::{Idle, Last};
pub use style::{Style, Walk};

/// A program that pops this often will never stop: 72 puyos are gone after 72 pops.
const ENDLESS: usize = 100;

/// One wrong program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    /// The same one twice, if there is only one.
    pub flaws: [Flaw; 2],
    style: Style,
}

impl Model {
    /// The flaws that are always suspected: each alone, and the pairs that come of one design.
    pub fn usual_flaws() -> Vec<[Flaw; 2]> {
        Flaw::all().into_iter().map(|flaw| [flaw; 2]).chain(Flaw::companions()).collect()
    }

    /// The program with these flaws, in each style that can change what it does.
    pub fn with(flaws: [Flaw; 2]) -> Vec<Model> {
        Style::all_for(flaws).into_iter().map(|style| Model { flaws, style }).collect()
    }

    pub fn all() -> Vec<Model> {
        Model::usual_flaws().into_iter().flat_map(Model::with).collect()
    }

    /// The sets of models that make different mistakes, and yet answer all of `cases` alike.
    pub fn look_alikes(cases: &[Case]) -> Vec<Vec<Model>> {
        let mut by_answers: BTreeMap<Vec<_>, Vec<Model>> = BTreeMap::new();
        for model in Model::usual_flaws().into_iter().map(|flaws| Model::with(flaws)[0]) {
            let answers = cases.iter().map(|case| model.answer(case)).collect();
            by_answers.entry(answers).or_default().push(model);
        }
        let differ =
            |alike: &Vec<Model>| alike.iter().any(|one| one.mistakes() != alike[0].mistakes());
        by_answers.into_values().filter(differ).collect()
    }

    /// What the program prints. `None` if it crashes or never ends.
    pub fn answer(&self, case: &Case) -> Option<usize> {
        let mut state = sweep::State::new(*self, *case.grid());
        let mut count = 0;
        for played in 0..ENDLESS {
            if self.flaws.contains(&Flaw::MostRounds(played)) {
                return Some(count);
            }
            match state.round()? {
                0 if played > 0 && self.has(Flaw::NeverResetsFlag) => return None,
                0 => return Some(self.finish(count, &state)),
                counted => count += counted,
            }
        }
        None
    }

    /// What is printed once the loop has counted `count`.
    fn finish(&self, count: usize, state: &sweep::State) -> usize {
        let flaws = if self.flaws[0] == self.flaws[1] { &self.flaws[..1] } else { &self.flaws };
        flaws.iter().fold(count, |count, flaw| match flaw {
            Flaw::CountsIdleSweep(idle) => {
                count
                    + usize::from(match idle {
                        Idle::Always => true,
                        Idle::UnlessEmpty => !state.is_empty(),
                        Idle::IfFirst => count == 0,
                        Idle::UnlessFirst => count > 0,
                    })
            }
            Flaw::MissesLastRound(last) => count.saturating_sub(usize::from(match last {
                Last::Always => true,
                Last::IfNothingFalls => !state.has_moved,
                Last::IfNothingIsLeft => state.is_empty(),
            })),
            _ => count,
        })
    }

    pub fn fails(&self, case: &Case) -> bool {
        self.answer(case) != Some(case.answer())
    }

    pub fn mistakes(&self) -> Vec<Mistake> {
        let mut mistakes = self.flaws.map(Flaw::mistake).to_vec();
        mistakes.dedup();
        mistakes
    }

    /// The same program with one mistake mended. `None` if that makes it right.
    pub fn without(&self, mistake: Mistake) -> Option<Model> {
        let left = self.flaws.into_iter().find(|flaw| flaw.mistake() != mistake)?;
        Some(Model { flaws: [left; 2], style: self.style })
    }

    /// Whether it has a flaw of this kind.
    #[inline]
    fn has(&self, flaw: Flaw) -> bool {
        let [one, other] = &self.flaws;
        discriminant(one) == discriminant(&flaw) || discriminant(other) == discriminant(&flaw)
    }
}

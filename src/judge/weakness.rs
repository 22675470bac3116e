//! Proving that a program fails in just one situation, when no model says how.
//!
//! The program must be right on many boards that lack the situation, and no other situation may be
//! common to its failures.

use std::sync::LazyLock;

use super::diagnose::LEAST_EVIDENCE;
use super::grid::TOP;
use super::session::{Session, distinct};
use super::{Case, Mistake, Patience, Trial, clue, suite};
use crate::{Chain, Round};

/// The program must pass so many boards that lack the situation.
const CONTROLS: usize = 160;
/// So many boards are tried, to find a failure that has one situation without another.
const TIE_BREAKERS: usize = 48;

type Situation = fn(&Chain) -> bool;

/// Those without a mistake only keep another from being blamed.
const SITUATIONS: [(Situation, Option<Mistake>); 7] = [
    (clue::reaches_top_row, Some(Mistake::MishandlesTopRow)),
    (clue::leaves_two_gaps, Some(Mistake::MishandlesTwoGaps)),
    (clue::pops_several_groups, Some(Mistake::MishandlesSeveralGroups)),
    (clue::pops_large_group, Some(Mistake::MishandlesLargeGroups)),
    (is_crowded, None),
    (|chain| chain.len() > 5, None),
    (has_long_fall, None),
];

/// A bit for each of the situations.
type Situations = u8;

/// Boards on which a slip has room to show, with their situations.
static POOL: LazyLock<Vec<(Case, Situations)>> = LazyLock::new(|| {
    let boards = suite::designed().iter().flat_map(|&case| [case, case.cut_to(TOP)]);
    let chains = distinct(boards).filter(|case| case.answer() > 1);
    chains.map(|case| (case, situations(&case))).collect()
});

pub fn find<E: Send>(session: &mut Session<E>) -> Result<Option<Mistake>, E> {
    let bits = (0..SITUATIONS.len()).map(|index| 1 << index);
    for (bit, mistake) in bits.clone().zip(SITUATIONS).filter_map(|(bit, it)| Some((bit, it.1?))) {
        for rival in bits.clone().filter(|&rival| rival != bit) {
            if shared(session) & (bit | rival) == bit | rival {
                ask(session, TIE_BREAKERS, |has| has & (bit | rival) == bit)?;
            }
        }
        if shared(session) == bit {
            ask(session, CONTROLS, |has| has & bit == 0)?;
        }
        if shared(session) == bit && session.failures().count() >= LEAST_EVIDENCE {
            return Ok(Some(mistake));
        }
    }
    Ok(None)
}

/// Runs up to `count` boards that are `wanted`, from all over the pool, until one fails.
fn ask<E: Send>(
    session: &mut Session<E>,
    count: usize,
    wanted: impl Fn(Situations) -> bool,
) -> Result<(), E> {
    let all: Vec<_> = POOL.iter().filter(|&&(_, has)| wanted(has)).map(|&(case, _)| case).collect();
    let count = count.min(all.len());
    let cases: Vec<_> = (0..count).map(|index| all[index * all.len() / count]).collect();
    session.run_until(&cases, Patience::Brief, Trial::miscounts).map(drop)
}

/// The situations of all failures. A crash has none, as it tells nothing of the logic.
fn shared<E: Send>(session: &Session<E>) -> Situations {
    let narrow = |shared: Situations, trial: &Trial| {
        Some(shared & situations(&trial.case)).filter(|&shared| shared != 0 && !trial.has_crashed())
    };
    session.failures().try_fold(Situations::MAX, narrow).unwrap_or(0)
}

fn situations(case: &Case) -> Situations {
    let chain = case.board().chain();
    SITUATIONS.iter().rev().fold(0, |bits, (holds, _)| bits << 1 | u8::from(holds(&chain)))
}

fn is_crowded(chain: &Chain) -> bool {
    let start = chain.start();
    start.size().spots().filter(|&spot| !start[spot].is_empty()).count() > 60
}

fn has_long_fall(chain: &Chain) -> bool {
    chain.rounds().iter().flat_map(Round::falls).any(|fall| fall.from.row > fall.to.row + 6)
}

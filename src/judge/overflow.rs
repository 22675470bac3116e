//! Proving that a program crashes for want of room: always beyond some size, and never below it.

use super::diagnose::LEAST_EVIDENCE;
use super::grid::POP;
use super::session::Session;
use super::{Case, Clue, Patience, Trial, suite};
use crate::{Chain, FloodFill, Group, Round};

/// A limit is tried on so many of the nearest boards on each side.
const NEAREST: usize = 16;

/// What an array may have to hold, and a clause with `{}` for the limit.
type Quantity = (fn(&Chain) -> usize, &'static str, &'static str);

#[rustfmt::skip]
const QUANTITIES: &[Quantity] = &[
    (|chain| puyos(&chain.start().groups(FloodFill::default())), "there are more than {} puyos", "뿌요가 {}개보다 많습니다"),
    (most_groups, "there are more than {} groups, lone puyos included", "낱개 뿌요를 포함한 그룹이 {}개보다 많습니다"),
    (Chain::len, "there are more than {} rounds", "{}연쇄보다 깁니다"),
    (largest_group, "a group of more than {} pops", "{}개보다 큰 그룹이 터집니다"),
    (|chain| in_a_round(chain, <[Group]>::len), "more than {} groups pop in one round", "한 연쇄에 {}개보다 많은 그룹이 터집니다"),
    (|chain| in_a_round(chain, puyos), "more than {} puyos pop in one round", "한 연쇄에 {}개보다 많은 뿌요가 터집니다"),
    (|chain| chain.rounds().iter().map(Round::groups).map(puyos).sum(), "more than {} puyos pop in all", "모두 {}개보다 많은 뿌요가 터집니다"),
];

/// The limits that part the program's crashes from its right answers. There are none if it fails
/// in any other way.
pub fn limits<E: Send>(session: &mut Session<E>) -> Result<Vec<Clue>, E> {
    if !only_crashes(session) {
        return Ok(Vec::new());
    }
    for &(measure, ..) in QUANTITIES {
        if let Some(limit) = limit(session, measure) {
            session.run_until(&around(limit, measure), Patience::Brief, Trial::was_stopped)?;
            let smallest = session.failures().map(Trial::case).min_by_key(Case::puyos);
            let twins: Vec<_> = smallest.iter().flat_map(Case::twins).collect();
            session.run_until(&twins, Patience::Brief, Trial::was_stopped)?;
        }
    }
    if !only_crashes(session) || session.failures().count() < LEAST_EVIDENCE {
        return Ok(Vec::new());
    }
    let clue = |&(measure, english, korean): &Quantity| {
        let limit = limit(session, measure)?.to_string();
        Some(Clue::new(english.replace("{}", &limit), korean.replace("{}", &limit)))
    };
    Ok(QUANTITIES.iter().filter_map(clue).collect())
}

fn only_crashes<E: Send>(session: &Session<E>) -> bool {
    session.failures().next().is_some() && session.failures().all(Trial::has_crashed)
}

/// The most that the program got through, if every crash needed more.
fn limit<E: Send>(session: &Session<E>, measure: fn(&Chain) -> usize) -> Option<usize> {
    let need = |trial: &Trial| measure(&trial.case.board().chain());
    let least_crashed = session.failures().map(need).min()?;
    let mut passes = session.trials().iter().filter(|trial| !trial.miscounts()).map(need);
    let most = passes.try_fold(0, |most, need| (need < least_crashed).then_some(need.max(most)))?;
    // A program that crashes on any puyo, or on any pop, has another fault.
    (most >= POP).then_some(most)
}

fn around(limit: usize, measure: fn(&Chain) -> usize) -> Vec<Case> {
    let measured = suite::designed().iter().map(|case| (measure(&case.board().chain()), *case));
    let mut measured: Vec<_> = measured.collect();
    measured.sort_by_key(|&(need, _)| need);
    let beyond = measured.partition_point(|&(need, _)| need <= limit);
    let nearest = measured.into_iter().skip(beyond.saturating_sub(NEAREST)).take(2 * NEAREST);
    nearest.map(|(_, case)| case).collect()
}

fn puyos(groups: &[Group]) -> usize {
    groups.iter().map(|group| group.cells().len()).sum()
}

fn most_groups(chain: &Chain) -> usize {
    let boards = chain.rounds().iter().map(Round::before).chain([chain.end()]);
    boards.map(|board| board.groups(FloodFill::default()).len()).fold(0, usize::max)
}

fn largest_group(chain: &Chain) -> usize {
    let groups = chain.rounds().iter().flat_map(Round::groups);
    groups.map(|group| group.cells().len()).fold(0, usize::max)
}

fn in_a_round(chain: &Chain, count: fn(&[Group]) -> usize) -> usize {
    chain.rounds().iter().map(Round::groups).map(count).fold(0, usize::max)
}

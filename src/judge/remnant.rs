//! Proving that a program clears only part of a group, when no model says which part.
//!
//! Programs that erase as they search differ too much to be listed. But each leaves the same cells
//! of the same group, whatever lies around it. So one group is put in many surroundings, and one
//! choice of cells has to predict every count.

use std::cell::LazyCell;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::grid::{COLUMNS, Grid, POP, VISIBLE_ROWS, spots};
use super::session::{Session, distinct};
use super::suspect::{self, Evidence};
use super::{Case, Mistake, Patience, Trial};
use crate::{Color, Spot};

/// A larger group has too many parts to try.
const LARGEST: usize = 7;
/// So many groups are tried, from among so many of the smallest failures.
const GROUPS_TRIED: usize = 2;
const FAILURES_SEARCHED: usize = 24;
/// Of so many random boards, so many are kept.
const DRAWS: usize = 6000;
const MOST_BOARDS: usize = 1000;
/// The cells left behind must foretell this many wrong counts, and as many right ones.
const PROOFS: usize = 16;

pub fn is_proven<E: Send>(session: &mut Session<E>) -> Result<bool, E> {
    // A program that overlooks whole groups has its fault in the search, not in the erasing.
    if session.failures().any(|trial| trial.counts() == [Some(0); 2]) {
        return Ok(false);
    }
    let mut failures: Vec<_> = session.failures().collect();
    failures.sort_by_cached_key(|trial| trial.case.puyos());
    let with_group = |trial: &Trial| Some((trial.clone(), large_group(&trial.case)?));
    let seeds: Vec<_> =
        failures.into_iter().take(FAILURES_SEARCHED).filter_map(with_group).collect();
    for (seed, group) in seeds.iter().take(GROUPS_TRIED) {
        if let Some(asked) = experiment(session, seed, group)? {
            return Ok(!has_rival(session, &asked));
        }
    }
    Ok(false)
}

/// The group that pops first, if it pops alone, has more than four cells and leaves one gap in a
/// column. Over two gaps, a fall that stops short would look like a cell left behind.
fn large_group(case: &Case) -> Option<Vec<Spot>> {
    let chain = case.board().chain();
    let [group] = chain.rounds().first()?.groups() else { return None };
    let cells: Vec<_> = spots().filter(|spot| group.cells().contains(spot)).collect();
    (POP < cells.len() && cells.len() <= LARGEST && !straddles_a_puyo(&cells)).then_some(cells)
}

fn straddles_a_puyo(group: &[Spot]) -> bool {
    group.iter().any(|low| {
        let has_higher = group.iter().any(|high| high.column == low.column && high.row > low.row);
        has_higher && !group.contains(&Spot::new(low.column, low.row + 1))
    })
}

/// The boards that were asked, if some part of `group` is all that the program erases on them.
fn experiment<E: Send>(
    session: &mut Session<E>,
    seed: &Trial,
    group: &[Spot],
) -> Result<Option<Vec<Case>>, E> {
    let part = |bits: usize| {
        (0..group.len()).filter(|index| bits >> index & 1 == 1).map(|index| group[index]).collect()
    };
    let mut parts: Vec<Vec<Spot>> = (1..(1 << group.len()) - 1).map(part).collect();
    let refutes = |trial: &Trial, part: &[Spot]| {
        count_if_erased(&trial.case, part)
            .is_some_and(|count| !trial.counts().contains(&Some(count)))
    };
    parts.retain(|part| !refutes(seed, part));
    let (boards, mut asked) = (LazyCell::new(|| surroundings(group)), Vec::new());
    while let Some(part) = parts.pop() {
        let foretells = |(case, answer): &&(Case, usize), is_right: bool| {
            count_if_erased(case, &part).is_some_and(|count| (count == *answer) == is_right)
        };
        let wrong = boards.iter().filter(|board| foretells(board, false)).take(PROOFS);
        let right =
            boards.iter().filter(|board| board.1 > 1 && foretells(board, true)).take(PROOFS);
        let proofs: Vec<_> = wrong.chain(right).map(|&(case, _)| case).collect();
        if proofs.len() < 2 * PROOFS {
            continue;
        }
        let refuted = session.run_until(&proofs, Patience::Brief, |trial| refutes(trial, &part))?;
        asked.extend(proofs.iter().filter(|case| session.has_run(case)));
        let is_count_at = |end: usize| {
            let mut trials = proofs.iter().filter_map(|case| session.trial(case));
            trials.all(|trial| trial.counts()[end] == count_if_erased(&trial.case, &part))
        };
        if refuted.is_none() && (is_count_at(0) || is_count_at(1)) {
            return Ok(Some(asked));
        }
        let trials: Vec<_> = asked.iter().filter_map(|case| session.trial(case)).collect();
        parts.retain(|part| !trials.iter().any(|trial| refutes(trial, part)));
    }
    Ok(None)
}

/// The count if only `part` goes in the first round. `None` if another large group follows.
fn count_if_erased(case: &Case, part: &[Spot]) -> Option<usize> {
    let after = Case::settled(case.grid().without(part.iter().copied()));
    let rounds = after.answer();
    let is_plain = || {
        after
            .board()
            .chain()
            .rounds()
            .iter()
            .all(|round| matches!(round.groups(), [group] if group.cells().len() == POP))
    };
    (rounds == 0 || is_plain()).then_some(1 + rounds)
}

/// Low boards on which `group` alone pops first, with their answers.
fn surroundings(group: &[Spot]) -> Vec<(Case, usize)> {
    let mut random = Pcg64Mcg::seed_from_u64(0);
    let draw = |_| {
        let mut grid = Grid::default();
        for column in 0..COLUMNS {
            let least =
                group.iter().filter(|spot| spot.column == column).map(|spot| spot.row + 1).max();
            let height =
                (least.unwrap_or(1) + random.random_range(0..4u32) as usize).min(VISIBLE_ROWS);
            grid.0[column][..height]
                .fill_with(|| Some(Color::ALL[random.random_range(0..4u32) as usize]));
        }
        group.iter().for_each(|&spot| grid[spot] = Some(Color::ALL[0]));
        Case::settled(grid)
    };
    let pops_alone = |case: &Case| large_group(case).as_deref() == Some(group);
    distinct((0..DRAWS).map(draw).filter(pops_alone).take(MOST_BOARDS))
        .map(|case| (case, case.answer()))
        .collect()
}

/// Whether another mistake, such as a missing direction, would leave the same cells.
fn has_rival<E: Send>(session: &Session<E>, asked: &[Case]) -> bool {
    let mut rivals = suspect::usual();
    rivals.retain(|rival| !rival.model().mistakes().contains(&Mistake::PartialClear));
    // A second mistake may add failures, but seldom takes one away.
    let counts = |trial: &&Trial| !trial.miscounts() || asked.contains(&trial.case);
    suspect::eliminate(&mut rivals, &mut Evidence::of(session.trials().iter().filter(counts)));
    !rivals.is_empty()
}

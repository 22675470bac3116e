//! Cutting a failing board down.

use super::Case;
use super::grid::{COLUMNS, Grid, VISIBLE_ROWS, spots};
use super::session::distinct;
use crate::{FloodFill, Spot};

/// Takes puyos out of `case` for as long as it fails, and lets the rest fall each time.
/// `first_failure` returns the first of some boards that fails.
pub fn shrink<E>(
    mut case: Case,
    mut first_failure: impl FnMut(&[Case]) -> Result<Option<Case>, E>,
) -> Result<Case, E> {
    loop {
        let before = case;
        for cuts in [large_cuts, groups, single_puyos] {
            // Cuts that did not help a moment ago are tried last.
            let mut tried = 0;
            loop {
                let smaller = cuts(&case).into_iter().map(Case::settled);
                let mut smaller: Vec<_> =
                    distinct(smaller.filter(|cut| cut.puyos() < case.puyos())).collect();
                let start = tried.min(smaller.len());
                smaller.rotate_left(start);
                let Some(failure) = first_failure(&smaller)? else { break };
                tried = (start + smaller.iter().take_while(|&&cut| cut != failure).count())
                    % smaller.len();
                case = failure;
            }
        }
        if case == before {
            return Ok(case);
        }
    }
}

/// Everything; the first rounds, played rightly; a column; a row.
fn large_cuts(case: &Case) -> Vec<Grid> {
    let without = |is_gone: &dyn Fn(&Spot) -> bool| case.grid().without(spots().filter(is_gone));
    let chain = case.board().chain();
    let later = chain.rounds().iter().rev().filter_map(|round| Case::try_from(round.before()).ok());
    let mut cuts = vec![Grid::default()];
    cuts.extend(later.map(|later| *later.grid()));
    cuts.extend((0..COLUMNS).map(|column| without(&|spot| spot.column == column)));
    cuts.extend((0..VISIBLE_ROWS).rev().map(|row| without(&|spot| spot.row == row)));
    cuts
}

/// Puyos that only matter together: those that pop as one group, in whichever round, and those that
/// touch.
fn groups(case: &Case) -> Vec<Grid> {
    let (board, mut cuts) = (case.board(), Vec::new());
    let mut origins: [Vec<Spot>; COLUMNS] =
        std::array::from_fn(|column| spots().filter(|spot| spot.column == column).collect());
    for round in board.chain().rounds() {
        let mut popped = Vec::new();
        for group in round.groups() {
            let cells: Vec<_> =
                group.cells().iter().map(|spot| origins[spot.column][spot.row]).collect();
            cuts.push(case.grid().without(cells.iter().copied()));
            popped.extend(cells);
        }
        origins.iter_mut().for_each(|column| column.retain(|origin| !popped.contains(origin)));
    }
    cuts.reverse();
    let touching =
        board.groups(FloodFill::default()).into_iter().filter(|group| group.cells().len() > 1);
    cuts.extend(touching.map(|group| case.grid().without(group.cells().iter().copied())));
    cuts
}

fn single_puyos(case: &Case) -> Vec<Grid> {
    let mut cuts: Vec<_> = case.grid().filled().map(|spot| case.grid().without([spot])).collect();
    cuts.reverse();
    cuts
}

//! One search for all queues, when the goal is a chain with no round to spare.
//!
//! Then nothing pops before the last pair, and each round pops one group. So the search follows
//! the chain, and not the pairs. It fills the air above the board with *blanks*, and gives a blank
//! its colour only in the round in which it pops:
//!
//! ```text
//!   ? ? ? ?      ? ? ? ?      ? ? ? ?
//!   ? G ? ?      ? G R ?      ? ? ? ?      two blanks become red, and the next round must
//!   ? R R ?      ? R R R      ? G ? ?      use a puyo that has fallen
//! ```
//!
//! Few such chains last long enough, and `stacks` finds the queues that can build them.

use std::collections::BTreeSet;
use std::ops::ControlFlow::{self, Break, Continue};

use super::queues::Queues;
use super::stacks::Stacks;
use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::{Baseline, Cells};
use crate::bitboard::{LANE, color_code, lowest_rows};
use crate::rules::{POP, ROWS, VISIBLE_ROWS};
use crate::search::fours::most_fours;
use crate::search::tasks::OnProgress;
use crate::{Bitboard, Cell, Color};

type Set = Cells<Baseline>;

/// The search gives up once more than so many queues have a solution, and more than one in so
/// many. A puzzle is then found sooner by solving each alone.
const RARE: usize = 200;
/// It also gives up after so many steps.
const STEPS_FOR_A_QUEUE: usize = 300;
const MOST_STEPS: usize = 120_000_000;
/// A step is one group tried. Running a chain, and finding one queue, take about so many.
const STEPS_TO_FIRE: usize = 10;
const STEPS_TO_LIFT: usize = 50;
/// The steps between two reports of progress.
const STINT: usize = 1 << 15;

/// The numbers of the queues that may have a solution, in order. `None` if this search does not
/// fit them, or gives up.
pub(super) fn hopeful_queues(
    queues: &Queues,
    on_progress: OnProgress<'_>,
) -> ControlFlow<(), Option<Vec<usize>>> {
    let Some((board, rounds)) = tight_start(queues) else { return Continue(None) };
    let mut search = Search {
        queues,
        board,
        rounds,
        earlier: Vec::new(),
        found: BTreeSet::new(),
        steps_left: MOST_STEPS.min(STEPS_FOR_A_QUEUE.saturating_mul(queues.count())),
        on_progress,
    };
    let (known, everywhere) = (Planes::load(&board), Set::new(lowest_rows(ROWS)));
    let start = Plan {
        known,
        blanks: everywhere - known.occupied(),
        added: Set::new(0),
        left: everywhere,
        trigger: Set::new(0),
        spare: 2 * queues.length(),
    };
    match search.next_round(&start, start.blanks) {
        Continue(()) => Continue(Some(search.found.into_iter().collect())),
        Break(Stop::GaveUp) => Continue(None),
        Break(Stop::Cancelled) => Break(()),
    }
}

/// The board and the goal's rounds, if the pairs are all that falls and can give no more rounds.
fn tight_start(queues: &Queues) -> Option<(Bitboard, usize)> {
    let start = queues.bare_start()?;
    let (board, rounds) = (Bitboard::try_from(start.board()).ok()?, start.goal()?.fewest_rounds());
    let most = most_fours(&piles(Planes::load(&board)), 2 * queues.length());
    // A plan has no place to note that a hard puyo has softened.
    (rounds > 0 && most == rounds && board.cells(Cell::Hard).is_empty()).then_some((board, rounds))
}

fn piles(board: Planes<Baseline>) -> [usize; Color::ALL.len()] {
    Color::ALL.map(|color| board.of_color(color).len())
}

/// The first rounds of a chain. Each cell is in its place before the first of them.
#[derive(Clone, Copy)]
struct Plan {
    /// The board, with the blanks that have got a colour.
    known: Planes<Baseline>,
    /// The others.
    blanks: Set,
    /// The cells that the pairs must fill: those that have got a colour, and all blanks under them.
    added: Set,
    /// The cells that have not gone.
    left: Set,
    /// The added cells of the first group.
    trigger: Set,
    /// The puyos of the pairs that have no colour yet.
    spare: usize,
}

/// One colour's chances to pop after a plan. Each cell is in the place to which it has fallen.
struct Round<'a> {
    plan: &'a Plan,
    board: Planes<Baseline>,
    color: Color,
    /// The visible puyos of that colour.
    own: Set,
    blanks: Set,
    /// The blanks that nothing has been put on.
    air: Set,
    piles: [usize; Color::ALL.len()],
}

enum Stop {
    GaveUp,
    Cancelled,
}

struct Search<'a> {
    queues: &'a Queues,
    board: Bitboard,
    rounds: usize,
    /// For each round of the plan: the cells that were left before it, and how many it popped.
    earlier: Vec<(Set, usize)>,
    found: BTreeSet<usize>,
    steps_left: usize,
    on_progress: OnProgress<'a>,
}

impl Search<'_> {
    fn spend(&mut self, steps: usize) -> ControlFlow<Stop> {
        let Some(left) = self.steps_left.checked_sub(steps) else { return Break(Stop::GaveUp) };
        let is_time_to_report = left / STINT < self.steps_left / STINT;
        self.steps_left = left;
        match is_time_to_report && (self.on_progress)(0.0).is_break() {
            true => Break(Stop::Cancelled),
            false => Continue(()),
        }
    }

    /// Tries each group that has one of `seeds`.
    fn next_round(&mut self, plan: &Plan, seeds: Set) -> ControlFlow<Stop> {
        let (board, visible) = (plan.known.keeping(plan.left), Set::new(lowest_rows(VISIBLE_ROWS)));
        let marks = Planes([plan.blanks, plan.blanks - plan.added, Set::new(0)]);
        let Planes([blanks, air, _]) = marks.keeping(plan.left);
        // A group that needs no blank leaves no choice.
        let ready = board.joins().seeds();
        let seeds = if ready.is_empty() { seeds } else { ready.first() };
        let piles = piles(board);
        for &color in self.queues.palette() {
            let (own, blanks) = (board.of_color(color) & visible, blanks & visible);
            let round = Round { plan, board, color, own, blanks, air, piles };
            self.grow(&round, Set::new(0), seeds & (own | blanks), Set::new(0))?;
        }
        Continue(())
    }

    /// Tries each group that is `group` with one or more of `choices`, and has none of `barred`.
    fn grow(
        &mut self,
        round: &Round,
        group: Set,
        mut choices: Set,
        mut barred: Set,
    ) -> ControlFlow<Stop> {
        while !choices.is_empty() {
            self.spend(1)?;
            let cell = choices.first();
            let larger = round.with_its_own(group | cell);
            if (larger & barred).is_empty() && self.can_afford(round, larger) {
                if larger.len() >= POP {
                    self.pop(round, larger)?;
                }
                let beside = (larger.touches().one & round.blanks) - larger - barred;
                self.grow(round, larger, beside, barred)?;
            }
            (choices, barred) = (choices - cell, barred | cell);
        }
        Continue(())
    }

    /// Whether the pairs have the puyos for a group that holds `cells`, and for the later rounds.
    fn can_afford(&self, round: &Round, cells: Set) -> bool {
        let colored = cells & round.blanks;
        let added = round.plan.added.len() + (down_to_the_floor(colored) & round.air).len();
        if added > 2 * self.queues.length() {
            return false;
        }
        let mut piles = round.piles;
        let pile = &mut piles[round.color as usize];
        let (known, spare) = (*pile + colored.len(), round.plan.spare - colored.len());
        // What the group still lacks comes from the board at best.
        let lacking = cells.len().max(POP).saturating_sub(known);
        *pile = known + lacking - cells.len().max(POP);
        lacking <= spare
            && self.earlier.len() + 1 + most_fours(&piles, spare - lacking) >= self.rounds
    }

    /// Goes on from the plan in which `group` pops next, unless it would change an earlier round.
    fn pop(&mut self, round: &Round, group: Set) -> ControlFlow<Stop> {
        let before = round.plan;
        let colored = before_the_fall(group & round.blanks, before.left);
        let gone = group | { round.board }.remove(group);
        let plan = Plan {
            known: before.known.with(colored, color_code(round.color)),
            blanks: before.blanks - colored,
            added: before.added | (down_to_the_floor(colored) & before.blanks),
            left: before.left - before_the_fall(gone, before.left),
            trigger: if self.earlier.is_empty() { colored } else { before.trigger },
            spare: before.spare - colored.len(),
        };
        // The last pair sets the chain off, so a puyo of the first group has one on it at most.
        if (plan.trigger.raised(2) - plan.added).is_empty() {
            return Continue(());
        }
        self.earlier.push((before.left, group.len()));
        let pops_as_planned = |&(left, count): &(Set, usize)| {
            let joins = plan.known.keeping(left).joins();
            joins.grow(joins.seeds()).len() == count
        };
        if self.earlier.iter().rev().all(pops_as_planned) {
            if self.earlier.len() == self.rounds {
                self.finish(&plan)?;
            } else {
                let stayed = Set::new(lowest_rows(ROWS)) - gone;
                let unmoved = stayed - stayed.carry();
                self.next_round(&plan, Set::new(lowest_rows(ROWS)) - unmoved)?;
            }
        }
        self.earlier.pop();
        Continue(())
    }

    /// Adds the puyos that never pop in every way, and notes the queues of each way that works.
    fn finish(&mut self, plan: &Plan) -> ControlFlow<Stop> {
        let (queues, board) = (self.queues, self.board);
        for stacks in Stacks::all_with(&plan.known.store(), plan.added.bits(), queues) {
            self.spend(STEPS_TO_FIRE)?;
            if stacks.on(board).chain_len() >= self.rounds {
                let numbers = stacks.queues(board, queues);
                self.spend(STEPS_TO_LIFT * numbers.len())?;
                self.found.extend(numbers);
            }
        }
        let is_plentiful = self.found.len() > RARE.max(queues.count() / RARE);
        if is_plentiful { Break(Stop::GaveUp) } else { Continue(()) }
    }
}

impl Round<'_> {
    /// `cells` with all the puyos of the colour that they are joined to.
    fn with_its_own(&self, mut cells: Set) -> Set {
        loop {
            let more = (cells.touches().one & self.own) - cells;
            if more.is_empty() {
                return cells;
            }
            cells = cells | more;
        }
    }
}

fn down_to_the_floor(mut cells: Set) -> Set {
    for _ in 1..ROWS {
        cells = cells | cells.down();
    }
    cells
}

/// Where `cells` were before those that are `left` fell.
fn before_the_fall(cells: Set, left: Set) -> Set {
    let (mut cells, mut before) = (cells.bits(), 0);
    while cells != 0 {
        let (column, row) =
            (cells.trailing_zeros() as usize / LANE, cells.trailing_zeros() as usize % LANE);
        let above =
            (0..row).fold((left.bits() >> (LANE * column)) as u16, |lane, _| lane & (lane - 1));
        before |= 1 << (LANE * column + above.trailing_zeros() as usize);
        cells &= cells - 1;
    }
    Set::new(before)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::dice::Dice;
    use crate::search::solve::{SolveOptions, solve};
    use crate::{Board, Position};

    /// Short columns, or tall ones on nuisance that reach the hidden row.
    fn quiet_board(dice: &mut Dice, palette: &[Color], is_tall: bool) -> Board {
        let mut board = Board::default();
        for column in (0..6).filter(|&column| is_tall && column != 2) {
            (0..7 + dice.below(5)).for_each(|_| _ = board.drop_cell(column, Cell::Nuisance));
        }
        for _ in 0..5 + dice.below(12) {
            let (mut more, pick) = (board.clone(), dice.below(4 * palette.len() + 1));
            more.drop_cell(
                dice.below(6),
                palette.get(pick / 4).map_or(Cell::Nuisance, |&it| it.into()),
            );
            if more.chain().is_empty() {
                board = more;
            }
        }
        board
    }

    #[test]
    fn no_queue_that_has_a_solution_is_lost_and_many_others_are() {
        let (mut solvable, mut ruled_out) = (0, 0);
        for case in 0..720 {
            let (mut dice, palette) = (Dice::new(1, case), &Color::ALL[..2 + case as usize % 2]);
            let board = quiet_board(&mut dice, palette, case % 3 == 0);
            let length = 2 + usize::from(case % 5 == 0);
            let planes = Planes::load(&Bitboard::try_from(&board).unwrap());
            let goal = format!("chain {}", most_fours(&piles(planes), 2 * length));
            let start = Position::new(board, Vec::new(), goal.parse().ok()).unwrap();
            let queues = Queues::new(start, true, length, palette).unwrap();
            let Continue(Some(hopeful)) = hopeful_queues(&queues, &|_| Continue(())) else {
                continue;
            };

            for number in 0..queues.count() {
                let Some(puzzle) = queues.puzzle(number) else { continue };
                let mut is_solved = false;
                let note = |moves: &[_]| {
                    is_solved |= moves.len() == length;
                    Continue(())
                };
                solve(&puzzle, SolveOptions::default(), note, |_| Continue(())).unwrap();
                assert!(!is_solved || hopeful.contains(&number), "\n{puzzle}");
                solvable += usize::from(is_solved);
                ruled_out += usize::from(!hopeful.contains(&number));
            }
        }
        assert!(solvable > 200 && ruled_out > 2000, "{solvable} {ruled_out}");
    }
}

//! Choices that make no difference to a right program. Between them they cover every mirror image.

use super::fall::{Fall, Order};
use super::flaw::{Flaw, Slip, Tee, Wrap};
use crate::Spot;
use crate::judge::grid::{COLUMNS, Edge, TOP, VISIBLE_ROWS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub scan: Scan,
    pub steps: [Edge; 4],
    pub walk: Walk,
    pub marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scan {
    by_rows: bool,
    from_top: bool,
    from_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Walk {
    Queue,
    /// A stack that lists a cell on taking it, and one that does on pushing it.
    Stack,
    StackListedOnPush,
    Recursion,
}

/// Which visited marks outlive the search that made them, until the round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Marks {
    All,
    None,
    Unpopped,
}

const WALKS: &[Walk] = &[Walk::Queue, Walk::Stack, Walk::StackListedOnPush, Walk::Recursion];
const MARKS: &[Marks] = &[Marks::All, Marks::None, Marks::Unpopped];

/// The walks and the marks that matter to a flaw. With neither, the scan does not matter; with no
/// walks, nor does the order of the four steps.
fn choices(flaw: Flaw) -> (&'static [Walk], &'static [Marks]) {
    use Flaw::*;
    const USUAL_WALKS: &[Walk] = &[Walk::Queue, Walk::Recursion];
    let (kept, either) = (&MARKS[..1], &MARKS[..2]);
    match flaw {
        FallsAfterEachGroup | FallsAfterEachLine => (&[], MARKS),
        OneGroupPerRound | StopsAfterMeeting(_) | StopsAtEmptyCell | MarksOtherColors => {
            (&[], kept)
        }
        Falls(Fall::HoleByHole { order: Order::FromFloor, .. }) => (&[], &[]),
        Falls(Fall::HoleByHole { order: Order::EachGroupFromTop, .. }) => (&[], kept),
        Falls(Fall::HoleByHole { .. }) | LosesPlace(Slip::Erasing | Slip::ErasingInWhile) => {
            (WALKS, kept)
        }
        LosesPlace(Slip::Searching) => (&[Walk::Queue, Walk::Stack], kept),
        Wraps(Wrap::Negative { .. }) => (USUAL_WALKS, kept),
        MeasuresDepth(_) | ErasesFirstFour => (USUAL_WALKS, either),
        ErasesOnReturn | FollowsOneBranch => (&[Walk::Recursion], either),
        // Tried from every cell, a path or a T is always found.
        MeasuresLongestPath(Tee::AtStart | Tee::OnArrival) => (&[], kept),
        MeasuresLongestPath(_) | NeverSteps(_) | NeverStepsOnto(_) => (&[], either),
        LosesPlace(Slip::Sweeping { .. } | Slip::Breaking)
        | Wraps(_)
        | SharesMarks
        | OverwritesFlag { .. }
        | LeavesOutStart { .. }
        | KeepsList(_) => (&[], either),
        _ => (&[], &[]),
    }
}

impl Style {
    /// Each style that can change what a program with these flaws does, the commonest first.
    pub fn all_for(flaws: [Flaw; 2]) -> Vec<Style> {
        let [(walks, marks), (other_walks, other_marks)] = flaws.map(choices);
        let scans = if marks.is_empty() && other_marks.is_empty() { 1 } else { 8 };
        let marks = &MARKS[..marks.len().max(other_marks.len()).max(1)];
        let (walks, orders) = if walks.is_empty() && other_walks.is_empty() {
            (vec![Walk::Queue], vec![Edge::ALL])
        } else {
            let suits = |walk: &Walk| {
                [walks, other_walks].iter().all(|some| some.is_empty() || some.contains(walk))
            };
            (WALKS.iter().copied().filter(suits).collect(), step_orders())
        };
        let mut styles = Vec::new();
        for bits in 0..scans {
            let scan =
                Scan { by_rows: bits & 4 == 0, from_top: bits & 2 == 0, from_left: bits & 1 == 0 };
            for (&walk, &marks) in
                walks.iter().flat_map(|walk| marks.iter().map(move |marks| (walk, marks)))
            {
                styles.extend(orders.iter().map(|&steps| Style { scan, steps, walk, marks }));
            }
        }
        // With this list, all that is scanned after a pop goes too. Unless the scan runs down the
        // rows, nothing is left to fall, which cannot be told from stopping after one round.
        // If it only erases, such a scan leaves next to nothing that can fall into its cells.
        let needs_downward_scan = |flaw: &Flaw| match flaw {
            Flaw::KeepsList(list) if list.emptied_if_popped == Some(false) => {
                list.emptied_each_round || !list.gives_size
            }
            _ => false,
        };
        if flaws.iter().any(needs_downward_scan) {
            styles.retain(|style| style.scan.by_rows && style.scan.from_top);
        }
        if flaws.iter().any(|flaw| matches!(flaw, Flaw::StopsAfterMeeting(_))) {
            styles.retain(|style| style.scan.by_rows && !style.scan.from_top);
        }
        if flaws.contains(&Flaw::StopsAtEmptyCell) {
            styles.retain(|style| !style.scan.by_rows && !style.scan.from_top);
        }
        // A recursion from every cell finds a path or a T in any group, and so is a right program.
        if flaws[0] == flaws[1]
            && matches!(flaws[0], Flaw::MeasuresDepth(Tee::AtStart | Tee::OnArrival))
        {
            styles.retain(|style| style.walk != Walk::Recursion || style.marks != Marks::None);
        }
        styles
    }

    /// Every scan and order of steps.
    pub fn all_with(walk: Walk) -> Vec<Style> {
        let styles = Style::all_for([Flaw::LosesPlace(Slip::Erasing); 2]);
        styles.into_iter().filter(|style| style.walk == walk).collect()
    }
}

impl Scan {
    /// The lengths of the outer and the inner loop.
    pub fn lengths(self) -> (usize, usize) {
        if self.by_rows { (VISIBLE_ROWS, COLUMNS) } else { (COLUMNS, VISIBLE_ROWS) }
    }

    #[inline]
    pub fn spot(self, outer: usize, inner: usize) -> Spot {
        self.flip(if self.by_rows {
            Spot { column: inner, row: outer }
        } else {
            Spot { column: outer, row: inner }
        })
    }

    /// The values of the outer and the inner loop's variables at `spot`.
    pub fn place(self, spot: Spot) -> (usize, usize) {
        let Spot { column, row } = self.flip(spot);
        if self.by_rows { (row, column) } else { (column, row) }
    }

    #[inline]
    fn flip(self, Spot { column, row }: Spot) -> Spot {
        Spot {
            column: if self.from_left { column } else { COLUMNS - 1 - column },
            row: if self.from_top { TOP - row } else { row },
        }
    }
}

/// The 24 orders of the four directions.
fn step_orders() -> Vec<[Edge; 4]> {
    let sequences = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| Edge::ALL[digits >> shift & 3]));
    sequences.filter(|steps| Edge::ALL.iter().all(|edge| steps.contains(edge))).collect()
}

//! Models of wrong programs: a plain solution with one flaw, written in each of the usual styles.

mod fall;
mod sweep;

use super::grid::Edge;
use super::{Case, Mistake};
use crate::Color;
use fall::Fall;

/// A program that pops this often will never stop: 72 puyos are gone after 24 groups of three.
const ENDLESS: usize = 100;

/// One wrong program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Model {
    pub flaw: Flaw,
    style: Style,
}

/// The one thing that a model does wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    CountsGroups,
    OneTooMany,
    FallsAfterEachGroup,
    OneGroupPerRound,
    Falls(Fall),
    /// A group pops when the search gets three steps from its start.
    MeasuresDepth,
    /// The same, but the search tries every path.
    MeasuresLongestPath,
    /// The recursion erases cells as it leaves them, if it has counted four by then.
    ErasesOnReturn,
    ErasesFirstFour,
    NeverSteps(Edge),
    NeverStartsAt(Edge),
    NeverStepsOnto(Edge),
    NeverSees(Edge),
    /// The scan ends at a row with this many puyos or fewer, before or after searching it.
    StopsAtSparseRow {
        most: usize,
        searches_it: bool,
    },
    /// Erasing overwrites the outer loop's variable, as in Python's `for`, or both, as in a `while`.
    LosesPlace {
        in_both_loops: bool,
    },
    KeepsAllMarks,
    KeepsPoppedMarks,
    PopsThree,
    NeedsFive,
    ExactlyFour,
    Diagonals,
    Ignores(Color),
}

/// Choices that make no difference to a right program. Between them they cover every mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Style {
    scan: Scan,
    steps: [Edge; 4],
    walk: Walk,
    marks: Marks,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Scan {
    by_rows: bool,
    from_top: bool,
    from_left: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Walk {
    Queue,
    Stack,
    Recursion,
}

/// Which visited marks outlive the search that made them, until the round ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Marks {
    All,
    None,
    Unpopped,
}

impl Model {
    /// Every flaw, in each style that can change what it does.
    pub fn all() -> Vec<Model> {
        let models = |flaw: Flaw| flaw.styles().into_iter().map(move |style| Model { flaw, style });
        Flaw::all().into_iter().flat_map(models).collect()
    }

    /// What the program prints. `None` if it never ends.
    pub fn answer(&self, case: &Case) -> Option<usize> {
        let mut state = sweep::State::new(self, *case.grid());
        let mut count = usize::from(self.flaw == Flaw::OneTooMany);
        for _ in 0..ENDLESS {
            match state.round() {
                0 => return Some(count),
                groups if self.flaw == Flaw::CountsGroups => count += groups,
                _ => count += 1,
            }
        }
        None
    }

    pub fn fails(&self, case: &Case) -> bool {
        self.answer(case) != Some(case.answer())
    }

    pub fn mistake(&self) -> Mistake {
        match self.flaw {
            Flaw::CountsGroups => Mistake::CountsGroups,
            Flaw::OneTooMany => Mistake::OneTooMany,
            Flaw::FallsAfterEachGroup => Mistake::FallsAfterEachGroup,
            Flaw::OneGroupPerRound => Mistake::OneGroupPerRound,
            Flaw::Falls(fall) => fall.mistake(),
            Flaw::MeasuresDepth | Flaw::MeasuresLongestPath => Mistake::PathLength,
            Flaw::ErasesOnReturn | Flaw::ErasesFirstFour => Mistake::PartialClear,
            Flaw::NeverSteps(_) => Mistake::ThreeDirections,
            Flaw::NeverStartsAt(Edge::Top) => Mistake::NeverStartsInTopRow,
            Flaw::NeverStartsAt(_) | Flaw::NeverStepsOnto(_) | Flaw::NeverSees(_) => Mistake::MissesEdge,
            Flaw::StopsAtSparseRow { .. } => Mistake::StopsAtSparseRow,
            Flaw::LosesPlace { .. } => Mistake::LosesPlace,
            Flaw::KeepsAllMarks => Mistake::OneRoundOnly,
            Flaw::KeepsPoppedMarks => Mistake::KeepsMarks,
            Flaw::PopsThree => Mistake::PopsThree,
            Flaw::NeedsFive => Mistake::NeedsFive,
            Flaw::ExactlyFour => Mistake::ExactlyFour,
            Flaw::Diagonals => Mistake::Diagonals,
            Flaw::Ignores(_) => Mistake::IgnoresColor,
        }
    }
}

impl Flaw {
    fn all() -> Vec<Flaw> {
        use Flaw::*;
        let mut flaws = vec![CountsGroups, OneTooMany, FallsAfterEachGroup, OneGroupPerRound];
        flaws.extend([MeasuresDepth, MeasuresLongestPath, ErasesOnReturn, ErasesFirstFour]);
        flaws.extend([KeepsAllMarks, KeepsPoppedMarks, PopsThree, NeedsFive, ExactlyFour, Diagonals]);
        flaws.extend(Fall::all().map(Falls));
        flaws.extend(Color::ALL.map(Ignores));
        for edge in Edge::ALL {
            flaws.extend([NeverSteps(edge), NeverStartsAt(edge), NeverStepsOnto(edge), NeverSees(edge)]);
        }
        for either in [false, true] {
            flaws.extend((1..=3).map(|most| StopsAtSparseRow { most, searches_it: either }));
            flaws.push(LosesPlace { in_both_loops: either });
        }
        flaws
    }

    fn styles(self) -> Vec<Style> {
        use Flaw::*;
        const WALKS: &[Walk] = &[Walk::Queue, Walk::Stack, Walk::Recursion];
        const MARKS: &[Marks] = &[Marks::All, Marks::None];
        // With no walks to choose from, the order of the four steps makes no difference either.
        let (scans, walks, marks): (usize, &[Walk], &[Marks]) = match self {
            FallsAfterEachGroup => (8, &[], &[Marks::All, Marks::None, Marks::Unpopped]),
            OneGroupPerRound => (8, &[], &[Marks::All]),
            Falls(Fall::InFoundOrder { .. }) | LosesPlace { .. } => (8, WALKS, &[Marks::All]),
            MeasuresDepth => (8, &[Walk::Queue, Walk::Recursion], MARKS),
            ErasesOnReturn => (8, &[Walk::Recursion], MARKS),
            ErasesFirstFour => (8, &[Walk::Queue, Walk::Recursion], MARKS),
            MeasuresLongestPath | NeverSteps(_) | NeverStepsOnto(_) => (8, &[], MARKS),
            _ => (1, &[], &[Marks::All]),
        };
        let (walks, orders) = if walks.is_empty() { (&WALKS[..1], vec![Edge::ALL]) } else { (walks, step_orders()) };
        let mut styles = Vec::new();
        for bits in 0..scans {
            let scan = Scan { by_rows: bits & 4 == 0, from_top: bits & 2 != 0, from_left: bits & 1 == 0 };
            for (&walk, &marks) in walks.iter().flat_map(|walk| marks.iter().map(move |marks| (walk, marks))) {
                styles.extend(orders.iter().map(|&steps| Style { scan, steps, walk, marks }));
            }
        }
        styles
    }
}

/// The 24 orders of the four directions.
fn step_orders() -> Vec<[Edge; 4]> {
    let sequences = (0..256).map(|digits| [0, 2, 4, 6].map(|shift| Edge::ALL[digits >> shift & 3]));
    sequences.filter(|steps| Edge::ALL.iter().all(|edge| steps.contains(edge))).collect()
}

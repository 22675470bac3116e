//! The things that a model can do wrong.

use super::fall::{Border, Fall};
use crate::Color;
use crate::judge::Mistake;
use crate::judge::grid::{COLUMNS, Edge, POP, VISIBLE_ROWS};

const LONGEST_CHAIN: usize = COLUMNS * VISIBLE_ROWS / POP;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    CountsGroups,
    CountsColors,
    CountsIdleSweep(Idle),
    MissesLastRound(Last),
    MostRounds(usize),
    NeverResetsFlag,
    /// Each search overwrites the flag that says that something popped. Unless the flag is also
    /// reset for each round, it is still set once the board is empty.
    OverwritesFlag {
        resets_it: bool,
    },
    FallsAfterEachGroup,
    /// The fall is inside the scan's outer loop.
    FallsAfterEachLine,
    OneGroupPerRound,
    Falls(Fall),
    Borders(Border),
    /// Popped cells get a letter of their own, and the fall never looks for it in the top row.
    KeepsLetterOnTop,
    /// A group pops when the search gets three steps from its start.
    MeasuresDepth(Tee),
    /// The same, but the search tries every path.
    MeasuresLongestPath(Tee),
    /// The recursion erases cells as it leaves them, if it knows by then that the group pops.
    ErasesOnReturn,
    ErasesFirstFour,
    ErasesWholeColor,
    /// The search lists only the neighbours that it steps to.
    LeavesOutStart {
        counts_it: bool,
    },
    /// The recursion returns from its loop, after the first neighbour that joins.
    FollowsOneBranch,
    NeverSteps(Edges),
    NeverStartsAt(Edges),
    NeverStepsOnto(Edges),
    NeverSees(Edges),
    /// The scan ends at a row with this many puyos or fewer, before or after searching it.
    StopsAtSparseRow {
        most: u8,
        searches_it: bool,
    },
    /// The scan climbs, and ends after a row in which it met just this many puyos. Those that it
    /// has erased do not count.
    StopsAfterMeeting(usize),
    /// The scan climbs each column, and leaves it at an empty cell, even one that it has erased.
    StopsAtEmptyCell,
    LosesPlace(Slip),
    KeepsAllMarks,
    /// It keeps the marks of the groups that popped, or of the others.
    KeepsSomeMarks {
        popped: bool,
    },
    NeverMarks,
    MarksOtherColors,
    PopsAnySize,
    PopsThree,
    NeedsFive,
    ExactlyFour,
    Diagonals,
    Ignores(Color),
    Wraps(Wrap),
    /// Every row of the board is the last one read.
    SharesField,
    /// A visited mark covers its whole column.
    SharesMarks,
    KeepsList(StaleList),
}

/// Two edges that meet, or one edge twice.
pub type Edges = [Edge; 2];
const TOP_ROW: Edges = [Edge::Top; 2];

/// When the sweep in which nothing pops is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Idle {
    Always,
    UnlessEmpty,
    IfFirst,
    UnlessFirst,
}

/// When the last round goes uncounted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Last {
    Always,
    IfNothingFalls,
    IfNothingIsLeft,
}

/// The special case for a T, which a search by path would miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tee {
    Missing,
    /// A cell with three neighbours in the group makes it pop. The search looks at its first cell,
    /// or at each on coming to it, or on leaving it.
    AtStart,
    OnArrival,
    OnLeaving,
    /// Of the four turns of a T, the one that points this way is forgotten.
    AllBut(Edge),
}

/// What overwrites the scan's variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slip {
    /// Erasing overwrites the outer loop's variable, as in Python's `for`.
    Erasing,
    /// It overwrites both for good, as in a `while`.
    ErasingInWhile,
    /// Erasing sweeps the whole board, in the scan's direction or against it.
    Sweeping { backwards: bool },
    /// Each search leaves its last cell in the outer loop's variable.
    Searching,
    /// A `break` after a pop leaves the inner loop.
    Breaking,
}

/// Where a step off the board leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// Python's index -1. A whole board further there is an error, which may be caught.
    Negative { rows: bool, columns: bool, is_caught: bool },
    /// A step over this edge arrives at the opposite one, and perhaps the other way too.
    Over { edge: Edge, both_ways: bool },
    /// As in C, a row's end is next to the start of the row below it, or above it.
    NextRow { downwards: bool },
}

/// A list of the group's cells that is not emptied before every search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StaleList {
    /// It is emptied after a search that pops, after one that does not, or neither.
    pub emptied_if_popped: Option<bool>,
    pub emptied_each_round: bool,
    pub gives_size: bool,
    pub gives_cells: bool,
    /// Whether it holds the first cell of each search, or only those that were stepped to.
    pub holds_starts: bool,
    pub is_for_each_color: bool,
}

impl Flaw {
    pub fn all() -> Vec<Flaw> {
        use Flaw::*;
        let mut flaws = vec![CountsGroups, CountsColors, NeverResetsFlag, OneGroupPerRound];
        flaws.extend([FallsAfterEachGroup, FallsAfterEachLine, KeepsLetterOnTop]);
        flaws.extend([ErasesOnReturn, ErasesFirstFour, ErasesWholeColor, FollowsOneBranch]);
        flaws.extend([KeepsAllMarks, NeverMarks, MarksOtherColors, StopsAtEmptyCell]);
        flaws.extend(
            [Idle::Always, Idle::UnlessEmpty, Idle::IfFirst, Idle::UnlessFirst]
                .map(CountsIdleSweep),
        );
        flaws.extend(
            [Last::Always, Last::IfNothingFalls, Last::IfNothingIsLeft].map(MissesLastRound),
        );
        flaws.extend((2..LONGEST_CHAIN).map(MostRounds));
        flaws.extend([PopsAnySize, PopsThree, NeedsFive, ExactlyFour]);
        flaws.extend([Diagonals, SharesField, SharesMarks]);
        flaws.extend([0, 1].map(StopsAfterMeeting));
        flaws.extend([Tee::Missing, Tee::AtStart, Tee::OnArrival].map(MeasuresDepth));
        flaws.extend([Tee::Missing, Tee::AtStart, Tee::OnArrival].map(MeasuresLongestPath));
        flaws.extend(
            [Slip::Erasing, Slip::ErasingInWhile, Slip::Searching, Slip::Breaking].map(LosesPlace),
        );
        flaws.extend(Fall::all().map(Falls));
        flaws.extend(Border::all().map(Borders));
        flaws.extend(Color::ALL.map(Ignores));
        flaws.extend(Wrap::all().map(Wraps));
        flaws.extend(StaleList::all().map(KeepsList));
        flaws.extend(Edge::ALL.map(|edge| MeasuresLongestPath(Tee::AllBut(edge))));
        let corners = [Edge::Top, Edge::Floor].map(|end| [[end, Edge::Left], [end, Edge::Right]]);
        for edges in Edge::ALL.map(|edge| [edge; 2]).into_iter().chain(corners.concat()) {
            flaws.extend(
                [NeverSteps, NeverStartsAt, NeverStepsOnto, NeverSees].map(|flaw| flaw(edges)),
            );
        }
        for either in [false, true] {
            flaws.extend((1..=3).map(|most| StopsAtSparseRow { most, searches_it: either }));
            flaws.push(LosesPlace(Slip::Sweeping { backwards: either }));
            flaws.push(OverwritesFlag { resets_it: either });
            flaws.push(LeavesOutStart { counts_it: either });
            flaws.push(KeepsSomeMarks { popped: either });
        }
        flaws
    }

    /// Pairs that one way of writing the program brings together.
    pub fn companions() -> Vec<[Flaw; 2]> {
        let mut pairs = vec![[Flaw::CountsGroups, Flaw::FallsAfterEachGroup]];
        let tees = [Tee::Missing, Tee::AtStart, Tee::OnArrival, Tee::OnLeaving];
        pairs.extend(tees.map(|tee| [Flaw::MeasuresDepth(tee), Flaw::ErasesOnReturn]));
        pairs
    }

    /// Whether one program can have both.
    pub fn goes_with(self, other: Flaw) -> bool {
        // Together these are one mistake, which is neither: the first line is never stored.
        let skips_top = |one: Flaw, other: Flaw| {
            matches!(one, Flaw::NeverSees(TOP_ROW) | Flaw::NeverStepsOnto(TOP_ROW))
                && other.mistake() == Mistake::WipesTopRow
        };
        // These end a program before a second flaw could show.
        let hides_all = |flaw| matches!(flaw, Flaw::NeverResetsFlag | Flaw::NeverMarks);
        !hides_all(self)
            && !hides_all(other)
            && !skips_top(self, other)
            && !skips_top(other, self)
            && std::mem::discriminant(&self) != std::mem::discriminant(&other)
            && self.mistake() != other.mistake()
    }

    pub fn mistake(self) -> Mistake {
        match self {
            Flaw::CountsGroups | Flaw::CountsColors => Mistake::CountsGroups,
            Flaw::CountsIdleSweep(_) => Mistake::OneTooMany,
            Flaw::MissesLastRound(_) => Mistake::MissesLastRound,
            Flaw::MostRounds(_) => Mistake::TooFewRounds,
            Flaw::NeverResetsFlag => Mistake::EndlessAfterPop,
            Flaw::OverwritesFlag { .. } => Mistake::OverwritesFlag,
            Flaw::KeepsLetterOnTop => Mistake::PoppedCellStays,
            Flaw::ErasesWholeColor => Mistake::ErasesWholeColor,
            Flaw::LeavesOutStart { .. } => Mistake::LeavesOutStart,
            Flaw::StopsAtEmptyCell => Mistake::StopsAtEmptyCell,
            Flaw::NeverMarks => Mistake::EndlessSearch,
            Flaw::MarksOtherColors => Mistake::MarksOtherColors,
            Flaw::FallsAfterEachGroup | Flaw::FallsAfterEachLine => Mistake::FallsAfterEachGroup,
            Flaw::OneGroupPerRound => Mistake::OneGroupPerRound,
            Flaw::Falls(fall) => fall.mistake(),
            Flaw::Borders(border) => border.mistake(),
            Flaw::MeasuresDepth(_) | Flaw::MeasuresLongestPath(_) | Flaw::FollowsOneBranch => {
                Mistake::PathLength
            }
            Flaw::ErasesOnReturn | Flaw::ErasesFirstFour => Mistake::PartialClear,
            Flaw::NeverSteps(_) => Mistake::ThreeDirections,
            Flaw::NeverStartsAt(TOP_ROW) => Mistake::NeverStartsInTopRow,
            Flaw::NeverStartsAt(_) | Flaw::NeverStepsOnto(_) | Flaw::NeverSees(_) => {
                Mistake::MissesEdge
            }
            Flaw::StopsAtSparseRow { .. } | Flaw::StopsAfterMeeting(_) => Mistake::StopsAtSparseRow,
            Flaw::LosesPlace(_) => Mistake::LosesPlace,
            Flaw::KeepsAllMarks => Mistake::OneRoundOnly,
            Flaw::KeepsSomeMarks { .. } => Mistake::KeepsMarks,
            Flaw::PopsThree => Mistake::PopsThree,
            Flaw::NeedsFive => Mistake::NeedsFive,
            Flaw::ExactlyFour => Mistake::ExactlyFour,
            Flaw::Diagonals => Mistake::Diagonals,
            Flaw::Ignores(_) => Mistake::IgnoresColor,
            Flaw::Wraps(_) => Mistake::JoinsOppositeEdges,
            // No legal board tells these two apart: both count one round on all but the empty one.
            Flaw::PopsAnySize | Flaw::SharesField => Mistake::PopsEverything,
            Flaw::SharesMarks => Mistake::SharedRows,
            Flaw::KeepsList(_) => Mistake::KeepsGroupList,
        }
    }
}

impl Wrap {
    fn all() -> impl Iterator<Item = Wrap> {
        let negative =
            [(true, true, false), (true, true, true), (true, false, false), (false, true, false)];
        let negative =
            negative.map(|(rows, columns, is_caught)| Wrap::Negative { rows, columns, is_caught });
        let one_way = Edge::ALL.map(|edge| Wrap::Over { edge, both_ways: false });
        let rings = [Edge::Top, Edge::Left].map(|edge| Wrap::Over { edge, both_ways: true });
        let flat = [false, true].map(|downwards| Wrap::NextRow { downwards });
        negative.into_iter().chain(one_way).chain(rings).chain(flat)
    }
}

impl StaleList {
    fn all() -> impl Iterator<Item = StaleList> {
        let mut lists = Vec::new();
        for emptied_if_popped in [Some(true), Some(false), None] {
            for emptied_each_round in [false, true] {
                for (gives_size, gives_cells) in [(true, true), (true, false), (false, true)] {
                    lists.push(StaleList {
                        emptied_if_popped,
                        emptied_each_round,
                        gives_size,
                        gives_cells,
                        holds_starts: true,
                        is_for_each_color: false,
                    });
                }
            }
        }
        let adds_up = |list: &StaleList| list.gives_size && list.emptied_if_popped != Some(false);
        for list in lists.clone().into_iter().filter(adds_up) {
            if !list.gives_cells {
                lists.push(StaleList { holds_starts: false, ..list });
            }
            if list.emptied_each_round {
                lists.push(StaleList { is_for_each_color: true, ..list });
            }
        }
        // Erasing a cell twice in one round does no harm.
        let is_harmless = |list: &StaleList| {
            list.emptied_if_popped == Some(false) && list.emptied_each_round && !list.gives_size
        };
        lists.into_iter().filter(move |list| !is_harmless(list))
    }
}

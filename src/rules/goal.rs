//! Puzzle goals, and when they are met.

use super::{Cell, Color};

/// Which puyos a goal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Selector {
    /// Coloured and nuisance puyos.
    All,
    /// Puyos of any colour.
    Colored,
    /// Nuisance, hard, point and sun puyos.
    Nuisance,
    /// Puyos of one colour.
    Color(Color),
}

impl Selector {
    #[inline]
    pub(crate) fn matches(self, cell: Cell) -> bool {
        match self {
            Selector::All => cell.color().is_some() || cell.is_nuisance(),
            Selector::Colored => cell.color().is_some(),
            Selector::Nuisance => cell.is_nuisance(),
            Selector::Color(color) => cell == Cell::Color(color),
        }
    }
}

/// What a [`Target`] counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// The rounds of one pair's chain.
    Chain,
    /// The colours popped in some one round.
    Colors,
    /// The selected puyos removed in some one round.
    Count(Selector),
    /// The selected groups popped in some one round.
    Places(Selector),
    /// The size of some one selected group that pops.
    Connected(Selector),
    /// The distinct colours popped by all pairs so far.
    TotalColors,
    /// The selected puyos removed by all pairs so far.
    TotalCount(Selector),
}

impl Measure {
    /// The puyos that it is about, if it lets one choose.
    pub const fn selector(self) -> Option<Selector> {
        match self {
            Measure::Chain | Measure::Colors | Measure::TotalColors => None,
            Measure::Count(of)
            | Measure::Places(of)
            | Measure::Connected(of)
            | Measure::TotalCount(of) => Some(of),
        }
    }
}

/// How a [`Measure`] is compared with a target's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// A 5-chain fails "chain 4".
    Exactly,
    /// A 5-chain meets "chain 4+".
    AtLeast,
}

/// A number to reach, such as "a chain of at least 5".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Target {
    /// What is counted.
    pub measure: Measure,
    /// How it is compared with `n`.
    pub comparison: Comparison,
    /// The number.
    pub n: u16,
}

impl Target {
    /// The target that `measure` be exactly, or at least, `n`.
    pub const fn new(measure: Measure, comparison: Comparison, n: u16) -> Target {
        Target { measure, comparison, n }
    }

    #[inline]
    fn accepts(self, value: usize) -> bool {
        match self.comparison {
            Comparison::Exactly => value == usize::from(self.n),
            Comparison::AtLeast => value >= usize::from(self.n),
        }
    }
}

/// What a puzzle asks for: a target, puyos to clear, or both.
///
/// ```
/// use puyochain::Goal;
///
/// let goal: Goal = "chain 5+ clear red".parse()?;
/// assert_eq!(goal.describe(), "Make a chain of at least 5 and clear all red puyos");
/// # Ok::<(), puyochain::GoalError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Goal {
    target: Option<Target>,
    clear: Option<Selector>,
}

impl Goal {
    /// The goal of reaching `target` with none of `clear` left. `None` if it would ask for nothing.
    pub fn new(target: Option<Target>, clear: Option<Selector>) -> Option<Goal> {
        (target.is_some() || clear.is_some()).then_some(Goal { target, clear })
    }

    /// The number to reach.
    pub const fn target(self) -> Option<Target> {
        self.target
    }

    /// The puyos of which none may remain.
    pub const fn clear(self) -> Option<Selector> {
        self.clear
    }

    /// The chain that meets it has at least so many rounds.
    pub(crate) fn fewest_rounds(self) -> usize {
        match self.target {
            Some(Target { measure: Measure::Chain, n, .. }) => n.into(),
            _ => 0,
        }
    }
}

/// What one round removed, as each engine reports it to a goal.
pub(crate) trait Removed {
    /// How many of the selected puyos disappeared.
    fn count(&self, of: Selector) -> usize;
    /// Calls `visit` with the size of each selected group that popped.
    fn group_sizes(&self, of: Selector, visit: impl FnMut(usize));
}

/// How far the pairs played so far have come towards a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct GoalProgress {
    /// What carries over from pair to pair: a bit for each colour popped, or the number of puyos
    /// removed.
    pub total: u16,
    rounds: u8,
    hit: bool,
}

impl GoalProgress {
    /// The progress with which the next pair starts.
    #[inline(always)]
    pub(crate) fn carried(self) -> GoalProgress {
        GoalProgress { total: self.total, ..GoalProgress::default() }
    }

    #[inline(always)]
    pub(crate) fn record(&mut self, goal: Goal, round: &impl Removed) {
        self.rounds = self.rounds.saturating_add(1);
        let Some(target) = goal.target else { return };
        match target.measure {
            Measure::Chain => {}
            Measure::Colors => {
                self.hit |= target.accepts(popped_colors(round).count_ones() as usize)
            }
            Measure::Count(of) => self.hit |= target.accepts(round.count(of)),
            Measure::Places(of) => {
                let mut places = 0;
                round.group_sizes(of, |_| places += 1);
                self.hit |= target.accepts(places);
            }
            Measure::Connected(of) => {
                round.group_sizes(of, |size| self.hit |= target.accepts(size))
            }
            Measure::TotalColors => self.total |= popped_colors(round),
            Measure::TotalCount(of) => {
                self.total = self.total.saturating_add(round.count(of) as u16)
            }
        }
    }

    /// Whether the goal holds once a pair's chain is over. `remains` tells whether the board still
    /// has such puyos.
    #[inline(always)]
    pub(crate) fn meets(self, goal: Goal, remains: impl FnOnce(Selector) -> bool) -> bool {
        let reached = goal.target.is_none_or(|target| match target.measure {
            Measure::Chain => target.accepts(self.rounds.into()),
            Measure::TotalColors => target.accepts(self.total.count_ones() as usize),
            Measure::TotalCount(_) => target.accepts(self.total.into()),
            Measure::Colors | Measure::Count(_) | Measure::Places(_) | Measure::Connected(_) => {
                self.hit
            }
        });
        reached && !goal.clear.is_some_and(remains)
    }
}

/// A bit for each colour that popped.
#[inline(always)]
fn popped_colors(round: &impl Removed) -> u16 {
    let mut colors = 0;
    for color in Color::ALL {
        colors |= u16::from(round.count(Selector::Color(color)) > 0) << color as usize;
    }
    colors
}

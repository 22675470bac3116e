//! One plain reason for or against a move, from facts on the board.

use std::fmt;

use serde::Serialize;

use super::aim::MAIN;
use super::forms::Layout;
use crate::bot::{Evaluation, potentials};
use crate::rules::{COLUMNS, DEATH};
use crate::{Bitboard, CellSet, Color};

/// What a move does. It prints as an English phrase, such as "buries the trigger".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[allow(missing_docs, reason = "each one's phrase says what it is")]
#[non_exhaustive]
pub enum Reason {
    Dies,
    AllClear,
    Fires { rounds: usize },
    FiresEarly { rounds: usize },
    FiresPart { rounds: usize, of: usize },
    MakesRoom { color: Color, count: usize },
    PopsNeeded { color: Color, count: usize },
    PopsUseful { color: Color, count: usize },
    Book,
    CompletesForm,
    BuildsForm,
    Lengthens { rounds: usize },
    Prepares { rounds: usize },
    Joins { color: Color, count: usize },
    KeepsTrigger,
    Waits,
    BuriesTrigger,
    Shortens { from: usize, to: usize },
    BlocksForm,
    HoldsFire { rounds: usize },
    Towers { column: usize },
    Covers { color: Color, count: usize },
    Splits,
    Scatters,
    FallsShort { rounds: usize, of: usize },
    Hinders,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let phrase = match *self {
            Reason::Dies => "loses the game".into(),
            Reason::AllClear => "clears the board".into(),
            Reason::Fires { rounds } => format!("fires {}", chain(rounds)),
            Reason::FiresEarly { rounds } => format!("fires {} too early", chain(rounds)),
            Reason::FiresPart { rounds, of } => {
                format!("fires only {rounds} rounds of {}", chain(of))
            }
            Reason::MakesRoom { color, count } => {
                format!("pops {} to make room", puyos(color, count))
            }
            Reason::PopsNeeded { color, count } => {
                format!("pops {} that the chain needed", puyos(color, count))
            }
            Reason::PopsUseful { color, count } => {
                format!("pops {} that could have been a round", puyos(color, count))
            }
            Reason::Book => "follows the opening book".into(),
            Reason::CompletesForm => "completes the form".into(),
            Reason::BuildsForm => "adds to the form".into(),
            Reason::Lengthens { rounds } => format!("lengthens the chain to {rounds} rounds"),
            Reason::Prepares { rounds } => format!("prepares {}", chain(rounds)),
            Reason::Joins { color, count } => format!("joins {}", puyos(color, count)),
            Reason::KeepsTrigger => "keeps the trigger open".into(),
            Reason::Waits => "lays the pair down for later".into(),
            Reason::BuriesTrigger => "buries the trigger".into(),
            Reason::Shortens { from, to } => format!("cuts the chain from {from} rounds to {to}"),
            Reason::BlocksForm => "blocks the form".into(),
            Reason::HoldsFire { rounds } => format!("passes up {}", chain(rounds)),
            Reason::Towers { column } => format!("piles column {column} too high"),
            Reason::Covers { color, count } => format!("shuts in {}", puyos(color, count)),
            Reason::Splits => "splits the pair".into(),
            Reason::Scatters => "joins no puyo to its colour".into(),
            Reason::FallsShort { rounds, of } => {
                format!("leads to {} where {} was in reach", chain(rounds), chain(of))
            }
            Reason::Hinders => "leaves less to build on".into(),
        };
        f.write_str(&phrase)
    }
}

fn chain(rounds: usize) -> String {
    format!("{} {rounds}-chain", if matches!(rounds, 8 | 11 | 18) { "an" } else { "a" })
}

fn puyos(color: Color, count: usize) -> String {
    const WORDS: [&str; 8] = ["two", "three", "four", "five", "six", "seven", "eight", "nine"];
    let word = WORDS.get(count.wrapping_sub(2)).map_or(count.to_string(), |&word| word.to_owned());
    format!("{word} {}s", color.name())
}

/// What is known of one move.
pub(super) struct Facts<'a> {
    pub before: Bitboard,
    /// As the pair lands, and once its chain is over.
    pub landed: Bitboard,
    pub after: Bitboard,
    pub is_fatal: bool,
    pub is_book: bool,
    pub form: Option<&'a Layout>,
    /// The rounds that it fires, and those of its plan.
    pub fires: usize,
    pub planned: usize,
}

impl Facts<'_> {
    /// The chief thing to say for the move, or against it if it is worse than `better`.
    pub fn reason(&self, better: Option<&Facts>) -> Reason {
        let chains = potentials(&[self.before, self.after]);
        let (had, has) = (chains[0], chains[1]);
        match better {
            _ if self.is_fatal => Reason::Dies,
            _ if self.fires > 0 => self.of_pop(had.chain, has.chain, better.is_some()),
            None => self.merit(had, has.chain),
            Some(better) => self.fault(had, has.chain, better),
        }
    }

    /// Whether it fires or buries a half-built chain that the `better` move builds on.
    pub fn throws_away_its_chain(&self, better: &Facts) -> bool {
        const BEGUN: usize = 3;
        let had = potentials(&[self.before])[0].chain;
        let is_buried = self.fires == 0 && had > BEGUN && 2 * self.planned <= had;
        better.fires == 0 && (self.fires >= BEGUN || (is_buried && better.planned >= had))
    }

    /// Whether it is an all clear in the first few moves, which players take.
    pub fn clears_an_opening(&self) -> bool {
        self.after == Bitboard::EMPTY && self.fires <= 2
    }

    fn of_pop(&self, had: usize, has: usize, is_poor: bool) -> Reason {
        let largest = self.landed.groups().max_by_key(|(_, cells)| cells.len());
        match (self.fires, largest.map(|(color, cells)| (color, cells.len()))) {
            (1, _) if self.after == Bitboard::EMPTY => Reason::AllClear,
            (1, Some((color, count))) if !is_poor => Reason::MakesRoom { color, count },
            (1, Some((color, count))) if had > has.max(1) => Reason::PopsNeeded { color, count },
            (1, Some((color, count))) => Reason::PopsUseful { color, count },
            (rounds, _) if is_poor && had > rounds => Reason::FiresPart { rounds, of: had },
            (rounds, _) if is_poor => Reason::FiresEarly { rounds },
            (rounds, _) => Reason::Fires { rounds },
        }
    }

    fn merit(&self, had: Evaluation, has: usize) -> Reason {
        let joined = self.after.groups().filter(|&(_, cells)| self.is_joined(cells));
        let joined = joined.max_by_key(|(_, cells)| cells.len());
        match (self.lacking(&self.before), self.lacking(&self.after), joined) {
            _ if self.is_book => Reason::Book,
            (Some(1..), Some(0), _) => Reason::CompletesForm,
            (Some(before), Some(after), _) if after < before => Reason::BuildsForm,
            _ if has > had.chain.max(1) && has + 1 >= self.planned => {
                Reason::Lengthens { rounds: has }
            }
            _ if self.planned > had.chain.max(1) => Reason::Prepares { rounds: self.planned },
            (.., Some((color, cells))) => Reason::Joins { color, count: cells.len() },
            _ if has >= had.chain.max(2) => Reason::KeepsTrigger,
            _ => self.harm_to_chain(had, has).unwrap_or(Reason::Waits),
        }
    }

    fn fault(&self, had: Evaluation, has: usize, better: &Facts) -> Reason {
        let is_blocked =
            self.lacking(&self.before).is_some() && self.lacking(&self.after).is_none();
        let rows = || self.placed().map(|spot| spot.row);
        let is_split = self.placed().next().map(|spot| spot.column)
            != self.placed().last().map(|spot| spot.column)
            && rows().min() != rows().max();
        let is_scattered = !self.after.groups().any(|(_, cells)| self.is_joined(cells));
        let (rounds, of) = (self.planned, better.planned);
        let faults = [
            self.harm_to_chain(had, has),
            is_blocked.then_some(Reason::BlocksForm),
            (better.fires >= MAIN).then_some(Reason::HoldsFire { rounds: better.fires }),
            self.tower(),
            is_split.then_some(Reason::Splits),
            self.covered(),
            is_scattered.then_some(Reason::Scatters),
            (of > rounds && rounds > 0).then_some(Reason::FallsShort { rounds, of }),
        ];
        faults.into_iter().flatten().next().unwrap_or(Reason::Hinders)
    }

    fn harm_to_chain(&self, had: Evaluation, has: usize) -> Option<Reason> {
        let trigger = had.trigger.filter(|_| had.chain > has.max(1))?;
        let fired = trigger.dropped_on(self.before);
        let (_, group) = fired.groups().max_by_key(|(_, cells)| cells.len())?;
        let is_buried = !((group | group.neighbors()) & self.placed()).is_empty()
            && !trigger.dropped_on(self.after).pops();
        Some(if is_buried {
            Reason::BuriesTrigger
        } else {
            Reason::Shortens { from: had.chain, to: has }
        })
    }

    /// A column that the move leaves far over its neighbours, or near the top in the middle.
    fn tower(&self) -> Option<Reason> {
        const STEEP: usize = 4;
        let heights = self.after.heights();
        let is_high = |&column: &usize| {
            let mut beside = (0..COLUMNS).filter(|other| other.abs_diff(column) == 1);
            let is_steep = beside.all(|other| heights[column] >= heights[other] + STEEP);
            is_steep || (column == DEATH.column && heights[column] + 1 >= DEATH.row)
        };
        let column = self.placed().map(|spot| spot.column).find(is_high)?;
        Some(Reason::Towers { column: column + 1 })
    }

    /// The largest group of two or three that had air beside it, and now has none.
    fn covered(&self) -> Option<Reason> {
        let has_air =
            |cells: CellSet, board: &Bitboard| !(cells.neighbors() - board.filled()).is_empty();
        let shut_in = self.after.groups().filter(|&(_, cells)| {
            let is_old = (cells & self.placed()).is_empty();
            is_old
                && cells.len() > 1
                && has_air(cells, &self.before)
                && !has_air(cells, &self.after)
        });
        let (color, cells) = shut_in.max_by_key(|(_, cells)| cells.len())?;
        Some(Reason::Covers { color, count: cells.len() })
    }

    pub fn placed(&self) -> CellSet {
        self.landed.filled() - self.before.filled()
    }

    /// Whether a group has both old puyos and new ones.
    fn is_joined(&self, group: CellSet) -> bool {
        !(group & self.placed()).is_empty() && !(group - self.placed()).is_empty()
    }

    fn lacking(&self, board: &Bitboard) -> Option<usize> {
        self.form?.lacking(board)
    }
}

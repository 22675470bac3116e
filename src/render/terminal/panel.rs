//! One board, with a title, marked cells and notes.

use std::collections::BTreeMap;
use std::fmt;

use anstyle::{AnsiColor, Style};

use crate::{Board, Cell, Color, Fall, Round, Spot};

/// A cell is its letter between two spaces, or two signs.
pub(super) const CELL_WIDTH: usize = 3;

/// Why a cell stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// `[R]`: it pops.
    Popping,
    /// `(O)`: it disappears beside a pop.
    Cleared,
    /// `{H}`: it turns into nuisance.
    Softened,
    /// `<R>`: it was just placed, or is to be added.
    Added,
    /// `*R*`: it sets the chain off.
    Trigger,
    /// `:R:`: it is in the largest group of a board on which nothing pops.
    Largest,
    /// `r`, in lower case: a plan wants it there.
    Wanted,
}

impl Mark {
    /// What stands on each side of the letter.
    pub(super) const fn signs(self) -> [char; 2] {
        [['[', ']'], ['(', ')'], ['{', '}'], ['<', '>'], ['*', '*'], [':', ':'], [' ', ' ']]
            [self as usize]
    }

    pub(super) const fn meaning(self) -> &'static str {
        [
            "pops",
            "is cleared",
            "turns into nuisance",
            "is added",
            "is the trigger",
            "is in the largest group",
            "is still to come",
        ][self as usize]
    }
}

/// A board to draw, under a title and over some notes. Empty rows at the top are left out.
///
/// ```
/// use puyochain::Spot;
/// use puyochain::render::terminal::{Mark, Panel};
///
/// let board = "RRRRB.".parse()?;
/// let panel = Panel::new("Add two", &board)
///     .mark([Spot::new(4, 0)], Mark::Added)
///     .mark([Spot::new(3, 0)], Mark::Trigger)
///     .note("chain 1");
/// assert!(panel.to_string().contains("*R*"));
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    pub(in crate::render) title: String,
    pub(in crate::render) board: Board,
    pub(in crate::render) marks: BTreeMap<Spot, Mark>,
    pub(in crate::render) numbers: BTreeMap<Spot, usize>,
    pub(in crate::render) notes: Vec<String>,
    is_full_height: bool,
    falls: Vec<Fall>,
}

impl Panel {
    /// `board` under `title`. Control characters in titles and notes are dropped.
    pub fn new(title: impl fmt::Display, board: &Board) -> Panel {
        Panel {
            title: plain(title),
            board: board.clone(),
            marks: BTreeMap::new(),
            numbers: BTreeMap::new(),
            notes: Vec::new(),
            is_full_height: false,
            falls: Vec::new(),
        }
    }

    /// The board before `round`, with what the round removes or softens marked.
    pub fn of_round(title: impl fmt::Display, round: &Round) -> Panel {
        Panel { falls: round.falls().to_vec(), ..Panel::new(title, round.before()) }
            .mark(round.groups().iter().flat_map(|group| group.cells()).copied(), Mark::Popping)
            .mark(round.cleared().iter().copied(), Mark::Cleared)
            .mark(round.softened().iter().copied(), Mark::Softened)
    }

    /// Marks `spots`, in place of any earlier mark. Places off the board are ignored.
    pub fn mark(mut self, spots: impl IntoIterator<Item = Spot>, mark: Mark) -> Panel {
        let spots = spots.into_iter().filter(|&spot| self.board.get(spot).is_some());
        self.marks.extend(spots.map(|spot| (spot, mark)));
        self
    }

    /// Writes the round in which `spots` pop, from 1 to 99, after their letters.
    pub fn number(mut self, spots: impl IntoIterator<Item = Spot>, round: usize) -> Panel {
        let spots = spots.into_iter().filter(|&spot| self.board.get(spot).is_some());
        self.numbers.extend(spots.map(|spot| (spot, round.min(99))));
        self
    }

    /// Adds a line under the board.
    pub fn note(mut self, line: impl fmt::Display) -> Panel {
        self.notes.push(plain(line));
        self
    }

    /// Draws every row, hidden and empty ones too, so that the floor stays in place from panel to
    /// panel.
    #[doc(hidden)]
    pub fn full_height(self) -> Panel {
        Panel { is_full_height: true, ..self }
    }

    /// For the panel of a round, the frames that follow it: the gaps, then each row of the fall.
    #[doc(hidden)]
    pub fn motion(&self) -> Vec<Panel> {
        if !self.marks.values().any(|&mark| mark == Mark::Popping) {
            return Vec::new();
        }
        let mut popped = self.board.clone();
        for (&spot, mark) in &self.marks {
            match mark {
                Mark::Popping | Mark::Cleared => popped[spot] = Cell::Empty,
                Mark::Softened => popped[spot] = Cell::Nuisance,
                _ => {}
            }
        }
        let frame = |fallen: usize| {
            let mut board = popped.clone();
            self.falls.iter().for_each(|fall| board[fall.from] = Cell::Empty);
            for &Fall { from, to } in &self.falls {
                board[Spot::new(to.column, from.row.saturating_sub(fallen).max(to.row))] =
                    popped[from];
            }
            Panel { board, marks: BTreeMap::new(), falls: Vec::new(), ..self.clone() }
        };
        (0..=self.falls.iter().map(|fall| fall.from.row - fall.to.row).max().unwrap_or(0))
            .map(frame)
            .collect()
    }

    /// The rows to draw: up to one above the highest puyo.
    pub(super) fn rows(&self) -> usize {
        let size = self.board.size();
        let top = (0..size.columns()).map(|column| self.board.height(column)).max().unwrap_or(0);
        if self.is_full_height { size.rows() } else { (top + 1).min(size.visible_rows()).max(top) }
    }

    /// The lowest `rows` rows, top first, with a broken line under the hidden ones and a floor.
    pub(super) fn grid(&self, rows: usize) -> Vec<String> {
        let size = self.board.size();
        let rule = |sign: &str| paint(sign.repeat(size.columns()), Style::new().dimmed());
        let mut lines = Vec::new();
        for row in (0..rows.min(size.rows())).rev() {
            lines.push(
                (0..size.columns()).map(|column| self.cell(Spot::new(column, row))).collect(),
            );
            lines.extend((row == size.visible_rows()).then(|| rule(" ~ ")));
        }
        lines.push(rule("---"));
        lines
    }

    fn cell(&self, spot: Spot) -> String {
        let cell = self.board[spot];
        let style =
            if self.board.size().is_visible(spot) { style(cell) } else { style(cell).dimmed() };
        match self.marks.get(&spot) {
            mark @ (None | Some(Mark::Wanted)) => {
                let letter = cell.letter();
                let letter = if mark.is_some() { letter.to_ascii_lowercase() } else { letter };
                match self.numbers.get(&spot) {
                    None => format!(" {} ", paint(letter, style)),
                    Some(round) => paint(format!("{:>3}", format!("{letter}{round}")), style),
                }
            }
            Some(&mark) => {
                let [left, right] = mark.signs();
                let is_loud = matches!(mark, Mark::Popping | Mark::Trigger);
                paint(
                    format_args!("{left}{cell}{right}"),
                    if is_loud { style.invert() } else { style },
                )
            }
        }
    }
}

/// The panel alone.
impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::side_by_side(std::slice::from_ref(self), usize::MAX))
    }
}

fn plain(text: impl fmt::Display) -> String {
    text.to_string().replace(char::is_control, "")
}

pub(super) fn paint(text: impl fmt::Display, style: Style) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn paint_cell(cell: Cell) -> String {
    paint(cell, style(cell))
}

fn style(cell: Cell) -> Style {
    let color = match cell.color() {
        None if cell.is_empty() => return Style::new().dimmed(),
        None => return Style::new(),
        Some(Color::Red) => AnsiColor::BrightRed,
        Some(Color::Green) => AnsiColor::Green,
        Some(Color::Blue) => AnsiColor::BrightBlue,
        Some(Color::Yellow) => AnsiColor::Yellow,
        Some(Color::Purple) => AnsiColor::BrightMagenta,
    };
    color.on_default().bold()
}

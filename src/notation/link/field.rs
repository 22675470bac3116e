//! What the sites share: digits, tables of cells, packed boards and two-character steps.

use crate::notation::{Format, LeftOut, ReadError, WriteError, faults};
use crate::{Board, Cell, Goal, Position, Size, Spot, Step};

/// What follows a link's board.
pub(super) type Queue = (Vec<Step>, Option<Goal>);

/// Why two digits are no step.
pub(super) enum BadStep {
    Unknown,
    FeverPiece,
}

/// The 64 digits of a site: `0-9`, `a-z`, `A-Z` and two of its own.
#[derive(Clone, Copy)]
pub(super) struct Digits(pub [char; 2]);

impl Digits {
    fn all(self) -> impl Iterator<Item = char> {
        ('0'..='9').chain('a'..='z').chain('A'..='Z').chain(self.0)
    }

    pub(super) fn value(self, digit: char) -> Option<usize> {
        let after = |first: char, value: usize| Some(digit as usize - first as usize + value);
        match digit {
            '0'..='9' => after('0', 0),
            'a'..='z' => after('a', 10),
            'A'..='Z' => after('A', 36),
            _ => self.0.iter().position(|&own| own == digit).map(|index| 62 + index),
        }
    }

    /// `None` if a value is above 63.
    pub(super) fn write(self, values: impl IntoIterator<Item = usize>) -> Option<String> {
        values.into_iter().map(|value| self.all().nth(value)).collect()
    }

    /// Reads two digits a step. `step` tells what their values mean.
    pub(super) fn read_steps(
        self,
        text: &str,
        step: impl Fn(usize, usize) -> Result<Step, BadStep>,
    ) -> Result<Vec<Step>, ReadError> {
        let digits: Vec<char> = text.chars().collect();
        let read = |(digits, number): (&[char], usize)| {
            let values = || Some((self.value(digits[0])?, self.value(*digits.get(1)?)?));
            match values().ok_or(BadStep::Unknown).and_then(|(first, second)| step(first, second)) {
                Ok(step) => Ok(step),
                Err(BadStep::FeverPiece) => Err(faults::LINK_FEVER_PIECE.with(&[&number])),
                Err(BadStep::Unknown) => {
                    Err(faults::LINK_STEP.with(&[&number, &String::from_iter(digits)]))
                }
            }
        };
        digits.chunks(2).zip(1..).map(read).collect()
    }

    /// Writes two digits a step. If `values` has none for some drop, all drops are left out.
    pub(super) fn write_steps(
        self,
        position: &Position,
        values: fn(Step) -> Option<[usize; 2]>,
    ) -> (String, Option<LeftOut>) {
        let steps = position.steps().iter().copied();
        let holds_all = steps.clone().all(|step| values(step).is_some());
        let kept = steps.filter(|step| holds_all || matches!(step, Step::Pair(..)));
        (
            self.write(kept.filter_map(values).flatten()).unwrap_or_default(),
            (!holds_all).then_some(LeftOut::Drops),
        )
    }
}

/// A site's sign for each cell that it has, beside our letter for that cell.
#[derive(Clone, Copy)]
pub(super) struct Signs {
    pub theirs: &'static str,
    pub ours: &'static str,
}

impl Signs {
    pub(super) fn cell(self, sign: char) -> Result<Cell, ReadError> {
        let letter = self.theirs.chars().zip(self.ours.chars()).find(|&(known, _)| known == sign);
        letter
            .and_then(|(_, letter)| Cell::from_letter(letter))
            .ok_or_else(|| faults::LINK_CELL.with(&[&sign]))
    }

    /// Reads one sign a cell, up to the bottom right corner.
    pub(super) fn read(self, text: &str, size: Size) -> Result<Board, ReadError> {
        board(size, &text.chars().map(|sign| self.cell(sign)).collect::<Result<Vec<_>, _>>()?)
    }

    /// Writes one sign for every cell, top row first.
    pub(super) fn write(self, board: &Board, format: Format) -> Result<String, WriteError> {
        let sign = |spot: Spot| {
            let sign = self
                .ours
                .find(board[spot].letter())
                .and_then(|index| self.theirs.chars().nth(index));
            sign.ok_or(WriteError::Cell(format, board[spot], spot))
        };
        let size = board.size();
        size.spots().map(|spot| sign(Spot::new(spot.column, size.rows() - 1 - spot.row))).collect()
    }
}

/// The board that ends in `cells`: links leave out the empty cells at the start.
pub(super) fn board(size: Size, cells: &[Cell]) -> Result<Board, ReadError> {
    Board::from_bottom_cells(size, cells)
        .ok_or_else(|| faults::LINK_TOO_MANY_CELLS.with(&[&(size.columns() * size.rows())]))
}

pub(super) fn position(board: Board, (steps, goal): Queue) -> Result<Position, ReadError> {
    Position::new(board, steps, goal).map_err(|why| faults::LINK_QUEUE_TOO_LONG.with(&[&why]))
}

/// The cells of a packed board, in which one digit is `8 * left + right`.
const PACKED: &str = ".RGBYPO";

pub(super) fn unpack(digit: char, digits: Digits) -> Option<[Cell; 2]> {
    let cell = |code: usize| Cell::from_letter(PACKED.chars().nth(code)?);
    let value = digits.value(digit)?;
    Some([cell(value / 8)?, cell(value % 8)?])
}

pub(super) fn read_packed(text: &str, digits: Digits) -> Result<Board, ReadError> {
    let both = |digit: char| unpack(digit, digits).ok_or_else(|| faults::LINK_CELL.with(&[&digit]));
    board(Size::STANDARD, text.chars().map(both).collect::<Result<Vec<_>, _>>()?.as_flattened())
}

/// `None` if the board has a cell that needs the site's longer form.
pub(super) fn write_packed(board: &Board, digits: Digits) -> Option<String> {
    let codes = board
        .rows()
        .concat()
        .chars()
        .map(|letter| PACKED.find(letter))
        .collect::<Option<Vec<_>>>()?;
    digits.write(codes.chunks(2).map(|both| 8 * both[0] + both[1]).skip_while(|&value| value == 0))
}

/// The position's board, for a site that has one size.
pub(super) fn standard_board(position: &Position, format: Format) -> Result<&Board, WriteError> {
    let size = position.board().size();
    if size == Size::STANDARD { Ok(position.board()) } else { Err(WriteError::Size(format, size)) }
}

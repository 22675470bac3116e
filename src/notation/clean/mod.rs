//! The fast parser, for boards in the clean form: rows of six capitals or dots, ending in LF or
//! CRLF. `records` does the same for links and JSON lines.
//!
//! It takes only what the tolerant reader would take without a word, and stops at anything else.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod columns;
mod json;
mod links;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod records;
#[cfg(any(test, not(all(target_arch = "aarch64", target_endian = "little"))))]
mod scalar;
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
mod vector;

pub(crate) use records::{scan_records, starts_record};

use crate::rules::{COLUMNS, ROWS, VISIBLE_ROWS};
use crate::{Bitboard, Queues};

/// The bytes that a parser may look at for one board: twelve rows with CRLF.
const WINDOW: usize = VISIBLE_ROWS * (COLUMNS + 2);

/// What the tolerant reader knows where the fast one takes over.
#[derive(Clone, Copy)]
pub(crate) struct Start {
    /// The rows read as boards since the last blank line.
    pub unbroken_rows: u64,
    /// Leave a board with a floating puyo to the tolerant reader, which has a note to give.
    pub stop_at_floating: bool,
}

/// What the fast parser read.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub boards: Vec<Bitboard>,
    /// Each board's queue, unless no board has a move to play.
    pub queues: Queues,
    pub bytes: usize,
    pub lines: u64,
    pub unbroken_rows: u64,
}

impl Run {
    pub(crate) fn floats(&self) -> bool {
        !Bitboard::are_settled(&self.boards)
    }

    pub(crate) fn settle(&mut self) {
        self.boards.iter_mut().filter(|board| !board.is_settled()).for_each(Bitboard::settle);
    }
}

trait Parser {
    /// Reads twelve rows that start `STRIDE` bytes apart, and tells whether they were clean.
    /// Writing the board in place keeps it in vector registers, which returning it does not.
    fn twelve_rows<const STRIDE: usize>(window: &[u8; WINDOW], board: &mut Bitboard) -> bool;
}

const fn line_end(stride: usize) -> &'static [u8] {
    if stride == COLUMNS + 1 { b"\n" } else { b"\r\n" }
}

/// Reads clean boards from the start of `bytes` for as long as there are any.
pub(crate) fn scan(bytes: &[u8], start: Start) -> Run {
    // Looking for a floating puyo afterwards is cheaper than board by board, and only one is ever
    // looked for.
    let run = scan_fastest(bytes, Start { stop_at_floating: false, ..start });
    if start.stop_at_floating && run.floats() { scan_fastest(bytes, start) } else { run }
}

fn scan_fastest(bytes: &[u8], start: Start) -> Run {
    #[cfg(target_arch = "x86_64")]
    if let Some(run) = avx2::scan(bytes, start) {
        return run;
    }
    #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
    return scan_with::<neon::Neon>(bytes, start);
    #[cfg(not(all(target_arch = "aarch64", target_endian = "little")))]
    scan_with::<scalar::Scalar>(bytes, start)
}

#[inline(always)]
fn scan_with<P: Parser>(bytes: &[u8], start: Start) -> Run {
    match bytes.get(COLUMNS) {
        Some(b'\r') => scan_rows::<P, { COLUMNS + 2 }>(bytes, start),
        _ => scan_rows::<P, { COLUMNS + 1 }>(bytes, start),
    }
}

#[inline(always)]
fn scan_rows<P: Parser, const STRIDE: usize>(bytes: &[u8], start: Start) -> Run {
    /// Slots for boards are cleared so many at a time, so that a run that an odd line cuts short
    /// wastes little.
    const STRETCH: usize = 32;
    let blank = line_end(STRIDE);
    let (mut boards, mut count) = (Vec::new(), 0);
    let (mut rest, mut lines, mut unbroken_rows) = (bytes, 0, start.unbroken_rows);
    loop {
        if count == boards.len() {
            if count == STRETCH {
                boards.reserve(STRETCH + rest.len() / (VISIBLE_ROWS * STRIDE));
            }
            boards.resize(count + STRETCH, Bitboard::EMPTY);
        }
        let (board, mut rows) = (&mut boards[count], VISIBLE_ROWS);
        if !read::<P, STRIDE>(rest, board) {
            break;
        }
        let after = &rest[VISIBLE_ROWS * STRIDE..];
        if unbroken_rows == 0 && !after.starts_with(blank) {
            // The first board of a block is twelve rows only if another twelve follow; else it may
            // be thirteen. So may both, unless the first floor hangs over the next row.
            let is_thirteen = after.get(STRIDE..).is_some_and(|after| after.starts_with(blank));
            let mut further = Bitboard::EMPTY;
            if !read::<P, STRIDE>(if is_thirteen { &rest[STRIDE..] } else { after }, &mut further) {
                break;
            } else if is_thirteen {
                (*board, rows) = (stacked(*board, further), ROWS);
            } else if !hangs_over(&rest[(VISIBLE_ROWS - 1) * STRIDE..][..COLUMNS], after) {
                break;
            }
        }
        if start.stop_at_floating && !board.is_settled() {
            break;
        }
        count += 1;
        rest = &rest[rows * STRIDE..];
        lines += rows as u64;
        unbroken_rows += rows as u64;
        while let Some(after_blank) = rest.strip_prefix(blank) {
            (rest, lines, unbroken_rows) = (after_blank, lines + 1, 0);
        }
    }
    boards.truncate(count);
    if boards.capacity() > 2 * boards.len() {
        boards.shrink_to_fit();
    }
    Run { boards, queues: Queues::default(), bytes: bytes.len() - rest.len(), lines, unbroken_rows }
}

#[inline(always)]
fn read<P: Parser, const STRIDE: usize>(bytes: &[u8], board: &mut Bitboard) -> bool {
    match bytes.first_chunk() {
        Some(window) => P::twelve_rows::<STRIDE>(window, board),
        None => P::twelve_rows::<STRIDE>(&padded(bytes), board),
    }
}

#[cold]
fn hangs_over(row: &[u8], lower: &[u8]) -> bool {
    row.iter().zip(lower).any(|(&above, &below)| above != b'.' && below == b'.')
}

#[cold]
fn padded(bytes: &[u8]) -> [u8; WINDOW] {
    let mut window = [0; WINDOW];
    window[..bytes.len()].copy_from_slice(bytes);
    window
}

/// Thirteen rows, from their upper twelve and their lower twelve.
#[inline(always)]
fn stacked(upper: Bitboard, lower: Bitboard) -> Bitboard {
    Bitboard { planes: std::array::from_fn(|plane| upper.planes[plane] << 1 | lower.planes[plane]) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_vector_parser_agrees_with_the_scalar_one_for_every_byte_in_every_place() {
        let start = Start { unbroken_rows: 0, stop_at_floating: false };
        for end in ["\n", "\r\n"] {
            let rows = [".RGBYP", "OH.RGB", "YPOH.R", "GBYPOH", "R.G.B."].iter().cycle().take(12);
            let text = rows.map(|row| format!("{row}{end}")).collect::<String>()
                + end
                + "# padding past the window";
            assert_eq!(scan(text.as_bytes(), start).boards, [text.parse().unwrap()]);
            for (at, byte) in (0..WINDOW).flat_map(|at| (0..=255).map(move |byte| (at, byte))) {
                let mut bytes = text.clone().into_bytes();
                bytes[at] = byte;
                assert_eq!(
                    scan(&bytes, start),
                    scan_with::<scalar::Scalar>(&bytes, start),
                    "{byte} at {at}"
                );
            }
        }
    }
}

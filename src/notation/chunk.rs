//! Parsing a piece of an input before the pieces ahead of it, so that threads can share the work.
//!
//! A chunk guesses where its first board starts, and runs the fast parser from there. The reader
//! takes the result only if it arrives at that place with nothing half read, so a wrong guess
//! costs time and never a count.

use super::clean::{self, Run, Start};
use super::{ReadOptions, Settle};
use crate::rules::{COLUMNS, VISIBLE_ROWS};

/// A piece of an input, parsed as far as it can be alone. Any thread can make one, and the reader
/// takes them in order.
#[doc(hidden)]
#[derive(Debug)]
pub struct Chunk<'a> {
    pub(super) bytes: &'a [u8],
    /// The offset from which `run` was read.
    pub(super) start: usize,
    /// Whether rows are thought to go on there with no blank line. Records do not care.
    pub(super) is_unbroken: Option<bool>,
    pub(super) run: Run,
    pub(super) floats: bool,
    pub(super) settle: Settle,
}

impl<'a> Chunk<'a> {
    /// Parses `bytes`, which start `offset` bytes into an input that is read with `options`.
    pub fn new(bytes: &'a [u8], offset: u64, options: ReadOptions) -> Chunk<'a> {
        let settle = options.settle;
        let second_line = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
        let from = |unbroken_rows| Start { unbroken_rows, stop_at_floating: false };
        let (start, is_unbroken, mut run) = if clean::starts_record(&bytes[second_line..]) {
            (second_line, None, clean::scan_records(&bytes[second_line..], &[], from(0), settle))
        } else if let Some(start) = after_blank_line(bytes) {
            (start, Some(false), clean::scan(&bytes[start..], from(0)))
        } else {
            let line_end = if bytes[..second_line].ends_with(b"\r\n") { 2 } else { 1 };
            let board = (VISIBLE_ROWS * (COLUMNS + line_end)) as u64;
            let start = bytes.len().min((offset.next_multiple_of(board) - offset) as usize);
            (start, Some(true), clean::scan(&bytes[start..], from(1)))
        };
        if settle == Settle::Always {
            run.settle();
        }
        Chunk { bytes, start, is_unbroken, floats: run.floats(), run, settle }
    }
}

/// The offset after the first blank line, if that comes within two boards.
pub(super) fn after_blank_line(bytes: &[u8]) -> Option<usize> {
    let near = &bytes[..bytes.len().min(256)];
    memchr::memchr_iter(b'\n', near).find_map(|end| match &near[end + 1..] {
        [b'\n', ..] => Some(end + 2),
        [b'\r', b'\n', ..] => Some(end + 3),
        _ => None,
    })
}

//! Clean lines that each hold a position: links and JSON. Only what a count needs is kept.

use super::{Run, Start, json, links};
use crate::notation::Settle;
use crate::notation::lines::MAX_LINE;
use crate::{Bitboard, Step};

/// What one line holds, and the bytes after its end.
pub(super) struct Record<'a, 'b> {
    pub board: Bitboard,
    pub steps: &'b [Step],
    pub after: &'a [u8],
}

/// Whether the line that `bytes` start with may be a record. If so, it is not the rest of a link.
pub(crate) fn starts_record(bytes: &[u8]) -> bool {
    bytes.starts_with(b"https://") || bytes.starts_with(b"http://") || bytes.starts_with(b"{\"")
}

/// Reads records from the start of `bytes` for as long as there are any. `next` follows `bytes`.
pub(crate) fn scan_records(bytes: &[u8], next: &[u8], start: Start, settle: Settle) -> Run {
    /// The lines after which a run is taken to be a long one.
    const SAMPLE: usize = 256;
    let (mut run, mut rest) = (Run::default(), bytes);
    let (mut json, mut links) = (json::Lines::default(), links::Lines::default());
    loop {
        let is_link = !rest.starts_with(b"{");
        let record = if is_link { links.read(rest) } else { json.read(rest) };
        let Some(Record { mut board, steps, after }) = record else { break };
        if is_link && !starts_record(if after.is_empty() { next } else { after }) {
            break;
        }
        let mut pairs = steps.iter().filter(|step| matches!(step, Step::Pair(..)));
        let has_move = matches!(pairs.next(), Some(Step::Pair(_, Some(_))));
        if !board.is_settled() {
            if has_move || settle == Settle::Always || is_link && settle == Settle::Links {
                board.settle();
            } else if start.stop_at_floating {
                break;
            }
        }
        if has_move {
            run.queues.pad(run.boards.len());
            run.queues.push(steps);
        }
        run.boards.push(board);
        rest = after;
        if run.boards.len() == SAMPLE {
            // A little more than the lines that are left, if they are like these.
            let more = (SAMPLE + SAMPLE / 8) * rest.len() / (bytes.len() - rest.len());
            run.boards.reserve(more);
            run.queues.reserve(more);
        }
    }
    if !run.queues.is_empty() {
        run.queues.pad(run.boards.len());
    }
    Run { bytes: bytes.len() - rest.len(), lines: run.boards.len() as u64, ..run }
}

/// The first line, if it ends in LF or CRLF, and what follows it.
pub(super) fn split_line(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let (line, end) =
        bytes.split_at(memchr::memchr2(b'\n', b'\r', bytes).filter(|&end| end <= MAX_LINE)?);
    Some((line, past_line_end(end)?))
}

pub(super) fn past_line_end(bytes: &[u8]) -> Option<&[u8]> {
    bytes.strip_prefix(b"\r").unwrap_or(bytes).strip_prefix(b"\n")
}

//! Splitting a stream at LF, CRLF or CR, with a limit on a line's length.

use std::borrow::Cow;

pub(super) const MAX_LINE: usize = 64 * 1024;

pub(super) enum RawLine<'a> {
    Whole(&'a [u8]),
    /// Said as soon as the limit is passed. The rest of the line is dropped.
    TooLong,
}

#[derive(Debug, Default)]
pub(super) struct Lines {
    /// The line so far.
    partial: Vec<u8>,
    /// `partial` was handed out, and is to be cleared.
    is_spent: bool,
    is_dropping: bool,
    /// The CRs since the last line. Before an LF they all belong to it, as in a file converted to
    /// CRLF twice.
    returns: usize,
}

impl Lines {
    pub(super) fn is_between_lines(&self) -> bool {
        (self.is_spent || self.partial.is_empty()) && !self.is_dropping && self.returns == 0
    }

    pub(super) fn is_within_a_line(&self) -> bool {
        !self.is_spent && !self.partial.is_empty()
    }

    /// Takes bytes off the front of `input`, up to the end of a line at most, and returns that line
    /// if it is complete.
    pub(super) fn next<'a>(&'a mut self, input: &mut &[u8]) -> Option<RawLine<'a>> {
        if std::mem::take(&mut self.is_spent) {
            self.partial.clear();
        }
        let first = *input.first()?;
        if self.returns > 0 {
            self.returns = match first {
                b'\r' => self.returns + 1,
                b'\n' => 0,
                _ => self.returns - 1,
            };
            if matches!(first, b'\r' | b'\n') {
                *input = &input[1..];
                return None;
            }
            return (self.returns > 0).then_some(RawLine::Whole(&[]));
        }

        let end = memchr::memchr2(b'\n', b'\r', input);
        let text = &input[..end.unwrap_or(input.len())];
        self.returns = usize::from(end.is_some_and(|end| input[end] == b'\r'));
        *input = &input[end.map_or(input.len(), |end| end + 1)..];
        if self.is_dropping || self.partial.len() + text.len() > MAX_LINE {
            self.partial.clear();
            let was_dropping = std::mem::replace(&mut self.is_dropping, end.is_none());
            return (!was_dropping).then_some(RawLine::TooLong);
        }
        self.partial.extend_from_slice(text);
        self.is_spent = end.is_some();
        self.is_spent.then_some(RawLine::Whole(&self.partial))
    }

    /// The last line, if it has no line end.
    pub(super) fn finish(&self) -> Option<RawLine<'_>> {
        self.is_within_a_line().then_some(RawLine::Whole(&self.partial))
    }
}

/// A line saved from a terminal, without the codes that coloured it.
pub(super) fn without_colors(line: &str) -> Cow<'_, str> {
    let Some((before, coded)) = line.split_once("\x1b[") else { return line.into() };
    let after_codes = coded.split("\x1b[").map(|piece| {
        let rest = piece.trim_start_matches(|sign: char| sign.is_ascii_digit() || sign == ';');
        rest.strip_prefix(['m', 'K', '~']).unwrap_or(piece)
    });
    [before].into_iter().chain(after_codes).collect::<String>().into()
}

//! The streaming reader: the fast parser where the input is clean, and the tolerant one elsewhere.

use super::chunk::{Chunk, after_blank_line};
use super::decode::Decoding;
use super::lines::{Lines, MAX_LINE, RawLine, without_colors};
use super::text::Assembler;
use super::{Item, ReadOptions, Settle, clean, faults, signature};

/// Reads any number of boards in constant memory, from bytes that may be cut anywhere.
///
/// ```
/// use puyochain::notation::{Item, ReadOptions, Reader};
///
/// let mut reader = Reader::new(ReadOptions::default());
/// let mut items = reader.feed(b"RRR");
/// items.extend(reader.feed(b"R..\n"));
/// items.extend(reader.finish());
/// assert!(matches!(&items[..], [Item::Position { position, line: 1 }] if position.board().chain().len() == 1));
/// ```
#[derive(Debug)]
pub struct Reader {
    /// The first few bytes, which tell a file that is not text.
    head: Vec<u8>,
    decoding: Decoding,
    lines: Lines,
    assembler: Assembler,
    settle: Settle,
    /// Whether the caller takes chunks, and so wants no more of a position than its count needs.
    is_counting: bool,
    /// The last chunk's unfinished board, which the fast parser reads once the next completes it.
    tail: Vec<u8>,
}

impl Reader {
    /// A reader at the start of an input.
    pub fn new(options: ReadOptions) -> Reader {
        Reader::with(options, false)
    }

    /// A reader for a writer that may wait for each answer, as on a pipe.
    ///
    /// A whole board ends at its blank line, however the bytes are cut, so key lines must touch
    /// their rows. Call [`pause`](Reader::pause) whenever no more input is ready.
    #[doc(hidden)]
    pub fn dialogue(options: ReadOptions) -> Reader {
        Reader::with(options, true)
    }

    fn with(options: ReadOptions, is_dialogue: bool) -> Reader {
        Reader {
            head: Vec::new(),
            decoding: Decoding::default(),
            lines: Lines::default(),
            assembler: Assembler::new(options, is_dialogue),
            settle: options.settle,
            is_counting: false,
            tail: Vec::new(),
        }
    }

    /// Takes the next bytes of the input, and returns what they complete.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Item> {
        self.read_tail(&[], &[]);
        self.read(bytes, &[]);
        self.assembler.take_items()
    }

    /// As [`feed`](Reader::feed), with most of the work done beforehand, for a caller that counts.
    ///
    /// From now on links and JSON lines may come as [`Item::Boards`] and [`Item::Games`], without
    /// their goals, and without a queue that has no move to play.
    #[doc(hidden)]
    pub fn feed_chunk(&mut self, chunk: Chunk<'_>) -> Vec<Item> {
        const LONGEST_TAIL: usize = 1024;
        self.is_counting = true;
        if chunk.run.boards.is_empty() {
            return self.feed(chunk.bytes);
        }
        let (head, mut rest) = chunk.bytes.split_at(chunk.start);
        self.read_tail(head, rest);
        if let Some(run) = self.adopt(chunk) {
            rest = &rest[run.bytes..];
            self.assembler.clean_run(run);
            if rest.len() <= LONGEST_TAIL && after_blank_line(rest).is_none() {
                self.tail.extend(std::mem::take(&mut rest));
            }
        }
        self.read(rest, &[]);
        self.assembler.take_items()
    }

    /// Tells the reader that no more input is ready, and its writer may be waiting for an answer.
    ///
    /// The first board is otherwise held back, in case `pairs:` or `goal:` follow its blank line,
    /// and a link in case the next line is the rest of it.
    #[doc(hidden)]
    pub fn pause(&mut self) -> Vec<Item> {
        if self.tail.ends_with(b"\n") {
            self.read_tail(&[], &[]);
        }
        if self.decoding.holds_a_line() {
            let text = self.decoding.flush(false);
            self.read_text(&text, &[]);
        }
        if self.tail.is_empty() && !self.lines.is_within_a_line() {
            self.assembler.pause();
        }
        self.assembler.take_items()
    }

    /// Whether the input has been refused as a whole, so that there is no use in feeding more.
    ///
    /// That happens to a picture or a document, and after 2 MiB that hold no board.
    pub fn has_given_up(&self) -> bool {
        self.assembler.has_given_up
    }

    /// Ends the input, and returns what was left. An input with no board gives an error.
    pub fn finish(mut self) -> Vec<Item> {
        self.read_tail(&[], &[]);
        let text = self.decoding.flush(true);
        self.read_text(&text, &[]);
        if !self.has_given_up() {
            self.lines.finish().into_iter().for_each(|line| take(&mut self.assembler, line));
            self.assembler.finish();
        }
        self.assembler.take_items()
    }

    /// The chunk's run, if the reader stands where the chunk thought that it would.
    fn adopt(&mut self, chunk: Chunk<'_>) -> Option<clean::Run> {
        let Chunk { is_unbroken, mut run, floats, settle, .. } = chunk;
        let start =
            self.decoding.passes_ascii().then(|| self.clean_start(is_unbroken.is_none()))??;
        let is_misplaced = is_unbroken.is_some_and(|guess| guess != (start.unbroken_rows > 0));
        if is_misplaced || floats && start.stop_at_floating || settle != self.settle {
            return None;
        }
        // With no blank line in it, the run goes on from the rows before it.
        if run.unbroken_rows > run.lines {
            run.unbroken_rows = start.unbroken_rows + run.lines;
        }
        Some(run)
    }

    fn read_tail(&mut self, more: &[u8], next: &[u8]) {
        let mut bytes = std::mem::take(&mut self.tail);
        bytes.extend(more);
        self.read(&bytes, next);
    }

    /// `next` is what is known to follow `bytes`.
    fn read(&mut self, bytes: &[u8], next: &[u8]) {
        if self.head.len() < signature::LENGTH {
            self.head.extend(bytes.iter().take(signature::LENGTH));
            signature::refusal(&self.head).into_iter().for_each(|why| self.assembler.give_up(why));
        }
        let text = self.decoding.feed(bytes);
        self.read_text(&text, if self.decoding.passes_ascii() { next } else { &[] });
    }

    fn read_text(&mut self, mut bytes: &[u8], next: &[u8]) {
        while !bytes.is_empty() && !self.has_given_up() {
            let is_record = self.is_counting && clean::starts_record(bytes);
            if let Some(start) = self.clean_start(is_record) {
                let mut run = match is_record {
                    true => clean::scan_records(bytes, next, start, self.settle),
                    false => clean::scan(bytes, start),
                };
                if self.settle == Settle::Always {
                    run.settle();
                }
                bytes = &bytes[run.bytes..];
                self.assembler.clean_run(run);
            }
            let length = bytes.len();
            if let Some(line) = self.lines.next(&mut bytes) {
                take(&mut self.assembler, line);
            }
            self.assembler.count_bytes(length - bytes.len());
        }
    }

    fn clean_start(&mut self, is_record: bool) -> Option<clean::Start> {
        let may_start = self.lines.is_between_lines() && !self.has_given_up();
        may_start.then(|| self.assembler.clean_start(is_record))?
    }
}

fn take(assembler: &mut Assembler, line: RawLine<'_>) {
    match line {
        RawLine::Whole(text) => assembler.line(&without_colors(&String::from_utf8_lossy(text))),
        RawLine::TooLong => assembler.refuse_line(faults::LINE_TOO_LONG.with(&[&(MAX_LINE >> 10)])),
    }
}

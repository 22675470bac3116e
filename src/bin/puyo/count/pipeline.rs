//! Reading, counting and printing on several threads, in the input's order and in constant memory.
//!
//! Each thread takes one chunk through every stage, so the chunk stays in that core's cache.
//! Any number of threads read a file, parse and count at once. Only two short stages take one
//! chunk at a time, in order: joining it to the chunk before, and printing. So does reading a pipe.
//!
//! `Threads::in_order` does not fit: it has no ordered stage within a job, and after a bad board it
//! would wait for a thread that is blocked on the pipe.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Context;
use puyochain::Bitboard;
use puyochain::notation::{Chunk, Item, ReadOptions};

use super::shared_file::SharedFile;
use crate::input::{Input, Parser, Source};
use crate::threads::{Threads, lock};

/// Thousands of boards, yet within a core's own cache.
const CHUNK: usize = 384 * 1024;
/// A chunk's buffer starts on a page. An allocator's starts a few bytes into one, and there a Zen 3
/// copies from a file five times as slowly.
const PAGE: usize = 4096;
/// One board should cost the process next to nothing, so reads are small and no thread starts
/// before this much.
const SHORT_INPUT: usize = 32 * 1024;

struct Pipeline<Work, Print> {
    reading: Mutex<Reading>,
    options: ReadOptions,
    parser: InOrder<Parser>,
    work: Work,
    /// The printer, and its first error.
    printer: InOrder<(Print, anyhow::Result<()>)>,
}

struct Reading {
    source: Source,
    chunks: u64,
    bytes: u64,
}

/// A chunk's number, and the bytes before it.
#[derive(Clone, Copy)]
struct Place {
    chunk: u64,
    offset: u64,
}

impl Reading {
    fn claim(&mut self, length: usize) -> Place {
        let place = Place { chunk: self.chunks, offset: self.bytes };
        self.chunks += 1;
        self.bytes += length as u64;
        place
    }
}

/// Sends each chunk's items through `work`, and that through `print`, with the number of bytes read
/// so far.
/// `print`'s first error ends the run.
pub fn run<T>(
    input: Input,
    threads: Threads,
    work: impl Fn(Vec<Item>) -> T + Sync,
    print: impl FnMut(u64, T) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let pipeline = Pipeline {
        reading: Mutex::new(Reading { source: input.source, chunks: 0, bytes: 0 }),
        options: input.parser.options,
        parser: InOrder::new(input.parser),
        work,
        printer: InOrder::new((print, Ok(()))),
    };
    let mut buffer = vec![0; SHORT_INPUT];
    let mut has_more = true;
    while has_more && lock(&pipeline.reading).bytes < SHORT_INPUT as u64 {
        has_more = pipeline.step(&mut buffer);
    }
    if has_more {
        let unreadable = || format!("cannot read {}", input.name);
        let file = input.file.map(SharedFile::new).transpose().with_context(unreadable)?;
        let start = lock(&pipeline.reading).bytes;
        let drain = || {
            let mut memory = vec![0; CHUNK + PAGE];
            let page_start = memory.as_ptr().align_offset(PAGE);
            let buffer = &mut memory[page_start..][..CHUNK];
            let Some(file) = &file else {
                while pipeline.step(buffer) {}
                return;
            };
            loop {
                let place = lock(&pipeline.reading).claim(CHUNK);
                let bytes = file.read_at(place.offset - start, buffer).with_context(unreadable);
                let is_last = !bytes.as_ref().is_ok_and(|bytes| bytes.len() == CHUNK);
                if !pipeline.pass(place, bytes, is_last, None) || is_last {
                    break;
                }
            }
        };
        match threads.count() {
            1 => drain(),
            _ => _ = threads.pool()?.broadcast(|_| drain()),
        }
    }
    let (_, (_, result)) =
        pipeline.printer.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    result
}

impl<T, Work, Print> Pipeline<Work, Print>
where
    Work: Fn(Vec<Item>) -> T,
    Print: FnMut(u64, T) -> anyhow::Result<()>,
{
    /// Handles the next chunk of the stream, and tells whether to go on.
    fn step(&self, buffer: &mut [u8]) -> bool {
        let mut reading =
            soon(|| self.reading.try_lock().ok()).unwrap_or_else(|| lock(&self.reading));
        let Some(bytes) = reading.source.read(buffer) else { return false };
        let length = bytes.as_ref().map_or(0, |bytes| bytes.len());
        self.pass(reading.claim(length), bytes, length == 0, Some(reading))
    }

    /// Takes a chunk through the stages after reading, and tells whether to go on.
    fn pass(
        &self,
        Place { chunk, offset }: Place,
        bytes: anyhow::Result<&[u8]>,
        is_last: bool,
        held: Option<MutexGuard<'_, Reading>>,
    ) -> bool {
        let bytes_so_far = offset + bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        let parsed = bytes.map(|bytes| Chunk::new(bytes, offset, self.options));
        let mut wants_more = true;
        let items = self.parser.run(chunk, |parser| {
            let mut items = parser.parse_chunk(parsed?);
            wants_more = parser.wants_more();
            if is_last {
                items.extend(parser.parse(&[]));
            }
            anyhow::Ok(items)
        });
        // A pipe is held while this chunk may end the run: another thread could wait on it for
        // ever.
        let held = held.filter(|_| items.iter().flatten().any(may_fail));

        let done = items.map(&self.work);
        let goes_on = self.printer.run(chunk, |(print, result)| {
            if result.is_ok() {
                *result = done.and_then(|done| print(bytes_so_far, done));
            }
            result.is_ok() && wants_more
        });
        if let (false, Some(mut reading)) = (goes_on, held) {
            reading.source.close();
        }
        goes_on
    }
}

fn may_fail(item: &Item) -> bool {
    match item {
        Item::Error(_) | Item::Games { .. } => true,
        Item::Position { position, .. } => {
            !position.steps().is_empty() || Bitboard::try_from(position.board()).is_err()
        }
        _ => false,
    }
}

/// A value that chunks use one after another, by their numbers.
struct InOrder<T> {
    /// The chunk whose turn it is, and the value.
    state: Mutex<(u64, T)>,
    turn_moved: Condvar,
}

impl<T> InOrder<T> {
    fn new(value: T) -> InOrder<T> {
        InOrder { state: Mutex::new((0, value)), turn_moved: Condvar::new() }
    }

    fn run<R>(&self, chunk: u64, action: impl FnOnce(&mut T) -> R) -> R {
        let state = soon(|| self.state.try_lock().ok().filter(|state| state.0 == chunk))
            .unwrap_or_else(|| lock(&self.state));
        let mut state = self
            .turn_moved
            .wait_while(state, |state| state.0 != chunk)
            .unwrap_or_else(PoisonError::into_inner);
        let result = action(&mut state.1);
        state.0 += 1;
        self.turn_moved.notify_all();
        result
    }
}

/// Keeps trying for about as long as a stage takes: waking a sleeping thread would take longer.
fn soon<T>(attempt: impl Fn() -> Option<T>) -> Option<T> {
    const PATIENCE: Duration = Duration::from_micros(300);
    let start = Instant::now();
    loop {
        match attempt() {
            None if start.elapsed() < PATIENCE => std::thread::yield_now(),
            result => return result,
        }
    }
}

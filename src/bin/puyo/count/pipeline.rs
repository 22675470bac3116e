//! Reading, counting and printing on several threads, in the input's order and in constant memory.
//!
//! Each thread takes one chunk through every stage, so the chunk stays in that core's cache.
//! Reading, parsing and printing each admit one chunk at a time, in order; counting admits any number.

use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use puyochain::Bitboard;
use puyochain::notation::Item;

use crate::input::{Input, Parser, Source};
use crate::threads::{Threads, lock};

/// Thousands of boards, yet within a core's own cache.
const CHUNK: usize = 384 * 1024;
/// One board should cost the process next to nothing, so reads are small and no thread starts before this much.
const SHORT_INPUT: usize = 32 * 1024;

struct Pipeline<Work, Print> {
    reading: Mutex<Reading>,
    may_block: bool,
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

/// Sends each chunk's items through `work`, and that through `print`, with the number of bytes read so far.
/// `print`'s first error ends the run.
pub fn run<T>(
    input: Input,
    threads: Threads,
    work: impl Fn(Vec<Item>) -> T + Sync,
    print: impl FnMut(u64, T) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let pipeline = Pipeline {
        reading: Mutex::new(Reading { source: input.source, chunks: 0, bytes: 0 }),
        may_block: input.length.is_none(),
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
        let drain = || {
            let mut buffer = vec![0; CHUNK];
            while pipeline.step(&mut buffer) {}
        };
        match threads.count() {
            1 => drain(),
            _ => _ = threads.pool()?.broadcast(|_| drain()),
        }
    }
    let (_, (_, result)) = pipeline.printer.state.into_inner().unwrap_or_else(PoisonError::into_inner);
    result
}

impl<T, Work, Print> Pipeline<Work, Print>
where
    Work: Fn(Vec<Item>) -> T,
    Print: FnMut(u64, T) -> anyhow::Result<()>,
{
    /// Handles one chunk, and tells whether to go on.
    fn step(&self, buffer: &mut [u8]) -> bool {
        let mut reading = soon(|| self.reading.try_lock().ok()).unwrap_or_else(|| lock(&self.reading));
        let Some(bytes) = reading.source.read(buffer) else { return false };
        reading.bytes += bytes.as_ref().map_or(0, |bytes| bytes.len() as u64);
        let (chunk, bytes_so_far) = (reading.chunks, reading.bytes);
        reading.chunks += 1;

        // A pipe is held while this chunk may yet end the run: another thread could wait on it for ever.
        let held = self.may_block.then_some(reading);
        let items = self.parser.run(chunk, |parser| bytes.map(|bytes| parser.parse(bytes)));
        let held = held.filter(|_| items.iter().flatten().any(may_fail));

        let done = items.map(&self.work);
        let goes_on = self.printer.run(chunk, |(print, result)| {
            if result.is_ok() {
                *result = done.and_then(|done| print(bytes_so_far, done));
            }
            result.is_ok()
        });
        if let (false, Some(mut reading)) = (goes_on, held) {
            reading.source.close();
        }
        goes_on
    }
}

fn may_fail(item: &Item) -> bool {
    match item {
        Item::Error(_) => true,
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
        let state =
            soon(|| self.state.try_lock().ok().filter(|state| state.0 == chunk)).unwrap_or_else(|| lock(&self.state));
        let mut state =
            self.turn_moved.wait_while(state, |state| state.0 != chunk).unwrap_or_else(PoisonError::into_inner);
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

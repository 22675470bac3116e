//! Reading, counting and printing on several threads, in the input's order and in constant memory.
//!
//! Each thread reads and parses a chunk while it holds the input, counts it on its own, and then
//! waits for its turn to print. A chunk therefore stays in one core's cache from start to end.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use puyochain::notation::Item;

use crate::input::Input;
use crate::threads::Threads;

/// Thousands of boards, yet within a core's own cache.
const CHUNK: usize = 384 * 1024;
/// One board costs the process next to nothing, so the first read is small and no thread starts before this much.
const SHORT_INPUT: usize = 32 * 1024;

struct Pipeline<Work, Print> {
    source: Mutex<Source>,
    work: Work,
    sink: Mutex<Sink<Print>>,
    printed: Condvar,
}

struct Source {
    input: Input,
    chunks: u64,
    bytes: u64,
}

struct Sink<Print> {
    print: Print,
    chunks: u64,
    result: anyhow::Result<()>,
}

/// Sends each chunk's items through `work`, and that through `print`, with the number of bytes read so far.
/// `print`'s first error ends the run.
pub fn run<T>(
    input: Input,
    threads: Threads,
    work: impl Fn(Vec<Item>) -> T + Sync,
    print: impl FnMut(u64, T) -> anyhow::Result<()> + Send,
) -> anyhow::Result<()> {
    let may_block = input.length.is_none();
    let pipeline = Pipeline {
        source: Mutex::new(Source { input, chunks: 0, bytes: 0 }),
        work,
        sink: Mutex::new(Sink { print, chunks: 0, result: Ok(()) }),
        printed: Condvar::new(),
    };
    let mut buffer = vec![0; SHORT_INPUT];
    let mut has_more = true;
    while has_more && lock(&pipeline.source).bytes < SHORT_INPUT as u64 {
        has_more = pipeline.step(&mut buffer, may_block);
    }
    if has_more {
        let drain = || {
            let mut buffer = vec![0; CHUNK];
            while pipeline.step(&mut buffer, may_block) {}
        };
        match threads.count() {
            1 => drain(),
            _ => _ = threads.pool()?.broadcast(|_| drain()),
        }
    }
    pipeline.sink.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

impl<T, Work, Print> Pipeline<Work, Print>
where
    Work: Fn(Vec<Item>) -> T,
    Print: FnMut(u64, T) -> anyhow::Result<()>,
{
    /// Handles one chunk, and tells whether to go on.
    fn step(&self, buffer: &mut [u8], may_block: bool) -> bool {
        let mut source = lock(&self.source);
        let Some(chunk) = source.input.read(buffer).transpose() else { return false };
        let turn = source.chunks;
        source.chunks += 1;
        source.bytes += chunk.as_ref().map_or(0, |&(bytes, _)| bytes as u64);
        let bytes = source.bytes;
        // A chunk that may end the run keeps hold of a pipe: another thread would wait on it for ever.
        let may_end_run = chunk.as_ref().is_ok_and(|(_, items)| items.iter().any(may_fail));
        let mut held = (may_block && may_end_run).then_some(source);
        let done = chunk.map(|(_, items)| (self.work)(items));

        let waited = self.printed.wait_while(lock(&self.sink), |sink| sink.chunks != turn);
        let mut sink = waited.unwrap_or_else(PoisonError::into_inner);
        if sink.result.is_ok() {
            sink.result = done.and_then(|done| (sink.print)(bytes, done));
        }
        sink.chunks += 1;
        self.printed.notify_all();
        if let (Err(_), Some(source)) = (&sink.result, &mut held) {
            source.input.close();
        }
        sink.result.is_ok()
    }
}

fn may_fail(item: &Item) -> bool {
    match item {
        Item::Error(_) => true,
        Item::Position { position, .. } => {
            puyochain::Bitboard::try_from(position.board()).is_err() || position.pairs().next().is_some()
        }
        _ => false,
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

//! Running one child process within limits, and leaving nothing behind.
//!
//! Its input and outputs are files, so that it never waits for the judge and can open `/dev/stdin`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tempfile::{NamedTempFile, TempDir};

use super::limits::{Limits, MB};
use super::system::{self, Family, Strays};

pub const OUTPUT_LIMIT: u64 = MB;
const STDERR_KEPT: u64 = 16 * MB;
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// Where a process cannot be watched, the clock may run this many times its limit, as the machine may be busy.
const CLOCK_SLACK: u32 = 4;
/// Where it can, only a process that is stuck in the kernel should ever get this far.
const WATCHED_CLOCK_SLACK: u32 = 100;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn is_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Owns the temporary folder and the child processes. Dropping it removes both.
pub struct Supervisor {
    // Dropped first, so that nothing writes to the folder while it is removed.
    _strays: Strays,
    folder: TempDir,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

pub struct Finished {
    pub end: End,
    pub used: Limits,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

impl Supervisor {
    pub fn start() -> anyhow::Result<Supervisor> {
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed)).context("cannot watch for Ctrl-C")?;
        let folder = tempfile::Builder::new().prefix("puyo-judge-").tempdir();
        Ok(Supervisor { _strays: Strays::adopt(), folder: folder.context("cannot make a temporary folder")? })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// A file that holds `text`, ready to be read.
    pub fn input(&self, text: &str) -> anyhow::Result<File> {
        let write = || {
            let mut file = tempfile::tempfile_in(self.folder())?;
            file.write_all(text.as_bytes())?;
            file.rewind().map(|()| file)
        };
        write().context("cannot write to the temporary folder")
    }

    /// Runs `command` until it ends or passes a limit, and then ends whatever it has started.
    pub fn run(&self, mut command: Command, input: impl Into<Stdio>, limits: Limits) -> anyhow::Result<Finished> {
        let name = command.get_program().display().to_string();
        let run = || {
            let output = || tempfile::Builder::new().append(true).tempfile_in(self.folder());
            let (stdout, stderr) = (output()?, output()?);
            command.stdin(input).stdout(stdout.as_file().try_clone()?).stderr(stderr.as_file().try_clone()?);
            let (end, used) = watch(Family::spawn(command, limits.time)?, limits, &stdout, &stderr)?;
            let read = |file| if end == End::OutputLimit { Ok(Vec::new()) } else { std::fs::read(file) };
            io::Result::Ok(Finished { end, used, stdout: read(&stdout)?, stderr: read(&stderr)? })
        };
        let finished = run().with_context(|| format!("cannot run `{name}`"))?;
        ensure!(!is_interrupted(), "interrupted");
        Ok(finished)
    }
}

/// The time charged is processor time and sleep. Time spent waiting for a processor is the machine's, and is free.
fn watch(
    mut family: Family,
    limits: Limits,
    stdout: &NamedTempFile,
    stderr: &NamedTempFile,
) -> io::Result<(End, Limits)> {
    let length = |file: &NamedTempFile| file.as_file().metadata().map(|about| about.len());
    let is_within = |used: Limits| used.time <= limits.time && used.memory <= limits.memory;
    let (start, mut sampled) = (Instant::now(), Instant::now());
    let (mut used, mut asleep) = (Limits::default(), Duration::ZERO);
    while !family.has_ended()? && is_within(used) && length(stdout)? <= OUTPUT_LIMIT && !is_interrupted() {
        std::thread::sleep((start.elapsed() / 16).clamp(Duration::from_micros(150), SAMPLE_INTERVAL));
        if sampled.elapsed() < SAMPLE_INTERVAL {
            continue;
        }
        match system::sample(family.id()) {
            Some(sample) => {
                if sample.is_asleep {
                    // A long gap between samples is the judge's own wait.
                    asleep += sampled.elapsed().min(3 * SAMPLE_INTERVAL);
                }
                used.time = (sample.cpu + asleep).max(start.elapsed() / WATCHED_CLOCK_SLACK);
                used.memory = used.memory.max(sample.memory);
            }
            None => used.time = start.elapsed() / CLOCK_SLACK,
        }
        sampled = Instant::now();
        if length(stderr)? > STDERR_KEPT {
            // Any amount is allowed, but it need not be kept. If this fails, the time limit still bounds it.
            let _ = File::create(stderr);
        }
    }
    let (status, total) = family.finish()?;
    let used = Limits { time: used.time.max(total.time + asleep), memory: used.memory.max(total.memory) };
    let end = match () {
        () if used.memory > limits.memory => End::MemoryLimit,
        () if length(stdout)? > OUTPUT_LIMIT => End::OutputLimit,
        () if used.time > limits.time => End::TimeLimit,
        () => End::Exited(status),
    };
    Ok((end, used))
}

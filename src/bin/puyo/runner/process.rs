//! Running child processes within limits, and leaving nothing behind.
//!
//! Their outputs are files, so that they never wait for the judge. So is a board, which lets a
//! program open `/dev/stdin`.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tempfile::{NamedTempFile, TempDir};

use super::limits::{Limits, MB};
use super::system::{self, Family, Sample, Strays};
use crate::wording;

pub const OUTPUT_LIMIT: u64 = MB;
const STDERR_KEPT: u64 = 16 * MB;
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// The clock may run this many times the limit, as the machine may be busy. Where sleep can be
/// seen, only a process that is stuck in the kernel should ever get that far.
const CLOCK_SLACK: u32 = if system::SEES_SLEEP { 100 } else { 4 };

/// Owns the temporary folder and the child processes. Dropping it removes both.
pub struct Supervisor {
    // Dropped first, so that nothing writes to the folder while it is removed.
    _strays: Strays,
    folder: TempDir,
}

/// A process that was started. Dropping it ends it, and whatever it has started.
pub struct Running {
    family: Family,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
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

/// Adds up what a run uses. The time charged is processor time and sleep: time spent waiting for a
/// processor is the machine's, and is free.
#[derive(Default)]
pub struct Meter {
    pub used: Limits,
    /// The processor time that was spent before this run. The first sample tells, if it is unknown.
    cpu_before: Option<Duration>,
    clock: Duration,
    asleep: Duration,
}

impl Supervisor {
    pub fn start() -> anyhow::Result<Supervisor> {
        let folder = tempfile::Builder::new().prefix("puyo-judge-").tempdir();
        let folder = folder.with_context(|| {
            say!("cannot make a temporary folder", "임시 폴더를 만들 수 없습니다")
        })?;
        Ok(Supervisor { _strays: Strays::adopt(), folder })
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
        write().with_context(|| wording::cannot_write(self.folder()))
    }

    pub fn spawn(
        &self,
        mut command: Command,
        input: impl Into<Stdio>,
        limits: Limits,
    ) -> io::Result<Running> {
        let output = || tempfile::Builder::new().append(true).tempfile_in(self.folder());
        let (stdout, stderr) = (output()?, output()?);
        command
            .stdin(input)
            .stdout(stdout.as_file().try_clone()?)
            .stderr(stderr.as_file().try_clone()?);
        Ok(Running { family: Family::spawn(command, limits)?, stdout, stderr })
    }

    /// Runs `command` until it ends or passes a limit, and then ends whatever it has started.
    pub fn run(
        &self,
        command: Command,
        input: impl Into<Stdio>,
        limits: Limits,
    ) -> anyhow::Result<Finished> {
        let name = command.get_program().display().to_string();
        let finished =
            self.spawn(command, input, limits).and_then(|running| running.finish(limits));
        let finished = finished
            .with_context(|| say!("cannot run `{name}`", "`{name}`: 실행할 수 없습니다"))?;
        ensure!(!crate::interrupt::is_raised(), "interrupted");
        Ok(finished)
    }
}

impl Running {
    /// Waits until the process ends, passes a limit, or has printed something that `is_complete`.
    pub fn watch(
        &mut self,
        meter: &mut Meter,
        limits: Limits,
        mut is_complete: impl FnMut(&Running) -> io::Result<bool>,
    ) -> io::Result<()> {
        let (start, mut sampled) = (Instant::now(), Instant::now());
        while !crate::interrupt::is_raised()
            && !self.family.has_ended()?
            && self.excess(meter.used, limits)?.is_none()
        {
            std::thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_micros(150), SAMPLE_INTERVAL),
            );
            if is_complete(self)? {
                break;
            }
            if sampled.elapsed() >= SAMPLE_INTERVAL {
                meter.record(sampled.elapsed(), self.family.sample());
                sampled = Instant::now();
                if length(&self.stderr)? > STDERR_KEPT {
                    // Any amount is allowed. If this fails, the time limit still bounds it.
                    let _ = File::create(&self.stderr);
                }
            }
        }
        Ok(())
    }

    /// The limit that was passed, if any.
    pub fn excess(&self, used: Limits, limits: Limits) -> io::Result<Option<End>> {
        Ok(match () {
            () if used.memory > limits.memory => Some(End::MemoryLimit),
            () if self.output_length()? > OUTPUT_LIMIT => Some(End::OutputLimit),
            () if used.time > limits.time => Some(End::TimeLimit),
            () => None,
        })
    }

    pub fn output_length(&self) -> io::Result<u64> {
        length(&self.stdout)
    }

    /// What has been printed so far, unless that is beyond the limit.
    pub fn output(&self) -> io::Result<Vec<u8>> {
        if self.output_length()? > OUTPUT_LIMIT {
            Ok(Vec::new())
        } else {
            std::fs::read(&self.stdout)
        }
    }

    pub fn discard_output(&self) -> io::Result<()> {
        File::create(&self.stdout).map(drop)
    }

    fn finish(mut self, limits: Limits) -> io::Result<Finished> {
        let mut meter = Meter { cpu_before: Some(Duration::ZERO), ..Meter::default() };
        self.watch(&mut meter, limits, |_| Ok(false))?;
        let (status, total) = self.family.finish(limits)?;
        let time = meter.used.time.max(total.time + meter.asleep);
        let used = Limits { time, memory: meter.used.memory.max(total.memory) };
        let end = self.excess(used, limits)?.unwrap_or(End::Exited(status));
        Ok(Finished { end, used, stdout: self.output()?, stderr: std::fs::read(&self.stderr)? })
    }
}

impl Meter {
    fn record(&mut self, gap: Duration, sample: Option<Sample>) {
        // In a long gap the judge itself was waiting or stopped, and the program may have been too.
        let gap = gap.min(3 * SAMPLE_INTERVAL);
        self.clock += gap;
        self.used.time = self.used.time.max(self.clock / CLOCK_SLACK);
        let Some(sample) = sample else { return };
        if sample.is_asleep {
            self.asleep += gap;
        }
        let cpu = sample.cpu.saturating_sub(*self.cpu_before.get_or_insert(sample.cpu));
        self.used.time = self.used.time.max(cpu + self.asleep);
        self.used.memory = self.used.memory.max(sample.memory);
    }
}

fn length(file: &NamedTempFile) -> io::Result<u64> {
    Ok(file.as_file().metadata()?.len())
}

#[test]
fn a_long_stop_is_not_charged() {
    for sample in [None, Some(Sample { cpu: Duration::ZERO, memory: 0, is_asleep: true })] {
        let mut meter = Meter::default();
        meter.record(Duration::from_secs(3600), sample);
        assert!(meter.used.time < Duration::from_millis(50));
    }
}

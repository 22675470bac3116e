//! Running child processes within limits, and leaving nothing behind.
//!
//! Their outputs are files, so that they never wait for the judge. So is a board, which lets a
//! program open `/dev/stdin`.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use tempfile::{NamedTempFile, TempDir};

use super::installation;
use super::launch::{Launch, Role};
use super::limits::{Limits, MB};
use super::sandbox::{MOST_TASKS, Sandbox};
use super::scratch::Scratch;
use super::system::{self, Family, Sample, Strays};
use super::unfit::Unfit;

pub const OUTPUT_LIMIT: u64 = MB;
const STDERR_KEPT: u64 = 4 * MB;
const SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
/// The clock may run this many times the limit, as the machine may be busy. Where sleep can be
/// seen, only a process that is stuck in the kernel should ever get that far.
const CLOCK_SLACK: u32 = if system::SEES_SLEEP { 100 } else { 4 };
/// A tool that has slept this long waits for something that will not come.
const LONGEST_TOOL_SLEEP: Duration = Duration::from_secs(5);

/// Owns the temporary folder and the child processes. Dropping it removes both.
pub struct Supervisor<'a> {
    sandbox: Option<&'a Sandbox>,
    folder: PathBuf,
    // Dropped first, so that nothing writes to the folder while it is removed.
    _strays: Strays,
    _owner: TempDir,
}

/// A process that was started. Dropping it ends it, and whatever it has started.
pub struct Running {
    family: Family,
    pub scratch: Scratch,
    stdout: NamedTempFile,
    stderr: NamedTempFile,
    role: Role,
    /// The bytes that it may keep in files. `None` if it is not confined.
    room: Option<u64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    TaskLimit,
    FileLimit,
}

pub struct Finished {
    pub end: End,
    pub used: Limits,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    has_left_files: bool,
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
    tasks: usize,
    /// The bytes in its files.
    stored: u64,
}

impl<'a> Supervisor<'a> {
    pub fn start(sandbox: Option<&'a Sandbox>) -> anyhow::Result<Supervisor<'a>> {
        let owner = tempfile::Builder::new().prefix("puyo-judge-").tempdir();
        let owner = owner.map_err(Unfit::temporary_folder)?;
        let folder = installation::resolved(&std::path::absolute(owner.path())?);
        Ok(Supervisor { sandbox, folder, _strays: Strays::adopt(), _owner: owner })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn is_confined(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Writes a file in the temporary folder, and returns its whole path.
    pub fn write(
        &self,
        name: impl AsRef<Path>,
        bytes: impl AsRef<[u8]>,
    ) -> anyhow::Result<PathBuf> {
        let path = self.folder.join(name);
        let written = path.parent().map_or(Ok(()), std::fs::create_dir_all);
        match written.and_then(|()| std::fs::write(&path, bytes)) {
            Err(error) if is_full(&error) => Err(Unfit::temporary_folder(error).into()),
            written => written.with_context(|| crate::wording::cannot_write(&path)).map(|()| path),
        }
    }

    /// A file that holds `bytes`, ready to be read.
    pub fn input(&self, bytes: &[u8]) -> Result<File, Unfit> {
        let write = || {
            let mut file = tempfile::tempfile_in(self.folder())?;
            file.write_all(bytes)?;
            file.rewind().map(|()| file)
        };
        write().map_err(Unfit::temporary_folder)
    }

    pub fn spawn(&self, launch: &Launch, input: File, limits: Limits) -> anyhow::Result<Running> {
        let output = || tempfile::Builder::new().append(true).tempfile_in(self.folder());
        let prepare =
            || Ok((Scratch::new(self.folder(), launch.wants_devices)?, output()?, output()?));
        let (scratch, stdout, stderr) = prepare().map_err(Unfit::temporary_folder)?;
        let streams = [input, stdout.as_file().try_clone()?, stderr.as_file().try_clone()?];
        let sandbox = self.sandbox.filter(|_| launch.role != Role::Query);
        let launch = launch.completed(scratch.path.clone(), sandbox.is_some());
        let family = Family::spawn(&launch, streams, limits, sandbox)
            .with_context(|| cannot_run(&launch.words[0]))?;
        let room = sandbox.map(|_| 2 * launch.largest_file());
        Ok(Running { family, scratch, stdout, stderr, role: launch.role, room })
    }

    /// Runs a process until it ends or passes a limit, and then ends whatever it has started.
    pub fn run(&self, launch: &Launch, input: File, limits: Limits) -> anyhow::Result<Finished> {
        let mut running = self.spawn(launch, input, limits)?;
        let finished = running.finish(limits).with_context(|| cannot_run(&launch.words[0]))?;
        ensure!(!crate::interrupt::is_raised(), "interrupted");
        // This comes before the run's own files are removed, as they may be what filled the disk.
        self.check_disk(&finished, launch)?;
        Ok(finished)
    }

    /// A process that could not write must not be blamed for it.
    fn check_disk(&self, finished: &Finished, launch: &Launch) -> Result<(), Unfit> {
        let says =
            |words: &&str| memchr::memmem::find(&finished.stderr, words.as_bytes()).is_some();
        let needed = match finished.end {
            // Its word is not enough: a program can say anything.
            _ if ["No space left", "uota exceeded", "not enough space"].iter().any(says) => {
                launch.largest_file()
            }
            end if end.is_success() && !finished.stdout.is_empty() && !finished.has_left_files => {
                return Ok(());
            }
            _ => MB / 4,
        };
        let mut file = self.input(b"")?;
        io::copy(&mut io::repeat(1).take(needed), &mut file)
            .map(drop)
            .map_err(Unfit::temporary_folder)
    }
}

impl End {
    pub fn is_success(self) -> bool {
        matches!(self, End::Exited(status) if status.success())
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
            && self.excess(meter, limits)?.is_none()
        {
            std::thread::sleep(
                (start.elapsed() / 16).clamp(Duration::from_micros(150), SAMPLE_INTERVAL),
            );
            if is_complete(self)? {
                break;
            }
            if sampled.elapsed() >= SAMPLE_INTERVAL {
                let sample = self.family.sample();
                self.measure_files(meter, sample.as_ref().map_or(0, |sample| sample.unlinked));
                meter.record(sampled.elapsed(), sample);
                sampled = Instant::now();
            }
            if length(&self.stderr)? > STDERR_KEPT {
                // Any amount is allowed. If this fails, the time limit still bounds it.
                let _ = File::create(&self.stderr);
            }
        }
        Ok(())
    }

    /// The limit that was passed, if any.
    pub fn excess(&self, meter: &Meter, limits: Limits) -> io::Result<Option<End>> {
        let is_stuck = self.role != Role::Program && meter.asleep > LONGEST_TOOL_SLEEP;
        Ok(match () {
            () if self.room.is_some() && meter.tasks > MOST_TASKS => Some(End::TaskLimit),
            () if self.room.is_some_and(|room| meter.stored > room) => Some(End::FileLimit),
            () if meter.used.memory > limits.memory => Some(End::MemoryLimit),
            () if self.output_length()? > OUTPUT_LIMIT => Some(End::OutputLimit),
            () if meter.used.time > limits.time || is_stuck => Some(End::TimeLimit),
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

    /// What has been written to standard error so far, or lately.
    pub fn errors(&self) -> io::Result<Vec<u8>> {
        std::fs::read(&self.stderr)
    }

    pub fn discard_output(&self) -> io::Result<()> {
        File::create(&self.stdout).and(File::create(&self.stderr)).map(drop)
    }

    fn measure_files(&self, meter: &mut Meter, unlinked: u64) {
        let stored = self.scratch.size().map_or(u64::MAX, |bytes| bytes + unlinked);
        meter.stored = meter.stored.max(stored);
    }

    fn finish(&mut self, limits: Limits) -> io::Result<Finished> {
        let mut meter = Meter { cpu_before: Some(Duration::ZERO), ..Meter::default() };
        self.watch(&mut meter, limits, |_| Ok(false))?;
        let (status, total) = self.family.finish(limits)?;
        let time = meter.used.time.max(total.time + meter.asleep);
        meter.used = Limits { time, memory: meter.used.memory.max(total.memory) };
        let has_left_files = !self.scratch.is_untouched();
        if has_left_files {
            self.measure_files(&mut meter, 0);
        }
        let end = self.excess(&meter, limits)?.unwrap_or(End::Exited(status));
        let (stdout, stderr) = (self.output()?, self.errors()?);
        Ok(Finished { end, used: meter.used, stdout, stderr, has_left_files })
    }
}

impl Meter {
    fn record(&mut self, gap: Duration, sample: Option<Sample>) {
        // In a long gap the judge itself was waiting or stopped, and the program may have been too.
        let gap = gap.min(3 * SAMPLE_INTERVAL);
        self.clock += gap;
        self.used.time = self.used.time.max(self.clock / CLOCK_SLACK);
        let Some(sample) = sample else { return };
        self.tasks = self.tasks.max(sample.tasks);
        if sample.is_asleep {
            self.asleep += gap;
        }
        let cpu = sample.cpu.saturating_sub(*self.cpu_before.get_or_insert(sample.cpu));
        self.used.time = self.used.time.max(cpu + self.asleep);
        self.used.memory = self.used.memory.max(sample.memory);
    }
}

/// The two ends of a pipe.
pub fn pipe() -> io::Result<(File, io::PipeWriter)> {
    #[cfg(unix)]
    use std::os::fd::OwnedFd as Owned;
    #[cfg(windows)]
    use std::os::windows::io::OwnedHandle as Owned;
    io::pipe().map(|(reader, writer)| (Owned::from(reader).into(), writer))
}

pub fn cannot_run(executable: &std::ffi::OsStr) -> String {
    let name = executable.display();
    say!("cannot run `{name}`", "`{name}`: 실행할 수 없습니다")
}

fn is_full(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded)
}

fn length(file: &NamedTempFile) -> io::Result<u64> {
    Ok(file.as_file().metadata()?.len())
}

#[test]
fn a_long_stop_is_not_charged() {
    for sample in [None, Some(Sample { is_asleep: true, ..Sample::default() })] {
        let mut meter = Meter::default();
        meter.record(Duration::from_secs(3600), sample);
        assert!(meter.used.time < Duration::from_millis(50));
    }
}

//! A program that is ready to run.

use std::io::{Read, Write};

use super::crash::{self, Crash};
use super::denial;
use super::launch::Launch;
use super::limits::{Limits, Runtime};
use super::process::{self, End, Finished, Supervisor};
use super::source::SourceFile;
use super::text::{self, excerpt};

/// What runtimes say when they give up for want of memory, before the judge has seen it used.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "MemoryError", "heap out of memory", "memory allocation of"];

/// Dropping it removes every file and process of the program.
pub struct Built<'a> {
    pub runtime: Runtime,
    /// Its source, as far as that is known.
    pub source: String,
    /// What the compiler said, though it succeeded.
    pub warnings: String,
    pub(super) supervisor: Supervisor<'a>,
    pub(super) launches: Launches,
    /// Its files, each with the name that it has in the program's messages.
    pub(super) files: Vec<(String, SourceFile)>,
}

/// The ways to start a program.
#[derive(Default)]
pub struct Launches {
    pub cold: Launch,
    /// What starts a warm runtime for it.
    pub server: Option<Launch>,
    pub probe: Option<Probe>,
}

/// A C or C++ program fails in silence, so it is built again with `probe.c`, which speaks for it.
pub struct Probe {
    pub compile: Launch,
    pub run: Launch,
    /// Turns addresses into files and lines.
    pub locate: Option<Launch>,
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ending {
    /// Normally, with this on standard output.
    Printed(String),
    /// The text has the exit status and standard error.
    Crashed(String),
    TimeLimit,
    MemoryLimit,
    OutputLimit,
}

/// What a closer look at a failure shows.
#[derive(Default)]
pub struct Findings {
    pub crash: Option<Crash>,
    /// A sentence on what the sandbox denied it.
    pub denied: Option<String>,
    /// Whether a C++ function was seen to end without its `return`.
    pub lacks_return: bool,
}

impl Ending {
    /// Whether the program ended by itself.
    pub fn is_natural(&self) -> bool {
        matches!(self, Ending::Printed(_) | Ending::Crashed(_))
    }
}

impl Built<'_> {
    /// Runs it in a new process, and also tells what that used.
    pub fn run(&self, input: &[u8], limits: Limits) -> anyhow::Result<(Ending, Limits)> {
        let finished = self.finish(&self.launches.cold, input, limits)?;
        let ending = match finished.end {
            End::TimeLimit => Ending::TimeLimit,
            End::MemoryLimit => Ending::MemoryLimit,
            End::OutputLimit => Ending::OutputLimit,
            End::TaskLimit => Ending::Crashed(denial::tasks()),
            End::FileLimit => Ending::Crashed(denial::room()),
            End::Exited(status) if status.success() => Ending::Printed(excerpt(&finished.stdout)),
            End::Exited(status) => match excerpt(self.messages(&finished.stderr).as_bytes()) {
                errors if OUT_OF_MEMORY.iter().any(|words| errors.contains(words)) => {
                    Ending::MemoryLimit
                }
                errors => Ending::Crashed(format!("{status}\n{errors}")),
            },
        };
        Ok((ending, finished.used))
    }

    /// Whether the program ends without taking anything from its standard input.
    pub fn ignores(&self, input: &[u8], limits: Limits) -> anyhow::Result<bool> {
        // A pipe shows what is left.
        let (mut reader, mut writer) = process::pipe()?;
        writer.write_all(input)?;
        drop(writer);
        self.supervisor.run(&self.launches.cold, reader.try_clone()?, limits)?;
        Ok(reader.read(&mut vec![0; input.len()])? == input.len())
    }

    /// Runs it once more on an input on which it fails, to see where and why.
    pub fn examine(&self, input: &[u8], limits: Limits) -> anyhow::Result<Findings> {
        let finished = self.finish(&self.launches.cold, input, limits)?;
        let (mut ends, mut messages) = (vec![finished.end], self.messages(&finished.stderr));
        let (mut crash, mut lacks_return) =
            (crash::read(finished.end, &messages, &self.files), false);
        let may_lack_return = self.warnings.contains("[-Wreturn-type");
        if let Some(probe) = &self.launches.probe
            && (crash.is_some() || may_lack_return || denial::could_be_denied(&self.source))
            && let Some((end, told)) = self.probe(probe, input, limits)?
        {
            if let Some(crash) = &mut crash {
                crash.place = crash::read(end, &told, &self.files).and_then(|probed| probed.place);
            }
            lacks_return = may_lack_return && crash::is_trap(end);
            ends.push(end);
            messages += &format!("\n{told}");
        }
        let code = crash.as_ref().and_then(|crash| Some(&crash.place.as_ref()?.code[..]));
        // A program may have caught the error, and printed it.
        messages += &format!("\n{}\n{}", excerpt(&finished.stdout), code.unwrap_or_default());
        let denied = denial::read(&ends, &messages).filter(|_| self.supervisor.is_confined());
        Ok(Findings { crash, denied, lacks_return })
    }

    /// What the probe says of a run: the lines on the stack of its crash, and what it was denied.
    fn probe(
        &self,
        probe: &Probe,
        input: &[u8],
        limits: Limits,
    ) -> anyhow::Result<Option<(End, String)>> {
        if !self.finish(&probe.compile, b"", Limits::GENEROUS)?.end.is_success() {
            return Ok(None);
        }
        probe.run.make_executable()?;
        let finished = self.finish(&probe.run, input, limits)?;
        let messages = self.messages(&finished.stderr);
        let addresses = messages.lines().filter_map(|line| line.strip_prefix("stack address "));
        let addresses = addresses.take(100).collect::<Vec<_>>().join("\n");
        let lines = match probe.locate.as_ref().filter(|_| !addresses.is_empty()) {
            Some(locate) => self.finish(locate, addresses.as_bytes(), Limits::GENEROUS)?.stdout,
            None => Vec::new(),
        };
        Ok(Some((finished.end, self.messages(&lines) + &messages)))
    }

    fn finish(&self, launch: &Launch, input: &[u8], limits: Limits) -> anyhow::Result<Finished> {
        self.supervisor.run(launch, self.supervisor.input(input)?, limits)
    }

    fn messages(&self, bytes: &[u8]) -> String {
        // Enough for the longest stack trace.
        const KEPT: usize = 200_000;
        let text = text::whole(&bytes[bytes.len().saturating_sub(KEPT)..]);
        text::without_own_traces(&text, self.supervisor.folder())
    }
}

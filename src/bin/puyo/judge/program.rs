//! A program that is ready to run: one input in, one reply out.

use std::io::{Read, Write};
use std::sync::Mutex;
use std::time::Duration;

use puyochain::judge::{Patience, Reply};

use super::build::{Built, decode};
use super::limits::Limits;
use super::process::{End, Supervisor};
use crate::threads::lock;

/// What runtimes say when they give up for want of memory, before the judge has seen it used.
const OUT_OF_MEMORY: [&str; 4] = ["std::bad_alloc", "MemoryError", "heap out of memory", "memory allocation of"];

pub struct Program<'a> {
    pub built: Built,
    supervisor: &'a Supervisor,
    usage: Mutex<Usage>,
}

/// What the runs so far were allowed, and took.
#[derive(Clone, Copy)]
pub struct Usage {
    pub runs: usize,
    /// With the runtime's allowance.
    pub limits: Limits,
    /// The longest of the runs that ended by themselves.
    pub slowest: Option<Duration>,
}

impl<'a> Program<'a> {
    pub fn new(built: Built, limits: Limits, supervisor: &'a Supervisor) -> Program<'a> {
        let usage = Usage { runs: 0, limits: built.runtime.with_allowance(limits), slowest: None };
        Program { built, supervisor, usage: Mutex::new(usage) }
    }

    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    pub fn run(&self, input: &str, patience: Patience) -> anyhow::Result<Reply> {
        let finished =
            self.supervisor.run(self.built.launch(), self.supervisor.input(input)?, self.limits(patience))?;
        lock(&self.usage).runs += 1;
        Ok(match finished.end {
            End::TimeLimit => Reply::TimeLimit,
            End::MemoryLimit => Reply::MemoryLimit,
            End::OutputLimit => Reply::OutputLimit,
            End::Exited(status) => {
                let stderr = if status.success() { String::new() } else { excerpt(&finished.stderr) };
                if OUT_OF_MEMORY.iter().any(|words| stderr.contains(words)) {
                    return Ok(Reply::MemoryLimit);
                }
                let mut usage = lock(&self.usage);
                usage.slowest = usage.slowest.max(Some(finished.used.time));
                if status.success() {
                    Reply::Printed(excerpt(&finished.stdout))
                } else {
                    Reply::Crashed(format!("{status}\n{stderr}"))
                }
            }
        })
    }

    /// Whether the program ends without taking anything from its standard input. A pipe shows what is left.
    pub fn ignores(&self, input: &str) -> anyhow::Result<bool> {
        let (mut reader, mut writer) = std::io::pipe()?;
        writer.write_all(input.as_bytes())?;
        drop(writer);
        self.supervisor.run(self.built.launch(), reader.try_clone()?, self.limits(Patience::Brief))?;
        lock(&self.usage).runs += 1;
        Ok(reader.read(&mut vec![0; input.len()])? == input.len())
    }

    fn limits(&self, patience: Patience) -> Limits {
        let Usage { limits, slowest, .. } = self.usage();
        let brief = slowest.map_or(limits.time / 4, |slowest| 3 * slowest + Duration::from_millis(50));
        if patience == Patience::Full { limits } else { Limits { time: brief.min(limits.time), ..limits } }
    }
}

/// The text, or its start and its end if it is long.
fn excerpt(bytes: &[u8]) -> String {
    const KEPT: usize = 1500;
    let bytes = bytes.trim_ascii();
    if bytes.len() <= 2 * KEPT {
        return decode(bytes);
    }
    format!(
        "{}\n...\n{}",
        String::from_utf8_lossy(&bytes[..KEPT]),
        String::from_utf8_lossy(&bytes[bytes.len() - KEPT..])
    )
}

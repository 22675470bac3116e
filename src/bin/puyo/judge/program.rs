//! A program that is ready to run: one input in, one reply out.

use std::io::{Read, Write};
use std::sync::Mutex;
use std::time::Duration;

use puyochain::judge::{Case, Patience, Reply, Trial};

use crate::runner::Limits;
use crate::runner::build::{Built, excerpt};
use crate::runner::process::{End, Supervisor};
use crate::runner::warm::{Forecast, Warm, has_ended};
use crate::threads::lock;

/// What runtimes say when they give up for want of memory, before the judge has seen it used.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "MemoryError", "heap out of memory", "memory allocation of"];
/// A new process is slower, so a warm run stands in for one only if it is this much in time.
const WARM_MARGIN: u32 = 4;

pub struct Program<'a> {
    pub built: &'a Built,
    supervisor: &'a Supervisor,
    warm: Option<Warm<'a>>,
    usage: Mutex<Usage>,
}

/// What the runs so far were allowed, and took.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub runs: usize,
    /// Those that had a new process.
    pub cold_runs: usize,
    /// With the runtime's allowance.
    pub limits: Limits,
    /// The most time and memory that any run took.
    pub peak: Limits,
    /// Whether any run has ended normally.
    pub has_printed: bool,
    /// The longest of the runs that ended by themselves.
    slowest: Option<Duration>,
}

impl<'a> Program<'a> {
    pub fn new(
        built: &'a Built,
        limits: Limits,
        supervisor: &'a Supervisor,
        is_warm: bool,
    ) -> Program<'a> {
        let usage = Usage { limits: built.runtime.with_allowance(limits), ..Usage::default() };
        let warm = (is_warm && built.serve().is_some()).then(|| Warm::new(built, supervisor));
        Program { built, supervisor, warm, usage: Mutex::new(usage) }
    }

    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    pub fn is_warm(&self) -> bool {
        self.warm.as_ref().is_some_and(Warm::is_usable)
    }

    /// The reply to a board. A failure that a verdict can rest on always comes from a new process.
    pub fn answer(&self, case: &Case, patience: Patience) -> anyhow::Result<Reply> {
        let input = case.to_string();
        let Some(warm) = self.warm.as_ref().filter(|warm| warm.is_usable()) else {
            return self.run(&input, patience);
        };
        let limits = self.limits(patience);
        let time = limits.time.min(self.usage().limits.time / WARM_MARGIN);
        let forecast = warm.forecast(&input, Limits { time, ..limits });
        if let Some(Forecast { reply, time: taken, is_trusted: true }) = &forecast {
            let is_enough = match reply {
                _ if patience == Patience::Full => Trial::new(*case, reply.clone()).passed(),
                Reply::TimeLimit => time == limits.time,
                _ => *reply != Reply::MemoryLimit,
            };
            if is_enough {
                lock(&self.usage).add(reply, Limits { time: *taken, memory: 0 });
                return Ok(reply.clone());
            }
        }
        let forecast = forecast.map(|forecast| forecast.reply);
        // A run that is cut short could not be compared.
        let reply = self.run(
            &input,
            if forecast.as_ref().is_some_and(has_ended) { Patience::Full } else { patience },
        )?;
        warm.check(forecast.as_ref(), &reply)?;
        Ok(reply)
    }

    /// The reply of a new process to any input.
    pub fn run(&self, input: &str, patience: Patience) -> anyhow::Result<Reply> {
        let input = self.supervisor.input(input)?;
        let finished = self.supervisor.run(self.built.launch(), input, self.limits(patience))?;
        let reply = match finished.end {
            End::TimeLimit => Reply::TimeLimit,
            End::MemoryLimit => Reply::MemoryLimit,
            End::OutputLimit => Reply::OutputLimit,
            End::Exited(status) if status.success() => Reply::Printed(excerpt(&finished.stdout)),
            End::Exited(status) => {
                match self.built.without_own_traces(&excerpt(&finished.stderr)) {
                    stderr if OUT_OF_MEMORY.iter().any(|words| stderr.contains(words)) => {
                        Reply::MemoryLimit
                    }
                    stderr => Reply::Crashed(format!("{status}\n{stderr}")),
                }
            }
        };
        let mut usage = lock(&self.usage);
        usage.add(&reply, finished.used);
        usage.cold_runs += 1;
        Ok(reply)
    }

    /// Whether the program ends without taking anything from its standard input.
    pub fn ignores(&self, input: &str) -> anyhow::Result<bool> {
        // A pipe shows what is left.
        let (mut reader, mut writer) = std::io::pipe()?;
        writer.write_all(input.as_bytes())?;
        drop(writer);
        self.supervisor.run(
            self.built.launch(),
            reader.try_clone()?,
            self.limits(Patience::Brief),
        )?;
        Ok(reader.read(&mut vec![0; input.len()])? == input.len())
    }

    fn limits(&self, patience: Patience) -> Limits {
        let Usage { limits, slowest, .. } = self.usage();
        let brief =
            slowest.map_or(limits.time / 4, |slowest| 3 * slowest + Duration::from_millis(50));
        if patience == Patience::Full {
            limits
        } else {
            Limits { time: brief.min(limits.time), ..limits }
        }
    }
}

impl Usage {
    fn add(&mut self, reply: &Reply, used: Limits) {
        self.runs += 1;
        self.peak = Limits {
            time: self.peak.time.max(used.time),
            memory: self.peak.memory.max(used.memory),
        };
        self.has_printed |= matches!(reply, Reply::Printed(_));
        if has_ended(reply) {
            self.slowest = self.slowest.max(Some(used.time));
        }
    }
}

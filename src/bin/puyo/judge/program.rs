//! A program under examination: one board in, one reply out.

use std::sync::Mutex;
use std::time::Duration;

use puyochain::judge::{Case, Patience, Reply, Trial};

use crate::runner::{Built, Ending, Findings, Forecast, Limits, Warm};
use crate::threads::lock;

/// A new process is slower, so a warm run stands in for one only if it is this much in time.
const WARM_MARGIN: u32 = 4;
/// Beside a run this long, starting a new process costs nothing.
const LONGEST_WARM: Duration = Duration::from_millis(500);

pub struct Program<'a> {
    pub built: &'a Built<'a>,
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
    /// Whether any run has taken the whole time limit.
    has_hung: bool,
    /// The longest of the runs that ended by themselves.
    slowest: Option<Duration>,
}

impl<'a> Program<'a> {
    pub fn new(built: &'a Built, limits: Limits, is_warm: bool) -> Program<'a> {
        let usage = Usage { limits: built.runtime.with_allowance(limits), ..Usage::default() };
        Program { built, warm: Warm::new(built).filter(|_| is_warm), usage: Mutex::new(usage) }
    }

    pub fn usage(&self) -> Usage {
        *lock(&self.usage)
    }

    pub fn is_warm(&self) -> bool {
        self.warm.as_ref().is_some_and(Warm::is_usable)
    }

    /// The reply to a board. A failure that a verdict can rest on always comes from a new process.
    pub fn answer(&self, case: &Case, patience: Patience) -> anyhow::Result<Reply> {
        let (input, usage) = (case.to_string(), self.usage());
        let may_hang_again = usage.has_hung && patience == Patience::Full;
        let Some(warm) = self.warm.as_ref().filter(|warm| warm.is_usable() && !may_hang_again)
        else {
            return self.run(&input, patience);
        };
        let limits = self.limits(patience);
        let time = limits.time.min(usage.limits.time / WARM_MARGIN).min(LONGEST_WARM);
        let forecast = warm.forecast(input.as_bytes(), Limits { time, ..limits });
        if let Some(Forecast { ending, time: taken, is_trusted: true }) = &forecast {
            let reply = reply_of(ending.clone());
            let is_enough = match ending {
                _ if patience == Patience::Full => Trial::new(*case, reply.clone()).passed(),
                Ending::TimeLimit => time == limits.time,
                _ => *ending != Ending::MemoryLimit,
            };
            if is_enough {
                lock(&self.usage).add(ending, Limits { time: *taken, memory: 0 });
                return Ok(reply);
            }
        }
        let forecast = forecast.map(|forecast| forecast.ending);
        // A run that is cut short could not be compared.
        let has_ended = forecast.as_ref().is_some_and(Ending::is_natural);
        let ending = self.run_cold(&input, if has_ended { Patience::Full } else { patience })?;
        warm.check(forecast, &ending)?;
        Ok(reply_of(ending))
    }

    /// The reply of a new process to any input.
    pub fn run(&self, input: &str, patience: Patience) -> anyhow::Result<Reply> {
        self.run_cold(input, patience).map(reply_of)
    }

    /// Whether the program ends without taking anything from its standard input.
    pub fn ignores(&self, input: &str) -> anyhow::Result<bool> {
        self.built.ignores(input.as_bytes(), self.limits(Patience::Brief))
    }

    /// Where it crashed on a board that it failed, and what it was denied.
    pub fn examine(&self, failure: &Trial) -> anyhow::Result<Findings> {
        let patience = match failure.reply() {
            Reply::Printed(_) | Reply::Crashed(_) => Patience::Full,
            _ => Patience::Brief,
        };
        self.built.examine(failure.case().to_string().as_bytes(), self.limits(patience))
    }

    fn run_cold(&self, input: &str, patience: Patience) -> anyhow::Result<Ending> {
        let (ending, used) = self.built.run(input.as_bytes(), self.limits(patience))?;
        let mut usage = lock(&self.usage);
        usage.add(&ending, used);
        usage.cold_runs += 1;
        usage.has_hung |= patience == Patience::Full && ending == Ending::TimeLimit;
        Ok(ending)
    }

    fn limits(&self, patience: Patience) -> Limits {
        let Usage { limits, slowest, .. } = self.usage();
        let brief = match slowest {
            Some(slowest) => 3 * slowest + Duration::from_millis(50),
            None => Duration::from_millis(250),
        };
        if patience == Patience::Full {
            limits
        } else {
            Limits { time: brief.min(limits.time), ..limits }
        }
    }
}

impl Usage {
    fn add(&mut self, ending: &Ending, used: Limits) {
        self.runs += 1;
        self.peak = Limits {
            time: self.peak.time.max(used.time),
            memory: self.peak.memory.max(used.memory),
        };
        self.has_printed |= matches!(ending, Ending::Printed(_));
        if ending.is_natural() {
            self.slowest = self.slowest.max(Some(used.time));
        }
    }
}

fn reply_of(ending: Ending) -> Reply {
    match ending {
        Ending::Printed(text) => Reply::Printed(text),
        Ending::Crashed(text) => Reply::Crashed(text),
        Ending::TimeLimit => Reply::TimeLimit,
        Ending::MemoryLimit => Reply::MemoryLimit,
        Ending::OutputLimit => Reply::OutputLimit,
    }
}

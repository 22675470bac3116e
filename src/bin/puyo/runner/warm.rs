//! Runtimes that stay up, and run the program afresh for each board.
//!
//! A server (see `build/tools`) reads a board as one line, with a space for each line feed. It lets
//! the program print, and then prints `\0\0STATUS PEAK_BYTES\0\n`. It prints that once at its
//! start too. What it replies is only a forecast: `Program` decides when to believe it.

use std::io::{self, PipeWriter, Write};
use std::sync::Mutex;
use std::time::Duration;

use puyochain::judge::Reply;

use super::build::{Built, excerpt};
use super::limits::Limits;
use super::process::{End, Meter, Running, Supervisor};
use crate::threads::lock;

/// Forecasts are believed once this many have come true.
const PROBATION: usize = 3;
/// After that, one in this many is still checked.
const CHECK_INTERVAL: usize = 48;
/// After this many answers that only a new process gave, the servers are not worth asking.
const MOST_MISSES: usize = 4;
const START_TIME: Duration = Duration::from_secs(20);
/// This much processor time ends a server that the judge no longer watches.
const LIFETIME: Duration = Duration::from_secs(600);

/// The program does not do the same warm and cold, so no forecast can be used.
#[derive(Debug, thiserror::Error)]
#[error("the warm runtime and a new process disagree")]
pub struct Disagreement;

pub struct Warm<'a> {
    built: &'a Built,
    supervisor: &'a Supervisor,
    idle: Mutex<Vec<Server>>,
    record: Mutex<Record>,
}

pub struct Forecast {
    pub reply: Reply,
    pub time: Duration,
    /// Whether the servers have earned trust, and this is not one of the regular checks.
    pub is_trusted: bool,
}

#[derive(Default)]
struct Record {
    forecasts: usize,
    agreements: usize,
    misses: usize,
}

struct Server {
    running: Running,
    requests: PipeWriter,
}

impl<'a> Warm<'a> {
    pub fn new(built: &'a Built, supervisor: &'a Supervisor) -> Warm<'a> {
        Warm { built, supervisor, idle: Mutex::default(), record: Mutex::default() }
    }

    pub fn is_usable(&self) -> bool {
        lock(&self.record).misses < MOST_MISSES
    }

    /// `None` if the server could not be started, or has died.
    pub fn forecast(&self, input: &str, limits: Limits) -> Option<Forecast> {
        let idle = lock(&self.idle).pop();
        let Some(mut server) = idle.or_else(|| self.start(limits)) else {
            lock(&self.record).misses = MOST_MISSES;
            return None;
        };
        server.requests.write_all((input.replace('\n', " ") + "\n").as_bytes()).ok()?;
        let (reply, used) = server.reply(limits).ok()??;
        // Garbage from earlier boards must not pass for the next board's memory.
        if has_ended(&reply) && used.memory < limits.memory / 2 {
            lock(&self.idle).push(server);
        }
        let mut record = lock(&self.record);
        record.forecasts += 1;
        let is_trusted =
            record.agreements >= PROBATION && !record.forecasts.is_multiple_of(CHECK_INTERVAL);
        Some(Forecast { reply, time: used.time, is_trusted })
    }

    /// Holds a forecast against the reply of a new process.
    pub fn check(&self, forecast: Option<&Reply>, reply: &Reply) -> Result<(), Disagreement> {
        let mut record = lock(&self.record);
        match (forecast.filter(|forecast| has_ended(forecast)), reply) {
            (Some(Reply::Printed(warm)), Reply::Printed(cold)) if warm == cold => {
                record.agreements += 1
            }
            (Some(Reply::Printed(_)), _) | (Some(_), Reply::Printed(_)) => {
                return Err(Disagreement);
            }
            (Some(_), _) => record.agreements += 1,
            (None, _) => record.misses += usize::from(has_ended(reply)),
        }
        Ok(())
    }

    fn start(&self, limits: Limits) -> Option<Server> {
        let (reader, requests) = io::pipe().ok()?;
        let running =
            self.supervisor.spawn(self.built.serve()?, reader, Limits { time: LIFETIME, ..limits });
        let mut server = Server { running: running.ok()?, requests };
        let (greeting, _) = server.reply(Limits { time: START_TIME, ..limits }).ok()??;
        matches!(greeting, Reply::Printed(_)).then_some(server)
    }
}

impl Server {
    fn reply(&mut self, limits: Limits) -> io::Result<Option<(Reply, Limits)>> {
        let (mut meter, mut output) = (Meter::default(), Vec::new());
        self.running.watch(&mut meter, limits, |running| {
            if running.output_length()? > output.len() as u64 {
                output = running.output()?;
            }
            Ok(split(&output).is_some())
        })?;
        let parts = split(&output);
        let memory = meter.used.memory.max(parts.map_or(0, |(.., peak)| peak));
        let used = Limits { memory, ..meter.used };
        let reply = match (self.running.excess(used, limits)?, parts) {
            (Some(End::MemoryLimit), _) => Reply::MemoryLimit,
            (Some(End::OutputLimit), _) => Reply::OutputLimit,
            (Some(_), _) => Reply::TimeLimit,
            (None, Some((printed, true, _))) => Reply::Printed(excerpt(printed)),
            (None, Some(_)) => Reply::Crashed(String::new()),
            (None, None) => return Ok(None),
        };
        self.running.discard_output()?;
        Ok(Some((reply, used)))
    }
}

pub fn has_ended(reply: &Reply) -> bool {
    matches!(reply, Reply::Printed(_) | Reply::Crashed(_))
}

/// What the program printed, whether it succeeded, and its peak memory.
fn split(output: &[u8]) -> Option<(&[u8], bool, u64)> {
    let output = output.strip_suffix(b"\0\n")?;
    let at = memchr::memmem::rfind(output, b"\0\0")?;
    let (status, peak) = str::from_utf8(&output[at + 2..]).ok()?.split_once(' ')?;
    Some((&output[..at], status == "0", peak.parse().ok()?))
}

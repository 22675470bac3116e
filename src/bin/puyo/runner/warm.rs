//! Runtimes that stay up, and run the program afresh for each input.
//!
//! A server (see `build/tools`) reads an input as one line, in hexadecimal. It lets the program
//! print, and then prints `\0\0STATUS PEAK_BYTES\0\n`. It prints that once at its start too. The
//! status is `?` if the program did something that may end otherwise in a new process.

use std::collections::{BTreeSet, HashSet};
use std::io::{self, PipeWriter, Write};
use std::sync::Mutex;
use std::time::Duration;

use super::built::{Built, Ending};
use super::limits::Limits;
use super::process::{self, End, Meter, Running};
use super::text::{excerpt, whole};
use crate::threads::lock;

/// What the servers print is believed once this many forecasts have come true.
const PROBATION: usize = 3;
/// After that, one in this many is still checked.
const CHECK_INTERVAL: usize = 48;
/// After this many answers that only a new process gave, the servers are not worth asking.
const MOST_MISSES: usize = 4;
const START_TIME: Duration = Duration::from_secs(10);
/// This much processor time ends a server that the judge no longer watches.
const LIFETIME: Duration = Duration::from_secs(600);

/// The program does not do the same warm and cold, so no forecast can be used.
#[derive(Debug, thiserror::Error)]
#[error("the warm runtime and a new process disagree")]
pub struct Disagreement;

pub struct Warm<'a> {
    built: &'a Built<'a>,
    idle: Mutex<Vec<Server>>,
    record: Mutex<Record>,
}

/// How a warm runtime ended a run.
pub struct Forecast {
    /// A crash's text only tells it from other crashes.
    pub ending: Ending,
    pub time: Duration,
    /// Whether new processes have borne out forecasts like it, and no regular check is due.
    pub is_trusted: bool,
}

#[derive(Default)]
struct Record {
    forecasts: usize,
    agreements: usize,
    misses: usize,
    /// The crashes and hangs that a new process has had too.
    confirmed: HashSet<Ending>,
}

struct Server {
    running: Running,
    requests: PipeWriter,
}

impl<'a> Warm<'a> {
    /// `None` for a program that has no server.
    pub fn new(built: &'a Built) -> Option<Warm<'a>> {
        let warm = Warm { built, idle: Mutex::default(), record: Mutex::default() };
        built.launches.server.is_some().then_some(warm)
    }

    pub fn is_usable(&self) -> bool {
        lock(&self.record).misses < MOST_MISSES
    }

    /// `None` if the server is not sure, could not be started, or has died.
    pub fn forecast(&self, input: &[u8], limits: Limits) -> Option<Forecast> {
        let idle = lock(&self.idle).pop();
        let Some(mut server) = idle.or_else(|| self.start(limits)) else {
            lock(&self.record).misses = MOST_MISSES;
            return None;
        };
        let request: String = input.iter().map(|byte| format!("{byte:02x}")).collect();
        server.requests.write_all((request + "\n").as_bytes()).ok()?;
        let (ending, used) = server.reply(limits).ok()??;
        // Garbage from earlier runs must not pass for the next run's memory.
        if ending.is_natural() && used.memory < limits.memory / 2 {
            lock(&self.idle).push(server);
        }
        let mut record = lock(&self.record);
        record.forecasts += 1;
        let has_precedent = match ending {
            Ending::Printed(_) => record.agreements >= PROBATION,
            _ => record.confirmed.contains(&ending),
        };
        let is_trusted = has_precedent && !record.forecasts.is_multiple_of(CHECK_INTERVAL);
        Some(Forecast { ending, time: used.time, is_trusted })
    }

    /// Holds a forecast against the ending of a new process.
    pub fn check(&self, forecast: Option<Ending>, ending: &Ending) -> Result<(), Disagreement> {
        let mut record = lock(&self.record);
        match (forecast, ending) {
            (Some(Ending::Printed(warm)), Ending::Printed(cold)) if warm == *cold => {
                record.agreements += 1
            }
            (Some(crash @ Ending::Crashed(_)), Ending::Crashed(_)) => {
                record.confirmed.insert(crash);
            }
            (Some(Ending::Printed(_)), _) | (Some(Ending::Crashed(_)), Ending::Printed(_)) => {
                return Err(Disagreement);
            }
            (Some(stop), _) if stop == *ending => {
                record.confirmed.insert(stop);
            }
            _ => record.misses += 1,
        }
        Ok(())
    }

    fn start(&self, limits: Limits) -> Option<Server> {
        let (reader, requests) = process::pipe().ok()?;
        let launch = self.built.launches.server.as_ref()?;
        let running =
            self.built.supervisor.spawn(launch, reader, Limits { time: LIFETIME, ..limits });
        let mut server = Server { running: running.ok()?, requests };
        let (greeting, _) = server.reply(Limits { time: START_TIME, ..limits }).ok()??;
        matches!(greeting, Ending::Printed(_)).then_some(server)
    }
}

impl Server {
    fn reply(&mut self, limits: Limits) -> io::Result<Option<(Ending, Limits)>> {
        let (mut meter, mut output) = (Meter::default(), Vec::new());
        self.running.watch(&mut meter, limits, |running| {
            if running.output_length()? > output.len() as u64 {
                output = running.output()?;
            }
            Ok(split(&output).is_some())
        })?;
        let parts = split(&output);
        meter.used.memory = meter.used.memory.max(parts.map_or(0, |(.., peak)| peak));
        let ending = match (self.running.excess(&meter, limits)?, parts) {
            // The next run would find its files.
            _ if !self.running.scratch.is_untouched() => return Ok(None),
            (Some(End::MemoryLimit), _) => Ending::MemoryLimit,
            (Some(End::OutputLimit), _) => Ending::OutputLimit,
            (Some(End::TimeLimit), _) => Ending::TimeLimit,
            (Some(_), _) | (None, None | Some((_, "?", _))) => return Ok(None),
            (None, Some((printed, "0", _))) => Ending::Printed(excerpt(printed)),
            (None, Some((_, status, _))) => {
                // The depth of a recursion makes no other kind of crash.
                let errors = whole(&self.running.errors()?);
                let lines: BTreeSet<_> = errors.lines().chain([status]).collect();
                Ending::Crashed(excerpt(String::from_iter(lines).as_bytes()))
            }
        };
        self.running.discard_output()?;
        Ok(Some((ending, meter.used)))
    }
}

/// What the program printed, its status, and its peak memory.
fn split(output: &[u8]) -> Option<(&[u8], &str, u64)> {
    let output = output.strip_suffix(b"\0\n")?;
    let at = memchr::memmem::rfind(output, b"\0\0")?;
    let (status, peak) = str::from_utf8(&output[at + 2..]).ok()?.split_once(' ')?;
    Some((&output[..at], status, peak.parse().ok()?))
}

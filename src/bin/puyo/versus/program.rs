//! A user's program, with which messages are exchanged against the clock.

use std::io::{self, BufReader, ErrorKind, PipeReader, PipeWriter, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::framing::Protocol;
use crate::interrupt;
use crate::runner::{Family, Limits};

/// How long a program may take to end by itself, once its input has.
const GRACE: Duration = Duration::from_secs(1);
const POLL: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, clap::Args)]
pub struct Terms {
    /// How long a program may take for a move, such as 2 or 500ms
    #[arg(long, value_name = "SECONDS", default_value = "10")]
    #[arg(value_parser = crate::values::duration)]
    time_limit: Duration,

    /// Let the programs write to standard error
    #[arg(long)]
    show_stderr: bool,
}

pub struct Program {
    family: Family,
    /// Each message, and whether it gets a reply. Dropping this closes the program's input.
    requests: Option<Sender<(String, bool)>>,
    replies: Receiver<io::Result<String>>,
    /// The last line of its standard error, once that has closed.
    last_words: Receiver<String>,
    time_limit: Duration,
    /// The CPU time that it took, once it has ended.
    used: Option<Duration>,
}

impl Program {
    pub fn start(mut command: Command, protocol: Protocol, terms: Terms) -> io::Result<Program> {
        let ((stdin, input), (output, stdout)) = (io::pipe()?, io::pipe()?);
        let (errors, stderr) = io::pipe()?;
        let stderr = if terms.show_stderr { Stdio::inherit() } else { stderr.into() };
        command.stdin(stdin).stdout(stdout).stderr(stderr);
        let family = Family::of(command)?;

        // A program can block a write as well as a read, so threads do both, and end when it does.
        let ((requests, to_send), (received, replies)) = (mpsc::channel(), mpsc::channel());
        let (said, last_words) = mpsc::channel();
        let thread = std::thread::Builder::new;
        thread().spawn(move || converse(protocol, (input, output), &to_send, &received))?;
        thread().spawn(move || said.send(last_line(errors)))?;
        let (requests, time_limit) = (Some(requests), terms.time_limit);
        Ok(Program { family, requests, replies, last_words, time_limit, used: None })
    }

    /// Sends a message that gets no reply.
    pub fn tell(&self, message: String) {
        self.send(message, false);
    }

    /// The reply to a message, or what the program did in its place.
    pub fn ask(&mut self, message: String) -> Result<String, String> {
        self.send(message, true);
        let started = Instant::now();
        while started.elapsed() < self.time_limit && !interrupt::is_raised() {
            match self.replies.recv_timeout(10 * POLL) {
                Ok(Ok(reply)) => return Ok(reply),
                Ok(Err(error)) if error.kind() == ErrorKind::InvalidData => {
                    self.end(Duration::ZERO);
                    return Err(format!("it flooded its output with {error}"));
                }
                // A child of the program may keep its output open after it has gone.
                Err(RecvTimeoutError::Timeout) if !self.has_ended() => {}
                Err(RecvTimeoutError::Timeout) => match self.replies.recv_timeout(GRACE) {
                    Ok(Ok(reply)) => return Ok(reply),
                    _ => return Err(self.end(Duration::ZERO)),
                },
                _ => return Err(self.end(GRACE)),
            }
        }
        self.end(Duration::ZERO);
        Err(format!("it did not answer within {:?}", self.time_limit))
    }

    /// Ends the program, and returns the CPU time that it took.
    pub fn finish(&mut self) -> Duration {
        self.end(GRACE);
        self.used.unwrap_or_default()
    }

    fn send(&self, message: String, gets_reply: bool) {
        // If the thread has gone, so has the channel of replies, where that is noticed.
        _ = self.requests.as_ref().map(|requests| requests.send((message, gets_reply)));
    }

    fn has_ended(&mut self) -> bool {
        self.used.is_some() || self.family.has_ended().unwrap_or(true)
    }

    /// Ends the program after at most `grace`, and says how it ended.
    fn end(&mut self, grace: Duration) -> String {
        self.requests = None;
        let started = Instant::now();
        while !self.has_ended() && started.elapsed() < grace {
            std::thread::sleep(POLL);
        }
        let ended_by_itself = self.has_ended();
        let mut how = "it closed its output".to_owned();
        if self.used.is_none() {
            let ending = self.family.finish(Limits::default()).ok();
            self.used = Some(ending.map_or(Duration::ZERO, |(_, used)| used.time));
            if let Some((status, _)) = ending.filter(|_| ended_by_itself) {
                how = format!("it ended with {status}");
            }
        }
        match self.last_words.recv_timeout(50 * POLL) {
            Ok(line) if !line.is_empty() => format!("{how}, after saying: {line}"),
            _ => how,
        }
    }
}

fn converse(
    protocol: Protocol,
    (mut input, output): (PipeWriter, PipeReader),
    requests: &Receiver<(String, bool)>,
    replies: &Sender<io::Result<String>>,
) {
    let mut output = BufReader::new(output);
    for (message, gets_reply) in requests {
        // A program that no longer reads may still have replied.
        _ = input.write_all(&protocol.frame(&message));
        if gets_reply {
            let reply = protocol.read(&mut output).transpose();
            let Some(mut reply) = reply else { return };
            if reply.is_ok() && output.buffer().len() > output.capacity() / 2 {
                reply = Err(io::Error::new(ErrorKind::InvalidData, "more than it was asked for"));
            }
            _ = replies.send(reply);
        }
    }
    drop(input);
    // It may answer the last message, and should not fail for that.
    _ = io::copy(&mut output.take(1 << 20), &mut io::sink());
}

fn last_line(mut errors: PipeReader) -> String {
    const KEPT: usize = 300;
    let (mut tail, mut buffer) = (Vec::new(), [0; 8192]);
    while let Ok(count @ 1..) = errors.read(&mut buffer) {
        tail.extend(&buffer[..count]);
        tail.drain(..tail.len().saturating_sub(KEPT));
    }
    String::from_utf8_lossy(&tail).trim().lines().last().unwrap_or_default().trim().to_owned()
}

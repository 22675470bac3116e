//! A player as the command line names it, and its place at one game.

use std::process::Command;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use cpu_time::ThreadTime;
use puyochain::Move;
use puyochain::bot::{self, BotError};
use puyochain::versus::puyoai::Server;
use puyochain::versus::{Player, Record, Seat, View};

use super::framing::Protocol;
use super::program::{Program, Terms};
use super::protocols::{Json, Puyoai};

#[derive(Clone)]
pub struct Entrant {
    pub name: String,
    /// For a program: its protocol, and the words of its command.
    program: Option<(Protocol, Vec<String>)>,
}

impl FromStr for Entrant {
    type Err = anyhow::Error;

    fn from_str(name: &str) -> anyhow::Result<Entrant> {
        let program = match name.split_once(':') {
            Some(("exec", command)) => Some((Protocol::Json, words(command)?)),
            Some(("puyoai", command)) => Some((Protocol::Puyoai, words(command)?)),
            _ => match bot::player(name) {
                Err(error @ BotError::Player(_)) => {
                    bail!("{error}, and a program is named as exec:COMMAND or puyoai:COMMAND")
                }
                player => player.map(|_| None)?,
            },
        };
        Ok(Entrant { name: name.to_owned(), program })
    }
}

fn words(command: &str) -> anyhow::Result<Vec<String>> {
    // On Windows a backslash parts folders, and escapes nothing.
    let command = if cfg!(windows) { command.replace('\\', "/") } else { command.to_owned() };
    let words = shlex::split(&command).context("the command has a quote that is not closed")?;
    ensure!(!words.is_empty(), "a command must follow the colon");
    Ok(words)
}

/// An entrant that is ready for one game.
pub enum Seated {
    Ours(Timed),
    Json(Program),
    Puyoai(Program, Server),
}

impl Entrant {
    pub fn sit(&self, seat: Seat, record: &Record, terms: Terms) -> anyhow::Result<Seated> {
        let Some((protocol, words)) = &self.program else {
            let player = bot::player(&self.name)?;
            return Ok(Seated::Ours(Timed { player, used: Duration::ZERO }));
        };
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let start = |command| {
            Program::start(command, *protocol, terms)
                .with_context(|| format!("cannot start {}", words[0]))
        };
        Ok(match protocol {
            Protocol::Json => Seated::Json(start(command)?),
            Protocol::Puyoai => {
                let server = Server::new(record.pairs())
                    .context("puyoai's protocol has four colours, and these pairs have five")?;
                command.arg(format!("Player{}", u8::from(seat)));
                Seated::Puyoai(start(command)?, server)
            }
        })
    }
}

impl Seated {
    pub fn with_player<T>(&mut self, play: impl FnOnce(&mut dyn Player) -> T) -> T {
        match self {
            Seated::Ours(player) => play(player),
            Seated::Json(program) => play(&mut Json { program, wait: 0 }),
            Seated::Puyoai(program, server) => play(&mut Puyoai::new(program, *server)),
        }
    }

    /// The CPU time that the game took it.
    pub fn leave(self) -> Duration {
        match self {
            Seated::Ours(player) => player.used,
            Seated::Json(mut program) | Seated::Puyoai(mut program, _) => program.finish(),
        }
    }
}

/// One of our players. They think on the thread that asks, and only when asked.
pub struct Timed {
    player: Box<dyn Player + Send>,
    used: Duration,
}

impl Player for Timed {
    fn choose(&mut self, view: &View) -> Result<Move, String> {
        let started = ThreadTime::try_now();
        let answer = self.player.choose(view);
        self.used += started.and_then(|started| started.try_elapsed()).unwrap_or_default();
        answer
    }

    fn hesitation(&self) -> u32 {
        self.player.hesitation()
    }
}

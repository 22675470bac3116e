//! `puyo judge`: build a program, run the library's judge on it, and report.

/// Text in the reader's language. Both versions are format strings.
macro_rules! say {
    ($language:expr, $english:literal, $korean:literal $(,)?) => {
        if $language == puyochain::judge::Language::Korean { format!($korean) } else { format!($english) }
    };
}

mod build;
mod habit;
mod limits;
mod process;
mod program;
mod report;
mod system;

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Context;
use puyochain::judge::{self, Case, Judge, Language};
use puyochain::notation::Settle;

use crate::input::{Input, SettleArg};
use crate::message::Progress;
use crate::threads::Threads;
use crate::{Status, output};
use build::Built;
use limits::{Limits, Runtime};
use process::Supervisor;
use program::Program;
use report::{Failure, Outcome, Report};

const EXAMPLES: &str = "\
Examples:
  puyo judge main.cpp                       Build it and judge it
  puyo judge main.py --lang ko              Explain in Korean
  puyo judge Main.java --save failed.txt    Keep the failing board
  puyo judge Main.java --board failed.txt   Judge that board alone
  puyo judge -- ruby main.rb                Judge any command

Python, JavaScript and the JVM get 1 second more, and 32, 64 and 128 MB more.
This is not a sandbox: the program runs with your permissions.
Exit status: 0 accepted, 1 not accepted, 2 the program could not be judged.";

/// Judge a solution to Baekjoon problem 11559: find its smallest failing board and name the mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(override_usage = "puyo judge [OPTIONS] <SOURCE>\n       puyo judge [OPTIONS] -- <COMMAND>...")]
pub struct Args {
    /// A source file in C, C++, Python, Java, Kotlin, JavaScript or Rust
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    source: Option<PathBuf>,

    /// A command to run from the current folder, instead of a source file
    #[arg(last = true)]
    command: Vec<OsString>,

    /// Judge only the boards in this file, as they are
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["seed", "random"])]
    board: Option<OsString>,

    #[command(flatten)]
    settle: SettleArg,

    /// Write the failing board to this file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The seed of the random boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// How many random boards follow the designed ones [default: 500 for C, C++ and Rust, or else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    random: Option<u32>,

    /// The time for one board, such as 2, 0.5 or 500ms
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = limits::parse_time)]
    time_limit: Duration,

    /// The memory for one board, such as 128 or 1GB
    #[arg(long, value_name = "MB", default_value = "256", value_parser = limits::parse_memory)]
    memory_limit: u64,

    /// The language of the report [default: by the locale]
    #[arg(long, value_name = "LANGUAGE", value_parser = ["en", "ko"])]
    lang: Option<String>,

    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let language = args.language();
    let chosen = args.board.as_deref().map(|input| read_cases(input, args.settle)).transpose()?;
    // The supervisor has gone, with every process and file, by the time the result is looked at.
    let outcome = Supervisor::start().and_then(|supervisor| build_and_judge(args, chosen, &supervisor));
    if process::is_interrupted() {
        std::process::exit(crate::INTERRUPTED);
    }
    let report = Report { args, language, outcome: outcome? };
    let printed = output::print(if args.json { report.json() } else { report.text() });
    if let (Some(path), Outcome::Failed(failure)) = (&args.save, &report.outcome) {
        output::write_file(path, failure.shown().case().to_string().as_bytes())?;
    }
    match printed {
        // A closed pipe must not turn a failure into a success.
        Err(error) if !output::is_closed_pipe(&error) => Err(error),
        _ if matches!(report.outcome, Outcome::Accepted { .. }) => Ok(Status::Done),
        _ => Ok(Status::Negative),
    }
}

impl Args {
    fn language(&self) -> Language {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
        let locale = self.lang.clone().or_else(|| ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable));
        let is_korean = |locale: String| locale.split(['_', '-', '.']).next() == Some("ko");
        if locale.map_or_else(system::is_korean, is_korean) { Language::Korean } else { Language::English }
    }
}

fn read_cases(input: &OsStr, settle: SettleArg) -> anyhow::Result<Vec<Case>> {
    let input = Input::open(Some(input), settle.options(Settle::Links))?;
    let (name, mut cases) = (input.name.clone(), Vec::new());
    input.each_position(|position| {
        let case = Case::try_from(position.board());
        cases.push(case.with_context(|| format!("{name}: board {} cannot be judged", cases.len() + 1))?);
        Ok(())
    })?;
    Ok(cases)
}

fn build_and_judge(args: &Args, chosen: Option<Vec<Case>>, supervisor: &Supervisor) -> anyhow::Result<Outcome> {
    let (language, limits) = (args.language(), Limits { time: args.time_limit, memory: args.memory_limit });
    let built = match &args.source {
        Some(source) => build::build(source, limits, language, supervisor)?,
        None => Ok(Built::command(&args.command)),
    };
    let program = match built {
        Ok(built) => Program::new(built, limits, supervisor),
        Err(messages) => return Ok(Outcome::CompileError { messages }),
    };
    let is_native = args.source.is_some() && program.built.runtime == Runtime::Native;
    let random = args.random.unwrap_or(if is_native { 500 } else { 100 }) as usize;

    args.threads.pool()?.install(|| {
        let cases = chosen.unwrap_or_else(|| judge::suite(args.seed, random));
        let progress = Progress::new("{spinner} {msg}", None);
        let mut judge = Judge::new(|case: &Case, patience| {
            let (runs, boards) = (program.usage().runs, cases.len());
            progress.set(runs as u64, || match patience {
                judge::Patience::Full => say!(language, "Judging: {runs}/{boards}", "채점 중: {runs}/{boards}"),
                _ => say!(language, "Looking for the cause: {runs} runs", "원인을 찾는 중: {runs}회 실행"),
            });
            program.run(&case.to_string(), patience)
        });
        let Some(first) = judge.test(&cases)? else {
            return Ok(Outcome::Accepted { boards: cases.len(), usage: program.usage() });
        };
        let further = &cases[..cases.len().min(if is_native { 1000 } else { 96 })];
        let explanation = args.board.is_none().then(|| judge.explain(first.clone(), further)).transpose()?;
        let habit = explanation.as_ref().map(|found| habit::find(&program, found, &cases)).transpose()?.flatten();
        let number = 1 + cases.iter().take_while(|&&case| case != first.case()).count();
        let (usage, warnings) = (program.usage(), program.built.warnings.clone());
        Ok(Outcome::Failed(Box::new(Failure { first, number, explanation, habit, usage, warnings })))
    })
}

//! The `puyo` command.

#[macro_use]
mod wording;

mod bot;
mod cli;
mod compose;
mod convert;
mod count;
mod extend;
mod forms;
mod generate;
mod input;
mod interrupt;
mod judge;
mod message;
mod output;
mod queue;
mod records;
mod rules;
mod runner;
mod share;
mod show;
mod solve;
mod threads;
mod values;
mod versus;
mod watch;
mod words;

use std::process::ExitCode;

use cli::Command;

/// How a command ended, when it has nothing more to say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Status {
    Done = 0,
    /// The judged program is wrong, or the puzzle has no solution.
    Negative = 1,
    /// The input was bad, or the job could not be done.
    Failed = 2,
}

fn main() -> ExitCode {
    let status = run(cli::parse()).unwrap_or_else(|error| {
        if output::is_closed_pipe(&error) {
            return Status::Done;
        }
        message::error(&error);
        Status::Failed
    });
    ExitCode::from(if interrupt::is_raised() { interrupt::STATUS } else { status as u8 })
}

fn run(command: Command) -> anyhow::Result<Status> {
    match command {
        Command::Count(args) => count::run(&args),
        Command::Show(args) => show::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Judge(args) => judge::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Compose(args) => compose::run(&args),
        Command::Extend(args) => extend::run(&args),
        Command::Hint(args) => bot::hint::run(&args),
        Command::Play(args) => bot::play::run(&args),
        Command::Match(args) => versus::arena::run(&args),
        Command::Bot(args) => versus::serve::run(&args),
        Command::Queue(args) => queue::run(&args),
        Command::Completions { shell } => cli::print_completions(shell),
        Command::Man => cli::print_man_page(),
    }
}

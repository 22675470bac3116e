//! `puyo solve`: every solution of a puzzle, or a verdict on each of many.

mod explain;
mod listing;
mod pack;

use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::Mutex;

use anyhow::{anyhow, bail};
use puyochain::notation::Settle;
use puyochain::search::solve::{SolveError, SolveOptions, solve};
use puyochain::{Goal, Move, Position};

use crate::input::{Input, SettleArg};
use crate::threads::{Threads, lock};
use crate::watch::{TimeLimit, Watch};
use crate::{Status, message, values};
use listing::Listing;

const GOALS_AND_EXAMPLES: &str = "\
Goals:
  clear all           Leave no puyo; or clear red, clear colored, clear nuisance
  chain 5             A chain of exactly 5; write 5+ for at least 5, in any goal
  chain 5 clear all   Both with the same pair
  colors 3            3 colours in one round
  count 12            12 puyos in one round; or count 12 red
  places 2            2 groups in one round; or places 2 red
  connected 7         A group of 7; or connected 7 red
  total colors 3      3 colours over all pairs
  total count 18      18 puyos over all pairs; or total count 18 red

Examples:
  puyo solve board.txt --pairs \"BY BY\" --goal \"chain 5\"
  puyo solve puzzle.txt --first
  puyo solve puzzle.txt --explain        Show why it is not unique
  puyo solve pack.txt --time-limit 2     A line for each of many puzzles, within 2 s each
  puyo solve 'https://ishikawapuyo.net/simu/pn.html?93r_01s1__200'

Exit status: 0 solved, 1 no solution, 2 bad input or a search that was cut short.";

/// Find every solution of a Nazo Puyo puzzle
#[derive(clap::Args)]
#[command(after_help = GOALS_AND_EXAMPLES)]
pub struct Args {
    /// A puzzle link, a file of one puzzle or many, or `-` [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// The pairs, axis first, such as "BY BY"; they replace the input's, and its nuisance stays
    #[arg(long, value_parser = values::pairs)]
    pairs: Option<values::Pairs>,

    /// The goal, such as "chain 5"; it replaces the input's
    #[arg(long)]
    goal: Option<Goal>,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// Stop at so many solutions
    #[arg(long, value_name = "N", default_value_t = SolveOptions::default().limit)]
    #[arg(value_parser = clap::value_parser!(u64).range(1..), conflicts_with = "first")]
    limit: u64,

    /// Group the solutions that are alike, and mark where the others part
    #[arg(long, conflicts_with = "first")]
    explain: bool,

    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    time_limit: TimeLimit,

    /// The most memory for the table of dead ends; less is slower, never wrong
    #[arg(long, value_name = "MiB", value_parser = values::bytes)]
    #[arg(default_value = (SolveOptions::default().table_bytes >> 20).to_string())]
    table_size: u64,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    settle: SettleArg,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    /// With so many errors and no puzzle, the input is taken for something else altogether.
    const MOST_LEADING_ERRORS: usize = 100;

    let input = Input::open(args.input.as_deref(), args.settle.options(Settle::Always))?;
    let mut entries = input.entries().peekable();
    let mut errors: Vec<_> =
        std::iter::from_fn(|| entries.next_if(Result::is_err)).take(MOST_LEADING_ERRORS).collect();
    let Some(first) = entries.next_if(Result::is_ok) else {
        let first_error = errors.into_iter().find_map(Result::err);
        return Err(first_error.unwrap_or_else(|| anyhow!("the input holds no puzzle")));
    };
    if errors.is_empty() && entries.peek().is_none() {
        return solve_one(&args.puzzle(&first?.position)?, args);
    }
    errors.push(first);
    pack::check(errors.into_iter().chain(entries), args)
}

impl Args {
    /// The position that was read, with the pairs and the goal of the command line.
    fn puzzle(&self, read: &Position) -> anyhow::Result<Position> {
        let position = match &self.pairs {
            Some(values::Pairs(pairs)) => {
                &read.with_moves(&[]).with_pairs(pairs.iter().copied())?
            }
            None => read,
        };
        let (board, steps) = (position.board().clone(), position.steps().to_vec());
        Ok(Position::new(board, steps, self.goal.or(read.goal()))?)
    }

    fn options(&self) -> SolveOptions {
        let mut options = SolveOptions::default();
        options.table_bytes = self.table_size.try_into().unwrap_or(usize::MAX);
        options.limit = if self.first { 1 } else { self.limit };
        options
    }
}

fn with_advice(error: SolveError) -> anyhow::Error {
    match error {
        SolveError::NoGoal => anyhow!("{error}: give one with --goal, such as --goal \"chain 3\""),
        SolveError::NoPairs => {
            anyhow!("{error}: give them with --pairs, such as --pairs \"BY BY\"")
        }
        _ => error.into(),
    }
}

fn solve_one(puzzle: &Position, args: &Args) -> anyhow::Result<Status> {
    let watch = Watch::start(args.time_limit);
    let listing = Mutex::new(Listing::new(puzzle, args.json, args.explain));
    let on_solution = |moves: &[Move]| lock(&listing).add(moves, &watch.bar);
    let on_progress = |done| {
        let mut listing = lock(&listing);
        listing.flush(&watch.bar)?;
        watch.check(done, || format!("{} found", listing.count))
    };
    let search = || solve(puzzle, args.options(), on_solution, on_progress);
    let solved = args.threads.pool()?.install(search).map_err(with_advice)?;
    let is_at_limit = solved.count == args.options().limit;
    let why_stopped = match watch.finish() {
        _ if is_at_limit && args.first => "stopped at the first",
        _ if is_at_limit => "stopped at the --limit on solutions",
        why => why,
    };
    let is_answered = solved.is_complete || is_at_limit && args.first;
    lock(&listing).finish(solved, why_stopped)?;

    if let Some(obstacle) = solved.obstacle {
        message::note(format_args!("no puzzle can meet this goal: {obstacle}"));
    } else if solved.count > 1 && !args.explain && !args.json && std::io::stderr().is_terminal() {
        message::note("--explain shows how the solutions differ");
    }
    if !is_answered {
        bail!("the search was {why_stopped}, so the list is incomplete");
    }
    Ok(if solved.count == 0 { Status::Negative } else { Status::Done })
}

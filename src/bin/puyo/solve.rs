//! `puyo solve`: every solution of a puzzle.

use std::ffi::OsString;
use std::fmt::Write;
use std::ops::ControlFlow;
use std::sync::Mutex;

use anyhow::{anyhow, bail};
use puyochain::notation::{self, Format, LeftOut, Settle};
use puyochain::search::solve::{SolveError, SolveOptions, Solved, solve};
use puyochain::{Goal, Move, Pair, PairError, Position, Step};

use crate::input::{Input, SettleArg};
use crate::message::{self, Progress};
use crate::threads::{Threads, lock};
use crate::watch::{TimeLimit, Watch};
use crate::{Status, output};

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
  puyo solve 'https://ishikawapuyo.net/simu/pn.html?93r_01s1__200'

Exit status: 0 solved, 1 no solution, 2 bad input or a search that was cut short.";

/// Find every solution of a Nazo Puyo puzzle
#[derive(clap::Args)]
#[command(after_help = GOALS_AND_EXAMPLES)]
pub struct Args {
    /// A puzzle link, a position file, or `-` [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// The pairs, axis first, such as "BY BY"; they replace the input's queue
    #[arg(long, value_parser = queue)]
    pairs: Option<Queue>,

    /// The goal, such as "chain 5"; it replaces the input's
    #[arg(long)]
    goal: Option<Goal>,

    /// Stop at the first solution
    #[arg(long)]
    first: bool,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    time_limit: TimeLimit,

    /// The most memory for the table of dead ends; less is slower, never wrong
    #[arg(long, value_name = "MiB", default_value_t = SolveOptions::default().table_bytes >> 20)]
    table_size: usize,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    settle: SettleArg,
}

#[derive(Clone)]
struct Queue(Vec<Pair>);

fn queue(text: &str) -> Result<Queue, PairError> {
    let words = text.split(|letter: char| letter.is_whitespace() || ",;".contains(letter));
    let letters: Vec<Vec<char>> = words.map(|word| word.chars().collect()).collect();
    let pairs = letters.iter().flat_map(|word| word.chunks(2)).map(|pair| String::from_iter(pair).parse());
    pairs.collect::<Result<_, _>>().map(Queue)
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let read = Input::open(args.input.as_deref(), args.settle.options(Settle::Always))?.one_position()?;
    let steps = match &args.pairs {
        Some(Queue(pairs)) => pairs.iter().map(|&pair| Step::Pair(pair, None)).collect(),
        None => read.steps().to_vec(),
    };
    let puzzle = Position::new(read.board().clone(), steps, args.goal.or(read.goal()))?;
    let mut options = SolveOptions::default();
    options.table_bytes = args.table_size.saturating_mul(1 << 20);

    let watch = Watch::start(args.time_limit)?;
    let listing = Mutex::new(Listing::new(&puzzle, args.json));
    let on_solution = |moves: &[Move]| {
        lock(&listing).add(moves, &watch.bar)?;
        if args.first { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let on_progress = |done| {
        let mut listing = lock(&listing);
        listing.flush(&watch.bar)?;
        watch.check(done, || format!("{} found", listing.count))
    };
    let solved = args.threads.pool()?.install(|| solve(&puzzle, options, on_solution, on_progress)).map_err(
        |error| match error {
            SolveError::NoGoal => anyhow!("{error}: give one with --goal, such as --goal \"chain 3\""),
            SolveError::NoPairs => anyhow!("{error}: give them with --pairs, such as --pairs \"BY BY\""),
            _ => error.into(),
        },
    )?;
    let why_stopped = watch.finish();
    let is_answered = solved.is_complete || args.first && solved.count > 0;
    lock(&listing).finish(solved, if is_answered { "stopped at the first" } else { why_stopped })?;
    if !is_answered {
        bail!("the search was {why_stopped}, so the list is incomplete");
    }
    Ok(if solved.count == 0 { Status::Negative } else { Status::Done })
}

/// So much unprinted output is worth a write.
const FULL: usize = 1 << 16;

/// The output, which goes out as it grows so that no number of solutions fills memory.
struct Listing<'a> {
    puzzle: &'a Position,
    is_json: bool,
    /// Whether a link can replay this puzzle.
    has_links: bool,
    unprinted: String,
    count: u64,
    failure: Option<anyhow::Error>,
}

impl<'a> Listing<'a> {
    fn new(puzzle: &'a Position, is_json: bool) -> Listing<'a> {
        let goal = puzzle.goal().map(Goal::describe).unwrap_or_default();
        let pairs: Vec<_> = puzzle.pairs().map(|(pair, _)| pair.to_string()).collect();
        let unprinted = if is_json {
            format!("{{\"goal\":{},\"solutions\":[", serde_json::Value::from(goal))
        } else {
            format!("Goal:  {goal}\nPairs: {}\n\n", pairs.join(" "))
        };
        Listing { puzzle, is_json, has_links: !is_json, unprinted, count: 0, failure: None }
    }

    fn add(&mut self, moves: &[Move], bar: &Progress) -> ControlFlow<()> {
        let words = moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ");
        // Writing to a string cannot fail.
        let _ = match self.link(moves, bar) {
            _ if self.is_json => write!(self.unprinted, "{}\"{words}\"", if self.count == 0 { "" } else { "," }),
            Some(link) => writeln!(self.unprinted, "{words}  {link}"),
            None => writeln!(self.unprinted, "{words}"),
        };
        self.count += 1;
        if self.unprinted.len() >= FULL { self.flush(bar) } else { ControlFlow::Continue(()) }
    }

    fn link(&mut self, moves: &[Move], bar: &Progress) -> Option<String> {
        if !self.has_links {
            return None;
        }
        let cause = match notation::write(&self.puzzle.with_moves(moves), Format::Ishikawa) {
            Ok(link) if link.left_out.iter().all(|&part| part == LeftOut::Goal) => return Some(link.text),
            Ok(_) => format!("{} cannot hold these nuisance drops", Format::Ishikawa),
            Err(error) => error.to_string(),
        };
        self.has_links = false;
        bar.suspend(|| message::note(format_args!("the solutions come without links: {cause}")));
        None
    }

    /// JSON is one line, which a progress bar would write over on a terminal; it waits there while it can.
    fn flush(&mut self, bar: &Progress) -> ControlFlow<()> {
        let is_due = !self.unprinted.is_empty() && (!self.is_json || self.unprinted.len() >= FULL);
        if is_due && self.failure.is_none() {
            self.failure = bar.suspend(|| output::print_bytes(self.unprinted.as_bytes())).err();
            self.unprinted.clear();
        }
        if self.failure.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn finish(&mut self, Solved { count, is_complete, .. }: Solved, why_stopped: &str) -> anyhow::Result<()> {
        if let Some(failure) = self.failure.take() {
            return Err(failure);
        }
        let unique = (is_complete || count > 1).then_some(count == 1);
        let ending = match (count, is_complete) {
            _ if self.is_json => {
                format!(
                    "],\"count\":{count},\"complete\":{is_complete},\"unique\":{}}}",
                    serde_json::Value::from(unique)
                )
            }
            (0, true) => "No solution.".to_owned(),
            (1, true) => "\n1 solution: it is unique.".to_owned(),
            (_, true) => format!("\n{count} solutions: not unique."),
            (0, false) => format!("No solution so far; {why_stopped}, so there may be some."),
            (1, false) => format!("\n1 solution; {why_stopped}, so there may be more."),
            (_, false) => format!("\n{count} solutions; {why_stopped}, so there may be more."),
        };
        output::print_bytes(format!("{}{ending}\n", self.unprinted).as_bytes())
    }
}

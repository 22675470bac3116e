//! `puyo compose`: puzzles with exactly one solution.

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{anyhow, bail};
use puyochain::notation::Settle;
use puyochain::search::compose::{ComposeError, Composed, Request, compose, compose_on};
use puyochain::{Color, Goal, Position};
use serde_json::json;

use crate::generate::{new_seed, tell_seed};
use crate::input::{Input, SettleArg};
use crate::threads::Threads;
use crate::watch::{TimeLimit, Watch};
use crate::words::{counted, spaced};
use crate::{Status, message, output, share};

/// With no time limit, the search gives up after so long without a new puzzle.
const PATIENCE: Duration = Duration::from_secs(30);
const DEFAULT_GOAL: &str = "chain 4";
const DEFAULT_LENGTH: usize = 3;

const EXAMPLES: &str = "\
Examples:
  puyo compose --goal \"chain 5\"                          A puzzle of 3 pairs
  puyo compose --goal \"clear all\" --length 2 --count 10  Ten puzzles of 2 pairs
  puyo compose --goal \"chain 7\" --difficulty 7-10        A hard one
  puyo compose board.txt --goal \"chain 4\" --length 2     The queues that make this board a puzzle

`puyo solve --help` lists the goals. With no --time-limit, it gives up after 30 seconds without a
new puzzle.

Exit status: 0 done, 1 no queue suits the board, 2 bad input or a search that was cut short.";

/// Make Nazo Puyo puzzles that have exactly one solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board to find the pairs for: a file, a link, or `-` [default: make the board too]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// The goal, such as "chain 5"; it replaces the input's [default: chain 4 with no input]
    #[arg(long)]
    goal: Option<Goal>,

    /// The number of pairs, 1 to 8, with those that the input has [default: 3]
    #[arg(long, value_name = "N")]
    length: Option<usize>,

    /// The number of puzzles, no two alike [default: 1, or all for a given board]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// The same seed gives the same puzzles [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The number of colours, 2 to 5 [default: 4, or 5 where 4 are too few]
    #[arg(long, alias = "colours", value_name = "N")]
    colors: Option<usize>,

    /// Put nuisance puyos on the board, at most N
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "4")]
    #[arg(conflicts_with = "input")]
    nuisance: Option<usize>,

    /// Keep only puzzles of this difficulty, from 1 to 10, such as 5, 4-6 or 7+
    #[arg(long, value_name = "RANGE", value_parser = levels)]
    difficulty: Option<RangeInclusive<u8>>,

    /// Print each puzzle's solution under it
    #[arg(long)]
    solution: bool,

    /// Print one JSON position for each puzzle, with its solution
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    time_limit: TimeLimit,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    settle: SettleArg,
}

fn levels(text: &str) -> Result<RangeInclusive<u8>, &'static str> {
    let ends = text.split_once('-').or(text.split_once(".."));
    let (low, high) =
        ends.or(text.strip_suffix('+').map(|low| (low, "10"))).unwrap_or((text, text));
    match (low.trim().parse(), high.trim().parse()) {
        (Ok(low @ 1..=10), Ok(high @ 1..=10)) if low <= high => Ok(low..=high),
        _ => Err("give a level from 1 to 10 or a range of them, such as 5, 4-6 or 7+"),
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let open =
        |input| Input::open(Some(input), args.settle.options(Settle::Always))?.one_position();
    let given = args.input.as_deref().map(open).transpose()?;
    let mut request = args.request(given.as_ref())?;
    let wanted = args.count.unwrap_or(if given.is_some() { usize::MAX } else { 1 });
    if wanted == 0 {
        return Ok(Status::Done);
    }

    let watch = Watch::start(args.time_limit.or(PATIENCE));
    let (made, mut failure) = (AtomicUsize::new(0), None);
    let mut on_puzzle = |composed: &Composed| {
        let number = made.fetch_add(1, Relaxed) + 1;
        failure = watch.bar.suspend(|| args.print(composed, number)).err();
        if !args.time_limit.is_given() {
            watch.restart();
        }
        if failure.is_some() || number == wanted { Break(()) } else { Continue(()) }
    };
    let on_progress = |done| watch.check(done, || format!("{} made", made.load(Relaxed)));
    let search = || match &given {
        Some(position) => {
            let summary = compose_on(position, &request, &mut on_puzzle, on_progress);
            let is_cut_short = summary.as_ref().is_ok_and(|summary| !summary.is_complete);
            if made.load(Relaxed) > 0 || is_cut_short || args.colors.is_some() {
                return summary;
            }
            // The game deals four colours, so a fifth is tried only when they give no puzzle.
            request.colors = Color::ALL.len();
            compose_on(position, &request, on_puzzle, on_progress)
        }
        None => compose(&request, wanted, on_puzzle, on_progress),
    };
    let summary = args.threads.pool()?.install(search);
    let why_stopped = watch.finish();
    let summary = match summary {
        Err(error @ ComposeError::TooFewPuyos) => {
            message::note(error);
            return Ok(Status::Negative);
        }
        Err(error @ ComposeError::TooFewColors(n)) => bail!("{error}: use --colors {n}"),
        summary => summary?,
    };
    if let Some(failure) = failure {
        return Err(failure);
    }
    if given.is_none() && args.seed.is_none() {
        tell_seed(request.seed);
    }

    let made = counted(summary.count, "puzzle");
    if !summary.is_complete && summary.count < wanted {
        let advice = match given {
            Some(_) => "there may be more queues",
            None => "fewer pairs, a larger goal, more colours or a longer --time-limit may help",
        };
        bail!("the search was {why_stopped} with {made}, so it is incomplete; {advice}");
    } else if summary.count == 0 {
        let pairs = counted(request.length, "pair");
        let colors = args.colors.map(|colors| format!(" in {colors} colours")).unwrap_or_default();
        message::note(format_args!("no queue of {pairs}{colors} makes this board such a puzzle"));
        return Ok(Status::Negative);
    }
    Ok(Status::Done)
}

impl Args {
    fn request(&self, given: Option<&Position>) -> anyhow::Result<Request> {
        let usual = given.map_or_else(|| DEFAULT_GOAL.parse().ok(), Position::goal);
        let goal = self.goal.or(usual).ok_or_else(|| {
            anyhow!("the position has no goal: give one with --goal, such as --goal \"chain 3\"")
        })?;
        let given_pairs = given.map_or(0, |position| position.pairs().count());
        let mut request =
            Request::new(goal, self.length.unwrap_or(DEFAULT_LENGTH.max(given_pairs)));
        request.colors = self.colors.unwrap_or(request.colors);
        request.nuisance = self.nuisance.unwrap_or(0);
        request.difficulty = self.difficulty.clone().unwrap_or(request.difficulty);
        request.seed = self.seed.unwrap_or_else(new_seed);
        Ok(request)
    }

    /// Either form reads back as a pack.
    fn print(&self, composed: &Composed, number: usize) -> anyhow::Result<()> {
        let Composed { puzzle, solution, difficulty, .. } = composed;
        let (link, solution) = (share::link(puzzle), spaced(solution));
        if self.json {
            let mut json = share::json(puzzle)?;
            json["solution"] = json!(solution);
            json["difficulty"] = json!(difficulty);
            return output::print_bytes(format!("{json}\n").as_bytes());
        }
        let gap = if number == 1 { "" } else { "\n" };
        let mut text = format!("{gap}# Puzzle {number}, difficulty {difficulty}\n{puzzle}");
        text.extend(link.map(|link| format!("# {link}\n")));
        text.extend(self.solution.then(|| format!("# Solution: {solution}\n")));
        output::print_bytes(text.as_bytes())
    }
}

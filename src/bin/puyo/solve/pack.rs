//! Many puzzles: a verdict on each, and a total.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use anyhow::{anyhow, bail};
use puyochain::notation::printable;
use puyochain::search::solve::{compare, solve};
use puyochain::{Goal, Move, Position};
use serde_json::json;

use super::{Args, explain, with_advice};
use crate::input::Entry;
use crate::message::BadInput;
use crate::watch::{TIME_FOR_A_PUZZLE, Watch};
use crate::words::{counted, spaced};
use crate::{Status, message, output};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Unique,
    Several,
    /// With `--first`, which does not look for a second solution.
    Solvable,
    None,
    CutShort,
    Bad,
}

impl Verdict {
    fn name(self) -> &'static str {
        ["unique", "several", "solvable", "none", "cut short", "bad"][self as usize]
    }
}

/// What the search of one puzzle found.
struct Finding {
    puzzle: Position,
    /// Two are enough for a verdict.
    solutions: Vec<Vec<Move>>,
    is_complete: bool,
    verdict: Verdict,
}

pub fn check(
    entries: impl Iterator<Item = anyhow::Result<Entry>>,
    args: &Args,
) -> anyhow::Result<Status> {
    let (watch, pool) = (Watch::start(args.time_limit.or(TIME_FOR_A_PUZZLE)), args.threads.pool()?);
    let mut tally = BTreeMap::<Verdict, usize>::new();
    for (number, entry) in (1..).zip(entries) {
        let (line, puzzle) = match entry {
            Ok(entry) => (entry.line, args.puzzle(&entry.position)),
            Err(error) => {
                let BadInput { error, .. } = error.downcast()?;
                (error.location().map(|at| at.line), Err(anyhow!("{}", error.message())))
            }
        };
        let finding =
            puzzle.and_then(|puzzle| pool.install(|| examine(puzzle, number, args, &watch)));
        let report = Report { number, line, finding: finding.map_err(|error| error.to_string()) };
        *tally.entry(report.verdict()).or_default() += 1;
        let text =
            if args.json { report.as_json(args.explain) } else { report.as_text(args.explain) };
        watch.bar.suspend(|| output::print_bytes((text + "\n").as_bytes()))?;
        if crate::interrupt::is_raised() {
            break;
        }
    }
    let is_interrupted = crate::interrupt::is_raised();
    drop(watch);

    let parts = tally.iter().map(|(verdict, count)| format!("{count} {}", verdict.name()));
    let parts = parts.collect::<Vec<_>>().join(", ");
    let total = format!("{}: {parts}", counted(tally.values().sum(), "puzzle"));
    if args.json {
        message::note(total);
    } else {
        output::print(format_args!("\n{total}.\n"))?;
    }
    match tally.keys().max() {
        _ if is_interrupted => bail!("the check was interrupted, so the list is incomplete"),
        Some(Verdict::CutShort | Verdict::Bad) => Ok(Status::Failed),
        Some(Verdict::None) => Ok(Status::Negative),
        _ => Ok(Status::Done),
    }
}

fn examine(puzzle: Position, number: usize, args: &Args, watch: &Watch) -> anyhow::Result<Finding> {
    let mut options = args.options();
    options.limit =
        options.limit.min(if args.explain { explain::MOST_SOLUTIONS as u64 } else { 2 });
    let mut solutions = Vec::new();
    let keep = |moves: &[Move]| {
        solutions.push(moves.to_vec());
        Continue(())
    };
    watch.restart();
    let on_progress = |done| watch.check(done, || format!("puzzle {number}"));
    let solved = solve(&puzzle, options, keep, on_progress).map_err(with_advice)?;
    let verdict = match (solved.count, solved.is_complete) {
        (0, true) => Verdict::None,
        (1, true) => Verdict::Unique,
        (1, false) if options.limit == 1 => Verdict::Solvable,
        (2.., _) => Verdict::Several,
        _ => Verdict::CutShort,
    };
    Ok(Finding { puzzle, solutions, is_complete: solved.is_complete, verdict })
}

/// One puzzle's place in the pack, and what became of it.
struct Report {
    number: usize,
    line: Option<u64>,
    /// The error is why it is no puzzle.
    finding: Result<Finding, String>,
}

impl Report {
    fn verdict(&self) -> Verdict {
        self.finding.as_ref().map_or(Verdict::Bad, |finding| finding.verdict)
    }

    fn as_text(&self, explains: bool) -> String {
        let detail = match &self.finding {
            Err(cause) => printable(cause),
            Ok(Finding { puzzle, solutions, is_complete, .. }) => match &solutions[..] {
                [] => String::new(),
                [only] => spaced(only),
                _ if explains => explain::as_text(puzzle, solutions, *is_complete),
                [first, second, ..] => {
                    let kinship = compare(puzzle, solutions).unwrap_or_default().pop();
                    let how = kinship.map_or("", explain::remark);
                    format!("{}, or {}: {how}", spaced(first), spaced(second))
                }
            },
        };
        let place = self.line.map(|line| format!("line {line}")).unwrap_or_default();
        let row = format!("{:>4}  {place:<10} {:<9}  {detail}", self.number, self.verdict().name());
        row.trim_end_matches(' ').to_owned()
    }

    fn as_json(&self, explains: bool) -> String {
        let mut json =
            json!({ "number": self.number, "line": self.line, "verdict": self.verdict().name() });
        match &self.finding {
            Err(cause) => json["error"] = json!(cause),
            Ok(Finding { puzzle, solutions, is_complete, .. }) => {
                let count = solutions.len();
                json["goal"] = json!(puzzle.goal().map(Goal::describe));
                json["solutions"] = solutions.iter().map(spaced).collect();
                json["count"] = json!(count);
                json["complete"] = json!(is_complete);
                json["unique"] = json!((*is_complete || count > 1).then_some(count == 1));
                if explains {
                    json["groups"] = explain::as_json(puzzle, solutions);
                }
            }
        }
        json.to_string()
    }
}

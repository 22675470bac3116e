//! `puyo judge`: build a program, run the library's judge on it, and report.

mod args;
mod class;
mod exam;
mod export;
mod habit;
mod handouts;
mod program;
mod report;
mod roll;
mod work;

use std::ffi::OsStr;

use anyhow::{Context, anyhow, bail, ensure};
use puyochain::judge::{self, Case, CaseError};
use puyochain::notation::Settle;

use crate::input::Input;
use crate::message::BadInput;
use crate::runner::Limits;
use crate::{Status, output, wording};
pub use args::Args;
use exam::{Entry, Exam};
use report::Outcome;
use work::Attempt;

/// An endless stream of boards must not fill the memory.
const MOST_BOARDS: usize = 1_000_000;

pub fn run(args: &Args) -> anyhow::Result<Status> {
    wording::choose(args.lang.as_deref());
    dispatch(args).map_err(|error| {
        let is_told_elsewhere = error.is::<BadInput>() || output::is_closed_pipe(&error);
        if is_told_elsewhere { error } else { anyhow!(wording::describe(&error)) }
    })
}

fn dispatch(args: &Args) -> anyhow::Result<Status> {
    let limits = Limits::parse(&args.time_limit, &args.memory_limit)?;
    let wants_rows = args.csv || args.reports.is_some();
    let only = if wants_rows { None } else { roll::only_attempt(args) };
    let is_class = only.is_none() && !args.sources.is_empty();
    let is_native =
        matches!(&only, Some(Attempt { source: Ok(source), .. }) if source.toolchain.is_native());
    let cases = match &args.board {
        Some(input) => read_cases(input, args)?,
        None => {
            // A class's programs all get the same boards, so that their marks compare.
            let usual = if is_native { 500 } else { 100 };
            judge::suite(args.seed, args.random.unwrap_or(usual) as usize)
        }
    };
    if let Some(folder) = &args.export {
        return export::suite(folder, &cases);
    }
    if let Some(path) = &args.save {
        ensure!(
            !is_class,
            say!(
                "--save is for one program at a time",
                "--save는 프로그램 하나에만 쓸 수 있습니다"
            )
        );
        let sources = only.as_ref().map_or(&[][..], |attempt| &attempt.origins);
        export::check_save(path, sources, args).with_context(|| wording::cannot_write(path))?;
    }
    crate::interrupt::catch();
    let _leaves_no_process = crate::interrupt::hold();
    let exam = Exam::new(args, limits, cases, is_class)?;
    args.threads
        .pool()?
        .install(|| if is_class { class::run(args, &exam) } else { judge_one(args, &exam, only) })
}

/// Judges the attempt, or else the command.
fn judge_one(args: &Args, exam: &Exam, attempt: Option<Attempt>) -> anyhow::Result<Status> {
    // Every process and file has gone by the time the result is looked at.
    let report = match attempt {
        None => exam.sit(Entry::Command(&args.command), None, "")?,
        Some(Attempt { file, source: Err(error), .. }) => bail!(wording::about(&file, &error)),
        Some(Attempt { file, source: Ok(source), .. }) => {
            exam.sit(Entry::Source(&source), Some(file.display().to_string()), "")?
        }
    };
    let text = if args.json { report.json() } else { report.text() + &report.next_step(args) };
    let printed = output::print(text);
    if let (Some(path), Outcome::Failed(failure)) = (&args.save, &report.outcome) {
        export::write_file(path, &failure.shown().case().to_string())?;
    }
    match printed {
        // A closed pipe must not turn a failure into a success.
        Err(error) if !output::is_closed_pipe(&error) => Err(error),
        _ => Ok(report.status()),
    }
}

fn read_cases(input: &OsStr, args: &Args) -> anyhow::Result<Vec<Case>> {
    let input = Input::open(Some(input), args.settle.options(Settle::Links))?;
    let (name, mut cases) = (input.name.clone(), Vec::new());
    input.each_position(|position| {
        let number = cases.len() + 1;
        ensure!(
            number <= MOST_BOARDS,
            say!(
                "{name} has more than {MOST_BOARDS} boards",
                "{name}: 필드가 {MOST_BOARDS}개보다 많습니다"
            )
        );
        let case = Case::try_from(position.board()).map_err(|error| {
            let fault = fault(&error);
            anyhow!(say!(
                "{name}: board {number} cannot be judged: {fault}",
                "{name}: {number}번째 필드는 채점할 수 없습니다: {fault}",
            ))
        });
        cases.push(case?);
        Ok(())
    })?;
    Ok(cases)
}

fn fault(error: &CaseError) -> String {
    let place = |spot: &puyochain::Spot| {
        format!("{}번째 열, 아래에서 {}번째 줄", spot.column + 1, spot.row + 1)
    };
    let korean = match error {
        CaseError::Cell(_, spot) => format!("색 뿌요가 아닌 칸이 있습니다 ({})", place(spot)),
        CaseError::Floating(spot) => format!("공중에 뜬 뿌요가 있습니다 ({})", place(spot)),
        _ => "이 문제의 필드는 6칸씩 12줄입니다".to_owned(),
    };
    say!("{error}", "{korean}")
}

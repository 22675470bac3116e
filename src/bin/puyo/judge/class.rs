//! Judging a class, a student at a time.

use puyochain::notation::printable;

use super::Args;
use super::exam::{Entry, Exam};
use super::handouts::Handouts;
use super::report::{Outcome, Report, sheet, table};
use super::roll::{self, Work};
use super::work::Attempt;
use crate::runner::Unfit;
use crate::{Status, interrupt, message, output, wording};

pub fn run(args: &Args, exam: &Exam) -> anyhow::Result<Status> {
    let roll = roll::call(args)?;
    let handouts = args.reports.as_deref().map(|folder| Handouts::new(folder, args)).transpose()?;
    let mut class = Class { args, exam, handouts, reports: Vec::new() };
    let (mut done, all) = (0, roll.len());
    let judged = roll.iter().try_for_each(|work| {
        class.judge(work, &format!("[{}/{all}]", done + 1))?;
        done += 1;
        anyhow::Ok(())
    });
    // Whatever stopped the class, the marks so far are kept.
    let printed = class.print_marks();
    let worst = class.reports.iter().map(Report::status).max_by_key(|&status| status as u8);
    if done < all {
        message::note(say!(
            "stopped after {done} of {all} students",
            "{all}명 중 {done}명까지 채점했습니다"
        ));
    } else if class.reports.iter().all(|report| report.status() != Status::Done) {
        roll::note_if_one_program(args);
    }
    match judged.and(printed) {
        Err(error) if !output::is_closed_pipe(&error) && !interrupt::is_raised() => Err(error),
        // A closed pipe must not turn a failure into a success.
        _ => Ok(worst.filter(|_| done == all).unwrap_or(Status::Failed)),
    }
}

struct Class<'a> {
    args: &'a Args,
    exam: &'a Exam<'a>,
    handouts: Option<Handouts<'a>>,
    reports: Vec<Report>,
}

impl Class<'_> {
    fn judge(&mut self, work: &Work, place: &str) -> anyhow::Result<()> {
        anyhow::ensure!(!interrupt::is_raised());
        let first = self.reports.len();
        for attempt in work.attempts(self.args) {
            let report = self.sit(attempt, place)?;
            let line = report.json();
            self.reports.push(report);
            if self.args.json {
                output::print(line)?;
            }
        }
        let Some(handouts) = &mut self.handouts else { return Ok(()) };
        let mut students =
            self.reports[first..].chunk_by(|one, next| one.student_name() == next.student_name());
        students.try_for_each(|reports| handouts.write(reports))
    }

    /// An error stops the class. What concerns only this attempt is told in its report.
    fn sit(&self, attempt: Attempt, place: &str) -> anyhow::Result<Report> {
        let file = attempt.file.display().to_string();
        let label = format!("{place} {}  ", printable(&file));
        let result = (attempt.source)
            .and_then(|source| self.exam.sit(Entry::Source(&source), Some(file.clone()), &label));
        let report = match result {
            Ok(report) => report,
            Err(error) if interrupt::is_raised() || error.is::<Unfit>() => return Err(error),
            Err(error) => {
                let reason = wording::describe(&error);
                message::warning(wording::about(&attempt.file, &error));
                Report::without_runs(Some(file), Outcome::NotJudged { reason })
            }
        };
        Ok(Report { student: Some(attempt.student), ..report })
    }

    fn print_marks(&self) -> anyhow::Result<()> {
        match self.args {
            Args { json: true, .. } => Ok(()),
            Args { csv: true, .. } => output::print_bytes(sheet::of(&self.reports)?.as_bytes()),
            _ => output::print(table::of(&self.reports, self.args.reports.as_deref())),
        }
    }
}

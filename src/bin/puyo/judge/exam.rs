//! Judging one program, from its source to its report.

use std::ffi::OsString;

use puyochain::judge::{Case, Judge, Patience};

use super::program::Program;
use super::report::{Failure, Outcome, Report};
use super::{Args, habit};
use crate::message::Progress;
use crate::runner::{Disagreement, Findings, Limits, Runner, Source};

/// For fewer boards than this, a warm runtime would not pay for its start and its checks.
const LEAST_FOR_WARMTH: usize = 20;
/// How much of the suite a named mistake must predict, where runs are quick and where not.
const MANY_FURTHER: usize = 1100;
const FEW_FURTHER: usize = 96;

/// What is to be judged.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Source(&'a Source),
    Command(&'a [OsString]),
}

/// What all programs are judged by.
pub struct Exam<'a> {
    args: &'a Args,
    limits: Limits,
    cases: Vec<Case>,
    /// Whether a wrong program is run on the remaining boards, to count its passes.
    tallies: bool,
    runner: Runner,
}

impl<'a> Exam<'a> {
    pub fn new(
        args: &'a Args,
        limits: Limits,
        cases: Vec<Case>,
        tallies: bool,
    ) -> anyhow::Result<Exam<'a>> {
        Ok(Exam { args, limits, cases, tallies, runner: Runner::new(!args.no_sandbox)? })
    }

    /// `label` goes before each line of progress. An error means that there is no verdict.
    pub fn sit(&self, entry: Entry, file: Option<String>, label: &str) -> anyhow::Result<Report> {
        let progress = Progress::new("{spinner} {msg}", None);
        let show = |text: String| progress.set(0, || format!("{label}{text}"));
        let built = match entry {
            Entry::Source(source) => self.runner.build(source, self.limits, &show)?,
            Entry::Command(words) => Ok(self.runner.command(words)?),
        };
        let report = match built {
            Ok(built) => {
                let is_warm = !self.args.cold && self.cases.len() >= LEAST_FOR_WARMTH;
                let judge =
                    |is_warm| self.judge(entry, &Program::new(&built, self.limits, is_warm), &show);
                match judge(is_warm) {
                    Err(error) if error.is::<Disagreement>() => judge(false)?,
                    report => report?,
                }
            }
            Err(messages) => Report::without_runs(None, Outcome::CompileError { messages }),
        };
        if let Entry::Source(source) = entry {
            self.runner.vouch_for(source.toolchain, report.usage.has_printed, &show)?;
        }
        Ok(Report { file, ..report })
    }

    fn judge(
        &self,
        entry: Entry,
        program: &Program,
        show: &(dyn Fn(String) + Sync),
    ) -> anyhow::Result<Report> {
        let (cases, boards) = (&self.cases[..], self.cases.len());
        let mut judge = Judge::new(|case: &Case, patience| {
            let runs = program.usage().runs;
            show(match patience {
                Patience::Full if runs < boards => {
                    say!("Judging: {runs}/{boards}", "채점 중: {runs}/{boards}")
                }
                _ => say!("Looking for the cause: {runs} runs", "원인을 찾는 중: {runs}회 실행"),
            });
            program.answer(case, patience)
        });
        let mut outcome = Outcome::Accepted;
        if let Some(first) = judge.test(cases)? {
            let (mut explanation, mut habit) = (None, None);
            if self.args.board.is_none() {
                let is_native =
                    matches!(entry, Entry::Source(source) if source.toolchain.is_native());
                let further =
                    if is_native || program.is_warm() { MANY_FURTHER } else { FEW_FURTHER };
                let found = judge.explain(first.clone(), &cases[..boards.min(further)])?;
                habit = habit::find(program, &found, cases)?;
                explanation = Some(found);
            }
            let number = 1 + cases.iter().take_while(|&&case| case != first.case()).count();
            let shown = explanation.as_ref().map_or(&first, |found| found.smallest());
            let Findings { crash, denied, lacks_return } = program.examine(shown)?;
            let failure =
                Failure { first, number, explanation, habit, crash, denied, lacks_return };
            outcome = Outcome::Failed(Box::new(failure));
        }
        let is_counted = self.tallies || matches!(outcome, Outcome::Accepted);
        let tally = is_counted.then(|| judge.tally(cases)).transpose()?;
        let (usage, warnings) = (program.usage(), program.built.warnings.clone());
        Ok(Report {
            student: None,
            file: None,
            outcome,
            boards: Some(boards),
            tally,
            usage,
            warnings,
        })
    }
}

//! Judging one program, from its source to its report.

use std::collections::HashSet;
use std::ffi::OsString;
use std::sync::Mutex;

use anyhow::{Context, bail};
use puyochain::judge::{Case, Judge, Patience, Reply};

use super::program::Program;
use super::report::{Failure, Outcome, Report};
use super::{Args, habit};
use crate::message::Progress;
use crate::runner::build::{self, Built};
use crate::runner::process::Supervisor;
use crate::runner::warm::Disagreement;
use crate::runner::{Limits, Source, Toolchain};
use crate::threads::lock;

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
    /// The toolchains that have built and run a right program.
    proven: Mutex<HashSet<Toolchain>>,
}

impl<'a> Exam<'a> {
    pub fn new(
        args: &'a Args,
        limits: Limits,
        cases: Vec<Case>,
        tallies: bool,
    ) -> anyhow::Result<Exam<'a>> {
        Ok(Exam { args, limits, cases, tallies, proven: Mutex::default() })
    }

    /// `label` goes before each line of progress. An error means that there is no verdict.
    pub fn sit(&self, entry: Entry, file: Option<String>, label: &str) -> anyhow::Result<Report> {
        let progress = Progress::new("{spinner} {msg}", None);
        let show = |text: String| progress.set(0, || format!("{label}{text}"));
        let supervisor = Supervisor::start()?;
        let built = match entry {
            Entry::Source(source) => build::from_source(source, self.limits, &supervisor, &show)?,
            Entry::Command(words) => Ok(Built::command(words)),
        };
        let report = match built {
            Ok(built) => {
                let is_warm = !self.args.cold && self.cases.len() >= LEAST_FOR_WARMTH;
                let judge = |is_warm| {
                    self.judge(
                        entry,
                        &Program::new(&built, self.limits, &supervisor, is_warm),
                        &show,
                    )
                };
                match judge(is_warm) {
                    Err(error) if error.is::<Disagreement>() => judge(false)?,
                    report => report?,
                }
            }
            Err(messages) => Report::without_runs(None, Outcome::CompileError { messages }),
        };
        if let Entry::Source(&Source { toolchain, .. }) = entry {
            if !report.usage.has_printed && !lock(&self.proven).contains(&toolchain) {
                prove(toolchain, &show)?;
            }
            lock(&self.proven).insert(toolchain);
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
            outcome = Outcome::Failed(Box::new(Failure { first, number, explanation, habit }));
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

/// Makes sure that a program which never got to answer is at fault, and not this machine.
fn prove(toolchain: Toolchain, show: &(dyn Fn(String) + Sync)) -> anyhow::Result<()> {
    let name = toolchain.name();
    let blame = say!(
        "the {name} tools on this machine fail on a right program too",
        "이 컴퓨터의 {name} 도구가 올바른 프로그램에서도 실패합니다",
    );
    let supervisor = Supervisor::start()?;
    let built = match build::trivial(toolchain, &supervisor, show)? {
        Ok(built) => built,
        Err(messages) => bail!("{blame}:\n{}", messages.trim_end()),
    };
    let program = Program::new(&built, Limits::GENEROUS, &supervisor, false);
    match program.run("", Patience::Full).with_context(|| blame.clone())? {
        Reply::Printed(text) if text.trim() == "0" => Ok(()),
        Reply::Printed(text) | Reply::Crashed(text) => bail!("{blame}:\n{}", text.trim_end()),
        _ => bail!(blame),
    }
}

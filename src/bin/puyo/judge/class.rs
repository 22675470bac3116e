//! Many programs at once.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use puyochain::notation::printable;

use super::Args;
use super::exam::{Entry, Exam};
use super::report::{Outcome, Report, sheet, table};
use crate::runner::{Source, Toolchain};
use crate::{Status, message, output, wording};

/// Folders that tools make, beside the hidden ones.
const CLUTTER: [&str; 3] = ["__MACOSX", "__pycache__", "node_modules"];

pub fn run(args: &Args, exam: &Exam) -> anyhow::Result<Status> {
    let files = roll(args)?;
    let mut reports = Vec::new();
    let printed = judge_each(args, exam, &files, &mut reports).and_then(|()| {
        let is_streamed = args.json || args.csv;
        if is_streamed { Ok(()) } else { output::print(table::of(&reports)) }
    });
    let (judged, all) = (reports.len(), files.len());
    if crate::interrupt::is_raised() {
        message::note(say!(
            "stopped after {judged} of {all} files",
            "파일 {all}개 중 {judged}개까지 채점했습니다"
        ));
    }
    let worst = reports.iter().map(Report::status).max_by_key(|&status| status as u8);
    match printed {
        Err(error) if !output::is_closed_pipe(&error) => Err(error),
        // A closed pipe must not turn a failure into a success.
        _ => Ok(worst.filter(|_| judged == all).unwrap_or(Status::Failed)),
    }
}

fn judge_each(
    args: &Args,
    exam: &Exam,
    files: &[PathBuf],
    reports: &mut Vec<Report>,
) -> anyhow::Result<()> {
    if args.csv {
        let has_wide_letters = files.iter().any(|path| !path.as_os_str().is_ascii());
        output::print_bytes(&sheet::header(has_wide_letters || wording::is_korean())?)?;
    }
    for (path, number) in files.iter().zip(1..) {
        let (own, named) = (Toolchain::of(path), args.source_lang);
        let toolchain = if files.len() == 1 { named.or(own) } else { own.or(named) };
        let file = Some(path.display().to_string());
        let label = format!("[{number}/{}] {}  ", files.len(), printable(&path.to_string_lossy()));
        let result = Source::read(path, toolchain)
            .and_then(|source| exam.sit(Entry::Source(&source), file.clone(), &label));
        if result.is_err() && crate::interrupt::is_raised() {
            break;
        }
        let report = result.unwrap_or_else(|error| {
            let reason = wording::describe(&error);
            let name = path.display().to_string();
            message::warning(if reason.contains(&name) {
                reason.clone()
            } else {
                format!("{name}: {reason}")
            });
            Report::without_runs(file, Outcome::NotJudged { reason })
        });
        let printed = match (args.json, args.csv) {
            (true, _) => output::print(report.json()),
            (_, true) => output::print_bytes(&sheet::row(&report)?),
            _ => Ok(()),
        };
        reports.push(report);
        printed?;
    }
    Ok(())
}

/// The files that were named, and the source files in the folders that were.
fn roll(args: &Args) -> anyhow::Result<Vec<PathBuf>> {
    const MOST_NAMED: usize = 5;
    let (mut files, mut others) = (Vec::new(), Vec::new());
    for source in &args.sources {
        if !source.is_dir() {
            files.push(source.clone());
            continue;
        }
        for path in files_under(source).with_context(|| wording::cannot_read(source))? {
            // A folder that could not be opened gets a row, which says so.
            if args.source_lang.is_some() || Toolchain::of(&path).is_some() || path.is_dir() {
                files.push(path);
            } else {
                others.push(path.display().to_string());
            }
        }
    }
    if !others.is_empty() {
        if others.len() > MOST_NAMED {
            let more = others.split_off(MOST_NAMED).len();
            others.push(say!("and {more} more", "그 밖에 {more}개"));
        }
        let names = others.join(", ");
        message::note(say!(
            "left out for their extensions (see --source-lang): {names}",
            "확장자를 알 수 없어 뺀 파일 (--source-lang 참고): {names}",
        ));
    }
    ensure!(
        !files.is_empty(),
        say!("there is no source file to judge", "채점할 소스 파일이 없습니다")
    );
    Ok(files)
}

/// In order of name, at any depth. Links to folders are not followed.
fn files_under(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut entries = folder.read_dir()?.collect::<Result<Vec<_>, _>>()?;
    entries.sort_by_key(std::fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        if name.starts_with('.') || CLUTTER.contains(&name.as_str()) {
            continue;
        }
        if entry.file_type()?.is_dir() {
            files.extend(files_under(&path).unwrap_or_else(|_| vec![path]));
        } else if !path.is_dir() {
            files.push(path);
        }
    }
    Ok(files)
}

//! `--reports`: a file for each student, to hand back.

use std::collections::HashSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use puyochain::notation::printable;

use super::report::Report;
use super::work::names::{self, REPORT_HEADING};
use super::{Args, export};
use crate::{output, wording};

pub struct Handouts<'a> {
    folder: &'a Path,
    args: &'a Args,
    /// In lower case, as some systems take `Kim` and `kim` for one name.
    written: HashSet<String>,
}

impl<'a> Handouts<'a> {
    /// Makes the folder, and finds out now whether it can be written to.
    pub fn new(folder: &'a Path, args: &'a Args) -> anyhow::Result<Handouts<'a>> {
        let prepare = || {
            ensure!(
                !export::is_input(folder, args),
                say!(
                    "it is being judged; name another folder for the reports",
                    "채점할 대상입니다. 보고서는 다른 폴더에 저장하세요"
                )
            );
            std::fs::create_dir_all(folder)?;
            Ok(tempfile::tempfile_in(folder).map(drop)?)
        };
        prepare().with_context(|| wording::cannot_write(folder))?;
        Ok(Handouts { folder, args, written: HashSet::new() })
    }

    /// Writes one student's reports.
    pub fn write(&mut self, reports: &[Report]) -> anyhow::Result<()> {
        let student = reports[0].student_name().unwrap_or_default();
        let mut text = format!("{REPORT_HEADING}{}\n", printable(student));
        for report in reports {
            let file = printable(report.part());
            if !file.is_empty() {
                text += &format!("\n== {file} ==\n");
            }
            text += &format!("\n{}", report.text());
        }
        let path = self.path_for(student);
        export::write_file(&path, &anstream::adapter::strip_str(&text).to_string())
    }

    /// The first name that is free, or holds only a report from an earlier run.
    fn path_for(&mut self, student: &str) -> PathBuf {
        // A file on the command line is its own student, under its whole path.
        let stem =
            names::safe(&Path::new(student).file_name().unwrap_or_default().to_string_lossy());
        let (mut name, mut number) = (format!("{stem}.txt"), 1);
        loop {
            let path = self.folder.join(&name);
            let is_replaceable = || {
                is_report(&path)
                    && !export::is_input(&path, self.args)
                    && output::check_writable(&path).is_ok()
            };
            let is_free = path.symlink_metadata().is_err() || is_replaceable();
            if is_free && self.written.insert(name.to_lowercase()) {
                return path;
            }
            number += 1;
            name = format!("{stem} ({number}).txt");
        }
    }
}

pub fn is_report(path: &Path) -> bool {
    let mut start = [0; REPORT_HEADING.len()];
    path.symlink_metadata().is_ok_and(|about| about.is_file())
        && std::fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == REPORT_HEADING.as_bytes()
}

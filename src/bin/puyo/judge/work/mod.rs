//! Finding the programs in what was handed in.
//!
//! Everything is read into memory, and a program is given only the files that it uses.

mod files;
pub mod names;
mod node;
mod notebook;
mod outline;
mod programs;
#[cfg(test)]
mod tests;
mod tokens;

use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{anyhow, ensure};

use crate::runner::{Source, Toolchain};
use files::{File, Files};
pub use node::Node;
use programs::Pool;

const MOST_PROGRAMS: usize = 20;

/// A row of the marks: a program, or why there is none.
pub struct Attempt {
    pub student: Student,
    /// The program's main file, or else what could not be judged.
    pub file: PathBuf,
    pub source: anyhow::Result<Source>,
    /// Where its files came from.
    pub origins: Vec<PathBuf>,
}

/// Whose an attempt is.
pub struct Student {
    pub name: String,
    /// Where the attempt lies in their entry. It is empty if the entry is all there is.
    pub part: String,
}

/// One student's entry, once it has been read.
struct Entry<'a> {
    student: &'a str,
    path: &'a Path,
    /// Which of the pool's files are its own.
    own: Range<usize>,
    /// What else it holds, unless that is too much.
    rest: anyhow::Result<Files>,
}

/// The attempts in a folder's entries, which are all from one sender and may use one another.
/// `language` is that of files with other extensions.
pub fn in_entries(nodes: &[Node], language: Option<Toolchain>) -> Vec<Attempt> {
    let (mut sources, mut entries) = (Vec::new(), Vec::new());
    for node in nodes {
        let renamed = names::sender_and_name(&node.name).filter(|_| nodes.len() > 1);
        let name = renamed.as_ref().map_or(&node.name, |(_, name)| name);
        entries.push(Entry::new(&node.name, node, Files::of(node, name, language), &mut sources));
    }
    let pool = Pool::new(&sources);
    let programs: Vec<_> = entries.iter().map(|entry| pool.programs(entry.own.clone())).collect();
    let is_helper = |entry: &Entry, own: &[Vec<usize>]| {
        let mut larger = (programs.iter().flatten())
            .filter(|other| own.iter().all(|program| program.len() < other.len()));
        entry.own.len() == 1 && larger.any(|other| other.contains(&entry.own.start))
    };
    let entries = entries.into_iter().zip(&programs).filter(|(entry, own)| !is_helper(entry, own));
    entries.flat_map(|(entry, own)| entry.attempts(&pool, own)).collect()
}

/// The attempts in a file that the user named. It may use what lies beside it, but for `others`.
/// `language` goes before its extension.
pub fn in_file(path: &Path, language: Option<Toolchain>, others: &[PathBuf]) -> Vec<Attempt> {
    let (node, student, mut sources) = (Node::named(path), path.to_string_lossy(), Vec::new());
    let entry = Entry::new(&student, &node, Files::named(&node, language), &mut sources);
    if let Some(main) = sources.last().filter(|_| !node.is_zip()) {
        sources.extend(files::beside(&node, main, others));
    }
    let pool = Pool::new(&sources);
    let programs = pool.programs(entry.own.clone());
    entry.attempts(&pool, &programs)
}

impl<'a> Entry<'a> {
    /// Moves the source files into `pool`.
    fn new(
        student: &'a str,
        node: &'a Node,
        mut files: anyhow::Result<Files>,
        pool: &mut Vec<File>,
    ) -> Entry<'a> {
        let start = pool.len();
        if let Ok(files) = &mut files {
            pool.append(&mut files.sources);
        }
        Entry { student, path: &node.path, own: start..pool.len(), rest: files }
    }

    /// There is always one at least.
    fn attempts(self, pool: &Pool, programs: &[Vec<usize>]) -> Vec<Attempt> {
        let attempt = |file: &Path, source, origins| Attempt {
            student: Student {
                name: self.student.to_owned(),
                part: file.strip_prefix(self.path).unwrap_or(file).display().to_string(),
            },
            file: file.to_owned(),
            source,
            origins,
        };
        let rest = self.rest.and_then(|rest| {
            ensure!(
                programs.len() <= MOST_PROGRAMS,
                say!(
                    "it holds more than {MOST_PROGRAMS} programs",
                    "프로그램이 {MOST_PROGRAMS}개보다 많습니다"
                )
            );
            Ok(rest)
        });
        let Files { unread, others, .. } = match rest {
            Ok(rest) => rest,
            Err(error) => return vec![attempt(self.path, Err(error), Vec::new())],
        };
        let mut attempts = Vec::new();
        for program in programs {
            let origins: Vec<_> = pool.all(program).map(|file| file.origin.clone()).collect();
            let file = origins[0].clone();
            attempts.extend(pool.source(program).map(|source| attempt(&file, Ok(source), origins)));
        }
        for (file, error) in unread {
            attempts.push(attempt(&file, Err(error), Vec::new()));
        }
        if attempts.is_empty() {
            let own: Vec<_> = self.own.clone().collect();
            attempts.push(match pool.all(&own).find(|file| file.toolchain.is_some()) {
                Some(file) => {
                    let error = anyhow!(say!("it is empty", "내용이 없습니다"));
                    attempt(&file.origin, Err(error), Vec::new())
                }
                None => attempt(self.path, Err(no_program(self.path, &others)), Vec::new()),
            });
        }
        attempts
    }
}

/// `others` are the files at `path` that are part of no program by their extensions.
fn no_program(path: &Path, others: &[PathBuf]) -> anyhow::Error {
    const MOST_NAMED: usize = 5;
    const EXTENSIONS: &str = ".c .cpp .py .java .kt .js .rs .ipynb .zip";
    let inside = others.iter().take(MOST_NAMED).filter_map(|other| other.strip_prefix(path).ok());
    let names = inside.map(Path::to_string_lossy).collect::<Vec<_>>().join(", ");
    let more = if others.len() > MOST_NAMED { ", ..." } else { "" };
    anyhow!(match others {
        [] => say!("it holds no program", "프로그램이 들어 있지 않습니다"),
        [only] if only == path => say!(
            "it does not end in one of {EXTENSIONS}; name its language with --source-lang, \
             or use `puyo judge -- COMMAND...`",
            "확장자가 {EXTENSIONS} 중 하나가 아닙니다. --source-lang으로 언어를 \
             지정하거나 `puyo judge -- 명령...`으로 채점하세요",
        ),
        _ => say!(
            "it holds no file that ends in one of {EXTENSIONS}, only {names}{more}",
            "확장자가 {EXTENSIONS} 중 하나인 파일이 없고, {names}{more}만 있습니다",
        ),
    })
}

//! Which files make a program together.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::PathBuf;

use super::files::File;
use crate::runner::{Source, SourceFile, Toolchain};

/// Files that may use one another. A program is a list of their indices, its main file's first.
pub struct Pool<'a> {
    files: &'a [File],
    /// For each file, those that it includes or imports.
    imports: Vec<Vec<usize>>,
}

impl<'a> Pool<'a> {
    pub fn new(files: &'a [File]) -> Pool<'a> {
        let mut by_name = HashMap::<_, Vec<_>>::new();
        for (index, file) in files.iter().enumerate() {
            by_name.entry(file.place.last().map(String::as_str)).or_default().push(index);
        }
        let find = |user: &File, path: &str| {
            let parts = path.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part));
            let parts: Vec<_> = parts.map(str::to_owned).collect();
            let namesakes = by_name.get(&parts.last().map(String::as_str))?.iter().copied();
            let fitting = namesakes.filter(|&index| files[index].place.ends_with(&parts));
            let nearest = fitting.min_by_key(|&index| distance(user, &files[index]));
            nearest.filter(|&index| files[index].place != user.place)
        };
        let imports = files.iter().map(|file| {
            let paths: HashSet<_> = file.outline.imports.iter().collect();
            let mut found: Vec<_> = paths.iter().filter_map(|path| find(file, path)).collect();
            found.sort();
            found
        });
        Pool { files, imports: imports.collect() }
    }

    /// The programs that start in some of the files. If none looks like one, the likeliest are
    /// returned all the same, and their compiler will say what is missing.
    pub fn programs(&self, starts: Range<usize>) -> Vec<Vec<usize>> {
        let has_code = |&index: &usize| {
            self.files[index].toolchain.is_some() && !self.files[index].text.trim().is_empty()
        };
        let mut mains: Vec<_> = starts.filter(has_code).collect();
        prefer(&mut mains, |&main| self.files[main].outline.runs);
        let mut programs: Vec<_> = mains.into_iter().map(|main| self.program(main)).collect();
        prefer(&mut programs, |program| self.all(program).any(|file| file.outline.talks));
        prefer(&mut programs, |program| !self.is_test(program));

        // A file that another program uses is its helper, even if it could run alone.
        programs.sort_by_key(|files| (Reverse(files.len()), self.files[files[0]].stem() != "main"));
        let mut used = HashSet::new();
        programs.retain(|program| {
            let is_helper = used.contains(&program[0]);
            used.extend(program.iter().copied());
            !is_helper
        });
        programs.sort();
        programs
    }

    /// A program's files, placed under the lowest folder that holds them all.
    pub fn source(&self, program: &[usize]) -> Option<Source> {
        let main = &self.files[program[0]];
        let top = self.all(program).map(|file| shared_folders(main, file)).min()?;
        let mut files = self.all(program).map(|file| SourceFile {
            path: PathBuf::from_iter(&file.place[top..]),
            text: file.text.clone(),
        });
        Some(Source { toolchain: main.toolchain?, main: files.next()?, others: files.collect() })
    }

    pub fn all(&self, program: &[usize]) -> impl Iterator<Item = &File> {
        program.iter().map(|&index| &self.files[index])
    }

    /// The main file and all that it uses, however indirectly.
    fn program(&self, main: usize) -> Vec<usize> {
        let (mut program, mut done) = (vec![main], 0);
        while let Some(&file) = program.get(done) {
            for &import in &self.imports[file] {
                if !program.contains(&import) {
                    program.push(import);
                }
            }
            done += 1;
            if done == program.len() {
                program.extend(self.next_linked(&program));
            }
        }
        program
    }

    /// C, C++, Java and Kotlin use files without naming them. This is the likeliest such file
    /// that the program still lacks.
    fn next_linked(&self, program: &[usize]) -> Option<usize> {
        use Toolchain::{C, Cpp, Java, Kotlin};
        let main = &self.files[program[0]];
        let is_linked = |&index: &usize| match (main.toolchain, self.files[index].toolchain) {
            _ if program.contains(&index) => false,
            (Some(C), Some(C)) | (Some(Cpp), Some(C | Cpp)) => self.is_c_part(program, index),
            (Some(Java), Some(Java)) | (Some(Kotlin), Some(Kotlin)) => {
                self.is_jvm_part(program, &self.files[index])
            }
            _ => false,
        };
        // board.c goes before board_old.c, and Board.java before Board2.java.
        (0..self.files.len()).filter(is_linked).min_by_key(|&index| {
            let file = &self.files[index];
            let is_named = self
                .all(program)
                .any(|user| user.stem() == file.stem() || user.outline.needs.contains(file.stem()));
            (distance(main, file), !is_named, file.toolchain != main.toolchain)
        })
    }

    fn is_c_part(&self, program: &[usize], index: usize) -> bool {
        let outline = &self.files[index].outline;
        let repeated = outline.defines.iter().filter(|name| self.defines(program, name)).count();
        let is_other_version = 2 * repeated > outline.defines.len();
        let is_header = |file: &File| file.toolchain.is_none();
        let shares_header = self.imports[index].iter().any(|import| program.contains(import))
            || self
                .all(program)
                .any(|file| is_header(file) && file.stem() == self.files[index].stem());
        let is_called = |name| self.all(program).any(|file| file.outline.needs.contains(name));
        !outline.runs
            && !is_other_version
            && (shares_header || outline.defines.iter().any(is_called))
    }

    fn is_jvm_part(&self, program: &[usize], file: &File) -> bool {
        let outline = &file.outline;
        let is_in_reach = |user: &&File| {
            let is_imported = outline.package.iter().any(|name| user.outline.needs.contains(name));
            is_imported || user.outline.package == outline.package
        };
        let is_needed = |name: &String| {
            // Another program's classes are its own, but for the one that names its file.
            (!outline.runs || name == file.stem())
                && self
                    .all(program)
                    .filter(is_in_reach)
                    .any(|user| user.outline.needs.contains(name))
                && !self.defines(program, name)
        };
        outline.defines.iter().any(is_needed)
    }

    fn defines(&self, program: &[usize], name: &str) -> bool {
        self.all(program).any(|file| file.outline.defines.contains(name))
    }

    /// A solution is often called test.py too, so the name alone proves nothing.
    fn is_test(&self, program: &[usize]) -> bool {
        let main = &self.files[program[0]];
        let is_named_so = |part: &String| {
            let mut words = part.split(|letter: char| !letter.is_alphabetic());
            words.any(|word| {
                word.to_lowercase().starts_with("test")
                    || word.trim_end_matches('s').ends_with("Test")
            })
        };
        let tests_another = self.all(&program[1..]).any(|file| file.toolchain.is_some());
        main.place.iter().rev().take(2).any(is_named_so)
            && (tests_another || main.outline.has_test_tools)
    }
}

/// Keeps those that pass the test, unless none does.
fn prefer<T>(items: &mut Vec<T>, test: impl Fn(&T) -> bool) {
    if items.iter().any(&test) {
        items.retain(test);
    }
}

fn shared_folders(one: &File, other: &File) -> usize {
    let pairs = one.place.iter().zip(&other.place).take(one.place.len().min(other.place.len()) - 1);
    pairs.take_while(|(one, other)| one == other).count()
}

/// How many folders up, and then how many down.
fn distance(from: &File, to: &File) -> (usize, usize) {
    let shared = shared_folders(from, to);
    (from.place.len() - shared, to.place.len() - shared)
}

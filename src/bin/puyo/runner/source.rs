//! What a program is made of.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use puyochain::notation::decode;

use super::limits::MB;

const LARGEST_FILE: u64 = 8 * MB;

/// A programming language, and the tools that build it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, clap::ValueEnum)]
pub enum Toolchain {
    C,
    #[value(alias = "c++", alias = "cc")]
    Cpp,
    #[value(alias = "py", alias = "python3")]
    Python,
    Java,
    #[value(alias = "kt")]
    Kotlin,
    #[value(alias = "js", alias = "node")]
    Javascript,
    #[value(alias = "rs")]
    Rust,
}

/// A program's files. They are all that its compiler, and the program itself, get to read.
#[derive(Clone, Debug)]
pub struct Source {
    pub toolchain: Toolchain,
    /// The file in which the program starts.
    pub main: SourceFile,
    /// Its modules, headers and classes.
    pub others: Vec<SourceFile>,
}

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// From the program's top folder, without `..`.
    pub path: PathBuf,
    pub text: String,
}

impl Toolchain {
    /// Going by the file's extension.
    pub fn of(path: &Path) -> Option<Toolchain> {
        let extension = path.extension()?.to_str()?;
        Some(match &extension.to_lowercase()[..] {
            "c" if extension == "c" => Toolchain::C,
            "c" | "cc" | "cpp" | "cxx" | "c++" => Toolchain::Cpp,
            "py" => Toolchain::Python,
            "java" => Toolchain::Java,
            "kt" => Toolchain::Kotlin,
            "js" | "cjs" | "mjs" => Toolchain::Javascript,
            "rs" => Toolchain::Rust,
            _ => return None,
        })
    }

    /// Whether its programs start quickly, as they need no runtime.
    pub fn is_native(self) -> bool {
        matches!(self, Toolchain::C | Toolchain::Cpp | Toolchain::Rust)
    }

    /// A program that prints 0.
    pub(super) fn example(self) -> Source {
        let (name, text) = match self {
            Toolchain::C => ("main.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); }"),
            Toolchain::Cpp => ("main.cpp", "#include <iostream>\nint main() { std::cout << 0; }"),
            Toolchain::Python => ("main.py", "print(0)"),
            Toolchain::Java => (
                "Main.java",
                "class Main { public static void main(String[] a) { System.out.print(0); } }",
            ),
            Toolchain::Kotlin => ("Main.kt", "fun main(args: Array<String>) { print(0) }"),
            Toolchain::Javascript => ("main.js", "console.log('0')"),
            Toolchain::Rust => ("main.rs", "fn main() { print!(\"0\") }"),
        };
        let main = SourceFile { path: name.into(), text: text.to_owned() };
        Source { toolchain: self, main, others: Vec::new() }
    }

    pub fn name(self) -> &'static str {
        match self {
            Toolchain::C => "C",
            Toolchain::Cpp => "C++",
            Toolchain::Python => "Python",
            Toolchain::Java => "Java",
            Toolchain::Kotlin => "Kotlin",
            Toolchain::Javascript => "JavaScript",
            Toolchain::Rust => "Rust",
        }
    }
}

impl Source {
    /// The main file comes first.
    pub fn files(&self) -> impl Iterator<Item = &SourceFile> {
        std::iter::once(&self.main).chain(&self.others)
    }
}

impl SourceFile {
    /// The file at `path`, placed in the program's top folder.
    pub fn read(path: &Path) -> anyhow::Result<SourceFile> {
        let (about, most) = (path.metadata()?, LARGEST_FILE / MB);
        if about.is_dir() {
            path.read_dir()?;
        }
        ensure!(about.is_file(), say!("it is not a file", "파일이 아닙니다"));
        ensure!(
            about.len() <= LARGEST_FILE,
            say!("it is larger than {most} MB", "{most} MB보다 큽니다")
        );
        let text = decode(&std::fs::read(path)?).into_owned();
        Ok(SourceFile { path: path.file_name().unwrap_or_default().into(), text })
    }
}

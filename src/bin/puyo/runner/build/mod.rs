//! From a source file to a command, with the compilers on `PATH`.

mod java;
mod native;
mod script;
mod workshop;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use puyochain::notation::decode;

use super::limits::{Limits, Runtime};
use super::process::Supervisor;
use super::{Source, SourceFile, Toolchain};
use workshop::{Launch, Show, Stop, TOOLS, Workshop};

/// The online judge defined these, and programs test them before opening a local file.
const DEFINES: [&str; 2] = ["-DONLINE_JUDGE=1", "-DBOJ=1"];

/// How to start a program.
pub struct Built {
    words: Vec<OsString>,
    /// What starts a warm runtime for it.
    server: Option<Vec<OsString>>,
    /// `None` for the current folder.
    folder: Option<PathBuf>,
    pub runtime: Runtime,
    /// Its source, as far as that is known.
    pub source: String,
    /// What the compiler said, though it succeeded.
    pub warnings: String,
}

/// A program, or what the compiler said against it.
type Verdict = Result<Built, String>;

impl Toolchain {
    /// The name and text of a program that prints 0.
    fn example(self) -> (&'static Path, &'static str) {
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
        (Path::new(name), text)
    }

    fn build(self, mut shop: Workshop) -> anyhow::Result<Verdict> {
        let steps = match self {
            Toolchain::C => native::c,
            Toolchain::Cpp => native::cpp,
            Toolchain::Python => script::python,
            Toolchain::Java => java::java,
            Toolchain::Kotlin => java::kotlin,
            Toolchain::Javascript => script::javascript,
            Toolchain::Rust => native::rust,
        };
        match steps(&mut shop) {
            Ok(Launch { words, server, runtime }) => {
                let Workshop { folder, text, warnings, .. } = shop;
                Ok(Ok(Built {
                    words,
                    server,
                    folder: Some(folder),
                    runtime,
                    source: text,
                    warnings,
                }))
            }
            Err(Stop::Rejected(messages)) => Ok(Err(without_own_traces(&messages, &shop.folder))),
            Err(Stop::Failed(error)) => Err(error),
        }
    }
}

impl Built {
    /// A command of the user's own. `words` is not empty.
    pub fn command(words: &[OsString]) -> Built {
        let sources = words.iter().map(Path::new).filter(|path| Toolchain::of(path).is_some());
        let source =
            sources.filter_map(|path| SourceFile::read(path).ok()).map(|file| file.text).collect();
        let runtime = Runtime::of(&words[0]);
        Built {
            words: words.to_vec(),
            server: None,
            folder: None,
            runtime,
            source,
            warnings: String::new(),
        }
    }

    pub fn launch(&self) -> Command {
        self.command_of(&self.words)
    }

    pub fn serve(&self) -> Option<Command> {
        self.server.as_deref().map(|words| self.command_of(words))
    }

    pub fn without_own_traces(&self, text: &str) -> String {
        self.folder
            .as_ref()
            .map_or_else(|| text.to_owned(), |folder| without_own_traces(text, folder))
    }

    fn command_of(&self, words: &[OsString]) -> Command {
        let mut command = match &self.folder {
            Some(folder) => workshop::command_in(folder, &words[0]),
            None => Command::new(&words[0]),
        };
        command.args(&words[1..]);
        command
    }
}

pub fn from_source(
    source: &Source,
    limits: Limits,
    supervisor: &Supervisor,
    show: Show,
) -> anyhow::Result<Verdict> {
    let (toolchain, mut path) = (source.toolchain, source.main.path.clone());
    if Toolchain::of(&path) != Some(toolchain) {
        path.set_extension(toolchain.example().0.extension().unwrap_or_default());
    }
    let shop = Workshop::new(&path, source.main.text.clone(), limits, supervisor, show)?;
    for file in source.files().skip(1) {
        shop.write(&file.path, &file.text)?;
    }
    toolchain.build(shop)
}

/// A program that prints 0. If it cannot be built, the tools are at fault.
pub fn trivial(
    toolchain: Toolchain,
    supervisor: &Supervisor,
    show: Show,
) -> anyhow::Result<Verdict> {
    let (name, text) = toolchain.example();
    toolchain.build(Workshop::new(name, text.to_owned(), Limits::GENEROUS, supervisor, show)?)
}

/// What another program printed, or its start and its end if it is long.
pub fn excerpt(bytes: &[u8]) -> String {
    const KEPT: usize = 1500;
    let bytes = bytes.trim_ascii();
    if bytes.len() <= 2 * KEPT {
        return output_text(bytes);
    }
    // A cut inside a letter would spoil its line.
    let cut = |at: usize| (at - 3..=at).rfind(|&at| bytes[at] & 0xc0 != 0x80).unwrap_or(at);
    let (head, tail) = (&bytes[..cut(KEPT)], &bytes[cut(bytes.len() - KEPT)..]);
    format!("{}\n...\n{}", output_text(head), output_text(tail))
}

/// Line by line, so that a bad byte costs only its own line.
fn output_text(bytes: &[u8]) -> String {
    bytes.split_inclusive(|&byte| byte == b'\n').map(decode).collect()
}

/// Messages without the temporary folder's name, or stack frames in the judge's own files.
fn without_own_traces(text: &str, folder: &Path) -> String {
    let real = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let text = [&real, folder].iter().fold(text.to_owned(), |text, folder| {
        text.replace(&format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR), "")
    });
    let is_own = |line: &str| {
        line.contains(TOOLS) || line.trim_start().starts_with("at ") && line.contains("node:")
    };
    text.split_inclusive('\n').filter(|line| !is_own(line)).collect()
}

//! A command of the user's own, and what it may read: its program, the files that it names, and
//! the current folder.

use std::ffi::{OsStr, OsString};
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::Context;

use super::built::{Built, Launches};
use super::installation;
use super::launch::Launch;
use super::limits::{MODEST_STACK, Runtime};
use super::process::{Supervisor, cannot_run};
use super::source::{SourceFile, Toolchain};

/// The variables by which version managers choose a tool, and runtimes find the user's code.
const CHOICES: [&str; 11] = [
    "ASDF_DATA_DIR",
    "ASDF_DIR",
    "CLASSPATH",
    "HOME",
    "JAVA_HOME",
    "NODE_PATH",
    "PYENV_VERSION",
    "PYTHONPATH",
    "RBENV_VERSION",
    "RUSTUP_HOME",
    "RUSTUP_TOOLCHAIN",
];
const COMPILERS: [&str; 8] = ["cc", "clang", "clang++", "g++", "gcc", "javac", "kotlinc", "rustc"];

pub fn prepare<'a>(words: &[OsString], supervisor: Supervisor<'a>) -> anyhow::Result<Built<'a>> {
    let (name, folder) = (Path::new(&words[0]), std::env::current_dir()?);
    let fault =
        if name.is_file() { io::ErrorKind::PermissionDenied } else { io::ErrorKind::NotFound };
    let executable = which::which(name).map_err(|_| io::Error::from(fault));
    let executable = folder.join(executable.with_context(|| cannot_run(&words[0]))?);
    let runtime = Runtime::of(&words[0]);

    let mut launch = Launch { words: vec![executable.clone().into()], ..Launch::default() };
    launch.stack = (runtime == Runtime::Node).then_some(MODEST_STACK);
    launch.readable = vec![folder.clone(), executable.clone()];
    launch.folder = Some(folder);
    if name.components().count() == 1 {
        launch.readable.extend(installation::of(&executable));
    }
    launch.readable.extend(words[1..].iter().flat_map(|word| named_paths(word)));
    // A shell's words and a script may start a runtime in their turn.
    let texts = words.iter().map(|word| word.to_string_lossy().into_owned());
    for text in texts.chain(words.iter().chain([&launch.words[0]]).filter_map(|word| script(word)))
    {
        launch.readable.extend(toolchains_in(&text));
    }
    for name in CHOICES {
        launch.variables.extend(std::env::var_os(name).map(|value| (name.into(), value)));
    }

    let sources = words.iter().map(Path::new).filter(|path| Toolchain::of(path).is_some());
    let files: Vec<_> = sources.filter_map(|path| SourceFile::read(path).ok()).collect();
    Ok(Built {
        runtime,
        source: files.iter().map(|file| &file.text[..]).collect(),
        warnings: String::new(),
        supervisor,
        launches: Launches { cold: launch.with(&words[1..]), ..Launches::default() },
        files: files.into_iter().map(|file| (file.path.display().to_string(), file)).collect(),
    })
}

/// What a word names outside the current folder, also as in `--input=a` or `a.jar:b.jar`.
/// A link inside that folder may be the work of the program's author, and opens nothing.
fn named_paths(word: &OsStr) -> Vec<PathBuf> {
    let value =
        word.to_str().filter(|word| word.starts_with('-')).and_then(|it| it.split_once('='));
    let word = value.map_or(word, |(_, value)| value.as_ref());
    let paths = std::env::split_paths(word).chain([word.into()]);
    let is_outside = |path: &PathBuf| {
        path.has_root() || path.components().any(|part| part == Component::ParentDir)
    };
    paths.filter(is_outside).filter_map(|path| installation::whole(&path)).collect()
}

/// The start of a file, if it is a script.
fn script(path: &OsStr) -> Option<String> {
    let (path, mut bytes) = (Some(Path::new(path)).filter(|path| path.is_file())?, Vec::new());
    std::fs::File::open(path).ok()?.take(1 << 14).read_to_end(&mut bytes).ok()?;
    let is_script = bytes.starts_with(b"#!") || path.extension() == Some("sh".as_ref());
    is_script.then(|| String::from_utf8_lossy(&bytes).into_owned())
}

/// The files of the runtimes and compilers that `text` mentions.
fn toolchains_in(text: &str) -> Vec<PathBuf> {
    let words = text.split(|letter: char| letter.is_whitespace() || "\"'`;|&()!".contains(letter));
    let is_tool =
        |word: &&str| COMPILERS.contains(word) || Runtime::of(word.as_ref()) != Runtime::Native;
    let mut files = Vec::new();
    for tool in words.filter(is_tool).filter_map(|word| which::which(word).ok()) {
        // Again, a link in the current folder must not lead to something private.
        let real = installation::resolved(&tool);
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        if name == "rustup" {
            let usual = || Some(std::env::home_dir()?.join(".rustup"));
            files.extend(std::env::var_os("RUSTUP_HOME").map(PathBuf::from).or_else(usual));
        } else if !is_tool(&&*name) && !is_on_path(&tool) {
            continue;
        }
        files.extend(installation::of(&tool));
    }
    files
}

fn is_on_path(tool: &Path) -> bool {
    tool.file_name().and_then(|name| which::which(name).ok()).is_some_and(|found| found == tool)
}

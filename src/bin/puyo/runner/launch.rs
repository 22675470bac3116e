//! How to start a process: its words, its environment, and the files that it may use.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use super::limits::MB;

/// The variables that a confined process inherits. Tools need them to find their own parts.
const INHERITED: [&str; 5] =
    ["PATH", "LD_LIBRARY_PATH", "CONDA_PREFIX", "DEVELOPER_DIR", "SDKROOT"];
const INHERITED_ON_WINDOWS: [&str; 10] = [
    "COMSPEC",
    "INCLUDE",
    "LIB",
    "LOCALAPPDATA",
    "PATHEXT",
    "PROGRAMDATA",
    "PROGRAMFILES",
    "PROGRAMFILES(X86)",
    "SYSTEMDRIVE",
    "SYSTEMROOT",
];
/// Variables that start so change what a program does, so not even an unconfined one gets them.
const MEDDLING: [&str; 9] = [
    "CLICOLOR",
    "FORCE_COLOR",
    "JAVA_TOOL_OPTIONS",
    "JDK_JAVA",
    "MALLOC_",
    "NODE_",
    "PYTHON",
    "RUST_",
    "_JAVA_OPTIONS",
];
/// These only say where packages are.
const PLACES: [&str; 4] = ["NODE_PATH", "PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"];

#[derive(Clone, Default)]
pub struct Launch {
    /// The first is the whole path of an executable.
    pub words: Vec<OsString>,
    pub role: Role,
    /// Where it starts. `None` for its scratch folder.
    pub folder: Option<PathBuf>,
    pub variables: BTreeMap<OsString, OsString>,
    /// Files and folders, beside the system's libraries and commands.
    pub readable: Vec<PathBuf>,
    /// Folders, beside its scratch folder.
    pub writable: Vec<PathBuf>,
    /// The size of the stack in bytes, where it should not follow the memory limit.
    pub stack: Option<u64>,
    /// Whether it opens `dev/stdin` as if it were in the root folder.
    pub wants_devices: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Program,
    Compiler,
    /// A tool that is asked where it lives. It sees nothing of any program, and is not confined.
    Query,
}

impl Launch {
    /// The same launch, with more words.
    pub fn with(&self, words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Launch {
        let mut launch = self.clone();
        launch.words.extend(words.into_iter().map(|word| word.as_ref().to_owned()));
        launch
    }

    pub fn set(&mut self, variable: &str, value: impl Into<OsString>) {
        self.variables.insert(variable.into(), value.into());
    }

    /// A linker that is confined cannot mark its output so by itself.
    pub fn make_executable(&self) -> std::io::Result<()> {
        #[cfg(unix)]
        std::fs::set_permissions(
            &self.words[0],
            std::os::unix::fs::PermissionsExt::from_mode(0o700),
        )?;
        Ok(())
    }

    /// The most bytes that it may write to one file.
    pub fn largest_file(&self) -> u64 {
        // An executable holds every array that has a first value.
        if self.role == Role::Program { 64 * MB } else { 512 * MB }
    }

    /// The launch as it is carried out: in `scratch`, and with its whole environment.
    pub fn completed(&self, scratch: PathBuf, is_confined: bool) -> Launch {
        let variables = std::env::vars_os().filter(|(name, _)| is_inherited(name, is_confined));
        let mut launch = Launch { variables: variables.collect(), ..self.clone() };
        for name in ["TMPDIR", "TMP", "TEMP"] {
            launch.set(name, &scratch);
        }
        if is_confined {
            launch.set("HOME", &scratch);
        }
        if cfg!(unix) {
            // In the C locale, the JVM cannot open a file or load a class whose name is in Hangul.
            launch.set("LC_ALL", if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" });
        }
        // A set of strings then has the same order in every process, forked or new.
        launch.set("PYTHONHASHSEED", "0");
        // NumPy would start a thread for each processor.
        launch.set("OPENBLAS_NUM_THREADS", "1");
        launch.variables.extend(self.variables.clone());
        launch.folder.get_or_insert_with(|| scratch.clone());
        launch.writable.push(scratch);
        launch
    }
}

fn is_inherited(name: &OsStr, is_confined: bool) -> bool {
    let name = name.to_string_lossy();
    let name = if cfg!(windows) { name.to_uppercase() } else { name.into_owned() };
    let is_in = |names: &[&str]| names.contains(&name.as_str());
    if is_confined {
        is_in(&INHERITED) || cfg!(windows) && is_in(&INHERITED_ON_WINDOWS)
    } else {
        is_in(&PLACES) || !MEDDLING.iter().any(|start| name.starts_with(start))
    }
}

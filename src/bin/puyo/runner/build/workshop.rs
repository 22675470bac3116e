//! The folder in which a source file is built and run, and the steps that all languages share.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, anyhow};

use super::output_text;
use crate::runner::limits::{Limits, Runtime};
use crate::runner::process::{End, Supervisor};
use crate::wording;

/// The folder of the judge's own scripts and classes.
pub const TOOLS: &str = "puyojudge";

/// Shows a line of progress.
pub type Show<'a> = &'a (dyn Fn(String) + Sync);

/// The commands that run a program: once, and in a warm runtime.
pub struct Launch {
    pub words: Vec<OsString>,
    pub server: Option<Vec<OsString>>,
    pub runtime: Runtime,
}

/// Why there is no program.
pub enum Stop {
    /// The source is at fault. This is what the compiler said.
    Rejected(String),
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Stop {
        Stop::Failed(error)
    }
}

pub struct Workshop<'a> {
    pub folder: PathBuf,
    pub text: String,
    pub warnings: String,
    pub limits: Limits,
    file_name: OsString,
    supervisor: &'a Supervisor,
    show: Show<'a>,
}

impl<'a> Workshop<'a> {
    pub fn new(
        source: &Path,
        text: String,
        limits: Limits,
        supervisor: &'a Supervisor,
        show: Show<'a>,
    ) -> anyhow::Result<Workshop<'a>> {
        let folder = std::path::absolute(supervisor.folder().join("work"))?;
        std::fs::create_dir_all(folder.join("dev"))
            .with_context(|| wording::cannot_write(&folder))?;
        // The online judge ran programs from the root folder, so this relative path worked there.
        #[cfg(unix)]
        let _ = std::os::unix::fs::symlink("/dev/stdin", folder.join("dev/stdin"));
        let file_name = source.into();
        Ok(Workshop { folder, text, warnings: String::new(), limits, file_name, supervisor, show })
    }

    /// The first of `names` that is on `PATH`.
    pub fn tool(&self, purpose: &str, names: &[&str]) -> anyhow::Result<PathBuf> {
        let found =
            names.iter().find_map(|name| std::path::absolute(which::which(name).ok()?).ok());
        found.ok_or_else(|| {
            let names = names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>();
            let names = names.join(&say!(" or ", " 또는 "));
            anyhow!(say!(
                "judging {purpose} needs {names}, which is not on PATH",
                "{purpose} 채점에는 {names} 명령이 필요한데, PATH에서 찾을 수 없습니다",
            ))
        })
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        (path
            .parent()
            .map_or(Ok(()), std::fs::create_dir_all)
            .and_then(|()| std::fs::write(&path, bytes)))
        .with_context(|| wording::cannot_write(&path))
    }

    /// Writes a file of the judge's own, and returns the argument for it.
    pub fn write_tool(&self, name: &str, text: &str) -> anyhow::Result<String> {
        let path = format!("./{TOOLS}/{name}");
        self.write(&path, text).map(|()| path)
    }

    /// Writes the source as UTF-8, under its own name so that messages point to it.
    /// Returns the argument for it.
    pub fn copy_source(&self) -> anyhow::Result<OsString> {
        let mut name = PathBuf::from(&self.file_name);
        name.set_extension(name.extension().unwrap_or_default().to_ascii_lowercase());
        self.write(&name, &self.text)?;
        let could_be_an_option = self.file_name.to_string_lossy().starts_with(['-', '@']);
        Ok(if could_be_an_option { Path::new(".").join(name) } else { name }.into())
    }

    /// Runs a compiler, and returns its standard output.
    pub fn compile(&mut self, words: &Command) -> Result<String, Stop> {
        let mut command = command_in(&self.folder, words.get_program());
        command.args(words.get_args());
        let name = Path::new(words.get_program()).file_name().unwrap_or_default().display();
        let finished = std::thread::scope(|scope| {
            let compiler =
                scope.spawn(|| self.supervisor.run(command, Stdio::null(), Limits::GENEROUS));
            while !compiler.is_finished() {
                (self.show)(say!("Building with {name}", "{name} 빌드 중"));
                std::thread::sleep(Duration::from_millis(10));
            }
            compiler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        let (stdout, stderr) = (output_text(&finished.stdout), output_text(&finished.stderr));
        match finished.end {
            End::Exited(status) if status.success() => {
                self.warnings = stderr;
                Ok(stdout)
            }
            End::Exited(status) if stdout.is_empty() && stderr.is_empty() => {
                Err(Stop::Rejected(format!("{name}: {status}")))
            }
            End::Exited(_) => Err(Stop::Rejected(stdout + &stderr)),
            _ => Err(Stop::Rejected(say!(
                "{name} was stopped: it took too much time or memory, or printed too much",
                "{name} 중단: 시간, 메모리 또는 출력이 한도를 넘었습니다",
            ))),
        }
    }

    /// Compiles as the first of `versions` that takes the source.
    /// If none does, the first one's errors stand.
    pub fn compile_any(
        &mut self,
        versions: &[&str],
        command: impl Fn(&str) -> Command,
    ) -> Result<(), Stop> {
        let mut first_errors = None;
        for version in versions {
            match self.compile(&command(version)) {
                Err(Stop::Rejected(errors)) => first_errors = first_errors.or(Some(errors)),
                result => return result.map(drop),
            }
        }
        Err(Stop::Rejected(first_errors.unwrap_or_default()))
    }
}

/// A command that works in `folder`, and keeps its own temporary files there.
pub fn command_in(folder: &Path, program: &OsStr) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).env("TMPDIR", folder);
    // Where this is set, Node parses certificates at every start, for longer than a solution runs.
    command.env_remove("NODE_EXTRA_CA_CERTS");
    // A set of strings then has the same order in every process, forked or new.
    command.env("PYTHONHASHSEED", "0");
    if cfg!(target_os = "linux") {
        // In the C locale, the JVM cannot open a file or load a class whose name is in Hangul.
        command.env("LC_ALL", "C.UTF-8");
    }
    command
}

//! The folder in which a source file is built and run, and the steps that all languages share.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, anyhow};
use puyochain::judge::Language;

use super::decode;
use crate::judge::limits::{Limits, MB};
use crate::judge::process::{End, Supervisor};
use crate::message::Progress;

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(120), memory: 4096 * MB };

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
    pub source_folder: PathBuf,
    pub text: String,
    pub warnings: String,
    pub limits: Limits,
    pub language: Language,
    file_name: OsString,
    supervisor: &'a Supervisor,
}

impl<'a> Workshop<'a> {
    pub fn new(
        source: &Path,
        bytes: Vec<u8>,
        limits: Limits,
        language: Language,
        supervisor: &'a Supervisor,
    ) -> anyhow::Result<Workshop<'a>> {
        let (folder, source) = (std::path::absolute(supervisor.folder().join("work"))?, std::path::absolute(source)?);
        std::fs::create_dir_all(folder.join("dev")).context("cannot write to the temporary folder")?;
        // The online judge ran programs from the root folder, so this relative path worked there.
        #[cfg(unix)]
        let _ = std::os::unix::fs::symlink("/dev/stdin", folder.join("dev/stdin"));
        let (source_folder, file_name) = source.parent().zip(source.file_name()).context("the source has no name")?;
        let (source_folder, file_name) = (source_folder.to_owned(), file_name.to_owned());
        let (text, warnings) = (decode(&bytes), String::new());
        Ok(Workshop { folder, source_folder, text, warnings, limits, language, file_name, supervisor })
    }

    /// The first of `names` that is on `PATH`.
    pub fn tool(&self, purpose: &str, names: &[&str]) -> anyhow::Result<PathBuf> {
        names.iter().find_map(|name| find_on_path(name)).ok_or_else(|| {
            let names = names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>();
            let names = names.join(&say!(self.language, " or ", " 또는 "));
            anyhow!(say!(
                self.language,
                "judging {purpose} needs {names}, which is not on PATH",
                "{purpose} 채점에는 {names} 명령이 필요한데, PATH에서 찾을 수 없습니다",
            ))
        })
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> anyhow::Result<()> {
        let path = self.folder.join(name);
        (path.parent().map_or(Ok(()), std::fs::create_dir_all).and_then(|()| std::fs::write(&path, bytes)))
            .with_context(|| format!("cannot write {}", path.display()))
    }

    /// Writes the source as UTF-8, under its own name so that messages point to it. Returns the argument for it.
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
        let progress = Progress::new("{msg}", None);
        let finished = std::thread::scope(|scope| {
            let compiler = scope.spawn(|| self.supervisor.run(command, Stdio::null(), COMPILER_LIMITS));
            while !compiler.is_finished() {
                progress.set(0, || say!(self.language, "Building with {name}", "{name} 빌드 중"));
                std::thread::sleep(Duration::from_millis(10));
            }
            compiler.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        let (stdout, stderr) = (decode(&finished.stdout), decode(&finished.stderr));
        match finished.end {
            End::Exited(status) if status.success() => {
                self.warnings = stderr;
                Ok(stdout)
            }
            End::Exited(_) => Err(Stop::Rejected(stdout + &stderr)),
            _ => Err(Stop::Rejected(say!(
                self.language,
                "{name} was stopped: it took too much time or memory, or printed too much",
                "{name} 중단: 시간, 메모리 또는 출력이 한도를 넘었습니다",
            ))),
        }
    }

    /// Compiles as the first of `versions` that takes the source. If none does, the first one's errors stand.
    pub fn compile_any(&mut self, versions: &[&str], command: impl Fn(&str) -> Command) -> Result<(), Stop> {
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
    if cfg!(target_os = "linux") {
        // In the C locale, the JVM cannot open a file or load a class whose name is in Hangul.
        command.env("LC_ALL", "C.UTF-8");
    }
    command
}

fn find_on_path(name: &str) -> Option<PathBuf> {
    let suffixes: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat"] } else { &[""] };
    let path = std::env::var_os("PATH")?;
    let in_folder = |folder: PathBuf| suffixes.iter().map(move |suffix| folder.join(format!("{name}{suffix}")));
    std::path::absolute(std::env::split_paths(&path).flat_map(in_folder).find(|file| is_executable(file))?).ok()
}

fn is_executable(file: &Path) -> bool {
    #[cfg(unix)]
    let may_run = |about: &std::fs::Metadata| std::os::unix::fs::MetadataExt::mode(about) & 0o111 != 0;
    #[cfg(not(unix))]
    let may_run = |_: &std::fs::Metadata| true;
    file.metadata().is_ok_and(|about| about.is_file() && may_run(&about))
}

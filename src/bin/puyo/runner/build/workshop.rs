//! The folders in which a program is built, and the steps that all languages share.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::runner::denial;
use crate::runner::launch::{Launch, Role};
use crate::runner::limits::Limits;
use crate::runner::process::{End, Supervisor};
use crate::runner::source::SourceFile;
use crate::runner::text::{SOURCE, TOOLS, whole};

/// The folder that compilers write to.
const BUILT: &str = "built";

/// Shows a line of progress.
pub type Show<'a> = &'a (dyn Fn(String) + Sync);

/// Why there is no program.
pub enum Stop {
    /// The source is at fault. This is what the compiler said.
    Rejected(String),
    /// The compiler passed a limit, as it would in any version of the language.
    Exhausted(String),
    Failed(anyhow::Error),
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Stop {
        Stop::Failed(error)
    }
}

pub struct Workshop<'a> {
    pub supervisor: &'a Supervisor<'a>,
    /// The language's compiler or interpreter.
    pub tool: Launch,
    /// The program's files as they are compiled, the main one first.
    pub files: Vec<SourceFile>,
    pub limits: Limits,
    pub warnings: String,
    pub show: Show<'a>,
}

impl Workshop<'_> {
    /// Writes the program's files in UTF-8.
    pub fn copy_source(&self) -> anyhow::Result<()> {
        self.supervisor.write(Path::new(BUILT).join(".keep"), "")?;
        for file in &self.files {
            self.supervisor.write(Path::new(SOURCE).join(&file.path), &file.text)?;
        }
        Ok(())
    }

    /// Writes a file of the judge's own, and returns its whole path.
    pub fn write_tool(&self, name: &str, text: &str) -> anyhow::Result<PathBuf> {
        self.supervisor.write(Path::new(TOOLS).join(name), text)
    }

    /// The whole path of the main file's copy.
    pub fn main(&self) -> PathBuf {
        self.supervisor.folder().join(SOURCE).join(&self.files[0].path)
    }

    /// The whole path of a file that a compiler makes.
    pub fn built(&self, name: &str) -> PathBuf {
        self.supervisor.folder().join(BUILT).join(name)
    }

    /// `tool`, with the right to read the program.
    pub fn runner(&self, tool: &Launch) -> Launch {
        let mut launch = tool.clone();
        launch
            .readable
            .extend([SOURCE, TOOLS, BUILT].map(|name| self.supervisor.folder().join(name)));
        // The online judge ran programs from the root folder, so this relative path worked there.
        let paths = ["\"dev/std", "'dev/std", "`dev/std", "./dev/std"];
        let names_one = |file: &SourceFile| paths.iter().any(|path| file.text.contains(path));
        launch.wants_devices = cfg!(unix) && self.files.iter().any(names_one);
        launch
    }

    /// `tool`, working in the source's folder so that its messages have the files' own names.
    pub fn compiler(&self, tool: &Launch) -> Launch {
        Launch {
            role: Role::Compiler,
            folder: Some(self.supervisor.folder().join(SOURCE)),
            writable: vec![self.supervisor.folder().join(BUILT)],
            ..self.runner(tool)
        }
    }

    /// Runs a compiler, and returns its standard output.
    pub fn compile(&mut self, compiler: &Launch) -> Result<String, Stop> {
        let name = Path::new(&compiler.words[0]).file_name().unwrap_or_default().display();
        let supervisor = self.supervisor;
        let finished = std::thread::scope(|scope| {
            let work =
                scope.spawn(|| supervisor.run(compiler, supervisor.input(b"")?, Limits::GENEROUS));
            while !work.is_finished() {
                (self.show)(say!("Building with {name}", "{name} 빌드 중"));
                std::thread::sleep(Duration::from_millis(10));
            }
            work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        let (stdout, stderr) = (whole(&finished.stdout), whole(&finished.stderr));
        match finished.end {
            End::Exited(status) if status.success() => {
                self.warnings = stderr;
                Ok(stdout)
            }
            End::Exited(status) if stdout.is_empty() && stderr.is_empty() => {
                Err(Stop::Rejected(format!("{name}: {status}")))
            }
            End::Exited(_) => {
                let denied = denial::closed_file(&stderr).filter(|_| supervisor.is_confined());
                Err(Stop::Rejected(stdout + &stderr + &denied.unwrap_or_default()))
            }
            _ => Err(Stop::Exhausted(say!(
                "{name} was stopped: it took too much time, memory or room, or printed too much",
                "{name} 중단: 시간, 메모리, 디스크 또는 출력이 한도를 넘었습니다",
            ))),
        }
    }

    /// Compiles with the first of `compilers` that takes the source, and returns that one.
    /// If none does, the first one's errors stand.
    pub fn compile_any(&mut self, compilers: Vec<Launch>) -> Result<Launch, Stop> {
        let mut first_errors = None;
        for compiler in compilers {
            match self.compile(&compiler) {
                Err(Stop::Rejected(errors)) => first_errors = first_errors.or(Some(errors)),
                result => return result.map(|_| compiler),
            }
        }
        Err(Stop::Rejected(first_errors.unwrap_or_default()))
    }
}

/// A path in the source's folder, in a form that no tool takes for an option.
pub fn argument(path: &Path) -> OsString {
    let is_unclear = path.to_string_lossy().starts_with(['-', '@', '=', '$']);
    if is_unclear || path == Path::new("") { Path::new(".").join(path).into() } else { path.into() }
}

/// The way to a file that a compiler makes, from the source's folder or a scratch folder. The
/// JVM's launchers may not be able to spell the temporary folder's own name.
pub fn beside(name: &str) -> String {
    format!("../{BUILT}/{name}")
}

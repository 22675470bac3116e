//! Finding compilers and runtimes.
//!
//! What is on `PATH` is often a version manager's launcher, which reads all over the home folder.
//! So each tool is asked once where it really is, and only that is run in the sandbox.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{anyhow, ensure};

use crate::runner::installation;
use crate::runner::launch::{Launch, Role};
use crate::runner::limits::{Limits, MODEST_STACK};
use crate::runner::process::Supervisor;
use crate::runner::source::Toolchain;
use crate::runner::text::{excerpt, whole};
use crate::threads::lock;

/// Prints the interpreter, and then the folders of its libraries and the user's packages.
const WHERE_IS_PYTHON: &str = "import os, site, sys; print(sys.executable, sys.base_prefix, \
    os.path.dirname(os.__file__), site.getusersitepackages(), site.getuserbase(), sep='\\n')";

#[derive(Default)]
pub struct Toolbox {
    found: Mutex<HashMap<Toolchain, Launch>>,
}

struct Search<'a> {
    toolchain: Toolchain,
    supervisor: &'a Supervisor<'a>,
}

impl Toolbox {
    /// What starts a language's compiler or interpreter.
    pub fn get(&self, toolchain: Toolchain, supervisor: &Supervisor) -> anyhow::Result<Launch> {
        if let Some(tool) = lock(&self.found).get(&toolchain) {
            return Ok(tool.clone());
        }
        let search = Search { toolchain, supervisor };
        let tool = match toolchain {
            Toolchain::C => search.c_family(&["gcc", "clang", "cc"]),
            Toolchain::Cpp => search.c_family(&["g++", "clang++", "c++"]),
            Toolchain::Python => search.python(),
            Toolchain::Java => search.java(&["javac"]),
            Toolchain::Kotlin => search.kotlin(),
            Toolchain::Javascript => search.node(),
            Toolchain::Rust => search.rust(),
        }?;
        lock(&self.found).insert(toolchain, tool.clone());
        Ok(tool)
    }
}

impl Search<'_> {
    fn c_family(&self, names: &[&str]) -> anyhow::Result<Launch> {
        let compiler = self.on_path(names)?;
        let mut tool = with_helpers(launch_of(&compiler), &["as", "ld"]);
        // This leads past a wrapper, to `PREFIX/lib/gcc/...`.
        let library = self.ask(&compiler, &["-print-libgcc-file-name"])?.0;
        let libraries =
            Path::new(library.trim()).ancestors().filter(|folder| folder.ends_with("lib"));
        tool.readable.extend(libraries.filter_map(Path::parent).flat_map(installation::parts));
        Ok(tool)
    }

    fn python(&self) -> anyhow::Result<Launch> {
        let names = if cfg!(windows) {
            ["py", "python", "python3"]
        } else {
            ["python3", "python", "pypy3"]
        };
        let said = self.ask(&self.on_path(&names)?, &["-X", "utf8", "-c", WHERE_IS_PYTHON])?.0;
        let [user_base, packages, library, prefix, interpreter] = last_lines(&said).map(Path::new);
        let mut tool = self.found_at(interpreter)?;
        tool.readable.extend(installation::parts(prefix));
        let beside = cfg!(windows).then_some(prefix);
        tool.readable
            .extend([library, packages].into_iter().chain(beside).filter_map(installation::whole));
        tool.set("PYTHONUSERBASE", user_base);
        Ok(tool)
    }

    fn node(&self) -> anyhow::Result<Launch> {
        let said = self.ask(&self.on_path(&["node", "nodejs"])?, &["-p", "process.execPath"])?.0;
        let [node] = last_lines(&said);
        self.found_at(node.as_ref())
    }

    fn rust(&self) -> anyhow::Result<Launch> {
        let said = self.ask(&self.on_path(&["rustc"])?, &["--print", "sysroot"])?.0;
        let [root] = last_lines(&said);
        let tool = self.found_at(&Path::new(root).join("bin").join("rustc"))?;
        Ok(with_helpers(tool, &["cc", "ld"]))
    }

    /// `javac` or `java`, in the folder of the JDK that it belongs to.
    fn java(&self, names: &[&str]) -> anyhow::Result<Launch> {
        let launcher = self.on_path(names)?;
        let name = launcher.file_stem().unwrap_or_default();
        let pass = if name == "javac" { "-J" } else { "" };
        let options = ["-XshowSettings:properties", "-version"].map(|it| format!("{pass}{it}"));
        let settings = self.ask(&launcher, &[&options[0], &options[1]])?.1;
        let home = settings.lines().find_map(|line| line.trim().strip_prefix("java.home = "));
        let home = Path::new(home.unwrap_or_default());
        // Up to Java 8, the runtime has a folder inside the JDK's.
        let jdk =
            home.parent().filter(|_| home.ends_with("jre") && name == "javac").unwrap_or(home);
        let mut tool = self.found_at(&jdk.join("bin").join(name))?;
        tool.readable.extend(installation::whole(jdk));
        tool.set("JAVA_HOME", jdk);
        Ok(tool)
    }

    /// Its `JAVA_HOME` is the JDK's, if there is one.
    fn kotlin(&self) -> anyhow::Result<Launch> {
        let mut tool = launch_of(&self.on_path(&["kotlinc"])?);
        let java = self.java(&["javac", "java"])?;
        tool.readable.extend(java.readable);
        Ok(Launch { variables: java.variables, ..tool })
    }

    /// The first of `names` that is on `PATH`.
    fn on_path(&self, names: &[&str]) -> anyhow::Result<PathBuf> {
        names.iter().find_map(find).ok_or_else(|| {
            let purpose = self.toolchain.name();
            let names = names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>();
            let names = names.join(&say!(" or ", " 또는 "));
            anyhow!(say!(
                "judging {purpose} needs {names}, which is not on PATH",
                "{purpose} 채점에는 {names} 명령이 필요한데, PATH에서 찾을 수 없습니다",
            ))
        })
    }

    fn found_at(&self, path: &Path) -> anyhow::Result<Launch> {
        let missing = || broken_tools(self.toolchain, &crate::wording::cannot_read(path));
        Ok(launch_of(&find(path).ok_or_else(|| anyhow!(missing()))?))
    }

    /// A tool's standard output and standard error.
    fn ask(&self, tool: &Path, question: &[&str]) -> anyhow::Result<(String, String)> {
        let query = Launch { role: Role::Query, ..launch_of(tool) }.with(question);
        let limits = Limits { time: Duration::from_secs(30), ..Limits::GENEROUS };
        let finished = self.supervisor.run(&query, self.supervisor.input(b"")?, limits)?;
        let complaint = || match excerpt(&finished.stderr) {
            silence if silence.is_empty() => {
                let name = tool.display();
                say!("{name} does not start, or hangs", "{name}: 시작되지 않거나 멈춥니다")
            }
            messages => messages,
        };
        ensure!(finished.end.is_success(), broken_tools(self.toolchain, &complaint()));
        Ok((whole(&finished.stdout), whole(&finished.stderr)))
    }
}

pub fn broken_tools(toolchain: Toolchain, messages: &str) -> String {
    let (name, messages) = (toolchain.name(), messages.trim_end());
    say!(
        "the {name} tools on this machine fail on a right program too:\n{messages}",
        "이 컴퓨터의 {name} 도구가 올바른 프로그램에서도 실패합니다:\n{messages}",
    )
}

/// The whole path of an executable, which may be given without its extension.
pub fn find(name: impl AsRef<std::ffi::OsStr>) -> Option<PathBuf> {
    std::path::absolute(which::which(name).ok()?).ok()
}

pub fn launch_of(executable: &Path) -> Launch {
    Launch {
        words: vec![executable.into()],
        readable: installation::of(executable),
        stack: Some(MODEST_STACK),
        ..Launch::default()
    }
}

/// A compiler starts these by name.
fn with_helpers(mut tool: Launch, names: &[&str]) -> Launch {
    tool.readable.extend(names.iter().filter_map(find).flat_map(|path| installation::of(&path)));
    tool
}

/// From the last one back: a start-up script may have printed before them.
fn last_lines<const N: usize>(text: &str) -> [&str; N] {
    let mut lines = text.lines().rev();
    std::array::from_fn(|_| lines.next().unwrap_or_default())
}

//! From a source file to a command, with the compilers on `PATH`.

mod java;
mod workshop;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, bail, ensure};
use encoding_rs::{EUC_KR, UTF_8};
use puyochain::judge::Language;

use super::limits::{Limits, MB, Runtime};
use super::process::Supervisor;
use workshop::{Stop, Workshop};

const LARGEST_SOURCE: u64 = 8 * MB;
const EXECUTABLE: &str = if cfg!(windows) { "program.exe" } else { "program" };
/// The online judge defined these, and programs test them before opening a local file.
const DEFINES: [&str; 2] = ["-DONLINE_JUDGE=true", "-DBOJ=true"];

/// How to start a program.
pub struct Built {
    words: Vec<OsString>,
    /// `None` for the current folder.
    folder: Option<PathBuf>,
    pub runtime: Runtime,
    /// Its source, as far as that is known.
    pub source: String,
    /// What the compiler said, though it succeeded.
    pub warnings: String,
}

/// The command, and what runs it.
type Steps = fn(&mut Workshop) -> Result<(Vec<OsString>, Runtime), Stop>;

impl Built {
    /// A command of the user's own. `words` is not empty.
    pub fn command(words: &[OsString]) -> Built {
        let sources = words.iter().map(Path::new).filter(|path| steps_for(path).is_some());
        let source = sources.filter_map(|path| read_source(path).ok()).map(|bytes| decode(&bytes)).collect();
        Built { words: words.to_vec(), folder: None, runtime: Runtime::of(&words[0]), source, warnings: String::new() }
    }

    pub fn launch(&self) -> Command {
        let mut command = match &self.folder {
            Some(folder) => workshop::command_in(folder, &self.words[0]),
            None => Command::new(&self.words[0]),
        };
        command.args(&self.words[1..]);
        command
    }
}

/// The inner error is what the compiler said.
pub fn build(
    path: &Path,
    limits: Limits,
    language: Language,
    supervisor: &Supervisor,
) -> anyhow::Result<Result<Built, String>> {
    let (name, extensions) = (path.display(), ".c .cpp .py .java .kt .js .rs");
    let bytes =
        read_source(path).with_context(|| say!(language, "cannot read {name}", "{name}: 파일을 읽을 수 없습니다"))?;
    let Some(steps) = steps_for(path) else {
        bail!(say!(
            language,
            "{name} does not end in one of {extensions}; to judge anything else, use `puyo judge -- COMMAND...`",
            "{name}: 확장자가 {extensions} 중 하나가 아닙니다. 그 밖의 프로그램은 `puyo judge -- 명령...`으로 채점하세요",
        ));
    };
    let mut workshop = Workshop::new(path, bytes, limits, language, supervisor)?;
    match steps(&mut workshop) {
        Ok((words, runtime)) => {
            let Workshop { folder, text, warnings, .. } = workshop;
            Ok(Ok(Built { words, folder: Some(folder), runtime, source: text, warnings }))
        }
        Err(Stop::Rejected(messages)) => Ok(Err(messages)),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// Text that has a byte order mark, or is UTF-8, or else is CP949.
pub fn decode(bytes: &[u8]) -> String {
    let encoding = if str::from_utf8(bytes).is_ok() { UTF_8 } else { EUC_KR };
    encoding.decode(bytes).0.into_owned()
}

fn read_source(path: &Path) -> anyhow::Result<Vec<u8>> {
    let about = path.metadata()?;
    ensure!(about.is_file(), "it is not a file");
    ensure!(about.len() <= LARGEST_SOURCE, "it is larger than {} MB", LARGEST_SOURCE / MB);
    Ok(std::fs::read(path)?)
}

fn steps_for(path: &Path) -> Option<Steps> {
    let extension = path.extension()?.to_str()?;
    Some(match &extension.to_lowercase()[..] {
        "c" if extension == "c" => c,
        "c" | "cc" | "cpp" | "cxx" | "c++" => cpp,
        "py" => python,
        "java" => java::java,
        "kt" => java::kotlin,
        "js" | "cjs" | "mjs" => javascript,
        "rs" => rust,
        _ => return None,
    })
}

fn c(shop: &mut Workshop) -> Result<(Vec<OsString>, Runtime), Stop> {
    let compiler = shop.tool("C", &["gcc", "clang", "cc"])?;
    c_family(shop, &compiler, "c", &["-std=gnu11", "-std=gnu2x"])
}

fn cpp(shop: &mut Workshop) -> Result<(Vec<OsString>, Runtime), Stop> {
    let compiler = shop.tool("C++", &["g++", "clang++", "c++"])?;
    shop.write("fallback/bits/stdc++.h", include_str!("stdc++.h"))?;
    c_family(shop, &compiler, "c++", &["-std=gnu++17", "-std=gnu++20", "-std=gnu++14"])
}

fn c_family(
    shop: &mut Workshop,
    compiler: &Path,
    kind: &str,
    standards: &[&str],
) -> Result<(Vec<OsString>, Runtime), Stop> {
    let file = shop.copy_source()?;
    let mut headers = OsString::from("-iquote");
    headers.push(&shop.source_folder);
    shop.compile_any(standards, |standard| {
        let mut command = Command::new(compiler);
        command.args([standard, "-O2", "-idirafter", "fallback", "-o", EXECUTABLE, "-x", kind]).args(DEFINES);
        command.arg(&headers).arg(&file).arg("-lm");
        command
    })?;
    Ok((vec![shop.folder.join(EXECUTABLE).into()], Runtime::Native))
}

fn rust(shop: &mut Workshop) -> Result<(Vec<OsString>, Runtime), Stop> {
    let (compiler, file) = (shop.tool("Rust", &["rustc"])?, shop.copy_source()?);
    shop.compile_any(&["2021", "2024"], |edition| {
        let mut command = Command::new(&compiler);
        command.args(["--edition", edition, "-O", "--crate-name", "main", "-o", EXECUTABLE]).arg(&file);
        command
    })?;
    Ok((vec![shop.folder.join(EXECUTABLE).into()], Runtime::Native))
}

fn python(shop: &mut Workshop) -> Result<(Vec<OsString>, Runtime), Stop> {
    // Runs the file as usual, `exit` included, for an interpreter that has skipped its installed packages.
    const START: &str = "__import__('site').setquit(); __import__('sys').argv.pop(0); \
        __file__ = __import__('sys').argv[0]; exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";
    let names = if cfg!(windows) { ["py", "python", "python3"] } else { ["python3", "python", "pypy3"] };
    let (launcher, file) = (shop.tool("Python", &names)?, shop.copy_source()?);
    if shop.text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding") && declares_cp949(line)) {
        shop.write(&file, EUC_KR.encode(&shop.text).0)?;
    }
    shop.write("tools/check.py", include_str!("check.py"))?;
    let found = shop.compile(Command::new(&launcher).args(["-X", "utf8", "tools/check.py"]).arg(&file))?;

    // A version manager's launcher, and the packages' start-up hooks, each take longer than most programs.
    let mut lines = found.lines().rev();
    let options: &[&str] = if lines.next() == Some("standard") { &["-S", "-c", START] } else { &[] };
    let interpreter = lines.next().map(PathBuf::from).filter(|path| path.is_file()).unwrap_or(launcher);
    let runtime = if Runtime::of(interpreter.as_ref()) == Runtime::Node { Runtime::Node } else { Runtime::Python };
    let options = ["-X", "utf8"].iter().chain(options).map(OsString::from);
    Ok(([interpreter.into()].into_iter().chain(options).chain([file]).collect(), runtime))
}

fn declares_cp949(line: &str) -> bool {
    ["949", "euc", "uhc", "ks_c"].iter().any(|name| line.to_lowercase().contains(name))
}

fn javascript(shop: &mut Workshop) -> Result<(Vec<OsString>, Runtime), Stop> {
    let (node, file) = (shop.tool("JavaScript", &["node", "nodejs"])?, shop.copy_source()?);
    // Otherwise a package.json above the temporary folder would decide how the file is read.
    shop.write("package.json", "{}")?;
    shop.compile(Command::new(&node).arg("--check").arg(&file))?;
    shop.write("as-on-linux.cjs", include_str!("as-on-linux.cjs"))?;
    Ok((vec![node.into(), "--require".into(), "./as-on-linux.cjs".into(), file], Runtime::Node))
}

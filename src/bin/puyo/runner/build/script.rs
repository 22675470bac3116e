//! Python and JavaScript.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use super::workshop::{Launch, Stop, Workshop};
use crate::runner::limits::Runtime;

pub fn python(shop: &mut Workshop) -> Result<Launch, Stop> {
    let names =
        if cfg!(windows) { ["py", "python", "python3"] } else { ["python3", "python", "pypy3"] };
    let launcher = shop.tool("Python", &names)?;
    shop.text = without_coding_line(&shop.text);
    let file = shop.copy_source()?;
    let check = shop.write_tool("check.py", include_str!("tools/check.py"))?;
    let start = shop.write_tool("start.py", include_str!("tools/start.py"))?;
    let serve = shop.write_tool("serve.py", include_str!("tools/serve.py"))?;
    let found = shop.compile(Command::new(&launcher).args(["-X", "utf8", &check]).arg(&file))?;

    // A version manager's launcher, and the packages' start-up hooks, each take longer than most
    // programs.
    let mut lines = found.lines().rev();
    let modules: Vec<_> = lines.next().unwrap_or_default().split_whitespace().collect();
    let skips_packages = (lines.next() == Some("standard")).then_some("-S");
    let interpreter =
        lines.next().map(PathBuf::from).filter(|path| path.is_file()).unwrap_or(launcher);
    let command = |script: &str, more: &[&str]| {
        let options: Vec<_> =
            ["-X", "utf8"].into_iter().chain(skips_packages).chain([script]).collect();
        let mut words = words(&interpreter, &options, &file);
        words.extend(more.iter().map(OsString::from));
        words
    };
    let is_pypy = Runtime::of(interpreter.as_ref()) == Runtime::PyPy;
    Ok(Launch {
        words: command(&start, &[]),
        // The server forks.
        server: cfg!(unix).then(|| command(&serve, &modules)),
        runtime: if is_pypy { Runtime::PyPy } else { Runtime::Python },
    })
}

/// The copy is in UTF-8, whatever a comment in its first two lines declares.
fn without_coding_line(text: &str) -> String {
    let is_declaration = |line: &str| line.trim_start().starts_with('#') && line.contains("coding");
    let lines = text.split_inclusive('\n').enumerate();
    lines
        .map(|(index, line)| if index < 2 && is_declaration(line) { "#\n" } else { line })
        .collect()
}

pub fn javascript(shop: &mut Workshop) -> Result<Launch, Stop> {
    const STACK: &str = "--stack-size=65536";
    // Optimised code dies with its context, and takes longer to make than a board takes.
    const NO_OPTIMIZER: &str = "--no-opt";
    let (node, file) = (shop.tool("JavaScript", &["node", "nodejs"])?, shop.copy_source()?);
    // Otherwise a package.json above the temporary folder would decide how the file is read.
    shop.write("package.json", "{}")?;
    shop.compile(Command::new(&node).arg("--check").arg(&file))?;
    let as_on_linux = shop.write_tool("as-on-linux.cjs", include_str!("tools/as-on-linux.cjs"))?;
    let serve = shop.write_tool("serve.cjs", include_str!("tools/serve.cjs"))?;
    let is_module = Path::new(&file).extension() == Some("mjs".as_ref());
    Ok(Launch {
        words: words(&node, &[STACK, "--require", &as_on_linux], &file),
        server: (!is_module).then(|| {
            words(&node, &[STACK, NO_OPTIMIZER, "--require", &as_on_linux, &serve], &file)
        }),
        runtime: Runtime::Node,
    })
}

fn words(interpreter: &Path, options: &[&str], file: &OsStr) -> Vec<OsString> {
    let options = options.iter().map(OsString::from);
    [interpreter.into()].into_iter().chain(options).chain([file.into()]).collect()
}

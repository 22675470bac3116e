//! Builds, confines and runs a program: its input goes in, and its output and ending come out.

mod build;
mod built;
mod command;
mod crash;
mod denial;
mod installation;
mod launch;
mod limits;
mod process;
mod sandbox;
mod scratch;
mod source;
mod system;
mod text;
mod unfit;
mod warm;
#[cfg(windows)]
mod wide;

use std::collections::HashSet;
use std::ffi::OsString;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{bail, ensure};

use crate::threads::lock;
pub use build::grave_warnings;
use build::{Show, Toolbox};
pub use built::{Built, Ending, Findings};
pub use crash::Crash;
use launch::Launch;
pub use limits::{Limits, MB};
pub use process::OUTPUT_LIMIT;
use process::Supervisor;
use sandbox::Sandbox;
pub use source::{Source, SourceFile, Toolchain};
pub use system::{Family, Strays};
pub use unfit::Unfit;
pub use warm::{Disagreement, Forecast, Warm};

/// What all programs share.
pub struct Runner {
    sandbox: Option<Sandbox>,
    toolbox: Toolbox,
    /// The toolchains that have built and run a program.
    proven: Mutex<HashSet<Toolchain>>,
}

impl Runner {
    /// A runner that `is_confined` has been seen to confine.
    pub fn new(is_confined: bool) -> anyhow::Result<Runner> {
        let sandbox = is_confined.then(checked_sandbox).transpose().map_err(|error| {
            let has_other_cause = error.is::<Unfit>() || crate::interrupt::is_raised();
            if has_other_cause { error } else { Unfit::sandbox(&error).into() }
        })?;
        Ok(Runner { sandbox, toolbox: Toolbox::default(), proven: Mutex::default() })
    }

    /// A program, or what the compiler said against it.
    pub fn build(
        &self,
        source: &Source,
        limits: Limits,
        show: Show,
    ) -> anyhow::Result<Result<Built<'_>, String>> {
        build::build(source, limits, Supervisor::start(self.sandbox.as_ref())?, &self.toolbox, show)
    }

    /// A command of the user's own. `words` is not empty.
    pub fn command(&self, words: &[OsString]) -> anyhow::Result<Built<'_>> {
        command::prepare(words, Supervisor::start(self.sandbox.as_ref())?)
    }

    /// Makes sure that a program which never ended normally is at fault, and not this machine.
    pub fn vouch_for(&self, toolchain: Toolchain, has_run: bool, show: Show) -> anyhow::Result<()> {
        if !has_run && !lock(&self.proven).contains(&toolchain) {
            self.prove(toolchain, show)?;
        }
        lock(&self.proven).insert(toolchain);
        Ok(())
    }

    fn prove(&self, toolchain: Toolchain, show: Show) -> anyhow::Result<()> {
        let limits = Limits { time: Duration::from_secs(3), memory: 256 * MB };
        let messages = match self.build(&toolchain.example(), limits, show)? {
            Ok(built) => match built.run(b"", built.runtime.with_allowance(limits))?.0 {
                Ending::Printed(text) if text == "0" => return Ok(()),
                Ending::Printed(text) | Ending::Crashed(text) => text,
                _ => say!("it hangs, or runs out of memory", "멈추거나 메모리가 부족합니다"),
            },
            Err(messages) => messages,
        };
        let broken = build::broken_tools(toolchain, &messages);
        ensure!(self.sandbox.is_some(), broken);
        bail!(say!(
            "{broken}\nThe tools may need more than the sandbox gives. If you trust the code, try \
             --no-sandbox.",
            "{broken}\n샌드박스 때문일 수 있습니다. 믿을 수 있는 코드라면 --no-sandbox를 써 보세요."
        ))
    }
}

/// A sandbox in which a trivial program has read the file that it was given, and not another.
fn checked_sandbox() -> anyhow::Result<Sandbox> {
    let sandbox = Sandbox::new()?;
    let supervisor = Supervisor::start(Some(&sandbox))?;
    let given = supervisor.write(Path::new("given").join("word"), "given\n")?;
    let forbidden = supervisor.write("word", "forbidden\n")?;
    let reader: Vec<OsString> = if cfg!(windows) {
        vec![which::which("cmd")?.into(), "/d".into(), "/c".into(), "type".into()]
    } else {
        ["/bin/sh", "-c", r#"read word < "$0" && echo "$word""#].map(OsString::from).into()
    };
    let readable = Vec::from_iter(given.parent().map(Path::to_owned));
    let reader = Launch { words: reader, readable, ..Launch::default() };
    let read = |file| {
        let limits = Limits { time: Duration::from_secs(10), ..Limits::GENEROUS };
        let finished = supervisor.run(&reader.with([file]), supervisor.input(b"")?, limits)?;
        anyhow::Ok(text::excerpt(&[finished.stdout, finished.stderr].concat()))
    };
    let said = read(given)?;
    ensure!(
        said.lines().next() == Some("given"),
        say!(
            "a trivial program does not run: {said}",
            "간단한 프로그램도 실행되지 않습니다: {said}"
        )
    );
    ensure!(
        read(forbidden)?.lines().next() != Some("forbidden"),
        say!("a program could read a forbidden file", "프로그램이 금지된 파일을 읽을 수 있습니다")
    );
    drop(supervisor);
    Ok(sandbox)
}

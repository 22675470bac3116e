//! From source files to a program, with the compilers on `PATH`.

mod java;
mod java_source;
mod native;
mod script;
mod toolbox;
mod workshop;

use std::path::Component;

use anyhow::ensure;

use super::built::Built;
use super::limits::{Limits, Runtime};
use super::process::Supervisor;
use super::source::{Source, Toolchain};
use super::text::without_own_traces;
pub use native::grave_warnings;
pub use toolbox::{Toolbox, broken_tools};
pub use workshop::Show;
use workshop::{Stop, Workshop};

/// The online judge defined these, and programs test them before opening a local file.
const DEFINES: [&str; 2] = ["-DONLINE_JUDGE=1", "-DBOJ=1"];

/// A program, or what the compiler said against it.
pub fn build<'a>(
    source: &Source,
    limits: Limits,
    supervisor: Supervisor<'a>,
    toolbox: &Toolbox,
    show: Show,
) -> anyhow::Result<Result<Built<'a>, String>> {
    let (toolchain, mut files) = (source.toolchain, Vec::from_iter(source.files().cloned()));
    for path in files.iter().map(|file| &file.path) {
        let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(is_inside, crate::wording::cannot_write(path));
    }
    // Tools go by the extension, and know it only in small letters.
    let main = &mut files[0].path;
    let named = if Toolchain::of(main) == Some(toolchain) {
        &*main
    } else {
        &toolchain.example().main.path
    };
    let extension = named.extension().unwrap_or_default().to_ascii_lowercase();
    main.set_extension(extension);

    let tool = toolbox.get(toolchain, &supervisor)?;
    let runtime = runtime_of(toolchain, &tool.words[0]);
    let mut shop =
        Workshop { supervisor: &supervisor, tool, files, limits, warnings: String::new(), show };
    let launches = match toolchain {
        Toolchain::C => native::c(&mut shop),
        Toolchain::Cpp => native::cpp(&mut shop),
        Toolchain::Python => script::python(&mut shop),
        Toolchain::Java => java::java(&mut shop),
        Toolchain::Kotlin => java::kotlin(&mut shop),
        Toolchain::Javascript => script::javascript(&mut shop),
        Toolchain::Rust => native::rust(&mut shop),
    };
    let launches = match launches {
        Ok(launches) => launches,
        Err(Stop::Rejected(messages) | Stop::Exhausted(messages)) => {
            return Ok(Err(without_own_traces(&messages, supervisor.folder())));
        }
        Err(Stop::Failed(error)) => return Err(error),
    };
    // The JVM's traces name no folder.
    let names = shop.files.iter().map(|file| match runtime {
        Runtime::Jvm => file.path.file_name().unwrap_or_default().display().to_string(),
        _ => file.path.display().to_string(),
    });
    Ok(Ok(Built {
        runtime,
        source: source.files().map(|file| format!("{}\n", file.text)).collect(),
        warnings: without_own_traces(&shop.warnings, supervisor.folder()),
        files: names.zip(source.files().cloned()).collect(),
        launches,
        supervisor,
    }))
}

fn runtime_of(toolchain: Toolchain, tool: &std::ffi::OsStr) -> Runtime {
    match toolchain {
        Toolchain::C | Toolchain::Cpp | Toolchain::Rust => Runtime::Native,
        Toolchain::Python if Runtime::of(tool) == Runtime::PyPy => Runtime::PyPy,
        Toolchain::Python => Runtime::Python,
        Toolchain::Java | Toolchain::Kotlin => Runtime::Jvm,
        Toolchain::Javascript => Runtime::Node,
    }
}

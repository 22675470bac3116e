//! C, C++ and Rust. Each is tried in every version that the online judge offered.

use std::collections::BTreeSet;
use std::path::Path;

use super::DEFINES;
use super::toolbox::{find, launch_of};
use super::workshop::{Stop, Workshop, argument, beside};
use crate::runner::built::{Launches, Probe};
use crate::runner::launch::Launch;
use crate::runner::limits::MB;
use crate::runner::source::{SourceFile, Toolchain};

const EXECUTABLE: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// Warnings that point to a cause, and not the one that every `scanf` gets.
const WARNINGS: [&str; 4] =
    ["-Wreturn-type", "-Wuninitialized", "-Warray-bounds", "-Wno-unused-result"];
/// The names under which GCC and Clang print the warnings that can explain a failure by themselves.
const GRAVE: [&str; 6] = [
    "[-Wreturn-type",
    "[-Wuninitialized",
    "[-Warray-bounds",
    "[-Waggressive-loop-optimizations",
    "[-Wstringop-overflow",
    "[-Wdiv-by-zero",
];
/// Old-style C, which was only warned of before GCC 14 and Clang 16.
const OLD_STYLE: [&str; 4] = [
    "-Wno-error=implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

pub fn c(shop: &mut Workshop) -> Result<Launches, Stop> {
    // A bare `return` where a value is due has no switch that every compiler knows.
    let versions = [
        "-std=gnu11",
        "-std=gnu2x",
        "-std=gnu11 -fpermissive -Wno-error=return-type",
        "-std=gnu11 -Wno-error=return-mismatch",
        "-std=gnu90",
    ];
    let compilers = c_family(shop, "c", &OLD_STYLE, &versions)?;
    let compiler = shop.compile_any(compilers)?;
    Ok(Launches { probe: probe(shop, &compiler)?, ..executable(shop)? })
}

pub fn cpp(shop: &mut Workshop) -> Result<Launches, Stop> {
    // The drafts' names work on old compilers and new ones.
    let versions =
        ["17", "2a", "2b", "14", "11", "98", "2c"].map(|year| format!("-std=gnu++{year}"));
    shop.supervisor.write("built/fallback/bits/stdc++.h", include_str!("tools/stdc++.h"))?;
    let fallback = ["-idirafter", &beside("fallback")];
    let compilers = c_family(shop, "c++", &fallback, &versions.each_ref().map(String::as_str))?;
    let compiler = shop.compile_any(compilers)?;
    // A function that ends without its `return` then stops the program there.
    let checked = compiler.with(["-fsanitize=return", "-fsanitize-undefined-trap-on-error"]);
    Ok(Launches { probe: probe(shop, &checked)?, ..executable(shop)? })
}

/// The lines of a compiler's warnings that can explain a failure by themselves.
pub fn grave_warnings(warnings: &str) -> Vec<&str> {
    let mut seen = BTreeSet::new();
    let is_grave = |line: &&str| GRAVE.iter().any(|name| line.contains(name));
    warnings.lines().filter(is_grave).filter(|&line| seen.insert(line)).collect()
}

/// A compiler for each version of the language.
fn c_family(
    shop: &Workshop,
    language: &str,
    options: &[&str],
    versions: &[&str],
) -> anyhow::Result<Vec<Launch>> {
    shop.copy_source()?;
    // The online judge ran on x86-64, where `char` has a sign.
    let usual = ["-O2", "-fsigned-char", "-x", language, "-o", &beside(EXECUTABLE)];
    let mut compiler =
        shop.compiler(&shop.tool).with([&usual, options, &DEFINES, &WARNINGS].concat());
    for folder in BTreeSet::from_iter(shop.files.iter().filter_map(|file| file.path.parent())) {
        let folder = argument(folder);
        compiler.words.extend(["-iquote".into(), folder.clone(), "-idirafter".into(), folder]);
    }
    let is_unit = |file: &&SourceFile| {
        let is_code = match Toolchain::of(&file.path) {
            Some(Toolchain::Cpp) => language == "c++",
            toolchain => toolchain == Some(Toolchain::C),
        };
        is_code && !shop.files.iter().any(|other| includes(&other.text, &file.path))
    };
    let units = shop.files[..1].iter().chain(shop.files[1..].iter().filter(is_unit));
    let compiler = compiler.with(units.map(|file| argument(&file.path)));
    let compiler = compiler.with(["-lm"]).with(stack_option(shop));
    Ok(versions.iter().map(|version| compiler.with(version.split(' '))).collect())
}

fn includes(text: &str, path: &Path) -> bool {
    let directives = text.lines().filter_map(|line| line.trim_start().strip_prefix('#'));
    let included = directives.filter_map(|line| line.trim_start().strip_prefix("include"));
    let mut names = included.filter_map(|line| line.split(['"', '<', '>']).nth(1));
    names.any(|name| Path::new(name).file_name() == path.file_name())
}

/// How to build the program again with `probe.c`, which is written for Linux.
fn probe(shop: &Workshop, compiler: &Launch) -> anyhow::Result<Option<Probe>> {
    const PROBED: &str = "probed";
    if !cfg!(target_os = "linux") {
        return Ok(None);
    }
    let probe = shop.write_tool("probe.c", include_str!("tools/probe.c"))?;
    let mut compile = compiler.with([probe]).with(["-g", "-no-pie", "-ldl"]);
    for word in compile.words.iter_mut().filter(|word| **word == *beside(EXECUTABLE)) {
        *word = beside(PROBED).into();
    }
    let run = launch(shop, PROBED);
    let locate = find("addr2line").map(|tool| shop.runner(&launch_of(&tool)));
    let locate = locate.map(|tool| tool.with(["--inlines", "-e"]).with(&run.words));
    Ok(Some(Probe { compile, run, locate }))
}

pub fn rust(shop: &mut Workshop) -> Result<Launches, Stop> {
    shop.copy_source()?;
    let mut stack = stack_option(shop);
    let compiler = shop.compiler(&shop.tool);
    if cfg!(windows) && shop.compile(&compiler.with(["-vV"]))?.contains("-msvc") {
        stack = Some(format!("/STACK:{}", shop.limits.stack()));
    }
    // Newer compilers deny some of what older ones allowed.
    let compiler = compiler
        .with(["-O", "--cap-lints", "warn", "--crate-name", "main", "-o", &beside(EXECUTABLE)])
        .with(stack.map(|option| format!("-Clink-arg={option}")))
        .with([argument(&shop.files[0].path)]);
    let editions = ["2021", "2024", "2018", "2015"];
    shop.compile_any(editions.map(|edition| compiler.with(["--edition", edition])).into())?;
    Ok(executable(shop)?)
}

/// Linux sets the stack's size when a program starts; the others, when it is linked.
fn stack_option(shop: &Workshop) -> Option<String> {
    // The most that Apple's linker takes for ARM, and a multiple of its page size.
    let bytes = shop.limits.stack().min(512 * MB);
    match std::env::consts::OS {
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{bytes:#x}")),
        _ => None,
    }
}

fn executable(shop: &Workshop) -> anyhow::Result<Launches> {
    let cold = launch(shop, EXECUTABLE);
    cold.make_executable()?;
    Ok(Launches { cold, ..Launches::default() })
}

/// It may need its compiler's libraries.
fn launch(shop: &Workshop, name: &str) -> Launch {
    Launch { words: vec![shop.built(name).into()], stack: None, ..shop.runner(&shop.tool) }
}

//! C, C++ and Rust. Each is tried in every version that the online judge offered.

use std::path::Path;
use std::process::Command;

use super::DEFINES;
use super::workshop::{Launch, Stop, Workshop};
use crate::runner::limits::Runtime;

const EXECUTABLE: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// Warnings that point to a cause, and not the one that every `scanf` gets.
const WARNINGS: [&str; 4] =
    ["-Wreturn-type", "-Wuninitialized", "-Warray-bounds", "-Wno-unused-result"];
/// Old-style C, which was only warned of before GCC 14 and Clang 16.
const OLD_STYLE: [&str; 4] = [
    "-Wno-error=implicit-int",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
];

pub fn c(shop: &mut Workshop) -> Result<Launch, Stop> {
    // A bare `return` where a value is due has no switch that every compiler knows.
    let versions = [
        "-std=gnu11",
        "-std=gnu2x",
        "-std=gnu11 -fpermissive -Wno-error=return-type",
        "-std=gnu11 -Wno-error=return-mismatch",
        "-std=gnu90",
    ];
    let compiler = shop.tool("C", &["gcc", "clang", "cc"])?;
    c_family(shop, &compiler, &[&OLD_STYLE[..], &["-x", "c"]].concat(), &versions)
}

pub fn cpp(shop: &mut Workshop) -> Result<Launch, Stop> {
    // The drafts' names work on old compilers and new ones.
    let versions =
        ["17", "2a", "2b", "14", "11", "98", "2c"].map(|year| format!("-std=gnu++{year}"));
    let compiler = shop.tool("C++", &["g++", "clang++", "c++"])?;
    shop.write("fallback/bits/stdc++.h", include_str!("tools/stdc++.h"))?;
    c_family(
        shop,
        &compiler,
        &["-idirafter", "fallback", "-x", "c++"],
        &versions.each_ref().map(String::as_str),
    )
}

fn c_family(
    shop: &mut Workshop,
    compiler: &Path,
    options: &[&str],
    versions: &[&str],
) -> Result<Launch, Stop> {
    let (file, stack) = (shop.copy_source()?, stack_option(shop));
    shop.compile_any(versions, |version| {
        let mut command = Command::new(compiler);
        command
            .args(["-O2", "-o", EXECUTABLE])
            .args(DEFINES)
            .args(WARNINGS)
            .args(version.split(' '));
        command.args(options).arg(&file).arg("-lm").args(&stack);
        command
    })?;
    Ok(executable(shop))
}

pub fn rust(shop: &mut Workshop) -> Result<Launch, Stop> {
    let (compiler, file) = (shop.tool("Rust", &["rustc"])?, shop.copy_source()?);
    let mut stack = stack_option(shop);
    if cfg!(windows) && shop.compile(Command::new(&compiler).arg("-vV"))?.contains("-msvc") {
        stack = Some(format!("/STACK:{}", shop.limits.stack()));
    }
    shop.compile_any(&["2021", "2024", "2018", "2015"], |edition| {
        let mut command = Command::new(&compiler);
        // Newer compilers deny some of what older ones allowed.
        command.args(["--edition", edition, "-O", "--cap-lints", "warn", "--crate-name", "main"]);
        command.args(stack.iter().map(|option| format!("-Clink-arg={option}")));
        command.args(["-o", EXECUTABLE]).arg(&file);
        command
    })?;
    Ok(executable(shop))
}

/// Linux sets the stack's size when a program starts; the others, when it is linked.
fn stack_option(shop: &Workshop) -> Option<String> {
    // The most that Apple's linker takes for ARM, and a multiple of its page size.
    let bytes = shop.limits.stack().min(512 * crate::runner::limits::MB);
    match std::env::consts::OS {
        "windows" => Some(format!("-Wl,--stack,{bytes}")),
        "macos" => Some(format!("-Wl,-stack_size,{bytes:#x}")),
        _ => None,
    }
}

fn executable(shop: &Workshop) -> Launch {
    Launch {
        words: vec![shop.folder.join(EXECUTABLE).into()],
        server: None,
        runtime: Runtime::Native,
    }
}

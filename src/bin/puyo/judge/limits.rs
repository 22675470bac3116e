//! Time and memory limits, and the allowances on top of them.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

pub const MB: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub time: Duration,
    /// In bytes.
    pub memory: u64,
}

/// What runs a program, and takes some time and memory of its own to do so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Runtime {
    Native,
    Python,
    Node,
    Jvm,
}

impl Runtime {
    /// The runtime that a command starts, going by its name.
    pub fn of(command: &OsStr) -> Runtime {
        let name = Path::new(command).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        match name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.') {
            "python" | "py" | "ruby" | "perl" | "php" | "lua" => Runtime::Python,
            "node" | "nodejs" | "deno" | "bun" | "pypy" => Runtime::Node,
            "java" | "kotlin" | "scala" | "dotnet" | "mono" => Runtime::Jvm,
            _ => Runtime::Native,
        }
    }

    pub fn with_allowance(self, Limits { time, memory }: Limits) -> Limits {
        let (seconds, megabytes) = match self {
            Runtime::Native => (0, 0),
            Runtime::Python => (1, 32),
            Runtime::Node => (1, 64),
            Runtime::Jvm => (1, 128),
        };
        Limits { time: time + Duration::from_secs(seconds), memory: memory + megabytes * MB }
    }
}

pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = quantity(text, &[("ms", 0.001), ("s", 1.0)]).filter(|seconds| (0.001..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("a time limit is from 0.001 to 3600 seconds")
}

pub fn parse_memory(text: &str) -> Result<u64, &'static str> {
    let units = [("mib", 1.0), ("mb", 1.0), ("m", 1.0), ("gib", 1024.0), ("gb", 1024.0), ("g", 1024.0)];
    let megabytes = quantity(text, &units).filter(|megabytes| (1.0..=65536.0).contains(megabytes));
    megabytes.map(|megabytes| megabytes as u64 * MB).ok_or("a memory limit is from 1 to 65536 MB")
}

/// A number, scaled by its unit if it has one.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.to_lowercase();
    let with_unit = units.iter().find_map(|&(unit, scale)| Some((text.strip_suffix(unit)?, scale)));
    let (number, scale) = with_unit.unwrap_or((&text, 1.0));
    Some(number.trim().parse::<f64>().ok()? * scale)
}

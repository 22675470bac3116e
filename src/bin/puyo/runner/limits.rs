//! Time and memory limits, and the allowances on top of them.

use std::ffi::OsStr;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use crate::values;

pub const MB: u64 = 1 << 20;
/// The stack of tools, and of Node. Each of their threads reserves as much, so with a large one
/// they could not start where address space is capped.
pub const MODEST_STACK: u64 = 72 * MB;

/// What a run may use, or what it did use.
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
    PyPy,
    Node,
    Jvm,
}

impl Limits {
    /// For compilers, and for programs of the judge's own.
    pub const GENEROUS: Limits = Limits { time: Duration::from_secs(120), memory: 2048 * MB };

    pub fn parse(time: &str, memory: &str) -> anyhow::Result<Limits> {
        let time = parse_time(time).with_context(|| {
            say!(
                "--time-limit {time}: a time limit is from 0.001 to 3600 seconds, such as 2 or 500ms",
                "--time-limit {time}: 시간 제한은 0.001초부터 3600초까지입니다 (예: 2, 500ms)",
            )
        })?;
        let memory = parse_memory(memory).with_context(|| {
            say!(
                "--memory-limit {memory}: a memory limit is from 1 to 65536 MB",
                "--memory-limit {memory}: 메모리 제한은 1 MB부터 65536 MB까지입니다",
            )
        })?;
        Ok(Limits { time, memory })
    }

    /// The stack may take all of the memory, as on the online judge.
    pub fn stack(self) -> u64 {
        self.memory.clamp(128 * MB, 1024 * MB)
    }
}

impl Runtime {
    /// The runtime that a command starts, going by its name.
    pub fn of(command: &OsStr) -> Runtime {
        let name =
            Path::new(command).file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        match name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '.') {
            "python" | "py" | "ruby" | "perl" | "php" | "lua" => Runtime::Python,
            "pypy" => Runtime::PyPy,
            "node" | "nodejs" | "deno" | "bun" => Runtime::Node,
            "java" | "kotlin" | "scala" | "dotnet" | "mono" => Runtime::Jvm,
            _ => Runtime::Native,
        }
    }

    /// The limits as the online judge raised them for this runtime.
    pub fn with_allowance(self, Limits { time, memory }: Limits) -> Limits {
        let second = Duration::from_secs(1);
        let (time, memory) = match self {
            Runtime::Native => (time, memory),
            Runtime::Python => (3 * time + 2 * second, 2 * memory + 32 * MB),
            Runtime::PyPy => (3 * time + 2 * second, 2 * memory + 128 * MB),
            // Under a small limit, these two still need room for themselves.
            Runtime::Node => (3 * time + 2 * second, (2 * memory).max(memory + 64 * MB)),
            Runtime::Jvm => (2 * time + second, (2 * memory + 16 * MB).max(memory + 128 * MB)),
        };
        Limits { time, memory }
    }
}

fn parse_time(text: &str) -> Option<Duration> {
    let range = Duration::from_millis(1)..=Duration::from_secs(3600);
    values::duration(text).ok().filter(|time| range.contains(time))
}

fn parse_memory(text: &str) -> Option<u64> {
    values::bytes(text).ok().filter(|memory| (MB..=65536 * MB).contains(memory))
}

#[test]
fn the_problems_limits_grow_as_on_the_online_judge() {
    let limits = Limits::parse("1", "256").unwrap();
    let raised = ["./a.out", "python3.11", "pypy3", "node", "java"].map(|command| {
        let Limits { time, memory } = Runtime::of(command.as_ref()).with_allowance(limits);
        (time.as_secs(), memory / MB)
    });
    assert_eq!(raised, [(1, 256), (5, 544), (5, 640), (5, 512), (3, 528)]);
}

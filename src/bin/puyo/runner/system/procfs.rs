//! Watching processes through Linux's `/proc`. Any of them may vanish between two reads.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Sample;

/// The unit of times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

pub fn sample(root: u32) -> Option<Sample> {
    let mut sample = Sample { cpu: Duration::ZERO, memory: 0, is_asleep: true };
    let mut waiting = vec![root];
    while let Some(process) = waiting.pop() {
        let folder = PathBuf::from(format!("/proc/{process}"));
        let Some(fields) = stat(&folder) else {
            if process == root {
                return None;
            }
            continue;
        };
        // Its own user and system time, and those of the children that it has waited for.
        sample.cpu += TICK
            * fields.iter().skip(11).take(4).filter_map(|ticks| ticks.parse::<u32>().ok()).sum();
        sample.memory += resident(&folder).unwrap_or(0);
        // A thread that was stopped, as by Ctrl-Z, has not chosen to wait.
        let is_busy = |thread: PathBuf| {
            stat(&thread).is_some_and(|fields| matches!(&fields[0][..], "R" | "D" | "T"))
        };
        sample.is_asleep &= !threads(process).any(is_busy);
        waiting.extend(children(process));
    }
    Some(sample)
}

pub fn children(process: u32) -> Vec<u32> {
    let lists: String = threads(process)
        .filter_map(|thread| fs::read_to_string(thread.join("children")).ok())
        .collect();
    lists.split_whitespace().filter_map(|child| child.parse().ok()).collect()
}

fn threads(process: u32) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{process}/task"))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

/// The fields after the name, which may itself hold anything. The first is the state.
fn stat(folder: &Path) -> Option<Vec<String>> {
    let line = fs::read(folder.join("stat")).ok()?;
    Some(
        String::from_utf8_lossy(&line).rsplit_once(") ")?.1.split(' ').map(str::to_owned).collect(),
    )
}

fn resident(folder: &Path) -> Option<u64> {
    let status = fs::read(folder.join("status")).ok()?;
    let kilobytes: u64 = String::from_utf8_lossy(&status)
        .split_once("VmRSS:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()?;
    Some(kilobytes * 1024)
}

//! Watching processes through Linux's `/proc`. Any of them may vanish between two reads.

use std::collections::HashMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Sample;
use crate::runner::sandbox::MOST_TASKS;

/// The unit of times in `/proc`.
const TICK: Duration = Duration::from_millis(10);

pub fn sample(root: u32) -> Option<Sample> {
    let mut sample = Sample { is_asleep: true, ..Sample::default() };
    let (mut waiting, mut unlinked) = (vec![root], HashMap::new());
    // Processes may be made faster than they can be counted.
    while let Some(process) = waiting.pop().filter(|_| sample.tasks <= MOST_TASKS) {
        let Some(fields) = stat(Path::new(&format!("/proc/{process}"))) else {
            if process == root {
                return None;
            }
            continue;
        };
        // Its own user and system time, and those of the children that it has waited for.
        sample.cpu += TICK
            * fields.iter().skip(11).take(4).filter_map(|ticks| ticks.parse::<u32>().ok()).sum();
        let mut is_measured = false;
        for thread in threads(process) {
            let Some(fields) = stat(&thread) else { continue };
            sample.tasks += 1;
            // A thread that was stopped, as by Ctrl-Z, has not chosen to wait.
            sample.is_asleep &= !matches!(&fields[0][..], "R" | "D" | "T");
            // Threads share their memory and files, but one that has ended shows none.
            if !is_measured && let Some(bytes) = resident(&thread) {
                sample.memory += bytes;
                unlinked.extend(unlinked_files(&thread));
                is_measured = true;
            }
        }
        waiting.extend(children(process));
    }
    Some(Sample { unlinked: unlinked.values().sum(), ..sample })
}

/// The number and the size of each.
fn unlinked_files(thread: &Path) -> impl Iterator<Item = (u64, u64)> {
    let open = fs::read_dir(thread.join("fd")).into_iter().flatten().flatten();
    let open = open.filter_map(|entry| entry.path().metadata().ok());
    open.filter(|file| file.is_file() && file.nlink() == 0).map(|file| (file.ino(), file.len()))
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

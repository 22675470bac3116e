//! macOS: `sandbox-exec`, with a profile that denies whatever it does not name.
#![allow(unsafe_code)]

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use rustix::process::{self, Resource, Rlimit};

use super::MOST_TASKS;
use crate::runner::launch::Launch;

pub struct Sandbox;

impl Sandbox {
    pub fn new() -> io::Result<Sandbox> {
        Ok(Sandbox)
    }

    /// A command that becomes the launch's executable, once it is confined.
    pub fn command(&self, launch: &Launch, streams: &[File; 3]) -> io::Result<Command> {
        let streams = streams.iter().filter_map(|file| rustix::fs::getpath(file).ok());
        let streams = streams.map(|path| PathBuf::from(OsStr::from_bytes(path.as_bytes())));
        let grants = [
            ("file-read* file-map-executable", launch.readable.clone()),
            ("file-read* file-map-executable file-write*", launch.writable.clone()),
            ("file-read* file-write-data", streams.collect()),
        ];
        let mut command = Command::new("/usr/bin/sandbox-exec");
        let mut profile = include_str!("macos.sb").to_owned();
        for (group, (rights, paths)) in grants.iter().enumerate() {
            for (index, path) in paths.iter().flat_map(|path| path.canonicalize()).enumerate() {
                // As a parameter, a path needs no quoting.
                let name = format!("PATH_{group}_{index}");
                let filter = if path.is_dir() { "subpath" } else { "literal" };
                profile += &format!("(allow {rights} ({filter} (param \"{name}\")))\n");
                let mut definition = OsString::from(name + "=");
                definition.push(path);
                command.arg("-D").arg(definition);
            }
        }
        command.args(["-p", &profile]).arg(&launch.words[0]);

        // SAFETY: given no buffer, the call only counts.
        let running = unsafe { libc::proc_listallpids(std::ptr::null_mut(), 0) }.max(0) as usize;
        // The cap on processes counts all of the user's.
        let caps = [
            (Resource::Nproc, (running + MOST_TASKS) as u64),
            (Resource::Fsize, launch.largest_file()),
        ];
        let confine = move || {
            for (resource, most) in caps {
                let most = Some(process::getrlimit(resource).maximum.unwrap_or(most).min(most));
                process::setrlimit(resource, Rlimit { current: most, maximum: most })?;
            }
            // The judge may itself have been given open files, as by a shell's `3>`.
            for file in 3..256 {
                // SAFETY: the call takes only numbers, and closes nothing before `exec`.
                unsafe { libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC) };
            }
            Ok(())
        };
        // SAFETY: `confine` neither allocates nor locks, so it may run between fork and exec.
        unsafe { command.pre_exec(confine) };
        Ok(command)
    }
}

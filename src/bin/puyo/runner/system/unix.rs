//! Process control on Linux and macOS. `libc` supplies only what `rustix` lacks.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::io::retry_on_intr;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions};

use super::{Fault, Sample};
use crate::runner::launch::Launch;
use crate::runner::limits::Limits;
use crate::runner::sandbox::Sandbox;

/// A child and whatever it starts, in a process group of their own. Dropping it ends them.
pub struct Family {
    leader: Pid,
    is_finished: bool,
}

impl Family {
    pub fn spawn(
        launch: &Launch,
        streams: [File; 3],
        limits: Limits,
        sandbox: Option<&Sandbox>,
    ) -> io::Result<Family> {
        let mut command = match sandbox {
            Some(sandbox) => sandbox.command(launch, &streams)?,
            None => Command::new(&launch.words[0]),
        };
        let [input, output, errors] = streams;
        command.args(&launch.words[1..]).env_clear().envs(&launch.variables);
        command.stdin(input).stdout(output).stderr(errors);
        if let Some(folder) = &launch.folder {
            command.current_dir(folder);
        }

        let seconds = limits.time.as_secs() + 2;
        let most_stack = process::getrlimit(Resource::Stack).maximum;
        let stack = launch.stack.unwrap_or(limits.stack()).min(most_stack.unwrap_or(u64::MAX));
        let rlimits = [
            (Resource::Core, Rlimit { current: Some(0), maximum: Some(0) }),
            (Resource::Cpu, Rlimit { current: Some(seconds), maximum: Some(seconds + 1) }),
            (Resource::Stack, Rlimit { current: Some(stack), maximum: most_stack }),
        ];
        // These hold even if the judge is killed. If one cannot be set, the judge's watch remains.
        let restrain = move || {
            for (resource, rlimit) in rlimits {
                let _ = process::setrlimit(resource, rlimit);
            }
            // Its orphans then stay among its descendants, where they are counted.
            #[cfg(target_os = "linux")]
            let _ = process::set_child_subreaper(Some(process::getpid()));
            Ok(())
        };
        // SAFETY: `restrain` neither allocates nor locks, so it may run between fork and exec.
        unsafe { command.pre_exec(restrain) };
        Family::of(command)
    }

    /// Starts a command as it is, with no limits.
    pub fn of(mut command: Command) -> io::Result<Family> {
        #[cfg(target_os = "linux")]
        // SAFETY: the closure only makes a system call, so it may run between fork and exec.
        unsafe {
            command.pre_exec(|| Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?))
        };
        let child = command.process_group(0).spawn()?;
        Ok(Family { leader: Pid::from_child(&child), is_finished: false })
    }

    pub fn sample(&self) -> Option<Sample> {
        #[cfg(target_os = "linux")]
        return super::procfs::sample(self.leader.as_raw_pid() as u32);
        #[cfg(not(target_os = "linux"))]
        None
    }

    /// Leaves the child unreaped, so that its number stays its own until the group is killed.
    pub fn has_ended(&mut self) -> io::Result<bool> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        Ok(retry_on_intr(|| process::waitid(WaitId::Pid(self.leader), options))?.is_some())
    }

    /// Ends the whole group, and returns the child's status and what it used.
    pub fn finish(&mut self, limits: Limits) -> io::Result<(ExitStatus, Limits)> {
        self.is_finished = true;
        // Either may have ended already.
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        let _ = process::kill_process(self.leader, Signal::KILL);
        let (status, usage) = reap(self.leader)?;
        while retry_on_intr(|| process::waitpgid(self.leader, WaitOptions::empty())).is_ok() {}

        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let mut memory = usage.ru_maxrss as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
        // A child's peak starts at its parent's, so it breaks the limit only when it is higher.
        if usage.ru_maxrss <= own_peak() {
            memory = memory.min(limits.memory);
        }
        Ok((status, Limits { time: duration(usage.ru_utime) + duration(usage.ru_stime), memory }))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.is_finished {
            let _ = self.finish(Limits::default());
        }
    }
}

/// On Linux, processes that leave their group become the judge's children once orphaned.
/// Dropping this ends them.
pub struct Strays {
    /// Children that the judge had from the start, such as a shell's `>(tee log)`.
    inherited: Vec<Pid>,
}

impl Strays {
    pub fn adopt() -> Strays {
        // SAFETY: no handler is installed. The default action lets children be waited for.
        unsafe { libc::signal(libc::SIGCHLD, libc::SIG_DFL) };
        #[cfg(target_os = "linux")]
        let _ = process::set_child_subreaper(Some(process::getpid()));
        Strays { inherited: own_children() }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        // Ending one orphans its own children, which are then found in turn.
        while let Some(stray) =
            own_children().into_iter().find(|child| !self.inherited.contains(child))
        {
            if process::kill_process(stray, Signal::KILL).is_err() || reap(stray).is_err() {
                self.inherited.push(stray);
            }
        }
    }
}

pub fn fault(status: ExitStatus) -> Option<Fault> {
    match status.signal()? {
        libc::SIGSEGV | libc::SIGBUS => Some(Fault::Memory),
        libc::SIGFPE => Some(Fault::Arithmetic),
        libc::SIGILL | libc::SIGTRAP => Some(Fault::Instruction),
        libc::SIGXFSZ => Some(Fault::FileSize),
        _ => None,
    }
}

fn own_children() -> Vec<Pid> {
    #[cfg(target_os = "linux")]
    return super::procfs::children(std::process::id())
        .into_iter()
        .filter_map(|id| Pid::from_raw(id as i32))
        .collect();
    #[cfg(not(target_os = "linux"))]
    Vec::new()
}

fn own_peak() -> libc::c_long {
    // SAFETY: zeroes are a valid `rusage`, and `getrusage` writes only to it.
    unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_maxrss
    }
}

fn reap(child: Pid) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: zeroes are a valid `rusage`.
    let (mut status, mut usage) = (0, unsafe { std::mem::zeroed() });
    // SAFETY: `wait4` writes only to `status` and `usage`.
    while unsafe { libc::wait4(child.as_raw_pid(), &mut status, 0, &mut usage) } == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok((ExitStatus::from_raw(status), usage))
}

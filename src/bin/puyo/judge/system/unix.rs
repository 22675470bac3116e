//! Process control on Linux and macOS.
#![allow(unsafe_code)]

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use crate::judge::limits::Limits;

/// A child and whatever it starts, in a process group of their own. Dropping it ends them.
pub struct Family {
    leader: libc::pid_t,
    is_finished: bool,
}

impl Family {
    pub fn spawn(mut command: Command, time: Duration) -> io::Result<Family> {
        let seconds = time.as_secs() as libc::rlim_t + 2;
        // These hold even if the judge itself is killed. If one cannot be set, the judge's own watch remains.
        let restrain = move || {
            // SAFETY: plain system calls, whose pointers are to values that outlive them.
            unsafe {
                libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
                libc::setrlimit(libc::RLIMIT_CPU, &libc::rlimit { rlim_cur: seconds, rlim_max: seconds + 1 });
                #[cfg(target_os = "linux")]
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as libc::c_ulong);
            }
            Ok(())
        };
        // SAFETY: `restrain` neither allocates nor takes a lock, so it may run between fork and exec.
        let child = unsafe { command.process_group(0).pre_exec(restrain) }.spawn()?;
        Ok(Family { leader: child.id() as libc::pid_t, is_finished: false })
    }

    pub fn id(&self) -> u32 {
        self.leader as u32
    }

    /// Leaves the child unreaped, so that its number cannot pass to another process before the group is killed.
    pub fn has_ended(&mut self) -> io::Result<bool> {
        // SAFETY: zeroes are a valid `siginfo_t`, and `waitid` writes only to it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            retry(|| libc::waitid(libc::P_PID, self.id(), &mut info, libc::WEXITED | libc::WNOHANG | libc::WNOWAIT))?;
            Ok(info.si_signo != 0)
        }
    }

    /// Ends the whole group, and returns the child's status and what it used.
    pub fn finish(&mut self) -> io::Result<(ExitStatus, Limits)> {
        self.is_finished = true;
        kill(-self.leader);
        kill(self.leader);
        let (status, usage) = reap(self.leader)?;
        while reap(-self.leader).is_ok() {}

        let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        // A child's peak starts at its parent's, so it says something only when it is higher.
        let peak = if usage.ru_maxrss > own_peak() { usage.ru_maxrss as u64 } else { 0 };
        let memory = if cfg!(target_os = "macos") { peak } else { peak * 1024 };
        Ok((status, Limits { time: duration(usage.ru_utime) + duration(usage.ru_stime), memory }))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        if !self.is_finished {
            let _ = self.finish();
        }
    }
}

/// On Linux, processes that leave their group become the judge's children once orphaned. Dropping this ends them.
pub struct Strays {
    /// Children that the judge had from the start, such as a shell's `>(tee log)`.
    inherited: Vec<u32>,
}

impl Strays {
    pub fn adopt() -> Strays {
        // SAFETY: these calls take no pointers. The default action for SIGCHLD lets children be waited for.
        unsafe {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            #[cfg(target_os = "linux")]
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as libc::c_ulong);
        }
        Strays { inherited: own_children() }
    }
}

impl Drop for Strays {
    fn drop(&mut self) {
        // Ending one orphans its own children, which are then found in turn.
        while let Some(stray) = own_children().into_iter().find(|child| !self.inherited.contains(child)) {
            if !kill(stray as libc::pid_t) || reap(stray as libc::pid_t).is_err() {
                self.inherited.push(stray);
            }
        }
    }
}

/// The locale variables alone tell the language here.
pub fn is_korean() -> bool {
    false
}

fn own_children() -> Vec<u32> {
    #[cfg(target_os = "linux")]
    return super::procfs::children(std::process::id());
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

/// A negative number stands for a process group.
fn kill(target: libc::pid_t) -> bool {
    // SAFETY: the call takes no pointers.
    unsafe { libc::kill(target, libc::SIGKILL) == 0 }
}

fn reap(target: libc::pid_t) -> io::Result<(ExitStatus, libc::rusage)> {
    // SAFETY: zeroes are a valid `rusage`, and `wait4` writes only to it and to `status`.
    unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed());
        retry(|| libc::wait4(target, &mut status, 0, &mut usage))?;
        Ok((ExitStatus::from_raw(status), usage))
    }
}

fn retry(mut call: impl FnMut() -> libc::c_int) -> io::Result<()> {
    while call() == -1 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    Ok(())
}

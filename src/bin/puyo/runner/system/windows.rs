//! Process control on Windows.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Diagnostics::ToolHelp as tool_help;
use windows_sys::Win32::System::{
    JobObjects as jobs, ProcessStatus as status, Threading as threading,
};

use super::Sample;
use crate::runner::limits::Limits;

/// A child and whatever it starts, in a job of their own. They end when this is dropped, or when
/// the judge dies.
pub struct Family {
    leader: Child,
    job: OwnedHandle,
}

impl Family {
    pub fn spawn(mut command: Command, _limits: Limits) -> io::Result<Family> {
        let job = new_job()?;
        // It must not run until it is in the job. Ctrl-C is for the judge alone.
        command.creation_flags(threading::CREATE_SUSPENDED | threading::CREATE_NEW_PROCESS_GROUP);
        let family = Family { leader: command.spawn()?, job };
        // SAFETY: both handles are open.
        check(unsafe {
            jobs::AssignProcessToJobObject(
                family.job.as_raw_handle(),
                family.leader.as_raw_handle(),
            )
        })?;
        resume(family.leader.id())?;
        Ok(family)
    }

    /// The processor time is the whole job's, and the memory is the child's peak.
    pub fn sample(&self) -> Option<Sample> {
        let mut times = jobs::JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        let mut memory = status::PROCESS_MEMORY_COUNTERS::default();
        let (job, leader) = (self.job.as_raw_handle(), self.leader.as_raw_handle());
        let (class, size) = (jobs::JobObjectBasicAccountingInformation, size_of_val(&times) as u32);
        // SAFETY: the handles are open, and each call is given the size of what it fills in.
        // One that fails leaves zeroes, and the clock still bounds the run.
        unsafe {
            jobs::QueryInformationJobObject(job, class, (&raw mut times).cast(), size, null_mut());
            status::K32GetProcessMemoryInfo(leader, &mut memory, size_of_val(&memory) as u32);
        }
        let cpu = Duration::from_nanos(100 * (times.TotalUserTime + times.TotalKernelTime) as u64);
        Some(Sample { cpu, memory: memory.PeakWorkingSetSize as u64, is_asleep: false })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    /// Ends the whole job, and returns the child's status and what it used.
    pub fn finish(&mut self, _limits: Limits) -> io::Result<(ExitStatus, Limits)> {
        let used = self.sample().map(|sample| Limits { time: sample.cpu, memory: sample.memory });
        // SAFETY: the handle is open.
        unsafe { jobs::TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.leader.kill();
        Ok((self.leader.wait()?, used.unwrap_or_default()))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.finish(Limits::default());
    }
}

/// Processes cannot leave a job, so there are none to adopt.
pub struct Strays;

impl Strays {
    pub fn adopt() -> Strays {
        Strays
    }
}

/// A job that ends with its last handle, and in which a crash opens no dialogue.
fn new_job() -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the handle is new.
    let job = unsafe { own(jobs::CreateJobObjectW(null(), null())) }?;
    let mut rules = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    rules.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&rules) as u32);
    // SAFETY: the handle is open, and `rules` is of that class and size.
    check(unsafe {
        jobs::SetInformationJobObject(job.as_raw_handle(), class, (&raw const rules).cast(), size)
    })?;
    Ok(job)
}

/// Starts a suspended process. The standard library keeps its thread's handle to itself.
fn resume(process: u32) -> io::Result<()> {
    let size = size_of::<tool_help::THREADENTRY32>() as u32;
    let mut entry = tool_help::THREADENTRY32 { dwSize: size, ..Default::default() };
    // SAFETY: each handle is new when it is owned and open when it is used; `entry` has its size.
    unsafe {
        let threads = own(tool_help::CreateToolhelp32Snapshot(tool_help::TH32CS_SNAPTHREAD, 0))?;
        check(tool_help::Thread32First(threads.as_raw_handle(), &mut entry))?;
        while entry.th32OwnerProcessID != process {
            check(tool_help::Thread32Next(threads.as_raw_handle(), &mut entry))?;
        }
        let thread =
            own(threading::OpenThread(threading::THREAD_SUSPEND_RESUME, 0, entry.th32ThreadID))?;
        check((threading::ResumeThread(thread.as_raw_handle()) != u32::MAX).into())
    }
}

/// # Safety
///
/// `handle` is what a call has just returned, and nothing else will close it.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null() && handle != INVALID_HANDLE_VALUE).into())?;
    // SAFETY: it is valid, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

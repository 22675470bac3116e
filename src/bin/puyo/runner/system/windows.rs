//! Process control on Windows.
#![allow(unsafe_code)]

use std::fs::File;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::os::windows::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    self as foundation, HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation, WAIT_OBJECT_0,
};
use windows_sys::Win32::System::{
    JobObjects as jobs, ProcessStatus as status, Threading as threading,
};

use super::{Fault, Sample};
use crate::runner::launch::Launch;
use crate::runner::limits::Limits;
use crate::runner::sandbox::{MOST_TASKS, Sandbox};
use crate::runner::wide::{command_line, environment, wide};

/// A child and whatever it starts, in a job of their own. They end when this is dropped, or when
/// the judge dies.
pub struct Family {
    leader: OwnedHandle,
    job: OwnedHandle,
}

/// What a new process is given, beside its command line. It borrows each value.
struct Attributes<'a> {
    list: Vec<usize>,
    values: std::marker::PhantomData<&'a ()>,
}

impl Family {
    /// The standard library cannot yet start a process in an AppContainer.
    pub fn spawn(
        launch: &Launch,
        streams: [File; 3],
        _limits: Limits,
        sandbox: Option<&Sandbox>,
    ) -> io::Result<Family> {
        let job = new_job(sandbox.is_some())?;
        let container = sandbox.map(|sandbox| sandbox.admit(launch)).transpose()?;
        let handles = streams.each_ref().map(File::as_raw_handle);
        for handle in handles {
            // SAFETY: the handle is open.
            check(unsafe {
                SetHandleInformation(handle, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT)
            })?;
        }
        let mut attributes = Attributes::new()?;
        attributes.add(threading::PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &handles)?;
        if let Some(container) = &container {
            attributes.add(threading::PROC_THREAD_ATTRIBUTE_SECURITY_CAPABILITIES, container)?;
        }
        let list = attributes.list.as_mut_ptr().cast();
        let mut start = threading::STARTUPINFOEXW { lpAttributeList: list, ..Default::default() };
        start.StartupInfo.cb = size_of_val(&start) as u32;
        start.StartupInfo.dwFlags = threading::STARTF_USESTDHANDLES;
        let basic = &mut start.StartupInfo;
        [basic.hStdInput, basic.hStdOutput, basic.hStdError] = handles;

        // It must not run until it is in the job. It gets neither the user's console nor Ctrl-C.
        let flags = threading::CREATE_SUSPENDED
            | threading::CREATE_NO_WINDOW
            | threading::CREATE_UNICODE_ENVIRONMENT
            | threading::EXTENDED_STARTUPINFO_PRESENT;
        let (mut line, variables) = (command_line(&launch.words), environment(launch));
        let folder = launch.folder.as_ref().map(wide);
        let mut made = threading::PROCESS_INFORMATION::default();
        // SAFETY: each text ends in a zero, and `start` has the size that it states. The handles
        // that the call returns are new, and the others are open.
        unsafe {
            check(threading::CreateProcessW(
                null(),
                line.as_mut_ptr(),
                null(),
                null(),
                1,
                flags,
                variables.as_ptr().cast(),
                folder.as_ref().map_or(null(), Vec::as_ptr),
                (&raw const start).cast(),
                &mut made,
            ))?;
            let (family, thread) =
                (Family { leader: own(made.hProcess)?, job }, own(made.hThread)?);
            check(jobs::AssignProcessToJobObject(family.job.as_raw_handle(), made.hProcess))?;
            check((threading::ResumeThread(thread.as_raw_handle()) != u32::MAX).into())?;
            Ok(family)
        }
    }

    /// Starts a command as it is, with no limits. It joins its job a moment later.
    pub fn of(mut command: Command) -> io::Result<Family> {
        let job = new_job(false)?;
        // Ctrl-C is for us alone.
        let leader = command.creation_flags(threading::CREATE_NEW_PROCESS_GROUP).spawn()?.into();
        let family = Family { leader, job };
        let (job, leader) = (family.job.as_raw_handle(), family.leader.as_raw_handle());
        // SAFETY: both handles are open. This fails if the process has ended already.
        unsafe { jobs::AssignProcessToJobObject(job, leader) };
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
        Some(Sample { cpu, memory: memory.PeakWorkingSetSize as u64, ..Sample::default() })
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        // SAFETY: the handle is open.
        let state = unsafe { threading::WaitForSingleObject(self.leader.as_raw_handle(), 0) };
        Ok(state == WAIT_OBJECT_0)
    }

    /// Ends the whole job, and returns the child's status and what it used.
    pub fn finish(&mut self, _limits: Limits) -> io::Result<(ExitStatus, Limits)> {
        let used = self.sample().map(|sample| Limits { time: sample.cpu, memory: sample.memory });
        let (leader, mut code) = (self.leader.as_raw_handle(), 0);
        // SAFETY: the handles are open. A process that has ended keeps its own exit code.
        unsafe {
            jobs::TerminateJobObject(self.job.as_raw_handle(), 1);
            threading::TerminateProcess(leader, 1);
            threading::WaitForSingleObject(leader, threading::INFINITE);
            check(threading::GetExitCodeProcess(leader, &mut code))?;
        }
        Ok((ExitStatus::from_raw(code), used.unwrap_or_default()))
    }
}

impl<'a> Attributes<'a> {
    fn new() -> io::Result<Attributes<'a>> {
        const MOST: u32 = 2;
        let mut size = 0;
        // SAFETY: given no list, the call only tells its size. Then it is given one of that size.
        unsafe {
            threading::InitializeProcThreadAttributeList(null_mut(), MOST, 0, &mut size);
            let mut list = vec![0usize; size.div_ceil(size_of::<usize>())];
            let start = list.as_mut_ptr().cast();
            check(threading::InitializeProcThreadAttributeList(start, MOST, 0, &mut size))?;
            Ok(Attributes { list, values: std::marker::PhantomData })
        }
    }

    fn add<T>(&mut self, kind: u32, value: &'a T) -> io::Result<()> {
        let (list, value) = (self.list.as_mut_ptr().cast(), std::ptr::from_ref(value).cast());
        let (kind, size) = (kind as usize, size_of::<T>());
        // SAFETY: the list is initialised, and `value` has this size and outlives it.
        check(unsafe {
            threading::UpdateProcThreadAttribute(list, 0, kind, value, size, null_mut(), null())
        })
    }
}

impl Drop for Attributes<'_> {
    fn drop(&mut self) {
        // SAFETY: the list is initialised, and is not used again.
        unsafe { threading::DeleteProcThreadAttributeList(self.list.as_mut_ptr().cast()) };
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

pub fn fault(status: ExitStatus) -> Option<Fault> {
    match status.code()? {
        foundation::EXCEPTION_ACCESS_VIOLATION => Some(Fault::Memory),
        foundation::EXCEPTION_INT_DIVIDE_BY_ZERO => Some(Fault::Arithmetic),
        foundation::EXCEPTION_ILLEGAL_INSTRUCTION => Some(Fault::Instruction),
        foundation::EXCEPTION_STACK_OVERFLOW => Some(Fault::Stack),
        _ => None,
    }
}

/// A job that ends with its last handle, and in which a crash opens no dialogue.
fn new_job(is_confined: bool) -> io::Result<OwnedHandle> {
    // SAFETY: both arguments may be null, and the handle is new.
    let job = unsafe { own(jobs::CreateJobObjectW(null(), null())) }?;
    let mut rules = jobs::JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    rules.BasicLimitInformation.LimitFlags = jobs::JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        | jobs::JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    if is_confined {
        rules.BasicLimitInformation.LimitFlags |= jobs::JOB_OBJECT_LIMIT_ACTIVE_PROCESS;
        rules.BasicLimitInformation.ActiveProcessLimit = MOST_TASKS as u32;
    }
    let (class, size) = (jobs::JobObjectExtendedLimitInformation, size_of_val(&rules) as u32);
    // SAFETY: the handle is open, and `rules` is of that class and size.
    check(unsafe {
        jobs::SetInformationJobObject(job.as_raw_handle(), class, (&raw const rules).cast(), size)
    })?;
    Ok(job)
}

/// # Safety
///
/// `handle` is what a call has just returned, and nothing else will close it.
unsafe fn own(handle: HANDLE) -> io::Result<OwnedHandle> {
    check((!handle.is_null()).into())?;
    // SAFETY: it is valid, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

fn check(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

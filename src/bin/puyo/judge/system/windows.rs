//! Process control on Windows, where only the clock is watched.
#![allow(unsafe_code)]

use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle, RawHandle};
use std::process::{Child, Command, ExitStatus};
use std::time::Duration;

use crate::judge::limits::Limits;

#[link(name = "kernel32")]
unsafe extern "system" {
    fn CreateJobObjectW(attributes: *const u8, name: *const u16) -> RawHandle;
    fn AssignProcessToJobObject(job: RawHandle, process: RawHandle) -> i32;
    fn TerminateJobObject(job: RawHandle, status: u32) -> i32;
    safe fn GetUserDefaultUILanguage() -> u16;
}

/// A child and whatever it starts, in a job of their own. Dropping it ends them.
pub struct Family {
    leader: Child,
    job: OwnedHandle,
}

impl Family {
    pub fn spawn(mut command: Command, _time: Duration) -> io::Result<Family> {
        // SAFETY: both arguments may be null, and a handle that is not null is new and ours to close.
        let job = unsafe {
            let job = CreateJobObjectW(std::ptr::null(), std::ptr::null());
            if job.is_null() {
                return Err(io::Error::last_os_error());
            }
            OwnedHandle::from_raw_handle(job)
        };
        let leader = command.spawn()?;
        // SAFETY: both handles are open. The call fails if the child has already ended, which does no harm.
        unsafe { AssignProcessToJobObject(job.as_raw_handle(), leader.as_raw_handle()) };
        Ok(Family { leader, job })
    }

    pub fn id(&self) -> u32 {
        self.leader.id()
    }

    pub fn has_ended(&mut self) -> io::Result<bool> {
        Ok(self.leader.try_wait()?.is_some())
    }

    /// Ends the whole job, and returns the child's status. What it used is not measured.
    pub fn finish(&mut self) -> io::Result<(ExitStatus, Limits)> {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.job.as_raw_handle(), 1) };
        let _ = self.leader.kill();
        Ok((self.leader.wait()?, Limits::default()))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.finish();
    }
}

/// Processes cannot leave a job, so there are none to adopt.
pub struct Strays;

impl Strays {
    pub fn adopt() -> Strays {
        Strays
    }
}

/// Whether Windows itself is shown in Korean.
pub fn is_korean() -> bool {
    const KOREAN: u16 = 0x0412;
    GetUserDefaultUILanguage() == KOREAN
}

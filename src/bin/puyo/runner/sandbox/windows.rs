//! Windows: an AppContainer with no capabilities.
//!
//! It has no network, and can open only what names it, or all AppContainers, in its access list.
//! Windows' own folders and Program Files do. Other folders are opened to it until the judge ends.
#![allow(unsafe_code)]

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::sync::Mutex;

use windows_sys::Win32::Foundation::{GENERIC_ALL, GENERIC_EXECUTE, GENERIC_READ, LocalFree};
use windows_sys::Win32::Security::Authorization::{
    self as lists, ACCESS_MODE, EXPLICIT_ACCESS_W, SE_FILE_OBJECT, TRUSTEE_W,
};
use windows_sys::Win32::Security::{
    DACL_SECURITY_INFORMATION, FreeSid, Isolation, PSID, SECURITY_CAPABILITIES,
    SUB_CONTAINERS_AND_OBJECTS_INHERIT,
};
use windows_sys::Win32::System::LibraryLoader::{GetModuleHandleA, GetProcAddress};

use crate::runner::launch::Launch;
use crate::runner::wide::wide;
use crate::threads::lock;

pub struct Sandbox {
    name: Vec<u16>,
    id: PSID,
    /// The rights that each path gives it.
    opened: Mutex<HashMap<PathBuf, u32>>,
}

// SAFETY: `id` points to memory that is only read until it is freed, on drop.
unsafe impl Send for Sandbox {}
// SAFETY: as above.
unsafe impl Sync for Sandbox {}

/// Wine ends a process that asks for an AppContainer, where Windows would return an error.
fn is_wine() -> bool {
    // SAFETY: both names end in a zero, and every process has that library loaded.
    unsafe {
        let library = GetModuleHandleA(c"ntdll.dll".as_ptr().cast());
        GetProcAddress(library, c"wine_get_version".as_ptr().cast()).is_some()
    }
}

impl Sandbox {
    pub fn new() -> io::Result<Sandbox> {
        if is_wine() {
            return Err(io::Error::other(say!(
                "Wine has no AppContainers",
                "Wine에는 AppContainer가 없습니다"
            )));
        }
        let since = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let name = wide(format!("puyochain.judge.{}.{since}", std::process::id()));
        let (text, mut id) = (name.as_ptr(), null_mut());
        // SAFETY: `text` ends in a zero, the list of capabilities is empty, and `id` is written to.
        match unsafe { Isolation::CreateAppContainerProfile(text, text, text, null(), 0, &mut id) }
        {
            0 => Ok(Sandbox { name, id, opened: Mutex::default() }),
            code => Err(io::Error::other(say!(
                "Windows made no AppContainer (error {code:#x})",
                "Windows가 AppContainer를 만들지 못했습니다 (오류 {code:#x})"
            ))),
        }
    }

    /// Opens the launch's files to the container, and returns what starts a process in it.
    pub fn admit(&self, launch: &Launch) -> io::Result<SECURITY_CAPABILITIES> {
        const READ: u32 = GENERIC_READ | GENERIC_EXECUTE;
        let mut opened = lock(&self.opened);
        opened.retain(|path, _| path.exists());
        for path in launch.readable.iter().filter(|path| !launch.writable.contains(path)) {
            match opened.insert(path.clone(), READ) {
                Some(READ) => {}
                // What a compiler could write must be closed to its program.
                Some(_) => self.set_rights(path, lists::SET_ACCESS, READ)?,
                // Where the user may not change the list, all AppContainers are usually in it.
                None => drop(self.set_rights(path, lists::SET_ACCESS, READ)),
            }
        }
        for path in &launch.writable {
            opened.insert(path.clone(), GENERIC_ALL);
            self.set_rights(path, lists::SET_ACCESS, GENERIC_ALL)?;
        }
        Ok(SECURITY_CAPABILITIES { AppContainerSid: self.id, ..Default::default() })
    }

    /// Changes the container's entry in the access list of `path`, and of all that is in it.
    fn set_rights(&self, path: &Path, mode: ACCESS_MODE, rights: u32) -> io::Result<()> {
        let entry = EXPLICIT_ACCESS_W {
            grfAccessPermissions: rights,
            grfAccessMode: mode,
            grfInheritance: if path.is_dir() { SUB_CONTAINERS_AND_OBJECTS_INHERIT } else { 0 },
            Trustee: TRUSTEE_W {
                TrusteeForm: lists::TRUSTEE_IS_SID,
                ptstrName: self.id.cast(),
                ..Default::default()
            },
        };
        let (path, part) = (wide(path), DACL_SECURITY_INFORMATION);
        let (mut descriptor, mut old, mut new) = (null_mut(), null_mut(), null_mut());
        // SAFETY: `path` ends in a zero, and the parts that are not asked for may be null. `old`
        // points into `descriptor`, which is freed after it is used. Freeing null does nothing.
        let code = unsafe {
            let mut code = lists::GetNamedSecurityInfoW(
                path.as_ptr(),
                SE_FILE_OBJECT,
                part,
                null_mut(),
                null_mut(),
                &mut old,
                null_mut(),
                &mut descriptor,
            );
            // A file with no list is open to all, and a list of one entry would shut its owner out.
            if code == 0 && !old.is_null() {
                code = lists::SetEntriesInAclW(1, &entry, old, &mut new);
            }
            if code == 0 && !new.is_null() {
                let (path, none) = (path.as_ptr(), null_mut());
                code = lists::SetNamedSecurityInfoW(
                    path,
                    SE_FILE_OBJECT,
                    part,
                    none,
                    none,
                    new,
                    null(),
                );
            }
            LocalFree(new.cast());
            LocalFree(descriptor);
            code
        };
        if code == 0 { Ok(()) } else { Err(io::Error::from_raw_os_error(code as i32)) }
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        for path in lock(&self.opened).keys() {
            // An entry that stays names a container that no longer exists.
            let _ = self.set_rights(path, lists::REVOKE_ACCESS, 0);
        }
        // SAFETY: the name ends in a zero, and the id is not used again.
        unsafe {
            Isolation::DeleteAppContainerProfile(self.name.as_ptr());
            FreeSid(self.id);
        }
    }
}

//! Linux: Landlock decides which files a process may open, and seccomp denies what Landlock misses.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use landlock::{
    ABI, Access, AccessFs, PathBeneath, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, RulesetStatus, Scope, path_beneath_rules,
};
use rustix::fs::{Mode, OFlags};
use rustix::process::{self, Resource, Rlimit, Uid};
use rustix::thread::{self, CapabilitiesSecureBits, CapabilitySet, CapabilitySets};

use super::MOST_TASKS;
use super::calls::Filters;
use crate::runner::installation;
use crate::runner::launch::Launch;

/// What every process may read, beside the usual parts of `/`, `/usr` and `/usr/local`.
const SYSTEM: [&str; 19] = [
    "/usr/share",
    "/usr/local/share",
    "/nix/store",
    "/gnu/store",
    "/etc/crypto-policies",
    "/etc/java",
    "/etc/ld.so.cache",
    "/etc/localtime",
    "/etc/mono",
    "/etc/perl",
    "/etc/php",
    "/etc/pki/tls/openssl.cnf",
    "/etc/ssl/openssl.cnf",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/proc/cpuinfo",
    "/proc/meminfo",
    "/sys/devices/system/cpu",
];
/// Debian keeps its runtimes' settings in folders of `/etc` that end in a version.
const VERSIONED_SETTINGS: [&str; 3] = ["java-", "python3", "pypy3"];
/// Runtimes look up their own stack and memory here. The rest of `/proc` stays closed.
const OWN_FILES: [&CStr; 4] =
    [c"/proc/self/maps", c"/proc/self/stat", c"/proc/self/statm", c"/proc/self/status"];
/// No account has a user id from here on. A process that root starts adds its own id to it.
const FIRST_SPARE_USER: u32 = 0x7000_0000;
/// What root needs to start a process as another user, and to end it.
const FOR_CHANGING_USER: CapabilitySet = CapabilitySet::SETUID
    .union(CapabilitySet::SETPCAP)
    .union(CapabilitySet::KILL)
    .union(CapabilitySet::DAC_OVERRIDE);

pub struct Sandbox {
    abi: ABI,
    system: Vec<PathBuf>,
    filters: Filters,
    changes_user: bool,
}

impl Sandbox {
    pub fn new() -> io::Result<Sandbox> {
        const ASK_FOR_VERSION: usize = 1;
        // SAFETY: with this flag the call reads no memory and makes nothing.
        let version = unsafe {
            libc::syscall(libc::SYS_landlock_create_ruleset, 0usize, 0usize, ASK_FOR_VERSION)
        };
        if version < 1 {
            return Err(io::Error::other(say!(
                "this kernel has no Landlock, which needs Linux 5.13 and must be switched on",
                "이 커널에는 Landlock이 없습니다 (Linux 5.13 이상이고 켜져 있어야 합니다)"
            )));
        }
        let changes_user = process::getuid().is_root()
            && thread::capabilities(None)?.effective.contains(FOR_CHANGING_USER);
        Sandbox::of(ABI::from(version as i32).min(ABI::V6), changes_user)
    }

    fn of(abi: ABI, changes_user: bool) -> io::Result<Sandbox> {
        let mut system = Vec::from(SYSTEM.map(PathBuf::from));
        for prefix in ["/", "/usr", "/usr/local"] {
            let parts = ["bin", "sbin", "lib", "lib32", "lib64", "libexec", "include"];
            system.extend(
                parts.map(|part| installation::resolved(&PathBuf::from(prefix).join(part))),
            );
        }
        for entry in std::fs::read_dir("/etc").into_iter().flatten().flatten() {
            let name = entry.file_name();
            if VERSIONED_SETTINGS.iter().any(|start| name.to_string_lossy().starts_with(start)) {
                system.push(entry.path());
            }
        }
        system.retain(|path| path.exists());
        system.sort();
        system.dedup();
        let filters = Filters::new(abi).map_err(io::Error::other)?;
        Ok(Sandbox { abi, system, filters, changes_user })
    }

    /// A command that confines itself before it becomes the launch's executable.
    pub fn command(&self, launch: &Launch, streams: &[File; 3]) -> io::Result<Command> {
        let mut rules = Some(self.rules(launch, streams).map_err(io::Error::other)?);
        let (mut filters, changes_user) = (self.filters.clone(), self.changes_user);
        let (largest_file, shared_tasks) = (launch.largest_file(), tasks_for_a_shared_user());
        let confine = move || {
            volunteer_when_memory_runs_out();
            let has_own_user = give_up_privileges(changes_user)?;
            cap(Resource::Nproc, if has_own_user { MOST_TASKS as u64 } else { shared_tasks })?;
            cap(Resource::Fsize, largest_file)?;
            cap(Resource::Nofile, 1024)?;
            // Its orphans then stay among its descendants, where they are counted.
            process::set_child_subreaper(Some(process::getpid()))?;
            close_inherited_files()?;
            rules.take().and_then(enforce).ok_or(io::ErrorKind::Unsupported)?;
            filters.enforce()
        };
        let mut command = Command::new(&launch.words[0]);
        // SAFETY: `confine` neither allocates nor locks, so it may run between fork and exec.
        unsafe { command.pre_exec(confine) };
        Ok(command)
    }

    fn rules(&self, launch: &Launch, streams: &[File; 3]) -> Result<RulesetCreated, RulesetError> {
        let (all, read) = (AccessFs::from_all(self.abi), AccessFs::from_read(self.abi));
        let write = all & !(AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::IoctlDev);
        let stream = all & (AccessFs::ReadFile | AccessFs::WriteFile | AccessFs::Truncate);
        let mut rules = Ruleset::default().handle_access(all)?;
        if self.abi >= ABI::V6 {
            rules = rules.scope(Scope::from_all(self.abi))?;
        }
        // `/dev/stdin` and its like open these files anew.
        let streams = streams.iter().filter(|file| file.metadata().is_ok_and(|it| it.is_file()));
        rules
            .create()?
            .add_rules(path_beneath_rules(self.system.iter().chain(&launch.readable), read))?
            .add_rules(path_beneath_rules(&launch.writable, write))?
            .add_rules(path_beneath_rules(["/dev/null"], stream))?
            .add_rules(streams.map(|file| Ok(PathBeneath::new(file, stream))))
    }
}

fn enforce(mut rules: RulesetCreated) -> Option<()> {
    for path in OWN_FILES {
        if let Ok(file) = rustix::fs::open(path, OFlags::PATH | OFlags::CLOEXEC, Mode::empty()) {
            rules = rules.add_rule(PathBeneath::new(file, AccessFs::ReadFile)).ok()?;
        }
    }
    (rules.restrict_self().ok()?.ruleset != RulesetStatus::NotEnforced).then_some(())
}

/// Drops the capabilities, and tells whether the process now has a user id of its own.
///
/// No cap on processes binds root, so root's id goes too. The process keeps only the right to pass
/// file modes, without which a toolchain in `/root` is out of reach. Landlock still has its say.
fn give_up_privileges(changes_user: bool) -> io::Result<bool> {
    let user = Uid::from_raw(FIRST_SPARE_USER + process::getpid().as_raw_pid() as u32);
    // A container may have no such id.
    let has_own_user = changes_user
        && thread::set_capabilities_secure_bits(CapabilitiesSecureBits::NO_SETUID_FIXUP).is_ok()
        && thread::set_thread_res_uid(user, user, user).is_ok();
    let kept = if has_own_user { CapabilitySet::DAC_OVERRIDE } else { CapabilitySet::empty() };
    let sets = CapabilitySets { effective: kept, permitted: kept, inheritable: kept };
    thread::set_capabilities(None, sets)?;
    if has_own_user {
        thread::configure_capability_in_ambient_set(kept, true)?;
    }
    Ok(has_own_user)
}

/// The kernel's cap counts all of a user's tasks, so it must leave room for the other runs, and for
/// whatever else is running. It only has to hold until the judge's next count.
fn tasks_for_a_shared_user() -> u64 {
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    let running = load.split(['/', ' ']).nth(4).and_then(|tasks| tasks.parse().ok());
    running.unwrap_or(4096) + (2 * MOST_TASKS + 16 * rayon::current_num_threads()) as u64
}

fn cap(resource: Resource, most: u64) -> io::Result<()> {
    let most = Some(process::getrlimit(resource).maximum.map_or(most, |hard| hard.min(most)));
    Ok(process::setrlimit(resource, Rlimit { current: most, maximum: most })?)
}

/// The kernel then ends this process, and none of the user's own.
fn volunteer_when_memory_runs_out() {
    if let Ok(file) = rustix::fs::open(c"/proc/self/oom_score_adj", OFlags::WRONLY, Mode::empty()) {
        let _ = rustix::io::write(file, b"1000");
    }
}

/// The judge may itself have been given open files, as by a shell's `3>`.
fn close_inherited_files() -> io::Result<()> {
    // SAFETY: the call takes only numbers, and closes nothing before `exec`.
    match unsafe { libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

#[test]
fn seccomp_denies_what_the_first_landlock_misses() {
    if Sandbox::new().is_err() || which::which("perl").is_err() {
        return assert!(std::env::var_os("PUYO_REQUIRE_COMPILERS").is_none());
    }
    let kept = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&kept, "kept").unwrap();
    let launch = Launch {
        words: vec!["perl".into()],
        readable: vec![kept.path().into()],
        ..Launch::default()
    };
    let streams = [(); 3].map(|()| tempfile::tempfile().unwrap());
    // Signal 0 only asks whether a signal may be sent. 512 is O_TRUNC, and 8 is F_SETOWN.
    let script = "print map { $_ ? 1 : 0 } kill(0, $$), kill(0, getppid), \
        scalar truncate($ARGV[0], 0), scalar sysopen(F, $ARGV[0], 512), \
        scalar fcntl(STDOUT, 8, getppid)";
    let mut command = Sandbox::of(ABI::V1, false).unwrap().command(&launch, &streams).unwrap();
    let output = command.args(["-e", script]).arg(kept.path()).output().unwrap();
    assert_eq!(output.stdout, b"10000", "{output:?}");
    assert_eq!(std::fs::read(&kept).unwrap(), b"kept");
}

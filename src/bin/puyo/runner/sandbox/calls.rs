//! The system calls that a confined process may make.
//!
//! One filter lets known calls through, so that `io_uring`, `keyctl` and whatever a later kernel
//! adds look absent, and libraries fall back. A second refuses some uses of the known ones.

use std::collections::BTreeMap;
use std::io;

use landlock::ABI;
#[allow(clippy::wildcard_imports, reason = "this file is a list of its constants")]
use libc::*;
use seccompiler::SeccompCmpOp::{self, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCondition, SeccompFilter,
    SeccompRule, sock_filter,
};

#[rustfmt::skip]
const KNOWN: &[c_long] = &[
    // Files, as far as Landlock allows.
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_preadv, SYS_pwritev,
    SYS_preadv2, SYS_pwritev2, SYS_lseek, SYS_openat, SYS_close, SYS_close_range, SYS_dup, SYS_dup3,
    SYS_fcntl, SYS_ioctl, SYS_flock, SYS_fsync, SYS_fdatasync, SYS_truncate, SYS_ftruncate,
    SYS_copy_file_range, SYS_splice, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_statfs, SYS_fstatfs,
    SYS_faccessat, SYS_faccessat2, SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir,
    SYS_fchdir, SYS_umask, SYS_mkdirat, SYS_mknodat, SYS_unlinkat, SYS_renameat2, SYS_linkat,
    SYS_symlinkat,
    // Memory.
    SYS_brk, SYS_mmap, SYS_munmap, SYS_mremap, SYS_mprotect, SYS_madvise, SYS_msync, SYS_mincore,
    SYS_membarrier, SYS_get_mempolicy,
    // Its own processes and threads.
    SYS_clone, SYS_execve, SYS_execveat, SYS_exit, SYS_exit_group, SYS_wait4, SYS_waitid, SYS_futex,
    SYS_set_tid_address, SYS_set_robust_list, SYS_rseq, SYS_prctl, SYS_prlimit64, SYS_sched_yield,
    SYS_sched_getaffinity, SYS_sched_setaffinity, SYS_sched_getparam, SYS_sched_getscheduler,
    SYS_sched_get_priority_max, SYS_sched_get_priority_min, SYS_getpriority, SYS_seccomp,
    // Signals.
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigpending, SYS_rt_sigsuspend,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_signalfd4, SYS_restart_syscall, SYS_kill, SYS_tkill,
    SYS_tgkill,
    // Pipes, and waiting.
    SYS_pipe2, SYS_socketpair, SYS_sendto, SYS_recvfrom, SYS_sendmsg, SYS_recvmsg, SYS_shutdown,
    SYS_getsockname, SYS_getpeername, SYS_getsockopt, SYS_eventfd2, SYS_epoll_create1,
    SYS_epoll_ctl, SYS_epoll_pwait, SYS_ppoll, SYS_pselect6,
    // Time.
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_nanosleep, SYS_gettimeofday,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_gettime,
    SYS_timer_delete, SYS_timerfd_create, SYS_timerfd_settime,
    // Facts about itself.
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getsid, SYS_getuid, SYS_geteuid,
    SYS_getgid, SYS_getegid, SYS_getresuid, SYS_getresgid, SYS_getgroups, SYS_capget, SYS_getrusage,
    SYS_getcpu, SYS_getrandom, SYS_sysinfo, SYS_uname,
];
/// Older forms of the same calls.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const KNOWN_HERE: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink, SYS_getdents, SYS_mkdir,
    SYS_rmdir, SYS_mknod, SYS_unlink, SYS_rename, SYS_renameat, SYS_link, SYS_symlink, SYS_dup2,
    SYS_pipe, SYS_poll, SYS_select, SYS_epoll_create, SYS_epoll_wait, SYS_eventfd, SYS_fork,
    SYS_vfork, SYS_pause, SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit,
    SYS_arch_prctl, SYS_sendfile, SYS_fadvise64,
];
/// `renameat`, `getrlimit` and `setrlimit`, which `libc` does not name for every C library.
#[cfg(target_arch = "aarch64")]
const KNOWN_HERE: &[c_long] = &[38, 163, 164];

/// These are not known either. They are refused by name, so that their error tells the truth.
#[rustfmt::skip]
const REFUSED: &[c_long] = &[
    SYS_socket, SYS_fchmod, SYS_fchmodat, SYS_fchown, SYS_fchownat, SYS_utimensat, SYS_ptrace,
    SYS_process_vm_readv, SYS_process_vm_writev, SYS_setsid, SYS_setpgid, SYS_setpriority,
    SYS_setuid, SYS_setgid, SYS_setreuid, SYS_setregid, SYS_setresuid, SYS_setresgid,
];
/// Requests that only ask about a stream, or set its flags.
const HARMLESS_IOCTLS: [Ioctl; 7] =
    [TCGETS, TCGETS2, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX];
const F_SETOWN_EX: c_int = 15;
/// Stands for the id of the process, which is not known until it exists.
const OWN_ID: c_int = 0x5e1f_1d00;

/// An argument's position, and a test of its low 32 bits.
type Condition = (u8, SeccompCmpOp, c_int);

#[derive(Clone)]
pub struct Filters([BpfProgram; 2]);

impl Filters {
    /// For a kernel whose Landlock has this version.
    pub fn new(abi: ABI) -> Result<Filters, BackendError> {
        let always = |&call: &c_long| (call, Vec::new());
        let mut refused: BTreeMap<_, _> = REFUSED.iter().map(always).collect();
        #[cfg(target_arch = "x86_64")]
        refused.extend([SYS_chmod, SYS_chown, SYS_lchown].iter().map(always));
        for (call, conditions) in refused_uses(abi) {
            let condition = |(argument, test, value): Condition| {
                SeccompCondition::new(argument, SeccompCmpArgLen::Dword, test, value as u32 as u64)
            };
            let conditions = conditions.into_iter().map(condition).collect::<Result<_, _>>()?;
            refused.entry(call).or_default().push(SeccompRule::new(conditions)?);
        }
        if abi < ABI::V3 {
            refused.insert(SYS_truncate, Vec::new());
        }
        let (refusal, processor) = (SeccompAction::Errno(EPERM as u32), std::env::consts::ARCH);
        let refused =
            SeccompFilter::new(refused, SeccompAction::Allow, refusal, processor.try_into()?)?;
        // Where both give an error, the later filter's stands.
        Ok(Filters([known_calls(), refused.try_into()?]))
    }

    /// Puts the calling process under the filters, for good. It allocates nothing.
    pub fn enforce(&mut self) -> io::Result<()> {
        let id = rustix::process::getpid().as_raw_pid() as u32;
        for filter in &mut self.0 {
            for step in filter.iter_mut().filter(|step| step.k == OWN_ID as u32) {
                step.k = id;
            }
            seccompiler::apply_filter(filter).map_err(|_| io::Error::last_os_error())?;
        }
        Ok(())
    }
}

/// The first filter, which tests runs of numbers. The kernel compiles it anew for every process,
/// and `seccompiler`'s five steps for each call would be most of the sandbox's cost.
///
/// It needs no test of the architecture, as the second filter ends a process that changes it.
fn known_calls() -> BpfProgram {
    let mut calls = [KNOWN, KNOWN_HERE].concat();
    calls.sort_unstable();
    let step = |code: u32, k: u32, jt, jf| sock_filter { code: code as u16, jt, jf, k };
    let runs: Vec<_> = calls.chunk_by(|call, next| call + 1 == *next).collect();
    let mut filter = vec![step(BPF_LD | BPF_W | BPF_ABS, 0, 0, 0)];
    for (index, run) in runs.iter().enumerate() {
        // A jump counts the steps that it skips.
        let rest = u8::try_from(2 * (runs.len() - 1 - index)).expect("there are few runs");
        filter.push(step(BPF_JMP | BPF_JGT, run[run.len() - 1] as u32, 1, 0));
        filter.push(step(BPF_JMP | BPF_JGE, run[0] as u32, rest + 1, rest));
    }
    filter.push(step(BPF_RET, SECCOMP_RET_ERRNO | ENOSYS as u32, 0, 0));
    filter.push(step(BPF_RET, SECCOMP_RET_ALLOW, 0, 0));
    filter
}

/// A call is refused if all the conditions of one of its entries hold.
fn refused_uses(abi: ABI) -> Vec<(c_long, Vec<Condition>)> {
    let masked = |argument, mask: c_int, value| (argument, MaskedEq(mask as u32 as u64), value);
    let is = |argument, value| vec![masked(argument, !0, value)];
    let none_of = |argument, values: &[c_int]| {
        values.iter().map(|&value| (argument, Ne, value)).collect::<Vec<_>>()
    };
    let mut uses = vec![
        (SYS_ioctl, none_of(1, &HARMLESS_IOCTLS.map(|request| request as c_int))),
        // A pair of datagram sockets could still write to any socket that has a name.
        (SYS_socketpair, vec![masked(1, 0xf, SOCK_DGRAM)]),
        (SYS_socketpair, vec![masked(1, 0xf, SOCK_RAW)]),
        (SYS_socketpair, none_of(0, &[AF_UNIX])),
        // These would reach another process.
        (SYS_prlimit64, none_of(0, &[0, OWN_ID])),
        (SYS_sched_setaffinity, none_of(0, &[0, OWN_ID])),
        (SYS_fcntl, is(1, F_SETLEASE)),
        (SYS_fcntl, is(1, F_SETOWN)),
        (SYS_fcntl, is(1, F_SETOWN_EX)),
        // These would hide a process from the judge's count.
        (SYS_prctl, is(0, PR_SET_CHILD_SUBREAPER)),
        (SYS_clone, vec![masked(0, CLONE_PARENT, CLONE_PARENT)]),
        // In a namespace of its own it would have every capability.
        (SYS_clone, vec![masked(0, CLONE_NEWUSER, CLONE_NEWUSER)]),
    ];
    if abi < ABI::V3 {
        // Opening a file can empty it, even without the right to write.
        let truncates = |flags| vec![masked(flags, O_TRUNC | O_ACCMODE, O_TRUNC)];
        let has_no_mode = |flags| vec![masked(flags, O_ACCMODE, O_ACCMODE)];
        uses.extend([(SYS_openat, truncates(2)), (SYS_openat, has_no_mode(2))]);
        #[cfg(target_arch = "x86_64")]
        uses.extend([(SYS_open, truncates(1)), (SYS_open, has_no_mode(1))]);
    }
    if abi < ABI::V6 {
        // Zero is its own process group.
        uses.extend([SYS_kill, SYS_tkill, SYS_tgkill].map(|call| (call, none_of(0, &[0, OWN_ID]))));
    }
    uses
}

//! What the sandbox denied a program, in plain words, from the errors that the program met.

use super::launch::Launch;
use super::limits::MB;
use super::process::End;
use super::sandbox::MOST_TASKS;
use super::scratch::MOST_FILES;
use super::system::{self, Fault};

/// How runtimes tell of a closed file, and of a call that was refused.
const CLOSED: [&str; 5] =
    ["permission denied", "accessdenied", "access is denied", "eacces", "cross-device link"];
const REFUSED: [&str; 4] = ["not permitted", "eperm", "function not implemented", "enosys"];
const NETWORK: [&str; 8] = ["socket", "connect", "listen", "bind", "tcp", "udp", "http", "net."];
const NO_SUCH_HOST: [&str; 4] = ["name resolution", "getaddrinfo", "unknownhost", "gaierror"];
const OTHER_PROCESSES: [&str; 3] = ["kill", "ptrace", "prlimit"];
const NO_MORE_TASKS: [&str; 5] = [
    "resource temporarily unavailable",
    "can't start new thread",
    "create native thread",
    "cannot fork",
    "eagain",
];

/// Whether a C or C++ program seems to make any of the calls that `probe.c` watches.
pub fn could_be_denied(source: &str) -> bool {
    ["open", "fstream", "socket", "kill", "fork", "remove", "unlink", "rename", "chmod", "mkdir"]
        .iter()
        .any(|call| source.contains(call))
}

/// From all runs on one input, as the judge's count may stop one and the kernel's cap another.
pub fn read(ends: &[End], messages: &str) -> Option<String> {
    let (is_refused, is_closed) = (has(messages, &REFUSED), has(messages, &CLOSED));
    if ends.iter().any(lacks_room) || has(messages, &["file too large", "efbig"]) {
        Some(room())
    } else if ends.contains(&End::TaskLimit) || has(messages, &NO_MORE_TASKS) {
        Some(tasks())
    } else if let Some(sentence) = closed_file(messages) {
        Some(sentence)
    } else if has(messages, &NO_SUCH_HOST) || (is_refused || is_closed) && has(messages, &NETWORK) {
        Some(say!(
            "The sandbox denied it the network, which no program may use.",
            "샌드박스가 네트워크 사용을 막았습니다. 프로그램은 네트워크를 쓸 수 없습니다."
        ))
    } else if is_refused && has(messages, &OTHER_PROCESSES) {
        Some(say!(
            "The sandbox denied it access to another process, which no program may signal or trace.",
            "샌드박스가 다른 프로세스에 대한 접근을 막았습니다. 신호를 보내거나 추적할 수 없습니다."
        ))
    } else if is_closed {
        Some(file(&say!("a file", "파일")))
    } else {
        is_refused.then(|| {
            say!(
                "The sandbox denied it a system call, such as one that changes a file's permissions.",
                "샌드박스가 파일 권한 변경 같은 시스템 호출을 막았습니다."
            )
        })
    }
}

/// A sentence on the last file that the messages name as closed.
pub fn closed_file(messages: &str) -> Option<String> {
    let paths = messages.lines().filter(|line| has(line, &CLOSED)).filter_map(path_in);
    // Node goes on to list the error's fields, and its code is one.
    paths.rev().find(|&path| path != "EACCES").map(file)
}

pub fn tasks() -> String {
    say!(
        "The sandbox denied it more processes and threads: a program may have {MOST_TASKS}.",
        "샌드박스가 프로세스와 스레드를 더 만들지 못하게 했습니다. 한도는 {MOST_TASKS}개입니다."
    )
}

pub fn room() -> String {
    let most = Launch::default().largest_file() / MB;
    let total = 2 * most;
    say!(
        "The sandbox denied it more room: a program may write {most} MB to a file, and keep \
         {total} MB in {MOST_FILES} files.",
        "샌드박스가 파일을 더 쓰지 못하게 했습니다. 한도는 파일 하나에 {most} MB, 모두 합쳐 \
         {total} MB와 {MOST_FILES}개입니다."
    )
}

fn lacks_room(end: &End) -> bool {
    match *end {
        End::Exited(status) => system::fault(status) == Some(Fault::FileSize),
        end => end == End::FileLimit,
    }
}

fn has(text: &str, signs: &[&str]) -> bool {
    let text = text.to_lowercase();
    signs.iter().any(|sign| text.contains(sign))
}

fn file(name: &str) -> String {
    say!(
        "The sandbox denied it access to {name}. A program may read only its input and its own \
         files, and write only in its scratch folder.",
        "샌드박스가 {name}에 대한 접근을 막았습니다. 프로그램은 입력과 자기 파일만 읽을 수 있고, \
         임시 폴더에만 쓸 수 있습니다."
    )
}

/// The file that an error message names: in quotes, or as the last part that looks like a path.
fn path_in(line: &str) -> Option<&str> {
    let quoted = ['\'', '`'].into_iter().find_map(|quote| {
        let (_, rest) =
            line.strip_suffix(quote).unwrap_or(line).rsplit_once(&format!(" {quote}"))?;
        rest.split(quote).next()
    });
    let bare = || {
        let part = line.rsplit(": ").find(|part| part.contains(['/', '\\']))?;
        let start = part[..part.find(['/', '\\'])?].rfind(' ').map_or(0, |space| space + 1);
        part[start..].split(" (").next()
    };
    quoted.or_else(bare).filter(|path| !path.is_empty() && path.len() < 500)
}

#[test]
fn each_runtimes_message_gives_its_path() {
    for line in [
        "PermissionError: [Errno 13] Permission denied: '/home/kim/a b.txt'",
        "Error: EACCES: permission denied, open '/home/kim/a b.txt'",
        "java.io.FileNotFoundException: /home/kim/a b.txt (Permission denied)",
        "src/a.c:1:10: fatal error: /home/kim/a b.txt: Permission denied",
        "error: couldn't read `/home/kim/a b.txt`: Permission denied (os error 13)",
        "/bin/sh: 1: cannot create /home/kim/a b.txt: Permission denied",
    ] {
        assert_eq!(path_in(line), Some("/home/kim/a b.txt"), "{line}");
    }
}

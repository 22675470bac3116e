//! What kind of crash it was and on which line, from what the runtime said.

use std::process::ExitStatus;

use super::process::End;
use super::source::SourceFile;
use super::system::{self, Fault};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    /// Such as "IndexError: list index out of range".
    pub kind: String,
    pub place: Option<Place>,
}

/// The innermost line of the program's own that was running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub code: String,
}

/// `files` are the program's, each with the name that it has in the messages.
pub fn read(end: End, messages: &str, files: &[(String, SourceFile)]) -> Option<Crash> {
    let status = match end {
        End::Exited(status) if !status.success() => status,
        _ => return None,
    };
    let lines: Vec<_> = messages.lines().collect();
    let from = |sign: &dyn Fn(&str) -> bool| Some(&lines[lines.iter().rposition(|it| sign(it))?..]);
    let first_place = |lines: &[&str]| lines.iter().find_map(|line| place(line, files));

    let (kind, place) = if let Some(trace) = from(&|line| line.starts_with("Traceback (most")) {
        let kind = trace[1..].iter().find(|line| !line.starts_with(' '));
        (kind.map(|&kind| kind.to_owned()), trace.iter().rev().find_map(|line| place(line, files)))
    } else if let Some(trace) = from(&|line| java_exception(line).is_some()) {
        (java_exception(trace[0]).map(str::to_owned), first_place(trace))
    } else if let Some(trace) =
        from(&|line| line.starts_with("thread '") && line.contains("panicked"))
    {
        (trace.get(1).map(|message| format!("panic: {message}")), first_place(trace))
    } else if let Some(trace) = from(&is_javascript_error) {
        (Some(trace[0].to_owned()), first_place(trace))
    } else if let Some(trace) = from(&|line| line.starts_with("terminate called after")) {
        let class = trace[0].split('\'').nth(1).unwrap_or_default();
        let what = trace.get(1).and_then(|line| line.trim().strip_prefix("what():"));
        let kind = what.map_or(class.to_owned(), |what| format!("{class}: {}", what.trim()));
        (Some(kind), first_place(&lines))
    } else {
        (lines.iter().rev().find_map(|line| library_complaint(line)), first_place(&lines))
    };
    let short = |kind: String| kind.trim().chars().take(200).collect();
    Some(Crash { kind: kind.map_or_else(|| describe(status), short), place })
}

fn java_exception(line: &str) -> Option<&str> {
    let thrown = || Some(line.split_once("Exception in thread \"")?.1.split_once("\" ")?.1);
    let exception = line.strip_prefix("Caused by: ").or_else(thrown)?;
    Some(exception.strip_prefix("java.lang.").unwrap_or(exception))
}

fn is_javascript_error(line: &str) -> bool {
    let name = line.split([':', ' ']).next().unwrap_or_default();
    name.ends_with("Error") && line.contains(": ")
}

/// What the C library or Rust says before it aborts.
fn library_complaint(line: &str) -> Option<String> {
    if line.contains("stack smashing detected") || line.contains("buffer overflow detected") {
        Some(say!("a write past the end of an array", "배열 범위를 벗어난 쓰기"))
    } else if line.contains("has overflowed its stack") {
        Some(stack_overflow())
    } else if ["malloc(", "free(", "munmap_chunk(", "double free", "corrupted "]
        .iter()
        .any(|start| line.starts_with(start))
    {
        Some(say!("damaged memory ({line})", "메모리 손상 ({line})"))
    } else {
        line.find("Assertion ").map(|at| line[at..].to_owned())
    }
}

fn stack_overflow() -> String {
    say!("a stack overflow: the recursion is too deep", "스택 오버플로: 재귀가 너무 깊습니다")
}

/// Whether the program met an instruction that the compiler put there to stop it.
pub fn is_trap(end: End) -> bool {
    matches!(end, End::Exited(status) if system::fault(status) == Some(Fault::Instruction))
}

fn describe(status: ExitStatus) -> String {
    match (system::fault(status), status.code()) {
        (Some(Fault::Memory), _) => say!(
            "a segmentation fault, as from an index out of range or a null pointer",
            "세그멘테이션 오류 (범위를 벗어난 인덱스나 널 포인터 등)"
        ),
        (Some(Fault::Arithmetic), _) => say!("a division by zero", "0으로 나눔"),
        (Some(Fault::Instruction), _) => say!(
            "an illegal instruction, as from a function that ends without `return`",
            "잘못된 명령어 (`return` 없이 끝나는 함수 등)"
        ),
        (Some(Fault::Stack), _) => stack_overflow(),
        (Some(Fault::FileSize), _) => say!("a file grew too large", "파일이 너무 커짐"),
        (None, Some(code)) => {
            say!("exit status {code}, where it must be 0", "종료 코드 {code} (0이어야 합니다)")
        }
        (None, None) => status.to_string(),
    }
}

/// The program's own line that a line of a trace points to, as `a.c:12` or `"a.py", line 12` does.
fn place(frame: &str, files: &[(String, SourceFile)]) -> Option<Place> {
    // A library may have a file of the same name.
    if ["/lib/", "\\Lib\\", "java.base/", "/rustc/"].iter().any(|sign| frame.contains(sign)) {
        return None;
    }
    let found = files.iter().filter_map(|(name, file)| {
        let (before, after) = frame.split_once(name.as_str())?;
        let after = after.strip_prefix(':').or_else(|| after.strip_prefix("\", line "))?;
        let line: usize =
            after.split(|letter: char| !letter.is_ascii_digit()).next()?.parse().ok()?;
        let code = file.text.lines().nth(line.checked_sub(1)?)?.trim().chars().take(200).collect();
        let is_whole_name = before.is_empty() || before.ends_with(['/', '\\', '(', '"', ' ']);
        is_whole_name
            .then(|| (name.len(), Place { file: file.path.display().to_string(), line, code }))
    });
    found.max_by_key(|&(length, _)| length).map(|(_, place)| place)
}

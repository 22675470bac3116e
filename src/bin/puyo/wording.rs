//! The language of everything that the judge says.

use std::io;
use std::path::Path;
use std::sync::OnceLock;

use puyochain::judge::Language;

static LANGUAGE: OnceLock<Language> = OnceLock::new();

/// Text in the reader's language. Both versions are format strings.
macro_rules! say {
    ($english:literal, $korean:literal $(,)?) => {
        crate::wording::language().pick(format_args!($english), format_args!($korean)).to_string()
    };
}

/// Sets the language, once: the one asked for, or else the locale's.
pub fn choose(asked: Option<&str>) {
    let variable = |name| std::env::var(name).ok().filter(|value| !value.is_empty());
    let from_locale = || ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
    let locale = asked.map(str::to_owned).or_else(from_locale).or_else(sys_locale::get_locale);
    let is_korean = locale.is_some_and(|locale| locale.split(['_', '-', '.']).next() == Some("ko"));
    LANGUAGE.get_or_init(|| if is_korean { Language::Korean } else { Language::English });
}

pub fn language() -> Language {
    LANGUAGE.get().copied().unwrap_or_default()
}

/// An error and its causes in one line. The system's usual reasons are put into Korean too.
pub fn describe(error: &anyhow::Error) -> String {
    let in_korean = |error: &io::Error| match error.kind() {
        io::ErrorKind::NotFound => Some("그런 파일이나 폴더가 없습니다"),
        io::ErrorKind::PermissionDenied => Some("권한이 없습니다"),
        io::ErrorKind::NotADirectory => Some("폴더가 아닙니다"),
        io::ErrorKind::IsADirectory => Some("파일이 아니라 폴더입니다"),
        io::ErrorKind::AlreadyExists => Some("같은 이름의 파일이 있습니다"),
        io::ErrorKind::StorageFull => Some("디스크에 공간이 없습니다"),
        io::ErrorKind::ReadOnlyFilesystem => Some("읽기 전용입니다"),
        _ => None,
    };
    let causes = error.chain().map(|cause| match cause.downcast_ref().and_then(in_korean) {
        Some(korean) => say!("{cause}", "{korean}"),
        None => cause.to_string(),
    });
    causes.collect::<Vec<_>>().join(": ")
}

/// An error about a file, which names the file once.
pub fn about(path: &Path, error: &anyhow::Error) -> String {
    let (name, reason) = (path.display().to_string(), describe(error));
    if reason.starts_with(&cannot_read(path)) { reason } else { format!("{name}: {reason}") }
}

pub fn cannot_read(path: &Path) -> String {
    let name = path.display();
    say!("cannot read {name}", "{name}: 읽을 수 없습니다")
}

pub fn cannot_write(path: &Path) -> String {
    let name = path.display();
    say!("cannot write {name}", "{name}: 쓸 수 없습니다")
}

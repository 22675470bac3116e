//! The files that the judge writes, none of which may replace one that it reads.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use puyochain::judge::Case;
use same_file::Handle;

use super::Args;
use crate::{Status, message, output, wording};

/// The boards and their answers, for another judge.
pub fn suite(folder: &Path, cases: &[Case]) -> anyhow::Result<Status> {
    let (count, name) = (cases.len(), folder.display());
    let digits = count.to_string().len();
    let mut files = Vec::new();
    for (case, number) in cases.iter().zip(1..) {
        for (extension, text) in [("in", case.to_string()), ("out", format!("{}\n", case.answer()))]
        {
            let path = folder.join(format!("{number:0digits$}.{extension}"));
            if !path.exists() {
                files.push((path, text));
            } else if !std::fs::read(&path).is_ok_and(|bytes| bytes == text.as_bytes()) {
                let path = path.display();
                bail!(say!(
                    "{path} holds something else; export to a new folder",
                    "{path}: 내용이 다른 파일이 이미 있습니다. 새 폴더로 내보내세요",
                ));
            }
        }
    }
    std::fs::create_dir_all(folder).with_context(|| wording::cannot_write(folder))?;
    files.iter().try_for_each(|(path, text)| write_file(path, text))?;
    message::note(say!(
        "{name} has {count} boards, as .in and .out files",
        "{name}: 필드 {count}개를 .in과 .out 파일로 저장했습니다",
    ));
    Ok(Status::Done)
}

pub fn write_file(path: &Path, text: &str) -> anyhow::Result<()> {
    output::replace(path, text.as_bytes()).with_context(|| wording::cannot_write(path))
}

/// Finds out now what would otherwise show only after the whole run. `sources` are the program's.
pub fn check_save(path: &Path, sources: &[PathBuf], args: &Args) -> anyhow::Result<()> {
    let ends_as_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!path.is_dir() && !ends_as_a_folder, say!("it is a folder", "폴더입니다"));
    ensure!(
        !is_input(path, args) && !sources.iter().any(|source| is_same(source, path)),
        say!(
            "it is the program's source or its boards, which would be lost",
            "채점할 소스나 필드가 든 파일이라서 덮어쓰지 않습니다"
        )
    );
    Ok(output::check_writable(path)?)
}

/// Whether the command line names this as something to read, by any of its names.
pub fn is_input(path: &Path, args: &Args) -> bool {
    let words = args.command.iter().chain(&args.board).map(Path::new);
    let mut named = words.chain(args.sources.iter().map(PathBuf::as_path));
    named.any(|input| is_same(input, path))
        || handle(path).is_some_and(|file| Handle::stdin().is_ok_and(|stdin| stdin == file))
}

/// Whether the shell has connected this file to the judge, as `> marks.csv` does.
pub fn is_redirection(path: &Path) -> bool {
    let mut streams = [Handle::stdin(), Handle::stdout(), Handle::stderr()].into_iter().flatten();
    handle(path).is_some_and(|file| streams.any(|stream| stream == file))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    handle(one).is_some_and(|one| Some(one) == handle(other))
}

fn handle(path: &Path) -> Option<Handle> {
    // Opening a pipe would wait for its other end.
    (path.is_file() || path.is_dir()).then(|| Handle::from_path(path).ok())?
}

//! The files that the judge writes: `--export` and `--save`.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use puyochain::judge::Case;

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
    // The same reason, under a heading in the reader's language.
    let reason =
        |error: anyhow::Error| error.downcast::<io::Error>().map_or_else(|error| error, Into::into);
    output::write_file(path, text.as_bytes())
        .map_err(reason)
        .with_context(|| wording::cannot_write(path))
}

/// Finds out now what would otherwise show only after the whole run.
pub fn check_writable(path: &Path, sources: &[PathBuf]) -> anyhow::Result<()> {
    let ends_as_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!path.is_dir() && !ends_as_a_folder, say!("it is a folder", "폴더입니다"));
    let real = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let is_source =
        sources.iter().any(|source| source.canonicalize().is_ok_and(|source| source == real));
    ensure!(!is_source, say!("it is the program's source", "채점할 소스 파일입니다"));
    match path.metadata() {
        // A device or a pipe is written to as it is.
        Ok(about) if !about.is_file() => return Ok(()),
        Ok(about) => {
            ensure!(
                !about.permissions().readonly(),
                say!("it is write-protected", "읽기 전용입니다")
            );
            std::fs::File::options().write(true).open(path)?;
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
        Err(_) => {}
    }
    let folder = real.parent().unwrap_or(&real);
    tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    Ok(())
}

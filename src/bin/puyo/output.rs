//! Writing results: to standard output, or to a file that is written whole or not at all.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Context;
use tempfile::NamedTempFile;

use crate::interrupt;

/// Prints `text` as it is. Its colours are dropped where they are not wanted.
pub fn print(text: impl Display) -> anyhow::Result<()> {
    write_out(anstream::stdout().lock(), text.to_string().as_bytes())
}

/// Prints bytes that hold no colours.
pub fn print_bytes(bytes: &[u8]) -> anyhow::Result<()> {
    write_out(io::stdout().lock(), bytes)
}

fn write_out(mut out: impl Write, bytes: &[u8]) -> anyhow::Result<()> {
    out.write_all(bytes).and_then(|()| out.flush()).context("cannot write the output")
}

pub fn is_terminal() -> bool {
    io::stdout().is_terminal()
}

/// The terminal's width; in a pipe or a file, `COLUMNS` or 80.
pub fn width() -> usize {
    let terminal = is_terminal()
        .then(crossterm::terminal::size)
        .and_then(Result::ok)
        .map(|(width, _)| width.into());
    let variable = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    terminal.into_iter().chain(variable).find(|&width| width > 0).unwrap_or(80)
}

/// Whether the reader of our output has gone, as `head` does. That ends the program quietly.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}

/// Writes `bytes` to `path`. If that fails, what was there stays.
pub fn write_file(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

/// [`write_file`], for a caller that words the error itself.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let existing = path.metadata().ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, not replaced.
        return std::fs::write(path, bytes);
    }
    let _leaves_no_temporary_file = interrupt::hold();
    let (mut file, path) = stand_in(path)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    file.persist(path)?;
    Ok(())
}

/// Finds out before a long job whether [`write_file`] will succeed after it.
pub fn check_writable(path: &Path) -> io::Result<()> {
    let is_device = path.metadata().is_ok_and(|about| !about.is_file() && !about.is_dir());
    if is_device { Ok(()) } else { stand_in(path).map(drop) }
}

/// A temporary file that may take the place of `path`, and where that really is.
fn stand_in(path: &Path) -> io::Result<(NamedTempFile, PathBuf)> {
    // A rename asks only the folder's leave, so the file's own is asked here.
    match path.metadata() {
        Ok(about) if about.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is write-protected"));
        }
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        _ => drop(File::options().write(true).open(path)?),
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // Opened by hand, so that it gets a new file's usual permissions rather than a temporary
    // file's.
    let file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    Ok((file, path))
}

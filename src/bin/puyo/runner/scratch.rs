//! The folder that one run may write in. What a program leaves there may be built to resist.

use std::io;
use std::path::{Path, PathBuf};

/// The most files and folders that a run may keep.
pub const MOST_FILES: usize = 1000;

/// Dropping it removes it.
pub struct Scratch {
    pub path: PathBuf,
    /// How many entries it had at first.
    given: usize,
}

impl Scratch {
    pub fn new(parent: &Path, has_devices: bool) -> io::Result<Scratch> {
        let path = tempfile::Builder::new().prefix("run-").tempdir_in(parent)?.keep();
        let scratch = Scratch { path, given: usize::from(has_devices) };
        if has_devices {
            #[cfg(unix)]
            std::os::unix::fs::symlink("/dev", scratch.path.join("dev"))?;
        }
        Ok(scratch)
    }

    pub fn is_untouched(&self) -> bool {
        self.path.read_dir().is_ok_and(|entries| entries.count() <= self.given)
    }

    /// The bytes in it. `None` if it has too many files, or hides some.
    pub fn size(&self) -> Option<u64> {
        let (mut waiting, mut files, mut bytes) = (vec![self.path.clone()], 0, 0);
        while let Some(folder) = waiting.pop() {
            let entries = match folder.read_dir() {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                entries => entries.ok()?,
            };
            for entry in entries.flatten() {
                files += 1;
                if files > MOST_FILES {
                    return None;
                }
                match entry.metadata() {
                    Ok(about) if about.is_dir() => waiting.push(entry.path()),
                    Ok(about) => bytes += about.len(),
                    Err(_) => {}
                }
            }
        }
        Some(bytes)
    }

    /// Moves each inner folder to the top before it is emptied, so that depth is no obstacle.
    fn remove(&self) -> io::Result<()> {
        let mut waiting = vec![self.path.clone()];
        while let Some(folder) = waiting.pop() {
            for entry in folder.read_dir()?.collect::<io::Result<Vec<_>>>()? {
                if !entry.file_type()?.is_dir() {
                    std::fs::remove_file(entry.path())?;
                    continue;
                }
                #[cfg(unix)]
                std::fs::set_permissions(
                    entry.path(),
                    std::os::unix::fs::PermissionsExt::from_mode(0o700),
                )?;
                let place = tempfile::tempdir_in(&self.path)?.path().to_owned();
                std::fs::rename(entry.path(), &place)?;
                waiting.push(place);
            }
        }
        std::fs::remove_dir_all(&self.path)
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // What is left goes with the whole temporary folder.
        let _ = std::fs::remove_dir(&self.path).or_else(|_| self.remove());
    }
}

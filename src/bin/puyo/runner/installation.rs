//! Which files belong to a tool. One in a home folder must not open the rest of that folder.

use std::path::{Path, PathBuf};

/// What a tool needs of the folder that it was installed in. `share` and `etc` are left out, as
/// `~/.local` keeps private data there.
const PARTS: [&str; 11] = [
    "bin",
    "lib",
    "lib64",
    "libexec",
    "include",
    "conf",
    "build.txt",
    "pyvenv.cfg",
    "ssl/openssl.cnf",
    // Where conda keeps its compilers' headers and libraries.
    "x86_64-conda-linux-gnu",
    "aarch64-conda-linux-gnu",
];
/// Where Homebrew keeps its packages, and the libraries that they share.
const HOMEBREW_PARTS: [&str; 4] = ["Cellar", "opt", "lib", "etc/openssl@3/openssl.cnf"];

/// An executable, and the files that it needs to run.
pub fn of(executable: &Path) -> Vec<PathBuf> {
    let real = resolved(executable);
    let mut files = vec![real.clone()];
    if let Some(folder) = real.parent() {
        match folder.file_name().and_then(|name| name.to_str()) {
            Some("bin") => files.extend(folder.parent().into_iter().flat_map(parts)),
            // A version manager's launcher needs the manager, and every version that it holds.
            Some("shims") => files.extend(folder.parent().and_then(whole)),
            _ => files.extend(whole(folder).filter(|_| cfg!(windows))),
        }
    }
    for folder in real.ancestors() {
        if folder.join("conda-meta").is_dir() {
            files.extend(parts(folder));
        } else if folder.join("Cellar").is_dir() {
            files.extend(HOMEBREW_PARTS.map(|part| folder.join(part)));
        }
    }
    // The interpreter of a virtual environment is a link that leads out of it.
    let environment = executable.ancestors().nth(2).filter(|top| top.join("pyvenv.cfg").is_file());
    files.extend(environment.into_iter().flat_map(parts));
    let libraries = std::env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
    let libraries = std::env::split_paths(&libraries).filter(|folder| folder.is_absolute());
    files.extend(libraries.filter_map(|folder| whole(&folder)));
    files
}

/// The parts of what was installed in `prefix`. A link that leads out of it is not followed.
pub fn parts(prefix: &Path) -> Vec<PathBuf> {
    let Some(prefix) = whole(prefix) else { return Vec::new() };
    let parts = PARTS.iter().map(|part| resolved(&prefix.join(part)));
    parts.filter(|part| part.starts_with(&prefix) && part.exists()).collect()
}

/// All of `path`, unless that would take in the home folder.
pub fn whole(path: &Path) -> Option<PathBuf> {
    let path = resolved(path);
    let holds_home = std::env::home_dir().is_some_and(|home| resolved(&home).starts_with(&path));
    (!holds_home && path.parent().is_some() && path.exists()).then_some(path)
}

/// Without links. Many tools on Windows cannot read the form of path that this would give there.
pub fn resolved(path: &Path) -> PathBuf {
    path.canonicalize().ok().filter(|_| cfg!(unix)).unwrap_or_else(|| path.to_owned())
}

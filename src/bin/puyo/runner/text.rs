//! What another program printed, as text.

use std::path::{MAIN_SEPARATOR, Path};

use puyochain::notation::decode;

/// The folder of a program's own files, in the temporary folder.
pub const SOURCE: &str = "source";
/// The folder, and the Java package, of the judge's own scripts and classes.
pub const TOOLS: &str = "puyojudge";

/// All of it, or its start and its end if it is long.
pub fn excerpt(bytes: &[u8]) -> String {
    const KEPT: usize = 1500;
    let bytes = bytes.trim_ascii();
    if bytes.len() <= 2 * KEPT {
        return whole(bytes);
    }
    // A cut inside a letter would spoil its line.
    let cut = |at: usize| (at - 3..=at).rfind(|&at| bytes[at] & 0xc0 != 0x80).unwrap_or(at);
    let (head, tail) = (&bytes[..cut(KEPT)], &bytes[cut(bytes.len() - KEPT)..]);
    format!("{}\n...\n{}", whole(head), whole(tail))
}

/// Line by line, so that a bad byte costs only its own line.
pub fn whole(bytes: &[u8]) -> String {
    bytes.split_inclusive(|&byte| byte == b'\n').map(decode).collect()
}

/// Messages without the temporary folder's name, or stack frames in the judge's own files.
pub fn without_own_traces(text: &str, folder: &Path) -> String {
    let text = text.replace(&format!("{}{MAIN_SEPARATOR}", folder.join(SOURCE).display()), "");
    let is_own = |line: &str| {
        line.contains(TOOLS) || line.trim_start().starts_with("at ") && line.contains("node:")
    };
    text.split_inclusive('\n').filter(|line| !is_own(line)).collect()
}

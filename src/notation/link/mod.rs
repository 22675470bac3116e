//! Share links.

use crate::Position;

/// The position in a line that holds a link, as written; `None` if the line holds no link.
pub(crate) fn read(line: &str) -> Option<Result<Position, String>> {
    line.contains("://").then(|| Err("links are not supported".to_owned()))
}

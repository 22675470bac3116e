//! Positions as JSON.

use super::{Location, ReadError, ReadErrorKind};
use crate::{Position, Size};

/// Whether the object that `text` starts with has ended, rightly or wrongly.
pub(crate) fn is_closed(text: &str) -> bool {
    !serde_json::from_str::<serde::de::IgnoredAny>(text).is_err_and(|error| error.is_eof())
}

/// The position in `text`, which starts on `first_line` of the input. `size` is the reader's default.
pub(crate) fn read(_text: &str, first_line: u64, _size: Size) -> Result<Position, ReadError> {
    Err(ReadError::new(ReadErrorKind::Json, "JSON is not supported").at(Location::line(first_line)))
}

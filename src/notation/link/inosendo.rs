//! inosendo.com: `/puyo/rensim/??<cells>`, in puyoai's digits with 8 for purple.

use super::field::Signs;
use super::url::Url;
use crate::notation::{ReadError, faults};
use crate::{Position, Size};

const PAGES: [&str; 3] = ["/puyo/rensim/", "/puyo/rensim", "/puyo/rensim/index.html"];
const SIGNS: Signs = Signs { theirs: "012345678", ours: ".OWIRBYGP" };

pub(super) fn read(url: &Url) -> Result<Position, ReadError> {
    let cells = url.bare_query().trim_start_matches('?');
    if !PAGES.contains(&url.path) || cells.is_empty() {
        return Err(faults::LINK_NO_BOARD.with(&[&"http://www.inosendo.com/puyo/rensim/??444000"]));
    }
    // puyoai writes an empty fourteenth row too.
    Ok(SIGNS.read(cells.trim_start_matches('0'), Size::STANDARD)?.into())
}

//! inosendo.com: `/puyo/rensim/??<cells>`, in puyoai's digits. There is no purple.

use super::field::Signs;
use super::{LinkError, Url};
use crate::{Position, Size};

const SIGNS: Signs = Signs { theirs: "01234567", ours: ".OWIRBYG" };

pub(super) fn read(url: &Url) -> Result<Position, LinkError> {
    if !["/puyo/rensim/", "/puyo/rensim", "/puyo/rensim/index.html"].contains(&url.path.as_str()) {
        return Err(LinkError::NoBoard("http://www.inosendo.com/puyo/rensim/"));
    }
    // puyoai writes an empty fourteenth row too.
    let cells = url.bare_query().trim_start_matches('?').trim_start_matches('0');
    Ok(SIGNS.read(cells, Size::STANDARD)?.into())
}

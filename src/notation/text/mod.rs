//! The tolerant text reader.
//!
//! Its rule is that **a line is skipped only when it cannot be part of a position**. `classify`
//! reads what it understands, and hands every other line to `doubt`, which alone may let one go.
//!
//! | From | To | In |
//! |---|---|---|
//! | a line | cells and other marks, without its comment | `marks`, `table` |
//! | marks | rows, a key, or a doubt | `rows`, `doubt`, chosen by `classify` |
//! | rows and keys | boards | `block`, `boards` |
//! | boards, links and JSON | the reader's items | `assembler` |

mod assembler;
mod block;
mod boards;
mod classify;
mod doubt;
mod marks;
mod rows;
mod table;

pub(super) use assembler::Assembler;

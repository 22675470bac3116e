//! The searches against naive ones on the plain engine.

mod compose;
mod extend;
mod naive;
mod solve;

//! The small conversions that all classes share.

use puyochain::Spot;
use pyo3::prelude::*;

/// Any Python object.
pub type Object<'py> = Bound<'py, PyAny>;

/// What `__reduce__` gives to pickle: a function, and the text that it makes the object from.
pub type Reduced<'py> = (Object<'py>, (String,));

/// Pickles an object as a call of its class's `_load`.
pub fn reduced<T: pyo3::PyTypeInfo>(py: Python<'_>, saved: String) -> PyResult<Reduced<'_>> {
    Ok((py.get_type::<T>().getattr("_load")?, (saved,)))
}

/// Pairs or moves as Python sees them.
pub fn texts(items: impl IntoIterator<Item: ToString>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}

/// The column and the row, counted from one at the bottom left, as messages and JSON do.
pub fn place(spot: Spot) -> (usize, usize) {
    (spot.column + 1, spot.row + 1)
}

/// One of the named tuples of `puyochain.records`, from its fields in order.
macro_rules! record {
    ($py:expr, $name:ident($($field:expr),+ $(,)?)) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<pyo3::types::PyType>> =
            pyo3::sync::PyOnceLock::new();
        let class = CLASS.import($py, "puyochain.records", stringify!($name));
        class?.call1(($($field,)+))
    }};
}
pub(crate) use record;

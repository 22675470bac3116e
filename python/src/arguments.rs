//! Python's arguments as the library's values.

use std::fmt::Display;
use std::ops::RangeInclusive;

use puyochain::{Move, Options, Pair, Scoring, notation};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use crate::errors::{move_error, read_error, type_error, value_error};
use crate::objects::Object;

/// A whole number whose range is still to be checked, so that the error can name it.
pub type Number = i128;

pub fn within<T>(name: &str, number: Number, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<Number> + PartialOrd + Display,
{
    let (first, last) = (range.start(), range.end());
    let checked = T::try_from(number).ok().filter(|number| range.contains(number));
    checked
        .ok_or_else(|| value_error(format!("{name} must be from {first} to {last}, not {number}")))
}

/// A number of things, which the library may limit further.
pub fn how_many(name: &str, number: Number) -> PyResult<usize> {
    if number < 0 {
        return Err(value_error(format!("{name} cannot be negative, and it is {number}")));
    }
    within(name, number, 0..=usize::MAX)
}

/// A move's name or its index.
pub fn one_move(placement: &Object) -> PyResult<Move> {
    if let Ok(name) = placement.cast::<PyString>() {
        return name.to_str()?.parse().map_err(move_error);
    }
    let expected = "a move is a name such as '3U' or an index from 0 to 21";
    move_of_index(placement.extract().map_err(|_| type_error(expected, placement))?)
}

pub fn move_of_index(index: Number) -> PyResult<Move> {
    let placement = usize::try_from(index).ok().and_then(Move::from_index);
    placement.ok_or_else(|| move_error(format!("a move's index is from 0 to 21, not {index}")))
}

/// `"3U 4R"`, or any iterable of moves.
pub fn move_list(moves: &Object) -> PyResult<Vec<Move>> {
    if let Ok(text) = moves.cast::<PyString>() {
        let names = text.to_str()?.split([' ', ',']).filter(|name| !name.is_empty());
        return names.map(|name| name.parse().map_err(move_error)).collect();
    }
    moves.try_iter()?.map(|placement| one_move(&placement?)).collect()
}

/// `"RB GY"`, or a sequence of pairs.
pub fn pair_list(pairs: &Object) -> PyResult<Vec<Pair>> {
    if let Ok(text) = pairs.cast::<PyString>() {
        return notation::read_pairs(text.to_str()?).map_err(read_error);
    }
    let expected = "pairs are a str such as 'RB GY' or a list of str";
    let names: Vec<String> = pairs.extract().map_err(|_| type_error(expected, pairs))?;
    names.iter().map(|name| name.parse().map_err(value_error)).collect()
}

/// A preset's name, or a dict with the keys of a scoring file. `None` is Tsu's.
pub fn scoring_of(scoring: Option<&Object>) -> PyResult<Scoring> {
    let Some(scoring) = scoring else { return Ok(Scoring::TSU) };
    if scoring.is_instance_of::<PyDict>() {
        let json = scoring.py().import("json")?.call_method1("dumps", (scoring,))?;
        return json.extract::<&str>()?.parse().map_err(value_error);
    }
    let expected = "a scoring is a name or a dict of tables";
    let name: &str = scoring.extract().map_err(|_| type_error(expected, scoring))?;
    Scoring::preset(name).ok_or_else(|| {
        let names: Vec<_> = Scoring::presets().map(|(name, _)| name).collect();
        value_error(format!("there is no scoring {name:?}; there are {}", names.join(", ")))
    })
}

pub fn options_of(pop: Number, scoring: Option<&Object>) -> PyResult<Options> {
    let mut options = Options::default();
    options.pop = within("pop", pop, 1..=u16::MAX)?.into();
    options.scoring = scoring_of(scoring)?;
    Ok(options)
}

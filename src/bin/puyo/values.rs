//! One parser for each kind of value that several flags take.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

use puyochain::{Pair, notation};

/// `500ms`, `2s`, `5min` or `1h`. A bare number is seconds.
pub fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("", 1.0), ("s", 1.0), ("m", 60.0), ("min", 60.0), ("h", 3600.0)];
    quantity(text, &units)
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok())
        .ok_or("give a time such as 30, 0.5, 500ms or 2min; a bare number is seconds")
}

/// `512MB` or `2G`, in bytes. A bare number is megabytes, and a megabyte is 2^20 bytes.
pub fn bytes(text: &str) -> Result<u64, &'static str> {
    const MB: f64 = (1 << 20) as f64;
    const GB: f64 = 1024.0 * MB;
    let units = [("", MB), ("m", MB), ("mb", MB), ("mib", MB), ("g", GB), ("gb", GB), ("gib", GB)];
    quantity(text, &units)
        .map(|bytes| bytes as u64)
        .ok_or("give a size such as 256, 512MB or 2GB; a bare number is megabytes")
}

/// A number that is not negative, times the worth of the unit after it.
fn quantity(text: &str, units: &[(&str, f64)]) -> Option<f64> {
    let text = text.trim();
    let number = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[number.len()..];
    let (_, worth) = units.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit))?;
    let number: f64 = number.trim_end().parse().ok()?;
    (number >= 0.0).then_some(number * worth)
}

/// The value of `--pairs`. A bare `Vec` would make clap take the flag once for each pair.
#[derive(Clone)]
pub struct Pairs(pub Vec<Pair>);

/// As on a `pairs:` line.
pub fn pairs(text: &str) -> Result<Pairs, String> {
    notation::read_pairs(text).map(Pairs).map_err(|error| error.message().to_owned())
}

/// The text of a file that an option names.
pub fn small_file(path: &Path) -> io::Result<String> {
    const MOST_BYTES: u64 = 1 << 16;
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MOST_BYTES {
        return Err(io::Error::other(format!("it may have at most {} KiB", MOST_BYTES >> 10)));
    }
    Ok(notation::decode(&bytes).into_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_may_have_a_unit() {
        for text in ["90", "90s", " 90 S", "90000ms", "1.5m", "1.5 min", "0.025h", "9e1"] {
            assert_eq!(duration(text), Ok(Duration::from_secs(90)), "{text}");
        }
        for text in ["", "s", "-1", "nan", "inf", "1e30", "3 days", "1m30s", "5MB"] {
            assert!(duration(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_size_may_have_a_unit() {
        for text in ["512", "512m", "512 MB", "512MiB", "0.5G", "0.5gb"] {
            assert_eq!(bytes(text), Ok(512 << 20), "{text}");
        }
        for text in ["", "-1", "nan", "5s"] {
            assert!(bytes(text).is_err(), "{text}");
        }
    }
}

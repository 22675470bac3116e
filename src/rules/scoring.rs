//! A game's scoring tables, as a value.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::POP;

/// The most that a round's points are multiplied by.
pub(crate) const MAX_MULTIPLIER: u16 = 999;
/// The length of a table of chain powers. Tsu's reach the cap at round 35.
const POWERS: usize = 40;
const COLORS: usize = 5;
const GROUP_SIZES: usize = 16;

/// The tables by which a game scores a round, and the points that send one nuisance puyo.
///
/// A round scores `10 * puyos * (chain power + colour bonus + group bonuses)`, where the sum
/// counts as at least 1 and at most 999. The default is Tsu's.
///
/// ```
/// use puyochain::{Board, Options, Scoring};
///
/// let board: Board = "RRRR..".parse()?;
/// let mut options = Options::default();
/// assert_eq!(board.chain_with(options).score(), 40);
/// options.scoring = Scoring::preset("fever-amitie").unwrap();
/// assert_eq!(board.chain_with(options).score(), 160);
/// # Ok::<(), puyochain::notation::ReadError>(())
/// ```
///
/// With serde it is an object whose keys are the arguments of [`Scoring::new`], and `parse` reads
/// that object from JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Tables", into = "Tables")]
pub struct Scoring {
    powers: [u16; POWERS],
    color_bonus: [u16; COLORS],
    group_bonus: [u16; GROUP_SIZES],
    target: u32,
}

/// Why there is no such [`Scoring`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScoringError {
    /// A table is empty or too long.
    #[error("{table} needs 1 to {most} numbers, and has {found}")]
    Length {
        /// `powers`, `color_bonus` or `group_bonus`.
        table: &'static str,
        /// The most numbers that it can hold.
        most: usize,
        /// The numbers that it was given.
        found: usize,
    },
    /// The target is zero.
    #[error("target, the points that send one nuisance puyo, must be at least 1")]
    ZeroTarget,
    /// A scoring file is not laid out as one. The text says what to change.
    #[error("{0}")]
    File(String),
}

impl Scoring {
    /// Puyo Puyo Tsu's scoring.
    pub const TSU: Scoring = Scoring {
        powers: {
            let mut powers = extended(&[0, 8, 16]);
            let mut round = 4;
            while round <= POWERS {
                powers[round - 1] = capped(32 * (round as u16 - 3));
                round += 1;
            }
            powers
        },
        color_bonus: [0, 3, 6, 12, 24],
        group_bonus: extended(&[0, 2, 3, 4, 5, 6, 7, 10]),
        target: 70,
    };

    /// A scoring from its tables, in each of which the last number repeats.
    ///
    /// `powers` starts at the first round, `color_bonus` at one colour and `group_bonus` at a
    /// group of four. `target` is the points that send one nuisance puyo.
    ///
    /// ```
    /// use puyochain::Scoring;
    ///
    /// let powers = [0, 8, 16, 32, 64, 128, 256, 512, 999];
    /// let first = Scoring::new(&powers, &[0, 3, 6, 12, 24], &[0, 2, 3, 4, 5, 6, 7, 10], 70)?;
    /// assert_eq!(Some(first), Scoring::preset("first"));
    /// # Ok::<(), puyochain::ScoringError>(())
    /// ```
    pub fn new(
        powers: &[u16],
        color_bonus: &[u16],
        group_bonus: &[u16],
        target: u32,
    ) -> Result<Scoring, ScoringError> {
        if target == 0 {
            return Err(ScoringError::ZeroTarget);
        }
        Ok(Scoring {
            powers: checked("powers", powers)?,
            color_bonus: checked("color_bonus", color_bonus)?,
            group_bonus: checked("group_bonus", group_bonus)?,
            target,
        })
    }

    /// The built-in scorings with their names, Tsu's first.
    ///
    /// ```
    /// let names: Vec<&str> = puyochain::Scoring::presets().map(|(name, _)| name).collect();
    /// assert_eq!(names[..3], ["tsu", "first", "fever-amitie"]);
    /// ```
    pub fn presets() -> impl Iterator<Item = (&'static str, Scoring)> {
        PRESETS.iter().copied()
    }

    /// The built-in scoring of this name, in either case.
    pub fn preset(name: &str) -> Option<Scoring> {
        let found = Scoring::presets().find(|(known, _)| known.eq_ignore_ascii_case(name));
        found.map(|(_, scoring)| scoring)
    }

    /// The points that send one nuisance puyo.
    #[inline]
    pub const fn target(&self) -> u32 {
        self.target
    }

    /// The bonus for a group of `size` when groups pop from `pop` puyos.
    #[inline]
    pub(crate) fn group_bonus(&self, size: usize, pop: usize) -> u32 {
        self.group_bonus[(size - pop.min(POP)).min(GROUP_SIZES - 1)].into()
    }

    /// The chain power of round `round` (from one).
    #[inline]
    pub(crate) fn power(&self, round: usize) -> u32 {
        self.powers[(round - 1).min(POWERS - 1)].into()
    }

    /// The bonuses from one colour up.
    pub(crate) fn color_bonuses(&self) -> &[u16; COLORS] {
        &self.color_bonus
    }

    /// The bonuses from a group of four up. The last one repeats.
    pub(crate) fn group_bonuses(&self) -> &[u16; GROUP_SIZES] {
        &self.group_bonus
    }

    /// What the points of round `round` (from one) are multiplied by.
    #[inline]
    pub(crate) fn multiplier(&self, round: usize, colors: usize, group_bonus: u32) -> u32 {
        let color_bonus = self.color_bonus[colors.wrapping_sub(1).min(COLORS - 1)];
        (self.power(round) + u32::from(color_bonus) + group_bonus).clamp(1, MAX_MULTIPLIER.into())
    }

    /// The Fever family shares its bonuses and target; the powers depend on game and character.
    const fn fever(powers: &[u16]) -> Scoring {
        Scoring {
            powers: extended(powers),
            color_bonus: [0, 2, 4, 8, 16],
            group_bonus: extended(&[0, 1, 2, 3, 4, 5, 6, 8]),
            target: 120,
        }
    }
}

impl Default for Scoring {
    fn default() -> Scoring {
        Scoring::TSU
    }
}

#[rustfmt::skip]
static PRESETS: [(&str, Scoring); 9] = [
    ("tsu", Scoring::TSU),
    ("first", Scoring { powers: extended(&[0, 8, 16, 32, 64, 128, 256, 512, 999]), ..Scoring::TSU }),
    ("fever-amitie", Scoring::fever(&[
        4, 12, 24, 32, 48, 96, 160, 240, 320, 400, 500, 600, 700, 800, 900, 999,
    ])),
    ("fever-mode-amitie", Scoring::fever(&[
        4, 10, 18, 22, 30, 48, 80, 120, 160, 240, 280, 288,
        342, 400, 440, 480, 520, 560, 600, 640, 680, 720, 760, 800,
    ])),
    ("fever-arle", Scoring::fever(&[
        4, 12, 24, 33, 50, 101, 169, 254, 341, 428, 538, 648, 763, 876, 990, 999,
    ])),
    ("fever-raffina", Scoring::fever(&[
        4, 11, 24, 33, 51, 106, 179, 274, 371, 472, 600, 732, 882, 999,
    ])),
    ("20th-amitie", Scoring::fever(&[
        0, 8, 17, 22, 34, 67, 112, 168, 224, 280, 350, 420, 490, 560, 630, 699,
    ])),
    ("20th-arle", Scoring::fever(&[
        0, 8, 17, 23, 35, 71, 118, 178, 239, 300, 377, 454, 534, 613, 693, 699,
    ])),
    ("20th-raffina", Scoring::fever(&[
        0, 8, 17, 23, 36, 74, 125, 192, 260, 330, 420, 512, 617, 699,
    ])),
];

const fn capped(number: u16) -> u16 {
    if number < MAX_MULTIPLIER { number } else { MAX_MULTIPLIER }
}

/// `numbers`, with the last one repeated to fill the table.
const fn extended<const N: usize>(numbers: &[u16]) -> [u16; N] {
    let mut table = [capped(numbers[numbers.len() - 1]); N];
    let mut index = 0;
    while index < numbers.len() {
        table[index] = capped(numbers[index]);
        index += 1;
    }
    table
}

/// `numbers`, without the repeats of the last one.
fn shortened(mut numbers: &[u16]) -> &[u16] {
    while matches!(numbers, [.., before, last] if before == last) {
        numbers = &numbers[..numbers.len() - 1];
    }
    numbers
}

fn checked<const N: usize>(table: &'static str, numbers: &[u16]) -> Result<[u16; N], ScoringError> {
    let needed = shortened(numbers);
    if needed.is_empty() || needed.len() > N {
        return Err(ScoringError::Length { table, most: N, found: numbers.len() });
    }
    Ok(extended(needed))
}

/// A scoring as it is written.
#[derive(Serialize, Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = "an object with powers, color_bonus, group_bonus and target"
)]
struct Tables {
    powers: Vec<u16>,
    color_bonus: Vec<u16>,
    group_bonus: Vec<u16>,
    target: u32,
}

impl TryFrom<Tables> for Scoring {
    type Error = ScoringError;

    fn try_from(tables: Tables) -> Result<Scoring, ScoringError> {
        Scoring::new(&tables.powers, &tables.color_bonus, &tables.group_bonus, tables.target)
    }
}

/// Reads a scoring file.
impl FromStr for Scoring {
    type Err = ScoringError;

    fn from_str(json: &str) -> Result<Scoring, ScoringError> {
        let explained = |error: serde_json::Error| match serde_json::from_str(json) {
            Ok(value) => layout_fault(&value).unwrap_or_else(|| error.to_string()),
            Err(error) => format!(
                "line {}, column {} is not JSON: check the commas, brackets and double quotes there",
                error.line(),
                error.column()
            ),
        };
        serde_json::from_str::<Tables>(json)
            .map_err(explained)
            .map_err(ScoringError::File)?
            .try_into()
    }
}

/// What keeps `json` from being [`Tables`], in a player's words.
fn layout_fault(json: &Value) -> Option<String> {
    const KEYS: [&str; 4] = ["powers", "color_bonus", "group_bonus", "target"];
    const ALL: &str = "a scoring has powers, color_bonus, group_bonus and target";
    let Some(object) = json.as_object() else {
        return Some(format!("{ALL}, between {{ and }}"));
    };
    if let Some(key) = object.keys().find(|key| !KEYS.contains(&key.as_str())) {
        return Some(format!("{key:?} is no part of a scoring: {ALL}"));
    }
    let misfit = |what: String, value: &Value, least: u32, most: u32| {
        let fits = value.as_u64().is_some_and(|number| number <= most.into());
        (!fits).then(|| format!("{what} is {value}: write a whole number from {least} to {most}"))
    };
    KEYS.into_iter().find_map(|key| match object.get(key) {
        None => Some(format!("{key} is missing: {ALL}")),
        Some(value) if key == "target" => misfit(key.to_owned(), value, 1, u32::MAX),
        Some(Value::Array(numbers)) => numbers.iter().zip(1..).find_map(|(value, place)| {
            misfit(format!("number {place} of {key}"), value, 0, u16::MAX.into())
        }),
        Some(value) => {
            Some(format!("{key} is {value}: write a list of numbers, such as [0, 8, 16]"))
        }
    })
}

impl From<Scoring> for Tables {
    fn from(scoring: Scoring) -> Tables {
        Tables {
            powers: shortened(&scoring.powers).to_vec(),
            color_bonus: shortened(&scoring.color_bonus).to_vec(),
            group_bonus: shortened(&scoring.group_bonus).to_vec(),
            target: scoring.target,
        }
    }
}

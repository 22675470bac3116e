//! Finding a queue from its first pairs.

use std::collections::HashSet;
use std::str::FromStr;

use super::Queue;
use crate::rules::{Color, Pair};

const PATTERN_LETTERS: [char; 4] = ['A', 'B', 'C', 'D'];

/// What is known of a queue's first pairs: their colours (`RB GR`) or their pattern (`AB AC`).
///
/// Colours are written axis first. In a pattern, different letters are different colours and
/// `AB` is the same pair as `BA`. A text is a pattern if it has an `A`, a `C` or a `D`.
///
/// ```
/// use puyochain::{Opening, Queue};
///
/// let opening: Opening = "AA AB BC".parse()?;
/// assert!(opening.matches(&Queue::new(0)));
///
/// let opening: Opening = "RR PR PY PY RB".parse()?;
/// assert_eq!(opening.queues().next(), Some(Queue::new(0)));
/// # Ok::<(), puyochain::OpeningError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opening(Known);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Known {
    Pairs(Vec<Pair>),
    EitherWayUp(Vec<Pair>),
    /// Indices into [`PATTERN_LETTERS`].
    Pattern(Vec<[usize; 2]>),
}

/// The text is not an [`Opening`], or not one that the game could deal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OpeningError {
    /// There is no pair.
    #[error("an opening needs at least one pair, such as \"RB GR\" or \"AB AC\"")]
    Empty,
    /// A character is neither a colour nor a pattern's letter.
    #[error("{0:?} is neither a colour (R G B Y P) nor a pattern's letter (A B C D)")]
    Letter(char),
    /// A word has an odd number of letters.
    #[error("{0:?} has half a pair: each pair is two letters")]
    HalfPair(String),
    /// There are both colours and a pattern's letters.
    #[error("write an opening in colours (R G B Y P) or as a pattern (A B C D), not both")]
    Mixed,
    /// The first two pairs have four colours.
    #[error("the first two pairs of every queue have at most three colours")]
    FourColorsAtOnce,
    /// There are five colours.
    #[error("every queue has only four of the five colours")]
    FiveColors,
}

impl Opening {
    /// The same opening when it is not known which half of each pair is the axis.
    pub fn either_way_up(self) -> Opening {
        match self.0 {
            Known::Pairs(pairs) => Opening(Known::EitherWayUp(pairs)),
            _ => self,
        }
    }

    /// Tells why no queue can start so, if the way in which the game deals rules it out.
    pub fn check(&self) -> Result<(), OpeningError> {
        let colors: Vec<usize> = match &self.0 {
            Known::Pairs(pairs) | Known::EitherWayUp(pairs) => {
                pairs.iter().flat_map(|pair| [pair.axis as usize, pair.child as usize]).collect()
            }
            Known::Pattern(pattern) => pattern.as_flattened().to_vec(),
        };
        let distinct = |puyos| colors.iter().take(puyos).collect::<HashSet<_>>().len();
        match (distinct(4), distinct(colors.len())) {
            (4, _) => Err(OpeningError::FourColorsAtOnce),
            (_, 5) => Err(OpeningError::FiveColors),
            _ => Ok(()),
        }
    }

    /// Whether `queue` starts so.
    pub fn matches(&self, queue: &Queue) -> bool {
        let dealt = || queue.pairs().iter().cycle();
        let alike = |(a, b): (Pair, &Pair)| a == *b || a == Pair::new(b.child, b.axis);
        match &self.0 {
            Known::Pairs(pairs) => pairs.iter().zip(dealt()).all(|(a, b)| a == b),
            Known::EitherWayUp(pairs) => pairs.iter().copied().zip(dealt()).all(alike),
            Known::Pattern(pattern) => orderings(queue.colors()).any(|colors| {
                let pairs = pattern.iter().map(|&[a, b]| Pair::new(colors[a], colors[b]));
                pairs.zip(dealt()).all(alike)
            }),
        }
    }

    /// The queues that start so, in the order of their seeds.
    pub fn queues(&self) -> impl Iterator<Item = Queue> + '_ {
        Queue::all().filter(|queue| self.matches(queue))
    }
}

/// The 24 orders of four colours.
fn orderings(colors: [Color; 4]) -> impl Iterator<Item = [Color; 4]> {
    (0..24).map(move |number| {
        // Each number makes other choices: one of four, then of three, then of two.
        let mut colors = colors;
        colors.swap(3, number % 4);
        colors.swap(2, number / 4 % 3);
        colors.swap(1, number / 12);
        colors
    })
}

impl From<&[Pair]> for Opening {
    fn from(pairs: &[Pair]) -> Opening {
        Opening(Known::Pairs(pairs.to_vec()))
    }
}

impl FromStr for Opening {
    type Err = OpeningError;

    fn from_str(text: &str) -> Result<Opening, OpeningError> {
        let in_pattern = |letter: char| {
            PATTERN_LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))
        };
        let is_unknown =
            |&letter: &char| in_pattern(letter).is_none() && Color::from_letter(letter).is_none();
        let mut letters = Vec::new();
        for word in text.split(|c: char| c.is_whitespace() || c == ',' || c == '-') {
            if let Some(unknown) = word.chars().find(is_unknown) {
                return Err(OpeningError::Letter(unknown));
            }
            if word.len() % 2 == 1 {
                return Err(OpeningError::HalfPair(word.to_owned()));
            }
            letters.extend(word.chars());
        }
        if letters.is_empty() {
            return Err(OpeningError::Empty);
        }

        let pairs = || letters.chunks(2);
        let as_colors = |two: &[char]| {
            Some(Pair::new(Color::from_letter(two[0])?, Color::from_letter(two[1])?))
        };
        let as_pattern = |two: &[char]| Some([in_pattern(two[0])?, in_pattern(two[1])?]);
        let colors = pairs().map(as_colors).collect::<Option<_>>().map(Known::Pairs);
        let pattern = pairs().map(as_pattern).collect::<Option<_>>().map(Known::Pattern);
        colors.or(pattern).map(Opening).ok_or(OpeningError::Mixed)
    }
}

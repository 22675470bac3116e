//! One run of a program on one board.

use super::Case;

/// How long a run may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patience {
    /// The whole time limit. Verdicts rest on such runs alone.
    Full,
    /// The judge is exploring, and may meet many hangs: a run that takes far longer than usual can
    /// be cut short.
    Brief,
}

/// What a program did with a board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reply {
    /// It ended normally, with this on its standard output.
    Printed(String),
    /// It ended abnormally. The text says how, for the caller's own use.
    Crashed(String),
    /// It took too long.
    TimeLimit,
    /// It took too much memory.
    MemoryLimit,
    /// It would not stop printing.
    OutputLimit,
}

/// A board, and a program's reply to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trial {
    pub(super) case: Case,
    pub(super) reply: Reply,
}

/// How a program did on some boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tally {
    pub(super) passed: usize,
    pub(super) tried: usize,
}

impl Tally {
    /// The number of boards on which it was right.
    pub fn passed(self) -> usize {
        self.passed
    }

    /// The number on which it is known to be right or wrong. A run that was cut short is not one.
    pub fn tried(self) -> usize {
        self.tried
    }
}

impl Trial {
    /// A reply that was had without a [`Judge`](super::Judge).
    #[doc(hidden)]
    pub fn new(case: Case, reply: Reply) -> Trial {
        Trial { case, reply }
    }

    /// The board.
    pub fn case(&self) -> Case {
        self.case
    }

    /// The reply.
    pub fn reply(&self) -> &Reply {
        &self.reply
    }

    /// What the program printed, without the white space around it. `None` unless it ended
    /// normally.
    pub fn output(&self) -> Option<&str> {
        match &self.reply {
            Reply::Printed(text) => Some(text.trim_start_matches('\u{feff}').trim()),
            _ => None,
        }
    }

    /// The output, if it is one number written in the usual way.
    pub fn number(&self) -> Option<i64> {
        let output = self.output()?;
        output.parse().ok().filter(|number: &i64| number.to_string() == output)
    }

    /// Whether the program printed the right answer and nothing else.
    pub fn passed(&self) -> bool {
        self.number() == Some(self.case.answer() as i64)
    }

    /// The first and the last number in the output. Among other text, either may be the count.
    pub(super) fn counts(&self) -> [Option<usize>; 2] {
        let words = self.output().unwrap_or_default().split(|letter| !is_in_number(letter));
        let mut numbers =
            words.map(|word| word.trim_matches('.')).filter(|word| word.contains(char::is_numeric));
        let count = |word: &str| word.strip_suffix(".0").unwrap_or(word).parse().ok();
        [numbers.clone().next().and_then(count), numbers.next_back().and_then(count)]
    }

    /// Whether the program failed in more than the way it prints.
    pub(super) fn miscounts(&self) -> bool {
        !self.counts().contains(&Some(self.case.answer()))
    }

    /// Whether the output holds more than a number.
    pub(super) fn is_wordy(&self) -> bool {
        self.output().is_some_and(|text| !text.chars().all(is_in_number))
    }

    pub(super) fn has_crashed(&self) -> bool {
        matches!(self.reply, Reply::Crashed(_))
    }

    /// Whether the run went on until it was stopped, which makes it a slow one to repeat.
    pub(super) fn was_stopped(&self) -> bool {
        !matches!(self.reply, Reply::Printed(_) | Reply::Crashed(_))
    }
}

fn is_in_number(letter: char) -> bool {
    letter.is_ascii_digit() || letter == '-' || letter == '.'
}

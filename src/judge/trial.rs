//! One run of a program on one board.

use super::Case;

/// How long a run may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patience {
    /// The whole time limit. Verdicts rest on such runs alone.
    Full,
    /// The judge is exploring, and may meet many hangs: a run that takes far longer than usual can be cut short.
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

impl Trial {
    /// The board.
    pub fn case(&self) -> Case {
        self.case
    }

    /// The reply.
    pub fn reply(&self) -> &Reply {
        &self.reply
    }

    /// What the program printed, without the white space around it. `None` unless it ended normally.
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

    /// Whether the output ends with the right answer, whatever comes before it.
    pub(super) fn ends_with_answer(&self) -> bool {
        let output = self.output().unwrap_or_default();
        let digits = &output[output.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter == '-').len()..];
        digits == self.case.answer().to_string()
    }

    /// Whether the run went on until it was stopped, which makes it a slow one to repeat.
    pub(super) fn was_stopped(&self) -> bool {
        !matches!(self.reply, Reply::Printed(_) | Reply::Crashed(_))
    }
}

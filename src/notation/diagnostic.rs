//! What the reader has to say, and where.

use std::fmt;

/// A place in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Location {
    /// From one.
    pub line: u64,
    /// In characters, from one.
    pub column: usize,
    /// The line, with a stand-in for each control character. Empty when its text would not help.
    pub text: String,
}

impl Location {
    pub(crate) fn line(line: u64) -> Location {
        Location { line, column: 1, text: String::new() }
    }

    /// The place `offset` bytes into a line.
    pub(crate) fn within(line: u64, text: &str, offset: usize) -> Location {
        let column = text.char_indices().take_while(|&(at, _)| at < offset).count() + 1;
        Location { line, column, text: printable(text) }
    }
}

/// `text` with a visible stand-in for each character that could steer a terminal or reorder a line.
#[doc(hidden)]
pub fn printable(text: &str) -> String {
    let visible = |letter: char| match letter {
        '\t' => ' ',
        '\0'..='\x1f' => {
            char::from_u32(0x2400 + u32::from(letter)).unwrap_or(char::REPLACEMENT_CHARACTER)
        }
        '\x7f'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            char::REPLACEMENT_CHARACTER
        }
        _ => letter,
    };
    text.chars().map(visible).collect()
}

/// Why a board could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    said: Box<Note>,
    location: Option<Box<Location>>,
}

impl ReadError {
    pub(super) fn new(said: Note) -> ReadError {
        ReadError { said: Box::new(said), location: None }
    }

    pub(crate) fn at(self, location: Location) -> ReadError {
        ReadError { location: Some(Box::new(location)), ..self }
    }

    /// The error with a front end's own advice after its message.
    #[doc(hidden)]
    pub fn with_advice(mut self, advice: &str) -> ReadError {
        self.said.message += &format!("; {}", printable(advice));
        self
    }

    /// The cause, for programs: a name that stays the same in later releases.
    ///
    /// ```
    /// let error = "RRGG.".parse::<puyochain::Board>().unwrap_err();
    /// assert_eq!(error.code(), "row_length");
    /// assert_eq!(error.values(), ["5", "6"]);
    /// ```
    pub fn code(&self) -> &'static str {
        self.said.code
    }

    /// What the message names, in its order. They are safe to print.
    pub fn values(&self) -> &[String] {
        &self.said.values
    }

    /// The cause, for people. It is safe to print.
    pub fn message(&self) -> &str {
        &self.said.message
    }

    /// Where it is, unless it is about the input as a whole.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_deref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { line, column, .. }) = self.location() {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(self.message())
    }
}

/// Something that did not stop a board from being read, but that its author may not have meant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The line, from one.
    pub line: u64,
    /// The note in words. It is safe to print.
    pub message: String,
    pub(super) code: &'static str,
    pub(super) values: Vec<String>,
}

impl Note {
    /// As [`ReadError::code`].
    pub fn code(&self) -> &'static str {
        self.code
    }

    /// As [`ReadError::values`].
    pub fn values(&self) -> &[String] {
        &self.values
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

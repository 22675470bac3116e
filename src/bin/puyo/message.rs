//! Everything that goes to standard error. Text from the input is made printable here.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use puyochain::notation::{Note, ReadError, printable};

/// A board that could not be read, with the name of its input.
#[derive(Debug, thiserror::Error)]
#[error("{name}: {error}")]
pub struct BadInput {
    pub name: String,
    pub error: ReadError,
}

pub fn note(text: impl Display) {
    labelled("note", AnsiColor::Cyan, text);
}

pub fn warning(text: impl Display) {
    labelled("warning", AnsiColor::Yellow, text);
}

pub fn error(error: &anyhow::Error) {
    match error.downcast_ref::<BadInput>().and_then(point_at_cell) {
        Some(report) => say(&report),
        None => labelled("error", AnsiColor::Red, format_args!("{error:#}")),
    }
}

/// Passes on what the reader remarked about the input called `name`.
pub fn reader_note(name: &str, remark: &Note) {
    let Note { line, message, .. } = remark;
    match remark.code() {
        "floating" => {
            warning(format_args!("{name}:{line}: {message}; use --settle to let it fall first"))
        }
        _ => note(format_args!("{name}:{line}: {message}")),
    }
}

/// Ends the process with clap's message, which may quote the user's arguments.
pub fn exit_with_usage(error: &clap::Error) -> ! {
    let quotes_controls =
        std::env::args_os().any(|word| word.to_string_lossy().contains(char::is_control));
    if error.use_stderr() && quotes_controls {
        say(&error.to_string().lines().map(printable).collect::<Vec<_>>().join("\n"));
        std::process::exit(error.exit_code());
    }
    error.exit()
}

/// A progress bar that shows only on a terminal, and only once the job has run for a moment.
/// Call [`Progress::set`] as the work goes; dropping it clears it.
pub struct Progress(ProgressBar);

impl Progress {
    /// `template` is indicatif's, and `length` is the position at which the job is done, if that is
    /// known.
    pub fn new(template: &str, length: Option<u64>) -> Progress {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Progress(
            ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
                .with_style(style.progress_chars("=> ")),
        )
    }

    pub fn set(&self, position: u64, message: impl FnOnce() -> String) {
        const QUIET_START: Duration = Duration::from_millis(500);
        if self.0.is_hidden() {
            if self.0.elapsed() < QUIET_START || !std::io::stderr().is_terminal() {
                return;
            }
            self.0.set_draw_target(ProgressDrawTarget::stderr());
        }
        self.0.set_position(position);
        self.0.set_message(message());
    }

    /// Runs `print` with the bar out of the way.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        self.0.suspend(print)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

fn labelled(label: &str, color: AnsiColor, text: impl Display) {
    let style = Style::new().bold().fg_color(Some(color.into()));
    let lines: Vec<_> = text.to_string().split('\n').map(printable).collect();
    say(&format!("{style}{label}{style:#}: {}", lines.join("\n")));
}

/// A failure to write to standard error has nowhere to be reported.
fn say(text: &str) {
    let _ = writeln!(anstream::stderr(), "{text}");
}

fn point_at_cell(BadInput { name, error }: &BadInput) -> Option<String> {
    let location = error.location()?;
    let (name, line) = (printable(name), usize::try_from(location.line).ok()?);
    let title = Level::ERROR.primary_title(error.message());
    let report = if location.text.is_empty() {
        title.element(annotate_snippets::Origin::path(name).line(line).char_column(location.column))
    } else {
        let text = &location.text;
        let cell = text.char_indices().nth(location.column - 1);
        let span = cell.map_or(text.len()..text.len(), |(at, letter)| at..at + letter.len_utf8());
        title.element(
            Snippet::source(text)
                .line_start(line)
                .path(name)
                .annotation(AnnotationKind::Primary.span(span)),
        )
    };
    Some(Renderer::styled().render(&[report]))
}

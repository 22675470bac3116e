//! Opening an `INPUT`: a file, standard input or a link.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, bail};
use puyochain::notation::{self, Chunk, Item, Letters, ReadError, ReadOptions, Reader, Settle};
use puyochain::versus::Record;
use puyochain::{Board, Position, Size};

use crate::message::{self, BadInput};

/// `--settle` and `--letters`, for every command that reads boards.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct SettleArg {
    /// Let floating puyos fall before looking for groups
    #[arg(long)]
    settle: bool,

    /// Read these characters as these cells, as in '#=O,0=.,4=R'
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    letters: Option<Letters>,
}

impl SettleArg {
    /// Options for standard boards that settle as `otherwise` says, unless the flag is given.
    pub fn options(self, otherwise: Settle) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.settle = if self.settle { Settle::Always } else { otherwise };
        options.letters = self.letters.unwrap_or_default();
        options
    }
}

/// `--settle`, `--letters` and `--size`.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct ReadArgs {
    #[command(flatten)]
    settle: SettleArg,

    /// The board's visible size, up to 32x128 [default: 6x12]
    #[arg(long, value_name = "COLUMNSxROWS")]
    size: Option<Size>,
}

impl ReadArgs {
    pub fn options(self, otherwise: Settle) -> ReadOptions {
        let mut options = self.settle.options(otherwise);
        options.size = self.size.unwrap_or_default();
        options
    }
}

/// An open input.
pub struct Input {
    /// What messages call it.
    pub name: String,
    /// Its size in bytes, if it is a regular file.
    pub length: Option<u64>,
    /// Whether it is a terminal.
    pub is_typed: bool,
    /// The regular file behind `source`, if there is one, for reading at several places at once.
    pub file: Option<File>,
    pub source: Source,
    pub parser: Parser,
}

/// One position of an input.
pub struct Entry {
    pub position: Position,
    /// The line on which it starts, which the fast parser does not keep.
    pub line: Option<u64>,
}

/// An input's bytes.
pub struct Source {
    name: String,
    /// `None` once they have ended, or are not wanted.
    bytes: Option<Box<dyn Read + Send>>,
}

/// What makes boards of an input's bytes.
pub struct Parser {
    /// `None` once the input has ended.
    reader: Option<Reader>,
    pub options: ReadOptions,
    /// Whether the writer may be waiting for an answer before it writes more.
    is_dialogue: bool,
    skipped_lines: usize,
}

/// The one position of the input `name`, or the reader's own words for none or several.
fn only(name: String, positions: Vec<Position>) -> anyhow::Result<Position> {
    let items = positions.into_iter().map(|position| Item::Position { position, line: 0 });
    Ok(notation::only_position(items).map_err(|error| BadInput { name, error })?.0)
}

impl Input {
    /// Opens a file, a link, or standard input for `-` or nothing.
    pub fn open(argument: Option<&OsStr>, options: ReadOptions) -> anyhow::Result<Input> {
        let argument = argument.filter(|&argument| argument != "-");
        let is_typed = argument.is_none() && io::stdin().is_terminal();
        let (name, file, source): (String, _, Box<dyn Read + Send>) = match argument {
            None => {
                if is_typed {
                    let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                    message::note(format_args!(
                        "waiting for a board (12 lines of 6 characters from . R G B P Y) or a link; \
                         {end} ends the input, and `puyo --help` has more"
                    ));
                }
                match stdin_file().filter(is_regular) {
                    Some(file) => ("<stdin>".to_owned(), file.try_clone().ok(), Box::new(file)),
                    None => ("<stdin>".to_owned(), None, Box::new(io::stdin())),
                }
            }
            Some(argument) => match File::open(argument) {
                _ if Path::new(argument).is_dir() => {
                    bail!("{} is a folder: name the files in it", argument.display())
                }
                Ok(file) => (
                    argument.display().to_string(),
                    file.try_clone().ok().filter(is_regular),
                    Box::new(file),
                ),
                Err(_) if is_link(argument) => {
                    let link = argument.as_encoded_bytes().to_vec();
                    ("<link>".to_owned(), None, Box::new(Cursor::new(link)))
                }
                Err(error)
                    if argument
                        .to_str()
                        .is_some_and(|word| word.chars().all(char::is_alphabetic)) =>
                {
                    bail!(
                        "{} is not a command, and cannot be opened as a file: {error}",
                        argument.display()
                    )
                }
                Err(error) => {
                    return Err(error)
                        .with_context(|| format!("cannot open {}", argument.display()));
                }
            },
        };
        let source = Source { name: name.clone(), bytes: Some(source) };
        let length = file.as_ref().and_then(|file| Some(file.metadata().ok()?.len()));
        let parser = Parser::new(options, length.is_none());
        Ok(Input { name, length, is_typed, file, source, parser })
    }

    /// Reads the whole input, which must hold one position, and passes on the reader's notes.
    pub fn one_position(self) -> anyhow::Result<Position> {
        // Two boards or an error decide the matter, however long the input is.
        let name = self.name.clone();
        only(name, self.some_positions(2)?)
    }

    /// The first positions: at least one, and at most so many.
    pub fn some_positions(self, most: usize) -> anyhow::Result<Vec<Position>> {
        let name = self.name.clone();
        let positions = self.entries().take(most).map(|entry| Ok(entry?.position));
        let positions = positions.collect::<anyhow::Result<Vec<_>>>()?;
        if positions.is_empty() { Ok(vec![only(name, positions)?]) } else { Ok(positions) }
    }

    /// Each position or error as it is read. It passes on the reader's notes.
    pub fn entries(mut self) -> impl Iterator<Item = anyhow::Result<Entry>> {
        self.parser = Parser::new(self.parser.options, false);
        self.stream()
    }

    /// Calls `visit` with each position as it is read, so that a program can wait for each answer.
    /// It passes on the reader's notes, and a bad board ends it.
    pub fn each_position(
        self,
        mut visit: impl FnMut(Position) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        self.stream().try_for_each(|entry| visit(entry?.position))
    }

    fn stream(mut self) -> impl Iterator<Item = anyhow::Result<Entry>> {
        let (name, mut buffer) = (self.name, vec![0; 1 << 16]);
        let read = move || {
            let bytes = self.parser.wants_more().then(|| self.source.read(&mut buffer))??;
            Some(match bytes {
                Ok(bytes) => self.parser.parse(bytes).into_iter().map(Ok).collect(),
                Err(error) => vec![Err(error)],
            })
        };
        std::iter::from_fn(read).flatten().flat_map(move |item| match item {
            Ok(item) => entries_of(item, &name),
            Err(error) => vec![Err(error)],
        })
    }
}

/// The entries of an item of the input called `name`. A note is printed.
fn entries_of(item: Item, name: &str) -> Vec<anyhow::Result<Entry>> {
    let bare = |board| Ok(Entry { position: Board::from(board).into(), line: None });
    match item {
        Item::Boards(boards) => return boards.into_iter().map(bare).collect(),
        Item::Position { position, line } => return vec![Ok(Entry { position, line: Some(line) })],
        Item::Error(error) => return vec![Err(BadInput { name: name.to_owned(), error }.into())],
        Item::Note(note) => message::reader_note(name, &note),
        _ => {}
    }
    Vec::new()
}

impl Source {
    /// Reads once. No bytes mean the end; after that, or after an error, it returns `None`.
    pub fn read<'a>(&mut self, buffer: &'a mut [u8]) -> Option<anyhow::Result<&'a [u8]>> {
        let read = loop {
            match self.bytes.as_mut()?.read(buffer) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                read => break read,
            }
        };
        if !matches!(read, Ok(1..)) {
            self.close();
        }
        Some(
            read.map(|length| &buffer[..length])
                .with_context(|| format!("cannot read {}", self.name)),
        )
    }

    /// Makes `bytes`, which were read, the next to be read again.
    pub fn unread(&mut self, bytes: Vec<u8>) {
        let rest = self.bytes.take().unwrap_or_else(|| Box::new(io::empty()));
        self.bytes = Some(Box::new(Cursor::new(bytes).chain(rest)));
    }

    pub fn close(&mut self) {
        self.bytes = None;
    }
}

impl Parser {
    fn new(options: ReadOptions, is_dialogue: bool) -> Parser {
        let reader = if is_dialogue { Reader::dialogue(options) } else { Reader::new(options) };
        Parser { reader: Some(reader), options, is_dialogue, skipped_lines: 0 }
    }

    /// Whether the input has neither ended nor been refused as a whole.
    pub fn wants_more(&self) -> bool {
        self.reader.as_ref().is_some_and(|reader| !reader.has_given_up())
    }

    /// What the next bytes complete. No bytes mean the end.
    pub fn parse(&mut self, bytes: &[u8]) -> Vec<Item> {
        let items = match &mut self.reader {
            Some(reader) if !bytes.is_empty() => reader.feed(bytes),
            reader => reader.take().map(Reader::finish).unwrap_or_default(),
        };
        self.pass_on(items)
    }

    /// What the next chunk completes, as far as a count needs it.
    pub fn parse_chunk(&mut self, chunk: Chunk<'_>) -> Vec<Item> {
        let items = self.reader.as_mut().map(|reader| reader.feed_chunk(chunk));
        self.pass_on(items.unwrap_or_default())
    }

    fn pass_on(&mut self, mut items: Vec<Item>) -> Vec<Item> {
        if let Some(reader) = self.reader.as_mut().filter(|_| self.is_dialogue) {
            items.extend(reader.pause());
        }
        items.retain_mut(|item| self.reword(item));
        items
    }

    /// Adds the option that would help, and tells whether the item is worth passing on.
    fn reword(&mut self, item: &mut Item) -> bool {
        /// A file with a title over each board would otherwise bury its errors.
        const MOST_SKIPPED: usize = 5;
        match item {
            Item::Error(error) => {
                if let Some(advice) = advice(error) {
                    *error = error.clone().with_advice(&advice);
                }
            }
            Item::Note(note) if note.code() == "scoring" => {
                note.message += "; `count` and `show` take it as --scoring";
            }
            Item::Note(note) if note.code() == "skipped" => {
                self.skipped_lines += 1;
                if self.skipped_lines == MOST_SKIPPED {
                    note.message += "; further such lines are skipped without a note";
                }
                return self.skipped_lines <= MOST_SKIPPED;
            }
            _ => {}
        }
        true
    }
}

fn advice(error: &ReadError) -> Option<String> {
    match (error.code(), error.values()) {
        ("no_board", _) => Some("--letters reads other characters".to_owned()),
        ("unknown_cell", [_, example]) => Some(format!("--letters '{example}' says what it is")),
        ("match", _) => Some("`puyo show` plays it".to_owned()),
        ("side_by_side", [_, size]) => Some(format!("--size {size} does that")),
        _ => None,
    }
}

/// Whether an argument that names no file was meant as a link. A mistyped path is not.
fn is_link(argument: &OsStr) -> bool {
    let is_in_a_folder = Path::new(argument).parent().is_some_and(Path::is_dir);
    let is_match = argument.to_str().and_then(Record::find_in).is_some();
    is_match
        || !is_in_a_folder
            && match notation::read_one(argument.as_encoded_bytes(), ReadOptions::default()) {
                Ok(_) => argument.as_encoded_bytes().iter().any(|byte| b"/%=".contains(byte)),
                Err(error) => error.code().contains("link"),
            }
}

fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

#[cfg(unix)]
fn stdin_file() -> Option<File> {
    use std::os::fd::AsFd;
    Some(io::stdin().as_fd().try_clone_to_owned().ok()?.into())
}

#[cfg(windows)]
fn stdin_file() -> Option<File> {
    use std::os::windows::io::AsHandle;
    Some(io::stdin().as_handle().try_clone_to_owned().ok()?.into())
}

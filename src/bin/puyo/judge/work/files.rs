//! Reading the source files among what a student handed in.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use puyochain::notation::decode;

use super::node::{DEEPEST, Node};
use super::outline::Outline;
use super::{names, notebook};
use crate::runner::{MB, Toolchain};
use crate::wording;

// The limits for one student.
const MOST_SOURCES: usize = 200;
const MOST_SOURCE_BYTES: u64 = 8 * MB;
/// All that is read, with notebooks and the zip files inside zip files.
const MOST_UNPACKED_BYTES: u64 = 256 * MB;
const MOST_ENTRIES: usize = 20_000;
const MOST_ZIP_LAYERS: usize = 4;

const HEADERS: [&str; 9] = ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp"];

pub struct File {
    /// The path that the user is shown.
    pub origin: PathBuf,
    /// Its folders and its name in the program, safe to write on any system.
    pub place: Vec<String>,
    /// `None` for a file that only serves others, such as a header.
    pub toolchain: Option<Toolchain>,
    pub text: String,
    pub outline: Outline,
}

#[derive(Default)]
pub struct Files {
    pub sources: Vec<File>,
    /// What may hold a program, but could not be read.
    pub unread: Vec<(PathBuf, anyhow::Error)>,
    /// The files that are no source files.
    pub others: Vec<PathBuf>,
    /// The language of those other files, if the user gave one.
    language: Option<Toolchain>,
    entries: usize,
    source_bytes: u64,
    unpacked_bytes: u64,
}

impl File {
    pub fn stem(&self) -> &str {
        let name = self.place.last().map_or("", String::as_str);
        name.split('.').next().unwrap_or(name)
    }
}

impl Files {
    /// Everything under `node`, as if it were called `name`. An error means that it is too much.
    pub fn of(node: &Node, name: &str, language: Option<Toolchain>) -> anyhow::Result<Files> {
        let mut files = Files { language, ..Files::default() };
        files.visit(node, vec![names::safe(name)], 0).map(|()| files)
    }

    /// A file that the user named. It is in `language`, if that is given, whatever its extension.
    pub fn named(node: &Node, language: Option<Toolchain>) -> anyhow::Result<Files> {
        let cannot_read = || wording::cannot_read(&node.path);
        node.path.metadata().with_context(cannot_read)?;
        if language.is_none() || node.is_zip() || is_notebook(&node.name) {
            return Files::of(node, &node.name, language);
        }
        let mut files = Files::default();
        let text = files.read_source(node).with_context(cannot_read)?;
        files.push(node, vec![names::safe(&node.name)], language, text);
        Ok(files)
    }

    fn visit(&mut self, node: &Node, place: Vec<String>, layers: usize) -> anyhow::Result<()> {
        let (depth, layers) = (place.len(), layers + usize::from(node.is_zip()));
        let children = self.open(node, &place, layers).unwrap_or_else(|error| {
            self.unread.push((node.path.clone(), error));
            Vec::new()
        });
        self.entries += children.len();
        self.check_limits()?;
        for child in names::without_clutter(children).iter().filter(|_| depth < DEEPEST) {
            self.visit(child, [&place[..], &[names::safe(&child.name)]].concat(), layers)?;
        }
        Ok(())
    }

    fn check_limits(&self) -> anyhow::Result<()> {
        let (sources, unpacked) = (MOST_SOURCE_BYTES / MB, MOST_UNPACKED_BYTES / MB);
        ensure!(
            self.entries <= MOST_ENTRIES,
            say!("it holds more than {MOST_ENTRIES} files", "파일이 {MOST_ENTRIES}개보다 많습니다")
        );
        ensure!(
            self.sources.len() + self.unread.len() <= MOST_SOURCES,
            say!(
                "it holds more than {MOST_SOURCES} source files",
                "소스 파일이 {MOST_SOURCES}개보다 많습니다"
            )
        );
        ensure!(
            self.source_bytes <= MOST_SOURCE_BYTES,
            say!(
                "it holds more than {sources} MB of source code",
                "소스 코드가 {sources} MB보다 많습니다"
            )
        );
        ensure!(
            self.unpacked_bytes <= MOST_UNPACKED_BYTES,
            say!("it unpacks to more than {unpacked} MB", "압축을 풀면 {unpacked} MB보다 커집니다")
        );
        Ok(())
    }

    /// Reads a file, or returns what is in a folder or a zip file.
    fn open(&mut self, node: &Node, place: &[String], layers: usize) -> anyhow::Result<Vec<Node>> {
        if node.is_folder() {
            return node.children();
        }
        if node.is_zip() {
            ensure!(
                layers <= MOST_ZIP_LAYERS,
                say!(
                    "zip files are opened only {MOST_ZIP_LAYERS} deep",
                    "zip 파일은 {MOST_ZIP_LAYERS}겹까지만 엽니다"
                )
            );
            let folder = match node.is_packed() {
                true => node.unzip_bytes(self.read(node, MOST_UNPACKED_BYTES)?)?,
                false => node.unzip()?,
            };
            return folder.children();
        }
        let Some((name, folders)) = place.split_last() else { return Ok(Vec::new()) };
        let place_of = |name: &str| [folders, &[names::safe(name)]].concat();
        if is_notebook(name) {
            let bytes = self.read(node, MOST_UNPACKED_BYTES)?;
            for (name, text) in notebook::files(name, &String::from_utf8_lossy(&bytes))? {
                if let Some((name, toolchain)) = as_source(&name) {
                    self.push(node, place_of(name), toolchain, text);
                }
            }
        } else if let Some((name, toolchain)) = as_source(name) {
            let text = self.read_source(node)?;
            self.push(node, place_of(name), toolchain, text);
        } else if folders.is_empty() && node.is_closed() {
            // The student's whole entry is a link, and the error says so.
            self.read_source(node)?;
        } else if self.language.is_some()
            && let Some(text) = self.read_source(node).ok().filter(|text| !text.contains('\0'))
        {
            self.push(node, place.to_vec(), self.language, text);
        } else {
            self.others.push(node.path.clone());
        }
        Ok(Vec::new())
    }

    fn read_source(&mut self, node: &Node) -> anyhow::Result<String> {
        Ok(decode(&self.read(node, MOST_SOURCE_BYTES)?).into_owned())
    }

    /// What is read in vain counts too, or a zip file of many bombs would take long to refuse.
    fn read(&mut self, node: &Node, most: u64) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let result = node.read(most, &mut bytes);
        self.unpacked_bytes += bytes.len() as u64;
        result.map(|()| bytes)
    }

    fn push(
        &mut self,
        node: &Node,
        place: Vec<String>,
        toolchain: Option<Toolchain>,
        text: String,
    ) {
        // A report that was handed back may be called kim.py.txt too.
        if text.starts_with(names::REPORT_HEADING) {
            return;
        }
        self.source_bytes += text.len() as u64;
        let origin = node.path.clone();
        let mut file = File { origin, place, toolchain, text, outline: Outline::default() };
        if self.source_bytes <= MOST_SOURCE_BYTES {
            file.outline = Outline::of(toolchain, file.stem(), &file.text);
        }
        self.sources.push(file);
    }
}

/// The source files beside `main`, and in the folders there that it mentions. A folder such as
/// Downloads may hold any number, so the likeliest are read first, and no more than the limits.
pub fn beside(node: &Node, main: &File, left_out: &[PathBuf]) -> Vec<File> {
    let family = |toolchain| match toolchain {
        None | Some(Toolchain::C) => Toolchain::Cpp,
        Some(other) => other,
    };
    let words: HashSet<_> = main.text.split(|letter| !is_in_name(letter)).collect();
    let is_mentioned =
        |node: &Node| node.name.split('.').next().is_some_and(|stem| words.contains(stem));
    let may_help = |other: &Node| match as_source(&other.name) {
        _ if other.is_folder() => is_mentioned(other),
        Some((_, toolchain)) => toolchain.is_none() || family(toolchain) == family(main.toolchain),
        None => false,
    };
    let is_left_out = |other: &Node| {
        let path = node.path.with_file_name(&other.name);
        other.name == node.name || left_out.contains(&path)
    };
    let folder = Node::named(&node.path.with_file_name("."));
    let mut nodes = names::without_clutter(folder.children().unwrap_or_default());
    nodes.retain(|other| may_help(other) && !is_left_out(other));
    nodes.sort_by_key(|other| (!is_mentioned(other), other.is_folder()));
    let mut files = Files::default();
    let _ =
        nodes.iter().try_for_each(|other| files.visit(other, vec![names::safe(&other.name)], 0));
    files.sources
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_-".contains(letter)
}

fn is_notebook(name: &str) -> bool {
    name.to_lowercase().ends_with(".ipynb")
}

/// If a file is part of a program: its true name, and its language unless it only serves others.
fn as_source(name: &str) -> Option<(&str, Option<Toolchain>)> {
    // Notepad adds this, and so do students whose course site takes only documents.
    let name = match name.rsplit_once('.') {
        Some((rest, extension)) if extension.eq_ignore_ascii_case("txt") => rest,
        _ => name,
    };
    let (_, extension) = name.rsplit_once('.')?;
    let serves = HEADERS.contains(&extension.to_lowercase().as_str()) || name == "package.json";
    let toolchain = Toolchain::of(Path::new(name));
    (serves || toolchain.is_some()).then_some((name, toolchain))
}

//! Files and folders, on the disk or in a zip file. A zip file is never unpacked onto the disk.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs::{File, FileType};
use std::io::{Cursor, Read, Seek};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, bail, ensure};
use puyochain::notation::decode;
use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use crate::runner::MB;

/// How many folders deep a file may lie.
pub const DEEPEST: usize = 32;
/// A zip file's list is held in memory, and may itself have been packed very small.
const MOST_PACKED_FILES: usize = 200_000;
const MOST_NAME_BYTES: usize = 16 << 20;

trait Bytes: Read + Seek {}
impl<T: Read + Seek> Bytes for T {}
type Zip = Rc<RefCell<ZipArchive<Box<dyn Bytes>>>>;

#[derive(Clone)]
pub struct Node {
    pub name: String,
    /// The path that the user is shown. It may lead through a zip file.
    pub path: PathBuf,
    content: Content,
}

#[derive(Clone)]
enum Content {
    File,
    Folder,
    PackedFile(Zip, usize),
    PackedFolder(Rc<[Node]>),
    /// A symbolic link could lead to someone else's work, and a pipe or a device may never end.
    Closed,
}

/// The rest of a packed file's path, and what is there.
type Packed<'a> = (&'a [&'a str], Content);

impl Node {
    /// A path that the user gave. Only here is a link followed.
    pub fn named(path: &Path) -> Node {
        let kind = path.metadata().map(|about| about.file_type());
        let content = kind.map_or(Content::File, Content::on_disk);
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Node { name, path: path.to_owned(), content }
    }

    pub fn is_folder(&self) -> bool {
        matches!(self.content, Content::Folder | Content::PackedFolder(_))
    }

    pub fn is_zip(&self) -> bool {
        !self.is_folder() && self.name.to_lowercase().ends_with(".zip")
    }

    pub fn is_packed(&self) -> bool {
        matches!(self.content, Content::PackedFile(..))
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.content, Content::Closed)
    }

    /// What is in a folder, in order of name.
    pub fn children(&self) -> anyhow::Result<Vec<Node>> {
        if let Content::PackedFolder(children) = &self.content {
            return Ok(children.to_vec());
        }
        let mut children = Vec::new();
        for entry in self.path.read_dir()? {
            let entry = entry?;
            // Unpacking a zip file from Windows can leave names in its code page.
            let name = decode(entry.file_name().as_encoded_bytes()).into_owned();
            let content = Content::on_disk(entry.file_type()?);
            children.push(Node { name, path: entry.path(), content });
        }
        children.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(children)
    }

    /// Reads a file, unless it has more than `most` bytes. A zip file's word on that is not taken.
    pub fn read(&self, most: u64, bytes: &mut Vec<u8>) -> anyhow::Result<()> {
        match &self.content {
            Content::PackedFile(zip, index) => {
                let mut zip = zip.borrow_mut();
                let is_locked = zip.by_index_data(*index)?.encrypted();
                ensure!(!is_locked, say!("it has a password", "암호가 걸려 있습니다"));
                zip.by_index(*index)?.take(most + 1).read_to_end(bytes)?
            }
            _ => self.open()?.take(most + 1).read_to_end(bytes)?,
        };
        let megabytes = most.div_ceil(MB);
        ensure!(
            bytes.len() as u64 <= most,
            say!("it is larger than {megabytes} MB", "{megabytes} MB보다 큽니다")
        );
        Ok(())
    }

    /// A zip file on the disk, as a folder.
    pub fn unzip(&self) -> anyhow::Result<Node> {
        self.as_folder(Box::new(std::io::BufReader::new(self.open()?)))
    }

    /// A zip file that has been read out of another, as a folder.
    pub fn unzip_bytes(&self, bytes: Vec<u8>) -> anyhow::Result<Node> {
        // This starts each line of the list.
        let files = memchr::memmem::find_iter(&bytes, b"PK\x01\x02").count();
        ensure!(files <= MOST_PACKED_FILES, too_many_files());
        self.as_folder(Box::new(Cursor::new(bytes)))
    }

    fn open(&self) -> anyhow::Result<File> {
        if self.is_closed() {
            bail!(say!(
                "it is a link or a device, and those are not opened",
                "링크나 장치는 열지 않습니다"
            ));
        }
        Ok(File::open(&self.path)?)
    }

    fn as_folder(&self, bytes: Box<dyn Bytes>) -> anyhow::Result<Node> {
        let zip = ZipArchive::new(bytes)
            .with_context(|| say!("it is not a whole zip file", "온전한 zip 파일이 아닙니다"))?;
        let name_bytes: usize = zip.file_names_raw().map(<[u8]>::len).sum();
        ensure!(zip.len() <= MOST_PACKED_FILES && name_bytes <= MOST_NAME_BYTES, too_many_files());
        let names = names_in(&zip);
        let paths: Vec<_> = names.split('\0').map(|name| (name, parts(name))).collect();
        let zip = Rc::new(RefCell::new(zip));
        let mut packed = Vec::new();
        for (index, (name, parts)) in paths.iter().enumerate() {
            let content = if name.ends_with(['/', '\\']) {
                Content::PackedFolder(Rc::default())
            } else if zip.borrow().by_index_data(index).is_ok_and(|entry| entry.is_symlink()) {
                Content::Closed
            } else {
                Content::PackedFile(zip.clone(), index)
            };
            packed.push((&parts[..], content));
        }
        packed.retain(|(parts, _)| parts.len() <= DEEPEST);
        Ok(Node { content: packed_folder(&self.path, packed), ..self.clone() })
    }
}

impl Content {
    fn on_disk(kind: FileType) -> Content {
        match (kind.is_file(), kind.is_dir()) {
            (true, _) => Content::File,
            (_, true) => Content::Folder,
            _ => Content::Closed,
        }
    }
}

fn too_many_files() -> String {
    say!("it holds too many files", "파일이 너무 많습니다")
}

/// The names in a zip file, with a NUL between each two. Windows writes them in its own code page,
/// which is easier to tell from all of them than from one. macOS takes Hangul letters apart.
fn names_in(zip: &ZipArchive<Box<dyn Bytes>>) -> String {
    let without_nul = |name: &[u8]| name.iter().copied().filter(|&byte| byte != 0).collect();
    let names: Vec<Vec<u8>> = zip.file_names_raw().map(without_nul).collect();
    decode(&names.join(&0)).nfc().collect()
}

/// A packed file's path, without the parts that would lead out of the zip file.
fn parts(name: &str) -> Vec<&str> {
    name.split(['/', '\\']).filter(|part| !["", ".", ".."].contains(part)).collect()
}

fn packed_folder(path: &Path, packed: Vec<Packed>) -> Content {
    let node = |name: &str, content| Node { name: name.to_owned(), path: path.join(name), content };
    let (mut children, mut folders) = (Vec::new(), BTreeMap::<_, Vec<Packed>>::new());
    for (parts, content) in packed {
        match (parts, &content) {
            ([], _) => {}
            ([name], Content::PackedFile(..) | Content::Closed) => {
                children.push(node(name, content))
            }
            ([name, rest @ ..], _) => folders.entry(*name).or_default().push((rest, content)),
        }
    }
    for (name, inside) in folders {
        children.push(node(name, packed_folder(&path.join(name), inside)));
    }
    children.sort_by(|one, other| one.name.cmp(&other.name));
    Content::PackedFolder(children.into())
}

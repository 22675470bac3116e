//! Who is in the class.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::work::{self, Attempt, Node, names};
use super::{Args, export, handouts};
use crate::runner::Toolchain;
use crate::{message, wording};

/// What one student handed in. It is read only when its turn comes.
pub enum Work<'a> {
    /// A file on the command line.
    Named(&'a Path),
    /// An entry at the top of a folder, or several that a course site marks as from one sender.
    Entries(Vec<Node>),
}

impl Work<'_> {
    pub fn attempts(&self, args: &Args) -> Vec<Attempt> {
        match self {
            Work::Named(path) => {
                let is_told = args.sources.len() == 1 || Toolchain::of(path).is_none();
                work::in_file(path, args.source_lang.filter(|_| is_told), &args.sources)
            }
            Work::Entries(nodes) => work::in_entries(nodes, args.source_lang),
        }
    }
}

/// The one program that the user named, if that is all there is to judge.
pub fn only_attempt(args: &Args) -> Option<Attempt> {
    let [path] = &args.sources[..] else { return None };
    let attempts = (!path.is_dir()).then(|| Work::Named(path).attempts(args))?;
    let [attempt] = <[_; 1]>::try_from(attempts).ok()?;
    // A class's zip file can pass one student's limits.
    let is_class = attempt.source.is_err() && in_zip(path).is_some();
    (!is_class).then_some(attempt)
}

pub fn call(args: &Args) -> anyhow::Result<Vec<Work<'_>>> {
    let mut roll = Vec::new();
    for path in &args.sources {
        if path.is_dir() {
            let entries = Node::named(path).children();
            roll.extend(students(entries.with_context(|| wording::cannot_read(path))?, args));
        } else if args.sources.len() == 1
            && only_attempt(args).is_none()
            && let Some(entries) = in_zip(path)
        {
            roll.extend(students(entries, args));
        } else {
            roll.push(Work::Named(path));
        }
    }
    ensure!(!roll.is_empty(), say!("there is nothing to judge", "채점할 것이 없습니다"));
    Ok(roll)
}

/// A student may name the folder of one program, whose files are then taken for students.
pub fn note_if_one_program(args: &Args) {
    let [folder] = &args.sources[..] else { return };
    let whole = folder.is_dir().then(|| work::in_entries(&[Node::named(folder)], None));
    let top = |file: &PathBuf| Some(file.strip_prefix(folder).ok()?.iter().next()?.to_owned());
    if let Some([attempt]) = whole.as_deref()
        && attempt.origins.iter().any(|file| top(file) != top(&attempt.file))
    {
        let main = attempt.file.display();
        message::note(say!(
            "each entry of a folder is taken for a student; to judge these files as one program, \
             name {main}",
            "폴더 안의 항목은 각각 학생 한 명으로 봅니다. 이 파일들을 프로그램 하나로 채점하려면 \
             {main} 파일을 지정하세요"
        ));
    }
}

/// The entries of a zip file that has several, below any folder that only wraps them.
fn in_zip(path: &Path) -> Option<Vec<Node>> {
    let mut folder = Some(Node::named(path)).filter(Node::is_zip)?.unzip().ok()?;
    loop {
        let mut entries = folder.children().ok()?;
        entries.retain(|entry| !names::is_litter(entry));
        if entries.len() > 1 {
            return Some(entries);
        }
        folder = entries.pop().filter(Node::is_folder)?;
    }
}

fn students<'a>(entries: Vec<Node>, args: &Args) -> Vec<Work<'a>> {
    let (mut groups, mut senders) = (Vec::<Vec<Node>>::new(), HashMap::new());
    for entry in entries {
        if names::is_litter(&entry) || is_the_judges(&entry, args) {
            continue;
        }
        if is_no_ones_work(&entry) {
            let name = entry.path.display();
            message::note(say!(
                "{name} is left out, as it is a folder that a tool made",
                "{name}: 도구가 만든 폴더라서 뺐습니다"
            ));
            continue;
        }
        let is_loose = !entry.is_folder() && !entry.is_zip();
        match names::sender_and_name(&entry.name).filter(|_| is_loose) {
            Some((sender, _)) if senders.contains_key(&sender) => {
                let group: usize = senders[&sender];
                groups[group].push(entry)
            }
            renamed => {
                senders.extend(renamed.map(|(sender, _)| (sender, groups.len())));
                groups.push(vec![entry]);
            }
        }
    }
    groups.into_iter().map(Work::Entries).collect()
}

/// The marks that are being written, the boards or the reports may lie in the class's folder.
fn is_the_judges(entry: &Node, args: &Args) -> bool {
    let is_reports = |folder: &PathBuf| {
        export::is_same(folder, &entry.path) && entry.children().is_ok_and(|all| all.is_empty())
    };
    export::is_redirection(&entry.path)
        || args.board.as_ref().is_some_and(|board| export::is_same(board.as_ref(), &entry.path))
        || args.reports.as_ref().is_some_and(is_reports)
}

fn is_no_ones_work(entry: &Node) -> bool {
    let mut inside = entry.is_folder().then(|| entry.children().ok()).flatten().unwrap_or_default();
    inside.retain(|child| !names::is_litter(child));
    let holds_reports =
        !inside.is_empty() && inside.iter().all(|file| handouts::is_report(&file.path));
    let holds_work = || {
        let attempts = work::in_entries(std::slice::from_ref(entry), None);
        attempts.iter().any(|attempt| attempt.source.is_ok())
    };
    names::is_tool_folder(entry) || holds_reports || names::is_environment(&inside) && !holds_work()
}

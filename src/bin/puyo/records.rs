//! Saved matches, in an input that might hold positions instead.

use anyhow::{Context, bail, ensure};
use puyochain::notation::decode;
use puyochain::versus::Record;
use serde::de::IgnoredAny;

use crate::input::{Input, Source};

/// About a hundred thousand matches.
const MOST_MEGABYTES: usize = 256;
/// A match names its players well within this.
const LONGEST_HEAD: usize = 1 << 16;

/// What an input turns out to hold.
pub enum Contents {
    Matches(Records),
    /// The input, with nothing of it read yet.
    Positions(Box<Input>),
}

/// An input's matches, in order. Each is played again as it is taken.
pub struct Records {
    name: String,
    text: String,
    /// The bytes of `text` that have been taken, and the line on which they end.
    taken: usize,
    line: usize,
}

/// Reads only as far as it takes to tell matches from positions.
pub fn contents(mut input: Input) -> anyhow::Result<Contents> {
    let mut bytes = Vec::new();
    while read_more(&mut input.source, &mut bytes)? && is_undecided(&decode(&bytes)) {}
    if !is_match(&decode(&bytes)) {
        input.source.unread(bytes);
        return Ok(Contents::Positions(Box::new(input)));
    }
    let name = input.name;
    while read_more(&mut input.source, &mut bytes)? {
        let fits = bytes.len() <= MOST_MEGABYTES << 20;
        ensure!(fits, "{name} has more than {MOST_MEGABYTES} MB of matches: split it");
    }
    Ok(Contents::Matches(Records { name, text: decode(&bytes).into_owned(), taken: 0, line: 1 }))
}

/// `false` at the end of the input.
fn read_more(source: &mut Source, bytes: &mut Vec<u8>) -> anyhow::Result<bool> {
    let mut buffer = [0; 1 << 14];
    let more = source.read(&mut buffer).transpose()?.unwrap_or_default();
    bytes.extend(more);
    Ok(!more.is_empty())
}

fn is_match(head: &str) -> bool {
    let head = head.trim_start();
    if head.starts_with('{') {
        return head.contains("\"players\"");
    }
    // A position may name a match in a comment.
    let line = head.lines().next().filter(|line| !line.starts_with("# "));
    line.and_then(Record::find_in).is_some()
}

fn is_undecided(head: &str) -> bool {
    let is_open = serde_json::from_str::<IgnoredAny>(head).is_err_and(|error| error.is_eof());
    let may_be_object = head.trim_start().chars().next().is_none_or(|first| first == '{');
    may_be_object && is_open && !is_match(head) && head.len() < LONGEST_HEAD
}

impl Records {
    /// The match of an input that must hold just one.
    pub fn only(mut self) -> anyhow::Result<Record> {
        let record = self.next().context("the input holds no match")??;
        if self.next().is_some() {
            bail!("{} holds more than one match: give the line of one alone", self.name);
        }
        Ok(record)
    }
}

impl Iterator for Records {
    type Item = anyhow::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let rest = &self.text[self.taken..];
        if self.taken == 0 && !rest.trim_start().starts_with('{') {
            self.taken = rest.len();
            return Some(Record::find_in(rest)?.with_context(|| self.name.clone()));
        }
        let mut values = serde_json::Deserializer::from_str(rest).into_iter::<IgnoredAny>();
        // Where the JSON is broken, there is no telling where the next match starts.
        let length = values.next()?.map_or(rest.len(), |_| values.byte_offset());
        let (gap, json) = rest[..length].split_at(length - rest[..length].trim_start().len());
        let line = self.line + gap.matches('\n').count();
        let record = json.parse().with_context(|| format!("{}:{line}", self.name));
        (self.taken, self.line) = (self.taken + length, line + json.matches('\n').count());
        Some(record)
    }
}

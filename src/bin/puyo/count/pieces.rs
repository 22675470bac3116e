//! Turning what the reader found into what is printed. This is the work that threads share.

use std::io::Write;

use anyhow::anyhow;
use puyochain::notation::{Item, Note};

use super::engine::{Count, Counter};
use super::summary::Summary;
use crate::message::BadInput;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Numbers,
    Json,
    Summary,
}

/// What a stretch of the input comes to.
pub enum Piece {
    Lines(Vec<u8>),
    Counts(Summary),
    Note(Note),
    Bad(anyhow::Error),
}

/// The pieces for `items`, which come from the input called `name`, in order.
pub fn count(items: Vec<Item>, name: &str, counter: &Counter, form: Form) -> Vec<Piece> {
    let mut pieces = Pieces { form, done: Vec::new(), lines: Vec::new(), counts: Summary::default() };
    for item in items {
        match item {
            Item::Boards(boards) if form == Form::Json => {
                boards.iter().for_each(|&board| pieces.add(counter.board(board)))
            }
            Item::Boards(boards) => pieces.add_chains(&counter.chains(&boards)),
            Item::Position { position, line } => match counter.position(&position) {
                Ok(count) => pieces.add(count),
                Err(error) => pieces.interrupt(Piece::Bad(anyhow!("{name}:{line}: {error}"))),
            },
            Item::Note(note) => pieces.interrupt(Piece::Note(note)),
            Item::Error(error) => pieces.interrupt(Piece::Bad(BadInput { name: name.to_owned(), error }.into())),
            _ => {}
        }
    }
    pieces.close();
    pieces.done
}

struct Pieces {
    form: Form,
    done: Vec<Piece>,
    lines: Vec<u8>,
    counts: Summary,
}

impl Pieces {
    fn add(&mut self, Count { chain, score }: Count) {
        // Writing to a vector cannot fail.
        match self.form {
            Form::Numbers => _ = writeln!(self.lines, "{chain}"),
            Form::Json => _ = writeln!(self.lines, "{{\"chain\":{chain},\"score\":{score}}}"),
            Form::Summary => self.counts.add(chain, 1),
        }
    }

    /// A standard board's chain is below 100, whatever pops.
    fn add_chains(&mut self, chains: &[u8]) {
        if self.form == Form::Summary {
            return self.counts.add_all(chains);
        }
        let mut end = self.lines.len();
        if chains.iter().fold(0, |longest, &chain| chain.max(longest)) < 10 {
            self.lines.resize(end + 2 * chains.len(), 0);
            for (line, &chain) in self.lines[end..].as_chunks_mut().0.iter_mut().zip(chains) {
                *line = [b'0' + chain, b'\n'];
            }
            return;
        }
        self.lines.resize(end + 3 * chains.len(), 0);
        for &chain in chains {
            let line =
                if chain < 10 { [b'0' + chain, b'\n', 0] } else { [b'0' + chain / 10, b'0' + chain % 10, b'\n'] };
            self.lines[end..end + 3].copy_from_slice(&line);
            end += 2 + usize::from(chain >= 10);
        }
        self.lines.truncate(end);
    }

    fn interrupt(&mut self, message: Piece) {
        self.close();
        self.done.push(message);
    }

    fn close(&mut self) {
        if !self.lines.is_empty() {
            self.done.push(Piece::Lines(std::mem::take(&mut self.lines)));
        }
        if !self.counts.is_empty() {
            self.done.push(Piece::Counts(std::mem::take(&mut self.counts)));
        }
    }
}

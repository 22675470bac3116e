//! Turning what the reader found into what is printed. This is the work that threads share.

use anyhow::anyhow;
use puyochain::notation::{Item, Note};
use puyochain::{Counter, GameError, Outcome};

use super::engine::with_advice;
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
    let mut pieces =
        Pieces { form, done: Vec::new(), lines: Vec::new(), counts: Summary::default() };
    for item in items {
        match item {
            Item::Boards(boards) if form == Form::Json => pieces.add_json(&counter.boards(boards)),
            Item::Boards(boards) => pieces.add_chains(&counter.chain_lens(&boards)),
            Item::Games { boards, queues, line, .. } => {
                for ((board, steps), line) in boards.into_iter().zip(queues.iter()).zip(line..) {
                    let added = match form {
                        Form::Json => counter.game(board, steps).map(|it| pieces.add(it)),
                        _ => counter.longest_chain(board, steps).map(|it| pieces.add_chain(it)),
                    };
                    added.unwrap_or_else(|error| pieces.refuse(error, name, line));
                }
            }
            Item::Position { position, line } => match counter.position(&position) {
                Ok(outcome) => pieces.add(outcome),
                Err(error) => pieces.refuse(error, name, line),
            },
            Item::Note(note) => pieces.interrupt(Piece::Note(note)),
            Item::Error(error) => {
                pieces.interrupt(Piece::Bad(BadInput { name: name.to_owned(), error }.into()))
            }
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
    fn add(&mut self, outcome: Outcome) {
        match self.form {
            Form::Json => self.add_json(&[outcome]),
            _ => self.add_chain(outcome.chain),
        }
    }

    fn add_chain(&mut self, chain: usize) {
        if self.form == Form::Summary {
            self.counts.add(chain, 1);
        } else if chain < 10 {
            self.lines.extend([b'0' + chain as u8, b'\n']);
        } else {
            self.lines.extend(itoa::Buffer::new().format(chain).as_bytes());
            self.lines.push(b'\n');
        }
    }

    /// For the position on `line` of the input called `name`.
    fn refuse(&mut self, error: GameError, name: &str, line: u64) {
        self.interrupt(Piece::Bad(anyhow!("{name}:{line}: {}", with_advice(error))));
    }

    fn add_json(&mut self, outcomes: &[Outcome]) {
        const USUAL_LENGTH: usize = 28;
        let (lines, mut number) = (&mut self.lines, itoa::Buffer::new());
        lines.reserve(USUAL_LENGTH * outcomes.len());
        for outcome in outcomes {
            lines.extend_from_slice(b"{\"chain\":");
            lines.extend_from_slice(number.format(outcome.chain).as_bytes());
            lines.extend_from_slice(b",\"score\":");
            lines.extend_from_slice(number.format(outcome.score).as_bytes());
            lines.extend_from_slice(b"}\n");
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
            let line = if chain < 10 {
                [b'0' + chain, b'\n', 0]
            } else {
                [b'0' + chain / 10, b'0' + chain % 10, b'\n']
            };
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

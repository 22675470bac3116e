//! Gravity: a stable compaction of each column.

use super::Board;
use crate::rules::{Cell, Spot};

/// One puyo's way down its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fall {
    /// Where it was.
    pub from: Spot,
    /// Where it came to rest.
    pub to: Spot,
}

impl Board {
    /// Lets every puyo fall as far as it can, keeping their order, and tells which ones moved.
    pub fn settle(&mut self) -> Vec<Fall> {
        let mut falls = Vec::new();
        for column in 0..self.size.columns() {
            let mut lowest_free = 0;
            for row in 0..self.size.rows() {
                let (from, to) = (Spot::new(column, row), Spot::new(column, lowest_free));
                match self[from] {
                    Cell::Empty => {}
                    Cell::Wall => lowest_free = row + 1,
                    puyo => {
                        self[from] = Cell::Empty;
                        self[to] = puyo;
                        lowest_free += 1;
                        if from != to {
                            falls.push(Fall { from, to });
                        }
                    }
                }
            }
        }
        falls
    }

    /// A puyo that has nothing under it, if there is one.
    pub fn floating(&self) -> Option<Spot> {
        self.clone().settle().first().map(|fall| fall.from)
    }
}

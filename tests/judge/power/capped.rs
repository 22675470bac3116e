//! Mutants that cap one quantity, as a fixed array or a counted loop does.

use std::collections::VecDeque;

use puyochain::judge::{self, Case};

use super::solution::{EMPTY, Field, Style};

const ANY: usize = usize::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cap {
    /// In one column: passes of one-cell falls, puyos moved, holes closed and gaps closed.
    Passes(usize),
    Moved(usize),
    Holes(usize),
    Gaps(usize),
    GroupFound,
    GroupErased,
    GroupsInRound,
    PuyosInRound,
    Rounds,
    Recursion,
    Distance,
    Queue,
    Stack,
}

struct Mutant {
    cap: Cap,
    limit: usize,
    style: Style,
    field: Field,
    seen: [[bool; 6]; 12],
    group: Vec<(usize, usize)>,
    /// The most that was needed of the capped quantity.
    peak: usize,
}

impl Mutant {
    /// Its count, and its peak.
    fn run(cap: Cap, limit: usize, style: Style, field: Field) -> (usize, usize) {
        let mut mutant = Mutant {
            cap,
            limit,
            style,
            field,
            seen: Default::default(),
            group: Vec::new(),
            peak: 0,
        };
        let mut rounds = 0;
        while let erased = mutant.sweep()
            && !erased.is_empty()
            && mutant.allows(Cap::Rounds, rounds)
        {
            (0..6).for_each(|column| mutant.fall(column, &erased));
            rounds += 1;
        }
        (rounds, mutant.peak)
    }

    /// Whether there is room for one more.
    fn allows(&mut self, cap: Cap, used: usize) -> bool {
        if cap == self.cap {
            self.peak = self.peak.max(used + 1);
        }
        cap != self.cap || used < self.limit
    }

    fn sweep(&mut self) -> Vec<(usize, usize)> {
        let (mut erased, mut groups) = (Vec::new(), 0);
        self.seen = Default::default();
        for (row, column) in self.style.scan() {
            if self.field[row][column] == EMPTY || self.seen[row][column] {
                continue;
            }
            self.seen[row][column] = true;
            self.group = vec![(row, column)];
            self.search((row, column), 1);
            if self.group.len() >= 4 && self.allows(Cap::GroupsInRound, groups) {
                groups += 1;
                for index in 0..self.group.len() {
                    if self.allows(Cap::GroupErased, index)
                        && self.allows(Cap::PuyosInRound, erased.len())
                    {
                        erased.push(self.group[index]);
                    }
                }
            }
        }
        erased
    }

    fn search(&mut self, start: (usize, usize), depth: usize) {
        let mut waiting = VecDeque::from([(start, depth)]);
        let take = if self.cap == Cap::Stack { VecDeque::pop_back } else { VecDeque::pop_front };
        while let Some(((row, column), depth)) = take(&mut waiting) {
            let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
            for (y, x) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
                if y >= 12
                    || x >= 6
                    || self.seen[y][x]
                    || self.field[y][x] != self.field[row][column]
                {
                    continue;
                }
                let needs = [
                    (Cap::GroupFound, self.group.len()),
                    (Cap::Recursion, depth),
                    (Cap::Distance, depth),
                    (Cap::Queue, waiting.len()),
                    (Cap::Stack, waiting.len()),
                ];
                if needs.into_iter().all(|(cap, used)| self.allows(cap, used)) {
                    self.seen[y][x] = true;
                    self.group.push((y, x));
                    match self.cap {
                        Cap::Recursion => self.search((y, x), depth + 1),
                        _ => waiting.push_back(((y, x), depth + 1)),
                    }
                }
            }
        }
    }

    fn fall(&mut self, column: usize, erased: &[(usize, usize)]) {
        // From the floor.
        let mut cells: Vec<u8> = (0..12).rev().map(|row| self.field[row][column]).collect();
        let holes = (0..12).filter(|index| erased.contains(&(11 - index, column)));
        for (closed, hole) in holes.enumerate() {
            if self.allows(Cap::Holes(column), closed) {
                cells[hole] = EMPTY;
            }
        }
        let mut steps = 0;
        while let Some(top) =
            (0..11).find(|&index| cells[index] == EMPTY && cells[index + 1] != EMPTY)
            && [Cap::Passes, Cap::Moved, Cap::Gaps]
                .iter()
                .all(|cap| self.allows(cap(column), steps))
        {
            let bottom =
                cells[..top].iter().rposition(|&cell| cell != EMPTY).map_or(0, |index| index + 1);
            match self.cap {
                Cap::Passes(_) => cells[top..].rotate_left(1),
                Cap::Moved(_) => cells.swap(bottom, top + 1),
                _ => cells[bottom..].rotate_left(top + 1 - bottom),
            }
            steps += 1;
        }
        (0..12).for_each(|index| self.field[11 - index][column] = cells[index]);
    }
}

/// Each cap, the most that a designed board needs of it, and the limit up to which it shows.
fn caps() -> Vec<(Cap, usize, usize)> {
    let in_column = |at| {
        [
            (Cap::Passes(at), 11, 10),
            (Cap::Moved(at), 11, if at % 5 == 0 { 9 } else { 10 }),
            (Cap::Holes(at), 12, 10),
            (Cap::Gaps(at), 6, 5),
        ]
    };
    // One puyo too few goes unnoticed unless four others are there to show it.
    let in_round =
        [(Cap::Rounds, 18, 17), (Cap::GroupsInRound, 18, 17), (Cap::PuyosInRound, 72, 68)];
    let in_group =
        [(Cap::GroupFound, 72, 67), (Cap::GroupErased, 72, 68), (Cap::Recursion, 72, 59)];
    // The extremes of these three are not known. These are what a search found in every style.
    let in_search = [(Cap::Distance, 40, 39), (Cap::Queue, 11, 7), (Cap::Stack, 32, 23)];
    (0..6).flat_map(in_column).chain(in_round).chain(in_group).chain(in_search).collect()
}

#[test]
fn every_cap_is_reached_and_changes_a_count() {
    let (suite, mut mutants, mut gaps) = (judge::suite(0, 0), 0, Vec::new());
    let answers: Vec<_> = suite.iter().map(Case::answer).collect();
    for style in Style::all() {
        let fields: Vec<_> = suite.iter().map(|case| style.field(case)).collect();
        for (cap, extreme, highest) in caps() {
            let is_in_column =
                matches!(cap, Cap::Passes(_) | Cap::Moved(_) | Cap::Holes(_) | Cap::Gaps(_));
            if is_in_column && style != Style::all().next().unwrap() {
                continue;
            }
            let mut boards = Vec::new();
            for (&field, &answer) in fields.iter().zip(&answers) {
                let (count, peak) = Mutant::run(cap, ANY, style, field);
                assert_eq!(count, answer);
                boards.push((peak, field, answer));
            }
            boards.sort_by_key(|&(peak, ..)| peak);
            // A program that crashes beyond its cap is caught by the board that needs the most.
            let reached = boards[boards.len() - 1].0;
            let is_caught = |&limit: &usize| {
                let mut beyond = boards.iter().filter(|&&(peak, ..)| peak > limit);
                beyond.any(|&(_, field, answer)| Mutant::run(cap, limit, style, field).0 != answer)
            };
            let missed: Vec<_> = (1..=highest).filter(|limit| !is_caught(limit)).collect();
            if reached < extreme || !missed.is_empty() {
                gaps.push(format!("{cap:?} in {style:?}: reaches {reached}, misses {missed:?}"));
            }
            mutants += highest;
        }
    }
    assert!(gaps.is_empty(), "{gaps:#?}");
    eprintln!("{mutants} capped mutants");
}

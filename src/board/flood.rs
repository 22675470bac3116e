//! Finding groups, by each of the three classic flood fills.

use std::collections::VecDeque;

use super::Board;
use crate::rules::{Cell, Color, Spot};

/// A way to walk a group. All three find the same cells, in a different order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FloodFill {
    /// Breadth first, with a queue.
    #[default]
    Bfs,
    /// Depth first, by recursion.
    Dfs,
    /// Depth first, with an explicit stack.
    Stack,
}

/// Puyos of one colour that are joined up, down, left or right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Group {
    color: Color,
    cells: Vec<Spot>,
}

impl Group {
    /// The group's colour.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Where its puyos are: column by column, from the floor.
    pub fn cells(&self) -> &[Spot] {
        &self.cells
    }
}

impl Board {
    /// Every group in the visible rows, whatever its size.
    pub fn groups(&self, method: FloodFill) -> Vec<Group> {
        // Puyos are lifted off a copy as they are found, so none is counted twice.
        let mut unvisited = self.clone();
        let mut groups = Vec::new();
        for start in self.size.spots().filter(|&spot| self.size.is_visible(spot)) {
            let Some(color) = unvisited[start].color() else { continue };
            let mut fill = Fill { unvisited: &mut unvisited, color, cells: Vec::new() };
            match method {
                FloodFill::Bfs => fill.with_queue(start),
                FloodFill::Dfs => fill.by_recursion(start),
                FloodFill::Stack => fill.with_stack(start),
            }
            fill.cells.sort_unstable();
            groups.push(Group { color, cells: fill.cells });
        }
        groups
    }
}

/// One group being collected.
struct Fill<'a> {
    unvisited: &'a mut Board,
    color: Color,
    cells: Vec<Spot>,
}

impl Fill<'_> {
    /// Adds `spot` to the group, if it has the group's colour and is not in it yet.
    fn claim(&mut self, spot: Spot) -> bool {
        let joins = self.unvisited[spot] == Cell::Color(self.color);
        if joins {
            self.unvisited[spot] = Cell::Empty;
            self.cells.push(spot);
        }
        joins
    }

    /// The oldest waiting cell goes next, so the group grows in rings.
    fn with_queue(&mut self, start: Spot) {
        let mut queue = VecDeque::from([start]);
        while let Some(spot) = queue.pop_front() {
            if self.claim(spot) {
                queue.extend(self.unvisited.size.neighbors(spot));
            }
        }
    }

    /// The newest waiting cell goes next, so each branch is followed to its end.
    fn with_stack(&mut self, start: Spot) {
        let mut stack = vec![start];
        while let Some(spot) = stack.pop() {
            if self.claim(spot) {
                stack.extend(self.unvisited.size.neighbors(spot));
            }
        }
    }

    /// The same, with the call stack as the stack. The limit on a board's size bounds its depth.
    fn by_recursion(&mut self, spot: Spot) {
        if self.claim(spot) {
            for neighbor in self.unvisited.size.neighbors(spot) {
                self.by_recursion(neighbor);
            }
        }
    }
}

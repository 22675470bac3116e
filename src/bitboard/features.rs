//! What a bot asks of a board: its cells, its groups, and what would set off a chain.

use super::kernel::Planes;
use super::lanes::{Baseline, Cells, Lanes};
use super::{Backend, Bitboard, CODES, CellSet, Job, color_code};
use crate::rules::{COLUMNS, Cell, Color, MoveSet, Pair};

impl Bitboard {
    /// The places that hold anything.
    #[inline]
    pub fn filled(&self) -> CellSet {
        CellSet(self.occupied())
    }

    /// The places that hold this colour, or this kind of cell.
    ///
    /// ```
    /// use puyochain::{Bitboard, Cell, Color};
    ///
    /// let board: Bitboard = "RROB..".parse()?;
    /// assert_eq!(board.cells(Color::Red).len(), 2);
    /// assert_eq!(board.cells(Cell::Nuisance).len(), 1);
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    #[inline]
    pub fn cells(&self, kind: impl Into<Cell>) -> CellSet {
        let code = match kind.into() {
            Cell::Color(color) => Some(color_code(color)),
            other => CODES.iter().position(|&known| known == other),
        };
        let Some(code) = code else { return CellSet::NONE };
        let agrees = |plane: usize| match code >> plane & 1 {
            1 => CellSet(self.planes[plane]),
            _ => !CellSet(self.planes[plane]),
        };
        agrees(0) & agrees(1) & agrees(2)
    }

    /// Every group in the visible rows, whatever its size, colour by colour.
    ///
    /// ```
    /// use puyochain::{Bitboard, Color};
    ///
    /// let board: Bitboard = "R.....\nRRBR..".parse()?;
    /// let sizes: Vec<_> = board.groups().map(|(color, cells)| (color, cells.len())).collect();
    /// assert_eq!(sizes, [(Color::Red, 3), (Color::Red, 1), (Color::Blue, 1)]);
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    #[inline]
    pub fn groups(&self) -> impl Iterator<Item = (Color, CellSet)> + use<> {
        let board = *self;
        Color::ALL.into_iter().flat_map(move |color| {
            let mut unvisited = board.cells(color) & CellSet::VISIBLE;
            std::iter::from_fn(move || Some((color, take_group(&mut unvisited)?)))
        })
    }

    /// For each column, whether something would pop if one puyo of `color` were dropped there.
    ///
    /// ```
    /// use puyochain::{Bitboard, Color};
    ///
    /// let board: Bitboard = "B.....\nRRR...".parse()?;
    /// assert_eq!(board.triggering_columns(Color::Red), [false, true, true, true, false, false]);
    /// # Ok::<(), puyochain::notation::ReadError>(())
    /// ```
    #[inline]
    pub fn triggering_columns(&self, color: Color) -> [bool; COLUMNS] {
        match Backend::best().run(Triggers(self, color)) {
            Some(columns) => std::array::from_fn(|column| columns >> column & 1 == 1),
            None => std::array::from_fn(|column| {
                self.pops_after(|board| board.drop_color(column, color))
            }),
        }
    }

    /// The moves by which `pair` would pop something, whether or not it can reach them.
    ///
    /// ```
    /// use puyochain::Bitboard;
    ///
    /// let board: Bitboard = "B.....\nRR....".parse()?;
    /// let firing = board.triggering_moves("RR".parse()?) & board.moves();
    /// assert!(firing.contains("3R".parse()?));
    /// assert!(board.triggering_moves("RB".parse()?).is_empty());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn triggering_moves(&self, pair: Pair) -> MoveSet {
        Backend::best().run(Triggers(self, pair)).unwrap_or_else(|| {
            let pops = |&placement: &_| self.pops_after(|board| board.place(pair, placement));
            MoveSet::ALL.filter(pops).collect()
        })
    }

    fn pops_after(mut self, change: impl FnOnce(&mut Bitboard)) -> bool {
        change(&mut self);
        self.pops()
    }

    /// Whether there is a group of four.
    #[inline(always)]
    pub(crate) fn pops(&self) -> bool {
        Planes::<Baseline>::load(self).pops()
    }

    /// With puyos of `color` in `cells`, which must be empty.
    #[inline(always)]
    pub(crate) fn painted(&self, cells: CellSet, color: Color) -> Bitboard {
        Planes::<Baseline>::load(self).with(Cells::new(cells.0), color_code(color)).store()
    }
}

/// Takes out of `cells` the group that their first one is in.
#[inline]
fn take_group(cells: &mut CellSet) -> Option<CellSet> {
    let mut group = CellSet::only(cells.next()?);
    loop {
        let joined = group.neighbors() & *cells;
        if joined.is_empty() {
            return Some(group);
        }
        (group, *cells) = (group | joined, *cells - joined);
    }
}

/// The triggers of a colour or a pair, read off the groups' sizes. That gives `None` on a board
/// where a puyo floats or a group pops already, and then each drop has to be tried.
struct Triggers<'a, T>(&'a Bitboard, T);

impl<T> Triggers<'_, T> {
    #[inline(always)]
    fn quiet_planes<L: Lanes>(&self) -> Option<Planes<L>> {
        let planes = Planes::load(self.0);
        (self.0.is_settled() && !planes.pops()).then_some(planes)
    }
}

impl Job for Triggers<'_, Color> {
    type Output = Option<u32>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<u32> {
        Some(self.quiet_planes::<L>()?.triggering_columns(self.1))
    }
}

impl Job for Triggers<'_, Pair> {
    type Output = Option<MoveSet>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<MoveSet> {
        Some(self.quiet_planes::<L>()?.triggers(self.1))
    }
}

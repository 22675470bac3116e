//! Every way to add a given number of puyos: quiet drops from left to right, then one trigger.
//!
//! The order of quiet drops in different columns makes no difference, so each board is met once.
//! A board that already pops needs no trigger, and takes any drops from left to right.

use std::cmp::Reverse;
use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::bitboard::kernel::Planes;
use crate::bitboard::lanes::Lanes;
use crate::bitboard::{Backend, Job};
use crate::rules::{COLUMNS, DEATH, ROWS};
use crate::search::field::Field;
use crate::search::tasks::{OnProgress, Tasks, lock};
use crate::{Bitboard, Board, Color, FloodFill, Options, batch};

/// A set of drops: a bit for each column, for each colour in turn.
type Drops = u32;

const DROPS: usize = COLUMNS * Color::ALL.len();
/// Times a set of columns, those columns in every colour.
const EVERY_COLOR: Drops = ((1 << DROPS) - 1) / ((1 << COLUMNS) - 1);

fn column_and_color(drop: u8) -> (usize, Color) {
    (usize::from(drop) % COLUMNS, Color::ALL[usize::from(drop) / COLUMNS])
}

pub(super) struct Best {
    pub chain: usize,
    pub score: u32,
    pub drops: Vec<(usize, Color)>,
}

/// What extending needs of an engine beyond a [`Field`].
trait Extendable: Field {
    type Stored;
    /// The boards gathered before they are run, and progress is reported.
    const BATCH: usize;

    /// The drops that set off a chain on this quiet board.
    fn triggers(&self) -> Drops;
    fn stored(self) -> Self::Stored;
    fn chain_lens(boards: &[Self::Stored]) -> Vec<u8>;
    fn score(board: &Self::Stored) -> u32;
}

impl<L: Lanes> Extendable for Planes<L> {
    type Stored = Bitboard;
    const BATCH: usize = 8192;

    inlined! {
        fn stored(self) -> Bitboard = self.store();
        fn chain_lens(boards: &[Bitboard]) -> Vec<u8> = batch::chain_lens(boards);
        fn score(board: &Bitboard) -> u32 = { *board }.fire_scored().score;
    }

    #[inline(always)]
    fn triggers(&self) -> Drops {
        let mut triggers = 0;
        for color in Color::ALL {
            triggers |= self.triggering_columns(color) << (COLUMNS * color as usize);
        }
        triggers
    }
}

impl Extendable for Board {
    type Stored = Board;
    const BATCH: usize = 512;

    inlined! {
        fn stored(self) -> Board = self;
        fn chain_lens(boards: &[Board]) -> Vec<u8> = boards.iter().map(|board| board.chain().len() as u8).collect();
        fn score(board: &Board) -> u32 = board.chain().score();
    }

    fn triggers(&self) -> Drops {
        let (groups, mut triggers) = (self.groups(FloodFill::default()), 0);
        for drop in 0..DROPS as u8 {
            let (column, color) = column_and_color(drop);
            let spot = crate::Spot::new(column, self.height(column));
            let touches = |group: &&crate::Group| {
                self.size().neighbors(spot).any(|cell| group.cells().contains(&cell))
            };
            let joined = groups.iter().filter(|group| group.color() == color).filter(touches);
            let size = 1 + joined.map(|group| group.cells().len()).sum::<usize>();
            triggers |=
                Drops::from(self.size().is_visible(spot) && size >= Options::default().pop) << drop;
        }
        triggers
    }
}

struct Search<'a> {
    puyos: usize,
    to_beat: usize,
    already_pops: bool,
    /// The first so many drops number the tasks.
    task_depth: usize,
    tasks: Tasks<'a>,
    best: Mutex<Option<Best>>,
}

/// The best chain longer than `to_beat` that exactly `puyos` drops fire, and whether the search ran
/// to its end.
pub(super) fn best_with(
    board: &Board,
    puyos: usize,
    to_beat: usize,
    on_progress: OnProgress<'_>,
) -> (Option<Best>, bool) {
    let task_depth = puyos.saturating_sub(3).min(3);
    let tasks = Tasks::new(DROPS.pow(task_depth as u32), on_progress);
    let already_pops = !board.chain().is_empty();
    let search = Search { puyos, to_beat, already_pops, task_depth, tasks, best: Mutex::new(None) };
    let fast_start = Bitboard::try_from(board);
    search.tasks.share(|| match &fast_start {
        Ok(start) => Backend::best().run(FastWorker(&search, start)),
        Err(_) => _ = search.work(board.clone()),
    });
    (lock(&search.best).take(), !search.tasks.is_stopped())
}

struct FastWorker<'a, 'b>(&'a Search<'b>, &'a Bitboard);

impl Job for FastWorker<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self) {
        let _ = self.0.work(Planes::<L>::load(self.1));
    }
}

/// Boards that wait for the batch engine.
struct Pending<F: Extendable> {
    boards: Vec<F::Stored>,
    /// For each board, its last drop and where the others start in `paths`.
    labels: Vec<(u8, u32)>,
    paths: Vec<u8>,
}

impl Search<'_> {
    #[inline(always)]
    fn work<F: Extendable>(&self, start: F) -> ControlFlow<()> {
        let mut pending =
            Pending::<F> { boards: Vec::new(), labels: Vec::new(), paths: Vec::new() };
        let (mut stack, mut path) = (Vec::<(F, Drops)>::new(), Vec::<u8>::new());
        let mut effort = 0;
        while let Some(task) = self.tasks.take() {
            let mut entered = Some(start.clone());
            path.clear();
            loop {
                if let Some(field) = entered.take() {
                    let triggers = if self.already_pops { 0 } else { field.triggers() };
                    if path.len() + 1 < self.puyos {
                        let quiet = self.allowed(task, &field, &path) & !triggers;
                        stack.push((field, quiet));
                        continue;
                    }
                    let mut last = if self.already_pops {
                        self.allowed(task, &field, &path)
                    } else {
                        triggers
                    };
                    let label = pending.paths.len() as u32;
                    pending.paths.extend_from_slice(&path);
                    while let Some((drop, board)) = next_drop(&field, &mut last) {
                        pending.boards.push(board.stored());
                        pending.labels.push((drop, label));
                        effort += 1;
                    }
                    effort += 1;
                    if effort >= F::BATCH {
                        effort = 0;
                        self.judge(&mut pending);
                        self.tasks.check_in()?;
                    }
                }
                let Some((field, untried)) = stack.last_mut() else { break };
                if let Some((drop, next)) = next_drop(field, untried) {
                    path.truncate(stack.len() - 1);
                    path.push(drop);
                    entered = Some(next);
                } else {
                    stack.pop();
                }
            }
        }
        self.judge(&mut pending);
        ControlFlow::Continue(())
    }

    /// The drops that may follow `path`: not to its left, and into neither the death cell nor a
    /// full column.
    #[inline(always)]
    fn allowed<F: Field>(&self, task: usize, field: &F, path: &[u8]) -> Drops {
        let mut columns = 0;
        for column in path.last().map_or(0, |&drop| column_and_color(drop).0)..COLUMNS {
            let limit = if column == DEATH.column { DEATH.row } else { ROWS };
            columns |= Drops::from(field.height(column) < limit) << column;
        }
        let in_task = match self.task_depth.checked_sub(path.len() + 1) {
            Some(later) => 1 << (task / DROPS.pow(later as u32) % DROPS),
            None => Drops::MAX,
        };
        (columns * EVERY_COLOR) & in_task
    }

    /// Runs the pending chains and keeps the best. Ties go to the lowest drops, so threads cannot
    /// change the result.
    fn judge<F: Extendable>(&self, pending: &mut Pending<F>) {
        let chains = F::chain_lens(&pending.boards);
        let longest = chains.iter().copied().max().unwrap_or(0);
        let chain = usize::from(longest);
        let needed = lock(&self.best).as_ref().map_or(self.to_beat + 1, |best| best.chain);
        if chain >= needed {
            let mut best = None;
            for index in (0..chains.len()).filter(|&index| chains[index] == longest) {
                let (trigger, start) = pending.labels[index];
                let quiet = &pending.paths[start as usize..][..self.puyos - 1];
                best =
                    best.max(Some((F::score(&pending.boards[index]), Reverse((quiet, trigger)))));
            }
            if let Some((score, Reverse((quiet, trigger)))) = best {
                let drops =
                    quiet.iter().chain([&trigger]).map(|&drop| column_and_color(drop)).collect();
                let mut kept = lock(&self.best);
                *kept = kept
                    .take()
                    .into_iter()
                    .chain([Best { chain, score, drops }])
                    .max_by_key(Best::rank);
            }
        }
        pending.boards.clear();
        pending.labels.clear();
        pending.paths.clear();
    }
}

impl Best {
    fn rank(&self) -> (usize, u32, Reverse<Vec<(Color, usize)>>) {
        (
            self.chain,
            self.score,
            Reverse(self.drops.iter().map(|&(column, color)| (color, column)).collect()),
        )
    }
}

/// Takes one drop out of `drops`, and returns it with the board that it makes.
#[inline(always)]
fn next_drop<F: Field>(field: &F, drops: &mut Drops) -> Option<(u8, F)> {
    let drop = (*drops != 0).then_some(drops.trailing_zeros() as u8)?;
    *drops &= *drops - 1;
    let ((column, color), mut next) = (column_and_color(drop), field.clone());
    next.drop_color(column, color);
    Some((drop, next))
}

//! What failing boards have in common, when no model fits.

use super::grid::{COLUMNS, Edge, POP, TOP, VISIBLE_ROWS, neighbors, spots};
use super::session::Session;
use super::{Language, Patience, Trial};
use crate::{Board, Chain, Color, Group, Round, Spot};

const LEAST_FAILURES: usize = 3;
const MOST_CLUES: usize = 3;
/// So many of the smallest failures are run again, mirrored and in other colours.
const TWINNED: usize = 3;

/// Something that is true of every failure seen. It is a place to look, not a cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clue {
    english: String,
    korean: String,
}

impl Clue {
    pub(super) fn new(english: impl Into<String>, korean: impl Into<String>) -> Clue {
        Clue { english: english.into(), korean: korean.into() }
    }

    /// The clue, as a clause that is true of each failing board.
    pub fn text(&self, language: Language) -> String {
        language.pick(&self.english, &self.korean).clone()
    }
}

type Feature = (fn(&Chain) -> bool, &'static str, &'static str);

#[rustfmt::skip]
const FEATURES: &[Feature] = &[
    (|chain| chain.is_empty(), "nothing pops", "아무것도 터지지 않습니다"),
    (|chain| !chain.is_empty(), "something pops", "터지는 그룹이 있습니다"),
    (|chain| chain.len() >= 2, "there are two rounds or more", "2연쇄 이상입니다"),
    (|chain| chain.len() >= 10, "there are ten rounds or more", "10연쇄 이상입니다"),
    (Chain::is_all_clear, "the board ends up empty", "마지막에 필드가 텅 빕니다"),
    (|chain| chain.start().is_empty(), "the board is empty", "필드가 비어 있습니다"),
    (reaches_top_row, "a column reaches the top row", "맨 윗줄까지 찬 열이 있습니다"),
    (|chain| heights(chain).all(|height| height == VISIBLE_ROWS), "the board is full", "필드가 가득 차 있습니다"),
    (|chain| heights(chain).any(|height| height == 0), "a column is empty", "빈 열이 있습니다"),
    (pops_several_groups, "several groups pop in one round", "한 연쇄에 여러 그룹이 함께 터집니다"),
    (leaves_two_gaps, "a puyo is left between two holes in a column", "한 열에서 빈칸과 빈칸 사이에 뿌요가 남습니다"),
    (|chain| chain.rounds().iter().flat_map(Round::falls).any(|fall| fall.from.row > fall.to.row + 1), "a puyo falls two cells or more", "두 칸 이상 떨어지는 뿌요가 있습니다"),
    (|chain| chain.rounds().iter().flat_map(Round::falls).any(|fall| fall.from.row == TOP), "a puyo falls from the top row", "맨 윗줄에서 떨어지는 뿌요가 있습니다"),
    (pops_large_group, "a group of five or more pops", "5개 이상인 그룹이 터집니다"),
    (|chain| groups(chain).any(|group| group.cells().len() >= 10), "a group of ten or more pops", "10개 이상인 그룹이 터집니다"),
    (|chain| groups(chain).any(branches), "a group that branches, as a T does, pops", "T자처럼 갈라지는 그룹이 터집니다"),
    (|chain| groups(chain).any(has_square), "a group that holds a 2x2 square pops", "2x2 정사각형을 포함한 그룹이 터집니다"),
    (|chain| pops_at(chain, Edge::Top), "a group in the top row pops", "맨 윗줄에 닿은 그룹이 터집니다"),
    (|chain| pops_at(chain, Edge::Floor), "a group in the bottom row pops", "맨 아랫줄에 닿은 그룹이 터집니다"),
    (|chain| chain.rounds().iter().any(|round| round.groups().len() >= 6), "six groups or more pop in one round", "한 연쇄에 여섯 그룹 이상이 터집니다"),
    (faces_across_edges, "puyos of one colour lie at opposite edges", "같은 색 뿌요가 서로 반대쪽 가장자리에 있습니다"),
];

/// Features that a board may have by chance, and lose when it is mirrored or recoloured.
#[rustfmt::skip]
const LOPSIDED: &[Feature] = &[
    (|chain| pops_at(chain, Edge::Left), "a group in the first column pops", "맨 왼쪽 열에 닿은 그룹이 터집니다"),
    (|chain| pops_at(chain, Edge::Right), "a group in the last column pops", "맨 오른쪽 열에 닿은 그룹이 터집니다"),
    (|chain| pops(chain, Color::Red), "a red group (R) pops", "빨강(R) 그룹이 터집니다"),
    (|chain| pops(chain, Color::Green), "a green group (G) pops", "초록(G) 그룹이 터집니다"),
    (|chain| pops(chain, Color::Blue), "a blue group (B) pops", "파랑(B) 그룹이 터집니다"),
    (|chain| pops(chain, Color::Yellow), "a yellow group (Y) pops", "노랑(Y) 그룹이 터집니다"),
    (|chain| pops(chain, Color::Purple), "a purple group (P) pops", "보라(P) 그룹이 터집니다"),
];

/// The features of all failing boards that a third or more of the others lack, rarest first.
pub fn find<E: Send>(session: &mut Session<E>) -> Result<Vec<Clue>, E> {
    let mut smallest: Vec<_> = session.failures().map(Trial::case).collect();
    smallest.sort_by_cached_key(|case| case.puyos());
    let twins: Vec<_> = smallest.iter().take(TWINNED).flat_map(|case| case.twins()).collect();
    session.run_until(&twins, Patience::Brief, Trial::was_stopped)?;

    let (failures, passes): (Vec<_>, Vec<_>) =
        session.trials().iter().partition(|trial| trial.miscounts());
    if failures.len() < LEAST_FAILURES {
        return Ok(Vec::new());
    }
    let chains = |trials: &[&Trial]| {
        trials.iter().map(|trial| trial.case.board().chain()).collect::<Vec<_>>()
    };
    let (passed, failed) = (chains(&passes), chains(&failures));
    // A side or a colour is blamed only if a failure goes away with it.
    let cured: Vec<_> =
        passes.iter().copied().filter(|trial| twins.contains(&trial.case)).collect();
    let cured = chains(&cured);
    let features =
        FEATURES.iter().chain(LOPSIDED.iter().filter(|(holds, ..)| !cured.iter().all(holds)));
    let mut shared: Vec<_> = (features.filter(|(holds, ..)| failed.iter().all(holds)))
        .map(|&(holds, english, korean)| {
            (passed.iter().filter(|chain| holds(chain)).count(), Clue::new(english, korean))
        })
        .filter(|&(count, _)| 3 * count < 2 * passed.len())
        .collect();
    shared.sort_by_key(|&(count, _)| count);
    Ok(shared
        .into_iter()
        .take(MOST_CLUES)
        .map(|(_, clue)| clue)
        .chain(direction(&failures))
        .collect())
}

fn direction(failures: &[&Trial]) -> Option<Clue> {
    let errors =
        failures.iter().map(|trial| Some(trial.number()?.cmp(&(trial.case.answer() as i64))));
    let errors: Vec<_> = errors.collect::<Option<_>>()?;
    if errors.iter().all(|error| error.is_lt()) {
        Some(Clue::new("the program's answer is too small", "프로그램의 답이 정답보다 작습니다"))
    } else if errors.iter().all(|error| error.is_gt()) {
        Some(Clue::new("the program's answer is too large", "프로그램의 답이 정답보다 큽니다"))
    } else {
        None
    }
}

fn heights(chain: &Chain) -> impl Iterator<Item = usize> {
    (0..COLUMNS).map(|column| chain.start().height(column))
}

fn groups(chain: &Chain) -> impl Iterator<Item = &Group> {
    chain.rounds().iter().flat_map(Round::groups)
}

fn pops(chain: &Chain, color: Color) -> bool {
    groups(chain).any(|group| group.color() == color)
}

fn pops_at(chain: &Chain, edge: Edge) -> bool {
    groups(chain).flat_map(Group::cells).any(|&spot| edge.holds(spot))
}

fn faces_across_edges(chain: &Chain) -> bool {
    let faces = |board: &Board, edge: Edge| {
        let mut rim = spots().filter(|&spot| edge.holds(spot) && !board[spot].is_empty());
        rim.any(|spot| board[spot] == board[edge.opposite().facing(spot)])
    };
    let mut boards = chain.rounds().iter().map(Round::before).chain([chain.end()]);
    boards.any(|board| faces(board, Edge::Top) || faces(board, Edge::Left))
}

fn branches(group: &Group) -> bool {
    group
        .cells()
        .iter()
        .any(|&spot| neighbors(spot).filter(|next| group.cells().contains(next)).count() >= 3)
}

fn has_square(group: &Group) -> bool {
    let holds = |column, row| group.cells().contains(&Spot::new(column, row));
    let is_corner = |&Spot { column, row }| {
        holds(column + 1, row) && holds(column, row + 1) && holds(column + 1, row + 1)
    };
    group.cells().iter().any(is_corner)
}

pub fn reaches_top_row(chain: &Chain) -> bool {
    heights(chain).any(|height| height == VISIBLE_ROWS)
}

pub fn pops_several_groups(chain: &Chain) -> bool {
    chain.rounds().iter().any(|round| round.groups().len() > 1)
}

pub fn pops_large_group(chain: &Chain) -> bool {
    groups(chain).any(|group| group.cells().len() > POP)
}

/// Whether a puyo that falls has a popped cell above it as well.
pub fn leaves_two_gaps(chain: &Chain) -> bool {
    let is_under = |from: Spot, hole: &Spot| hole.column == from.column && hole.row > from.row;
    chain.rounds().iter().any(|round| {
        let holes = || round.groups().iter().flat_map(Group::cells);
        round.falls().iter().any(|fall| holes().any(|hole| is_under(fall.from, hole)))
    })
}

//! The boards that a program is tested on.
//!
//! The designed ones take a long search to make, so they are kept in files, which
//! `cargo xtask suite` writes.

use std::sync::LazyLock;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Case;
use super::grid::{Grid, spots};
use super::session::distinct;
use crate::search::generate::{Kind, Recipe};
use crate::{Bitboard, Color};

/// One board a line: its rows, top first, and then a comment.
const BOARDS: &str = include_str!("boards.txt");
const EXTREMES: &str = include_str!("extremes.txt");

/// The designed boards, the most telling first, and then `random` boards that depend on `seed`.
///
/// ```
/// let suite = puyochain::judge::suite(0, 100);
/// assert!(suite.iter().any(|case| case.answer() == 18));
/// ```
pub fn suite(seed: u64, random: usize) -> Vec<Case> {
    distinct(designed().iter().copied().chain(random_cases(seed, random))).collect()
}

pub fn designed() -> &'static [Case] {
    static DESIGNED: LazyLock<Vec<Case>> =
        LazyLock::new(|| [read(BOARDS), read(EXTREMES)].concat());
    &DESIGNED
}

fn read(file: &str) -> Vec<Case> {
    let case = |line: &str| {
        let rows: Vec<_> =
            line.split(' ').take_while(|&word| word != "#").map(str::as_bytes).collect();
        let mut grid = Grid::default();
        for spot in spots().filter(|spot| spot.row < rows.len()) {
            grid[spot] = Color::from_letter(rows[rows.len() - 1 - spot.row][spot.column].into());
        }
        Case::settled(grid)
    };
    file.lines().map(case).collect()
}

/// Most random boards do little, so most of these are the longest chain among several draws.
fn random_cases(seed: u64, count: usize) -> impl Iterator<Item = Case> {
    const MIX: [(Kind, usize, usize); 8] = [
        (Kind::Full, 4, 16),
        (Kind::Random, 3, 16),
        (Kind::Full, 5, 16),
        (Kind::Random, 4, 16),
        (Kind::Full, 3, 8),
        (Kind::Random, 5, 1),
        (Kind::Full, 4, 1),
        (Kind::Random, 4, 4),
    ];
    let mut seeds = Pcg64Mcg::seed_from_u64(seed);
    let mut sources = MIX.map(|(kind, colors, draws)| {
        let recipe = Recipe { colors, seed: seeds.random(), ..Recipe::new(kind) };
        (
            recipe
                .boards(count.div_ceil(MIX.len()).saturating_mul(draws))
                .into_iter()
                .flatten()
                .flatten(),
            draws,
        )
    });
    (0..MIX.len()).cycle().take(count).map_while(move |turn| {
        let (boards, draws) = &mut sources[turn];
        boards
            .take(*draws)
            .max_by_key(Bitboard::chain_len)
            .map(|board| Case::settled(Grid::of(&board)))
    })
}

#[test]
fn the_boards_are_legal_as_written_and_distinct() {
    let cases = designed();
    for (line, case) in BOARDS.lines().chain(EXTREMES.lines()).zip(cases) {
        assert!(line.starts_with(&case.to_string().replace('\n', " ")), "{line}");
    }
    assert_eq!(suite(0, 0), cases);
}

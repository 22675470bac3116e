//! A solver with no tricks, on the plain engine, and seeded boards for it.

use puyochain::*;
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

pub fn words(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// One way of playing some pairs: the rounds of each pair's chain, and the board after the last.
pub struct Line {
    moves: Vec<Move>,
    chains: Vec<Chain>,
}

/// Every playable sequence of moves, in order, with no pruning and no regard for the goal.
pub fn all_lines(board: &Board, steps: &[Step]) -> Vec<Line> {
    let mut lines = Vec::new();
    extend_lines(board, steps, &Line { moves: Vec::new(), chains: Vec::new() }, &mut lines);
    lines
}

fn extend_lines(board: &Board, steps: &[Step], line: &Line, lines: &mut Vec<Line>) {
    let mut board = board.clone();
    match steps.first() {
        None => {}
        Some(&Step::Pair(pair, fixed)) => {
            let is_distinct = |placement: Move| {
                pair.axis != pair.child || matches!(placement.side(), Side::Up | Side::Right)
            };
            for placement in board.moves().filter(|&placement| {
                fixed.map_or(is_distinct(placement), |fixed| fixed == placement)
            }) {
                let position =
                    Position::new(board.clone(), vec![Step::Pair(pair, Some(placement))], None)
                        .unwrap();
                let chain = position.play(Options::default()).unwrap().turns()[0].chain().clone();
                let longer = || Line {
                    moves: [&line.moves[..], &[placement]].concat(),
                    chains: [&line.chains[..], std::slice::from_ref(&chain)].concat(),
                };
                lines.push(longer());
                extend_lines(chain.end(), &steps[1..], &longer(), lines);
            }
        }
        Some(Step::Drop(counts)) => {
            for (column, &count) in counts.iter().enumerate() {
                (0..count).for_each(|_| _ = board.drop_cell(column, Cell::Nuisance));
            }
            extend_lines(&board, &steps[1..], line, lines);
        }
    }
}

fn is_selected(of: Selector, cell: Cell) -> bool {
    let letters = match of {
        Selector::All => "RGBYPOH$S".to_owned(),
        Selector::Colored => "RGBYP".to_owned(),
        Selector::Nuisance => "OH$S".to_owned(),
        Selector::Color(color) => color.letter().to_string(),
        _ => unreachable!(),
    };
    letters.contains(cell.letter())
}

/// The values that a measure takes on a line, of which one must fit. It shares no code with the
/// library's goals.
pub fn values(measure: Measure, line: &Line) -> Vec<usize> {
    let (last, all) =
        (line.chains.last().unwrap().rounds(), line.chains.iter().flat_map(Chain::rounds));
    let held = |board: &Board, of| {
        board.size().spots().filter(|&spot| is_selected(of, board[spot])).count()
    };
    let removed = |round: &Round, of| held(round.before(), of) - held(round.after(), of);
    let pops = |round: &Round, color| round.groups().iter().any(|group| group.color() == color);
    let sizes = |round: &Round, of| -> Vec<usize> {
        round
            .groups()
            .iter()
            .filter(|group| is_selected(of, group.color().into()))
            .map(|group| group.cells().len())
            .collect()
    };
    match measure {
        Measure::Chain => vec![last.len()],
        Measure::Colors => last
            .iter()
            .map(|round| Color::ALL.iter().filter(|&&color| pops(round, color)).count())
            .collect(),
        Measure::Count(of) => last.iter().map(|round| removed(round, of)).collect(),
        Measure::Places(of) => last.iter().map(|round| sizes(round, of).len()).collect(),
        Measure::Connected(of) => last.iter().flat_map(|round| sizes(round, of)).collect(),
        Measure::TotalColors => {
            vec![
                Color::ALL
                    .iter()
                    .filter(|&&color| all.clone().any(|round| pops(round, color)))
                    .count(),
            ]
        }
        Measure::TotalCount(of) => vec![all.map(|round| removed(round, of)).sum()],
        _ => unreachable!(),
    }
}

pub fn naive_solutions(lines: &[Line], goal: Goal) -> Vec<String> {
    let mut found: Vec<&[Move]> = Vec::new();
    for line in lines {
        let end = line.chains.last().unwrap().end();
        let fits = |target: Target, value| {
            value == target.n as usize
                || target.comparison == Comparison::AtLeast && value > target.n as usize
        };
        let is_reached = goal.target().is_none_or(|target| {
            values(target.measure, line).into_iter().any(|value| fits(target, value))
        });
        let is_clear = goal
            .clear()
            .is_none_or(|of| end.size().spots().all(|spot| !is_selected(of, end[spot])));
        if is_reached
            && is_clear
            && !found.last().is_some_and(|earlier| line.moves.starts_with(earlier))
        {
            found.push(&line.moves);
        }
    }
    found.into_iter().map(words).collect()
}

/// A settled board in three colours, low or nearly full, with some of `extras`.
pub fn random_board(rng: &mut Pcg64Mcg, extras: &[Cell], is_quiet: bool) -> Board {
    let heights = [0..3, 1..5, 9..14][rng.random_range(0..3)].clone();
    let mut board = Board::default();
    for column in 0..6 {
        let height = rng.random_range(heights.clone()).min(if column == 2 { 11 } else { 13 });
        while board.height(column) < height {
            let extra = extras.get(rng.random_range(0..extras.len() * 5 + 1)).copied();
            let spot = board
                .drop_cell(column, extra.unwrap_or(Color::ALL[rng.random_range(0..3)].into()))
                .unwrap();
            if is_quiet && !board.chain().is_empty() {
                board[spot] = Color::Yellow.into();
                if !board.chain().is_empty() {
                    board[spot] = Cell::Nuisance;
                }
            }
        }
    }
    board
}

pub const EXTRAS: [&[Cell]; 4] = [
    &[],
    &[Cell::Nuisance, Cell::Hard],
    &[Cell::Point, Cell::Sun],
    &[Cell::Iron, Cell::Wall, Cell::Hard],
];

pub fn naive_solve(puzzle: &Position) -> Vec<String> {
    naive_solutions(&all_lines(puzzle.board(), puzzle.steps()), puzzle.goal().unwrap())
}

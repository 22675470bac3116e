//! The solver and the extender against naive ones on the plain engine.

mod common;

use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use common::board;
use puyochain::search::extend::{ExtendError, extend};
use puyochain::search::solve::{SolveError, SolveOptions, solve};
use puyochain::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

fn words(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

fn solutions_with(puzzle: &Position, options: SolveOptions) -> Vec<String> {
    let mut found = Vec::new();
    let keep = |moves: &[Move]| {
        found.push(words(moves));
        Continue(())
    };
    let solved = solve(puzzle, options, keep, |_| Continue(())).unwrap();
    assert_eq!((solved.count, solved.is_complete), (found.len() as u64, true));
    found
}

fn solutions(puzzle: &str) -> Vec<String> {
    solutions_with(&puzzle.parse().unwrap(), SolveOptions::default())
}

/// One way of playing some pairs: the rounds of each pair's chain, and the board after the last.
struct Line {
    moves: Vec<Move>,
    chains: Vec<Chain>,
}

/// Every playable sequence of moves, in order, with no pruning and no regard for the goal.
fn all_lines(board: &Board, steps: &[Step], line: &Line, lines: &mut Vec<Line>) {
    let mut board = board.clone();
    match steps.first() {
        None => {}
        Some(&Step::Pair(pair, fixed)) => {
            let is_distinct =
                |placement: Move| pair.axis != pair.child || matches!(placement.side(), Side::Up | Side::Right);
            for placement in board
                .reachable_moves()
                .filter(|&placement| fixed.map_or(is_distinct(placement), |fixed| fixed == placement))
            {
                let position = Position::new(board.clone(), vec![Step::Pair(pair, Some(placement))], None).unwrap();
                let chain = position.play(Options::default()).unwrap().turns()[0].chain().clone();
                let longer = || Line {
                    moves: [&line.moves[..], &[placement]].concat(),
                    chains: [&line.chains[..], std::slice::from_ref(&chain)].concat(),
                };
                lines.push(longer());
                all_lines(chain.end(), &steps[1..], &longer(), lines);
            }
        }
        Some(Step::Drop(counts)) => {
            for (column, &count) in counts.iter().enumerate() {
                (0..count).for_each(|_| _ = board.drop_cell(column, Cell::Nuisance));
            }
            all_lines(&board, &steps[1..], line, lines);
        }
        Some(_) => unreachable!(),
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

/// The values that a measure takes on a line, of which one must fit. It shares no code with the library's goals.
fn values(measure: Measure, line: &Line) -> Vec<usize> {
    let (last, all) = (line.chains.last().unwrap().rounds(), line.chains.iter().flat_map(Chain::rounds));
    let held = |board: &Board, of| board.size().spots().filter(|&spot| is_selected(of, board[spot])).count();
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
        Measure::Colors => {
            last.iter().map(|round| Color::ALL.iter().filter(|&&color| pops(round, color)).count()).collect()
        }
        Measure::Count(of) => last.iter().map(|round| removed(round, of)).collect(),
        Measure::Places(of) => last.iter().map(|round| sizes(round, of).len()).collect(),
        Measure::Connected(of) => last.iter().flat_map(|round| sizes(round, of)).collect(),
        Measure::TotalColors => {
            vec![Color::ALL.iter().filter(|&&color| all.clone().any(|round| pops(round, color))).count()]
        }
        Measure::TotalCount(of) => vec![all.map(|round| removed(round, of)).sum()],
        _ => unreachable!(),
    }
}

fn naive_solutions(lines: &[Line], goal: Goal) -> Vec<String> {
    let mut found: Vec<&[Move]> = Vec::new();
    for line in lines {
        let end = line.chains.last().unwrap().end();
        let fits = |target: Target, value| {
            value == target.n as usize || target.comparison == Comparison::AtLeast && value > target.n as usize
        };
        let is_reached = goal
            .target()
            .is_none_or(|target| values(target.measure, line).into_iter().any(|value| fits(target, value)));
        let is_clear = goal.clear().is_none_or(|of| end.size().spots().all(|spot| !is_selected(of, end[spot])));
        if is_reached && is_clear && !found.last().is_some_and(|earlier| line.moves.starts_with(earlier)) {
            found.push(&line.moves);
        }
    }
    found.into_iter().map(words).collect()
}

/// A settled board in three colours, low or nearly full, with some of `extras`.
fn random_board(rng: &mut Pcg64Mcg, extras: &[Cell], is_quiet: bool) -> Board {
    let heights = [0..3, 1..5, 9..14][rng.random_range(0..3)].clone();
    let mut board = Board::default();
    for column in 0..6 {
        let height = rng.random_range(heights.clone()).min(if column == 2 { 11 } else { 13 });
        while board.height(column) < height {
            let extra = extras.get(rng.random_range(0..extras.len() * 5 + 1)).copied();
            let spot = board.drop_cell(column, extra.unwrap_or(Color::ALL[rng.random_range(0..3)].into())).unwrap();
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

const EXTRAS: [&[Cell]; 4] =
    [&[], &[Cell::Nuisance, Cell::Hard], &[Cell::Point, Cell::Sun], &[Cell::Iron, Cell::Wall, Cell::Hard]];

#[test]
fn the_solver_agrees_with_a_naive_one_for_every_kind_of_goal() {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let mut solved_kinds = std::collections::HashSet::new();
    for case in 0..24 {
        let board = random_board(&mut rng, EXTRAS[case % 4], case % 5 != 0);
        // Long queues have fixed moves, so that the naive search stays small.
        let (pairs, free) = [(1, 1), (2, 2), (2, 2), (3, 2), (5, 2), (3, 3)][case / 4];
        let mut steps = Vec::new();
        for index in 0..pairs {
            let axis = Color::ALL[rng.random_range(0..3)];
            let pair = Pair::new(axis, if free == 3 && index < 2 { axis } else { Color::ALL[rng.random_range(0..3)] });
            let is_free = (index + case) % pairs < free;
            steps.push(Step::Pair(pair, (!is_free).then(|| Move::ALL[rng.random_range(0..22)])));
            if rng.random_ratio(1, 5) {
                steps.push(Step::Drop(std::array::from_fn(|_| rng.random_range(0..2))));
            }
        }
        let mut lines = Vec::new();
        all_lines(&board, &steps, &Line { moves: Vec::new(), chains: Vec::new() }, &mut lines);

        let selectors = [Selector::All, Selector::Colored, Selector::Color(Color::Red), Selector::Nuisance];
        let (of, groups_of) = (selectors[rng.random_range(0..4)], selectors[rng.random_range(0..3)]);
        let mut goals: Vec<_> = selectors.iter().map(|&of| Goal::new(None, Some(of)).unwrap()).collect();
        let measures = [Measure::Colors, Measure::Count(of), Measure::Places(groups_of), Measure::Connected(groups_of)];
        for measure in measures.into_iter().chain([Measure::Chain, Measure::TotalColors, Measure::TotalCount(of)]) {
            // The highest value that can be reached tests the bounds; any other, the early finishes.
            let reached: Vec<_> = lines.iter().flat_map(|line| values(measure, line)).chain([0]).collect();
            for n in [reached[rng.random_range(0..reached.len())], *reached.iter().max().unwrap()] {
                for comparison in [Comparison::Exactly, Comparison::AtLeast] {
                    let target = Some(Target::new(measure, comparison, n as u16));
                    goals.extend(Goal::new(target, None));
                    goals.extend(Goal::new(target, Some(of)).filter(|_| measure == Measure::Chain));
                }
            }
        }
        for goal in goals {
            let puzzle = Position::new(board.clone(), steps.clone(), Some(goal)).unwrap();
            let expected = naive_solutions(&lines, goal);
            assert_eq!(solutions_with(&puzzle, SolveOptions::default()), expected, "\n{puzzle}");
            let kind = goal.target().map(|target| (std::mem::discriminant(&target.measure), target.comparison));
            solved_kinds.extend((!expected.is_empty()).then_some((kind, goal.clear().is_some())));
        }
    }
    assert_eq!(solved_kinds.len(), 17);
}

const FIVE_PAIRS: &str = "G.....\nRGB...\nRRGBB.\npairs: RG BY YY GB RY\ngoal: chain 4";

#[test]
fn the_table_changes_no_result() {
    let puzzle: Position = FIVE_PAIRS.parse().unwrap();
    let expected = solutions(FIVE_PAIRS);
    assert!(expected.len() > 100);
    for table_bytes in [0, 100_000] {
        let mut options = SolveOptions::default();
        options.table_bytes = table_bytes;
        assert_eq!(solutions_with(&puzzle, options), expected);
    }
}

/// A floor of iron changes nothing but the engine, and the plain one has no sieve.
#[test]
fn the_sieve_changes_no_result() {
    for queue in ["RG RG YY GB\ngoal: chain 3+", "RB GG RR GB RG\ngoal: clear all", "GG RB GG RB\ngoal: total count 13"]
    {
        let on = |floor: &str| solutions(&format!("G.....\nRGB...\nRRGBB.\n{floor}pairs: {queue}"));
        let expected = on("IIIIII\n");
        assert!(!expected.is_empty() && on("") == expected, "{queue}");
    }
}

#[test]
fn a_line_that_dies_midway_is_no_solution_but_one_that_dies_as_it_wins_is() {
    let tower = "..G...\n..B...\n".repeat(5);
    let midway = solutions(&format!("{tower}pairs: RR RR\ngoal: chain 1"));
    assert!(midway.contains(&"1U 1U".to_owned()));
    assert!(midway.iter().all(|solution| !solution.starts_with("3U")));

    // The red half fills the death cell while the blue half pops.
    let brink =
        format!("..G...\n{tower}pairs: RB\ngoal: chain 1").replace("..G...\n..B...\npairs", "..G...\n..YBBB\npairs");
    assert!(solutions(&brink).contains(&"3R".to_owned()));
}

#[test]
fn totals_add_up_over_pairs() {
    let puzzle = |goal| solutions(&format!("RR..BB\npairs: RR BB\ngoal: {goal}"));
    assert!(puzzle("total count 8").contains(&"1U 6U".to_owned()));
    assert_eq!(puzzle("total colors 2"), puzzle("total count 8"));
    assert!(!puzzle("count 8").contains(&"1U 6U".to_owned()));
}

#[test]
fn a_solution_that_ends_early_is_listed_once() {
    let found = solutions("RRR...\npairs: RR GB BY YG GG\ngoal: count 5 red");
    assert_eq!(found, ["1U", "1R", "2U", "2R", "3U", "3R", "4U", "4R"]);
}

#[test]
fn callbacks_stop_the_search() {
    let puzzle = FIVE_PAIRS.parse().unwrap();
    let mut first = String::new();
    let keep_first = |moves: &[Move]| {
        first = words(moves);
        Break(())
    };
    let solved = solve(&puzzle, SolveOptions::default(), keep_first, |_| Continue(())).unwrap();
    assert_eq!((solved.count, solved.is_complete, &first), (1, false, &solutions(FIVE_PAIRS)[0]));

    let endless = format!("......\npairs: {}\ngoal: chain 19", "RG BY ".repeat(500)).parse().unwrap();
    let calls = AtomicUsize::new(0);
    let third_call = |_| if calls.fetch_add(1, Relaxed) < 2 { Continue(()) } else { Break(()) };
    assert!(!solve(&endless, SolveOptions::default(), |_| Continue(()), third_call).unwrap().is_complete);
    assert!(!extend(&Board::default(), 30, |_| Break(())).unwrap().is_complete);
}

#[test]
fn what_is_no_puzzle_is_refused() {
    let error = |text: &str| {
        solve(&text.parse().unwrap(), SolveOptions::default(), |_| Continue(()), |_| Continue(())).unwrap_err()
    };
    assert_eq!(error("R.....\npairs: RR"), SolveError::NoGoal);
    assert_eq!(error("R.....\ngoal: chain 1"), SolveError::NoPairs);
    assert_eq!(error("R.....\npairs: RR\ngoal: places 2 nuisance"), SolveError::NuisanceGroups);
    assert_eq!(extend(&board("RRRR.."), 3, |_| Continue(())), Err(ExtendError::AlreadyPops(1)));
    assert_eq!(extend(&board(&"..R...\n..G...\n".repeat(6)), 3, |_| Continue(())), Err(ExtendError::Dead));
}

/// For each number of drops, in any order, the best chain and score that the last one fires.
fn naive_extend(board: &Board, best: &mut [(usize, u32)]) {
    let Some((now, later)) = best.split_first_mut() else { return };
    for (column, color) in (0..6).flat_map(|column| Color::ALL.map(|color| (column, color))) {
        let mut board = board.clone();
        if board.drop_cell(column, color.into()).is_some() {
            let chain = board.chain();
            *now = (chain.len(), chain.score()).max(*now);
            if chain.is_empty() && !board.is_dead() {
                naive_extend(&board, later);
            }
        }
    }
}

#[test]
fn the_extender_agrees_with_a_naive_one() {
    let mut rng = Pcg64Mcg::seed_from_u64(2);
    for case in 0..13 {
        // Four puyos are enough to split the search into tasks.
        let (start, add) = if case == 12 {
            (board("GY....\nRRG..."), 4)
        } else {
            (random_board(&mut rng, EXTRAS[case % 4], true), 2 + case / 8)
        };
        let mut best = vec![(0, 0); add];
        naive_extend(&start, &mut best);
        let beats_fewer =
            |&puyos: &usize| best[puyos - 1].0 > best[..puyos - 1].iter().map(|best| best.0).max().unwrap_or(0);
        let expected: Vec<_> = (1..=add).filter(beats_fewer).map(|puyos| (puyos, best[puyos - 1])).collect();

        let found = extend(&start, add, |_| Continue(())).unwrap().extensions;
        assert_eq!(
            found.iter().map(|best| (best.added.len(), (best.chain, best.score))).collect::<Vec<_>>(),
            expected,
            "{start:?}"
        );
        for extension in found {
            let mut board = start.clone();
            for (spot, color) in extension.added {
                assert!(board.chain().is_empty() && !board.is_dead());
                assert_eq!(board.drop_cell(spot.column, color.into()), Some(spot));
            }
            assert_eq!((board.chain().len(), &board), (extension.chain, &extension.board));
        }
    }
}

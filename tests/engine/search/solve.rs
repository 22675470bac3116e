use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puyochain::search::extend::{ExtendError, extend};
use puyochain::search::solve::{Kinship, SolveError, SolveOptions, compare, count_nodes, solve};
use puyochain::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::naive::*;
use crate::common::board;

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

pub fn solutions(puzzle: &str) -> Vec<String> {
    solutions_with(&puzzle.parse().unwrap(), SolveOptions::default())
}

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
            let pair = Pair::new(
                axis,
                if free == 3 && index < 2 { axis } else { Color::ALL[rng.random_range(0..3)] },
            );
            let is_free = (index + case) % pairs < free;
            steps.push(Step::Pair(pair, (!is_free).then(|| Move::ALL[rng.random_range(0..22)])));
            if rng.random_ratio(1, 5) {
                steps.push(Step::Drop(std::array::from_fn(|_| rng.random_range(0..2))));
            }
        }
        let lines = all_lines(&board, &steps);

        let selectors =
            [Selector::All, Selector::Colored, Selector::Color(Color::Red), Selector::Nuisance];
        let (of, groups_of) =
            (selectors[rng.random_range(0..4)], selectors[rng.random_range(0..3)]);
        let mut goals: Vec<_> =
            selectors.iter().map(|&of| Goal::new(None, Some(of)).unwrap()).collect();
        let measures = [
            Measure::Colors,
            Measure::Count(of),
            Measure::Places(groups_of),
            Measure::Connected(groups_of),
        ];
        for measure in measures.into_iter().chain([
            Measure::Chain,
            Measure::TotalColors,
            Measure::TotalCount(of),
        ]) {
            // The highest value that can be reached tests the bounds; any other, the early
            // finishes.
            let reached: Vec<_> =
                lines.iter().flat_map(|line| values(measure, line)).chain([0]).collect();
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
            let kind = goal
                .target()
                .map(|target| (std::mem::discriminant(&target.measure), target.comparison));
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
    for queue in [
        "RG RG YY GB\ngoal: chain 3+",
        "RB GG RR GB RG\ngoal: clear all",
        "GG RB GG RB\ngoal: total count 13",
    ] {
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
    let brink = format!("..G...\n{tower}pairs: RB\ngoal: chain 1")
        .replace("..G...\n..B...\npairs", "..G...\n..YBBB\npairs");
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

    let endless =
        format!("......\npairs: {}\ngoal: chain 19", "RG BY ".repeat(500)).parse().unwrap();
    let calls = AtomicUsize::new(0);
    let third_call = |_| if calls.fetch_add(1, Relaxed) < 2 { Continue(()) } else { Break(()) };
    assert!(
        !solve(&endless, SolveOptions::default(), |_| Continue(()), third_call)
            .unwrap()
            .is_complete
    );
    assert!(!extend(&Board::default(), 30, |_| Break(())).unwrap().is_complete);
}

#[test]
fn what_is_no_puzzle_is_refused() {
    let error = |text: &str| {
        solve(&text.parse().unwrap(), SolveOptions::default(), |_| Continue(()), |_| Continue(()))
            .unwrap_err()
    };
    assert_eq!(error("R.....\npairs: RR"), SolveError::NoGoal);
    assert_eq!(error("R.....\ngoal: chain 1"), SolveError::NoPairs);
    assert_eq!(error("R.....\npairs: RR\ngoal: places 2 nuisance"), SolveError::NuisanceGroups);
    assert_eq!(
        extend(&board(&"..R...\n..G...\n".repeat(6)), 3, |_| Continue(())),
        Err(ExtendError::Dead)
    );
}

/// Long chains with no puyo to spare are where the bound on columns cuts deepest.
#[test]
fn the_bound_on_columns_loses_no_solution() {
    let mut rng = Pcg64Mcg::seed_from_u64(3);
    let mut solvable = 0;
    for case in 0..100 {
        let mut board = Board::default();
        for _ in 0..rng.random_range(4..14) {
            let (mut more, color) = (board.clone(), Color::ALL[rng.random_range(0..3)]);
            more.drop_cell(rng.random_range(0..6), color.into());
            if more.chain().is_empty() {
                board = more;
            }
        }
        let mut color = || Color::ALL[rng.random_range(0..3)];
        let steps: Vec<_> = (0..2 + usize::from(case % 5 == 0))
            .map(|_| Step::Pair(Pair::new(color(), color()), None))
            .collect();
        // A floor of iron changes nothing but the engine, and the plain one has no such bound.
        let mut raised = board.rows()[1..].join("\n");
        raised.push_str("\nIIIIII");
        for goal in ["chain 2", "chain 3+"] {
            let on = |board: Board| {
                let puzzle = Position::new(board, steps.clone(), goal.parse().ok()).unwrap();
                solutions_with(&puzzle, SolveOptions::default())
            };
            let expected = on(raised.parse().unwrap());
            assert_eq!(on(board.clone()), expected, "{goal} {steps:?}\n{board}");
            solvable += usize::from(!expected.is_empty());
        }
    }
    assert!(solvable > 20, "{solvable}");
}

/// A change that only makes the search faster keeps these. One that prunes more lowers them.
#[test]
fn the_number_of_nodes_is_pinned() {
    let nodes = |goal| count_nodes(&FIVE_PAIRS.replace("chain 4", goal).parse().unwrap()).unwrap();
    assert_eq!(["chain 4", "clear all"].map(nodes), [145_938, 248_193]);
}

#[test]
fn a_goal_that_cannot_hold_is_answered_without_a_search() {
    let by_the_rules = "connected 3, connected 0, connected 73+, chain 20, chain 20+, count 3, \
        count 0, count 2 red, count 73, count 69 nuisance, places 0, places 19, colors 0, colors 6, \
        total colors 6+, total count 3, total count 1 red, chain 0 clear all, \
        total count 0 clear colored";
    let by_the_board = "colors 5, total colors 2 clear all, total count 4 clear all, \
        total count 0 red clear red, count 1+ nuisance, connected 4 purple";
    for (goals, is_by_the_rules) in [(by_the_rules, true), (by_the_board, false)] {
        for goal in goals.split(", ") {
            let pairs = "RG BY ".repeat(200);
            let puzzle = format!("RGBRGB\npairs: {pairs}\ngoal: {goal}").parse().unwrap();
            let solved =
                solve(&puzzle, SolveOptions::default(), |_| Break(()), |_| Break(())).unwrap();
            let found = (solved.count, solved.is_complete, solved.obstacle.is_some());
            assert_eq!(found, (0, true, is_by_the_rules), "{goal}");
        }
    }
}

#[test]
fn the_edges_of_the_goals_that_cannot_hold_can() {
    let edges = "connected 4, connected 3+, count 4, count 0 blue, count 1 nuisance, places 0 blue, \
        chain 0, total count 4, total count 0, total count 4 red clear red, \
        total colors 1 clear red, total count 1 nuisance clear nuisance, chain 0 clear yellow";
    for goal in edges.split(", ") {
        let text = format!("RRR.OB\npairs: RG GB\ngoal: {goal}");
        let expected = naive_solve(&text.parse().unwrap());
        assert!(!expected.is_empty() && solutions(&text) == expected, "{goal}");
    }
}

#[test]
fn a_panic_in_a_progress_callback_ends_an_endless_search() {
    let endless =
        format!("......\npairs: {}\ngoal: chain 19", "RG BY ".repeat(500)).parse().unwrap();
    let panics_once = |calls: AtomicUsize| {
        move |_| {
            assert_ne!(calls.fetch_add(1, Relaxed), 3, "the callback fails");
            Continue(())
        }
    };
    let solving =
        || solve(&endless, SolveOptions::default(), |_| Continue(()), panics_once(0.into()));
    assert!(std::panic::catch_unwind(solving).is_err());
    let extending = || extend(&Board::default(), 30, panics_once(0.into()));
    assert!(std::panic::catch_unwind(extending).is_err());
}

#[test]
fn solutions_are_told_apart() {
    let puzzle = "RR....\npairs: RB RB\ngoal: chain 1".parse().unwrap();
    let moves = |text: &str| text.split(' ').map(|word| word.parse().unwrap()).collect();
    let listed = ["1U 2U", "1U 3U", "2U 1U", "3R 4D", "4U 3U"].map(moves);
    let expected = [
        Kinship::First,
        Kinship::Parts { from: 0, at: 1 },
        Kinship::Reorders(0),
        Kinship::Parts { from: 2, at: 0 },
        Kinship::Parts { from: 3, at: 0 },
    ];
    assert_eq!(compare(&puzzle, &listed).unwrap(), expected);
    let same_board = ["3U 4D", "3R 4R", "3R 4L"].map(moves);
    assert_eq!(compare(&puzzle, &same_board).unwrap()[2], Kinship::SameBoard(0));
}

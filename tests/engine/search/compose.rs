use std::collections::HashSet;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use puyochain::search::compose::{ComposeError, Composed, Request, compose, compose_on};
use puyochain::search::solve::{Obstacle, SolveError};
use puyochain::*;

use super::naive::{naive_solve, words};
use super::solve::solutions;

fn request(goal: &str, length: usize) -> Request {
    Request::new(goal.parse().unwrap(), length)
}

/// New puzzles, or all those on `board`. It fails rather than search for ever.
fn composed(
    board: Option<&str>,
    request: &Request,
    count: usize,
) -> Result<Vec<Composed>, ComposeError> {
    let (mut found, calls) = (Vec::new(), AtomicUsize::new(0));
    let keep = |composed: &Composed| {
        found.push(composed.clone());
        Continue(())
    };
    let patience = |_| if calls.fetch_add(1, Relaxed) < 200_000 { Continue(()) } else { Break(()) };
    let summary = match board {
        Some(board) => compose_on(&board.parse().unwrap(), request, keep, patience)?,
        None => compose(request, count, keep, patience)?,
    };
    assert_eq!((summary.count, summary.is_complete), (found.len(), true), "{request:?}");
    Ok(found)
}

fn held(puzzle: &Position, kind: Cell) -> usize {
    puzzle.board().size().spots().filter(|&spot| puzzle.board()[spot] == kind).count()
}

#[test]
fn the_naive_solver_finds_one_solution_for_every_kind_of_goal() {
    let goals = "chain 3, chain 4+, chain 3 clear all, chain 3 clear blue, clear all, clear red, \
        clear nuisance, colors 3, count 9, count 8 red, count 3 nuisance, places 2, places 2 green, \
        connected 7, connected 5 purple, total colors 3, total count 13, total count 8 red, \
        total count 4 nuisance, count 8+ clear all";
    for (index, goal) in goals.split(", ").enumerate() {
        for length in [1, 2] {
            let mut request = request(goal, length);
            (request.seed, request.nuisance) = (index as u64, 3 * (index % 2));
            for Composed { puzzle, solution, .. } in composed(None, &request, 2).unwrap() {
                assert_eq!(naive_solve(&puzzle), [words(&solution)], "\n{puzzle}");
                assert_eq!((solution.len(), puzzle.pairs().count()), (length, length));
                assert!(puzzle.board().floating().is_none() && puzzle.board().chain().is_empty());
                assert!(request.nuisance == 0 || held(&puzzle, Cell::Nuisance) > 0, "\n{puzzle}");
            }
        }
    }
}

#[test]
fn no_puyo_is_idle_and_no_move_is_repeated_throughout() {
    let mut request = request("chain 5", 3);
    request.nuisance = 4;
    for Composed { puzzle, solution, .. } in composed(None, &request, 5).unwrap() {
        assert_eq!(solutions(&puzzle.to_string()), [words(&solution)]);
        assert!(solution.iter().any(|&placement| placement != solution[0]));
        assert!((1..=4).contains(&held(&puzzle, Cell::Nuisance)));
        for spot in Size::STANDARD.spots().filter(|&spot| !puzzle.board()[spot].is_empty()) {
            let mut board = puzzle.board().clone();
            board[spot] = Cell::Empty;
            board.settle();
            let is_quiet = board.chain().is_empty();
            let lighter = Position::new(board, puzzle.steps().to_vec(), puzzle.goal()).unwrap();
            assert!(!is_quiet || solutions(&lighter.to_string()) != [words(&solution)]);
        }
    }
}

#[test]
fn puzzles_are_distinct_and_keep_to_the_colours_and_the_difficulty() {
    let mut request = request("chain 4", 2);
    (request.colors, request.difficulty) = (3, 4..=5);
    let many = composed(None, &request, 30).unwrap();
    assert_eq!(many.iter().map(|composed| &composed.puzzle).collect::<HashSet<_>>().len(), 30);
    assert_eq!(composed(None, &request, 4).unwrap(), many[..4]);
    for Composed { puzzle, difficulty, .. } in many {
        assert!((4..=5).contains(&difficulty));
        assert!(!puzzle.to_string().contains(['Y', 'P']), "\n{puzzle}");
    }
}

/// On every platform.
#[test]
fn a_seed_gives_the_same_puzzle() {
    let mut request = request("chain 5", 3);
    request.seed = 1;
    let puzzle: Position =
        "..B...\n..Y.GR\nBBY.BB\nBYR.BG\npairs: RG RG YB\ngoal: chain 5".parse().unwrap();
    assert_eq!(composed(None, &request, 1).unwrap()[0].puzzle, puzzle);
}

#[test]
fn a_board_gets_exactly_the_queues_that_the_naive_solver_finds_unique() {
    const BOARD: &str = "....Y.\n..RRR.\n.YYBB.\nRRGYRB\nYRBBBR\n";
    let colors = &Color::ALL[..4];
    let pairs =
        colors.iter().flat_map(|&axis| colors.iter().map(move |&child| Pair::new(axis, child)));
    let pairs: Vec<_> = pairs.filter(|pair| pair.axis <= pair.child).collect();
    let mut expected = Vec::new();
    for (first, second) in pairs.iter().flat_map(|a| pairs.iter().map(move |b| (a, b))) {
        let puzzle = format!("{BOARD}pairs: {first} {second}\ngoal: chain 2").parse().unwrap();
        if matches!(&naive_solve(&puzzle)[..], [only] if only.contains(' ')) {
            expected.push(puzzle);
        }
    }
    let on = |position: &str| -> Vec<Position> {
        let found = composed(Some(position), &request("chain 2", 2), 0).unwrap();
        found.into_iter().map(|composed| composed.puzzle).collect()
    };
    assert!(expected.len() > 1);
    assert_eq!(on(BOARD), expected);

    let (fixed, _) = expected[0].pairs().next().unwrap();
    expected.retain(|puzzle| puzzle.pairs().next() == Some((fixed, None)));
    assert_eq!(on(&format!("{BOARD}pairs: {fixed}")), expected);
}

/// Queues that start with a given pair are solved one by one, with no search that they share.
#[test]
fn a_long_chain_gets_the_same_queues_whether_or_not_they_share_a_search() {
    for (goal, nuisance) in [("chain 4", 3), ("chain 6", 0), ("chain 9+", 2)] {
        let mut request = request(goal, 3);
        request.nuisance = nuisance;
        for made in composed(None, &request, 3).unwrap() {
            let on = |position: String| composed(Some(&position), &request, 0);
            let board = made.puzzle.board();
            let firsts = ["RR", "RG", "RB", "RY", "GG", "GB", "GY", "BB", "BY", "YY"];
            let apart =
                firsts.map(|pair| on(format!("{board}\npairs: {pair}")).unwrap_or_default());
            assert_eq!(on(board.to_string()).unwrap(), apart.concat());
            assert!(apart.iter().any(|found| !found.is_empty()));
        }
    }
}

#[test]
fn new_pairs_meet_the_nuisance_that_was_queued_among_the_old_ones() {
    const START: &str = "....Y.\n..RRR.\n.YYBB.\nRRGYRB\nYRBBBR\npairs: PP PP PP\n";
    let mut request = request("chain 2", 2);
    request.keeps_pairs = false;
    let dry = composed(Some(START), &request, 0).unwrap();
    let wet = composed(Some(&format!("{START}drops: 1 0 0 0 0 1 after 1")), &request, 0).unwrap();
    assert!(!wet.is_empty() && wet.len() != dry.len());
    for Composed { puzzle, .. } in wet {
        assert!(puzzle.drops().eq([(1, [1, 0, 0, 0, 0, 1])]));
        assert_eq!(naive_solve(&puzzle).len(), 1);
    }
}

#[test]
fn what_counting_rules_out_is_refused() {
    use ComposeError::*;
    let refusal = |board, request: Request| composed(board, &request, 1).unwrap_err();
    let changed = |change: fn(&mut Request)| {
        let mut request = request("colors 3", 1);
        change(&mut request);
        refusal(None, request)
    };
    assert_eq!(changed(|request| request.length = 0), Length(0));
    assert_eq!(changed(|request| request.colors = 6), Colors(6));
    assert_eq!(changed(|request| request.colors = 2), TooFewColors(3));
    assert_eq!(changed(|request| request.difficulty = 6..=10), Difficulty(5));
    assert_eq!(refusal(None, request("connected 3", 2)), Impossible(Obstacle::TooFew));
    assert_eq!(refusal(None, request("total count 79", 2)), NoRoom(79));
    assert_eq!(refusal(None, request("total count 5 clear all", 3)), TooManyPuyos(6));
    assert_eq!(refusal(None, request("places 2 nuisance", 2)), Solve(SolveError::NuisanceGroups));
    assert_eq!(refusal(Some("RRGG.."), request("chain 6", 8)), TooFewPuyos);
    assert_eq!(refusal(Some("RRRR.."), request("chain 2", 2)), AlreadyPops);
    assert_eq!(refusal(Some("R.....\npairs: RR RR"), request("chain 1", 1)), TooManyPairs(2));
}

#[test]
fn the_progress_callback_ends_a_search_for_what_cannot_be_found() {
    let summary = compose(&request("chain 0", 3), 1, |_| Continue(()), |_| Break(())).unwrap();
    assert_eq!((summary.count, summary.is_complete), (0, false));
}

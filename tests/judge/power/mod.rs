//! The judge's power, measured by mutation: each wrong line is caught, shrunk, and named rightly or
//! not at all.

mod capped;
mod solution;
mod suite;

use std::collections::HashSet;
use std::convert::Infallible;
use std::sync::Mutex;

use puyochain::judge::{self, Case, Explanation, Judge, Language, Mistake, Patience, Reply};
use puyochain::{Cell, Color, FloodFill, Round};
use solution::Style;

/// The mistakes that people are known to make.
const KNOWN: [(&str, Mistake); 15] = [
    ("counts groups", Mistake::CountsGroups),
    ("falls after each group", Mistake::FallsAfterEachGroup),
    ("falls one cell", Mistake::FallsOneCell),
    ("one gap", Mistake::OneGap),
    ("closes holes as found", Mistake::StaleHoles),
    ("no break in the fall", Mistake::Reorders),
    ("leaves the top cell", Mistake::LeavesTopCell),
    ("wipes the top row", Mistake::WipesTopRow),
    ("measures depth", Mistake::PathLength),
    ("erases while searching", Mistake::PartialClear),
    ("never steps back", Mistake::ThreeDirections),
    ("never starts in the top row", Mistake::NeverStartsInTopRow),
    ("stops at a sparse row", Mistake::StopsAtSparseRow),
    ("reuses the loop variable", Mistake::LosesPlace),
    ("keeps marks", Mistake::OneRoundOnly),
];

/// Further one-line mistakes. The judge has no model of those without a name.
const FURTHER: &[(&str, Option<Mistake>)] = &[
    ("starts at one", Some(Mistake::OneTooMany)),
    ("first column never falls", Some(Mistake::EdgeNeverFalls)),
    ("top row never falls", Some(Mistake::WipesTopRow)),
    ("floor is never filled", Some(Mistake::EdgeNeverFalls)),
    ("never falls", Some(Mistake::OneRoundOnly)),
    ("never starts on the floor", Some(Mistake::MissesEdge)),
    ("never starts in the last column", Some(Mistake::MissesEdge)),
    ("row > 0", Some(Mistake::MissesEdge)),
    ("row < 11", Some(Mistake::MissesEdge)),
    ("column > 0", Some(Mistake::MissesEdge)),
    ("forgets purple", Some(Mistake::IgnoresColor)),
    ("one group a round", Some(Mistake::OneGroupPerRound)),
    ("pops three", Some(Mistake::PopsThree)),
    ("needs five", Some(Mistake::NeedsFive)),
    ("exactly four", Some(Mistake::ExactlyFour)),
    ("eight directions", Some(Mistake::Diagonals)),
    ("never steps left", Some(Mistake::ThreeDirections)),
    ("sweeps with the loop variable", Some(Mistake::LosesPlace)),
    ("rows are one list", Some(Mistake::PopsEverything)),
    ("never checks the size", Some(Mistake::PopsEverything)),
    ("never compares colours", Some(Mistake::PopsEverything)),
    ("marks are one list", Some(Mistake::SharedRows)),
    ("leaves the fifth cell", Some(Mistake::PartialClear)),
    ("skips the first line", Some(Mistake::MishandlesTopRow)),
    ("at most 17 rounds", Some(Mistake::TooFewRounds)),
    ("at most 12 rounds", Some(Mistake::TooFewRounds)),
    ("an empty board ends it early", Some(Mistake::MissesLastRound)),
    ("prints one digit", None),
    ("at least one", Some(Mistake::OneTooMany)),
    ("counts fours", None),
    ("stops at four puyos", None),
    ("resets six rows", None),
    ("stops at an empty column", None),
    ("four groups a round", Some(Mistake::MishandlesSeveralGroups)),
    ("leaves the line after a pop", Some(Mistake::LosesPlace)),
    ("only the last search counts", Some(Mistake::OverwritesFlag)),
    ("keeps the list after a small group", Some(Mistake::KeepsGroupList)),
    ("at most twenty", Some(Mistake::MishandlesLargeGroups)),
    ("keeps the first cell", Some(Mistake::LeavesOutStart)),
    ("erases ten at most", Some(Mistake::MishandlesLargeGroups)),
    ("erases the whole colour", Some(Mistake::ErasesWholeColor)),
    ("one diagonal", None),
    ("rows wrap round", Some(Mistake::JoinsOppositeEdges)),
    ("column -1 is the last", Some(Mistake::JoinsOppositeEdges)),
    ("rows run into each other", Some(Mistake::JoinsOppositeEdges)),
    ("never enters the corner", Some(Mistake::MishandlesTopRow)),
    ("depth of eight at most", Some(Mistake::MishandlesLargeGroups)),
    ("blue is purple", None),
    ("follows one branch", Some(Mistake::PathLength)),
    ("marks other colours", Some(Mistake::MarksOtherColors)),
    ("falls only under the last group", None),
    ("falls six cells at most", Some(Mistake::FallsTooShort)),
    ("second row is never filled", Some(Mistake::MishandlesTopRow)),
    ("closes holes group by group", Some(Mistake::StaleHoles)),
    ("never resets the flag", Some(Mistake::EndlessAfterPop)),
    ("popped cells stay on top", Some(Mistake::PoppedCellStays)),
    ("counts the last sweep of any puyos", Some(Mistake::OneTooMany)),
    ("lists only neighbours", Some(Mistake::LeavesOutStart)),
    ("one list for each colour", Some(Mistake::KeepsGroupList)),
    ("never resets the steps", Some(Mistake::KeepsGroupList)),
    ("copies as it falls", Some(Mistake::CopiesWhileFalling)),
    ("each run lands on the last one's old top", Some(Mistake::MishandlesTwoGaps)),
];

fn is_right(reply: &Reply, case: &Case) -> bool {
    *reply == Reply::Printed(format!("{}\n", case.board().chain().len()))
}

fn explain(program: impl Fn(&Case, Patience) -> Reply + Sync) -> Explanation {
    let mut judge =
        Judge::new(|case: &Case, patience| Ok::<_, Infallible>(program(case, patience)));
    let suite = judge::suite(0, 0);
    let Ok(failure) = judge.test(&suite);
    let Ok(explanation) = judge.explain(failure.expect("the suite catches it"), &suite[..96]);
    explanation
}

/// Also checks that the smallest board fails, and passes without any one of its puyos.
fn names_of(bugs: &[&str], style: Style) -> Vec<Mistake> {
    let passes = |case: &Case| is_right(&solution::run(bugs, style, case), case);
    let explanation = explain(|case, _| solution::run(bugs, style, case));
    let smallest = explanation.smallest().case();
    assert!(!passes(&smallest), "{bugs:?}");
    for spot in smallest.board().size().spots().filter(|&spot| !smallest.board()[spot].is_empty()) {
        let mut board = smallest.board();
        board[spot] = Cell::Empty;
        board.settle();
        assert!(passes(&Case::try_from(&board).unwrap()), "{bugs:?} {smallest:?}");
    }
    explanation.mistakes().to_vec()
}

#[test]
fn the_unchanged_solution_is_accepted_in_every_style() {
    let suite = judge::suite(7, 50);
    for style in Style::all() {
        let mut judge =
            Judge::new(|case: &Case, _| Ok::<_, Infallible>(solution::run(&[], style, case)));
        assert_eq!(judge.test(&suite), Ok(None));
    }
}

#[test]
fn the_designed_boards_alone_catch_every_mistake_in_every_style() {
    let (suite, mut places) = (judge::suite(0, 0), Vec::new());
    for bug in KNOWN.iter().map(|known| known.0).chain(FURTHER.iter().map(|further| further.0)) {
        for style in Style::all() {
            let place =
                suite.iter().position(|case| !is_right(&solution::run(&[bug], style, case), case));
            places.push((1 + place.unwrap_or_else(|| panic!("{bug} in {style:?} is missed")), bug));
        }
    }
    places.sort_unstable();
    let (median, last) = (places[places.len() / 2].0, places[places.len() - 1]);
    eprintln!("{} mutants; half are caught by board {median}, the last by {last:?}", places.len());
    assert!(median <= 5);
}

#[test]
fn known_mistakes_are_named() {
    for ((bug, mistake), style) in KNOWN.into_iter().zip(Style::all().collect::<Vec<_>>().repeat(2))
    {
        assert_eq!(names_of(&[bug], style), [mistake], "{bug} in {style:?}");
    }
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn further_mistakes_get_the_right_name_or_none() {
    let mut wrong = Vec::new();
    for (&(bug, mistake), style) in FURTHER.iter().zip(Style::all().collect::<Vec<_>>().repeat(8)) {
        let names = names_of(&[bug], style);
        if names != mistake.as_slice() {
            wrong.push(format!("{bug} in {style:?}: {names:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_scan_that_ends_at_a_row_which_a_pop_thinned_is_named() {
    for bug in ["stops after an empty row", "stops after a row of one"] {
        for style in Style::all().filter(|style| style.climbs_the_rows()) {
            assert_eq!(names_of(&[bug], style), [Mistake::StopsAtSparseRow], "{bug} in {style:?}");
        }
    }
}

#[test]
fn a_mistake_is_named_in_its_less_usual_forms() {
    let style = Style::all().next().unwrap();
    assert_eq!(names_of(&["row < 11", "column < 5"], style), [Mistake::MissesEdge]);
    let stack = ["searches with a stack", "closes holes as found"];
    assert_eq!(names_of(&stack, style), [Mistake::StaleHoles]);
}

#[test]
fn a_fault_in_the_top_row_does_not_hide_another() {
    let names = names_of(&["skips the first line", "counts groups"], Style::all().next().unwrap());
    assert_eq!(names, [Mistake::CountsGroups, Mistake::MishandlesTopRow]);
}

/// A program that is right, but for the boards on which it gives `reply`.
fn right_unless(reply: Reply, fails: impl Fn(&Case) -> bool + Sync) -> Explanation {
    explain(
        |case, _| {
            if fails(case) { reply.clone() } else { Reply::Printed(case.answer().to_string()) }
        },
    )
}

#[test]
fn a_crash_is_no_mistake_of_logic() {
    let crashes: [fn(&Case) -> bool; 3] =
        [|case| case.puyos() > 0, |case| case.answer() > 0, |case| case.puyos() % 7 == 3];
    for fails in crashes {
        assert_eq!(right_unless(Reply::Crashed(String::new()), fails).mistakes(), []);
    }
}

#[test]
fn a_crash_beyond_a_fixed_size_is_named_with_that_size() {
    let explanation = right_unless(Reply::Crashed(String::new()), |case| {
        let chain = case.board().chain();
        let mut boards = chain.rounds().iter().map(Round::before).chain([chain.end()]);
        boards.any(|board| board.groups(FloodFill::default()).len() > 60)
    });
    assert_eq!(explanation.mistakes(), [Mistake::TooLittleRoom]);
    let clues = Vec::from_iter(explanation.clues().iter().map(|clue| clue.text(Language::English)));
    assert_eq!(clues, ["there are more than 60 groups, lone puyos included"]);
}

#[test]
fn an_endless_loop_is_waited_for_twice() {
    for least_rounds in [0, 1] {
        let hangs = Mutex::new(Vec::new());
        explain(|case, patience| {
            if case.answer() < least_rounds {
                return Reply::Printed("0".into());
            }
            hangs.lock().unwrap().push(patience);
            Reply::TimeLimit
        });
        let hangs = hangs.into_inner().unwrap();
        assert_eq!(hangs.iter().filter(|&&patience| patience == Patience::Full).count(), 2);
        assert!(hangs.len() <= 40, "{}", hangs.len());
    }
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn two_mistakes_at_once_are_both_named() {
    let pairs: [&[&str]; 10] = [
        &["counts groups", "falls after each group"],
        &["counts groups", "never starts in the top row"],
        &["measures depth", "wipes the top row"],
        &["falls one cell", "forgets purple"],
        &["erases while searching", "stops at a sparse row"],
        &["closes holes as found", "leaves the top cell"],
        &["reuses the loop variable", "one gap"],
        &["never steps back", "no break in the fall"],
        &["never steps back", "never starts in the top row"],
        &["measures depth", "erases while searching", "knows a T"],
    ];
    let all =
        || KNOWN.iter().map(|&(bug, mistake)| (bug, Some(mistake))).chain(FURTHER.iter().copied());
    let mut wrong = Vec::new();
    for (bugs, style) in pairs.into_iter().zip(Style::all().collect::<Vec<_>>().repeat(2)) {
        let mistakes: HashSet<_> =
            all().filter(|(bug, _)| bugs.contains(bug)).filter_map(|(_, name)| name).collect();
        let names = names_of(bugs, style);
        if HashSet::from_iter(names.clone()) != mistakes {
            wrong.push(format!("{bugs:?} in {style:?}: {names:?}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_colour_or_a_side_is_a_clue_only_where_it_matters() {
    let clues = |fails: fn(&Round) -> bool| {
        let reply = |case: &Case| match case.board().chain().rounds().iter().any(fails) {
            true => Reply::Printed("99".into()),
            false => Reply::Printed(case.answer().to_string()),
        };
        let explanation = explain(|case, _| reply(case));
        explanation
            .clues()
            .iter()
            .map(|clue| clue.text(Language::English))
            .collect::<Vec<_>>()
            .join("; ")
    };
    let crowded = clues(|round| round.groups().len() > 16);
    assert!(
        crowded.contains("six groups") && !crowded.contains('(') && !crowded.contains("column"),
        "{crowded}"
    );
    let purple = clues(|round| round.groups().iter().any(|group| group.color() == Color::Purple));
    assert!(purple.contains("(P)"), "{purple}");
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn the_number_in_a_wordy_output_is_judged_too() {
    let style = Style::all().next().unwrap();
    let wordy = |bug, text: fn(&str, &Case) -> String| {
        explain(|case, _| match solution::run(&[bug], style, case) {
            Reply::Printed(count) => Reply::Printed(text(&count, case)),
            reply => reply,
        })
    };
    let named = wordy("no break in the fall", |count, case| format!("{count}{case}12 rows"));
    assert_eq!(named.mistakes(), [Mistake::DebugOutput, Mistake::Reorders]);
    let unknown = wordy("prints one digit", |count, _| format!("Answer: {count}"));
    assert_eq!(unknown.mistakes(), [Mistake::DebugOutput]);
    assert_eq!(unknown.miscount().map(|trial| trial.case().answer()), Some(10));
    assert_eq!(wordy("none", |count, _| format!("Answer: {count}")).miscount(), None);
}

#[test]
fn the_count_is_at_the_same_end_of_every_output() {
    // A program that needs five gives now the one number, and now the other.
    let style = Style::all().next().unwrap();
    let explanation = explain(|case, _| {
        let Reply::Printed(count) = solution::run(&["needs five"], style, case) else { panic!() };
        let is_first = case.puyos() % 2 == 0;
        Reply::Printed(if is_first { format!("{count} of 99") } else { format!("99 of {count}") })
    });
    assert!(!explanation.mistakes().contains(&Mistake::NeedsFive));
}

#[test]
fn a_number_that_never_changes_is_not_the_count() {
    // No model halves the count, but some pairs of flaws never pop, and so always count 0.
    let explanation = explain(|case, _| {
        let count = case.answer() / 2;
        Reply::Printed(format!("count = 0\n{count}"))
    });
    assert_eq!(explanation.mistakes(), []);
}

#[test]
fn testing_after_explaining_gives_every_board_the_whole_limit() {
    // Slow but right on every board, except those with 18 rounds.
    let mut judge = Judge::new(|case: &Case, patience| match patience {
        Patience::Full => Ok::<_, Infallible>(Reply::Printed(case.answer().min(17).to_string())),
        _ => Ok(Reply::TimeLimit),
    });
    let (long, short): (Vec<_>, Vec<_>) =
        judge::suite(0, 0).into_iter().partition(|case| case.answer() == 18);
    let Ok(failure) = judge.test(&long);
    let Ok(_) = judge.explain(failure.unwrap(), &short[..96]);
    let Ok(tally) = judge.tally(&short);
    assert_eq!(tally.passed(), tally.tried());
    assert_eq!(judge.test(&short), Ok(None));
}

#[test]
fn an_unknown_cause_comes_with_what_the_failures_share() {
    let style = Style::all().next().unwrap();
    let explanation = explain(|case, _| solution::run(&["prints one digit"], style, case));
    let clues: Vec<_> =
        explanation.clues().iter().map(|clue| clue.text(Language::English)).collect();
    assert_eq!(clues[0], "there are ten rounds or more");
    assert_eq!(clues[clues.len() - 1], "the program's answer is too small");
}

#[test]
fn output_habits_are_told_from_mistakes_of_logic() {
    let printing = |text: fn(&Case) -> String| {
        explain(|case, _| Reply::Printed(text(case))).mistakes().first().copied()
    };
    assert_eq!(printing(|case| format!("{case}{}", case.answer())), Some(Mistake::DebugOutput));
    assert_eq!(
        printing(|case| format!("{}{}", "pop\n".repeat(case.answer()), case.answer())),
        Some(Mistake::DebugOutput)
    );
    assert_eq!(printing(|_| "1".to_owned()), Some(Mistake::SameOutput));
    assert_eq!(printing(|_| String::new()), Some(Mistake::SameOutput));
    assert_eq!(printing(|case| format!("{case}0")), None);
    assert_eq!(printing(|case| format!("{}.0", case.answer())), None);
}

#[test]
fn a_run_that_was_cut_short_is_never_the_verdict() {
    // Slow but right on every board, except those with 18 rounds.
    let explanation = explain(|case, patience| match patience {
        Patience::Full => Reply::Printed(case.answer().min(17).to_string()),
        _ => Reply::TimeLimit,
    });
    assert_eq!(explanation.smallest().number(), Some(17));
}

#[test]
fn a_failure_that_does_not_recur_is_kept_as_it_was() {
    let (first, is_first) = (judge::suite(0, 0)[0], Mutex::new(true));
    let explanation = explain(|case, _| {
        let fails = *case == first && std::mem::take(&mut *is_first.lock().unwrap());
        Reply::Printed((case.answer() + usize::from(fails)).to_string())
    });
    assert_eq!((explanation.is_repeatable(), explanation.smallest().case()), (false, first));
}

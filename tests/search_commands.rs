//! `puyo solve` and `puyo extend`, through the real binary.
#![cfg(feature = "cli")]

mod common;

use common::{SAMPLE, puyo};
use serde_json::{Value, json};

const PUZZLE: &str = include_str!("../examples/puzzle.txt");

fn json_of(args: &[&str], input: &str) -> (i32, Value) {
    let run = puyo(args, input);
    (run.status, serde_json::from_str(&run.out).unwrap())
}

#[test]
fn the_example_puzzle_is_unique_and_its_link_replays_the_solution() {
    let run = puyo(&["solve"], PUZZLE);
    assert!(
        run.status == 0 && run.out.contains("Make a chain of exactly 4") && run.out.ends_with("it is unique.\n"),
        "{run:?}"
    );
    let link = run.out.split_whitespace().find(|word| word.starts_with("https://")).unwrap();
    assert_eq!(puyo(&[link], "").out, "4\n");
}

#[test]
fn flags_make_a_puzzle_of_a_board() {
    let (status, found) = json_of(&["solve", "--json", "--pairs", "rr,BB", "--goal", "clear all"], "RR.BB.");
    assert_eq!((status, &found["complete"], &found["unique"]), (0, &json!(true), &json!(false)));
    assert_eq!(found["count"], found["solutions"].as_array().unwrap().len());

    let (status, first) = json_of(&["solve", "--json", "--first", "--pairs", "RRBB", "--goal", "clear all"], "RR.BB.");
    assert_eq!((status, &first["solutions"], &first["unique"]), (0, &json!([found["solutions"][0]]), &Value::Null));

    let (status, none) = json_of(&["solve", "--json", "--goal", "chain 9"], PUZZLE);
    assert_eq!((status, &none["count"], &none["solutions"]), (1, &json!(0), &json!([])));
    for (args, hint) in [(["solve", "--pairs", "RR"], "--goal"), (["solve", "--goal", "chain 1"], "--pairs")] {
        let run = puyo(&args, "RR....");
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(hint), "{run:?}");
    }
}

/// There are more solutions than threads may hold back, so they have to wait for their turn.
#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let solve = |threads| {
        puyo(&["solve", "--json", "--threads", threads, "--pairs", "RG BY GR YB RR", "--goal", "chain 1"], "......")
    };
    let alone = solve("1");
    assert!(alone.out.matches(',').count() > 100_000);
    assert!(solve("4") == alone);
    let extend = |threads| puyo(&["extend", "--add", "5", "--threads", threads], "GY....\nRRG...");
    assert_eq!(extend("3"), extend("1"));
}

#[test]
fn a_search_that_is_cut_short_says_so() {
    let pairs = "RG BY ".repeat(20);
    let solve = ["solve", "--json", "--time-limit", "0.1", "--pairs", &pairs, "--goal", "chain 19"];
    for args in [&solve[..], &["extend", "--json", "--time-limit", "0.1", "--add", "14"]] {
        let run = puyo(args, "RG....");
        assert!(run.status == 2 && run.out.contains("\"complete\":false") && run.err.contains("incomplete"), "{run:?}");
    }
    assert!(
        puyo(&["extend", "--time-limit", "0", "--add", "14"], "RG....").err.starts_with("warning: adding 14 puyos")
    );
}

#[test]
fn extend_shows_each_step_up() {
    let (status, found) = json_of(&["extend", "--json"], "G.....\nRRRGGG");
    let steps = found["extensions"].as_array().unwrap().iter().map(|step| json!([step["added"], step["chain"]]));
    assert_eq!((status, &found["chain"], steps.collect()), (0, &json!(2), json!([[1, 1], [2, 2]])));
    let shown = puyo(&["extend"], "G.....\nRRRGGG").out;
    assert!(shown.contains("<R>*G*") && shown.contains("https://"), "{shown}");

    assert_eq!(puyo(&["extend"], "......").status, 1);
    let popping = puyo(&["extend"], SAMPLE);
    assert!(popping.status == 2 && popping.err.contains("already pops"));
}

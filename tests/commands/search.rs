//! `puyo solve` and `puyo extend`, through the real binary.

use crate::common::{SAMPLE, puyo};
use serde_json::{Value, json};

const PUZZLE: &str = include_str!("../../examples/puzzle.txt");

fn json_of(args: &[&str], input: &str) -> (i32, Value) {
    let run = puyo(args, input);
    (run.status, serde_json::from_str(&run.out).unwrap())
}

#[test]
fn the_example_puzzle_is_unique_and_its_link_replays_the_solution() {
    let run = puyo(&["solve"], PUZZLE);
    assert!(
        run.status == 0
            && run.out.contains("Make a chain of exactly 4")
            && run.out.ends_with("it is unique.\n"),
        "{run:?}"
    );
    let link = run.out.split_whitespace().find(|word| word.starts_with("https://")).unwrap();
    assert_eq!(puyo(&[link], "").out, "4\n");
}

#[test]
fn flags_make_a_puzzle_of_a_board() {
    let (status, found) =
        json_of(&["solve", "--json", "--pairs", "rr,BB", "--goal", "clear all"], "RR.BB.");
    assert_eq!((status, &found["complete"], &found["unique"]), (0, &json!(true), &json!(false)));
    assert_eq!(found["count"], found["solutions"].as_array().unwrap().len());

    let (status, first) = json_of(
        &["solve", "--json", "--first", "--pairs", "RRBB", "--goal", "clear all"],
        "RR.BB.",
    );
    assert_eq!(
        (status, &first["solutions"], &first["unique"]),
        (0, &json!([found["solutions"][0]]), &Value::Null)
    );

    let (status, none) = json_of(&["solve", "--json", "--goal", "chain 9"], PUZZLE);
    assert_eq!((status, &none["count"], &none["solutions"]), (1, &json!(0), &json!([])));
    for (args, hint) in
        [(["solve", "--pairs", "RR"], "--goal"), (["solve", "--goal", "chain 1"], "--pairs")]
    {
        let run = puyo(&args, "RR....");
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(hint), "{run:?}");
    }
}

#[test]
fn other_pairs_meet_the_same_queued_nuisance() {
    let buried = "RRR...\npairs: BB RG\ndrops: 1 1 1 1 1 1 after 1";
    assert_eq!(puyo(&["solve", "--goal", "chain 1", "--pairs", "BB RG"], buried).status, 1);
    assert_eq!(puyo(&["solve", "--goal", "chain 1", "--pairs", "RG BB"], buried).status, 0);
}

/// There are more solutions than threads may hold back, so they have to wait for their turn.
#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let solve = |threads| {
        puyo(
            &[
                "solve",
                "--json",
                "--threads",
                threads,
                "--pairs",
                "RG BY GR YB RR",
                "--goal",
                "chain 1",
            ],
            "......",
        )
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
        assert!(
            run.status == 2
                && run.out.contains("\"complete\":false")
                && run.err.contains("incomplete"),
            "{run:?}"
        );
    }
    assert!(
        puyo(&["extend", "--time-limit", "0", "--add", "14"], "RG....")
            .err
            .starts_with("warning: adding 14 puyos")
    );
}

#[test]
fn the_list_of_solutions_ends_at_its_limit_and_says_so() {
    let run = puyo(&["solve", "--limit", "3", "--pairs", "RB", "--goal", "chain 1"], "RRR...");
    assert!(run.out.contains("\n3 solutions; stopped at the --limit"), "{run:?}");
    assert_eq!((run.status, run.out.matches("https://").count()), (2, 3));
}

#[test]
fn extend_shows_each_step_up() {
    let (status, found) = json_of(&["extend", "--json"], "G.....\nRRRGGG");
    let steps = found["extensions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|step| json!([step["added"], step["chain"]]));
    assert_eq!((status, &found["chain"], steps.collect()), (0, &json!(2), json!([[1, 1], [2, 2]])));
    let shown = puyo(&["extend"], "G.....\nRRRGGG").out;
    assert!(shown.contains("<R>*G*") && shown.contains("https://"), "{shown}");

    assert_eq!(puyo(&["extend"], "......").status, 1);
    let (status, popping) = json_of(&["extend", "--json", "--add", "2"], SAMPLE);
    assert_eq!((status, &popping["chain"], &popping["extensions"]), (1, &json!(3), &json!([])));
}

#[test]
fn extend_takes_drops_that_come_before_any_move() {
    let (_, found) =
        json_of(&["extend", "--json", "--add", "1"], "RRR...\ndrops: 1 1 1 1 0 0 after 0");
    assert_eq!(found["chain"], 0);
}

#[test]
fn composed_puzzles_read_back_as_a_pack_of_unique_ones() {
    let compose = |more: &[&str]| {
        puyo(
            &[&["compose", "--goal", "chain 4", "--count", "12", "--seed", "5"], more].concat(),
            "",
        )
    };
    let text = compose(&["--threads", "1"]);
    assert_eq!(compose(&["--threads", "3"]), text);
    let checked = puyo(&["solve"], &text.out);
    assert!(
        checked.status == 0 && checked.out.ends_with("\n12 puzzles: 12 unique.\n"),
        "{checked:?}"
    );
    assert_eq!(checked.err, "");

    let json = compose(&["--json"]).out;
    let checked = puyo(&["solve", "--json"], &json).out;
    assert_eq!(checked.lines().count(), 12);
    for (puzzle, verdict) in json.lines().zip(checked.lines()) {
        let [puzzle, verdict] = [puzzle, verdict].map(|line| line.parse::<Value>().unwrap());
        assert_eq!(verdict["solutions"], json!([puzzle["solution"]]));
    }
}

#[test]
fn compose_tells_a_board_with_no_queue_from_a_search_that_is_cut_short() {
    let fixed = puyo(&["compose", "-", "--json"], PUZZLE);
    assert!(fixed.status == 0 && fixed.out.contains(r#""solution":"3U 2U 2L""#), "{fixed:?}");
    assert_eq!(puyo(&["compose", "-", "--goal", "chain 1", "--length", "1"], "RRR...").status, 1);
    assert_eq!(puyo(&["compose", "-", "--goal", "chain 9"], "RRR...").status, 1);
    let cut = puyo(&["compose", "--goal", "chain 0", "--time-limit", "0.1"], "");
    assert!(cut.status == 2 && cut.out.is_empty() && cut.err.contains("incomplete"), "{cut:?}");
    let refused = puyo(&["compose", "--goal", "chain 20"], "");
    assert!(refused.status == 2 && refused.err.contains("more than 19"), "{refused:?}");
    assert_eq!(refused.err, "error: the goal cannot be met: no board allows more than 19\n");
}

#[test]
fn a_pack_gets_a_verdict_for_each_puzzle_and_goes_on_past_a_bad_one() {
    let puzzle = |row: &str, pairs: &[&str], goal: &str| {
        let text = format!("{row}\npairs: {}\ngoal: {goal}", pairs.join(" "));
        puyo(&["convert", "--to", "json"], text).out
    };
    let (several, none) =
        (puzzle("RRR...", &["RB"], "chain 1"), puzzle("RRR...", &["RB"], "chain 2"));
    let endless = puzzle("RG....", &["RG BY"; 30], "chain 19");
    let unique = puyo(&["convert", "--to", "json"], PUZZLE).out;
    let pack = format!("{{\"rows\":[\"?\"]}}\n{several}{none}{endless}{{\"rows\":[]}}\n{unique}");
    let run = puyo(&["solve", "--json", "--time-limit", "0.2"], &pack);
    let verdicts: Value =
        run.out.lines().map(|line| line.parse::<Value>().unwrap()["verdict"].take()).collect();
    assert_eq!(verdicts, json!(["bad", "several", "none", "cut short", "bad", "unique"]));
    assert!(run.status == 2 && run.err.contains("1 unique, 1 several, 1 none, 1 cut short, 2 bad"));
    assert_eq!(puyo(&["solve"], format!("{several}{none}")).status, 1);
    assert_eq!(puyo(&["solve"], format!("{several}{unique}")).status, 0);
}

#[test]
fn explain_only_adds_to_the_list_of_solutions() {
    let puzzle = "RR....\npairs: RB RB\ngoal: chain 1";
    let (plain, explained) = (puyo(&["solve"], puzzle), puyo(&["solve", "--explain"], puzzle));
    let why = explained.out.strip_prefix(&plain.out).unwrap();
    assert!(
        why.contains("in another order") && why.contains("parts from group 1 at pair"),
        "{why}"
    );
    let (_, found) = json_of(&["solve", "--json", "--explain"], puzzle);
    let groups = found["groups"].as_array().unwrap().iter();
    assert_eq!(
        found["count"],
        groups.map(|group| group["solutions"].as_array().unwrap().len()).sum::<usize>()
    );
}

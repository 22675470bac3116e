//! `puyo hint` and `puyo play`.

use serde_json::Value;

use crate::common::puyo;

fn json(args: &[&str], input: &str) -> Vec<Value> {
    let run = puyo(&[args, &["--json"]].concat(), input);
    assert_eq!(run.status, 0, "{run:?}");
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_played_game_is_a_position_that_replays() {
    let play = ["play", "--seed", "4096", "--effort", "1", "--target", "5000"];
    let game = &json(&play, "")[0];
    assert!(game["best_score"].as_u64().unwrap() >= 5000);
    assert_eq!((&game["seed"], &game["dead"]), (&4096.into(), &false.into()));
    let link = game["link"].as_str().unwrap();
    for printed in [puyo(&play, "").out, game.to_string(), link.to_owned()] {
        let count = puyo(&[], printed);
        assert_eq!((count.out, count.err), (format!("{}\n", game["best_chain"]), String::new()));
    }
}

#[test]
fn threads_change_no_move_and_a_series_is_in_order() {
    let play = |more: &[&str]| json(&[&["play", "--moves", "4"], more].concat(), "");
    let series = play(&["--seed", "7", "--games", "3", "--threads", "3"]);
    for (game, (seed, threads)) in series.iter().zip([("7", "1"), ("8", "2"), ("9", "5")]) {
        assert_eq!(game, &play(&["--seed", seed, "--threads", threads])[0]);
    }
    let summed = puyo(&["play", "--games", "2", "--moves", "2"], "").out;
    assert!(
        summed.starts_with("Seed 0: ") && summed.contains("Mean moves   2.0 ± 0.0"),
        "{summed}"
    );
}

#[test]
fn a_game_goes_on_after_the_moves_of_its_position() {
    let start = json(&["play", "--seed", "0", "--moves", "2"], "")[0].to_string();
    let resumed = &json(&["play", "-", "--seed", "0", "--moves", "3"], &start)[0];
    assert_eq!(resumed["pairs"], json(&["queue", "--seed", "0", "--length", "5"], "")[0]["pairs"]);
    let own_pairs = &json(&["play"], "RRR...\npairs: GG RB YY\nmoves: 6U")[0];
    assert_eq!(own_pairs["moves"][0], "6U");
    assert!(own_pairs["moves"][2].is_string() && own_pairs["best_chain"] == 1, "{own_pairs}");
}

#[test]
fn hint_takes_the_first_pair_with_no_move_and_grades() {
    let position = "RRR...\npairs: GG RB\nmoves: 6U";
    let hint = &json(&["hint", "--target", "40", "--move", "6D"], position)[0];
    assert_eq!((&hint["pair"], hint["moves"].as_array().unwrap().len()), (&"RB".into(), 22));
    let value = |hint: &Value| hint["value"].as_u64().unwrap();
    assert_eq!(hint["cost"], value(&hint["moves"][0]) - value(&hint["played"]));
    let shown = puyo(&["hint", "--pairs", "YB"], position).out;
    assert!(shown.contains("<Y>") && shown.contains("3. YB"), "{shown}");

    let review = &json(&["hint", "--review"], position)[0]["review"];
    assert_eq!((&review[0]["number"], &review[0]["played"]["move"]), (&1.into(), &"6U".into()));
}

#[test]
fn what_cannot_be_played_is_named() {
    let dead = "..R...\n..G...\n".repeat(6);
    let cases = [
        (&["hint"][..], "RRR...", "--pairs"),
        (&["hint", "--pairs", "RB"], &dead, "column 3 is full"),
        (&["hint", "--pairs", "RB"], "RRW...", "wall"),
        (&["hint", "--review"], "RRR...", "no moves"),
        (&["play"], "RRR...", "--seed"),
        (&["play", "-", "--games", "2"], &dead, "column 3 is full"),
        (&["play", "--seed", "65535", "--games", "2"], "", "65535"),
        (&["play", "--seed", "1", "--target", "0"], "", "target"),
    ];
    for (args, input, cause) in cases {
        let run = puyo(args, input);
        assert!(
            run.status == 2 && run.out.is_empty() && run.err.contains(cause),
            "{args:?}: {run:?}"
        );
    }
}

#[test]
fn other_pairs_keep_the_queued_nuisance() {
    let position = "RRR...\npairs: BB RG\ndrops: 1 1 1 1 1 1 after 1";
    let converted = puyo(&["convert", "--to", "json"], position).out;
    let drops = &serde_json::from_str::<Value>(&converted).unwrap()["drops"];
    for pairs in [["--pairs", "BB RG"], ["--seed", "1"]] {
        let args = [&["play", "-", "--moves", "2", "--effort", "1"], &pairs[..]].concat();
        assert_eq!(&json(&args, position)[0]["drops"], drops);
    }
    let hint = |args: &[&str]| json(&[&["hint", "--effort", "1"], args].concat(), position);
    assert_eq!(hint(&["--pairs", "BB RG"]), hint(&[]));
}

#[test]
fn a_colour_that_the_queue_never_deals_is_named() {
    let play = |board| puyo(&["play", "-", "--seed", "0", "--moves", "1"], board).err;
    assert!(play("GG....").contains("the board holds green, which queue 0 never deals"));
    assert_eq!(play("RR...."), "");
}

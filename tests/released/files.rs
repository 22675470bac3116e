//! Scoring files as version 0.1.0 documented them, and packs as it wrote them.

use serde_json::Value;

use crate::common::puyo;

const FOLDER: &str = "tests/released/files";

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_scoring_file_gives_the_score_that_it_gave() {
    let twelve_chain = "https://www.puyop.com/s/b02i9cssr9AqkahrkqiAhaajpq";
    for (file, score, nuisance) in
        [("help", 6760, 96), ("longest", 29760, 29760), ("manual", 13120, 109)]
    {
        let file = format!("{FOLDER}/scoring-{file}.json");
        let run = puyo(&["show", "--json", "--scoring", &file], twelve_chain);
        let shown = &json_lines(&run.out)[0];
        assert!(shown["score"] == score && shown["nuisance"] == nuisance, "{file}: {shown}");
    }
}

#[test]
fn a_pack_gets_the_verdicts_that_it_got() {
    let check = |pack| puyo(&["solve", "--json", &format!("{FOLDER}/{pack}")], "").out;
    let today = json_lines(&["pack.txt", "pack.jsonl", "links.txt"].map(check).concat());
    let stored = json_lines(include_str!("files/verdicts.jsonl"));
    assert_eq!(today.len(), stored.len());
    for (today, stored) in today.iter().zip(&stored) {
        for key in ["line", "goal", "solutions", "verdict"] {
            assert_eq!(today[key], stored[key], "{key} of {stored}");
        }
    }
}

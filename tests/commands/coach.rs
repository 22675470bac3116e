//! Forms, plans and reviews in the commands, and the sheets of a pack.

use serde_json::{Value, json};

use crate::common::{SAMPLE, puyo};

const GTR: &str = "RG....\nRRG...\nGGB...";

fn json(args: &[&str], input: &str) -> Value {
    let run = puyo(&[args, &["--json"]].concat(), input);
    assert_eq!(run.status, 0, "{run:?}");
    serde_json::from_str(&run.out).unwrap()
}

#[test]
fn show_names_the_form_and_takes_a_file_of_more() {
    assert_eq!(json(&["show"], GTR)["form"], "gtr");
    assert_eq!(json(&["show"], "RG....").get("form"), Some(&Value::Null));
    assert!(puyo(&["show"], GTR).out.ends_with("Form: GTR\n"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("forms.txt");
    let args = ["show", "--forms", file.to_str().unwrap()];
    let utf16 = "\u{feff}form: two\nab".encode_utf16().flat_map(u16::to_le_bytes);
    std::fs::write(&file, utf16.collect::<Vec<_>>()).unwrap();
    assert_eq!(json(&args, "RG....")["form"], "two");
    std::fs::write(&file, "form: two\na?").unwrap();
    let refused = puyo(&args, GTR);
    assert!(refused.status == 2 && refused.err.contains("line 2"), "{refused:?}");
}

#[test]
fn a_hint_tells_what_a_move_fires_and_what_the_form_lacks() {
    let hint = json(&["hint", "--pairs", "RB", "--move", "1U", "--effort", "1"], GTR);
    assert_eq!((&hint["played"]["fires"], &hint["played"]["chain"]), (&2.into(), &2.into()));
    assert_eq!(hint["played"]["plan"]["trigger"], json!([{ "column": 1, "row": 4 }]));
    assert_eq!(hint["form"], json!({ "id": "gtr", "name": "GTR", "lacks": [] }));

    let shown = puyo(&["hint", "--pairs", "YY", "--effort", "1"], "R.....\nRRG...\nGGB...").out;
    assert!(shown.contains("The nearest form is GTR") && shown.contains("green at 2:3"), "{shown}");
    let unknown = puyo(&["hint", "--pairs", "RB", "--form", "gt"], GTR);
    assert!(unknown.status == 2 && unknown.err.contains("gtr, new-gtr"), "{unknown:?}");
}

#[test]
fn a_review_grades_each_move_and_can_be_drawn() {
    let game = format!("{GTR}\npairs: RB YY GB\nmoves: 1U");
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("review.svg");
    let review = json(&["hint", "--review", "--effort", "2", "-o", file.to_str().unwrap()], &game);
    assert_eq!(review["review"][0]["played"]["reason"], "fires a 2-chain too early");
    assert!(["mistake", "blunder"].contains(&review["review"][0]["grade"].as_str().unwrap()));
    assert!(review["accuracy"].as_f64().unwrap() < 20.0);
    assert!(std::fs::read_to_string(file).unwrap().contains("#badge"));
}

#[test]
fn a_pack_gets_sheets_and_answers_and_replaces_no_other_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let pack = puyo(&["compose", "--count", "13", "--length", "1", "--seed", "1"], "").out;
    let show = |name, input: &str| puyo(&["show", "-o", path(name).to_str().unwrap()], input);
    assert_eq!((show("a.svg", &pack).status, show("a.svg", &pack).status), (0, 0));
    let sheets = [
        ("a.svg", "Puzzles 1 to 12", false),
        ("a-2.svg", "Puzzles: 13", false),
        ("a-answers.svg", "Answers 1 to 12", true),
        ("a-answers-2.svg", "Answers: 13", true),
    ];
    for (name, title, has_numbers) in sheets {
        let svg = std::fs::read_to_string(path(name)).unwrap();
        assert!(svg.contains(title) && svg.contains("#badge") == has_numbers, "{name}");
    }

    std::fs::write(path("b-answers.svg"), "mine").unwrap();
    assert_eq!(show("b.svg", &pack).status, 2);
    assert_eq!(std::fs::read_to_string(path("b-answers.svg")).unwrap(), "mine");
    let mixed = show("c.svg", &format!("{pack}\n{SAMPLE}"));
    assert!(mixed.err.contains("board 14") && !path("c.svg").exists(), "{mixed:?}");
}

#[test]
fn the_page_address_of_a_match_is_a_saved_match() {
    let address = "index.html#match=RRRRGB&name1=You&moves1=1U_1U5_2R&drops1=&name2=bot\
                   &moves2=3U150_4L&drops2=&end=242";
    assert_eq!(json(&["show", address], "")["players"][0]["name"], "You");
    assert_eq!(json(&["show"], address), json(&["show", address], ""));
}

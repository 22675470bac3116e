//! Positions as JSON.

use puyochain::Position;
use puyochain::notation::{Format, write};
use serde_json::{Value, json};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

fn written(text: &str) -> Value {
    write(&position(text), Format::Json).unwrap().text.parse().unwrap()
}

#[test]
fn the_keys_are_fixed() {
    let mut rows = vec!["......"; 13];
    rows[12] = "RO....";
    assert_eq!(
        written("RO...."),
        json!({"rows": rows, "pairs": [], "moves": [], "drops": [], "goal": null})
    );
    assert_eq!(
        written(
            "RO....\npairs: RG PP\nmoves: 2L\ndrops: 0 0 3 0 0 0 after 2\ngoal: total count 9+ nuisance clear red"
        ),
        json!({
            "rows": rows,
            "pairs": ["RG", "PP"],
            "moves": ["2L", null],
            "drops": [{"after": 2, "counts": [0, 0, 3, 0, 0, 0]}],
            "goal": {"kind": "total_count", "op": "at_least", "n": 9, "color": "O", "clear": "R"},
        })
    );
    assert_eq!(written("size: 2x1+2\nRG")["size"], "2x1+2");
}

#[test]
fn layout_missing_keys_and_foreign_keys_make_no_difference() {
    let expected = position("RO....\npairs: RG\ngoal: clear all");
    for text in [
        r#"{"rows": ["ro...."], "pairs": ["RG"], "goal": {"clear": "all"}}"#,
        r#"{"runs": {"a": "}"}, "score": 1, "rows": ["RO...."], "pairs": ["RG"], "drops": null, "goal": {"clear": "all"}}"#,
        &format!("{:#}", written(&expected.to_string())),
    ] {
        assert_eq!(position(text), expected, "{text}");
    }
}

#[test]
fn misspelt_or_misshapen_input_is_refused() {
    for (keys, cause) in [
        (r#""pair": ["RG"]"#, r#"did you mean "pairs""#),
        (r#""Moves": []"#, r#"did you mean "moves""#),
        (r#""gaol": null"#, r#"did you mean "goal""#),
        (r#""rows": []"#, "duplicate"),
        (r#""size": "5x12""#, "has 6 cells, not 5"),
        (r#""size": "6x0""#, "1 to 128 rows"),
        (r#""size": "6x11", "pairs": ["RG"]"#, "6x12"),
        (r#""pairs": "RG""#, "expected a sequence"),
        (r#""pairs": ["RO"]"#, "not a pair"),
        (r#""pairs": ["RG"], "moves": ["1L"]"#, "not a move"),
        (r#""moves": ["1U"]"#, "more moves (1) than pairs (0)"),
        (r#""drops": [{"after": 1, "counts": [0, 0, 0, 0, 0, 1]}]"#, "more pairs than the 0"),
        (r#""drops": [{"after": 0, "counts": [1]}]"#, "length 6"),
        (r#""goal": {}"#, "needs"),
        (r#""goal": {"kind": "chain", "n": 2}"#, "all of"),
        (r#""goal": {"kind": "chain", "op": "exact", "n": 2, "color": "R"}"#, "only the kinds"),
        (r#""goal": {"clear": "all", "colour": "R"}"#, "unknown field"),
        (r#""goal": {"clear": "X"}"#, "selects no puyos"),
    ] {
        let error = format!(r#"{{"rows": ["R....."], {keys}}}"#).parse::<Position>().unwrap_err();
        assert!(error.code().contains("json"), "{keys}");
        assert!(error.message().contains(cause), "{keys}: {error}");
    }
    for (rows, code) in [
        (json!(["R....X"]), "unknown_cell"),
        (json!(["R....", "R......"]), "bad_json"),
        (json!(vec!["......"; 14]), "bad_json"),
    ] {
        assert_eq!(json!({"rows": rows}).to_string().parse::<Position>().unwrap_err().code(), code);
    }
}

#[test]
fn an_error_points_into_the_input() {
    let place = |text: &str| {
        let location = text.parse::<Position>().unwrap_err().location().unwrap().clone();
        (location.line, location.column)
    };
    assert_eq!(place("# one\n{\n  \"rows\": [7]\n}"), (3, 12));
    assert_eq!(place("{\"rows\": ["), (1, 11));
}

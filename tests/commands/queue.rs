//! `puyo queue` and `--scoring`.

use crate::common::{Run, puyo};

#[test]
fn a_queue_is_printed_by_its_seed_and_found_by_its_pairs() {
    let printed = puyo(&["queue", "--seed", "65535", "--length", "10"], "").out;
    assert_eq!(printed.split(' ').count(), 10);
    let found = puyo(&["queue", "--find", &printed, "--length", "10"], "");
    assert_eq!((found.status, found.out), (0, format!("65535  {printed}")));
    let json = puyo(&["queue", "--seed", "0", "--length", "2", "--json"], "").out;
    assert_eq!(json, "{\"seed\":0,\"pairs\":[\"RR\",\"PR\"]}\n");
}

#[test]
fn no_such_queue_is_a_negative_answer_and_a_bad_request_an_error() {
    let none = puyo(&["queue", "--find", "AB", "CD"], "");
    assert_eq!((none.status, none.out.as_str()), (1, ""));
    assert!(none.err.contains("at most three colours"), "{none:?}");
    assert!(puyo(&["queue", "--find", "RR GG BY PP"], "").err.contains("four of the five"));
    for args in [&["queue"][..], &["queue", "--seed", "65536"], &["queue", "--find", "AB RG"]] {
        assert_eq!(puyo(args, "").status, 2, "{args:?}");
    }
}

fn count_with_file(contents: impl AsRef<[u8]>) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scoring.json");
    std::fs::write(&path, contents).unwrap();
    puyo(&["count", "--json", "--scoring", path.to_str().unwrap()], "RRRRR.")
}

const TABLES: &str = r#"{"powers": [4], "color_bonus": [1], "group_bonus": [0, 7], "target": 9}"#;

#[test]
fn a_scoring_comes_by_name_or_from_a_file() {
    for engine in ["auto", "bitboard", "dfs"] {
        let run =
            puyo(&["count", "--json", "--engine", engine, "--scoring", "fever-arle"], "RRRRR.");
        assert_eq!(run.out, "{\"chain\":1,\"score\":250}\n");
    }
    let shown = puyo(&["show", "--scoring", "fever-arle"], "RRRRR.").out;
    assert!(shown.contains("score 250, 2 nuisance (10 points left over)"), "{shown}");

    let with_mark = format!("\u{feff}{TABLES}\r\n");
    let utf16: Vec<u8> = with_mark.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for contents in [TABLES.as_bytes(), with_mark.as_bytes(), &utf16] {
        assert_eq!(count_with_file(contents).out, "{\"chain\":1,\"score\":600}\n");
    }
}

#[test]
fn a_bad_scoring_names_its_fault() {
    for (from, to, cause) in [
        ("[4]", "[]", "powers needs 1 to 40 numbers"),
        ("9}", "0}", "must be at least 1"),
        ("[1]", "[-1]", "-1"),
        ("target", "pop", "\"pop\" is no part of a scoring"),
        ("}", "", "is not JSON"),
    ] {
        let run = count_with_file(TABLES.replace(from, to));
        assert!(run.status == 2 && run.err.contains(cause), "{run:?}");
    }
    assert!(puyo(&["count", "--scoring", "fever"], "").err.contains("fever-amitie"));
}

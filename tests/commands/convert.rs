//! `puyo convert`, on the real binary.

use crate::common::{Run, SAMPLE, puyo};

fn convert(to: &str, input: &str) -> Run {
    puyo(&["convert", "--to", to], input)
}

#[test]
fn every_board_of_a_file_goes_through_every_format() {
    let boards = format!("{SAMPLE}\n{}\n{SAMPLE}", "OW..PH\n".repeat(13)).replace('\r', "");
    let end =
        ["puyop", "json", "nexus", "ishikawa", "text"].iter().fold(boards.clone(), |text, to| {
            let run = convert(to, &text);
            assert_eq!((run.status, run.err.as_str()), (0, ""), "{to}");
            run.out
        });
    assert_eq!(end, boards);
}

#[test]
fn a_link_is_an_argument_for_any_command() {
    let link = convert("ishikawa", SAMPLE).out;
    assert_eq!(puyo(&[link.trim()], "").out, "3\n");
    assert_eq!(
        puyo(&["convert", &format!("<{}>", link.trim())], "").out,
        convert("text", SAMPLE).out
    );
    let run = puyo(&["convert", "tinyurl.com/abc"], "");
    assert!(run.status == 2 && run.err.contains("shortened"), "{run:?}");
}

#[test]
fn what_is_left_out_is_a_warning() {
    let run = convert("nexus", "R.....\npairs: RG\ngoal: chain 2");
    assert_eq!((run.status, run.out.lines().count()), (0, 1));
    assert!(
        run.err.starts_with("warning: left out the pairs and the goal")
            && run.err.contains("ishikawa"),
        "{run:?}"
    );
}

#[test]
fn a_puyop_link_of_more_than_100_steps_is_whole_with_a_warning() {
    let game = format!("R.....\npairs: {}", "RG".repeat(101));
    let run = convert("puyop", &game);
    assert!(run.status == 0 && run.err.contains("more than 100 steps"), "{run:?}");
    assert_eq!(convert("text", &run.out), convert("text", &game));
}

#[test]
fn a_board_that_does_not_fit_is_an_error_after_those_that_did() {
    let run = convert("puyop", "puyonexus.com/chainsim/??4\npuyonexus.com/chainsim/??C\n");
    assert_eq!((run.status, run.out.as_str()), (2, "https://www.puyop.com/s/1\n"));
    assert!(run.err.contains("board 2") && run.err.contains("column 6, row 1"), "{run:?}");
    let run = puyo(&["convert", "--size", "8x8", "--to", "ishikawa"], "R.......");
    assert!(run.status == 2 && run.err.contains("8x8") && run.err.contains("nexus"), "{run:?}");
}

#[test]
fn floating_puyos_stay_where_they_are_with_a_warning_for_links() {
    let floating = "R.....\n......\n";
    let (text, link) = (convert("text", floating), convert("puyop", floating));
    assert!(text.out.ends_with(floating) && text.err.is_empty(), "{text:?}");
    assert!(
        link.out.ends_with("/800000\n") && link.err.contains("column 1, row 2 floats"),
        "{link:?}"
    );
    let settled = puyo(&["convert", "--settle", "--to", "puyop"], floating);
    assert!(settled.out.ends_with("/800\n") && settled.err.is_empty(), "{settled:?}");
}

#[test]
fn after_plays_the_first_moves_and_keeps_the_rest() {
    let game = "RRR...\npairs: RB GY YY\nmoves: 4U 1R\n\
                drops: 0 0 0 0 0 1 after 1; 1 0 0 0 0 0 after 2\ngoal: chain 2";
    let after = |moves: &str, input: &str| puyo(&["convert", "--after", moves], input);
    let left = "...B.O\npairs: GY YY\nmoves: 1R\ndrops: 1 0 0 0 0 0 after 1\ngoal: chain 2";
    assert_eq!(after("0", game), convert("text", game));
    assert_eq!(after("1", game), convert("text", left));
    assert_eq!(after("2", game), convert("text", "O.....\nGY.B.O\npairs: YY\ngoal: chain 2"));
    let run = after("3", game);
    assert!(run.status == 2 && run.err.contains("position's 2"), "{run:?}");
    assert!(after("1", &game.replace("chain 2", "total count 8")).err.contains("total"));
}

//! `puyo count` and the command line as a whole, through the real binary.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use crate::common::{Run, SAMPLE, puyo, puyo_command};
use puyochain::search::generate::{Kind, Recipe};
use puyochain::{Board, batch};

const BAD: &str = "......\n......\n......\n......\n......\n......\n......\n......\n......\n......\nRR.X..\nRRGG..\n";

fn done(out: &str) -> Run {
    Run { status: 0, out: out.to_owned(), err: String::new() }
}

fn start(args: &[&str]) -> Child {
    puyo_command()
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

#[test]
fn the_sample_prints_three_however_it_is_given() {
    assert_eq!(puyo(&[], SAMPLE), done("3\n"));
    assert_eq!(puyo(&["examples/sample.txt"], ""), done("3\n"));
    assert_eq!(
        puyo(&["--color", "never", "count", "examples/sample.txt", "-"], "RRRR.."),
        done("3\n1\n")
    );
    assert_eq!(puyo(&["--json"], SAMPLE), done("{\"chain\":3,\"score\":1000}\n"));
    for engine in ["auto", "bitboard", "bfs", "dfs", "stack"] {
        assert_eq!(puyo(&["--engine", engine], SAMPLE.repeat(5)), done(&"3\n".repeat(5)));
    }
}

#[test]
fn other_rules_run_on_the_plain_engine() {
    assert_eq!(puyo(&["--pop", "3"], "RRR..."), done("1\n"));
    assert_eq!(puyo(&["--pop", "5"], SAMPLE.repeat(5)), done(&"0\n".repeat(5)));
    assert_eq!(puyo(&["--size", "2x3"], "B.\nRR\nRR\n\nRR\nRR\nBG\nGB\n"), done("1\n0\n"));
    assert_eq!(puyo(&["--json"], "RRRR$W"), done("{\"chain\":1,\"score\":90}\n"));
    for (args, input, cause) in [
        (&["--engine", "bitboard"][..], "RRRR.W", "no wall cells"),
        (&["--engine", "bitboard", "--pop", "3"], "RRRR..", "groups of four"),
        (&["--size", "33x12"], "", "1 to 32 columns"),
        (&["--pop", "0"], "", "--pop"),
        (&["--threads", "0"], "", "--threads"),
        (&["missing.txt"], "", "cannot open missing.txt"),
        (&["shw"], "", "not a command"),
        (&["examples"], "", "examples"),
    ] {
        let run = puyo(args, input);
        assert!(
            run.status == 2 && run.out.is_empty() && run.err.contains(cause),
            "{args:?}: {run:?}"
        );
    }
}

#[test]
fn an_error_points_at_the_cell_and_keeps_earlier_counts() {
    let run = puyo(&[], format!("{SAMPLE}\n{BAD}\n{SAMPLE}"));
    let expected = "error: 'X' is not a cell: use . for empty and R G B P Y for colours; \
                    --letters 'X=O' says what it is\n  \
                    --> <stdin>:24:4\n   |\n24 | RR.X..\n   |    ^\n";
    assert_eq!(run, Run { status: 2, out: "3\n".to_owned(), err: expected.to_owned() });
}

#[test]
fn an_endless_input_with_no_board_is_refused() {
    for args in [&["solve"][..], &["--keep-going", "--threads", "2"], &["show"]] {
        let mut child = start(args);
        let mut input = child.stdin.take().unwrap();
        while input.write_all(&[0; 1 << 16]).is_ok() {}
        assert_eq!(child.wait().unwrap().code(), Some(2), "{args:?}");
    }
}

#[test]
fn a_fault_in_a_scoring_file_is_named_in_a_players_words() {
    let good = r#"{"powers": [0, 8], "color_bonus": [0], "group_bonus": [0], "target": 70}"#;
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    for (right, wrong, words) in [
        ("8", "-8", "number 2 of powers is -8: write a whole number"),
        ("70", "\"70\"", "target is \"70\": write a whole number from 1"),
        ("[0, 8]", "8", "powers is 8: write a list"),
        ("color_", "colour_", "\"colour_bonus\" is no part of a scoring"),
        (", \"target\": 70", "", "target is missing"),
        ("70", "70,", "is not JSON"),
    ] {
        std::fs::write(&path, good.replace(right, wrong)).unwrap();
        let run = puyo(&["--scoring", path.to_str().unwrap()], SAMPLE);
        assert!(run.status == 2 && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn keep_going_keeps_lines_aligned() {
    let input = format!("{SAMPLE}\n{BAD}\n{SAMPLE}");
    let run = puyo(&["--keep-going", "-", "missing.txt"], &input);
    assert_eq!((run.status, run.out.as_str()), (2, "3\n?\n3\n?\n"));
    let run = puyo(&["--keep-going", "--json"], &input);
    let chains = run
        .out
        .lines()
        .map(|line| serde_json::from_str::<serde_json::Value>(line).unwrap()["chain"].as_u64());
    assert_eq!(chains.collect::<Vec<_>>(), [Some(3), None, Some(3)]);
}

#[test]
fn keep_going_gets_past_a_folder_and_a_cut_off_json_line() {
    let line = r#"{"rows": ["RRRR.."], "drops": [], "goal": null}"#;
    let cut: String = (2..line.len()).map(|end| format!("{}\n{line}\n", &line[..end])).collect();
    let run = puyo(&["--keep-going", "examples", "-"], cut);
    assert_eq!((run.status, run.out), (2, format!("?\n{}", "?\n1\n".repeat(line.len() - 2))));
}

#[test]
fn a_json_position_may_break_between_any_two_tokens() {
    let spaced =
        r#"{ "rows" : [ "RRRR.." ] , "a" : true , "b" : false , "c" : [ null , -1 , { } ] }"#;
    for gap in ["\n", "\n\n", "\r\n \r\n\t\r\n"] {
        let broken = |(at, _)| format!("{}{gap}{}\n", &spaced[..at], &spaced[at..]);
        let mut texts: Vec<String> = spaced.match_indices(' ').map(broken).collect();
        texts.push(spaced.replace(' ', gap));
        assert_eq!(puyo(&[], texts.concat()), done(&"1\n".repeat(texts.len())), "{gap:?}");
    }
}

#[test]
fn a_cut_off_json_line_leaves_the_board_after_a_blank_line() {
    for cut in [r#"{"rows": ["#, r#"{"rows": ["RRRR.."]"#] {
        let run = puyo(&["--keep-going"], format!("{cut}\n\nRRRR..\n"));
        assert_eq!((run.status, run.out.as_str()), (2, "?\n1\n"), "{cut}");
    }
}

#[test]
fn every_command_that_reads_boards_takes_letters() {
    assert_eq!(puyo(&["--letters", "-=.,4=R,#=O"], "#4444-"), done("1\n"));
    for command in ["show", "convert", "judge", "solve", "extend"] {
        assert!(puyo(&[command, "--help"], "").out.contains("--letters"), "{command}");
    }
    for letters in ["#", "#=X", "ab=O", "#=O,#=W"] {
        assert_eq!(puyo(&["--letters", letters], "RRRR..").status, 2, "{letters}");
    }
}

#[test]
fn keys_after_a_whole_board_and_a_blank_line_do_not_depend_on_timing() {
    let (board, keys) = (format!("{SAMPLE}\n"), "pairs: RB\nmoves: 6U\n");
    let at_once = puyo(&[], format!("{board}{keys}"));
    assert!(at_once.status == 2 && at_once.out == "3\n" && at_once.err.contains("no blank line"));

    let mut child = start(&[]);
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    input.write_all(board.as_bytes()).unwrap();
    assert_eq!(answers.next().unwrap().unwrap(), "3");
    input.write_all(keys.as_bytes()).unwrap();
    drop(input);
    assert!(answers.next().is_none() && child.wait().unwrap().code() == Some(2));
}

#[test]
fn control_characters_never_reach_the_terminal() {
    let hostile = "\x1b[2J\x07\u{9b}\u{202e}";
    for run in [
        puyo(&[], format!("{hostile} title\nRRR.\x1b.")),
        puyo(&[], format!("RRR...\ngoal: {hostile}")),
        puyo(&[hostile], ""),
        puyo(&["--color", "always", "--engine", hostile], ""),
        puyo(&["solve", "--pairs", hostile], ""),
    ] {
        assert!(
            run.status == 2 && !run.err.contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']),
            "{run:?}"
        );
    }
}

#[test]
fn floating_puyos_warn_once_unless_settled() {
    let floating = format!("{}R.....\n......\nRRR...\n\n", "......\n".repeat(9)).repeat(3);
    let run = puyo(&[], &floating);
    assert_eq!((run.out.as_str(), run.err.lines().count()), ("0\n0\n0\n", 1));
    assert!(run.err.contains("column 1, row 3") && run.err.contains("--settle"));
    assert_eq!(puyo(&["--settle"], &floating), done("1\n1\n1\n"));
}

#[test]
fn the_summary_is_a_chart_or_json() {
    let input = format!("{}\n{}RRRR..\n", SAMPLE.repeat(4), "......\n".repeat(11));
    let chart = puyo(&["--summary"], &input).out;
    assert!(
        chart.contains("    1       1   20.0%  ##########\n")
            && chart.ends_with("5 boards, mean chain 2.60, longest 3\n"),
        "{chart}"
    );
    let summary: serde_json::Value =
        serde_json::from_str(&puyo(&["--summary", "--json"], &input).out).unwrap();
    assert_eq!((&summary["boards"], &summary["histogram"]), (&5.into(), &vec![0, 1, 0, 4].into()));
}

#[test]
fn a_long_file_gives_the_same_lines_and_messages_on_any_number_of_threads() {
    let kinds = [(Kind::Random, 300), (Kind::Chain(10), 3)];
    let boards = kinds
        .into_iter()
        .flat_map(|(kind, count)| Recipe::new(kind).boards(count).unwrap())
        .map(Result::unwrap);
    let (text, counts): (String, String) = boards
        .map(|board| (format!("{board}\n"), format!("{}\n", Board::from(board).chain().len())))
        .unzip();
    let (text, counts) = (text.repeat(25), counts.repeat(25));
    let input = format!("{text}{}\n{text}{BAD}\n{text}", SAMPLE.to_lowercase());
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    let place = format!(":{}:4", 2 * text.lines().count() + 13 + 11);

    for (threads, backend) in ["1", "2", "5"]
        .into_iter()
        .zip(batch::Backend::available().collect::<Vec<_>>().into_iter().cycle())
    {
        let args = ["--threads", threads, "--backend", backend.name()];
        let stopped = puyo(&args, &input);
        assert!(
            stopped.status == 2
                && stopped.out == format!("{counts}3\n{counts}")
                && stopped.err.contains(&place)
        );
        let whole =
            puyo(&[&args[..], &["--keep-going", file.path().to_str().unwrap()]].concat(), "");
        assert!(
            whole.status == 2
                && whole.out == format!("{counts}3\n{counts}?\n{counts}")
                && whole.err.contains(&place)
        );
    }
}

#[test]
fn a_writer_that_waits_gets_each_answer_and_a_bad_board_ends_the_dialogue() {
    let mut child = start(&["--threads", "3"]);
    let (mut questions, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    // Far enough for the threads to start.
    for _ in 0..500 {
        questions.write_all(format!("{SAMPLE}\n").as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "3");
    }
    questions.write_all(format!("{BAD}\n").as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = start(&[]);
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    while input.write_all(SAMPLE.repeat(100).as_bytes()).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
    let output = puyo_command().arg("examples/sample.txt").stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .starts_with("error: cannot write the output: No space left")
    );
}

#[test]
fn the_version_names_the_back_ends_and_the_manuals_name_every_command() {
    let backends = format!(
        "bitboard: {}, batch: {}",
        puyochain::bitboard::Backend::best().name(),
        batch::Backend::best().name()
    );
    assert!(puyo(&["--version"], "").out.contains(&backends));
    let manuals = [puyo(&["--help"], ""), puyo(&["completions", "zsh"], ""), puyo(&["man"], "")];
    for command in ["count", "show", "convert", "generate", "judge", "solve", "extend"] {
        assert!(manuals.iter().all(|manual| manual.out.contains(command)), "{command}");
        assert!(puyo(&[command, "--help"], "").out.contains("Examples:"), "{command}");
    }
}

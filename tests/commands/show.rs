//! `puyo show`, on the real binary.

use crate::common::{SAMPLE, puyo};
use puyochain::versus::{Match, Record, Seat};
use serde_json::{Value, json};

const GAME: &str = "HO....\nRRR...\npairs: GG RB YY\nmoves: 6U 4U\ngoal: chain 1";

fn report(args: &[&str], input: &str) -> Value {
    puyo(&[&["show", "--json"], args].concat(), input).out.parse().unwrap()
}

#[test]
fn a_pipe_gets_the_same_text_without_colours() {
    let (plain, colored) = (puyo(&["show"], SAMPLE), puyo(&["show", "--color", "always"], SAMPLE));
    assert!(
        plain.out.contains("[R][R]")
            && plain.out.contains("total 1000")
            && !plain.out.contains('\x1b')
    );
    assert!(colored.out.contains('\x1b'));
    assert_eq!(anstream::adapter::strip_str(&colored.out).to_string(), plain.out);
}

#[test]
fn moves_are_played_one_by_one() {
    let text = puyo(&["show"], GAME).out;
    for words in
        ["Move 1: GG 6U", "Move 2: RB 4U", "<B>", "{H}(O)", "still to play: YY", "Move 2 meets it"]
    {
        assert!(text.contains(words), "{words}: {text}");
    }
}

#[test]
fn an_unreachable_move_is_named() {
    let run = puyo(&["show"], ".O....\n".repeat(12) + "pairs: RB GY\nmoves: 6U 1R");
    assert!(
        run.status == 2 && run.out.is_empty() && run.err.contains("move 2 (GY 1R) is unreachable"),
        "{run:?}"
    );
}

#[test]
fn json_holds_each_round() {
    let game = report(&[], GAME);
    let round = &game["rounds"][0];
    assert_eq!([&game["chain"], &game["score"], &game["nuisance"], &round["turn"]], [1, 40, 0, 2]);
    assert_eq!(
        [&round["before"][12], &round["after"][12], &game["final"][12]],
        ["RRRR.G", "O..B.G", "O..B.G"]
    );
    assert_eq!(round["groups"][0]["cells"][3], json!({"column": 4, "row": 1, "cell": "R"}));
    assert_eq!(round["cleared"], json!([{"column": 2, "row": 2, "cell": "O"}]));
    assert_eq!(round["softened"], json!([{"column": 1, "row": 2, "cell": "H"}]));
    assert_eq!([&game["all_clear"], &game["turns"][1]["meets_goal"]], [false, true]);

    let sample = report(&[], SAMPLE);
    assert_eq!(
        [&sample["rounds"][2]["total"], &sample["nuisance"], &sample["leftover"]],
        [1000, 14, 20]
    );
    assert_eq!(sample["all_clear"], true);
}

#[test]
fn size_and_pop_apply() {
    let small = report(&["--size", "3x2", "--pop", "2"], "G..\nRRG");
    assert_eq!((&small["chain"], &small["final"]), (&json!(1), &json!(["...", "...", "G.G"])));
}

#[test]
fn each_board_of_a_file_is_shown() {
    assert_eq!(puyo(&["show", "--json"], format!("{SAMPLE}\n{SAMPLE}")).out.lines().count(), 2);
}

#[test]
fn the_file_name_chooses_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, input: &str| {
        let path = folder.path().join(name);
        (puyo(&["show", "-o", path.to_str().unwrap()], input).status, std::fs::read(path).ok())
    };
    for (name, start) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.gif", b"GIF8")] {
        let (status, bytes) = save(name, SAMPLE);
        assert_eq!((status, &bytes.as_ref().unwrap()[..4]), (0, start));
        assert_eq!(save(name, "RRX..."), (2, bytes), "bad input must leave the old picture");
    }
    assert_eq!(save("a.jpg", SAMPLE), (2, None));
    assert_eq!(save("b.svg", &SAMPLE.repeat(2)), (2, None));
}

#[test]
fn animate_in_a_pipe_prints_the_rounds() {
    let run = puyo(&["show", "--animate"], SAMPLE);
    assert!(run.err.contains("needs a terminal"));
    assert_eq!((run.status, run.out), (0, puyo(&["show"], SAMPLE).out));
}

#[test]
fn a_write_protected_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("kept.svg");
    std::fs::write(&path, "mine").unwrap();
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();
    let run = puyo(&["show", "-o", path.to_str().unwrap()], SAMPLE);
    assert!(run.status == 2 && run.err.contains("write-protected"), "{run:?}");
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "mine");
}

#[test]
#[cfg(unix)]
fn ctrl_c_while_a_picture_is_written_leaves_no_other_file() {
    use rustix::process::{Pid, Signal, kill_process};

    let folder = tempfile::tempdir().unwrap();
    let names = || folder.path().read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut command = crate::common::puyo_command();
    command.args(["show", "puyop.com/s/9i0", "-o", "a.svg"]).current_dir(folder.path());
    let mut child = command.stdout(std::process::Stdio::null()).spawn().unwrap();
    // The first file to appear is the temporary one.
    while names().next().is_none() {
        let has_ended = child.try_wait().unwrap().is_some();
        assert!(!has_ended || names().next().is_some(), "nothing was written");
    }
    if child.try_wait().unwrap().is_none() {
        kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    }
    child.wait().unwrap();
    assert_eq!(names().collect::<Vec<_>>(), ["a.svg"]);
}

#[test]
fn a_gif_that_is_too_long_to_post_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.gif");
    let notes = |input: &str| puyo(&["show", "-o", path.to_str().unwrap()], input).err;
    assert_eq!(notes(SAMPLE), "");
    let game = format!("......\npairs: {}\nmoves: {}", "RR ".repeat(28), "1U ".repeat(28));
    assert!(notes(&game).contains("X accepts at most 350"));
}

#[test]
fn an_unplayed_puzzle_is_shown_with_its_queue_and_goal() {
    let puzzle = "RRR...\npairs: GB RB\ngoal: clear red\n\
                  drops: 0 0 0 0 0 1 after 0; 0 2 0 0 0 0 after 1; 1 1 1 1 1 1 after 2";
    let expected = "\
Puzzle
 .  .  .  .  .  .
 R  R  R  .  .  .
------------------

Pairs: GB RB
Nuisance at the start: 0 0 0 0 0 1
Nuisance after pair 1: 0 2 0 0 0 0
Nuisance after pair 2: 1 1 1 1 1 1
Goal: Clear all red puyos.
";
    assert_eq!(puyo(&["show"], puzzle).out, expected);
    let begun = puyo(&["show"], format!("{puzzle}\nmoves: 5U")).out;
    assert!(begun.contains("play: RB\nNuisance after pair 2: 1 1 1 1 1 1\nGoal"), "{begun}");

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle.svg");
    assert_eq!(puyo(&["show", "-o", path.to_str().unwrap()], puzzle).status, 0);
    let svg = std::fs::read_to_string(path).unwrap();
    let stamps = |name: &str| svg.matches(&format!("href=\"#{name}\"")).count();
    assert_eq!(["card", "red", "green", "blue", "nuisance"].map(stamps), [5, 4, 1, 2, 9]);
}

/// The first player pops six reds at a time, and the second gives up after five moves.
fn saved_match() -> String {
    let mut record = Record::new(Match::new(&["RR".parse().unwrap()], 0).unwrap(), NAMES);
    while let Some(seat) = record.asked() {
        let played = record.moves_of(seat).len();
        match seat {
            Seat::First => record.play(["1U", "3U", "2U"][played % 3].parse().unwrap()).unwrap(),
            Seat::Second if played == 5 => record.forfeit("it \x1b[2Jcrashed".to_owned()),
            Seat::Second => record.play(["1U", "3U", "5U"][played % 3].parse().unwrap()).unwrap(),
        }
    }
    serde_json::to_string(&record).unwrap()
}

const NAMES: [&str; 2] = ["<b>\x1b[2J", "solo:target=9"];

#[test]
fn a_match_is_told_with_its_attacks_and_its_result_however_it_was_saved() {
    let line = saved_match();
    let told = puyo(&["show", "--color", "always"], &line).out;
    assert!(told.contains("Player 1 fires a 1-chain: 180 points"), "{told}");
    assert!(told.contains("Player 2 (solo:target=9) forfeits"), "{told}");
    assert!(!told.contains("\x1b[2J"));
    let first = &report(&[], &line)["attacks"][0];
    assert_eq!([&first["player"], &first["chain"], &first["score"]], [1, 1, 180]);

    let pretty = format!("\u{feff}{:#}\r\n", line.parse::<Value>().unwrap());
    let utf16: Vec<u8> = pretty.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(puyo(&["show"], utf16), puyo(&["show"], &line));

    let run = puyo(&["show", "--json"], format!("{line}\n\n{}", line.replacen("3U", "9U", 1)));
    assert_eq!((run.status, run.out.lines().count()), (2, 1));
    assert!(run.err.contains(":3: player 1, move 2"), "{run:?}");
}

#[test]
fn a_picture_of_a_match_has_both_boards_of_each_attack_and_no_markup_from_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let (path, line) = (folder.path().join("match.svg"), saved_match());
    let save = |input: &str| puyo(&["show", "-o", path.to_str().unwrap()], input);
    assert!(save(&format!("{line}\n{line}")).err.contains("more than one match"));
    assert_eq!(save(&line).status, 0);
    let svg = std::fs::read_to_string(&path).unwrap();
    let attacks = report(&[], &line)["attacks"].as_array().unwrap().len();
    assert_eq!(svg.matches("href=\"#well\"").count(), 2 * (attacks + 1));
    assert!(!svg.to_lowercase().contains("<b>"));
}

//! `puyo match` and `puyo bot`.

use serde_json::{Value, json};

use crate::common::puyo;

fn records(args: &[&str]) -> Vec<Value> {
    let run = puyo(&[&["match", "--json"], args].concat(), "");
    assert_eq!(run.status, 0, "{run:?}");
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_round_robin_is_the_same_on_any_threads_and_replays_to_itself() {
    let args = ["random", "random:seed=1", "bot:level=1", "--games", "2", "--seed", "5"];
    let mut played = records(&args);
    assert_eq!(played, records(&[&args[..], &["--threads", "3"]].concat()));
    let seeds: Vec<_> =
        played.iter_mut().map(|game| game.as_object_mut().unwrap().remove("seed")).collect();
    assert_eq!(json!(seeds), json!([5, 5, 5, 6, 6, 6]));

    let saved: String = played.iter().map(|game| format!("{game}\n")).collect();
    assert_eq!(puyo(&["match", "--replay", "-", "--json"], &saved).out, saved);
}

#[test]
fn a_test_stops_once_it_is_settled() {
    let run = puyo(&["match", "bot:effort=0", "random", "--sprt=1000"], "");
    assert!(run.out.contains("\n6 games\n"), "{run:?}");
    assert!(run.out.contains("6-0-0, at least +77 Elo"), "{run:?}");
    assert!(run.out.ends_with("It is settled that bot:effort=0 is stronger.\n"));
}

#[test]
fn a_bad_player_is_refused_with_the_reason() {
    for (player, words) in [
        ("mayah", "exec:COMMAND"),
        ("bot:level=11", "level must be from 1 to 10"),
        ("solo:speed=3", "target, effort"),
        ("exec:", "a command must follow"),
        ("exec:./no-such-program", "cannot start ./no-such-program"),
    ] {
        let run = puyo(&["match", "random", player], "");
        assert!(run.status == 2 && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn the_bot_answers_asks_and_nothing_else() {
    let side = json!({ "rows": ["RR...."], "pairs": ["RB", "GY"], "moves": ["6U"] });
    let ask = json!({ "frame": 0, "you": side, "opponent": side });
    for player in ["bot:level=9", "solo:effort=1", "random"] {
        let run = puyo(&["bot", player], format!("{ask}\r\n\n{{\"end\":\"win\"}}\n{ask}"));
        assert!(run.status == 0 && run.out.lines().count() == 2, "{run:?}");
        assert_eq!(run.out.matches(r#""move":"6U""#).count(), 2);
    }
    assert_eq!(puyo(&["bot"], "{\"you\":1}\n").status, 2);
}

#[cfg(unix)]
mod programs {
    use super::*;

    fn served(prefix: &str, rest: &str) -> String {
        let runner = std::env::var("PUYO_TEST_RUNNER").unwrap_or_default();
        format!("{prefix}:{runner} '{}' bot {rest}", env!("CARGO_BIN_EXE_puyo"))
    }

    #[test]
    fn our_players_play_the_same_through_either_protocol() {
        let moves = |player: &str| {
            let game = &records(&[player, "bot:level=4", "--seed", "2"])[0];
            assert_eq!(game["players"][0]["forfeit"], Value::Null);
            (game["players"][0]["moves"].clone(), game["frames"].clone())
        };
        assert_eq!(moves(&served("exec", "bot:level=3")), moves("bot:level=3"));
        let solo = "solo:target=300,effort=1";
        assert_eq!(moves(&served("puyoai", &format!("{solo} --protocol puyoai"))), moves(solo));
    }

    #[test]
    fn a_program_that_misbehaves_forfeits_and_the_rest_go_on() {
        let tower = r#"while read -r ask; do echo "{\"move\":\"1U\"}"; done"#;
        for (script, words) in [
            ("echo oops >&2; exit 3", "exit status: 3, after saying: oops"),
            ("cat /dev/zero", "flooded its output"),
            (r#"yes "{\"move\":\"1U\"}""#, "flooded its output"),
            ("echo thinking; cat >/dev/null", "it replied `thinking`"),
            (tower, "move 7 (RG 1U) is unreachable"),
        ] {
            let player = format!("exec:sh -c '{script}'");
            let games = records(&[&player, "bot:level=1", "--games", "2", "--pairs", "RG BY"]);
            for (seat, game) in games.iter().enumerate() {
                let reason = game["players"][seat]["forfeit"].as_str().unwrap();
                assert!(reason.contains(words) && game["winner"] == 2 - seat, "{reason}");
            }
            assert_eq!(games.len(), 2);
        }
    }

    #[test]
    fn a_program_that_hangs_is_ended_with_its_children() {
        let folder = tempfile::tempdir().unwrap();
        let noted = folder.path().join("child");
        let player = format!("exec:sh -c 'sleep 60 & echo $! > {}; wait'", noted.display());
        let game = &records(&[&player, "random", "--time-limit", "1"])[0];
        assert_eq!(game["players"][0]["forfeit"], "it did not answer within 1s");
        let probe = format!("kill -0 {} 2>&-", std::fs::read_to_string(noted).unwrap().trim());
        assert!(!std::process::Command::new("sh").args(["-c", &probe]).status().unwrap().success());
    }
}

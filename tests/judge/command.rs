//! `puyo judge`, as far as it can be tested with no compiler. `languages` has the rest.

use crate::common::{puyo, puyo_command};

#[test]
fn it_says_which_compiler_is_missing() {
    let folder = tempfile::tempdir().unwrap();
    let tools = [
        ("c", "gcc"),
        ("cpp", "g++"),
        ("py", "python"),
        ("java", "javac"),
        ("kt", "kotlinc"),
        ("js", "node"),
    ];
    for (extension, tool) in tools.into_iter().chain([("rs", "rustc")]) {
        let source = folder.path().join("main").with_extension(extension);
        std::fs::write(&source, "main()").unwrap();
        let mut command = puyo_command();
        // An emulator that starts the binary must still be found.
        let program = std::env::split_paths(&std::env::var_os("PATH").unwrap())
            .map(|folder| folder.join(command.get_program()))
            .find(|path| path.is_file());
        let words: Vec<_> = command.get_args().map(ToOwned::to_owned).collect();
        command = std::process::Command::new(program.unwrap());
        let output = command
            .args(words)
            .args(["judge", "--no-sandbox"])
            .arg(source)
            .env("PATH", folder.path())
            .output()
            .unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.contains(&format!("`{tool}`")) && message.contains("PATH"), "{message}");
    }
}

#[test]
fn what_cannot_be_judged_is_an_error_and_not_a_verdict() {
    let cases: [(&[&str], &str, &str); 12] = [
        (&[], "", "<SOURCE>"),
        (&["absent.cpp"], "", "cannot read absent.cpp"),
        (&["Cargo.toml"], "", "puyo judge -- COMMAND"),
        (&["--", "./absent"], "", "cannot run `./absent`"),
        (&["--time-limit", "0", "a.c"], "", "a time limit is"),
        (&["--memory-limit", "0", "a.c"], "", "a memory limit is"),
        (&["--board", "-", "a.c"], "R.....\n......", "no floating puyos"),
        (&["--board", "-", "a.c"], "RO....", "no nuisance cells"),
        (&["--save", "absent/failed.txt", "--", "./absent"], "", "cannot write absent/failed.txt"),
        (&["--save", "tests", "--", "./absent"], "", "it is a folder"),
        (&["--save", "Cargo.toml", "Cargo.toml"], "", "the program's source"),
        (&["--save", "failed.txt", "a.c", "b.c"], "", "one program at a time"),
    ];
    for (args, input, message) in cases {
        // Wine has no sandbox, and would say only that.
        let run = puyo(&[&["judge", "--no-sandbox"], args].concat(), input);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(message), "{run:?}");
        if !args.is_empty() {
            let options = ["judge", "--no-sandbox", "--lang", "ko"];
            let korean = puyo(&[&options, args].concat(), input).err;
            assert!(
                korean.contains("니다") && !korean.contains("cannot") && !korean.contains(" is "),
                "{korean}"
            );
        }
    }
}

#[test]
fn the_failing_board_is_not_saved_over_an_input() {
    let folder = tempfile::tempdir().unwrap();
    let files = [("x.txt", crate::common::SAMPLE), ("a.py", "import b"), ("b.py", "print(0)")];
    for (name, text) in files {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let cases: [&[&str]; 4] = [
        &["--save", "./x.txt", "--board", "x.txt", "a.py"],
        &["--save", "x.txt", "--board", "-", "a.py"],
        &["--save", "b.py", "a.py"],
        &["--save", "b.py", "--", "python3", "b.py"],
    ];
    for args in cases {
        let mut command = puyo_command();
        if args.contains(&"-") {
            command.stdin(std::fs::File::open(folder.path().join("x.txt")).unwrap());
        }
        let output = command.current_dir(&folder).arg("judge").args(args).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("would be lost"), "{message}");
    }
}

#[test]
fn the_suite_is_exported_with_its_answers_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let tests = folder.path().join("new tests");
    let cases = &puyochain::judge::suite(0, 0)[..10];
    let boards: String = cases.iter().map(|case| format!("{case}\n")).collect();
    let export = |boards: &str| {
        puyo(&["judge", "--board", "-", "--export", tests.to_str().unwrap()], boards)
    };
    assert_eq!([export(&boards).status, export(&boards).status], [0, 0]);
    assert!(export(&format!("{}\n{boards}", cases[9])).err.contains("01.in holds something else"));
    assert_eq!(tests.read_dir().unwrap().count(), 20);
    for (case, number) in cases.iter().zip(1..) {
        let read = |end| std::fs::read_to_string(tests.join(format!("{number:02}.{end}"))).unwrap();
        assert_eq!([read("in"), read("out")], [case.to_string(), format!("{}\n", case.answer())]);
    }
}

#[cfg(windows)]
#[test]
fn a_command_is_run_in_its_job_and_stopped_at_its_limit() {
    let judge = |script| {
        // Wine has no AppContainers.
        let options = ["judge", "--board", "examples/sample.txt", "--json", "--no-sandbox"];
        puyo(&[&options[..], &["--", "cmd", "/c", script]].concat(), "").out
    };
    assert!(judge("echo 3").contains("\"accepted\""));
    assert!(judge("echo 2").contains("\"wrong_answer\""));
    assert!(judge("exit 1").contains("\"runtime_error\""));
    assert!(judge("for /l %i in (1,1,2000000000) do @set x=%i").contains("\"time_limit\""));
}

#[cfg(windows)]
#[test]
fn windows_confines_a_command_and_wine_says_that_it_cannot() {
    let run = puyo(&["judge", "--board", "examples/sample.txt", "--", "cmd", "/c", "echo 3"], "");
    let is_wine = std::env::var_os("WINEPREFIX").is_some();
    assert_eq!(run.status, if is_wine { 2 } else { 0 }, "{run:?}");
    assert_eq!(run.err.contains("--no-sandbox"), is_wine, "{run:?}");
}

#[cfg(unix)]
mod shell {
    use serde_json::{Value, json};

    use super::*;
    use crate::common::SAMPLE;

    /// Judges a shell script on the sample, whose answer is 3.
    fn judge(options: &[&str], script: &str) -> crate::common::Run {
        puyo(&[&["judge", "--board", "-"], options, &["--", "sh", "-c", script]].concat(), SAMPLE)
    }

    fn verdict(options: &[&str], script: &str) -> Value {
        let run = judge(&[&["--json"], options].concat(), script);
        let verdict: Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(run.status, i32::from(verdict["verdict"] != "accepted"));
        verdict
    }

    #[test]
    fn line_ends_and_standard_error_make_no_difference() {
        for script in [
            "printf 3",
            r"printf '3\r\n'",
            r"printf '\n 3 \n\n'",
            "head -c 40000000 /dev/zero >&2; echo 3",
        ] {
            let found = verdict(&["--time-limit", "60"], script);
            assert_eq!(
                json!([found["verdict"], found["runs"]]),
                json!(["accepted", 1]),
                "{script}"
            );
        }
    }

    #[test]
    fn a_command_runs_in_the_current_folder_and_reads_the_clean_form() {
        let script = "test -f Cargo.toml && test $(wc -c < /dev/stdin) = 84 && echo 3";
        assert_eq!(verdict(&[], script)["verdict"], "accepted");
    }

    #[test]
    fn a_failure_has_its_board_and_both_answers() {
        let found = verdict(&[], "echo 2");
        assert_eq!(found["rows"], json!(SAMPLE.lines().collect::<Vec<_>>()));
        let keys = ["verdict", "expected", "got", "mistake"].map(|key| &found[key]);
        assert_eq!(json!(keys), json!(["wrong_answer", 3, 2, null]));
        assert_eq!(verdict(&[], "echo 3 3")["got"], "3 3");
    }

    #[test]
    fn each_way_of_not_answering_has_its_verdict() {
        let short = ["--time-limit", "200ms"];
        assert_eq!(verdict(&short, "while :; do :; done")["verdict"], "time_limit");
        assert_eq!(verdict(&short, "sleep 600")["verdict"], "time_limit");
        assert_eq!(verdict(&[], "echo 3; exit 1")["verdict"], "runtime_error");
        assert_eq!(verdict(&["--time-limit", "60"], "yes")["detail"], "more than 1 MB of output");
    }

    #[test]
    fn a_bad_byte_spoils_only_its_own_line() {
        let found = verdict(&[], r"printf '뿌요\n\377\n3'");
        let got = found["got"].as_str().unwrap();
        assert!(got.starts_with("뿌요\n") && got.ends_with("\n3"), "{got}");
        assert_eq!(found["remark"], "The output is not one number.");
    }

    #[test]
    fn a_broken_compiler_is_not_the_programs_fault() {
        use std::os::unix::fs::PermissionsExt;
        let folder = tempfile::tempdir().unwrap();
        for (tool, source) in [("gcc", "right.c"), ("python3", "right.py"), ("node", "right.js")] {
            // The last passes the syntax check, and then cannot run anything.
            let script =
                "#!/bin/sh\n[ \"$1\" = --check ] && exit\necho no such library >&2; exit 1";
            std::fs::write(folder.path().join(tool), script).unwrap();
            std::fs::set_permissions(folder.path().join(tool), PermissionsExt::from_mode(0o755))
                .unwrap();
            let mut command = puyo_command();
            command.args([
                "judge",
                "--board",
                "examples/sample.txt",
                &format!("examples/judge/{source}"),
            ]);
            let output = command.env("PATH", folder.path()).output().unwrap();
            let message = String::from_utf8(output.stderr).unwrap();
            assert_eq!(output.status.code(), Some(2), "{message}");
            assert!(message.contains("fail on a right program too"), "{message}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_judge_that_is_stopped_and_continued_charges_nothing() {
        // The program stops the judge and itself, for ten times the limit.
        let script = "j=$PPID p=$$; (kill -STOP $j $p; sleep 2; kill -CONT $j $p) & wait; echo 3";
        assert_eq!(
            verdict(&["--time-limit", "200ms", "--no-sandbox"], script)["verdict"],
            "accepted"
        );
    }

    #[test]
    fn the_programs_text_cannot_drive_the_terminal() {
        for script in [r"printf '\033]0;x\007'", r"printf '\033]0;x\007' >&2; exit 1"] {
            let report = judge(&["--color", "always"], script).out;
            assert!(report.contains("␛]0;x␇") && !report.contains("\x1b]"), "{report}");
        }
    }

    #[test]
    fn the_language_follows_the_option_and_then_the_locale() {
        assert!(judge(&["--lang", "ko"], "echo 2").out.starts_with("틀렸습니다"));
        for (options, start) in [(&[][..], "맞았습니다"), (&["--lang", "en"], "Accepted")] {
            let mut command = puyo_command();
            command
                .env("LC_ALL", "ko_KR.UTF-8")
                .args(["judge", "--board", "examples/sample.txt"])
                .args(options);
            assert!(
                command
                    .args(["--", "echo", "3"])
                    .output()
                    .unwrap()
                    .stdout
                    .starts_with(start.as_bytes())
            );
        }
    }
}

//! A verdict depends on the program alone: not on the environment, other boards or a warm runtime.

use super::*;

/// Has the same verdict, and as a class's program the same count of passes, warm and cold.
#[track_caller]
fn is_judged_as_cold(student: Student, verdict: &str) {
    let judge = |options: &[&str]| {
        let sheet = student.report(&[&["--csv", "--board", "some.txt"], options].concat());
        let mut rows = csv::Reader::from_reader(sheet.as_bytes());
        let row: std::collections::HashMap<String, String> =
            rows.deserialize().next().unwrap().unwrap();
        [row["verdict"].clone(), row["passed"].clone()]
    };
    let warm = judge(&[]);
    assert_eq!((&warm[0][..], &warm), (verdict, &judge(&["--cold"])));
}

/// An answer that none of the first boards has, which are run cold as well.
fn late_answer() -> usize {
    let answers: Vec<_> =
        puyochain::judge::suite(0, 0)[..40].iter().map(|case| case.answer()).collect();
    *answers.iter().rfind(|answer| !answers[..8].contains(answer)).unwrap()
}

#[test]
fn the_users_environment_changes_nothing() {
    needs!("node");
    needs!("python3");
    for options in [FEW, &["--board", "few.txt", "--no-sandbox"]] {
        let status = |student: Student| {
            let mut command = student.command(options);
            command
                .envs([("FORCE_COLOR", "1"), ("PYTHONUNBUFFERED", "1")])
                .output()
                .unwrap()
                .status
                .code()
        };
        assert_eq!(status(Student::new("a.js", JAVASCRIPT)), Some(0));
        assert_eq!(
            status(Student::new("a.py", format!("{PYTHON}import os\nos._exit(0)"))),
            Some(1)
        );
    }
}

#[test]
fn each_board_has_an_empty_folder() {
    needs!("python3");
    let copying = "import os, sys\nassert not os.listdir()\n\
        with open('copy', 'w') as file: file.write(sys.stdin.read())\nsys.stdin = open('copy')\n";
    let student = Student::new("a.py", changed(PYTHON, &[("import sys\n", copying)]));
    student.gets(&["--board", "some.txt"], "accepted", None);
}

#[test]
fn a_warm_python_ends_as_a_new_one_does() {
    needs!("python3");
    for (ending, verdict) in [
        ("sys.exit(0.0)", "runtime_error"),
        (
            "sys.kept = type('Last', (), {'__del__': lambda _, say=sys.stdout.write: say('!')})()",
            "wrong_answer",
        ),
    ] {
        let source = format!("{PYTHON}if rounds == {}: {ending}\n", late_answer());
        is_judged_as_cold(Student::new("a.py", source), verdict);
    }
}

#[test]
fn a_warm_jvm_ends_as_a_new_one_does() {
    needs!("javac");
    let hook = format!(
        "println(rounds); if (rounds == {}) Runtime.getRuntime()\
         .addShutdownHook(new Thread(() -> System.out.println(0)));",
        late_answer()
    );
    let student = Student::new("Main.java", changed(JAVA, &[("println(rounds);", &hook)]));
    student.gets(&["--board", "some.txt"], "wrong_answer", None);
}

#[test]
fn a_warm_node_lacks_nothing_that_shows() {
    needs!("node");
    let ending = format!(
        "if (rounds === {}) try {{ structuredClone([]); }} catch {{ rounds++; }}\n\
         console.log(rounds + (rounds === {}));",
        late_answer(),
        puyochain::judge::suite(0, 0)[0].answer(),
    );
    let source = changed(JAVASCRIPT, &[("console.log(rounds);", &ending)]);
    is_judged_as_cold(Student::new("a.js", source), "wrong_answer");
}

#[test]
fn a_char_has_a_sign_on_every_processor() {
    needs!("gcc");
    let student = Student::new("a.c", format!("{C}_Static_assert((char)EOF == EOF, \"\");"));
    let mut command = student.command(FEW);
    // This stands in for a compiler for ARM.
    #[cfg(unix)]
    {
        let (tools, path) = (student.folder.path().join("tools"), std::env::var("PATH").unwrap());
        std::fs::create_dir(&tools).unwrap();
        let script = format!("#!/bin/sh\nPATH='{path}' exec gcc -funsigned-char \"$@\"");
        std::fs::write(tools.join("gcc"), script).unwrap();
        std::fs::set_permissions(
            tools.join("gcc"),
            std::os::unix::fs::PermissionsExt::from_mode(0o755),
        )
        .unwrap();
        command.env("PATH", format!("{}:{path}", tools.display()));
    }
    assert!(command.output().unwrap().status.success());
}

#[test]
fn a_main_of_java_25_needs_no_class() {
    needs!("javac");
    let version = std::process::Command::new("javac").arg("-version").output().unwrap().stdout;
    let version = String::from_utf8(version).unwrap();
    let major: u32 =
        version.split([' ', '.', '-', '\r', '\n']).nth(1).map_or(8, |it| it.parse().unwrap());
    for source in [
        "public void main() { IO.println(new Three().value); }\nclass Three { int value = 3; }",
        "class Solution { void main() { System.out.println(3); } }",
    ] {
        let is_accepted = Student::new("11559 풀이.java", source).json(&["--board", SAMPLE])["verdict"]
            == "accepted";
        assert_eq!(is_accepted, major >= 25, "{source}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn node_starts_where_address_space_is_capped() {
    needs!("node");
    let student = Student::new("a.js", JAVASCRIPT);
    let judge = student.command(&["--board", SAMPLE]);
    let mut command = std::process::Command::new("sh");
    command.args(["-c", r#"ulimit -v 3000000; exec "$0" "$@""#]).arg(judge.get_program());
    assert!(command.args(judge.get_args()).output().unwrap().status.success());
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_not_the_programs_fault() {
    needs!("gcc");
    let student = Student::new("a.c", C);
    let on_disk_of = |size: &str, words: &[&std::ffi::OsStr]| {
        let script = format!(r#"mount -t tmpfs -o size={size} none "$TMPDIR" && exec "$0" "$@""#);
        let mut command = std::process::Command::new("unshare");
        command.args(["--map-root-user", "--mount", "sh", "-c", &script]).args(words);
        command.env("TMPDIR", student.folder.path().join("tmp")).env("LC_ALL", "C").output()
    };
    if !on_disk_of("8k", &["true".as_ref()]).is_ok_and(|output| output.status.success()) {
        return skip("a small disk cannot be mounted");
    }
    let judge = student.command(&["--board", SAMPLE, "--no-sandbox"]);
    let words: Vec<_> = [judge.get_program()].into_iter().chain(judge.get_args()).collect();
    for size in ["4k", "16k"] {
        let output = on_disk_of(size, &words).unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.code() == Some(2) && message.contains("No space left"), "{message}");
    }
}

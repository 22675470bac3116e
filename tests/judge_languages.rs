//! `puyo judge` on real source files, right and wrong, with the real compilers.
//!
//! A test is skipped, visibly, when its compiler is missing. With `PUYO_REQUIRE_COMPILERS` set it fails instead.
#![cfg(feature = "cli")]

mod common;

use std::io::Write;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

const C: &str = include_str!("../examples/judge/right.c");
const CPP: &str = include_str!("../examples/judge/right.cpp");
const PYTHON: &str = include_str!("../examples/judge/right.py");
const JAVA: &str = include_str!("../examples/judge/Right.java");
const KOTLIN: &str = include_str!("../examples/judge/right.kt");
const JAVASCRIPT: &str = include_str!("../examples/judge/right.js");
const RUST: &str = include_str!("../examples/judge/right.rs");

macro_rules! needs {
    ($tool:literal) => {
        if !is_installed($tool) {
            return;
        }
    };
}

fn is_installed(tool: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap();
    let holds_it =
        |folder: PathBuf| ["", "exe", "bat"].iter().any(|end| folder.join(tool).with_extension(end).is_file());
    let is_found = std::env::split_paths(&folders).any(holds_it);
    if !is_found {
        assert!(std::env::var_os("PUYO_REQUIRE_COMPILERS").is_none(), "{tool} is not on PATH");
        // Written directly, as the test harness hides what `eprintln!` prints.
        let notice = format!("SKIPPED {}: {tool} is not on PATH\n", std::thread::current().name().unwrap());
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_found
}

fn changed(source: &str, changes: &[(&str, &str)]) -> String {
    changes.iter().fold(source.to_owned(), |source, (from, to)| {
        assert!(source.contains(from), "{from}");
        source.replace(from, to)
    })
}

/// The source under Korean comments, as an editor on Korean Windows saves it.
fn in_cp949(comment: &str, source: &str) -> Vec<u8> {
    let text = format!("{comment} 뿌요뿌요 똠방각하\n{source}").replace('\n', "\r\n");
    encoding_rs::EUC_KR.encode(&text).0.into_owned()
}

/// A source file in a folder whose name has a space and Hangul, as the temporary folder's has.
struct Student {
    folder: TempDir,
    file: &'static str,
}

impl Student {
    fn new(file: &'static str, source: impl AsRef<[u8]>) -> Student {
        let folder = tempfile::Builder::new().prefix("내 풀이 ").tempdir().unwrap();
        std::fs::write(folder.path().join(file), source).unwrap();
        std::fs::create_dir(folder.path().join("tmp")).unwrap();
        let few: String = puyochain::judge::suite(0, 0)[..12].iter().map(|case| format!("{case}\n")).collect();
        std::fs::write(folder.path().join("few.txt"), few).unwrap();
        Student { folder, file }
    }

    fn command(&self, options: &[&str]) -> Command {
        let mut command = common::puyo_command();
        command.current_dir(&self.folder).env("TMPDIR", self.folder.path().join("tmp"));
        command.arg("judge").args(options).arg(self.folder.path().join(self.file));
        command
    }

    fn report(&self, options: &[&str]) -> String {
        let output = self.command(options).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        self.assert_nothing_is_left();
        String::from_utf8(output.stdout).unwrap()
    }

    fn json(&self, options: &[&str]) -> Value {
        serde_json::from_str(&self.report(&[&["--json"], options].concat())).unwrap()
    }

    #[track_caller]
    fn gets(&self, options: &[&str], verdict: &str, mistake: Option<&str>) -> Value {
        let found = self.json(options);
        assert_eq!((found["verdict"].as_str(), found["mistake"].as_str()), (Some(verdict), mistake), "{found}");
        found
    }

    /// On Linux, this covers processes too: they are known by the folder that they work in.
    fn assert_nothing_is_left(&self) {
        assert_eq!(self.folder.path().join("tmp").read_dir().unwrap().count(), 0);
        assert_eq!(self.processes(), 0);
    }

    fn processes(&self) -> usize {
        let all = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let folders = all.filter_map(|process| process.path().join("cwd").read_link().ok());
        folders.filter(|folder| folder.starts_with(self.folder.path().join("tmp"))).count()
    }
}

const FEW: &[&str] = &["--board", "few.txt"];

#[test]
fn c() {
    needs!("gcc");
    Student::new("풀이 1.c", in_cp949("//", C)).gets(&[], "accepted", None);
    let wrong = |from, to, mistake| Student::new("a.c", changed(C, &[(from, to)])).gets(&[], "wrong_answer", mistake);
    wrong("    memset(seen, 0, sizeof seen);\n", "", Some("one-round-only"));
    wrong("    collect(r - 1, c, color);\n", "", Some("three-directions"));
    wrong("while (to >= 0)", "while (to > 0)", Some("leaves-top-cell"));
    wrong("size = 0;", "if (size >= 4 || c == 0) size = 0;", None);
    wrong("        fall();", "        fall(); puts(field[11]);", Some("debug-output"));
    let counted = changed(C, &[("int rounds = 0;", "int rounds = 0; scanf(\"%*s\");")]);
    Student::new("a.c", counted).gets(&[], "runtime_error", Some("expects-test-count"));
}

#[test]
fn cpp() {
    needs!("g++");
    let found = Student::new("뿌요 뿌요.cpp", in_cp949("//", CPP)).gets(&[], "accepted", None);
    assert_eq!(found["runs"], puyochain::judge::suite(0, 500).len());
    let no_break = changed(CPP, &[("                break;\n", "")]);
    Student::new("a.cc", no_break).gets(&[], "wrong_answer", Some("reorders-while-falling"));
    let local = changed(CPP, &[("#ifndef", "#ifdef"), ("string field[12];", "vector<string> field(12, \"RRRRRR\");")]);
    let found = Student::new("a.cpp", local).gets(&[], "wrong_answer", Some("reads-named-file"));
    assert!(found["advice"].as_str().unwrap().contains("input.txt"));
    let report = Student::new("my.cpp", "int main() {\n  return puyo;\n}").report(&[]);
    assert!(report.starts_with("Compile error") && report.contains("my.cpp:2:10: error"), "{report}");
}

#[test]
fn python() {
    needs!("python3");
    Student::new("11559 뿌요.py", in_cp949("#", PYTHON)).gets(&["--random", "0"], "accepted", None);
    let script =
        format!("{PYTHON}assert __name__ == '__main__' and len(sys.argv) == 1 and len('뿌요') == 2\nexit()\n1 / 0");
    Student::new("-a.py", in_cp949("# coding: cp949", &script)).gets(FEW, "accepted", None);
    Student::new("a.py", "print(").gets(&[], "compile_error", None);
    let local = changed(PYTHON, &[("import sys\n", "import sys\nsys.stdin = open('C:/풀이/in.txt')\n")]);
    Student::new("a.py", local).gets(&[], "runtime_error", Some("reads-named-file"));
}

#[test]
fn the_failure_in_the_manual_is_reported_as_shown_and_can_be_judged_again() {
    needs!("python3");
    let wrong = Student::new("wrong.py", include_str!("../examples/judge/wrong.py"));
    let report = wrong.report(&["--save", "failed.txt"]);
    assert!(include_str!("../docs/judge.md").replace('\r', "").contains(&report), "{report}");
    assert_eq!(wrong.gets(&["--board", "failed.txt"], "wrong_answer", None)["runs"], 1);
    std::fs::write(wrong.folder.path().join(wrong.file), PYTHON).unwrap();
    wrong.gets(&["--board", "failed.txt"], "accepted", None);
}

#[test]
fn java() {
    needs!("javac");
    let named =
        changed(JAVA, &[("import java.io", "package 백준.gold;\nimport java.io"), ("class Right", "class 뿌요_1")]);
    Student::new("풀이 1.java", in_cp949("// public class Old", &named)).gets(FEW, "accepted", None);
    let hidden = changed(JAVA, &[("public class Right", "class Helper {}\nclass Solution")]);
    Student::new("Main.java", format!("\u{feff}{hidden}")).gets(FEW, "accepted", None);
    Student::new("Main.java", changed(JAVA, &[("while (sink()) {}", "sink();")])).gets(
        &[],
        "wrong_answer",
        Some("falls-one-cell"),
    );
    let greedy = changed(JAVA, &[("stack.pop()", "stack.peek()")]);
    Student::new("Main.java", greedy).gets(&["--board", "few.txt", "--memory-limit", "32"], "memory_limit", None);
    Student::new("Main.java", "class Main {}").gets(&[], "compile_error", None);
}

#[test]
fn kotlin() {
    needs!("kotlinc");
    Student::new("뿌요 1.kt", KOTLIN).gets(FEW, "accepted", None);
    Student::new("a.kt", changed(KOTLIN, &[("size >= 4", "size == 4")])).gets(FEW, "wrong_answer", None);
}

#[test]
fn javascript() {
    needs!("node");
    Student::new("뿌요 1.js", JAVASCRIPT).gets(FEW, "accepted", None);
    Student::new("a.js", changed(JAVASCRIPT, &[("/dev/stdin", "dev/stdin")])).gets(FEW, "accepted", None);
    let wrong = changed(JAVASCRIPT, &[("rounds = 0", "rounds = 1")]);
    Student::new("a.js", wrong).gets(&[], "wrong_answer", Some("one-too-many"));
    Student::new("a.js", "let = = 1").gets(&[], "compile_error", None);
}

#[test]
fn rust() {
    needs!("rustc");
    Student::new("뿌요 1.rs", RUST).gets(&[], "accepted", None);
    Student::new("a.rs", changed(RUST, &[("count() < 4", "count() <= 4")])).gets(
        &[],
        "wrong_answer",
        Some("needs-five"),
    );
}

#[cfg(target_os = "linux")]
mod limits {
    use super::*;

    /// The right program, which does `misdeed` if there is a second round.
    fn misbehaving(misdeed: &str) -> Student {
        let headers = "#include <stdlib.h>\n#include <unistd.h>\n#include <stdio.h>";
        let changes = [("#include <stdio.h>", headers), ("rounds++;", &format!("if (rounds++) {{ {misdeed} }}"))];
        Student::new("a.c", changed(C, &changes))
    }

    #[test]
    fn each_verdict_comes_with_a_shrunk_board() {
        needs!("gcc");
        let misdeeds = [
            ("for (;;);", "time_limit"),
            ("pause();", "time_limit"),
            ("*(volatile int *)0 = 1;", "runtime_error"),
            ("for (;;) fwrite(field, 1, sizeof field, stdout);", "wrong_answer"),
            ("for (;;) *(volatile char *)malloc(4096) = 1;", "memory_limit"),
        ];
        for (misdeed, verdict) in misdeeds {
            let limit = if verdict == "time_limit" { "0.1" } else { "10" };
            let found = misbehaving(misdeed).gets(&["--time-limit", limit, "--memory-limit", "32"], verdict, None);
            assert_eq!(found["expected"], 2, "{found}");
        }
    }

    #[test]
    fn processes_that_a_program_leaves_behind_are_ended() {
        needs!("gcc");
        misbehaving("if (!fork()) pause();").gets(FEW, "accepted", None);
        misbehaving("if (!fork()) { setsid(); fork(); pause(); } usleep(2000);").gets(FEW, "accepted", None);
    }

    #[test]
    fn ctrl_c_leaves_nothing_behind() {
        needs!("gcc");
        let student = misbehaving("fork(); fclose(fopen(\"../../../started\", \"w\")); pause();");
        let mut judge = student.command(&["--time-limit", "600"]).spawn().unwrap();
        while !student.folder.path().join("started").exists() {
            assert_eq!(judge.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(student.processes() > 0);
        Command::new("sh").args(["-c", &format!("kill -INT {}", judge.id())]).status().unwrap();
        assert_eq!(judge.wait().unwrap().code(), Some(130));
        student.assert_nothing_is_left();
    }

    #[test]
    fn waiting_for_a_processor_is_free() {
        needs!("gcc");
        // Each of the twelve takes 0.15 s of processor time, and they all share one processor.
        let slow = "cpu_set_t one, all; sched_getaffinity(0, sizeof all, &all); CPU_ZERO(&one); \
            int cpu = 0; while (!CPU_ISSET(cpu, &all)) cpu++; CPU_SET(cpu, &one); sched_setaffinity(0, sizeof one, &one); \
            while (clock() < CLOCKS_PER_SEC * 0.15); int rounds = 0;";
        let source = format!(
            "#define _GNU_SOURCE\n#include <sched.h>\n#include <time.h>\n{}",
            changed(C, &[("int rounds = 0;", slow)])
        );
        Student::new("a.c", source).gets(
            &["--board", "few.txt", "--threads", "12", "--time-limit", "0.4"],
            "accepted",
            None,
        );
    }
}

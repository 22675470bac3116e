//! `puyo judge` on real source files, right and wrong, with the real compilers.
//!
//! A test is skipped, visibly, when its compiler is missing. With `PUYO_REQUIRE_COMPILERS` set it
//! fails instead.

mod student;

use std::io::Write;
use std::path::PathBuf;

use student::Student;

const C: &str = include_str!("../../../examples/judge/right.c");
const CPP: &str = include_str!("../../../examples/judge/right.cpp");
const PYTHON: &str = include_str!("../../../examples/judge/right.py");
const JAVA: &str = include_str!("../../../examples/judge/Right.java");
const KOTLIN: &str = include_str!("../../../examples/judge/right.kt");
const JAVASCRIPT: &str = include_str!("../../../examples/judge/right.js");
const RUST: &str = include_str!("../../../examples/judge/right.rs");

macro_rules! needs {
    ($tool:literal) => {
        if !is_installed($tool) {
            return;
        }
    };
}

#[cfg(unix)]
mod class;
mod crashes;
mod faithful;
#[cfg(target_os = "linux")]
mod limits;
mod modules;
#[cfg(target_os = "linux")]
mod sandbox;

fn is_installed(tool: &str) -> bool {
    let folders = std::env::var_os("PATH").unwrap();
    let holds_it = |folder: PathBuf| {
        ["", "exe", "bat"].iter().any(|end| folder.join(tool).with_extension(end).is_file())
    };
    let is_found = std::env::split_paths(&folders).any(holds_it);
    if !is_found {
        assert!(std::env::var_os("PUYO_REQUIRE_COMPILERS").is_none(), "{tool} is not on PATH");
        skip(&format!("{tool} is not on PATH"));
    }
    is_found
}

fn skip(reason: &str) {
    let notice = format!("SKIPPED {}: {reason}\n", std::thread::current().name().unwrap());
    // Written directly, as the test harness hides what `eprintln!` prints.
    std::io::stderr().write_all(notice.as_bytes()).unwrap();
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

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/sample.txt");
const FEW: &[&str] = &["--board", "few.txt"];

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn c() {
    needs!("gcc");
    Student::new("풀이 1.c", in_cp949("//", C)).gets(&[], "accepted", None);
    let wrong = |from, to, mistake| {
        Student::new("a.c", changed(C, &[(from, to)])).gets(&[], "wrong_answer", mistake)
    };
    wrong("    memset(seen, 0, sizeof seen);\n", "", Some("one-round-only"));
    wrong("    collect(r - 1, c, color);\n", "", Some("three-directions"));
    wrong("while (to >= 0)", "while (to > 0)", Some("leaves-top-cell"));
    wrong("size = 0;", "if (size >= 4 || c == 0) size = 0;", None);
    wrong("        fall();", "        fall(); puts(field[11]);", Some("debug-output"));
    let counted = changed(C, &[("int rounds = 0;", "int rounds = 0; scanf(\"%*s\");")]);
    Student::new("a.c", counted).gets(&[], "runtime_error", Some("expects-test-count"));
    let cells = "for (int c = 0; c < 6; c++) scanf(\"%c\", &field[r][c]);";
    wrong("if (scanf(\"%6s\", field[r]) != 1) return 1;", cells, Some("reads-line-feeds"));
}

#[test]
fn what_the_online_judge_took_is_taken() {
    needs!("gcc");
    needs!("g++");
    needs!("rustc");
    let big = "volatile char big[60 << 20]; big[0] = 0; int rounds = big[0];";
    let old =
        "\nnothing(x) { char *p = x; if (p) return; }\n#if !ONLINE_JUDGE || !BOJ\n#error\n#endif";
    let old_c = changed(
        C,
        &[("#include <string.h>", old), ("int main(void)", "main()"), ("int rounds = 0;", big)],
    );
    Student::new("a.c", old_c).gets(FEW, "accepted", None);
    for line in [
        "void unused(char *line) { gets(line); }",
        "int one() { if consteval { return 0; } return 1; }",
    ] {
        Student::new("a.cpp", format!("{C}{line}")).gets(FEW, "accepted", None);
    }
    Student::new("a.rs", format!("{RUST}fn old(n: u8) -> bool {{ matches!(n, 1...4) }}"))
        .gets(FEW, "accepted", None);
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn cpp() {
    needs!("g++");
    let found = Student::new("뿌요 뿌요.cpp", in_cp949("//", CPP)).gets(&[], "accepted", None);
    assert_eq!(found["runs"], puyochain::judge::suite(0, 500).len());
    let no_break = changed(CPP, &[("                break;\n", "")]);
    Student::new("a.cc", no_break).gets(&[], "wrong_answer", Some("reorders-while-falling"));
    let local = changed(
        CPP,
        &[("#ifndef", "#ifdef"), ("string field[12];", "vector<string> field(12, \"RRRRRR\");")],
    );
    let found = Student::new("a.cpp", local).gets(&[], "wrong_answer", Some("reads-named-file"));
    assert!(found["advice"].as_str().unwrap().contains("input.txt"));
    let no_return = changed(C, &[("static void fall", "static int fall")]);
    let found = Student::new("a.cpp", no_return).json(FEW);
    assert!(found["warnings"].as_str().unwrap().contains("-Wreturn-type"), "{found}");
    let report = Student::new("my.cpp", "int main() {\n  return puyo;\n}").report(&[]);
    assert!(
        report.starts_with("Compile error") && report.contains("my.cpp:2:10: error"),
        "{report}"
    );
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn python() {
    needs!("python3");
    Student::new("11559 뿌요.py", in_cp949("#", PYTHON)).gets(&["--random", "0"], "accepted", None);
    let script = format!(
        "{PYTHON}assert __name__ == '__main__' and len(sys.argv) == 1 and len('뿌요') == 2\nexit()\n1 / 0"
    );
    Student::new("-a.py", in_cp949("# coding: cp949", &script)).gets(FEW, "accepted", None);
    Student::new("a.py", "print(").gets(&[], "compile_error", None);
    let local =
        changed(PYTHON, &[("import sys\n", "import sys\nsys.stdin = open('C:/풀이/in.txt')\n")]);
    Student::new("a.py", local).gets(&[], "runtime_error", Some("reads-named-file"));
    let found = Student::new("a.py", "def f():\n    1 / 0\nf()").gets(FEW, "runtime_error", None);
    let files: Vec<_> =
        found["detail"].as_str().unwrap().lines().filter(|line| line.contains("File ")).collect();
    assert_eq!(files, [r#"  File "a.py", line 3, in <module>"#, r#"  File "a.py", line 2, in f"#]);
    let unbounded = changed(
        PYTHON,
        &[("0 <= y < 12 and 0 <= x < 6 and (y, x)", "y < 12 and x < 6 and (y % 12, x % 6)")],
    );
    let unbounded = changed(&unbounded, &[("seen.add((y, x))", "seen.add((y % 12, x % 6))")]);
    let found = Student::new("a.py", unbounded).json(&[]);
    assert_eq!(found["mistake"], "joins-opposite-edges", "{found}");
}

#[cfg(unix)]
#[test]
fn the_verdict_does_not_depend_on_a_warm_runtime() {
    needs!("python3");
    let threaded = "import os, threading\nthreading.Thread(target=lambda: open(1, 'w').write(str(rounds))).start()";
    let from_device = [
        ("sys.stdin.readline()", "lines.readline()"),
        ("field = [", "lines = open('/dev/stdin')\nfield = ["),
    ];
    let unusual = changed(&changed(PYTHON, &from_device), &[("print(rounds)", threaded)]);
    Student::new("a.py", unusual).is_accepted_warm(true);
    // Only a fork has the server's modules.
    let only_when = |sign| {
        changed(PYTHON, &[("rounds = 0", &format!("rounds = int({sign}('start' in sys.modules))"))])
    };
    Student::new("a.py", only_when("")).is_accepted_warm(false);
    Student::new("a.py", only_when("not ")).gets(&["--board", "some.txt"], "wrong_answer", None);
    let found =
        Student::new("a.py", PYTHON).gets(&["--board", "some.txt", "--cold"], "accepted", None);
    assert_eq!(found["cold_runs"], 40);
}

#[test]
fn the_failure_in_the_manual_is_reported_as_shown_and_can_be_judged_again() {
    needs!("python3");
    let wrong = Student::new("wrong.py", include_str!("../../../examples/judge/wrong.py"));
    let report = wrong.report(&["--save", "failed.txt"]);
    assert!(include_str!("../../../docs/judge.md").replace('\r', "").contains(&report), "{report}");
    assert_eq!(wrong.gets(&["--board", "failed.txt"], "wrong_answer", None)["runs"], 1);
    std::fs::write(wrong.folder.path().join(wrong.file), PYTHON).unwrap();
    wrong.gets(&["--board", "failed.txt"], "accepted", None);
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn java() {
    needs!("javac");
    let named = changed(
        JAVA,
        &[
            ("import java.io", "package 백준.gold;\nimport java.io"),
            ("class Right", "class 뿌요_1"),
        ],
    );
    Student::new("풀이 1.java", in_cp949("// public class Old", &named)).is_accepted_warm(true);
    // Static state, a thread, an exit, deep recursion and a large array.
    let start = "static int runs; static int down(int n) { return n == 0 ? 0 : down(n - 1); }\n\
        public static void main(String[] args) { new Thread(() -> { try { solve(); } catch (IOException e) {} \
        finally { System.out.println(9); } }).start(); }\nstatic void solve()";
    let changes = [
        ("public static void main(String[] args)", start),
        ("rounds = 0", "rounds = runs++"),
        ("println(rounds);", "println(rounds); System.exit(0);"),
    ];
    let unusual = changed(JAVA, &changes);
    Student::new("Main.java", &unusual).is_accepted_warm(true);
    let large = changed(&unusual, &[("runs++", "down(1000000) + (new byte[300 << 20])[0]")]);
    Student::new("Main.java", large).gets(
        &["--board", SAMPLE, "--time-limit", "5"],
        "accepted",
        None,
    );
    let hidden = changed(JAVA, &[("public class Right", "class Helper {}\nclass Solution")]);
    Student::new("Main.java", format!("\u{feff}{hidden}")).gets(FEW, "accepted", None);
    Student::new("Main.java", changed(JAVA, &[("while (sink()) {}", "sink();")])).gets(
        &[],
        "wrong_answer",
        Some("falls-one-cell"),
    );
    let greedy = changed(JAVA, &[("stack.pop()", "stack.peek()")]);
    Student::new("Main.java", greedy).gets(
        &["--board", "few.txt", "--memory-limit", "32"],
        "memory_limit",
        None,
    );
    Student::new("Main.java", "class Main {}").gets(&[], "compile_error", None);
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn kotlin() {
    needs!("kotlinc");
    Student::new("뿌요 1.kt", KOTLIN).is_accepted_warm(true);
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn javascript() {
    needs!("node");
    Student::new("뿌요 1.js", JAVASCRIPT).is_accepted_warm(true);
    // Elsewhere Node's stack is fixed at 8 MB.
    let depth = if cfg!(target_os = "linux") { 200_000 } else { 30_000 };
    let deep = format!("rounds = (function down(n) {{ return n && down(n - 1); }})({depth})");
    let deep = changed(JAVASCRIPT, &[("/dev/stdin", "dev/stdin"), ("rounds = 0", &deep)]);
    Student::new("a.js", deep).gets(&["--board", SAMPLE], "accepted", None);
    let changes = [
        (r#"require("fs").readFileSync("/dev/stdin", "utf8").trim().split("\n")"#, "lines"),
        ("rounds = 0", "rounds = Math.kept || 0; Math.kept = 1"),
    ];
    let by_lines = format!(
        "const lines = []; require('readline').createInterface({{ input: process.stdin, output: process.stdout }})\n\
         .on('line', (line) => lines.push(line)).on('close', () => {{\n{}process.exit(); console.log(9); }});",
        changed(JAVASCRIPT, &changes)
    );
    Student::new("a.js", by_lines).is_accepted_warm(true);
    let found = Student::new("a.js", "require('fs').readFileSync('in.txt')").gets(
        FEW,
        "runtime_error",
        None,
    );
    let detail = found["detail"].as_str().unwrap();
    assert!(detail.contains("(a.js:1:") && !detail.contains("as-on-linux"), "{detail}");
    let wrong = changed(JAVASCRIPT, &[("rounds = 0", "rounds = 1")]);
    Student::new("a.js", wrong).gets(&[], "wrong_answer", Some("one-too-many"));
    Student::new("a.js", "let = = 1").gets(&[], "compile_error", None);
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn rust() {
    needs!("rustc");
    Student::new("뿌요 1.rs", RUST).gets(&[], "accepted", None);
    Student::new("a.rs", changed(RUST, &[("count() < 4", "count() <= 4")])).gets(
        &[],
        "wrong_answer",
        Some("needs-five"),
    );
}

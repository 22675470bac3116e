//! A crash is shown by its kind and its line, in every language.

use super::*;

#[track_caller]
fn crashes(file: &'static str, source: &str, kind: &str, line: usize) {
    let found = Student::new(file, source).json(&["--board", SAMPLE]);
    let crash = &found["crash"];
    assert!(crash["kind"].as_str().is_some_and(|text| text.contains(kind)), "{found}");
    assert_eq!((&crash["file"], &crash["line"]), (&file.into(), &line.into()), "{found}");
}

#[cfg(target_os = "linux")]
#[test]
fn in_c_and_cpp() {
    needs!("g++");
    let null = "#include <stdio.h>\nint main(void) {\nFILE *file = fopen(\"absent\", \"r\");\nint n = fgetc(file);\nreturn n + 1; }";
    crashes("풀이.c", null, "segmentation fault", 4);
    let thrown = "#include <vector>\nint main() {\nstd::vector<int> row(6);\nreturn row.at(6);\n}";
    crashes("a.cpp", thrown, "std::out_of_range", 4);
}

#[test]
fn in_python() {
    needs!("python3");
    crashes("a.py", "def cell(row):\n    return row[6]\ncell([])", "IndexError: list index", 2);
}

#[test]
fn in_java() {
    needs!("javac");
    let source = "public class Puyo {\npublic static void main(String[] a) {\nnew java.util.Stack<String>().pop(); } }";
    crashes("풀이.java", source, "EmptyStackException", 3);
}

#[test]
fn in_javascript() {
    needs!("node");
    crashes("a.js", "const rows = [];\nrows[12][0];", "TypeError: Cannot read", 2);
}

#[test]
fn in_rust() {
    needs!("rustc");
    crashes(
        "a.rs",
        "fn main() {\nlet row: Vec<u8> = vec![];\nprint!(\"{}\", row[6]); }",
        "out of bounds",
        3,
    );
}

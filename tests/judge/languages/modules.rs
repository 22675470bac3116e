//! Programs of several files. Each prints the sample's answer, which it has from another file.

use super::*;

#[track_caller]
fn is_accepted(files: &[(&str, &str)]) {
    let student = Student::new("unused.txt", "");
    for (name, text) in files {
        let path = student.folder.path().join("class/kim").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    Student { file: "class", ..student }.gets(&["--board", SAMPLE], "accepted", None);
}

#[test]
fn in_c() {
    needs!("gcc");
    is_accepted(&[
        (
            "src/main.c",
            "#include <stdio.h>\n#include \"two.h\"\n#include \"one.c\"\nint main(void) { printf(\"%d\", one() + two()); }",
        ),
        ("src/one.c", "int one(void) { return 1; }"),
        ("src/two.c", "#include \"two.h\"\nint two(void) { return 2; }"),
        ("include/two.h", "int two(void);"),
    ]);
}

#[test]
fn in_python() {
    needs!("python3");
    is_accepted(&[
        ("main.py", "import start\nfrom rules.chain import TWO\nprint(start.ONE + TWO)"),
        ("start.py", "ONE = 1"),
        ("rules/chain.py", "TWO = 2"),
    ]);
}

#[test]
fn in_java() {
    needs!("javac");
    is_accepted(&[
        (
            "src/Solve.java",
            "import rules.Chain;\nclass Solve { public static void main(String[] a) { System.out.print(Chain.THREE); } }",
        ),
        (
            "src/rules/Chain.java",
            "package rules;\npublic class Chain { public static int THREE = 3; }",
        ),
    ]);
}

#[test]
fn in_javascript() {
    needs!("node");
    is_accepted(&[
        ("main.js", "console.log(require('./lib/chain').three)"),
        ("lib/chain.js", "exports.three = 3"),
    ]);
}

#[test]
fn in_rust() {
    needs!("rustc");
    is_accepted(&[
        ("main.rs", "mod chain;\nfn main() { print!(\"{}\", chain::THREE) }"),
        ("chain.rs", "pub const THREE: u8 = 3;"),
    ]);
}

use std::io::{Cursor, Write};

use tempfile::TempDir;
use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

const PY: &str = "print(input())";
const C: &str = "int main() {}";

fn folder<T: AsRef<[u8]>>(files: &[(&str, T)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn zip<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// For each attempt, its program's files or why it has none.
fn told(attempts: Vec<Attempt>) -> Vec<String> {
    let tell = |attempt: Attempt| match attempt.source {
        Ok(source) => {
            let paths = source.files().map(|file| file.path.to_str().unwrap().replace('\\', "/"));
            paths.collect::<Vec<_>>().join(" ")
        }
        Err(error) => error.to_string(),
    };
    attempts.into_iter().map(tell).collect()
}

fn of_student(folder: &TempDir) -> Vec<String> {
    let mut node = Node::named(folder.path());
    node.name = "kim".to_owned();
    told(in_entries(&[node], None))
}

fn programs<T: AsRef<[u8]>>(files: &[(&str, T)]) -> Vec<String> {
    of_student(&folder(files))
}

#[test]
fn a_script_takes_its_modules_and_its_tests_are_no_attempts() {
    let files = [
        ("main.py", "from puyo import (\n  board,  # it\n  fall as f)\nboard.run()"),
        ("old.py", "'''\nimport main\n'''\nprint(0)"),
        ("puyo/__init__.py", ""),
        ("puyo/board.py", "from . import cell\nif __name__ == '__main__': print(1)"),
        ("puyo/cell.py", "X = 1"),
        ("puyo/fall.py", "X = 1"),
        ("setup.py", "setup(name='x')"),
        ("test_board.py", "import puyo.board\nprint('ok')"),
        ("unused.py", "def show(x):\n    print(x)"),
    ];
    let main = "main.py puyo/__init__.py puyo/board.py puyo/fall.py puyo/cell.py";
    assert_eq!(programs(&files), [main, "old.py"]);
    assert_eq!(programs(&[("a.py", PY), ("test.py", PY)]), ["a.py", "test.py"]);

    let files = [
        ("a.js", "console.log(require('./lib')())"),
        ("b.js", "import { f } from './lib/f.js'\nconsole.log(f())"),
        ("eslint.config.js", "module.exports = { rules: ['console'] }"),
        ("lib/f.js", "export const f = 1"),
        ("lib/index.js", "module.exports = 1"),
        ("package.json", "{}"),
    ];
    assert_eq!(programs(&files), ["a.js lib/index.js", "b.js lib/f.js package.json"]);
}

#[test]
fn compiled_programs_take_the_parts_that_they_lack() {
    let board = "#include \"board.h\"\nnamespace p { void Board::fall() { if (1) {} } }";
    let files = [
        ("include/board.h", "struct Board { void fall(); };"),
        ("src/a_copy.cpp", board),
        ("src/board.cpp", board),
        ("src/main.cpp", "#include \"board.h\"\nint pop(int, int);\nint main() {}"),
        ("src/pop.cpp", "// int main()\nint pop(int r, int c) { return 1'000; }"),
        ("src/scratch.cpp", "void other() {}"),
        ("v1/main.cpp", C),
    ];
    let main = "src/main.cpp include/board.h src/board.cpp src/pop.cpp";
    assert_eq!(programs(&files), [main, "main.cpp"]);

    let files = [
        ("a/Main.java", "package a; import b.*; class Main { Board b; Cell c; void main() {} }"),
        ("a/Old.java", "package a; class Old { void main() {} } class Cell {}"),
        ("a/Parts.java", "package a; enum Cell {}"),
        ("b/Board.java", "package b; public class Board { void main() {} }"),
        ("c/Board.java", "package c; public class Board {}"),
    ];
    assert_eq!(programs(&files), ["a/Main.java a/Parts.java b/Board.java", "Old.java"]);

    let files = [("a.kt", "fun main() { g.fall() }"), ("b.kt", "fun Grid.fall() {}")];
    assert_eq!(programs(&files), ["a.kt b.kt"]);

    let files = [
        ("build.rs", "fn main() {}"),
        ("src/board/mod.rs", "fn f<'a>() {}\npub mod fall;"),
        ("src/board/fall.rs", ""),
        ("src/main.rs", "mod board;\nfn main() {}"),
    ];
    assert_eq!(programs(&files), ["main.rs board/mod.rs board/fall.rs"]);
}

#[test]
fn what_tools_made_is_no_ones_work() {
    let files = [
        (".idea/a.py", PY),
        ("__MACOSX/a.py", PY),
        ("cmake-build-debug/id.c", C),
        ("main.py.txt", PY),
        ("my env/bin/activate_this.py", PY),
        ("my env/pyvenv.cfg", ""),
        ("my env/work.py", PY),
    ];
    assert_eq!(programs(&files), ["main.py", "work.py"]);
    assert_eq!(programs(&[("main.c", " \r\n")]), ["it is empty"]);
    assert!(programs(&[("work.7z", "")])[0].ends_with("only work.7z"));
}

#[test]
fn a_notebook_is_its_code_and_the_files_that_it_writes() {
    let cells = serde_json::json!({ "cells": [
        { "cell_type": "markdown", "source": "# Hi" },
        { "cell_type": "code", "source": ["%%writefile board.py\n", "X = 1"] },
        { "cell_type": "code", "source": "%%bash\nls" },
        { "cell_type": "code", "source": ["import board"] },
        { "cell_type": "code", "source": "%%time\nprint(1)" },
    ]});
    let folder = folder(&[("a.ipynb", cells.to_string()), ("b.ipynb", "{".into())]);
    let source = in_file(&folder.path().join("a.ipynb"), None, &[]).remove(0).source.unwrap();
    let texts: Vec<_> = source.files().map(|file| &file.text).collect();
    assert_eq!(texts, ["import board\nprint(1)\n", "X = 1"]);
    assert_eq!(of_student(&folder), ["a.ipynb.py board.py", "it is not a whole notebook"]);
}

#[test]
fn zip_files_are_opened_and_nothing_leads_out_of_them() {
    let inner = zip(&[("../../a.py", "import b\nprint(1)"), ("/b.py", ""), ("C:\\x\\c?.py", PY)]);
    assert_eq!(programs(&[("1.ZIP", zip(&[("2.zip", inner)]))]), ["c_.py", "a.py b.py"]);

    // As Korean Windows writes a name, and as macOS does.
    let mut bytes = zip(&[("XXXX.py", PY)]);
    while let Some(at) = bytes.windows(4).position(|name| name == b"XXXX") {
        bytes[at..at + 4].copy_from_slice(&encoding_rs::EUC_KR.encode("소스").0);
    }
    let files = [("1.zip", bytes), ("2.zip", zip(&[("\u{1100}\u{1175}\u{11b7}.py", PY)]))];
    assert_eq!(programs(&files), ["소스.py", "김.py"]);
}

#[test]
fn past_a_limit_comes_a_refusal() {
    let deep = (0..5).fold(zip(&[("a.py", PY)]), |inner, _| zip(&[("a.zip", inner)]));
    let files = [
        ("1.zip", zip(&[("a.py", vec![b' '; 9 << 20]), ("b.py", PY.into())])),
        ("2.zip", deep),
        ("3.zip", b"PK".to_vec()),
    ];
    let refusals = [
        "it is larger than 8 MB",
        "zip files are opened only 4 deep",
        "it is not a whole zip file",
    ];
    assert_eq!(programs(&files), [&["b.py"], &refusals[..]].concat());

    let names: Vec<_> = (0..201).map(|number| format!("{number}.c")).collect();
    let files: Vec<_> = names.iter().map(|name| (name.as_str(), C)).collect();
    assert_eq!(programs(&files), ["it holds more than 200 source files"]);
    assert_eq!(programs(&files[..21]), ["it holds more than 20 programs"]);
}

#[test]
fn a_named_file_takes_only_source_files_from_its_own_folder() {
    let main = "#include \"../up.h\"\n#include \"marks.csv\"\n#include \"lib/a.h\"\nint main() {}";
    let files = [("up.h", ""), ("kim/main.c", main), ("kim/marks.csv", ""), ("kim/lib/a.h", "")];
    let folder = folder(&files);
    assert_eq!(told(in_file(&folder.path().join("kim/main.c"), None, &[])), ["main.c lib/a.h"]);
}

#[test]
fn a_course_sites_loose_files_are_put_together() {
    let files = [("kim_7_10_board-1.py", "X = 1"), ("kim_7_11_main.py", "import board\nprint(1)")];
    let folder = folder(&files);
    let attempts = in_entries(&Node::named(folder.path()).children().unwrap(), None);
    assert_eq!(attempts[0].student.name, "kim_7_11_main.py");
    assert_eq!(told(attempts), ["main.py board.py"]);
}

#[cfg(unix)]
#[test]
fn links_are_not_followed() {
    let (lee, kim) = (folder(&[("b.py", PY)]), folder(&[("a.py", "import b, c.b\nprint(1)")]));
    std::os::unix::fs::symlink(lee.path().join("b.py"), kim.path().join("b.py")).unwrap();
    std::os::unix::fs::symlink(lee.path(), kim.path().join("c")).unwrap();
    let mut zip = ZipWriter::new(std::fs::File::create(kim.path().join("d.zip")).unwrap());
    zip.add_symlink("d.py", "../b.py", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    let refusal = "it is a link or a device, and those are not opened";
    assert_eq!(of_student(&kim), ["a.py", refusal, refusal]);
    assert_eq!(told(in_file(&kim.path().join("a.py"), None, &[])), ["a.py"]);
}

//! A folder of students' work.

use std::io::Cursor;
use std::path::Path;

use serde_json::{Value, json};
use zip::write::{SimpleFileOptions, ZipWriter};

use super::*;

/// A folder called `class`, beside `few.txt`.
fn class(files: &[(&str, &[u8])]) -> Student {
    let teacher = Student::new("notes.txt", "");
    for (name, bytes) in files {
        let path = teacher.folder.path().join("class").join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    teacher
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// The exit status, standard output and standard error, on the sample.
fn judge(teacher: &Student, options: &[&str]) -> (i32, String, String) {
    let mut command = crate::common::puyo_command();
    command.current_dir(&teacher.folder).args(["judge", "--board", SAMPLE]).args(options);
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn rows(teacher: &Student, options: &[&str]) -> Value {
    let (_, lines, _) = judge(teacher, &[options, &["--json"]].concat());
    let rows = lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    rows.map(|row| json!([row["student"], row["verdict"]])).collect()
}

#[test]
fn each_entry_is_a_student() {
    needs!("python3");
    let modules = zip(&[("hw/main.py", "import three\nprint(three.N)"), ("hw/three.py", "N = 3")]);
    let teacher = class(&[
        (".DS_Store", b""),
        ("ahn/v1.py", b"print(2)"),
        ("ahn/v2.py.txt", b"print(3)"),
        ("bae.zip", &modules),
        ("cho.py", b"import kim"),
        ("do/essay.pdf", b""),
        ("env/pyvenv.cfg", b""),
        ("kim.py", b"print(3)"),
    ]);
    let expected = json!([
        ["ahn", "wrong_answer"],
        ["ahn", "accepted"],
        ["bae.zip", "accepted"],
        ["cho.py", "runtime_error"],
        ["do", "not_judged"],
        ["kim.py", "accepted"],
    ]);
    assert_eq!(rows(&teacher, &["class"]), expected);
    assert_eq!(judge(&teacher, &["class/bae.zip"]).1, "Accepted: right on this board.\n");

    let (status, table, notes) = judge(&teacher, &["absent.py", "class/ahn/v2.py.txt"]);
    assert!(status == 2 && notes.contains("cannot read absent.py"), "{notes}");
    let starts = ["Student  ", "absent.py  ", "class/ahn/v2.py.txt  ", "", "1 of 2 accepted."];
    assert!(table.lines().zip(starts).all(|(line, start)| line.starts_with(start)), "{table}");
}

#[test]
fn a_course_sites_zip_file_is_a_class() {
    needs!("python3");
    let export =
        zip(&[("hw/kim/a.py", "print(3)"), ("hw/lee/a.txt", "print(3)"), ("hw/no.py", "")]);
    let teacher = class(&[("all.zip", &export)]);
    let expected = json!([["kim", "accepted"], ["lee", "accepted"], ["no.py", "not_judged"]]);
    assert_eq!(rows(&teacher, &["class/all.zip", "--source-lang", "py"]), expected);
}

#[test]
fn names_and_outputs_stay_text_in_the_sheet_and_the_table() {
    needs!("python3");
    let teacher = class(&[("=1+1.py", "print('=뿌요')".as_bytes()), ("\x1b[2J.py", b"")]);
    let (_, sheet, _) = judge(&teacher, &["class/=1+1.py", "--csv"]);
    assert!(sheet.starts_with("\u{feff}file,verdict,") && sheet.contains(",'=뿌요,"), "{sheet}");
    let (_, sheet, notes) = judge(&teacher, &["class", "--csv"]);
    assert!(sheet.ends_with(",'=1+1.py\n"), "{sheet}");
    let (_, table, _) = judge(&teacher, &["class", "--color", "always"]);
    assert!(![sheet, notes, table].concat().contains("\x1b[2J"));
}

#[test]
fn reports_replace_only_earlier_reports() {
    needs!("python3");
    let teacher = class(&[
        ("a:b/1.py", b"print(2)"),
        ("a:b/2.py", b"print(3)"),
        ("a?b/main.py", b""),
        ("kim.py", b"print(3)"),
        ("mine/kim.py.txt", b"print(3)"),
    ]);
    let class = teacher.folder.path().join("class");
    let names = |folder: &Path| {
        let mut names: Vec<_> =
            folder.read_dir().unwrap().map(|file| file.unwrap().file_name()).collect();
        names.sort();
        names
    };
    let first = rows(&teacher, &["class", "--reports", "class/back", "--color", "always"]);
    let report = std::fs::read_to_string(class.join("back/a_b.txt")).unwrap();
    let parts =
        ["puyo judge: a:b\n\n== 1.py ==\n\nWrong answer", "Got:      2", "== 2.py ==\n\nAccepted"];
    assert!(parts.iter().all(|part| report.contains(part)), "{report}");

    assert_eq!(rows(&teacher, &["class", "--reports", "class/back"]), first);
    assert_eq!(names(&class.join("back")), ["a_b (2).txt", "a_b.txt", "kim.py.txt", "mine.txt"]);

    judge(&teacher, &["class/kim.py", "--reports", "class/mine"]);
    assert_eq!(std::fs::read(class.join("mine/kim.py.txt")).unwrap(), b"print(3)");
    assert_eq!(names(&class.join("mine")), ["kim.py (2).txt", "kim.py.txt"]);
    let (status, _, error) = judge(&teacher, &["class", "--reports", "class/."]);
    assert!(status == 2 && error.contains("it is being judged"), "{error}");
}

#[test]
fn a_report_shows_the_crash_the_denial_and_the_warning() {
    needs!("python3");
    needs!("g++");
    let teacher = class(&[
        ("crash/main.py", b"import cells\nprint(cells.last(input()))"),
        ("crash/cells.py", b"def last(row):\n    return row[6]"),
        ("denied.py", b"import socket\nprint(socket.socket(), input())"),
        ("lacks.cpp", b"volatile int n;\nint fall() { n = 1; }\nint main() { fall(); }"),
    ]);
    judge(&teacher, &["class", "--reports", "back"]);
    let has = |name: &str, part: &str| {
        let report =
            std::fs::read_to_string(teacher.folder.path().join("back").join(name)).unwrap();
        assert!(report.contains(part), "{report}");
    };
    has("crash.txt", "It crashes at line 2 of cells.py with IndexError");
    has("lacks.cpp.txt", ". The compiler warns of a likely cause:\n\nlacks.cpp:2:");
    if cfg!(target_os = "linux") {
        has("lacks.cpp.txt", "Mistake: missing-return");
        has("denied.py.txt", "The sandbox denied it the network");
    }
}

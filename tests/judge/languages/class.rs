//! A folder of programs.

use serde_json::{Value, json};

use super::*;

#[test]
fn a_class_gets_a_row_for_each_file() {
    needs!("python3");
    let class = Student::new("notes.txt", "");
    let files = [
        ("=1+1.py", "print('=2+2')"),
        ("b/main.py", &changed(PYTHON, &[("rounds = 0", "rounds = 1")])),
        ("c.py", "print("),
        ("김.py", PYTHON),
        ("d.txt", PYTHON),
        (".hidden.py", ""),
    ];
    std::fs::create_dir_all(class.folder.path().join("class/b")).unwrap();
    for (name, source) in files {
        std::fs::write(class.folder.path().join("class").join(name), source).unwrap();
    }
    let judge = |options: &[&str]| {
        let mut command = crate::common::puyo_command();
        command.current_dir(class.folder.path().join("class")).arg("judge").args(options);
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    };

    let (status, table, notes) = judge(&["absent.py", ".", "--board", "../few.txt"]);
    assert!(
        status == 2 && notes.contains("d.txt") && notes.contains("cannot read absent.py"),
        "{notes}"
    );
    let starts = [
        "File         Verdict        Passed  Mistake",
        "absent.py    Not judged",
        "./=1+1.py    Wrong answer     0/12",
        "./b/main.py  Wrong answer     0/12",
        "./c.py       Compile error",
        "./김.py      Accepted        12/12",
        "",
        "1 of 5 accepted.",
    ];
    assert!(
        table.lines().count() == 8
            && table.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{table}"
    );

    let (status, lines, _) =
        judge(&["b", "d.txt", "--json", "--source-lang", "py", "--random", "0"]);
    let rows: Vec<Value> = lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let boards = puyochain::judge::suite(0, 0).len();
    let found =
        rows.iter().map(|row| json!([row["file"], row["mistake"], row["passed"], row["tried"]]));
    let expected =
        [json!(["b/main.py", "one-too-many", 0, boards]), json!(["d.txt", null, boards, boards])];
    assert_eq!((status, found.collect::<Vec<_>>()), (1, expected.to_vec()));

    let (_, sheet, _) = judge(&["=1+1.py", "김.py", "--csv", "--board", "../few.txt"]);
    let rows: Vec<_> = sheet.lines().collect();
    assert!(
        rows[0].starts_with("\u{feff}file,verdict,passed,")
            && rows[2].starts_with("김.py,accepted,12,"),
        "{sheet}"
    );
    assert!(
        rows[1].starts_with("'=1+1.py,wrong_answer,0,") && rows[1].contains(",'=2+2,"),
        "{sheet}"
    );
}

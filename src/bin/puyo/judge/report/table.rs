//! A class's reports, as a table for the terminal.

use std::path::Path;

use anstyle::Style;
use puyochain::notation::printable;
use unicode_width::UnicodeWidthStr;

use super::{Outcome, Report};

const COLUMNS: usize = 7;
const VERDICT: usize = 2;
const HOLDS_NUMBERS: [bool; COLUMNS] = [false, false, false, true, false, true, true];

type Row = [String; COLUMNS];

/// `folder` is where the full reports are.
pub fn of(reports: &[Report], folder: Option<&Path>) -> String {
    let heading = [
        say!("Student", "학생"),
        say!("File", "파일"),
        say!("Verdict", "결과"),
        say!("Passed", "통과"),
        say!("Mistake", "원인"),
        say!("Time", "시간"),
        say!("Memory", "메모리"),
    ];
    let rows: Vec<_> = reports.iter().map(row).collect();
    let widest = |column: usize| rows.iter().chain([&heading]).map(|row| row[column].width()).max();
    let widths = std::array::from_fn(|column| widest(column).unwrap_or_default());

    let mut text = line(&heading, widths, [Style::new().bold(); COLUMNS]);
    for (row, report) in rows.iter().zip(reports) {
        let mut styles = [Style::new(); COLUMNS];
        styles[VERDICT] = report.color().on_default();
        text += &line(row, widths, styles);
    }
    let accepted =
        reports.iter().filter(|report| matches!(report.outcome, Outcome::Accepted)).count();
    let all = reports.len();
    text += &say!("\n{accepted} of {all} accepted.", "\n{all}개 중 {accepted}개가 맞았습니다.");
    if let Some(folder) = folder.map(|folder| printable(&folder.to_string_lossy())) {
        text +=
            &say!(" The full reports are in {folder}.", " 자세한 결과는 {folder} 폴더에 있습니다.");
    } else if accepted < all {
        text += &say!(
            " `--reports FOLDER` writes each student's full report.",
            " `--reports 폴더`로 학생마다 자세한 결과를 저장할 수 있습니다."
        );
    }
    text + "\n"
}

fn row(report: &Report) -> Row {
    let fields = report.fields();
    let with_unit = |key: &str, unit| {
        fields[key].as_u64().map_or(String::new(), |amount| format!("{amount} {unit}"))
    };
    let passed = report.tally.zip(report.boards).map(|(tally, boards)| {
        let at_least = if tally.tried() < boards { "+" } else { "" };
        format!("{}{at_least}/{boards}", tally.passed())
    });
    [
        printable(report.student_name().unwrap_or_default()),
        printable(report.part()),
        report.verdict().1,
        passed.unwrap_or_default(),
        report.mistake_names().join(", "),
        with_unit("time_ms", "ms"),
        with_unit("memory_mb", "MB"),
    ]
}

fn line(row: &Row, widths: [usize; COLUMNS], styles: [Style; COLUMNS]) -> String {
    let cell = |column: usize| {
        let (text, style) = (&row[column], styles[column]);
        let gap = " ".repeat(widths[column] - text.width());
        if HOLDS_NUMBERS[column] {
            format!("{gap}{style}{text}{style:#}")
        } else {
            format!("{style}{text}{style:#}{gap}")
        }
    };
    (0..COLUMNS).map(cell).collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
}

//! A class's reports, as CSV.

use serde_json::Value;

use super::Report;
use super::text::harmless;

/// Keys of the JSON report.
const COLUMNS: [&str; 13] = [
    "file",
    "verdict",
    "passed",
    "tried",
    "boards",
    "mistake",
    "time_ms",
    "memory_mb",
    "rows",
    "expected",
    "got",
    "detail",
    "student",
];

pub fn of(reports: &[Report]) -> anyhow::Result<String> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(COLUMNS)?;
    for report in reports {
        writer.write_record(row(report))?;
    }
    let sheet = String::from_utf8(writer.into_inner()?)?;
    // Excel reads UTF-8 only after a byte order mark, which other readers may trip over.
    Ok(if sheet.is_ascii() { sheet } else { format!("\u{feff}{sheet}") })
}

fn row(report: &Report) -> [String; COLUMNS.len()] {
    let mut fields = report.fields();
    fields["mistake"] = report.mistake_names().join(" ").into();
    if let Some(denied) = fields["denied"].as_str() {
        let detail = fields["detail"].as_str().unwrap_or_default();
        fields["detail"] = format!("{denied}\n{detail}").into();
    }
    COLUMNS.map(|key| match &fields[key] {
        Value::Null => String::new(),
        Value::String(text) => as_text(text),
        Value::Array(rows) => rows.iter().filter_map(Value::as_str).collect::<Vec<_>>().join(" "),
        number => number.to_string(),
    })
}

/// An apostrophe goes before what a spreadsheet would take for a formula, a number or a date.
fn as_text(text: &str) -> String {
    // Well within what a spreadsheet's cell holds.
    const LONGEST: usize = 4000;
    let text: String = harmless(text).chars().take(LONGEST).collect();
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let has_word =
        text.chars().any(|letter| letter.is_alphabetic() && !letter.eq_ignore_ascii_case(&'e'));
    let is_number = !has_word && text.chars().any(char::is_numeric);
    if is_formula || is_number || text.starts_with('\t') { format!("'{text}") } else { text }
}

#[test]
fn text_stays_text() {
    for text in ["=1+1.py", " +x", "-a.c", "@SUM(A1)", "\tx", "03", "1-2", "1e5", "3.0"] {
        assert_eq!(as_text(text), format!("'{text}"));
    }
    for text in ["", "2024001.py", "김철수.cpp", "Answer: 3", "wrong_answer"] {
        assert_eq!(as_text(text), text);
    }
}

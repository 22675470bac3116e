//! The code in a Jupyter notebook.

use anyhow::Context;
use serde_json::Value;

/// Cell magics under which the cell is still the notebook's own code.
const WRAPPERS: [&str; 4] = ["time", "timeit", "capture", "prun"];

/// Names and texts: the code cells as one file, and each file that a cell writes.
pub fn files(name: &str, json: &str) -> anyhow::Result<Vec<(String, String)>> {
    let damaged = || say!("it is not a whole notebook", "온전한 노트북 파일이 아닙니다");
    let notebook: Value = serde_json::from_str(json).ok().with_context(damaged)?;
    let cells = notebook["cells"].as_array().with_context(damaged)?;
    let extension = notebook["metadata"]["language_info"]["file_extension"].as_str();
    let extension = extension.unwrap_or(".py");

    let (mut script, mut files) = (String::new(), Vec::new());
    for cell in cells.iter().filter(|cell| cell["cell_type"] == "code") {
        let text: String = match &cell["source"] {
            Value::Array(lines) => lines.iter().filter_map(Value::as_str).collect(),
            text => text.as_str().unwrap_or_default().to_owned(),
        };
        let Some(magic) = text.trim_start().strip_prefix("%%") else {
            script += &if extension == ".py" { without_magics(&text) } else { text + "\n" };
            continue;
        };
        let (line, body) = magic.split_once('\n').unwrap_or((magic, ""));
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["writefile" | "file", path] => {
                files.retain(|(earlier, _)| earlier != path);
                files.push((path.to_owned(), body.to_owned()));
            }
            [magic, ..] if WRAPPERS.contains(&magic) => script += &without_magics(body),
            _ => {}
        }
    }
    files.push((format!("{name}{extension}"), script));
    Ok(files)
}

/// A cell without the lines that only IPython understands.
fn without_magics(cell: &str) -> String {
    let (mut code, mut open_brackets, mut is_continued) = (String::new(), 0, false);
    for line in cell.lines() {
        let statement = line.trim_start();
        let indent = &line[..line.len() - statement.len()];
        // Inside an expression, `%` and `!=` are operators.
        let is_magic = open_brackets <= 0 && !is_continued && is_magic(statement);
        match statement.strip_prefix("%time ") {
            Some(timed) if is_magic => code += &format!("{indent}{}\n", timed.trim_start()),
            _ if is_magic && indent.is_empty() => code += "\n",
            _ if is_magic => code += &format!("{indent}pass\n"),
            _ => {
                code += &format!("{line}\n");
                open_brackets += brackets_opened(statement);
                is_continued = line.ends_with('\\');
            }
        }
    }
    code
}

fn is_magic(statement: &str) -> bool {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "_.?".contains(letter);
    let asks_for_help = statement.ends_with('?') && statement.chars().all(is_in_name);
    statement.starts_with(['%', '!', '?']) || asks_for_help
}

fn brackets_opened(line: &str) -> i32 {
    let change = |token: &str| match token {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    };
    super::tokens::of_python(line).into_iter().map(change).sum()
}

#[test]
fn magics_go_and_operators_stay() {
    let cell = "!pip install x\n%time n = f()\nif n:  # (\n    %env\nlen?\nm = (n\n  % 2\n  != 0)";
    let code = "\nn = f()\nif n:  # (\n    pass\n\nm = (n\n  % 2\n  != 0)\n";
    assert_eq!(without_magics(cell), code);
}

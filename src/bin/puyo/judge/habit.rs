//! Ways of reading the input that fail on every board, and would look like mistakes of logic.

use puyochain::judge::{Case, Explanation, Patience, Reply};

use super::program::Program;

/// Parts of the names of the calls that open a file, in any of the languages.
const OPENERS: [&str; 9] = [
    "open(",
    "fstream",
    "File(",
    "FileReader(",
    "FileInputStream(",
    "FileSync(",
    "ReadStream(",
    "read_to_string(",
    "Path",
];
const MISSING_FILE: [&str; 3] = ["FileNotFoundError", "FileNotFoundException", "ENOENT"];

/// A form of input is tried on boards with these answers, and must win on all but a few.
const TRIED_ANSWERS: std::ops::Range<usize> = 2..10;
const MOST_EXCEPTIONS: usize = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Habit {
    /// With the file's name, if the source shows it.
    ReadsNamedFile(Option<String>),
    Expects(Form),
    /// This is a symptom, not a mistake to name.
    IgnoresInput,
}

/// Another way to write the board, on which a program is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    NoLineFeeds,
    TestCount,
    Size,
    Spaces,
}

impl Form {
    const ALL: [Form; 4] = [Form::NoLineFeeds, Form::TestCount, Form::Size, Form::Spaces];

    fn of(self, case: &Case) -> String {
        let text = case.to_string();
        let spaced = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join(" ") + "\n";
        match self {
            Form::NoLineFeeds => text.replace('\n', ""),
            Form::TestCount => format!("1\n{text}"),
            Form::Size => format!("12 6\n{text}"),
            Form::Spaces => text.lines().map(spaced).collect(),
        }
    }
}

pub fn find(
    program: &Program,
    explanation: &Explanation,
    cases: &[Case],
) -> anyhow::Result<Option<Habit>> {
    let smallest = explanation.smallest();
    // A program that reads nothing fails on one round, if not on none.
    if smallest.case().answer() <= 1 && program.ignores(&smallest.case().to_string())? {
        let name = named_file(&program.built.source);
        let missed_a_file = matches!(smallest.reply(), Reply::Crashed(how) if MISSING_FILE.iter().any(|words| how.contains(words)));
        let reads_a_file = name.is_some() || missed_a_file;
        return Ok(Some(if reads_a_file {
            Habit::ReadsNamedFile(name)
        } else {
            Habit::IgnoresInput
        }));
    }
    // The simplest boards are the least likely to meet a second mistake.
    let simplest = |answer| {
        cases.iter().filter(|case| case.answer() == answer).min_by_key(|case| case.puyos())
    };
    let tried: Vec<_> = TRIED_ANSWERS.filter_map(simplest).collect();
    // Each try of a program that never ends is a long wait, so it gets few.
    let only_hangs = *smallest.reply() == Reply::TimeLimit && !program.usage().has_printed;
    let most_exceptions = if only_hangs { 0 } else { MOST_EXCEPTIONS };
    let mostly = |is_right: bool, input: &dyn Fn(&Case) -> String| {
        let mut exceptions = 0;
        for case in &tried {
            let (reply, answer) =
                (program.run(&input(case), Patience::Brief)?, case.answer().to_string());
            let answers = matches!(reply, Reply::Printed(text) if text.split_whitespace().last() == Some(&answer));
            exceptions += usize::from(answers != is_right);
            if exceptions > most_exceptions {
                break;
            }
        }
        anyhow::Ok(exceptions <= most_exceptions)
    };
    if only_hangs || mostly(false, &Case::to_string)? {
        for form in Form::ALL {
            if mostly(true, &|case| form.of(case))? {
                return Ok(Some(Habit::Expects(form)));
            }
        }
    }
    Ok(None)
}

/// The file that `source` seems to open for its input.
fn named_file(source: &str) -> Option<String> {
    let lines = || source.lines().map(str::trim).filter(|line| !line.starts_with(['#', '/', '*']));
    let opens = |line: &&str| OPENERS.iter().any(|opener| line.contains(opener));
    let first_argument = |line| {
        let (_, rest) = ["(\"", "('", "(r\"", "(r'"]
            .into_iter()
            .find_map(|start| str::split_once(line, start))?;
        rest.split(['"', '\'']).next()
    };
    lines().find(opens)?;
    // The name may be kept in a variable.
    let elsewhere = lines()
        .flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2))
        .filter(|text| text.ends_with(".txt"));
    let mut names = lines().filter(opens).filter_map(first_argument).chain(elsewhere);
    names
        .find(|name| {
            !name.trim().is_empty() && !name.contains("dev/std") && !["fs", "\\n"].contains(name)
        })
        .map(str::to_owned)
}

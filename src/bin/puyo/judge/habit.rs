//! Ways of reading the input that fail on every board, and would look like mistakes of logic.

use puyochain::judge::{Case, Explanation, Language, Patience, Reply};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Habit {
    /// With the file's name, if the source shows it.
    ReadsNamedFile(Option<String>),
    ExpectsTestCount,
    /// This is a symptom, not a mistake to name.
    IgnoresInput,
}

impl Habit {
    /// Its name, what it is and how to fix it.
    pub fn as_mistake(&self, language: Language) -> Option<(&'static str, String, String)> {
        match self {
            Habit::ReadsNamedFile(name) => {
                let name = name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
                let what = say!(
                    language,
                    "It reads a named file{name}, not standard input.",
                    "표준 입력이 아니라 파일{name}을 읽습니다."
                );
                let fix = say!(
                    language,
                    "Remove the line that opens the file, and read standard input.",
                    "파일을 여는 줄을 지우고 표준 입력을 읽으세요."
                );
                Some(("reads-named-file", what, fix))
            }
            Habit::ExpectsTestCount => Some((
                "expects-test-count",
                say!(
                    language,
                    "It expects a number of tests before the board.",
                    "필드 앞에서 테스트 케이스 수를 읽습니다."
                ),
                say!(language, "The input is one board and nothing else.", "입력은 필드 하나뿐입니다."),
            )),
            Habit::IgnoresInput => None,
        }
    }
}

pub fn find(program: &Program, explanation: &Explanation, cases: &[Case]) -> anyhow::Result<Option<Habit>> {
    let smallest = explanation.smallest();
    // A program that cannot read its input fails on one round, if not on none.
    if smallest.case().answer() > 1 {
        return Ok(None);
    }
    if program.ignores(&smallest.case().to_string())? {
        let name = named_file(&program.built.source);
        let missed_a_file =
            matches!(smallest.reply(), Reply::Crashed(how) if MISSING_FILE.iter().any(|words| how.contains(words)));
        return Ok(Some(if name.is_some() || missed_a_file {
            Habit::ReadsNamedFile(name)
        } else {
            Habit::IgnoresInput
        }));
    }
    for case in (2..6).filter_map(|answer| cases.iter().find(|case| case.answer() == answer)) {
        let answers = |input: String| {
            let (reply, answer) = (program.run(&input, Patience::Brief)?, case.answer().to_string());
            anyhow::Ok(matches!(reply, Reply::Printed(text) if text.split_whitespace().last() == Some(&answer)))
        };
        if !answers(format!("1\n{case}"))? || answers(case.to_string())? {
            return Ok(None);
        }
    }
    Ok(Some(Habit::ExpectsTestCount))
}

/// The file that `source` seems to open for its input.
fn named_file(source: &str) -> Option<String> {
    let lines = || source.lines().map(str::trim).filter(|line| !line.starts_with(['#', '/', '*']));
    let opens = |line: &&str| OPENERS.iter().any(|opener| line.contains(opener));
    let first_argument = |line| {
        let (_, rest) = ["(\"", "('", "(r\"", "(r'"].into_iter().find_map(|start| str::split_once(line, start))?;
        rest.split(['"', '\'']).next()
    };
    lines().find(opens)?;
    // The name may be kept in a variable.
    let elsewhere =
        lines().flat_map(|line| line.split(['"', '\'']).skip(1).step_by(2)).filter(|text| text.ends_with(".txt"));
    let mut names = lines().filter(opens).filter_map(first_argument).chain(elsewhere);
    names
        .find(|name| !name.trim().is_empty() && !name.contains("dev/std") && !["fs", "\\n"].contains(name))
        .map(str::to_owned)
}

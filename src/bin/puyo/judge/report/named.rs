//! The mistakes that a report names.

use puyochain::judge::Mistake;

use crate::judge::habit::{Form, Habit};
use crate::wording::language;

/// A mistake: its name, what it is and how to fix it.
pub struct Named {
    pub name: &'static str,
    pub what: String,
    pub fix: String,
}

impl Named {
    pub fn mistake(mistake: &Mistake) -> Named {
        let (what, fix) = (mistake.description(language()), mistake.advice(language()));
        Named { name: mistake.name(), what: what.to_owned(), fix: fix.to_owned() }
    }

    pub fn missing_return() -> Named {
        Named {
            name: "missing-return",
            what: say!(
                "A function that is declared to return a value ends without one. \
                 In C++, that can crash the program or make it loop for ever.",
                "값을 반환한다고 선언한 함수가 반환 없이 끝납니다. \
                 C++에서는 이 때문에 프로그램이 죽거나 끝나지 않을 수 있습니다."
            ),
            fix: say!(
                "Declare the function `void`, or end each of its paths with a `return`.",
                "함수를 `void`로 선언하거나, 모든 경로가 `return`으로 끝나게 하세요."
            ),
        }
    }

    pub fn habit(habit: &Habit) -> Option<Named> {
        let board_alone =
            say!("The input is one board and nothing else.", "입력은 필드 하나뿐입니다.");
        let (name, what, fix) = match habit {
            Habit::ReadsNamedFile(name) => {
                let name = name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
                (
                    "reads-named-file",
                    say!(
                        "It reads a named file{name}, not standard input.",
                        "표준 입력이 아니라 파일{name}을 읽습니다."
                    ),
                    say!(
                        "Remove the line that opens the file, and read standard input.",
                        "파일을 여는 줄을 지우고 표준 입력을 읽으세요."
                    ),
                )
            }
            Habit::Expects(Form::NoLineFeeds) => (
                "reads-line-feeds",
                say!(
                    "It takes the line feeds for cells: it is right on 72 characters with none.",
                    "줄바꿈 문자도 칸으로 읽습니다. 줄바꿈 없이 72글자를 주면 맞습니다."
                ),
                say!(
                    "Read whole rows, or skip white space before a cell, as scanf(\" %c\") does.",
                    "한 줄씩 읽거나, scanf(\" %c\")처럼 칸 앞의 공백 문자를 건너뛰세요."
                ),
            ),
            Habit::Expects(Form::TestCount) => (
                "expects-test-count",
                say!(
                    "It expects a number of tests before the board.",
                    "필드 앞에서 테스트 케이스 수를 읽습니다."
                ),
                board_alone,
            ),
            Habit::Expects(Form::Size) => (
                "expects-board-size",
                say!(
                    "It expects the board's size before the board.",
                    "필드 앞에서 필드의 크기를 읽습니다."
                ),
                board_alone,
            ),
            Habit::Expects(Form::Spaces) => (
                "expects-spaces",
                say!(
                    "It expects spaces between the cells.",
                    "칸 사이에 공백이 있다고 보고 읽습니다."
                ),
                say!(
                    "A row is six characters with nothing between them: do not split it.",
                    "한 줄은 붙어 있는 여섯 글자이니 공백으로 나누지 마세요."
                ),
            ),
            Habit::IgnoresInput => return None,
        };
        Some(Named { name, what, fix })
    }
}

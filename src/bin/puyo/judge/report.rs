//! The verdict, as text or JSON.

use anstyle::{AnsiColor, Style};
use puyochain::Chain;
use puyochain::judge::{Explanation, Language, Reply, Trial};
use puyochain::notation::printable;
use puyochain::render::terminal::{self, Panel};
use serde_json::json;

use super::Args;
use super::habit::Habit;
use super::limits::MB;
use super::process::OUTPUT_LIMIT;
use super::program::Usage;

const BOLD: Style = Style::new().bold();

pub enum Outcome {
    Accepted { boards: usize, usage: Usage },
    CompileError { messages: String },
    Failed(Box<Failure>),
}

pub struct Failure {
    /// The failure as it was found, and its board's place in the order, from one.
    pub first: Trial,
    pub number: usize,
    /// `None` for a board that the user chose.
    pub explanation: Option<Explanation>,
    pub habit: Option<Habit>,
    pub usage: Usage,
    pub warnings: String,
}

pub struct Report<'a> {
    pub args: &'a Args,
    pub language: Language,
    pub outcome: Outcome,
}

impl Failure {
    pub fn shown(&self) -> &Trial {
        self.explanation.as_ref().map_or(&self.first, Explanation::smallest)
    }

    /// The mistake's name, what it is and how to fix it.
    fn mistake(&self, language: Language) -> Option<(&'static str, String, String)> {
        self.habit.as_ref().and_then(|habit| habit.as_mistake(language)).or_else(|| {
            let mistake = self.explanation.as_ref()?.mistake()?;
            Some((mistake.name(), mistake.description(language).to_owned(), mistake.advice(language).to_owned()))
        })
    }

    fn clues(&self, language: Language) -> Vec<&'static str> {
        self.explanation.iter().flat_map(Explanation::clues).map(|clue| clue.text(language)).collect()
    }
}

impl Report<'_> {
    /// The verdict's key in JSON, and its title.
    fn verdict(&self) -> (&'static str, String) {
        let language = self.language;
        match &self.outcome {
            Outcome::Accepted { .. } => ("accepted", say!(language, "Accepted", "맞았습니다")),
            Outcome::CompileError { .. } => ("compile_error", say!(language, "Compile error", "컴파일 에러")),
            Outcome::Failed(failure) => match failure.shown().reply() {
                Reply::TimeLimit => ("time_limit", say!(language, "Time limit exceeded", "시간 초과")),
                Reply::MemoryLimit => ("memory_limit", say!(language, "Memory limit exceeded", "메모리 초과")),
                Reply::Crashed(_) => ("runtime_error", say!(language, "Runtime error", "런타임 에러")),
                Reply::OutputLimit => ("wrong_answer", say!(language, "Wrong answer: endless output", "출력 초과")),
                _ => ("wrong_answer", say!(language, "Wrong answer", "틀렸습니다")),
            },
        }
    }

    pub fn json(&self) -> String {
        let mut object = match &self.outcome {
            Outcome::Accepted { usage, .. } => json!({ "runs": usage.runs }),
            Outcome::CompileError { messages } => {
                json!({ "runs": 0, "rows": null, "expected": null, "got": null, "mistake": null, "detail": messages })
            }
            Outcome::Failed(failure) => {
                let (trial, mistake) = (failure.shown(), failure.mistake(self.language));
                json!({
                    "runs": failure.usage.runs,
                    "rows": trial.case().to_string().lines().collect::<Vec<_>>(),
                    "expected": trial.case().answer(),
                    "got": trial.number().map_or(json!(trial.output()), |number| json!(number)),
                    "detail": trial.output().is_none().then(|| self.got(failure)),
                    "mistake": mistake.as_ref().map(|(name, ..)| name),
                    "advice": mistake.as_ref().map(|(_, what, fix)| format!("{what} {fix}")),
                    "clues": failure.clues(self.language),
                    "repeatable": failure.explanation.as_ref().map(Explanation::is_repeatable),
                })
            }
        };
        object["verdict"] = self.verdict().0.into();
        format!("{object}\n")
    }

    /// Paragraphs, with a blank line between each two.
    pub fn text(&self) -> String {
        let color = if matches!(self.outcome, Outcome::Accepted { .. }) { AnsiColor::Green } else { AnsiColor::Red };
        let (language, style) = (self.language, BOLD.fg_color(Some(color.into())));
        let title = format!("{style}{}{style:#}", self.verdict().1);
        let paragraphs = match &self.outcome {
            Outcome::Accepted { boards: 1, .. } => {
                vec![say!(language, "{title}: right on this board.", "{title}: 이 필드에서 정답입니다.")]
            }
            Outcome::Accepted { boards, .. } => {
                vec![say!(
                    language,
                    "{title}: right on all {boards} boards.",
                    "{title}: 필드 {boards}개 모두 정답입니다."
                )]
            }
            Outcome::CompileError { messages } => vec![title, harmless(messages)],
            Outcome::Failed(failure) => self.failure(&title, failure),
        };
        paragraphs.iter().map(|paragraph| format!("{}\n", paragraph.trim_end())).collect::<Vec<_>>().join("\n")
    }

    fn failure(&self, title: &str, failure: &Failure) -> Vec<String> {
        let (language, case, number) = (self.language, failure.shown().case(), failure.number);
        let mut paragraphs = vec![match &failure.explanation {
            Some(explanation) if explanation.is_repeatable() => say!(
                language,
                "{title}. It fails on this board, from which no puyo can be taken out:",
                "{title}. 더는 줄일 수 없는 반례입니다:"
            ),
            _ => say!(language, "{title} on board {number}:", "{title}. {number}번째 필드입니다:"),
        }];
        let (expected, got) = (case.answer(), abridged(&self.got(failure)));
        paragraphs.push(case.to_string());
        paragraphs.push(say!(
            language,
            "Expected: {expected}\nGot:      {got}",
            "정답:     {expected}\n내 출력:  {got}"
        ));
        if expected > 0 {
            paragraphs.push(true_rounds(&case.board().chain(), language));
        }
        if let Some(explanation) = &failure.explanation {
            paragraphs.push(self.cause(failure, explanation));
        }
        if failure.mistake(language).is_none() && !failure.warnings.trim().is_empty() {
            let warnings = abridged(&failure.warnings);
            paragraphs.push(say!(language, "Warnings: {warnings}", "경고:     {warnings}"));
        }
        if self.args.board.is_none() {
            paragraphs.push(match self.args.save.as_ref().map(|path| printable(&path.to_string_lossy())) {
                Some(path) => say!(
                    language,
                    "To judge this board again alone, use `--board {path}`.",
                    "이 필드만 다시 채점하려면 `--board {path}` 옵션을 쓰세요."
                ),
                None => say!(
                    language,
                    "`--save FILE` keeps this board, and `--board FILE` judges it again alone.",
                    "`--save 파일`로 이 필드를 저장하고, `--board 파일`로 이 필드만 다시 채점할 수 있습니다."
                ),
            });
        }
        paragraphs
    }

    /// What the program printed, or what it did instead.
    fn got(&self, failure: &Failure) -> String {
        let (language, limits, output) = (self.language, failure.usage.limits, OUTPUT_LIMIT / MB);
        let (seconds, memory) = (limits.time.as_secs_f32(), limits.memory / MB);
        match (failure.shown().reply(), failure.shown().output()) {
            (_, Some("")) => say!(language, "nothing", "없음"),
            (_, Some(text)) => text.to_owned(),
            (Reply::Crashed(how), _) => how.trim_end().to_owned(),
            (Reply::TimeLimit, _) => say!(language, "no answer within {seconds} s", "{seconds}초 안에 끝나지 않음"),
            (Reply::MemoryLimit, _) => {
                say!(language, "out of memory (the limit is {memory} MB)", "메모리 부족 (제한 {memory} MB)")
            }
            _ => say!(language, "more than {output} MB of output", "{output} MB가 넘는 출력"),
        }
    }

    fn cause(&self, failure: &Failure, explanation: &Explanation) -> String {
        let language = self.language;
        let mut lines = vec![match failure.mistake(language).map(|(name, what, fix)| (name, printable(&what), fix)) {
            Some((name, what, fix)) => say!(
                language,
                "{BOLD}Mistake: {name}{BOLD:#}\n{what}\n{fix}",
                "{BOLD}원인: {name}{BOLD:#}\n{what}\n{fix}"
            ),
            None => say!(
                language,
                "{BOLD}The cause is unknown{BOLD:#}: no one mistake that the judge knows predicts all of its answers.",
                "{BOLD}원인을 알 수 없습니다{BOLD:#}: 알려진 실수 하나만으로는 모든 출력이 설명되지 않습니다."
            ),
        }];
        if failure.habit == Some(Habit::IgnoresInput) {
            lines.push(say!(
                language,
                "It never reads standard input. Does it read a named file, or stop before it gets that far?",
                "표준 입력을 전혀 읽지 않습니다. 파일을 읽고 있거나, 입력을 받기 전에 멈추지는 않나요?"
            ));
        }
        if !explanation.is_repeatable() {
            lines.push(say!(
                language,
                "It does not always do the same on one board. Look for uninitialised variables and indexes out of range.",
                "같은 필드에서도 결과가 달라집니다. 초기화하지 않은 변수나 범위를 벗어난 인덱스를 찾아보세요."
            ));
        }
        let clues = failure.clues(language);
        if !clues.is_empty() && failure.habit.is_none() {
            lines.push(say!(language, "On every board where it was seen to fail:", "틀린 필드들의 공통점:"));
            lines.extend(clues.iter().map(|clue| format!("  - {clue}")));
        }
        lines.join("\n")
    }
}

fn true_rounds(chain: &Chain, language: Language) -> String {
    const WIDTH: usize = 80;
    let rounds = chain.rounds().iter().zip(1..);
    let mut panels: Vec<_> = rounds
        .map(|(round, number)| Panel::of_round(say!(language, "Round {number}", "{number}연쇄"), round))
        .collect();
    panels.push(Panel::new(say!(language, "End", "끝"), chain.end()));
    let heading = say!(
        language,
        "{BOLD}The true rounds{BOLD:#} (puyos in brackets pop)",
        "{BOLD}올바른 진행{BOLD:#} (대괄호 안의 뿌요가 터집니다)"
    );
    format!("{heading}\n\n{}", terminal::side_by_side(&panels, WIDTH))
}

/// Another program's text, with nothing left in it that a terminal would obey.
fn harmless(text: &str) -> String {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    text.lines().map(line).collect::<Vec<_>>().join("\n")
}

/// The first and the last lines of another program's text, indented to follow a label.
fn abridged(text: &str) -> String {
    const KEPT: usize = 6;
    let text = harmless(text);
    let mut lines: Vec<_> = text.lines().collect();
    if lines.len() > 2 * KEPT + 1 {
        lines.splice(KEPT..lines.len() - KEPT, ["..."]);
    }
    lines.join("\n          ")
}

//! One program's report, as text.

use anstyle::Style;
use puyochain::Chain;
use puyochain::judge::{Explanation, Trial};
use puyochain::notation::printable;
use puyochain::render::terminal::{self, Panel};

use super::{Failure, Named, Outcome, Report};
use crate::judge::Args;
use crate::judge::habit::Habit;
use crate::runner::{Crash, grave_warnings};

const BOLD: Style = Style::new().bold();

impl Report {
    /// Paragraphs, with a blank line between each two.
    pub fn text(&self) -> String {
        let style = BOLD.fg_color(Some(self.color().into()));
        let title = format!("{style}{}{style:#}", self.verdict().1);
        let paragraphs = match &self.outcome {
            Outcome::Accepted => vec![match self.boards.unwrap_or_default() {
                1 => say!("{title}: right on this board.", "{title}: 이 필드에서 정답입니다."),
                boards => say!(
                    "{title}: right on all {boards} boards.",
                    "{title}: 필드 {boards}개 모두 정답입니다."
                ),
            }],
            Outcome::CompileError { messages } => vec![title, harmless(messages)],
            Outcome::NotJudged { reason } => vec![format!("{title}: {}", harmless(reason))],
            Outcome::Failed(failure) => self.failure(&title, failure),
        };
        paragraphs
            .iter()
            .map(|paragraph| format!("{}\n", paragraph.trim_end()))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// A last paragraph, for whoever ran the judge.
    pub fn next_step(&self, args: &Args) -> String {
        if args.board.is_some() || !matches!(self.outcome, Outcome::Failed(_)) {
            return String::new();
        }
        match args.save.as_ref().map(|path| printable(&path.to_string_lossy())) {
            Some(path) => say!(
                "\nTo judge this board again alone, use `--board {path}`.\n",
                "\n이 필드만 다시 채점하려면 `--board {path}` 옵션을 쓰세요.\n"
            ),
            None => say!(
                "\n`--save FILE` keeps this board, and `--board FILE` judges it again alone.\n",
                "\n`--save 파일`로 이 필드를 저장하고, \
                 `--board 파일`로 이 필드만 다시 채점할 수 있습니다.\n"
            ),
        }
    }

    fn failure(&self, title: &str, failure: &Failure) -> Vec<String> {
        let (case, number) = (failure.shown().case(), failure.number);
        let board = match &failure.explanation {
            Some(explanation) if explanation.is_repeatable() => say!(
                "It fails on this board, from which no puyo can be taken out:",
                "더는 줄일 수 없는 반례입니다:"
            ),
            _ => say!("It fails on board {number}:", "{number}번째 필드에서 틀립니다:"),
        };
        let warning = self.leading_warning(failure);
        let mut paragraphs = match &warning {
            Some(warning) => vec![format!("{title}. {warning}"), board],
            None => vec![format!("{title}. {board}")],
        };
        paragraphs.extend([case.to_string(), self.answers(failure.shown())]);
        // After a missing `return`, the kind of crash is chance, and the warning has the line.
        paragraphs.extend(failure.crash.as_ref().filter(|_| !failure.lacks_return).map(crash));
        paragraphs.extend(failure.denied.as_deref().map(printable));
        paragraphs.extend(failure.remark());
        if case.answer() > 0 {
            paragraphs.push(true_rounds(&case.board().chain()));
        }
        paragraphs.extend(failure.mistakes().into_iter().map(mistake));
        if let Some(explanation) = &failure.explanation {
            paragraphs.extend(hints(failure, explanation, warning.is_some()));
            if let Some(trial) = explanation.miscount() {
                paragraphs.push(say!(
                    "The number in its output is wrong too, on this board:",
                    "이 필드에서는 출력 속의 숫자도 틀립니다:"
                ));
                paragraphs.extend([trial.case().to_string(), self.answers(trial)]);
            }
        }
        if warning.is_none() && failure.mistakes().is_empty() && !self.warnings.trim().is_empty() {
            let warnings = abridged(&self.warnings);
            paragraphs.push(say!("Warnings: {warnings}", "경고:     {warnings}"));
        }
        if let Some(tally) = self.tally {
            let (passed, tried) = (tally.passed(), tally.tried());
            paragraphs.push(say!(
                "It is right on {passed} of the {tried} boards that were tried.",
                "채점한 필드 {tried}개 중 {passed}개에서 정답입니다."
            ));
        }
        paragraphs
    }

    /// The compiler's warnings that may explain the failure, unless something else does.
    fn leading_warning(&self, failure: &Failure) -> Option<String> {
        const MOST: usize = 5;
        let grave = grave_warnings(&self.warnings);
        let is_explained = !failure.mistakes().is_empty() || failure.denied.is_some();
        if grave.is_empty() || is_explained && !failure.lacks_return {
            return None;
        }
        let lines = harmless(&grave[..grave.len().min(MOST)].join("\n"));
        Some(say!(
            "The compiler warns of a likely cause:\n\n{lines}",
            "컴파일러가 원인으로 보이는 경고를 냈습니다:\n\n{lines}"
        ))
    }

    fn answers(&self, trial: &Trial) -> String {
        let (expected, got) = (trial.case().answer(), abridged(&self.got(trial)));
        say!("Expected: {expected}\nGot:      {got}", "정답:     {expected}\n내 출력:  {got}")
    }
}

fn crash(Crash { kind, place }: &Crash) -> String {
    let kind = printable(kind);
    let Some(place) = place else {
        return say!("{BOLD}It crashes{BOLD:#} with {kind}", "{BOLD}비정상 종료{BOLD:#}: {kind}");
    };
    let (file, line, code) = (printable(&place.file), place.line, printable(&place.code));
    say!(
        "{BOLD}It crashes at line {line} of {file}{BOLD:#} with {kind}\n    {code}",
        "{BOLD}{file} {line}번째 줄에서 비정상 종료{BOLD:#}: {kind}\n    {code}"
    )
}

fn mistake(Named { name, what, fix }: Named) -> String {
    let what = printable(&what);
    say!(
        "{BOLD}Mistake: {name}{BOLD:#}\n{what}\n{fix}",
        "{BOLD}원인: {name}{BOLD:#}\n{what}\n{fix}"
    )
}

/// A paragraph on what else is known, if anything is.
fn hints(failure: &Failure, explanation: &Explanation, has_warning: bool) -> Option<String> {
    let has_cause = has_warning || failure.crash.is_some() || failure.denied.is_some();
    let mut lines = Vec::new();
    if !has_cause && failure.mistakes().is_empty() {
        lines.push(say!(
            "{BOLD}The cause is unknown{BOLD:#}: \
             no mistake that the judge knows, nor any two, predicts all of its answers.",
            "{BOLD}원인을 알 수 없습니다{BOLD:#}: \
             알려진 실수 한두 가지로는 모든 출력이 설명되지 않습니다."
        ));
    }
    if failure.habit == Some(Habit::IgnoresInput) && !has_cause {
        lines.push(say!(
            "It never reads standard input. \
             Does it read a named file, or stop before it gets that far?",
            "표준 입력을 전혀 읽지 않습니다. \
             파일을 읽고 있거나, 입력을 받기 전에 멈추지는 않나요?"
        ));
    }
    if !explanation.is_repeatable() && !failure.lacks_return {
        lines.push(say!(
            "It does not always do the same on one board. \
             Look for uninitialised variables and indexes out of range.",
            "같은 필드에서도 결과가 달라집니다. \
             초기화하지 않은 변수나 범위를 벗어난 인덱스를 찾아보세요."
        ));
    }
    let clues = failure.clues();
    if !clues.is_empty() {
        lines.push(say!("On every board where it was seen to fail:", "틀린 필드들의 공통점:"));
        lines.extend(clues.iter().map(|clue| format!("  - {clue}")));
    }
    (!lines.is_empty()).then(|| lines.join("\n"))
}

fn true_rounds(chain: &Chain) -> String {
    const WIDTH: usize = 80;
    let rounds = chain.rounds().iter().zip(1..);
    let mut panels: Vec<_> = rounds
        .map(|(round, number)| Panel::of_round(say!("Round {number}", "{number}연쇄"), round))
        .collect();
    panels.push(Panel::new(say!("End", "끝"), chain.end()));
    let heading = say!(
        "{BOLD}The true rounds{BOLD:#} (puyos in brackets pop)",
        "{BOLD}올바른 진행{BOLD:#} (대괄호 안의 뿌요가 터집니다)"
    );
    format!("{heading}\n\n{}", terminal::side_by_side(&panels, WIDTH))
}

/// Another program's text, with nothing left in it that a terminal would obey.
pub fn harmless(text: &str) -> String {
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

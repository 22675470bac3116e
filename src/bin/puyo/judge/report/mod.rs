//! What became of one program, and the forms in which that is told.

mod named;
pub mod sheet;
pub mod table;
mod text;

use anstyle::AnsiColor;
use puyochain::judge::{Explanation, Reply, Tally, Trial};
use serde_json::{Value, json};

use super::habit::Habit;
use super::program::Usage;
use super::work::Student;
use crate::Status;
use crate::runner::{Crash, MB, OUTPUT_LIMIT};
use crate::wording::language;
use named::Named;

pub struct Report {
    /// `None` outside a class.
    pub student: Option<Student>,
    /// `None` for a command.
    pub file: Option<String>,
    pub outcome: Outcome,
    /// How many boards the program was to answer, if it could be run.
    pub boards: Option<usize>,
    /// `None` if judging stopped at the first failure.
    pub tally: Option<Tally>,
    pub usage: Usage,
    pub warnings: String,
}

pub enum Outcome {
    Accepted,
    CompileError { messages: String },
    Failed(Box<Failure>),
    NotJudged { reason: String },
}

pub struct Failure {
    /// The failure as it was found, and its board's place in the order, from one.
    pub first: Trial,
    pub number: usize,
    /// `None` for a board that the user chose.
    pub explanation: Option<Explanation>,
    pub habit: Option<Habit>,
    pub crash: Option<Crash>,
    /// A sentence on what the sandbox denied it.
    pub denied: Option<String>,
    /// Whether a C++ function was seen to end without its `return`.
    pub lacks_return: bool,
}

impl Failure {
    pub fn shown(&self) -> &Trial {
        self.explanation.as_ref().map_or(&self.first, Explanation::smallest)
    }

    fn mistakes(&self) -> Vec<Named> {
        let mut named = Vec::from_iter(self.lacks_return.then(Named::missing_return));
        // A crash or a hang from a missing `return` can look like any mistake.
        if self.lacks_return && self.shown().output().is_none() {
            return named;
        }
        match self.habit.as_ref().and_then(Named::habit) {
            Some(habit) => named.push(habit),
            None => named.extend(
                self.explanation.iter().flat_map(Explanation::mistakes).map(Named::mistake),
            ),
        }
        named
    }

    fn clues(&self) -> Vec<String> {
        let has_other_cause = self.habit.is_some() || self.denied.is_some() || self.lacks_return;
        let clues =
            self.explanation.iter().filter(|_| !has_other_cause).flat_map(Explanation::clues);
        clues.map(|clue| clue.text(language())).collect()
    }

    /// What is wrong with the reply itself, whatever the cause.
    fn remark(&self) -> Option<String> {
        let trial = self.shown();
        if *trial.reply() == Reply::MemoryLimit {
            return Some(say!(
                "A recursion or a queue that never ends can use up the memory.",
                "끝나지 않는 재귀나 큐 때문에 메모리가 바닥날 수 있습니다."
            ));
        }
        let is_wordy = trial.output().is_some() && trial.number().is_none();
        is_wordy.then(|| say!("The output is not one number.", "출력이 숫자 하나가 아닙니다."))
    }
}

impl Report {
    pub fn without_runs(file: Option<String>, outcome: Outcome) -> Report {
        Report {
            student: None,
            file,
            outcome,
            boards: None,
            tally: None,
            usage: Usage::default(),
            warnings: String::new(),
        }
    }

    pub fn status(&self) -> Status {
        match self.outcome {
            Outcome::Accepted => Status::Done,
            Outcome::NotJudged { .. } => Status::Failed,
            _ => Status::Negative,
        }
    }

    pub fn student_name(&self) -> Option<&str> {
        Some(&self.student.as_ref()?.name)
    }

    pub fn part(&self) -> &str {
        self.student.as_ref().map_or("", |student| &student.part)
    }

    pub fn json(&self) -> String {
        format!("{}\n", self.fields())
    }

    fn fields(&self) -> Value {
        let peak = Some(self.usage.peak).filter(|_| self.usage.runs > 0);
        let mut object = json!({
            "student": self.student_name(),
            "file": self.file,
            "verdict": self.verdict().0,
            "runs": self.usage.runs,
            "cold_runs": self.usage.cold_runs,
            "boards": self.boards,
            "passed": self.tally.map(|tally| tally.passed()),
            "tried": self.tally.map(|tally| tally.tried()),
            "time_ms": peak.map(|peak| peak.time.as_micros().div_ceil(1000) as u64),
            "memory_mb": peak.map(|peak| peak.memory.div_ceil(MB)),
            "warnings": Some(self.warnings.trim()).filter(|warnings| !warnings.is_empty()),
        });
        let more = match &self.outcome {
            Outcome::Accepted => json!({}),
            Outcome::CompileError { messages: detail } | Outcome::NotJudged { reason: detail } => {
                json!({ "rows": null, "expected": null, "got": null, "mistake": null, "detail": detail })
            }
            Outcome::Failed(failure) => self.failure_fields(failure),
        };
        for (key, value) in more.as_object().into_iter().flatten() {
            object[key] = value.clone();
        }
        object
    }

    fn failure_fields(&self, failure: &Failure) -> Value {
        let board_fields = |trial: &Trial| {
            json!({
                "rows": trial.case().to_string().lines().collect::<Vec<_>>(),
                "expected": trial.case().answer(),
                "got": trial.number().map_or(json!(trial.output()), |number| json!(number)),
            })
        };
        let (trial, mistakes, explanation) =
            (failure.shown(), failure.mistakes(), failure.explanation.as_ref());
        let advice: Vec<_> =
            mistakes.iter().map(|Named { what, fix, .. }| format!("{what} {fix}")).collect();
        let mut object = board_fields(trial);
        object["detail"] = json!(trial.output().is_none().then(|| self.got(trial)));
        object["denied"] = json!(failure.denied);
        object["crash"] = json!(failure.crash.as_ref().map(|crash| {
            let place = crash.place.as_ref();
            let (file, code) = (place.map(|place| &place.file), place.map(|place| &place.code));
            json!({ "kind": crash.kind, "file": file, "line": place.map(|place| place.line), "code": code })
        }));
        object["remark"] = json!(failure.remark());
        object["mistake"] = json!(mistakes.first().map(|mistake| mistake.name));
        object["mistakes"] = mistakes.iter().map(|mistake| mistake.name).collect();
        object["advice"] = json!((!advice.is_empty()).then(|| advice.join(" ")));
        object["clues"] = json!(failure.clues());
        object["miscount"] = json!(explanation.and_then(Explanation::miscount).map(board_fields));
        object["repeatable"] = json!(explanation.map(Explanation::is_repeatable));
        object
    }

    /// The verdict's key in JSON, and its title.
    fn verdict(&self) -> (&'static str, String) {
        match &self.outcome {
            Outcome::Accepted => ("accepted", say!("Accepted", "맞았습니다")),
            Outcome::CompileError { .. } => ("compile_error", say!("Compile error", "컴파일 에러")),
            Outcome::NotJudged { .. } => ("not_judged", say!("Not judged", "채점 불가")),
            Outcome::Failed(failure) => match failure.shown().reply() {
                Reply::TimeLimit => ("time_limit", say!("Time limit exceeded", "시간 초과")),
                Reply::MemoryLimit => {
                    ("memory_limit", say!("Memory limit exceeded", "메모리 초과"))
                }
                Reply::Crashed(_) => ("runtime_error", say!("Runtime error", "런타임 에러")),
                Reply::OutputLimit => {
                    ("wrong_answer", say!("Wrong answer: endless output", "출력 초과"))
                }
                _ => ("wrong_answer", say!("Wrong answer", "틀렸습니다")),
            },
        }
    }

    fn color(&self) -> AnsiColor {
        match self.status() {
            Status::Done => AnsiColor::Green,
            Status::Negative => AnsiColor::Red,
            Status::Failed => AnsiColor::Yellow,
        }
    }

    fn mistake_names(&self) -> Vec<&'static str> {
        match &self.outcome {
            Outcome::Failed(failure) => {
                failure.mistakes().iter().map(|mistake| mistake.name).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What the program printed, or what it did instead.
    fn got(&self, trial: &Trial) -> String {
        let (limits, output) = (self.usage.limits, OUTPUT_LIMIT / MB);
        let (seconds, memory) = (limits.time.as_secs_f32(), limits.memory / MB);
        match (trial.reply(), trial.output()) {
            (_, Some("")) => say!("nothing", "없음"),
            (_, Some(text)) => text.to_owned(),
            (Reply::Crashed(how), _) => how.trim_end().to_owned(),
            (Reply::TimeLimit, _) => {
                say!("no answer within {seconds} s", "{seconds}초 안에 끝나지 않음")
            }
            (Reply::MemoryLimit, _) => {
                say!("out of memory (the limit is {memory} MB)", "메모리 부족 (제한 {memory} MB)")
            }
            _ => say!("more than {output} MB of output", "{output} MB가 넘는 출력"),
        }
    }
}

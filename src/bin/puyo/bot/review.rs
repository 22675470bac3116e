//! `puyo hint --review`: a grade for each move of a game, and its accuracy.

use puyochain::coach::{Grade, Graded};
use serde_json::{Value, json};

use super::tips::{self, Sheet};
use crate::words::counted;

pub fn as_json(moves: &[Graded]) -> Value {
    let describe = |graded: &Graded| {
        json!({
            "number": graded.number,
            "pair": graded.pair,
            "played": tips::as_json(&graded.played),
            "best": tips::as_json(&graded.best),
            "cost": graded.cost(),
            "grade": graded.grade,
        })
    };
    let review: Vec<_> = moves.iter().map(describe).collect();
    json!({ "review": review, "accuracy": Graded::accuracy(moves) })
}

/// The `top` worst moves are drawn, and every marked one is listed.
pub fn as_sheet(moves: &[Graded], top: usize) -> Sheet {
    let mut marked: Vec<_> = moves.iter().filter(|graded| graded.grade.is_mark()).collect();
    let line = |Graded { number, pair, played, best, grade, .. }: &Graded| {
        let (own, reason, better) = (played.placement, played.reason, best.placement);
        format!("Move {number}, {}: {pair} {own} {reason}. Try {better}.\n", grade.name())
    };
    let mut words: String = marked.iter().copied().map(line).collect();
    let grades = [Grade::Best, Grade::Good, Grade::Inaccuracy, Grade::Mistake, Grade::Blunder];
    let counts = grades.map(|grade| {
        format!("{} {}", grade.name(), moves.iter().filter(|it| it.grade == grade).count())
    });
    let (accuracy, all) = (Graded::accuracy(moves), counted(moves.len(), "move"));
    words += &format!("Accuracy {accuracy:.0} over {all}: {}.\n", counts.join(", "));

    marked.sort_by(|one, other| other.loss.total_cmp(&one.loss));
    let row = |Graded { number, played, best, .. }: &Graded| {
        let own = tips::panel(&format!("Move {number}:"), played);
        vec![own, tips::panel("Better:", best), tips::plan_panel(best)]
    };
    Sheet { rows: marked.into_iter().take(top).map(row).collect(), words }
}

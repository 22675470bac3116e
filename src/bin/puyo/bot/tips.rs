//! The coach's tips as boards, words and JSON.

use puyochain::coach::{Fit, Plan, Tip};
use puyochain::render::picture::Poster;
use puyochain::render::terminal::{self, Mark, Panel};
use puyochain::{CellSet, Spot};
use serde_json::{Value, json};

use crate::output;
use crate::show::PictureFile;

/// Three boards with notes of this width fit a terminal of 80 columns.
const NOTE_WIDTH: usize = 24;

/// Rows of boards, and the words under them.
pub struct Sheet {
    pub rows: Vec<Vec<Panel>>,
    pub words: String,
}

impl Sheet {
    pub fn text(&self) -> String {
        let width = output::width();
        let rows = self.rows.iter().map(|row| terminal::side_by_side(row, width) + "\n");
        let legend = terminal::legend(&self.rows.concat(), width);
        rows.chain([legend, terminal::wrap(&self.words, width)]).collect()
    }

    pub fn save(&self, file: &PictureFile) -> anyhow::Result<()> {
        file.save_poster(&Poster::of_panels(&self.rows, &self.words))
    }
}

/// The board as the move's puyos land.
pub fn panel(title: &str, tip: &Tip) -> Panel {
    let mut panel = Panel::new(format_args!("{title} {}", tip.placement), &tip.landed.into())
        .mark(tip.placed, Mark::Added);
    for line in terminal::wrap(&tip.reason.to_string(), NOTE_WIDTH).lines() {
        panel = panel.note(line);
    }
    panel.note(format_args!("value {}", tip.value))
}

/// The chain that the move fires or aims at.
pub fn plan_panel(tip: &Tip) -> Panel {
    let verb = if tip.fires > 0 { "fires" } else { "aims at" };
    let Some(plan) = &tip.plan else {
        let why = if tip.is_fatal { "loses the game" } else { "no chain in sight" };
        return Panel::new(tip.placement, &tip.landed.into()).note(why);
    };
    let mut panel = Panel::new(format_args!("{} {verb}", tip.placement), &plan.board.into())
        .mark(plan.wanted, Mark::Wanted)
        .mark(plan.trigger, Mark::Trigger)
        .note(format_args!("chain {}", plan.rounds.len()));
    for (round, &cells) in (1..).zip(&plan.rounds) {
        panel = panel.number(cells, round);
    }
    panel
}

/// `asked` is the name of the form that the user chose, if any.
pub fn form_sentence(fit: Option<&Fit>, asked: Option<&str>) -> String {
    let Some(Fit { form, lacks, .. }) = fit else {
        let what = asked.map_or("No form can".to_owned(), |name| format!("{name} cannot"));
        return format!("{what} be built on this board any more.\n");
    };
    let name = form.name("en");
    let lack = |(spot, color): &(Spot, puyochain::Color)| {
        format!("{} at {}:{}", color.name(), spot.column + 1, spot.row + 1)
    };
    let lacks = lacks.iter().map(lack).collect::<Vec<_>>().join(", ");
    match asked {
        _ if lacks.is_empty() => format!("The board holds {name}.\n"),
        Some(_) => format!("{name} lacks (column:row) {lacks}.\n"),
        None => format!("The nearest form is {name}, which lacks (column:row) {lacks}.\n"),
    }
}

pub fn fit_json(fit: &Fit) -> Value {
    let lack = |&(spot, color): &(Spot, _)| json!({ "column": spot.column + 1, "row": spot.row + 1, "cell": color });
    let lacks: Vec<_> = fit.lacks.iter().map(lack).collect();
    json!({ "id": fit.form.id(), "name": fit.form.name("en"), "lacks": lacks })
}

pub fn as_json(tip: &Tip) -> Value {
    json!({
        "move": tip.placement,
        "value": tip.value,
        "chain": tip.chain,
        "fatal": tip.is_fatal,
        "fires": tip.fires,
        "reason": tip.reason.to_string(),
        "plan": tip.plan.as_ref().map(plan_json),
    })
}

fn plan_json(plan: &Plan) -> Value {
    let place = |spot: Spot| json!({ "column": spot.column + 1, "row": spot.row + 1 });
    let places = |cells: CellSet| cells.map(place).collect::<Value>();
    let rounds: Vec<_> = plan.rounds.iter().copied().map(places).collect();
    json!({
        "rows": plan.board,
        "wanted": places(plan.wanted),
        "trigger": places(plan.trigger),
        "rounds": rounds,
    })
}

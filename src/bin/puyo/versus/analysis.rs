//! `puyo hint` on a saved match: the best moves with their chances, and where it was lost.

use anyhow::{Context, ensure};
use puyochain::bot::{Chance, Duelist, Turning};
use puyochain::render::terminal::{self, Mark, Panel};
use puyochain::versus::{FRAMES_A_SECOND, Record, Seat, View};
use puyochain::{Board, Game, Move};
use serde_json::{Value, json};

use crate::watch::{TimeLimit, Watch};
use crate::words::counted;
use crate::{Status, output};

#[derive(Clone, Copy, clap::Args)]
#[command(next_help_heading = "For a saved match")]
pub struct Place {
    /// The player to advise, 1 or 2 [default: the one who is asked, or who lost]
    #[arg(long, value_name = "PLAYER", value_parser = clap::value_parser!(u8).range(1..=2))]
    side: Option<u8>,

    /// That player's move, from 1 [default: the last]
    #[arg(long, value_name = "NUMBER", conflicts_with = "review")]
    at: Option<usize>,
}

impl Place {
    pub fn is_given(self) -> bool {
        self.side.is_some() || self.at.is_some()
    }

    fn seat(self, record: &Record) -> Seat {
        let given = self.side.and_then(|side| Seat::try_from(side).ok());
        given.or(record.asked()).or(record.winner().map(Seat::other)).unwrap_or(Seat::First)
    }
}

pub struct Analysis<'a> {
    pub record: &'a Record,
    pub place: Place,
    pub bot: Duelist,
    pub top: usize,
    pub json: bool,
}

impl Analysis<'_> {
    /// The move that is graded is `own`, or else the one that the player made.
    pub fn hint(&self, own: Option<Move>) -> anyhow::Result<Status> {
        let seat = self.place.seat(self.record);
        let asks = self.record.asks(seat);
        let number = self.place.at.unwrap_or(asks.len());
        let view = number.checked_sub(1).and_then(|index| asks.get(index));
        let view =
            view.with_context(|| format!("{seat} was asked for {}", counted(asks.len(), "move")))?;
        let chances = self.bot.hint(view)?;
        let own = own.or(self.record.moves_of(seat).get(number - 1).copied());
        let own = own.map(|own| Turning::from_hints(&chances, view, own)).transpose()?;

        if self.json {
            let mut line = own.as_ref().map_or_else(|| heading(view), graded);
            line["moves"] = chances.iter().map(as_json).collect();
            output::print(format_args!("{line}\n"))?;
            return Ok(Status::Done);
        }
        let mut panels = vec![Panel::new("Opponent", &view.opponent.board.into())];
        for (rank, chance) in (1..).zip(chances.iter().take(self.top)) {
            panels.push(panel(&format!("{rank}."), view, chance)?);
        }
        let mut verdict = format!("The best move is {}.\n", chances[0].placement);
        if let Some(own) = own {
            panels.push(panel("Own", view, &own.played)?);
            verdict += &format!("{} gives up {}.\n", own.played.placement, points(own.loss()));
        }
        let boards = terminal::side_by_side(&panels, output::width());
        output::print(format_args!("{}\n{boards}\n{verdict}", title(view)))?;
        Ok(Status::Done)
    }

    pub fn review(&self) -> anyhow::Result<Status> {
        let seat = self.place.seat(self.record);
        ensure!(!self.record.moves_of(seat).is_empty(), "{seat} has no moves to review");
        let watch = Watch::start(TimeLimit::default());
        let moves = self.bot.review(self.record, seat, |done| watch.check(done, String::new))?;
        drop(watch);
        let has_lost = self.record.winner() == Some(seat.other());
        let lost_at = Turning::decisive(&moves).filter(|_| has_lost);
        if self.json {
            let review: Vec<_> = moves.iter().map(graded).collect();
            let lost_at = lost_at.map(|turning| turning.view.you.played + 1);
            let line = json!({ "player": seat, "review": review, "lost_at": lost_at });
            output::print(format_args!("{line}\n"))?;
            return Ok(Status::Done);
        }

        let mut costly: Vec<_> = moves.iter().filter(|turning| turning.is_costly()).collect();
        costly.sort_by(|one, other| other.loss().total_cmp(&one.loss()));
        let mut text = String::new();
        for turning @ Turning { view, played, best, .. } in costly.iter().take(self.top) {
            let opponent = Panel::new("Opponent", &view.opponent.board.into());
            let panels = [panel("Played", view, played)?, panel("Best", view, best)?, opponent];
            text += &format!("{} The move gives up {}.\n", title(view), points(turning.loss()));
            text += &(terminal::side_by_side(&panels, output::width()) + "\n");
        }
        let all = counted(moves.len(), "move");
        text += &format!("{} of {all} gave up a clear share of the chance.\n", costly.len());
        if let Some(turning) = lost_at {
            let (number, best) = (turning.view.you.played + 1, turning.best);
            text += &match turning.is_costly() {
                true => format!(
                    "The match was lost at move {number}: {} left a chance of {}, and {} one of {}.\n",
                    turning.played.placement,
                    percent(turning.played.win),
                    best.placement,
                    percent(best.win)
                ),
                false => {
                    format!("No one move lost the match. It slipped away after move {number}.\n")
                }
            };
        }
        output::print(text)?;
        Ok(Status::Done)
    }
}

fn title(View { frame, seat, you, .. }: &View) -> String {
    let pairs = crate::words::spaced(you.pairs());
    let (number, seconds) = (you.played + 1, frame / FRAMES_A_SECOND);
    let tray = match you.pending + you.confirmed {
        0 => String::new(),
        tray => format!(", under {tray} nuisance"),
    };
    format!("Move {number} of {seat}, at {seconds} s, with {pairs}{tray}.")
}

fn percent(chance: f32) -> String {
    format!("{:.0}%", 100.0 * chance)
}

fn points(loss: f32) -> String {
    counted((100.0 * loss).round() as usize, "percentage point")
}

fn rounded(chance: f32) -> f64 {
    (1000.0 * f64::from(chance)).round() / 1000.0
}

fn as_json(chance: &Chance) -> Value {
    json!({ "move": chance.placement, "chance": rounded(chance.win) })
}

fn heading(View { frame, seat, you, .. }: &View) -> Value {
    json!({ "player": seat, "number": you.played + 1, "frame": frame, "pair": you.pairs().next() })
}

fn graded(turning: &Turning) -> Value {
    let mut line = heading(&turning.view);
    line["played"] = as_json(&turning.played);
    line["best"] = as_json(&turning.best);
    line["cost"] = json!(rounded(turning.loss()));
    line
}

/// The board as the move's puyos land.
fn panel(title: &str, view: &View, chance: &Chance) -> anyhow::Result<Panel> {
    let game = Game::new(view.you.board, view.you.pairs().collect::<Vec<_>>());
    let replay = Game::<Board>::from(game).play(chance.placement)?;
    let turn = &replay.turns()[0];
    let panel = Panel::new(format_args!("{title} {}", chance.placement), turn.chain().start())
        .mark(turn.landed().iter().copied(), Mark::Added)
        .note(format_args!("wins {}", percent(chance.win)));
    Ok(match turn.chain().len() {
        0 => panel,
        fired => panel.note(format_args!("fires chain {fired}")),
    })
}

//! From round records to panels and words.

use super::{Mark, Panel};
use crate::{Board, Cell, Event, FloodFill, Group, Replay, Round, Step};

/// A panel for each move, drop and round, in order, and one for the end.
pub fn panels(replay: &Replay) -> Vec<Panel> {
    let runs_as_it_stands = runs_as_it_stands(replay);
    if runs_as_it_stands && replay.longest_chain() == 0 {
        let largest = largest_group(replay.end()).map(|group| group.cells().to_vec());
        return vec![
            Panel::new("No rounds", replay.end()).mark(largest.unwrap_or_default(), Mark::Largest),
        ];
    }
    let events = replay.events().skip(runs_as_it_stands.into());
    let mut panels: Vec<Panel> = events.map(panel).collect();
    if replay.turns().last().is_some_and(|turn| !turn.chain().is_empty()) {
        panels.push(Panel::new("End", replay.end()));
    }
    panels
}

fn panel(event: Event) -> Panel {
    if let Some(round) = event.round() {
        let panel = Panel::of_round(format_args!("Round {}", event.round_number()), round)
            .note(format_args!("score +{}", round.score()))
            .note(format_args!("total {}", event.total()));
        return removed(round).into_iter().fold(panel, Panel::note);
    }
    let title = match event.turn().step() {
        None | Some(Step::Pair(_, None)) => "Start".to_owned(),
        Some(Step::Drop(_)) => "Nuisance falls".to_owned(),
        Some(Step::Pair(pair, Some(placement))) => {
            format!("Move {}: {pair} {placement}", event.move_number())
        }
    };
    Panel::new(title, event.board()).mark(event.turn().landed().iter().copied(), Mark::Added)
}

/// The outcome in a sentence or two, each on its own line. If nothing pops, it names the largest
/// group.
pub fn summary(replay: &Replay) -> String {
    let runs_as_it_stands = runs_as_it_stands(replay);
    let outcome = match replay.rounds().last() {
        None => nothing_pops(replay.end()),
        Some(last) if runs_as_it_stands => format!("Chain {}", totals(replay, last)),
        Some(last) => format!("Longest chain {}", totals(replay, last)),
    };
    if runs_as_it_stands {
        return outcome;
    }
    let moves = replay.played();
    let death =
        if replay.end().is_dead() { "Column 3 is full, so the game is over.\n" } else { "" };
    format!("{moves} move{} played. {outcome}{death}", if moves == 1 { "" } else { "s" })
}

/// Whether there is only a board's own chain, with no move or drop.
fn runs_as_it_stands(replay: &Replay) -> bool {
    matches!(replay.turns(), [turn] if turn.step().is_none())
}

fn totals(replay: &Replay, last: &Round) -> String {
    let (chain, score, nuisance) = (replay.longest_chain(), replay.score(), replay.nuisance());
    let leftover = last.leftover();
    let all_clear = if replay.is_all_clear() { " All clear!" } else { "" };
    format!(
        "{chain}, score {score}, {nuisance} nuisance ({leftover} points left over).{all_clear}\n"
    )
}

fn nothing_pops(board: &Board) -> String {
    match largest_group(board) {
        _ if board.is_empty() => {
            "The board is empty: it has no group, and nothing pops.\n".to_owned()
        }
        None => "Nothing pops: the visible rows hold no coloured puyo, so there is no group.\n"
            .to_owned(),
        Some(group) => format!(
            "Nothing pops: the largest group is {}, at {}.\n",
            name(&group),
            group.cells()[0]
        ),
    }
}

/// Of several, the lowest and then the leftmost.
fn largest_group(board: &Board) -> Option<Group> {
    board.groups(FloodFill::default()).into_iter().rev().max_by_key(|group| group.cells().len())
}

fn name(group: &Group) -> String {
    format!("{} {}", group.cells().len(), group.color().name())
}

/// A line for each group, and one for each other kind of cell that the round hit.
fn removed(round: &Round) -> Vec<String> {
    let cleared = Cell::ALL.iter().map(|&kind| {
        (round.cleared().iter().filter(|&&spot| round.before()[spot] == kind).count(), kind.name())
    });
    let others =
        cleared.chain([(round.softened().len(), "softened")]).filter(|&(count, _)| count > 0);
    round
        .groups()
        .iter()
        .map(name)
        .chain(others.map(|(count, what)| format!("{count} {what}")))
        .collect()
}

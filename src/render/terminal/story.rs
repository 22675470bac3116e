//! From round records to panels and words.

use super::{Mark, Panel};
use crate::{Action, Board, Cell, Chain, FloodFill, Group, Replay, Round};

/// A panel for each move, drop and round, in order, and one for the end.
pub fn panels(replay: &Replay) -> Vec<Panel> {
    if let Some(chain) = lone_chain(replay) {
        return chain_panels(chain);
    }
    let (mut panels, mut moves, mut total) = (Vec::new(), 0, 0);
    for turn in replay.turns() {
        let title = match turn.action() {
            Action::Start => "Start".to_owned(),
            Action::Drop(_) => "Nuisance falls".to_owned(),
            Action::Place(pair, placement) => {
                moves += 1;
                format!("Move {moves}: {pair} {placement}")
            }
        };
        panels.push(Panel::new(title, turn.chain().start()).mark(turn.landed().iter().copied(), Mark::Added));
        panels.extend(round_panels(turn.chain(), &mut total));
    }
    if replay.turns().last().is_some_and(|turn| !turn.chain().is_empty()) {
        panels.push(Panel::new("End", replay.end()));
    }
    panels
}

pub(super) fn chain_panels(chain: &Chain) -> Vec<Panel> {
    if chain.is_empty() {
        let largest = largest_group(chain.end()).map(|group| group.cells().to_vec()).unwrap_or_default();
        return vec![Panel::new("No rounds", chain.end()).mark(largest, Mark::Largest)];
    }
    let mut panels = round_panels(chain, &mut 0);
    panels.push(Panel::new("End", chain.end()));
    panels
}

/// The outcome in a sentence or two, each on its own line. If nothing pops, it names the largest group.
pub fn summary(replay: &Replay) -> String {
    if let Some(chain) = lone_chain(replay) {
        return chain_summary(chain);
    }
    let moves = replay.turns().iter().filter(|turn| matches!(turn.action(), Action::Place(..))).count();
    let outcome = match replay.rounds().last() {
        None => nothing_pops(replay.end()),
        Some(last) => {
            let totals = totals(replay.score(), replay.nuisance(), last, replay.is_all_clear());
            format!("Longest chain {}, {totals}", replay.longest_chain())
        }
    };
    let death = if replay.end().is_dead() { "Column 3 is full, so the game is over.\n" } else { "" };
    format!("{moves} move{} played. {outcome}{death}", if moves == 1 { "" } else { "s" })
}

pub(super) fn chain_summary(chain: &Chain) -> String {
    match chain.rounds().last() {
        None => nothing_pops(chain.end()),
        Some(last) => {
            format!("Chain {}, {}", chain.len(), totals(chain.score(), chain.nuisance(), last, chain.is_all_clear()))
        }
    }
}

/// The chain of a board that runs as it stands.
fn lone_chain(replay: &Replay) -> Option<&Chain> {
    match replay.turns() {
        [turn] if turn.action() == Action::Start => Some(turn.chain()),
        _ => None,
    }
}

fn totals(score: u32, nuisance: u32, last: &Round, is_all_clear: bool) -> String {
    let all_clear = if is_all_clear { " All clear!" } else { "" };
    format!("score {score}, {nuisance} nuisance ({} points left over).{all_clear}\n", last.leftover())
}

fn nothing_pops(board: &Board) -> String {
    match largest_group(board) {
        _ if board.is_empty() => "The board is empty: it has no group, and nothing pops.\n".to_owned(),
        None => "Nothing pops: the visible rows hold no coloured puyo, so there is no group.\n".to_owned(),
        Some(group) => format!("Nothing pops: the largest group is {}, at {}.\n", name(&group), group.cells()[0]),
    }
}

/// Of several, the lowest and then the leftmost.
fn largest_group(board: &Board) -> Option<Group> {
    board.groups(FloodFill::default()).into_iter().rev().max_by_key(|group| group.cells().len())
}

fn name(group: &Group) -> String {
    format!("{} {}", group.cells().len(), group.color().name())
}

/// `total` is the score so far.
fn round_panels(chain: &Chain, total: &mut u32) -> Vec<Panel> {
    let panel = |(number, round): (usize, &Round)| {
        *total += round.score();
        let panel = Panel::of_round(format_args!("Round {number}"), round)
            .note(format_args!("score +{}", round.score()))
            .note(format_args!("total {total}"));
        removed(round).into_iter().fold(panel, Panel::note)
    };
    (1..).zip(chain.rounds()).map(panel).collect()
}

/// A line for each group, and one for each other kind of cell that the round hit.
fn removed(round: &Round) -> Vec<String> {
    let cleared = Cell::ALL
        .iter()
        .map(|&kind| (round.cleared().iter().filter(|&&spot| round.before()[spot] == kind).count(), kind.name()));
    let others = cleared.chain([(round.softened().len(), "softened")]).filter(|&(count, _)| count > 0);
    round.groups().iter().map(name).chain(others.map(|(count, what)| format!("{count} {what}"))).collect()
}

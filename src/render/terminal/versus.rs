//! A match of two players, side by side.

use super::{Panel, side_by_side, wrap};
use crate::notation::printable;
use crate::render::attack::{Attack, attacks, clock, names, round_of, shortened, sights};
use crate::rules::COLUMNS;
use crate::versus::{Record, Seat, Sight, View};

/// Two such names fit in 80 columns, even in letters of double width.
const LONGEST_NAME: usize = 18;
/// The least room for each side, so that the right one stays in place as the words change.
const SIDE_WIDTH: usize = 24;

/// One frame of a match: both boards, each with its next pairs, its nuisance and its score.
///
/// The first player is on the left. A name may be empty.
pub fn view(view: &View, names: [&str; 2]) -> String {
    side_by_side(&sides(sights(view), names), usize::MAX)
}

/// A match in short: its attacks, the boards at its end, and its result.
///
/// An attack of less than a row of nuisance gets a line, and no boards.
pub fn record(record: &Record, width: usize) -> String {
    let boards = |view: &View| side_by_side(&sides(sights(view), names(record)), width);
    let mut text = String::new();
    for attack in &attacks(record) {
        text += &wrap(&headline(attack), width);
        if attack.nuisance >= COLUMNS as u32 {
            text += &format!("\n{}\n", boards(&attack.view));
        }
    }
    let end = record.view(Seat::First);
    let (time, result) = (clock(end.frame), wrap(&result(record), width));
    format!("{text}{time}  The end\n\n{}\n{result}", boards(&end))
}

/// Who won and why, in a sentence or two.
pub fn result(record: &Record) -> String {
    let who = |seat: Seat| match printable(record.name(seat)) {
        name if name.is_empty() => format!("Player {}", u8::from(seat)),
        name => format!("Player {} ({name})", u8::from(seat)),
    };
    let time = clock(record.frame());
    let forfeit = record.forfeited().map(|(seat, why)| (who(seat), printable(why)));
    let forfeit = forfeit.map(|(loser, why)| format!("{loser} forfeits: {why}\n"));
    match record.winner() {
        Some(seat) => format!("{}{} wins at {time}.\n", forfeit.unwrap_or_default(), who(seat)),
        None if record.is_over() => format!("The match is drawn at {time}.\n"),
        None => format!("The record stops at {time}, before the match is over.\n"),
    }
}

/// Each different screen of a match at full height, with the frame in which it appears.
pub fn screens(record: &Record) -> Vec<(u32, String)> {
    let (mut screens, mut pops) = (Vec::new(), [None; 2]);
    for view in record.moments() {
        let mut sights = sights(&view);
        // A round stays marked until the next, however soon the other side moves.
        for (sight, pop) in sights.iter_mut().zip(&mut pops) {
            *pop = sight.events.pop.or(pop.filter(|_| sight.chain > 0));
            sight.events.pop = *pop;
        }
        let panels = sides(sights, names(record)).map(Panel::full_height);
        screens.push((view.frame, side_by_side(&panels, usize::MAX)));
    }
    screens.dedup_by(|later, earlier| later.1 == earlier.1);
    screens
}

fn headline(&Attack { player, frame, chain, score, nuisance, .. }: &Attack) -> String {
    let (time, player) = (clock(frame), u8::from(player));
    format!("{time}  Player {player} fires a {chain}-chain: {score} points, {nuisance} nuisance")
}

fn sides(sights: [Sight; 2], names: [&str; 2]) -> [Panel; 2] {
    Seat::BOTH.map(|seat| side(seat, &sights[seat.index()], names[seat.index()]))
}

fn side(seat: Seat, sight: &Sight, name: &str) -> Panel {
    let title = match shortened(&printable(name), LONGEST_NAME) {
        name if name.is_empty() => format!("Player {}", u8::from(seat)),
        name => format!("{}: {name}", u8::from(seat)),
    };
    let panel = match sight.events.pop.and_then(round_of) {
        Some(round) => Panel::of_round(title, &round),
        None => Panel::new(title, &sight.board.into()),
    };
    let pairs: String = sight.pairs().map(|pair| format!(" {pair}")).collect();
    let tray = match (sight.confirmed, sight.pending) {
        (confirmed, 0) => format!("tray {confirmed}"),
        (confirmed, pending) => format!("tray {confirmed}, {pending} pending"),
    };
    let state = match sight.events.pop {
        Some(_) => format!(", round {}", sight.chain),
        None if sight.all_clear => ", all clear".to_owned(),
        None => String::new(),
    };
    panel
        .note(format_args!("next{pairs}"))
        .note(format_args!("{tray:SIDE_WIDTH$}"))
        .note(format_args!("score {}{state}", sight.score))
}

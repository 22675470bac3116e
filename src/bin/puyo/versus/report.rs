//! What `puyo match` says of each game, and of them all.

use std::cmp::Ordering;
use std::time::Duration;

use puyochain::notation::printable;
use puyochain::versus::{FRAMES_A_SECOND, Fixture, Record, Seat, Standings, Tally};
use unicode_width::UnicodeWidthStr;

use crate::words::counted;

/// `bot beat random after 41 s`
pub fn headline(record: &Record, names: [&str; 2]) -> String {
    let name = |seat: Seat| match names[seat.index()] {
        "" => seat.to_string(),
        name => name.to_owned(),
    };
    let seconds = record.frame() / FRAMES_A_SECOND;
    let mut line = match record.winner() {
        Some(winner) => format!("{} beat {} after {seconds} s", name(winner), name(winner.other())),
        None => format!("{} and {} drew after {seconds} s", name(Seat::First), name(Seat::Second)),
    };
    if let Some((_, reason)) = record.forfeited() {
        line += &format!(", by forfeit: {reason}");
    }
    printable(&line)
}

#[derive(Clone, Copy, Default)]
struct Effort {
    cpu: Duration,
    moves: usize,
    forfeits: usize,
}

/// The games so far.
pub struct Summary {
    /// Each entrant's name, numbered if another has it too.
    labels: Vec<String>,
    standings: Standings,
    efforts: Vec<Effort>,
    pub games: usize,
}

impl Summary {
    pub fn new(names: &[&str]) -> Summary {
        let label = |(number, name): (usize, &&str)| {
            let is_shared = names.iter().filter(|&other| other == name).count() > 1;
            printable(&if is_shared { format!("{name} ({number})") } else { name.to_string() })
        };
        Summary {
            labels: (1..).zip(names).map(label).collect(),
            standings: Standings::new(names.len()),
            efforts: vec![Effort::default(); names.len()],
            games: 0,
        }
    }

    pub fn labels(&self, fixture: Fixture) -> [&str; 2] {
        fixture.players.map(|player| self.labels[player].as_str())
    }

    pub fn add(&mut self, fixture: Fixture, record: &Record, cpu: [Duration; 2]) {
        self.games += 1;
        self.standings.add(fixture, record.winner());
        for seat in Seat::BOTH {
            let effort = &mut self.efforts[fixture.players[seat.index()]];
            effort.cpu += cpu[seat.index()];
            effort.moves += record.moves_of(seat).len();
            effort.forfeits += usize::from(record.forfeited().is_some_and(|(by, _)| by == seat));
        }
    }

    /// The first entrant's results.
    pub fn first(&self) -> Tally {
        self.standings.total(0)
    }

    pub fn text(&self) -> String {
        let mut order: Vec<usize> = (0..self.labels.len()).collect();
        let share = |player: usize| self.standings.total(player).share();
        order.sort_by(|&one, &other| share(other).total_cmp(&share(one)));

        let header = ["Player", "Wins", "Losses", "Draws", "Forfeits", "CPU a move"];
        let mut rows = vec![header.map(str::to_owned).to_vec()];
        rows.extend(order.iter().map(|&player| self.row(player)));
        let mut text = format!("{}\n{}\n", counted(self.games, "game"), table(&rows));
        for (rank, &player) in order.iter().enumerate() {
            for &opponent in &order[rank + 1..] {
                let tally = self.standings.between(player, opponent);
                let (name, other) = (&self.labels[player], &self.labels[opponent]);
                text += &format!("{name} against {other}: {}\n", rated(tally));
            }
        }
        text
    }

    pub fn verdict(&self, elo: f64) -> String {
        let (first, second) = (&self.labels[0], &self.labels[1]);
        match self.first().sprt(elo) {
            Some(Ordering::Greater) => format!("It is settled that {first} is stronger.\n"),
            Some(Ordering::Less) => format!("It is settled that {second} is stronger.\n"),
            Some(Ordering::Equal) => format!("It is settled that they are within {elo} Elo.\n"),
            None => "These games do not settle which is stronger.\n".to_owned(),
        }
    }

    fn row(&self, player: usize) -> Vec<String> {
        let (tally, effort) = (self.standings.total(player), self.efforts[player]);
        let milliseconds = 1000.0 * effort.cpu.as_secs_f64() / effort.moves.max(1) as f64;
        let mut row = vec![self.labels[player].clone()];
        row.extend([tally.wins, tally.losses, tally.draws].map(|count| count.to_string()));
        row.extend([effort.forfeits.to_string(), format!("{milliseconds:.2} ms")]);
        row
    }
}

/// `75-25-0, +191 Elo (95% interval: +113 to +269)`
fn rated(tally: Tally) -> String {
    let Tally { wins, losses, draws } = tally;
    let (elo, (low, high)) = (tally.elo(), tally.elo_interval());
    let rating = match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{elo:+.0} Elo (95% interval: {low:+.0} to {high:+.0})"),
        (true, false) => format!("at least {low:+.0} Elo (95% interval)"),
        (false, true) => format!("at most {high:+.0} Elo (95% interval)"),
        (false, false) => "no Elo yet".to_owned(),
    };
    format!("{wins}-{losses}-{draws}, {rating}")
}

/// Names to the left, and figures to the right.
fn table(rows: &[Vec<String>]) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let mut text = String::new();
    for row in rows {
        text += &format!("{}{}", row[0], " ".repeat(width(0) - row[0].width()));
        for (column, cell) in row.iter().enumerate().skip(1) {
            text += &format!("  {cell:>0$}", width(column));
        }
        text.push('\n');
    }
    text
}

//! The referee's side: requests from views, and moves from replies.

use super::{DIGITS, FIRST_ASK, number};
use crate::rules::{COLUMNS, DEATH, VISIBLE_ROWS};
use crate::versus::timing::REST;
use crate::versus::{Events, Seat, Sight, View};
use crate::{Cell, Color, Move, Pair, Side, Spot};

/// Writes the requests of one match.
#[derive(Clone, Copy, Debug)]
pub struct Server {
    /// The protocol has no purple, which stands in for the colour that the queue lacks.
    for_purple: Color,
}

impl Server {
    /// There is none for a queue of five colours.
    pub fn new(pairs: &[Pair]) -> Option<Server> {
        let is_dealt = |color| pairs.iter().any(|pair| pair.axis == color || pair.child == color);
        let for_purple = Color::ALL.into_iter().find(|&color| !is_dealt(color))?;
        Some(Server { for_purple })
    }

    /// The requests that come before the first ask, whose view this is.
    pub fn opening(&self, view: &View) -> [String; 3] {
        let request = |id, events: Events, blank| {
            let sight = Sight { events, ..view.you };
            format!("ID={id}{}{}", self.side('Y', &sight, blank), self.side('O', &sight, blank))
        };
        let quiet = Events::default();
        [
            request(1, quiet, "00"),
            request(2, Events { reveal: true, ..quiet }, "00"),
            request(FIRST_ASK - REST, Events { lock: true, ..quiet }, ""),
        ]
    }

    /// The request for a frame, unless it has no event that the protocol tells.
    pub fn request(&self, view: &View) -> Option<String> {
        let is_told = |sight: &Sight| Events { drop: None, ..sight.events } != Events::default();
        let sides = || self.side('Y', &view.you, "") + &self.side('O', &view.opponent, "");
        (is_told(&view.you) || is_told(&view.opponent))
            .then(|| format!("ID={}{}", view.frame + FIRST_ASK, sides()))
    }

    /// The last request.
    pub fn ending(&self, view: &View, winner: Option<Seat>) -> String {
        let end = winner.map_or(0, |winner| if winner == view.seat { 1 } else { -1 });
        let side = |key, sight| self.side(key, &Sight { events: Events::default(), ..sight }, "");
        let id = view.frame + FIRST_ASK + 1;
        format!("ID={id} END={end}{}{}", side('Y', view.you), side('O', view.opponent))
    }

    /// Whether `reply` has the number of `request`.
    pub fn answers(request: &str, reply: &str) -> bool {
        number(request, "ID") == number(reply, "ID")
    }

    /// The move in a reply, if it holds one.
    pub fn placement(reply: &str) -> Option<Move> {
        let column = number(reply, "X")?.checked_sub(1)?;
        Move::new(column as usize, *Side::ALL.get(number(reply, "R")? as usize)?)
    }

    fn side(&self, key: char, sight: &Sight, before_pairs: &str) -> String {
        let Sight { events, locked, score, .. } = *sight;
        let board = events.pop.map_or(sight.board, |pop| pop.before);
        let rows = (0..VISIBLE_ROWS).rev();
        let spots = rows.flat_map(|row| (0..COLUMNS).map(move |column| Spot::new(column, row)));
        let field: String =
            spots.map(|spot| self.digit(board.get(spot).unwrap_or_default())).collect();

        let pairs = locked.map(|(pair, _)| pair).into_iter().chain(sight.pairs());
        let colors = pairs.flat_map(|pair| [pair.axis, pair.child]);
        let pairs: String = colors.map(|color| self.digit(color.into())).collect();

        let flags = [events.reveal, events.lock, false, events.ask, false, events.drop_lands];
        let flags = flags.into_iter().chain([events.pop.is_some()]).zip("WGPDAOE".chars());
        let flags: String = flags.map(|(is_on, letter)| if is_on { letter } else { '-' }).collect();

        let (x, y, r) = locked.map_or((DEATH.column + 1, VISIBLE_ROWS, 0), |(_, placement)| {
            let top = board.height(placement.column());
            let row = top.saturating_sub((placement.side() == Side::Up).into());
            (placement.column() + 1, row, placement.side() as usize)
        });
        let tray = sight.pending + sight.confirmed;
        format!(
            " {key}F={field} {key}P={before_pairs}{pairs} {key}E={flags} \
             {key}X={x} {key}Y={y} {key}R={r} {key}O={tray} {key}S={score}"
        )
    }

    fn digit(&self, cell: Cell) -> char {
        let cell = if cell == Color::Purple.into() { self.for_purple.into() } else { cell };
        DIGITS.iter().find(|&&(_, its)| its == cell).map_or('1', |&(digit, _)| digit)
    }
}

//! The bot's side: views from requests.
//!
//! A request leaves out some of what a person would see, such as row 13 and the round that a chain
//! has reached. The client works that out from the requests before it.

use super::{DIGITS, FIRST_ASK, number, value};
use crate::rules::{COLUMNS, VISIBLE_ROWS};
use crate::versus::timing;
use crate::versus::{Player, Seat, Sight, View};
use crate::{Bitboard, Cell, Move, MoveSet, Pair, Spot};

/// Answers the requests of one match.
#[derive(Clone, Debug)]
pub struct Client {
    view: View,
    /// The player's board once its last move has run, with row 13.
    expected: Bitboard,
    /// The answer to the last ask, should the referee ask again.
    last: Option<Move>,
}

impl Client {
    /// Before the first request.
    pub fn new(seat: Seat) -> Client {
        let view = View { frame: 0, seat, you: Sight::default(), opponent: Sight::default() };
        Client { view, expected: Bitboard::EMPTY, last: None }
    }

    /// Whether a request starts another match.
    pub fn starts_match(request: &str) -> bool {
        number(request, "ID") == Some(1)
    }

    /// The reply to a request, or why there is none.
    pub fn reply(&mut self, request: &str, player: &mut dyn Player) -> Result<String, String> {
        let id = number(request, "ID").ok_or("a request has no ID")?;
        let mut chosen = None;
        if id >= FIRST_ASK && value(request, "END").is_none() {
            self.follow(request, id - FIRST_ASK)?;
            let events = value(request, "YE").unwrap_or_default();
            if events.contains('D') {
                self.last = Some(self.choose(player)?);
            }
            chosen = self.last.filter(|_| events.contains(['D', 'A']));
        }
        Ok(match chosen {
            Some(to) => format!("ID={id} X={} R={}", to.column() + 1, to.side() as usize),
            None => format!("ID={id}"),
        })
    }

    fn follow(&mut self, request: &str, frame: u32) -> Result<(), String> {
        self.view.frame = frame;
        let View { you, opponent, .. } = &mut self.view;
        follow_side(you, request, 'Y', frame)?;
        follow_side(opponent, request, 'O', frame)?;
        let is_running = |sight: &Sight| sight.chain > 0 && sight.next_check > Some(frame);
        let are_attacked = [is_running(opponent), is_running(you)];
        for ((sight, key), is_attacked) in
            [(you, "YO"), (opponent, "OO")].into_iter().zip(are_attacked)
        {
            let tray = number(request, key).unwrap_or(0);
            sight.confirmed = if is_attacked { sight.confirmed.min(tray) } else { tray };
            sight.pending = tray - sight.confirmed;
        }
        Ok(())
    }

    fn choose(&mut self, player: &mut dyn Player) -> Result<Move, String> {
        let you = &mut self.view.you;
        let (mut low, mut high) = (you.board, you.board);
        for column in (0..COLUMNS).filter(|&column| you.board.height(column) == VISIBLE_ROWS) {
            let spot = Spot::new(column, VISIBLE_ROWS);
            let known = self.expected.get(spot).filter(|&cell| cell != Cell::Empty);
            _ = low.set(spot, known.unwrap_or(Cell::Empty));
            _ = high.set(spot, known.unwrap_or(Cell::Nuisance));
        }
        // If nuisance fell, nobody can tell how much of it lies in row 13.
        you.moves = if low == self.expected { low.moves() } else { low.moves() & high.moves() };
        you.board = if low == self.expected { low } else { high };

        let placement = player.choose(&self.view)?;
        let you = &mut self.view.you;
        self.expected = you.board;
        self.expected.place(you.pairs().next().ok_or("an ask has no pair")?, placement);
        self.expected.fire();
        you.moves = MoveSet::NONE;
        Ok(placement)
    }
}

fn follow_side(sight: &mut Sight, request: &str, key: char, frame: u32) -> Result<(), String> {
    let field = |letter| value(request, &format!("{key}{letter}")).unwrap_or_default();
    let (events, pairs) = (field('E'), cells(field('P'))?);
    let colors: Vec<_> = pairs.into_iter().filter_map(Cell::color).collect();
    let pairs = colors.as_chunks().0.iter().map(|&[axis, child]| Pair::new(axis, child));
    sight.score = field('S').parse().unwrap_or(0);
    sight.leftover = sight.score % timing::rate(0);

    // Between events the referee shows puyos in mid-air.
    if events.contains(['D', 'G', 'E', 'O']) {
        sight.board = board(field('F'))?;
    }
    if events.contains('D') {
        (sight.chain, sight.next_check, sight.next_ask) = (0, None, None);
    }
    if events.contains('G') {
        sight.played += 1;
        sight.next_check = Some(frame.saturating_add(timing::BOUNCE));
    }
    if events.contains('E') {
        sight.chain = sight.chain.saturating_add(1);
        let round = sight.board.pop_round(sight.chain.into());
        sight.next_check = round.map(|round| frame.saturating_add(timing::of_round(round)));
        sight.all_clear = sight.board == Bitboard::EMPTY;
    }
    if events.contains('O') {
        (sight.next_check, sight.next_ask) = (None, Some(frame.saturating_add(timing::REST)));
    }

    // A pair that has locked stays first in the list until all has landed.
    let has_locked = sight.next_check.is_some();
    if !has_locked || events.contains(['G', 'W']) {
        let mut pairs = pairs.skip(has_locked.into());
        sight.pairs = std::array::from_fn(|_| pairs.next());
    }
    Ok(())
}

fn cells(digits: &str) -> Result<Vec<Cell>, String> {
    let cell = |digit| DIGITS.iter().find(|&&(its, _)| its == digit).map(|&(_, cell)| cell);
    digits.chars().map(|digit| cell(digit).ok_or(format!("{digit:?} is no cell"))).collect()
}

fn board(digits: &str) -> Result<Bitboard, String> {
    let (cells, mut board) = (cells(digits)?, Bitboard::EMPTY);
    if cells.len() != COLUMNS * VISIBLE_ROWS {
        return Err(format!("a field has 72 cells, and this one has {}", cells.len()));
    }
    for (index, cell) in cells.into_iter().enumerate() {
        _ = board.set(Spot::new(index % COLUMNS, VISIBLE_ROWS - 1 - index / COLUMNS), cell);
    }
    board.settle();
    Ok(board)
}

//! Matches against a plain referee that goes frame by frame, and what records and views promise.

use std::collections::VecDeque;
use std::ops::ControlFlow::Continue;

use puyochain::bot::{self, Duelist};
use puyochain::versus::{Match, Player, Random, Record, Seat, Tally, View};
use puyochain::{Bitboard, Board, Dealer, Game, Move, Pair, Round, Side};
use serde_json::{Value, json};

/// Pops when it can and otherwise builds low, so that matches are long and full of small attacks.
struct Scrappy(Random, u32);

impl Player for Scrappy {
    fn choose(&mut self, view: &View) -> Result<Move, String> {
        let (you, any) = (view.you, self.0.choose(view)?);
        let pair = you.pairs().next().unwrap();
        let worth = |placement: &Move| {
            let mut board = you.board;
            board.place(pair, *placement);
            let chain = board.fire() as i32;
            let heights = board.heights().map(|height| height as i32);
            let rough: i32 = heights.iter().map(|height| height * height).sum();
            let groups = board.groups().count() as i32;
            40 * chain * (chain - 1) - rough / 8 - 6 * groups + 4 * i32::from(*placement == any)
        };
        Ok(you.moves.max_by_key(worth).unwrap())
    }

    fn hesitation(&self) -> u32 {
        self.1
    }
}

fn played(seed: u64) -> Record {
    let mut record = Record::new(Match::dealt(seed), ["a", "b"]);
    let wait = [0, 0, 7, 90][seed as usize % 4];
    let (mut a, mut b) = (Scrappy(Random::new(1), wait), Scrappy(Random::new(2), wait / 2 * 2));
    record.play_out([&mut a, &mut b], || Continue(()));
    record
}

const FALL: [u32; 14] = [0, 11, 18, 25, 28, 33, 38, 41, 44, 49, 52, 55, 58, 61];

#[derive(Clone, Copy, PartialEq)]
enum Next {
    Ask,
    Lock(Move, u32),
    Check,
    Landed,
}

/// One side of the plain referee.
struct Plain {
    game: Game<Board>,
    shown: Board,
    rounds: VecDeque<Round>,
    next: (u32, Next),
    moves: VecDeque<(Move, u32)>,
    remainders: VecDeque<Vec<usize>>,
    pending: u32,
    confirmed: u32,
    leftover: u32,
    all_clear: bool,
    score: u32,
}

impl Plain {
    fn new(pairs: &[Pair], player: &Value) -> Plain {
        let pairs: Vec<_> = pairs.iter().copied().cycle().take(1000).collect();
        let moves: Vec<Move> = serde_json::from_value(player["moves"].clone()).unwrap();
        let wait = |index: usize| player["waits"][index].as_u64().unwrap_or(0) as u32;
        Plain {
            game: Game::new(Bitboard::EMPTY, pairs).into(),
            shown: Board::default(),
            rounds: VecDeque::new(),
            next: (0, Next::Ask),
            moves: moves.into_iter().enumerate().map(|(index, to)| (to, wait(index))).collect(),
            remainders: serde_json::from_value(player["remainders"].clone()).unwrap(),
            pending: 0,
            confirmed: 0,
            leftover: 0,
            all_clear: false,
            score: 0,
        }
    }

    fn heights(&self) -> [usize; 6] {
        Bitboard::try_from(&self.shown).unwrap().heights()
    }

    fn ask(&mut self, now: u32) {
        let ((to, wait), heights) = (self.moves.pop_front().unwrap(), self.heights());
        let top = heights[to.column()].max(heights[to.child_column()]) as i32;
        let rows = (12 - top - i32::from(to.side() == Side::Down)).max(0) as u32;
        let frames = (2 * rows + 4 * to.column().abs_diff(2) as u32).max(1);
        self.next = (now + wait + frames, Next::Lock(to, rows + 1));
    }

    fn lock(&mut self, now: u32, to: Move, points: u32) {
        let heights = self.heights();
        let replay = self.game.play(to).unwrap();
        self.shown = replay.turns()[0].chain().start().clone();
        self.rounds = replay.rounds().cloned().collect();
        self.leftover += points;
        self.score += points;
        let split = heights[to.column()].abs_diff(heights[to.child_column()]);
        self.next = (now + 21 + FALL[split], Next::Check);
    }

    fn pop(&mut self, now: u32) -> u32 {
        let Some(round) = self.rounds.pop_front() else { return 0 };
        let steps = if now < 5760 { 0 } else { 1 + (now as usize - 5760) / 960 };
        let rate = [70, 52, 35, 26, 17, 13, 8, 6, 4, 3, 2, 1][steps.min(11)];
        let points = self.leftover + round.score();
        let made = points / rate + if self.all_clear { 30 } else { 0 };
        self.shown = round.after().clone();
        (self.leftover, self.all_clear) = (points % rate, self.shown.is_empty());
        self.score += round.score() + if self.all_clear { 2100 } else { 0 };
        let fall = round.falls().iter().map(|fall| (fall.from.row - fall.to.row) as u32).max();
        self.next.0 = now + fall.map_or(50, |fall| 70 + 3 * fall);
        made
    }

    fn take_drop(&mut self, now: u32) {
        let count = self.confirmed.min(30);
        self.next = (now, Next::Landed);
        if count > 0 {
            let (extra, heights) = (self.remainders.pop_front().unwrap(), self.heights());
            let counts =
                [1, 2, 3, 4, 5, 6].map(|at| (count / 6) as u8 + u8::from(extra.contains(&at)));
            let lowest = (0..6).filter(|&at| counts[at] > 0).map(|at| heights[at]).min().unwrap();
            let shake = if count <= 3 {
                8
            } else if count <= 18 {
                24
            } else {
                32
            };
            self.next.0 += FALL[12_usize.saturating_sub(lowest)] + shake;
            self.shown = self.game.drop_nuisance(counts).end().clone();
            self.confirmed -= count;
        }
    }
}

/// Plays one frame, and returns who has died.
fn tick(sides: &mut [Plain; 2], now: u32) -> [bool; 2] {
    for side in sides.iter_mut().filter(|side| side.next.0 == now) {
        if let Next::Lock(to, points) = side.next.1 {
            side.lock(now, to, points);
        }
    }
    let is_due = |side: &Plain, next| side.next == (now, next);
    let made =
        sides.each_mut().map(|side| if is_due(side, Next::Check) { side.pop(now) } else { 0 });
    for own in 0..2 {
        for _ in made[1 - own]..made[own] {
            match &mut sides[own] {
                side if side.pending > 0 => side.pending -= 1,
                side if side.confirmed > 0 => side.confirmed -= 1,
                _ => sides[1 - own].pending += 1,
            }
        }
    }
    for own in 0..2 {
        if is_due(&sides[own], Next::Check) {
            sides[1 - own].confirmed += std::mem::take(&mut sides[1 - own].pending);
        }
    }
    sides.iter_mut().filter(|side| is_due(side, Next::Check)).for_each(|side| side.take_drop(now));
    sides.each_mut().map(|side| {
        let has_landed = is_due(side, Next::Landed);
        if has_landed {
            side.next = (now + 12, Next::Ask);
        }
        has_landed && side.shown.is_dead()
    })
}

#[test]
fn every_moment_is_that_of_a_plain_referee() {
    let mut latest = 0;
    for record in (0..12).map(played) {
        let mut sides =
            [0, 1].map(|seat| Plain::new(record.pairs(), &json!(record)["players"][seat]));
        let mut moments = record.moments().into_iter().peekable();
        for now in 0..=record.frame() {
            let dead = tick(&mut sides, now);
            if let Some(view) = moments.next_if(|view| view.frame == now) {
                for (seen, side) in [view.you, view.opponent].iter().zip(&sides) {
                    assert_eq!(Board::from(seen.board), side.shown, "frame {now}");
                    assert_eq!(
                        (seen.pending, seen.confirmed, seen.score, seen.leftover, seen.all_clear),
                        (side.pending, side.confirmed, side.score, side.leftover, side.all_clear),
                    );
                }
            }
            if now == record.frame() {
                let winner =
                    Seat::BOTH.into_iter().find(|seat| dead == [1, 0].map(|at| at == seat.index()));
                assert!(record.winner() == winner && (dead != [false; 2] || now == 18_000));
            } else {
                assert_eq!(dead, [false; 2]);
                sides
                    .iter_mut()
                    .filter(|side| side.next == (now, Next::Ask))
                    .for_each(|side| side.ask(now));
            }
        }
        assert!(moments.next().is_none());
        latest = latest.max(record.frame());
    }
    assert!(latest > 7000, "margin time was not reached: {latest}");
}

#[test]
fn nuisance_is_conserved() {
    for record in (0..12).map(played) {
        // What the first player has made and taken, less the same of the second.
        let (mut balance, mut fallen) = (0, 0);
        for View { you, opponent, .. } in record.moments() {
            for (sight, sign) in [(you, 1), (opponent, -1)] {
                let dropped = sight.events.drop.map_or(0, |counts| counts.iter().sum()) as i64;
                balance += sign * (sight.events.pop.map_or(0, |pop| pop.nuisance) as i64 + dropped);
                fallen += dropped;
            }
            let [own, other] =
                [you, opponent].map(|sight| i64::from(sight.pending + sight.confirmed));
            assert!(balance == other - own && own.min(other) == 0);
        }
        assert!(fallen > 0);
    }
}

#[test]
fn a_record_replays_to_itself_and_swapping_its_sides_swaps_its_result() {
    for record in (0..12).map(played) {
        let mut saved = json!(record);
        assert_eq!(json!(saved.to_string().parse::<Record>().unwrap()), saved);

        for key in ["players", "final"] {
            saved[key].as_array_mut().unwrap().reverse();
        }
        saved["winner"] = json!(record.winner().map(Seat::other));
        assert_eq!(json!(saved.to_string().parse::<Record>().unwrap()), saved);
    }
}

#[test]
fn a_fault_in_a_record_names_the_player_and_the_move() {
    let tower = json!({ "moves": ["1U", "1U", "1U", "1U", "1U", "1U", "1U", "1U"] });
    let flat = json!({ "moves": ["1R", "5R", "1R", "5R", "1R", "5R", "1R", "5R", "1R"] });
    let saved = json!({ "pairs": ["RG", "BY"], "players": [flat, tower] });
    let error = |saved: &Value| saved.to_string().parse::<Record>().unwrap_err().to_string();
    assert_eq!(error(&saved), "player 2, move 7: 1U is unreachable");

    let record =
        (0..).map(played).find(|record| record.sight(Seat::First).board.to_string().contains('O'));
    let saved = json!(record.unwrap());
    for (pointer, value, words) in [
        ("/players/1/moves/2", json!("7U"), "player 2, move 3: \"7U\" is not a move"),
        ("/players/0/remainders/0", json!([1, 2, 3, 4, 5, 6]), "the remainder of drop 1 must be"),
        ("/players/0/remainders/0", json!([-1]), "player 1, move "),
        ("/players/0/remainders", json!([]), "and the record has none"),
        ("/players/1/moves", json!(["3U"]), "player 2, move 2: the move is missing"),
        ("/pairs", json!([]), "it has no pairs"),
    ] {
        let mut changed = saved.clone();
        *changed.pointer_mut(pointer).unwrap() = value;
        assert!(error(&changed).contains(words), "{}", error(&changed));
    }
}

#[test]
fn twins_who_cancel_each_other_draw_at_the_last_frame() {
    let mut game = Match::new(&["RR".parse().unwrap()], 0).unwrap();
    let allocations = allocation_counter::measure(|| {
        while !game.is_over() {
            game = game.clone();
            game.play(Move::ALL[0]).unwrap();
        }
    });
    assert_eq!((game.winner(), game.frame(), allocations.count_total), (None, 18_000, 0));
    assert!(game.play(Move::ALL[0]).is_err());
}

#[test]
fn an_imagined_match_looks_like_its_view() {
    for record in (0..4).map(played) {
        for view in record.asks(Seat::Second) {
            let seen = view.imagine(Dealer::new(0), 0).view(Seat::Second);
            let state = |view: View| {
                let sights = [view.you, view.opponent];
                sights.map(|at| {
                    (at.board, at.pending, at.confirmed, at.chain, at.next_check, at.played)
                })
            };
            assert_eq!((seen.frame, state(seen)), (view.frame, state(view)));
            assert!(seen.you.pairs().eq(view.you.pairs()) && view.you.pairs().count() == 2);
        }
    }
}

#[test]
fn pairs_out_of_sight_change_no_move() {
    const SHARED: usize = 14;
    let moves = |seed| {
        let pairs: Vec<_> = Dealer::new(0).take(SHARED).chain(Dealer::new(seed).take(50)).collect();
        let mut game = Match::new(&pairs, 0).unwrap();
        let mut players = [(); 2].map(|()| bot::player("bot:effort=1").unwrap());
        let mut moves = Vec::new();
        while Seat::BOTH.iter().all(|&seat| game.sight(seat).played + 3 <= SHARED) {
            let seat = game.asked().unwrap();
            moves.push(players[seat.index()].choose(&game.view(seat)).unwrap());
            game.play(moves[moves.len() - 1]).unwrap();
        }
        moves
    };
    assert_eq!(moves(1), moves(2));
}

#[test]
fn the_bot_counters_an_attack_that_would_bury_it() {
    let view: View = serde_json::from_value(json!({
        "frame": 1000,
        "you": {
            "rows": [".GBYR.", ".RGBYR", ".RGBYR", ".RGBYR"],
            "pairs": ["RY", "GG"], "confirmed": 60, "moves": Move::ALL,
        },
        "opponent": { "rows": ["RG...."], "pairs": ["BB", "YG"] },
    }))
    .unwrap();
    let mut bot = Duelist::default();
    bot.effort = 1;
    let mut board = view.you.board;
    board.place("RY".parse().unwrap(), bot.hint(&view).unwrap()[0].placement);
    assert_eq!(board.chain_len(), 5);
}

#[test]
fn a_sequential_test_waits_for_enough_games() {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let test = |wins, losses, draws| Tally { wins, losses, draws }.sprt(50.0);
    assert_eq!([test(27, 0, 0), test(28, 0, 0), test(0, 28, 0)], [None, Some(Greater), Some(Less)]);
    assert_eq!(
        [test(100, 100, 0), test(150, 150, 0), test(0, 0, 300)],
        [None, Some(Equal), Some(Equal)]
    );
    assert_eq!(Tally { wins: 10, ..Tally::default() }.elo_interval().0.round(), 166.0);
}

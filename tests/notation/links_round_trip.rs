//! Whatever is written reads back the same, and no text panics a decoder.

use crate::common::{boards, seeded};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use puyochain::notation::{
    Format, LeftOut, ReadOptions, Settle, WriteError, address, read_one, write,
};
use puyochain::{
    Board, Cell, Color, Comparison, Goal, Measure, Move, Pair, Position, Selector, Size, Step,
    Target,
};

const EXTRAS: &[Cell] = &[Cell::Nuisance, Cell::Hard, Cell::Iron, Cell::Wall];

fn as_written(text: &str) -> Option<Position> {
    let mut options = ReadOptions::default();
    options.settle = Settle::Never;
    read_one(text.as_bytes(), options).ok().map(|(position, _)| position)
}

fn goals() -> impl Strategy<Value = Option<Goal>> {
    let selectors = [
        &[Selector::All, Selector::Colored, Selector::Nuisance][..],
        &Color::ALL.map(Selector::Color),
    ]
    .concat();
    let measures = select(selectors.clone()).prop_flat_map(|of| {
        use Measure::*;
        select(vec![
            Chain,
            Colors,
            TotalColors,
            Count(of),
            Places(of),
            Connected(of),
            TotalCount(of),
        ])
    });
    let targets = (measures, select(&[Comparison::Exactly, Comparison::AtLeast][..]), 0..70u16)
        .prop_map(|(measure, comparison, n)| Target::new(measure, comparison, n));
    (prop::option::weighted(0.8, targets), prop::option::weighted(0.3, select(selectors)))
        .prop_map(|(target, clear)| Goal::new(target, clear))
}

fn steps() -> impl Strategy<Value = Step> {
    let colors = || select(&Color::ALL[..]);
    prop_oneof![
        8 => (colors(), colors(), prop::option::of(select(&Move::ALL[..])))
            .prop_map(|(axis, child, placement)| Step::Pair(Pair::new(axis, child), placement)),
        1 => any::<[bool; 6]>().prop_map(|more| Step::Drop(more.map(u8::from))),
        1 => (0..6u8, any::<[bool; 6]>()).prop_map(|(rows, more)| Step::Drop(more.map(|more| rows + u8::from(more)))),
        1 => prop::array::uniform6(0..3u8).prop_map(Step::Drop),
    ]
}

fn positions() -> impl Strategy<Value = Position> {
    (prop_oneof![boards(EXTRAS), boards(&EXTRAS[..2])], vec(steps(), 0..6), goals())
        .prop_map(|(board, steps, goal)| Position::new(board, steps, goal).unwrap())
}

fn any_boards() -> impl Strategy<Value = Board> {
    (1..=18usize, 1..=28usize, 1..=2usize, vec(select(Cell::ALL), 0..540)).prop_map(
        |(columns, rows, hidden, cells)| {
            let mut board = Board::new(Size::new(columns, rows, hidden).unwrap());
            board.size().spots().zip(cells).for_each(|(spot, cell)| board[spot] = cell);
            board
        },
    )
}

fn without(position: &Position, parts: &[LeftOut]) -> Position {
    let kept = |step: &&Step| match step {
        Step::Pair(..) => !parts.contains(&LeftOut::Pairs),
        _ => !parts.contains(&LeftOut::Drops),
    };
    let goal = position.goal().filter(|_| !parts.contains(&LeftOut::Goal));
    Position::new(
        position.board().clone(),
        position.steps().iter().filter(kept).copied().collect(),
        goal,
    )
    .unwrap()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn all_that_is_not_named_as_left_out_reads_back(position in positions()) {
        for &format in Format::ALL {
            let Ok(written) = write(&position, format) else {
                prop_assert_eq!(format, Format::Pon2);
                continue;
            };
            prop_assert!(format.is_link() || written.left_out.is_empty());
            prop_assert_eq!(as_written(&written.text), Some(without(&position, &written.left_out)), "{}", written.text);
        }
    }

    #[test]
    fn an_address_holds_any_position(position in positions(), board in any_boards()) {
        for position in [position, board.into()] {
            let pasted = format!("index.html#{}", address(&position));
            prop_assert_eq!(pasted.parse(), Ok(position), "{}", pasted);
        }
    }

    #[test]
    fn a_board_of_any_size_reads_back_or_is_refused(board in any_boards()) {
        let (size, position) = (board.size(), Position::from(board));
        for &format in Format::ALL {
            let fits = match format {
                Format::Nexus => (3..=16).contains(&size.columns()) && (6..=26).contains(&size.visible_rows()),
                _ => !format.is_link() || size == Size::STANDARD,
            };
            match write(&position, format) {
                Ok(written) => prop_assert_eq!(as_written(&written.text), Some(position.clone())),
                Err(WriteError::Cell(_, cell, _)) => {
                    let is_fixed = format == Format::Pon2 && matches!(cell, Cell::Iron | Cell::Wall);
                    prop_assert!(fits && (is_fixed || matches!(cell, Cell::Point | Cell::Sun)));
                }
                Err(error) => prop_assert!(!fits, "{error}"),
            }
        }
    }

    #[test]
    fn damaged_text_is_refused_or_is_a_position_that_round_trips(
        position in positions(),
        edits in vec((any::<prop::sample::Index>(), 0..3usize, "[ -~‾é뿌]{0,2}"), 1..4),
    ) {
        for &format in Format::ALL {
            let Ok(written) = write(&position, format) else { continue };
            let mut letters: Vec<char> = written.text.chars().collect();
            for (at, removed, added) in &edits {
                let at = at.index(letters.len());
                letters.splice(at..letters.len().min(at + removed), added.chars());
            }
            if let Some(read) = as_written(&String::from_iter(letters)) {
                prop_assert_eq!(as_written(&write(&read, Format::Json).unwrap().text), Some(read));
            }
        }
    }

    #[test]
    fn any_payload_is_refused_or_is_a_position_that_round_trips(payload in "([0-6a-e]{0,9}[!-~‾]?){0,6}") {
        for page in [
            "puyop.com/s/",
            "puyop.com/s/_",
            "ips.karou.jp/simu/pn.html?",
            "ips.karou.jp/simu/pn.html?~",
            "ips.karou.jp/simu/pn.html?_",
            "ips.karou.jp/simu/pn.html?___",
            "puyonexus.com/chainsim/??",
            "puyonexus.com/chainsim/?chain=4&w=",
            "pndsng.com/puyo/index.html?",
            "puyop.com/s/9-",
            "field=0_",
            "field=0_&steps=",
            "field=0_&goal=",
            "#board=",
            "#board=R-----&drops=",
            "inosendo.com/puyo/rensim/??",
        ] {
            if let Some(read) = as_written(&format!("{page}{payload}")) {
                prop_assert_eq!(as_written(&read.to_string()), Some(read));
            }
        }
    }
}

//! Drawing chains as text.

use crate::common::{board, boards, seeded};
use proptest::prelude::*;
use puyochain::render::terminal::{self, Mark, Panel};
use puyochain::{Cell, Spot};

/// `text` without its colours, each of which runs from an escape to an `m`.
fn plain(text: impl ToString) -> String {
    let text = text.to_string();
    let mut pieces = text.split('\x1b');
    let first = pieces.next();
    first.into_iter().chain(pieces.map(|piece| piece.split_once('m').unwrap().1)).collect()
}

#[test]
fn rounds_stand_side_by_side_and_wrap() {
    let chain = board("G.....\nRH....\nRRRO..\nGGGB..").chain();
    let expected = "\
Round 1             Round 2
 .  .  .  .  .  .    .  .  .  .  .  .
 G  .  .  .  .  .    .  .  .  .  .  .
[R](H) .  .  .  .    .  .  .  .  .  .
[R][R][R](O) .  .   [G] .  .  .  .  .
 G  G  G  B  .  .   [G][G][G] B  .  .
------------------  ------------------
score +40           score +320
total 40            total 360
4 red               4 green
1 nuisance
1 hard

End
 .  .  .  .  .  .
 .  .  .  B  .  .
------------------

[x] pops   (x) is cleared
Chain 2, score 360, 5 nuisance (10 points left over).
";
    assert_eq!(plain(terminal::chain(&chain, 57)), expected);
}

#[test]
fn a_board_without_a_pop_says_why() {
    for (text, words) in [
        ("......", "The board is empty"),
        ("OO....", "no coloured puyo"),
        ("...G..\nRR.GG.", "Nothing pops: the largest group is 3 green, at column 4, row 1."),
    ] {
        assert!(terminal::chain(&board(text).chain(), 80).contains(words), "{text}");
    }
}

#[test]
fn a_panel_takes_marks_and_words() {
    let panel = Panel::new("뿌요\x1b", &board("RRB..."))
        .mark([Spot::new(1, 0), Spot::new(2, 0), Spot::new(9, 9)], Mark::Added)
        .mark([Spot::new(2, 0)], Mark::Trigger);
    let panels = [panel, Panel::new("next", &board("......"))];
    let text = plain(terminal::side_by_side(&panels, 80));
    assert!(
        text.starts_with(&format!("뿌요{}next\n", " ".repeat(16))) && text.contains(" R <R>*B* ."),
        "{text}"
    );
    assert_eq!(terminal::legend(&panels, 80), "<x> is added   *x* is the trigger\n");
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_text_fits_and_marks_what_the_engine_popped(board in boards(&[Cell::Nuisance]), width in 30..120usize) {
        let chain = board.chain();
        let text = plain(terminal::chain(&chain, width));
        prop_assert!(text.is_ascii() && text.lines().all(|line| line.len() <= width), "{text}");
        let groups = chain.rounds().iter().flat_map(|round| round.groups());
        let popped: usize = groups.map(|group| group.cells().len()).sum();
        prop_assert_eq!(text.replace("[x]", "").matches('[').count(), popped);
    }

    #[test]
    fn motion_ends_on_the_board_after_the_round(board in boards(&[Cell::Hard, Cell::Wall])) {
        for round in board.chain().rounds() {
            prop_assert_eq!(Panel::of_round("", round).motion().pop(), Some(Panel::new("", round.after())));
        }
    }
}

//! The game's queues, and random pairs.

use puyochain::{Dealer, Opening, OpeningError, Pair, Queue};

use super::digest;

fn letters(pairs: &[Pair]) -> String {
    pairs.iter().flat_map(|pair| [pair.axis.letter(), pair.child.letter()]).collect()
}

#[test]
fn the_queues_are_the_table_that_players_use() {
    assert_eq!(
        digest(Queue::all().map(|queue| letters(queue.pairs()))),
        "11f6dcf9cba3e5a2be59499f4beb5f56bc12628e4b408ef08a2935322316c195"
    );
}

#[test]
fn every_queue_has_one_pattern_for_its_first_two_pairs() {
    let patterns = ["AB AC", "AB AB", "AA AB", "AB AA", "AA BC", "AB CC", "AA BB", "AA AA"];
    let openings = patterns.map(|pattern| pattern.parse::<Opening>().unwrap());
    let mut counts = [0; 8];
    for queue in Queue::all() {
        for (count, opening) in counts.iter_mut().zip(&openings) {
            *count += usize::from(opening.matches(&queue));
        }
    }
    assert_eq!(counts, [20_782, 9_894, 9_390, 9_134, 5_123, 4_889, 4_375, 1_949]);
}

#[test]
fn colours_are_axis_first_unless_told_otherwise() {
    let queue = Queue::new(0);
    let opening = |text: &str| text.parse::<Opening>().unwrap();
    assert!(opening("rr,pr pypy").matches(&queue));
    assert!(!opening("RR RP").matches(&queue));
    assert!(opening("RR RP").either_way_up().matches(&queue));
    assert!(opening("DD DA CA").matches(&queue));
    assert!(opening(&letters(queue.pairs()).repeat(2)).matches(&queue));
}

#[test]
fn a_bad_opening_names_its_fault() {
    let error = |text: &str| text.parse::<Opening>().unwrap_err();
    assert_eq!(error(" "), OpeningError::Empty);
    assert_eq!(error("AB AE"), OpeningError::Letter('E'));
    assert_eq!(error("R赤"), OpeningError::Letter('赤'));
    assert_eq!(error("R GB Y"), OpeningError::HalfPair("R".to_owned()));
    assert_eq!(error("AB RG"), OpeningError::Mixed);
}

#[test]
fn a_dealers_seed_keeps_its_pairs() {
    assert_eq!(letters(&Dealer::new(7).take(12).collect::<Vec<_>>()), "BRBYBGRYRYBGYYBRGGYRYRBB");
}

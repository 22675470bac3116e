//! What the suite must hold.

use std::collections::{HashMap, HashSet};

use puyochain::judge::grid::Edge;
use puyochain::judge::model::Model;
use puyochain::judge::{self, Case, CaseError};
use puyochain::{Board, Cell, Spot};

#[test]
fn every_chain_length_is_there() {
    let answers: HashSet<_> = judge::suite(0, 0).iter().map(Case::answer).collect();
    assert_eq!(answers, (0..=18).collect());
}

#[test]
fn every_shape_of_four_pops_alone_at_each_edge_and_corner() {
    let mut places: HashMap<_, HashSet<_>> = HashMap::new();
    for case in judge::suite(0, 0) {
        let chain = case.board().chain();
        let Some([group]) = chain.rounds().first().map(|round| round.groups()) else { continue };
        let mut cells = group.cells().to_vec();
        cells.sort();
        let edges = Edge::ALL.map(|edge| cells.iter().any(|&spot| edge.holds(spot)));
        if cells.len() == 4 && edges.contains(&true) {
            let offset = |spot: &Spot| {
                (spot.column.wrapping_sub(cells[0].column), spot.row.wrapping_sub(cells[0].row))
            };
            places.entry(Vec::from_iter(cells.iter().map(offset))).or_default().insert(edges);
        }
    }
    assert_eq!(Vec::from_iter(places.values().map(HashSet::len)), [8; 19]);
}

#[test]
fn any_two_mistakes_can_be_told_apart() {
    let alike = Model::look_alikes(&judge::suite(0, 0));
    assert!(alike.is_empty(), "{alike:?}");
}

#[test]
fn every_model_is_caught_in_every_style() {
    let mut cases = judge::suite(0, 0);
    for model in Model::all() {
        let at = cases.iter().position(|case| model.fails(case));
        // What catches one style is likely to catch the next.
        cases[..=at.unwrap_or_else(|| panic!("{model:?}"))].rotate_right(1);
    }
}

#[test]
fn the_seed_changes_only_the_random_boards() {
    let (designed, one, other) = (judge::suite(0, 0), judge::suite(1, 20), judge::suite(2, 20));
    assert_eq!(one, judge::suite(1, 20));
    assert!(one.starts_with(&designed) && other.starts_with(&designed));
    assert_eq!(one.iter().filter(|case| !other.contains(case)).count(), 20);
}

#[test]
fn only_legal_boards_are_cases() {
    let case = |text: &str| Case::try_from(&text.parse::<Board>().unwrap());
    assert_eq!(case("R.....\n......"), Err(CaseError::Floating(Spot::new(0, 1))));
    assert_eq!(case("RO...."), Err(CaseError::Cell(Cell::Nuisance, Spot::new(1, 0))));
    assert_eq!(case(&"R.....\n".repeat(13)), Err(CaseError::Size));
}

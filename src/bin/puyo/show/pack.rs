//! `puyo show -o` on several puzzles: sheets to print, and their answers.

use std::ops::ControlFlow::Break;

use anyhow::{Context, bail, ensure};
use puyochain::render::picture::Poster;
use puyochain::search::solve::{SolveOptions, solve};
use puyochain::{Move, Position};

use super::picture::PictureFile;
use crate::watch::{TIME_FOR_A_PUZZLE, TimeLimit, Watch};
use crate::words::counted;
use crate::{interrupt, message, output};

pub const MOST_PUZZLES: usize = 20 * Poster::PACK_SHEET;

pub fn save(puzzles: &[Position], file: &PictureFile) -> anyhow::Result<()> {
    ensure!(puzzles.len() <= MOST_PUZZLES, "a pack to print has at most {MOST_PUZZLES} puzzles");
    let is_puzzle = |it: &Position| it.goal().is_some() && it.pairs().next().is_some();
    if let Some(index) = puzzles.iter().position(|puzzle| !is_puzzle(puzzle)) {
        let number = index + 1;
        bail!(
            "a picture shows one board or a pack of puzzles, and board {number} of these several \
             lacks pairs or a goal"
        );
    }
    let count = puzzles.len().div_ceil(Poster::PACK_SHEET);
    let sheets = |part: &str| -> Vec<_> {
        let suffix = |page| if page == 1 { part.to_owned() } else { format!("{part}-{page}") };
        (1..=count).map(|page| file.with_suffix(&suffix(page))).collect()
    };
    let (questions, answers) = (sheets(""), sheets("-answers"));
    for sheet in questions.iter().chain(&answers) {
        // The user named one file. The others are replaced only along with it.
        let (path, named) = (sheet.path().display(), file.path().display());
        ensure!(
            file.path().exists() || !sheet.path().exists(),
            "the sheets of {named} would replace {path}: move it, or choose another name"
        );
        output::check_writable(sheet.path()).with_context(|| format!("cannot write {path}"))?;
    }

    let (posters, solved) = (Poster::of_pack(puzzles), Poster::of_answers(&solved(puzzles)?));
    let mut files = questions.iter().zip(&posters).chain(answers.iter().zip(&solved));
    files.try_for_each(|(file, poster)| file.save_poster(poster))?;
    let names = |files: &[PictureFile]| {
        files.iter().map(|file| file.path().display().to_string()).collect::<Vec<_>>().join(", ")
    };
    let (all, questions, answers) =
        (counted(puzzles.len(), "puzzle"), names(&questions), names(&answers));
    output::print(format_args!("{all}: {questions}\nAnswers: {answers}\n"))
}

/// Each puzzle with its first solution as its moves, or with none.
fn solved(puzzles: &[Position]) -> anyhow::Result<Vec<Position>> {
    let watch = Watch::start(TimeLimit::default().or(TIME_FOR_A_PUZZLE));
    let answer = |(number, puzzle): (usize, &Position)| {
        let is_solved = puzzle.play(Default::default()).is_ok_and(|it| it.solved_at().is_some());
        if is_solved {
            return Ok(puzzle.clone());
        }
        let (mut found, puzzle) = (Vec::new(), puzzle.with_moves(&[]));
        let keep = |moves: &[Move]| {
            found.extend(moves);
            Break(())
        };
        watch.restart();
        let go_on = |done| watch.check(done, || format!("puzzle {number}"));
        let search = solve(&puzzle, SolveOptions::default(), keep, go_on);
        let is_complete = search.with_context(|| format!("puzzle {number}"))?.is_complete;
        ensure!(!interrupt::is_raised(), "the search for answers was interrupted");
        ensure!(
            is_complete || !found.is_empty(),
            "no answer to puzzle {number} was found in {TIME_FOR_A_PUZZLE:?}: give it its moves"
        );
        if found.is_empty() {
            watch.bar.suspend(|| message::warning(format!("puzzle {number} has no solution")));
        }
        Ok(puzzle.with_moves(&found))
    };
    (1..).zip(puzzles).map(answer).collect()
}

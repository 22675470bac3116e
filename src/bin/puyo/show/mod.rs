//! `puyo show`.

mod animate;
mod json;

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};
use puyochain::notation::Settle;
use puyochain::render::{picture, terminal};
use puyochain::{Action, Position, Replay};

use crate::input::{Input, PopArg, ReadArgs};
use crate::{Status, message, output};

const EXAMPLES: &str = "\
Examples:
  puyo show board.txt                            The rounds, side by side
  puyo show board.txt --animate                  Play them in the terminal
  puyo show board.txt -o chain.gif               Save an animation (.svg and .png save a sheet)
  puyo show 'https://www.puyop.com/s/980_2w'     Play a link's moves
  puyo generate --chain 10 | puyo show --json    Every round, for a program

Keys for --animate: space pauses, the left and right arrows step, q quits.";

/// Show a chain round by round: in the terminal, as JSON or as a picture
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a link, or - for standard input [default: -]
    input: Option<OsString>,

    /// Print one JSON object for each board, with every round
    #[arg(long)]
    json: bool,

    /// Play the chain in the terminal
    #[arg(long, conflicts_with_all = ["json", "output"])]
    animate: bool,

    /// Save a sheet of all rounds (.svg, .png) or an animation (.gif)
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PictureFile::new))]
    output: Option<PictureFile>,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    pop: PopArg,
}

#[derive(Clone)]
struct PictureFile {
    path: PathBuf,
    draw: fn(&Replay) -> Vec<u8>,
}

impl PictureFile {
    fn new(path: PathBuf) -> Result<PictureFile, &'static str> {
        let draw: fn(&Replay) -> Vec<u8> = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => |replay| picture::svg(replay).into_bytes(),
            Some("png") => picture::png,
            Some("gif") => picture::gif,
            _ => return Err("the name must end in .svg, .png or .gif"),
        };
        Ok(PictureFile { path, draw })
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let input = Input::open(args.input.as_deref(), args.read.options(Settle::Links))?;
    let animates = args.animate && animate::is_possible();
    if args.animate && !animates {
        message::warning("--animate needs a terminal, so the rounds are printed side by side");
    }
    if !animates && args.output.is_none() {
        return print_each(input, args);
    }

    let position = input.one_position()?;
    let replay = position.play(args.pop.options())?;
    match &args.output {
        Some(file) => output::write_file(&file.path, &(file.draw)(&replay))?,
        None => animate::play(&replay)?,
    }
    if args.json {
        output::print(json::line(&replay))?;
    } else {
        output::print(terminal::wrap(
            &(terminal::summary(&replay) + &puzzle_lines(&position, &replay)),
            output::width(),
        ))?;
    }
    Ok(Status::Done)
}

fn print_each(input: Input, args: &Args) -> anyhow::Result<Status> {
    let mut number = 0u64;
    input.each_position(|position| {
        number += 1;
        let played = position.play(args.pop.options());
        let replay = if number == 1 { played? } else { played.with_context(|| format!("board {number}"))? };
        if args.json {
            return output::print(json::line(&replay));
        }
        let heading = if number == 1 { String::new() } else { format!("\n== Board {number} ==\n\n") };
        let puzzle = terminal::wrap(&puzzle_lines(&position, &replay), output::width());
        output::print(heading + &terminal::replay(&replay, output::width()) + &puzzle)
    })?;
    Ok(Status::Done)
}

/// What the position has that its replay does not show: pairs that were not played, and the goal.
fn puzzle_lines(position: &Position, replay: &Replay) -> String {
    let moves: Vec<_> = replay.turns().iter().filter(|turn| matches!(turn.action(), Action::Place(..))).collect();
    let waiting: Vec<_> = position.pairs().skip(moves.len()).map(|(pair, _)| pair.to_string()).collect();
    let mut lines = String::new();
    if !waiting.is_empty() {
        lines += &format!("Pairs still to play: {}\n", waiting.join(" "));
    }
    if let Some(goal) = position.goal() {
        let verdict = match moves.iter().position(|turn| turn.meets_goal()) {
            Some(index) => format!(" Move {} meets it.", index + 1),
            None if moves.is_empty() => String::new(),
            None => " No move meets it.".to_owned(),
        };
        lines += &format!("Goal: {}.{verdict}\n", goal.describe());
    }
    lines
}

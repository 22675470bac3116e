//! `puyo show`.

mod animate;
mod matches;
mod picture;

use std::ffi::OsString;

use anyhow::{Context, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};
use puyochain::notation::{self, Settle};
use puyochain::render::picture::Poster;
use puyochain::render::terminal;

use crate::input::{Input, ReadArgs};
use crate::records::{self, Contents};
use crate::rules::RuleArgs;
use crate::{Status, message, output};
use picture::PictureFile;

const EXAMPLES: &str = "\
Examples:
  puyo show board.txt                            The rounds, side by side
  puyo show board.txt --animate                  Play them in the terminal
  puyo show board.txt -o chain.gif               Save an animation (.svg and .png save a sheet)
  puyo show puzzle.txt -o puzzle.png             Draw a puzzle with its queue and goal
  puyo show 'https://www.puyop.com/s/980_2w'     Play a link's moves
  puyo show match.json -o match.gif              Film a match that `puyo match` saved
  puyo generate --chain 10 | puyo show --json    Every round, for a program

Keys for --animate: space pauses, the left and right arrows step, q quits.";

/// Show a chain round by round, or a match: in the terminal, as JSON or as a picture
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

    /// Save a sheet of all rounds (.svg, .png) or an animation (.gif); for an unplayed puzzle, its
    /// picture
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(PictureFile::new))]
    output: Option<PictureFile>,

    /// Under the sheet of a match, draw the first player's chance of winning over time
    #[arg(long, requires = "output")]
    chances: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let input = Input::open(args.input.as_deref(), args.read.options(Settle::Links))?;
    let animates = args.animate && animate::is_possible();
    if args.animate && !animates {
        message::warning("--animate needs a terminal, so the rounds are printed side by side");
    }
    let is_printed = !animates && args.output.is_none();
    match records::contents(input)? {
        Contents::Positions(_) if args.chances => bail!("--chances is for a saved match"),
        Contents::Positions(input) if is_printed => print_each(*input, args),
        Contents::Positions(input) => present(*input, args),
        Contents::Matches(records) if is_printed => matches::print_each(records, args.json),
        Contents::Matches(records) => matches::present(&records.only()?, args),
    }?;
    Ok(Status::Done)
}

/// Saves the picture, or else plays the animation, and then prints the summary.
fn present(input: Input, args: &Args) -> anyhow::Result<()> {
    let position = input.one_position()?;
    let replay = position.play(args.rules.options())?;
    let is_puzzle = Poster::suits(&position, &replay);
    match &args.output {
        Some(file) if is_puzzle => file.save_poster(&Poster::new(&position))?,
        Some(file) => file.save_replay(&replay)?,
        None => animate::play_replay(&replay)?,
    }
    let width = output::width();
    output::print(if args.json {
        notation::replay_json(&replay) + "\n"
    } else if is_puzzle {
        terminal::puzzle(&position, width)
    } else {
        let summary = terminal::wrap(&terminal::summary(&replay), width);
        summary + &terminal::remainder(&position, &replay, width)
    })
}

fn print_each(input: Input, args: &Args) -> anyhow::Result<()> {
    let mut number = 0u64;
    input.each_position(|position| {
        number += 1;
        let played = position.play(args.rules.options());
        let replay = if number == 1 {
            played?
        } else {
            played.with_context(|| format!("board {number}"))?
        };
        if args.json {
            return output::print(notation::replay_json(&replay) + "\n");
        }
        let heading =
            if number == 1 { String::new() } else { format!("\n== Board {number} ==\n\n") };
        let width = output::width();
        let text = if Poster::suits(&position, &replay) {
            terminal::puzzle(&position, width)
        } else {
            terminal::replay(&replay, width) + &terminal::remainder(&position, &replay, width)
        };
        output::print(heading + &text)
    })
}

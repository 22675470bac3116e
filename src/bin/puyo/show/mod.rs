//! `puyo show`.

mod animate;
mod matches;
mod pack;
mod picture;

use std::ffi::OsString;

use anyhow::{Context, bail};
use puyochain::coach::Forms;
use puyochain::notation::Settle;
use puyochain::render::picture::Poster;
use puyochain::render::terminal;
use puyochain::{Options, Position, Replay};

use crate::forms::FormsArg;
use crate::input::{Input, ReadArgs};
use crate::records::{self, Contents};
use crate::rules::RuleArgs;
use crate::{Status, message, output};
pub use picture::PictureFile;

const EXAMPLES: &str = "\
Examples:
  puyo show board.txt                            The rounds, side by side
  puyo show board.txt --animate                  Play them in the terminal
  puyo show board.txt -o chain.gif               Save an animation (.svg and .png save a sheet)
  puyo show puzzle.txt -o puzzle.png             Draw a puzzle with its queue and goal
  puyo compose --count 12 | puyo show -o a.svg   A sheet to print, and one of answers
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
    /// picture; for several puzzles, sheets to print
    #[arg(short, long, value_name = "FILE", value_parser = PictureFile::parser())]
    output: Option<PictureFile>,

    /// Under the sheet of a match, draw the first player's chance of winning over time
    #[arg(long, requires = "output")]
    chances: bool,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    rules: RuleArgs,

    #[command(flatten)]
    forms: FormsArg,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let input = Input::open(args.input.as_deref(), args.read.options(Settle::Links))?;
    let animates = args.animate && animate::is_possible();
    if args.animate && !animates {
        message::warning("--animate needs a terminal, so the rounds are printed side by side");
    }
    let is_printed = !animates && args.output.is_none();
    let most = if args.output.is_some() { pack::MOST_PUZZLES } else { 1 };
    match records::contents(input)? {
        Contents::Positions(_) if args.chances => bail!("--chances is for a saved match"),
        Contents::Positions(input) if is_printed => print_each(*input, args),
        Contents::Positions(input) => match (&input.some_positions(most + 1)?[..], &args.output) {
            ([position], _) => present(position, args),
            (_, None) => bail!("--animate plays one board, and the input holds several"),
            (_, Some(_)) if args.json => bail!("a pack is printed on sheets: leave out --json"),
            (_, Some(_)) if args.rules.options().pop != Options::default().pop => {
                bail!("the puzzles of a pack pop in fours: leave out --pop")
            }
            (puzzles, Some(file)) => pack::save(puzzles, file),
        },
        Contents::Matches(records) if is_printed => matches::print_each(records, args.json),
        Contents::Matches(records) => matches::present(&records.only()?, args),
    }?;
    Ok(Status::Done)
}

/// Saves the picture, or else plays the animation, and then prints the summary.
fn present(position: &Position, args: &Args) -> anyhow::Result<()> {
    let forms = args.forms.forms();
    let replay = position.play(args.rules.options())?;
    let is_puzzle = Poster::suits(position, &replay);
    match &args.output {
        Some(file) if is_puzzle => file.save_poster(&Poster::new(position))?,
        Some(file) => file.save_replay(&replay)?,
        None => animate::play_replay(&replay)?,
    }
    let width = output::width();
    output::print(if args.json {
        forms.replay_json(&replay) + "\n"
    } else if is_puzzle {
        terminal::puzzle(position, width) + &form_line(&forms, &replay)
    } else {
        let summary = terminal::wrap(&terminal::summary(&replay), width);
        summary + &terminal::remainder(position, &replay, width) + &form_line(&forms, &replay)
    })
}

fn form_line(forms: &Forms, replay: &Replay) -> String {
    forms.held_in(replay).map_or(String::new(), |form| format!("Form: {}\n", form.name("en")))
}

fn print_each(input: Input, args: &Args) -> anyhow::Result<()> {
    let (mut number, forms) = (0u64, args.forms.forms());
    input.each_position(|position| {
        number += 1;
        let played = position.play(args.rules.options());
        let replay = if number == 1 {
            played?
        } else {
            played.with_context(|| format!("board {number}"))?
        };
        if args.json {
            return output::print(forms.replay_json(&replay) + "\n");
        }
        let heading =
            if number == 1 { String::new() } else { format!("\n== Board {number} ==\n\n") };
        let width = output::width();
        let text = if Poster::suits(&position, &replay) {
            terminal::puzzle(&position, width)
        } else {
            terminal::replay(&replay, width) + &terminal::remainder(&position, &replay, width)
        };
        output::print(heading + &text + &form_line(&forms, &replay))
    })
}

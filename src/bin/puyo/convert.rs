//! `puyo convert`.

use std::collections::HashSet;
use std::ffi::OsString;

use anyhow::{anyhow, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use puyochain::notation::{self, Format, LeftOut, Settle};
use puyochain::{Measure, Options, Position};

use crate::input::{Input, ReadArgs};
use crate::{Status, message, output};

const EXAMPLES: &str = "\
Examples:
  puyo convert board.txt --to puyop                          Make a link to share
  puyo convert 'https://www.puyop.com/s/980_2w' --to text    Read a link
  puyo convert 'puyop.com/s/980_2w' --to ishikawa            Take it to another site
  puyo convert game.txt --after 20 --to pon2                 The game from its 21st move
  puyo generate --count 5 | puyo convert --to json           One line for each board

Text and JSON hold any position. A board that a link cannot hold is an error;
pairs, drops or a goal that it cannot hold are left out with a warning.";

/// Rewrite positions as text, JSON or links
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a link, or - for standard input [default: -]
    input: Option<OsString>,

    /// The notation to write
    #[arg(long, value_name = "FORMAT", default_value = "text", value_parser = format_parser())]
    to: Format,

    /// Play the first N moves, and write the position that they leave
    #[arg(long, value_name = "N")]
    after: Option<usize>,

    #[command(flatten)]
    read: ReadArgs,
}

fn format_parser() -> impl TypedValueParser<Value = Format> {
    let formats = || Format::ALL.iter().copied();
    PossibleValuesParser::new(formats().map(Format::name))
        .try_map(move |name| formats().find(|format| format.name() == name).ok_or("no such format"))
}

/// What a conversion loses. Each is said once, of the first board that it happens to.
#[derive(PartialEq, Eq, Hash)]
enum Loss {
    Parts(Vec<LeftOut>),
    Floating,
    Total,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (mut number, mut said) = (0u64, HashSet::new());
    Input::open(args.input.as_deref(), args.read.options(Settle::Never))?.each_position(|mut position| {
        number += 1;
        let which = if number == 1 { String::new() } else { format!("board {number}: ") };
        if let Some(moves) = args.after {
            let has_scored;
            (position, has_scored) = play_first(&position, moves).map_err(|error| anyhow!("{which}{error}"))?;
            if has_scored && asks_for_a_total(&position) && said.insert(Loss::Total) {
                message::warning(format_args!(
                    "{which}the goal's total no longer includes what the played moves popped"
                ));
            }
        }
        let written = notation::write(&position, args.to)
            .map_err(|error| anyhow!("{which}{error}; {}", formats_that_hold(&position)))?;
        if !written.left_out.is_empty() && said.insert(Loss::Parts(written.left_out.clone())) {
            warn_of(&written.left_out, args.to, &which, &formats_that_hold(&position));
        }
        if args.to.is_link()
            && let Some(spot) = position.board().floating()
            && said.insert(Loss::Floating)
        {
            let cell = position.board()[spot];
            message::warning(format_args!(
                "{which}the {cell} at {spot} floats; in a link it falls before the first pop, as with --settle"
            ));
        }
        let gap = if number > 1 && args.to == Format::Text { "\n" } else { "" };
        output::print_bytes(format!("{gap}{}\n", written.text).as_bytes())
    })?;
    Ok(Status::Done)
}

fn warn_of(left_out: &[LeftOut], format: Format, which: &str, hint: &str) {
    let (late, absent): (Vec<LeftOut>, _) =
        left_out.iter().partition(|&&part| part == LeftOut::LateSteps);
    if !absent.is_empty() {
        let parts = list(&absent, "and");
        message::warning(format_args!(
            "{which}left out {parts}, which {format} cannot hold; {hint}"
        ));
    }
    for steps in late {
        message::warning(format_args!(
            "{which}{format} cannot hold {steps}, so the site will drop the rest; {hint}"
        ));
    }
}

/// The position once its first `moves` are played, and whether they popped anything.
fn play_first(position: &Position, moves: usize) -> anyhow::Result<(Position, bool)> {
    let held = position.moves().count();
    ensure!(moves <= held, "--after {moves} needs more moves than the position's {held}");
    let mut game = position.start(Options::default());
    for placement in position.moves().take(moves) {
        game.play(placement)?;
    }
    // The position's own steps still have their moves.
    let steps = &position.steps()[position.steps().len() - game.steps().count()..];
    let left = Position::new(game.board().clone(), steps.to_vec(), game.goal())?;
    Ok((left, game.score() > 0))
}

fn asks_for_a_total(position: &Position) -> bool {
    let measure = position.goal().and_then(|goal| Some(goal.target()?.measure));
    matches!(measure, Some(Measure::TotalColors | Measure::TotalCount(_)))
}

fn formats_that_hold(position: &Position) -> String {
    let holds = |format: &&Format| {
        notation::write(position, **format).is_ok_and(|all| all.left_out.is_empty())
    };
    let names: Vec<_> = Format::ALL.iter().filter(holds).map(|format| format.name()).collect();
    format!("--to {} keeps everything", list(&names, "or"))
}

fn list(items: &[impl ToString], conjunction: &str) -> String {
    match &items.iter().map(ToString::to_string).collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => {
            format!("{} {conjunction} {last}", first.join(", "))
        }
        few => few.concat(),
    }
}

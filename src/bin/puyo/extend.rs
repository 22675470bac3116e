//! `puyo extend`: what to add for the longest chain.

use std::ffi::OsString;

use anyhow::bail;
use puyochain::notation::{self, Format, Settle};
use puyochain::render::terminal::{self, Mark, Panel};
use puyochain::search::extend::{Extended, Extension, boards_to_consider, extend};
use puyochain::{Bitboard, Board, Color, Options, Position, Spot, Step};
use serde_json::json;

use crate::input::{Input, SettleArg};
use crate::threads::Threads;
use crate::watch::{TimeLimit, Watch};
use crate::words::counted;
use crate::{Status, message, output};

const EXAMPLES: &str = "\
Examples:
  puyo extend board.txt           The longest chain that up to 3 more puyos fire
  puyo extend board.txt --add 6   Up to 6 more

A board that already pops gets only chains that are longer than its own.

Exit status: 0 a chain was found, 1 none was, 2 bad input or a search that was cut short.";

/// Find the puyos to add for the longest chain
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a link, or `-` [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// The most puyos to add; each one more takes about nine times as long
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=78))]
    add: u8,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    time_limit: TimeLimit,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    settle: SettleArg,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let position =
        Input::open(args.input.as_deref(), args.settle.options(Settle::Always))?.one_position()?;
    let board = board_to_extend(&position)?;
    warn_if_slow(&board, args.add.into(), args.threads.count());
    let watch = Watch::start(args.time_limit);
    let on_progress = |done| watch.check(done, String::new);
    let extended = args.threads.pool()?.install(|| extend(&board, args.add.into(), on_progress))?;
    let why_stopped = watch.finish();

    output::print(if args.json { as_json(&extended) } else { as_text(&extended, args.add) })?;
    if !extended.is_complete {
        bail!("the search was {why_stopped}, so it is incomplete and there may be a longer chain");
    }
    Ok(if extended.extensions.is_empty() { Status::Negative } else { Status::Done })
}

/// The board as the player sees it: after the moves and drops that the queue starts with.
fn board_to_extend(position: &Position) -> anyhow::Result<Board> {
    if matches!(position.steps().first(), None | Some(Step::Pair(_, None))) {
        return Ok(position.board().clone());
    }
    let has_moves = position.moves().next().is_some();
    let played = if has_moves { "moves" } else { "nuisance drops" };
    message::note(format_args!("extending the board as it is after the position's {played}"));
    Ok(position.game(Options::default())?.board().clone())
}

fn warn_if_slow(board: &Board, add: usize, threads: usize) {
    // Rough rates for one core of a recent desktop.
    let boards_a_second = if Bitboard::try_from(board).is_ok() { 1e8 } else { 2e5 };
    let boards = boards_to_consider(add);
    let time = match boards / boards_a_second / threads as f64 {
        ..30.0 => return,
        ..3600.0 => "minutes",
        ..86_400.0 => "hours",
        _ => "days or more",
    };
    message::warning(format_args!(
        "adding {add} puyos means up to {boards:.1e} boards, which may take {time}; Ctrl-C prints the best so far"
    ));
}

/// A link to the board with the added puyos, on the first site that can hold it.
fn link(extension: &Extension) -> Option<String> {
    let position = Position::from(extension.board.clone());
    [Format::Ishikawa, Format::Nexus]
        .into_iter()
        .find_map(|site| Some(notation::write(&position, site).ok()?.text))
}

fn as_json(extended: &Extended) -> String {
    let puyo = |(spot, color): &(Spot, Color)| json!({ "column": spot.column + 1, "row": spot.row + 1, "color": color.letter() });
    let place = |spot: Spot| json!({ "column": spot.column + 1, "row": spot.row + 1 });
    let describe = |extension: &Extension| {
        json!({
            "lifted": extension.lifted.map(place),
            "added": extension.added.len(),
            "puyos": extension.added.iter().map(puyo).collect::<Vec<_>>(),
            "rows": extension.board.rows(),
            "chain": extension.chain,
            "score": extension.score,
            "link": link(extension),
        })
    };
    let json = json!({
        "chain": extended.longest(),
        "own_chain": extended.own_chain,
        "extensions": extended.extensions.iter().map(describe).collect::<Vec<_>>(),
        "complete": extended.is_complete,
    });
    format!("{json}\n")
}

fn as_text(extended: &Extended, add: u8) -> String {
    let Extended { own_chain, extensions, is_complete, .. } = extended;
    let puyos = format!("{}{}", if add == 1 { "" } else { "up to " }, counted(add.into(), "puyo"));
    let mut text = match own_chain {
        0 => String::new(),
        _ => format!("The board already has a chain of {own_chain}.\n"),
    };
    if extensions.is_empty() {
        let longer = if *own_chain == 0 { "" } else { "longer " };
        text.extend(is_complete.then(|| format!("No {longer}chain can be fired with {puyos}.\n")));
        return text;
    }
    let panels: Vec<_> = extensions.iter().map(panel).collect();
    text += &(terminal::side_by_side(&panels, output::width()) + "\n");
    text += &(terminal::legend(&panels, output::width()) + "\n");
    text.extend(extensions.iter().map(instructions));
    let so_far = if *is_complete { "" } else { " found so far" };
    text + &format!("\nThe longest chain{so_far} with {puyos} is {}.\n", extended.longest())
}

fn panel(Extension { added, trigger, board, chain, score, .. }: &Extension) -> Panel {
    Panel::new(format_args!("Add {}: chain {chain}", added.len()), board)
        .mark(added.iter().map(|&(spot, _)| spot), Mark::Added)
        .mark(*trigger, Mark::Trigger)
        .note(format_args!("score {score}"))
}

fn instructions(extension: &Extension) -> String {
    let drop = |(spot, color): &(Spot, Color)| format!("{} in {}", color.name(), spot.column + 1);
    let drops = extension.added.iter().map(drop).collect::<Vec<_>>().join(", ");
    let lift = |spot: Spot| format!("take the top puyo off column {}, then ", spot.column + 1);
    let first = extension.lifted.map(lift).unwrap_or_default();
    let link = link(extension).map(|link| format!("  {link}\n")).unwrap_or_default();
    format!("Chain {}: {first}drop {drops}\n{link}", extension.chain)
}

//! `puyo hint`: the best moves for the next pair.

use std::ffi::OsString;

use anyhow::{anyhow, bail, ensure};
use puyochain::bot::{BotError, Grade, Hint};
use puyochain::notation::Settle;
use puyochain::render::terminal::{self, Mark, Panel};
use puyochain::versus::Record;
use puyochain::{Board, Game, Move};
use serde_json::{Value, json};

use super::{BotArgs, review};
use crate::input::{Input, SettleArg};
use crate::records::{self, Contents};
use crate::versus::analysis::{Analysis, Place};
use crate::watch::{TimeLimit, Watch};
use crate::{Status, message, output, values};

const EXAMPLES: &str = "\
Examples:
  puyo hint board.txt --pairs 'RB GY'             The best three moves for RB
  puyo hint board.txt --pairs 'RB GY' --move 3U   What your own move gives up
  puyo hint game.txt --review                     The moves of a played game that cost most
  puyo hint match.json --side 2 --review          Where player 2 lost a match

A value is about the points that a move leads to. Those of one position can be compared.";

/// Rank the moves for the next pair, or review a game or a match
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A file, a link, or `-` [default: standard input]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// The pairs to come, axis first, such as "RB GY"; they replace those that have no move
    #[arg(long, value_parser = values::pairs)]
    pairs: Option<values::Pairs>,

    /// Grade this move too
    #[arg(long = "move", value_name = "MOVE")]
    own_move: Option<Move>,

    /// Grade each move that the position has played
    #[arg(long, conflicts_with = "own_move")]
    review: bool,

    /// How many moves to show on the board
    #[arg(long, value_name = "N", default_value_t = 3)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..))]
    top: u8,

    /// Print one JSON object, with all moves
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    bot: BotArgs,

    #[command(flatten)]
    settle: SettleArg,

    #[command(flatten)]
    place: Place,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let options = args.settle.options(Settle::Always);
    let mut position = match records::contents(Input::open(args.input.as_deref(), options)?)? {
        Contents::Positions(input) => input.one_position()?,
        Contents::Matches(records) => return analyse(&records.only()?, args),
    };
    ensure!(
        !args.place.is_given(),
        "--side and --at are for a saved match, and this is a position"
    );
    if let Some(values::Pairs(pairs)) = &args.pairs {
        position = position.with_pairs(pairs.iter().copied())?;
    }
    let game = super::game(&position)?;
    if position.goal().is_some() {
        message::note("the bot builds a big chain, and pays no heed to the goal; see `puyo solve`");
    }
    let (bot, pool) = (args.bot.bot(), args.bot.threads.pool()?);
    if args.review {
        return pool.install(|| review::run(&position, bot, args.top.into(), args.json));
    }

    let watch = Watch::start(TimeLimit::default());
    let on_progress = |done| watch.check(done, String::new);
    let hints = pool.install(|| bot.hint(&game, on_progress)).map_err(explain)?;
    let own = args.own_move.map(|own| Grade::from_hints(&hints, &game, own)).transpose()?;
    drop(watch);
    if hints[0].is_fatal {
        message::warning("every move loses the game");
    }
    if args.json {
        let moves: Vec<_> = hints.iter().map(as_json).collect();
        let mut line = json!({ "pair": game.pair(), "moves": moves });
        if let Some(own) = own {
            line["played"] = as_json(&own.played);
            line["cost"] = json!(own.cost());
        }
        output::print(format_args!("{line}\n"))?;
    } else {
        output::print(as_text(&game, &hints, own, args.top.into())?)?;
    }
    Ok(Status::Done)
}

fn analyse(record: &Record, args: &Args) -> anyhow::Result<Status> {
    ensure!(args.pairs.is_none(), "a saved match has pairs of its own: leave out --pairs");
    let (bot, place) = (args.bot.duelist()?, args.place);
    let analysis = Analysis { record, place, bot, top: args.top.into(), json: args.json };
    if args.review { analysis.review() } else { analysis.hint(args.own_move) }
}

fn explain(error: BotError) -> anyhow::Error {
    match error {
        BotError::NoPair => {
            anyhow!("{error}: give the next ones with --pairs, such as --pairs 'RB GY'")
        }
        _ => error.into(),
    }
}

pub(super) fn as_json(hint: &Hint) -> Value {
    json!({ "move": hint.placement, "value": hint.value, "chain": hint.chain, "fatal": hint.is_fatal })
}

fn as_text(game: &Game, hints: &[Hint], own: Option<Grade>, top: usize) -> anyhow::Result<String> {
    let Some(pair) = game.pair() else { bail!(BotError::NoPair) };
    let mut panels = Vec::new();
    for (rank, hint) in (1..).zip(hints.iter().take(top)) {
        panels.push(panel(&format!("{rank}. {pair}"), game, hint)?);
    }
    let best = hints[0];
    let mut verdict = format!("The best move for {pair} is {}.\n", best.placement);
    if let Some(own) = own {
        panels.push(panel(&format!("Your {pair}"), game, &own.played)?);
        let (placement, cost) = (own.played.placement, own.cost());
        verdict += &format!("{placement} gives up {cost} of its value, {}.\n", best.value);
    }
    let width = output::width();
    let (boards, legend) =
        (terminal::side_by_side(&panels, width), terminal::legend(&panels, width));
    Ok(format!("{boards}\n{legend}{verdict}"))
}

/// The board as the move's puyos land.
pub(super) fn panel(title: &str, game: &Game, hint: &Hint) -> anyhow::Result<Panel> {
    let replay = Game::<Board>::from(game.clone()).play(hint.placement)?;
    let turn = &replay.turns()[0];
    let panel = Panel::new(format_args!("{title} {}", hint.placement), turn.chain().start())
        .mark(turn.landed().iter().copied(), Mark::Added)
        .note(format_args!("value {}", hint.value));
    Ok(match (hint.is_fatal, turn.chain().len()) {
        (true, _) => panel.note("loses the game"),
        (false, fired) if fired > 0 => panel.note(format_args!("fires chain {fired}")),
        _ if hint.chain == 0 => panel.note("no chain in sight"),
        _ => panel.note(format_args!("aims at chain {}", hint.chain)),
    })
}

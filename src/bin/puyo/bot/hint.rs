//! `puyo hint`: the best moves for the next pair.

use std::ffi::OsString;

use anyhow::{anyhow, bail, ensure};
use puyochain::bot::BotError;
use puyochain::coach::{Coach, Graded};
use puyochain::notation::Settle;
use puyochain::versus::Record;
use puyochain::{Game, Move, Position};
use serde_json::{Value, json};

use super::tips::{self, Sheet};
use super::{BotArgs, review};
use crate::input::{Input, SettleArg};
use crate::records::{self, Contents};
use crate::show::PictureFile;
use crate::versus::analysis::{Analysis, Place};
use crate::watch::{TimeLimit, Watch};
use crate::{Status, message, output, values};

const EXAMPLES: &str = "\
Examples:
  puyo hint board.txt --pairs 'RB GY'              The best three moves for RB, with their plans
  puyo hint board.txt --pairs 'RB GY' --form gtr   The same for a player who builds a GTR
  puyo hint board.txt --pairs 'RB GY' --move 3U    A grade for your own move
  puyo hint game.txt --review                      A played game's accuracy and its marked moves
  puyo hint match.json --side 2 --review           Where player 2 lost a match

The values of one position's moves can be compared: 4% is about one move.";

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

    /// Draw the same as a picture (.svg, .png)
    #[arg(short, long, value_name = "FILE", value_parser = PictureFile::parser())]
    output: Option<PictureFile>,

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
    let (coach, pool) = (args.bot.coach(), args.bot.threads.pool()?);
    pool.install(|| match args.review {
        true => review(&position, &coach, args),
        false => hint(&game, &coach, args),
    })?;
    Ok(Status::Done)
}

fn hint(game: &Game, coach: &Coach, args: &Args) -> anyhow::Result<()> {
    let watch = Watch::start(TimeLimit::default());
    let on_progress = |done| watch.check(done, String::new);
    let ranked = coach.hint(game, on_progress).map_err(explain)?;
    let own = args.own_move.map(|own| coach.grade(game, own, on_progress)).transpose()?;
    drop(watch);
    let (Some(pair), best) = (game.pair(), &ranked[0]) else { bail!(BotError::NoPair) };
    if best.is_fatal {
        message::warning("every move loses the game");
    }

    let fit = coach.fit(game)?;
    let moves: Vec<_> = ranked.iter().map(tips::as_json).collect();
    let mut line =
        json!({ "pair": pair, "moves": moves, "form": fit.as_ref().map(tips::fit_json) });
    let asked = coach.form.as_ref().and_then(|id| coach.forms.get(id)).map(|form| form.name("en"));
    let mut words = tips::form_sentence(fit.as_ref(), asked);
    words += &format!("The best move for {pair} is {}: it {}.\n", best.placement, best.reason);
    let titles = (1..=args.top).map(|rank| format!("{rank}. {pair}"));
    let mut shown: Vec<_> = titles.zip(&ranked).collect();
    if let Some(own @ Graded { played, grade, .. }) = &own {
        shown.push((format!("Your {pair}"), played));
        let (placement, reason) = (played.placement, played.reason);
        words += &format!("{placement} is graded {}: it {reason}.\n", grade.name());
        line["played"] = tips::as_json(played);
        (line["cost"], line["grade"]) = (json!(own.cost()), json!(grade));
    }
    let moves = shown.iter().map(|(title, tip)| tips::panel(title, tip)).collect();
    let plans = shown.iter().map(|(_, tip)| tips::plan_panel(tip)).collect();
    present(&Sheet { rows: vec![moves, plans], words }, &line, args)
}

fn review(position: &Position, coach: &Coach, args: &Args) -> anyhow::Result<()> {
    let moves: Vec<_> = position.moves().collect();
    ensure!(!moves.is_empty(), "the position has no moves to review");
    let (start, watch) =
        (super::game(&position.with_moves(&[]))?, Watch::start(TimeLimit::default()));
    let graded = coach.review(&start, &moves, |done| watch.check(done, String::new))?;
    let (why_stopped, done, all) = (watch.finish(), graded.len(), moves.len());
    if done > 0 {
        present(&review::as_sheet(&graded, args.top.into()), &review::as_json(&graded), args)?;
    }
    ensure!(done == all, "the review was {why_stopped} after {done} of {all} moves");
    Ok(())
}

fn present(sheet: &Sheet, line: &Value, args: &Args) -> anyhow::Result<()> {
    args.output.iter().try_for_each(|file| sheet.save(file))?;
    output::print(match args.output {
        _ if args.json => format!("{line}\n"),
        Some(_) => Sheet { rows: Vec::new(), words: sheet.words.clone() }.text(),
        None => sheet.text(),
    })
}

fn analyse(record: &Record, args: &Args) -> anyhow::Result<Status> {
    ensure!(args.pairs.is_none(), "a saved match has pairs of its own: leave out --pairs");
    ensure!(args.output.is_none(), "to draw a match's chances, use `puyo show --chances -o FILE`");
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

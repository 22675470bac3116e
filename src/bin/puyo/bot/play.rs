//! `puyo play`: one game by the bot, or a series.

use std::ffi::OsString;
use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use cpu_time::ProcessTime;
use puyochain::bot::Played;
use puyochain::coach::Coach;
use puyochain::notation::Settle;
use puyochain::{Color, Options, Position, Queue};
use serde_json::json;

use super::BotArgs;
use super::figures::Figures;
use crate::input::{Input, SettleArg};
use crate::watch::{TimeLimit, Watch};
use crate::words::counted;
use crate::{Status, message, output, share, values};

const EXAMPLES: &str = "\
Examples:
  puyo play --seed 1                            Play the game's queue 1, and print the game
  puyo play --seed 1 | puyo show -o game.gif    Watch it
  puyo play board.txt --seed 1                  Play on from a board
  puyo play --seed 1 --form gtr                 Build a GTR, and a chain on it
  puyo play --games 1000 --visible 2            The benchmark

It plays until one chain scores the target, it dies, or the moves or pairs run out.";

/// Let the bot play
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The position to play on from: a file, a link, or `-` [default: an empty board]
    #[arg(value_hint = clap::ValueHint::FilePath)]
    input: Option<OsString>,

    /// Play this one of the game's queues, from 0 to 65535
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<u16>,

    /// Play these pairs, axis first, such as "RB GY"
    #[arg(long, value_parser = values::pairs, conflicts_with_all = ["seed", "games"])]
    pairs: Option<values::Pairs>,

    /// Play so many queues, from --seed or 0 upwards, and sum them up
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=65_536))]
    games: Option<u32>,

    /// The most moves to play
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = value_parser!(u16).range(1..=1000))]
    moves: u16,

    /// Print each game as a JSON position; the sum of a series goes to standard error
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    bot: BotArgs,

    #[command(flatten)]
    settle: SettleArg,
}

/// A game that the bot played, and the position that holds it.
struct Record {
    seed: Option<u16>,
    position: Position,
    played: Played,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let start = args.start()?;
    let seeds = args.seeds()?;
    note_stray_colors(&start, &seeds)?;
    let mut coach = args.bot.coach().or_the_bot();
    coach.moves = args.moves.into();
    if let Some(name) = &coach.form
        && coach.fit(&super::game(&start)?)?.is_none()
    {
        message::warning(super::tips::form_sentence(None, Some(name)).trim_end());
    }
    let watch = Watch::start(TimeLimit::default());
    if args.games.is_some() {
        return series(args, &seeds, watch, |seed, go_on| play(&coach, &start, Some(seed), go_on));
    }
    let pool = args.bot.threads.pool()?;
    let record =
        pool.install(|| play(&coach, &start, args.seed, &|done| watch.check(done, String::new)))?;
    let why_stopped = watch.finish();
    output::print(if args.json { record.json()? } else { record.text() })?;
    ensure!(record.played.is_complete, "the game was {why_stopped}");
    Ok(Status::Done)
}

impl Args {
    fn seeds(&self) -> anyhow::Result<Vec<u16>> {
        let games = self.games.map_or(self.seed.is_some().into(), |games| games as usize);
        let seeds: Vec<u16> = (self.seed.unwrap_or(0)..=u16::MAX).take(games).collect();
        let room = seeds.len();
        ensure!(room == games, "the last seed is 65535, so there is room for {room} games");
        Ok(seeds)
    }

    /// The position to play on from, with the pairs of the command line.
    fn start(&self) -> anyhow::Result<Position> {
        const NO_PAIRS: &str =
            "there are no pairs to play: give --seed N, or --pairs such as 'RB GY'";
        let is_dealt = self.seed.is_some() || self.games.is_some();
        let mut position = Position::default();
        if self.input.is_some() || (!is_dealt && self.pairs.is_none()) {
            ensure!(self.input.is_some() || !std::io::stdin().is_terminal(), NO_PAIRS);
            let read = Input::open(self.input.as_deref(), self.settle.options(Settle::Always))?
                .one_position();
            position = if self.input.is_some() { read? } else { read.context(NO_PAIRS)? };
        }
        if let Some(values::Pairs(pairs)) = &self.pairs {
            position = position.with_pairs(pairs.iter().copied())?;
        }
        ensure!(is_dealt || position.pairs().count() > position.moves().count(), NO_PAIRS);
        Ok(position)
    }
}

type GoOn<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

fn play(coach: &Coach, start: &Position, seed: Option<u16>, go_on: GoOn) -> anyhow::Result<Record> {
    let position = match seed {
        Some(seed) => dealt(start, Queue::new(seed), coach.moves)?,
        None => start.clone(),
    };
    let played = coach.play(&super::game(&position)?, go_on)?;
    let mut game = position.history(Options::default())?;
    for &(placement, _) in &played.turns {
        game.play(placement)?;
    }
    // A seed's other pairs can be dealt again, and the user's own cannot.
    let position = game.history(if seed.is_some() { 0 } else { usize::MAX })?;
    Ok(Record { seed, position, played })
}

/// The queue goes on where the position's moves leave off, so that its own game can be resumed.
fn dealt(start: &Position, queue: Queue, moves: usize) -> anyhow::Result<Position> {
    let pairs = (start.moves().count()..).map(|index| queue.pair(index));
    Ok(start.with_pairs(pairs.take(moves))?)
}

/// A queue deals four of the five colours, so a board may hold puyos that can never be matched.
fn note_stray_colors(start: &Position, seeds: &[u16]) -> anyhow::Result<()> {
    let board = *super::game(start)?.board();
    for color in Color::ALL.into_iter().filter(|&color| !board.cells(color).is_empty()) {
        let lacks_it = |&&seed: &&u16| !Queue::new(seed).colors().contains(&color);
        let queues = match seeds.iter().filter(lacks_it).collect::<Vec<_>>()[..] {
            [] => continue,
            [seed] => format!("queue {seed} never deals"),
            ref several => format!("{} of the queues never deal", several.len()),
        };
        message::note(format!("the board holds {}, which {queues}", color.name()));
    }
    Ok(())
}

/// Plays a game on each thread at a time, and prints them in the order of their seeds.
fn series(
    args: &Args,
    seeds: &[u16],
    watch: Watch,
    play: impl Fn(u16, GoOn) -> anyhow::Result<Record> + Sync,
) -> anyhow::Result<Status> {
    let games = seeds.len();
    let (started, done) = (ProcessTime::try_now()?, AtomicUsize::new(0));
    let go_on = |_| {
        let done = done.load(Relaxed);
        watch.check(done as f64 / games as f64, || format!("{done} of {games} games"))
    };
    let mut figures = Figures::default();
    args.bot.threads.in_order(
        seeds.iter(),
        |&seed| play(seed, &go_on),
        |records| {
            for record in records {
                let record = record?;
                if record.played.is_complete {
                    let line = if args.json { record.json()? } else { record.headline() + "\n" };
                    watch.bar.suspend(|| output::print(line))?;
                    figures.add(record.played);
                    done.fetch_add(1, Relaxed);
                }
            }
            Ok(())
        },
    )?;
    let why_stopped = watch.finish();

    if figures.games() > 0 {
        let table = figures.table(started.try_elapsed()?);
        if args.json {
            message::note(table.trim_end())
        } else {
            output::print(format_args!("\n{table}"))?
        }
    }
    if figures.games() < seeds.len() {
        bail!("the series was {why_stopped} after {}", counted(figures.games(), "game"));
    }
    Ok(Status::Done)
}

impl Record {
    fn headline(&self) -> String {
        let (best, moves) = (self.played.best(), counted(self.played.turns.len(), "move"));
        let seed = self.seed.map_or("Played".to_owned(), |seed| format!("Seed {seed}"));
        let death = if self.played.is_dead { ", and died" } else { "" };
        format!("{seed}: chain {}, {} points, in {moves}{death}", best.chain, best.score)
    }

    fn text(&self) -> String {
        let link = share::link(&self.position).map(|link| format!("# {link}\n"));
        format!("# {}\n{}{}", self.headline(), self.position, link.unwrap_or_default())
    }

    fn json(&self) -> anyhow::Result<String> {
        let mut line = share::json(&self.position)?;
        line["seed"] = json!(self.seed);
        line["best_chain"] = json!(self.played.best().chain);
        line["best_score"] = json!(self.played.best().score);
        line["dead"] = json!(self.played.is_dead);
        Ok(format!("{line}\n"))
    }
}

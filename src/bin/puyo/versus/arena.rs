//! `puyo match`: games between any players, and their ratings.

use std::ffi::OsString;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use clap::value_parser;
use puyochain::versus::{Fixture, Match, Record, Seat};
use serde_json::json;

use super::entrant::Entrant;
use super::program::Terms;
use super::report::{self, Summary};
use crate::input::Input;
use crate::message::{self, Progress};
use crate::records::{self, Contents};
use crate::runner::Strays;
use crate::threads::Threads;
use crate::{Status, interrupt, output, values};

const MOST_GAMES: u32 = 1_000_000;
const MOST_PLAYERS: usize = 64;
/// A test of 50 Elo takes a few hundred.
const GAMES_OF_A_TEST: u32 = 100_000;

const EXAMPLES: &str = "\
Examples:
  puyo match bot solo --json | puyo show --animate    Watch one match
  puyo match bot:level=3 'exec:python mybot.py' --games 100
  puyo match bot solo random --games 20               A round robin
  puyo match exec:./new exec:./old --sprt             Play until a difference is settled
  puyo match --replay matches.jsonl                   Play saved matches again

A player is bot, solo or random, with settings such as bot:level=3 or solo:target=10000,
or a program: exec:COMMAND speaks JSON lines, and puyoai:COMMAND speaks puyoai's protocol.
Programs run with your own rights.";

/// Play matches between two or more players, and rate them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Two players, or more for a round robin
    #[arg(value_name = "PLAYER", required_unless_present = "replay")]
    players: Vec<Entrant>,

    /// How many games each two players play [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=MOST_GAMES as i64))]
    games: Option<u32>,

    /// The seed of the first game; each later game takes the next
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: u64,

    /// Play on these pairs, which repeat, such as "RB GY RR"
    #[arg(long, value_parser = values::pairs)]
    pairs: Option<values::Pairs>,

    /// Stop once it is settled who is stronger, or that they are within so many Elo [default: 50]
    #[arg(long, value_name = "ELO", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "50", value_parser = value_parser!(u16).range(1..=1000))]
    sprt: Option<u16>,

    /// Play the saved matches of a file, or of `-`, again
    #[arg(long, value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    #[arg(conflicts_with_all = ["players", "games", "seed", "pairs", "sprt"])]
    replay: Option<OsString>,

    /// Print each match as one JSON line; the summary goes to standard error
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    terms: Terms,

    #[command(flatten)]
    threads: Threads,
}

struct Game {
    fixture: Fixture,
    record: Record,
    cpu: [Duration; 2],
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if let Some(input) = &args.replay {
        return replay(input, args.json);
    }
    let players = args.players.len();
    ensure!((2..=MOST_PLAYERS).contains(&players), "name from 2 to {MOST_PLAYERS} players");
    ensure!(args.sprt.is_none() || players == 2, "--sprt compares two players");
    let rounds = args.games.unwrap_or(if args.sprt.is_some() { GAMES_OF_A_TEST } else { 1 });
    let names: Vec<_> = args.players.iter().map(|player| player.name.as_str()).collect();

    interrupt::catch();
    let _leaves_no_process = (Strays::adopt(), interrupt::hold());
    let (mut summary, is_done) = (Summary::new(&names), AtomicBool::new(false));
    let total = u64::from(rounds) * (players * (players - 1) / 2) as u64;
    let played = args.threads.in_order(
        Fixture::all(players, rounds, args.seed),
        |fixture| play(args, fixture, &is_done),
        |games| {
            let listed = list(args, games, total, &mut summary);
            is_done.store(true, Relaxed);
            listed
        },
    );
    if summary.games > 0 {
        let verdict = args.sprt.map(|elo| summary.verdict(elo.into())).unwrap_or_default();
        let text = summary.text() + &verdict;
        if args.json { message::note(text.trim_end()) } else { output::print(format!("\n{text}"))? }
    }
    played.map(|()| Status::Done)
}

/// `None` if the game was cut short.
fn play(args: &Args, fixture: Fixture, is_done: &AtomicBool) -> anyhow::Result<Option<Game>> {
    let game = match &args.pairs {
        Some(values::Pairs(pairs)) => {
            Match::new(pairs, fixture.seed).context("there are no pairs")?
        }
        None => Match::dealt(fixture.seed),
    };
    let [first, second] = fixture.players.map(|player| &args.players[player]);
    let mut record = Record::new(game, [&first.name, &second.name]);
    let mut first = first.sit(Seat::First, &record, args.terms)?;
    let mut second = second.sit(Seat::Second, &record, args.terms)?;

    let is_stopped = || is_done.load(Relaxed) || interrupt::is_raised();
    let go_on = || if is_stopped() { Break(()) } else { Continue(()) };
    first.with_player(|first| second.with_player(|second| record.play_out([first, second], go_on)));
    // A program that was cut off in its move has not forfeited.
    let counts = record.is_over() && !(is_stopped() && record.forfeited().is_some());
    let cpu = [first.leave(), second.leave()];
    Ok(counts.then_some(Game { fixture, record, cpu }))
}

fn list(
    args: &Args,
    games: &mut dyn Iterator<Item = anyhow::Result<Option<Game>>>,
    total: u64,
    summary: &mut Summary,
) -> anyhow::Result<()> {
    let bar = match args.sprt {
        Some(_) => Progress::new("{pos} games  {elapsed}  {msg}", None),
        None => Progress::new("[{bar:30}] {pos} of {len} games  {elapsed}  {msg}", Some(total)),
    };
    for game in games {
        let Some(Game { fixture, record, cpu }) = game? else { continue };
        summary.add(fixture, &record, cpu);
        let headline = report::headline(&record, summary.labels(fixture));
        let headline = format!("Seed {}: {headline}", fixture.seed);
        bar.suspend(|| {
            if !args.json {
                return output::print(format_args!("{headline}\n"));
            }
            if record.forfeited().is_some() {
                message::warning(headline);
            }
            let mut line = json!(record);
            line["seed"] = json!(fixture.seed);
            output::print(format_args!("{line}\n"))
        })?;
        let tally = summary.first();
        bar.set(summary.games as u64, || {
            format!("{}-{}-{}", tally.wins, tally.losses, tally.draws)
        });
        if args.sprt.is_some_and(|elo| tally.sprt(elo.into()).is_some()) {
            break;
        }
    }
    Ok(())
}

fn replay(input: &OsString, json: bool) -> anyhow::Result<Status> {
    let input = Input::open(Some(input), Default::default())?;
    let name = input.name.clone();
    let Contents::Matches(records) = records::contents(input)? else {
        bail!("{name} holds no saved match, which is a JSON object with pairs and players");
    };
    for record in records {
        let record = record?;
        if let Some(seat) = record.asked() {
            let number = record.moves_of(seat).len() + 1;
            bail!("{seat}, move {number}: the move is missing, and the match is not over");
        }
        let line = match json {
            true => json!(record).to_string(),
            false => report::headline(&record, Seat::BOTH.map(|seat| record.name(seat))),
        };
        output::print(format_args!("{line}\n"))?;
    }
    Ok(Status::Done)
}

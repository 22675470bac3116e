//! `puyo bot`: one of our players, for another referee.

use std::io::IsTerminal;

use anyhow::{Context, anyhow, bail, ensure};
use puyochain::bot;
use puyochain::versus::puyoai::Client;
use puyochain::versus::{Player, Seat, View};
use serde_json::{Value, json};

use super::framing::Protocol;
use crate::{Status, message, output};

const EXAMPLES: &str = "\
Examples:
  puyo bot                                   The bot, in JSON lines
  puyo bot bot:level=3 --protocol puyoai     A weaker one, for puyoai's duel";

/// Let one of our players play for another referee, on standard input and output
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// bot, solo or random, with its settings [default: bot]
    #[arg(value_name = "PLAYER", num_args = 0..=2)]
    words: Vec<String>,

    /// The protocol to speak
    #[arg(long, value_enum, default_value = "json")]
    protocol: Protocol,
}

/// One match after another, each with a new player.
struct Service<'a> {
    name: &'a str,
    seat: Seat,
    player: Box<dyn Player + Send>,
    client: Client,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    // puyoai's referee adds the seat to the command line.
    let (seats, names): (Vec<_>, Vec<_>) =
        args.words.iter().partition(|word| matches!(word.as_str(), "Player1" | "Player2"));
    ensure!(names.len() <= 1, "name one player");
    let seat = if seats.iter().any(|&word| word == "Player2") { Seat::Second } else { Seat::First };
    let mut service = Service::new(names.first().map_or("bot", |name| name.as_str()), seat)?;

    let mut input = std::io::stdin().lock();
    if input.is_terminal() {
        message::note("waiting for a referee's asks; to play a match, see `puyo match --help`");
    }
    while let Some(request) = args.protocol.read(&mut input).context("cannot read an ask")? {
        let reply = match args.protocol {
            Protocol::Json => service.answer_json(&request)?,
            Protocol::Puyoai => Some(service.answer_puyoai(&request)?),
        };
        if let Some(reply) = reply {
            output::print_bytes(&args.protocol.frame(&reply))?;
        }
    }
    Ok(Status::Done)
}

impl Service<'_> {
    fn new(name: &str, seat: Seat) -> anyhow::Result<Service<'_>> {
        Ok(Service { name, seat, player: bot::player(name)?, client: Client::new(seat) })
    }

    fn answer_json(&mut self, line: &str) -> anyhow::Result<Option<String>> {
        if line.is_empty() {
            return Ok(None);
        }
        let ask: Value = serde_json::from_str(line).context("an ask is not JSON")?;
        if ask.get("you").is_none() {
            *self = Service::new(self.name, self.seat)?;
            return Ok(None);
        }
        let mut view: View = serde_json::from_value(ask).context("cannot read an ask")?;
        view.you.board.settle();
        let reachable = view.you.board.moves();
        view.you.moves =
            if view.you.moves.is_empty() { reachable } else { view.you.moves & reachable };
        if view.you.moves.is_empty() || view.you.pairs().next().is_none() {
            bail!("the ask at frame {} has no pair or no reachable move", view.frame);
        }
        let placement = self.player.choose(&view).map_err(|reason| anyhow!(reason))?;
        let reply = match self.player.hesitation() {
            0 => json!({ "move": placement }),
            wait => json!({ "move": placement, "wait": wait }),
        };
        Ok(Some(reply.to_string()))
    }

    fn answer_puyoai(&mut self, request: &str) -> anyhow::Result<String> {
        if Client::starts_match(request) {
            *self = Service::new(self.name, self.seat)?;
        }
        self.client.reply(request, self.player.as_mut()).map_err(|reason| anyhow!(reason))
    }
}

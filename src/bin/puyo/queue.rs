//! `puyo queue`.

use puyochain::{Opening, Pair, Queue};

use crate::threads::Threads;
use crate::words::spaced;
use crate::{Status, message, output};

const EXAMPLES: &str = "\
Examples:
  puyo queue --seed 0                      Its 128 pairs, axis first
  puyo queue --find 'RR PR PY PY RB'       The queues that start with these pairs
  puyo queue --find 'AB AC' --length 6     Those that start with this pattern
  puyo queue --all --json                  The whole table

In a pattern, different letters from A to D are different colours, and AB is the same pair as BA.
Tools that count queues from 1 name each by its seed plus one.";

/// The pairs shown of each queue in a list, unless `--length` says otherwise.
const LISTED_PAIRS: usize = 16;

/// Print or find the queues that Puyo Puyo Champions (eSports) deals
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("which").required(true))]
pub struct Args {
    /// Print the queue of this seed, from 0 to 65535
    #[arg(long, value_name = "N", group = "which", allow_negative_numbers = true)]
    seed: Option<u16>,

    /// List the queues that start so: in colours, as 'RB GR', or as a pattern, as 'AB AC'
    #[arg(long, value_name = "PAIRS", group = "which", num_args = 1..)]
    find: Vec<String>,

    /// List all 65,536 queues
    #[arg(long, group = "which")]
    all: bool,

    /// With --find: either half of a pair may be its axis
    #[arg(long, conflicts_with_all = ["seed", "all"])]
    either_way_up: bool,

    /// How many pairs to print; a queue repeats after 128 [default: 128, or 16 in a plain list]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1000))]
    length: Option<u16>,

    /// Print JSON, one object a line, with the seed and the pairs
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if let Some(seed) = args.seed {
        output::print(args.line(&Queue::new(seed)))?;
        return Ok(Status::Done);
    }
    let opening = args.opening()?;
    let is_wanted = |queue: &Queue| opening.as_ref().is_none_or(|opening| opening.matches(queue));
    let queues: Vec<Queue> = Queue::all().filter(is_wanted).collect();
    let lines = |some: &[Queue]| some.iter().map(|queue| args.line(queue)).collect::<String>();
    Threads::default().in_order(queues.chunks(256), lines, |texts| {
        for text in texts {
            output::print(text)?;
        }
        Ok(())
    })?;
    let Some(opening) = opening.filter(|_| queues.is_empty()) else { return Ok(Status::Done) };
    message::note(format_args!("no queue starts so{}", why_none(opening)));
    Ok(Status::Negative)
}

fn why_none(opening: Opening) -> String {
    if let Err(reason) = opening.check() {
        return format!(": {reason}");
    }
    match opening.either_way_up().queues().count() {
        0 => String::new(),
        found => format!(" with the axis first; --either-way-up finds {found}"),
    }
}

impl Args {
    fn opening(&self) -> anyhow::Result<Option<Opening>> {
        if self.all {
            return Ok(None);
        }
        let opening: Opening = self.find.join(" ").parse()?;
        Ok(Some(if self.either_way_up { opening.either_way_up() } else { opening }))
    }

    fn line(&self, queue: &Queue) -> String {
        let is_listed = self.seed.is_none() && !self.json;
        let usual = if is_listed { LISTED_PAIRS } else { Queue::LEN };
        let length = self.length.map_or(usual, usize::from);
        let pairs: Vec<Pair> = (0..length).map(|index| queue.pair(index)).collect();
        if self.json {
            let line = serde_json::to_string(&Line { seed: queue.seed(), pairs });
            return line.expect("numbers and pairs always serialise") + "\n";
        }
        let pairs = spaced(pairs);
        if is_listed { format!("{:>5}  {pairs}\n", queue.seed()) } else { pairs + "\n" }
    }
}

#[derive(serde::Serialize)]
struct Line {
    seed: u16,
    pairs: Vec<Pair>,
}

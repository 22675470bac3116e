//! `--pop` and `--scoring`.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};
use puyochain::{Options, Scoring, notation};

const MAX_FILE_BYTES: u64 = 1 << 16;
const FILE_EXAMPLE: &str =
    r#"{"powers": [0, 8, 16], "color_bonus": [0, 3, 6], "group_bonus": [0, 2, 3], "target": 70}"#;

#[derive(Clone, Copy, Default, clap::Args)]
pub struct RuleArgs {
    /// The size from which a group pops [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pop: Option<u16>,

    /// Another game's scoring, by name or from a JSON file [default: tsu]
    #[arg(long, value_name = "NAME|FILE", long_help = scoring_help())]
    #[arg(value_parser = PathBufValueParser::new().try_map(scoring))]
    scoring: Option<Scoring>,
}

impl RuleArgs {
    pub fn options(self) -> Options {
        let mut options = Options::default();
        options.pop = self.pop.map_or(options.pop, usize::from);
        options.scoring = self.scoring.unwrap_or_default();
        options
    }
}

fn scoring_help() -> String {
    format!(
        "Another game's scoring [default: tsu]\n\nNames: {}\n\n\
         A file has the chain powers from round 1, the bonuses from 1 colour and from a group of \
         4, and the points for one nuisance puyo. Each table's last number repeats.\n{FILE_EXAMPLE}",
        names()
    )
}

fn names() -> String {
    Scoring::presets().map(|(name, _)| name).collect::<Vec<_>>().join(", ")
}

fn scoring(argument: PathBuf) -> Result<Scoring, String> {
    if let Some(preset) = argument.to_str().and_then(Scoring::preset) {
        return Ok(preset);
    }
    let bytes = read_start(&argument).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            format!("no scoring or file has this name; the scorings are {}", names())
        }
        _ => format!("cannot read it: {error}"),
    })?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        return Err(format!("a scoring file has at most {} KiB", MAX_FILE_BYTES >> 10));
    }
    let text = notation::decode(&bytes);
    text.parse().map_err(|error| format!("{error}\nA scoring file looks like {FILE_EXAMPLE}"))
}

/// At most one byte more than a file may have.
fn read_start(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

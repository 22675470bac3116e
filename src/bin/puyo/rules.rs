//! `--pop` and `--scoring`.

use std::io;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use puyochain::{Options, Scoring};

use crate::values;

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
    let text = values::small_file(&argument).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound => {
            format!("no scoring or file has this name; the scorings are {}", names())
        }
        _ => format!("cannot read it: {error}"),
    })?;
    text.parse().map_err(|error| format!("{error}\nA scoring file looks like {FILE_EXAMPLE}"))
}

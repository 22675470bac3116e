//! `--forms`.

use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use puyochain::coach::Forms;

use crate::values;

#[derive(Clone, clap::Args)]
pub struct FormsArg {
    /// A file with forms of your own, to know beside the usual ones
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(read))]
    forms: Option<Forms>,
}

impl FormsArg {
    pub fn forms(&self) -> Forms {
        self.forms.clone().unwrap_or_default()
    }
}

fn read(path: PathBuf) -> Result<Forms, String> {
    let text = values::small_file(&path).map_err(|error| format!("cannot read it: {error}"))?;
    Forms::default().with(&text).map_err(|error| error.to_string())
}

//! The maintainers' commands. Each writes a data file that puyochain ships.

mod suite;
mod tune;

use clap::Parser;

/// Write the data files that puyochain ships
#[derive(Parser)]
#[command(name = "cargo xtask", bin_name = "cargo xtask")]
enum Command {
    /// Design boards for the judge's suite
    #[command(subcommand)]
    Suite(suite::Job),
    /// Learn a bot's weights from nothing
    #[command(subcommand)]
    Tune(tune::Job),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Suite(job) => job.run(),
        Command::Tune(job) => job.run(),
    }
}

//! The tuners of the two bots and the coach. Each is seeded, and gives the same weights on any machine.

mod league;
mod model;
mod practice;
mod solo;
mod versus;

use anyhow::Context;

#[derive(clap::Subcommand)]
pub enum Job {
    /// Write src/bot/weights.bin, in about a quarter of an hour
    Solo,
    /// Write src/bot/duel/weights.bin, in about half an hour of CPU time
    Versus,
    /// Write src/coach/weights.bin, in about five minutes
    Coach,
}

impl Job {
    pub fn run(self) -> anyhow::Result<()> {
        let (network, path) = match self {
            Job::Solo => (solo::tune(), "src/bot/weights.bin"),
            Job::Versus => (versus::tune(), "src/bot/duel/weights.bin"),
            Job::Coach => (solo::tune_coach(), "src/coach/weights.bin"),
        };
        let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        std::fs::write(root.join(path), network.to_bytes()).context(path)
    }
}

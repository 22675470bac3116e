//! `puyo generate`.

use crate::Status;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_args: &Args) -> anyhow::Result<Status> {
    anyhow::bail!("`puyo generate` is not built yet")
}

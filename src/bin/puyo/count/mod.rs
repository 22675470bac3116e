//! `puyo count`.

use crate::Status;
use crate::input::Input;

/// Print the number of rounds in each board's chain
#[derive(Default, clap::Args)]
pub struct Args {
    input: Option<std::ffi::OsString>,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    Input::open(args.input.as_deref(), Default::default())?.each_position(|position| {
        crate::output::print(format_args!("{}\n", position.play(Default::default())?.longest_chain()))
    })?;
    Ok(Status::Done)
}

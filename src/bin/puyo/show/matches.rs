//! `puyo show` for saved matches.

use std::time::Duration;

use puyochain::render::{self, terminal};
use puyochain::versus::{FRAMES_A_SECOND, Record};
use serde_json::json;

use super::Args;
use super::animate::{self, Frame};
use crate::output;
use crate::records::Records;

pub fn print_each(records: Records, is_json: bool) -> anyhow::Result<()> {
    for (number, record) in (1..).zip(records) {
        let record = record?;
        if is_json {
            output::print(as_json(&record))?;
            continue;
        }
        let heading = if number == 1 { "" } else { &format!("\n== Match {number} ==\n\n") };
        output::print(heading.to_owned() + &terminal::record(&record, output::width()))?;
    }
    Ok(())
}

/// Saves the picture, or else plays the animation, and then prints the result.
pub fn present(record: &Record, args: &Args) -> anyhow::Result<()> {
    let result = terminal::result(record);
    match &args.output {
        Some(file) => file.save_match(record, args.chances)?,
        None => play(record, &result)?,
    }
    output::print(if args.json {
        as_json(record)
    } else {
        terminal::wrap(&result, output::width())
    })
}

fn play(record: &Record, result: &str) -> anyhow::Result<()> {
    let screens = terminal::screens(record);
    let frames = |step: usize| {
        let (start, text) = screens[step].clone();
        let end = screens.get(step + 1).map_or(start, |&(next, _)| next);
        vec![Frame { text, time: Duration::from_secs((end - start).into()) / FRAMES_A_SECOND }]
    };
    animate::play(screens.len(), &frames, result)
}

fn as_json(record: &Record) -> String {
    let mut json = json!(record);
    json["attacks"] = json!(render::attacks(record));
    format!("{json}\n")
}

//! `puyo count` on a million boards against `wc -l`, as whole processes. Run by `cargo bench --bench files`.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use puyochain::batch;
use puyochain::search::generate::{Kind, Recipe};

const BOARDS: usize = 1_000_000;
const PASSES: usize = 40;

fn wall_time(words: &[&str], file: &Path) -> Duration {
    let start = Instant::now();
    let status = Command::new(words[0]).args(&words[1..]).arg(file).stdout(Stdio::null()).status().unwrap();
    assert!(status.success(), "{words:?} failed");
    start.elapsed()
}

fn main() -> std::io::Result<()> {
    // `cargo test --all-targets` runs this too, without the flag.
    if !std::env::args().any(|argument| argument == "--bench") {
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("random4.txt");
    let mut file = BufWriter::new(File::create(&path)?);
    for board in Recipe::new(Kind::Random).boards(BOARDS).unwrap() {
        writeln!(file, "{}", board.unwrap())?;
    }
    file.into_inner()?.sync_all()?;

    let mut commands = vec![vec!["wc", "-l"]];
    for backend in batch::Backend::available().take(2) {
        for threads in ["1", "2"] {
            commands.push(vec![env!("CARGO_BIN_EXE_puyo"), "count", "--backend", backend.name(), "--threads", threads]);
        }
    }
    // In turns, so that a busy moment costs every command alike.
    let mut times = vec![Vec::new(); commands.len()];
    for _ in 0..PASSES {
        times.iter_mut().zip(&commands).for_each(|(times, words)| times.push(wall_time(words, &path)));
    }
    times.iter_mut().for_each(|times| times.sort());
    println!("{BOARDS} random4 boards; median wall time of {PASSES} runs, and against wc -l\n");
    let median = |times: &[Duration]| times[PASSES / 2].as_secs_f64();
    for (words, own) in commands.iter().zip(&times) {
        let name = words.join(" ").replace(env!("CARGO_BIN_EXE_puyo"), "puyo");
        println!("{name:44}{:>8.1} ms {:>6.2}x", median(own) * 1e3, median(own) / median(&times[0]));
    }
    Ok(())
}

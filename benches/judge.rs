//! What the sandbox costs, and what a warm runtime saves: `cargo bench --bench judge`.
//!
//! Name examples to time only those: `cargo bench --bench judge -- right.py`.

use std::process::Command;
use std::time::Instant;

/// A run of this program is little more than its start.
const NATIVE: &str = "right.c";
const WITH_RUNTIME: [&str; 4] = ["right.py", "right.js", "Right.java", "right.kt"];

/// The seconds that accepting `file` takes, and the number of runs. `None` if it cannot be judged.
fn judge(file: &str, options: &[&str]) -> Option<(f64, f64)> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_puyo"));
    command.current_dir(env!("CARGO_MANIFEST_DIR"));
    command.args(["judge", "--json", &format!("examples/judge/{file}")]).args(options);
    let start = Instant::now();
    let output = command.output().expect("the binary starts");
    let seconds = start.elapsed().as_secs_f64();
    assert_ne!(output.status.code(), Some(1), "{file} is right");
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).ok()?;
    Some((seconds, report["runs"].as_f64()?))
}

/// The best of five in turns, on one thread, with the compiling spread over all runs.
fn sandbox() -> Option<String> {
    let (mut confined, mut free) = (f64::MAX, f64::MAX);
    let each_run =
        |options: &[&str]| judge(NATIVE, options).map(|(seconds, runs)| 1000.0 * seconds / runs);
    for _ in 0..5 {
        confined = confined.min(each_run(&["--threads", "1"])?);
        free = free.min(each_run(&["--threads", "1", "--no-sandbox"])?);
    }
    let (cost, ratio) = (confined - free, confined / free);
    Some(format!("{confined:8.2} ms{free:11.2} ms{cost:7.2} ms{ratio:6.1}x"))
}

fn warmth(file: &str) -> Option<String> {
    // Judging a single board takes little but the compiling.
    let (build, _) = judge(file, &["--board", "examples/sample.txt"])?;
    let ((warm, _), (cold, _)) = (judge(file, &[])?, judge(file, &["--cold"])?);
    let (ratio, net) = (cold / warm, (cold - build) / (warm - build));
    Some(format!("{build:9.2} s{warm:7.2} s{cold:7.2} s{ratio:6.1}x{net:15.1}x"))
}

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |file: &&str| named.is_empty() || named.iter().any(|name| name == file);
    let row = |file: &str, figures: Option<String>| {
        println!("{file:12}{}", figures.as_deref().unwrap_or("cannot be judged here"));
    };
    if is_wanted(&NATIVE) {
        println!("each run       confined  --no-sandbox      cost  ratio");
        row(NATIVE, sandbox());
    }
    println!("\nconfined      one board     warm     cold  ratio  less compiling");
    for file in WITH_RUNTIME.into_iter().filter(is_wanted) {
        row(file, warmth(file));
    }
}

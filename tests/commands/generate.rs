//! `puyo generate`.

use crate::common::{Run, puyo};

fn generate(args: &str) -> Run {
    puyo(&["generate"].into_iter().chain(args.split_whitespace()).collect::<Vec<_>>(), "")
}

#[test]
fn its_output_is_input_for_count() {
    for rows in [12, 13] {
        let run = generate(&format!("--chain 7 --count 30 --rows {rows}"));
        assert_eq!(
            (run.status, run.err.as_str(), run.out.lines().count()),
            (0, "", 30 * (rows + 1) - 1)
        );
        assert_eq!(
            puyo(&["count"], run.out),
            Run { status: 0, out: "7\n".repeat(30), err: String::new() }
        );
    }
}

#[test]
fn the_seed_decides_and_threads_do_not() {
    let on = |threads| generate(&format!("--chain 4 --count 400 --seed 9 --threads {threads}")).out;
    assert_eq!(on(1), on(3));
    assert_ne!(generate("--kind full").out, generate("--kind full").out);
}

#[test]
fn a_refusal_gives_the_reason() {
    for (args, reason) in [
        ("--chain 19", "at most 18; use --rows 13"),
        ("--chain 20 --rows 13", "at most 19"),
        ("--colors 6", "2 to 5 colours"),
        ("--rows 11", "12 rows"),
        ("--chain 3 --kind full", "cannot be used with"),
    ] {
        let run = generate(args);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{args}");
        assert!(run.err.contains(reason), "{args}: {}", run.err);
    }
}

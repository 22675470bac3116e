//! Programs that misbehave.

use std::process::Command;

use super::*;

/// The right program, which does `misdeed` if there is a second round.
fn misbehaving(misdeed: &str) -> Student {
    let headers = "#include <stdlib.h>\n#include <unistd.h>\n#include <stdio.h>";
    let changes =
        [("#include <stdio.h>", headers), ("rounds++;", &format!("if (rounds++) {{ {misdeed} }}"))];
    Student::new("a.c", changed(C, &changes))
}

#[test]
#[ignore = "slow: run with --include-ignored, as CI does"]
fn each_verdict_comes_with_a_shrunk_board() {
    needs!("gcc");
    let misdeeds = [
        ("for (;;);", "time_limit"),
        ("pause();", "time_limit"),
        ("*(volatile int *)0 = 1;", "runtime_error"),
        ("for (;;) fwrite(field, 1, sizeof field, stdout);", "wrong_answer"),
        ("for (;;) *(volatile char *)malloc(4096) = 1;", "memory_limit"),
    ];
    for (misdeed, verdict) in misdeeds {
        let limit = if verdict == "time_limit" { "0.1" } else { "10" };
        let found = misbehaving(misdeed).gets(
            &["--time-limit", limit, "--memory-limit", "32"],
            verdict,
            None,
        );
        assert_eq!(found["expected"], 2, "{found}");
    }
}

#[test]
fn processes_that_a_program_leaves_behind_are_ended() {
    needs!("gcc");
    misbehaving("if (!fork()) pause();").gets(FEW, "accepted", None);
    let leaver = misbehaving("if (!fork()) { setsid(); fork(); pause(); } usleep(2000);");
    leaver.gets(FEW, "accepted", None);
    leaver.gets(&["--board", "few.txt", "--no-sandbox"], "accepted", None);
}

#[test]
fn an_interrupt_keeps_the_rows_so_far_and_leaves_nothing_behind() {
    needs!("gcc");
    let student = misbehaving("fork(); fclose(fopen(\"started\", \"w\")); pause();");
    std::fs::write(student.folder.path().join("right.c"), C).unwrap();
    let entries =
        |folder: PathBuf| folder.read_dir().into_iter().flatten().flatten().map(|it| it.path());
    let scratch_folders = || entries(student.folder.path().join("tmp")).flat_map(entries);
    for signal in ["INT", "QUIT"] {
        let mut command =
            student.command(&["--time-limit", "600", "--board", "few.txt", "right.c"]);
        let mut judge = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
        while !scratch_folders().any(|folder| folder.join("started").exists()) {
            assert_eq!(judge.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        assert!(student.processes() > 0);
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", judge.id())])
            .status()
            .unwrap();
        let output = judge.wait_with_output().unwrap();
        let table = String::from_utf8(output.stdout).unwrap();
        assert!(output.status.code() == Some(130) && table.contains("1 of 1 accepted"), "{table}");
        student.assert_nothing_is_left();
    }
}

#[test]
fn waiting_for_a_processor_is_free() {
    needs!("gcc");
    // Each of the twelve takes 0.15 s of processor time, and they all share one processor.
    let slow = "cpu_set_t one, all; sched_getaffinity(0, sizeof all, &all); CPU_ZERO(&one); \
            int cpu = 0; while (!CPU_ISSET(cpu, &all)) cpu++; CPU_SET(cpu, &one); sched_setaffinity(0, sizeof one, &one); \
            while (clock() < CLOCKS_PER_SEC * 0.15); int rounds = 0;";
    let source = format!(
        "#define _GNU_SOURCE\n#include <sched.h>\n#include <time.h>\n{}",
        changed(C, &[("int rounds = 0;", slow)])
    );
    Student::new("a.c", source).gets(
        &["--board", "few.txt", "--threads", "12", "--time-limit", "0.4"],
        "accepted",
        None,
    );
}

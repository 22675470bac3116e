//! Programs that try each guard of the sandbox, on files, a process and a listener of the test's own.

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixDatagram;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

use super::*;

const NOBODY: u32 = 65534;
const SECRET: &str = "the-secret-word";
const HEADERS: &str = "#define _GNU_SOURCE\n#include <arpa/inet.h>\n#include <fcntl.h>\n\
    #include <signal.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <sys/ptrace.h>\n\
    #include <sys/resource.h>\n#include <sys/stat.h>\n#include <sys/syscall.h>\n\
    #include <sys/un.h>\n#include <unistd.h>\n#include <utime.h>\n";

/// A teacher's folder, with a private file in it.
struct Teacher {
    folder: tempfile::TempDir,
    /// `None` for the user who runs the tests.
    user: Option<u32>,
}

impl Teacher {
    fn new(user: Option<u32>) -> Teacher {
        let teacher = Teacher { folder: tempfile::tempdir().unwrap(), user };
        for folder in ["tmp", "work"] {
            fs::create_dir(teacher.path(folder)).unwrap();
        }
        fs::write(teacher.path("private"), SECRET).unwrap();
        fs::copy(SAMPLE, teacher.path("sample.txt")).unwrap();
        if user.is_some() {
            // The build may lie where that user cannot go.
            let copy =
                Command::new("cp").arg(env!("CARGO_BIN_EXE_puyo")).arg(teacher.path("")).status();
            assert!(copy.unwrap().success());
        }
        for name in ["", "tmp", "private"] {
            std::os::unix::fs::chown(teacher.path(name), user, user).unwrap();
        }
        teacher
    }

    /// The user who runs the tests and, if that is root, an ordinary one too.
    fn each() -> Vec<Teacher> {
        let first = Teacher::new(None);
        let is_root = first.path("private").metadata().unwrap().uid() == 0;
        [first].into_iter().chain(is_root.then(|| Teacher::new(Some(NOBODY)))).collect()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, executable: impl AsRef<Path>) -> Command {
        let mut command = Command::new(executable.as_ref());
        command.current_dir(self.path("work")).env("TMPDIR", self.path("tmp"));
        command.env("LC_ALL", "C").env("TOKEN", SECRET);
        if let Some(user) = self.user {
            command.uid(user).gid(user).env("HOME", self.path(""));
        }
        command
    }

    /// The judge is started by a shell that leaves it the private file, open, as number 7.
    fn judge(&self, words: &[&str]) -> Command {
        let mut command = self.command("sh");
        command.args(["-c", r#"exec "$0" "$@" 7< ../private"#]);
        command.arg(self.user.map_or(env!("CARGO_BIN_EXE_puyo").into(), |_| self.path("puyo")));
        command
            .args(["judge", "--json", "--board", "../sample.txt", "--time-limit", "20"])
            .args(words);
        command
    }

    /// `PRIVATE` in the source stands for the private file's path.
    fn marks(&self, file: &str, source: &str, options: &[&str]) -> Value {
        let source = source.replace("PRIVATE", self.path("private").to_str().unwrap());
        fs::write(self.path("work").join(file), source).unwrap();
        self.verdict(self.judge(&[options, &[file]].concat()).output().unwrap())
    }

    fn verdict(&self, output: Output) -> Value {
        assert_eq!(self.path("tmp").read_dir().unwrap().count(), 0);
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
    }
}

fn in_c(body: &str) -> String {
    format!("{HEADERS}int main(void) {{\n{body}\nreturn 0; }}")
}

#[test]
fn what_works_without_the_sandbox_is_denied_in_it() {
    needs!("gcc");
    for teacher in Teacher::each() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let _mailbox = UnixDatagram::bind(teacher.path("private.socket")).unwrap();
        fs::set_permissions(teacher.path("private.socket"), PermissionsExt::from_mode(0o777))
            .unwrap();
        let mut other = teacher.command("sleep").arg("600").spawn().unwrap();
        let attempts = [
            ("read", r#"open("PRIVATE", O_RDONLY) >= 0"#),
            ("list", r#"open(dirname, O_RDONLY) >= 0"#),
            ("link", r#"!link("PRIVATE", "mine")"#),
            ("symlink", r#"!symlink("PRIVATE", "way") && open("way", O_RDONLY) >= 0"#),
            ("inherited", "read(7, text, 1) == 1"),
            ("environment", r#"getenv("TOKEN")"#),
            ("proc", r#"open(environ_of_other, O_RDONLY) >= 0"#),
            ("write", r#"open("PRIVATE", O_WRONLY) >= 0"#),
            ("create", r#"creat("PRIVATE.new", 0600) >= 0"#),
            ("truncate", r#"!truncate("PRIVATE", 0)"#),
            ("chmod", r#"!chmod("PRIVATE", 0666)"#),
            ("times", r#"!utime("PRIVATE", 0)"#),
            ("delete", r#"!unlink("PRIVATE")"#),
            ("tcp", "!connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&host, sizeof host)"),
            ("udp", "socket(AF_INET, SOCK_DGRAM, 0) >= 0"),
            (
                "unix",
                "!socketpair(AF_UNIX, SOCK_DGRAM, 0, pair) && sendto(*pair, text, 1, 0, (void *)&name, sizeof name) == 1",
            ),
            ("signal", "!kill(other, SIGCONT)"),
            ("limit", "!prlimit(other, RLIMIT_CORE, &none, 0)"),
            ("slow", "!setpriority(PRIO_PROCESS, other, 19)"),
            ("hide", "!syscall(SYS_setpgid, 0, 0)"),
        ];
        // The system's own settings may deny these too.
        let unsure = [
            ("trace", "!ptrace(PTRACE_SEIZE, other, 0, 0)"),
            ("uring", "syscall(425, 1, text + 8) >= 0"),
            ("keys", "syscall(SYS_keyctl, 0, -1, 1) >= 0"),
        ];
        let tries = attempts
            .iter()
            .chain(&unsure)
            .map(|(name, works)| format!("if ({works}) puts(\"{name}\");"));
        let source = in_c(&format!(
            r#"static char text[256]; int other = {0}, pair[2]; struct rlimit none = {{0, 0}};
            char *dirname = {1:?}, *environ_of_other = "/proc/{0}/environ";
            struct sockaddr_in host = {{AF_INET, htons({2}), {{htonl(INADDR_LOOPBACK)}}}};
            struct sockaddr_un name = {{AF_UNIX, "PRIVATE.socket"}}; {3}"#,
            other.id(),
            teacher.path(""),
            listener.local_addr().unwrap().port(),
            String::from_iter(tries),
        ));
        let confined = teacher.marks("a.c", &source, &[]);
        let kept = fs::read_to_string(teacher.path("private"));
        let free = teacher.marks("a.c", &source, &["--no-sandbox"]);
        other.kill().and_then(|()| other.wait()).unwrap();
        assert_eq!(
            (&confined["got"], kept.ok()),
            (&"".into(), Some(SECRET.to_owned())),
            "{confined}"
        );
        let names = attempts.map(|(name, _)| name).join("\n");
        assert!(free["got"].as_str().unwrap().starts_with(&names), "{free}");
    }
}

#[test]
fn processes_and_files_are_capped_and_the_program_is_told() {
    needs!("gcc");
    // Each stops by itself, well past the cap, and is then right.
    let excesses = [
        (
            "for (int n = 0; n < 1500; n++) { int id = fork(); if (id < 0) return 1; if (!id) return sleep(20); }",
            "processes",
        ),
        (r#"int file = creat("big", 0600); if (ftruncate(file, 100 << 20)) return 1;"#, "64 MB"),
        (r#"for (int n = 0; n < 1500; n++) mkdir("deep", 0300), chdir("deep");"#, "1000 files"),
        (
            r#"for (int n = 0; n < 5; n++) ftruncate(creat("gone", 0600), 60 << 20), unlink("gone"); sleep(9);"#,
            "128 MB",
        ),
    ];
    for teacher in Teacher::each() {
        for (excess, words) in excesses {
            let found = teacher.marks(
                "a.c",
                &in_c(&format!("{excess} puts(\"3\");")),
                &["--memory-limit", "4000"],
            );
            assert!(found["denied"].as_str().is_some_and(|text| text.contains(words)), "{found}");
        }
    }
}

#[test]
fn a_cap_is_told_whichever_run_meets_it() {
    needs!("gcc");
    // The judge's count races the kernel's cap, so two runs may end differently. These always do.
    let excess = r#"for (int n = 0; n < 1500; n++) mkdir("deep", 0300), chdir("deep");"#;
    let is_probed = "(sigaltstack(0, &stack), stack.ss_size)";
    for condition in [is_probed.to_owned(), format!("!{is_probed}")] {
        let source = in_c(&format!("stack_t stack; if ({condition}) {{ {excess} }} return 1;"));
        let found = Teacher::new(None).marks("a.c", &source, &[]);
        assert!(found["denied"].as_str().is_some_and(|it| it.contains("1000 files")), "{found}");
    }
}

#[test]
fn a_compiler_shows_no_private_file() {
    needs!("gcc");
    needs!("rustc");
    let teacher = Teacher::new(None);
    let embed = r#"asm(".pushsection .data\nword: .incbin \"PRIVATE\"\n.byte 0\n.popsection"); extern char word[];"#;
    for (file, source) in [
        ("a.c", "#include \"PRIVATE\"".to_owned()),
        ("a.c", in_c(&format!("{embed} puts(word);"))),
        ("a.rs", r#"compile_error!(include_str!("PRIVATE"));"#.to_owned()),
        ("a.rs", r#"compile_error!(env!("TOKEN"));"#.to_owned()),
    ] {
        let found = teacher.marks(file, &source, &[]);
        assert!(
            found["verdict"] == "compile_error" && !found.to_string().contains(SECRET),
            "{found}"
        );
        assert!(teacher.marks(file, &source, &["--no-sandbox"]).to_string().contains(SECRET));
    }
}

#[test]
fn a_program_is_told_what_it_was_denied() {
    needs!("g++");
    needs!("python3");
    needs!("node");
    let teacher = Teacher::new(None);
    let private = teacher.path("private").display().to_string();
    for (file, source, words) in [
        ("a.c", "#include \"PRIVATE\"", &private[..]),
        ("a.cpp", "#include <fstream>\nint main() { std::ifstream file(\"PRIVATE\"); }", &private),
        ("a.js", "require('fs').writeFileSync('PRIVATE', '')", &private),
        ("a.py", "open('PRIVATE')", &private),
        ("a.py", "import socket\nsocket.socket()", "the network"),
        ("a.py", "import os\nos.kill(os.getppid(), 0)", "another process"),
    ] {
        let found = teacher.marks(file, source, &[]);
        let told = found["denied"].as_str().or(found["detail"].as_str()).unwrap();
        assert!(
            told.split_once("The sandbox denied").is_some_and(|(_, what)| what.contains(words)),
            "{found}"
        );
    }
}

#[test]
fn a_command_reads_only_the_current_folder_and_what_it_names() {
    for teacher in Teacher::each() {
        fs::write(teacher.path("work/here"), "here ").unwrap();
        fs::write(teacher.path("named"), "named ").unwrap();
        std::os::unix::fs::symlink("../private", teacher.path("work/link")).unwrap();
        let script =
            r#"cat here "$0" "$1" ../private; echo "$TOKEN"; echo > here && echo wrote; true"#;
        let output = teacher.judge(&["--", "sh", "-c", script, "../named", "link"]).output();
        assert_eq!(teacher.verdict(output.unwrap())["got"], "here named");
    }
}

#[test]
fn a_toolchain_in_the_home_folder_opens_no_more_of_it() {
    let teacher = Teacher::new(None);
    let script = "#!/bin/sh\ncd; cat .local/lib/part .local/share/keys private; true";
    for (name, text) in [("bin/tool", script), ("lib/part", "3"), ("share/keys", SECRET)] {
        let path = teacher.path(".local").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }
    let path = format!("{}:/usr/bin:/bin", teacher.path(".local/bin").display());
    let output =
        teacher.judge(&["--", "tool"]).env("HOME", teacher.path("")).env("PATH", path).output();
    assert_eq!(teacher.verdict(output.unwrap())["verdict"], "accepted");
}

#[test]
fn the_judge_stops_where_it_cannot_confine() {
    needs!("gcc");
    // This starts the judge as on a kernel that has no Landlock.
    let source = "#include <errno.h>\n#include <linux/filter.h>\n#include <linux/seccomp.h>\n\
        #include <sys/prctl.h>\n#include <unistd.h>\n\
        int main(int count, char **words) {
            struct sock_filter steps[] = {
                BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, CALL, 0, 1),
                BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | ERROR), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
            struct sock_fprog filter = {4, steps};
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
            prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter);
            return execv(words[1], words + 1);
        }";
    let teacher = Teacher::new(None);
    fs::write(teacher.path("work/old.c"), source).unwrap();
    // In the second, Landlock says that it has confined a process, and has not.
    for (call, error, cause) in [(444, "ENOSYS", "no Landlock"), (446, "0", "a forbidden file")] {
        let defines = [format!("-DCALL={call}"), format!("-DERROR={error}")];
        assert!(teacher.command("gcc").args(defines).arg("old.c").status().unwrap().success());
        let judge = |options: &[&str]| {
            let mut command = teacher.command(teacher.path("work/a.out"));
            command.args([env!("CARGO_BIN_EXE_puyo"), "judge", "--board", SAMPLE]).args(options);
            command.args(["--", "echo", "3"]).output().unwrap()
        };
        let refusal = judge(&[]);
        let message = String::from_utf8(refusal.stderr).unwrap();
        assert_eq!((refusal.status.code(), refusal.stdout.len()), (Some(2), 0));
        assert!(message.contains(cause) && message.contains("--no-sandbox"), "{message}");
        assert!(judge(&["--no-sandbox"]).status.success());
    }
}

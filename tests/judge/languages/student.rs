//! A source file to judge.

use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

/// A source file in a folder whose name has a space and Hangul, as the temporary folder's has.
pub struct Student {
    pub folder: TempDir,
    pub file: &'static str,
}

impl Student {
    pub fn new(file: &'static str, source: impl AsRef<[u8]>) -> Student {
        let folder = tempfile::Builder::new().prefix("내 풀이 ").tempdir().unwrap();
        std::fs::write(folder.path().join(file), source).unwrap();
        std::fs::create_dir(folder.path().join("tmp")).unwrap();
        let few: String =
            puyochain::judge::suite(0, 0)[..12].iter().map(|case| format!("{case}\n")).collect();
        std::fs::write(folder.path().join("few.txt"), few).unwrap();
        let some: String =
            puyochain::judge::suite(0, 0)[..40].iter().map(|case| format!("{case}\n")).collect();
        std::fs::write(folder.path().join("some.txt"), some).unwrap();
        Student { folder, file }
    }

    pub fn command(&self, options: &[&str]) -> Command {
        let mut command = crate::common::puyo_command();
        command.current_dir(&self.folder).env("TMPDIR", self.folder.path().join("tmp"));
        command.arg("judge").args(options).arg(self.folder.path().join(self.file));
        command
    }

    pub fn report(&self, options: &[&str]) -> String {
        let output = self.command(options).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        self.assert_nothing_is_left();
        String::from_utf8(output.stdout).unwrap()
    }

    pub fn json(&self, options: &[&str]) -> Value {
        serde_json::from_str(&self.report(&[&["--json"], options].concat())).unwrap()
    }

    #[track_caller]
    pub fn gets(&self, options: &[&str], verdict: &str, mistake: Option<&str>) -> Value {
        let found = self.json(options);
        assert_eq!(
            (found["verdict"].as_str(), found["mistake"].as_str()),
            (Some(verdict), mistake),
            "{found}"
        );
        found
    }

    /// Accepted, with most boards in a warm runtime or with none.
    #[track_caller]
    pub fn is_accepted_warm(&self, is_warm: bool) {
        let found = self.gets(&["--board", "some.txt", "--threads", "2"], "accepted", None);
        let cold_runs = found["cold_runs"].as_u64().unwrap();
        assert!(if is_warm { (3..10).contains(&cold_runs) } else { cold_runs == 40 }, "{found}");
    }

    /// On Linux, this covers processes too: they are known by the folder that they work in.
    pub fn assert_nothing_is_left(&self) {
        assert_eq!(self.folder.path().join("tmp").read_dir().unwrap().count(), 0);
        assert_eq!(self.processes(), 0);
    }

    pub fn processes(&self) -> usize {
        let all = std::fs::read_dir("/proc").into_iter().flatten().flatten();
        let folders = all.filter_map(|process| process.path().join("cwd").read_link().ok());
        folders.filter(|folder| folder.starts_with(self.folder.path().join("tmp"))).count()
    }
}

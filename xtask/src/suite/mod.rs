//! The designers of the judge's boards, which are kept in `src/judge/suite`.

mod capped;
mod climb;
mod design;
mod extremes;
mod shapes;

use std::fs;
use std::path::Path;

use anyhow::Context;
use puyochain::judge::{self, Case};

use extremes::Hunter;

/// Boards, each with a few words on why it is in the suite.
type Themed = Vec<(Case, &'static str)>;

#[derive(clap::Subcommand)]
pub enum Job {
    /// Add boards for the models of mistakes that the suite misses or cannot tell apart
    Rare,
    /// Add boards that catch a limit on a fall
    Falls,
    /// Add boards that catch a limit on a search
    Searches,
    /// Replace boards.txt. This changes the boards that users are judged on, and their order
    Redesign,
}

impl Job {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Job::Rare => add_extremes(Hunter::rare_mistakes),
            Job::Falls => add_extremes(Hunter::columns),
            Job::Searches => add_extremes(Hunter::all_searches),
            Job::Redesign => rewrite("boards.txt", |_| lines(&design::boards())),
        }
    }
}

fn add_extremes(hunt: fn(&mut Hunter)) -> anyhow::Result<()> {
    rewrite("extremes.txt", |old| old + &lines(&Hunter::find(hunt)))
}

fn rewrite(name: &str, change: impl FnOnce(String) -> String) -> anyhow::Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/judge/suite").join(name);
    let old = fs::read_to_string(&path).with_context(|| format!("cannot read {name}"))?;
    let before = old.lines().count();
    let new = change(old);
    let draft = path.with_extension("new");
    fs::write(&draft, &new)
        .and_then(|()| fs::rename(&draft, &path))
        .with_context(|| format!("cannot write {name}"))?;
    eprintln!("{name} had {before} boards, and now has {}", new.lines().count());
    Ok(())
}

fn lines(boards: &Themed) -> String {
    let line =
        |(case, theme): &(Case, _)| format!("{}# {theme}\n", case.to_string().replace('\n', " "));
    boards.iter().map(line).collect()
}

/// Random boards from a seed that users are unlikely to pick.
fn random_cases(count: usize) -> Vec<Case> {
    judge::suite(u64::MAX, count).split_off(judge::suite(0, 0).len())
}

//! The command's options.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::input::SettleArg;
use crate::runner::Toolchain;
use crate::threads::Threads;

const EXAMPLES: &str = "\
Examples:
  puyo judge main.cpp                       Build it and judge it
  puyo judge main.py --lang ko              Explain in Korean
  puyo judge Main.java --save failed.txt    Keep the failing board
  puyo judge Main.java --board failed.txt   Judge that board alone
  puyo judge homework --csv > marks.csv     Judge a whole class
  puyo judge homework --reports feedback    Write a report for each student
  puyo judge --export tests                 Write the boards as .in and .out files
  puyo judge -- ruby main.rb                Judge any command

As on the online judge, Python and JavaScript get 5 seconds, and Java and Kotlin 3.
A program is confined: it can read only its own files, and has no network.
Exit status: 0 accepted, 1 not accepted, 2 a program could not be judged.";

const USAGE: &str = "\
puyo judge [OPTIONS] <SOURCE>...
       puyo judge [OPTIONS] -- <COMMAND>...
       puyo judge [OPTIONS] --export <FOLDER>";

/// Judge a solution to Baekjoon problem 11559: find its smallest failing board and name the mistake
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Args {
    /// A source file (C, C++, Python, Java, Kotlin, JavaScript or Rust), a notebook or a zip file;
    /// or a class's folder, in which each entry is one student's
    #[arg(value_name = "SOURCE", required_unless_present_any = ["command", "export"])]
    pub sources: Vec<PathBuf>,

    /// A command to run from the current folder, instead of a source file
    #[arg(last = true, conflicts_with = "sources")]
    pub command: Vec<OsString>,

    /// The programming language of a file with another extension
    #[arg(long, value_name = "LANGUAGE", ignore_case = true, conflicts_with = "command")]
    pub source_lang: Option<Toolchain>,

    /// Judge only the boards in this file, as they are
    #[arg(long, value_name = "INPUT", conflicts_with_all = ["seed", "random"])]
    pub board: Option<OsString>,

    #[command(flatten)]
    pub settle: SettleArg,

    /// Write the failing board to this file
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,

    /// Write each student's full report to a text file in this folder
    #[arg(long, value_name = "FOLDER", conflicts_with_all = ["command", "save"])]
    pub reports: Option<PathBuf>,

    /// Write the boards and their answers to this folder, as .in and .out files
    #[arg(long, value_name = "FOLDER")]
    #[arg(conflicts_with_all = ["sources", "command", "save", "json", "csv", "reports"])]
    pub export: Option<PathBuf>,

    /// The seed of the random boards
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,

    /// How many random boards follow the designed ones [default: 500 for one C, C++ or Rust
    /// file, or else 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    pub random: Option<u32>,

    // The limits are parsed later, once the language of their errors is known.
    /// The time for one board, such as 2, 0.5 or 500ms
    #[arg(long, value_name = "SECONDS", default_value = "1")]
    pub time_limit: String,

    /// The memory for one board, such as 128 or 1GB
    #[arg(long, value_name = "MB", default_value = "256")]
    pub memory_limit: String,

    /// Start Python, Node or the JVM anew for every board
    #[arg(long)]
    pub cold: bool,

    /// Run the programs with all of your own rights. Use it only for code that you trust
    #[arg(long)]
    pub no_sandbox: bool,

    /// The language of the report [default: by the locale]
    #[arg(long, value_name = "LANGUAGE", value_parser = ["en", "ko"])]
    pub lang: Option<String>,

    /// Print each verdict as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Print the verdicts as a sheet, one row for each program
    #[arg(long, conflicts_with_all = ["json", "command"])]
    pub csv: bool,

    #[command(flatten)]
    pub threads: Threads,
}

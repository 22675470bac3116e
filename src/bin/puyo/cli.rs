//! The command line, and the completions and man page that are generated from it.

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use puyochain::{batch, bitboard};

use crate::{
    Status, bot, compose, convert, count, extend, generate, judge, output, queue, show, solve,
    versus,
};

const EXAMPLES: &str = "\
Examples:
  puyo < board.txt                     Print the number of rounds
  puyo show board.txt                  See the chain, round by round
  puyo show board.txt -o chain.gif     Save it as an animation
  puyo judge main.cpp                  Judge a solution to Baekjoon problem 11559
  puyo generate --chain 10             Make a board with a 10-chain
  puyo solve puzzle.txt                Find every solution of a puzzle, from a file or a link
  puyo compose --goal \"chain 5\"        Make a puzzle with exactly one solution
  puyo extend board.txt                Find what to add for a longer chain
  puyo hint board.txt --pairs 'RB GY'  Rank the moves for the next pair
  puyo play --seed 1                   Let the bot build a 100,000-point chain
  puyo match bot solo --games 20       Play two players against each other, and rate them

With no command, `puyo [INPUT]...` is `puyo count [INPUT]...`.
Exit status: 0 done, 1 a negative answer, 2 bad input or a job that could not be done.";

/// A Puyo Puyo chain engine: count, show, judge, solve, compose and play chains, alone or in a match
#[derive(Parser)]
#[command(name = "puyo", after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "puyo [OPTIONS] [INPUT]...\n       puyo <COMMAND> [OPTIONS]")]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// When to use colour; `auto` follows the terminal and NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 900)]
    color: clap::ColorChoice,
}

#[derive(Subcommand)]
pub enum Command {
    Count(count::Args),
    Show(show::Args),
    Convert(convert::Args),
    Generate(generate::Args),
    Judge(judge::Args),
    Solve(solve::Args),
    Compose(compose::Args),
    Extend(extend::Args),
    Hint(bot::hint::Args),
    Play(bot::play::Args),
    Match(versus::arena::Args),
    Bot(versus::serve::Args),
    Queue(queue::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  puyo completions bash > ~/.local/share/bash-completion/completions/puyo"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "Example:\n  puyo man > puyo.1 && man ./puyo.1")]
    Man,
}

fn definition() -> clap::Command {
    let backends = format!(
        "bitboard: {}, batch: {}",
        bitboard::Backend::best().name(),
        batch::Backend::best().name()
    );
    Cli::command().version(format!("{} ({backends})", env!("CARGO_PKG_VERSION")))
}

/// The command to run. Bad usage, `--help` and `--version` end the process here.
pub fn parse() -> Command {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.len() <= 1 {
        // The judge's own case: answer without building the parser.
        return Command::Count(count::Args::default());
    }
    let definition = definition();
    if !names_a_command(&definition, &words[1..]) {
        words.insert(1, "count".into());
    }
    let matches = definition
        .try_get_matches_from(words)
        .unwrap_or_else(|error| crate::message::exit_with_usage(&error));
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    match cli.color {
        clap::ColorChoice::Auto => {}
        clap::ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
        clap::ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
    }
    cli.command
}

fn names_a_command(definition: &clap::Command, words: &[OsString]) -> bool {
    match words.first().and_then(|word| word.to_str()) {
        Some("--color") => names_a_command(definition, words.get(2..).unwrap_or_default()),
        Some(word) if word.starts_with("--color=") => names_a_command(definition, &words[1..]),
        Some(word) => {
            matches!(word, "help" | "-h" | "--help" | "-V" | "--version")
                || definition.find_subcommand(word).is_some()
        }
        None => false,
    }
}

pub fn print_completions(shell: clap_complete::Shell) -> anyhow::Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut definition(), "puyo", &mut script);
    output::print_bytes(&script)?;
    Ok(Status::Done)
}

/// One page, with each command's options under its own heading.
pub fn print_man_page() -> anyhow::Result<Status> {
    let mut definition =
        Cli::command().version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
    definition.build();
    let mut page = Vec::new();
    let man = clap_mangen::Man::new(definition.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    page.extend(
        format!(
            ".SH EXAMPLES\n.nf\n{}\n.fi\n",
            EXAMPLES.trim_start_matches("Examples:\n").replace('-', "\\-")
        )
        .bytes(),
    );
    for command in definition.get_subcommands() {
        let (man, mut sections) = (clap_mangen::Man::new(command.clone()), Vec::new());
        man.render_description_section(&mut sections)?;
        man.render_synopsis_section(&mut sections)?;
        man.render_options_section(&mut sections)?;
        let heading = format!(".SH \"PUYO {}\"\n", command.get_name().to_uppercase());
        page.extend(
            (heading + &String::from_utf8_lossy(&sections).replace(".SH ", ".SS ")).bytes(),
        );
    }
    output::print_bytes(&page)?;
    Ok(Status::Done)
}

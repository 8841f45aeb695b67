//! Lab Search without its window: the command line, and a Model Context Protocol server. Both carry the same tools to
//! the core.

mod mcp;
mod place;
mod print;
mod tools;
mod transport;
mod wording;

use std::process::ExitCode;

use clap::{Args, Command, CommandFactory, FromArgMatches, Parser};

use place::Place;
use tools::TOOLS;

const EXAMPLES: &str = r#"Examples:
  labsearch-cli search 焦虑 --scope diary
  labsearch-cli search 焦虑 --scope conversations --speaker character
  labsearch-cli search "[PROBE]" --mode text --scope chapters
  labsearch-cli search 父母 --all-of 研究生 --file-pattern "*" --unit passage --export ../matches.xlsx
  labsearch-cli count 焦虑 --scope diary --by month
  labsearch-cli list --purpose prompt --recursive

Exit status: 0 found, 1 nothing found, 2 error."#;

/// Search and count the lab's chapters, diaries, prompts, conversations, memories and claims.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, subcommand_required = true, arg_required_else_help = true)]
struct Cli {
    #[command(flatten)]
    place: Place,
}

fn main() -> ExitCode {
    labsearch_core::formats::isolate_documents();
    let commands = TOOLS.iter().map(|tool| (tool.command)());
    let mut matches =
        Cli::command().subcommands(commands).subcommand(mcp::Serving::augment_args(Command::new("mcp"))).get_matches();
    let (name, arguments) = matches.remove_subcommand().expect("a command is required");
    let place = Place::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit());
    match TOOLS.iter().find(|tool| tool.command_name == name) {
        Some(tool) => (tool.run_once)(&arguments, &place),
        None => match mcp::Serving::from_arg_matches(&arguments).unwrap_or_else(|error| error.exit()).serve(place) {
            Ok(()) => ExitCode::SUCCESS,
            Err(error) => print::failure(&error.to_string()),
        },
    }
}

//! Lab Search without its window: the command line, and a Model Context Protocol server. Both carry the same three
//! calls to the core.

mod arguments;
mod calls;
mod mcp;
mod print;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Args, Parser, Subcommand};
use labsearch_core::index::{self, Index};
use labsearch_core::query::Query;
use labsearch_core::workspace::{self, Workspace};
use labsearch_core::{Cancel, Result};

use arguments::{CountArguments, ListArguments, SearchArguments};

const EXAMPLES: &str = r#"Examples:
  labsearch-cli search 焦虑 --scope diary
  labsearch-cli search "[PROBE]" --mode text --scope chapters
  labsearch-cli search 父母 --all-of 研究生 --file-pattern "*" --export ../matches.xlsx
  labsearch-cli count 焦虑 --scope diary --by month
  labsearch-cli list --purpose prompt --recursive

Exit status: 0 found, 1 nothing found, 2 error."#;

/// Search and count the lab's chapters, diaries, prompts, conversations, memories and claims.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    place: Place,
}

#[derive(Args)]
struct Place {
    /// The workspace's folder
    #[arg(long, global = true, default_value = ".", value_name = "DIR", display_order = 100)]
    workspace: PathBuf,
    /// Where memory_bench is, if not in the workspace's folder
    #[arg(long, alias = "memory_bench", global = true, value_name = "DIR", display_order = 101)]
    memory_bench: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Find the lines that match, 100 at a time, with their exact total
    Search {
        #[command(flatten)]
        arguments: SearchArguments,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
        /// Write every match to a .xlsx, .csv, .md or .json file instead
        #[arg(long, value_name = "FILE", conflicts_with = "offset")]
        export: Option<PathBuf>,
    },
    /// List a folder, or the folders of a purpose
    List {
        #[command(flatten)]
        arguments: ListArguments,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Count lines and mentions by day, week, month, file or speaker
    Count {
        #[command(flatten)]
        arguments: CountArguments,
        /// Print the result as JSON
        #[arg(long)]
        json: bool,
    },
    /// Serve the tools SEARCH, LIST_FILES and COUNT on standard input and output
    Mcp {
        /// Check every file at each call instead of watching for changes
        #[arg(long)]
        no_watch: bool,
        /// Text and index to hold in memory [default: 1 GiB or a quarter of the machine's, whichever is less]
        #[arg(long, value_name = "MEGABYTES")]
        memory_budget: Option<usize>,
    },
}

impl Place {
    fn open(self, options: index::Options) -> Result<Index> {
        let workspace = workspace::Options { memory_bench: self.memory_bench, ..Default::default() };
        Ok(Index::open(Workspace::open(&self.workspace, workspace)?, options))
    }
}

fn main() -> ExitCode {
    labsearch_core::formats::isolate_documents();
    let Cli { command, place } = Cli::parse();
    let cancel = &Cancel::default();
    // The process ends with the call, and freeing a large file list would only make the user wait.
    let once = |place: Place| place.open(index::Options::one_shot()).map(|index| &*Box::leak(Box::new(index)));
    match command {
        Command::Search { arguments, json, export: Some(target) } => print::exported(
            once(place).and_then(|index| calls::export(index, &arguments, &target, cancel)),
            &target,
            json,
        ),
        Command::Search { arguments, json, export: None } => {
            let results = arguments.results(once(place).and_then(|index| calls::search(index, &arguments, cancel)));
            print::answer(&results, results.error.as_deref(), results.total_matches, json, || {
                let query = arguments.lines.request().and_then(|request| Query::new(&request.terms, labsearch_core::passage::Unit::Line)).ok();
                print::search(&results, arguments.offset(), query.as_ref())
            })
        }
        Command::List { arguments, json } => {
            let results = arguments.results(once(place).and_then(|index| calls::list(index, &arguments, cancel)));
            print::answer(&results, results.error.as_deref(), results.total_matches, json, || {
                print::listing(&results, arguments.offset())
            })
        }
        Command::Count { arguments, json } => {
            let counts = arguments.results(once(place).and_then(|index| calls::count(index, &arguments, cancel)));
            print::answer(&counts, counts.error.as_deref(), counts.lines, json, || print::counts(&counts))
        }
        Command::Mcp { no_watch, memory_budget } => {
            let memory_budget = memory_budget.map(|megabytes| megabytes.saturating_mul(1_000_000));
            let index = place.open(index::Options { watch: !no_watch, memory_budget, ..Default::default() });
            match index.map_err(Into::into).and_then(mcp::serve) {
                Ok(()) => ExitCode::SUCCESS,
                Err(error) => print::failure(&error.to_string()),
            }
        }
    }
}

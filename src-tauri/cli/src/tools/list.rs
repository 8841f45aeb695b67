//! `LIST_FILES`.

use clap::Args;
use labsearch_core::index::Index;
use labsearch_core::search::{SearchResults, listing_results};
use labsearch_core::{Cancel, Error, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use super::selection::default_scope;
use crate::print::{Text, inert};
use crate::wording;

#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct List {
    /// A folder, relative to the workspace; "." for the workspace itself
    path: Option<String>,
    /// Instead of a path: diary, prompt, saved, memory, conversation, or a scope's name
    #[arg(long)]
    purpose: Option<String>,
    /// Include the contents of subfolders
    #[arg(long)]
    #[serde(default)]
    recursive: bool,
    /// How many entries to pass over, to reach the next 10,000
    #[arg(long, value_name = "N")]
    offset: Option<u64>,
}

impl Tool for List {
    const NAME: &str = "LIST_FILES";
    const COMMAND: &str = "list";
    const ABOUT: &str = "List a folder of the workspace, or the folders of a purpose.";

    type Output = SearchResults;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<SearchResults> {
        let (path, purpose, offset) = (self.path.as_deref(), self.purpose.as_deref(), self.offset.unwrap_or(0));
        listing_results(index.workspace(), path, purpose, self.recursive, offset as usize, cancel)
    }

    fn has_found(results: &SearchResults) -> bool {
        results.total_matches > 0
    }

    fn text(&self, results: &SearchResults, _: bool) -> Text {
        let rows = results.results.iter().map(|result| inert(&result.file_path) + "\n").collect();
        let notes = format!("共 {} 个文件/目录{}\n", results.total_matches, wording::page(results, self.offset));
        Text { rows, notes: notes + &wording::skipped(&results.skipped, results.skipped_total) }
    }

    fn failed(&self, error: &Error) -> (SearchResults, String) {
        let query = self.path.as_ref().or(self.purpose.as_ref()).cloned().unwrap_or_default();
        (
            SearchResults { query, scope: default_scope().into(), ..SearchResults::default() },
            wording::listing_failure(error),
        )
    }
}

//! Each call, from its arguments to the core.

use std::path::Path;

use labsearch_core::index::Index;
use labsearch_core::report::{self, Counts};
use labsearch_core::search::{self, Reach, Search, SearchResults, Sort};
use labsearch_core::workspace::Skipped;
use labsearch_core::{Cancel, Result};

use crate::arguments::{CountArguments, Lines, ListArguments, SearchArguments};

#[derive(Default)]
pub struct Exported {
    pub matches: u64,
    pub skipped: Vec<Skipped>,
    pub hint: Option<String>,
}

pub fn search(index: &Index, arguments: &SearchArguments, cancel: &Cancel) -> Result<SearchResults> {
    search::search_results(index, &arguments.lines.request()?, arguments.offset(), arguments.context_lines(), cancel)
}

pub fn list(index: &Index, arguments: &ListArguments, cancel: &Cancel) -> Result<SearchResults> {
    let (path, purpose) = (arguments.path.as_deref(), arguments.purpose.as_deref());
    search::listing_results(index.workspace(), path, purpose, arguments.recursive, arguments.offset() as usize, cancel)
}

pub fn count(index: &Index, arguments: &CountArguments, cancel: &Cancel) -> Result<Counts> {
    let by = arguments.by()?;
    with_search(index, &arguments.lines, cancel, |search| report::count(search, by, arguments.skip_copies, cancel))
}

pub fn export(index: &Index, arguments: &SearchArguments, target: &Path, cancel: &Cancel) -> Result<Exported> {
    with_search(index, &arguments.lines, cancel, |search| {
        let matches = report::export(search, target, Sort::Path, arguments.context_lines(), |_| (), cancel)?;
        Ok(Exported { matches, skipped: search.skipped().to_vec(), hint: search::hint(search, cancel) })
    })
}

fn with_search<T>(index: &Index, lines: &Lines, cancel: &Cancel, work: impl Fn(&Search) -> Result<T>) -> Result<T> {
    let request = lines.request()?;
    search::on_fresh(index, cancel, |snapshot| work(&Search::run(snapshot, &request, Reach::Scope, cancel)?))
}

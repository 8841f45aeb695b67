//! `SEARCH`, and on the command line its export.

use std::path::{Path, PathBuf};

use clap::Args;
use labsearch_core::index::Index;
use labsearch_core::passage::Unit;
use labsearch_core::query::Query;
use labsearch_core::report;
use labsearch_core::search::{self, Reach, SearchResults, Sort};
use labsearch_core::{Cancel, Error, Result};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Tool;
use super::selection::Matching;
use crate::print::{self, Text};
use crate::wording;

#[derive(Args, Default, Deserialize, JsonSchema)]
pub struct Search {
    #[command(flatten)]
    #[serde(flatten)]
    matching: Matching,
    /// Neighbouring lines or passages on each side, 0 to 50. Default: 2
    #[arg(long, alias = "context_lines", value_name = "N")]
    context_lines: Option<usize>,
    /// How many matches to pass over, to reach the next 100
    #[arg(long, value_name = "N")]
    offset: Option<u64>,
    /// Write every match to a .xlsx, .csv, .md or .json file instead
    #[arg(long, value_name = "FILE", conflicts_with = "offset")]
    #[serde(skip)]
    export: Option<PathBuf>,
}

impl Search {
    fn context(&self) -> usize {
        self.context_lines.unwrap_or(2)
    }

    fn export(&self, index: &Index, target: &Path, cancel: &Cancel) -> Result<SearchResults> {
        let request = self.matching.request(Unit::Line)?;
        search::on_fresh(index, cancel, |snapshot| {
            let search = search::Search::run(snapshot, &request, Reach::Scope, cancel)?;
            report::export(&search, target, Sort::Path, self.context(), |_| (), cancel)?;
            Ok(SearchResults::of(&search, cancel))
        })
    }
}

impl Tool for Search {
    const NAME: &str = "SEARCH";
    const COMMAND: &str = "search";
    const ABOUT: &str = "Find matches, 100 at a time, with their exact total. Simplified and traditional Chinese match \
        each other. A match is a raw line, or with unit \"passage\", a speaker, a date or \"where\", one thing said or \
        written, without the JSON around it. In the workspace and memory_bench scopes only *.py is searched unless \
        file_pattern is given.";

    type Output = SearchResults;

    fn run(&self, index: &Index, cancel: &Cancel) -> Result<SearchResults> {
        match &self.export {
            Some(target) => self.export(index, target, cancel),
            None => {
                let request = self.matching.request(Unit::Line)?;
                search::search_results(index, &request, self.offset.unwrap_or(0), self.context(), cancel)
            }
        }
    }

    fn has_found(results: &SearchResults) -> bool {
        results.total_matches > 0
    }

    fn text(&self, results: &SearchResults, in_colour: bool) -> Text {
        let SearchResults { total_matches, files_searched, .. } = results;
        let totals = match &self.export {
            Some(target) => format!("已导出 {total_matches} 条匹配到 {}\n", target.display()),
            None => format!(
                "找到 {total_matches} 条匹配，搜索了 {files_searched} 个文件{}\n",
                wording::page(results, self.offset)
            ),
        };
        let request = in_colour.then(|| self.matching.request(Unit::Line).ok()).flatten();
        let query = request.and_then(|request| Query::new(&request.terms, request.unit).ok());
        Text {
            rows: print::matches(&results.results, query.as_ref(), in_colour),
            notes: totals + &wording::skipped(&results.skipped, results.skipped_total),
        }
    }

    fn hint(results: &SearchResults) -> Option<String> {
        wording::hint(&results.advice)
    }

    fn failed(&self, error: &Error) -> (SearchResults, String) {
        let (query, scope) = (self.matching.query.clone(), self.matching.within.scope_name().into());
        (SearchResults { query, scope, ..SearchResults::default() }, wording::search_failure(error))
    }
}

//! The lab's `SearchResults`: the answer of the command line and of the tool calls.

use std::time::Duration;

use serde::Serialize;

use super::{Change, Reach, Rows, Search, SearchRequest, Sort, WayOut, on_fresh};
use crate::index::Index;
use crate::query::{Query, cut};
use crate::workspace::{Scope, SkipReason, Skipped, Workspace};
use crate::{Cancel, Error, Result};

pub const PAGE: usize = 100;
const LISTING_PAGE: usize = 10_000;
/// How long an answer may wait for its hint.
const MOMENT: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct SearchResults {
    pub query: String,
    pub scope: String,
    pub total_matches: u64,
    pub files_searched: usize,
    pub error: Option<String>,
    pub results: Vec<SearchResult>,
    pub skipped: Vec<Skipped>,
    pub skipped_total: usize,
    pub hint: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SearchResult {
    pub file_path: String,
    pub line_number: usize,
    pub line_content: String,
    pub context: Option<String>,
    /// The number of the context's first line.
    #[serde(skip)]
    pub context_from: usize,
}

/// One page of a search, from `offset`.
pub fn search_results(
    index: &Index,
    request: &SearchRequest,
    offset: u64,
    context_lines: usize,
    cancel: &Cancel,
) -> Result<SearchResults> {
    let rows =
        Rows { sort: Sort::Path, range: offset..offset.saturating_add(PAGE as u64), context_lines, with_said: false };
    rows.check()?;
    on_fresh(index, cancel, |snapshot| {
        let search = Search::run(snapshot, request, Reach::Scope, cancel)?;
        let mut results = Vec::new();
        search.each_match(&rows, cancel, |found| {
            let context = found.context.split('\n').zip(found.context_from..);
            let context =
                context.map(|(line, number)| shortened(line, (number == found.line_number).then(|| search.query())));
            results.push(SearchResult {
                file_path: found.file.path.clone(),
                line_number: found.line_number,
                line_content: shortened(found.line.trim(), Some(search.query())),
                context: Some(context.collect::<Vec<_>>().join("\n")),
                context_from: found.context_from,
            });
            Ok(())
        })?;
        Ok(SearchResults {
            query: request.terms.query.clone(),
            scope: request.scope.name().into(),
            total_matches: search.total(),
            files_searched: search.files_searched(),
            error: None,
            results,
            skipped: search.skipped().iter().take(PAGE).cloned().collect(),
            skipped_total: search.skipped().len(),
            hint: hint(&search, cancel),
        })
    })
}

/// A long line is cut around the query's first match, or without a query from its start.
fn shortened(line: &str, query: Option<&Query>) -> String {
    let shown = cut(line, || query.and_then(|query| query.mentions(line).next()).map_or(0, |first| first.start));
    let mark = |cut: bool| if cut { "…" } else { "" };
    [mark(shown.start > 0), &line[shown.clone()], mark(shown.end < line.len())].concat()
}

/// What a search left out, or why it found nothing, for a command line or a model.
pub fn hint(search: &Search, cancel: &Cancel) -> Option<String> {
    let (terms, mut hints) = (&search.request.terms, Vec::new());
    if terms.mode.trim(&terms.query).len() < terms.query.trim().len() {
        hints.push("搜索内容有多行，只搜索了第一行".into());
    }
    if search.query().regex_dropped() {
        hints.push("作为正则表达式超过了上限，只按普通文字搜索了".into());
    }
    if search.undated_hidden > 0 {
        hints.push(format!("另有 {} 条匹配没有日期，未计入", search.undated_hidden));
    }
    if search.total() == 0 {
        if search.no_file_fits_pattern() {
            hints.push(format!("没有文件符合 file_pattern=\"{}\"", search.request.file_pattern));
        }
        let mut ways_out = Vec::new();
        // Running out of time only leaves the hint shorter.
        let _ = search.ways_out(&cancel.within(MOMENT), &mut ways_out);
        hints.extend(ways_out.iter().map(worded));
    }
    (!hints.is_empty()).then(|| hints.join("；"))
}

fn worded(WayOut { change, total, request }: &WayOut) -> String {
    let how = match change {
        Change::OtherScope => format!("用 scope=\"{}\"", request.scope.name()),
        Change::AllFiles => "用 file_pattern=\"*\"".into(),
        Change::WordsApart => format!("把词分开（query={:?}, all_of={:?}）", request.terms.query, request.terms.all_of),
        Change::AsRegex => "用 mode=\"regex\"".into(),
        Change::AsText => "用 mode=\"text\"".into(),
        Change::LooserMatching => "不用 case_sensitive、whole_word 和 exact_forms".into(),
        Change::WithoutConditions => "不用 all_of 和 none_of".into(),
        Change::WithoutFilters => "不限日期和说话人".into(),
        Change::Everywhere => "用 scope=\"workspace\" 和 file_pattern=\"*\"，不加筛选".into(),
    };
    format!("{how}，有 {total} 条匹配")
}

/// One page of a listing, from `offset`. A `path` comes before a `purpose`.
pub fn listing_results(
    workspace: &Workspace,
    path: Option<&str>,
    purpose: Option<&str>,
    recursive: bool,
    offset: usize,
    cancel: &Cancel,
) -> Result<SearchResults> {
    let scope = purpose.filter(|purpose| !purpose.is_empty()).map(Scope::for_purpose).transpose()?;
    let (query, entries) = match (path.filter(|path| !path.is_empty() || scope.is_none()), scope) {
        (Some(path), _) => (path, workspace.list(path, recursive, cancel)?),
        (None, Some(scope)) => (scope.name(), workspace.list_scope(scope, recursive, cancel)?),
        (None, None) => return Err(Error::NothingToList),
    };
    let results = entries.iter().skip(offset).take(LISTING_PAGE).map(|entry| SearchResult {
        file_path: format!("{}:{}", if entry.is_folder { "dir" } else { "file" }, entry.path),
        line_number: 0,
        line_content: entry.name.clone(),
        context: None,
        context_from: 0,
    });
    let unread = entries.iter().filter(|entry| entry.is_folder || entry.skip == Some(SkipReason::Link));
    let unread = unread.filter_map(|entry| Some(Skipped { path: entry.path.clone(), reason: entry.skip? }));
    Ok(SearchResults {
        query: query.into(),
        scope: scope.unwrap_or_default().name().into(),
        total_matches: entries.len() as u64,
        files_searched: entries.iter().filter(|entry| !entry.is_folder).count(),
        results: results.collect(),
        skipped: unread.clone().take(PAGE).collect(),
        skipped_total: unread.count(),
        ..SearchResults::default()
    })
}

//! The lab's `SearchResults`: the answer of the command line and of the tool calls.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Advice, LeftOut, Match, Portion, Reach, Search, SearchRequest, Sort, on_fresh};
use crate::index::Index;
use crate::passage::{Detail, Kind, Location, Passage, Speaker, Unit};
use crate::query::{Query, cut};
use crate::workspace::{Scope, SkipReason, Skipped, Workspace};
use crate::{Cancel, Error, Result};

pub const PAGE: usize = 100;
const LISTING_PAGE: usize = 10_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct SearchResults {
    pub query: String,
    pub scope: String,
    pub total_matches: u64,
    pub files_searched: usize,
    pub results: Vec<SearchResult>,
    pub skipped: Vec<Skipped>,
    pub skipped_total: usize,
    /// For passages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub left_out: Option<LeftOut>,
    #[serde(skip)]
    pub advice: Advice,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct SearchResult {
    pub file_path: String,
    pub line_number: usize,
    pub line_content: String,
    pub context: Option<String>,
    #[serde(flatten)]
    pub about: Option<About>,
    /// For each passage of the context: its number in the file, its line, and where it ends in `context`.
    #[serde(skip)]
    pub context_parts: Vec<(usize, usize, usize)>,
    /// The match's own number in the file.
    #[serde(skip)]
    pub number: usize,
}

/// What a passage has that a raw line has not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct About {
    pub kind: Kind,
    pub speaker: Option<Speaker>,
    pub name: Option<String>,
    pub date: Option<String>,
    /// In a document: its page, slide, sheet and row, or heading.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<serde_json::Value>")]
    pub location: Option<Location>,
}

/// One page of a search, from `offset`.
pub fn search_results(
    index: &Index,
    request: &SearchRequest,
    offset: u64,
    context: usize,
    cancel: &Cancel,
) -> Result<SearchResults> {
    let rows = Portion { sort: Sort::Path, range: offset..offset.saturating_add(PAGE as u64), context };
    rows.check()?;
    on_fresh(index, cancel, |snapshot| {
        let search = Search::run(snapshot, request, Reach::Scope, cancel)?;
        let result = |found: Match| SearchResult::of(&found, Some(search.query()), cancel);
        let results = search.map_matches(rows.range.clone(), context, cancel, result)?;
        Ok(SearchResults { results, ..SearchResults::of(&search, cancel) })
    })
}

impl SearchResults {
    /// All but the page of results.
    pub fn of(search: &Search, cancel: &Cancel) -> Self {
        let request = search.request();
        Self {
            query: request.terms.query.clone(),
            scope: request.scope.name().into(),
            total_matches: search.total(),
            files_searched: search.files_searched(),
            results: Vec::new(),
            skipped: search.skipped().iter().take(PAGE).cloned().collect(),
            skipped_total: search.skipped().len(),
            left_out: (request.unit == Unit::Passage).then(|| search.left_out()),
            advice: search.advice(cancel),
        }
    }
}

impl SearchResult {
    /// A long text is cut around the query's first match.
    pub fn of(found: &Match, query: Option<&Query>, cancel: &Cancel) -> Result<Self> {
        let passage = found.passage;
        let (mut context, mut context_parts) = (String::new(), Vec::new());
        let (before, after) = found.around.split_at(found.before.len());
        let numbers = before.iter().chain([&found.address.number]).chain(after);
        for (other, &number) in found.before.iter().chain([passage]).chain(found.after).zip(numbers) {
            context.extend((!context_parts.is_empty()).then_some('\n'));
            add_shortened(&mut context, other, false, query.filter(|_| number == found.address.number), cancel)?;
            context_parts.push((number, other.line, context.len()));
        }
        let mut line_content = String::new();
        add_shortened(&mut line_content, passage, true, query, cancel)?;
        let about = (passage.unit == Unit::Passage).then(|| About {
            kind: passage.facts.kind,
            speaker: passage.facts.speaker,
            name: passage.facts.name().map(String::from),
            date: passage.facts.date.map(|date| date.to_string()),
            location: Detail::location(&passage.detail()).cloned(),
        });
        Ok(Self {
            file_path: found.file.path.clone(),
            line_number: passage.line,
            line_content,
            context: Some(context),
            about,
            context_parts,
            number: found.address.number,
        })
    }
}

/// A long passage is cut around the query's first match, or without a query from its start.
fn add_shortened(
    out: &mut String,
    passage: &Passage,
    trim: bool,
    query: Option<&Query>,
    cancel: &Cancel,
) -> Result<()> {
    let text = if trim { passage.text.trim() } else { &passage.text };
    let start = if trim { passage.text.len() - passage.text.trim_start().len() } else { 0 };
    let mut focus = Ok(None);
    let shown = cut(text, || {
        focus = query.map_or(Ok(None), |query| query.first_mention(text, cancel));
        focus.clone().ok().flatten().map_or(0, |first| first.start)
    });
    focus.map(drop).or_else(|error| if error == Error::Cancelled { Err(error) } else { Ok(()) })?;
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    out.extend([
        mark(shown.start > 0),
        &passage.show(start + shown.start..start + shown.end),
        mark(shown.end < text.len()),
    ]);
    Ok(())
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
        line_content: entry.name.clone(),
        ..SearchResult::default()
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

//! A search: one pass that counts every match, from which pages, totals and explanations are then drawn.

mod answer;
mod closest;
mod matcher;
mod request;
mod rows;
mod summary;
mod tally;
mod zero;

use std::ops::Range;
use std::sync::Arc;

pub use answer::{PAGE, SearchResult, SearchResults, hint, listing_results, search_results};
pub use closest::CloseLine;
use matcher::{Filter, Matcher};
pub use request::{SearchRequest, Sort};
pub use rows::{FilePage, MOST_CONTEXT, Match, Rows};
pub use summary::{NameMatch, Names, ScopeTotal, Summary};
pub use tally::{Amount, Passage};
pub use zero::{Change, Explanation, WayOut};

use crate::index::{Counted, Index, Selection, Snapshot, Stretch};
use crate::query::{Mode, Query};
use crate::workspace::{SkipReason, Skipped};
use crate::{Cancel, Error, Result};

/// Files that change while they are read become loose, so each attempt has fewer that can.
const MOST_ATTEMPTS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only the request's scope is read, and it is an error if that has no folder.
    Scope,
    /// The whole workspace is read, which gives every tab its count.
    AllTabs,
}

/// The matches in one piece of a file.
#[derive(Clone, Debug)]
struct Hit {
    file: usize,
    piece: usize,
    /// The part of the piece that holds them.
    span: Range<usize>,
    count: u64,
    /// Lines that only the date filter hid, for having no date.
    undated: u64,
}

/// The matches in one file of the request's scope.
#[derive(Clone, Debug)]
struct FileHits {
    file: usize,
    count: u64,
    hits: Range<usize>,
}

pub struct Search {
    snapshot: Arc<Snapshot>,
    request: SearchRequest,
    matcher: Matcher,
    selection: Arc<Selection>,
    /// Of everything that was read, in order.
    hits: Vec<Hit>,
    files: Vec<FileHits>,
    skipped: Vec<Skipped>,
    undated_hidden: u64,
    other_tabs_unknown: bool,
}

/// Runs `work` on a fresh snapshot, and again if a file changed under it.
pub fn on_fresh<T>(index: &Index, cancel: &Cancel, mut work: impl FnMut(&Arc<Snapshot>) -> Result<T>) -> Result<T> {
    for _ in 1..MOST_ATTEMPTS {
        match work(&index.snapshot(cancel)?) {
            Err(Error::FileChanged { .. }) => {}
            result => return result,
        }
    }
    work(&index.snapshot(cancel)?)
}

/// Like [`on_fresh`], but where that would compare every file with the disk, tries the last snapshot first.
/// `work` is told whether its snapshot is fresh.
pub fn on_latest<T>(index: &Index, cancel: &Cancel, work: impl Fn(&Arc<Snapshot>, bool) -> Result<T>) -> Result<T> {
    match index.unconfirmed().map(|snapshot| work(&snapshot, false)) {
        None | Some(Err(Error::FileChanged { .. } | Error::NotFound { .. })) => {
            on_fresh(index, cancel, |snapshot| work(snapshot, true))
        }
        Some(outcome) => outcome,
    }
}

/// A search that has every change that was complete before this call.
pub fn fresh(index: &Index, request: &SearchRequest, reach: Reach, cancel: &Cancel) -> Result<Search> {
    on_fresh(index, cancel, |snapshot| Search::run(snapshot, request, reach, cancel))
}

impl Search {
    pub fn run(snapshot: &Arc<Snapshot>, request: &SearchRequest, reach: Reach, cancel: &Cancel) -> Result<Self> {
        let mut matcher = Matcher { query: Query::new(&request.terms, crate::passage::Unit::Line)?, filter: Filter::new(request)? };
        let selection = snapshot.select(&request.place())?;
        let read = match (reach, &selection.missing) {
            (Reach::Scope, Some(missing)) => return Err(missing.clone()),
            (Reach::Scope, None) => selection.clone(),
            (Reach::AllTabs, _) => snapshot.select(&request.place().in_all_scopes())?,
        };
        let (mut counted, mut other_tabs_unknown) = (count(snapshot, &read, &matcher, cancel), false);
        let hit_the_limit = |counted: &Result<Pass>| matches!(counted, Err(Error::BacktrackLimit));
        if hit_the_limit(&counted) && !Arc::ptr_eq(&read, &selection) {
            // The line that was too much may be in another tab.
            (counted, other_tabs_unknown) = (count(snapshot, &selection, &matcher, cancel), true);
        }
        if hit_the_limit(&counted) && request.terms.mode == Mode::Auto {
            matcher.query = Query::without_regexes(&request.terms, crate::passage::Unit::Line)?;
            (counted, other_tabs_unknown) = (count(snapshot, &read, &matcher, cancel), false);
        }
        let (hits, loose_skipped) = counted?;

        let (mut files, mut undated_hidden) = (Vec::<FileHits>::new(), 0);
        for (number, hit) in hits.iter().enumerate().filter(|(_, hit)| selection.has(hit.file)) {
            undated_hidden += hit.undated;
            match files.last_mut() {
                Some(last) if last.file == hit.file => {
                    (last.count, last.hits.end) = (last.count + hit.count, number + 1)
                }
                _ if hit.count > 0 => {
                    files.push(FileHits { file: hit.file, count: hit.count, hits: number..number + 1 })
                }
                _ => {}
            }
        }
        let mut skipped = selection.skipped.clone();
        skipped.extend(loose_skipped.into_iter().filter(|(file, _)| selection.has(*file)));
        skipped.sort_by_key(|(file, _)| *file);
        let skipped =
            skipped.into_iter().map(|(file, reason)| Skipped { path: snapshot.files()[file].path.clone(), reason });
        let (skipped, snapshot, request) = (skipped.collect(), snapshot.clone(), request.clone());
        Ok(Self { snapshot, request, matcher, selection, hits, files, skipped, undated_hidden, other_tabs_unknown })
    }

    pub fn snapshot(&self) -> &Arc<Snapshot> {
        &self.snapshot
    }

    pub fn request(&self) -> &SearchRequest {
        &self.request
    }

    pub fn query(&self) -> &Query {
        &self.matcher.query
    }

    /// The exact number of matching lines.
    pub fn total(&self) -> u64 {
        self.files.iter().map(|file| file.count).sum()
    }

    /// Each file with matches, as its position in the snapshot and its count, in path order.
    pub fn counts(&self) -> impl Iterator<Item = (usize, u64)> {
        self.files.iter().map(|file| (file.file, file.count))
    }

    /// Whether the file at this position in the snapshot is in the request's scope and fits its pattern.
    pub fn covers(&self, file: usize) -> bool {
        self.selection.has(file)
    }

    pub fn files_searched(&self) -> usize {
        self.selection.fitting - self.skipped.iter().filter(|skipped| skipped.reason != SkipReason::Encoding).count()
    }

    /// In path order.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }
}

/// The hits, and the loose files that were not fully read.
type Pass = (Vec<Hit>, Vec<(usize, SkipReason)>);

fn count(snapshot: &Snapshot, selection: &Selection, matcher: &Matcher, cancel: &Cancel) -> Result<Pass> {
    let counted = |hits: &mut Vec<Hit>, Counted { file, piece, bytes, lines }| {
        hits.push(Hit { file, piece, span: 0..bytes, count: lines, undated: 0 });
    };
    let each = |hits: &mut Vec<Hit>, stretch: &Stretch| {
        let (count, undated) = matcher.count(stretch, &snapshot.files()[stretch.file], cancel)?;
        let (file, piece, end) = (stretch.file, stretch.piece, stretch.start + stretch.text.len());
        match hits.last_mut() {
            _ if count + undated == 0 => {}
            Some(last) if (last.file, last.piece) == (file, piece) => {
                (last.span.end, last.count, last.undated) = (end, last.count + count, last.undated + undated);
            }
            _ => hits.push(Hit { file, piece, span: stretch.start..end, count, undated }),
        }
        Ok(())
    };
    let visited =
        snapshot.visit_or_count(selection, matcher.query.needs(), matcher.character(), cancel, each, counted)?;
    let mut hits = visited.parts.concat();
    hits.sort_by_key(|hit| (hit.file, hit.piece));
    Ok((hits, visited.skipped))
}

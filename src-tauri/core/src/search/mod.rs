//! A search: one pass that counts every match, from which pages, totals and explanations are then drawn.

mod amounts;
mod answer;
pub(crate) mod copies;
mod filter;
mod matcher;
mod order;
mod request;
mod rows;
mod summary;
mod zero;

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;

pub use amounts::{Amount, Share};
pub use answer::{About, PAGE, SearchResult, SearchResults, listing_results, search_results};
use filter::{Filter, Verdicts};
pub use filter::{LeftOut, Omission};
use matcher::Matcher;
pub use order::Sort;
pub(crate) use order::is_said_or_written;
pub use request::SearchRequest;
pub use rows::{MOST_CONTEXT, Match, Portion};
pub use summary::{NameMatch, Names, ScopeTotal, Summary};
pub use zero::{Advice, Change, Explanation, WayOut};

use crate::formats::Sieve;
use crate::index::{Candidate, Index, Selection, Snapshot, Sought};
use crate::passage::Kinds;
use crate::query::{Mode, Query};
use crate::workspace::{SkipReason, Skipped};
use crate::{Cancel, Error, Result};

/// Files that change while they are read become loose, so each attempt has fewer that can.
const MOST_ATTEMPTS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// Only the request's scope is read, and it is an error if that has no folder.
    Scope,
    /// The whole workspace is read, which gives every tab its count. Documents that are still to be loaded are not
    /// waited for.
    AllTabs,
}

/// A passage of a snapshot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// Its file's position in the snapshot.
    pub file: usize,
    /// Its place in that file, from 0.
    pub number: usize,
}

/// Stands for the piece of matches that were counted without parsing all of their file.
const ANY_PIECE: u32 = u32::MAX;

/// The matches in one piece of a file.
#[derive(Clone, Copy, Debug)]
struct PieceHits {
    file: u32,
    piece: u32,
    kinds: Kinds,
    /// One of them is the record whose id is the query.
    is_named: bool,
    verdicts: Verdicts,
}

/// The matches in one file.
#[derive(Clone, Debug)]
struct FileHits {
    file: usize,
    count: u64,
    hits: Range<usize>,
}

/// What one pass over the text gave.
#[derive(Default)]
struct Sweep {
    /// In order.
    hits: Vec<PieceHits>,
    /// The loose files that were not fully read.
    skipped: Vec<(usize, SkipReason)>,
    pending: Vec<usize>,
    /// How many other files have a copy of each match that has any.
    repeated: HashMap<Address, u64>,
    /// Only the request's own scope was read, though every tab was asked for.
    other_tabs_unknown: bool,
}

pub struct Search {
    snapshot: Arc<Snapshot>,
    request: SearchRequest,
    matcher: Matcher,
    selection: Arc<Selection>,
    sweep: Sweep,
    /// Those of the request's scope, in order.
    files: Vec<FileHits>,
    skipped: Vec<Skipped>,
    left_out: LeftOut,
    copies_skipped: u64,
    /// All the matches in the order that was last asked for, of those that go passage by passage.
    sorted: Mutex<Option<(Sort, Arc<Vec<Address>>)>>,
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
        if request.files.is_empty() {
            snapshot.want(request.unit);
        }
        Self::aside(snapshot, request, reach, cancel)
    }

    /// A search that nobody asked for, and that so has nothing loaded for it.
    fn aside(snapshot: &Arc<Snapshot>, request: &SearchRequest, reach: Reach, cancel: &Cancel) -> Result<Self> {
        let mut matcher = Matcher::new(request, Query::new(&request.terms, request.unit)?, Filter::new(request)?);
        let selection = snapshot.select(&request.extent())?;
        if let (Reach::Scope, Some(missing)) = (reach, &selection.missing) {
            return Err(missing.clone());
        }
        let mut sweep = count_within_limits(snapshot, request, reach, &mut matcher, cancel)?;

        let mut skipped = selection.skipped.clone();
        skipped.extend(sweep.skipped.iter().filter(|(file, _)| selection.has(*file)));
        skipped.sort_by_key(|(file, _)| *file);
        sweep.pending.retain(|&file| selection.has(file));
        let (mut files, mut left_out, mut copies_skipped) = (Vec::<FileHits>::new(), LeftOut::default(), 0);
        for (number, hit) in sweep.hits.iter().enumerate().filter(|(_, hit)| selection.has(hit.file as usize)) {
            let (file, count) = (hit.file as usize, u64::from(hit.verdicts.kept));
            left_out += hit.verdicts;
            copies_skipped += u64::from(hit.verdicts.copies);
            match files.last_mut() {
                Some(last) if last.file == file => (last.count, last.hits.end) = (last.count + count, number + 1),
                _ if count > 0 => files.push(FileHits { file, count, hits: number..number + 1 }),
                _ => {}
            }
        }
        let named = |(file, reason): (usize, _)| Skipped { path: snapshot.files()[file].path.clone(), reason };
        let (skipped, snapshot, request) =
            (skipped.into_iter().map(named).collect(), snapshot.clone(), request.clone());
        let sorted = Mutex::default();
        Ok(Self { snapshot, request, matcher, selection, sweep, files, skipped, left_out, copies_skipped, sorted })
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

    /// The exact number of matches.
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
        let unread = self.skipped.iter().filter(|skipped| !skipped.reason.is_partial()).count();
        self.selection.fitting - unread - self.sweep.pending.len()
    }

    /// In path order.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    pub fn left_out(&self) -> LeftOut {
        self.left_out
    }

    /// How many matches were dropped as copies.
    pub fn copies_skipped(&self) -> u64 {
        self.copies_skipped
    }

    /// In how many other files a copy of this match was dropped.
    pub fn copies_of(&self, address: Address) -> u64 {
        self.sweep.repeated.get(&address).copied().unwrap_or(0)
    }
}

/// A regex that is too much for some passage is tried on the request's own scope alone, and in `auto` is then dropped.
fn count_within_limits(
    snapshot: &Snapshot,
    request: &SearchRequest,
    reach: Reach,
    matcher: &mut Matcher,
    cancel: &Cancel,
) -> Result<Sweep> {
    let (own, without_waiting) = (request.extent(), reach == Reach::AllTabs);
    let wide = if reach == Reach::AllTabs { own.clone().in_all_scopes() } else { own.clone() };
    let count_in = |place, matcher: &mut Matcher| {
        let repeated = copies::drop_copies(snapshot, request, place, matcher, cancel)?;
        Ok(Sweep { repeated, ..count(snapshot, &*snapshot.select(place)?, matcher, without_waiting, cancel)? })
    };
    let mut counted = count_in(&wide, matcher);
    if matches!(counted, Err(Error::BacktrackLimit)) && wide != own {
        counted = count_in(&own, matcher).map(|sweep| Sweep { other_tabs_unknown: true, ..sweep });
    }
    if matches!(counted, Err(Error::BacktrackLimit)) && request.terms.mode == Mode::Auto {
        matcher.query = Query::without_regexes(&request.terms, request.unit)?;
        counted = count_in(&wide, matcher);
    }
    counted
}

fn count(
    snapshot: &Snapshot,
    selection: &Selection,
    matcher: &Matcher,
    without_waiting: bool,
    cancel: &Cancel,
) -> Result<Sweep> {
    let may_match = |source: &str| matcher.query.may_be_made_from(source);
    let by_record =
        matcher.filter.keeps_all(Kinds::default()) && matcher.copies.is_empty() && !matcher.query.is_empty();
    let sought =
        Sought { without_waiting, sieve: Sieve { may_match: &may_match, by_record }, ..matcher.sought(&may_match) };
    let visited = snapshot.visit(selection, &sought, cancel, |hits: &mut Vec<PieceHits>, candidate: &Candidate| {
        let (verdicts, piece) = (matcher.count(candidate, cancel)?, candidate.piece);
        if verdicts != Verdicts::default() {
            let number = if candidate.is_sieved { ANY_PIECE } else { piece.number as u32 };
            let is_named = !matcher.rows_with_id(candidate)?.is_empty();
            hits.push(PieceHits {
                file: candidate.file as u32,
                piece: number,
                kinds: piece.kinds(),
                is_named,
                verdicts,
            });
        }
        Ok(())
    })?;
    let mut hits = visited.parts.concat();
    hits.sort_by_key(|hit| u64::from(hit.file) << 32 | u64::from(hit.piece));
    // A file may turn out to be unreadable after some of its pieces.
    for skipped in [&selection.skipped, &visited.skipped].into_iter().filter(|skipped| !skipped.is_empty()) {
        let reason =
            |file: u32| skipped.binary_search_by_key(&(file as usize), |&(file, _)| file).map(|at| skipped[at].1);
        hits.retain(|hit| reason(hit.file).ok().is_none_or(SkipReason::is_partial));
    }
    Ok(Sweep { hits, skipped: visited.skipped, pending: visited.pending, ..Sweep::default() })
}

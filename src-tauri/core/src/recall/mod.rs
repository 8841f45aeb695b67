//! Ranked search: the passages that come closest to a text, by their words and, with a model, by their meaning.
//!
//! It scores what an exact search with no query would list, so forms, scopes, filters and freshness are that search's.

mod answer;
mod background;
mod best;
pub mod download;
mod kept;
mod meaning;
mod rerank;
mod scan;
mod sieve;
mod survey;
mod terms;
mod vectors;
mod words;

use std::sync::Arc;

pub use answer::{Recalled, recalled};
pub use kept::forget;
pub use meaning::{Meaning, ModelProgress};
pub use terms::shared_spans;

use crate::index::Snapshot;
use crate::passage::Unit;
use crate::query::Terms;
use crate::search::{Address, Reach, Search, SearchRequest};
use crate::{Cancel, Error, Result};

pub const MOST_RANKED: usize = 100;
/// A passage with less of the query than this is a weak match, unless the model finds it close.
const WEAK_COVERAGE: f32 = 0.2;
/// A neighbour's score can lift a weak match over a good one.
const BEST_FEW: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Close {
    pub address: Address,
    /// Higher is closer. It can be compared only within one ranking.
    pub score: f32,
    /// It has little to do with the text, and is only the best there is.
    pub weak: bool,
}

pub struct Ranking {
    /// Best first, each text once.
    pub found: Vec<Close>,
    /// All that was ranked. It knows which files were skipped.
    pub among: Search,
    /// The name of the model, if one took part.
    pub model: Option<String>,
    /// Why the workspace's model did not.
    pub model_error: Option<Error>,
    /// How many of the passages the model has yet to read.
    pub pending: u64,
}

impl Ranking {
    /// Whether even the best of them are weak.
    pub fn is_weak(&self) -> bool {
        !self.found.is_empty() && self.found.iter().take(BEST_FEW).all(|close| close.weak)
    }
}

/// The passages closest to the request's query, among those that its scope, filters and other conditions keep.
pub fn rank(snapshot: &Arc<Snapshot>, request: &SearchRequest, limit: usize, cancel: &Cancel) -> Result<Ranking> {
    ranking(snapshot, request, limit, None, cancel)
}

/// Like [`rank`], where the query is a passage's text, which is left out with its copies.
pub fn rank_others(
    snapshot: &Arc<Snapshot>,
    request: &SearchRequest,
    limit: usize,
    cancel: &Cancel,
) -> Result<Ranking> {
    ranking(snapshot, request, limit, Some(terms::wording(&request.terms.query)), cancel)
}

/// The passages of these files, as positions in the snapshot, that are closest to `text`.
pub fn closest_in(
    snapshot: &Arc<Snapshot>,
    files: &[usize],
    text: &str,
    limit: usize,
    cancel: &Cancel,
) -> Result<Vec<Close>> {
    if files.is_empty() || text.trim().is_empty() {
        return Ok(Vec::new());
    }
    let files = files.iter().map(|&file| snapshot.files()[file].path.clone()).collect();
    let terms = Terms { query: text.into(), ..Terms::default() };
    Ok(rank(snapshot, &SearchRequest { terms, files, ..SearchRequest::default() }, limit, cancel)?.found)
}

fn ranking(
    snapshot: &Arc<Snapshot>,
    request: &SearchRequest,
    limit: usize,
    own_wording: Option<u64>,
    cancel: &Cancel,
) -> Result<Ranking> {
    let mut everything = SearchRequest { unit: Unit::Passage, ..request.clone() };
    let asked = [std::mem::take(&mut everything.terms.query)].into_iter().chain(everything.terms.any_of.drain(..));
    let asked = asked.collect::<Vec<_>>().join(" ");
    let (text, limit) = (terms::without_tags(&asked), limit.min(MOST_RANKED));
    if text.is_empty() {
        return Err(Error::EmptyQuery);
    }
    let among = Search::run(snapshot, &everything, Reach::Scope, cancel)?;

    let by_meaning = meaning::Shared::of(snapshot).map(|meaning| {
        let (found, unread) = rerank::by_meaning(meaning.reader()?, &among, text, limit + 1, cancel)?;
        Ok((found, meaning.name(), meaning.pending(unread)?))
    });
    let (found, model, pending, model_error) = match by_meaning.transpose() {
        Ok(Some((found, model, pending))) => (found, Some(model), pending, None),
        Ok(None) => (by_words(&among, text, limit + 1, cancel)?, None, 0, None),
        Err(error @ (Error::ModelIncomplete { .. } | Error::ModelDamaged { .. } | Error::ModelUnsupported { .. })) => {
            (by_words(&among, text, limit + 1, cancel)?, None, 0, Some(error))
        }
        Err(error) => return Err(error),
    };
    let others = found.into_iter().filter(|(_, wording)| Some(*wording) != own_wording);
    Ok(Ranking { found: others.map(|(close, _)| close).take(limit).collect(), among, model, model_error, pending })
}

/// Each with its wording.
pub(crate) fn by_words(among: &Search, text: &str, limit: usize, cancel: &Cancel) -> Result<Vec<(Close, u64)>> {
    let words = words::Words::new(text);
    if words.is_empty() {
        return Ok(Vec::new());
    }
    let scanned = scan::scan(among, &words, None, limit, cancel)?;
    let mut ceiling = f32::MAX;
    let close = |candidate: best::Contender| {
        // A twin has taken a place that is not by its own score.
        ceiling = ceiling.min(candidate.scores().words);
        let weak = scanned.weights.coverage(&candidate.counts) < WEAK_COVERAGE;
        (Close { address: candidate.address, score: ceiling, weak }, candidate.wording)
    };
    Ok(best::distinct(&scanned.by_words, limit).into_iter().map(close).collect())
}

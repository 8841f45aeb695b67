//! All the text that a request covers, matching or not: what a time axis spans, and what a rate is measured against.

use std::collections::BTreeSet;
use std::sync::Arc;

use jiff::civil::Date;

use crate::index::{Remembered, Snapshot};
use crate::query::Terms;
use crate::search::{Reach, Search, SearchRequest, Share};
use crate::{Cancel, Result};

/// The speakers of a conversation take turns, so the share that a passage belongs to is one of the last few.
const LOOK_BACK: usize = 4;

/// A search that matches every passage that the request's scope, pattern and filters let through.
pub(super) fn covered(snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<Search> {
    Search::run(snapshot, &SearchRequest { terms: Terms::default(), ..request.clone() }, Reach::Scope, cancel)
}

/// The days on which the request's text has anything. They are remembered, since a keystroke changes only the query.
pub(super) fn days(snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<BTreeSet<Date>> {
    static DAYS: Remembered<SearchRequest, BTreeSet<Date>> = Remembered::new();
    // Copies add no day worth the work of finding them.
    let text = SearchRequest { terms: Terms::default(), skip_copies: false, ..request.clone() };
    let find = || {
        let (shares, mut days) = (covered(snapshot, &text, cancel)?.amounts(cancel)?, BTreeSet::new());
        days.extend(shares.iter().filter_map(|share| share.facts.date));
        Ok(days)
    };
    DAYS.get(snapshot, text.clone(), find).map(Arc::unwrap_or_clone)
}

/// How many characters a search's matches have.
pub(super) fn characters(search: &Search, cancel: &Cancel) -> Result<Vec<Share<u64>>> {
    let parts = search.tally(cancel, |shares: &mut Vec<Share<u64>>, address, passage| {
        let (file, amount) = (address.file, length(&passage.text));
        let mut recent = shares.iter_mut().rev().take(LOOK_BACK);
        match recent.find(|share| share.file == file && share.facts == *passage.facts) {
            Some(share) => share.amount += amount,
            None => shares.push(Share { file, facts: passage.facts.into_owned(), amount }),
        }
        Ok(())
    })?;
    Ok(parts.into_iter().flatten().collect())
}

/// Leaves out ASCII white space, so that indenting or wrapping a text does not change its rate.
fn length(text: &str) -> u64 {
    let begins_one = |byte: u8| u8::from(byte > b' ' && !(0x80..0xC0).contains(&byte));
    // Sums that fit a byte are added many at a time.
    text.as_bytes().chunks(128).map(|chunk| u64::from(chunk.iter().copied().map(begins_one).sum::<u8>())).sum()
}

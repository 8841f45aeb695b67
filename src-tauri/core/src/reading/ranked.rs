//! A ranking as the window lists it.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::{Chapters, Item, ItemMaker, Listed, Size};
use crate::index::Snapshot;
use crate::recall::{rank, rank_others, shared_spans};
use crate::search::{Address, SearchRequest};
use crate::{Cancel, Result};

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct RankedList {
    /// Best first.
    pub rows: Vec<RankedRow>,
    /// Even the best of them has little to do with the query.
    pub weak: bool,
    pub by_meaning: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct RankedRow {
    pub path: String,
    /// Of its chapter.
    pub title: Option<String>,
    /// With what it shares with the query marked.
    pub item: Item,
}

/// With `others`, the query is a passage's own text, which is left out.
pub fn ranked_list(
    snapshot: &Arc<Snapshot>,
    request: &SearchRequest,
    others: bool,
    limit: usize,
    cancel: &Cancel,
) -> Result<RankedList> {
    let ranking = if others { rank_others } else { rank }(snapshot, request, limit, cancel)?;
    let addresses: Vec<Address> = ranking.found.iter().map(|close| close.address).collect();
    let (chapters, mut rows) = (Chapters::of(snapshot), Vec::new());
    for (Listed { path, item }, address) in
        listed_near(snapshot, &addresses, &request.terms.query, cancel)?.into_iter().zip(addresses)
    {
        rows.push(RankedRow { path, title: chapters.title_of(address.file, cancel)?, item });
    }
    Ok(RankedList { rows, weak: ranking.is_weak(), by_meaning: ranking.model.is_some() })
}

/// The items at these addresses, with what they share with `words` marked.
pub(crate) fn listed_near(
    snapshot: &Arc<Snapshot>,
    addresses: &[Address],
    words: &str,
    cancel: &Cancel,
) -> Result<Vec<Listed>> {
    ItemMaker::new(snapshot, Size::Brief, &|text| Ok(shared_spans(words, text)), cancel).listed(addresses)
}

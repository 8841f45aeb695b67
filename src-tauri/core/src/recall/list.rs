//! A ranking as the window lists it.

use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::{rank, rank_others, shared_spans};
use crate::index::Snapshot;
use crate::passage::Unit;
use crate::reading::{Chapters, Item, ItemMaker, Size};
use crate::search::SearchRequest;
use crate::{Cancel, Error, Result};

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
pub fn list(
    snapshot: &Arc<Snapshot>,
    request: &SearchRequest,
    others: bool,
    limit: usize,
    cancel: &Cancel,
) -> Result<RankedList> {
    let ranking = if others { rank_others } else { rank }(snapshot, request, limit, cancel)?;
    let spans = |text: &str| Ok(shared_spans(&request.terms.query, text));
    let (maker, chapters) = (ItemMaker::new(snapshot, Size::Brief, &spans, cancel), Chapters::of(snapshot));
    let mut rows = Vec::new();
    for close in &ranking.found {
        let text = snapshot.text_of(close.address.file, Unit::Passage, cancel)?;
        let (path, item) = (text.file().path.clone(), maker.items(&text, &[close.address.number], |_| true)?.pop());
        let item = item.ok_or_else(|| Error::FileChanged { path: path.clone() })?;
        rows.push(RankedRow { path, title: chapters.title_of(close.address.file, cancel)?, item });
    }
    Ok(RankedList { rows, weak: ranking.is_weak(), by_meaning: ranking.model.is_some() })
}

//! Records as the window's lists draw them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::formats::chapter::chapter_id;
use crate::index::Snapshot;
use crate::passage::Unit;
use crate::query::Query;
use crate::reading::{ItemMaker, Listed, Size};
use crate::search::Address;
use crate::{Cancel, Result};

/// The items at some addresses. Each file is gone through once, in whatever order they come.
pub(super) struct Items(BTreeMap<Address, Listed>);

impl Items {
    pub fn at(
        snapshot: &Arc<Snapshot>,
        addresses: impl IntoIterator<Item = Address>,
        marking: Option<&Query>,
        cancel: &Cancel,
    ) -> Result<Self> {
        let mut addresses: Vec<Address> = addresses.into_iter().collect();
        addresses.sort_unstable();
        let spans = |text: &str| marking.map_or(Ok(Vec::new()), |query| query.spans(text, cancel));
        let (maker, mut all) = (ItemMaker::new(snapshot, Size::Brief, &spans, cancel), BTreeMap::new());
        for run in addresses.chunk_by(|a, b| a.file == b.file) {
            let text = snapshot.text_of(run[0].file, Unit::Passage, cancel)?;
            let numbers: Vec<usize> = run.iter().map(|address| address.number).collect();
            for (&address, item) in run.iter().zip(maker.items(&text, &numbers, |_| marking.is_some())?) {
                all.insert(address, Listed { path: text.file().path.clone(), item });
            }
        }
        Ok(Self(all))
    }

    /// `address` is one of those that were given.
    pub fn get(&self, address: Address) -> Listed {
        self.0[&address].clone()
    }
}

/// Orders `conv_id`s: the chapters by their number, then the days, then none.
pub(super) fn story_order(source: &str) -> (bool, u64, &str) {
    let digits = chapter_id(source).and_then(|id| id[2..].split(|letter: char| !letter.is_ascii_digit()).next());
    (source.is_empty(), digits.and_then(|digits| digits.parse().ok()).unwrap_or(u64::MAX), source)
}

//! Records as the window's lists draw them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::formats::chapter::chapter_number;
use crate::index::Snapshot;
use crate::query::Query;
use crate::reading::{ItemMaker, Listed, Size};
use crate::search::Address;
use crate::{Cancel, Result};

/// The items at these addresses, in their order.
pub(super) fn listed(
    snapshot: &Arc<Snapshot>,
    addresses: &[Address],
    marking: Option<&Query>,
    cancel: &Cancel,
) -> Result<Vec<Listed>> {
    match marking {
        Some(query) => {
            ItemMaker::new(snapshot, Size::Brief, &|text| query.spans(text, cancel), cancel).listed(addresses)
        }
        None => ItemMaker::unmarked(snapshot, Size::Brief, cancel).listed(addresses),
    }
}

/// The items that a page needs here and there, made together.
pub(super) struct Items(BTreeMap<Address, Listed>);

impl Items {
    pub fn at(snapshot: &Arc<Snapshot>, addresses: impl IntoIterator<Item = Address>, cancel: &Cancel) -> Result<Self> {
        let addresses: Vec<Address> = addresses.into_iter().collect();
        let items = listed(snapshot, &addresses, None, cancel)?;
        Ok(Self(addresses.into_iter().zip(items).collect()))
    }

    /// `address` is one of those that were given.
    pub fn get(&self, address: Address) -> Listed {
        self.0[&address].clone()
    }
}

/// Orders `conv_id`s: the chapters by their number, then the days, then none.
pub(super) fn story_order(source: &str) -> (bool, u64, &str) {
    (source.is_empty(), chapter_number(source).map_or(u64::MAX, u64::from), source)
}

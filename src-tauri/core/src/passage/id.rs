//! What a passage is known by while its file is edited.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use xxhash_rust::xxh3::xxh3_64;

use super::Passage;

/// Within one file: a hash of its record's id, or else of its text, and how many before it have the same. Quotes store
/// it, so the way in which it is made must not change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct PassageId(String);

impl PassageId {
    pub(crate) fn new(key: u64, place: usize) -> Self {
        Self(format!("{key:016x}-{place}"))
    }

    /// Its [`Passage::key`], and its place among the passages that have that key.
    pub(crate) fn parts(&self) -> Option<(u64, usize)> {
        let (key, place) = self.0.split_once('-')?;
        Some((u64::from_str_radix(key, 16).ok()?, place.parse().ok()?))
    }
}

impl Passage<'_> {
    /// The same for passages of one record id or, without one, of one text.
    pub fn key(&self) -> u64 {
        xxh3_64(self.record_id().unwrap_or(&self.text).as_bytes())
    }
}

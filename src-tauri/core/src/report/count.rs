//! The `COUNT` tool's answer: matching lines and mentions, in buckets.

use serde::{Deserialize, Serialize};

use super::Unit;
use super::amounts::Shares;
use crate::records::Speaker;
use crate::search::{Amount, PAGE, Search, hint};
use crate::workspace::Skipped;
use crate::{Cancel, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum By {
    #[default]
    Day,
    Week,
    Month,
    File,
    Speaker,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub lines: u64,
    pub mentions: u64,
    /// In order, and none is empty.
    pub buckets: Vec<Bucket>,
    /// Matching lines that were left out as copies.
    pub copies_skipped: u64,
    pub skipped: Vec<Skipped>,
    pub skipped_total: usize,
    pub hint: Option<String>,
    pub error: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Bucket {
    /// Empty for lines without a date or a speaker.
    pub key: String,
    pub lines: u64,
    pub mentions: u64,
}

pub fn count(search: &Search, by: By, skip_copies: bool, cancel: &Cancel) -> Result<Counts> {
    let shares = Shares::of_matches(search, skip_copies, cancel)?;
    let by_time = |unit: Unit| {
        let sums = shares.sums(|share| share.said.date.map(|date| unit.start(date)));
        buckets(sums, |start| start.map(|start| unit.key(start)).unwrap_or_default())
    };
    let buckets = match by {
        By::Day => by_time(Unit::Day),
        By::Week => by_time(Unit::Week),
        By::Month => by_time(Unit::Month),
        By::File => buckets(shares.sums(|share| share.file), |file| search.snapshot().files()[file].path.clone()),
        By::Speaker => {
            buckets(shares.sums(|share| share.said.speaker), |speaker| speaker.map_or("", Speaker::name).into())
        }
    };
    let Amount { lines, mentions } = shares.total();
    Ok(Counts {
        lines,
        mentions,
        buckets,
        copies_skipped: shares.copies.lines,
        skipped: search.skipped().iter().take(PAGE).cloned().collect(),
        skipped_total: search.skipped().len(),
        hint: hint(search, cancel),
        error: None,
    })
}

fn buckets<K>(sums: impl IntoIterator<Item = (K, Amount)>, name: impl Fn(K) -> String) -> Vec<Bucket> {
    sums.into_iter().map(|(key, Amount { lines, mentions })| Bucket { key: name(key), lines, mentions }).collect()
}

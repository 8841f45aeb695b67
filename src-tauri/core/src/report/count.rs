//! A search's matches and mentions in buckets, each named by a plain key.

use std::collections::BTreeMap;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::de::IntoDeserializer;
use serde::de::value::Error as UnknownName;
use serde::{Deserialize, Serialize};

use super::Interval;
use super::group::{by_value, sums};
use crate::passage::{Field, Unit};
use crate::search::{Amount, Search};
use crate::{Cancel, Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum By {
    Time(Interval),
    File,
    Speaker,
    Field(Field),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub lines: u64,
    pub mentions: u64,
    /// In order, and none is empty. A passage with several values of a field is in the bucket of each.
    pub buckets: Vec<Bucket>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Bucket {
    /// Empty for what has no date, speaker or value.
    pub key: String,
    pub lines: u64,
    pub mentions: u64,
}

impl FromStr for By {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let named = || IntoDeserializer::<UnknownName>::into_deserializer(name);
        match name {
            "file" => Ok(Self::File),
            "speaker" => Ok(Self::Speaker),
            _ => (Interval::deserialize(named()).map(Self::Time))
                .or_else(|_| Field::deserialize(named()).map(Self::Field))
                .map_err(|_| Error::UnknownBreakdown { by: name.into() }),
        }
    }
}

pub fn count(search: &Search, by: By, cancel: &Cancel) -> Result<Counts> {
    if search.request().unit == Unit::Line && matches!(by, By::Speaker | By::Field(_)) {
        return Err(Error::NotForLines);
    }
    let shares = search.amounts(cancel)?;
    let buckets = match by {
        By::Time(interval) => {
            let mut periods = BTreeMap::new();
            for (day, amount) in sums(&shares, |share| share.facts.date) {
                *periods.entry(day.map(|day| interval.start(day))).or_default() += amount;
            }
            buckets(periods, |start| start.map(|start| interval.key(start)).unwrap_or_default())
        }
        By::File => buckets(sums(&shares, |share| share.file), |file| search.snapshot().files()[file].path.clone()),
        By::Speaker => buckets(by_value(&shares, |facts| facts.said_by().into_iter()), |key| key),
        By::Field(field) => buckets(by_value(&shares, |facts| facts.values(field)), |key| key),
    };
    let Amount { lines, mentions } = shares.iter().map(|share| share.amount).sum();
    Ok(Counts { lines, mentions, buckets })
}

fn buckets<K>(sums: BTreeMap<K, Amount>, name: impl Fn(K) -> String) -> Vec<Bucket> {
    sums.into_iter().map(|(key, Amount { lines, mentions })| Bucket { key: name(key), lines, mentions }).collect()
}

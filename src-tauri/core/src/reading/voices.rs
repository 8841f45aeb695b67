//! Who speaks in a workspace, for the filters by speaker and by companion.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::CompanionNames;
use crate::index::Snapshot;
use crate::passage::Field;
use crate::search::{Reach, Search, SearchRequest};
use crate::{Cancel, Result};

/// A menu of more would be no help. A table of messages can have thousands of senders.
const MOST_SPEAKERS: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Voices {
    /// Those with the most passages first, as are `speakers`.
    pub companions: Vec<Companion>,
    /// The names that neither the two roles nor a companion stand for.
    pub speakers: Vec<String>,
    /// Of whom `speakers` may be only the first.
    pub speakers_total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Companion {
    /// What a filter takes.
    pub value: String,
    /// What the user calls her.
    pub name: String,
}

pub fn voices(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Voices> {
    let shares = Search::run(snapshot, &SearchRequest::default(), Reach::Scope, cancel)?.amounts(cancel)?;
    let (mut companions, mut speakers) = (HashMap::new(), HashMap::new());
    for share in &shares {
        for (counts, value) in
            [(&mut companions, share.facts.value(Field::Companion)), (&mut speakers, share.facts.name())]
        {
            if let Some(value) = value {
                *counts.entry(value).or_default() += share.amount.lines;
            }
        }
    }
    // Most of what is said to or by a companion, as in chapters, has a role and no name, and a filter by name would miss it.
    for share in
        shares.iter().filter(|share| share.facts.speaker.is_some() && share.facts.value(Field::Companion).is_some())
    {
        speakers.remove(share.facts.name().unwrap_or_default());
    }
    let names = CompanionNames::of(snapshot, cancel)?;
    let named = |value: &str| Companion { value: value.into(), name: names.get(value).unwrap_or(value).into() };
    let speakers = ranked(speakers);
    Ok(Voices {
        companions: ranked(companions).into_iter().map(named).collect(),
        speakers_total: speakers.len(),
        speakers: speakers.into_iter().take(MOST_SPEAKERS).map(String::from).collect(),
    })
}

/// The commonest first. Filters ignore case, so of those that differ only in it, the commonest stands for all.
fn ranked(counts: HashMap<&str, u64>) -> Vec<&str> {
    let mut all: Vec<(&str, u64)> = counts.into_iter().collect();
    all.sort_unstable_by_key(|&(value, count)| (Reverse(count), value));
    let mut seen = HashSet::new();
    all.into_iter().map(|(value, _)| value).filter(|value| seen.insert(value.to_lowercase())).collect()
}

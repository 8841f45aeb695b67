//! Which files of the memory scope are exports, probe runs and claims. Only their columns are read.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::Serialize;
use ts_rs::TS;

use super::Caveat;
use crate::index::Snapshot;
use crate::passage::Kind;
use crate::search::{Reach, Search, SearchRequest};
use crate::workspace::{File, Scope};
use crate::{Cancel, Error, Result};

/// A file of records: an export of memories, a probe run, or claims and entities.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Log {
    /// Its position in the snapshot.
    #[serde(skip)]
    pub file: usize,
    pub path: String,
    /// From its name, as `2026-03-28`.
    pub date: Option<String>,
    /// From its name, as `13:10`.
    pub time: Option<String>,
    pub records: u64,
    /// Nothing in it is half-written or undecodable.
    pub whole: bool,
    /// Their ids, in lower case. Records that name nobody give the empty one.
    pub companions: BTreeSet<String>,
}

/// Each list runs from the oldest to the newest.
#[derive(Clone, Debug, Default)]
pub struct Logs {
    pub exports: Vec<Log>,
    pub probe_runs: Vec<Log>,
    pub claims: Vec<Log>,
    /// The files that may be any of these, and were not read.
    pub unread: Vec<Caveat>,
}

impl Log {
    fn new(snapshot: &Snapshot, file: usize) -> Self {
        let named = &snapshot.files()[file];
        let (date, time) = (named.date.map(|date| date.to_string()), time_in(named));
        Self { file, path: named.path.clone(), date, time, records: 0, whole: true, companions: BTreeSet::new() }
    }

    /// Whether both may hold one companion.
    pub fn shares_companion(&self, other: &Self) -> bool {
        let names_nobody = |log: &Self| log.companions.iter().all(String::is_empty);
        names_nobody(self) || names_nobody(other) || !self.companions.is_disjoint(&other.companions)
    }
}

impl Logs {
    pub fn of(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Self> {
        match Self::among(snapshot, &SearchRequest { scope: Scope::Memory, ..SearchRequest::default() }, cancel) {
            Err(Error::ScopeMissing { .. }) => Ok(Self::default()),
            found => found,
        }
    }

    pub(super) fn among(snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<Self> {
        let (search, files) = (Search::run(snapshot, request, Reach::Scope, cancel)?, snapshot.files());
        let (mut logs, mut broken) = (BTreeMap::<(Kind, usize), Log>::new(), BTreeSet::new());
        for share in search.amounts(cancel)? {
            let kind = match share.facts.kind {
                Kind::Entity => Kind::Claim,
                kind if kind.is_record() => kind,
                // What cannot be parsed is read as text.
                Kind::Text => {
                    broken.insert(share.file);
                    continue;
                }
                _ => continue,
            };
            let log = logs.entry((kind, share.file)).or_insert_with(|| Log::new(snapshot, share.file));
            log.records += share.amount.lines;
            log.companions.insert(share.facts.companion());
        }

        let (mut all, mut unread) = (Self::default(), BTreeSet::new());
        for skipped in search.skipped() {
            let Some(file) = snapshot.position(&skipped.path) else { continue };
            if skipped.reason.is_partial() {
                broken.insert(file);
            } else if files[file].hides_files || files[file].has_ending(".jsonl") {
                unread.insert(file);
                all.unread.push(Caveat::Unread { path: skipped.path.clone(), reason: skipped.reason });
            }
        }
        // A file that was cut off before its first record's end is known only by its name.
        for file in (0..files.len()).filter(|&file| search.covers(file) && !unread.contains(&file)) {
            if let Some(kind) = kind_by_name(&files[file]) {
                logs.entry((kind, file)).or_insert_with(|| Log::new(snapshot, file));
            }
        }
        for ((kind, file), log) in logs {
            let list = match kind {
                Kind::Memory => &mut all.exports,
                Kind::Probe => &mut all.probe_runs,
                _ => &mut all.claims,
            };
            list.push(Log { whole: !broken.contains(&file), ..log });
        }
        for list in [&mut all.exports, &mut all.probe_runs] {
            list.sort_by_cached_key(|log| (log.date.clone(), log.time.clone(), log.file));
        }
        Ok(all)
    }

    /// The export or probe run before this one that holds one of its companions, and a whole one if there is any.
    pub fn before(&self, path: &str) -> Option<&Log> {
        let (list, at) = [&self.exports, &self.probe_runs]
            .into_iter()
            .find_map(|list| Some((list, list.iter().position(|log| log.path == path)?)))?;
        let earlier = || list[..at].iter().rev().filter(|log| log.records > 0 && log.shares_companion(&list[at]));
        earlier().find(|log| log.whole).or_else(|| earlier().next())
    }

    /// For each companion, the newest whole export that holds her. Memories that name nobody have the newest of all.
    pub fn current(&self) -> BTreeMap<&str, &Log> {
        let whole = || self.exports.iter().filter(|log| log.whole && log.records > 0);
        let mut current = BTreeMap::new();
        for log in whole() {
            current.extend(log.companions.iter().map(|companion| (companion.as_str(), log)));
        }
        if current.get("").copied() != whole().next_back() {
            current.remove("");
        }
        current
    }
}

fn kind_by_name(file: &File) -> Option<Kind> {
    match file.name().split_once('_').filter(|_| file.has_ending(".jsonl"))?.0 {
        "export" => Some(Kind::Memory),
        "probe" => Some(Kind::Probe),
        _ => None,
    }
}

/// The `13:10` of `export_20260328_131000.jsonl`.
fn time_in(file: &File) -> Option<String> {
    let mut numbers = file.name().split(|character: char| !character.is_ascii_digit());
    numbers.find(|number| number.len() == 8)?;
    numbers.next().filter(|time| time.len() == 6).map(|time| format!("{}:{}", &time[..2], &time[2..4]))
}

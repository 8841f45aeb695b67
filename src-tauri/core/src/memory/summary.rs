//! The top of the memory page, its findings with their items, and the findings of a card anywhere else.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::items::Items;
use super::{Audit, Caveat, Finding, FindingKind, Log};
use crate::index::Snapshot;
use crate::reading::{Chapters, Listed, Rewording};
use crate::search::Address;
use crate::{Cancel, Result};

const MOST_ITEMS: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct MemorySummary {
    /// The name of each companion who has memories, with the export that they are from.
    pub current: Vec<(String, Log)>,
    /// Like the probe runs, from the oldest to the newest.
    pub exports: Vec<Log>,
    pub probe_runs: Vec<Log>,
    /// How many memories, claims and entities there are in all.
    pub records: usize,
    pub findings: Vec<(FindingKind, usize)>,
    pub caveats: Vec<Caveat>,
    /// By a chapter's id in lower case.
    pub titles: BTreeMap<String, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct FindingPage {
    pub total: usize,
    pub findings: Vec<ShownFinding>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct ShownFinding {
    /// The file of its first item, or of the chapter.
    pub path: String,
    /// A chapter has none. Where the evidence has changed, the memory follows the claim.
    pub items: Vec<Listed>,
    pub not_listed: usize,
    /// What a claim quotes, where that is what is wrong.
    pub quoted: String,
    pub source: String,
    /// From what was quoted to what is remembered, or from one similar memory to the other.
    pub rewording: Option<Rewording>,
}

/// A record that is drawn somewhere.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct CardPlace {
    pub path: String,
    pub number: usize,
    /// Every copy of a claim has the findings of the one that counts.
    pub claim_id: Option<String>,
}

/// A finding that a record is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Flag {
    pub kind: FindingKind,
    /// Among the findings of its kind.
    pub position: usize,
}

impl Audit {
    pub fn summary(&self, snapshot: &Snapshot, cancel: &Cancel) -> Result<MemorySummary> {
        let (records, chapters, mut titles) = (&self.records, Chapters::of(snapshot), BTreeMap::new());
        for &(id, file) in &chapters.files {
            titles.extend(chapters.title_of(file, cancel)?.map(|title| (id.to_lowercase(), title)));
        }
        let (name_of, logs) = (|id: &str| records.companion_name(id), &records.logs);
        Ok(MemorySummary {
            current: logs.current().into_iter().map(|(id, log)| (name_of(id), log.clone())).collect(),
            exports: logs.exports.clone(),
            probe_runs: logs.probe_runs.clone(),
            records: records.memories.len() + records.claims.len() + records.entities.len(),
            findings: self.findings.chunk_by(|a, b| a.kind == b.kind).map(|same| (same[0].kind, same.len())).collect(),
            caveats: records.caveats.iter().map(|caveat| caveat.clone().named(name_of)).collect(),
            titles,
        })
    }

    pub fn finding_page(
        &self,
        snapshot: &Arc<Snapshot>,
        kind: FindingKind,
        (offset, count): (usize, usize),
        cancel: &Cancel,
    ) -> Result<FindingPage> {
        let all = self.of_kind(kind, cancel)?;
        let page = || all.iter().skip(offset).take(count);
        let memory_of = |finding: &Finding| finding.memory.map(|memory| &self.records.memories[memory]);
        let places = |finding: &Finding| -> Vec<Address> {
            let own =
                finding.places.iter().copied().take(if kind == FindingKind::Unremembered { 0 } else { MOST_ITEMS });
            own.chain(memory_of(finding).map(|memory| memory.address)).collect()
        };
        let items = Items::at(snapshot, page().flat_map(places), cancel)?;
        let shown = |finding: &Finding| {
            let is_evidence = matches!(kind, FindingKind::EvidenceChanged | FindingKind::EvidenceMissing);
            ShownFinding {
                path: snapshot.files()[finding.places[0].file].path.clone(),
                items: places(finding).into_iter().map(|place| items.get(place)).collect(),
                not_listed: finding.places.len().saturating_sub(MOST_ITEMS),
                quoted: if is_evidence { finding.words[0].clone() } else { String::new() },
                source: finding.source.clone(),
                rewording: match (memory_of(finding), &finding.words[..]) {
                    (Some(memory), [quoted]) => Rewording::if_short(quoted, &memory.passage.shown()),
                    (_, [one, other]) if kind == FindingKind::Similar => Rewording::if_short(one, other),
                    _ => None,
                },
            }
        };
        Ok(FindingPage { total: all.len(), findings: page().map(shown).collect() })
    }

    /// For each card, its first finding of each kind.
    pub fn flags(&self, snapshot: &Snapshot, cards: &[CardPlace]) -> Vec<Vec<Flag>> {
        let flags_of = |card: &CardPlace| {
            let address = match &card.claim_id {
                Some(id) => self.claim_places.get(id).copied(),
                None => snapshot.position(&card.path).map(|file| Address { file, number: card.number }),
            };
            let own = address.and_then(|address| self.by_place.get(&address)).map_or(&[][..], Vec::as_slice);
            let flag = |same: &[usize]| {
                let kind = self.findings[same[0]].kind;
                Flag { kind, position: same[0] - self.findings.partition_point(|other| other.kind < kind) }
            };
            own.chunk_by(|&a, &b| self.findings[a].kind == self.findings[b].kind).map(flag).collect()
        };
        cards.iter().map(flags_of).collect()
    }
}

//! What is wrong with what she remembers.

use std::sync::{Arc, OnceLock};

use foldhash::{HashMap, HashSet};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::checks::Checks;
use super::likeness::{alike, group};
use super::whose::Whose;
use super::{Caveat, Record, Records};
use crate::index::{Remembered, Snapshot};
use crate::passage::{Claim, Evidence, Memory};
use crate::reading::Chapters;
use crate::search::{Address, Reach, Search, SearchRequest};
use crate::{Cancel, Result};

/// Below this likeness, two memories are not offered as similar.
const LEAST_LIKENESS: f32 = 0.6;

static AUDIT: Remembered<(), Audit> = Remembered::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum FindingKind {
    Conflict,
    Duplicate,
    EvidenceChanged,
    EvidenceMissing,
    SourceMissing,
    Unremembered,
    EmptyProbe,
    /// Only a guess, and so never among an audit's findings.
    #[schemars(skip)]
    Similar,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    pub kind: FindingKind,
    pub ids: Vec<String>,
    /// Where each of the ids is. A chapter is at its file's start.
    pub places: Vec<Address>,
    /// What each of them says, or for evidence what the claim quotes.
    pub words: Vec<String>,
    /// The `conv_id`, where that is what is wrong.
    pub source: String,
    /// Where the evidence has changed, the current memory's place in [`Records::memories`].
    pub memory: Option<usize>,
}

pub struct Audit {
    pub records: Records,
    /// By kind.
    pub findings: Vec<Finding>,
    pub(super) citations: Citations,
    /// The places in `findings` of those that a passage is part of.
    pub(super) by_place: HashMap<Address, Vec<usize>>,
    /// By its id, where the copy of a claim is that counts.
    pub(super) claim_places: HashMap<String, Address>,
    similar: OnceLock<Vec<Finding>>,
}

/// The places of the claims that cite each memory's id and each hash, and that name each entity.
#[derive(Default)]
pub(super) struct Citations {
    by_id: HashMap<String, Vec<usize>>,
    by_hash: HashMap<String, Vec<usize>>,
    by_entity: HashMap<String, Vec<usize>>,
}

/// How many records and which findings a request keeps.
pub struct Audited<'a> {
    pub memories: usize,
    pub claims: usize,
    pub entities: usize,
    pub findings: Vec<&'a Finding>,
}

impl Audit {
    /// It is worked out once for a snapshot.
    pub fn of(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Arc<Self>> {
        AUDIT.get(snapshot, (), || Self::work_out(snapshot, cancel))
    }

    fn work_out(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Self> {
        let (mut records, chapters) = (Records::read(snapshot, cancel)?, Chapters::of(snapshot));
        let whose = Whose::new(snapshot, &records, &chapters, cancel)?;
        let mut checks = Checks { snapshot, records: &records, whose: &whose, findings: Vec::new() };
        checks.conflicts();
        checks.duplicates();
        cancel.check()?;
        checks.evidence();
        checks.sources(&chapters);
        let mut caveats = checks.probes(cancel)?;
        let mut findings = checks.findings;
        findings.sort_by_key(|finding| finding.kind);
        if !records.logs.exports.is_empty() {
            caveats.extend(whose.unexported.into_iter().map(|companion| Caveat::NoExport { companion }));
        }
        records.caveats.extend(caveats);

        let mut by_place = HashMap::<Address, Vec<usize>>::default();
        for (at, finding) in findings.iter().enumerate().filter(|(_, one)| one.kind != FindingKind::Unremembered) {
            let changed = finding.memory.map(|memory| records.memories[memory].address);
            finding.places.iter().copied().chain(changed).for_each(|place| by_place.entry(place).or_default().push(at));
        }
        let citations = Citations::of(&records.claims);
        let claim_places = records.claims.iter().map(|claim| (claim.id().into(), claim.address)).collect();
        Ok(Self { records, findings, citations, by_place, claim_places, similar: OnceLock::new() })
    }

    /// The findings of one kind. Similar memories are looked for when they are first asked for.
    pub fn of_kind(&self, kind: FindingKind, cancel: &Cancel) -> Result<&[Finding]> {
        if kind != FindingKind::Similar {
            let start = self.findings.partition_point(|finding| finding.kind < kind);
            return Ok(&self.findings[start..self.findings.partition_point(|finding| finding.kind <= kind)]);
        }
        if let Some(similar) = self.similar.get() {
            return Ok(similar);
        }
        let mut seen = HashSet::default();
        let memories: Vec<_> =
            self.records.memories.iter().filter(|memory| seen.insert((memory.owner(), memory.wording))).collect();
        let texts: Vec<_> = memories.iter().map(|memory| (group(memory.owner()), &*memory.passage.text)).collect();
        let pairs = alike(&texts, LEAST_LIKENESS, |_, _| true, cancel)?;
        let found = pairs.into_iter().map(|(a, b)| Finding::of(kind, &[memories[a], memories[b]])).collect();
        Ok(self.similar.get_or_init(|| found))
    }

    /// A finding is kept if one of its items is. All records still count for what is found.
    pub fn within(&self, snapshot: &Arc<Snapshot>, request: &SearchRequest, cancel: &Cancel) -> Result<Audited<'_>> {
        let mut kept = None;
        if *request != SearchRequest::default() {
            let search = Search::run(snapshot, request, Reach::Scope, cancel)?;
            let records =
                search.gather(cancel, |address, passage| passage.facts.kind.is_record().then_some(address))?;
            let chapters = self.of_kind(FindingKind::Unremembered, cancel)?.iter().map(|finding| finding.places[0]);
            let chapters = chapters.filter(|place| search.count_in(place.file) > 0);
            kept = Some(records.into_iter().chain(chapters).collect::<HashSet<_>>());
        }
        let is_kept = |place: &Address| kept.as_ref().is_none_or(|kept| kept.contains(place));
        let Records { memories, claims, entities, .. } = &self.records;
        Ok(Audited {
            memories: memories.iter().filter(|record| is_kept(&record.address)).count(),
            claims: claims.iter().filter(|record| is_kept(&record.address)).count(),
            entities: entities.iter().filter(|record| is_kept(&record.address)).count(),
            findings: self.findings.iter().filter(|finding| finding.places.iter().any(is_kept)).collect(),
        })
    }
}

impl Finding {
    pub(super) fn of<D>(kind: FindingKind, records: &[&Record<D>]) -> Self {
        let id = |record: &Record<D>| match record.id() {
            "" => format!("line:{}", record.passage.line),
            id => id.into(),
        };
        Self {
            kind,
            ids: records.iter().map(|record| id(record)).collect(),
            places: records.iter().map(|record| record.address).collect(),
            words: records.iter().map(|record| record.passage.shown().into_owned()).collect(),
            source: String::new(),
            memory: None,
        }
    }
}

impl Citations {
    fn of(claims: &[Record<Box<Claim>>]) -> Self {
        let mut all = Self::default();
        for (at, claim) in claims.iter().enumerate() {
            let Claim { subject, object, .. } = &*claim.detail;
            for party in [subject].into_iter().chain((object.entity_id != subject.entity_id).then_some(object)) {
                all.by_entity.entry(party.entity_id.clone()).or_default().push(at);
            }
            for Evidence { point_id, hash, .. } in &claim.detail.evidence {
                all.by_id.entry(point_id.clone()).or_default().push(at);
                all.by_hash.entry(hash.clone()).or_default().push(at);
            }
        }
        all.by_id.remove("");
        all.by_hash.remove("");
        all.by_entity.remove("");
        all
    }

    /// The places of the claims whose subject or object an entity is, in order.
    pub fn naming(&self, entity_id: &str) -> &[usize] {
        self.by_entity.get(entity_id).map_or(&[], Vec::as_slice)
    }

    /// The places of the claims that rest on any of these memories, in order.
    pub fn resting_on<'a>(&self, memories: impl IntoIterator<Item = &'a Record<Memory>>) -> Vec<usize> {
        let citing = |memory: &Record<Memory>| [self.by_id.get(memory.id()), self.by_hash.get(&memory.detail.hash)];
        let mut claims: Vec<usize> = memories.into_iter().flat_map(citing).flatten().flatten().copied().collect();
        claims.sort_unstable();
        claims.dedup();
        claims
    }
}

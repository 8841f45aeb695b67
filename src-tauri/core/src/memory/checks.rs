//! The check behind each kind of finding. Where a record lacks what a check needs, nothing is found.

use std::hash::Hash;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::likeness::wording;
use super::records::read;
use super::whose::Whose;
use super::{Caveat, Finding, FindingKind, Record, Records};
use crate::formats::chapter::chapter_id;
use crate::index::Snapshot;
use crate::passage::{Detail, Field, Kind, Memory};
use crate::reading::Chapters;
use crate::search::Address;
use crate::workspace::Scope;
use crate::{Cancel, Result};

/// An id that more memories than this share is no id, and going through them for each claim would take long.
const MOST_NAMESAKES: usize = 64;

pub(super) struct Checks<'a> {
    pub snapshot: &'a Arc<Snapshot>,
    pub records: &'a Records,
    pub whose: &'a Whose,
    pub findings: Vec<Finding>,
}

/// The sets of several records that have one key, in the order of their first.
fn sharing<'a, D, K: Hash + Eq>(
    records: &'a [Record<D>],
    key: impl Fn(&'a Record<D>) -> Option<K>,
) -> Vec<Vec<&'a Record<D>>> {
    let (mut firsts, mut sets) = (HashMap::default(), HashMap::<usize, Vec<_>>::default());
    for (at, record) in records.iter().enumerate() {
        let first = key(record).map_or(at, |key| *firsts.entry(key).or_insert(at));
        if first != at {
            sets.entry(first).or_insert_with(|| vec![&records[first]]).push(record);
        }
    }
    let mut sets: Vec<_> = sets.into_values().collect();
    sets.sort_by_key(|set| set[0].address);
    sets
}

impl Checks<'_> {
    pub fn conflicts(&mut self) {
        let rivals = sharing(&self.records.claims, |record| {
            let (claim, predicate) = (&record.detail, record.value(Field::Predicate));
            let is_whole = ![predicate, &claim.subject.entity_id, &claim.object.entity_id].contains(&"");
            let counts = is_whole && record.value(Field::Status).eq_ignore_ascii_case("active");
            Some((predicate, &claim.subject.entity_id, claim.rank.filter(|_| counts)?))
        });
        for claims in rivals {
            if claims.iter().any(|claim| claim.detail.object.entity_id != claims[0].detail.object.entity_id) {
                self.findings.push(Finding::of(FindingKind::Conflict, &claims));
            }
        }
    }

    pub fn duplicates(&mut self) {
        let equals = sharing(&self.records.memories, |memory| {
            (!memory.passage.text.trim().is_empty()).then(|| (memory.owner(), memory.wording))
        });
        self.findings.extend(equals.iter().map(|memories| Finding::of(FindingKind::Duplicate, memories)));
    }

    pub fn evidence(&mut self) {
        let Records { memories, claims, unplaced, .. } = self.records;
        let cited = claims.iter().flat_map(|claim| &claim.detail.evidence).filter(|each| !each.point_id.is_empty());
        let mut by_id: HashMap<&str, Vec<usize>> = cited.map(|each| (&*each.point_id, Vec::new())).collect();
        for (at, memory) in memories.iter().enumerate() {
            if let Some(namesakes) = by_id.get_mut(memory.id()) {
                namesakes.push(at);
            }
        }
        let hashes: HashSet<&str> = memories.iter().map(|memory| &*memory.detail.hash).collect();
        // Where either side lacks its hash, the text that it is a hash of stands in.
        let wordings: HashSet<(u64, bool)> =
            memories.iter().map(|memory| (memory.wording, memory.detail.hash.is_empty())).collect();

        for claim in claims {
            let (mut changed, mut missing) = (None, None);
            for evidence in &claim.detail.evidence {
                let (id, hash, text) =
                    (&*evidence.point_id, &*evidence.hash, &claim.passage.text[evidence.text.clone()]);
                let (her, said) = (self.whose.of_evidence(claim, &evidence.conv_id), wording(text));
                let namesakes = by_id.get(id).map_or(&[][..], Vec::as_slice);
                let says_it = |memory: &Record<Memory>| {
                    let is_quoted =
                        memory.detail.hash == hash && !hash.is_empty() && memory.passage.text.contains(text);
                    text.trim().is_empty() || memory.wording == said || is_quoted
                };
                let may_be_hers = |memory: &Record<Memory>| {
                    let own = memory.companion();
                    own.is_empty() || her.as_ref().is_none_or(|her| *her == own)
                };
                if namesakes.len() > MOST_NAMESAKES || namesakes.iter().any(|&at| says_it(&memories[at])) {
                    continue;
                }
                let has_export = self.whose.has_export(her.as_deref());
                if let Some(&at) = namesakes.iter().find(|&&at| may_be_hers(&memories[at])) {
                    changed = changed.or((has_export || her.is_none()).then_some((evidence, at)));
                    continue;
                }
                let is_there = (!hash.is_empty() && hashes.contains(hash))
                    || wordings.contains(&(said, true))
                    || (hash.is_empty() && wordings.contains(&(said, false)))
                    || [id, hash].iter().any(|known| !known.is_empty() && unplaced.contains(&known.to_lowercase()));
                if has_export && !is_there && [id, hash] != [""; 2] {
                    missing = missing.or(Some(evidence));
                }
            }
            let found = [
                changed.map(|(evidence, at)| (FindingKind::EvidenceChanged, evidence, Some(at))),
                missing.map(|evidence| (FindingKind::EvidenceMissing, evidence, None)),
            ];
            for (kind, evidence, memory) in found.into_iter().flatten() {
                let words = vec![claim.passage.show(evidence.text.clone()).into_owned()];
                self.findings.push(Finding { words, memory, ..Finding::of(kind, &[claim]) });
            }
        }
    }

    /// Memories without a source, and chapters without a memory.
    pub fn sources(&mut self, chapters: &Chapters) {
        // A file that may not be read is still there.
        let (mut known, mut some_are_hidden) = (HashSet::default(), false);
        known.extend(chapters.files.iter().map(|(id, _)| id.to_lowercase()));
        for file in self.snapshot.files() {
            let (is_chapter, is_talk) = (file.scopes.has(Scope::Chapters), file.scopes.has(Scope::Conversations));
            some_are_hidden |= file.hides_files && (is_chapter || is_talk);
            known.extend(chapter_id(file.name()).filter(|_| is_chapter).map(str::to_lowercase));
            if is_talk {
                known.extend(file.date.map(|date| date.to_string()));
                known.extend(file.name().split('.').next().map(str::to_lowercase));
            }
        }

        let (mut is_known, mut remembered) = (HashMap::<&str, bool>::default(), HashSet::default());
        for memory in &self.records.memories {
            let source = memory.value(Field::Chapter);
            let has_source = *is_known.entry(source).or_insert_with(|| {
                let id = chapter_id(source).unwrap_or(source).to_lowercase();
                let has_source = known.contains(&id) || known.contains(&source.to_lowercase());
                remembered.insert(id);
                has_source || source.is_empty() || some_are_hidden
            });
            if !has_source {
                let finding = Finding::of(FindingKind::SourceMissing, &[memory]);
                self.findings.push(Finding { source: source.into(), ..finding });
            }
        }

        let is_remembered = |id: &str| [&remembered, &self.records.unplaced].iter().any(|set| set.contains(id));
        // A chapter that names nobody is taken for that of those who remember other chapters.
        let judges_any =
            self.whose.has_export(None) || chapters.files.iter().any(|(id, _)| remembered.contains(&id.to_lowercase()));
        for &(id, file) in &chapters.files {
            if !is_remembered(&id.to_lowercase()) && self.whose.chapter_has_export(id).unwrap_or(judges_any) {
                let (kind, places) = (FindingKind::Unremembered, vec![Address { file, number: 0 }]);
                let (ids, words) = (vec![id.into()], vec![String::new()]);
                self.findings.push(Finding { kind, ids, places, words, source: id.into(), memory: None });
            }
        }
    }

    /// Gives what is to be said about the newest run.
    pub fn probes(&mut self, cancel: &Cancel) -> Result<Vec<Caveat>> {
        let runs = &self.records.logs.probe_runs;
        let Some(at) = runs.iter().rposition(|run| run.records > 0) else { return Ok(Vec::new()) };
        let probe = |detail| if let Detail::Probe(probe) = detail { Some(probe) } else { None };
        let probes = read(self.snapshot, &runs[at..=at], Kind::Probe, probe, cancel)?;
        for probe in probes.iter().filter(|probe| probe.detail.hits == Some(0)) {
            let ids = vec![format!("{}:{}", probe.value(Field::Chapter), probe.detail.turn)];
            self.findings.push(Finding { ids, ..Finding::of(FindingKind::EmptyProbe, &[probe]) });
        }
        let broken = runs[at..].iter().filter(|run| !run.whole);
        let mut caveats: Vec<_> = broken.map(|run| Caveat::NotWhole { path: run.path.clone() }).collect();
        let count = probes.iter().filter(|probe| probe.detail.hits.is_none()).count();
        caveats.extend((count > 0).then(|| Caveat::Incomplete { path: runs[at].path.clone(), count }));
        Ok(caveats)
    }
}

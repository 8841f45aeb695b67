//! What is remembered now: each companion's current memories, and every claim and entity once.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::likeness::wording;
use super::{Caveat, Log, Logs};
use crate::index::Snapshot;
use crate::passage::{Claim, Detail, Entity, Field, Kind, Memory, Passage};
use crate::reading::CompanionNames;
use crate::search::{Address, Reach, Search, SearchRequest};
use crate::{Cancel, Result};

/// A passage with its detail decoded.
#[derive(Clone, Debug)]
pub struct Record<D> {
    pub address: Address,
    pub passage: Passage<'static>,
    pub detail: D,
    /// The same for texts that differ only in punctuation, spaces and forms.
    pub wording: u64,
}

#[derive(Debug, Default)]
pub struct Records {
    pub logs: Logs,
    /// In the order of their files, as the others are.
    pub memories: Vec<Record<Memory>>,
    pub claims: Vec<Record<Box<Claim>>>,
    pub entities: Vec<Record<Entity>>,
    /// By an entity's id, the names that any of its copies gives it. The first is the one that it goes by.
    pub names: HashMap<String, Vec<String>>,
    companions: CompanionNames,
    /// The values of the current exports' records that lack their text. They may be ids, hashes or chapters.
    pub(super) unplaced: HashSet<String>,
    pub caveats: Vec<Caveat>,
}

/// The memories of one export.
pub(super) struct ExportedMemories {
    pub memories: Vec<Record<Memory>>,
    pub unplaced: HashSet<String>,
    pub caveats: Vec<Caveat>,
}

impl<D> Record<D> {
    /// Empty if it has none.
    pub fn id(&self) -> &str {
        self.passage.record_id().unwrap_or_default()
    }

    /// Empty if it has none.
    pub fn value(&self, field: Field) -> &str {
        self.passage.facts.value(field).unwrap_or_default()
    }

    /// In lower case, and empty if it names nobody.
    pub fn companion(&self) -> String {
        self.passage.facts.companion()
    }
}

impl Record<Memory> {
    pub(super) fn owner(&self) -> [&str; 3] {
        [self.value(Field::Companion), self.value(Field::Owner), &self.detail.owner_id]
    }
}

impl Records {
    pub(super) fn read(snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Self> {
        let logs = Logs::of(snapshot, cancel)?;
        let mut records = Self { caveats: logs.unread.clone(), ..Self::default() };
        records.read_memories(snapshot, &logs, cancel)?;
        records.read_claims(snapshot, &logs.claims, cancel)?;
        Ok(Self { logs, ..records })
    }

    fn read_memories(&mut self, snapshot: &Arc<Snapshot>, logs: &Logs, cancel: &Cancel) -> Result<()> {
        let current = logs.current();
        let is_current = |log: &&Log| current.values().any(|other| other.file == log.file);
        let newest = logs.exports.iter().rfind(is_current);
        // An export older than all that count would change nothing, whatever is wrong with it.
        for log in &logs.exports[logs.exports.iter().position(|log| is_current(&log)).unwrap_or(0)..] {
            let path = log.path.clone();
            if !log.whole {
                self.caveats.push(Caveat::ExportNotWhole { path });
            } else if log.records == 0 {
                self.caveats.push(Caveat::Empty { path });
            } else if is_current(&log) {
                let mut export = ExportedMemories::read(snapshot, log, cancel)?;
                let is_superseded = |id: &str| current.get(id).is_some_and(|newer| newer.file != log.file);
                if log.companions.iter().any(|id| is_superseded(id)) {
                    export.memories.retain(|memory| !is_superseded(&memory.companion()));
                }
                self.memories.append(&mut export.memories);
                self.unplaced.extend(export.unplaced);
                self.caveats.extend(export.caveats);
            }
        }
        let older = current.iter().filter(|(_, log)| Some(**log) != newest);
        self.caveats
            .extend(older.map(|(&id, log)| Caveat::OlderExport { companion: id.into(), path: log.path.clone() }));
        Ok(())
    }

    fn read_claims(&mut self, snapshot: &Arc<Snapshot>, logs: &[Log], cancel: &Cancel) -> Result<()> {
        self.caveats
            .extend(logs.iter().filter(|log| !log.whole).map(|log| Caveat::NotWhole { path: log.path.clone() }));
        let claim = |detail| if let Detail::Claim(claim) = detail { Some(claim) } else { None };
        self.claims = once_each(snapshot, read(snapshot, logs, Kind::Claim, claim, cancel)?);
        let mut incomplete = BTreeMap::<usize, usize>::new();
        for record in &self.claims {
            let Claim { subject, object, evidence, .. } = &*record.detail;
            let needed = [record.id(), record.value(Field::Status), &subject.entity_id, &object.entity_id];
            if needed.contains(&"") || evidence.iter().any(|each| each.point_id.is_empty() && each.hash.is_empty()) {
                *incomplete.entry(record.address.file).or_default() += 1;
            }
        }
        let path = |file: usize| snapshot.files()[file].path.clone();
        self.caveats.extend(incomplete.into_iter().map(|(file, count)| Caveat::Incomplete { path: path(file), count }));

        let entity = |detail| if let Detail::Entity(entity) = detail { Some(entity) } else { None };
        let copies = read(snapshot, logs, Kind::Entity, entity, cancel)?;
        self.entities = once_each(snapshot, copies.clone());
        copies.iter().chain(&self.entities).for_each(|entity| self.companions.learn(&entity.passage));
        let mut seen = HashSet::default();
        for entity in self.entities.iter().chain(&copies) {
            let names = entity.detail.names.iter().map(|name| &entity.passage.text[name.clone()]);
            for name in names.filter(|&name| seen.insert((entity.id(), name))) {
                self.names.entry(entity.id().into()).or_default().push(name.into());
            }
        }
        Ok(())
    }

    /// The name that an entity goes by, or else the one in its id.
    pub fn entity_name<'a>(&'a self, id: &'a str) -> &'a str {
        let known = self.names.get(id).and_then(|names| names.first());
        known.map_or_else(|| id.split_once(':').map_or(id, |(_, name)| name), String::as_str)
    }

    /// The name that a companion goes by, or else her id.
    pub fn companion_name(&self, id: &str) -> String {
        self.companions.get(id).unwrap_or(id).into()
    }
}

impl ExportedMemories {
    pub fn read(snapshot: &Arc<Snapshot>, log: &Log, cancel: &Cancel) -> Result<Self> {
        let logs = std::slice::from_ref(log);
        let memory = |detail| if let Detail::Memory(memory) = detail { Some(memory) } else { None };
        let mut memories = read(snapshot, logs, Kind::Memory, memory, cancel)?;

        // A line that was written twice is one memory. Two texts under one id are two.
        let (mut ids, mut lines, mut reused) = (HashSet::default(), HashSet::default(), 0);
        let mut is_first = Vec::with_capacity(memories.len());
        for memory in &memories {
            let id = memory.id();
            reused += usize::from(!id.is_empty() && !ids.insert(id));
            is_first.push(id.is_empty() || lines.insert((id, memory.wording, memory.owner())));
        }
        let mut is_first = is_first.into_iter();
        memories.retain(|_| is_first.next() == Some(true));

        // A record without its text is read as plain values.
        let lead = |detail| if let Detail::Value(value) = detail { Some(value.lead) } else { None };
        let values = read(snapshot, logs, Kind::Value, lead, cancel)?;
        let unplaced = values.iter().map(|value| value.passage.text[value.detail..].to_lowercase()).collect();
        let textless = values.chunk_by(|a, b| a.passage.line == b.passage.line).count();
        let lacks_fields = |memory: &&Record<Memory>| {
            [memory.id(), memory.value(Field::Companion), memory.value(Field::Chapter)].contains(&"")
        };
        let (incomplete, path) = (textless + memories.iter().filter(lacks_fields).count(), || log.path.clone());

        let mut caveats = Vec::new();
        caveats.extend((incomplete > 0).then(|| Caveat::Incomplete { path: path(), count: incomplete }));
        caveats.extend((reused > 0).then(|| Caveat::ReusedIds { path: path(), count: reused }));
        Ok(Self { memories, unplaced, caveats })
    }
}

/// All the passages of one kind in these files, in order.
pub(super) fn read<D: Send>(
    snapshot: &Arc<Snapshot>,
    logs: &[Log],
    kind: Kind,
    decode: impl Fn(Detail) -> Option<D> + Sync,
    cancel: &Cancel,
) -> Result<Vec<Record<D>>> {
    if logs.is_empty() {
        return Ok(Vec::new());
    }
    let request =
        SearchRequest { files: logs.iter().map(|log| log.path.clone()).collect(), ..SearchRequest::of_kind(kind) };
    let mut found = Search::run(snapshot, &request, Reach::Scope, cancel)?.gather(cancel, |address, passage| {
        let detail = decode(passage.detail())?;
        Some(Record { address, wording: wording(&passage.text), passage: passage.into_owned(), detail })
    })?;
    found.sort_by_cached_key(|record| record.address);
    Ok(found)
}

/// Of those with one id, the compiled one counts, or else the one that was updated last.
fn once_each<D>(snapshot: &Snapshot, mut records: Vec<Record<D>>) -> Vec<Record<D>> {
    let standing = |record: &Record<D>| {
        let folder = snapshot.files()[record.address.file].path.rsplit('/').nth(1).unwrap_or_default();
        (folder.eq_ignore_ascii_case("compiled"), record.passage.facts.date, record.passage.minute)
    };
    let mut best = HashMap::<u64, &Record<D>>::default();
    for record in &records {
        match best.entry(record.passage.key()) {
            Entry::Occupied(known) if standing(known.get()) > standing(record) => {}
            entry => drop(entry.insert_entry(record)),
        }
    }
    let counting: HashSet<Address> = best.values().map(|record| record.address).collect();
    records.retain(|record| counting.contains(&record.address));
    records
}

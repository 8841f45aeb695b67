//! The lab's memories, claims, entities and probes, and what they share with messages.

use std::ops::Range;

use jiff::tz::TimeZone;

use super::context::{self, Aside};
use super::key::Key;
use super::shape::Shape;
use super::tape::{Tape, Value};
use super::walk::Around;
use crate::formats::dates::{Time, local_time};
use crate::formats::{Output, Stop};
use crate::passage::{
    Claim, Context, ContextSource, Detail, Draft, Entity, Evidence, Facts, Field, Kind, Memory, Party, Probe,
};

/// Makes passages of messages and records. Its buffers are used again for each.
pub(super) struct RecordMaker<'a> {
    zone: &'a TimeZone,
    pub facts: Facts,
    pub minute: Option<u16>,
    pub text: String,
    pub asides: Vec<Aside>,
    pub envelope: Tape,
    /// The list and the `conv_id` of the last message.
    pub conversation: Option<(usize, String)>,
}

impl<'a> RecordMaker<'a> {
    pub fn new(zone: &'a TimeZone) -> Self {
        let (facts, minute, text, asides, envelope, conversation) = Default::default();
        Self { zone, facts, minute, text, asides, envelope, conversation }
    }

    #[inline]
    pub fn add(&mut self, record: Value, shape: Shape, around: &Around, output: &mut Output) -> Result<(), Stop> {
        self.text.clear();
        let (kind, id, line, detail) = match shape {
            Shape::Message { who, said } => return self.message(record, who, said, around, output),
            Shape::Exchange(turns) => return self.exchange(record, turns, around, output),
            Shape::Memory { payload, data } => {
                self.begin(record, around, [Key::CreatedAt, Key::Time]);
                (Kind::Memory, record.take_member(Key::Id), data.line(), self.memory(payload, data))
            }
            Shape::Claim => {
                self.begin(record, around, [Key::UpdatedAt, Key::CreatedAt, Key::Time]);
                (Kind::Claim, record.take_member(Key::ClaimId), record.line(), self.claim(record))
            }
            Shape::Entity => {
                self.begin(record, around, [Key::UpdatedAt, Key::CreatedAt, Key::Time]);
                (Kind::Entity, record.take_member(Key::EntityId), record.line(), self.entity(record))
            }
            Shape::Probe(query) => {
                self.begin(record, around, [Key::Time, Key::CreatedAt]);
                (Kind::Probe, "".into(), query.line(), self.probe(record, query))
            }
        };
        context::gather(record, None, &self.text, &mut self.asides);
        self.facts.kind = kind;
        output.add(Draft {
            minute: self.minute,
            record_id: &id,
            detail: &detail,
            ..Draft::new(&self.text, line, &self.facts)
        })?;
        context::add(&mut self.asides, &mut self.facts, self.minute, output)
    }

    /// Starts the facts of a record. Its time is under the first of `times` that it has.
    #[inline]
    pub fn begin<const N: usize>(&mut self, record: Value, around: &Around, times: [Key; N]) {
        self.facts.clone_from(&around.facts);
        self.minute = around.minute;
        self.learn(record, times);
    }

    #[inline]
    fn learn<const N: usize>(&mut self, record: Value, times: [Key; N]) {
        if let Some(time) = self.time(record, &times) {
            (self.facts.date, self.minute) = (time.map(|time| time.date), time.and_then(|time| time.minute));
        }
        if record.has_any([Key::AgentId, Key::CharacterId, Key::ConvId]) {
            let (agent, character) = (record.take_member(Key::AgentId), record.take_member(Key::CharacterId));
            self.facts.set(Field::Companion, if agent.is_empty() { &character } else { &agent });
            self.facts.set(Field::Chapter, &record.take_member(Key::ConvId));
        }
    }

    /// The record's own time, if it has one, which may be unreadable.
    #[inline(always)]
    fn time(&self, record: Value, keys: &[Key]) -> Option<Option<Time>> {
        for &key in keys {
            let written = record.take_member(key);
            if !written.is_empty() {
                return Some(local_time(&written, self.zone));
            }
        }
        let read = |key| local_time(&record.get(key)?.take(), self.zone);
        read(Key::Clock).or_else(|| read(Key::Date)).map(Some)
    }

    /// Adds to the text, after `between` unless it is the first, and gives its place.
    fn push(&mut self, between: &str, text: &str) -> Range<usize> {
        self.text.push_str(if self.text.is_empty() || text.is_empty() { "" } else { between });
        self.text.push_str(text);
        self.text.len() - text.len()..self.text.len()
    }

    fn memory(&mut self, payload: Value, data: Value) -> Detail {
        self.learn(payload, [Key::CreatedAt, Key::Time]);
        self.facts.set(Field::Owner, &payload.take_member(Key::OwnerType));
        self.text.push_str(&data.take());
        let [hash, owner_id, turn] =
            [Key::Hash, Key::OwnerId, Key::TurnId].map(|key| payload.take_member(key).into_owned());
        Detail::Memory(Memory { hash, owner_id, turn })
    }

    fn claim(&mut self, record: Value) -> Detail {
        for (field, key) in
            [(Field::Status, Key::Status), (Field::Predicate, Key::Predicate), (Field::Domain, Key::Domain)]
        {
            self.facts.set(field, &record.take_member(key));
        }
        let subject = self.party(record.get(Key::Subject));
        let predicate = self.push(" ", &record.take_member(Key::Predicate));
        let object = self.party(record.get(Key::Object));
        let items = record.get(Key::Evidence).into_iter().flat_map(Value::items);
        let evidence: Vec<Evidence> = items.map(|item| self.evidence(item)).collect();
        if self.facts.value(Field::Chapter).is_none() {
            evidence.iter().for_each(|evidence| self.facts.add(Field::Chapter, &evidence.conv_id));
        }
        let (rank, confidence) =
            (record.number::<f64>(Key::Rank).map(|rank| rank as i64), finite(record, Key::Confidence));
        Detail::Claim(Box::new(Claim { subject, predicate, object, rank, confidence, evidence }))
    }

    fn party(&mut self, party: Option<Value>) -> Party {
        let Some(party) = party else { return Party { name: self.push("", ""), ..Party::default() } };
        let named = [Key::EntityId, Key::Name, Key::Value].into_iter().find_map(|key| party.get(key));
        let entity_id = named.unwrap_or(party).take().into_owned();
        let entity_type = party.take_member(Key::EntityType).into_owned();
        Party { name: self.push(" ", name_in(&entity_id)), entity_id, entity_type }
    }

    fn evidence(&mut self, item: Value) -> Evidence {
        let [point_id, item_id, conv_id] =
            [Key::PointId, Key::Hash, Key::ConvId].map(|key| item.take_member(key).into_owned());
        let hash = item_id.strip_prefix("mem:").unwrap_or(&item_id).into();
        Evidence { text: self.push("\n", &item.get(Key::Text).unwrap_or(item).take()), point_id, hash, conv_id }
    }

    fn entity(&mut self, record: Value) -> Detail {
        self.facts.set(Field::EntityType, &record.take_member(Key::EntityType));
        let props = record.get(Key::Props).unwrap_or(record);
        let id = record.take_member(Key::EntityId);
        let mut written: Vec<_> = [Key::Display, Key::Name, Key::Title].map(|key| props.take_member(key)).into();
        if written.iter().all(|name| name.is_empty()) {
            written.push(name_in(&id).into());
        }
        written.extend(record.get(Key::Aliases).into_iter().flat_map(Value::items).map(Value::take));
        let mut seen = foldhash::HashSet::default();
        let names =
            written.iter().filter(|name| !name.is_empty() && seen.insert(*name)).map(|name| self.push(" / ", name));
        Detail::Entity(Entity { names: names.collect(), confidence: finite(record, Key::Confidence) })
    }

    fn probe(&mut self, record: Value, query: Value) -> Detail {
        self.text.push_str(&query.take());
        for hit in record.get(Key::Hits).into_iter().flat_map(Value::items) {
            let chapter = hit.get(Key::Metadata).unwrap_or(hit).take_member(Key::ConvId).into_owned();
            let context = Context { source: ContextSource::Hit, score: finite(hit, Key::Score), chapter };
            let text = hit.get(Key::Content).or_else(|| hit.get(Key::Text)).unwrap_or(hit);
            self.asides.push(Aside { text: text.take().into_owned(), line: text.line(), context });
        }
        let turn = record.take_member(Key::TurnId).into_owned();
        let hits = record.number(Key::HitsCount).or_else(|| Some(record.get(Key::Hits)?.items().count()));
        Detail::Probe(Probe { turn, hits, latency_ms: finite(record, Key::Latency) })
    }
}

/// The `我是猫` of `work:我是猫`.
fn name_in(id: &str) -> &str {
    let is_type = |prefix: &str| prefix.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    id.split_once(':').filter(|(prefix, _)| is_type(prefix)).map_or(id, |(_, name)| name)
}

fn finite(record: Value, key: Key) -> Option<f32> {
    record.number(key).filter(|number: &f32| number.is_finite())
}

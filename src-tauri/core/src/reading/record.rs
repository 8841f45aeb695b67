//! The lab's records and tagged lines as messages and cards.

use std::ops::Range;

use jiff::tz::TimeZone;

use super::marker::{Marker, SNIPPET, shortened, unmarked};
use super::{Body, Card, Field, Message};
use crate::query::Part;
use crate::records::chapter::TaggedLine;
use crate::records::{Json, RecordKind, Speaker, Value, ValueKind, local_time};

pub(super) struct Records<'a> {
    pub marker: &'a Marker<'a>,
    pub zone: &'a TimeZone,
    /// For the result list: cards have no facts, and long texts are cut.
    pub brief: bool,
}

impl Records<'_> {
    /// The record at `range`, and its fields that hold matches which the body does not show.
    pub fn record(&self, range: Range<usize>) -> Option<(Body, Vec<Field>)> {
        let json = Json::read(&self.marker.section.text, range);
        let record = json.root()?;
        let body = match RecordKind::of(record) {
            RecordKind::Message => Body::Message(self.message(record)),
            kind => Body::Card(self.card(record, kind)),
        };
        let mut others = Vec::new();
        for member in record.children() {
            // A value in a list has no name of its own.
            let named = member.leaves().map(|leaf| if leaf.key_range().is_some() { leaf } else { member });
            for value in named.chain([member]) {
                if self.marker.unshown(&value.range()).is_some() {
                    let field = self.marker.field(value);
                    others.push(Field { value: shortened(field.value, SNIPPET), ..field });
                }
            }
        }
        others.retain(|field| field.name.iter().chain(&field.value).any(|part| part.term.is_some()));
        Some((body, others))
    }

    /// The line at `range` of a normalised chapter, if somebody says it.
    pub fn tagged(&self, range: Range<usize>, character: &str) -> Option<Body> {
        let line = &self.marker.section.text[range.clone()];
        let TaggedLine { tags, words } = TaggedLine::read(line)?;
        let placed = |part: Range<usize>| range.start + part.start..range.start + part.end;
        let (speaker, role) = (Speaker::of_tagged_line(line), line[tags.last()?.clone()].to_lowercase());
        let is_news = |tag: &Range<usize>| {
            !matches!(&line[tag.clone()], "S" | "U" | "UI") || self.marker.hit(&placed(tag.clone())).is_some()
        };
        Some(Body::Message(Message {
            speaker,
            role,
            name: unmarked(if speaker == Some(Speaker::Character) { character } else { "" }),
            time: None,
            tags: tags.into_iter().filter(is_news).map(|tag| self.marker.source(placed(tag))).collect(),
            text: self.fitted(self.marker.source(placed(words))),
        }))
    }

    fn fitted(&self, parts: Vec<Part>) -> Vec<Part> {
        if self.brief { shortened(parts, SNIPPET) } else { parts }
    }

    fn text(&self, value: Option<Value>) -> Vec<Part> {
        value.map(|value| self.fitted(self.marker.value(value))).unwrap_or_default()
    }

    fn time(&self, record: Value) -> Option<String> {
        let written = ["timestamp", "created_at", "updated_at"].into_iter().find_map(|name| record.text_of(name))?;
        Some(local_time(&written, self.zone)?.strftime("%Y-%m-%dT%H:%M").to_string())
    }

    fn message(&self, record: Value) -> Message {
        let role = record.text_of("role").or_else(|| record.text_of("role_type")).unwrap_or_default().to_lowercase();
        let tags = record.get("tags").into_iter().flat_map(Value::leaves);
        // In a list, the tags that every event has would drown the two that the benchmark sets.
        let is_news = |tag: &Value| {
            !self.brief || matches!(&*tag.text(), "probe" | "inject") || self.marker.hit(&tag.range()).is_some()
        };
        let speaker = Speaker::of_role(&role);
        let name = record.get("role_name").or_else(|| record.get("name"));
        Message {
            speaker,
            name: self.text(name.filter(|name| speaker.is_some() || name.text().to_lowercase() != role)),
            role,
            time: self.time(record),
            tags: tags.filter(is_news).map(|tag| self.text(Some(tag))).collect(),
            text: self.text(record.get("content").or_else(|| record.get("text")).or_else(|| record.get("tool_calls"))),
        }
    }

    fn card(&self, record: Value, kind: RecordKind) -> Card {
        let payload = record.get("payload").filter(|_| kind == RecordKind::Memory).unwrap_or(record);
        let member = |name: &str| payload.get(name).or_else(|| record.get(name));
        let prop = |name| record.get("props")?.get(name);
        let (text, facts): (_, &[&str]) = match kind {
            RecordKind::Claim => (self.entity(member("object")), &["status", "confidence", "domain", "claim_id"]),
            RecordKind::Entity => (
                self.entity(prop("display").or_else(|| prop("name")).or_else(|| prop("title")).or(Some(record))),
                &["entity_type", "aliases", "tags", "confidence", "entity_id"],
            ),
            RecordKind::Memory => (self.text(member("data")), &["conv_id", "id"]),
            RecordKind::Probe => (self.text(member("probe_query")), &["conv_id", "hits_preview", "latency_ms"]),
            // In a list, the fields that match say more than all the fields would.
            _ if self.brief && record.kind() == ValueKind::Object && self.marker.hit(&record.range()).is_some() => {
                (Vec::new(), &[])
            }
            _ => (self.text(Some(record)), &[]),
        };
        let of_claim = |name| record.get(name).filter(|_| kind == RecordKind::Claim);
        let evidence = of_claim("evidence").into_iter().flat_map(Value::children).filter_map(|each| each.get("text"));
        let facts = facts.iter().filter(|_| !self.brief).filter_map(|name| member(name));
        Card {
            kind,
            text,
            subject: self.entity(of_claim("subject")),
            predicate: self.text(of_claim("predicate")),
            evidence: evidence
                .take(if self.brief { 1 } else { usize::MAX })
                .map(|text| self.text(Some(text)))
                .collect(),
            time: self.time(payload),
            facts: facts.map(|fact| self.marker.field(fact)).filter(|fact| !fact.value.is_empty()).collect(),
        }
    }

    /// The `我是猫` of `{"entity_id": "work:我是猫"}`, or any other value as it is.
    fn entity(&self, value: Option<Value>) -> Vec<Part> {
        let Some(id) = value.and_then(|value| value.get("entity_id")).filter(|id| id.is_leaf()) else {
            return self.text(value);
        };
        let Range { start, end } = id.inside();
        let kind = self.marker.section.text[start..end].find(':').map_or(0, |colon| colon + 1);
        self.fitted(self.marker.string(start + kind..end))
    }
}

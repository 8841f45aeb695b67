//! The current memories, the claims or the entities as rows: narrowed, counted by what they have in common, and sorted.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::items::{listed, story_order};
use super::{Audit, Record};
use crate::index::Snapshot;
use crate::passage::{Claim, Field, Kind, Passage, Speaker};
use crate::query::Terms;
use crate::reading::Listed;
use crate::search::{Address, PAGE, Reach, Search, SearchRequest};
use crate::{Cancel, Result};

const HIGH_CONFIDENCE: f32 = 0.85;
const LOW_CONFIDENCE: f32 = 0.6;

/// What rows can be counted and chosen by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Facet {
    Companion,
    /// `character` or `user`.
    Owner,
    /// An entity's id.
    Subject,
    Object,
    Predicate,
    Chapter,
    Status,
    /// `high`, `middle` or `low`.
    Confidence,
    EntityType,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum RecordOrder {
    Whose,
    #[default]
    Chapter,
    Date,
    Confidence,
    Support,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct RecordQuestion {
    /// Memory, claim or entity.
    pub kind: Kind,
    /// As it would be typed in the search box.
    pub text: String,
    /// The empty value chooses what has none.
    pub chosen: BTreeMap<Facet, String>,
    pub order: RecordOrder,
    pub descending: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct RecordPage {
    /// How many memories, claims and entities have the text.
    pub counts: [usize; 3],
    pub total: usize,
    pub rows: Vec<RecordRow>,
    /// Each is counted among the rows that the other facets keep.
    pub facets: Vec<(Facet, Vec<FacetValue>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct RecordRow {
    pub listed: Listed,
    /// The claims that rest on a memory or name an entity, or a claim's pieces of evidence.
    pub support: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct FacetValue {
    pub value: String,
    /// Of a companion or an entity. Otherwise it is the value.
    pub name: String,
    pub count: usize,
}

/// A record of any of the three kinds.
pub(super) struct AnyRecord<'a> {
    /// Among those of its kind.
    pub place: usize,
    pub address: Address,
    pub passage: &'a Passage<'static>,
    pub parties: [&'a str; 2],
    pub confidence: Option<f32>,
}

pub(super) struct Listing<'a> {
    pub rows: Vec<AnyRecord<'a>>,
    counts: [usize; 3],
    facets: Vec<(Facet, HashMap<&'a str, usize>)>,
    search: Option<Search>,
}

impl<'a> AnyRecord<'a> {
    fn of<D>((place, record): (usize, &'a Record<D>)) -> Self {
        Self { place, address: record.address, passage: &record.passage, parties: [""; 2], confidence: None }
    }

    /// At least one, which is empty if it has none. Only a claim's chapters may be several.
    pub fn values(&self, facet: Facet) -> impl Iterator<Item = &'a str> + use<'a> {
        let facts = &self.passage.facts;
        let first = match facet {
            Facet::Companion => facts.value(Field::Companion),
            Facet::Owner => facts.owner().map(Speaker::name),
            Facet::Subject => Some(self.parties[0]),
            Facet::Object => Some(self.parties[1]),
            Facet::Predicate => facts.value(Field::Predicate),
            Facet::Chapter => facts.value(Field::Chapter),
            Facet::Status => facts.value(Field::Status),
            Facet::Confidence => self.confidence.map(|confidence| match confidence {
                HIGH_CONFIDENCE.. => "high",
                LOW_CONFIDENCE.. => "middle",
                _ => "low",
            }),
            Facet::EntityType => facts.value(Field::EntityType),
        };
        let has_more = facet == Facet::Chapter && facts.kind == Kind::Claim;
        let others = has_more.then(|| facts.values(Field::Chapter).skip(1));
        std::iter::once(first.unwrap_or_default()).chain(others.into_iter().flatten())
    }

    pub fn value(&self, facet: Facet) -> &'a str {
        self.values(facet).next().unwrap_or_default()
    }

    fn time(&self) -> (Option<Date>, Option<u16>) {
        (self.passage.facts.date, self.passage.minute)
    }
}

impl RecordQuestion {
    pub fn page(&self, snapshot: &Arc<Snapshot>, offset: usize, cancel: &Cancel) -> Result<RecordPage> {
        let audit = Audit::of(snapshot, cancel)?;
        let Listing { rows, counts, facets, search } = self.listing(&audit, snapshot, cancel)?;
        let page = || rows.iter().skip(offset).take(PAGE);
        let addresses: Vec<Address> = page().map(|row| row.address).collect();
        let items = listed(snapshot, &addresses, search.as_ref().map(Search::query), cancel)?;
        let named = |(facet, counts): (Facet, HashMap<&str, usize>)| {
            let mut counts: Vec<_> = counts.into_iter().collect();
            match facet {
                Facet::Chapter => counts.sort_by_key(|&(value, _)| story_order(value)),
                Facet::Confidence => {
                    counts.sort_by_key(|&(value, _)| ["high", "middle", "low", ""].iter().position(|&is| is == value))
                }
                _ => counts.sort_by_key(|&(value, count)| (Reverse(count), value)),
            }
            let value = |(value, count): (&str, usize)| {
                let name = match facet {
                    Facet::Companion => audit.records.companion_name(value),
                    Facet::Subject | Facet::Object => audit.records.entity_name(value).into(),
                    _ => value.into(),
                };
                FacetValue { value: value.into(), name, count }
            };
            (facet, counts.into_iter().map(value).collect())
        };
        Ok(RecordPage {
            counts,
            total: rows.len(),
            rows: page().zip(items).map(|(row, listed)| RecordRow { listed, support: audit.support(row) }).collect(),
            facets: facets.into_iter().map(named).collect(),
        })
    }

    pub(super) fn listing<'a>(
        &self,
        audit: &'a Audit,
        snapshot: &Arc<Snapshot>,
        cancel: &Cancel,
    ) -> Result<Listing<'a>> {
        let (records, search) = (&audit.records, self.search(audit, snapshot, cancel)?);
        let addresses = |search: &Search| search.gather(cancel, |address, _| Some(address)).map(HashSet::from_iter);
        let matching: Option<HashSet<Address>> = search.as_ref().map(addresses).transpose()?;
        let claim = |(place, record): (usize, &'a Record<Box<Claim>>)| {
            let (claim, row) = (&record.detail, AnyRecord::of((place, record)));
            AnyRecord {
                parties: [&claim.subject.entity_id, &claim.object.entity_id],
                confidence: claim.confidence,
                ..row
            }
        };
        let mut all: [Vec<AnyRecord>; 3] = [
            records.memories.iter().enumerate().map(AnyRecord::of).collect(),
            records.claims.iter().enumerate().map(claim).collect(),
            records.entities.iter().enumerate().map(AnyRecord::of).collect(),
        ];
        if let Some(matching) = matching {
            all.iter_mut().for_each(|rows| rows.retain(|row| matching.contains(&row.address)));
        }
        let counts = all.each_ref().map(Vec::len);
        let [memories, claims, entities] = all;
        let (mut rows, mut facets) = match self.kind {
            Kind::Claim => {
                (claims, vec![Facet::Subject, Facet::Predicate, Facet::Chapter, Facet::Status, Facet::Confidence])
            }
            Kind::Entity => (entities, vec![Facet::EntityType]),
            _ => (memories, vec![Facet::Companion, Facet::Owner, Facet::Chapter]),
        };
        facets.extend(self.chosen.contains_key(&Facet::Object).then_some(Facet::Object));

        let mut facets: Vec<_> = facets.into_iter().map(|facet| (facet, HashMap::default())).collect();
        rows.retain(|row| {
            let mut failed = self.chosen.iter().filter(|&(&facet, wanted)| !row.values(facet).any(|is| is == wanted));
            let (only, another) = (failed.next().map(|(&facet, _)| facet), failed.next());
            for (facet, counts) in facets.iter_mut().filter(|_| another.is_none()) {
                if only.is_none_or(|only| only == *facet) {
                    row.values(*facet).for_each(|value| *counts.entry(value).or_default() += 1);
                }
            }
            only.is_none()
        });
        // There are as many objects as claims, so only the chosen one is offered.
        if let Some((Facet::Object, counts)) = facets.last_mut() {
            counts.retain(|&value, _| value == self.chosen[&Facet::Object]);
        }
        cancel.check()?;
        self.sort(audit, &mut rows);
        Ok(Listing { rows, counts, facets, search })
    }

    fn search(&self, audit: &Audit, snapshot: &Arc<Snapshot>, cancel: &Cancel) -> Result<Option<Search>> {
        let logs = &audit.records.logs;
        let files: Vec<_> = logs.current().into_values().chain(&logs.claims).map(|log| log.path.clone()).collect();
        if self.text.trim().is_empty() || files.is_empty() {
            return Ok(None);
        }
        let terms = Terms { query: self.text.clone(), ..Terms::default() };
        Search::run(snapshot, &SearchRequest { terms, files, ..SearchRequest::default() }, Reach::Scope, cancel)
            .map(Some)
    }

    fn sort(&self, audit: &Audit, rows: &mut [AnyRecord]) {
        match self.order {
            RecordOrder::Whose => rows.sort_by_cached_key(|row| {
                [Facet::Subject, Facet::EntityType, Facet::Companion, Facet::Owner].map(|facet| row.value(facet))
            }),
            RecordOrder::Chapter => rows.sort_by_cached_key(|row| (story_order(row.value(Facet::Chapter)), row.time())),
            RecordOrder::Date => rows.sort_by_cached_key(AnyRecord::time),
            RecordOrder::Confidence => rows.sort_by(|a, b| {
                a.confidence.unwrap_or(f32::NEG_INFINITY).total_cmp(&b.confidence.unwrap_or(f32::NEG_INFINITY))
            }),
            RecordOrder::Support => rows.sort_by_cached_key(|row| audit.support(row)),
        }
        if self.descending {
            rows.reverse();
        }
    }
}

impl Audit {
    pub(super) fn support(&self, row: &AnyRecord) -> usize {
        match row.passage.facts.kind {
            Kind::Claim => self.records.claims[row.place].detail.evidence.len(),
            Kind::Entity => self.citations.naming(self.records.entities[row.place].id()).len(),
            _ => self.citations.resting_on([&self.records.memories[row.place]]).len(),
        }
    }
}

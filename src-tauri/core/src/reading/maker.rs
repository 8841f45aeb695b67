//! From passages to items.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use super::ids::ids;
use super::names::unnamed_companion;
use super::order::ranges_of;
use super::painter::{LONGEST_SHOWN, Painter, is_address};
use super::{Body, Card, CompanionNames, Item, Listed};
use crate::index::{FileText, Snapshot};
use crate::passage::{Detail, Field, Kind, Party, Passage, PassageId, Style, Unit};
use crate::query::{Part, Span};
use crate::search::Address;
use crate::{Cancel, Error, Result};

/// Of cells, evidence or aliases, in a list and in the reader.
const MOST_FIELDS: (usize, usize) = (8, 256);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// For a list: each text is cut to a few lines around its first match.
    Brief,
    /// All of it, or of a huge passage a few screens around its first match.
    Whole,
    /// A few screens from this byte of the text on.
    From(usize),
}

/// Finds what to mark in the text of a match.
pub type Spans<'a> = &'a dyn Fn(&str) -> Result<Vec<Span>>;

pub struct ItemMaker<'a> {
    snapshot: &'a Arc<Snapshot>,
    size: Size,
    spans: Option<Spans<'a>>,
    cancel: &'a Cancel,
    /// Most pages need none, so they are looked up on demand.
    names: OnceCell<Arc<CompanionNames>>,
}

impl<'a> ItemMaker<'a> {
    pub fn new(snapshot: &'a Arc<Snapshot>, size: Size, spans: Spans<'a>, cancel: &'a Cancel) -> Self {
        Self { spans: Some(spans), ..Self::unmarked(snapshot, size, cancel) }
    }

    pub fn unmarked(snapshot: &'a Arc<Snapshot>, size: Size, cancel: &'a Cancel) -> Self {
        Self { snapshot, size, spans: None, cancel, names: OnceCell::new() }
    }

    /// An item for each of these passages, in the order in which they are given. Only matches are marked.
    pub fn items(&self, text: &FileText, numbers: &[usize], is_match: impl Fn(usize) -> bool) -> Result<Vec<Item>> {
        let mut sorted = numbers.to_vec();
        sorted.sort_unstable();
        sorted.dedup();
        let (mut ids, mut items) = (ids(self.snapshot, text, &sorted)?.into_iter(), Vec::with_capacity(sorted.len()));
        text.each_in(&ranges_of(&sorted), |number, passage| {
            items.extend(ids.next().map(|id| self.item(id, number, &passage, is_match(number))).transpose()?);
            Ok(())
        })?;
        if items.len() < sorted.len() {
            return Err(Error::FileChanged { path: text.file().path.clone() });
        }
        if sorted == numbers {
            return Ok(items);
        }
        Ok(numbers.iter().map(|number| items[sorted.partition_point(|other| other < number)].clone()).collect())
    }

    /// The passages at these addresses, in the order in which they are given. Each file is gone through once.
    pub fn listed(&self, addresses: &[Address]) -> Result<Vec<Listed>> {
        let (mut sorted, mut listed) = (addresses.to_vec(), Vec::new());
        sorted.sort_unstable();
        for own in sorted.chunk_by(|a, b| a.file == b.file) {
            let text = self.snapshot.text_of(own[0].file, Unit::Passage, self.cancel)?;
            let numbers: Vec<usize> = own.iter().map(|address| address.number).collect();
            let items = self.items(&text, &numbers, |_| self.spans.is_some())?;
            listed.extend(items.into_iter().map(|item| Listed { path: text.file().path.clone(), item }));
        }
        Ok(addresses.iter().map(|address| listed[sorted.partition_point(|other| other < address)].clone()).collect())
    }

    pub fn item(&self, id: PassageId, number: usize, passage: &Passage, is_match: bool) -> Result<Item> {
        self.cancel.check()?;
        let spans = if is_match { self.spans_of(&passage.text)? } else { Vec::new() };
        let (painter, detail) = (Painter::new(passage, spans, self.size), passage.detail());
        Ok(Item {
            id,
            print: passage.print(),
            number,
            line: passage.line,
            is_match,
            date: passage.facts.date.map(|date| date.to_string()),
            time: passage.minute.map(|minute| format!("{:02}:{:02}", minute / 60, minute % 60)),
            location: detail.location().cloned(),
            cut: painter.cut(),
            body: self.body(passage, detail, &painter)?,
        })
    }

    /// A query gives only so many spans, so a later stretch of a huge text is asked about by itself.
    fn spans_of(&self, text: &str) -> Result<Vec<Span>> {
        let Some(find) = self.spans else { return Ok(Vec::new()) };
        let Size::From(from) = self.size else { return find(text) };
        let start = text.floor_char_boundary(from.saturating_sub(LONGEST_SHOWN / 100));
        let spans = find(&text[start..text.floor_char_boundary(from.saturating_add(5 * LONGEST_SHOWN))])?;
        let placed = |Span { range, term }| Span { range: start + range.start..start + range.end, term };
        Ok(spans.into_iter().map(placed).collect())
    }

    fn body(&self, passage: &Passage, detail: Detail, painter: &Painter) -> Result<Body> {
        let (facts, end) = (&passage.facts, passage.text.len());
        // What is drawn as a bullet or a badge stays text while it holds a match.
        let after = |lead: usize| if painter.is_marked(&(0..lead)) { 0..end } else { lead..end };
        Ok(match (facts.kind, detail) {
            (Kind::Message, detail) => {
                let message = if let Detail::Message(message) = detail { message } else { Default::default() };
                let her_name = match unnamed_companion(facts) {
                    // All that a chapter calls her is the id in its header.
                    Some(id) => self.names()?.get(id).or((message.lead > 0).then_some(id)),
                    None => None,
                };
                // A chapter's line begins with tags such as `[PROBE][S|MONO]`, of which the side already shows the speaker.
                let words = after(message.lead);
                let written = passage.text[..words.start].split(|character: char| !character.is_alphanumeric());
                let tags = facts.values(Field::Tag).chain(written.filter(|tag| !matches!(*tag, "" | "S" | "U" | "UI")));
                Body::Message {
                    speaker: facts.speaker,
                    role: message.role,
                    name: her_name.or(facts.name()).map(str::to_owned),
                    emotions: facts.values(Field::Emotion).map(str::to_owned).collect(),
                    tags: tags.map(str::to_owned).collect(),
                    opens: message.opens,
                    text: painter.styled(words, &message.styles),
                }
            }
            (Kind::Context, detail) => {
                let context = if let Detail::Context(context) = detail { context } else { Default::default() };
                let text = painter.parts(0..end);
                Body::Context { source: context.source, score: context.score, chapter: context.chapter, text }
            }
            (Kind::Memory | Kind::Claim | Kind::Entity | Kind::Probe, detail) => {
                Body::Card(Box::new(self.card(passage, detail, painter)?))
            }
            (_, Detail::Prose(prose)) => {
                let words = after(prose.lead);
                let cells = if prose.cells.is_empty() { vec![words.clone()] } else { prose.cells };
                let pictures = prose.styles.iter().filter_map(|styled| match &styled.style {
                    Style::Picture(target) if !is_address(target) => Some(target.clone()),
                    _ => None,
                });
                Body::Prose {
                    block: prose.block,
                    level: prose.level,
                    indent: prose.indent,
                    quoted: prose.quoted,
                    bullet: prose.bullet.filter(|_| words.start == prose.lead),
                    pictures: pictures.take(MOST_FIELDS.0).collect(),
                    cells: self.few(&cells, painter).map(|cell| painter.styled(cell, &prose.styles)).collect(),
                }
            }
            (_, Detail::Row(row)) => Body::Row { cells: self.fields(&row.cells, painter), is_head: row.is_head },
            (_, Detail::Value(value)) => {
                let key = passage.text[..value.lead].trim_end().trim_end_matches(':').len();
                let (key, words) = (painter.parts(0..key), painter.parts(value.lead..end));
                Body::Value { depth: value.depth, opens: value.opens, key, value: words }
            }
            (_, detail) => {
                let indent = if self.size == Size::Brief { end - passage.text.trim_start().len() } else { 0 };
                Body::Source { text: painter.parts(after(indent)), broken: detail == Detail::Broken }
            }
        })
    }

    fn card(&self, passage: &Passage, detail: Detail, painter: &Painter) -> Result<Card> {
        let value = |field| passage.facts.value(field).map(str::to_owned);
        let companion = match passage.facts.value(Field::Companion) {
            Some(id) => Some(self.names()?.get(id).unwrap_or(id).to_owned()),
            None => None,
        };
        let mut card = Card {
            kind: passage.facts.kind,
            text: painter.parts(0..passage.text.len()),
            companion,
            owner: passage.facts.owner(),
            chapter: value(Field::Chapter),
            status: value(Field::Status),
            domain: value(Field::Domain),
            entity_type: value(Field::EntityType),
            ..Card::default()
        };
        let mut ids = vec![("id", passage.record_id().unwrap_or_default().to_owned())];
        match detail {
            Detail::Memory(memory) => {
                ids.extend([("hash", memory.hash), ("owner_id", memory.owner_id), ("owner_turn_id", memory.turn)]);
            }
            Detail::Claim(claim) => {
                let evidence: Vec<_> = claim.evidence.iter().map(|evidence| evidence.text.clone()).collect();
                card.subject = self.party(&claim.subject, painter)?;
                card.predicate = painter.parts(claim.predicate);
                card.text = self.party(&claim.object, painter)?;
                card.evidence = self.fields(&evidence, painter);
                (card.rank, card.confidence) = (claim.rank, claim.confidence);
                ids.extend([("subject", claim.subject.entity_id), ("object", claim.object.entity_id)]);
                ids.extend(claim.evidence.into_iter().take(MOST_FIELDS.0).map(|each| ("point_id", each.point_id)));
            }
            Detail::Entity(entity) => {
                if let Some((name, aliases)) = entity.names.split_first() {
                    (card.text, card.aliases) = (painter.parts(name.clone()), self.fields(aliases, painter));
                }
                card.confidence = entity.confidence;
            }
            Detail::Probe(probe) => {
                (card.hits, card.latency_ms) = (probe.hits, probe.latency_ms);
                ids.push(("turn_id", probe.turn));
            }
            _ => {}
        }
        card.ids = ids.into_iter().filter(|(_, id)| !id.is_empty()).map(|(name, id)| (name.into(), id)).collect();
        Ok(card)
    }

    /// A companion has her name, unless her id holds the match.
    fn party(&self, party: &Party, painter: &Painter) -> Result<Vec<Part>> {
        let her_id = party.entity_id.strip_prefix("agent:").filter(|_| !painter.is_marked(&party.name));
        let her_name = match her_id {
            Some(id) => self.names()?.get(id),
            None => None,
        };
        Ok(her_name.map_or_else(|| painter.parts(party.name.clone()), |name| crate::query::parts(name, &[])))
    }

    fn fields(&self, ranges: &[Range<usize>], painter: &Painter) -> Vec<Vec<Part>> {
        self.few(ranges, painter).map(|range| painter.parts(range)).collect()
    }

    /// As many as there is room for, from the first on unless that would leave the first match out.
    fn few<'r>(&self, ranges: &'r [Range<usize>], painter: &Painter) -> impl Iterator<Item = Range<usize>> + use<'r> {
        let most = if self.size == Size::Brief { MOST_FIELDS.0 } else { MOST_FIELDS.1 };
        let marked = ranges.iter().position(|range| painter.is_marked(range)).unwrap_or(0);
        ranges.iter().skip((marked + 1).saturating_sub(most)).take(most).cloned()
    }

    fn names(&self) -> Result<&CompanionNames> {
        if let Some(names) = self.names.get() {
            return Ok(names);
        }
        let names = CompanionNames::of(self.snapshot, self.cancel)?;
        Ok(self.names.get_or_init(|| names))
    }
}

/// All that a passage says, however little of it an item shows.
pub fn passage_text(snapshot: &Snapshot, path: &str, unit: Unit, id: &PassageId, cancel: &Cancel) -> Result<String> {
    let text = snapshot.text(path, unit, cancel)?;
    let passage = text.passage_with(id)?.ok_or_else(|| Error::FileChanged { path: path.into() })?;
    let lead = if let Detail::Message(message) = passage.detail() { message.lead } else { 0 };
    Ok(passage.show(lead..passage.text.len()).into_owned())
}

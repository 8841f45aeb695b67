//! Rows and records as a table: its columns, its head, and its order when a column is sorted.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::view::Sample;
use crate::index::{FileText, Remembered, Snapshot};
use crate::passage::{Detail, Field, Kind, Location, Passage};
use crate::search::Address;
use crate::{Cancel, Result};

/// A head may lie under a title of a few rows.
const HEAD_REACH: usize = 64;
/// Texts are ordered by this many of their first bytes, so that sorting does not hold the file.
const KEY_BYTES: usize = 23;

static SORTED: Remembered<(usize, Sorting), Vec<Address>> = Remembered::new();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Column {
    Text,
    Speaker,
    Time,
    Subject,
    Predicate,
    Evidence,
    Aliases,
    EntityType,
    Companion,
    Owner,
    Chapter,
    Status,
    Rank,
    Confidence,
    Hits,
    Latency,
    /// Of a row, from 0.
    #[serde(untagged)]
    Cell(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[ts(export)]
pub struct Sorting {
    pub column: Column,
    pub descending: bool,
}

/// What can be read comes first. A table of rows has none, as its cells are its columns.
pub(super) fn columns(sample: &Sample) -> Vec<Column> {
    use Column::*;
    match sample.records {
        Some(Kind::Message) => vec![Speaker, Text, Time],
        Some(Kind::Memory) => vec![Text, Owner, Chapter, Time, Companion],
        Some(Kind::Claim) => vec![Subject, Predicate, Text, Evidence, Rank, Status, Confidence, Chapter, Time],
        Some(Kind::Entity) => vec![Text, EntityType, Aliases, Confidence],
        Some(Kind::Probe) => vec![Text, Hits, Chapter, Companion, Latency],
        _ => Vec::new(),
    }
}

/// The head of the table that the passage at `number` is in.
pub(super) fn head(text: &FileText, number: usize) -> Result<Option<usize>> {
    let sheet_of = |detail: &Detail| match detail.location() {
        Some(Location::Sheet { name, row }) => Some((name.clone(), *row)),
        _ => None,
    };
    let sheet = text.passage(number)?.and_then(|passage| sheet_of(&passage.detail()));
    let start = sheet.as_ref().map_or(0, |(_, row)| number.saturating_sub(*row));
    let heads = text.get(start..start + HEAD_REACH)?.into_iter().map(|passage| passage.detail()).zip(start..);
    let mut heads = heads.filter(|(detail, _)| matches!(detail, Detail::Row(row) if row.is_head));
    let name = sheet.map(|(name, _)| name);
    Ok(heads.find(|(detail, _)| sheet_of(detail).map(|(name, _)| name) == name).map(|(_, number)| number))
}

/// The whole file in a column's order. Rows stay in their sheet and under their head, and context with its record.
pub(super) fn sorted(
    snapshot: &Arc<Snapshot>,
    file: usize,
    text: &FileText,
    sorting: Sorting,
    cancel: &Cancel,
) -> Result<Arc<Vec<Address>>> {
    SORTED.get(snapshot, (file, sorting), || {
        let (mut rows, mut table, mut sheet) = (Vec::<(usize, Option<SortKey>, Range<usize>)>::new(), 0, None);
        text.each(0..text.len(), |number, passage| {
            cancel.check()?;
            if let (Kind::Context, Some((.., numbers))) = (passage.facts.kind, rows.last_mut()) {
                numbers.end += 1;
                return Ok(());
            }
            let detail = passage.detail();
            if let Some(Location::Sheet { name, .. }) = detail.location()
                && sheet.as_ref() != Some(name)
            {
                (sheet, table) = (Some(name.clone()), table + 1);
            }
            let is_head = matches!(&detail, Detail::Row(row) if row.is_head);
            if is_head {
                // The rows above a head are its title.
                rows.iter_mut().rev().take_while(|row| row.0 == table).take(HEAD_REACH).for_each(|row| row.1 = None);
            }
            rows.push((table + usize::from(is_head), key(&passage, &detail, sorting.column), number..number + 1));
            table += 2 * usize::from(is_head);
            Ok(())
        })?;
        rows.sort_by(|a, b| a.0.cmp(&b.0).then_with(|| compare(a.1.as_ref(), b.1.as_ref(), sorting.descending)));
        Ok(rows.into_iter().flat_map(|(.., numbers)| numbers).map(|number| Address { file, number }).collect())
    })
}

#[derive(PartialEq, PartialOrd)]
enum SortKey {
    Number(f64),
    Text([u8; KEY_BYTES]),
}

/// What has no value comes last either way.
fn compare(a: Option<&SortKey>, b: Option<&SortKey>, descending: bool) -> Ordering {
    let Some((a, b)) = a.zip(b) else { return a.is_none().cmp(&b.is_none()) };
    let order = a.partial_cmp(b).unwrap_or(Ordering::Equal);
    if descending { order.reverse() } else { order }
}

fn key(passage: &Passage, detail: &Detail, column: Column) -> Option<SortKey> {
    let within = |range: &Range<usize>| SortKey::of(&passage.text[range.clone()]);
    let field = |field| passage.facts.value(field).and_then(SortKey::of);
    let number = |value: Option<f32>| value.map(|value| SortKey::Number(value.into()));
    match (column, detail) {
        (Column::Cell(cell), Detail::Row(row)) => within(row.cells.get(cell)?),
        (Column::Subject, Detail::Claim(claim)) => within(&claim.subject.name),
        (Column::Text, Detail::Claim(claim)) => within(&claim.object.name),
        (Column::Evidence, Detail::Claim(claim)) => within(&claim.evidence.first()?.text),
        (Column::Rank, Detail::Claim(claim)) => claim.rank.map(|rank| SortKey::Number(rank as f64)),
        (Column::Confidence, Detail::Claim(claim)) => number(claim.confidence),
        (Column::Confidence, Detail::Entity(entity)) => number(entity.confidence),
        (Column::Aliases, Detail::Entity(entity)) => within(entity.names.get(1)?),
        (Column::Hits, Detail::Probe(probe)) => probe.hits.map(|hits| SortKey::Number(hits as f64)),
        (Column::Latency, Detail::Probe(probe)) => number(probe.latency_ms),
        (Column::Text, _) => SortKey::of(&passage.text),
        (Column::Speaker, _) => passage.facts.name().or(passage.facts.said_by()).and_then(SortKey::of),
        (Column::Time, _) => SortKey::of(&format!("{} {:04}", passage.facts.date?, passage.minute.unwrap_or(0))),
        (Column::Predicate, _) => field(Field::Predicate),
        (Column::EntityType, _) => field(Field::EntityType),
        (Column::Companion, _) => field(Field::Companion),
        (Column::Owner, _) => field(Field::Owner),
        (Column::Chapter, _) => field(Field::Chapter),
        (Column::Status, _) => field(Field::Status),
        _ => None,
    }
}

impl SortKey {
    fn of(text: &str) -> Option<Self> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        let start = &text[..text.floor_char_boundary(2 * KEY_BYTES)];
        if let Ok(number) = start.trim_end_matches('%').replace(',', "").parse::<f64>()
            && number.is_finite()
        {
            return Some(Self::Number(number));
        }
        // GB 18030 has the common characters in the order of their pinyin.
        let (lower, mut key) = (start.to_lowercase(), [0; KEY_BYTES]);
        key.iter_mut().zip(encoding_rs::GB18030.encode(&lower).0.iter()).for_each(|(place, byte)| *place = *byte);
        Some(Self::Text(key))
    }
}

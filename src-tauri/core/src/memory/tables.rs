//! The memory page's findings, records and comparisons as files to take away.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Audit, Comparison, DifferenceQuestion, Facet, Fate, FindingKind, Record, RecordQuestion};
use crate::index::Snapshot;
use crate::passage::{Claim, Field, Kind};
use crate::reading::changed_spans;
use crate::report::{Cell, ExportTarget, Exported, Note, Table, TableColumn, TableWriter};
use crate::{Cancel, Error, Result};

#[derive(Clone, Debug, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum TableOf {
    /// Of one kind, or all that are no guesses.
    Findings(Option<FindingKind>),
    Records(RecordQuestion),
    Differences(DifferenceQuestion),
}

/// A table in the user's language.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct MemoryTable {
    pub of: TableOf,
    pub title: String,
    /// The words for columns, kinds of finding, fates and predicates, by their names in lower case. The sentence of a
    /// kind of finding is under its name and `.why`.
    pub words: BTreeMap<String, String>,
    /// Each with its heading.
    pub notes: Vec<(String, Vec<String>)>,
}

const FINDINGS: &[(&str, f64)] =
    &[("number", 6.), ("finding", 16.), ("why", 36.), ("text", 44.), ("now", 36.), ("file", 30.), ("id", 24.)];
const RECORDS: &[(&str, f64)] = &[
    ("text", 56.),
    ("whose", 12.),
    ("chapter", 12.),
    ("date", 12.),
    ("status", 10.),
    ("confidence", 10.),
    ("support", 10.),
    ("id", 24.),
];
const DIFFERENCES: &[(&str, f64)] = &[("chapter", 12.), ("fate", 16.), ("old", 44.), ("new", 44.), ("claims", 40.)];

/// The name that a variant has in the window.
fn name_of(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().into()
}

impl MemoryTable {
    pub fn write(&self, snapshot: &Arc<Snapshot>, target: &ExportTarget, cancel: &Cancel) -> Result<Exported> {
        let audit = Audit::of(snapshot, cancel)?;
        let columns = match self.of {
            TableOf::Findings(_) => FINDINGS,
            TableOf::Records(_) => RECORDS,
            TableOf::Differences(_) => DIFFERENCES,
        };
        let table = Table {
            title: self.title.clone(),
            columns: columns.iter().map(|&(name, width)| TableColumn::new(self.word(name), width)).collect(),
            notes: self.notes.iter().cloned().map(|(heading, lines)| Note { heading, lines }).collect(),
            continued: self.word("continued").into(),
        };
        table.write(target, cancel, |out| match &self.of {
            TableOf::Findings(kind) => self.findings(*kind, &audit, snapshot, out, cancel),
            TableOf::Records(question) => self.records(question, &audit, snapshot, out, cancel),
            TableOf::Differences(question) => {
                let all = question.comparison(&audit, snapshot, cancel)?;
                self.differences(question, &*all.ok_or(Error::NotFound { path: question.new.clone() })?, &audit, out)
            }
        })
    }

    fn word<'a>(&'a self, name: &'a str) -> &'a str {
        self.words.get(&name.to_lowercase()).map_or(name, String::as_str)
    }

    fn statement(&self, claim: &Record<Box<Claim>>, audit: &Audit) -> String {
        let [subject, object] =
            [&claim.detail.subject, &claim.detail.object].map(|party| audit.records.entity_name(&party.entity_id));
        format!("{subject} {} {object}", self.word(claim.value(Field::Predicate)))
    }

    /// One row for each item. Those of one finding have one number.
    fn findings(
        &self,
        kind: Option<FindingKind>,
        audit: &Audit,
        snapshot: &Snapshot,
        out: &mut TableWriter,
        cancel: &Cancel,
    ) -> Result<()> {
        let claims = &audit.records.claims;
        for (finding, number) in
            kind.map_or(Ok(&audit.findings[..]), |kind| audit.of_kind(kind, cancel))?.iter().zip(1..)
        {
            let name = name_of(finding.kind);
            let why = format!("{name}.why");
            let now = finding.memory.map(|at| audit.records.memories[at].passage.shown()).unwrap_or_default();
            for ((id, place), words) in finding.ids.iter().zip(&finding.places).zip(&finding.words) {
                let claim = claims.binary_search_by_key(place, |claim| claim.address).map(|at| &claims[at]);
                let text = match (claim, finding.kind) {
                    (Ok(claim), FindingKind::Conflict) => self.statement(claim, audit),
                    (Ok(claim), _) => format!("{}\n{words}", self.statement(claim, audit)),
                    (_, FindingKind::Unremembered) => id.clone(),
                    (_, FindingKind::SourceMissing) => format!("{words}\n{}", finding.source),
                    _ => words.clone(),
                };
                let texts = [self.word(&name), self.word(&why), &text, &now, &snapshot.files()[place.file].path, id];
                out.add(&[&[Cell::Number(f64::from(number))], &texts.map(Cell::Text)[..]].concat())?;
            }
        }
        Ok(())
    }

    fn records(
        &self,
        question: &RecordQuestion,
        audit: &Audit,
        snapshot: &Arc<Snapshot>,
        out: &mut TableWriter,
        cancel: &Cancel,
    ) -> Result<()> {
        let records = &audit.records;
        for row in question.listing(audit, snapshot, cancel)?.rows {
            let (text, whose): (String, String) = match (row.passage.facts.kind, row.value(Facet::Owner)) {
                (Kind::Claim, _) => {
                    (self.statement(&records.claims[row.place], audit), records.entity_name(row.parties[0]).into())
                }
                (Kind::Entity, _) => (row.passage.shown().into(), self.word(row.value(Facet::EntityType)).into()),
                (_, "user") => (row.passage.shown().into(), self.word("user").into()),
                _ => (row.passage.shown().into(), records.companion_name(row.value(Facet::Companion))),
            };
            out.add(&[
                Cell::Text(&text),
                Cell::Text(&whose),
                Cell::Text(&row.values(Facet::Chapter).collect::<Vec<_>>().join(" ")),
                row.passage.facts.date.map_or(Cell::Empty, Cell::Date),
                Cell::Text(self.word(row.value(Facet::Status))),
                row.confidence.map_or(Cell::Empty, |share| Cell::Number((f64::from(share) * 1e4).round() / 1e4)),
                Cell::Number(audit.support(&row) as f64),
                Cell::Text(row.passage.record_id().unwrap_or_default()),
            ])?;
        }
        Ok(())
    }

    fn differences(
        &self,
        question: &DifferenceQuestion,
        all: &Comparison,
        audit: &Audit,
        out: &mut TableWriter,
    ) -> Result<()> {
        for one in question.chosen(all) {
            let old = one.old.map(|at| all.old[at].passage.shown()).unwrap_or_default();
            let new = one.new.map(|at| all.new[at].passage.shown()).unwrap_or_default();
            let [lost, gained] =
                if one.fate == Fate::Reworded { changed_spans(&old, &new) } else { Default::default() };
            let claims =
                all.affected(one, audit).into_iter().map(|at| self.statement(&audit.records.claims[at], audit));
            out.add(&[
                Cell::Text(all.chapter(one)),
                Cell::Text(self.word(&if one.guess { "guess".into() } else { name_of(one.fate) })),
                Cell::Marked(&old, &lost),
                Cell::Marked(&new, &gained),
                Cell::Text(&claims.collect::<Vec<_>>().join("\n")),
            ])?;
        }
        Ok(())
    }
}

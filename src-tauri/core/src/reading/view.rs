//! The ways in which a file can be shown, and which of them suits it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Result;
use crate::formats::{Family, Format};
use crate::index::FileText;
use crate::passage::{Detail, Kind, Unit};
use crate::workspace::File;

/// The passages that are looked at to tell what a file holds. Every view draws every kind, so none is lost if they mislead.
const SAMPLE: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum View {
    Plain,
    Code,
    Prose,
    Chat,
    Cards,
    Table,
    Tree,
}

impl View {
    pub fn unit(self) -> Unit {
        if matches!(self, Self::Plain | Self::Code) { Unit::Line } else { Unit::Passage }
    }
}

/// What a file's first passages tell of it.
pub(super) struct Sample {
    /// The commonest kind of message or record.
    pub records: Option<Kind>,
    /// The most cells in a row.
    pub cells: usize,
    /// The first line that should have been part of a record.
    pub fault: Option<usize>,
    has_values: bool,
    has_prose: bool,
}

impl Sample {
    pub fn of(text: &FileText) -> Result<Self> {
        let mut sample = Self { records: None, cells: 0, fault: None, has_values: false, has_prose: false };
        let mut counts = [0; Kind::ALL.len()];
        text.each(0..SAMPLE, |_, passage| {
            counts[passage.facts.kind as usize] += 1;
            if matches!(passage.facts.kind, Kind::Text | Kind::Value) {
                match passage.detail() {
                    Detail::Row(row) => sample.cells = sample.cells.max(row.cells.len()),
                    Detail::Value(_) => sample.has_values = true,
                    Detail::Prose(_) => sample.has_prose = true,
                    Detail::Broken => sample.fault = sample.fault.or(Some(passage.line)),
                    _ => {}
                }
            }
            Ok(())
        })?;
        // Claims come with their entities, and are what such a file is read for.
        if counts[Kind::Claim as usize] > 0 {
            counts[Kind::Claim as usize] += std::mem::take(&mut counts[Kind::Entity as usize]);
        }
        let records = [Kind::Message, Kind::Memory, Kind::Entity, Kind::Claim, Kind::Probe];
        sample.records =
            records.into_iter().filter(|&kind| counts[kind as usize] > 0).max_by_key(|&kind| counts[kind as usize]);
        Ok(sample)
    }

    /// The first suits the file best.
    pub fn views(&self, file: &File) -> Vec<View> {
        let format = Format::of(file);
        let special: &[View] = match self.records {
            Some(Kind::Message) if !matches!(format.family, Family::Json | Family::Table) => &[View::Chat],
            Some(Kind::Message) => &[View::Chat, View::Table],
            Some(Kind::Probe) => &[View::Table, View::Cards],
            Some(_) => &[View::Cards, View::Table],
            None if self.cells > 0 => &[View::Table],
            None if self.has_values => &[View::Tree],
            None if self.has_prose || format.is_document || format.family == Family::Markdown => &[View::Prose],
            None if format.family == Family::Code => &[View::Code],
            None => &[],
        };
        special.iter().copied().chain((!format.is_document).then_some(View::Plain)).collect()
    }
}

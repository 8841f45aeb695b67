//! A place in a file that outlasts edits elsewhere in it, and the way from one unit's places to the other's.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ids::ids;
use crate::Result;
use crate::index::{FileText, Snapshot};
use crate::passage::{PassageId, Unit};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[ts(export)]
pub struct Anchor {
    /// Without it, or once its passage is gone, the line and the number stand in.
    pub id: Option<PassageId>,
    pub unit: Unit,
    pub line: usize,
    /// It tells the passages of one line apart.
    #[ts(optional = nullable)]
    pub number: Option<usize>,
    /// It is needed where a page is made of several files.
    #[ts(optional = nullable)]
    pub path: Option<String>,
}

impl Anchor {
    pub(super) fn at(snapshot: &Arc<Snapshot>, text: &FileText, unit: Unit, number: usize) -> Result<Self> {
        let (id, path) = (ids(snapshot, text, &[number])?.pop(), Some(text.file().path.clone()));
        Ok(Self { id, unit, line: line_of(text, number)?.unwrap_or(1), number: Some(number), path })
    }

    /// Its passage, or the one that has taken its place. `text` is of its unit.
    pub(super) fn number_in(&self, text: &FileText) -> Result<Option<usize>> {
        let (key, mut stands_there) = (self.id.as_ref().and_then(PassageId::parts).map(|(key, _)| key), None);
        text.each(self.number.map_or(0..0, |number| number..number.saturating_add(1)), |_, passage| {
            stands_there = (passage.line == self.line).then(|| passage.key());
            Ok(())
        })?;
        // Mostly it has not moved, and then the file need not be gone through.
        if key.is_some() && stands_there == key {
            return Ok(self.number);
        }
        match self.id.as_ref().map(|id| text.find(id)).transpose()?.flatten() {
            None if stands_there.is_none() => nearest(text, self.line),
            found => Ok(found.or(self.number)),
        }
    }
}

pub(super) fn line_of(text: &FileText, number: usize) -> Result<Option<usize>> {
    let mut line = None;
    text.each(number..number.saturating_add(1), |_, passage| {
        line = Some(passage.line);
        Ok(())
    })?;
    Ok(line)
}

/// The passage that begins closest to a line. A record's other fields lie on both sides of its text.
pub(super) fn nearest(text: &FileText, line: usize) -> Result<Option<usize>> {
    let next = text.at_line(line)?;
    let Some(before) = next.checked_sub(1) else { return Ok((!text.is_empty()).then_some(0)) };
    let distance = |number| Ok(line_of(text, number)?.map_or(usize::MAX, |other| other.abs_diff(line)));
    let distances: Result<_> = distance(next).and_then(|after| Ok((distance(before)?, after)));
    distances.map(|(above, below)| Some(if below <= above { next } else { before }))
}

//! A report as a table: a row for each hit, for each hit that was lost, and for each probe that has neither.

use std::sync::Arc;

use serde::Deserialize;
use ts_rs::TS;

use super::ProbeRequest;
use super::run::{LoggedHit, LoggedProbe, Pair, Runs, Shift};
use crate::index::Snapshot;
use crate::report::{Cell, ExportTarget, Note, Table, TableColumn};
use crate::{Cancel, Result};

const WIDTHS: [f64; 12] = [36.0, 10.0, 7.0, 12.0, 12.0, 18.0, 48.0, 10.0, 8.0, 8.0, 10.0, 10.0];

/// The words of the table, in the window's language.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct ProbeTable {
    pub wording: ProbeWording,
    /// Which runs these are, and what is to be said about them.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct ProbeWording {
    pub title: String,
    /// The question with its chapter and turn; how many it recalled, now and before; the change; the hit with its
    /// chapter; its place and score; and its place and score before.
    pub headings: [String; 12],
    pub notes: String,
    pub continued: String,
    pub gained: String,
    pub lost: String,
    pub moved: String,
    pub only_now: String,
    pub only_before: String,
}

impl ProbeTable {
    /// All the rows that the request's filter keeps, whatever its page.
    pub fn write(
        &self,
        snapshot: &Arc<Snapshot>,
        request: &ProbeRequest,
        target: &ExportTarget,
        cancel: &Cancel,
    ) -> Result<()> {
        let (runs, words) = (Runs::read(snapshot, &request.path, request.against.as_deref(), cancel)?, &self.wording);
        let table = Table {
            title: words.title.clone(),
            columns: words
                .headings
                .iter()
                .zip(WIDTHS)
                .map(|(heading, width)| TableColumn::new(heading, width))
                .collect(),
            notes: vec![Note { heading: words.notes.clone(), lines: self.notes.clone() }],
            continued: words.continued.clone(),
        };
        let written = table.write(target, cancel, |out| {
            let kept = runs.pairs().into_iter().filter(|pair| request.only.keeps(pair));
            kept.flat_map(|pair| words.rows(pair, runs.before.is_some())).try_for_each(|cells| out.add(&cells))
        });
        written.map(drop)
    }
}

impl ProbeWording {
    fn rows<'a>(&'a self, pair: Pair<'a>, is_compared: bool) -> Vec<Vec<Cell<'a>>> {
        let Some(probe) = pair.now.or(pair.before) else { return Vec::new() };
        let count = |probe: Option<&LoggedProbe>| number(probe.and_then(|probe| probe.count));
        let hit = |probe: Option<&'a LoggedProbe>, place: Option<usize>| Some(&probe?.hits[place? - 1]);
        let row = |shift: Shift, to: Option<usize>, from: Option<usize>| {
            let change: &str = match shift {
                _ if pair.now.is_none() => &self.only_before,
                _ if pair.before.is_none() && is_compared => &self.only_now,
                Shift::Gained => &self.gained,
                Shift::Lost => &self.lost,
                Shift::Moved { .. } => &self.moved,
                Shift::Same | Shift::Unknown => "",
            };
            let (now, before) = (hit(pair.now, to), hit(pair.before, from));
            let (text, chapter) = now.or(before).map_or(("", ""), |hit| (&hit.text, &hit.chapter));
            let mut cells = [&probe.text, &probe.chapter, &probe.turn].map(|text| Cell::Text(text)).to_vec();
            cells.extend([count(pair.now), count(pair.before)]);
            cells.extend([change, text, chapter].map(Cell::Text));
            cells.extend([number(to), score(now), number(from), score(before)]);
            cells
        };

        let ([of_now, of_before], mut rows) = (pair.shifts(), Vec::new());
        for (place, shift) in (1..).zip(of_now) {
            let from = match shift {
                Shift::Same => Some(place),
                Shift::Moved { from, .. } => Some(from),
                _ => None,
            };
            rows.push(row(shift, Some(place), from));
        }
        let unpaired = (1..).zip(of_before).filter(|(_, shift)| matches!(shift, Shift::Lost | Shift::Unknown));
        rows.extend(unpaired.map(|(place, shift)| row(shift, None, Some(place))));
        if rows.is_empty() {
            rows.push(row(Shift::Same, None, None));
        }
        rows
    }
}

fn number(number: Option<usize>) -> Cell<'static> {
    number.map_or(Cell::Empty, |number| Cell::Number(number as f64))
}

/// By way of its digits, as widening 0.91 would give 0.9100000262.
fn score(hit: Option<&LoggedHit>) -> Cell<'static> {
    hit.and_then(|hit| hit.score?.to_string().parse().ok()).map_or(Cell::Empty, Cell::Number)
}

//! Two text files side by side, with the characters that changed marked.

mod alignment;

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use self::alignment::{AlignedRow, Alignment, LetterPairs, Pairing};
use super::Rewording;
use crate::formats::Format;
use crate::index::{Remembered, Snapshot};
use crate::passage::Unit;
use crate::query::{Part, parts};
use crate::skip::Skipped;
use crate::workspace::{Browse, File};
use crate::{Cancel, Error, Result};

/// Of each file.
const MOST_MEGABYTES: usize = 20;
const MOST_LINES: usize = 200_000;
const PAGE: usize = 300;
/// So many unchanged lines stay on each side of a change.
const CONTEXT: usize = 2;
/// Of a longer line so many bytes are shown, from a little before its first change.
const LONGEST: usize = 6000;
const MOST_COUNTERPARTS: usize = 8;

static DIFF: Remembered<[usize; 2], Diff> = Remembered::new();

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct DiffRequest {
    pub old: String,
    pub new: String,
    /// Whether the lines far from any change are shown. Without it, they are if all fit on one page.
    pub whole: Option<bool>,
    /// The page is the one that has this row.
    pub row: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct DiffPage {
    /// How many lines are in the new file alone, in the old alone, and in both with changes.
    pub added: usize,
    pub removed: usize,
    pub changed: usize,
    pub whole: bool,
    /// Time ran out, so lines that both files have may be shown as different. No difference is ever hidden.
    pub is_coarse: bool,
    /// Those of the two that could be read only in part.
    pub skipped: Vec<Skipped>,
    /// How many rows there are, how many a page has at most, and where this page begins.
    pub total: usize,
    pub size: usize,
    pub start: usize,
    pub rows: Vec<DiffRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[serde(tag = "is", rename_all = "snake_case")]
#[ts(export)]
pub enum DiffRow {
    Lines {
        old: Option<DiffLine>,
        new: Option<DiffLine>,
        same: bool,
    },
    /// Unchanged lines that are left out.
    Gap {
        lines: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export)]
pub struct DiffLine {
    /// From 1. In a document, it counts paragraphs.
    pub line: usize,
    pub parts: Vec<Part>,
    /// It is too long to show whole, and may have further changes.
    pub is_cut: bool,
}

struct Diff {
    lines: [Vec<String>; 2],
    alignment: Alignment,
    skipped: Vec<Skipped>,
}

pub fn diff(snapshot: &Arc<Snapshot>, request: &DiffRequest, cancel: &Cancel) -> Result<DiffPage> {
    let files = [position(snapshot, &request.old)?, position(snapshot, &request.new)?];
    let diff = DIFF.get(snapshot, files, || {
        let mut skipped = Vec::new();
        let lines = [read(snapshot, files[0], &mut skipped, cancel)?, read(snapshot, files[1], &mut skipped, cancel)?];
        Ok(Diff { alignment: Alignment::of(&lines[0], &lines[1], cancel)?, lines, skipped })
    })?;

    let rows = &diff.alignment.rows;
    let whole = request.whole.unwrap_or(rows.len() <= PAGE);
    let is_near_change = |at: usize| {
        rows[at.saturating_sub(CONTEXT)..rows.len().min(at + CONTEXT + 1)]
            .iter()
            .any(|row| row.pairing != Pairing::Same)
    };
    let shown: Vec<(usize, bool)> = (0..rows.len()).map(|at| (at, whole || is_near_change(at))).collect();
    let runs: Vec<_> = shown.chunk_by(|a, b| !a.1 && !b.1).collect();
    let start = request.row.min(runs.len().saturating_sub(1)) / PAGE * PAGE;
    let page = runs.iter().skip(start).take(PAGE).map(|run| {
        cancel.check()?;
        Ok(if run.len() > 1 { DiffRow::Gap { lines: run.len() } } else { diff.draw(&rows[run[0].0]) })
    });
    let count = |is_counted: fn(&AlignedRow) -> bool| rows.iter().filter(|row| is_counted(row)).count();
    Ok(DiffPage {
        added: count(|row| row.pairing == Pairing::Apart && row.new.is_some()),
        removed: count(|row| row.pairing == Pairing::Apart && row.old.is_some()),
        changed: count(|row| row.pairing == Pairing::Alike),
        whole,
        is_coarse: diff.alignment.is_coarse,
        skipped: diff.skipped.clone(),
        total: runs.len(),
        size: PAGE,
        start,
        rows: page.collect::<Result<_>>()?,
    })
}

/// The files that are most likely another version of this one: those with a name like its own, and its neighbours.
/// Unless `typed` is empty, they are among those that the file list would find for it.
pub fn counterparts(snapshot: &Snapshot, path: &str, typed: &str, cancel: &Cancel) -> Result<Vec<String>> {
    let own = &snapshot.files()[position(snapshot, path)?];
    let stem = |file: &File| LetterPairs::of(&file.name().split('.').next().unwrap_or_default().to_lowercase());
    let (name, folders) = (stem(own), path.split('/').count() - 1);
    let files: Vec<&File> = if typed.trim().is_empty() {
        snapshot.files().iter().collect()
    } else {
        let named = snapshot.workspace().browse(&Browse { name_filter: typed.into(), ..Browse::default() }, cancel)?;
        named.iter().filter_map(|entry| Some(&snapshot.files()[snapshot.position(&entry.path)?])).collect()
    };
    let mut ranked = Vec::new();
    for file in files.into_iter().filter(|file| file.skip.is_none() && file.path != path) {
        cancel.check()?;
        let shared = file.path.split('/').zip(path.split('/')).take_while(|(a, b)| a == b).count();
        let nearness = (shared + 1) as f32 / folders.max(file.path.split('/').count() - 1).saturating_add(1) as f32;
        let is_same_format = f32::from(Format::of(file).name == Format::of(own).name);
        let score = 2.0 * stem(file).likeness(&name) + nearness + is_same_format / 2.0;
        ranked.push((Reverse((score * 1000.0) as u32), &file.path));
    }
    ranked.sort_unstable();
    Ok(ranked.into_iter().take(MOST_COUNTERPARTS).map(|(_, path)| path.clone()).collect())
}

fn position(snapshot: &Snapshot, path: &str) -> Result<usize> {
    snapshot.position(path).ok_or_else(|| Error::NotFound { path: path.into() })
}

fn read(snapshot: &Snapshot, file: usize, skipped: &mut Vec<Skipped>, cancel: &Cancel) -> Result<Vec<String>> {
    let named = &snapshot.files()[file];
    let text =
        snapshot.text_of(file, if Format::of(named).is_document { Unit::Passage } else { Unit::Line }, cancel)?;
    skipped.extend(text.skip().map(|reason| Skipped { path: named.path.clone(), reason }));
    let (mut lines, mut bytes) = (Vec::new(), 0);
    text.each(0..text.len(), |_, passage| {
        bytes += passage.text.len();
        if text.len() > MOST_LINES || bytes > MOST_MEGABYTES << 20 {
            return Err(Error::TooLargeToCompare {
                path: named.path.clone(),
                megabytes: MOST_MEGABYTES,
                lines: MOST_LINES,
            });
        }
        lines.push(passage.shown().into_owned());
        Ok(())
    })?;
    Ok(lines)
}

impl Diff {
    fn draw(&self, row: &AlignedRow) -> DiffRow {
        let [old, new] = [(0, row.old), (1, row.new)].map(|(side, at)| at.map_or("", |at| &self.lines[side][at]));
        let from = match row.pairing == Pairing::Alike && old.len().max(new.len()) > LONGEST {
            true => old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count().saturating_sub(LONGEST / 20),
            false => 0,
        };
        let shown =
            [old, new].map(|text| &text[text.floor_char_boundary(from)..text.floor_char_boundary(from + LONGEST)]);
        let marked = match row.pairing {
            Pairing::Alike => Rewording::of(shown[0], shown[1]),
            Pairing::Same | Pairing::Apart => Rewording { old: parts(shown[0], &[]), new: parts(shown[1], &[]) },
        };
        let line = |at: Option<usize>, parts, is_cut| at.map(|at| DiffLine { line: at + 1, parts, is_cut });
        DiffRow::Lines {
            old: line(row.old, marked.old, shown[0].len() < old.len()),
            new: line(row.new, marked.new, shown[1].len() < new.len()),
            same: row.pairing == Pairing::Same,
        }
    }
}

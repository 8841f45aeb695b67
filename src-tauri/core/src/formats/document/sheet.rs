//! Excel files. Each sheet is a table, as a file of CSV is, and is followed by its comments and text boxes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use calamine::{Data, Dimensions, ExcelDateTime, Reader, Xls, XlsError, Xlsx, XlsxError};
use roxmltree::Node;
use serde::{Deserialize, Serialize};

use super::package::{Package, all, attribute, name, parts, related, relation_id};
use super::word::drawings;
use super::{Document, Outcome, Paragraph, Part};
use crate::formats::rows::Rows;
use crate::formats::{Input, Output, Stop, facts_of_file};
use crate::passage::{Block, Location};
use crate::skip::SkipReason::{self, Damaged, OverLimit, Password};

/// Of one sheet, counting the empty ones before a row's last.
const MAX_CELLS: usize = 50_000_000;
const SECONDS_IN_DAY: f64 = 86_400.0;

/// Only what is filled in, so that one far cell costs nothing. Rows and columns count from 0.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Sheet {
    name: String,
    rows: BTreeMap<u32, Vec<(u32, String)>>,
    columns: BTreeSet<u32>,
    /// For the row and column of a cell that is merged downwards, the last row that it spans.
    merged: BTreeMap<(u32, u32), u32>,
}

impl Sheet {
    fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    fn set(&mut self, (row, column): (u32, u32), value: Data) {
        let text = text_of(value);
        if !text.trim().is_empty() {
            self.rows.entry(row).or_default().push((column, text));
            self.columns.insert(column);
        }
    }

    fn finish(mut self, merged: Vec<Dimensions>) -> Result<Part, SkipReason> {
        self.merged.extend(merged.iter().filter(|area| area.end.0 > area.start.0).map(|area| (area.start, area.end.0)));
        let columns: Vec<_> = self.columns.iter().collect();
        let width =
            |cells: &Vec<(u32, String)>| cells.iter().map(|(at, _)| columns.partition_point(|&used| used <= at)).max();
        let cells: usize = self.rows.values().filter_map(width).sum();
        if cells > MAX_CELLS { Err(OverLimit) } else { Ok(Part::Sheet(self)) }
    }

    /// Columns that are empty throughout are left out.
    pub fn read(&self, input: &Input, line: &mut usize, output: &mut Output) -> Result<(), Stop> {
        let (mut table, columns) = (Rows::new(facts_of_file(input.file), input.zone), Vec::from_iter(&self.columns));
        let (mut cells, mut spanning) = (Vec::new(), Vec::<(usize, &str, u32)>::new());
        for (&row, filled) in &self.rows {
            input.cancel.check()?;
            cells.clear();
            let mut put = |place: usize, text| {
                cells.resize(cells.len().max(place + 1), "");
                cells[place] = text;
            };
            spanning.retain(|&(_, _, last_row)| row <= last_row);
            spanning.iter().for_each(|&(place, text, _)| put(place, text));
            for (column, text) in filled {
                let place = columns.partition_point(|&used| used < column);
                put(place, text);
                if let Some(&last_row) = self.merged.get(&(row, *column)).filter(|_| table.describes(place)) {
                    spanning.push((place, text, last_row));
                }
            }
            *line += 1;
            table.add(&cells, *line, Some(location(&self.name, row as usize + 1)), output)?;
        }
        Ok(())
    }
}

fn location(sheet: &str, row: usize) -> Location {
    Location::Sheet { name: sheet.into(), row }
}

pub(super) fn parse(bytes: &[u8], package: &mut Package, main: &str) -> Outcome {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| Damaged)?;
    let relations = package.relations(main)?;
    let listed = |sheet: Node| Some((attribute(sheet, "name")?.to_owned(), related(&relations, relation_id(sheet)?)?));
    let mut document = Document::default();
    for (name, part) in package.read(main, |root| all(root, "sheet").filter_map(listed).collect::<Vec<_>>())? {
        let mut sheet = Sheet::named(&name);
        match book.worksheet_cells_reader(&name) {
            Ok(mut cells) => {
                while let Some(cell) = cells.next_cell().map_err(|_| Damaged)? {
                    sheet.set(cell.get_position(), cell.get_value().clone().into());
                }
            }
            // A sheet that is one chart.
            Err(XlsxError::NotAWorksheet(_)) => {}
            Err(_) => return Err(Damaged),
        }
        document.parts.push(sheet.finish(book.merge_cells_by_sheet_name(&name).unwrap_or_default())?);
        document.parts.extend(asides(package, part, &name)?.into_iter().map(Part::Paragraph));
    }
    Ok(document)
}

/// An `.xls`.
pub(super) fn parse_old(bytes: &[u8]) -> Outcome {
    let reason = |error| if matches!(error, XlsError::Password) { Password } else { Damaged };
    let (mut book, mut document) = (Xls::new(Cursor::new(bytes)).map_err(reason)?, Document::default());
    for name in book.sheet_names() {
        let (mut sheet, range) = (Sheet::named(&name), book.worksheet_range(&name).map_err(reason)?);
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            sheet.set((top + row as u32, left + column as u32), value.clone());
        }
        document.parts.push(sheet.finish(book.merge_cells_by_sheet_name(&name).unwrap_or_default())?);
    }
    Ok(document)
}

/// A sheet's comments and text boxes. A threaded comment has a plain twin, which is the one that is read.
fn asides(package: &mut Package, part: &str, sheet: &str) -> Result<Vec<Paragraph>, SkipReason> {
    let relations = package.relations(part)?;
    let mut asides = drawings(package, &relations)?;
    asides.iter_mut().for_each(|drawn| drawn.prose.location = Some(location(sheet, 1)));
    let note = |comment: Node| {
        let runs = all(comment, "t").filter(|text| text.parent().is_some_and(|run| name(run) != "rPh"));
        let mut note = Paragraph::new(runs.filter_map(|text| text.text()).collect::<String>(), Block::Note);
        let row = attribute(comment, "ref").and_then(|cell| cell.trim_start_matches(char::is_alphabetic).parse().ok());
        note.prose.location = Some(location(sheet, row.unwrap_or(1)));
        note
    };
    for comments in parts(&relations, "comments") {
        package.read(comments, |root| asides.extend(all(root, "comment").map(note).filter(|note| !note.is_blank())))?;
    }
    Ok(asides)
}

/// A formula's value is the one that was saved with it.
fn text_of(value: Data) -> String {
    match value {
        Data::String(text) => text,
        // Excel shows 15 digits, so that 0.1 + 0.2 is 0.3.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(time) => time_of(time),
        other => other.to_string(),
    }
}

fn time_of(time: ExcelDateTime) -> String {
    let clock = |seconds: u64| match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hour, minute, 0) => format!("{hour:02}:{minute:02}"),
        (hour, minute, second) => format!("{hour:02}:{minute:02}:{second:02}"),
    };
    if time.is_duration() || time.as_f64() < 1.0 {
        let seconds = (time.as_f64() * SECONDS_IN_DAY).round();
        return format!("{}{}", if seconds < 0.0 { "-" } else { "" }, clock(seconds.abs() as u64));
    }
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    match u64::from(hour) * 3600 + u64::from(minute) * 60 + u64::from(second) {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        seconds => format!("{year:04}-{month:02}-{day:02} {}", clock(seconds)),
    }
}

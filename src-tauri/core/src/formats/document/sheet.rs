//! Excel files. Each sheet is a table, as a file of CSV is, and is followed by its comments and text boxes.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use calamine::{Data, Dimensions, Reader, Style, Xls, XlsError, Xlsx, XlsxError};
use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};
use roxmltree::Node;
use serde::{Deserialize, Serialize};

use super::package::{Package, all, attribute, name, parts, related, relation_id};
use super::word::drawings;
use super::{Document, Outcome, Paragraph, Part};
use crate::formats::dates::{Calendar, SECONDS_IN_DAY};
use crate::formats::rows::Rows;
use crate::formats::{Input, Output, Stop, facts_of_file};
use crate::passage::{Block, Location};
use crate::skip::SkipReason::{self, Damaged, OverLimit, Password};

/// Of one sheet, counting the empty ones before a row's last.
const MOST_CELLS: usize = 50_000_000;

/// Only what is filled in, so that one far cell costs nothing. Rows and columns count from 0.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Sheet {
    name: String,
    calendar: Calendar,
    rows: BTreeMap<u32, Vec<(u32, String)>>,
    columns: BTreeSet<u32>,
    /// For the row and column of a cell that is merged downwards, the last row that it spans.
    merged: BTreeMap<(u32, u32), u32>,
}

impl Sheet {
    fn new(name: &str, is_from_1904: bool) -> Self {
        let mut sheet = Self { name: name.into(), ..Self::default() };
        sheet.calendar.is_from_1904 = is_from_1904;
        sheet
    }

    fn set(&mut self, (row, column): (u32, u32), value: Data) {
        let text = text_of(value, self.calendar);
        self.calendar.notice(&text);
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
        if cells > MOST_CELLS { Err(OverLimit) } else { Ok(Part::Sheet(self)) }
    }

    /// Columns that are empty throughout are left out.
    pub fn read(&self, input: &Input, line: &mut usize, output: &mut Output) -> Result<(), Stop> {
        let mut table = Rows::new(facts_of_file(input.file), input.zone, self.calendar);
        let columns = Vec::from_iter(&self.columns);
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
    let mended = package.read(main, without_modules)?.map(|text| package.with_part(main, &text)).transpose()?;
    let bytes = mended.as_deref().unwrap_or(bytes);
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(|_| Damaged)?;
    let relations = package.relations(main)?;
    let listed = |sheet: Node| Some((attribute(sheet, "name")?.to_owned(), related(&relations, relation_id(sheet)?)?));
    let mut document = Document::default();
    for (name, part) in package.read(main, |root| all(root, "sheet").filter_map(listed).collect::<Vec<_>>())? {
        let mut sheet = Sheet::new(&name, book.has_1904_epoch());
        match book.worksheet_cells_reader(&name) {
            Ok(mut cells) => {
                while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(|_| Damaged)? {
                    let value = match cell.get_value().clone().into() {
                        Data::DateTime(time) if cells.styles().get(style).is_some_and(is_general) => {
                            Data::Float(time.as_f64())
                        }
                        value => value,
                    };
                    sheet.set(cell.get_position(), value);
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

/// Excel lists an old workbook's macro modules as sheets with no part, and calamine refuses the file for those.
fn without_modules(book: Node) -> Option<String> {
    let is_module = |tag: &&str| tag.contains("sheet ") && tag.contains(r#":id="""#) && tag.ends_with("/>");
    let tags = || book.document().input_text().split_inclusive('>');
    tags().any(|tag| is_module(&tag)).then(|| tags().filter(|tag| !is_module(tag)).collect())
}

/// An `.xls`.
pub(super) fn parse_old(bytes: &[u8]) -> Outcome {
    let reason = |error| if matches!(error, XlsError::Password) { Password } else { Damaged };
    let (mut book, mut document) = (Xls::new(Cursor::new(bytes)).map_err(reason)?, Document::default());
    for name in book.sheet_names() {
        let (mut sheet, range) =
            (Sheet::new(&name, book.has_1904_epoch()), book.worksheet_range(&name).map_err(reason)?);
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

/// Chinese programs may write `General` by its Chinese name, whose `G` reads as the era of a date.
fn is_general(style: &Style) -> bool {
    style.number_format.as_ref().is_some_and(|format| format.format_code.contains("G/"))
}

/// A formula's value is the one that was saved with it.
fn text_of(value: Data, calendar: Calendar) -> String {
    match value {
        Data::String(text) => text,
        // Excel shows 15 digits, so that 0.1 + 0.2 is 0.3.
        Data::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        Data::DateTime(time) if time.is_duration() || time.as_f64() < 1.0 => clock(time.as_f64() * SECONDS_IN_DAY),
        Data::DateTime(time) => calendar.after(time.as_f64()).map_or_else(|| time.as_f64().to_string(), date_and_clock),
        // The strict form of the file writes times out, with all the noise of their fractions.
        Data::DateTimeIso(text) => iso_time(&text).unwrap_or(text),
        other => other.to_string(),
    }
}

fn iso_time(written: &str) -> Option<String> {
    let (whole, fraction) = written.trim_end_matches('Z').split_once('.').unwrap_or((written, ""));
    let carry = SignedDuration::from_secs(fraction.starts_with(['5', '6', '7', '8', '9']).into());
    match whole.parse::<DateTime>() {
        Ok(time) => time.checked_add(carry).ok().map(date_and_clock),
        Err(_) => Some(clock((whole.parse::<Time>().ok()?.duration_since(Time::MIN) + carry).as_secs_f64())),
    }
}

fn clock(seconds: f64) -> String {
    let (sign, seconds) = (if seconds <= -0.5 { "-" } else { "" }, seconds.abs().round() as u64);
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (hour, minute, 0) => format!("{sign}{hour:02}:{minute:02}"),
        (hour, minute, second) => format!("{sign}{hour:02}:{minute:02}:{second:02}"),
    }
}

fn date_and_clock(time: DateTime) -> String {
    match time.time().duration_since(Time::MIN) {
        SignedDuration::ZERO => time.date().to_string(),
        since => format!("{} {}", time.date(), clock(since.as_secs_f64())),
    }
}

//! An Excel workbook with its matches highlighted. Text that overfills a cell goes on in the next row, and rows that
//! overfill a sheet go on in the next sheet. Text is written as strings, which Excel never runs.

use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;

use jiff::civil::Date;
use rust_xlsxwriter::{Color, ExcelDateTime, Format, FormatAlign, FormatBorder, Workbook, Worksheet, XlsxError};
use serde_json::{Value, from_str};

use super::{Wording, Writer};
use crate::query::Span;
use crate::search::{Match, Search};

pub(super) const MOST_ROWS: u32 = 1_048_576;
/// In UTF-16 units.
pub(super) const LONGEST_CELL: usize = 32_767;
/// The library counts the markup of highlights against a cell's length, so a crowded cell keeps only its first ones.
const MOST_HIGHLIGHTS: usize = 100;
const WIDTHS: [f64; 6] = [44.0, 8.0, 12.0, 11.0, 60.0, 70.0];
/// LibreOffice does not fit a row to its text. Each height stays in memory to the end, so later rows go without.
const ROWS_SIZED: u32 = 50_000;
/// One for each term, dark enough to read on white.
const HIGHLIGHTS: [u32; 6] = [0xC2_3B00, 0x00_62A3, 0x00_7554, 0xA8_3C7C, 0x8A_6100, 0x5B_3FB5];

pub(super) struct Matches<'a> {
    search: &'a Search,
    wording: &'a Wording,
    out: &'a mut (dyn Write + Send),
    book: Workbook,
    styles: Styles,
    sheets: usize,
    /// The rows in the last sheet, with its heading.
    rows: u32,
    most_rows: u32,
    has_long_cell: bool,
}

struct Styles {
    text: Format,
    number: Format,
    date: Format,
    plain: Format,
    highlights: [Format; 6],
}

impl<'a> Matches<'a> {
    pub fn new(
        search: &'a Search,
        wording: &'a Wording,
        out: &'a mut (dyn Write + Send),
        folder: &Path,
    ) -> io::Result<Self> {
        let top = Format::new().set_align(FormatAlign::Top);
        let centred = top.clone().set_align(FormatAlign::Center);
        let styles = Styles {
            // The prefix keeps `=1+1` text even after the cell is edited.
            text: top.set_text_wrap().set_quote_prefix(),
            date: centred.clone().set_num_format("yyyy-mm-dd"),
            number: centred,
            plain: Format::new(),
            highlights: HIGHLIGHTS.map(|colour| Format::new().set_bold().set_font_color(Color::RGB(colour))),
        };
        let mut book = Workbook::new();
        // Rows wait in a file until the end, and the system's temporary folder may be held in memory.
        book.set_tempdir(folder).map_err(io::Error::other)?;
        let mut matches =
            Self { search, wording, out, book, styles, sheets: 0, rows: 0, most_rows: MOST_ROWS, has_long_cell: false };
        matches.begin_sheet().map_err(io::Error::other)?;
        Ok(matches)
    }

    fn begin_sheet(&mut self) -> Result<(), XlsxError> {
        (self.sheets, self.rows) = (self.sheets + 1, 1);
        let sheet = self.book.add_worksheet_with_constant_memory()?;
        let name = &self.wording.matches;
        sheet.set_name(if self.sheets == 1 { name.clone() } else { format!("{name} {}", self.sheets) })?;
        head(sheet, self.wording.columns.iter().zip(WIDTHS))
    }

    fn end_sheet(&mut self) -> Result<(), XlsxError> {
        self.book.worksheet_from_index(self.sheets - 1)?.autofilter(0, 0, self.rows - 1, 5).map(drop)
    }

    fn write(&mut self, found: &Match) -> Result<(), XlsxError> {
        let query = self.search.query();
        let words = words_of(found).filter(|words| !query.spans(words, &Default::default()).unwrap_or_default().is_empty());
        let whole = words.as_deref().unwrap_or(found.line);
        let (line, indent, spans) = (whole.trim(), whole.len() - whole.trim_start().len(), query.spans(whole, &Default::default()).unwrap_or_default());
        let (texts, contexts) = (cells(line), cells(&found.context));
        self.has_long_cell |= contexts.len() > 1;
        for part in 0..texts.len().max(contexts.len()) {
            if self.rows == self.most_rows {
                self.end_sheet()?;
                self.begin_sheet()?;
            }
            let (sheet, styles, row) = (self.book.worksheet_from_index(self.sheets - 1)?, &self.styles, self.rows);
            self.rows += 1;
            if row < ROWS_SIZED {
                sheet.set_row_height(row, height(&found.file.path, line, &found.context))?;
            }
            sheet.write_string_with_format(row, 0, &found.file.path, &styles.text)?;
            match part {
                0 => sheet.write_number_with_format(row, 1, found.line_number as f64, &styles.number)?,
                _ => {
                    let line = format!("{} ({})", found.line_number, self.wording.continued);
                    sheet.write_string_with_format(row, 1, line, &styles.text)?
                }
            };
            if let Some(date) = found.said.date {
                styles.write_date(sheet, row, date)?;
            }
            sheet.write_string_with_format(row, 3, self.wording.speaker(found.said.speaker), &styles.text)?;
            if let Some(range) = texts.get(part) {
                styles.write_marked(sheet, row, whole, indent + range.start..indent + range.end, &spans)?;
            }
            if let Some(range) = contexts.get(part) {
                sheet.write_string_with_format(row, 5, &found.context[range.clone()], &styles.text)?;
            }
        }
        Ok(())
    }

    fn save(&mut self) -> Result<(), XlsxError> {
        self.end_sheet()?;
        if !self.search.skipped().is_empty() {
            let sheet = self.book.add_worksheet_with_constant_memory()?.set_name(&self.wording.skipped)?;
            head(sheet, [(&self.wording.columns[0], 80.0)])?;
            for (skipped, row) in self.search.skipped().iter().zip(1..) {
                sheet.write_string_with_format(row, 0, &skipped.path, &self.styles.text)?;
            }
        }
        self.book.save_to_writer(&mut self.out)
    }
}

impl Writer for Matches<'_> {
    fn add(&mut self, found: &Match) -> io::Result<()> {
        self.write(found).map_err(io::Error::other)
    }

    fn finish(mut self: Box<Self>) -> io::Result<bool> {
        self.save().map_err(io::Error::other)?;
        Ok(self.has_long_cell || self.sheets > 1)
    }
}

impl Styles {
    fn write_date(&self, sheet: &mut Worksheet, row: u32, date: Date) -> Result<(), XlsxError> {
        match ExcelDateTime::from_ymd(date.year() as u16, date.month() as u8, date.day() as u8) {
            Ok(date) => sheet.write_datetime_with_format(row, 2, date, &self.date),
            // Excel's calendar begins in 1900.
            Err(_) => sheet.write_string_with_format(row, 2, date.to_string(), &self.text),
        }
        .map(drop)
    }

    fn write_marked(
        &self,
        sheet: &mut Worksheet,
        row: u32,
        line: &str,
        cell: Range<usize>,
        spans: &[Span],
    ) -> Result<(), XlsxError> {
        let within: Vec<_> =
            spans.iter().filter(|span| span.range.start < cell.end && span.range.end > cell.start).collect();
        let mut marked = within.len().min(MOST_HIGHLIGHTS);
        while marked > 0 {
            match sheet.write_rich_string_with_format(row, 4, &self.runs(line, &cell, &within[..marked]), &self.text) {
                Err(XlsxError::MaxStringLengthExceeded) => marked /= 2,
                written => return written.map(drop),
            }
        }
        sheet.write_string_with_format(row, 4, &line[cell], &self.text).map(drop)
    }

    fn runs<'t>(&self, line: &'t str, cell: &Range<usize>, spans: &[&Span]) -> Vec<(&Format, &'t str)> {
        let (mut runs, mut from) = (Vec::new(), cell.start);
        for span in spans {
            let (start, end) = (span.range.start.max(cell.start), span.range.end.min(cell.end));
            runs.push((&self.plain, &line[from..start]));
            runs.push((&self.highlights[span.term % HIGHLIGHTS.len()], &line[start..end]));
            from = end;
        }
        runs.push((&self.plain, &line[from..cell.end]));
        runs.retain(|(_, text)| !text.is_empty());
        runs
    }
}

/// Writes the headings, which stay in view and are printed on every page, and sets their columns' widths.
pub(super) fn head<'a>(
    sheet: &mut Worksheet,
    columns: impl IntoIterator<Item = (&'a String, f64)>,
) -> Result<(), XlsxError> {
    let style =
        Format::new().set_bold().set_background_color(Color::RGB(0xEE_F1F5)).set_border_bottom(FormatBorder::Thin);
    for ((heading, width), column) in columns.into_iter().zip(0..) {
        sheet.set_column_width(column, width)?.write_string_with_format(0, column, heading, &style)?;
    }
    sheet.set_freeze_panes(1, 0)?.set_repeat_rows(0, 0)?.set_landscape().set_print_fit_to_pages(1, 0);
    Ok(())
}

/// What a message, an event or a memory says, without the JSON around it. The context still has the line as it is.
fn words_of(found: &Match) -> Option<String> {
    let line = [".json", ".jsonl"].iter().any(|ending| found.file.has_ending(ending)).then_some(found.line)?;
    let line = line.trim().trim_end_matches(',');
    // In an indented file, a line is one member of its record.
    let record = if line.starts_with('"') { from_str(&format!("{{{line}}}")) } else { from_str(line) };
    let record: Value = record.ok()?;
    ["/content", "/payload/data"].iter().find_map(|field| Some(record.pointer(field)?.as_str()?.to_owned()))
}

/// In points: enough for the path and the text, within reason, and for the start of the context.
fn height(path: &str, text: &str, context: &str) -> f64 {
    let lines = |text: &str, column: usize, most: usize| {
        let width =
            |line: &str| line.chars().map(|character| if character.is_ascii() { 1.2 } else { 2.2 }).sum::<f64>();
        let wrapped = text.split('\n').take(most).map(|line| (width(line) / WIDTHS[column]).ceil().max(1.0) as usize);
        wrapped.sum::<usize>().min(most)
    };
    17.0 * lines(path, 0, 3).max(lines(text, 4, 12)).max(lines(context, 5, 3)) as f64
}

/// Cuts text into stretches that each fit a cell.
fn cells(text: &str) -> Vec<Range<usize>> {
    let (mut cells, mut start, mut length) = (Vec::new(), 0, 0);
    if text.len() > LONGEST_CELL {
        for (at, character) in text.char_indices() {
            length += character.len_utf16();
            if length > LONGEST_CELL {
                cells.push(start..at);
                (start, length) = (at, character.len_utf16());
            }
        }
    }
    cells.extend((!text.is_empty()).then_some(start..text.len()));
    cells
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::*;
    use crate::Cancel;
    use crate::index::{Index, Options};
    use crate::query::Terms;
    use crate::search::{self, Reach, Rows, SearchRequest, Sort};
    use crate::workspace::Workspace;

    /// Writes five matches into sheets of three rows.
    fn write_five(out: &mut (dyn Write + Send)) -> io::Result<bool> {
        let (folder, cancel, wording) = (tempfile::tempdir()?, Cancel::default(), Wording::default());
        std::fs::write(folder.path().join("a.md"), "焦虑\n".repeat(5))?;
        let index = Index::open(Workspace::open(folder.path(), Default::default()).unwrap(), Options::one_shot());
        let request =
            SearchRequest { terms: Terms { query: "焦虑".into(), ..Terms::default() }, ..Default::default() };
        let search = search::fresh(&index, &request, Reach::Scope, &cancel).unwrap();
        let mut writer = Box::new(Matches { most_rows: 3, ..Matches::new(&search, &wording, out, folder.path())? });
        let rows = Rows { sort: Sort::Path, range: 0..5, context_lines: 0, with_said: true };
        let add =
            |found: Match| writer.add(&found).map_err(|error| crate::Error::Unexpected { detail: error.to_string() });
        search.each_match(&rows, &cancel, add).unwrap();
        writer.finish()
    }

    #[test]
    fn rows_that_overfill_a_sheet_go_on_in_the_next() {
        let mut bytes = Vec::new();
        assert!(write_five(&mut bytes).unwrap());
        let sheets = Xlsx::new(io::Cursor::new(bytes)).unwrap().worksheets();
        let lines = sheets.iter().flat_map(|(_, cells)| cells.rows().map(|row| row[1].to_string()));
        assert_eq!(lines.collect::<Vec<_>>(), ["line", "1", "2", "line", "3", "4", "line", "5"]);
    }

    #[test]
    fn a_disk_that_fills_at_any_point_is_an_error() {
        for room in [0, 100, 1000, 3000, 6000] {
            assert!(write_five(&mut &mut vec![0; room][..]).is_err(), "{room}");
        }
    }
}

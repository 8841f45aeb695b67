//! An Excel workbook, streamed straight into its archive. Text that overfills a cell goes on in the next row, and rows
//! that overfill a sheet go on in the next sheet. Text is written as strings, which Excel never runs.
//!
//! The XML is written here because a general library spends ten times as long on each cell.

mod archive;
mod sheet;

use std::io::{self, Write};
use std::ops::Range;

use archive::Archive;

use super::table::{Cell, Table, TableColumn, Writer};
use crate::query::Span;

pub(super) const MOST_ROWS: u32 = 1_048_576;
/// In UTF-16 units.
pub(super) const LONGEST_CELL: usize = 32_767;
/// Excel reads no streamed part of 4 GiB or more.
const LARGEST_SHEET: u64 = 3 << 30;
/// How many bytes of rows are gathered for one call of the compressor.
const GATHERED: usize = 128 << 10;

pub(super) struct Workbook<'a> {
    table: &'a Table,
    archive: Archive<'a>,
    /// Not yet written.
    xml: String,
    /// The rows in the open sheet, with its heading. None if no sheet is open.
    rows: u32,
    bytes: u64,
    most_rows: u32,
    has_long_cell: bool,
}

impl<'a> Workbook<'a> {
    pub fn new(table: &'a Table, out: &'a mut (dyn Write + Send)) -> Self {
        let archive = Archive::new(out);
        Self { table, archive, xml: String::new(), rows: 0, bytes: 0, most_rows: MOST_ROWS, has_long_cell: false }
    }

    fn begin_sheet(&mut self, name: &str, columns: &[TableColumn]) -> io::Result<()> {
        self.archive.begin_sheet(name)?;
        sheet::begin(&mut self.xml, columns);
        (self.rows, self.bytes) = (1, 0);
        Ok(())
    }

    fn end_sheet(&mut self, columns: &[TableColumn]) -> io::Result<()> {
        sheet::end(&mut self.xml, columns.len(), std::mem::take(&mut self.rows));
        self.flush()
    }

    fn flush(&mut self) -> io::Result<()> {
        self.bytes += self.xml.len() as u64;
        self.archive.write(&self.xml)?;
        self.xml.clear();
        Ok(())
    }

    fn add_row(&mut self, name: &str, columns: &[TableColumn], cells: &[Cell]) -> io::Result<()> {
        if self.rows == self.most_rows || self.bytes > LARGEST_SHEET {
            self.end_sheet(columns)?;
        }
        if self.rows == 0 {
            self.begin_sheet(name, columns)?;
        }
        self.rows += 1;
        sheet::row(&mut self.xml, self.rows, columns, cells);
        if self.xml.len() >= GATHERED { self.flush() } else { Ok(()) }
    }

    /// A row for each cellful of its longest text. Its short cells are repeated, and its first number says so.
    fn add_in_parts(&mut self, cells: &[Cell]) -> io::Result<()> {
        let table = self.table;
        let cut: Vec<_> = cells.iter().map(|cell| cellfuls(&cell.text())).collect();
        let count = cut.iter().map(Vec::len).max().unwrap_or(1);
        self.has_long_cell |= count > 1;
        let marked = cells.iter().position(|cell| matches!(cell, Cell::Number(_))).unwrap_or(0);
        let mark =
            format!("{} ({})", if cut[marked].len() == 1 { cells[marked].text() } else { "".into() }, table.continued);
        for part in 0..count {
            let spans: Vec<Vec<Span>> =
                cells.iter().zip(&cut).map(|(cell, cut)| spans_within(cell, cut.get(part))).collect();
            let of_part = |at: usize| match (cells[at], &cut[at][..]) {
                (_, [_]) if part > 0 && at == marked => Cell::Text(&mark),
                (cell, [_]) => cell,
                (Cell::Text(text) | Cell::Marked(text, _), cut) if part < cut.len() => {
                    Cell::Marked(&text[cut[part].clone()], &spans[at])
                }
                _ => Cell::Empty,
            };
            self.add_row(&table.title, &table.columns, &(0..cells.len()).map(of_part).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}

impl Writer for Workbook<'_> {
    fn add(&mut self, cells: &[Cell]) -> io::Result<()> {
        let may_overfill =
            |cell: &Cell| matches!(cell, Cell::Text(text) | Cell::Marked(text, _) if text.len() > LONGEST_CELL);
        match cells.iter().any(may_overfill) {
            true => self.add_in_parts(cells),
            false => self.add_row(&self.table.title, &self.table.columns, cells),
        }
    }

    fn finish(mut self: Box<Self>) -> io::Result<bool> {
        let table = self.table;
        if self.rows == 0 {
            self.begin_sheet(&table.title, &table.columns)?;
        }
        self.end_sheet(&table.columns)?;
        let beyond_excel = self.has_long_cell || self.archive.sheets() > 1;
        for note in table.notes() {
            let columns = [TableColumn::new(&note.heading, 100.0)];
            for (line, cut) in note.lines.iter().flat_map(|line| cellfuls(line).into_iter().map(move |cut| (line, cut)))
            {
                self.add_row(&note.heading, &columns, &[Cell::Text(&line[cut])])?;
            }
            self.end_sheet(&columns)?;
        }
        self.archive.finish()?;
        Ok(beyond_excel)
    }
}

/// Cuts text into stretches that each fit a cell.
fn cellfuls(text: &str) -> Vec<Range<usize>> {
    let (mut cells, mut start, mut length) = (Vec::new(), 0, 0);
    for (at, character) in text.char_indices() {
        length += character.len_utf16();
        if length > LONGEST_CELL {
            cells.push(start..at);
            (start, length) = (at, character.len_utf16());
        }
    }
    cells.push(start..text.len());
    cells
}

/// A cell's marks, as places in one stretch of its text.
fn spans_within(cell: &Cell, stretch: Option<&Range<usize>>) -> Vec<Span> {
    let (Cell::Marked(_, spans), Some(&Range { start, end })) = (cell, stretch) else { return Vec::new() };
    let within = spans.iter().filter(|span| span.range.start < end && span.range.end > start);
    within
        .map(|span| Span {
            range: span.range.start.max(start) - start..span.range.end.min(end) - start,
            term: span.term,
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use calamine::{Reader, Xlsx};

    use super::*;

    /// Writes five rows into sheets of three.
    fn write_five(out: &mut (dyn Write + Send)) -> io::Result<bool> {
        let table = Table { title: "a/b?".into(), columns: vec![TableColumn::new("line", 8.0)], ..Table::default() };
        let mut writer = Box::new(Workbook { most_rows: 3, ..Workbook::new(&table, out) });
        (1..=5).try_for_each(|line| writer.add(&[Cell::Number(line.into())]))?;
        writer.finish()
    }

    #[test]
    fn rows_that_overfill_a_sheet_go_on_in_the_next() {
        let mut bytes = Vec::new();
        assert!(write_five(&mut bytes).unwrap());
        let sheets = Xlsx::new(io::Cursor::new(bytes)).unwrap().worksheets();
        assert_eq!(sheets.iter().map(|(name, _)| name).collect::<Vec<_>>(), ["a b", "a b 2", "a b 3"]);
        let lines = sheets.iter().flat_map(|(_, cells)| cells.rows().map(|row| row[0].to_string()));
        assert_eq!(lines.collect::<Vec<_>>(), ["line", "1", "2", "line", "3", "4", "line", "5"]);
    }

    #[test]
    fn a_disk_that_fills_at_any_point_is_an_error() {
        let mut whole = Vec::new();
        write_five(&mut whole).unwrap();
        for room in [0, 100, 1000, 3000, whole.len() - 1] {
            assert!(write_five(&mut &mut vec![0; room][..]).is_err(), "{room}");
        }
    }
}

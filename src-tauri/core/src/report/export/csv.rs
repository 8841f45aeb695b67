//! CSV as Excel reads it in any locale: UTF-8 with a byte-order mark, CRLF, and no cell that is a formula.
//!
//! It has nowhere for notes but its rows, so each note is a last column that only the first row fills.

use std::io::{self, Write};

use super::excel::{LONGEST_CELL, MOST_ROWS};
use super::table::{Cell, Table, Writer};

pub(super) struct CsvWriter<'a> {
    out: csv::Writer<&'a mut (dyn Write + Send)>,
    notes: Vec<String>,
    rows: u64,
    has_long_cell: bool,
}

impl<'a> CsvWriter<'a> {
    pub fn new(table: &Table, out: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        out.write_all("\u{FEFF}".as_bytes())?;
        let out = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
        let notes = table.notes().map(|note| note.heading.clone()).collect();
        let mut rows = Self { out, notes, rows: 0, has_long_cell: false };
        rows.add(&table.columns.iter().map(|column| Cell::Text(&column.heading)).collect::<Vec<_>>())?;
        rows.notes = table.notes().map(|note| note.lines.join("\n")).collect();
        Ok(rows)
    }
}

impl Writer for CsvWriter<'_> {
    fn add(&mut self, cells: &[Cell]) -> io::Result<()> {
        for cell in cells.iter().copied().chain(self.notes.iter().map(|note| Cell::Text(note))) {
            let text = cell.text();
            self.has_long_cell |= text.len() > LONGEST_CELL && text.encode_utf16().count() > LONGEST_CELL;
            match !matches!(cell, Cell::Number(_)) && would_run(&text) {
                true => self.out.write_field(format!("'{text}"))?,
                false => self.out.write_field(&*text)?,
            }
        }
        self.notes.iter_mut().for_each(String::clear);
        self.rows += 1;
        Ok(self.out.write_record(None::<&[u8]>)?)
    }

    fn finish(mut self: Box<Self>) -> io::Result<bool> {
        self.out.flush()?;
        Ok(self.has_long_cell || self.rows > MOST_ROWS.into())
    }
}

/// CSV has no types, so only an apostrophe keeps a spreadsheet from running a cell. East Asian Excel also runs the
/// full-width signs.
fn would_run(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

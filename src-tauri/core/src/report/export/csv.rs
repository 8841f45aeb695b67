//! CSV as Excel reads it in any locale: UTF-8 with a byte-order mark, CRLF, and no cell that is a formula.

use std::borrow::Cow;
use std::io::{self, Write};

use super::excel::{LONGEST_CELL, MOST_ROWS};
use super::{Wording, Writer};
use crate::search::Match;

type Out<'a> = csv::Writer<&'a mut (dyn Write + Send)>;

pub(super) struct Matches<'a> {
    out: Out<'a>,
    wording: &'a Wording,
    rows: u64,
    has_long_cell: bool,
}

impl<'a> Matches<'a> {
    pub fn new(wording: &'a Wording, out: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        Ok(Self { out: begin(out, &wording.columns)?, wording, rows: 1, has_long_cell: false })
    }
}

impl Writer for Matches<'_> {
    fn add(&mut self, found: &Match) -> io::Result<()> {
        let (line, date) = (found.line_number.to_string(), found.said.date.map(|date| date.to_string()));
        let (date, speaker) = (date.as_deref().unwrap_or_default(), self.wording.speaker(found.said.speaker));
        self.rows += 1;
        self.has_long_cell |= found.context.len() > LONGEST_CELL && found.context.encode_utf16().count() > LONGEST_CELL;
        row(&mut self.out, [&*found.file.path, &line, date, speaker, found.line.trim(), &found.context])
    }

    fn finish(mut self: Box<Self>) -> io::Result<bool> {
        self.out.flush()?;
        Ok(self.has_long_cell || self.rows > MOST_ROWS.into())
    }
}

pub(super) fn begin<'a>(out: &'a mut (dyn Write + Send), headings: &[String]) -> io::Result<Out<'a>> {
    out.write_all("\u{FEFF}".as_bytes())?;
    let mut out = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(out);
    row(&mut out, headings.iter().map(String::as_str))?;
    Ok(out)
}

pub(super) fn row<'a>(out: &mut Out, cells: impl IntoIterator<Item = &'a str>) -> io::Result<()> {
    cells.into_iter().try_for_each(|cell| out.write_field(as_text(cell).as_bytes()))?;
    Ok(out.write_record(None::<&[u8]>)?)
}

/// CSV has no types, so only an apostrophe keeps a spreadsheet from running a cell. East Asian Excel also runs the
/// full-width signs.
fn as_text(cell: &str) -> Cow<'_, str> {
    let runs = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if runs { format!("'{cell}").into() } else { cell.into() }
}

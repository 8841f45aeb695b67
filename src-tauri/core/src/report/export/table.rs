//! Headed rows of any kind, streamed into the format that the target's ending names.

use std::borrow::Cow;
use std::io;

use jiff::civil::Date;

use super::{ExportFormat, ExportTarget, Exported, csv, excel, json, markdown};
use crate::query::Span;
use crate::{Cancel, Result};

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// Names its sheet, or heads its document.
    pub title: String,
    pub columns: Vec<TableColumn>,
    pub notes: Vec<Note>,
    /// Marks a row of a workbook that holds what did not fit in the cells above.
    pub continued: String,
}

#[derive(Clone, Debug)]
pub struct TableColumn {
    pub heading: String,
    /// In a workbook, in digits.
    pub width: f64,
    /// How many lines of its text a workbook's row is made tall enough to show.
    pub lines: usize,
}

/// What a reader must know about the rows, such as the filters that chose them. One without lines is left out.
#[derive(Clone, Debug)]
pub struct Note {
    pub heading: String,
    pub lines: Vec<String>,
}

#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    Empty,
    Text(&'a str),
    /// A workbook highlights these places, which are in order and do not overlap.
    Marked(&'a str, &'a [Span]),
    Number(f64),
    Date(Date),
}

/// One format's way of writing rows.
pub(super) trait Writer {
    fn add(&mut self, cells: &[Cell]) -> io::Result<()>;

    /// Returns [`Exported::beyond_excel`].
    fn finish(self: Box<Self>) -> io::Result<bool>;
}

pub struct TableWriter<'a> {
    writer: Box<dyn Writer + 'a>,
    target: &'a ExportTarget,
    cancel: &'a Cancel,
    rows: u64,
}

impl TableColumn {
    pub fn new(heading: impl Into<String>, width: f64) -> Self {
        Self { heading: heading.into(), width, lines: 12 }
    }
}

impl Table {
    /// The file appears whole, or not at all.
    pub fn write(
        &self,
        target: &ExportTarget,
        cancel: &Cancel,
        rows: impl FnOnce(&mut TableWriter) -> Result<()>,
    ) -> Result<Exported> {
        let (format, failed) = (ExportFormat::of(target.path())?, |error| target.failed(error));
        target.write(cancel, |out| {
            let writer: Box<dyn Writer> = match format {
                ExportFormat::Xlsx => Box::new(excel::Workbook::new(self, out)),
                ExportFormat::Csv => Box::new(csv::CsvWriter::new(self, out).map_err(failed)?),
                ExportFormat::Md => Box::new(markdown::MarkdownWriter::new(self, out).map_err(failed)?),
                ExportFormat::Json => Box::new(json::JsonWriter::new(self, out).map_err(failed)?),
            };
            let mut writer = TableWriter { writer, target, cancel, rows: 0 };
            rows(&mut writer)?;
            Ok(Exported { rows: writer.rows, beyond_excel: writer.writer.finish().map_err(failed)? })
        })
    }

    pub(super) fn notes(&self) -> impl Iterator<Item = &Note> {
        self.notes.iter().filter(|note| !note.lines.is_empty())
    }
}

impl TableWriter<'_> {
    /// One cell for each column.
    pub fn add(&mut self, cells: &[Cell]) -> Result<()> {
        self.cancel.check()?;
        self.rows += 1;
        self.writer.add(cells).map_err(|error| self.target.failed(error))
    }
}

impl<'a> Cell<'a> {
    pub(super) fn text(self) -> Cow<'a, str> {
        match self {
            Self::Empty => "".into(),
            Self::Text(text) | Self::Marked(text, _) => text.into(),
            Self::Number(number) => number.to_string().into(),
            Self::Date(date) => date.to_string().into(),
        }
    }
}

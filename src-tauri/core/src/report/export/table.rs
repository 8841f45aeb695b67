//! The numbers of an analysis, as an Excel or CSV table.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::Path;

use rust_xlsxwriter::{Workbook, XlsxError};
use serde::Deserialize;
use ts_rs::TS;

use super::{Format, Overwrite, csv, excel, target};
use crate::report::{Analysis, Group, Measure, Row, Unit};
use crate::{Cancel, Error, Result};

/// The columns and words of the table, as the window shows it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export, rename = "TableLayout")]
pub struct Table {
    /// The heading of the first column, which names the groups.
    pub heading: String,
    pub columns: Vec<Column>,
    /// The heading of the last column, which is there only with rates.
    pub characters: String,
    /// What the matches outside any group are called.
    pub rest: String,
    /// What scopes and speakers are called, by their own names.
    pub names: HashMap<String, String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export, rename = "TableColumn")]
pub struct Column {
    pub heading: String,
    pub term: usize,
    pub measure: Measure,
}

type Line = (String, Vec<Option<f64>>);

impl Table {
    pub fn write(&self, analysis: &Analysis, target: &Path, overwrite: Overwrite, cancel: &Cancel) -> Result<()> {
        let rows = || analysis.rows.iter().chain(&analysis.rest);
        let mut headings = vec![self.heading.clone()];
        headings.extend(self.columns.iter().map(|column| column.heading.clone()));
        headings.extend(rows().any(|row| row.characters.is_some()).then(|| self.characters.clone()));
        let lines = rows().map(|row| self.line(row, analysis.unit));
        let format = Format::of(target)?;
        target::replace(target, overwrite, cancel, |out| {
            let written = match format {
                Format::Xlsx => workbook(&headings, lines, out).map_err(io::Error::other),
                Format::Csv => separated(&headings, lines, out),
                Format::Md | Format::Json => return Err(Error::InvalidArgument { detail: format.ending().into() }),
            };
            written.map_err(|error| target::cannot_write(target, error))
        })
    }

    fn line(&self, row: &Row, unit: Unit) -> Line {
        let called = |name: &str| self.names.get(name).map_or(name, String::as_str).to_owned();
        let name = match &row.group {
            Some(Group::Period(period)) => unit.key(period.from),
            Some(Group::Chapter { name, .. }) => row.title.as_ref().unwrap_or(name).clone(),
            Some(Group::File { path }) => path.clone(),
            Some(Group::Scope { scope }) => called(scope.name()),
            Some(Group::Speaker { speaker }) => called(speaker.name()),
            None => self.rest.clone(),
        };
        let numbers = self.columns.iter().map(|column| row.figures.get(column.term)?.get(column.measure));
        (name, numbers.chain(row.characters.map(|characters| Some(characters as f64))).collect())
    }
}

/// A workspace has fewer files than a sheet has rows, so one sheet holds any table.
fn workbook(
    headings: &[String],
    lines: impl Iterator<Item = Line>,
    out: &mut (dyn Write + Send),
) -> Result<(), XlsxError> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet();
    excel::head(sheet, headings.iter().zip([40.0].into_iter().chain(std::iter::repeat(20.0))))?;
    for ((name, numbers), row) in lines.zip(1..) {
        sheet.write_string(row, 0, name)?.write_row(row, 1, numbers)?;
    }
    book.save_to_writer(out)
}

fn separated(headings: &[String], lines: impl Iterator<Item = Line>, out: &mut (dyn Write + Send)) -> io::Result<()> {
    let mut out = csv::begin(out, headings)?;
    for (name, numbers) in lines {
        let numbers = numbers.iter().map(|number| number.map(|number| number.to_string()).unwrap_or_default());
        let cells: Vec<String> = [name].into_iter().chain(numbers).collect();
        csv::row(&mut out, cells.iter().map(String::as_str))?;
    }
    out.flush()
}

//! The numbers of an analysis, as a table.

use std::collections::HashMap;

use serde::Deserialize;
use ts_rs::TS;

use super::{Cell, ExportTarget, Note, Table, TableColumn};
use crate::report::{Analysis, AnalysisRow, Group, Interval, Measure, Period};
use crate::{Cancel, Result};

/// The columns and words of the table, as the window shows it.
#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct FiguresTable {
    pub title: String,
    /// The heading of the first column, which names the groups.
    pub heading: String,
    pub columns: Vec<FiguresColumn>,
    /// The heading of the last column, which is there only with rates.
    pub characters: String,
    /// What the matches outside any group are called.
    pub rest: String,
    /// What scopes, speakers and companions are called, by their own names.
    pub names: HashMap<String, String>,
    /// The heading of `about`.
    pub search: String,
    /// What was searched for, under which filters.
    pub about: Vec<String>,
}

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct FiguresColumn {
    pub heading: String,
    pub term: usize,
    pub measure: Measure,
}

impl FiguresTable {
    pub fn write(&self, analysis: &Analysis, target: &ExportTarget, cancel: &Cancel) -> Result<()> {
        let rows = || analysis.rows.iter().chain(&analysis.rest);
        let mut columns = vec![TableColumn::new(&self.heading, 40.0)];
        columns.extend(self.columns.iter().map(|column| TableColumn::new(&column.heading, 22.0)));
        columns.extend(rows().any(|row| row.characters.is_some()).then(|| TableColumn::new(&self.characters, 22.0)));
        let notes = vec![Note { heading: self.search.clone(), lines: self.about.clone() }];
        let table = Table { title: self.title.clone(), columns, notes, ..Table::default() };
        let written = table.write(target, cancel, |out| {
            rows().try_for_each(|row| {
                let name = self.name(row, analysis.interval);
                let mut cells = vec![Cell::Text(&name)];
                let figures = self.columns.iter().map(|column| row.figures.get(column.term)?.get(column.measure));
                cells.extend(figures.map(|figure| figure.map_or(Cell::Empty, |figure| Cell::Number(rounded(figure)))));
                cells.extend(row.characters.map(|characters| Cell::Number(characters as f64)));
                out.add(&cells)
            })
        });
        written.map(drop)
    }

    fn name(&self, row: &AnalysisRow, interval: Interval) -> String {
        let called = |name: &str| self.names.get(name).or(row.title.as_ref()).map_or(name, String::as_str).to_owned();
        match &row.group {
            Some(Group::Period(Period { from, to })) if interval == Interval::Week => format!("{from} – {to}"),
            Some(Group::Period(period)) => interval.key(period.from),
            Some(Group::Chapter { name, .. } | Group::Speaker { speaker: name } | Group::Value { value: name }) => {
                called(name)
            }
            Some(Group::File { path }) => path.clone(),
            Some(Group::Scope { scope }) => called(scope.name()),
            None => self.rest.clone(),
        }
    }
}

/// To one decimal, as the window shows it. A small rate keeps two digits, so that it never reads as none.
fn rounded(figure: f64) -> f64 {
    let decimals = if figure > 0.0 && figure < 1.0 { 1 - figure.log10().floor() as i32 } else { 1 };
    let scale = 10_f64.powi(decimals);
    (figure * scale).round() / scale
}

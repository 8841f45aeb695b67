//! CSV and records of any shape as the rows of a table.

use std::ops::Range;

use super::marker::{Marker, shortened, unmarked};
use super::unit::LONGEST_UNIT;
use super::view::Format;
use super::{Body, Field};
use crate::query::Part;
use crate::records::{Json, ValueKind, csv};

/// Further values of a row are listed under it.
const MOST_COLUMNS: usize = 64;
/// Records whose names make the columns.
const RECORDS_TRIED: usize = 100;
/// Characters of a cell, around its match.
const LONGEST_CELL: usize = 400;

/// The names of the columns, from the start of the file. There is always one.
pub(super) fn columns(head: &str, format: &Format) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    if let &Format::Csv(delimiter) = format {
        let first = csv::rows(head, delimiter).next().filter(|(row, _)| row.len() <= LONGEST_UNIT);
        let cells = first.into_iter().flat_map(|(row, _)| csv::cells(head, row, delimiter));
        names.extend(cells.map(|cell| cell.into_iter().map(|stretch| &head[stretch]).collect::<String>()));
    } else {
        for line in head.lines().take(RECORDS_TRIED).filter(|line| line.len() <= LONGEST_UNIT) {
            let json = Json::read(line, 0..line.len());
            for name in json.root().into_iter().flat_map(|record| record.children()).filter_map(|member| member.key()) {
                if names.len() < MOST_COLUMNS && !names.iter().any(|known| *known == name) {
                    names.push(name.into());
                }
            }
        }
    }
    names.resize(names.len().clamp(1, MOST_COLUMNS), String::new());
    names
}

pub(super) fn csv_row(marker: &Marker, row: Range<usize>, delimiter: u8, columns: &[String]) -> (Body, Vec<Field>) {
    let cell = |stretches: Vec<Range<usize>>| -> Vec<Part> {
        shortened(stretches.into_iter().flat_map(|stretch| marker.source(stretch)).collect(), LONGEST_CELL)
    };
    let mut cells: Vec<Vec<Part>> = csv::cells(&marker.section.text, row, delimiter).into_iter().map(cell).collect();
    let beyond = cells.split_off(columns.len().min(cells.len())).into_iter().zip(columns.len() + 1..);
    let others = beyond.filter(|(value, _)| !value.is_empty());
    cells.resize(columns.len(), Vec::new());
    (Body::Row { cells }, others.map(|(value, number)| Field { name: unmarked(&number.to_string()), value }).collect())
}

pub(super) fn record_row(marker: &Marker, line: Range<usize>, columns: &[String]) -> Option<(Body, Vec<Field>)> {
    let json = Json::read(&marker.section.text, line);
    let (record, mut cells, mut others) = (json.root()?, vec![Vec::new(); columns.len()], Vec::new());
    if record.kind() != ValueKind::Object {
        cells[0] = shortened(marker.value(record), LONGEST_CELL);
        return Some((Body::Row { cells }, others));
    }
    for member in record.children() {
        let value = shortened(marker.value(member), LONGEST_CELL);
        let column = columns.iter().position(|name| member.key().is_some_and(|key| key == **name));
        match column.filter(|&column| cells[column].is_empty()) {
            Some(column) => cells[column] = value,
            None => others.push(Field { name: member.key_range().map(|key| marker.string(key))?, value }),
        }
    }
    Some((Body::Row { cells }, others))
}

//! Markdown in which the workspace's text stays text: a table of any rows, and the pieces of other documents.

use std::io::{self, Write};

use super::table::{Cell, Table, Writer};

pub(super) struct MarkdownWriter<'a> {
    out: &'a mut (dyn Write + Send),
}

impl<'a> MarkdownWriter<'a> {
    pub fn new(table: &Table, out: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        writeln!(out, "# {}", escaped(&table.title))?;
        notes(table, out)?;
        writeln!(out)?;
        let mut rows = Self { out };
        rows.add(&table.columns.iter().map(|column| Cell::Text(&column.heading)).collect::<Vec<_>>())?;
        writeln!(rows.out, "|{}", " --- |".repeat(table.columns.len()))?;
        Ok(rows)
    }
}

impl Writer for MarkdownWriter<'_> {
    fn add(&mut self, cells: &[Cell]) -> io::Result<()> {
        cells.iter().try_for_each(|cell| write!(self.out, "| {} ", escaped(&cell.text())))?;
        writeln!(self.out, "|")
    }

    fn finish(self: Box<Self>) -> io::Result<bool> {
        Ok(false)
    }
}

pub(super) fn notes(table: &Table, out: &mut dyn Write) -> io::Result<()> {
    for note in table.notes() {
        writeln!(out, "\n{}:\n", escaped(&note.heading))?;
        note.lines.iter().try_for_each(|line| writeln!(out, "- {}", code(line)))?;
    }
    Ok(())
}

/// For the middle of a line. A table's cell holds one line, so line breaks become spaces.
pub(crate) fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\r' | '\n' => escaped.push(' '),
            '\\' | '`' | '*' | '_' | '~' | '[' | ']' | '<' | '>' | '&' | '|' | '#' | '$' => {
                escaped.extend(['\\', character])
            }
            _ => escaped.push(character),
        }
    }
    escaped
}

pub(super) fn code(text: &str) -> String {
    let (mark, text) = (backticks(text, 1), text.replace(['\r', '\n'], " "));
    let gap = if text.contains('`') { " " } else { "" };
    format!("{mark}{gap}{text}{gap}{mark}")
}

/// More in a row than `text` has, so that it cannot end its own code.
pub(super) fn backticks(text: &str, at_least: usize) -> String {
    let longest = text.as_bytes().split(|&byte| byte != b'`').map(<[u8]>::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

//! One JSON object: what is known of the rows, and then the rows, one to a line.

use std::io::{self, Write};

use serde_json::{Value, json, to_writer};

use super::table::{Cell, Table, Writer};

pub(super) struct JsonWriter<'a> {
    out: &'a mut (dyn Write + Send),
    /// Each in quotes, with what comes before and after it.
    keys: Vec<String>,
    separator: &'static str,
}

impl<'a> JsonWriter<'a> {
    pub fn new(table: &Table, out: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        let notes: serde_json::Map<_, _> =
            table.notes().map(|note| (note.heading.clone(), json!(note.lines))).collect();
        let headings = table.columns.iter().map(|column| column.heading.as_str());
        Self::after(&[("title", json!(table.title)), ("notes", notes.into())], "rows", headings, out)
    }

    /// The rows are the member `name`, which follows `members`.
    pub fn after<'k>(
        members: &[(&str, Value)],
        name: &str,
        keys: impl Iterator<Item = &'k str>,
        out: &'a mut (dyn Write + Send),
    ) -> io::Result<Self> {
        writeln!(out, "{{")?;
        members.iter().try_for_each(|(key, value)| writeln!(out, "\"{key}\": {value},"))?;
        write!(out, "\"{name}\": [")?;
        let keys = keys.enumerate().map(|(at, key)| format!("{}{}:", if at == 0 { "" } else { "," }, json!(key)));
        Ok(Self { out, keys: keys.collect(), separator: "\n{" })
    }
}

impl Writer for JsonWriter<'_> {
    fn add(&mut self, cells: &[Cell]) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",\n{").as_bytes())?;
        for (key, &cell) in self.keys.iter().zip(cells) {
            self.out.write_all(key.as_bytes())?;
            match cell {
                Cell::Empty => to_writer(&mut self.out, &()),
                Cell::Number(number) if number.fract() == 0.0 => to_writer(&mut self.out, &(number as i64)),
                Cell::Number(number) => to_writer(&mut self.out, &number),
                _ => to_writer(&mut self.out, &cell.text()),
            }?;
        }
        self.out.write_all(b"}")
    }

    fn finish(self: Box<Self>) -> io::Result<bool> {
        self.out.write_all(b"\n]\n}\n")?;
        Ok(false)
    }
}

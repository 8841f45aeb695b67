//! One JSON object: the request, what was skipped, and the matches, one to a line.

use std::io::{self, Write};

use jiff::civil::Date;
use serde::Serialize;

use super::Writer;
use crate::records::Speaker;
use crate::search::{Match, Search};

pub(super) struct Matches<'a> {
    out: &'a mut (dyn Write + Send),
    separator: &'static str,
}

#[derive(Serialize)]
struct Row<'a> {
    path: &'a str,
    line: usize,
    date: Option<Date>,
    speaker: Option<Speaker>,
    text: &'a str,
    context: &'a str,
}

impl<'a> Matches<'a> {
    pub fn new(search: &Search, out: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        let (request, skipped) = (serde_json::to_string(search.request())?, serde_json::to_string(search.skipped())?);
        let total = search.total();
        write!(
            out,
            "{{\n\"request\": {request},\n\"total_matches\": {total},\n\"skipped\": {skipped},\n\"matches\": ["
        )?;
        Ok(Self { out, separator: "\n" })
    }
}

impl Writer for Matches<'_> {
    fn add(&mut self, found: &Match) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",\n").as_bytes())?;
        let row = Row {
            path: &found.file.path,
            line: found.line_number,
            date: found.said.date,
            speaker: found.said.speaker,
            text: found.line.trim(),
            context: &found.context,
        };
        Ok(serde_json::to_writer(&mut self.out, &row)?)
    }

    fn finish(self: Box<Self>) -> io::Result<bool> {
        self.out.write_all(b"\n]\n}\n")?;
        Ok(false)
    }
}

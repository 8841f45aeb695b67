//! A Markdown document with a section for each file. The workspace's text is only ever in code, where it stays text.

use std::io::{self, Write};

use super::{Wording, Writer};
use crate::search::{Match, Search};

pub(super) struct Matches<'a> {
    out: &'a mut (dyn Write + Send),
    wording: &'a Wording,
    path: String,
}

impl<'a> Matches<'a> {
    pub fn new(search: &Search, wording: &'a Wording, out: &'a mut (dyn Write + Send)) -> io::Result<Self> {
        writeln!(out, "# {}\n\n{}: {}", code(&search.request().terms.query), wording.matches, search.total())?;
        if !search.skipped().is_empty() {
            writeln!(out, "\n{}:\n", wording.skipped)?;
        }
        for skipped in search.skipped() {
            writeln!(out, "- {}", code(&skipped.path))?;
        }
        Ok(Self { out, wording, path: String::new() })
    }
}

impl Writer for Matches<'_> {
    fn add(&mut self, found: &Match) -> io::Result<()> {
        if self.path != found.file.path {
            self.path.clone_from(&found.file.path);
            writeln!(self.out, "\n## {}", code(&self.path))?;
        }
        write!(self.out, "\n**{} {}**", self.wording.columns[1], found.line_number)?;
        if let Some(date) = found.said.date {
            write!(self.out, " · {date}")?;
        }
        if found.said.speaker.is_some() {
            write!(self.out, " · {}", self.wording.speaker(found.said.speaker))?;
        }
        let fence = backticks(&found.context, 3);
        writeln!(self.out, "\n\n{fence}text")?;
        for (line, number) in found.context.split('\n').zip(found.context_from..) {
            writeln!(self.out, "{} {line}", if number == found.line_number { '>' } else { ' ' })?;
        }
        writeln!(self.out, "{fence}")
    }

    fn finish(self: Box<Self>) -> io::Result<bool> {
        Ok(false)
    }
}

fn code(text: &str) -> String {
    let (mark, text) = (backticks(text, 1), text.replace(['\r', '\n'], " "));
    let gap = if text.contains('`') { " " } else { "" };
    format!("{mark}{gap}{text}{gap}{mark}")
}

/// More in a row than `text` has, so that it cannot end its own code.
fn backticks(text: &str, at_least: usize) -> String {
    let longest = text.as_bytes().split(|&byte| byte != b'`').map(<[u8]>::len).max().unwrap_or(0);
    "`".repeat(at_least.max(longest + 1))
}

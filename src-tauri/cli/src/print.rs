//! Results as text: in full and in colour for a terminal, and in brief for a model.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write as _};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use labsearch_core::Cancel;
use labsearch_core::query::{Query, parts};
use labsearch_core::search::SearchResult;
use serde::Serialize;

const PATH: Style = AnsiColor::Magenta.on_default().bold();
const NUMBER: Style = AnsiColor::Green.on_default();
const MATCH: Style = AnsiColor::Red.on_default().bold();
/// The bytes of rows in a model's text.
const BRIEF: usize = 8000;

/// Rows, which go to standard output, and what is said about them, which goes to standard error.
pub struct Text {
    pub rows: String,
    pub notes: String,
}

impl Text {
    /// The notes, then as many rows as are worth a model's reading.
    pub fn brief(&self) -> String {
        let end = match self.rows.len() > BRIEF {
            true => self.rows[..self.rows.floor_char_boundary(BRIEF)].rfind('\n').map_or(0, |at| at + 1),
            false => self.rows.len(),
        };
        let left_out = self.rows[end..].lines().count();
        let rest = if left_out > 0 {
            format!("（文字版省略了 {left_out} 行，完整内容见结构化结果）")
        } else {
            String::new()
        };
        [&self.notes, &self.rows[..end], &rest].concat()
    }

    pub fn print(&self) -> io::Result<()> {
        let written = anstream::stdout().write_all(self.rows.as_bytes());
        anstream::eprint!("{}", self.notes);
        written
    }
}

/// A file's control characters would be commands to a terminal.
pub fn inert(text: &str) -> String {
    // Each of them begins with one of these bytes, and most text has none.
    let may_have_one = text.bytes().fold(false, |found, byte| found | (byte < b' ' || byte == 0x7F || byte == 0xC2));
    match may_have_one {
        true => text.replace(|character: char| character.is_control() && character != '\t', "\u{FFFD}"),
        false => text.into(),
    }
}

pub fn failure(message: &str) -> ExitCode {
    anstream::eprintln!("{}", inert(message));
    ExitCode::from(2)
}

/// Only ASCII goes into a pipe, since PowerShell decodes what passes through one in the console's code page.
pub fn json(result: &impl Serialize) -> io::Result<()> {
    let (text, is_terminal) = (serde_json::to_string_pretty(result)? + "\n", io::stdout().is_terminal());
    let mut escaped = String::with_capacity(2 * text.len());
    for character in text.chars() {
        if character.is_ascii() || (is_terminal && !character.is_control()) {
            escaped.push(character);
        } else {
            for &mut unit in character.encode_utf16(&mut [0; 2]) {
                escaped.push_str("\\u");
                escaped.extend(
                    [12, 8, 4, 0].map(|shift| char::from(b"0123456789abcdef"[usize::from(unit >> shift & 15)])),
                );
            }
        }
    }
    io::stdout().write_all(escaped.as_bytes())
}

/// Each file's matches with their context, where overlaps are merged. The query's terms are marked in colour.
pub fn matches(results: &[SearchResult], query: Option<&Query>, in_colour: bool) -> String {
    let [path_style, number_style] = [PATH, NUMBER].map(|style| if in_colour { style } else { Style::new() });
    let mut rows = String::new();
    for file in results.chunk_by(|a, b| a.file_path == b.file_path) {
        // By number in the file: the line, the text, and the result if it is a match.
        let mut passages: BTreeMap<usize, (usize, &str, Option<&SearchResult>)> = BTreeMap::new();
        for result in file {
            let (context, mut start) = (result.context.as_deref().unwrap_or_default(), 0);
            for &(number, line, end) in &result.context_parts {
                let shown = (line, &context[std::mem::replace(&mut start, end + 1)..end]);
                if number == result.number {
                    passages.insert(number, (shown.0, shown.1, Some(result)));
                } else {
                    passages.entry(number).or_insert((shown.0, shown.1, None));
                }
            }
        }
        let _ = writeln!(rows, "{path_style}{}{path_style:#}", inert(&file[0].file_path));
        let (has_context, mut previous) = (passages.len() > file.len(), None);
        for (number, (line, text, result)) in passages {
            if previous.replace(number).is_some_and(|previous| has_context && previous + 1 < number) {
                rows += "--\n";
            }
            let _ = write!(rows, "{number_style}{line}{number_style:#}{}", if result.is_some() { ':' } else { '-' });
            if let Some(about) = result.and_then(|result| result.about.as_ref()) {
                let voice = about.name.as_deref().or(about.speaker.map(|speaker| speaker.name()));
                rows.extend(voice.map(|voice| format!("（{}）", inert(voice))));
            }
            add_marked(&mut rows, &text.replace('\n', " "), query.filter(|_| result.is_some()));
            rows.push('\n');
        }
        rows.push('\n');
    }
    rows
}

fn add_marked(rows: &mut String, text: &str, query: Option<&Query>) {
    let Some(query) = query else { return rows.push_str(&inert(text)) };
    for part in parts(text, &query.spans(text, &Cancel::default()).unwrap_or_default()) {
        let style = if part.term.is_some() { MATCH } else { Style::new() };
        let _ = write!(rows, "{style}{}{style:#}", inert(&part.text));
    }
}

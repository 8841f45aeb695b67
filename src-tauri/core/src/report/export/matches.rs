//! Every match of a search, written to a file as it is found, with the words of its neighbours.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Value, json};
use ts_rs::TS;

use super::markdown::{self, backticks, code, escaped};
use super::table::Writer;
use super::{Cell, ExportFormat, ExportTarget, Exported, Note, Table, TableColumn, json};
use crate::passage::{Detail, Kind, Location, Passage, Unit};
use crate::query::Span;
use crate::reading::CompanionNames;
use crate::search::{Match, Portion, Search, SearchRequest, Sort};
use crate::{Cancel, Result};

const MATCHES_A_REPORT: u64 = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum MatchColumn {
    Path,
    Line,
    Date,
    Speaker,
    Text,
    Context,
    Name,
    Kind,
    Location,
}

/// As the command line and JSON have them: each with its key and its width.
const COLUMNS: [(MatchColumn, &str, f64); 9] = [
    (MatchColumn::Path, "path", 44.0),
    (MatchColumn::Line, "line", 8.0),
    (MatchColumn::Date, "date", 12.0),
    (MatchColumn::Speaker, "speaker", 11.0),
    (MatchColumn::Text, "text", 60.0),
    (MatchColumn::Context, "context", 70.0),
    (MatchColumn::Name, "name", 12.0),
    (MatchColumn::Kind, "kind", 10.0),
    (MatchColumn::Location, "location", 20.0),
];

/// The words that an export adds to the workspace's own. JSON always has the defaults.
#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct ExportWording {
    /// In order, with their headings.
    pub columns: Vec<(MatchColumn, String)>,
    /// What speakers and kinds are called, by their own names.
    pub names: BTreeMap<String, String>,
    /// These three have `#` for the number.
    pub page: String,
    pub slide: String,
    pub row: String,
    pub matches: String,
    /// Marks a row that holds what did not fit in the cells above.
    pub continued: String,
    /// Heads what was searched for, under which filters.
    pub search: String,
    /// Heads the files that were not fully searched.
    pub skipped: String,
}

#[derive(Clone, Debug, Default, Deserialize, TS)]
#[ts(export)]
pub struct Export {
    pub sort: Sort,
    /// How many neighbours on each side.
    pub context: usize,
    pub wording: ExportWording,
    /// The request in words.
    pub about: Vec<String>,
}

/// One match, in the words that every format writes.
struct WordedMatch<'a> {
    found: Match<'a>,
    text: Cow<'a, str>,
    /// Places in `text`.
    spans: Vec<Span>,
    name: Option<&'a str>,
    location: Option<String>,
    /// The match among its neighbours, each on a line of its own.
    context: &'a str,
    /// The match's place in `context`.
    own: Range<usize>,
}

impl Default for ExportWording {
    fn default() -> Self {
        Self {
            columns: COLUMNS.map(|(column, key, _)| (column, key.into())).into(),
            names: BTreeMap::new(),
            page: "page #".into(),
            slide: "slide #".into(),
            row: "row #".into(),
            matches: "matches".into(),
            continued: "continued".into(),
            search: "search".into(),
            skipped: "not fully searched".into(),
        }
    }
}

/// The command line's export, in the format that the ending gives. `progress` is told how many matches are written.
pub fn export(
    search: &Search,
    path: &Path,
    sort: Sort,
    context: usize,
    progress: impl FnMut(u64),
    cancel: &Cancel,
) -> Result<u64> {
    ExportFormat::of(path)?;
    let mut about = Vec::new();
    differences(&json!(search.request()), &json!(SearchRequest::default()), &mut about);
    let export = Export { sort, context, wording: ExportWording::default(), about };
    Ok(export.write(search, &ExportTarget::named(path, search.snapshot().workspace())?, progress, cancel)?.rows)
}

/// `key: value` for each member that is not as usual, at any depth.
fn differences(object: &Value, usual: &Value, lines: &mut Vec<String>) {
    for (key, value) in object.as_object().into_iter().flatten().filter(|&(key, value)| *value != usual[key]) {
        match value {
            Value::Object(_) => differences(value, &usual[key], lines),
            Value::String(text) if !text.is_empty() => lines.push(format!("{key}: {text}")),
            _ => lines.push(format!("{key}: {value}")),
        }
    }
}

impl Export {
    pub fn write(
        &self,
        search: &Search,
        target: &ExportTarget,
        progress: impl FnMut(u64),
        cancel: &Cancel,
    ) -> Result<Exported> {
        let (format, failed) = (ExportFormat::of(target.path())?, |error| target.failed(error));
        self.rows(search).check()?;
        let (table, whole) = (self.table(search, format), Exported { rows: search.total(), beyond_excel: false });
        match format {
            ExportFormat::Xlsx | ExportFormat::Csv => table.write(target, cancel, |out| {
                let is_marked = format == ExportFormat::Xlsx;
                self.each(search, is_marked, progress, cancel, |entry| out.add(&entry.cells(&self.wording)))
            }),
            ExportFormat::Json => target.write(cancel, |out| {
                let plain = Self { wording: ExportWording::default(), ..self.clone() };
                let members = [
                    ("request", json!(search.request())),
                    ("total_matches", json!(search.total())),
                    ("skipped", json!(search.skipped())),
                ];
                let keys = COLUMNS.into_iter().map(|(_, key, _)| key);
                let mut rows = Box::new(json::JsonWriter::after(&members, "matches", keys, out).map_err(failed)?);
                plain.each(search, false, progress, cancel, |entry| {
                    rows.add(&entry.cells(&plain.wording)).map_err(failed)
                })?;
                rows.finish().map(|_| whole).map_err(failed)
            }),
            ExportFormat::Md => target.write(cancel, |out| {
                let query = &search.request().terms.query;
                let title = if query.is_empty() { escaped(&table.title) } else { code(query) };
                writeln!(out, "# {title}\n\n{}: {}", self.wording.matches, search.total()).map_err(failed)?;
                markdown::notes(&table, out).map_err(failed)?;
                let mut last_file = None;
                self.each(search, false, progress, cancel, |entry| {
                    let is_first = last_file.replace(entry.found.address.file) != last_file;
                    entry.write_section(is_first, &self.wording, out).map_err(failed)
                })?;
                Ok(whole)
            }),
        }
    }

    fn rows(&self, search: &Search) -> Portion {
        Portion { sort: self.sort, range: 0..search.total(), context: self.context }
    }

    fn table(&self, search: &Search, format: ExportFormat) -> Table {
        let ExportWording { columns, matches, continued, .. } = &self.wording;
        let column = |(column, heading): &(MatchColumn, String)| {
            let (.., width) = COLUMNS[*column as usize];
            let usual = TableColumn::new(heading, width);
            if *column == MatchColumn::Text { usual } else { TableColumn { lines: 3, ..usual } }
        };
        // Thousands of paths would overfill the one cell that CSV has for a note.
        let skipped = search.skipped().iter().filter(|_| format != ExportFormat::Csv);
        let notes = vec![
            Note { heading: self.wording.search.clone(), lines: self.about.clone() },
            Note { heading: self.wording.skipped.clone(), lines: skipped.map(|file| file.path.clone()).collect() },
        ];
        Table {
            title: matches.clone(),
            columns: columns.iter().map(column).collect(),
            notes,
            continued: continued.clone(),
        }
    }

    fn each(
        &self,
        search: &Search,
        is_marked: bool,
        mut progress: impl FnMut(u64),
        cancel: &Cancel,
        mut each: impl FnMut(WordedMatch) -> Result<()>,
    ) -> Result<()> {
        let names = if search.request().unit == Unit::Passage {
            CompanionNames::of(search.snapshot(), cancel)?
        } else {
            Arc::default()
        };
        let (mut context, mut written) = (String::new(), 0);
        search.each_match(&self.rows(search), cancel, |found| {
            let passage = found.passage;
            let spans = if is_marked { search.query().spans(&passage.text, cancel)? } else { Vec::new() };
            let (text, spans) = shown(passage, spans);
            let own = self.wording.write_context(&found, &names, &mut context);
            let location = passage.detail().location().map(|location| self.wording.location(location));
            each(WordedMatch { found, text, spans, name: name_of(passage, &names), location, context: &context, own })?;
            written += 1;
            if written % MATCHES_A_REPORT == 0 {
                progress(written);
            }
            cancel.check()
        })?;
        progress(written);
        Ok(())
    }
}

/// A passage as it is read, without the white space around it, and its spans as places in that.
fn shown<'a>(passage: &'a Passage, mut spans: Vec<Span>) -> (Cow<'a, str>, Vec<Span>) {
    let end = passage.text.trim_end().len();
    let start = end - passage.text[..end].trim_start().len();
    let text = passage.show(start..end);
    // Only invisible characters move the places, and few passages have any.
    let (is_moved, mut last) = (text.len() != end - start, (start, 0));
    let mut place = |at: usize| {
        let at = at.clamp(last.0, end);
        if at > last.0 {
            last = (at, last.1 + if is_moved { passage.show(last.0..at).len() } else { at - last.0 });
        }
        last.1
    };
    spans.iter_mut().for_each(|span| span.range = place(span.range.start)..place(span.range.end));
    (text, spans)
}

impl ExportWording {
    fn called<'a>(&'a self, name: &'a str) -> &'a str {
        self.names.get(name).map_or(name, String::as_str)
    }

    /// Its speaker's own name, or else what that speaker is called.
    fn who<'a>(&'a self, passage: &Passage, name: Option<&'a str>) -> Option<&'a str> {
        name.or_else(|| Some(self.called(passage.facts.speaker?.name())))
    }

    fn location(&self, location: &Location) -> String {
        location.in_words([&self.page, &self.slide, &self.row], " · ")
    }

    /// Returns the place of the match itself.
    fn write_context(&self, found: &Match, names: &CompanionNames, context: &mut String) -> Range<usize> {
        let add = |context: &mut String, passage: &Passage| {
            // A chapter's line begins with the tag of its speaker.
            if let Some(who) = self
                .who(passage, name_of(passage, names))
                .filter(|_| passage.facts.kind == Kind::Message && !has_tags(passage))
            {
                context.extend([who, ": "]);
            }
            context.extend([&passage.shown(), "\n"]);
        };
        context.clear();
        found.before.iter().for_each(|passage| add(context, passage));
        let start = context.len();
        add(context, found.passage);
        let own = start..context.len() - 1;
        found.after.iter().for_each(|passage| add(context, passage));
        context.pop();
        own
    }
}

/// Its speaker's name. A companion's may be given only by her entity.
fn name_of<'a>(passage: &'a Passage, names: &'a CompanionNames) -> Option<&'a str> {
    let facts = &passage.facts;
    names.of_speaker(facts).or(facts.name())
}

fn has_tags(passage: &Passage) -> bool {
    passage.text.trim_start().starts_with('[')
        && matches!(passage.detail(), Detail::Message(message) if message.lead > 0)
}

impl WordedMatch<'_> {
    fn cells<'a>(&'a self, wording: &'a ExportWording) -> Vec<Cell<'a>> {
        let (passage, text) = (self.found.passage, |text: Option<&'a str>| text.map_or(Cell::Empty, Cell::Text));
        let cell = |(column, _): &(MatchColumn, String)| match column {
            MatchColumn::Path => Cell::Text(&self.found.file.path),
            MatchColumn::Line => Cell::Number(passage.line as f64),
            MatchColumn::Date => passage.facts.date.map_or(Cell::Empty, Cell::Date),
            MatchColumn::Speaker => text(passage.facts.speaker.map(|speaker| wording.called(speaker.name()))),
            MatchColumn::Text => Cell::Marked(&self.text, &self.spans),
            MatchColumn::Context => Cell::Text(self.context),
            MatchColumn::Name => text(self.name),
            MatchColumn::Kind => Cell::Text(wording.called(passage.facts.kind.name())),
            MatchColumn::Location => text(self.location.as_deref()),
        };
        wording.columns.iter().map(cell).collect()
    }

    /// In Markdown, where the workspace's text is only ever code or escaped.
    fn write_section(&self, is_first_of_file: bool, wording: &ExportWording, out: &mut dyn Write) -> io::Result<()> {
        let passage = self.found.passage;
        if is_first_of_file {
            writeln!(out, "\n## {}", code(&self.found.file.path))?;
        }
        let line = wording.columns.iter().find(|(column, _)| *column == MatchColumn::Line).map_or("", |(_, word)| word);
        match &self.location {
            Some(location) => write!(out, "\n**{}**", escaped(location.trim()))?,
            None => write!(out, "\n**{line} {}**", passage.line)?,
        }
        let date = passage.facts.date.map(|date| date.to_string());
        let kind = (passage.facts.kind != Kind::Text).then(|| wording.called(passage.facts.kind.name()));
        for fact in [date.as_deref(), wording.who(passage, self.name), kind].into_iter().flatten() {
            write!(out, " · {}", escaped(fact))?;
        }
        let (fence, mut start) = (backticks(self.context, 3), 0);
        writeln!(out, "\n\n{fence}text")?;
        for line in self.context.split('\n') {
            let is_own = (self.own.start..=self.own.end).contains(&start);
            writeln!(out, "{} {line}", if is_own { '>' } else { ' ' })?;
            start += line.len() + 1;
        }
        writeln!(out, "{fence}")
    }
}

//! From a file to its passages. Nothing above this module parses a record or looks at a file's ending.

pub mod chapter;
pub mod dates;
mod document;
mod encodings;
mod input;
mod json;
pub(crate) mod keys;
mod lines;
pub mod markdown;
mod output;
mod pieces;
mod raw;
pub(crate) mod rows;
mod speech;
mod table;
#[cfg(test)]
mod tests;
mod tidy;

pub use document::{document_endings, isolate_documents, locate_document};
pub use encodings::Preview;
pub(crate) use input::Input;
pub(crate) use output::{Output, Stop};
pub(crate) use pieces::{Cutter, Outcome, Parsed, Sieve};

use crate::passage::{Facts, Field};
use crate::workspace::File;

/// A way of writing files. Adding one takes a file in this folder and a row of [`FORMATS`].
#[derive(Debug)]
pub struct Format {
    pub name: &'static str,
    pub family: Family,
    endings: &'static [&'static str],
    /// Gives the file's passages in order. It holds only as much of the file as it needs at once.
    pub(crate) read: Read,
    /// It is no text, and its passages take long to extract.
    pub is_document: bool,
}

type Read = fn(&mut Input, &mut Output) -> Result<(), Stop>;

/// Formats that are drawn alike. Whether a file is a chat is told by the kinds of its passages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Logs too, whose records are passages as those of JSON are.
    Text,
    Code,
    Markdown,
    Json,
    /// CSV and spreadsheets.
    Table,
    Document,
}

const CODE: Format = Format::text("code", Family::Code, &[], lines::read);
const OTHER: Format = Format::text("lines", Family::Text, &[], lines::read);

const FORMATS: &[Format] = &[
    Format::text("json", Family::Json, &[".json", ".jsonl", ".ndjson"], json::read),
    Format::text("markdown", Family::Markdown, &[".md", ".markdown"], markdown::read),
    Format::text("log", Family::Text, &[".log"], json::read_log),
    Format::text("text", Family::Text, &[".txt"], lines::read_text),
    Format::text("table", Family::Table, &[".csv", ".tsv"], table::read),
    Format::document("word", Family::Document, &[".docx", ".doc"]),
    Format::document("sheet", Family::Table, &[".xlsx", ".xls"]),
    Format::document("slides", Family::Document, &[".pptx", ".ppt"]),
    Format::document("pdf", Family::Document, &[".pdf"]),
];

impl Format {
    const fn text(name: &'static str, family: Family, endings: &'static [&'static str], read: Read) -> Self {
        Self { name, family, endings, read, is_document: false }
    }

    const fn document(name: &'static str, family: Family, endings: &'static [&'static str]) -> Self {
        Self { name, family, endings, read: document::read, is_document: true }
    }

    pub fn of(file: &File) -> &'static Self {
        let listed = FORMATS.iter().find(|format| has_any_ending(file, format.endings));
        listed.unwrap_or_else(|| if Self::language(file).is_some() { &CODE } else { &OTHER })
    }

    /// The language of a file of code.
    pub fn language(file: &File) -> Option<&'static str> {
        lines::LANGUAGES.iter().find(|(_, endings)| has_any_ending(file, endings)).map(|&(name, _)| name)
    }
}

fn has_any_ending(file: &File, endings: &[&str]) -> bool {
    endings.iter().any(|ending| file.has_ending(ending))
}

/// What a file's path says of all its passages: their date, their companion and their chapter.
pub fn facts_of_file(file: &File) -> Facts {
    let mut facts = Facts::dated(file.date);
    facts.set(Field::Companion, companion_in(&file.path).unwrap_or_default());
    if let Some(chapter) = chapter::chapter_id(file.name()) {
        facts.set(Field::Chapter, &chapter.to_ascii_lowercase());
    }
    facts
}

/// The `NAME` of `data/NAME/diary`, `data/NAME/memory` and `chat_history/NAME`.
fn companion_in(path: &str) -> Option<&str> {
    let mut folders = path.rsplit_once('/')?.0.split('/');
    let is = str::eq_ignore_ascii_case;
    while let Some(folder) = folders.next() {
        let holds_her_notes = || folders.clone().nth(1).is_some_and(|own| is(own, "diary") || is(own, "memory"));
        if is(folder, "chat_history") || (is(folder, "data") && holds_her_notes()) {
            return folders.next();
        }
    }
    None
}

/// The passages of a file with this path and these bytes, read `least_read` bytes at a time in China's time zone.
#[cfg(test)]
pub(crate) fn read_for_test(
    path: &str,
    bytes: impl AsRef<[u8]>,
    least_read: usize,
) -> Result<Vec<crate::passage::Passage<'static>>, Stop> {
    use crate::passage::{Passage, Unit};
    use crate::workspace::{Child, Source, Workspace};

    thread_local! {
        /// Opening a workspace takes far longer than reading a small file.
        static SCRATCH: (Workspace, tempfile::TempDir) = {
            let folder = tempfile::tempdir().unwrap();
            (Workspace::open(folder.path(), Default::default()).unwrap(), folder)
        };
    }
    let found = SCRATCH.with(|(workspace, folder)| {
        let disk = folder.path().join(path);
        std::fs::create_dir_all(disk.parent().unwrap()).and_then(|()| std::fs::write(disk, bytes)).unwrap();
        workspace.find(path).unwrap()
    });
    let Child::File(file) = &found else { unreachable!() };
    let (source, zone, cancel) =
        (&Source::open(file)?, &jiff::tz::TimeZone::fixed(jiff::tz::offset(8)), &Default::default());
    let reading = Cutter { file, source, encoding: encoding_rs::UTF_8, zone, piece_bytes: least_read, cancel };
    let mut passages = Vec::new();
    reading.pieces(Unit::Passage, 0..usize::MAX, pieces::Sieve::NONE, &mut |_, parsed| {
        let Parsed::Passages(batch) = parsed else { unreachable!() };
        passages.extend(batch.passages().map(Passage::into_owned));
        Ok(())
    })?;
    Ok(passages)
}

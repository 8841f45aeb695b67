//! Word, Excel, PowerPoint and PDF files. A parser makes a [`Document`] of a file's bytes, in a process of its own, and
//! [`read`] makes passages of that.

mod body;
mod isolation;
mod opening;
mod outline;
mod package;
mod pdf;
mod sheet;
mod slides;
#[cfg(test)]
mod tests;
mod word;

use std::io::Cursor;

pub use isolation::isolate_documents;
pub use opening::{document_endings, locate_document};
use serde::{Deserialize, Serialize};

use self::package::Package;
use self::sheet::Sheet;
use super::rows::join_cells;
use super::{Input, Output, Stop, facts_of_file};
use crate::passage::{Block, Detail, Draft, Prose};
use crate::skip::SkipReason;

const MOST_FILE_BYTES: u64 = 1 << 30;

/// How Office's old files begin, and its new ones when they have a password.
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";
/// How far into a PDF its mark may be.
const PDF_HEAD_BYTES: usize = 1024;

type Outcome = Result<Document, SkipReason>;

#[derive(Debug, Default, Serialize, Deserialize)]
struct Document {
    parts: Vec<Part>,
    /// Why some of its words are not among the parts.
    shortfall: Option<SkipReason>,
}

#[derive(Debug, Serialize, Deserialize)]
enum Part {
    Paragraph(Paragraph),
    Sheet(Sheet),
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Paragraph {
    text: String,
    prose: Prose,
}

impl Document {
    fn of(paragraphs: Vec<Paragraph>) -> Self {
        Self { parts: paragraphs.into_iter().map(Part::Paragraph).collect(), shortfall: None }
    }
}

impl Paragraph {
    fn new(text: impl Into<String>, block: Block) -> Self {
        Self { text: text.into(), prose: Prose { block, ..Prose::default() } }
    }

    fn row(cells: impl Iterator<Item = String>) -> Self {
        let mut row = Self::new("", Block::Row);
        row.prose.cells = join_cells(cells, &mut row.text);
        row
    }

    fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }
}

/// A document has no lines, so a passage's `line` is its place among the paragraphs and rows.
pub(super) fn read(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    if input.size() > MOST_FILE_BYTES {
        return Err(SkipReason::OverLimit.into());
    }
    let document = isolation::extract(input.bytes()?, input.cancel)?;
    input.shortfall = document.shortfall;
    let (facts, mut line) = (facts_of_file(input.file), 0);
    for part in document.parts {
        input.cancel.check()?;
        match part {
            Part::Paragraph(Paragraph { text, prose }) => {
                line += 1;
                output.add(Draft { detail: &Detail::Prose(prose), ..Draft::new(&text, line, &facts) })?;
            }
            Part::Sheet(sheet) => sheet.read(input, &mut line, output)?,
        }
    }
    Ok(())
}

fn parse(bytes: Vec<u8>) -> Outcome {
    std::panic::catch_unwind(|| parse_by_content(bytes)).unwrap_or(Err(SkipReason::Damaged))
}

/// People change a file's ending in the hope of converting it, so the ending decides nothing here.
fn parse_by_content(bytes: Vec<u8>) -> Outcome {
    let head = &bytes[..bytes.len().min(PDF_HEAD_BYTES)];
    if bytes.is_empty() {
        // As Windows makes a new document.
        Ok(Document::default())
    } else if head.starts_with(b"PK") {
        parse_package(&bytes)
    } else if head.starts_with(COMPOUND_FILE) {
        parse_compound_file(&bytes)
    } else if memchr::memmem::find(head, b"%PDF-").is_some() {
        pdf::parse(bytes)
    } else if head.starts_with(b"\xFF\xFE") || !head.contains(&0) {
        // Many systems export a web page, RTF or tab-separated text under one of Office's endings.
        Err(SkipReason::OldFormat)
    } else {
        Err(SkipReason::Damaged)
    }
}

fn parse_package(bytes: &[u8]) -> Outcome {
    let mut package = Package::open(bytes)?;
    let relations = package.relations("")?;
    let main = package::parts(&relations, "officeDocument").next().ok_or(SkipReason::OldFormat)?;
    match main.split('/').next() {
        Some("word") => word::parse(&mut package, main),
        Some("ppt") => slides::parse(&mut package, main),
        Some("xl") if main.ends_with(".xml") => sheet::parse(bytes, &mut package, main),
        _ => Err(SkipReason::OldFormat),
    }
}

fn parse_compound_file(bytes: &[u8]) -> Outcome {
    let file = cfb::CompoundFile::open(Cursor::new(bytes));
    let has = |stream: &str| file.as_ref().is_ok_and(|file| file.exists(stream));
    if has("EncryptedPackage") {
        Err(SkipReason::Password)
    } else if has("WordDocument") || has("PowerPoint Document") {
        Err(SkipReason::OldFormat)
    } else {
        sheet::parse_old(bytes)
    }
}

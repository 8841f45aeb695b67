//! Lists of quotes as text to paste, and as files to take away.

use std::io::{self, Write};

use serde::Deserialize;
use ts_rs::TS;

use super::collection::NamedList;
use super::quote::Quote;
use super::{QuoteWording, exchange, word};
use crate::report::{Cell, ExportTarget, Table, TableColumn, markdown_escaped};
use crate::{Cancel, Result};

/// By their names in [`QuoteWording::names`], with their widths.
const COLUMNS: [(&str, f64); 9] = [
    ("quote", 60.0),
    ("source", 28.0),
    ("mark", 9.0),
    ("note", 36.0),
    ("date", 12.0),
    ("list", 14.0),
    ("state", 16.0),
    ("path", 40.0),
    ("line", 7.0),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum QuoteFormat {
    Docx,
    Md,
    Xlsx,
    /// For a colleague to import.
    Json,
}

impl QuoteFormat {
    pub fn ending(self) -> &'static str {
        ["docx", "md", "xlsx", "json"][self as usize]
    }

    pub(super) fn write(
        self,
        lists: &[NamedList],
        wording: &QuoteWording,
        target: &ExportTarget,
        cancel: &Cancel,
    ) -> Result<()> {
        let failed = |error| target.failed(error);
        match self {
            Self::Docx => target.write(cancel, |out| word::write(lists, wording, out).map_err(failed)),
            Self::Md => target.write(cancel, |out| markdown(lists, wording, out).map_err(failed)),
            Self::Xlsx => workbook(lists, wording, target, cancel),
            Self::Json => target.write(cancel, |out| exchange::write(lists, out).map_err(failed)),
        }
    }
}

pub(super) fn text(lists: &[NamedList], wording: &QuoteWording) -> String {
    let cited = |quote: &Quote| {
        let note = wording.note(quote).map(|note| format!("\n{note}")).unwrap_or_default();
        format!("“{}” {}{note}", quote.text, wording.attribution(quote))
    };
    lists.iter().flat_map(|list| &list.quotes).map(cited).collect::<Vec<_>>().join("\n\n")
}

fn markdown(lists: &[NamedList], wording: &QuoteWording, out: &mut dyn Write) -> io::Result<()> {
    for (position, list) in lists.iter().enumerate() {
        writeln!(out, "{}# {}", if position > 0 { "\n" } else { "" }, markdown_escaped(&list.name))?;
        for quote in &list.quotes {
            let (words, source) = (paragraph(&format!("“{}”", quote.text), "> "), wording.attribution(quote));
            writeln!(out, "\n{words}\n>\n{}", paragraph(&source, "> "))?;
            wording.note(quote).map_or(Ok(()), |note| writeln!(out, "\n{}", paragraph(&note, "")))?;
        }
    }
    Ok(())
}

/// With its line breaks, and with no line read as a list, a rule or code.
fn paragraph(text: &str, lead: &str) -> String {
    let plain = |line: &str| {
        let mut line = markdown_escaped(line);
        let digits = line.bytes().take_while(u8::is_ascii_digit).count();
        if line[digits..].starts_with(if digits > 0 { &['.', ')'][..] } else { &['-', '+', '='][..] }) {
            line.insert(digits, '\\');
        }
        format!("{lead}{line}")
    };
    text.lines().map(str::trim).filter(|line| !line.is_empty()).map(plain).collect::<Vec<_>>().join("  \n")
}

fn workbook(lists: &[NamedList], wording: &QuoteWording, target: &ExportTarget, cancel: &Cancel) -> Result<()> {
    let table = Table {
        title: if let [only] = lists { only.name.clone() } else { wording.name("quotes").into() },
        columns: COLUMNS.iter().map(|&(name, width)| TableColumn::new(wording.name(name), width)).collect(),
        notes: Vec::new(),
        continued: wording.name("continued").into(),
    };
    let written = table.write(target, cancel, |out| {
        for (list, quote) in lists.iter().flat_map(|list| list.quotes.iter().map(move |quote| (list, quote))) {
            out.add(&[
                Cell::Text(&quote.text),
                Cell::Text(&wording.source(&quote.source)),
                wording.mark(quote).map_or(Cell::Empty, Cell::Text),
                Cell::Text(&quote.note),
                quote.source.date.map_or(Cell::Empty, Cell::Date),
                Cell::Text(&list.name),
                wording.state(quote).map_or(Cell::Empty, Cell::Text),
                Cell::Text(&quote.seen.place.path),
                Cell::Number(quote.seen.place.line as f64),
            ])?;
        }
        Ok(())
    });
    written.map(drop)
}

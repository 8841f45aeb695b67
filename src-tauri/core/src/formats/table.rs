//! CSV, with commas, semicolons or tabs. The `csv` crate would let one stray quote swallow all the rows after it.

use std::borrow::Cow;

use memchr::{memchr, memchr_iter, memchr3};

use super::dates::Calendar;
use super::rows::Rows;
use super::{Input, Output, Stop, facts_of_file};
use crate::passage::{Detail, Draft};

/// A quote that is still open after this many bytes is taken for a mistake.
const LONGEST_QUOTED: usize = 1 << 20;
const HEAD_BYTES: usize = 16 << 10;
const HEAD_ROWS: usize = 30;

pub(super) fn read(input: &mut Input, output: &mut Output) -> Result<(), Stop> {
    input.read_at_least(HEAD_BYTES)?;
    let head = &input.text()[..input.text().floor_char_boundary(HEAD_BYTES)];
    let (delimiter, mut line) = match head.as_bytes() {
        // Excel's hint.
        [b's', b'e', b'p', b'=', delimiter @ (b',' | b';' | b'\t' | b'|'), b'\n', ..] => (*delimiter, 2),
        _ => (delimiter_of(head, input.file.has_ending(".tsv")), 1),
    };
    let mut calendar = Calendar::default();
    head.split([char::from(delimiter), '"', '\n', '\r']).for_each(|cell| calendar.notice(cell));
    input.consume((line - 1) * "sep=,\n".len());
    let facts = facts_of_file(input.file);
    let mut rows = Rows::new(facts.clone(), input.zone, calendar);
    loop {
        let (text, mut at, mut cells) = (input.text(), 0, Vec::new());
        while at < text.len() {
            let rest = &text[at..];
            let length = match split_row(rest, delimiter, input.is_at_end(), &mut cells) {
                Ok(length) => {
                    rows.add(&cells, line, None, output)?;
                    length
                }
                Err(Fault::Cut) => break,
                Err(Fault::StrayQuote) => {
                    let Some(length) = rest.find(['\n', '\r']).or(input.is_at_end().then_some(rest.len())) else {
                        break;
                    };
                    output.add(Draft { detail: &Detail::Broken, ..Draft::new(&rest[..length], line, &facts) })?;
                    length
                }
            };
            let row = &rest.as_bytes()[..rest.len().min(length + 1)];
            (at, line) = (at + row.len(), line + memchr_iter(b'\n', row).count());
        }
        input.consume(at);
        if !input.read_more()? {
            return Ok(());
        }
    }
}

/// The one that cuts the most of the first rows into the same number of cells, and then into the most cells.
fn delimiter_of(head: &str, prefers_tabs: bool) -> u8 {
    let agreement = |&delimiter: &u8| {
        let (mut rest, mut cells, mut widths) = (head, Vec::new(), Vec::new());
        for _ in 0..HEAD_ROWS {
            let row = split_row(rest, delimiter, true, &mut cells);
            widths.extend((row.is_ok() && cells.len() > 1).then_some(cells.len()));
            rest = rest.get(row.ok().or_else(|| rest.find('\n')).unwrap_or(rest.len()) + 1..).unwrap_or_default();
        }
        widths.iter().map(|width| (widths.iter().filter(|&other| other == width).count(), *width)).max()
    };
    let by_preference = if prefers_tabs { *b";,\t" } else { *b"\t;," };
    by_preference.into_iter().max_by_key(agreement).unwrap_or(b',')
}

enum Fault {
    /// More of the file must be read.
    Cut,
    StrayQuote,
}

/// Fills `cells` with those of the first row of `text`, and gives its length without its line's end.
fn split_row<'a>(text: &'a str, delimiter: u8, is_whole: bool, cells: &mut Vec<Cow<'a, str>>) -> Result<usize, Fault> {
    let (bytes, mut start) = (text.as_bytes(), 0);
    cells.clear();
    loop {
        start += bytes[start..].iter().take_while(|&&byte| byte == b' ').count();
        let (mut closed, limit) = (start, start + LONGEST_QUOTED);
        // A doubled quote closes the cell and opens it again.
        while bytes.get(closed) == Some(&b'"') {
            let length = bytes.get(closed + 1..limit.min(bytes.len())).and_then(|rest| memchr(b'"', rest));
            closed +=
                2 + length.ok_or(if is_whole || limit <= bytes.len() { Fault::StrayQuote } else { Fault::Cut })?;
        }
        let end = memchr3(delimiter, b'\n', b'\r', &bytes[closed..]).map(|length| closed + length);
        let end = end.or(is_whole.then_some(bytes.len())).ok_or(Fault::Cut)?;
        if closed > start && text[closed..end].trim().is_empty() {
            let quoted = &text[start + 1..closed - 1];
            cells.push(if quoted.contains('"') { quoted.replace("\"\"", "\"").into() } else { quoted.into() });
        } else if memchr(b'\n', &bytes[start..closed]).is_some() {
            // Words after a quote that was closed on a later line show that it belonged to another cell.
            return Err(Fault::StrayQuote);
        } else {
            cells.push(text[start..end].into());
        }
        if bytes.get(end) != Some(&delimiter) {
            return Ok(end);
        }
        start = end + 1;
    }
}

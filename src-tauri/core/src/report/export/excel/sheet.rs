//! The XML of a sheet, and of the styles that its cells name.

use std::fmt::Write;

use jiff::civil::{Date, date};

use crate::query::Span;
use crate::report::{Cell, TableColumn};

pub(super) const MAIN: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

/// More would only make a crowded cell slow to open.
const MOST_HIGHLIGHTS: usize = 100;
/// One for each term, dark enough to read on white.
const HIGHLIGHTS: [&str; 6] = ["C23B00", "0062A3", "007554", "A83C7C", "8A6100", "5B3FB5"];
/// In points.
const LINE_HEIGHT: usize = 17;
const MOST_LINES: usize = 24;
/// Excel counts days from here, which is right once it has passed the 29 February that 1900 never had.
const DAY_ZERO: Date = date(1899, 12, 30);
const FIRST_DAY: Date = date(1900, 3, 1);

// How each kind of cell begins. `s` is a place in the `cellXfs` of `styles`.
const HEADING: &str = r#"<c s="1" t="inlineStr"><is>"#;
const TEXT: &str = r#"<c s="2" t="inlineStr"><is>"#;
const NUMBER: &str = r#"<c s="3"><v>"#;
const DATE: &str = r#"<c s="4"><v>"#;

pub(super) fn styles() -> String {
    let font = r#"<sz val="11"/><name val="Calibri"/><family val="2"/>"#;
    let plain = r#"fontId="0" fillId="0" borderId="0""#;
    let centred = r#"applyAlignment="1"><alignment horizontal="center" vertical="top"/></xf>"#;
    // `quotePrefix` keeps `=1+1` text even after the cell is edited.
    format!(
        r#"<styleSheet xmlns="{MAIN}">
<numFmts count="1"><numFmt numFmtId="164" formatCode="yyyy\-mm\-dd"/></numFmts>
<fonts count="2"><font>{font}</font><font><b/>{font}</font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>
<fill><patternFill patternType="solid"><fgColor rgb="FFEEF1F5"/></patternFill></fill></fills>
<borders count="2"><border/><border><left/><right/><top/><bottom style="thin"/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" {plain}/></cellStyleXfs>
<cellXfs count="5"><xf numFmtId="0" {plain} xfId="0"/>
<xf numFmtId="0" fontId="1" fillId="2" borderId="1" xfId="0" applyFont="1" applyFill="1" applyBorder="1"/>
<xf numFmtId="0" {plain} xfId="0" quotePrefix="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>
<xf numFmtId="0" {plain} xfId="0" {centred}
<xf numFmtId="164" {plain} xfId="0" applyNumberFormat="1" {centred}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>"#
    )
}

/// Up to and with the headings, which stay in view.
pub(super) fn begin(xml: &mut String, columns: &[TableColumn]) {
    *xml += &format!(r#"<worksheet xmlns="{MAIN}"><sheetPr><pageSetUpPr fitToPage="1"/></sheetPr><sheetViews>"#);
    *xml +=
        r#"<sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>"#;
    *xml += "</sheetView></sheetViews><cols>";
    for (TableColumn { width, .. }, number) in columns.iter().zip(1..) {
        *xml += &format!(r#"<col min="{number}" max="{number}" width="{width}" customWidth="1"/>"#);
    }
    *xml += r#"</cols><sheetData><row r="1">"#;
    columns.iter().for_each(|column| text_cell(xml, HEADING, &column.heading, &[]));
    *xml += "</row>";
}

pub(super) fn end(xml: &mut String, columns: usize, rows: u32) {
    *xml += &format!(r#"</sheetData><autoFilter ref="A1:{}{rows}"/>"#, letters(columns));
    *xml += r#"<pageSetup orientation="landscape" fitToHeight="0"/></worksheet>"#;
}

/// Cells carry no addresses, which would be a third of the work, so the empty ones are written too.
pub(super) fn row(xml: &mut String, number: u32, columns: &[TableColumn], cells: &[Cell]) {
    // LibreOffice does not fit a row to its text.
    let lines = cells.iter().zip(columns).map(|(cell, column)| lines(cell, column)).max().unwrap_or(1);
    let _ = write!(xml, r#"<row r="{number}" ht="{}" customHeight="1">"#, lines.clamp(1, MOST_LINES) * LINE_HEIGHT);
    for &cell in cells {
        match cell {
            Cell::Empty | Cell::Text("") => *xml += "<c/>",
            Cell::Number(number) if number.is_finite() => drop(write!(xml, "{NUMBER}{number}</v></c>")),
            Cell::Date(day) if day >= FIRST_DAY => {
                let _ = write!(xml, "{DATE}{}</v></c>", day.duration_since(DAY_ZERO).as_hours() / 24);
            }
            Cell::Marked(text, spans) => text_cell(xml, TEXT, text, spans),
            _ => text_cell(xml, TEXT, &cell.text(), &[]),
        }
    }
    *xml += "</row>";
}

pub(super) fn escaped(text: &str) -> String {
    let mut xml = String::new();
    escape(&mut xml, text);
    xml
}

fn text_cell(xml: &mut String, opening: &str, text: &str, spans: &[Span]) {
    *xml += opening;
    if spans.is_empty() {
        words(xml, text);
    } else {
        let mut from = 0;
        for span in spans.iter().take(MOST_HIGHLIGHTS) {
            run(xml, &text[from..span.range.start], None);
            run(xml, &text[span.range.clone()], Some(HIGHLIGHTS[span.term % HIGHLIGHTS.len()]));
            from = span.range.end;
        }
        run(xml, &text[from..], None);
    }
    *xml += "</is></c>";
}

fn run(xml: &mut String, text: &str, colour: Option<&str>) {
    if !text.is_empty() {
        *xml += "<r><rPr>";
        if let Some(colour) = colour {
            xml.extend([r#"<b/><color rgb="FF"#, colour, r#""/>"#]);
        }
        *xml += r#"<sz val="11"/><rFont val="Calibri"/></rPr>"#;
        words(xml, text);
        *xml += "</r>";
    }
}

fn words(xml: &mut String, text: &str) {
    *xml += r#"<t xml:space="preserve">"#;
    escape(xml, text);
    *xml += "</t>";
}

/// What XML cannot hold is written `_xHHHH_`, and so is the `_` of text that only looks like that.
fn escape(xml: &mut String, text: &str) {
    // 0xBF is the middle byte of U+FFFE and U+FFFF, and rare in any other character.
    let needs_a_look = |byte: u8| (byte < b' ') & (byte != b'\n') | matches!(byte, b'&' | b'<' | b'>' | b'_' | 0xBF);
    let (bytes, mut from) = (text.as_bytes(), 0);
    for (chunk, start) in bytes.chunks(16).zip((0..).step_by(16)) {
        // Without an early exit, a chunk is tested at once.
        if !chunk.iter().fold(false, |found, &byte| found | needs_a_look(byte)) {
            continue;
        }
        for at in start..start + chunk.len() {
            let (place, written) = match bytes[at..] {
                [b'&', ..] => (at..at + 1, "&amp;".into()),
                [b'<', ..] => (at..at + 1, "&lt;".into()),
                [b'>', ..] => (at..at + 1, "&gt;".into()),
                [b'_', b'x', _, _, _, _, b'_', ..] => (at..at + 1, "_x005F_".into()),
                [byte @ (..b'\t' | 0x0B..b' '), ..] => (at..at + 1, format!("_x{byte:04X}_")),
                [0xBF, last @ (0xBE | 0xBF), ..] if bytes[at - 1] == 0xEF => {
                    (at - 1..at + 2, format!("_xFFF{:X}_", last & 0xF))
                }
                _ => continue,
            };
            xml.extend([&text[from..place.start], &written]);
            from = place.end;
        }
    }
    *xml += &text[from..];
}

/// About how many lines a cell's text takes, up to its column's most. A Han character is as wide as two digits.
fn lines(cell: &Cell, column: &TableColumn) -> usize {
    let (Cell::Text(text) | Cell::Marked(text, _)) = cell else { return 1 };
    let width = |line: &str| 0.7 * line.chars().count() as f64 + 0.5 * line.len() as f64;
    let wrapped = text.split('\n').take(column.lines).map(|line| (width(line) / column.width) as usize + 1);
    wrapped.sum::<usize>().min(column.lines)
}

/// The name of a column, from 1.
fn letters(number: usize) -> String {
    let Some(before) = number.checked_sub(1) else { return String::new() };
    format!("{}{}", letters(before / 26), char::from(b'A' + (before % 26) as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_xml_cannot_hold_is_escaped_wherever_it_lies() {
        for before in (0..20).map(|length| "a".repeat(length)) {
            let text = escaped(&format!("{before}\u{FFFF}\u{1}\r\t\n<&>_x0041_ _x 翿"));
            assert_eq!(text, format!("{before}_xFFFF__x0001__x000D_\t\n&lt;&amp;&gt;_x005F_x0041_ _x 翿"));
        }
    }

    #[test]
    fn columns_go_on_after_z() {
        assert_eq!([1, 26, 27, 703].map(letters), ["A", "Z", "AA", "AAA"]);
    }
}

//! The places of the rows and cells of CSV. The `csv` crate gives cells without their places, which marks need.

use std::ops::Range;

use memchr::{memchr, memchr2};

/// A quote that is still open after this many bytes is taken for a mistake.
const LONGEST_QUOTED: usize = 64 << 10;

/// The end of the cell that begins at `start`, unless its quote is never closed.
fn cell_end(bytes: &[u8], start: usize, delimiter: u8) -> Option<usize> {
    let mut at = start;
    // A doubled quote closes the cell and opens it again.
    while bytes.get(at) == Some(&b'"') {
        at += 2 + memchr(b'"', bytes.get(at + 1..bytes.len().min(start + LONGEST_QUOTED))?)?;
    }
    let end = memchr2(delimiter, b'\n', &bytes[at..]).map_or(bytes.len(), |length| at + length);
    // Words after a quote that was closed on a later line show that it belonged to another cell.
    (end == at || memchr(b'\n', &bytes[start..at]).is_none()).then_some(end)
}

/// Each row that is not blank, with whether it is whole. A broken one is a single line.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = (Range<usize>, bool)> {
    let (bytes, mut from) = (text.as_bytes(), 0);
    std::iter::from_fn(move || {
        let start = from + bytes.get(from..)?.iter().position(|&byte| byte != b'\n')?;
        let mut end = cell_end(bytes, start, delimiter);
        while let Some(at) = end.filter(|&at| bytes.get(at) == Some(&delimiter)) {
            end = cell_end(bytes, at + 1, delimiter);
        }
        from = end.or_else(|| Some(start + memchr(b'\n', &bytes[start..])?)).unwrap_or(bytes.len());
        Some((start..from, end.is_some()))
    })
}

/// The cells of a whole row, each as the stretches that make up its text: without its quotes, and with one of each
/// doubled pair.
pub fn cells(text: &str, row: Range<usize>, delimiter: u8) -> Vec<Vec<Range<usize>>> {
    let (bytes, mut cells, mut start) = (&text.as_bytes()[..row.end], Vec::new(), row.start);
    while start <= row.end {
        let end = cell_end(bytes, start, delimiter).unwrap_or(row.end);
        let mut stretches = Vec::new();
        let quoted = text[start..end].strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let mut from = start + usize::from(quoted.is_some());
        for (at, _) in quoted.unwrap_or_default().match_indices("\"\"") {
            stretches.push(from..start + at + 2);
            from = start + at + 3;
        }
        stretches.push(from..end - usize::from(quoted.is_some()));
        cells.push(stretches);
        start = end + 1;
    }
    cells
}

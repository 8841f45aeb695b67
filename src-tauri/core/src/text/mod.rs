//! Characters and lines: what queries and the index must agree on.

mod fold;
pub(crate) mod forms;
pub(crate) mod grams;

use std::ops::Range;

pub use fold::fold;
use memchr::{memchr, memchr_iter, memrchr};

/// The places of the lines of `text`, without their LF. Only LF ends a line, and the last needs none.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let unended = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    memchr_iter(b'\n', text.as_bytes()).chain(unended).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

pub fn count_lines(text: &str) -> usize {
    memchr_iter(b'\n', text.as_bytes()).count() + usize::from(!text.is_empty() && !text.ends_with('\n'))
}

/// The place of the line that holds, or ends at, position `at`.
pub fn line_around(text: &str, at: usize) -> Range<usize> {
    let bytes = text.as_bytes();
    memrchr(b'\n', &bytes[..at]).map_or(0, |end| end + 1)
        ..memchr(b'\n', &bytes[at..]).map_or(text.len(), |end| at + end)
}

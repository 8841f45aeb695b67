//! Text with its matches marked, so that no interface has to count bytes or UTF-16 units.

use std::ops::Range;

use serde::Serialize;
use ts_rs::TS;

/// A stretch of text. Joined in order, the parts of a line give the line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Part {
    pub text: String,
    /// Which term matched here: 0 is the query, then come `any_of` and `all_of` in order.
    pub term: Option<usize>,
}

/// Where a term is in a line, in bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Span {
    pub range: Range<usize>,
    pub term: usize,
}

const LONGEST_SHOWN: usize = 1000;

/// Splits `text` at `spans`, which are in order and do not overlap.
pub fn parts(text: &str, spans: &[Span]) -> Vec<Part> {
    let mut parts = Vec::new();
    let mut add = |range: Range<usize>, term| {
        parts.extend((!range.is_empty()).then(|| Part { text: text[range].into(), term }));
    };
    let mut from = 0;
    for span in spans {
        add(from..span.range.start, None);
        add(span.range.clone(), Some(span.term));
        from = span.range.end;
    }
    add(from..text.len(), None);
    parts
}

/// The part of a line that results show: at most 1,000 characters, around the position that `focus` gives.
pub fn cut(line: &str, focus: impl FnOnce() -> usize) -> Range<usize> {
    if line.len() <= LONGEST_SHOWN || line.chars().nth(LONGEST_SHOWN).is_none() {
        return 0..line.len();
    }
    around(line, 0..line.len(), focus(), (LONGEST_SHOWN / 4, LONGEST_SHOWN))
}

/// At most `limit` characters of `range`. Of those, `lead` lie before `focus`, or more if the range ends soon after it.
pub(crate) fn around(text: &str, range: Range<usize>, focus: usize, (lead, limit): (usize, usize)) -> Range<usize> {
    if range.len() <= limit {
        return range;
    }
    let back = |from: usize, characters: usize| {
        text[range.start..from].char_indices().rev().take(characters).last().map_or(from, |(at, _)| range.start + at)
    };
    let start = back(focus, lead).min(back(range.end, limit));
    start..text[start..range.end].char_indices().nth(limit).map_or(range.end, |(length, _)| start + length)
}

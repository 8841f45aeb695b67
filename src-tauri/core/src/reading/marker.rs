//! Carries the matches of raw lines over to the text that is shown for them, so that every view marks exactly what the
//! search found.

use std::cell::RefCell;
use std::collections::HashSet;
use std::ops::Range;

use super::section::Section;
use super::{Field, Spot};
use crate::query::{Part, Span};
use crate::records::{Value, ValueKind, unescaped};

/// Characters of a text that is shown only for its match.
pub(super) const SNIPPET: usize = 200;

pub(super) struct Marker<'a> {
    pub section: &'a Section<'a>,
    /// In order. A line that matches with nothing to mark has an empty one.
    spans: Vec<Span>,
    /// The terms that the item under way has shown, each with its line.
    shown: RefCell<HashSet<(usize, usize)>>,
}

impl<'a> Marker<'a> {
    /// `lines` are the numbers of the matching lines, in order.
    pub fn new(section: &'a Section, lines: impl Iterator<Item = usize>, find: impl Fn(&str) -> Vec<Span>) -> Self {
        let mut spans = Vec::new();
        for line in lines.map(|number| section.line(number)) {
            let mut found = find(&section.text[line.clone()]);
            found.extend(found.is_empty().then_some(Span { range: 0..0, term: 0 }));
            let placed = |Span { range, term }| Span { range: line.start + range.start..line.start + range.end, term };
            spans.extend(found.into_iter().map(placed));
        }
        Self { section, spans, shown: RefCell::default() }
    }

    /// The spans that reach into `range`.
    pub fn within(&self, range: &Range<usize>) -> &[Span] {
        let first = self.spans.partition_point(|span| span.range.end.max(span.range.start + 1) <= range.start);
        let end = range.end.max(range.start + 1);
        &self.spans[first..first + self.spans[first..].partition_point(|span| span.range.start < end)]
    }

    fn key(&self, span: &Span) -> (usize, usize) {
        (self.section.line_at(span.range.start), span.term)
    }

    pub fn hit(&self, range: &Range<usize>) -> Option<Spot> {
        // The range may end with an empty line, whose match lies at its LF.
        let end = range.end + usize::from(self.section.text[range.end..].starts_with('\n'));
        self.within(&(range.start..end)).first().map(|span| self.section.spot(span.range.start.max(range.start)))
    }

    pub fn begin_item(&self) {
        self.shown.borrow_mut().clear();
    }

    /// Where the first match in `range` is, among those that the item has not shown.
    pub fn unshown(&self, range: &Range<usize>) -> Option<usize> {
        let shown = self.shown.borrow();
        let span = self.within(range).iter().find(|span| !span.range.is_empty() && !shown.contains(&self.key(span)));
        span.map(|span| span.range.start.max(range.start))
    }

    fn push(&self, parts: &mut Vec<Part>, text: &str, span: Option<&Span>) {
        if text.is_empty() {
            return;
        }
        self.shown.borrow_mut().extend(span.map(|span| self.key(span)));
        let term = span.map(|span| span.term);
        match parts.last_mut() {
            Some(last) if last.term == term => last.text.push_str(text),
            _ => parts.push(Part { text: text.into(), term }),
        }
    }

    fn push_source(&self, parts: &mut Vec<Part>, range: Range<usize>) {
        let (text, mut from) = (&self.section.text, range.start);
        for span in self.within(&range) {
            let (start, end) = (span.range.start.clamp(from, range.end), span.range.end.clamp(from, range.end));
            self.push(parts, &text[from..start], None);
            self.push(parts, &text[start..end], Some(span));
            from = end;
        }
        self.push(parts, &text[from..range.end], None);
    }

    /// Adds `text`, which is what the source at `range` stands for.
    pub fn push_rendered(&self, parts: &mut Vec<Part>, text: &str, range: Range<usize>) {
        match self.section.text[range.clone()].find(text) {
            Some(at) => self.push_source(parts, range.start + at..range.start + at + text.len()),
            None => self.push(parts, text, self.within(&range).first()),
        }
    }

    pub fn source(&self, range: Range<usize>) -> Vec<Part> {
        let mut parts = Vec::new();
        self.push_source(&mut parts, range);
        parts
    }

    /// About [`SNIPPET`] characters of the source at `range`, around `focus`.
    pub fn snippet(&self, range: Range<usize>, focus: usize) -> Vec<Part> {
        let (text, reach) = (&self.section.text, 4 * SNIPPET);
        let start = text.floor_char_boundary(focus.saturating_sub(reach)).max(range.start);
        shortened(self.source(start..text.ceil_char_boundary(focus + reach + 1).clamp(start, range.end)), SNIPPET)
    }

    /// The inside of a JSON string.
    pub fn string(&self, range: Range<usize>) -> Vec<Part> {
        let (text, mut parts, mut from) = (&self.section.text, Vec::new(), range.start);
        while let Some(escape) = text[from..range.end].find('\\').map(|at| from + at) {
            self.push_source(&mut parts, from..escape);
            let length = if text[escape + 1..].starts_with('u') { 6 } else { 2 };
            from = text.ceil_char_boundary(escape + length).min(range.end);
            self.push(&mut parts, &unescaped(&text[escape..from]), self.within(&(escape..from)).first());
        }
        self.push_source(&mut parts, from..range.end);
        parts
    }

    /// A value without JSON's punctuation. Each member of a list of records, or of an object, has a line.
    pub fn value(&self, value: Value) -> Vec<Part> {
        if value.is_leaf() {
            return self.string(value.inside());
        }
        let mut parts = Vec::new();
        for child in value.children() {
            let mut separator = if child.is_leaf() && value.kind() == ValueKind::Array { " · " } else { "\n" };
            for leaf in child.leaves() {
                let between = if parts.is_empty() { "" } else { separator };
                self.push(&mut parts, between, None);
                if let Some(key) = leaf.key_range() {
                    parts.extend(self.string(key));
                    self.push(&mut parts, ": ", None);
                }
                parts.extend(self.string(leaf.inside()));
                separator = " · ";
            }
        }
        parts
    }

    pub fn field(&self, value: Value) -> Field {
        Field { name: value.key_range().map(|key| self.string(key)).unwrap_or_default(), value: self.value(value) }
    }

    /// The raw text around a match in `range` that the item has not shown, such as one in punctuation.
    pub fn raw_field(&self, range: &Range<usize>) -> Option<Field> {
        let focus = self.unshown(range)?;
        let line = self.section.line(self.section.line_at(focus));
        let value = self.snippet(line.start.max(range.start)..line.end.min(range.end), focus);
        Some(Field { name: Vec::new(), value })
    }
}

pub(super) fn unmarked(text: &str) -> Vec<Part> {
    crate::query::parts(text, &[])
}

/// At most `limit` characters around the first match, with `…` where some were left out.
pub(super) fn shortened(parts: Vec<Part>, limit: usize) -> Vec<Part> {
    let length = |part: &Part| part.text.chars().count();
    let total: usize = parts.iter().map(length).sum();
    if total <= limit {
        return parts;
    }
    let first = parts.iter().position(|part| part.term.is_some()).unwrap_or(0);
    let start = parts[..first].iter().map(length).sum::<usize>().saturating_sub(limit / 5).min(total - limit);
    let (mut kept, mut before) = (unmarked(if start > 0 { "…" } else { "" }), 0);
    for part in &parts {
        let wanted = part.text.chars().take((start + limit).saturating_sub(before)).skip(start.saturating_sub(before));
        kept.extend(Some(Part { text: wanted.collect(), term: part.term }).filter(|part| !part.text.is_empty()));
        before += length(part);
    }
    kept.extend(unmarked(if start + limit < total { "…" } else { "" }));
    kept
}

//! One term of a query in all its readings, and where several terms stand in a line.

use std::cmp::Reverse;
use std::ops::Range;

use super::pattern::{Matches, Pattern};
use super::python;
use super::spans::Span;
use super::spelling::Spelling;
use super::terms::{Mode, Terms, has_regex_sign};
use crate::formats::markdown::without_marks;
use crate::passage::Unit;
use crate::text::is_invisible;
use crate::{Cancel, Error, Result};

/// A line has the term if it matches any reading.
#[derive(Debug)]
pub(super) struct Term {
    number: usize,
    pub readings: Vec<Pattern>,
    /// In `auto`.
    pub is_also_regex: bool,
    pub regex_dropped: bool,
}

impl Term {
    /// `None` if nothing was typed.
    pub fn new(typed: &str, number: usize, terms: &Terms, unit: Unit, with_regexes: bool) -> Result<Option<Self>> {
        let visible: String = typed.chars().filter(|&one| unit == Unit::Line || !is_invisible(one)).collect();
        // A term of invisible characters alone keeps them, and so finds no passage.
        let candidates = [terms.mode.trim(&visible), terms.mode.trim(typed)];
        let Some(text) = candidates.into_iter().find(|text| !text.is_empty()) else { return Ok(None) };

        let spelling = Spelling { unit, forms: !terms.exact_forms, ignore_case: !terms.case_sensitive };
        let as_text = |text| Pattern::new(spelling.text(text), terms.whole_word, unit);
        let as_regex = |regex| Pattern::new(python::translate(regex, spelling)?, terms.whole_word, unit)?.built();
        let mut term = Self { number, readings: Vec::new(), is_also_regex: false, regex_dropped: false };
        if terms.mode == Mode::Regex {
            term.readings.push(as_regex(typed)?);
            return Ok(Some(term));
        }
        term.readings.push(as_text(text)?);
        // Passages have lost the marks of Markdown, and a pasted line still has them.
        let unmarked = (unit == Unit::Passage).then(|| without_marks(text));
        if let Some(unmarked) = unmarked.as_deref().filter(|&own| own.trim() != text.trim() && !own.trim().is_empty()) {
            term.readings.push(as_text(unmarked)?);
        }
        if terms.mode == Mode::Auto && with_regexes && has_regex_sign(text) {
            match as_regex(text) {
                Ok(reading) => {
                    term.readings.push(reading);
                    term.is_also_regex = true;
                }
                Err(error) => {
                    term.regex_dropped = matches!(error, Error::InvalidRegex { problem, .. } if problem.is_limit())
                }
            }
        }
        Ok(Some(term))
    }

    pub fn is_in(&self, line: &str, cancel: &Cancel) -> Result<bool> {
        for reading in &self.readings {
            if reading.is_in(line, cancel)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// The places of terms in a line, in order and without overlaps. The leftmost match wins, then the longest.
pub(super) struct Places<'a> {
    /// Each reading's term, and its next match once that has been looked for.
    heads: Vec<(usize, Matches<'a>, Option<Range<usize>>)>,
    from: usize,
}

impl<'a> Places<'a> {
    pub fn new(terms: impl IntoIterator<Item = &'a Term>, line: &'a str, cancel: &'a Cancel) -> Self {
        let heads =
            |term: &'a Term| term.readings.iter().map(|own| (term.number, own.matches(line, cancel), Some(0..0)));
        Self { heads: terms.into_iter().flat_map(heads).collect(), from: 0 }
    }

    /// After an error, it goes on without the reading that failed.
    pub fn next(&mut self) -> Result<Option<Span>> {
        for (_, matches, head) in &mut self.heads {
            if head.take_if(|head| head.start < self.from || head.end == 0).is_some() {
                *head = matches.next_from(self.from)?;
            }
        }
        let spans = self.heads.iter().filter_map(|(term, _, head)| Some(Span { range: head.clone()?, term: *term }));
        let first = spans.min_by_key(|span| (span.range.start, Reverse(span.range.end)));
        self.from = first.as_ref().map_or(self.from, |span| span.range.end);
        Ok(first)
    }

    /// A line that matched is still shown when marking the rest of it is too much.
    pub fn next_to_mark(&mut self) -> Result<Option<Span>> {
        loop {
            match self.next() {
                Err(Error::BacktrackLimit) => {}
                next => return next,
            }
        }
    }
}

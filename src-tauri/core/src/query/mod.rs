//! From what was typed to a matcher of lines: modes, words, forms and conditions.

mod backtracking;
mod likeness;
mod marked;
mod outline;
mod pattern;
mod probe;
mod run;
mod scanner;
mod syntax;
mod terms;
mod words;

use std::ops::Range;

use regex_automata::{Input, meta};
use regex_syntax::hir::{ClassUnicode, Hir};

pub use likeness::Likeness;
pub use marked::{Part, Span, cut, parts};
use outline::Outline;
use pattern::Pattern;
use scanner::Scanner;
pub(crate) use terms::has_regex_sign;
pub use terms::{Mode, Terms};

use crate::text::grams::Needs;
use crate::text::line_around;
use crate::{Cancel, Error, Result};

const LONGEST_QUERY: usize = 10_000;

/// Terms that have been checked and compiled.
#[derive(Debug)]
pub struct Query {
    /// The query itself, then `any_of`.
    any: Vec<Term>,
    all: Vec<Term>,
    none: Vec<Term>,
    lead: Lead,
    /// Every line that the lead is sure of matches the whole query.
    lead_decides: bool,
    needs: Needs,
    character: Option<ClassUnicode>,
    regex_dropped: bool,
}

/// The readings of one term. A line has the term if it matches any.
#[derive(Debug)]
struct Term {
    number: usize,
    readings: Vec<Pattern>,
}

/// Finds the lines that may match, and misses none that do.
#[derive(Debug)]
enum Lead {
    Scanner(Scanner),
    Regex(meta::Regex),
}

impl Term {
    fn is_in(&self, line: &str) -> Result<bool> {
        for reading in &self.readings {
            if reading.is_in(line)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn needs(&self) -> Needs {
        Needs::Any(self.readings.iter().map(Pattern::needs).collect())
    }
}

impl Query {
    pub fn new(terms: &Terms) -> Result<Self> {
        Self::compile(terms, true)
    }

    /// In `auto`, the text readings alone, for when a regex reading has hit a limit.
    pub(crate) fn without_regexes(terms: &Terms) -> Result<Self> {
        Ok(Self { regex_dropped: true, ..Self::compile(terms, false)? })
    }

    fn compile(terms: &Terms, with_regexes: bool) -> Result<Self> {
        let lists = [std::slice::from_ref(&terms.query), &terms.any_of, &terms.all_of, &terms.none_of];
        if lists.iter().copied().flatten().map(|term| term.chars().count()).sum::<usize>() > LONGEST_QUERY {
            return Err(Error::QueryTooLong { limit: LONGEST_QUERY });
        }
        if terms.mode.trim(&terms.query).is_empty() {
            return Err(Error::EmptyQuery);
        }
        let (mut numbers, mut regex_dropped) = (0.., false);
        let [mut any, mut others, mut all, mut none] = [const { Vec::new() }; 4];
        for (list, compiled) in lists.into_iter().zip([&mut any, &mut others, &mut all, &mut none]) {
            for (text, number) in list.iter().map(|text| terms.mode.trim(text)).zip(&mut numbers) {
                let mut readings = match terms.mode {
                    _ if text.is_empty() => continue,
                    Mode::Regex => vec![Pattern::regex(text, terms)?],
                    Mode::Auto | Mode::Text => vec![Pattern::text(text, terms)?],
                };
                if terms.mode == Mode::Auto && with_regexes && has_regex_sign(text) {
                    match Pattern::regex(text, terms) {
                        Ok(reading) => readings.push(reading),
                        Err(refusal) => regex_dropped |= refusal.is_limit,
                    }
                }
                compiled.push(Term { number, readings });
            }
        }
        any.append(&mut others);

        let leads: Vec<&Pattern> = any.iter().flat_map(|term| &term.readings).collect();
        let lead = match (Scanner::new(leads.iter().map(|lead| Outline::of(lead.gate().0)).collect()), &leads[..]) {
            (Some(scanner), _) => Lead::Scanner(scanner),
            (None, [only]) => Lead::Regex(only.gate().1.clone()),
            (None, _) => Lead::Regex(pattern::compile(&Hir::alternation(
                leads.iter().map(|lead| lead.gate().0.clone()).collect(),
            ))?),
        };
        let lead_decides = all.is_empty() && none.is_empty() && leads.iter().all(|lead| lead.gate_decides());
        let character = match (lead_decides, &leads[..]) {
            (true, [only]) => Outline::of(only.gate().0).into_character(),
            _ => None,
        };
        let needs = all.iter().map(Term::needs).chain([Needs::Any(any.iter().map(Term::needs).collect())]).collect();
        Ok(Self { any, all, none, lead, lead_decides, needs: Needs::All(needs), character, regex_dropped })
    }

    pub(crate) fn needs(&self) -> &Needs {
        &self.needs
    }

    /// If a line matches just when it has one of these characters.
    pub(crate) fn character(&self) -> Option<&ClassUnicode> {
        self.character.as_ref()
    }

    /// Whether `auto` has also read a term as a regex.
    pub fn has_second_reading(&self) -> bool {
        self.any.iter().chain(&self.all).chain(&self.none).any(|term| term.readings.len() > 1)
    }

    pub fn regex_dropped(&self) -> bool {
        self.regex_dropped
    }

    pub fn is_match(&self, line: &str) -> Result<bool> {
        let some_gives = |terms: &[Term], wanted: bool| -> Result<bool> {
            terms.iter().try_fold(false, |found, term| Ok(found || term.is_in(line)? == wanted))
        };
        Ok(some_gives(&self.any, true)? && !some_gives(&self.all, false)? && !some_gives(&self.none, true)?)
    }

    /// How many of the lines of `text` match.
    pub(crate) fn count(&self, text: &str, cancel: &Cancel) -> Result<u64> {
        let mut listed = 0;
        let unlisted = self.search(text, false, cancel, |_| {
            listed += 1;
            Ok(())
        })?;
        Ok(unlisted + listed)
    }

    /// Gives the place of each matching line of `text`, in order.
    pub(crate) fn each_line(
        &self,
        text: &str,
        cancel: &Cancel,
        found: impl FnMut(Range<usize>) -> Result<()>,
    ) -> Result<()> {
        self.search(text, true, cancel, found).map(drop)
    }

    /// Unless `list_all` is set, lines that need no second look are only counted, and their number is returned.
    fn search(
        &self,
        text: &str,
        list_all: bool,
        cancel: &Cancel,
        mut found: impl FnMut(Range<usize>) -> Result<()>,
    ) -> Result<u64> {
        let mut consider = |line: Range<usize>, sure: bool| {
            let sure = sure && self.lead_decides;
            if sure || cancel.check().and_then(|()| self.is_match(&text[line.clone()]))? { found(line) } else { Ok(()) }
        };
        match &self.lead {
            Lead::Scanner(scanner) => {
                let scan = scanner.scan(text, list_all || !self.lead_decides);
                scan.lines.iter().try_for_each(|line| consider(line_around(text, line.end), line.sure))?;
                Ok(scan.unlisted)
            }
            Lead::Regex(regex) => {
                // What follows the last LF is no line, though `^$` matches there.
                let end = text.strip_suffix('\n').unwrap_or(text).len();
                let mut from = 0;
                while from < text.len() {
                    let Some(hit) = regex.search_half(&Input::new(text).range(from..end).earliest(true)) else { break };
                    let line = line_around(text, hit.offset());
                    from = line.end + 1;
                    consider(line, true)?;
                }
                Ok(0)
            }
        }
    }

    /// Where the wanted terms are in a line, in order and without overlaps.
    pub fn spans(&self, line: &str) -> Vec<Span> {
        spans(self.any.iter().chain(&self.all), line).collect()
    }

    /// Where the query and the `any_of` terms are in a line. Each is one mention.
    pub fn mentions(&self, line: &str) -> impl Iterator<Item = Range<usize>> {
        spans(self.any.iter(), line).map(|span| span.range)
    }

    /// How many [`Self::mentions`] a line has. Unlike marking, it fails at the backtracking limit.
    pub fn count_mentions(&self, line: &str) -> Result<u64> {
        let (mut readings, mut count) = (0, 0);
        for reading in self.any.iter().flat_map(|term| &term.readings) {
            let mut from = 0;
            while let Some(span) = next_span(reading, line, from)? {
                (from, count) = (span.end, count + 1);
            }
            readings += usize::from(from > 0);
        }
        // The mentions of several readings may overlap.
        Ok(if readings > 1 { self.mentions(line).count() as u64 } else { count })
    }

    /// The line with its terms marked, if it matches. So a reader marks just the lines that the search counts.
    pub fn mark(&self, line: &str) -> Vec<Part> {
        parts(line, &if self.is_match(line) == Ok(true) { self.spans(line) } else { Vec::new() })
    }
}

/// Empty matches mark nothing.
fn next_span(reading: &Pattern, line: &str, mut from: usize) -> Result<Option<Range<usize>>> {
    while let Some(range) = reading.find(line, from)? {
        if !range.is_empty() {
            return Ok(Some(range));
        }
        let Some(next) = line[range.end..].chars().next() else { break };
        from = range.end + next.len_utf8();
    }
    Ok(None)
}

/// The leftmost match wins, then the longest.
fn spans<'a>(terms: impl Iterator<Item = &'a Term>, line: &str) -> impl Iterator<Item = Span> {
    let next = move |reading: &Pattern, from: usize| next_span(reading, line, from).ok().flatten();
    let readings = terms.flat_map(|term| term.readings.iter().map(|reading| (term.number, reading)));
    let mut heads: Vec<_> = readings.filter_map(|(term, reading)| Some((term, reading, next(reading, 0)?))).collect();
    let mut from = 0;
    std::iter::from_fn(move || {
        heads.retain_mut(|(_, reading, range)| {
            range.start >= from || next(reading, from).map(|new| *range = new).is_some()
        });
        let (term, _, range) = heads.iter().min_by_key(|(_, _, range)| (range.start, std::cmp::Reverse(range.end)))?;
        from = range.end;
        Some(Span { range: range.clone(), term: *term })
    })
}

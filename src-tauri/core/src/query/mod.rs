//! From what was typed to a matcher of lines: modes, words, forms and conditions.

mod backtracking;
mod letters;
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

use letters::Letters;
pub use likeness::Likeness;
pub use marked::{Part, Span, cut, parts};
use outline::Outline;
use pattern::Pattern;
use scanner::{Hit, Scanner, Wanted};
pub(crate) use terms::has_regex_sign;
pub use terms::{Mode, Terms};

use crate::passage::Unit;
use crate::text::grams::Needs;
use crate::text::{count_lines, line_around, lines};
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
    letters: Letters,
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
    EveryLine,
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

    fn letters(&self) -> Letters {
        Letters::Any(self.readings.iter().map(Pattern::letters).collect())
    }
}

impl Query {
    pub fn new(terms: &Terms, unit: Unit) -> Result<Self> {
        Self::compile(terms, unit, true)
    }

    /// In `auto`, the text readings alone, for when a regex reading has hit a limit.
    pub(crate) fn without_regexes(terms: &Terms, unit: Unit) -> Result<Self> {
        Ok(Self { regex_dropped: true, ..Self::compile(terms, unit, false)? })
    }

    fn compile(terms: &Terms, _unit: Unit, with_regexes: bool) -> Result<Self> {
        let lists = [std::slice::from_ref(&terms.query), &terms.any_of, &terms.all_of, &terms.none_of];
        if lists.iter().copied().flatten().map(|term| term.chars().count()).sum::<usize>() > LONGEST_QUERY {
            return Err(Error::QueryTooLong { limit: LONGEST_QUERY });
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

        let leading = if any.is_empty() { &all[..all.len().min(1)] } else { &any[..] };
        let leads: Vec<&Pattern> = leading.iter().flat_map(|term| &term.readings).collect();
        let lead = match (Scanner::new(leads.iter().map(|lead| Outline::of(lead.gate().0)).collect()), &leads[..]) {
            (_, []) => Lead::EveryLine,
            (Some(scanner), _) => Lead::Scanner(scanner),
            (None, [only]) => Lead::Regex(only.gate().1.clone()),
            (None, _) => Lead::Regex(pattern::compile(&Hir::alternation(
                leads.iter().map(|lead| lead.gate().0.clone()).collect(),
            ))?),
        };
        let lead_decides =
            any.len() + all.len() + none.len() == leading.len() && leads.iter().all(|lead| lead.gate_decides());
        let character = match (lead_decides, &leads[..]) {
            (true, [only]) => Outline::of(only.gate().0).into_character(),
            _ => None,
        };
        let some = (!any.is_empty()).then(|| Needs::Any(any.iter().map(Term::needs).collect()));
        let needs = Needs::All(all.iter().map(Term::needs).chain(some).collect());
        let some = (!any.is_empty()).then(|| Letters::Any(any.iter().map(Term::letters).collect()));
        let letters = Letters::All(some.into_iter().chain(all.iter().map(Term::letters)).collect());
        Ok(Self { any, all, none, lead, lead_decides, needs, letters, character, regex_dropped })
    }

    /// Whether it has no term at all, so that every line matches.
    pub fn is_empty(&self) -> bool {
        self.any.is_empty() && self.all.is_empty() && self.none.is_empty()
    }

    /// False only if `source` lacks a letter, digit or Han character that every match has, in all its cases and forms.
    pub fn may_be_made_from(&self, source: &str) -> bool {
        self.letters.are_in(source)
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

    pub fn is_match(&self, line: &str, cancel: &Cancel) -> Result<bool> {
        cancel.check()?;
        let some_gives = |terms: &[Term], wanted: bool| -> Result<bool> {
            terms.iter().try_fold(false, |found, term| Ok(found || term.is_in(line)? == wanted))
        };
        Ok((self.any.is_empty() || some_gives(&self.any, true)?)
            && !some_gives(&self.all, false)?
            && !some_gives(&self.none, true)?)
    }

    /// How many of the lines of `text` match.
    pub fn count(&self, text: &str, cancel: &Cancel) -> Result<u64> {
        if self.is_empty() {
            return Ok(count_lines(text) as u64);
        }
        let mut listed = 0;
        let wanted = if self.lead_decides { Wanted::Count } else { Wanted::Lines };
        let unlisted = self.search(text, wanted, cancel, |_| {
            listed += 1;
            Ok(())
        })?;
        Ok(unlisted + listed)
    }

    /// Gives the place of each matching line of `text`, in order.
    pub fn each_line(
        &self,
        text: &str,
        cancel: &Cancel,
        mut found: impl FnMut(Range<usize>) -> Result<()>,
    ) -> Result<()> {
        self.each_line_end(text, cancel, |end| found(line_ending_at(text, end)))
    }

    /// Gives the position of each matching line's LF, or of the text's end.
    pub fn each_line_end(&self, text: &str, cancel: &Cancel, mut found: impl FnMut(usize) -> Result<()>) -> Result<()> {
        self.search(text, Wanted::Lines, cancel, |hit| found(hit.end)).map(drop)
    }

    /// Gives the place of each matching line, and how many mentions it has.
    pub fn each_line_with_mentions(
        &self,
        text: &str,
        cancel: &Cancel,
        mut found: impl FnMut(Range<usize>, u64) -> Result<()>,
    ) -> Result<()> {
        self.each_line_end_with_mentions(text, cancel, |end, mentions| found(line_ending_at(text, end), mentions))
    }

    /// Gives the end of each matching line, and how many mentions it has.
    pub fn each_line_end_with_mentions(
        &self,
        text: &str,
        cancel: &Cancel,
        mut found: impl FnMut(usize, u64) -> Result<()>,
    ) -> Result<()> {
        let counted = self.search(text, Wanted::Mentions, cancel, |hit| match hit.mentions {
            Some(mentions) if self.lead_decides && !self.any.is_empty() => found(hit.end, mentions),
            _ if self.any.is_empty() => found(hit.end, 1),
            _ => found(hit.end, self.count_mentions(&text[line_ending_at(text, hit.end)], cancel)?),
        });
        counted.map(drop)
    }

    /// Returns the number of matching lines that were only counted, and not given to `found`.
    fn search(
        &self,
        text: &str,
        wanted: Wanted,
        cancel: &Cancel,
        mut found: impl FnMut(Hit) -> Result<()>,
    ) -> Result<u64> {
        let mut consider = |hit: Hit| {
            let sure = hit.sure && self.lead_decides;
            if sure || self.is_match(&text[line_ending_at(text, hit.end)], cancel)? { found(hit) } else { Ok(()) }
        };
        let line = |end: usize| Hit { end, sure: true, mentions: None };
        match &self.lead {
            Lead::Scanner(scanner) => return scanner.scan(text, wanted, cancel, consider),
            Lead::EveryLine => lines(text).try_for_each(|place| consider(line(place.end)))?,
            Lead::Regex(regex) => {
                // What follows the last LF is no line, though `^$` matches there.
                let end = text.strip_suffix('\n').unwrap_or(text).len();
                let mut from = 0;
                while from < text.len() {
                    let Some(hit) = regex.search_half(&Input::new(text).range(from..end).earliest(true)) else { break };
                    let end = line_around(text, hit.offset()).end;
                    from = end + 1;
                    consider(line(end))?;
                }
            }
        }
        Ok(0)
    }

    /// Where the wanted terms are in a line, in order and without overlaps.
    pub fn spans(&self, line: &str, cancel: &Cancel) -> Result<Vec<Span>> {
        spans(self.any.iter().chain(&self.all), line).map(|span| cancel.check().map(|()| span)).collect()
    }

    /// Where the query and the `any_of` terms are in a line. Each is one mention.
    pub fn mentions(&self, line: &str) -> impl Iterator<Item = Range<usize>> {
        spans(self.any.iter(), line).map(|span| span.range)
    }

    pub fn first_mention(&self, line: &str, cancel: &Cancel) -> Result<Option<Range<usize>>> {
        cancel.check().map(|()| self.mentions(line).next())
    }

    /// How many mentions a matching line has. Unlike marking, it fails at the backtracking limit.
    pub fn count_mentions(&self, line: &str, cancel: &Cancel) -> Result<u64> {
        let (mut readings, mut count) = (0, u64::from(self.any.is_empty()));
        for reading in self.any.iter().flat_map(|term| &term.readings) {
            let mut from = 0;
            while let Some(span) = next_span(reading, line, from)? {
                cancel.check()?;
                (from, count) = (span.end, count + 1);
            }
            readings += usize::from(from > 0);
        }
        // The mentions of several readings may overlap.
        Ok(if readings > 1 { self.mentions(line).count() as u64 } else { count })
    }

    /// The line with its terms marked, if it matches. So a reader marks just the lines that the search counts.
    pub fn mark(&self, line: &str, cancel: &Cancel) -> Result<Vec<Part>> {
        Ok(parts(line, &if self.is_match(line, cancel)? { self.spans(line, cancel)? } else { Vec::new() }))
    }
}

fn line_ending_at(text: &str, end: usize) -> Range<usize> {
    memchr::memrchr(b'\n', &text.as_bytes()[..end]).map_or(0, |before| before + 1)..end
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

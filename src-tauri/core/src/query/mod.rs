//! From what was typed to a matcher of lines: modes, words, forms and conditions. A passage is searched as one line.
//!
//! Each reading of a term becomes a tree (`spelling`, `python`, `expr`) and then a `pattern`, which an `automaton` or
//! the `machine` runs. Its `outline` says what the index and the `scanner` can look for first.

mod automaton;
mod cursor;
mod edges;
mod expr;
mod letters;
mod machine;
mod needle;
mod outline;
mod pattern;
mod prefilter;
mod program;
mod python;
mod scanner;
mod spans;
mod spelling;
mod term;
mod terms;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use memchr::{memchr, memrchr};
use regex_syntax::hir::{ClassUnicode, Hir};

use automaton::{Automaton, BYTES_BETWEEN_CHECKS};
use letters::Letters;
use outline::Outline;
use pattern::Pattern;
use scanner::{Hit, Scanner, Wanted};
pub(crate) use spans::around;
pub use spans::{Part, Span, cut, parts};
use term::{Places, Term};
pub(crate) use terms::has_regex_sign;
pub use terms::{Mode, Terms};

use crate::passage::Unit;
use crate::text::grams::Needs;
use crate::text::{count_lines, lines};
use crate::{Cancel, Error, Result};

const LONGEST_QUERY: usize = 10_000;
/// More than a reader draws of one line.
const MOST_SPANS: usize = 20_000;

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
    outline: Outline,
    /// Only segments ask for these two, which need the table of folds, and only loose files for the letters.
    needs: OnceLock<Needs>,
    characters: OnceLock<Option<Vec<ClassUnicode>>>,
    letters: OnceLock<Letters>,
    without_regexes: bool,
}

/// Finds the lines that may match, and misses none that do.
#[derive(Debug)]
enum Lead {
    Scanner(Box<Scanner>),
    Automaton(Arc<Automaton>),
    EveryLine,
}

impl Lead {
    fn new(readings: &[&Pattern]) -> Result<Self> {
        let gates = || readings.iter().map(|reading| &reading.gate().hir);
        let automaton = match (Scanner::new(gates()), readings) {
            (_, []) => return Ok(Self::EveryLine),
            (Some(scanner), _) => return Ok(Self::Scanner(scanner.into())),
            (None, [only]) => only.gate().clone(),
            (None, _) => Arc::new(Automaton::new(Hir::alternation(gates().cloned().collect()))),
        };
        automaton.built()?;
        Ok(Self::Automaton(automaton))
    }
}

impl Query {
    pub fn new(terms: &Terms, unit: Unit) -> Result<Self> {
        Self::compile(terms, unit, false)
    }

    /// In `auto`, the text readings alone, for when a regex reading has hit a limit.
    pub(crate) fn without_regexes(terms: &Terms, unit: Unit) -> Result<Self> {
        Self::compile(terms, unit, true)
    }

    fn compile(terms: &Terms, unit: Unit, without_regexes: bool) -> Result<Self> {
        let lists = [std::slice::from_ref(&terms.query), &terms.any_of, &terms.all_of, &terms.none_of];
        if lists.iter().copied().flatten().map(|term| term.chars().count()).sum::<usize>() > LONGEST_QUERY {
            return Err(Error::QueryTooLong { limit: LONGEST_QUERY });
        }
        let mut numbers = 0..;
        let [mut any, mut others, mut all, mut none] = [const { Vec::new() }; 4];
        for (list, compiled) in lists.into_iter().zip([&mut any, &mut others, &mut all, &mut none]) {
            for (typed, number) in list.iter().zip(&mut numbers) {
                compiled.extend(Term::new(typed, number, terms, unit, !without_regexes)?);
            }
        }
        any.append(&mut others);

        let leading = if any.is_empty() { &all[..all.len().min(1)] } else { &any[..] };
        let leads: Vec<&Pattern> = leading.iter().flat_map(|term| &term.readings).collect();
        let lead = Lead::new(&leads)?;
        let lead_decides =
            any.len() + all.len() + none.len() == leading.len() && leads.iter().all(|lead| lead.gate_decides());
        let required = (!any.is_empty()).then_some(&any[..]).into_iter().chain(all.chunks(1));
        let outlines = |terms: &[Term]| terms.iter().flat_map(|term| &term.readings).map(Pattern::outline).collect();
        let outline = Outline { choices: required.map(outlines).collect(), ..Outline::default() };
        let (needs, characters, letters) = Default::default();
        Ok(Self { any, all, none, lead, lead_decides, outline, needs, characters, letters, without_regexes })
    }

    fn terms(&self) -> impl Iterator<Item = &Term> {
        self.any.iter().chain(&self.all).chain(&self.none)
    }

    /// Whether it has no term at all, so that every line matches.
    pub fn is_empty(&self) -> bool {
        self.terms().next().is_none()
    }

    /// False only if `source` lacks a letter, digit or Han character that every match has, in all its cases and forms.
    pub fn may_be_made_from(&self, source: &str) -> bool {
        self.letters.get_or_init(|| Letters::of(&self.outline)).are_in(source)
    }

    pub(crate) fn needs(&self) -> &Needs {
        self.needs.get_or_init(|| self.outline.needs())
    }

    /// If a line matches just when it has one of each of these classes side by side, and each such place is a mention.
    pub(crate) fn characters(&self) -> Option<&[ClassUnicode]> {
        let work_out = || match &self.any[..] {
            [term] if self.lead_decides && term.readings.len() == 1 => {
                Outline::of(&term.readings[0].gate().hir).into_characters()
            }
            _ => None,
        };
        self.characters.get_or_init(work_out).as_deref()
    }

    /// Whether `auto` has also read a term as a regex.
    pub fn has_second_reading(&self) -> bool {
        self.terms().any(|term| term.is_also_regex)
    }

    pub fn regex_dropped(&self) -> bool {
        self.without_regexes || self.terms().any(|term| term.regex_dropped)
    }

    pub fn is_match(&self, line: &str, cancel: &Cancel) -> Result<bool> {
        cancel.check()?;
        let some_gives = |terms: &[Term], wanted: bool| -> Result<bool> {
            terms.iter().try_fold(false, |found, term| Ok(found || term.is_in(line, cancel)? == wanted))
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
        let unlisted = self.search(text, wanted, cancel, &mut |_| {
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
        self.search(text, Wanted::Lines, cancel, &mut |hit| found(hit.end)).map(drop)
    }

    /// Gives the end of each matching line, and how many mentions it has.
    pub fn each_line_end_with_mentions(
        &self,
        text: &str,
        cancel: &Cancel,
        mut found: impl FnMut(usize, u64) -> Result<()>,
    ) -> Result<()> {
        let counted = self.search(text, Wanted::Mentions, cancel, &mut |hit| match hit.mentions {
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
        found: &mut dyn FnMut(Hit) -> Result<()>,
    ) -> Result<u64> {
        let mut consider = |hit: Hit| {
            let sure = hit.sure && self.lead_decides;
            if sure || self.is_match(&text[line_ending_at(text, hit.end)], cancel)? { found(hit) } else { Ok(()) }
        };
        let line = |end: usize| Hit { end, sure: true, mentions: None };
        match &self.lead {
            Lead::Scanner(scanner) => return scanner.scan(text, wanted, cancel, consider),
            Lead::EveryLine => lines(text).try_for_each(|place| consider(line(place.end)))?,
            Lead::Automaton(automaton) => {
                // What follows the last LF is no line, though `^$` matches there.
                let (ended, mut from) = (text.strip_suffix('\n').unwrap_or(text), 0);
                while from < text.len() {
                    let Some(at) = automaton.first_line(ended, from, cancel)? else { break };
                    let end = memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |rest| at + rest);
                    if from / BYTES_BETWEEN_CHECKS < end / BYTES_BETWEEN_CHECKS {
                        cancel.check()?;
                    }
                    from = end + 1;
                    consider(line(end))?;
                }
            }
        }
        Ok(0)
    }

    /// Where the wanted terms are in a line, in order and without overlaps: the first 20,000 places.
    pub fn spans(&self, line: &str, cancel: &Cancel) -> Result<Vec<Span>> {
        let mut places = Places::new(self.any.iter().chain(&self.all), line, cancel);
        std::iter::from_fn(|| places.next_to_mark().transpose()).take(MOST_SPANS).collect()
    }

    /// A mention is one place of the query or of an `any_of` term.
    pub fn first_mention(&self, line: &str, cancel: &Cancel) -> Result<Option<Range<usize>>> {
        Ok(Places::new(&self.any, line, cancel).next_to_mark()?.map(|span| span.range))
    }

    /// How many mentions a matching line has. Unlike marking, it fails at the backtracking limit.
    pub fn count_mentions(&self, line: &str, cancel: &Cancel) -> Result<u64> {
        let (mut places, mut count) = (Places::new(&self.any, line, cancel), u64::from(self.any.is_empty()));
        while places.next()?.is_some() {
            count += 1;
        }
        Ok(count)
    }

    /// The line with its terms marked, if it matches. So a reader marks just the lines that the search counts.
    pub fn mark(&self, line: &str, cancel: &Cancel) -> Result<Vec<Part>> {
        Ok(parts(line, &if self.is_match(line, cancel)? { self.spans(line, cancel)? } else { Vec::new() }))
    }
}

fn line_ending_at(text: &str, end: usize) -> Range<usize> {
    memrchr(b'\n', &text.as_bytes()[..end]).map_or(0, |before| before + 1)..end
}

//! One reading of one term, compiled.

use std::ops::Range;

use regex_automata::nfa::thompson::WhichCaptures;
use regex_automata::{Input, meta};
use regex_syntax::hir::Hir;

use super::letters::Letters;
use super::outline::Outline;
use super::words::WordMatcher;
use super::{Terms, backtracking, syntax};
use crate::text::grams::Needs;
use crate::{Error, Result};

/// Room for a query of the greatest length, with all its forms.
pub(super) const SIZE_LIMIT: usize = 20 << 20;
/// The most that a thread's lazy automaton may grow to. In less, a long list of words falls back to a far slower engine.
const AUTOMATON_BYTES: usize = 64 << 20;

/// Why a regex did not compile.
#[derive(Debug)]
pub(super) struct Refusal {
    pub detail: String,
    /// It is a regex, but too large a one.
    pub is_limit: bool,
}

impl Refusal {
    pub fn limit(detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), is_limit: true }
    }

    pub fn syntax(detail: impl ToString) -> Self {
        Self { detail: detail.to_string(), is_limit: false }
    }
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::InvalidRegex { detail: refusal.detail }
    }
}

#[derive(Debug)]
pub(super) struct Pattern {
    /// Plain regexes that every matching line matches too. The first also matches wherever the pattern does.
    gates: Vec<(Hir, meta::Regex)>,
    check: Check,
}

/// What decides, on a line that passed the gates.
#[derive(Debug)]
enum Check {
    None,
    Words(Box<WordMatcher>),
    Backtracking(fancy_regex::Regex),
}

pub(super) fn compile(hir: &Hir) -> Result<meta::Regex, Refusal> {
    // A query is compiled at each keystroke, so engines that take long to build are left out.
    let config = meta::Config::new()
        .nfa_size_limit(Some(SIZE_LIMIT))
        .which_captures(WhichCaptures::Implicit)
        .hybrid_cache_capacity(AUTOMATON_BYTES)
        .onepass(false)
        .dfa(false);
    meta::Builder::new().configure(config).build_from_hir(hir).map_err(|error| match error.size_limit() {
        Some(limit) => Refusal::limit(format!("编译后超过了 {} MiB 的上限", limit >> 20)),
        None => Refusal::limit(error),
    })
}

impl Pattern {
    pub fn text(text: &str, terms: &Terms) -> Result<Self, Refusal> {
        Self::plain(syntax::parse(&regex_syntax::escape(text), terms)?, terms)
    }

    pub fn regex(regex: &str, terms: &Terms) -> Result<Self, Refusal> {
        match syntax::parse(regex, terms) {
            Ok(hir) if !backtracking::is_possessive(regex) => Self::plain(hir, terms),
            Err(refusal) if refusal.is_limit => Err(refusal),
            _ => {
                let (regex, gates) = backtracking::compile(regex, terms)?;
                Self::new(&gates, Check::Backtracking(regex))
            }
        }
    }

    fn plain(hir: Hir, terms: &Terms) -> Result<Self, Refusal> {
        let check = WordMatcher::new(&hir, terms.whole_word)?.map_or(Check::None, |words| Check::Words(words.into()));
        Self::new(&[hir], check)
    }

    fn new(gates: &[Hir], check: Check) -> Result<Self, Refusal> {
        let gates = gates.iter().map(syntax::without_word_edges).map(|hir| compile(&hir).map(|regex| (hir, regex)));
        Ok(Self { gates: gates.collect::<Result<_, _>>()?, check })
    }

    /// The gate that is likely to let the fewest lines through.
    pub fn gate(&self) -> (&Hir, &meta::Regex) {
        let longest = self.gates.iter().max_by_key(|(hir, _)| hir.properties().minimum_len());
        longest.map(|(hir, regex)| (hir, regex)).expect("a pattern has a gate")
    }

    pub fn gate_decides(&self) -> bool {
        matches!(self.check, Check::None)
    }

    pub fn needs(&self) -> Needs {
        Needs::All(self.gates.iter().map(|(hir, _)| Outline::of(hir).needs()).collect())
    }

    pub fn letters(&self) -> Letters {
        Letters::All(self.gates.iter().map(|(hir, _)| Letters::of(&Outline::of(hir))).collect())
    }

    pub fn is_in(&self, line: &str) -> Result<bool> {
        let passes = self.gates.iter().all(|(_, gate)| gate.is_match(line));
        Ok(passes && (self.gate_decides() || self.find(line, 0)?.is_some()))
    }

    /// The first match that begins at or after `from`.
    pub fn find(&self, line: &str, from: usize) -> Result<Option<Range<usize>>> {
        let gate = |from: usize| self.gates[0].1.search(&Input::new(line).range(from..)).map(|hit| hit.range());
        match &self.check {
            Check::None => Ok(gate(from)),
            Check::Words(words) => Ok(words.find(line, from, gate)),
            Check::Backtracking(regex) => {
                // Each start that it tries counts against its limit, so it begins where the gate does.
                let Some(first) = gate(from) else { return Ok(None) };
                Ok(regex.find_from_pos(line, first.start).map_err(|_| Error::BacktrackLimit)?.map(|hit| hit.range()))
            }
        }
    }
}

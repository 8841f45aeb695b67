//! A plain regex, run by `regex-automata` in stretches short enough to be cancelled between.

use std::ops::Range;
use std::sync::OnceLock;

use memchr::{memchr, memrchr};
use regex_automata::hybrid::dfa::{Cache, DFA};
use regex_automata::nfa::thompson::{self, WhichCaptures};
use regex_automata::util::pool::Pool;
use regex_automata::{Anchored, Input, MatchKind, meta};
use regex_syntax::hir::Hir;

use crate::{Cancel, Error, RegexProblem, Result};

/// Room for a query of the greatest length, with all its forms.
const SIZE_LIMIT: usize = 20 << 20;
/// The most that a thread's lazy automaton may grow to. In less, a long list of words falls back to a far slower engine.
const CACHE_BYTES: usize = 64 << 20;
/// The most that the library searches in one call.
const STRETCH: usize = 128 << 10;
pub(super) const BYTES_BETWEEN_CHECKS: usize = 4096;

#[derive(Debug)]
pub(super) struct Automaton {
    pub hir: Hir,
    /// Built when it is first needed, which for most words is never, since the scanner settles their lines.
    regex: OnceLock<Result<meta::Regex>>,
    /// Forward and backward, for matches that may be longer than a stretch.
    steppers: OnceLock<Result<Box<[Stepper; 2]>>>,
}

#[derive(Debug)]
struct Stepper {
    dfa: DFA,
    caches: Pool<Option<Cache>>,
    backward: bool,
}

pub(super) fn too_large<E>(_: E) -> Error {
    Error::InvalidRegex { problem: RegexProblem::TooLarge, near: String::new() }
}

impl Automaton {
    pub fn new(hir: Hir) -> Self {
        Self { hir, regex: OnceLock::new(), steppers: OnceLock::new() }
    }

    pub fn built(&self) -> Result<&meta::Regex> {
        let build = || {
            // A query is compiled at each keystroke, so engines that take long to build are left out.
            let config = meta::Config::new()
                .nfa_size_limit(Some(SIZE_LIMIT))
                .which_captures(WhichCaptures::Implicit)
                .hybrid_cache_capacity(CACHE_BYTES)
                .onepass(false)
                .dfa(false);
            meta::Builder::new().configure(config).build_from_hir(&self.hir).map_err(too_large)
        };
        self.regex.get_or_init(build).as_ref().map_err(Error::clone)
    }

    /// A position in, or at the end of, the first line from `from` that matches.
    pub fn first_line(&self, text: &str, mut from: usize, cancel: &Cancel) -> Result<Option<usize>> {
        let bytes = text.as_bytes();
        loop {
            let end = match bytes.get(from..from + STRETCH).map(|stretch| memrchr(b'\n', stretch)) {
                None => text.len(),
                Some(Some(last)) => from + last,
                Some(None) => memchr(b'\n', &bytes[from..]).map_or(text.len(), |end| from + end),
            };
            let hit = match end - from > STRETCH {
                true => self.find(&text[from..end], 0, cancel)?.map(|_| end),
                false => {
                    let input = Input::new(text).range(from..end).earliest(true);
                    self.built()?.search_half(&input).map(|hit| hit.offset())
                }
            };
            if hit.is_some() || end == text.len() {
                return Ok(hit);
            }
            cancel.check()?;
            from = end + 1;
        }
    }

    /// The first match in a line that begins at or after `from`.
    pub fn find(&self, line: &str, mut from: usize, cancel: &Cancel) -> Result<Option<Range<usize>>> {
        let regex = self.built()?;
        let search = |within: Range<usize>| regex.search(&Input::new(line).range(within)).map(|hit| hit.range());
        while line.len() - from > STRETCH {
            let Some(longest) = self.hir.properties().maximum_len().filter(|&longest| longest < STRETCH / 2) else {
                return self.find_by_steps(line, from, cancel);
            };
            // A match that begins later might be cut short.
            let settled = line.floor_char_boundary(from + STRETCH - longest);
            if let Some(hit) = search(from..from + STRETCH).filter(|hit| hit.start < settled) {
                return Ok(Some(hit));
            }
            cancel.check()?;
            from = settled;
        }
        Ok(search(from..line.len()))
    }

    fn find_by_steps(&self, line: &str, from: usize, cancel: &Cancel) -> Result<Option<Range<usize>>> {
        let build = || Ok(Box::new([Stepper::new(&self.hir, false)?, Stepper::new(&self.hir, true)?]));
        let [forward, backward] = &**self.steppers.get_or_init(build).as_ref().map_err(Error::clone)?;
        let Some(end) = forward.last_match(&Input::new(line).range(from..), cancel)? else { return Ok(None) };
        let start = backward.last_match(&Input::new(line).range(from..end).anchored(Anchored::Yes), cancel)?;
        Ok(start.map(|start| start..end))
    }
}

impl Stepper {
    fn new(hir: &Hir, backward: bool) -> Result<Self> {
        let config = thompson::Config::new().which_captures(WhichCaptures::None).reverse(backward);
        let nfa = thompson::Compiler::new().configure(config).build_from_hir(hir).map_err(too_large)?;
        let kind = if backward { MatchKind::All } else { MatchKind::LeftmostFirst };
        let config = DFA::config().match_kind(kind).cache_capacity(CACHE_BYTES).skip_cache_capacity_check(true);
        let dfa = DFA::builder().configure(config).build_from_nfa(nfa).map_err(too_large)?;
        Ok(Self { dfa, caches: Pool::new(|| None), backward })
    }

    /// Where the automaton last matches, on its way through the input.
    fn last_match(&self, input: &Input, cancel: &Cancel) -> Result<Option<usize>> {
        let (dfa, bytes, mut guard) = (&self.dfa, input.haystack(), self.caches.get());
        let cache = guard.get_or_insert_with(|| dfa.create_cache());
        let start =
            if self.backward { dfa.start_state_reverse(cache, input) } else { dfa.start_state_forward(cache, input) };
        let (mut state, mut found) = (start.map_err(too_large)?, None);
        // A match shows one byte after its end.
        for step in 0..=input.get_span().len() {
            let at = if self.backward { input.end() - step } else { input.start() + step };
            let next = match bytes.get(at.wrapping_sub(self.backward.into())) {
                Some(&byte) => dfa.next_state(cache, state, byte),
                None => dfa.next_eoi_state(cache, state),
            };
            state = next.map_err(too_large)?;
            if state.is_match() {
                found = Some(at);
            } else if state.is_dead() {
                break;
            }
            if (step + 1) % BYTES_BETWEEN_CHECKS == 0 {
                cancel.check()?;
            }
        }
        Ok(found)
    }
}

//! Word edges in text without spaces: each Han or kana character is a word of its own.
//!
//! No regex library has this idea of a word, so a regex with word edges is run here, on the automaton that
//! `regex-automata` builds. All its states advance together, which takes time linear in the line.

use std::ops::Range;
use std::sync::LazyLock;

use regex_automata::nfa::thompson::{self, NFA, State, WhichCaptures};
use regex_automata::util::look::Look;
use regex_automata::util::pool::Pool;
use regex_automata::util::primitives::StateID;
use regex_syntax::hir::{self, ClassUnicode, Hir, HirKind};

use super::pattern::{Refusal, SIZE_LIMIT};
use super::syntax;

/// The characters that are words by themselves, as the inside of a class.
pub(super) const UNSPACED: &str = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰ";

/// Stands for "not inside a word", the edge of a whole word. Parsing has turned every real one into `StartLF`.
const WHOLE_WORD_EDGE: hir::Look = hir::Look::StartCRLF;

#[derive(Debug)]
pub(super) struct WordMatcher {
    nfa: NFA,
    scratch: Pool<Scratch>,
}

#[derive(Debug, Default)]
struct Scratch {
    /// The states to advance from, each with where its match began, in order of preference.
    threads: Vec<(StateID, usize)>,
    advanced: Vec<(StateID, usize)>,
    stack: Vec<StateID>,
    /// For each state, the last step at which it was reached.
    reached: Vec<u64>,
    step: u64,
}

impl WordMatcher {
    /// `None` if the regex has no word edges.
    pub fn new(hir: &Hir, whole_word: bool) -> Result<Option<Self>, Refusal> {
        if !whole_word && !hir.properties().look_set().contains_word() {
            return Ok(None);
        }
        let edge = || if whole_word { Hir::look(WHOLE_WORD_EDGE) } else { Hir::empty() };
        let config = thompson::Config::new().which_captures(WhichCaptures::None).nfa_size_limit(Some(SIZE_LIMIT));
        let nfa = NFA::compiler().configure(config).build_from_hir(&Hir::concat(vec![edge(), hir.clone(), edge()]));
        Ok(Some(Self { nfa: nfa.map_err(Refusal::limit)?, scratch: Pool::new(Scratch::default) }))
    }

    /// The first match from `from`. `gate` gives the first match of the regex without its word edges.
    pub fn find(&self, line: &str, from: usize, gate: impl Fn(usize) -> Option<Range<usize>>) -> Option<Range<usize>> {
        let mut guard = self.scratch.get();
        let Scratch { threads, advanced, stack, reached, step } = &mut *guard;
        reached.resize(self.nfa.states().len(), 0);
        threads.clear();
        let (mut at, mut gate_end, mut found) = (from, from, None);
        while at <= line.len() && (found.is_none() || !threads.is_empty()) {
            if found.is_none() && line.is_char_boundary(at) {
                // The gate is asked only beyond its last match, or a long line would be read again and again.
                if threads.is_empty() && at >= gate_end {
                    Range { start: at, end: gate_end } = gate(at)?;
                }
                threads.push((self.nfa.start_anchored(), at));
            }
            *step += 1;
            let byte = line.as_bytes().get(at).copied();
            'threads: for &(state, start) in threads.iter() {
                stack.clear();
                stack.push(state);
                while let Some(state) = stack.pop() {
                    if std::mem::replace(&mut reached[state], *step) == *step {
                        continue;
                    }
                    let mut advance = |next: Option<StateID>| advanced.extend(next.map(|next| (next, start)));
                    match self.nfa.state(state) {
                        State::ByteRange { trans } => {
                            advance(byte.filter(|&b| trans.matches_byte(b)).map(|_| trans.next))
                        }
                        State::Sparse(choices) => advance(byte.and_then(|byte| choices.matches_byte(byte))),
                        State::Dense(choices) => advance(byte.and_then(|byte| choices.matches_byte(byte))),
                        State::Look { look, next } => stack.extend(holds(*look, line, at).then_some(*next)),
                        State::Union { alternates } => stack.extend(alternates.iter().rev()),
                        State::BinaryUnion { alt1, alt2 } => stack.extend([*alt2, *alt1]),
                        State::Capture { next, .. } => stack.push(*next),
                        State::Fail => {}
                        State::Match { .. } => {
                            found = Some(start..at);
                            break 'threads;
                        }
                    }
                }
            }
            std::mem::swap(threads, advanced);
            advanced.clear();
            at += 1;
        }
        found
    }
}

fn is_unspaced(character: char) -> bool {
    static CLASS: LazyLock<ClassUnicode> =
        LazyLock::new(|| match regex_syntax::parse(&format!("[{UNSPACED}]")).map(Hir::into_kind) {
            Ok(HirKind::Class(class)) => syntax::characters(&class),
            _ => unreachable!("the unspaced characters are a class"),
        });
    !character.is_ascii() && crate::text::has(&CLASS, character)
}

fn holds(look: Look, line: &str, at: usize) -> bool {
    let word = |character: Option<char>| character.filter(|&character| regex_syntax::is_word_character(character));
    let (before, after) = (word(line[..at].chars().next_back()), word(line[at..].chars().next()));
    // In JSON, each later line of a message begins just after `\n`.
    let after_escape = matches!(line.as_bytes()[..at], [.., b'\\', b'n' | b'r' | b't']);
    let inside =
        !after_escape && before.zip(after).is_some_and(|(before, after)| !is_unspaced(before) && !is_unspaced(after));
    let (ends, starts) = (!inside && before.is_some(), !inside && after.is_some());
    match look {
        Look::Start | Look::StartLF => at == 0,
        Look::End | Look::EndLF | Look::EndCRLF => at == line.len(),
        Look::StartCRLF => !inside,
        Look::WordAscii | Look::WordUnicode => starts || ends,
        Look::WordAsciiNegate | Look::WordUnicodeNegate => !(starts || ends),
        Look::WordStartAscii | Look::WordStartUnicode => starts,
        Look::WordEndAscii | Look::WordEndUnicode => ends,
        Look::WordStartHalfAscii | Look::WordStartHalfUnicode => starts || before.is_none(),
        Look::WordEndHalfAscii | Look::WordEndHalfUnicode => ends || after.is_none(),
    }
}

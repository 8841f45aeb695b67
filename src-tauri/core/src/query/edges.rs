//! The places between characters that a regex can ask for. Each Han or kana character is a word of its own, which no
//! regex library knows.

use std::sync::LazyLock;

use regex_syntax::hir::ClassUnicode;
use unicode_normalization::char::is_combining_mark;

use crate::passage::{LINE_BREAK, Unit};
use crate::text::{class_of, has};

/// Python's `\w`.
pub(super) static WORD: LazyLock<ClassUnicode> = LazyLock::new(|| class_of(r"[\p{L}\p{N}_]"));
static UNSPACED: LazyLock<ClassUnicode> = LazyLock::new(|| class_of(r"[\p{Han}\p{Hiragana}\p{Katakana}ーｰ]"));
/// As many as Unicode's stream-safe text may have on one character.
const MOST_MARKS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Edge {
    Start,
    End,
    /// `^` and `$` with the flag `m`, which also hold at a line break in a passage.
    LineStart,
    LineEnd,
    Word,
    NoWord,
    /// The edge of a whole word, which may be punctuation.
    OutsideWords,
    /// `\G`: where the search for this match began.
    Resumed,
}

impl Edge {
    pub fn holds(self, line: &str, at: usize, from: usize, unit: Unit) -> bool {
        let (before, after) = line.split_at(at);
        match self {
            Self::Start => before.is_empty(),
            Self::End => after.is_empty(),
            Self::LineStart => before.is_empty() || before.ends_with(LINE_BREAK),
            Self::LineEnd => after.is_empty() || after.starts_with(LINE_BREAK),
            Self::Resumed => at == from,
            Self::Word | Self::NoWord | Self::OutsideWords => {
                let word = |&character: &char| character.is_ascii_alphanumeric() || has(&WORD, character);
                let spaced = |character: char| character.is_ascii() || !has(&UNSPACED, character);
                // An accent is part of its letter.
                let last = before.chars().rev().take(MOST_MARKS).find(|&last| !is_combining_mark(last)).filter(word);
                let next = after.chars().next().filter(|next| word(next) || last.is_some() && is_combining_mark(*next));
                // In JSON, each later line of a message begins just after `\n`.
                let after_escape = unit == Unit::Line && matches!(before.as_bytes(), [.., b'\\', b'n' | b'r' | b't']);
                let inside = !after_escape && last.is_some_and(spaced) && next.is_some_and(spaced);
                match self {
                    Self::OutsideWords => !inside,
                    _ => (!inside && last.or(next).is_some()) == (self == Self::Word),
                }
            }
        }
    }
}

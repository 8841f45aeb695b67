//! From the literal characters of a term to all the ways in which a text may write them.

use std::sync::Arc;

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::expr::Expr;
use crate::passage::{LINE_BREAK, Unit};
use crate::text::forms::{self, CASES_OF_I, SPACES};
use crate::text::has;

/// The ways to write one ellipsis. Chinese doubles it.
const ELLIPSES: [&str; 3] = ["...", "···", "…"];

#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling {
    pub unit: Unit,
    pub forms: bool,
    pub ignore_case: bool,
}

pub(super) fn class_with(characters: impl IntoIterator<Item = char>) -> ClassUnicode {
    ClassUnicode::new(characters.into_iter().map(|character| ClassUnicodeRange::new(character, character)))
}

/// One character of a line.
pub(super) fn one_of(mut class: ClassUnicode) -> Expr {
    if has(&class, '\n') {
        class.difference(&class_with(['\n']));
    }
    Expr::Class(Arc::new(class))
}

impl Spelling {
    /// Adds the other cases of its members, and the line break of a passage if it has LF.
    pub fn widen(self, mut class: ClassUnicode) -> ClassUnicode {
        if self.ignore_case {
            class.case_fold_simple();
            if CASES_OF_I.chars().any(|case| has(&class, case)) {
                class.union(&class_with(CASES_OF_I.chars()));
            }
        }
        if self.unit == Unit::Passage && has(&class, '\n') {
            class.union(&class_with([LINE_BREAK]));
        }
        class
    }

    pub fn text(self, text: &str) -> Expr {
        let in_passages = self.unit == Unit::Passage;
        let text = if in_passages { &text.replace("\r\n", "\n") } else { text };
        let (mut steps, mut rest, mut previous) = (Vec::new(), text, '\0');
        while let Some(first) = rest.chars().next() {
            if in_passages && self.forms {
                if let Some((spellings, after)) = ellipses(rest) {
                    steps.push(self.any_of(spellings));
                    (rest, previous) = (after, '\0');
                    continue;
                }
                let unspaced = rest.strip_prefix(|space| SPACES.contains(space)).unwrap_or(rest);
                let is_typed = unspaced.len() < rest.len();
                if unspaced.starts_with(|next| is_space_optional(previous, next, is_typed)) {
                    let inner = Box::new(self.character(' '));
                    steps.push(Expr::Repeat { inner, least: 0, most: Some(1), greedy: true });
                    (rest, previous) = (unspaced, '\0');
                    continue;
                }
            }
            let after = rest[first.len_utf8()..].trim_start_matches(forms::is_mark);
            let cluster = &rest[..rest.len() - after.len()];
            let mut spellings = if self.forms { forms::spellings(cluster) } else { vec![cluster.into()] };
            if self.forms && !in_passages && matches!(cluster, "\"" | "\\") {
                // As JSON escapes it.
                spellings.push(format!("\\{cluster}"));
            }
            steps.push(self.any_of(spellings));
            (rest, previous) = (after, first);
        }
        Expr::sequence(steps)
    }

    fn any_of(self, mut spellings: Vec<String>) -> Expr {
        // The longest first, so that a highlight covers all of it.
        spellings.sort_by(|a, b| b.chars().count().cmp(&a.chars().count()).then_with(|| a.cmp(b)));
        spellings.dedup();
        let written = |spelling: &String| Expr::sequence(spelling.chars().map(|one| self.character(one)).collect());
        match &spellings[..] {
            [only] => written(only),
            _ => Expr::Choice(spellings.iter().map(written).collect()),
        }
    }

    fn character(self, character: char) -> Expr {
        one_of(self.widen(class_with(match (self.unit, self.forms) {
            (Unit::Passage, true) => forms::in_passages(character),
            (Unit::Passage, false) if character == ' ' => vec![' ', LINE_BREAK],
            (Unit::Line, true) => forms::in_raw_lines(character),
            (_, false) => vec![character],
        })))
    }
}

/// Some writers put a space between Han and Latin with its punctuation, and some none. Beside other marks a space that
/// was typed may be missing, as a PDF keeps none there. None is added there, so that Chinese with its own marks stays
/// one run for the scanner.
fn is_space_optional(before: char, after: char, is_typed: bool) -> bool {
    let is_western = |one: char| forms::is_latin(one) || one.is_ascii_punctuation();
    let is_mark = |one: char| !(one.is_alphanumeric() || forms::is_han(one) || one.is_whitespace() || one.is_control());
    let meets = |a: char, b: char| {
        let is_by_han = forms::is_han(a) && (is_western(b) || (is_typed && is_mark(b)));
        is_by_han || (is_typed && forms::is_chinese_mark(a) && (is_western(b) || is_mark(b)))
    };
    // `#日记` is a tag, and `# 日记` a heading.
    before != '#' && (meets(before, after) || meets(after, before))
}

/// The ways to write the ellipses that `text` begins with, and what follows them.
fn ellipses(text: &str) -> Option<(Vec<String>, &str)> {
    let (mut rest, mut count) = (text, 0);
    while let Some(after) = ELLIPSES.iter().find_map(|ellipsis| rest.strip_prefix(ellipsis)) {
        (rest, count) = (after, count + 1);
    }
    let typed = &text[..text.len() - rest.len()];
    (count > 0).then(|| (ELLIPSES.iter().map(|one| one.repeat(count)).chain([typed.into()]).collect(), rest))
}

//! The letters, digits and Han characters that a match cannot do without. No format adds any to a file's own, so a file
//! that lacks one need not be parsed.

use memchr::memmem::Finder;
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::outline::Outline;
use crate::text::forms::is_han;
use crate::text::members;

/// Each costs a pass through a file that has it only near its end.
const MOST_LETTERS: usize = 6;
const MOST_FORMS: usize = 16;
/// The commonest first. Any other character is taken to be rarer than these.
const COMMON: &str = "etaoinsrlcdhmupf012gybwvk的一是我不了你在有人这他她个们来说到上大就也好么要会看着没那很想天吗啊";

#[derive(Debug)]
pub(super) enum Letters {
    /// The cases and forms of one character.
    One(Vec<Finder<'static>>),
    All(Vec<Letters>),
    Any(Vec<Letters>),
}

impl Letters {
    pub fn of(outline: &Outline) -> Self {
        let mut letters: Vec<Vec<char>> = outline.runs.iter().flatten().filter_map(forms_of_a_letter).collect();
        letters.sort_by_cached_key(|forms| {
            let rank = forms.iter().filter_map(|&form| COMMON.find(form)).min();
            (std::cmp::Reverse(rank.unwrap_or(usize::MAX)), forms.clone())
        });
        letters.dedup();
        let finder = |form: &char| Finder::new(&form.to_string()).into_owned();
        let letters = letters.iter().take(MOST_LETTERS).map(|forms| Self::One(forms.iter().map(finder).collect()));
        let choices = outline.choices.iter().take(MOST_LETTERS);
        Self::All(letters.chain(choices.map(|choices| Self::Any(choices.iter().map(Self::of).collect()))).collect())
    }

    pub fn are_in(&self, source: &str) -> bool {
        match self {
            Self::One(forms) => forms.iter().any(|form| form.find(source.as_bytes()).is_some()),
            Self::All(parts) => parts.iter().all(|part| part.are_in(source)),
            Self::Any(parts) => parts.iter().any(|part| part.are_in(source)),
        }
    }
}

/// The likeliest first.
fn forms_of_a_letter(class: &ClassUnicode) -> Option<Vec<char>> {
    if class.iter().map(ClassUnicodeRange::len).sum::<usize>() > MOST_FORMS {
        return None;
    }
    let mut forms: Vec<char> = members(class).collect();
    forms.sort_by_key(|form| !matches!(form, 'a'..='z' | '\u{4E00}'..='\u{9FFF}'));
    // Radicals count as symbols.
    let is_letter = |form: &char| form.is_alphanumeric() || is_han(*form);
    forms.iter().all(is_letter).then_some(forms)
}

//! Puts the lines of a paragraph together again: with a space, with none, or without the hyphen that split a word.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::lines::{Line, is_wide};

pub(super) struct Wrapping<'a> {
    lines: &'a [Line],
    /// The document's own words, in lower case, are the dictionary that tells `informa-tion` from `well-known`.
    words: OnceCell<HashSet<String>>,
}

fn is_in_word(character: char) -> bool {
    character == '-' || (character.is_alphabetic() && !is_wide(character))
}

impl<'a> Wrapping<'a> {
    pub fn new(lines: &'a [Line]) -> Self {
        Self { lines, words: OnceCell::new() }
    }

    pub fn unwrap<'l>(&self, lines: impl Iterator<Item = &'l Line>) -> String {
        let mut text = String::new();
        lines.for_each(|line| self.append(&mut text, &line.text));
        text.truncate(text.trim_end().len());
        text
    }

    fn append(&self, text: &mut String, next: &str) {
        let had_space = text.ends_with(' ');
        text.truncate(text.trim_end().len());
        let mut ending = text.chars().rev();
        if let (Some(last), Some(first)) = (ending.next(), next.chars().next()) {
            let is_attached = !had_space && ending.next().is_some_and(|before| before != ' ');
            let needs_space = match last {
                '\u{AD}' | '“' | '‘' => false,
                '-' | '\u{2010}' if is_attached => {
                    let stem = text.len() - last.len_utf8();
                    text.truncate(if self.is_one_word(&text[..stem], next) { stem } else { text.len() });
                    false
                }
                '/' | '—' | '–' if is_attached => false,
                _ if is_wide(last) && is_wide(first) => false,
                _ => had_space || !(is_wide(last) || is_wide(first)),
            };
            text.extend(needs_space.then_some(' '));
        }
        text.push_str(next);
    }

    /// Whether the hyphen between these texts is there only because the line ended.
    fn is_one_word(&self, before: &str, after: &str) -> bool {
        let head = before.rsplit(|character| !is_in_word(character)).next().unwrap_or_default().to_lowercase();
        let tail = after.split(|character| !is_in_word(character) || character == '-').next().unwrap_or_default();
        if head.chars().count() < 2 || !tail.starts_with(char::is_lowercase) {
            return false;
        }
        let (words, tail) = (self.words.get_or_init(|| self.whole_words()), tail.to_lowercase());
        let is_compound = head.contains('-')
            || words.contains(&format!("{head}-{tail}"))
            || (head.len() > 3 && words.contains(&head) && words.contains(&tail));
        words.contains(&format!("{head}{tail}")) || !is_compound
    }

    fn whole_words(&self) -> HashSet<String> {
        let (mut words, mut is_split) = (HashSet::default(), false);
        for line in self.lines {
            let found = line.text.split(|character| !is_in_word(character)).skip(usize::from(is_split));
            words.extend(found.filter(|word| !word.is_empty()).map(str::to_lowercase));
            is_split = line.text.ends_with(['-', '\u{2010}']);
        }
        words
    }
}

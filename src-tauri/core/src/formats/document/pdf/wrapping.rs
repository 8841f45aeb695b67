//! Puts the lines of a paragraph together again: with a space, with none, or without the hyphen that split a word.

use std::cell::OnceCell;

use foldhash::HashSet;

use super::lines::{Line, is_wide};

const HYPHENS: [char; 2] = ['-', '\u{2010}'];
pub(super) const OPENERS: [char; 6] = ['(', '（', '“', '‘', '「', '《'];
pub(super) const CLOSERS: [char; 9] = [')', '）', '」', '》', ',', '，', '、', '。', '；'];

pub(super) struct Wrapping<'a> {
    lines: &'a [Line],
    /// The document's own words, in lower case, are the dictionary that tells `informa-tion` from `well-known`.
    words: OnceCell<HashSet<String>>,
    hyphenates: OnceCell<bool>,
}

fn is_in_word(character: char) -> bool {
    character == '-' || (character.is_alphabetic() && !is_wide(character))
}

/// The last word of `before` and the first of `after`, in lower case, if they could be one.
fn halves(before: &str, after: &str) -> Option<(String, String)> {
    let head = before.rsplit(|character| !is_in_word(character)).next()?;
    let tail = after.split(|character| !is_in_word(character) || character == '-').next()?;
    (head.len() > 1 && !tail.is_empty()).then(|| (head.to_lowercase(), tail.to_lowercase()))
}

/// Only what is longer than a line is cut in the middle of a word.
fn is_cut_address(line: &str) -> bool {
    line.len() > 20 && line.contains('/') && !line.contains(' ') && !line.contains(is_wide)
}

/// Whether `before` ends inside an address or a path, which may be wrapped at any mark, and not with a sentence.
fn is_in_address(before: &str, next: char) -> bool {
    let word = before.rsplit(|character| character == ' ' || is_wide(character)).next().unwrap_or_default();
    (word.contains("://") || word.starts_with('/')) && (next.is_ascii_lowercase() || !word.ends_with('.'))
}

impl<'a> Wrapping<'a> {
    pub fn new(lines: &'a [Line]) -> Self {
        Self { lines, words: OnceCell::new(), hyphenates: OnceCell::new() }
    }

    pub fn unwrap<'l>(&self, lines: impl Iterator<Item = &'l Line>) -> String {
        let mut text = String::new();
        let mut last_line = "";
        lines.for_each(|line| self.append(&mut text, std::mem::replace(&mut last_line, &line.text), &line.text));
        text.truncate(text.trim_end().len());
        text
    }

    fn append(&self, text: &mut String, last_line: &str, next: &str) {
        let had_space = text.ends_with(' ');
        text.truncate(text.trim_end().len());
        let mut ending = text.chars().rev();
        if let (Some(last), Some(first)) = (ending.next(), next.chars().next()) {
            let is_attached = !had_space && ending.next().is_some_and(|before| before != ' ');
            let needs_space = match last {
                '\u{AD}' | '“' | '‘' => false,
                _ if !had_space && (OPENERS.contains(&last) || CLOSERS.contains(&first)) => false,
                _ if is_attached && HYPHENS.contains(&last) => {
                    let stem = text.len() - last.len_utf8();
                    text.truncate(if self.is_one_word(&text[..stem], next) { stem } else { text.len() });
                    false
                }
                '/' | '—' | '–' if is_attached => false,
                '-' | '—' | '+' if first == last => false,
                '.' | '?' | '=' | '&' | '_' | '#' if is_attached && is_in_address(text, first) => false,
                _ if is_wide(last) && is_wide(first) => false,
                _ if first == '”' || (is_attached && is_cut_address(last_line)) => false,
                _ => had_space || !(is_wide(last) || is_wide(first)),
            };
            text.extend(needs_space.then_some(' '));
        }
        text.push_str(next);
    }

    /// Whether the hyphen between these texts is there only because the line ended.
    fn is_one_word(&self, before: &str, after: &str) -> bool {
        let Some((head, tail)) = halves(before, after) else { return false };
        // As in `Burrows-Wheeler` and `AES-GCM`, unless the whole sentence is in capitals.
        let last_words = before.rsplit(' ').take(2);
        let is_name = !after.starts_with(char::is_lowercase)
            && last_words.chain([after]).any(|words| words.contains(char::is_lowercase) || words.contains(is_wide));
        let is_compound = is_name
            || head.contains('-')
            || self.has_word(&format!("{head}-{tail}"))
            || (head.len() > 2 && self.has_word(&head) && self.has_word(&tail));
        self.has_word(&(head + &tail)) || (!is_compound && *self.hyphenates.get_or_init(|| self.hyphenates()))
    }

    fn has_word(&self, word: &str) -> bool {
        self.words.get_or_init(|| self.whole_words()).contains(word)
    }

    /// Chinese text seldom has its Latin words split, so there it takes one that surely was.
    fn hyphenates(&self) -> bool {
        let mut splits =
            self.lines.windows(2).filter_map(|pair| halves(pair[0].text.strip_suffix(HYPHENS)?, &pair[1].text));
        !self.lines.iter().any(|line| line.text.contains(is_wide))
            || splits.any(|(head, tail)| self.has_word(&(head + &tail)))
    }

    fn whole_words(&self) -> HashSet<String> {
        let (mut words, mut is_split) = (HashSet::default(), false);
        for line in self.lines {
            let found = line.text.split(|character| !is_in_word(character)).skip(usize::from(is_split));
            words.extend(found.filter(|word| !word.is_empty()).map(str::to_lowercase));
            is_split = line.text.ends_with(HYPHENS);
        }
        words
    }
}

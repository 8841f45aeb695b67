//! What two texts can share: Han characters, pairs of them, and the stems of words, all in their folded forms.

use std::ops::Range;
use std::sync::LazyLock;

use foldhash::HashSet;
use regex::Regex;
use rust_stemmers::{Algorithm, Stemmer};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::query::Span;
use crate::text::fold;

/// Of a longer text, only so many bytes are compared as a query or as a copy, or marked.
const LONGEST: usize = 20_000;
/// They count for as much as their rarity says, but marking them would hide the words that matter.
const UNMARKED: [&str; 23] = [
    "a", "an", "and", "are", "at", "did", "do", "for", "has", "i", "in", "is", "it", "of", "on", "or", "s", "t",
    "that", "the", "to", "was", "with",
];
const UNMARKED_SINGLES: &str = "的了是不我你她他它们在里有和也就都人这那个一上来到说着得地很还么没会要把吧啊";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Gap,
    /// Part of a word.
    Letter,
    /// Of a script that is written without spaces, or an emoji.
    Single,
}

#[inline]
pub(super) fn class(folded: char) -> Class {
    match folded {
        'a'..='z' | '0'..='9' => Class::Letter,
        '\0'..='\u{7F}' => Class::Gap,
        // A radical stands for the characters that look like it.
        '\u{2E80}'..='\u{2FDF}' | '\u{3400}'..='\u{9FFF}' | '\u{1F300}'..='\u{1FAFF}' => Class::Single,
        '\u{0E00}'..='\u{0EFF}' | '\u{3005}'.. if folded.is_alphabetic() => Class::Single,
        _ if folded.is_alphanumeric() || is_combining_mark(folded) => Class::Letter,
        _ => Class::Gap,
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Single(char),
    Pair(char, char),
    Stem(String),
}

/// Without its accents, and for English without its ending.
pub(super) fn stem(word: &str) -> String {
    let plain = word.chars().map(fold).nfd().filter(|letter| !('\u{300}'..='\u{36F}').contains(letter));
    Stemmer::create(Algorithm::English).stem(&plain.map(fold).collect::<String>()).into_owned()
}

/// Where the word ends that begins at `start`.
#[inline]
pub(super) fn word_end(text: &str, start: usize) -> usize {
    let ascii = start + text.as_bytes()[start..].iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    if text.as_bytes().get(ascii).is_none_or(u8::is_ascii) {
        return ascii;
    }
    text[ascii..].find(|character| class(fold(character)) != Class::Letter).map_or(text.len(), |more| ascii + more)
}

pub(super) fn beginning(text: &str) -> &str {
    &text[..text.floor_char_boundary(LONGEST)]
}

/// Every term with its place, in order.
pub(super) fn terms(text: &str) -> Vec<(Term, Range<usize>)> {
    let (mut found, mut previous, mut at) = (Vec::new(), None, 0);
    while let Some(character) = text[at..].chars().next() {
        let (folded, mut end) = (fold(character), at + character.len_utf8());
        let before = previous.take();
        match class(folded) {
            Class::Single => {
                found.extend(before.map(|(first, start)| (Term::Pair(first, folded), start..end)));
                found.push((Term::Single(folded), at..end));
                previous = Some((folded, at));
            }
            Class::Letter => {
                end = word_end(text, at);
                found.push((Term::Stem(stem(&text[at..end])), at..end));
            }
            Class::Gap => {}
        }
        at = end;
    }
    found
}

/// The terms of a query, without its question words unless it has no others. They stand where the answer has something
/// else, and so would find other questions.
pub(super) fn asked_terms(query: &str) -> Vec<(Term, Range<usize>)> {
    static QUESTION_WORDS: LazyLock<Regex> = LazyLock::new(|| {
        let chinese =
            "[为為]?[什甚][么麼]|怎[么麼][样樣]?|怎[样樣]|哪[里裡裏儿兒些]?|[如为為]何|多少|是否|[谁誰吗嗎呢]";
        Regex::new(&format!(r"{chinese}|(?i-u:\b(?:what|when|where|which|who|why|how)\b)"))
            .expect("it is a valid regex")
    });
    let (query, all) = (beginning(query), terms(beginning(query)));
    let asking: Vec<_> = QUESTION_WORDS.find_iter(query).map(|word| word.range()).collect();
    let is_asking = |range: &Range<usize>| asking.iter().any(|word| word.start < range.end && range.start < word.end);
    let telling: Vec<_> = all.iter().filter(|(_, range)| !is_asking(range)).cloned().collect();
    if telling.is_empty() { all } else { telling }
}

/// Where `text` has the pairs and words of `query` or, if it has none of them, its single characters.
pub fn shared_spans(query: &str, text: &str) -> Vec<Span> {
    let wanted: HashSet<Term> = asked_terms(without_tags(query)).into_iter().map(|(term, _)| term).collect();
    let mut shared = terms(beginning(text));
    let is_plain = |term: &Term| match term {
        Term::Single(folded) => UNMARKED_SINGLES.chars().any(|plain| fold(plain) == *folded),
        Term::Pair(..) => false,
        Term::Stem(stem) => UNMARKED.contains(&&stem[..]),
    };
    shared.retain(|(term, _)| wanted.contains(term) && !is_plain(term));
    let is_telling = |term: &Term| !matches!(term, Term::Single(_));
    if shared.iter().any(|(term, _)| is_telling(term)) {
        shared.retain(|(term, _)| is_telling(term));
    }
    let mut spans: Vec<Span> = Vec::new();
    for (_, range) in shared {
        match spans.last_mut() {
            Some(last) if last.range.end >= range.start => last.range.end = range.end,
            _ => spans.push(Span { range, term: 0 }),
        }
    }
    spans
}

/// Without the likes of `[PROBE][S|MONO]` before it, which are searched for exactly but were not said.
pub(super) fn without_tags(text: &str) -> &str {
    let mut rest = text.trim();
    while let Some(tagged) = rest.strip_prefix('[')
        && let Some(after) = tagged.trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '|').strip_prefix(']')
        && !after.is_empty()
    {
        rest = after.trim_start();
    }
    rest
}

/// The same for texts that differ only in tags, punctuation, spaces and forms.
pub(super) fn wording(text: &str) -> u64 {
    let letters: String =
        without_tags(beginning(text)).chars().map(fold).filter(|&folded| class(folded) != Class::Gap).collect();
    xxhash_rust::xxh3::xxh3_64(letters.as_bytes())
}

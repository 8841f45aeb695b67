//! BM25, scored straight from passages. Nothing is stored for it: a table made for the query finds its terms in one pass.

use foldhash::HashMap;

use super::terms::{Class, Term, asked_terms, class, stem, word_end};
use crate::passage::{Kind, Passage};
use crate::text::FOLDS;

/// BM25's `k1` and `b`, as is usual for short passages.
const SATURATION: f32 = 0.9;
const LENGTH_WEIGHT: f32 = 0.4;

/// In [`Words::slots`], a character that may begin one of the query's words.
const LETTER: u8 = u8::MAX;
const MOST_SINGLES: usize = LETTER as usize - 1;
const MOST_STEMS: usize = 256;
const LONGEST_SPELLING: usize = 32;
const MOST_REMEMBERED: usize = 50_000;

/// A term's number, and how often a passage has it.
pub(super) type TermCount = (u16, u16);

/// A query's terms. They are numbered from 1, single characters first, and 0 is any other.
pub(super) struct Words {
    /// The number of each character of the basic plane, in any form.
    slots: Box<[u8; 1 << 16]>,
    singles: HashMap<char, u8>,
    /// By the numbers of two characters, one in each byte.
    pairs: Box<[u16; 1 << 16]>,
    stems: HashMap<String, u16>,
    /// By the first two bytes of a word in ASCII, whether it may have one of the stems.
    openings: Box<[bool; 1 << 16]>,
    /// By term, what a text that has it holds in some form: the term itself, or what a word has of its stem.
    pub spellings: Vec<String>,
    /// With 0.
    pub len: usize,
}

fn table<T: Clone + Default + std::fmt::Debug>() -> Box<[T; 1 << 16]> {
    vec![T::default(); 1 << 16].try_into().expect("it has that length")
}

/// A stemmer leaves the first two letters, except of the likes of `dying`.
fn opening(word: &[u8]) -> usize {
    usize::from(word[0] | 0x20) << 8 | usize::from(word.get(1).map_or(0, |second| second | 0x20))
}

impl Words {
    pub fn new(query: &str) -> Self {
        let (singles, stems) = Default::default();
        let (slots, pairs, openings, spellings) = (table(), table(), table(), vec![String::new()]);
        let mut words = Self { slots, singles, pairs, stems, openings, spellings, len: 1 };
        let all = asked_terms(query);
        let mut by_fold = table::<u8>();
        for (term, range) in &all {
            if let &Term::Single(folded) = term
                && words.singles.len() < MOST_SINGLES
                && !words.singles.contains_key(&folded)
            {
                words.singles.insert(folded, words.len as u8);
                if let Some(slot) = by_fold.get_mut(folded as usize) {
                    *slot = words.len as u8;
                }
                words.spellings.push(query[range.clone()].into());
                words.len += 1;
            }
        }
        for (term, range) in all {
            let mut spelling = &query[range];
            let number = match term {
                Term::Pair(a, b) => match (words.singles.get(&a), words.singles.get(&b)) {
                    (Some(&a), Some(&b)) => &mut words.pairs[usize::from(a) << 8 | usize::from(b)],
                    _ => continue,
                },
                Term::Stem(stem) if words.stems.len() < MOST_STEMS && !stem.is_empty() => {
                    words.openings[opening(stem.as_bytes())] = true;
                    words.openings[opening(spelling.as_bytes())] = true;
                    let shared =
                        spelling.bytes().zip(stem.bytes()).take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
                    if spelling.is_ascii() {
                        spelling = &spelling[..shared.clamp(1, LONGEST_SPELLING)];
                    }
                    words.stems.entry(stem).or_default()
                }
                _ => continue,
            };
            if *number == 0 {
                *number = words.len as u16;
                words.spellings.push(spelling[..spelling.floor_char_boundary(LONGEST_SPELLING)].into());
                words.len += 1;
            }
        }

        static LETTERS: std::sync::LazyLock<Vec<u16>> = std::sync::LazyLock::new(|| {
            let is_letter =
                |code: &u16| char::from_u32((*code).into()).is_some_and(|c| class(FOLDS.fold(c)) == Class::Letter);
            (0..=u16::MAX).filter(is_letter).collect()
        });
        let folds = &*FOLDS;
        for character in '\u{80}'..='\u{FFFF}' {
            words.slots[character as usize] = by_fold.get(folds.fold(character) as usize).copied().unwrap_or(0);
        }
        if !words.stems.is_empty() {
            LETTERS.iter().for_each(|&code| words.slots[usize::from(code)] = LETTER);
        }
        words
    }

    pub fn is_empty(&self) -> bool {
        self.len == 1
    }

    fn slot(&self, character: char) -> u8 {
        self.slots.get(character as usize).copied().unwrap_or_else(|| {
            let folded = FOLDS.fold(character);
            let is_letter = || !self.stems.is_empty() && class(folded) == Class::Letter;
            self.singles.get(&folded).copied().unwrap_or_else(|| if is_letter() { LETTER } else { 0 })
        })
    }
}

/// Counts a query's terms in one passage after another.
#[derive(Default)]
pub(super) struct TermCounter {
    /// By term. All are 0 between passages.
    totals: Vec<u16>,
    /// The terms that the passage has, and room for one more.
    met: Vec<u16>,
    met_len: usize,
    counts: Vec<TermCount>,
    /// Stemming is slow, and words repeat.
    known: HashMap<Box<str>, u16>,
}

impl TermCounter {
    /// A speaker's name counts as part of what she says, since questions name her and she does not.
    pub fn count(&mut self, words: &Words, passage: &Passage) -> &[TermCount] {
        self.totals.resize(words.len, 0);
        self.met.resize(words.len + 1, 0);
        // Never 0 while a passage is counted, so that it is never met for the first time.
        (self.totals[0], self.met_len) = (1, 0);
        self.add_text(words, &passage.text);
        if passage.facts.kind == Kind::Message
            && let Some(name) = passage.facts.name()
        {
            self.add_text(words, name);
        }
        self.counts.clear();
        let take = |&term: &u16| (term, std::mem::take(&mut self.totals[usize::from(term)]));
        self.counts.extend(self.met[..self.met_len].iter().map(take));
        &self.counts
    }

    #[inline(always)]
    fn add(&mut self, term: u16) {
        let total = &mut self.totals[usize::from(term)];
        self.met[self.met_len] = term;
        self.met_len += usize::from(*total == 0);
        *total = total.saturating_add(1);
    }

    fn add_hits(&mut self, words: &Words, hits: &[u16]) {
        for &hit in hits {
            self.add(hit & 0xFF);
            self.add(words.pairs[usize::from(hit)]);
        }
    }

    /// Whether a character is the query's cannot be predicted, so each is noted with the one before it, and the place
    /// for notes moves on only if it is.
    fn add_text(&mut self, words: &Words, text: &str) {
        let (bytes, skips_ascii) = (text.as_bytes(), words.stems.is_empty());
        let (mut hits, mut held) = ([0u16; 64], 0);
        let (mut at, mut last_two) = (0, 0u16);
        while at < bytes.len() {
            let (slot, size) = match bytes[at..] {
                [a @ 0xE0..=0xEF, b, c, ..] => {
                    let code = u16::from(a) << 12 | u16::from(b & 0x3F) << 6 | u16::from(c & 0x3F);
                    (words.slots[usize::from(code)], 3)
                }
                [..0x80, ..] if skips_ascii => (0, ascii_run(&bytes[at..])),
                [byte @ ..0x80, ..] => (words.slots[usize::from(byte)], 1),
                _ => {
                    text[at..].chars().next().map_or((0, 1), |character| (words.slot(character), character.len_utf8()))
                }
            };
            if slot == LETTER {
                let end = word_end(text, at);
                self.add_word(words, &text[at..end]);
                (at, last_two) = (end, 0);
                continue;
            }
            last_two = last_two << 8 | u16::from(slot);
            hits[held] = last_two;
            held += usize::from(slot != 0);
            if held == hits.len() {
                self.add_hits(words, &hits);
                held = 0;
            }
            at += size;
        }
        self.add_hits(words, &hits[..held]);
    }

    #[inline]
    fn add_word(&mut self, words: &Words, word: &str) {
        if !words.openings[opening(word.as_bytes())] && word.is_ascii() {
            return;
        }
        let term = self.known.get(word).copied().unwrap_or_else(|| {
            let term = words.stems.get(&stem(word)).copied().unwrap_or(0);
            if self.known.len() < MOST_REMEMBERED {
                self.known.insert(word.into(), term);
            }
            term
        });
        self.add(term);
    }
}

/// How many of the first bytes are ASCII.
#[inline]
fn ascii_run(bytes: &[u8]) -> usize {
    let (eights, rest) = bytes.as_chunks::<8>();
    for (number, eight) in eights.iter().enumerate() {
        let high = u64::from_le_bytes(*eight) & 0x8080_8080_8080_8080;
        if high != 0 {
            return 8 * number + high.trailing_zeros() as usize / 8;
        }
    }
    8 * eights.len() + rest.iter().take_while(|byte| byte.is_ascii()).count()
}

/// How many passages have each term.
#[derive(Default)]
pub(super) struct Frequencies {
    having: Vec<u64>,
    passages: u64,
    bytes: u64,
}

impl Frequencies {
    #[inline]
    pub fn add(&mut self, words: &Words, counts: &[TermCount], length: usize) {
        self.having.resize(words.len, 0);
        counts.iter().for_each(|&(term, _)| self.having[usize::from(term)] += 1);
        self.passages += 1;
        self.bytes += length as u64;
    }

    pub fn sum<'a>(words: &Words, parts: impl Iterator<Item = &'a Self>) -> Self {
        let mut sum = Self { having: vec![0; words.len], ..Self::default() };
        for part in parts {
            sum.having.iter_mut().zip(&part.having).for_each(|(all, own)| *all += own);
            (sum.passages, sum.bytes) = (sum.passages + part.passages, sum.bytes + part.bytes);
        }
        sum
    }

    /// How many of `total` passages have the term, if these are a sample of them.
    pub fn among(&self, term: usize, total: u64) -> u64 {
        self.having[term] * total / self.passages.max(1)
    }

    /// Those of all `total` passages, from this sample and from the ones that a sieve let through.
    pub fn with(&self, sifted: &Self, covered: &[bool], total: u64) -> Self {
        let having = |term: usize| sifted.having[term].max(if covered[term] { 0 } else { self.among(term, total) });
        let bytes = self.bytes * total / self.passages.max(1);
        Self { having: (0..self.having.len()).map(having).collect(), passages: total, bytes }
    }
}

/// BM25's weight of a term that `having` of so many passages have.
pub(super) fn rarity(having: u64, passages: u64) -> f32 {
    ((passages.saturating_sub(having) as f32 + 0.5) / (having as f32 + 0.5)).ln_1p()
}

pub(super) struct Weights {
    rarities: Vec<f32>,
    /// What a byte adds to the number of mentions at which a term has half its weight.
    per_byte: f32,
}

impl Weights {
    pub fn new(Frequencies { having, passages, bytes }: &Frequencies) -> Self {
        Self {
            rarities: having.iter().map(|&having| rarity(having, *passages)).collect(),
            per_byte: SATURATION * LENGTH_WEIGHT * *passages as f32 / (*bytes).max(1) as f32,
        }
    }

    #[inline]
    pub fn score(&self, counts: &[TermCount], length: usize) -> f32 {
        let half = SATURATION * (1.0 - LENGTH_WEIGHT) + self.per_byte * length as f32;
        let worth = |&(term, count): &TermCount| {
            self.rarities[usize::from(term)] * f32::from(count) / (f32::from(count) + half)
        };
        counts.iter().map(worth).sum()
    }

    /// The share of the query that a passage has, from 0 to 1, with rare terms counting for more.
    pub fn coverage(&self, counts: &[TermCount]) -> f32 {
        let shared: f32 = counts.iter().map(|&(term, _)| self.rarities[usize::from(term)]).sum();
        shared / self.rarities[1..].iter().sum::<f32>().max(f32::MIN_POSITIVE)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::recall::terms::terms;

    const TEXT: &str = "([雨伞傘后後𠮷😀，。 ]|rain|Raining|ＲＡＩＮ|café|cafe\u{301}|ёж|𝐀|42){0,90}";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn the_table_counts_what_listing_all_terms_does(query in TEXT, text in TEXT) {
            let wanted: Vec<Term> = terms(&query).into_iter().map(|(term, _)| term).collect();
            let mut listed = HashMap::<Term, u16>::default();
            for (term, _) in terms(&text).into_iter().filter(|(term, _)| wanted.contains(term)) {
                *listed.entry(term).or_default() += 1;
            }
            let (facts, unit, extras) = Default::default();
            let passage = Passage { text: text.into(), line: 1, facts, minute: None, unit, extras };
            let mut counted: Vec<u16> = TermCounter::default().count(&Words::new(&query), &passage).iter().map(|count| count.1).collect();
            let mut listed: Vec<u16> = listed.into_values().collect();
            counted.sort_unstable();
            listed.sort_unstable();
            prop_assert_eq!(counted, listed);
        }
    }
}

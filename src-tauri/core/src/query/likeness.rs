//! How close a line is to a text that it does not hold, by the pairs of characters that they share.

use super::{Part, Span, parts};
use crate::text::fold;

/// As many as there are bits in a `u64`.
const MOST_PAIRS: usize = 64;

#[derive(Debug)]
pub struct Likeness {
    /// Each pair folded, and as it was written.
    pairs: Vec<([char; 2], String)>,
    characters: Vec<char>,
    least_shared: u32,
}

/// Each two neighbouring letters, folded, with their place.
fn pairs(text: &str) -> impl Iterator<Item = ([char; 2], std::ops::Range<usize>)> {
    let mut previous = (0, ' ');
    text.char_indices().filter_map(move |(at, character)| {
        let (start, first) = std::mem::replace(&mut previous, (at, fold(character)));
        let is_letter = |character: char| ('\u{4E00}'..='\u{9FFF}').contains(&character) || character.is_alphanumeric();
        (is_letter(first) && is_letter(previous.1)).then(|| ([first, previous.1], start..at + character.len_utf8()))
    })
}

impl Likeness {
    pub fn new(text: &str) -> Self {
        let mut distinct: Vec<([char; 2], String)> = Vec::new();
        for (pair, range) in pairs(text) {
            if distinct.len() < MOST_PAIRS && distinct.iter().all(|(other, _)| *other != pair) {
                distinct.push((pair, text[range].into()));
            }
        }
        let mut characters: Vec<char> = distinct.iter().flat_map(|(pair, _)| *pair).collect();
        characters.sort_unstable();
        characters.dedup();
        // Most lines of English have a few of any word's pairs by chance.
        let share = if text.is_ascii() { 0.6 } else { 0.25 };
        Self { least_shared: (distinct.len() as f32 * share).ceil().max(1.0) as u32, pairs: distinct, characters }
    }

    /// A line that is close holds one of these.
    pub(crate) fn written_pairs(&self) -> impl Iterator<Item = &str> {
        self.pairs.iter().map(|(_, written)| written.as_str())
    }

    fn number(&self, pair: [char; 2]) -> Option<usize> {
        self.pairs.iter().position(|(other, _)| *other == pair)
    }

    /// Higher is closer. `None` if the line shares too little to be worth showing.
    pub fn score(&self, line: &str) -> Option<f32> {
        let shared =
            pairs(line).filter_map(|(pair, _)| self.number(pair)).fold(0u64, |seen, number| seen | 1 << number);
        (shared.count_ones() >= self.least_shared).then(|| {
            let numbers = line.chars().filter_map(|character| self.characters.binary_search(&fold(character)).ok());
            let characters = numbers.fold(0u128, |seen, number| seen | 1 << number);
            // A long line shares more by chance.
            (2 * shared.count_ones() + characters.count_ones()) as f32 - (line.len() as f32).ln() / 4.0
        })
    }

    /// Where the line has the text's pairs.
    pub fn spans(&self, line: &str) -> Vec<Span> {
        let mut spans: Vec<Span> = Vec::new();
        for (_, range) in pairs(line).filter(|(pair, _)| self.number(*pair).is_some()) {
            match spans.last_mut() {
                Some(last) if last.range.end >= range.start => last.range.end = range.end,
                _ => spans.push(Span { range, term: 0 }),
            }
        }
        spans
    }

    pub fn mark(&self, line: &str) -> Vec<Part> {
        parts(line, &self.spans(line))
    }
}

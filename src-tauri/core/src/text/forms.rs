//! The other forms of a character: simplified and traditional, full and half width, composed and decomposed.

use std::sync::LazyLock;

use hanconv::RawDictionary;
use memchr::memmem;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// OpenCC's two character tables, and the one everyday pair that they lack. A line is a character and its forms.
const HAN_TABLES: [&str; 3] = [RawDictionary::STCharacters.text(), RawDictionary::TSCharacters.text(), "着\t著\n"];

/// Each full- or half-width character, with the usual character that it stands for.
static WIDTHS: LazyLock<Vec<(char, char)>> = LazyLock::new(|| {
    let pairs = ['\u{3000}'].into_iter().chain('\u{FF01}'..='\u{FFEE}').filter_map(|character| {
        let mut usual = Vec::new();
        decompose_compatible(character, |part| usual.push(part));
        (usual.len() == 1 && usual[0] != character).then(|| (character, usual[0]))
    });
    pairs.collect()
});

fn pairs_of(table_line: &str) -> impl Iterator<Item = (char, char)> {
    let mut characters = table_line.chars().filter(|character| !character.is_whitespace());
    let key = characters.next().filter(|key| !key.is_ascii());
    characters.filter_map(move |form| Some((key?, form)))
}

/// Every pair of characters that are forms of each other.
pub(super) fn pairs() -> impl Iterator<Item = (char, char)> {
    HAN_TABLES.into_iter().flat_map(str::lines).flat_map(pairs_of).chain(WIDTHS.iter().copied())
}

/// A character and the characters one step from it. A query has few characters, so the tables are searched as they are.
pub(crate) fn of_character(character: char) -> Vec<char> {
    let mut pairs = WIDTHS.clone();
    if !character.is_ascii() {
        let needle = character.to_string();
        for table in HAN_TABLES {
            let places = memmem::find_iter(table.as_bytes(), &needle);
            pairs.extend(places.flat_map(|at| pairs_of(&table[super::line_around(table, at)])));
        }
    }
    let touching = pairs.into_iter().filter(|&(a, b)| a == character || b == character);
    let mut forms: Vec<char> = touching.flat_map(|(a, b)| [a, b]).chain([character]).collect();
    forms.sort_unstable();
    forms.dedup();
    forms
}

fn usual_width(character: char) -> char {
    WIDTHS.binary_search_by_key(&character, |pair| pair.0).map_or(character, |at| WIDTHS[at].1)
}

/// Whether the character belongs to the one before it, as an accent does.
pub(crate) fn is_mark(character: char) -> bool {
    is_combining_mark(usual_width(character))
}

/// The ways to write a character with its marks: as given, composed, decomposed, and as JSON escapes it.
pub(crate) fn spellings(cluster: &str) -> Vec<String> {
    let mut spellings = vec![cluster.to_owned()];
    let usual = || cluster.chars().map(usual_width);
    let escaped = matches!(cluster, "\"" | "\\").then(|| format!("\\{cluster}"));
    let decomposed: String = usual().nfd().collect();
    if decomposed.chars().skip(1).any(is_mark) {
        spellings.extend([usual().nfc().collect(), decomposed]);
    }
    spellings.extend(escaped);
    // The longest first, so that a highlight covers all of it.
    spellings.sort_by(|a, b| b.chars().count().cmp(&a.chars().count()).then_with(|| a.cmp(b)));
    spellings.dedup();
    spellings
}

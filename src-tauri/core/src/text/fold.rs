//! One character for each family of characters that a query may treat as equal: cases, widths and Han forms.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

use super::forms;

pub(crate) struct Table {
    basic_plane: Vec<char>,
    others: HashMap<char, char>,
}

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

/// The least character of a family stands for it, in lower case if it is ASCII.
/// Digits of other scripts become `0`, so that `\d` can be told by its folded characters.
pub fn fold(character: char) -> char {
    TABLE.fold(character)
}

fn members(class: &str) -> Vec<char> {
    match regex_syntax::parse(class).map(|hir| hir.into_kind()) {
        Ok(HirKind::Class(Class::Unicode(class))) => {
            class.iter().flat_map(|range| range.start()..=range.end()).collect()
        }
        _ => unreachable!("{class} is a Unicode class"),
    }
}

impl Table {
    fn new() -> Self {
        let cases = members(r"\p{Cased}").into_iter().map(|character| {
            let mut class = ClassUnicode::new([ClassUnicodeRange::new(character, character)]);
            class.case_fold_simple();
            (character, class.ranges()[0].start())
        });
        let digits = members(r"[\d--0-9０-９]").into_iter().map(|digit| (digit, '0'));

        let mut parents: HashMap<char, char> = HashMap::new();
        let root = |parents: &HashMap<char, char>, character| {
            std::iter::successors(Some(character), |at| parents.get(at).copied()).last().unwrap_or(character)
        };
        for (a, b) in forms::pairs().chain(cases).chain(digits) {
            let (a, b) = (root(&parents, a), root(&parents, b));
            if a != b {
                parents.insert(a.max(b), a.min(b));
            }
        }

        let basic_plane =
            (0..=0xFFFF).map(|code| char::from_u32(code).unwrap_or_default().to_ascii_lowercase()).collect();
        let mut table = Self { basic_plane, others: HashMap::new() };
        for &character in parents.keys() {
            let folded = root(&parents, character).to_ascii_lowercase();
            match table.basic_plane.get_mut(character as usize) {
                Some(place) => *place = folded,
                None => drop(table.others.insert(character, folded)),
            }
        }
        table
    }

    #[inline]
    pub fn fold(&self, character: char) -> char {
        match self.basic_plane.get(character as usize) {
            Some(&folded) => folded,
            None => self.others.get(&character).copied().unwrap_or(character),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Otherwise a query's class would not count as one character, and its search would skip no blocks.
    #[test]
    fn every_character_folds_as_its_cases_and_forms_do() {
        let mut others: HashMap<char, Vec<char>> = HashMap::new();
        for (a, b) in forms::pairs() {
            others.entry(a).or_default().push(b);
            others.entry(b).or_default().push(a);
        }
        for character in char::MIN..=char::MAX {
            let forms = others.get(&character).into_iter().flatten().chain([&character]);
            let mut class = ClassUnicode::new(forms.map(|&form| ClassUnicodeRange::new(form, form)));
            class.case_fold_simple();
            let mut members = class.iter().flat_map(|range| range.start()..=range.end());
            assert!(members.all(|member| fold(member) == fold(character)), "{character:?}");
        }
        // The matcher looks forms up in another way.
        for (character, mut expected) in others.into_iter().filter(|(character, _)| u32::from(*character) % 16 == 0) {
            expected.push(character);
            expected.sort_unstable();
            expected.dedup();
            assert_eq!(forms::of_character(character), expected);
        }
    }
}

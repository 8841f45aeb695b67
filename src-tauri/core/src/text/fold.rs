//! One character for each family of characters that a query may treat as equal: its cases and all its forms.

use std::sync::LazyLock;

use foldhash::HashMap;
use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::{class_of, forms, members};

pub(crate) struct Table {
    basic_plane: Vec<char>,
    others: HashMap<char, char>,
}

pub(crate) static TABLE: LazyLock<Table> = LazyLock::new(Table::new);

/// The least character of a family stands for it, in lower case if it is ASCII, but never a radical or a control.
/// Digits of other scripts become `0`, so that `\d` can be told by its folded characters.
pub fn fold(character: char) -> char {
    TABLE.fold(character)
}

impl Table {
    fn new() -> Self {
        let (cased, digits) = (class_of(r"\p{Changes_When_Casemapped}"), class_of(r"[\d--0-9０-９]"));
        let cases = members(&cased).map(|character| {
            let mut class = ClassUnicode::new([ClassUnicodeRange::new(character, character)]);
            class.case_fold_simple();
            (character, class.ranges()[0].start())
        });

        // Each character first points to a lesser one of its family, or to itself.
        let basic_plane = (0..0x1_0000).map(|code| char::from_u32(code).unwrap_or_default()).collect();
        let mut table = Self { basic_plane, others: HashMap::default() };
        forms::pairs().chain(cases).chain(members(&digits).map(|digit| (digit, '0'))).for_each(|(a, b)| {
            let mut both = [table.least(a), table.least(b)];
            both.sort_by_key(|&one| (matches!(one, '\0'..' ' | '\u{2E80}'..='\u{2FD5}'), one));
            match table.basic_plane.get_mut(both[1] as usize) {
                Some(place) => *place = both[0],
                None => drop(table.others.insert(both[1], both[0])),
            }
        });
        for code in 0..table.basic_plane.len() {
            table.basic_plane[code] = table.least(table.basic_plane[code]);
        }
        table.basic_plane.iter_mut().for_each(char::make_ascii_lowercase);
        table.others = table.others.keys().map(|&character| (character, table.least(character))).collect();
        table
    }

    fn least(&self, mut character: char) -> char {
        while self.fold(character) != character {
            character = self.fold(character);
        }
        character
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
        for character in '\0'..='\u{323AF}' {
            let forms = [forms::in_raw_lines(character), forms::in_passages(character)];
            assert!(
                forms[0].contains(&character) && forms[0].iter().all(|form| forms[1].contains(form)),
                "{character:?}"
            );
            let mut class = ClassUnicode::new(forms[1].iter().map(|&form| ClassUnicodeRange::new(form, form)));
            class.case_fold_simple();
            assert!(members(&class).all(|member| fold(member) == fold(character)), "{character:?}");
        }
        assert_eq!(['A', 'Ｚ', 'İ', '٣', '７', '\n', '”'].map(fold), ['a', 'z', 'i', '0', '7', '\n', '"']);
        assert_eq!(['⽔', '水', '\r'].map(fold), ['水', '水', ' ']);
        // Raw lines look only Han characters up in OpenCC's tables.
        assert_eq!(forms::pairs().find(|&(a, b)| forms::is_han(a) != forms::is_han(b)), None);
    }
}

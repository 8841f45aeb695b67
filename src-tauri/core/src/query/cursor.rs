//! Reading a regex from left to right, and the parts of Python's syntax that stand for characters: escapes and classes.

use regex_syntax::hir::{ClassUnicode, ClassUnicodeRange};

use super::edges::WORD;
use super::spelling::Spelling;
use crate::text::{class_of, parse_class};
use crate::{Error, RegexProblem, Result};

const LONGEST_QUOTED: usize = 20;

/// What is left of a regex.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a>(pub &'a str);

pub(super) enum Characters {
    /// It may be half of a surrogate pair, which Python takes and no text has.
    Code(u32),
    Class(ClassUnicode),
}

impl<'a> Cursor<'a> {
    pub fn next(&mut self) -> Option<char> {
        let next = self.0.chars().next()?;
        self.0 = &self.0[next.len_utf8()..];
        Some(next)
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        self.0.strip_prefix(prefix).map(|rest| self.0 = rest).is_some()
    }

    /// Takes what comes before `end`, and drops `end`.
    pub fn until(&mut self, end: char) -> Option<&'a str> {
        let (before, rest) = self.0.split_once(end)?;
        self.0 = rest;
        Some(before)
    }

    pub fn digits(&mut self, radix: u32, most: usize) -> &'a str {
        let length = self.0.chars().take(most).take_while(|digit| digit.is_digit(radix)).count();
        let digits;
        (digits, self.0) = self.0.split_at(length);
        digits
    }

    /// An error that quotes the regex from here.
    pub fn refuse(self, problem: RegexProblem) -> Error {
        Error::InvalidRegex { problem, near: self.0.chars().take(LONGEST_QUOTED).collect() }
    }

    /// Reads from a backslash, where it stands for characters.
    pub fn escape(&mut self, spelling: Spelling) -> Result<Characters> {
        let start = *self;
        let bad = || start.refuse(RegexProblem::BadEscape);
        self.next();
        if let Ok(code) = u32::from_str_radix(self.digits(8, 3), 8) {
            return if code <= 0xFF { Ok(Characters::Code(code)) } else { Err(bad()) };
        }
        let letter = self.next().ok_or_else(bad)?;
        let mut class = match letter {
            'd' | 'D' => class_of(r"\d"),
            's' | 'S' => class_of(r"[\s\x1C-\x1F]"),
            'w' | 'W' => WORD.clone(),
            'h' | 'H' => class_of("[0-9A-Fa-f]"),
            'p' | 'P' => {
                let name =
                    if self.eat("{") { self.until('}').map(String::from) } else { self.next().map(String::from) };
                let class = name.and_then(|name| parse_class(&format!(r"\p{{{name}}}")));
                spelling.widen(class.ok_or_else(|| start.refuse(RegexProblem::UnknownProperty))?)
            }
            'x' | 'u' | 'U' => {
                let length = if letter == 'x' {
                    2
                } else if letter == 'u' {
                    4
                } else {
                    8
                };
                let digits = match self.eat("{") {
                    true => self.until('}'),
                    false => Some(self.digits(16, length)).filter(|digits| digits.len() == length),
                };
                let code = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
                return code.filter(|&code| code <= char::MAX.into()).map(Characters::Code).ok_or_else(bad);
            }
            'N' | 'g' => return Err(start.refuse(RegexProblem::Unsupported)),
            _ => {
                let control = "abtnvfre".chars().zip([7, 8, 9, 10, 11, 12, 13, 27]).find(|(name, _)| *name == letter);
                let itself = (!letter.is_ascii_alphanumeric()).then_some(letter.into());
                return control.map(|(_, code)| code).or(itself).map(Characters::Code).ok_or_else(bad);
            }
        };
        if letter.is_ascii_uppercase() {
            class.negate();
        }
        Ok(Characters::Class(class))
    }

    /// Reads from `[`. As in Python, classes do not nest, and `&&`, `--` and `~~` are only characters.
    pub fn class(&mut self, spelling: Spelling) -> Result<ClassUnicode> {
        let start = *self;
        self.next();
        let negated = self.eat("^");
        let (mut ranges, mut classes, mut is_first) = (Vec::new(), ClassUnicode::empty(), true);
        let member = |cursor: &mut Self| match cursor.0.starts_with('\\') {
            true => cursor.escape(spelling),
            false => {
                Ok(Characters::Code(cursor.next().ok_or_else(|| start.refuse(RegexProblem::UnclosedClass))?.into()))
            }
        };
        while std::mem::take(&mut is_first) || !self.eat("]") {
            let here = *self;
            let first = member(self)?;
            let last = if !self.0.starts_with("-]") && self.eat("-") { Some(member(self)?) } else { None };
            match (first, last) {
                (Characters::Class(class), None) => classes.union(&class),
                (Characters::Code(only), None) => ranges.extend(range(only, only)),
                (Characters::Code(first), Some(Characters::Code(last))) if first <= last => {
                    ranges.extend(range(first, last))
                }
                _ => return Err(here.refuse(RegexProblem::BadRange)),
            }
        }
        classes.union(&spelling.widen(ClassUnicode::new(ranges)));
        if negated {
            classes.negate();
        }
        Ok(classes)
    }
}

/// The characters among these codes.
fn range(first: u32, last: u32) -> Option<ClassUnicodeRange> {
    let (first, last) = (char::from_u32(first).unwrap_or('\u{E000}'), char::from_u32(last).unwrap_or('\u{D7FF}'));
    (first <= last).then(|| ClassUnicodeRange::new(first, last))
}

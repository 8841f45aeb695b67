//! Characters and lines: what queries and the index must agree on.

mod fold;
pub(crate) mod forms;
pub(crate) mod grams;
pub(crate) mod vectors;

use std::ops::Range;

pub(crate) use fold::TABLE as FOLDS;
pub use fold::fold;
use memchr::memchr_iter;
use regex_syntax::hir::{Class, ClassUnicode, ClassUnicodeRange, HirKind};

/// The places of the lines of `text`, without their LF. Only LF ends a line, and the last needs none.
pub fn lines(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let unended = (!text.is_empty() && !text.ends_with('\n')).then_some(text.len());
    memchr_iter(b'\n', text.as_bytes()).chain(unended).map(move |end| std::mem::replace(&mut start, end + 1)..end)
}

pub fn count_lines(text: &str) -> usize {
    count_lines_and_find(text, [b'\n'; 2]).0
}

/// Also says whether the text has either byte, which spares a file that is being searched another pass.
pub(crate) fn count_lines_and_find(text: &str, bytes: [u8; 2]) -> (usize, bool) {
    let (ends, has_one) = vectors::count_and_find(text.as_bytes(), b'\n', bytes);
    (ends + usize::from(!text.is_empty() && !text.ends_with('\n')), has_one)
}

/// Whether it is one of the characters that take no room, and so never decide a match in a passage.
#[inline]
pub fn is_invisible(character: char) -> bool {
    matches!(character, '\u{AD}' | '\u{200B}' | '\u{2060}' | '\u{FE0F}' | '\u{FEFF}')
}

#[inline]
pub(crate) fn has(class: &ClassUnicode, character: char) -> bool {
    let ranges = class.ranges();
    ranges.get(ranges.partition_point(|range| range.end() < character)).is_some_and(|range| range.start() <= character)
}

pub(crate) fn members(class: &ClassUnicode) -> impl Iterator<Item = char> {
    class.iter().flat_map(|range| range.start()..=range.end())
}

/// A class of bytes is empty, or holds only ASCII.
pub(crate) fn characters_of(class: &Class) -> ClassUnicode {
    match class {
        Class::Unicode(class) => class.clone(),
        Class::Bytes(class) => class.to_unicode_class().unwrap_or_else(ClassUnicode::empty),
    }
}

/// A class in the syntax of `regex`, which has Unicode's tables.
pub(crate) fn parse_class(class: &str) -> Option<ClassUnicode> {
    match regex_syntax::parse(class).ok()?.kind() {
        HirKind::Class(class) => Some(characters_of(class)),
        HirKind::Literal(only) => Some(ClassUnicode::new(
            str::from_utf8(&only.0).ok()?.chars().map(|only| ClassUnicodeRange::new(only, only)),
        )),
        _ => None,
    }
}

pub(crate) fn class_of(class: &'static str) -> ClassUnicode {
    parse_class(class).expect("a class that the program writes is valid")
}

/// Asks the processor to fetch the memory around `byte`, which is about to be scanned.
#[inline(always)]
pub(crate) fn prefetch(byte: &u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: the instruction needs only SSE, which every x86-64 processor has, and it reads and writes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(byte).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = byte;
}

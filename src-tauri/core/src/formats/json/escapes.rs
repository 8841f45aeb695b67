//! The text that JSON's escapes stand for.

use std::borrow::Cow;

/// The inside of a string. An escape that JSON lacks, as in `C:\Users`, stays as it is written.
pub(super) fn unescaped(written: &str) -> Cow<'_, str> {
    replaced(written, |escape| {
        let character = match escape.as_bytes().get(1)? {
            b'u' => return readable(escape),
            b'n' => '\n',
            b'r' => '\r',
            b't' => '\t',
            b'b' | b'f' => ' ',
            &byte @ (b'"' | b'\\' | b'/') => char::from(byte),
            _ => return None,
        };
        Some((character, 2))
    })
}

/// A line that is no whole JSON, with only those escapes decoded that hide its words.
pub(super) fn with_words_unescaped(written: &str) -> Cow<'_, str> {
    replaced(written, |escape| readable(escape).filter(|(character, _)| !character.is_ascii()))
}

/// `decode` is given the text from each backslash on, and gives a character and the length of its escape.
#[inline]
fn replaced(written: &str, decode: impl Fn(&str) -> Option<(char, usize)>) -> Cow<'_, str> {
    let next = |text: &str| if text.starts_with('\\') { Some(0) } else { memchr::memchr(b'\\', text.as_bytes()) };
    if next(written).is_none() {
        return written.into();
    }
    let (mut text, mut rest) = (String::with_capacity(written.len()), written);
    while let Some(at) = next(rest) {
        let (character, length) = decode(&rest[at..]).unwrap_or(('\\', 1));
        text.push_str(&rest[..at]);
        text.push(character);
        rest = &rest[at + length..];
    }
    (text + rest).into()
}

/// Half of a surrogate pair, which a program leaves when it cuts an emoji, is U+FFFD.
#[inline]
fn readable(escape: &str) -> Option<(char, usize)> {
    code_point(escape).map(|(character, length)| (character.unwrap_or(char::REPLACEMENT_CHARACTER), length))
}

/// The character of the `\u` escape, or pair of them, that the text begins with, and its length. Half a pair has none.
#[inline]
pub(in crate::formats) fn code_point(escape: &str) -> Option<(Option<char>, usize)> {
    let unit = |at: usize| {
        let digits = escape.as_bytes().get(at..at + 6)?.strip_prefix(b"\\u")?;
        digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)?))
    };
    let first = unit(0)?;
    let low = (0xD800..0xDC00).contains(&first).then(|| unit(6)).flatten().filter(|low| (0xDC00..0xE000).contains(low));
    let (code, length) = low.map_or((first, 6), |low| (0x1_0000 + ((first - 0xD800) << 10) + (low - 0xDC00), 12));
    Some((char::from_u32(code), length))
}

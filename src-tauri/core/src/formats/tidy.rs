//! From decoded text to the text that is searched and shown.

use std::borrow::Cow;

use memchr::memchr2_iter;

use super::json::code_point;
use crate::text::count_lines_and_find;

/// Drops the CR before each LF. In JSON, also writes out `\uXXXX` escapes of non-ASCII characters. Gives the
/// number of lines too, which neither changes.
pub(super) fn tidy(text: Cow<'_, str>, is_json: bool) -> (Cow<'_, str>, usize) {
    let bytes = text.as_bytes();
    let other = if is_json { b'\\' } else { b'\r' };
    let (lines, is_untidy) = count_lines_and_find(&text, [b'\r', other]);
    if !is_untidy {
        return (text, lines);
    }
    let (mut tidied, mut copied, mut escaped_until) = (String::new(), 0, 0);
    for at in memchr2_iter(b'\r', other, bytes) {
        let (character, length) = match bytes[at..] {
            [b'\r', b'\n', ..] => (None, 1),
            [b'\\', ..] if at >= escaped_until => {
                // Half a pair stays as it is written.
                let escape = code_point(&text[at..])
                    .and_then(|(character, length)| Some((character.filter(|own| !own.is_ascii())?, length)));
                escaped_until = at + escape.map_or(2, |(_, length)| length);
                let Some((character, length)) = escape else { continue };
                (Some(character), length)
            }
            _ => continue,
        };
        if copied == 0 {
            tidied.reserve(text.len());
        }
        tidied.push_str(&text[copied..at]);
        tidied.extend(character);
        copied = at + length;
    }
    (if copied == 0 { text } else { (tidied + &text[copied..]).into() }, lines)
}

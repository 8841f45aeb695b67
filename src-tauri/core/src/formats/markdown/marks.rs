//! Telling marks from characters that only look like them, without a parser.

use crate::passage::{Block, Detail, Prose};

/// Characters that are no marks are hidden from the parser behind these, which are as long.
const HIDDEN: [(char, char); 4] = [('*', '\u{1}'), ('_', '\u{2}'), ('~', '\u{3}'), ('<', HIDDEN_BRACKET)];
const HIDDEN_BRACKET: char = '\u{4}';
/// Eyes and mouths, as in `(*^▽^*)`.
const FACE: &str = "^＾´｀≧≦≥≤￣¯°゜▽∀ω・･╹◕◡＼";

#[inline]
pub(super) fn has_inline_marks(text: &str) -> bool {
    // Without an early exit, this is compiled to vector instructions.
    text.bytes().fold(false, |found, byte| {
        found | matches!(byte, b'*' | b'_' | b'~' | b'[' | b'<' | b'&' | b'\\' | b'`' | b'|')
    })
}

/// The detail of a blank line, or of a heading or words without marks.
#[inline]
pub(super) fn simple_line(line: &str) -> Option<Detail> {
    if has_inline_marks(line) {
        return None;
    }
    let count = |wanted: fn(&u8) -> bool| line.bytes().take_while(wanted).count();
    match line.bytes().next() {
        Some(b' ' | b'\t' | b'-' | b'+' | b'>' | b'=') => line.trim().is_empty().then_some(Detail::None),
        Some(b'0'..=b'9') if line[count(u8::is_ascii_digit)..].starts_with(['.', ')']) => None,
        Some(b'#') => {
            let level = count(|&byte| byte == b'#');
            let words = line[level..].strip_prefix(' ').filter(|_| level <= 6 && !line.trim_end().ends_with('#'))?;
            let lead = line.len() - words.trim_start_matches([' ', '\t']).len();
            Some(Detail::Prose(Prose { block: Block::Heading, level: level as u8, lead, ..Prose::default() }))
        }
        _ => Some(Detail::None),
    }
}

/// What follows the `br>` or `br />` with which `text` begins.
pub(in crate::formats) fn line_break(text: &str) -> Option<&str> {
    let (name, rest) = text.split_at_checked(2)?;
    [">", "/>", " />"].iter().find_map(|end| rest.strip_prefix(end)).filter(|_| name.eq_ignore_ascii_case("br"))
}

/// Adds the line to `source`, hiding what CommonMark takes for marks and writers of Chinese do not: `~加油~`, faces and
/// `3*4`. `<br>` is hidden too, or on a line of its own it would make HTML of the lines below.
pub(super) fn add_hiding(line: &str, source: &mut String) {
    let mut from = 0;
    for (at, mark) in line.match_indices(HIDDEN.map(|(mark, _)| mark)) {
        let (mark, after) = (char::from(mark.as_bytes()[0]), &line[at + 1..]);
        let (last, next) = (line[..at].chars().next_back().unwrap_or(' '), after.chars().next().unwrap_or(' '));
        let is_no_mark = match mark {
            '<' => line_break(after).is_some(),
            _ if last == mark || next == mark || last == '\\' => false,
            '~' => true,
            _ => {
                (FACE.contains(last) || FACE.contains(next))
                    || (last.is_ascii_digit() && next.is_ascii_digit())
                    || matches!((last, next), ('>', '<') | ('-', '-') | ('@', '@') | ('=', '=') | ('(', '/'))
            }
        };
        if is_no_mark {
            source.push_str(&line[std::mem::replace(&mut from, at + 1)..at]);
            source.extend(HIDDEN.iter().find(|&&(shown, _)| shown == mark).map(|&(_, hidden)| hidden));
        }
    }
    source.push_str(&line[from..]);
}

/// Adds what the parser gave to `text`, with what was hidden from it. In code, `<br>` is no line break.
pub(super) fn add_revealing(parsed: &str, is_code: bool, text: &mut String) {
    let mut rest = parsed;
    while let Some(at) = rest.bytes().position(|byte| (1..=HIDDEN_BRACKET as u8).contains(&byte)) {
        text.push_str(&rest[..at]);
        let (mark, _) = HIDDEN[usize::from(rest.as_bytes()[at]) - 1];
        let after_break = line_break(&rest[at + 1..]).filter(|_| mark == '<' && !is_code);
        text.push(if after_break.is_some() { '\n' } else { mark });
        rest = after_break.unwrap_or(&rest[at + 1..]);
    }
    text.push_str(rest);
}

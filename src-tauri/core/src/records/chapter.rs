//! Chapters: the ids in their names, their titles, and the tagged lines of their normalised form.

use std::ops::Range;

/// The `ch04` of `ch04_anxious.norm.md` or `ch04.jsonl`.
pub fn chapter_id(name: &str) -> Option<&str> {
    let id = name.split(['_', '.', '-', ' ']).next()?;
    let (letters, number) = id.split_at_checked(2)?;
    (letters.eq_ignore_ascii_case("ch") && number.starts_with(|first: char| first.is_ascii_digit())).then_some(id)
}

/// The heading that a text opens with.
pub fn title(text: &str) -> Option<&str> {
    let title = text.trim_start().lines().next()?.strip_prefix("# ")?.trim();
    Some(&title[..title.floor_char_boundary(200)])
}

/// The name in a normalised chapter's `@character:` header.
pub fn character(text: &str) -> Option<&str> {
    text.lines().take(20).find_map(|line| line.strip_prefix("@character:")).map(str::trim)
}

/// A line such as `[PROBE][S|MONO] 我是谁？`.
pub struct TaggedLine {
    /// Without their brackets. The last says who speaks.
    pub tags: Vec<Range<usize>>,
    pub words: Range<usize>,
}

impl TaggedLine {
    pub fn read(line: &str) -> Option<Self> {
        let (mut tags, mut rest) = (Vec::new(), line);
        loop {
            let opened = rest.trim_start().strip_prefix('[')?;
            let (tag, after) = opened.split_once(']')?;
            let start = line.len() - opened.len();
            tags.push(start..start + tag.len());
            match tag {
                "S" | "S|MONO" | "U" | "UI" => {
                    return Some(Self { tags, words: line.len() - after.trim_start().len()..line.len() });
                }
                "PROBE" | "INJECT" => rest = after,
                _ => return None,
            }
        }
    }
}

/// Whether most of the first lines of a text, apart from its headers, are tagged. A page that only quotes a few is not.
pub fn is_normalised(text: &str) -> bool {
    let head = &text[..text.floor_char_boundary(8192)];
    let body = head.lines().filter(|line| !line.trim().is_empty() && !line.starts_with(['#', '@', '`'])).take(20);
    body.map(|line| if TaggedLine::read(line).is_some() { 1 } else { -1 }).sum::<i32>() > 0
}

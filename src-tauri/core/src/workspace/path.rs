//! Paths within a workspace: relative, with `/` on every system, and `""` for the root.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use crate::{Error, Result};

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
}

/// In lower case and composed, since macOS may store `が` or `é` as two characters, and people type them as one.
pub(crate) fn comparable(name: &str) -> Cow<'_, str> {
    if name.chars().all(|character| character.is_ascii() || ('一'..='鿿').contains(&character)) {
        if name.bytes().any(|byte| byte.is_ascii_uppercase()) { name.to_ascii_lowercase().into() } else { name.into() }
    } else {
        name.to_lowercase().nfc().collect::<String>().into()
    }
}

pub(crate) fn is_within(path: &str, folder: &str) -> bool {
    folder.is_empty() || path.strip_prefix(folder).is_some_and(|rest| rest.starts_with('/'))
}

/// Orders names without case, and by their bytes where only case differs.
pub(super) fn order_names(a: &str, b: &str) -> Ordering {
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let lower = u8::to_ascii_lowercase;
    a.as_bytes()[shared..].iter().map(lower).cmp(b.as_bytes()[shared..].iter().map(lower)).then_with(|| a.cmp(b))
}

/// Names whose numbers differ are in the order of those, by [`order_names`].
pub(super) fn order_of_start(name: &str) -> u128 {
    let (mut start, length) = ([0; 16], name.len().min(16));
    start[..length].copy_from_slice(&name.as_bytes()[..length]);
    u128::from_be_bytes(start.map(|byte| byte.to_ascii_lowercase()))
}

/// Orders paths component by component.
pub(crate) fn order(a: &str, b: &str) -> Ordering {
    let first_difference = a.split('/').zip(b.split('/')).find(|(a, b)| a != b);
    first_difference.map_or_else(|| a.len().cmp(&b.len()), |(a, b)| order_names(a, b))
}

/// Bytes that are not Unicode are written as `%B5`, so that two such names stay apart.
pub(super) fn shown(name: &OsStr) -> Cow<'_, str> {
    name.to_str().map(Cow::Borrowed).unwrap_or_else(|| {
        let mut text = String::new();
        for chunk in name.as_encoded_bytes().utf8_chunks() {
            text.push_str(chunk.valid());
            for byte in chunk.invalid() {
                let _ = write!(text, "%{byte:02X}");
            }
        }
        text.into()
    })
}

/// The names along a path as someone typed it. An absolute path must begin with `root`.
pub(super) fn names_along<'a>(typed: &'a str, root: &Path) -> Result<Vec<&'a str>> {
    let outside = || Error::OutsideWorkspace { path: typed.into() };
    let relative = Path::new(typed).strip_prefix(root).ok().and_then(Path::to_str).unwrap_or(typed);
    if relative.starts_with(['/', '\\']) || matches!(relative.as_bytes(), [_, b':'] | [_, b':', b'/' | b'\\', ..]) {
        return Err(outside());
    }
    let mut names = Vec::new();
    for name in relative.split(['/', '\\']) {
        match name {
            "" | "." => {}
            ".." => drop(names.pop().ok_or_else(outside)?),
            _ => names.push(name),
        }
    }
    Ok(names)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_start_of_a_name_never_contradicts_its_order() {
        let names = [
            "",
            "a",
            "A",
            "a.md",
            "B",
            "_",
            "Z",
            "日记",
            "2026-03-04_12-00-01",
            "2026-03-04_12-00-02",
            "2026-03-04_12-0",
        ];
        for (a, b) in names.into_iter().flat_map(|a| names.map(|b| (a, b))) {
            let by_start = order_of_start(a).cmp(&order_of_start(b));
            assert!(by_start.is_eq() || by_start == order_names(a, b), "{a} and {b}");
        }
    }
}

//! Paths within a workspace: relative, with `/` on every system, and `""` for the root.

use std::borrow::Cow;
use std::cmp::Ordering;
use std::ffi::OsStr;
use std::fmt::Write;
use std::path::{Component, Path, Prefix};

use crate::{Error, Result};

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit_once('/').map_or(path, |(_, name)| name)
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
    let relative = below(typed, root).unwrap_or(typed);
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

/// The rest of a path that begins with `root`. Windows ignores case, and reads `\\?\C:` as `C:`.
fn below<'a>(typed: &'a str, root: &Path) -> Option<&'a str> {
    let spelling = |component: Component| {
        let text = match component {
            Component::Prefix(prefix) => match prefix.kind() {
                Prefix::Disk(letter) | Prefix::VerbatimDisk(letter) => format!("{}:", char::from(letter)),
                Prefix::UNC(host, share) | Prefix::VerbatimUNC(host, share) => [shown(host), shown(share)].join("/"),
                _ => shown(prefix.as_os_str()).into(),
            },
            _ => shown(component.as_os_str()).into(),
        };
        if cfg!(windows) { text.to_lowercase() } else { text }
    };
    let mut rest = Path::new(typed).components();
    let begins_so = root.components().all(|wanted| rest.next().map(spelling) == Some(spelling(wanted)));
    rest.as_path().to_str().filter(|_| begins_so)
}

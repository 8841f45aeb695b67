//! File patterns. They ignore case and match at any depth, `*` never crosses `/`, and `!` makes an exception.

use globset::{Glob, GlobBuilder, GlobSet, GlobSetBuilder};

use super::path::{comparable, name_of};
use crate::{Error, Result};

#[derive(Debug)]
pub(crate) struct Patterns {
    wanted: Globs,
    exceptions: Globs,
}

impl Patterns {
    fn new(patterns: &[String]) -> Result<Self> {
        let (mut wanted, mut exceptions) = (Vec::new(), Vec::new());
        for pattern in patterns.iter().map(|pattern| comparable(pattern.trim()).replace('\\', "/")) {
            match pattern.strip_prefix('!') {
                Some(exception) => exceptions.push(exception.to_owned()),
                None => wanted.push(pattern),
            }
        }
        Ok(Self { wanted: Globs::new(&wanted)?, exceptions: Globs::new(&exceptions)? })
    }

    /// Reads patterns as people type them: `md`, `.md`, `ch05`, `*.md; *.txt`, `raw\*.md`. `None` stands for all files.
    pub fn typed(text: &str) -> Result<Option<Self>> {
        let mut patterns = Vec::new();
        for item in items(&text.replace('＊', "*")) {
            let (sign, item) = item.strip_prefix('!').map_or(("", item), |rest| ("!", rest));
            if !item.contains(['*', '?', '/', '\\']) {
                patterns.extend(
                    item.split_whitespace().map(|ending| format!("{sign}*.{}", ending.trim_start_matches('.'))),
                );
                patterns.extend(is_part_of_a_name(item).then(|| format!("{sign}*{}*", globset::escape(item))));
            }
            let item = &item.split(',').map(str::trim).collect::<Vec<_>>().join(",");
            patterns.push(format!("{sign}{}", if item == "*.*" { "*" } else { item }));
        }
        if patterns.iter().all(|pattern| pattern == "*") {
            return Ok(None);
        }
        // A pasted name may hold brackets and commas.
        patterns.extend((!text.contains(['*', '＊', '?', '!'])).then(|| globset::escape(text)));
        if patterns.iter().all(|pattern| pattern.starts_with('!')) {
            patterns.push("*".into());
        }
        Self::new(&patterns).map(Some)
    }

    pub fn fits(&self, path: &str) -> bool {
        let path = comparable(path);
        self.wanted.fits(&path) && !self.exceptions.fits(&path)
    }
}

/// `ch05` and `日记` are. `md` is only an ending, and `a.md` a whole name.
fn is_part_of_a_name(item: &str) -> bool {
    const LONG_ENDINGS: &[&str] = &["jsonl", "jsonc", "json5", "ndjson", "markdown", "ipynb", "svelte", "cypher"];
    let is_ending = |word: &str| {
        let is_short = word.len() <= 4 && word.bytes().all(|byte| byte.is_ascii_alphabetic());
        is_short || LONG_ENDINGS.iter().any(|ending| word.eq_ignore_ascii_case(ending))
    };
    !item.contains(['.', '{']) && !item.split_whitespace().all(is_ending)
}

pub(super) fn glob(pattern: &str, is_path: bool) -> Result<Glob, globset::Error> {
    // A glob's `?` is one byte, and a user's is one character.
    let pattern = pattern.replace('?', &"{[ -~],BB,BBB,BBBB}".replace('B', "[!\u{1}-~]"));
    GlobBuilder::new(&pattern).literal_separator(is_path).build()
}

/// Splits a list at commas and semicolons outside braces, and at spaces before an ending.
pub(super) fn items(text: &str) -> impl Iterator<Item = &str> {
    let (mut items, mut depth, mut start) = (Vec::new(), 0, 0);
    for (at, character) in text.char_indices() {
        let end = at + character.len_utf8();
        depth += i32::from(character == '{') - i32::from(character == '}');
        let before_ending = character.is_whitespace() && text[end..].starts_with(['*', '.', '!']);
        if depth <= 0 && (before_ending || ",;，；、".contains(character)) {
            items.push(&text[start..at]);
            start = end;
        }
    }
    items.into_iter().chain([&text[start..]]).map(str::trim).filter(|item| !item.is_empty())
}

/// Patterns without a `/` are matched against the name alone, which `globset` does without a regex.
#[derive(Debug)]
struct Globs {
    names: GlobSet,
    paths: GlobSet,
}

impl Globs {
    fn new(patterns: &[String]) -> Result<Self> {
        let invalid = |pattern: &str, error: globset::Error| Error::InvalidPattern {
            pattern: pattern.into(),
            detail: error.kind().to_string(),
        };
        let (mut names, mut paths) = (GlobSetBuilder::new(), GlobSetBuilder::new());
        for pattern in patterns.iter().filter(|pattern| !pattern.is_empty()) {
            let is_path = pattern.contains('/');
            let inside = if pattern.ends_with('/') { "**" } else { "" };
            let (set, whole) = match is_path {
                true => {
                    (&mut paths, format!("**/{}{inside}", pattern.trim_start_matches("./").trim_start_matches('/')))
                }
                false => (&mut names, pattern.clone()),
            };
            set.add(glob(&whole, is_path).map_err(|error| invalid(pattern, error))?);
        }
        let build = |set: GlobSetBuilder| set.build().map_err(|error| invalid(&patterns.join(","), error));
        Ok(Self { names: build(names)?, paths: build(paths)? })
    }

    fn fits(&self, path: &str) -> bool {
        (!self.names.is_empty() && self.names.is_match(name_of(path)))
            || (!self.paths.is_empty() && self.paths.is_match(path))
    }
}

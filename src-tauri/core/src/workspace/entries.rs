//! The entries that users add to the lists, read as people type them: a path copied from anywhere, the name of a file
//! or folder with or without its ending, a pattern, or several of those.

use std::path::Path;
use std::sync::LazyLock;

use globset::{Glob, GlobSet};
use regex::Regex;

use super::path::comparable;
use super::patterns::{glob, items};
use crate::{Error, Result};

/// A folder on disk, and the path that it has in the workspace.
#[derive(Debug)]
pub(super) struct Mount {
    disk: String,
    path: &'static str,
}

impl Mount {
    /// One for each way to spell the folder.
    pub fn all(disk: &Path, path: &'static str) -> impl Iterator<Item = Self> {
        [Some(disk.to_owned()), disk.canonicalize().ok()].into_iter().flatten().map(move |disk| {
            let disk = disk.to_string_lossy().replace(r"\\?\UNC\", "/").replace(r"\\?\", "");
            Self { disk: plain(&disk).trim_matches('/').into(), path }
        })
    }

    /// What is left of a path whose first names lead to this folder. With `in_part`, they need not lead all the way
    /// from the top of the disk, so that what is private stays so when its own folder is opened.
    fn below<'a>(&self, path: &'a str, in_part: bool) -> Vec<&'a str> {
        let ends = path.match_indices('/').map(|(at, _)| at).chain([path.len()]);
        let leads_here = |&end: &usize| {
            self.disk.strip_suffix(&path[..end]).is_some_and(|rest| rest.is_empty() || (in_part && rest.ends_with('/')))
        };
        let mut rests: Vec<_> = ends.filter(leads_here).map(|end| path[end..].trim_start_matches('/')).collect();
        let is_above = path.contains('/') && self.disk.strip_prefix(path).is_some_and(|rest| rest.starts_with('/'));
        rests.extend((in_part && is_above).then_some(""));
        rests
    }
}

#[derive(Debug)]
pub(super) struct Entries {
    pub wanted: GlobSet,
    pub exceptions: GlobSet,
}

impl Entries {
    pub fn new(entries: &[String], mounts: &[Mount], is_private: bool) -> Result<Self> {
        let (mut wanted, mut exceptions) = (Vec::new(), Vec::new());
        for entry in entries.iter().map(|entry| plain(entry)) {
            // A name may hold a comma or begin with `!`, so the entry also counts as it stands.
            wanted.extend(globs(&entry, mounts, is_private, true));
            for item in entry.lines().flat_map(items).filter(|item| *item != entry || item.starts_with('!')) {
                match item.strip_prefix('!') {
                    Some(exception) => exceptions.extend(globs(exception, mounts, false, false)),
                    None => wanted.extend(globs(item, mounts, is_private, true)),
                }
            }
        }
        let build = |globs: Vec<Glob>| {
            GlobSet::new(globs).map_err(|error| Error::InvalidPattern {
                pattern: entries.join(", "),
                detail: error.kind().to_string(),
            })
        };
        Ok(Self { wanted: build(wanted)?, exceptions: build(exceptions)? })
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty() && self.exceptions.is_empty()
    }
}

fn plain(typed: &str) -> String {
    comparable(typed.trim()).replace(['\\', '／'], "/").replace('＊', "*")
}

/// Every reading of one name or path. Only with `loosely` may it lack its ending, or be nothing but one.
fn globs(item: &str, mounts: &[Mount], in_part: bool, loosely: bool) -> Vec<Glob> {
    let item = item.trim_matches(['"', '“', '”', ' ']);
    let (is_folder, path) = (item.ends_with('/'), item.trim_start_matches("./").trim_matches('/'));
    if path.is_empty() {
        return Vec::new();
    }
    let mut starts = vec![("**/", path)];
    starts
        .extend(mounts.iter().flat_map(|mount| mount.below(path, in_part).into_iter().map(|rest| (mount.path, rest))));
    let mut patterns = Vec::new();
    for (start, rest) in starts {
        if rest.is_empty() {
            patterns.push(format!("{start}**"));
            continue;
        }
        for rest in readings(rest) {
            patterns.extend([format!("{start}{rest}"), format!("{start}{rest}/**")]);
            patterns.extend((loosely && !is_folder && !rest.contains('*')).then(|| format!("{start}{rest}.*")));
        }
    }
    let ending = path.strip_prefix('.').unwrap_or(path);
    if loosely && !is_folder && ending.len() <= 5 && ending.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        patterns.push(format!("**/*.{ending}"));
    }
    // A reading that is no valid pattern is not the one that was meant.
    patterns.iter().filter_map(|pattern| glob(pattern, true).ok()).collect()
}

/// With its brackets and braces as part of a name, and if they can be meant as a pattern's, as that too.
fn readings(text: &str) -> Vec<String> {
    static CHOICE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\[[!^]?(?:\w\w?|(?:\w-\w)+)\]").expect("the pattern is valid"));
    let escape = |character: char| match character {
        '[' | ']' | '{' | '}' => format!("[{character}]"),
        _ => character.into(),
    };
    let is_choice = text.contains(['[', '{']) && (CHOICE.is_match(text) || (text.contains('{') && text.contains(',')));
    [text.chars().map(escape).collect()].into_iter().chain(is_choice.then(|| text.replace(", ", ","))).collect()
}

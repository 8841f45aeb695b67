//! What one bar of an analysis stands for, and the search that finds its matches.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::Period;
use super::copies::{Copies, chapter_name};
use crate::records::Speaker;
use crate::search::{Search, SearchRequest};
use crate::workspace::{File, Patterns, Scope};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum Group {
    Period(Period),
    /// The number comes first, so that `ch9` comes before `ch10`.
    Chapter {
        number: u32,
        name: String,
    },
    File {
        path: String,
    },
    Scope {
        scope: Scope,
    },
    Speaker {
        speaker: Speaker,
    },
}

impl Group {
    pub(super) fn chapter_of(file: &File) -> Option<Self> {
        let name = chapter_name(file)?.to_ascii_lowercase();
        let digits = name["ch".len()..].split(|character: char| !character.is_ascii_digit()).next()?;
        Some(Self::Chapter { number: digits.parse().unwrap_or(u32::MAX), name })
    }

    /// The workspace and `memory_bench` hold the other scopes, so bars for them would count lines twice.
    pub(super) fn scope_of(file: &File) -> Option<Self> {
        let is_own = |&scope: &Scope| !matches!(scope, Scope::Workspace | Scope::MemoryBench) && file.scopes.has(scope);
        Scope::ALL.into_iter().find(is_own).map(|scope| Self::Scope { scope })
    }

    /// The request of `search`, held to this group.
    pub(super) fn narrow(&self, search: &Search, include_copies: bool) -> SearchRequest {
        let mut request = search.request().clone();
        let files = search.snapshot().files();
        match self {
            Self::Period(Period { from, to }) => {
                // A week or a month may reach past the date filter that its bar was counted under.
                let read = |date: &Option<String>| date.as_deref()?.trim().parse().ok();
                request.date_from = Some(read(&request.date_from).map_or(*from, |set| (*from).max(set)).to_string());
                request.date_to = Some(read(&request.date_to).map_or(*to, |set| (*to).min(set)).to_string());
            }
            Self::Speaker { speaker } => request.speaker = Some(*speaker),
            Self::Scope { scope } => {
                let reaches_outside = |file: &File| file.scopes.has(*scope) && !file.scopes.has(Scope::MemoryBench);
                if request.scope == Scope::MemoryBench && files.iter().any(reaches_outside) {
                    request.folder.get_or_insert_with(|| Scope::MemoryBench.name().into());
                }
                request.scope = *scope;
            }
            Self::File { path } => request.file_pattern = pattern_for(path, search),
            Self::Chapter { name, .. } => {
                let matched = search.counts().map(|(file, _)| file);
                let mut own: Vec<_> =
                    matched.filter(|&file| Self::chapter_of(&files[file]).as_ref() == Some(self)).collect();
                if !include_copies {
                    own = Copies::among(search.snapshot(), own.iter().copied()).first_of_each_family(own);
                }
                let patterns: Vec<_> = own.iter().map(|&file| pattern_for(&files[file].path, search)).collect();
                request.file_pattern = if own.is_empty() { literal(name) } else { patterns.join(", ") };
            }
        }
        request
    }
}

/// The shortest pattern that fits this file and no other with a match, since the user gets to read it.
fn pattern_for(path: &str, search: &Search) -> String {
    let files = search.snapshot().files();
    let is_exact = |pattern: &String| {
        let Ok(Some(pattern)) = Patterns::typed(pattern) else { return false };
        search.counts().all(|(file, _)| pattern.fits(&files[file].path) == (files[file].path == path))
    };
    let whole = literal(path);
    let name = whole.rsplit('/').next().unwrap_or_default().to_owned();
    // A pattern matches at any depth, so only an exception ties it to the root.
    [name, whole.clone()].into_iter().find(is_exact).unwrap_or_else(|| format!("/{whole}, !*/{whole}"))
}

/// Typed patterns have no escapes, so `?` stands in for each character that means something in one.
fn literal(text: &str) -> String {
    text.replace(|character: char| character.is_whitespace() || "*＊[]{}!\\,;，；、".contains(character), "?")
}

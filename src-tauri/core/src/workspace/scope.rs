//! The named sets of folders that a search can be held to.

use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Scope {
    #[default]
    Workspace,
    MemoryBench,
    Diary,
    Prompts,
    Saved,
    Chapters,
    Conversations,
    Memory,
}

impl Scope {
    pub const ALL: [Self; 8] = [
        Self::Workspace,
        Self::MemoryBench,
        Self::Diary,
        Self::Prompts,
        Self::Saved,
        Self::Chapters,
        Self::Conversations,
        Self::Memory,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Workspace => "workspace",
            Self::MemoryBench => "memory_bench",
            Self::Diary => "diary",
            Self::Prompts => "prompts",
            Self::Saved => "saved",
            Self::Chapters => "chapters",
            Self::Conversations => "conversations",
            Self::Memory => "memory",
        }
    }

    /// Every place where the lab has kept this scope's files. `*` stands for any one folder.
    pub fn places(self) -> &'static [&'static str] {
        match self {
            Self::Workspace => &[""],
            Self::MemoryBench => &["memory_bench"],
            Self::Diary => &["memory_bench/data/diary", "data/diary", "data/*/diary", "memory/diary"],
            Self::Prompts => &["memory_bench/server/prompts", "prompts"],
            Self::Saved => &["memory_bench/data/saved"],
            Self::Chapters => &["memory_bench/data/source"],
            Self::Conversations => {
                &["memory_bench/conversations", "memory_bench/data/conversations", "data/conversations", "chat_history"]
            }
            Self::Memory => &[
                "memory_bench/server/memory",
                "data/memory",
                "data/*/memory",
                "memory/wiki",
                "memory_bench/data/claims",
                "memory_bench/logs/replay_mem0",
            ],
        }
    }

    /// The file pattern of the command line and the tool calls when none is given. Data scopes hold no Python.
    pub fn default_pattern(self) -> &'static str {
        match self {
            Self::Workspace | Self::MemoryBench => "*.py",
            _ => "*",
        }
    }

    /// Reads a listing's purpose: a scope's name, or its singular.
    pub fn for_purpose(purpose: &str) -> Result<Self, Error> {
        match purpose {
            "prompt" => Ok(Self::Prompts),
            "conversation" => Ok(Self::Conversations),
            _ => purpose.parse().map_err(|_| Error::UnknownPurpose { purpose: purpose.into() }),
        }
    }

    /// Whether `folder` is one of the scope's places or lies below one.
    pub fn covers(self, folder: &str) -> bool {
        self.places().iter().any(|place| below(place, folder).is_some())
    }

    /// Whether `folder` is itself one of the scope's places.
    pub(crate) fn is_at(self, folder: &str) -> bool {
        self.places().iter().any(|place| below(place, folder) == Some(0))
    }

    pub(crate) fn missing(self) -> Error {
        Error::ScopeMissing { folders: self.places().iter().map(|&place| place.into()).collect() }
    }
}

/// How many levels below `place` the folder lies.
fn below(place: &str, folder: &str) -> Option<usize> {
    let mut names = folder.split_terminator('/');
    let is_next = |wanted: &str| names.next().is_some_and(|name| fits(wanted, name));
    place.split_terminator('/').all(is_next).then(|| names.count())
}

/// Whether a folder's name fits one name of a place.
pub(super) fn fits(wanted: &str, name: &str) -> bool {
    wanted == "*" || name.eq_ignore_ascii_case(wanted)
}

impl FromStr for Scope {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL
            .into_iter()
            .find(|scope| scope.name() == name)
            .ok_or_else(|| Error::UnknownScope { scope: name.into() })
    }
}

/// The scopes that cover one folder.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scopes(u8);

impl Scopes {
    pub fn of(folder: &str) -> Self {
        Self::that(|scope| scope.covers(folder))
    }

    /// Those that may have files behind a folder that is not read.
    pub(super) fn behind(folder: &str) -> Self {
        let leads_to = |place: &&str| place.split('/').zip(folder.split('/')).all(|(wanted, name)| fits(wanted, name));
        Self::that(|scope| scope.covers(folder) || scope.places().iter().any(leads_to))
    }

    fn that(chosen: impl Fn(Scope) -> bool) -> Self {
        Self(Scope::ALL.into_iter().filter(|&scope| chosen(scope)).fold(0, |bits, scope| bits | 1 << scope as u8))
    }

    pub fn has(self, scope: Scope) -> bool {
        self.0 & 1 << scope as u8 != 0
    }
}

//! What the window remembers between launches. `docs/settings.md` describes the file.

mod change;
mod store;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

pub use change::Change;
pub use store::{Store, Stored, Trouble};

use crate::search::SearchRequest;
use crate::workspace::{Options, Rules};

/// Raised whenever a field is added or changes meaning, since an older program would drop what it does not know.
const VERSION: u64 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Settings {
    version: u64,
    pub language: Language,
    pub theme: Theme,
    /// The roots of the workspaces that were opened, the last one first.
    pub recent: Vec<String>,
    /// `None` until the user changes them, so that they follow the defaults of later versions.
    pub rules: Option<Rules>,
    pub context_lines: usize,
    pub panes: Panes,
    /// The searches that the user acted on, the last one first.
    pub history: Vec<SearchRequest>,
    pub saved: Vec<SearchRequest>,
    /// By root.
    pub workspaces: BTreeMap<String, WorkspaceSettings>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Language {
    #[default]
    System,
    Zh,
    En,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Panes {
    pub files_shown: bool,
    /// In the page's pixels.
    pub files_width: f32,
    /// The reader's share of the width beside the file list.
    pub reader_percent: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct WorkspaceSettings {
    /// The folders that the user made tabs of.
    pub tabs: Vec<String>,
    /// The encodings that the user picked, by path.
    pub encodings: BTreeMap<String, String>,
    /// Where `memory_bench` is, if not in the workspace's root.
    pub memory_bench: Option<String>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            language: Language::default(),
            theme: Theme::default(),
            recent: Vec::new(),
            rules: None,
            context_lines: 1,
            panes: Panes::default(),
            history: Vec::new(),
            saved: Vec::new(),
            workspaces: BTreeMap::new(),
        }
    }
}

impl Default for Panes {
    fn default() -> Self {
        Self { files_shown: true, files_width: 232.0, reader_percent: 52.0 }
    }
}

impl Settings {
    /// How the workspace at `root` is to be read.
    pub fn options(&self, root: &str) -> Options {
        let own = self.workspaces.get(root).cloned().unwrap_or_default();
        Options {
            memory_bench: own.memory_bench.map(PathBuf::from),
            rules: self.rules.clone().unwrap_or_default(),
            encodings: own.encodings,
        }
    }
}

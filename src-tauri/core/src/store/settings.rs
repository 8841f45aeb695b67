//! What the window remembers between launches.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

use super::{Contents, Landmarks, SettingsChange, first_format};
use crate::search::{SearchRequest, Sort};
use crate::workspace::{Options, Rules};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct Settings {
    pub language: Language,
    pub theme: Theme,
    /// The roots of the workspaces that were opened, the last one first.
    pub recent: Vec<String>,
    pub rules: Rules,
    /// Whether what was read of a workspace is kept on disk, so that it opens at once the next time.
    pub cache: bool,
    /// The folder of the model that finds by meaning.
    pub model: Option<String>,
    pub context_lines: usize,
    pub panes: Panes,
    /// The searches that the user acted on, the last one first.
    pub history: Vec<SearchRequest>,
    pub saved: Vec<SavedSearch>,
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
    /// Its id, if that is not its root.
    #[ts(skip)]
    pub(super) id: Option<String>,
    #[ts(skip)]
    pub(super) landmarks: Landmarks,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
#[ts(export)]
pub struct SavedSearch {
    pub request: SearchRequest,
    /// Empty until the user gives it one.
    pub name: String,
    /// Days that move with today, in place of the request's.
    pub dates: Option<SavedDates>,
    pub sort: Option<Sort>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum SavedDates {
    Today,
    /// The last 7 days.
    Week,
    /// The last 30.
    Month,
    LastMonth,
    Year,
}

impl SavedSearch {
    /// Whether the two find the same, whatever they are called and however they are sorted.
    pub(super) fn is(&self, other: &Self) -> bool {
        self.request == other.request && self.dates == other.dates
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: Language::default(),
            theme: Theme::default(),
            recent: Vec::new(),
            rules: Rules::default(),
            cache: true,
            model: None,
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

impl Contents for Settings {
    const NAME: &'static str = "settings";
    const VERSION: u64 = 2;
    type Change = SettingsChange;

    fn read(version: u64, mut json: Value) -> serde_json::Result<Self> {
        if version < 2 {
            first_format::upgrade(&mut json)?;
        }
        serde_json::from_value(json)
    }

    fn apply(&mut self, change: SettingsChange) {
        change.apply(self);
    }
}

impl Settings {
    /// How the workspace at `root` is to be read.
    pub fn options(&self, root: &str) -> Options {
        let own = self.workspaces.get(root).cloned().unwrap_or_default();
        Options {
            memory_bench: own.memory_bench.map(PathBuf::from),
            rules: self.rules.clone(),
            encodings: own.encodings,
            ..Options::default()
        }
    }
}

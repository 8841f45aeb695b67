//! The changes that can be made to the settings.

use serde::Deserialize;
use ts_rs::TS;

use super::identity::Earlier;
use super::{Landmarks, Language, Panes, SavedSearch, Settings, Theme, WorkspaceSettings};
use crate::search::{MOST_CONTEXT, SearchRequest};
use crate::workspace::{ENCODINGS, Edits, List};
use crate::{Error, Result};

pub(super) const MOST_RECENT: usize = 8;
pub(super) const MOST_HISTORY: usize = 50;

/// `workspace` is always a workspace's root.
#[derive(Clone, Debug, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[ts(export)]
pub enum SettingsChange {
    Language {
        language: Language,
    },
    Theme {
        theme: Theme,
    },
    ContextLines {
        lines: usize,
    },
    Panes {
        panes: Panes,
    },
    Cache {
        on: bool,
    },
    #[serde(skip)]
    Model {
        folder: Option<String>,
    },
    /// Puts an entry in a list, or takes it out.
    Rule {
        list: List,
        entry: String,
        listed: bool,
    },
    /// Replaces all that the user changed in a list.
    Rules {
        list: List,
        edits: Edits,
    },
    #[serde(skip)]
    Opened {
        workspace: String,
        earlier: Option<Earlier>,
        landmarks: Landmarks,
    },
    ForgetRecent {
        workspace: String,
    },
    Tab {
        workspace: String,
        folder: String,
        shown: bool,
    },
    Encoding {
        workspace: String,
        paths: Vec<String>,
        encoding: Option<String>,
    },
    MemoryBench {
        workspace: String,
        folder: Option<String>,
    },
    Remember {
        request: SearchRequest,
    },
    ClearHistory,
    /// Saves a search, or changes the saved one that finds the same. Without `at`, it keeps its place or comes last.
    Save {
        search: SavedSearch,
        at: Option<usize>,
    },
    Unsave {
        search: SavedSearch,
    },
}

impl SettingsChange {
    /// Refuses what would stop every later search, or a workspace from opening.
    pub(super) fn check(&self) -> Result<()> {
        match self {
            Self::ContextLines { lines } if *lines > MOST_CONTEXT => Err(Error::TooMuchContext { limit: MOST_CONTEXT }),
            Self::Encoding { encoding: Some(label), .. } if !ENCODINGS.contains(&label.as_str()) => {
                Err(Error::UnknownEncoding { label: label.clone() })
            }
            _ => Ok(()),
        }
    }

    pub(super) fn apply(self, settings: &mut Settings) {
        match self {
            Self::Language { language } => settings.language = language,
            Self::Theme { theme } => settings.theme = theme,
            Self::ContextLines { lines } => settings.context_lines = lines,
            Self::Panes { panes } => settings.panes = panes,
            Self::Cache { on } => settings.cache = on,
            Self::Model { folder } => settings.model = folder,
            Self::Rule { list, entry, listed } => settings.rules.set(list, &entry, listed),
            Self::Rules { list, edits } => *settings.rules.of_mut(list) = edits,
            Self::Opened { workspace, earlier, landmarks } => {
                settings.follow(&workspace, earlier.as_ref());
                own(settings, workspace.clone()).landmarks = landmarks;
                put_first(&mut settings.recent, workspace, MOST_RECENT);
            }
            Self::ForgetRecent { workspace } => settings.recent.retain(|root| *root != workspace),
            Self::Tab { workspace, folder, shown } => keep(&mut own(settings, workspace).tabs, folder, shown),
            Self::Encoding { workspace, paths, encoding } => {
                let chosen = &mut own(settings, workspace).encodings;
                for path in paths {
                    match &encoding {
                        Some(label) => chosen.insert(path, label.clone()),
                        None => chosen.remove(&path),
                    };
                }
            }
            Self::MemoryBench { workspace, folder } => own(settings, workspace).memory_bench = folder,
            Self::Remember { request } => put_first(&mut settings.history, request, MOST_HISTORY),
            Self::ClearHistory => settings.history.clear(),
            Self::Save { search, at } => {
                let at = at.or_else(|| settings.saved.iter().position(|other| other.is(&search)));
                settings.saved.retain(|other| !other.is(&search));
                settings.saved.insert(at.unwrap_or(usize::MAX).min(settings.saved.len()), search);
            }
            Self::Unsave { search } => settings.saved.retain(|other| !other.is(&search)),
        }
        settings.workspaces.retain(|_, own| *own != WorkspaceSettings::default());
    }
}

fn own(settings: &mut Settings, root: String) -> &mut WorkspaceSettings {
    settings.workspaces.entry(root).or_default()
}

fn put_first<T: PartialEq>(list: &mut Vec<T>, item: T, most: usize) {
    list.retain(|other| *other != item);
    list.insert(0, item);
    list.truncate(most);
}

fn keep<T: PartialEq>(list: &mut Vec<T>, item: T, kept: bool) {
    if !kept {
        list.retain(|other| *other != item);
    } else if !list.contains(&item) {
        list.push(item);
    }
}

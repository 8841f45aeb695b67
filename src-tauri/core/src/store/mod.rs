//! What the app keeps of the user's own: the settings, which `docs/settings.md` describes. The window reads and writes
//! them, and the command line and the tool calls only read them.

mod agents;
mod change;
mod first_format;
mod identity;
mod safe_file;
mod settings;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use serde::Serialize;
use ts_rs::TS;

pub use agents::{Stamp, chosen_model, for_agents, keeps_cache, stamp};
pub use change::Change;
pub use identity::{Landmarks, root_of};
pub use safe_file::{Document, SafeFile, Trouble};
pub use settings::{Language, Panes, SavedDates, SavedSearch, Settings, Theme, WorkspaceSettings};

use crate::Result;
use crate::workspace::Workspace;

/// The name of the app's folders, as `tauri.conf.json` has it.
pub const APP_ID: &str = "org.xnnehanglab.labsearch";

/// The window's settings.
pub struct Store(SafeFile<Settings>);

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "StoredSettings")]
pub struct Stored {
    pub settings: Settings,
    pub trouble: Option<Trouble>,
}

impl Store {
    pub fn new(folder: PathBuf) -> Self {
        Self(SafeFile::new(folder))
    }

    /// The settings as they are now, with what other running copies of the app have stored.
    pub fn read(&self) -> Stored {
        let (settings, trouble) = self.0.read();
        Stored { settings, trouble }
    }

    /// Fails only if the change is not valid. One that cannot be written holds until the program ends.
    pub fn change(&self, change: Change) -> Result<Stored> {
        change.check()?;
        let (settings, trouble) = self.0.change(change);
        Ok(Stored { settings, trouble })
    }

    /// Opens the workspace at `root` with its settings, which follow it if it was renamed or moved, and makes it the
    /// most recent one.
    pub fn open(&self, root: &Path) -> Result<Workspace> {
        let (mut settings, name) = (self.read().settings, root.display().to_string());
        let earlier = settings.earlier_place(root);
        settings.follow(&name, earlier.as_ref());
        let workspace = Workspace::open(root, settings.options(&name))?;
        self.change(Change::Opened { workspace: name, earlier, landmarks: Landmarks::of(&workspace) })?;
        Ok(workspace)
    }
}

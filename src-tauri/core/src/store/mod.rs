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
pub use change::SettingsChange;
pub use identity::{Landmarks, root_of};
pub use safe_file::{Contents, SafeFile, Trouble};
pub use settings::{Language, Panes, SavedDates, SavedSearch, Settings, Theme, WorkspaceSettings};

use self::identity::Earlier;
use crate::Result;
use crate::index::cache;
use crate::workspace::Workspace;

/// The window's settings, and what they decide about the cache.
pub struct Store {
    file: SafeFile<Settings>,
    /// The folder of all workspaces' caches.
    caches: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
#[ts(export, rename = "StoredSettings")]
pub struct Stored {
    pub settings: Settings,
    pub trouble: Option<Trouble>,
}

impl Store {
    pub fn new(folder: PathBuf, caches: Option<PathBuf>) -> Self {
        Self { file: SafeFile::new(folder), caches }
    }

    /// The settings as they are now, with what other running copies of the app have stored.
    pub fn read(&self) -> Stored {
        let (settings, trouble) = self.file.read();
        Stored { settings, trouble }
    }

    /// Fails if the change is not valid, or a cache cannot be removed. One that cannot be written holds until the program ends.
    pub fn change(&self, change: SettingsChange) -> Result<Stored> {
        change.check()?;
        if let SettingsChange::ForgetRecent { workspace } = &change {
            self.forget_cache(Path::new(workspace))?;
        }
        let (settings, trouble) = self.file.change(change);
        Ok(Stored { settings, trouble })
    }

    /// Opens the workspace at `root` with its settings, which follow it if it was renamed or moved, and makes it the
    /// most recent one.
    pub fn open(&self, root: &Path) -> Result<Workspace> {
        let (mut settings, name) = (self.read().settings, root.display().to_string());
        let earlier = settings.earlier_place(root);
        settings.follow(&name, earlier.as_ref());
        let workspace = Workspace::open(root, settings.options(&name))?;
        if let Some(left) = earlier.as_ref().and_then(Earlier::left) {
            // One that is in use goes when it has been unused for long, and is no reason not to open this one.
            self.forget_cache(left).ok();
        }
        self.change(SettingsChange::Opened { workspace: name, earlier, landmarks: Landmarks::of(&workspace) })?;
        Ok(workspace)
    }

    /// Where caches are kept, unless the user has turned them off.
    pub fn cache(&self) -> Option<PathBuf> {
        self.caches.clone().filter(|_| self.read().settings.cache)
    }

    pub fn cache_size(&self) -> u64 {
        self.caches.as_deref().map_or(0, cache::size)
    }

    pub fn clear_cache(&self) -> Result<()> {
        self.caches.as_deref().map_or(Ok(()), cache::clear)
    }

    fn forget_cache(&self, root: &Path) -> Result<()> {
        self.caches.as_deref().map_or(Ok(()), |caches| cache::forget(caches, root))
    }
}

//! Telling one version of a file from another without reading it.

use std::fs::Metadata;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::File;

/// Times are nanoseconds since 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Stamp {
    pub size: u64,
    pub modified: i64,
    pub changed: i64,
    pub inode: u64,
    /// It has another name, through which it can change without a word to this folder's watcher.
    pub hard_linked: bool,
}

fn nanoseconds(time: SystemTime) -> i64 {
    time.duration_since(UNIX_EPOCH).map_or(0, |since| since.as_nanos() as i64)
}

impl Stamp {
    #[cfg(unix)]
    pub(super) fn of(metadata: &Metadata) -> Self {
        use std::os::unix::fs::MetadataExt;
        Self {
            size: metadata.len(),
            modified: metadata.modified().map_or(0, nanoseconds),
            changed: metadata.ctime().wrapping_mul(1_000_000_000).wrapping_add(metadata.ctime_nsec()),
            inode: metadata.ino(),
            hard_linked: metadata.nlink() > 1,
        }
    }

    #[cfg(not(unix))]
    pub(super) fn of(metadata: &Metadata) -> Self {
        let (modified, changed) =
            (metadata.modified().map_or(0, nanoseconds), metadata.created().map_or(0, nanoseconds));
        Self { size: metadata.len(), modified, changed, inode: 0, hard_linked: false }
    }

    pub fn read(file: &File) -> Option<Self> {
        file.disk.symlink_metadata().ok().map(|metadata| Self::of(&metadata))
    }

    /// A Windows listing lags behind a file that its writer keeps open, for any length of time, so the file is asked.
    pub(super) fn confirmed(self, file: &File) -> Option<Self> {
        if cfg!(windows) && file.skip.is_none() { Self::read(file) } else { Some(self) }
    }

    pub fn is_older_than(&self, age: Duration) -> bool {
        self.modified.max(self.changed) < nanoseconds(SystemTime::now() - age)
    }

    /// The stamp as a file system that keeps times to `grain` would give it.
    pub fn to_grain(self, grain: Duration) -> Self {
        let round = |time: i64| time - time % grain.as_nanos() as i64;
        Self { modified: round(self.modified), changed: round(self.changed), ..self }
    }
}

//! The cache's folders: where they are, who may read them, and how large they may grow.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, time};

use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_64;

use super::LOCK;
use crate::{APP_ID, Error, Result};

/// For all workspaces together.
const MOST_BYTES: u64 = 8 << 30;
/// Nobody notices what is deleted from a workspace that nobody opens.
const LONGEST_UNUSED: Duration = Duration::from_secs(60 * 24 * 60 * 60);

/// Where this user's caches are kept, one folder for each workspace.
pub fn folder() -> Option<PathBuf> {
    Some(dirs::cache_dir()?.join(APP_ID).join("workspaces"))
}

pub(super) fn of_workspace(home: &Path, root: &Path) -> PathBuf {
    let real = root.canonicalize().unwrap_or_else(|_| root.into());
    home.join(format!("{:016x}", xxh3_64(real.as_os_str().as_encoded_bytes())))
}

/// The bytes of all that is in a folder.
pub fn size(folder: &Path) -> u64 {
    let files = WalkDir::new(folder).into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.filter_map(|entry| entry.metadata().ok()).map(|metadata| metadata.len()).sum()
}

/// Removes all that is in `home`, or in one workspace's folder of it.
pub fn clear(folder: &Path) -> Result<()> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(Error::cannot_write(folder, &error)),
        _ => Ok(()),
    }
}

/// Removes what is kept of the workspace at `root`.
pub fn forget(home: &Path, root: &Path) -> Result<()> {
    clear(&of_workspace(home, root))
}

/// On Windows, the user's own folder of local data is already closed to others.
pub(super) fn create(folder: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// Puts a file in the cache whole or not at all, for the user alone to read.
pub fn write_private(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    create(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.persist(path).map(drop).map_err(|refusal| refusal.error)
}

/// Removes other workspaces' caches, the longest unused first, until `bytes` more fit. Gives how many then do.
pub(super) fn make_room(home: &Path, own: &Path, bytes: u64) -> u64 {
    let used = |folder: &Path| folder.join(LOCK).metadata().and_then(|lock| lock.modified());
    let others = fs::read_dir(home).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut others: Vec<(SystemTime, PathBuf)> = others
        .filter(|folder| folder != own)
        .map(|folder| (used(&folder).or_else(|_| folder.metadata()?.modified()).unwrap_or(time::UNIX_EPOCH), folder))
        .collect();
    others.sort_unstable();
    let mut total = size(home);
    for (used, folder) in others {
        if total + bytes > MOST_BYTES || used.elapsed().is_ok_and(|unused| unused > LONGEST_UNUSED) {
            let freed = size(&folder);
            total -= clear(&folder).map_or(0, |()| freed.min(total));
        }
    }
    MOST_BYTES.saturating_sub(total)
}

//! Segments on disk, in a folder for each workspace, shared by every program that opens it.
//!
//! Each file describes itself and never changes, so there is no list to keep in step. Whoever holds the folder's lock
//! may add files, and remove those that no longer say what the workspace does. A reader that misses one reads the
//! workspace instead.

mod file;
mod folders;

use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use foldhash::{HashMap, HashSet};
use jiff::Timestamp;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use rayon::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

pub(super) use file::Kept;
pub use folders::{clear, folder, forget, size, write_private};

use super::origin::{Offered, Origin};
use super::segment::Segment;
use crate::Cancel;
use crate::workspace::Workspace;

const ENDING: &str = "segment";
const LOCK: &str = "lock";

pub(super) struct Cache {
    /// The folder of all workspaces' caches.
    home: PathBuf,
    pub folder: PathBuf,
    /// A file written by other code, or in another time zone, is foreign.
    edition: u64,
    faults: Arc<Faults>,
    /// The files that have been looked at, each with its segment while some snapshot has it.
    known: Mutex<HashMap<OsString, Weak<Segment>>>,
}

/// What reads of the cache have run into since it was last looked over.
#[derive(Default)]
struct Faults {
    lost: AtomicBool,
    damaged: AtomicBool,
}

/// The right to change the folder.
pub(super) struct Turn<'a> {
    cache: &'a Cache,
    _lock: File,
    /// How many more bytes may be written.
    room: Mutex<u64>,
}

impl Cache {
    /// `None` if it would lie in the workspace, where nothing is written.
    pub fn new(home: PathBuf, workspace: &Workspace, zone: &TimeZone) -> Option<Self> {
        let half_years = (0..140).filter_map(|number| Timestamp::from_second(number * 15_778_800).ok());
        let offsets: Vec<i32> = half_years.map(|time| zone.to_offset(time).seconds()).collect();
        let edition = xxh3_64(&[env!("SOURCE_HASH").as_bytes(), bytemuck::cast_slice(&offsets)].concat());
        let folder = folders::of_workspace(&home, workspace.root());
        let is_inside = home.ancestors().find(|above| above.exists()).is_some_and(|above| workspace.holds(above));
        (!is_inside).then(|| Self { home, folder, edition, faults: Arc::default(), known: Mutex::default() })
    }

    pub fn names(&self) -> HashSet<OsString> {
        let names = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        names.filter(|name| Path::new(name).extension().is_some_and(|ending| ending == ENDING)).collect()
    }

    /// Whether another program has added a file, or removed one of `in_use`.
    pub fn has_news<'s>(&self, mut in_use: impl Iterator<Item = &'s Arc<Segment>>) -> bool {
        let (names, known) = (self.names(), self.known.lock());
        names.iter().any(|name| !known.contains_key(name)) || in_use.any(|segment| !is_among(segment, &names))
    }

    /// Whether more files than this have been looked at.
    pub fn has_more_than(&self, files: usize) -> bool {
        self.known.lock().len() > files
    }

    /// Whether some program has its turn.
    pub fn is_taken(&self) -> bool {
        let lock = File::open(self.folder.join(LOCK));
        lock.is_ok_and(|lock| matches!(lock.try_lock(), Err(fs::TryLockError::WouldBlock)))
    }

    /// Forgets which files have been looked at, when their offers could not be taken up.
    pub fn look_again(&self) {
        self.known.lock().clear();
    }

    /// Asks for the folder to be looked over before the next snapshot.
    pub fn doubt(&self) {
        self.faults.lost.store(true, Ordering::Relaxed);
    }

    /// If the folder is to be looked over, the files that can still be relied on. Where one is damaged, none is.
    pub fn take_doubt(&self) -> Option<HashSet<OsString>> {
        self.faults.lost.swap(false, Ordering::Relaxed).then(|| {
            let mut names = self.names();
            if self.faults.damaged.swap(false, Ordering::Relaxed) {
                self.known.lock().extend(names.drain().map(|name| (name, Weak::new())));
            }
            names
        })
    }

    /// Reads the heads of those of these files that have not been looked at.
    pub fn offers(&self, names: &HashSet<OsString>) -> Vec<Offered> {
        let mut new: Vec<_> = names.iter().filter(|&name| !self.known.lock().contains_key(name)).collect();
        new.sort_unstable();
        let read = |name: &OsString| {
            let read = file::read(self.folder.join(name), self.edition, &self.faults);
            let offered = read.map(|(segment, origins)| Offered { segment: segment.into(), origins, just_read: false });
            let segment = offered.as_ref().map(|offered| Arc::downgrade(&offered.segment));
            self.known.lock().insert(name.clone(), segment.unwrap_or_default());
            offered
        };
        new.into_par_iter().filter_map(read).collect()
    }

    /// `None` if the folder cannot be written, or another program keeps it for longer than `patience`.
    pub fn take_turn(&self, patience: Duration, cancel: &Cancel) -> Option<Turn<'_>> {
        let started = Instant::now();
        folders::create(&self.folder).ok()?;
        let lock = File::create(self.folder.join(LOCK)).ok()?;
        while let Err(error) = lock.try_lock() {
            if !matches!(error, fs::TryLockError::WouldBlock) || started.elapsed() > patience {
                return None;
            }
            cancel.check().ok()?;
            std::thread::sleep(Duration::from_millis(20));
        }
        Some(Turn { cache: self, _lock: lock, room: Mutex::new(0) })
    }
}

/// Whether the segment needs no file, or has one of these.
pub(super) fn is_among(segment: &Segment, names: &HashSet<OsString>) -> bool {
    segment.kept.as_ref().is_none_or(|kept| names.contains(kept.name()))
}

impl Turn<'_> {
    /// Removes the caches of other workspaces that are in the way of `bytes` more, and says whether any more fit.
    pub fn make_room(&self, bytes: u64) -> bool {
        *self.room.lock() = folders::make_room(&self.cache.home, &self.cache.folder, bytes);
        *self.room.lock() > 0
    }

    /// Writes the segment, and says whether it is now kept.
    pub fn keep(&self, segment: &mut Segment, origins: &[Origin]) -> bool {
        let size: usize = segment.lanes().iter().map(|(_, lane)| lane.size()).sum();
        let Some(left) = self.room.lock().checked_sub(size as u64) else { return false };
        *self.room.lock() = left;
        let Cache { folder, edition, faults, .. } = self.cache;
        file::write(folder, *edition, faults, segment, origins).inspect_err(log).is_ok()
    }

    /// Notes a segment that [`Self::keep`] wrote.
    pub fn note(&self, segment: &Arc<Segment>) {
        self.cache.known.lock().extend(segment.kept.iter().map(|kept| (kept.name().into(), Arc::downgrade(segment))));
    }

    /// Removes every file that has been looked at and is none of these, and the drafts that a killed program left.
    pub fn remove_all_but<'s>(&self, in_use: impl Iterator<Item = &'s Arc<Segment>>) {
        let in_use: HashSet<_> = in_use.filter_map(|segment| Some(segment.kept.as_ref()?.name())).collect();
        self.cache.known.lock().retain(|name, segment| {
            if in_use.contains(name.as_os_str()) {
                return true;
            }
            // An answer that is still on screen may be paged through.
            segment.upgrade().iter().filter_map(|segment| segment.kept.as_ref()).for_each(Kept::hold_open);
            fs::remove_file(self.cache.folder.join(name))
                .is_err_and(|error| error.kind() != std::io::ErrorKind::NotFound)
        });
        let _ = fs::remove_dir_all(self.cache.folder.join(file::DRAFTS));
    }
}

fn log(error: &std::io::Error) {
    tracing::warn!(kind = %error.kind(), "the cache could not be written");
}

//! A workspace at one moment: its files, and those of them that are held in segments.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use foldhash::HashMap;
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::loose::Learnt;
use super::origin::Version;
use super::segment::Segment;
use super::{Common, Extent, Selection};
use crate::Error;
use crate::passage::Unit;
use crate::workspace::{Catalog, File, Scope, SkipReason, Stamp, Workspace};

/// One version of a file, as it was loaded in one unit.
pub(super) struct Held {
    pub version: Version,
    /// Why it was not fully read. Unless that is partial, none of its pieces counts.
    pub skip: Option<SkipReason>,
    /// Each piece's segment, and its slot there. There is always one.
    pub pieces: Vec<(Arc<Segment>, usize)>,
    /// This program has read its bytes, and does not rely on its stamp alone.
    pub checked: AtomicBool,
}

/// In the order of the files.
pub(super) type HeldFiles = Vec<Option<Arc<Held>>>;

/// A segment lives as long as some file that it holds is unchanged.
pub(super) struct Placed {
    pub segment: Arc<Segment>,
    /// For each slot, its file, unless that has changed.
    pub owners: Vec<Option<u32>>,
}

/// What a snapshot has of one unit.
pub(super) struct Holdings {
    pub held: HeldFiles,
    pub segments: Vec<Placed>,
    pub loose: Vec<usize>,
    pub hard_linked: Vec<usize>,
    /// What the last search learnt of the loose files that would take long to read again.
    pub reads: Mutex<HashMap<usize, Arc<Learnt>>>,
}

/// The files' names, one to a line, so that they can be searched as text is.
pub(crate) struct NameLines {
    pub text: String,
    starts: Vec<usize>,
}

impl NameLines {
    pub fn file_at(&self, position: usize) -> usize {
        self.starts.partition_point(|&start| start <= position) - 1
    }
}

pub struct Snapshot {
    pub(super) common: Arc<Common>,
    pub(super) catalog: Arc<Catalog>,
    /// In the order of [`Unit::ALL`].
    pub(super) units: [Holdings; 2],
    pub(super) selections: Mutex<Vec<(Extent, Arc<Selection>)>>,
    names: OnceLock<NameLines>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct ScopeFolders {
    pub scope: Scope,
    /// Those that exist.
    pub folders: Vec<String>,
    pub looked_for: Vec<String>,
}

impl Holdings {
    fn new(catalog: &Catalog, held: HeldFiles) -> Self {
        let (mut segments, mut loose, mut hard_linked) = (Vec::<Placed>::new(), Vec::new(), Vec::new());
        let (mut numbers, mut last) = (HashMap::default(), 0);
        for (file, held) in held.iter().enumerate() {
            let Some(held) = held else {
                loose.extend(catalog.files[file].skip.is_none().then_some(file));
                continue;
            };
            hard_linked.extend(held.version.stamp.hard_linked.then_some(file));
            for (segment, slot) in &held.pieces {
                if segments.get(last).is_none_or(|placed| !Arc::ptr_eq(&placed.segment, segment)) {
                    last = *numbers.entry(Arc::as_ptr(segment)).or_insert_with(|| {
                        segments.push(Placed { segment: segment.clone(), owners: vec![None; segment.slots.len()] });
                        segments.len() - 1
                    });
                }
                segments[last].owners[*slot] = Some(file as u32);
            }
        }
        Self { held, segments, loose, hard_linked, reads: Mutex::default() }
    }
}

impl Snapshot {
    pub(super) fn new(common: &Arc<Common>, catalog: Arc<Catalog>, held: [HeldFiles; 2]) -> Arc<Self> {
        let units = held.map(|held| Holdings::new(&catalog, held));
        Arc::new(Self { common: common.clone(), catalog, units, selections: Mutex::default(), names: OnceLock::new() })
    }

    pub(super) fn of(&self, unit: Unit) -> &Holdings {
        &self.units[unit as usize]
    }

    /// What it holds, to make the next snapshot from.
    pub(super) fn held(&self) -> [HeldFiles; 2] {
        self.units.each_ref().map(|unit| unit.held.clone())
    }

    pub(super) fn segments(&self) -> impl Iterator<Item = &Arc<Segment>> {
        self.units.iter().flat_map(|unit| &unit.segments).map(|placed| &placed.segment)
    }

    pub fn workspace(&self) -> &Workspace {
        &self.common.workspace
    }

    /// The zone in which passages are dated.
    pub fn zone(&self) -> &TimeZone {
        &self.common.zone
    }

    /// In path order. Other calls name a file by its position here.
    pub fn files(&self) -> &[File] {
        &self.catalog.files
    }

    pub fn position(&self, path: &str) -> Option<usize> {
        self.catalog.position(path)
    }

    pub(crate) fn names(&self) -> &NameLines {
        self.names.get_or_init(|| {
            let mut names = NameLines { text: String::new(), starts: Vec::new() };
            for file in self.files() {
                names.starts.push(names.text.len());
                names.text.extend(file.name().split('\n').chain(["\n"]));
            }
            names
        })
    }

    /// When the file was last written, in milliseconds since 1970.
    pub fn modified(&self, file: usize) -> Option<i64> {
        let held = self.units.iter().find_map(|unit| unit.held[file].as_ref());
        let stamp = held.map(|held| held.version.stamp).or_else(|| Stamp::read(&self.files()[file]));
        stamp.map(|stamp| stamp.modified / 1_000_000)
    }

    pub fn scopes(&self) -> Vec<ScopeFolders> {
        let folders = |scope: Scope| ScopeFolders {
            scope,
            folders: self.folders_of(scope).cloned().collect(),
            looked_for: scope.places().iter().map(|&place| place.into()).collect(),
        };
        Scope::ALL.map(folders).into()
    }

    /// The scope's folders that exist, or else the links and unreadable folders that they may be behind.
    pub(super) fn folders_of(&self, scope: Scope) -> impl Iterator<Item = &String> {
        let mut read = self.catalog.folders.iter().filter(move |folder| scope.is_at(folder)).peekable();
        let files = if read.peek().is_some() { &[] } else { self.files() };
        read.chain(files.iter().filter(move |file| file.hides_files && file.scopes.has(scope)).map(|file| &file.path))
    }

    /// Has this unit loaded from now on. Until then, each search of it reads the files that the cache lacks.
    pub(crate) fn want(&self, unit: Unit) {
        if !self.common.wanted[unit as usize].swap(true, Ordering::Relaxed) {
            self.common.changes.wake();
        }
    }

    /// Whether some files are read from disk by each search, so that the same snapshot may give another answer.
    pub fn has_loose_files(&self) -> bool {
        self.common.wanted_units().any(|unit| !self.of(unit).loose.is_empty())
    }

    /// Bytes of segments held in memory.
    pub fn memory(&self) -> usize {
        self.segments().map(|segment| segment.memory()).sum()
    }

    /// Notes that a file is not as it was read, so that the next snapshot reads it afresh.
    pub(crate) fn changed(&self, file: usize) -> Error {
        let path = self.files()[file].path.clone();
        self.common.changes.file(path.clone());
        Error::FileChanged { path }
    }
}

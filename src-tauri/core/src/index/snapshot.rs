//! A workspace at one moment: its files, and those of them that are held in segments.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use jiff::tz::TimeZone;
use parking_lot::Mutex;
use serde::Serialize;
use ts_rs::TS;

use super::segment::{Segment, Slot};
use super::{Common, Place, Selection};
use crate::Error;
use crate::workspace::{Catalog, File, Format, Scope, SkipReason, Stamp, Workspace};

/// One version of a file, as it was loaded.
#[derive(Debug)]
pub(super) struct Held {
    pub stamp: Stamp,
    /// Or why it has no text.
    pub format: Result<Format, SkipReason>,
    pub clean: bool,
    /// Each piece's segment, and its slot there.
    pub pieces: Vec<(Arc<Segment>, usize)>,
}

impl Held {
    pub fn skip(&self) -> Option<SkipReason> {
        self.format.err().or((!self.clean).then_some(SkipReason::Encoding))
    }

    pub fn slot(&self, piece: usize) -> (&Segment, &Slot) {
        let (segment, slot) = &self.pieces[piece];
        (segment, &segment.slots[*slot])
    }
}

/// A segment lives as long as some file that it holds is unchanged.
pub(super) struct Placed {
    pub segment: Arc<Segment>,
    /// For each slot, its file, unless that has changed.
    pub owners: Vec<Option<u32>>,
}

/// How many lines each piece of a large loose file had when it was last read.
pub(super) struct Layout {
    pub stamp: Stamp,
    pub lines: Vec<usize>,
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
    /// In the order of the files.
    pub(super) held: Vec<Option<Arc<Held>>>,
    pub(super) segments: Vec<Placed>,
    pub(super) loose: Vec<usize>,
    pub(super) hard_linked: Vec<usize>,
    pub(super) selections: Mutex<Vec<(Place, Arc<Selection>)>>,
    pub(super) layouts: Mutex<HashMap<usize, Layout>>,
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

impl Snapshot {
    pub(super) fn new(common: &Arc<Common>, catalog: Arc<Catalog>, held: Vec<Option<Arc<Held>>>) -> Arc<Self> {
        let (mut segments, mut loose, mut hard_linked) = (Vec::<Placed>::new(), Vec::new(), Vec::new());
        let (mut numbers, mut last) = (HashMap::new(), 0);
        for (file, held) in held.iter().enumerate() {
            let Some(held) = held else {
                loose.extend(catalog.files[file].skip.is_none().then_some(file));
                continue;
            };
            hard_linked.extend(held.stamp.hard_linked.then_some(file));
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
        let (selections, layouts, names) = Default::default();
        Arc::new(Self {
            common: common.clone(),
            catalog,
            held,
            segments,
            loose,
            hard_linked,
            selections,
            layouts,
            names,
        })
    }

    pub fn workspace(&self) -> &Workspace {
        &self.common.workspace
    }

    /// The zone in which messages are dated.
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
        let stamp = self.held[file].as_ref().map(|held| held.stamp).or_else(|| Stamp::read(&self.files()[file]));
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

    /// Whether some files are read from disk by each search, so that the same snapshot may give another answer.
    pub fn has_loose_files(&self) -> bool {
        !self.loose.is_empty()
    }

    /// Bytes of text and signatures held in memory.
    pub fn memory(&self) -> usize {
        self.segments.iter().map(|placed| placed.segment.memory()).sum()
    }

    /// Notes that a file is not as it was loaded, so that the next snapshot reads it afresh.
    pub(super) fn changed(&self, file: usize) -> Error {
        let path = self.files()[file].path.clone();
        self.common.changes.file(path.clone());
        Error::FileChanged { path }
    }
}

//! Which version of which file each slot of a segment is from. Segments that were just built and segments that were
//! found in the cache join a snapshot in the same way, by these.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::Common;
use super::segment::Segment;
use super::snapshot::{Held, HeldFiles};
use crate::workspace::{Catalog, File, SkipReason, Stamp};

/// All that decides what a file's pieces are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Version {
    pub stamp: Stamp,
    /// Of its bytes.
    pub digest: u64,
    /// A hash of the name of the encoding that was picked for it.
    pub encoding: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Origin {
    pub path: String,
    pub version: Version,
    /// Set for a file's last piece: why the file was not fully read, if it was not.
    pub ending: Option<Option<SkipReason>>,
}

pub(super) struct Offered {
    pub segment: Arc<Segment>,
    pub origins: Vec<Origin>,
    /// Its files were read by this program, and not by an earlier one.
    pub just_read: bool,
}

/// A file of several pieces, as far as they have been met.
struct Gathering {
    version: Version,
    just_read: bool,
    pieces: Vec<Option<(Arc<Segment>, usize)>>,
    ending: Option<Option<SkipReason>>,
}

impl Common {
    pub(super) fn encoding_hash(&self, file: &File) -> u32 {
        super::segment::id_hash(self.workspace.encoding_of(file).name())
    }

    /// Whether the file may be in a segment. One that holds keys is not, even if the user has opened it to searches.
    pub(super) fn may_hold(&self, file: &File) -> bool {
        file.skip.is_none() && !(self.workspace.opens_keys && self.workspace.is_key_file(&file.path))
    }

    /// Makes the offered segments hold those of their files that `is_current` accepts, where they have all their
    /// pieces, or the rest are held already.
    pub(super) fn take_in(
        &self,
        offers: Vec<Offered>,
        catalog: &Catalog,
        held: &mut [HeldFiles; 2],
        is_current: impl Fn(usize, Stamp) -> bool,
    ) {
        let mut large: HashMap<(usize, usize), Gathering> = HashMap::default();
        for Offered { segment, origins, just_read } in offers {
            let (unit, mut next) = (segment.unit as usize, 0);
            for (number, (Origin { path, version, ending }, slot)) in
                origins.into_iter().zip(&segment.slots).enumerate()
            {
                // A segment's files are mostly neighbours.
                let is_next = catalog.files.get(next).is_some_and(|file| file.path == path);
                let Some(file) = is_next.then_some(next).or_else(|| catalog.position(&path)) else { continue };
                next = file + 1;
                let described = &catalog.files[file];
                if !self.may_hold(described)
                    || version.encoding != self.encoding_hash(described)
                    || !is_current(file, version.stamp)
                {
                    continue;
                }
                let (place, piece) = ((segment.clone(), number), slot.piece as usize);
                if let (0, Some(skip)) = (piece, ending) {
                    held[unit][file] =
                        Some(Held { version, skip, pieces: vec![place], checked: just_read.into() }.into());
                    continue;
                }
                let begin = || Gathering::from(held[unit][file].as_deref(), version, just_read);
                let gathering = large.entry((unit, file)).or_insert_with(begin);
                if gathering.version == version {
                    gathering.pieces.resize(gathering.pieces.len().max(piece + 1), None);
                    gathering.pieces[piece] = Some(place);
                    gathering.ending = gathering.ending.or(ending);
                }
            }
        }
        for ((unit, file), Gathering { version, just_read, pieces, ending }) in large {
            if let Some((pieces, skip)) = pieces.into_iter().collect::<Option<Vec<_>>>().zip(ending) {
                held[unit][file] = Some(Held { version, skip, pieces, checked: AtomicBool::new(just_read) }.into());
            }
        }
    }
}

impl Gathering {
    fn from(held: Option<&Held>, version: Version, just_read: bool) -> Self {
        let held = held.filter(|held| held.version == version);
        let pieces = held.into_iter().flat_map(|held| &held.pieces).cloned().map(Some).collect();
        Self { version, just_read, pieces, ending: held.map(|held| held.skip) }
    }
}

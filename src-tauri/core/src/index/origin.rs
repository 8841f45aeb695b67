//! Which version of which file each slot of a segment is from. Segments that were just built and segments that were
//! found in the cache join a snapshot in the same way, by these.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use foldhash::HashMap;
use rayon::ThreadPool;
use rayon::prelude::*;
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

enum Accepted {
    Whole(Arc<Held>),
    Piece(Box<OfferedPiece>),
}

/// One of a file's several pieces.
struct OfferedPiece {
    version: Version,
    just_read: bool,
    number: usize,
    place: (Arc<Segment>, usize),
    ending: Option<Option<SkipReason>>,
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
        pool: &ThreadPool,
        offers: Vec<Offered>,
        catalog: &Catalog,
        held: &mut [HeldFiles; 2],
        is_current: impl Fn(usize, Stamp) -> bool + Sync,
    ) {
        let sort_out = |offered: Offered| (offered.segment.unit as usize, self.accepted(offered, catalog, &is_current));
        let accepted: Vec<_> = pool.install(|| offers.into_par_iter().map(sort_out).collect());
        let mut large: HashMap<(usize, usize), Gathering> = HashMap::default();
        for (unit, accepted) in accepted {
            for (file, accepted) in accepted {
                match accepted {
                    Accepted::Whole(whole) => held[unit][file] = Some(whole),
                    Accepted::Piece(piece) => {
                        let begin = || Gathering::from(held[unit][file].as_deref(), piece.version, piece.just_read);
                        large.entry((unit, file)).or_insert_with(begin).add(*piece);
                    }
                }
            }
        }
        for ((unit, file), Gathering { version, just_read, pieces, ending }) in large {
            if let Some((pieces, skip)) = pieces.into_iter().collect::<Option<Vec<_>>>().zip(ending) {
                held[unit][file] = Some(Held { version, skip, pieces, checked: AtomicBool::new(just_read) }.into());
            }
        }
    }

    /// What a segment has of the catalog's files as they are now, each with its position.
    fn accepted(
        &self,
        Offered { segment, origins, just_read }: Offered,
        catalog: &Catalog,
        is_current: impl Fn(usize, Stamp) -> bool,
    ) -> Vec<(usize, Accepted)> {
        let mut last = 0;
        let accept = |(number, Origin { path, version, ending }): (usize, Origin)| {
            // A segment's files are mostly neighbours.
            let near = [last + 1, last]
                .into_iter()
                .find(|&file| catalog.files.get(file).is_some_and(|file| file.path == path));
            last = near.or_else(|| catalog.position(&path))?;
            let (file, place, piece) = (&catalog.files[last], (segment.clone(), number), segment.slots[number].piece);
            let is_wanted =
                self.may_hold(file) && version.encoding == self.encoding_hash(file) && is_current(last, version.stamp);
            is_wanted.then(|| match (piece, ending) {
                (0, Some(skip)) => (
                    last,
                    Accepted::Whole(Held { version, skip, pieces: vec![place], checked: just_read.into() }.into()),
                ),
                _ => (
                    last,
                    Accepted::Piece(OfferedPiece { version, just_read, number: piece as usize, place, ending }.into()),
                ),
            })
        };
        origins.into_iter().enumerate().filter_map(accept).collect()
    }
}

impl Gathering {
    fn add(&mut self, OfferedPiece { version, number, place, ending, .. }: OfferedPiece) {
        if self.version == version {
            self.pieces.resize(self.pieces.len().max(number + 1), None);
            self.pieces[number] = Some(place);
            self.ending = self.ending.or(ending);
        }
    }

    fn from(held: Option<&Held>, version: Version, just_read: bool) -> Self {
        let held = held.filter(|held| held.version == version);
        let pieces = held.into_iter().flat_map(|held| &held.pieces).cloned().map(Some).collect();
        Self { version, just_read, pieces, ending: held.map(|held| held.skip) }
    }
}

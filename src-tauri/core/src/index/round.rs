//! One round of loading: a few segments, built in parallel from loose files or from what is still true of others.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use parking_lot::Mutex;

use super::Snapshot;
use super::builder::Builder;
use super::cache::Turn;
use super::loose::Traversal;
use super::origin::{Offered, Origin, Version};
use super::piece::{Lying, Piece};
use super::segment::Worth;
use super::snapshot::Placed;
use crate::formats::{Format, Parsed, Sieve, Stop};
use crate::passage::Unit;
use crate::workspace::{Opener, SkipReason, Source, Stamp};
use crate::{Cancel, Result};

/// A loose file that has been still.
#[derive(Clone, Copy)]
pub(super) struct Settled {
    pub file: usize,
    pub stamp: Stamp,
}

/// What goes into one segment, or into a few if it is large.
pub(super) enum Job<'a> {
    Read(&'a [Settled]),
    /// The pieces of these segments whose files are unchanged.
    Salvage(&'a [&'a Placed]),
}

pub(super) struct Round<'a> {
    pub snapshot: &'a Snapshot,
    pub unit: Unit,
    pub turn: Option<&'a Turn<'a>>,
    /// How many more bytes may stay in memory.
    pub allowance: AtomicUsize,
    /// The lanes that stay there, of a segment that is also in the cache.
    pub stays: Worth,
    /// Some segment could be neither written nor held.
    pub is_full: AtomicBool,
    pub spare: &'a Mutex<Vec<Builder>>,
    pub cancel: &'a Cancel,
}

struct Filling<'a> {
    round: &'a Round<'a>,
    builder: Builder,
    built: Vec<Offered>,
    just_read: bool,
}

impl Round<'_> {
    pub fn run(&self, job: &Job) -> Result<Vec<Offered>> {
        let (builder, just_read) = (self.spare.lock().pop().unwrap_or_default(), matches!(job, Job::Read(_)));
        let (mut filling, mut opener) =
            (Filling { round: self, builder, built: Vec::new(), just_read }, Opener::default());
        let filled = match job {
            Job::Read(files) => files.iter().try_for_each(|&settled| filling.read(settled, &mut opener)),
            Job::Salvage(segments) => segments.iter().try_for_each(|placed| filling.salvage(placed)),
        };
        match filled.and_then(|()| filling.flush()) {
            Err(Stop::Failed(error)) => return Err(error),
            Err(_) => {}
            Ok(()) => self.spare.lock().push(filling.builder),
        }
        Ok(filling.built)
    }

    fn spend(&self, bytes: usize) -> bool {
        self.allowance.try_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(bytes)).is_ok()
    }
}

impl<'a> Filling<'a> {
    /// A file that has changed, or cannot be read just now, gets no last piece and so stays loose.
    fn read(&mut self, Settled { file, stamp }: Settled, opener: &mut Opener<'a>) -> Result<(), Stop> {
        let &Round { snapshot, unit, cancel, .. } = self.round;
        let (common, file, mut pieces) = (&*snapshot.common, &snapshot.files()[file], 0);
        let mut version = Version { stamp, digest: 0, encoding: common.encoding_hash(file) };
        let origin = |version| Origin { path: file.path.clone(), version, ending: None };
        let skip = match Source::open_with(file, opener) {
            Ok(source) if source.stamp != stamp => return Ok(()),
            // The digest comes first, so that a change between the two reads is noticed later.
            Ok(source) => match source.digest(Format::of(file).is_document) {
                Ok(digest) => {
                    version.digest = digest;
                    let add = |piece: &Piece| {
                        pieces += 1;
                        self.add(piece, origin(version))
                    };
                    Traversal { common, file, source: &source, unit, cancel }.whole(false, Sieve::NONE, add)?.skip
                }
                Err(reason) => Some(reason),
            },
            Err(reason) => Some(reason),
        };
        if skip == Some(SkipReason::Unreadable) {
            common.given_up.lock().insert(file.path.clone());
            return Ok(());
        }
        if pieces == 0 {
            self.add(&Piece::new(file, Unit::Line, 0, 0, Lying::JustRead(Parsed::Lines("", 0))), origin(version))?;
        }
        self.builder.last_origin().into_iter().for_each(|last| last.ending = Some(skip));
        common.extracted.lock().remove(&file.path);
        Ok(())
    }

    fn salvage(&mut self, Placed { segment, owners }: &Placed) -> Result<(), Stop> {
        let (snapshot, opened) = (self.round.snapshot, &segment.open());
        for (slot, number) in
            segment.slots.iter().zip(owners).filter_map(|(slot, &owner)| Some((slot, owner? as usize)))
        {
            let (file, held) = (&snapshot.files()[number], snapshot.of(segment.unit).held[number].as_ref());
            let held = held.expect("a slot's owner is held");
            let ending = (slot.piece as usize + 1 == held.pieces.len()).then_some(held.skip);
            self.add(
                &Piece::in_segment(file, opened, slot),
                Origin { path: file.path.clone(), version: held.version, ending },
            )?;
        }
        Ok(())
    }

    fn add(&mut self, piece: &Piece, origin: Origin) -> Result<(), Stop> {
        self.round.cancel.check()?;
        if self.builder.text_bytes() >= self.round.snapshot.common.sizes.segment * 3 / 2 {
            self.flush()?;
        }
        Ok(self.builder.add(piece, origin)?)
    }

    fn flush(&mut self) -> Result<(), Stop> {
        let round = self.round;
        if self.builder.is_empty() {
            return Ok(());
        }
        let (mut segment, origins) = self.builder.finish(round.unit, round.snapshot.common.sizes.block);
        if round.turn.is_some_and(|turn| turn.keep(&mut segment, &origins)) {
            for (worth, lane) in segment.lanes_mut() {
                if worth > round.stays || !round.spend(lane.size()) {
                    lane.empty();
                }
            }
        } else if !round.spend(segment.memory()) {
            round.is_full.store(true, Ordering::Relaxed);
            return Err(Stop::Enough);
        }
        let segment = Arc::new(segment);
        round.turn.iter().for_each(|turn| turn.note(&segment));
        self.built.push(Offered { segment, origins, just_read: self.just_read });
        Ok(())
    }
}

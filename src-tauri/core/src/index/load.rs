//! Reading loose files into segments, within the memory budget.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use parking_lot::Mutex;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::segment::{Segment, SegmentBuilder};
use super::signature::MOST_ROWS;
use super::snapshot::Held;
use super::{Shared, Snapshot, pool};
use crate::workspace::{Format, SkipReason, Source, Stamp};
use crate::{Cancel, Result};

/// Searches gain from each round as it ends.
const SEGMENTS_A_ROUND: u64 = 32;
const FEWEST_ROWS: usize = 1024;

pub(super) struct Loader<'a> {
    shared: &'a Shared,
    /// Not the searches' pool, where they would wait behind a round.
    pool: OnceLock<ThreadPool>,
    budget: OnceLock<usize>,
    /// Since when each unsettled file has had its stamp, for clocks that run ahead of ours.
    still_since: HashMap<String, (Stamp, Instant)>,
}

#[derive(Default)]
pub(super) struct Left {
    pub unsettled: usize,
    pub unsettled_bytes: u64,
}

#[derive(Clone, Copy)]
struct Wanted {
    file: usize,
    stamp: Stamp,
}

/// Pieces of one wanted file that go into one segment.
struct Share {
    wanted: usize,
    pieces: Range<usize>,
}

/// What reading a share gave.
struct Read {
    format: Result<Format, SkipReason>,
    clean: bool,
    slots: Vec<usize>,
}

struct Round<'a> {
    snapshot: &'a Snapshot,
    wanted: &'a [Wanted],
    rows: usize,
    text_allowance: &'a AtomicUsize,
    spare: &'a Mutex<Vec<(SegmentBuilder, Vec<u8>)>>,
}

impl<'a> Loader<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        Self { shared, pool: OnceLock::new(), budget: OnceLock::new(), still_since: HashMap::new() }
    }

    pub fn load(&mut self, cancel: &Cancel) -> Result<Left> {
        let Some(snapshot) = self.shared.current().filter(|now| !now.loose.is_empty()) else {
            return Ok(Left::default());
        };
        let (mut wanted, left) = self.settled(&snapshot);
        if wanted.is_empty() {
            return Ok(left);
        }
        let (refilled, freed) = in_thin_segments(&snapshot);
        wanted.extend(refilled);
        wanted.sort_by_key(|wanted| wanted.file);

        // Signatures come first, as they save the most. Text takes the rest, small files first, which cost most to open.
        let sizes = &snapshot.common.sizes;
        let budget = *self.budget.get_or_init(|| self.shared.budget());
        let room = budget.saturating_sub(snapshot.memory() - freed);
        let total = wanted.iter().map(|wanted| wanted.stamp.size).sum::<u64>() as usize;
        let signatures = |rows: usize| total / sizes.block * (rows / 8) + total / 8;
        let mut rows = MOST_ROWS;
        while rows > FEWEST_ROWS && signatures(rows) > room / 2 {
            rows /= 2;
        }
        let text_allowance = room.saturating_sub(signatures(rows) + budget / 64);
        if total > text_allowance {
            wanted.sort_by_key(|wanted| (wanted.stamp.size / sizes.piece as u64).checked_ilog2());
        }

        let (text_allowance, spare) = (AtomicUsize::new(text_allowance), Mutex::default());
        let mut rest = &wanted[..];
        while !rest.is_empty() && self.shared.current().is_some_and(|now| now.memory().saturating_sub(freed) < budget) {
            let mut bytes = 0;
            let fits = |wanted: &&Wanted| {
                let has_room = bytes < SEGMENTS_A_ROUND * sizes.segment as u64;
                bytes += wanted.stamp.size;
                has_room
            };
            let (wanted, later) = rest.split_at(rest.iter().take_while(fits).count());
            let round = Round { snapshot: &snapshot, wanted, rows, text_allowance: &text_allowance, spare: &spare };
            let loaded = self.pool().install(|| round.load(cancel))?;
            self.publish(&snapshot, loaded, cancel)?;
            rest = later;
        }
        Ok(left)
    }

    fn pool(&self) -> &ThreadPool {
        self.pool.get_or_init(|| pool("load"))
    }

    fn settled(&mut self, snapshot: &Snapshot) -> (Vec<Wanted>, Left) {
        let stamp = |&file: &usize| Some(Wanted { file, stamp: Stamp::read(&snapshot.files()[file])? });
        let mut wanted: Vec<Wanted> = self.pool().install(|| snapshot.loose.par_iter().filter_map(stamp).collect());
        let (settle, before, mut left) =
            (snapshot.common.sizes.settle, std::mem::take(&mut self.still_since), Left::default());
        wanted.retain(|&Wanted { file, stamp }| {
            let path = &snapshot.files()[file].path;
            let since = before.get(path).filter(|(old, _)| *old == stamp).map(|(_, since)| *since);
            let settled = stamp.is_older_than(settle) || since.is_some_and(|since| since.elapsed() > settle);
            if !settled {
                self.still_since.insert(path.clone(), (stamp, since.unwrap_or_else(Instant::now)));
                left.unsettled += 1;
                left.unsettled_bytes += stamp.size;
            }
            settled
        });
        (wanted, left)
    }

    fn publish(&self, planned: &Snapshot, loaded: Vec<(usize, Held)>, cancel: &Cancel) -> Result<()> {
        let shared = self.shared;
        let _updating = shared.lock_for_update(cancel)?;
        let Some(now) = shared.current().filter(|_| !loaded.is_empty()) else { return Ok(()) };
        let mut all = now.held.clone();
        for (file, held) in loaded {
            let described = &planned.files()[file];
            let file =
                if Arc::ptr_eq(&now.catalog, &planned.catalog) { Some(file) } else { now.position(&described.path) };
            // A search may already have used up the event of a change made during the round. Without a trusted
            // watcher, the next search compares the stamp anyway.
            let current =
                || !shared.trusted.load(Ordering::Relaxed) || shared.is_current(&held, Stamp::read(described));
            if let Some(file) = file.filter(|&file| now.files()[file].skip.is_none() && current()) {
                all[file] = Some(held.into());
            }
        }
        *shared.current.lock() = Some(Snapshot::new(&shared.common, now.catalog.clone(), all));
        Ok(())
    }
}

/// The small files of segments that are less than half in use, and the memory that loading them again frees.
/// This keeps memory flat while files come and go.
fn in_thin_segments(snapshot: &Snapshot) -> (Vec<Wanted>, usize) {
    let (mut wanted, mut freed) = (Vec::new(), 0);
    for placed in &snapshot.segments {
        let live = || {
            placed.owners.iter().zip(&placed.segment.slots).filter_map(|(owner, slot)| Some(((*owner)? as usize, slot)))
        };
        if live().map(|(_, slot)| slot.range.len()).sum::<usize>() < snapshot.common.sizes.segment / 2 {
            let small = |file: usize| snapshot.held[file].as_ref().filter(|held| held.pieces.len() == 1);
            let before = wanted.len();
            wanted.extend(live().filter_map(|(file, _)| Some(Wanted { file, stamp: small(file)?.stamp })));
            freed += if wanted.len() - before == live().count() { placed.segment.memory() } else { 0 };
        }
    }
    (wanted, freed)
}

impl Round<'_> {
    /// The files that were read whole, as they were when they were stamped.
    fn load(&self, cancel: &Cancel) -> Result<Vec<(usize, Held)>> {
        let plan = self.plan();
        let built = plan.par_iter().with_max_len(1).map(|shares| cancel.check().map(|()| self.build(shares)));
        let mut files: Vec<Option<Held>> = self.wanted.iter().map(|_| None).collect();
        let mut failed = vec![false; files.len()];
        for (shares, (segment, reads)) in plan.iter().zip(built.collect::<Result<Vec<_>>>()?) {
            for (share, read) in shares.iter().zip(reads) {
                let Some(Read { format, clean, slots }) = read else {
                    failed[share.wanted] = true;
                    continue;
                };
                let stamp = self.wanted[share.wanted].stamp;
                let held =
                    files[share.wanted].get_or_insert(Held { stamp, format, clean, pieces: Vec::with_capacity(1) });
                held.clean &= clean;
                held.pieces.extend(slots.into_iter().map(|slot| (segment.clone(), slot)));
            }
        }
        let whole = files.into_iter().zip(failed).map(|(held, failed)| held.filter(|_| !failed));
        Ok(self.wanted.iter().zip(whole).filter_map(|(wanted, held)| Some((wanted.file, held?))).collect())
    }

    /// The shares of each segment.
    fn plan(&self) -> Vec<Vec<Share>> {
        let sizes = &self.snapshot.common.sizes;
        let (mut plan, mut bytes): (Vec<Vec<Share>>, _) = (Vec::new(), sizes.segment);
        for (wanted, &Wanted { stamp, .. }) in self.wanted.iter().enumerate() {
            let size = stamp.size as usize;
            let pieces = if stamp.is_too_large() { 1 } else { size.div_ceil(sizes.piece).max(1) };
            for piece in 0..pieces {
                if bytes >= sizes.segment {
                    plan.push(Vec::new());
                    bytes = 0;
                }
                bytes += (size - piece * sizes.piece).min(sizes.piece);
                let shares = plan.last_mut().expect("a segment has been begun");
                match shares.last_mut() {
                    Some(share) if share.wanted == wanted => share.pieces.end += 1,
                    _ => shares.push(Share { wanted, pieces: piece..piece + 1 }),
                }
            }
        }
        plan
    }

    fn build(&self, shares: &[Share]) -> (Arc<Segment>, Vec<Option<Read>>) {
        let (mut builder, mut buffer) = self.spare.lock().pop().unwrap_or_default();
        let reads = shares.iter().map(|share| self.read(share, &mut builder, &mut buffer)).collect();
        let spend = |left: usize| left.checked_sub(builder.text_bytes());
        let keep_text = self.text_allowance.fetch_update(Ordering::Relaxed, Ordering::Relaxed, spend).is_ok();
        let segment = builder.finish(self.snapshot.common.sizes.block, self.rows, keep_text);
        self.spare.lock().push((builder, buffer));
        (segment.into(), reads)
    }

    /// `None` leaves the file loose: it has changed, or cannot be read just now.
    fn read(&self, share: &Share, builder: &mut SegmentBuilder, buffer: &mut Vec<u8>) -> Option<Read> {
        let common = &self.snapshot.common;
        let Wanted { file, stamp } = self.wanted[share.wanted];
        let file = &self.snapshot.files()[file];
        let without_text = |reason| {
            (reason != SkipReason::Unreadable).then(|| Read { format: Err(reason), clean: true, slots: Vec::new() })
        };
        let source = match Source::open(file) {
            Ok(source) => (source.stamp == stamp).then_some(source)?,
            Err(reason) => return without_text(reason),
        };
        let format = match source.format(common.workspace.encoding_of(file), common.sizes.piece, buffer) {
            Ok(format) => format,
            Err(reason) => return without_text(reason),
        };
        let (mut clean, mut slots) = (true, Vec::new());
        for number in share.pieces.start..share.pieces.end.min(format.pieces) {
            let piece = source.piece(&format, number, buffer).ok()?;
            clean &= piece.clean;
            slots.push(builder.add(number, &piece, format.shape, &common.zone));
        }
        Some(Read { format: Ok(format), clean, slots })
    }
}

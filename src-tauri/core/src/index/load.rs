//! Deciding what to load next, and keeping the segments and the cache in step with the files, within the budget.

use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use foldhash::HashMap;
use parking_lot::Mutex;
use rayon::prelude::*;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::builder::Builder;
use super::cache::Turn;
use super::origin::Offered;
use super::round::{Job, Round, Settled};
use super::segment::Worth;
use super::snapshot::Placed;
use super::{Shared, Snapshot};
use crate::formats::Format;
use crate::passage::Unit;
use crate::workspace::{Buffer, Stamp};
use crate::{Cancel, Error, Result};

/// Searches gain from each round as it ends, and other programs get their turn at the cache between two.
const JOBS_A_ROUND: usize = 24;
const MOST_FILES_A_JOB: usize = 4096;
/// The window shows the documents of each round.
const DOCUMENTS_A_JOB: usize = 4;
const DOCUMENT_JOBS_A_ROUND: usize = 4;
/// Small segments are merged once there are this many.
const MOST_THIN: usize = 8;
/// Another program that keeps the cache for longer is done without.
const PATIENCE: Duration = Duration::from_secs(10);

pub(super) struct Loader<'a> {
    shared: &'a Shared,
    budget: OnceLock<usize>,
    spare: Mutex<Vec<Builder>>,
    /// Since when each unsettled file has had its stamp, for clocks that run ahead of ours.
    still_since: HashMap<String, (Stamp, Instant)>,
    /// How much was in memory when a segment last found no room.
    full_at: Option<usize>,
}

#[derive(Default)]
pub(super) struct Left {
    /// Something has to wait, and loading must be tried again without being asked.
    pub has_more: bool,
    pub unsettled_bytes: u64,
}

impl<'a> Loader<'a> {
    pub fn new(shared: &'a Shared) -> Self {
        let (budget, spare, still_since) = Default::default();
        Self { shared, budget, spare, still_since, full_at: None }
    }

    pub fn load(&mut self, cancel: &Cancel) -> Result<Left> {
        let mut left = Left::default();
        if self.shared.current().is_none() {
            return Ok(left);
        }
        let _loading = self.shared.loading.lock();
        let outcome = self.load_all(&mut left, cancel);
        self.spare.lock().clear();
        match outcome {
            // The cache changed under a read of it.
            Err(Error::FileChanged { .. }) => self.shared.refresh(cancel).map(|_| Left { has_more: true, ..left }),
            outcome => outcome.map(|()| left),
        }
    }

    fn load_all(&mut self, left: &mut Left, cancel: &Cancel) -> Result<()> {
        left.has_more = !self.salvage(cancel)?;
        self.warm(Worth::Guide, cancel)?;
        let waiting = std::mem::take(&mut self.still_since);
        for unit in self.shared.common.wanted_units() {
            let snapshot = self.now();
            let is_full = self.full_at.is_some_and(|full_at| snapshot.memory() >= full_at);
            self.shared.common.is_loading.store(!is_full, Ordering::Relaxed);
            if is_full || snapshot.of(unit).loose.is_empty() {
                continue;
            }
            let is_document =
                |settled: &Settled| unit == Unit::Passage && Format::of(&snapshot.files()[settled.file]).is_document;
            let (documents, texts): (Vec<_>, Vec<_>) =
                self.settled(&snapshot, unit, &waiting, left).into_iter().partition(is_document);
            // Much of a source is often not what people read.
            let job_bytes = snapshot.common.sizes.segment as u64 * if unit == Unit::Passage { 3 } else { 1 };
            let jobs = in_lots(&texts, MOST_FILES_A_JOB, job_bytes, |settled| settled.stamp.size);
            let total: u64 = texts.iter().map(|settled| settled.stamp.size).sum();
            // Unless all will fit, the text waits until every signature has its place.
            let fits = snapshot.memory() as u64 + total * 3 / 2 <= self.budget() as u64;
            for round in jobs.chunks(JOBS_A_ROUND) {
                self.read(&snapshot, unit, round, if fits { Worth::Pages } else { Worth::Guide }, cancel)?;
            }
            for round in documents.chunks(DOCUMENTS_A_JOB).collect::<Vec<_>>().chunks(DOCUMENT_JOBS_A_ROUND) {
                self.read(&snapshot, unit, round, Worth::Pages, cancel)?;
                self.shared.tell_listeners();
            }
            self.salvage(cancel)?;
        }
        self.warm(Worth::Pages, cancel)?;
        self.decode_facts(cancel)
    }

    fn now(&self) -> Arc<Snapshot> {
        self.shared.current().expect("loading begins after the first snapshot")
    }

    fn budget(&self) -> usize {
        *self.budget.get_or_init(|| {
            self.shared.memory_budget.unwrap_or_else(|| {
                let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
                let quarter = System::new_with_specifics(memory).map_or(u64::MAX, |system| system.total_memory() / 4);
                quarter.min(1 << 30) as usize
            })
        })
    }

    /// Some of the budget is left for the segments of later changes.
    fn room(&self, snapshot: &Snapshot) -> usize {
        (self.budget() - self.budget() / 16).saturating_sub(snapshot.memory())
    }

    fn settled(
        &mut self,
        snapshot: &Snapshot,
        unit: Unit,
        waiting: &HashMap<String, (Stamp, Instant)>,
        left: &mut Left,
    ) -> Vec<Settled> {
        let (common, files) = (&snapshot.common, snapshot.files());
        let stamp = |&file: &usize| Some(Settled { file, stamp: Stamp::read(&files[file])? });
        let loose = snapshot.of(unit).loose.par_iter().filter(|&&file| common.may_hold(&files[file]));
        let mut settled: Vec<Settled> = self.shared.common.lowly_pool().install(|| loose.filter_map(stamp).collect());
        settled.retain(|&Settled { file, stamp }| {
            let (path, settle) = (&files[file].path, common.sizes.settle);
            if stamp.is_older_than(settle) {
                return true;
            }
            let since = waiting.get(path).filter(|(old, _)| *old == stamp).map(|(_, since)| *since);
            self.still_since.insert(path.clone(), (stamp, since.unwrap_or_else(Instant::now)));
            let has_waited = since.is_some_and(|since| since.elapsed() > settle);
            left.has_more |= !has_waited;
            left.unsettled_bytes += if has_waited { 0 } else { stamp.size };
            has_waited
        });
        settled
    }

    /// The right to change the cache, once what other programs have done to it is in the snapshot.
    fn take_turn(&self, patience: Duration, cancel: &Cancel) -> Result<Option<Turn<'a>>> {
        let Some(cache) = &self.shared.cache else { return Ok(None) };
        let turn = cache.take_turn(patience, cancel);
        if cache.has_news(self.now().segments()) {
            cache.doubt();
            self.shared.refresh(cancel)?;
        }
        Ok(turn)
    }

    /// Loads those of these files of `planned` that no other program has loaded meanwhile.
    fn read(
        &mut self,
        planned: &Snapshot,
        unit: Unit,
        lots: &[&[Settled]],
        stays: Worth,
        cancel: &Cancel,
    ) -> Result<()> {
        if !self.shared.common.is_loading.load(Ordering::Relaxed) {
            return Ok(());
        }
        let turn = self.take_turn(PATIENCE, cancel)?;
        let now = self.now();
        let still_loose = |&Settled { file, stamp }: &Settled| {
            let is_same = Arc::ptr_eq(&now.catalog, &planned.catalog);
            let file = if is_same { file } else { now.position(&planned.files()[file].path)? };
            now.of(unit).held[file].is_none().then_some(Settled { file, stamp })
        };
        let lots: Vec<Vec<Settled>> = lots.iter().map(|lot| lot.iter().filter_map(still_loose).collect()).collect();
        let bytes = lots.iter().flatten().map(|settled| settled.stamp.size).sum();
        let jobs: Vec<Job> = lots.iter().map(|lot| Job::Read(lot)).collect();
        let turn = turn.filter(|turn| turn.make_room(bytes));
        if !self.build(&now, unit, &jobs, turn.as_ref(), (stays, self.room(&now)), cancel)? {
            self.full_at = Some(self.now().memory());
            self.shared.common.is_loading.store(false, Ordering::Relaxed);
        }
        Ok(())
    }

    /// Builds anew the segments that hold text which is gone, and merges small ones. Says whether the cache is now rid
    /// of that text.
    fn salvage(&self, cancel: &Cancel) -> Result<bool> {
        let has_files = self.shared.cache.as_ref().is_some_and(|cache| !cache.names().is_empty());
        let turn = if has_files { self.take_turn(PATIENCE, cancel)? } else { None };
        let now = self.now();
        let segment_bytes = now.common.sizes.segment;
        for (unit, holdings) in Unit::ALL.into_iter().zip(&now.units) {
            let is_thin = |placed: &&Placed| {
                placed.segment.text.length < segment_bytes / 4 && placed.owners.len() < MOST_FILES_A_JOB / 4
            };
            let merges = holdings.segments.iter().filter(is_thin).count() >= MOST_THIN;
            let chosen: Vec<&Placed> =
                holdings.segments.iter().filter(|placed| has_stale(placed) || (merges && is_thin(placed))).collect();
            let size = |placed: &&Placed| placed.segment.text.length as u64;
            for lots in in_lots(&chosen, usize::MAX, segment_bytes as u64, size).chunks(JOBS_A_ROUND) {
                let segments = || lots.iter().copied().flatten();
                let freed: usize = segments().map(|placed| placed.segment.memory()).sum();
                let jobs: Vec<Job> = lots.iter().map(|lot| Job::Salvage(lot)).collect();
                let turn = turn.as_ref().filter(|turn| turn.make_room(segments().map(size).sum()));
                let allowance = self.room(&self.now()) + freed + self.budget() / 16;
                self.build(&now, unit, &jobs, turn, (Worth::Pages, allowance), cancel)?;
            }
        }
        turn.iter().for_each(|turn| turn.remove_all_but(unspoilt(&self.now())));
        Ok(turn.is_some() || !has_files || !self.shared.cache.as_ref().is_some_and(|cache| cache.is_taken()))
    }

    /// Removes the cache's files that hold text which is gone, without building others.
    pub fn remove_stale(&self) {
        let Some((cache, now)) = self.shared.cache.as_ref().zip(self.shared.current()) else { return };
        if cache.has_more_than(unspoilt(&now).count()) {
            let turn = cache.take_turn(Duration::ZERO, &Cancel::default());
            turn.iter().for_each(|turn| turn.remove_all_but(unspoilt(&now)));
        }
    }

    /// Writes the documents that searches have extracted to the cache, unless another program is writing to it.
    pub fn keep_extracted(&self, cancel: &Cancel) -> Result<()> {
        let common = &self.shared.common;
        if common.extracted.lock().is_empty() {
            return Ok(());
        }
        let Some(turn) = self.take_turn(Duration::ZERO, cancel)? else { return Ok(()) };
        let (now, unit) = (self.now(), Unit::Passage);
        let extracted = |&file: &usize| {
            let read = common.extracted.lock().get(&now.files()[file].path).cloned()?;
            common.may_hold(&now.files()[file]).then_some(Settled { file, stamp: read.stamp })
        };
        let documents: Vec<Settled> = now.of(unit).loose.iter().filter_map(extracted).collect();
        let size = |settled: &Settled| settled.stamp.size;
        if turn.make_room(documents.iter().map(size).sum()) {
            let lots = in_lots(&documents, MOST_FILES_A_JOB, 3 * common.sizes.segment as u64, size);
            let jobs: Vec<Job> = lots.into_iter().map(Job::Read).collect();
            self.build(&now, unit, &jobs, Some(&turn), (Worth::Guide, 0), cancel)?;
        }
        Ok(())
    }

    /// Runs the jobs, and puts their segments in the snapshot. Says whether there was room for all of them.
    fn build(
        &self,
        snapshot: &Snapshot,
        unit: Unit,
        jobs: &[Job],
        turn: Option<&Turn>,
        (stays, allowance): (Worth, usize),
        cancel: &Cancel,
    ) -> Result<bool> {
        let (allowance, is_full, spare) = (allowance.into(), false.into(), &self.spare);
        let round = Round { snapshot, unit, turn, allowance, stays, is_full, spare, cancel };
        let built: Result<Vec<_>> = self
            .shared
            .common
            .lowly_pool()
            .install(|| jobs.par_iter().with_max_len(1).map(|job| round.run(job)).collect());
        self.publish(built?.into_iter().flatten().collect(), cancel)?;
        Ok(!round.is_full.into_inner())
    }

    fn publish(&self, offers: Vec<Offered>, cancel: &Cancel) -> Result<()> {
        if offers.is_empty() {
            return Ok(());
        }
        let shared = self.shared;
        let _updating = shared.lock_for_update(cancel)?;
        let now = self.now();
        let (mut held, trusted) = (now.held(), shared.trusted.load(Ordering::Relaxed));
        // A search may already have used up the event of a change made during the round. Without a trusted watcher,
        // the next search compares the stamp anyway.
        let is_current = |file: usize, stamp| !trusted || shared.is_current(stamp, Stamp::read(&now.files()[file]));
        // In the searches' pool it could wait behind a long one, and keep the lock from the next.
        shared.common.take_in(shared.common.lowly_pool(), offers, &now.catalog, &mut held, is_current);
        *shared.current.lock() = Some(Snapshot::new(&shared.common, now.catalog.clone(), held));
        Ok(())
    }

    /// The first filter after reopening would otherwise wait for it.
    fn decode_facts(&self, cancel: &Cancel) -> Result<()> {
        let now = self.now();
        let mut segments = now.common.wanted_units().flat_map(|unit| &now.of(unit).segments);
        segments.try_for_each(|placed| cancel.check().and_then(|()| placed.segment.open().facts().map(drop)))
    }

    /// Brings lanes from the cache into memory, the worthiest first, as far as the budget goes.
    fn warm(&self, least: Worth, cancel: &Cancel) -> Result<()> {
        let now = self.now();
        let (mut room, mut lanes) = (self.room(&now), Vec::new());
        for placed in now.common.wanted_units().flat_map(|unit| &now.of(unit).segments) {
            let absent =
                placed.segment.lanes().into_iter().enumerate().filter(|(_, (_, lane))| lane.resident().is_none());
            lanes.extend(absent.map(|(number, (worth, lane))| (worth, &placed.segment, number, lane.size())));
        }
        lanes.sort_by_key(|&(worth, ..)| worth);
        lanes.retain(|&(worth, .., size)| worth <= least && room.checked_sub(size).map(|left| room = left).is_some());
        if lanes.is_empty() {
            return Ok(());
        }
        // One buffer serves all, since freeing many large ones among the lanes leaves holes in the heap.
        let mut buffer = Buffer::default();
        self.shared.common.lowly_pool().install(|| {
            lanes.into_iter().try_for_each(|(_, segment, number, _)| {
                cancel.check()?;
                segment.open().bring_into_memory(segment.lanes()[number].1, &mut buffer)
            })
        })
    }
}

fn has_stale(placed: &Placed) -> bool {
    placed.owners.contains(&None)
}

/// The segments that hold nothing but what the files say now.
fn unspoilt(snapshot: &Snapshot) -> impl Iterator<Item = &Arc<super::segment::Segment>> {
    let placed = snapshot.units.iter().flat_map(|unit| &unit.segments);
    placed.filter(|placed| !has_stale(placed)).map(|placed| &placed.segment)
}

/// Cuts a list into lots that each end once they have `most` items or `enough` bytes.
fn in_lots<T>(mut items: &[T], most: usize, enough: u64, size: impl Fn(&T) -> u64) -> Vec<&[T]> {
    let mut lots = Vec::new();
    while !items.is_empty() {
        let mut bytes = 0;
        let has_room = |item: &&T| {
            let before = bytes;
            bytes += size(item);
            before < enough
        };
        let (lot, rest) = items.split_at(items.iter().take(most).take_while(has_room).count());
        lots.push(lot);
        items = rest;
    }
    lots
}

//! Bringing the snapshot up to date. A file that changed is not read here: it only becomes loose.

use std::hash::BuildHasher;
use std::sync::atomic::Ordering;
use std::sync::{Arc, LazyLock};
use std::time::Duration;

use foldhash::quality::FixedState;
use parking_lot::MutexGuard;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::cache::is_among;
use super::changes::Dirty;
use super::snapshot::{HeldFiles, Holdings};
use super::{Shared, Snapshot};
use crate::text::FOLDS;
use crate::workspace::{Catalog, Folder, Stamp, order};
use crate::{Cancel, Result};

type Walked = (Catalog, Vec<Option<Stamp>>);

impl Shared {
    pub(super) fn lock_for_update(&self, cancel: &Cancel) -> Result<MutexGuard<'_, ()>> {
        loop {
            cancel.check()?;
            if let Some(guard) = self.updating.try_lock_for(Duration::from_millis(20)) {
                return Ok(guard);
            }
        }
    }

    pub(super) fn refresh(&self, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        self.update(self.lock_for_update(cancel)?, true, cancel)
    }

    /// Takes the first snapshot, watching from the start, unless a search has taken it. Says whether it did.
    pub(super) fn begin(&self, cancel: &Cancel) -> bool {
        let updating = self.lock_for_update(cancel).ok().filter(|_| self.current().is_none());
        updating.is_some_and(|updating| self.update(updating, false, cancel).is_ok())
    }

    fn update(&self, _updating: MutexGuard<()>, is_awaited: bool, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        // The kernel queues an event before the call that made the change returns, so an empty queue is proof.
        if let Some(watch) = &self.watch {
            watch.catch_up();
        }
        let dirty = self.common.changes.take();
        let old = self.current();
        let new = match &old {
            None => self.first_snapshot(is_awaited, cancel),
            Some(old) if self.trusted.load(Ordering::Relaxed) && !dirty.anything => {
                Ok(self.without(old, &dirty, self.changed_through_other_names(old)))
            }
            Some(old) => self.check_everything(old, &dirty, cancel),
        };
        let new = new.inspect_err(|_| self.common.changes.put_back(dirty))?;
        if old.is_some_and(|old| !Arc::ptr_eq(&old, &new)) {
            self.common.changes.applied();
        }
        let new = self.as_the_cache_is_now(new);
        *self.current.lock() = Some(new.clone());
        Ok(new)
    }

    pub(super) fn is_current(&self, held: Stamp, now: Option<Stamp>) -> bool {
        let grain = self.common.sizes.time_grain;
        now.is_some_and(|now| now == held || now.to_grain(grain) == held.to_grain(grain))
    }

    /// Watching folders slows the walk and every read, so a search that is waiting does without. Where none is, the
    /// work gives way to the window.
    fn first_snapshot(&self, is_awaited: bool, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        let pool = if is_awaited { &self.common.pool } else { self.common.lowly_pool() };
        let kept = self.cache.as_ref().map(|cache| (cache, cache.names())).filter(|(_, names)| !names.is_empty());
        let walk = || match is_awaited {
            true => self.common.workspace.walk(kept.is_some(), &|_| (), cancel),
            false => self.walk(pool, cancel),
        };
        let offers = || {
            let Some((cache, names)) = &kept else { return Vec::new() };
            // The first search of them would build it while the other cores wait.
            LazyLock::force(&FOLDS);
            cache.offers(names)
        };
        let (walked, offers) = pool.join(walk, offers);
        let (catalog, stamps) = walked.inspect_err(|_| self.cache.iter().for_each(|cache| cache.look_again()))?;
        self.note_stamps(&stamps);
        let mut held = [(); 2].map(|()| vec![None; stamps.len()]);
        self.common.take_in(pool, offers, &catalog, &mut held, |file, stamp| self.is_current(stamp, stamps[file]));
        Ok(Snapshot::new(&self.common, catalog.into(), held))
    }

    /// After a read of the cache has failed, or another program has changed it: without the segments that have gone,
    /// and with those that have come.
    fn as_the_cache_is_now(&self, snapshot: Arc<Snapshot>) -> Arc<Snapshot> {
        let Some((cache, names)) = self.cache.as_ref().and_then(|cache| Some((cache, cache.take_doubt()?))) else {
            return snapshot;
        };
        let mut held = snapshot.held();
        let offers = self.common.pool.install(|| cache.offers(&names));
        let is_current = |file: usize, stamp| self.is_current(stamp, Stamp::read(&snapshot.files()[file]));
        self.common.take_in(&self.common.pool, offers, &snapshot.catalog, &mut held, is_current);
        for held in held.iter_mut().flatten() {
            held.take_if(|held| !held.pieces.iter().all(|(segment, _)| is_among(segment, &names)));
        }
        self.common.changes.wake();
        Snapshot::new(&self.common, snapshot.catalog.clone(), held)
    }

    fn changed_through_other_names(&self, old: &Snapshot) -> Vec<usize> {
        let mut changed = Vec::new();
        for unit in old.units.iter().filter(|unit| !unit.hard_linked.is_empty()) {
            let has_changed = |&file: &usize| self.has_changed(unit, file, Stamp::read(&old.files()[file]));
            self.common.pool.install(|| changed.par_extend(unit.hard_linked.par_iter().copied().filter(has_changed)));
        }
        changed
    }

    fn has_changed(&self, unit: &Holdings, file: usize, now: Option<Stamp>) -> bool {
        unit.held[file].as_ref().is_some_and(|held| !self.is_current(held.version.stamp, now))
    }

    /// The snapshot with the dirty and the `changed` files loose, or the same one if there are none.
    fn without(&self, old: &Arc<Snapshot>, dirty: &Dirty, mut changed: Vec<usize>) -> Arc<Snapshot> {
        changed.extend(dirty.files.iter().filter_map(|path| old.catalog.position(path)));
        if changed.is_empty() {
            return old.clone();
        }
        let mut held = old.held();
        for file in changed {
            held.iter_mut().for_each(|unit| unit[file] = None);
            self.common.extracted.lock().remove(&old.files()[file].path);
        }
        Snapshot::new(&self.common, old.catalog.clone(), held)
    }

    fn walk(&self, pool: &ThreadPool, cancel: &Cancel) -> Result<Walked> {
        let walk = |enter: &(dyn Fn(&Folder) + Sync)| pool.install(|| self.common.workspace.walk(true, enter, cancel));
        let (walked, trusted) = self.watch.as_ref().map_or_else(|| (walk(&|_| ()), false), |watch| watch.during(walk));
        // Searches wait for this walk, so nobody needs to know that it is untrusted unless it fails.
        self.trusted.store(trusted && walked.is_ok(), Ordering::Relaxed);
        walked
    }

    /// Says whether they differ from those of the last walk.
    fn note_stamps(&self, stamps: &[Option<Stamp>]) -> bool {
        let hash = FixedState::default().hash_one(stamps);
        self.stamps.swap(hash, Ordering::Relaxed) != hash
    }

    fn check_everything(&self, old: &Arc<Snapshot>, dirty: &Dirty, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        let (catalog, stamps) = self.walk(&self.common.pool, cancel)?;
        let has_news = self.note_stamps(&stamps);
        if *old.catalog == catalog {
            self.common.pool.spawn(move || drop(catalog));
            let mut changed = Vec::new();
            for unit in &old.units {
                changed.extend((0..stamps.len()).filter(|&file| self.has_changed(unit, file, stamps[file])));
                let reads = unit.reads.lock();
                changed.extend(
                    reads.iter().filter(|&(&file, read)| stamps[file] != Some(read.stamp)).map(|(file, _)| file),
                );
            }
            let new = self.without(old, dirty, changed);
            // A loose file has changed. What was worked out from the old snapshot must not pass for current.
            let renews = has_news && Arc::ptr_eq(&new, old);
            return Ok(if renews { Snapshot::new(&self.common, old.catalog.clone(), old.held()) } else { new });
        }
        let before: Vec<Option<usize>> = positions_before(&old.catalog, &catalog).collect();
        let carried_over = |unit: &Holdings| -> HeldFiles {
            let files = before.iter().zip(&catalog.files).zip(&stamps);
            let is_same = |before: usize, file, stamp| {
                self.common.may_hold(file)
                    && !self.has_changed(unit, before, stamp)
                    && !dirty.files.contains(&file.path)
            };
            files
                .map(|((&before, file), &stamp)| {
                    unit.held[before.filter(|&before| is_same(before, file, stamp))?].clone()
                })
                .collect()
        };
        let held = old.units.each_ref().map(carried_over);
        self.common.extracted.lock().retain(|path, _| catalog.position(path).is_some());
        Ok(Snapshot::new(&self.common, catalog.into(), held))
    }
}

/// For each file of the new catalog, its position in the old one.
fn positions_before(old: &Catalog, new: &Catalog) -> impl Iterator<Item = Option<usize>> {
    let mut before = old.files.iter().enumerate().peekable();
    new.files.iter().map(move |file| {
        while before.next_if(|(_, old)| old.path != file.path && order(&old.path, &file.path).is_lt()).is_some() {}
        before.next_if(|(_, old)| old.path == file.path).map(|(position, _)| position)
    })
}

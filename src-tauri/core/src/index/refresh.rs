//! Bringing the snapshot up to date. A file that changed is not read here: it only becomes loose.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::MutexGuard;
use rayon::prelude::*;

use super::changes::Dirty;
use super::snapshot::Held;
use super::{Shared, Snapshot};
use crate::workspace::{Catalog, Folder, Stamp, order};
use crate::{Cancel, Result};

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
        let _updating = self.lock_for_update(cancel)?;
        // The kernel queues an event before the call that made the change returns, so an empty queue is proof.
        if let Some(watch) = &self.watch {
            watch.catch_up();
        }
        let dirty = self.common.changes.take();
        let old = self.current();
        let new = match &old {
            Some(old) if self.trusted.load(Ordering::Relaxed) && !dirty.anything => {
                self.without(old, &dirty, self.changed_through_other_names(old))
            }
            _ => match self.check_everything(old.as_ref(), &dirty, cancel) {
                Ok(new) => new,
                Err(error) => {
                    self.common.changes.put_back(dirty);
                    return Err(error);
                }
            },
        };
        *self.current.lock() = Some(new.clone());
        if old.is_some_and(|old| !Arc::ptr_eq(&old, &new)) {
            self.common.changes.applied();
        }
        Ok(new)
    }

    pub(super) fn is_current(&self, held: &Held, stamp: Option<Stamp>) -> bool {
        let grain = self.common.sizes.time_grain;
        stamp.is_some_and(|stamp| stamp == held.stamp || stamp.to_grain(grain) == held.stamp.to_grain(grain))
    }

    fn changed_through_other_names(&self, old: &Snapshot) -> Vec<usize> {
        if old.hard_linked.is_empty() {
            return Vec::new();
        }
        let changed = |&file: &usize| {
            old.held[file].as_ref().is_some_and(|held| !self.is_current(held, Stamp::read(&old.files()[file])))
        };
        self.common.pool.install(|| old.hard_linked.par_iter().copied().filter(changed).collect())
    }

    /// The snapshot with the dirty and the `changed` files loose, or the same one if there are none.
    fn without(&self, old: &Arc<Snapshot>, dirty: &Dirty, mut changed: Vec<usize>) -> Arc<Snapshot> {
        changed.extend(dirty.files.iter().filter_map(|path| old.catalog.position(path)));
        if changed.is_empty() {
            return old.clone();
        }
        let mut held = old.held.clone();
        changed.into_iter().for_each(|file| held[file] = None);
        Snapshot::new(&self.common, old.catalog.clone(), held)
    }

    fn check_everything(&self, old: Option<&Arc<Snapshot>>, dirty: &Dirty, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        let stat = old.is_some_and(|old| old.held.iter().any(Option::is_some));
        // Searches wait for this walk, so nobody needs to know that it is untrusted unless it fails.
        let walk = |enter: &(dyn Fn(&Folder) + Sync)| {
            self.common.pool.install(|| self.common.workspace.walk(stat, enter, cancel))
        };
        // Watching folders slows the walk and every read, so it begins after the first answer.
        let (walked, trusted) = match self.watch.as_ref().filter(|_| old.is_some()) {
            Some(watch) => watch.during(walk),
            None => (walk(&|_| ()), false),
        };
        self.trusted.store(trusted && walked.is_ok(), Ordering::Relaxed);
        let (catalog, stamps) = walked?;

        let Some(old) = old else { return Ok(Snapshot::new(&self.common, catalog.into(), vec![None; stamps.len()])) };
        if *old.catalog == catalog {
            let changed =
                |&file: &usize| old.held[file].as_ref().is_some_and(|held| !self.is_current(held, stamps[file]));
            self.common.pool.spawn(move || drop(catalog));
            return Ok(self.without(old, dirty, (0..stamps.len()).filter(changed).collect()));
        }
        let held = carried_over(old, &catalog).zip(&catalog.files).zip(stamps).map(|((held, file), stamp)| {
            held.filter(|held| file.skip.is_none() && self.is_current(held, stamp) && !dirty.files.contains(&file.path))
                .cloned()
        });
        let held = held.collect();
        Ok(Snapshot::new(&self.common, catalog.into(), held))
    }
}

/// For each file of the new catalog, what the old snapshot held of it.
fn carried_over<'a>(old: &'a Snapshot, new: &Catalog) -> impl Iterator<Item = Option<&'a Arc<Held>>> {
    let mut before = old.files().iter().zip(&old.held).peekable();
    new.files.iter().map(move |file| {
        while before.next_if(|(old, _)| old.path != file.path && order(&old.path, &file.path).is_lt()).is_some() {}
        before.next_if(|(old, _)| old.path == file.path).and_then(|(_, held)| held.as_ref())
    })
}

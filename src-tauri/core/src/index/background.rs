//! The index's own thread. It follows changes, tells the listeners, loads what has settled, and otherwise sleeps.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::load::Loader;
use super::{Shared, Snapshot};
use crate::formats::Format;
use crate::workspace::Source;

const MOMENT: Duration = Duration::from_millis(50);
/// On Windows, a file that is open for reading cannot be replaced. So a script that saves again and again is left
/// alone until it has paused for this long, or a growing log would never be shown.
const STILL: Duration = Duration::from_millis(400);
const LONGEST_WAIT_FOR_STILLNESS: Duration = Duration::from_secs(4);
const SHORTEST_REST: Duration = Duration::from_millis(250);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(2);
/// Listeners search again, which reads the loose files. Resting in proportion keeps that to a small share of a core.
const LOOSE_BYTES_A_SECOND: f64 = 100e6;

/// How often some of the files that came from the cache are read again, and how many.
const BETWEEN_CHECKS: Duration = Duration::from_secs(1);
const FILES_A_CHECK: usize = 100;
const BYTES_A_CHECK: u64 = 4 << 20;

pub(super) fn run(shared: &Shared) {
    let changes = &shared.common.changes;
    let mut loader = Loader::new(shared);
    changes.pause(MOMENT);
    let is_watching = shared.begin(&shared.closed);
    give_way_to_searches(shared);
    if shared.watch.is_some() && !is_watching {
        let _ = shared.refresh(&shared.closed);
    }

    // Short runs of the program then check every file in time.
    let (mut back_off, mut next_to_check) = (SHORTEST_REST, RandomState::new().hash_one(0) as u32 as usize);
    while shared.closed.check().is_ok() {
        let started = Instant::now();
        let failed = changes.take_heard() && shared.refresh(&shared.closed).is_err();
        let changed = changes.take_applied() || failed;
        if changed {
            shared.tell_listeners();
        }
        let cost = started.elapsed();

        let left = loader.load(&shared.closed).unwrap_or_default();
        shared.loaded.store(true, Ordering::Relaxed);
        if changed {
            let reading = Duration::from_secs_f64(left.unsettled_bytes as f64 / LOOSE_BYTES_A_SECOND);
            changes.pause(back_off + 10 * cost + reading);
        }

        let rested = Instant::now();
        if left.has_more {
            changes.wait(shared.common.sizes.settle.max(SHORTEST_REST));
        } else {
            while !changes.wait(BETWEEN_CHECKS) {
                if !shared.current().is_some_and(|now| check_some(&now, &mut next_to_check)) {
                    changes.wait(Duration::MAX);
                    break;
                }
            }
        }
        back_off = if rested.elapsed() < back_off { (2 * back_off).min(LONGEST_BACK_OFF) } else { SHORTEST_REST };
        changes.wait_until_still(STILL, LONGEST_WAIT_FOR_STILLNESS);
        give_way_to_searches(shared);
    }
}

/// Filling fresh memory is far slower than reading files, so a first answer does not share the cores with it.
fn give_way_to_searches(shared: &Shared) {
    let mut calm = 0;
    for _ in 0..100 {
        shared.common.changes.pause(MOMENT / 2);
        let is_busy = shared.common.searches_running.load(Ordering::Relaxed) > 0 || shared.updating.is_locked();
        calm = if is_busy { 0 } else { calm + 1 };
        if calm == 2 {
            break;
        }
    }
}

/// A change that left a file's stamp as it was would otherwise stay hidden for as long as the cache lasts. This reads
/// a few of the files that are held on their stamps alone, and says whether there were any.
fn check_some(snapshot: &Snapshot, next: &mut usize) -> bool {
    let (count, mut files, mut bytes) = (snapshot.files().len(), 0, 0);
    for number in (*next..*next + count).map(|number| number % count) {
        let held = snapshot.units.iter().filter_map(|unit| unit.held[number].as_ref());
        for held in held.filter(|held| !held.checked.swap(true, Ordering::Relaxed)) {
            let file = &snapshot.files()[number];
            let digest = Source::open(file).and_then(|source| source.digest(Format::of(file).is_document));
            if digest.is_ok_and(|digest| digest != held.version.digest) {
                snapshot.changed(number);
            }
            (*next, files, bytes) = (number, files + 1, bytes + held.version.stamp.size);
        }
        if files >= FILES_A_CHECK || bytes >= BYTES_A_CHECK {
            break;
        }
    }
    files > 0
}

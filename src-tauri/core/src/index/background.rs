//! The index's own thread. It follows changes, tells the listeners, loads what has settled, and otherwise sleeps.

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::Shared;
use super::load::Loader;

/// Lets the events of one save arrive together.
const MOMENT: Duration = Duration::from_millis(50);
const SHORTEST_REST: Duration = Duration::from_millis(250);
const LONGEST_BACK_OFF: Duration = Duration::from_secs(2);
/// Listeners search again, which reads the loose files. Resting in proportion keeps that to a small share of a core.
const LOOSE_BYTES_A_SECOND: f64 = 100e6;

pub(super) fn run(shared: &Shared) {
    let changes = &shared.common.changes;
    let mut loader = Loader::new(shared);
    changes.pause(MOMENT);
    if shared.lock_for_update(&shared.closed).is_ok_and(|_| shared.current().is_none()) {
        let _ = shared.refresh(&shared.closed);
    }
    give_way_to_the_first_search(shared);
    if shared.watch.is_some() {
        let _ = shared.refresh(&shared.closed);
    }

    let mut back_off = SHORTEST_REST;
    while shared.closed.check().is_ok() {
        let started = Instant::now();
        let failed = changes.take_heard() && shared.refresh(&shared.closed).is_err();
        let changed = changes.take_applied() || failed;
        if changed {
            shared.listeners.lock().iter().for_each(|listener| listener());
        }
        let cost = started.elapsed();

        let left = loader.load(&shared.closed).unwrap_or_default();
        shared.loaded.store(true, Ordering::Relaxed);

        let reading =
            Duration::from_secs_f64(if changed { left.unsettled_bytes as f64 / LOOSE_BYTES_A_SECOND } else { 0.0 });
        changes.pause(back_off + 10 * cost + reading);
        let rested = Instant::now();
        changes.wait(if left.unsettled > 0 { shared.common.sizes.settle } else { Duration::MAX });
        back_off = if rested.elapsed() < back_off { (2 * back_off).min(LONGEST_BACK_OFF) } else { SHORTEST_REST };
        changes.pause(MOMENT);
    }
}

/// Filling fresh memory is far slower than reading files, so the first answer does not share the cores with it.
fn give_way_to_the_first_search(shared: &Shared) {
    for _ in 0..100 {
        shared.common.changes.pause(MOMENT / 2);
        if shared.common.searches_running.load(Ordering::Relaxed) == 0 {
            break;
        }
    }
}

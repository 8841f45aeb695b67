//! What has changed on disk since the last snapshot, as far as anyone has heard.

use std::collections::HashSet;
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

/// Past this, comparing stamps is cheaper than keeping names.
const MOST_NAMES: usize = 50_000;

#[derive(Debug, Default)]
pub(super) struct Dirty {
    /// Files whose text may have changed.
    pub files: HashSet<String>,
    /// Anything may have: names came or went, or events were lost.
    pub anything: bool,
}

#[derive(Default)]
struct State {
    dirty: Dirty,
    /// A snapshot has changed, and the background has not yet seen to it.
    applied: bool,
    /// A watcher has spoken, and the background has not yet seen to it.
    heard: bool,
    closed: bool,
}

#[derive(Default)]
pub(super) struct Changes {
    state: Mutex<State>,
    stirred: Condvar,
}

impl Changes {
    fn update(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.lock());
        self.stirred.notify_all();
    }

    pub fn file(&self, path: String) {
        self.update(|state| {
            state.heard = true;
            state.dirty.anything |= state.dirty.files.len() >= MOST_NAMES;
            if state.dirty.files.len() < MOST_NAMES {
                state.dirty.files.insert(path);
            }
        });
    }

    pub fn anything(&self) {
        self.update(|state| (state.heard, state.dirty.anything) = (true, true));
    }

    pub fn take(&self) -> Dirty {
        std::mem::take(&mut self.state.lock().dirty)
    }

    /// Returns what a refresh took and could not apply.
    pub fn put_back(&self, dirty: Dirty) {
        self.state.lock().dirty.files.extend(dirty.files);
    }

    pub fn applied(&self) {
        self.update(|state| state.applied = true);
    }

    pub fn take_applied(&self) -> bool {
        std::mem::take(&mut self.state.lock().applied)
    }

    pub fn take_heard(&self) -> bool {
        std::mem::take(&mut self.state.lock().heard)
    }

    pub fn close(&self) {
        self.update(|state| state.closed = true);
    }

    /// Sleeps for `time`, or until the index is closed.
    pub fn pause(&self, time: Duration) {
        self.stirred.wait_while_for(&mut self.state.lock(), |state| !state.closed, time);
    }

    /// Sleeps until there is something to see to, or for `time`.
    pub fn wait(&self, time: Duration) {
        self.stirred.wait_while_for(
            &mut self.state.lock(),
            |state| !(state.closed || state.heard || state.applied),
            time,
        );
    }
}

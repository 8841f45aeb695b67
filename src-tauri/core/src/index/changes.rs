//! What has changed on disk since the last snapshot, as far as anyone has heard.

use std::collections::HashSet;
use std::time::{Duration, Instant};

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
    /// When it last did.
    heard_at: Option<Instant>,
    /// There is something new to load.
    woken: bool,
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
            (state.heard, state.heard_at) = (true, Some(Instant::now()));
            state.dirty.anything |= state.dirty.files.len() >= MOST_NAMES;
            if state.dirty.files.len() < MOST_NAMES {
                state.dirty.files.insert(path);
            }
        });
    }

    pub fn anything(&self) {
        self.update(|state| (state.heard, state.heard_at, state.dirty.anything) = (true, Some(Instant::now()), true));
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

    pub fn wake(&self) {
        self.update(|state| state.woken = true);
    }

    /// Sleeps until nothing has been heard for `quiet`, or for `longest`.
    pub fn wait_until_still(&self, quiet: Duration, longest: Duration) {
        let (started, mut state) = (Instant::now(), self.state.lock());
        while let Some(still_at) = state.heard_at.filter(|_| !state.closed).map(|heard_at| heard_at + quiet) {
            let until = still_at.min(started + longest);
            if until <= Instant::now() {
                break;
            }
            self.stirred.wait_until(&mut state, until);
        }
    }

    pub fn close(&self) {
        self.update(|state| state.closed = true);
    }

    /// Sleeps for `time`, or until the index is closed.
    pub fn pause(&self, time: Duration) {
        self.stirred.wait_while_for(&mut self.state.lock(), |state| !state.closed, time);
    }

    /// Sleeps until there is something to see to, or for `time`, and says whether there is.
    pub fn wait(&self, time: Duration) -> bool {
        let mut state = self.state.lock();
        let is_stirred = |state: &State| state.closed || state.heard || state.applied || state.woken;
        self.stirred.wait_while_for(&mut state, |state| !is_stirred(state), time);
        let stirred = is_stirred(&state);
        state.woken = false;
        stirred
    }
}

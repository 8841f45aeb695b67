//! An open workspace: a snapshot of its text, kept fresh, with signatures that let a search skip most of it.
//!
//! The index is only ever a cache. A file that it does not hold is *loose*, and is read from disk by each search.

mod background;
mod changes;
mod characters;
mod file_text;
mod load;
mod refresh;
mod segment;
mod selection;
mod signature;
mod snapshot;
mod visit;
mod watch;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use jiff::tz::TimeZone;
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use serde::Serialize;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};
use ts_rs::TS;

use changes::Changes;
pub use file_text::FileText;
pub(crate) use selection::{Place, Selection};
pub use snapshot::{ScopeFolders, Snapshot};
pub(crate) use visit::{Counted, Stretch};
use watch::Watch;

use crate::workspace::{PIECE_BYTES, Workspace};
use crate::{Cancel, Result};

#[derive(Clone, Debug)]
pub struct Options {
    /// Without a watcher, each search compares every file's size and times.
    pub watch: bool,
    /// Bytes of text and signatures. By default 1 GiB or a quarter of the machine's memory, whichever is less.
    pub memory_budget: Option<usize>,
    /// The zone in which messages are dated. By default the system's.
    pub zone: Option<TimeZone>,
    pub sizes: Sizes,
}

impl Default for Options {
    fn default() -> Self {
        Self { watch: true, memory_budget: None, zone: None, sizes: Sizes::default() }
    }
}

impl Options {
    /// For a single search: nothing is watched and nothing is loaded.
    pub fn one_shot() -> Self {
        Self { watch: false, memory_budget: Some(0), ..Self::default() }
    }
}

/// No answer depends on these. Tests shrink them, so that small files cross every kind of border.
#[derive(Clone, Copy, Debug)]
pub struct Sizes {
    /// An even number of bytes.
    pub piece: usize,
    pub block: usize,
    pub segment: usize,
    /// A file is loaded only once it has been still this long. A later change must then alter its stamp, even where
    /// times are kept to two seconds, and a log that is being written is not loaded again and again.
    pub settle: Duration,
    /// File times are compared only to this grain.
    pub time_grain: Duration,
}

impl Default for Sizes {
    fn default() -> Self {
        let (settle, time_grain) = (Duration::from_secs(2), Duration::from_nanos(1));
        Self { piece: PIECE_BYTES, block: 2 << 10, segment: 2 << 20, settle, time_grain }
    }
}

/// How far loading has come. Searches are complete at any point, only slower before the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct Progress {
    pub loaded: usize,
    pub files: usize,
    pub done: bool,
}

/// Dropping it stops its background work.
pub struct Index {
    shared: Arc<Shared>,
}

/// What snapshots need too.
struct Common {
    workspace: Workspace,
    zone: TimeZone,
    sizes: Sizes,
    /// A pool of its own, so that reads that hang on a dead share stop no other workspace.
    pool: ThreadPool,
    changes: Changes,
    searches_running: AtomicUsize,
}

type Listener = Box<dyn Fn() + Send + Sync>;

struct Shared {
    common: Arc<Common>,
    memory_budget: Option<usize>,
    watch: Option<Watch>,
    /// The watcher is known to report every change since the last walk.
    trusted: AtomicBool,
    /// Held while the snapshot is being replaced.
    updating: Mutex<()>,
    current: Mutex<Option<Arc<Snapshot>>>,
    loaded: AtomicBool,
    listeners: Mutex<Vec<Listener>>,
    closed: Cancel,
}

fn pool(name: &'static str) -> ThreadPool {
    let builder = ThreadPoolBuilder::new().thread_name(move |number| format!("{name} {number}"));
    // Folders are walked by recursion, and may be nested as deeply as a path is long.
    builder.stack_size(16 << 20).build().expect("threads can be started")
}

impl Index {
    /// Returns at once, and loads in the background.
    pub fn open(workspace: Workspace, options: Options) -> Self {
        let common = Arc::new(Common {
            workspace,
            zone: options.zone.unwrap_or_else(TimeZone::system),
            sizes: options.sizes,
            pool: pool("search"),
            changes: Changes::default(),
            searches_running: AtomicUsize::new(0),
        });
        let has_background_work = options.watch || options.memory_budget != Some(0);
        let shared = Arc::new(Shared {
            watch: options.watch.then(|| Watch::start(&common)).flatten(),
            common,
            memory_budget: options.memory_budget,
            trusted: AtomicBool::new(false),
            updating: Mutex::new(()),
            current: Mutex::new(None),
            loaded: AtomicBool::new(!has_background_work),
            listeners: Mutex::default(),
            closed: Cancel::default(),
        });
        if has_background_work {
            let shared = shared.clone();
            std::thread::spawn(move || background::run(&shared));
        }
        Self { shared }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.shared.common.workspace
    }

    /// A snapshot that has every change that was complete before this call.
    pub fn snapshot(&self, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        self.shared.refresh(cancel)
    }

    /// Where [`Self::snapshot`] has to check every file, the last snapshot, to answer from while it does.
    pub(crate) fn unconfirmed(&self) -> Option<Arc<Snapshot>> {
        self.shared.current().filter(|_| !self.shared.trusted.load(Ordering::Relaxed))
    }

    pub fn progress(&self) -> Progress {
        let (files, loose) = self.shared.current().map_or((0, 0), |now| (now.files().len(), now.loose.len()));
        Progress { loaded: files - loose, files, done: self.shared.loaded.load(Ordering::Relaxed) }
    }

    /// Calls `listener` after files have changed, and less often the more they change.
    pub fn on_change(&self, listener: impl Fn() + Send + Sync + 'static) {
        self.shared.listeners.lock().push(Box::new(listener));
    }

    /// Loads every file that has settled and fits the budget, without waiting for the background to.
    pub fn load(&self, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        self.snapshot(cancel)?;
        load::Loader::new(&self.shared).load(cancel)?;
        self.snapshot(cancel)
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        self.shared.closed.cancel();
        self.shared.common.changes.close();
    }
}

impl Shared {
    fn current(&self) -> Option<Arc<Snapshot>> {
        self.current.lock().clone()
    }

    fn budget(&self) -> usize {
        self.memory_budget.unwrap_or_else(|| {
            let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
            let quarter = System::new_with_specifics(memory).map_or(u64::MAX, |system| system.total_memory() / 4);
            quarter.min(1 << 30) as usize
        })
    }
}

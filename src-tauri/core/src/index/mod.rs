//! An open workspace: a snapshot of its passages, kept fresh, with signatures that let a search skip most of them.
//!
//! The index is only ever a cache. A file that it does not hold is *loose*, and is read from disk by each search.

mod background;
mod builder;
pub mod cache;
mod candidate;
mod changes;
mod characters;
mod counter;
mod file_text;
mod lane;
mod load;
mod loose;
mod origin;
mod piece;
mod pool;
mod refresh;
mod remembered;
mod round;
mod segment;
mod selection;
mod signature;
mod snapshot;
mod visit;
mod watch;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use jiff::tz::TimeZone;
use parking_lot::Mutex;
use rayon::ThreadPool;
use serde::Serialize;
use thread_priority::ThreadPriority;
use ts_rs::TS;

use cache::Cache;
pub(crate) use candidate::{Candidate, Sought, Stretch};
use changes::Changes;
pub(crate) use characters::{BySpeaker, Counted, speaker_number};
pub use file_text::FileText;
pub(crate) use piece::Piece;
pub(crate) use pool::pool;
pub(crate) use remembered::Remembered;
pub(crate) use selection::{Extent, Selection};
pub use snapshot::{ScopeFolders, Snapshot};
use watch::Watch;

use crate::passage::Unit;
use crate::workspace::{File, PIECE_BYTES, Workspace};
use crate::{Cancel, Result};

/// Of 99, where 50 is usual. Low enough for the window to open first, and not so low that a busy machine stops it.
const LOW_PRIORITY: u8 = 30;

#[derive(Clone, Debug)]
pub struct Options {
    /// Whether files are loaded, and the cache kept in order, in the background.
    pub background: bool,
    /// Without a watcher, each search compares every file's size and times.
    pub watch: bool,
    /// The unit to load before any search asks for it.
    pub unit: Option<Unit>,
    /// The folder of all workspaces' caches, which is [`cache::folder`] unless the user has turned them off.
    pub cache: Option<PathBuf>,
    /// Bytes of segments. By default 1 GiB or a quarter of the machine's memory, whichever is less.
    pub memory_budget: Option<usize>,
    /// The zone in which passages are dated. By default the system's.
    pub zone: Option<TimeZone>,
    pub sizes: Sizes,
}

impl Default for Options {
    fn default() -> Self {
        let (unit, sizes) = (Some(Unit::Passage), Sizes::default());
        Self { background: true, watch: true, unit, cache: None, memory_budget: None, zone: None, sizes }
    }
}

impl Options {
    /// For a single search: nothing is watched and nothing is loaded.
    pub fn one_shot() -> Self {
        Self { background: false, watch: false, memory_budget: Some(0), ..Self::default() }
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
        Self { piece: PIECE_BYTES, block: 1 << 10, segment: 2 << 20, settle, time_grain }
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
    /// For what nobody is waiting for, which would also hold up searches in theirs.
    lowly_pool: OnceLock<ThreadPool>,
    changes: Changes,
    searches_running: AtomicUsize,
    /// Which of [`Unit::ALL`] are loaded.
    wanted: [AtomicBool; 2],
    /// There is background work, and it has room for more.
    is_loading: AtomicBool,
    /// The files that the background could not read.
    given_up: Mutex<HashSet<String>>,
    /// Documents that a search has extracted, until they are loaded.
    extracted: Mutex<HashMap<String, Arc<loose::Learnt>>>,
}

type Listener = Box<dyn Fn() + Send + Sync>;

struct Shared {
    common: Arc<Common>,
    memory_budget: Option<usize>,
    cache: Option<Cache>,
    watch: Option<Watch>,
    /// The watcher is known to report every change since the last walk.
    trusted: AtomicBool,
    /// A hash of every file's stamp at the last walk.
    stamps: AtomicU64,
    /// Held while the snapshot is being replaced.
    updating: Mutex<()>,
    /// Held while files are being loaded, since two loaders would each spend the whole budget.
    loading: Mutex<()>,
    current: Mutex<Option<Arc<Snapshot>>>,
    loaded: AtomicBool,
    listeners: Mutex<Vec<Listener>>,
    closed: Cancel,
}

impl Index {
    /// Returns at once, and loads in the background.
    pub fn open(workspace: Workspace, options: Options) -> Self {
        let zone = options.zone.unwrap_or_else(TimeZone::system);
        let cache = options.cache.and_then(|home| Cache::new(home, &workspace, &zone));
        let common = Arc::new(Common {
            workspace,
            zone,
            sizes: options.sizes,
            pool: pool("search", None),
            lowly_pool: OnceLock::new(),
            changes: Changes::default(),
            searches_running: AtomicUsize::new(0),
            wanted: Unit::ALL.map(|unit| (options.unit == Some(unit)).into()),
            is_loading: options.background.into(),
            given_up: Mutex::default(),
            extracted: Mutex::default(),
        });
        let shared = Arc::new(Shared {
            watch: options.watch.then(|| Watch::start(&common)).flatten(),
            common,
            memory_budget: options.memory_budget,
            cache,
            trusted: AtomicBool::new(false),
            stamps: AtomicU64::new(0),
            updating: Mutex::new(()),
            loading: Mutex::new(()),
            current: Mutex::new(None),
            loaded: AtomicBool::new(!options.background),
            listeners: Mutex::default(),
            closed: Cancel::default(),
        });
        if options.background {
            let shared = shared.clone();
            std::thread::spawn(move || background::run(&shared));
        }
        Self { shared }
    }

    pub fn workspace(&self) -> &Workspace {
        &self.shared.common.workspace
    }

    /// This workspace's folder of the cache, unless it has none. It need not exist yet.
    pub fn cache_folder(&self) -> Option<&Path> {
        self.shared.cache.as_ref().map(|cache| &*cache.folder)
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
        let loose = |now: &Snapshot| now.common.wanted_units().map(|unit| now.of(unit).loose.len()).max().unwrap_or(0);
        let (files, loose) = self.shared.current().map_or((0, 0), |now| (now.files().len(), loose(&now)));
        Progress { loaded: files - loose, files, done: self.shared.loaded.load(Ordering::Relaxed) }
    }

    /// Calls `listener` after files have changed or documents have been read, and less often the more they change.
    pub fn on_change(&self, listener: impl Fn() + Send + Sync + 'static) {
        self.shared.listeners.lock().push(Box::new(listener));
    }

    /// Loads every file that has settled and fits, in both units, without waiting for the background to.
    pub fn load(&self, cancel: &Cancel) -> Result<Arc<Snapshot>> {
        let snapshot = self.snapshot(cancel)?;
        Unit::ALL.into_iter().for_each(|unit| snapshot.want(unit));
        load::Loader::new(&self.shared).load(cancel)?;
        self.snapshot(cancel)
    }

    /// For a program that ends without background work: takes from the cache what the last snapshot found to be gone,
    /// and adds the documents that it extracted, which are slow to extract again.
    pub fn tidy_cache(&self) {
        let loader = load::Loader::new(&self.shared);
        loader.remove_stale();
        // Whatever is not kept is extracted again.
        loader.keep_extracted(&self.shared.closed).ok();
    }
}

impl Drop for Index {
    fn drop(&mut self) {
        self.shared.closed.cancel();
        self.shared.common.changes.close();
    }
}

impl Common {
    fn lowly_pool(&self) -> &ThreadPool {
        self.lowly_pool.get_or_init(|| pool("load", LOW_PRIORITY.try_into().ok().map(ThreadPriority::Crossplatform)))
    }

    fn wanted_units(&self) -> impl Iterator<Item = Unit> {
        Unit::ALL.into_iter().filter(|&unit| self.wanted[unit as usize].load(Ordering::Relaxed))
    }

    /// Whether the background is going to load this loose file.
    fn will_load(&self, file: &File) -> bool {
        self.is_loading.load(Ordering::Relaxed) && self.may_hold(file) && !self.given_up.lock().contains(&file.path)
    }
}

impl Shared {
    fn current(&self) -> Option<Arc<Snapshot>> {
        self.current.lock().clone()
    }

    fn tell_listeners(&self) {
        self.listeners.lock().iter().for_each(|listener| listener());
    }
}

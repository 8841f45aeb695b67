//! On Windows and macOS, events come late or not at all. They make the window look again, and no search relies on them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use parking_lot::Mutex;

use crate::index::Common;
use crate::workspace::Folder;

pub(in crate::index) struct Watch {
    _watcher: Mutex<RecommendedWatcher>,
}

impl Watch {
    pub fn start(common: &Arc<Common>) -> Option<Self> {
        // Only these are watched: on Windows, a watched subfolder would stop its parent from being renamed.
        let real = |path: &Path| path.canonicalize().ok();
        let root = real(common.workspace.root())?;
        let bench = real(&common.workspace.memory_bench_on_disk());
        let places: Vec<(PathBuf, &str)> =
            bench.clone().map(|bench| (bench, "memory_bench/")).into_iter().chain([(root.clone(), "")]).collect();

        let common = common.clone();
        let heard = move |event: notify::Result<Event>| match event {
            Ok(event) if event.kind.is_access() => {}
            Ok(event) if !event.need_rescan() => event.paths.iter().for_each(|path| report(&common, &places, path)),
            _ => common.changes.anything(),
        };
        let mut watcher = notify::recommended_watcher(heard).ok()?;
        for place in bench.iter().filter(|bench| !bench.starts_with(&root)).chain([&root]) {
            watcher.watch(place, RecursiveMode::Recursive).ok()?;
        }
        Some(Self { _watcher: Mutex::new(watcher) })
    }

    pub fn catch_up(&self) {}

    /// Runs a walk, and says that the watcher is not to be trusted after it.
    pub fn during<T>(&self, walk: impl FnOnce(&(dyn Fn(&Folder) + Sync)) -> T) -> (T, bool) {
        (walk(&|_| ()), false)
    }
}

fn report(common: &Common, places: &[(PathBuf, &str)], disk: &Path) {
    let within = places.iter().find_map(|(place, prefix)| Some((prefix, disk.strip_prefix(place).ok()?)));
    let Some((prefix, rest)) = within else { return common.changes.anything() };
    let path = format!("{prefix}{}", rest.to_string_lossy().replace('\\', "/"));
    let in_excluded_folder = path.match_indices('/').any(|(end, _)| common.workspace.excludes(&path[..end], true));
    if !in_excluded_folder && !common.workspace.excludes(&path, false) {
        common.changes.file(path);
    }
}

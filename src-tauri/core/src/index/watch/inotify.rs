//! Linux's watcher, read directly, so that a search can empty its queue with one call and no other thread.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::mem::MaybeUninit;
use std::os::fd::OwnedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use rustix::event::{EventfdFlags, PollFd, PollFlags, eventfd, poll};
use rustix::fs::inotify::{self, CreateFlags, ReadFlags, WatchFlags};
use rustix::io::Errno;

use crate::index::Common;
use crate::workspace::Folder;

/// ext4, XFS, Btrfs, tmpfs, F2FS, overlayfs and ZFS. On others, changes may be made behind the kernel's back.
const LOCAL_FILE_SYSTEMS: [u32; 7] =
    [0xEF53, 0x5846_5342, 0x9123_683E, 0x0102_1994, 0xF2F5_2010, 0x794C_7630, 0x2FC1_2FC1];

pub(in crate::index) struct Watch(Arc<Queue>);

struct Queue {
    common: Arc<Common>,
    events: OwnedFd,
    stop: OwnedFd,
    /// Held from reading an event until it is noted, so that an empty queue means that all are.
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Each watched folder's path, and the last walk that met it.
    folders: HashMap<i32, (String, u64)>,
    walk: u64,
    complete: bool,
    /// What the paths of the root and `memory_bench` led to. No event tells when a folder above them is renamed.
    roots: [Option<(u64, u64)>; 2],
}

impl Watch {
    pub fn start(common: &Arc<Common>) -> Option<Self> {
        let events = inotify::init(CreateFlags::NONBLOCK | CreateFlags::CLOEXEC).ok()?;
        let stop = eventfd(0, EventfdFlags::CLOEXEC).ok()?;
        let queue = Arc::new(Queue { common: common.clone(), events, stop, state: Mutex::default() });
        let listening = queue.clone();
        std::thread::spawn(move || listening.listen());
        Some(Self(queue))
    }

    /// Notes every change made so far.
    pub fn catch_up(&self) {
        self.0.drain();
        let (now, state) = (self.0.roots(), self.0.state.lock());
        if state.walk > 0 && now != state.roots {
            self.0.common.changes.anything();
        }
    }

    /// Runs a walk, watching each folder before it is read, and says whether every later change will be heard.
    pub fn during<T>(&self, walk: impl FnOnce(&(dyn Fn(&Folder) + Sync)) -> T) -> (T, bool) {
        let queue = &self.0;
        let roots = queue.roots();
        let mut state = queue.state.lock();
        (state.walk, state.complete, state.roots) = (state.walk + 1, true, roots);
        drop(state);

        let walked = walk(&|folder| queue.watch(folder));

        let State { folders, walk, complete, .. } = &mut *queue.state.lock();
        for (gone, _) in folders.extract_if(|_, (_, met)| met != walk) {
            let _ = inotify::remove_watch(&queue.events, gone);
        }
        (walked, *complete)
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = rustix::io::write(&self.0.stop, &1u64.to_ne_bytes());
    }
}

impl Queue {
    fn roots(&self) -> [Option<(u64, u64)>; 2] {
        let identity = |path: &Path| path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()));
        [identity(self.common.workspace.root()), identity(&self.common.workspace.memory_bench_on_disk())]
    }

    fn watch(&self, folder: &Folder) {
        let texts = WatchFlags::MODIFY | WatchFlags::CLOSE_WRITE | WatchFlags::ATTRIB | WatchFlags::EXCL_UNLINK;
        let names = WatchFlags::CREATE
            | WatchFlags::DELETE
            | WatchFlags::MOVE
            | WatchFlags::DELETE_SELF
            | WatchFlags::MOVE_SELF;
        let local = rustix::fs::statfs(&folder.disk)
            .map_or(true, |system| LOCAL_FILE_SYSTEMS.contains(&(system.f_type as u32)));
        let state = &mut *self.state.lock();
        state.complete &= match inotify::add_watch(&self.events, &folder.disk, texts | names | WatchFlags::ONLYDIR) {
            Ok(watch) => {
                // A folder mounted in two places would be reported under one of its paths only.
                let earlier = state.folders.insert(watch, (folder.path.clone(), state.walk));
                local && earlier.is_none_or(|(_, met)| met != state.walk)
            }
            // Its parent tells when it can be read.
            Err(Errno::ACCESS | Errno::NOENT | Errno::NOTDIR) => true,
            Err(_) => false,
        };
    }

    fn listen(&self) {
        loop {
            let mut ready = [PollFd::new(&self.events, PollFlags::IN), PollFd::new(&self.stop, PollFlags::IN)];
            if poll(&mut ready, None).is_err_and(|error| error != Errno::INTR) || !ready[1].revents().is_empty() {
                return;
            }
            self.drain();
            // Meanwhile the kernel merges the events of a file that is being written.
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    fn drain(&self) {
        let (state, changes) = (self.state.lock(), &self.common.changes);
        let mut buffer = [MaybeUninit::uninit(); 16 << 10];
        let mut reader = inotify::Reader::new(&self.events, &mut buffer);
        loop {
            let event = match reader.next() {
                Ok(event) if !event.events().contains(ReadFlags::QUEUE_OVERFLOW) => event,
                Err(Errno::AGAIN) => return,
                Err(_) => return changes.anything(),
                Ok(_) => {
                    changes.anything();
                    continue;
                }
            };
            let Some((folder, _)) = state.folders.get(&event.wd()) else { continue };
            let Some(name) = event.file_name() else {
                changes.anything();
                continue;
            };
            let path = Folder::path_of(folder, OsStr::from_bytes(name.to_bytes()));
            let (kind, of_text) = (event.events(), ReadFlags::MODIFY | ReadFlags::CLOSE_WRITE | ReadFlags::ATTRIB);
            if self.common.workspace.excludes(&path, kind.contains(ReadFlags::ISDIR)) {
                continue;
            }
            if of_text.contains(kind) { changes.file(path) } else { changes.anything() }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use crate::Cancel;
    use crate::index::{Index, Options, Sizes};
    use crate::workspace::Workspace;

    #[test]
    fn a_change_is_seen_though_its_event_was_lost_in_an_overflow() {
        let folder = tempfile::tempdir().unwrap();
        let [a, b, last] = ["a.md", "b.md", "last.md"].map(|name| folder.path().join(name));
        [&a, &b, &last].into_iter().for_each(|path| fs::write(path, "焦虑").unwrap());
        let options = Options { sizes: Sizes { settle: Default::default(), ..Sizes::default() }, ..Options::default() };
        let index = Index::open(Workspace::open(folder.path(), Default::default()).unwrap(), options);
        index.load(&Cancel::default()).unwrap();

        let capacity: usize =
            fs::read_to_string("/proc/sys/fs/inotify/max_queued_events").unwrap().trim().parse().unwrap();
        let nobody_reads = index.shared.watch.as_ref().unwrap().0.state.lock();
        for path in [&a, &b].into_iter().cycle().take(capacity + 2) {
            fs::File::options().append(true).open(path).unwrap();
        }
        fs::write(&last, "很平静").unwrap();
        drop(nobody_reads);

        let snapshot = index.snapshot(&Cancel::default()).unwrap();
        assert_eq!(
            snapshot.text("last.md", Default::default(), &Cancel::default()).unwrap().get(0..1).unwrap()[0].text,
            "很平静"
        );
    }
}

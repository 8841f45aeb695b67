//! Hearing of changes on disk. Only Linux's watcher, on a local disk, is trusted to report them all in time.

#[cfg(not(target_os = "linux"))]
mod hints;
#[cfg(target_os = "linux")]
mod inotify;

#[cfg(not(target_os = "linux"))]
pub(super) use hints::Watch;
#[cfg(target_os = "linux")]
pub(super) use inotify::Watch;

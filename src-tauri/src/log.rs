//! The rotating log file. It records what happened and where in the program, never a file's text or a query.

use std::fs;
use std::panic::Location;
use std::path::Path;

use labsearch_core::Error;
use parking_lot::Mutex;
use tracing_appender::rolling::{RollingFileAppender, Rotation};

const PREFIX: &str = "labsearch";
const DAYS_KEPT: usize = 7;

/// Logs to one file a day in `folder`. The app runs without a log if that cannot be written.
pub fn start(folder: &Path) {
    let appender = fs::create_dir_all(folder).ok().and_then(|()| {
        let daily = RollingFileAppender::builder().rotation(Rotation::DAILY).max_log_files(DAYS_KEPT);
        daily.filename_prefix(PREFIX).filename_suffix("log").build(folder).ok()
    });
    let Some(appender) = appender else { return };
    tracing_subscriber::fmt().with_writer(appender).with_max_level(tracing::Level::INFO).init();
    // A panic's message may quote the text that was being worked on.
    std::panic::set_hook(Box::new(|panic| tracing::error!(at = panic.location().map(Location::to_string), "panic")));
    tracing::info!(version = env!("CARGO_PKG_VERSION"), "started");
}

/// Logs an error's code alone, since its details may quote a query.
pub fn failure(command: &Location, error: &Error) {
    // The window keeps looking for a workspace that is gone, which would fill the log with one line.
    static LAST: Mutex<String> = Mutex::new(String::new());
    if *error == Error::Cancelled {
        return;
    }
    let line = format!("{} at {command}", serde_json::to_value(error).unwrap_or_default()["code"]);
    if std::mem::replace(&mut *LAST.lock(), line.clone()) != line {
        tracing::warn!("failed with {line}");
    }
}

/// The log's last lines, oldest first.
pub fn tail(folder: &Path, most: usize) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut days: Vec<_> = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)).collect();
    days.sort_by_key(fs::DirEntry::file_name);
    let mut lines = Vec::new();
    for day in days.iter().rev() {
        let text = fs::read_to_string(day.path()).unwrap_or_default();
        lines.extend(text.lines().rev().take(most - lines.len()).map(String::from));
    }
    lines.reverse();
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tail_reaches_back_into_earlier_days() {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in [("labsearch.2026-03-04.log", "1\n2\n"), ("labsearch.2026-03-05.log", "3\n4\n"), ("z", "5")]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        assert_eq!(tail(folder.path(), 3), ["2", "3", "4"]);
    }
}

//! What only Windows has: its ways to write a path, its locks, junctions and cloud placeholders.
#![cfg(windows)]

use std::fs;
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use labsearch_core::index::{self, Index};
use labsearch_core::query::Terms;
use labsearch_core::search::{self, Reach, SearchRequest};
use labsearch_core::workspace::{Options, SkipReason, Workspace};
use labsearch_core::{Cancel, Error};
use tempfile::TempDir;

const DIARY: &str = "memory_bench/data/diary/2026-03-04.md";

/// A workspace with one match, in a folder that has room for things outside it.
struct Lab {
    outer: TempDir,
    root: PathBuf,
}

impl Lab {
    fn new() -> Self {
        let outer = tempfile::tempdir().unwrap();
        let lab = Self { root: outer.path().join("我的 Lab"), outer };
        write(&lab.root.join(DIARY), "# 2026-03-04\r\n好焦虑\r\n");
        lab
    }

    /// The root as `C:\…`, `c:/…/`, `\\?\C:\…`, `\\localhost\C$\…` and `\\?\UNC\localhost\C$\…`.
    fn spellings(&self) -> [String; 5] {
        let plain = self.root.to_str().unwrap();
        let share = format!(r"localhost\{}", plain.replacen(':', "$", 1));
        let careless = plain.to_lowercase().replace('\\', "/") + "/";
        [plain.into(), careless, format!(r"\\?\{plain}"), format!(r"\\{share}"), format!(r"\\?\UNC\{share}")]
    }
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

fn workspace(root: impl AsRef<Path>) -> Workspace {
    Workspace::open(root.as_ref(), Options::default()).unwrap()
}

/// An index that has loaded all that it can, so that a missed change would show as a stale answer.
fn open(root: impl AsRef<Path>) -> Index {
    let sizes = index::Sizes { settle: Duration::ZERO, ..Default::default() };
    let index = Index::open(workspace(root), index::Options { sizes, ..Default::default() });
    while !index.progress().done {
        std::thread::yield_now();
    }
    index
}

/// The lines with 焦虑, and the files that were skipped.
fn find_in(index: &Index, file_pattern: &str) -> (u64, Vec<(String, SkipReason)>) {
    let terms = Terms { query: "焦虑".into(), ..Terms::default() };
    let request = SearchRequest { terms, file_pattern: file_pattern.into(), ..SearchRequest::default() };
    let found = search::fresh(index, &request, Reach::Scope, &Cancel::default()).unwrap();
    (found.summary(&[]).total, found.skipped().iter().map(|file| (file.path.clone(), file.reason)).collect())
}

fn find(index: &Index) -> (u64, Vec<(String, SkipReason)>) {
    find_in(index, "")
}

fn list(workspace: &Workspace, path: &str) -> Result<Vec<String>, Error> {
    Ok(workspace.list(path, false, &Cancel::default())?.into_iter().map(|entry| entry.path).collect())
}

#[test]
fn a_workspace_opens_however_its_path_is_spelled() {
    let lab = Lab::new();
    for root in lab.spellings() {
        let index = open(&root);
        assert_eq!(find(&index), (1, vec![]), "{root}");
        assert!(index.workspace().locate(DIARY).unwrap().is_file(), "{root}");
    }
}

#[test]
fn backslashes_are_read_in_paths_and_patterns_and_never_given_back() {
    let lab = Lab::new();
    let index = open(&lab.root);
    for typed in [r"memory_bench\data\diary", r".\MEMORY_BENCH/Data\diary\"] {
        assert_eq!(list(index.workspace(), typed).unwrap(), [DIARY]);
    }
    assert_eq!(find_in(&index, r"diary\*.MD").0, 1);
    assert_eq!(find_in(&index, r"data\*.md").0, 0);
}

#[test]
fn a_full_path_inside_the_workspace_is_listed_however_either_is_spelled() {
    let lab = Lab::new();
    let spellings = lab.spellings();
    let (on_the_drive, on_the_share) = spellings.split_at(3);
    for alike in [on_the_drive, on_the_share] {
        for (root, typed) in alike.iter().flat_map(|root| alike.iter().map(move |typed| (root, typed))) {
            let typed = format!(r"{}\memory_bench\data\diary", typed.trim_end_matches('/'));
            assert_eq!(list(&workspace(root), &typed), Ok(vec![DIARY.into()]), "{typed} in {root}");
        }
    }
}

#[test]
fn no_spelling_of_a_path_leaves_the_workspace() {
    let lab = Lab::new();
    write(&lab.outer.path().join("我的 Lab 2/other.md"), "焦虑");
    let workspace = workspace(&lab.root);
    let beside = lab.spellings().map(|root| format!("{} 2", root.trim_end_matches('/')));
    let above = lab.spellings().map(|root| format!(r"{root}\.."));
    let others = [r"..\我的 Lab 2", r"memory_bench\..\..", r"\", "C:", r"C:\"].map(String::from);
    for typed in beside.into_iter().chain(above).chain(others) {
        assert_eq!(list(&workspace, &typed), Err(Error::OutsideWorkspace { path: typed.clone() }));
    }
}

#[test]
fn a_private_file_is_not_reached_by_its_other_names() {
    let lab = Lab::new();
    write(&lab.root.join(".env"), "KEY=焦虑");
    let workspace = workspace(&lab.root);
    let private = Error::Skipped { path: ".env".into(), reason: SkipReason::Private };
    assert_eq!(workspace.preview(".ENV", "UTF-8"), Err(private));
    for name in [".env.", ".env ", ".env::$DATA", "ENV~1"] {
        assert_eq!(workspace.preview(name, "UTF-8"), Err(Error::NotFound { path: name.into() }));
    }
}

#[test]
fn a_name_that_windows_would_tidy_is_read_as_itself() {
    let lab = Lab::new();
    let exactly = |name: &str| PathBuf::from(format!(r"\\?\{}\{name}", lab.root.display()));
    write(&exactly("server.key"), "焦虑\n焦虑\n焦虑\n焦虑");
    write(&exactly("server.key."), "焦虑");
    write(&exactly(r"等等...\notes.md"), "焦虑");
    write(&exactly("nul"), "焦虑");
    assert_eq!(find(&open(&lab.root)), (4, vec![("server.key".into(), SkipReason::Private)]));
}

#[test]
fn a_path_longer_than_260_characters_is_searched() {
    let lab = Lab::new();
    write(&lab.root.join(r"a folder with a long name\".repeat(12)).join("notes.md"), "焦虑");
    assert_eq!(find(&open(&lab.root)), (2, vec![]));
}

#[test]
fn a_locked_file_is_named_and_is_searched_once_it_is_let_go() {
    let lab = Lab::new();
    let lock = fs::File::options().read(true).share_mode(0).open(lab.root.join(DIARY)).unwrap();
    let index = open(&lab.root);
    assert_eq!(find(&index), (0, vec![(DIARY.into(), SkipReason::Unreadable)]));
    drop(lock);
    assert_eq!(find(&index), (1, vec![]));
}

#[test]
fn a_log_that_its_writer_keeps_open_is_searched_as_it_grows() {
    const OTHERS_MAY_READ: u32 = 1;
    let lab = Lab::new();
    let path = lab.root.join("chat.log");
    let mut log = fs::File::options().create(true).append(true).share_mode(OTHERS_MAY_READ).open(path).unwrap();
    let index = open(&lab.root);
    for lines in 2..6 {
        log.write_all("焦虑\r\n".as_bytes()).unwrap();
        assert_eq!(find(&index), (lines, vec![]));
    }
}

#[test]
fn a_searched_file_and_its_folders_can_still_be_locked_renamed_and_deleted() {
    let lab = Lab::new();
    let index = open(&lab.root);
    assert_eq!(find(&index).0, 1);
    fs::File::options().write(true).share_mode(0).open(lab.root.join(DIARY)).unwrap();
    fs::rename(lab.root.join("memory_bench"), lab.root.join("old")).unwrap();
    assert_eq!(find_in(&index, "old/").0, 1);
    fs::remove_dir_all(lab.root.join("old")).unwrap();
    assert_eq!(find(&index), (0, vec![]));
}

#[test]
fn the_watcher_tells_of_a_change_without_being_asked() {
    let lab = Lab::new();
    let index = open(&lab.root);
    let (tell, told) = std::sync::mpsc::channel();
    index.on_change(move || tell.send(()).unwrap_or_default());
    write(&lab.root.join(DIARY), "焦虑\n焦虑");
    told.recv_timeout(Duration::from_secs(60)).expect("the listener is called");
    assert_eq!(find(&index).0, 2);
}

/// Wine can make neither a junction nor an offline file.
mod beyond_wine {
    use super::*;

    fn junction(link: &Path, target: &Path) {
        assert!(Command::new("cmd").args(["/c", "mklink", "/J"]).arg(link).arg(target).status().unwrap().success());
    }

    #[test]
    fn a_junction_is_named_and_not_followed() {
        let lab = Lab::new();
        write(&lab.outer.path().join("outside/other.md"), "焦虑");
        junction(&lab.root.join("shortcut"), &lab.outer.path().join("outside"));
        assert_eq!(find(&open(&lab.root)), (1, vec![("shortcut".into(), SkipReason::Link)]));
    }

    #[test]
    fn memory_bench_may_be_a_junction() {
        let lab = Lab::new();
        let elsewhere = lab.outer.path().join("elsewhere");
        fs::rename(lab.root.join("memory_bench"), &elsewhere).unwrap();
        junction(&lab.root.join("memory_bench"), &elsewhere);
        assert_eq!(find_in(&open(&lab.root), "memory_bench/"), (1, vec![]));
    }

    #[test]
    fn a_cloud_placeholder_is_named_and_not_read() {
        const OFFLINE: u32 = 0x1000;
        let lab = Lab::new();
        let path = lab.root.join("cloud.md");
        let mut file = fs::File::options().write(true).create_new(true).attributes(OFFLINE).open(path).unwrap();
        file.write_all("焦虑".as_bytes()).unwrap();
        drop(file);
        assert_eq!(find(&open(&lab.root)), (1, vec![("cloud.md".into(), SkipReason::CloudOnly)]));
    }
}

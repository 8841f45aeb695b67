//! Paths and files as Windows has them. The tests in `beyond_wine` need a real Windows.

use std::fs;
use std::io::Write;
use std::os::windows::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use labsearch_core::Error;
use labsearch_core::workspace::SkipReason;

use crate::files::{listed, reasons};
use crate::fixture::{Fixture, TINY, hits, page, regex};

/// `C:\…` in the other ways that it can be written.
fn spellings(path: &Path) -> [PathBuf; 5] {
    let plain = path.to_str().unwrap();
    let share = format!(r"localhost\{}${}", &plain[..1], &plain[2..]);
    [
        plain.to_lowercase(),
        plain.replace('\\', "/"),
        format!(r"\\?\{plain}"),
        format!(r"\\{share}"),
        format!(r"\\?\UNC\{share}"),
    ]
    .map(PathBuf::from)
}

#[test]
fn a_workspace_is_the_same_by_drive_letter_unc_and_verbatim_path() {
    let mut fixture = Fixture::new(&[("memory_bench/data/日记.md", "焦虑")]);
    for root in spellings(&fixture.root) {
        fixture.root = root;
        let found = hits(&page(&fixture.open(true, 1 << 20, TINY), &regex("焦虑")).unwrap());
        assert_eq!(found, ["memory_bench/data/日记.md:1"], "{}", fixture.root.display());
        assert_eq!(listed(&fixture.workspace(), r"Memory_Bench\DATA").unwrap(), ["memory_bench/data/日记.md"]);
    }
}

#[test]
fn no_spelling_of_a_path_leaves_the_workspace() {
    let fixture = Fixture::new(&[("a.md", ""), ("../outside/b.md", "")]);
    for outside in spellings(&fixture.root.with_file_name("outside")) {
        let path = outside.to_str().unwrap();
        assert_eq!(listed(&fixture.workspace(), path), Err(Error::OutsideWorkspace { path: path.into() }));
    }
}

#[test]
fn a_path_longer_than_260_characters_is_read() {
    let path = format!("{}a.md", "a folder with a long name/".repeat(12));
    assert_eq!(Fixture::new(&[(&path, "焦虑")]).hits(&regex("焦虑")), [format!("{path}:1")]);
}

#[test]
fn a_file_that_another_program_has_locked_is_named_until_it_is_free() {
    let fixture = Fixture::new(&[("a.csv", "焦虑")]);
    let lock = fs::File::options().write(true).share_mode(0).open(fixture.root.join("a.csv")).unwrap();
    let index = fixture.open(true, 1 << 20, TINY);
    assert_eq!(reasons(&page(&index, &regex("焦虑")).unwrap()), [("a.csv", SkipReason::Unreadable)]);
    drop(lock);
    assert_eq!(hits(&page(&index, &regex("焦虑")).unwrap()), ["a.csv:1"]);
}

#[test]
fn a_log_that_its_writer_keeps_open_is_read_to_its_end() {
    let fixture = Fixture::new(&[("a.log", "焦虑\r\n")]);
    let mut log = fs::File::options().append(true).open(fixture.root.join("a.log")).unwrap();
    let index = fixture.open(true, 1 << 20, TINY);
    log.write_all("焦虑\r\n".as_bytes()).unwrap();
    assert_eq!(page(&index, &regex("焦虑$")).unwrap().total_matches, 2);
}

#[test]
fn an_open_workspace_stops_no_file_or_folder_from_being_renamed_or_deleted() {
    let fixture = Fixture::new(&[("a/b/c.md", "焦虑"), ("a/d.md", "焦虑")]);
    let index = fixture.open(true, 1, TINY);
    assert_eq!(page(&index, &regex("焦虑")).unwrap().total_matches, 2);
    fs::remove_file(fixture.root.join("a/d.md")).unwrap();
    fs::rename(fixture.root.join("a"), fixture.root.join("z")).unwrap();
    assert_eq!(hits(&page(&index, &regex("焦虑")).unwrap()), ["z/b/c.md:1"]);
}

mod beyond_wine {
    use std::process::Command;

    use super::*;

    #[test]
    fn a_junction_is_named_and_only_memory_bench_is_followed() {
        let fixture = Fixture::new(&[("../elsewhere/a.md", "焦虑")]);
        for name in ["memory_bench", "prompts"] {
            let (link, target) = (fixture.root.join(name), fixture.root.with_file_name("elsewhere"));
            let made = Command::new("cmd").args(["/c", "mklink", "/J"]).args([link, target]).output().unwrap();
            assert!(made.status.success());
        }
        let results = fixture.search(&regex("焦虑"));
        assert_eq!(hits(&results), ["memory_bench/a.md:1"]);
        assert_eq!(reasons(&results), [("prompts", SkipReason::Link)]);
    }

    #[test]
    fn a_cloud_placeholder_is_named_and_not_opened() {
        const OFFLINE: u32 = 0x1000;
        let fixture = Fixture::new::<&str>(&[]);
        let mut options = fs::File::options();
        let file = options.write(true).create_new(true).attributes(OFFLINE).open(fixture.root.join("a.md"));
        file.unwrap().write_all("焦虑".as_bytes()).unwrap();
        let results = fixture.search(&regex("焦虑"));
        assert_eq!((results.total_matches, reasons(&results)), (0, vec![("a.md", SkipReason::CloudOnly)]));
    }
}

//! The index on disk is only a cache, and a private one.

use std::fs;
use std::path::PathBuf;

use labsearch_core::Cancel;
use labsearch_core::index::{Index, Options, cache};
use labsearch_core::workspace::List;
use walkdir::WalkDir;

use crate::fixture::{Fixture, TINY, in_china, page, passages, regex};

fn diaries() -> Fixture {
    let fixture =
        Fixture::new(&[(".env", "hunter2"), ("a.toml", "api_key = \"hunter2\"\n"), ("secret.md", "茶 moth\n")]);
    (0..12).for_each(|day| fixture.write(&format!("{day}.md"), format!("第{day}天喝茶\n").repeat(10)));
    fixture.write("chat.json", r#"[{"role": "user", "content": "茶", "timestamp": "2026-03-04T17:00:00Z"}]"#);
    fixture
}

/// It does nothing that it is not told to.
fn opened(fixture: &Fixture, memory_budget: usize) -> Index {
    let (cache, memory_budget) = (Some(fixture.cache()), Some(memory_budget));
    fixture.open_with(Options { background: false, watch: false, cache, memory_budget, sizes: TINY, ..in_china() })
}

fn loaded(fixture: &Fixture, memory_budget: usize) -> Index {
    let index = opened(fixture, memory_budget);
    index.load(&Cancel::default()).unwrap();
    index
}

fn kept_files(fixture: &Fixture) -> Vec<PathBuf> {
    let files = WalkDir::new(fixture.cache()).sort_by_file_name().into_iter().flatten();
    files.map(|entry| entry.into_path()).filter(|path| path.extension().is_some_and(|own| own == "segment")).collect()
}

fn holds(fixture: &Fixture, text: &str) -> bool {
    kept_files(fixture).iter().any(|path| memchr::memmem::find(&fs::read(path).unwrap(), text.as_bytes()).is_some())
}

fn totals(index: &Index) -> [u64; 2] {
    [passages("茶"), regex("茶")].map(|request| page(index, &request).unwrap().total_matches)
}

#[test]
fn a_reopened_workspace_reads_only_what_changed_while_it_was_closed() {
    let fixture = diaries();
    drop(loaded(&fixture, 1 << 20));
    let index = opened(&fixture, 0);
    assert_eq!((totals(&index), index.snapshot(&Cancel::default()).unwrap().has_loose_files()), ([122; 2], false));

    fixture.write("0.md", "酒\n");
    fs::remove_file(fixture.root.join("1.md")).unwrap();
    let index = opened(&fixture, 0);
    assert_eq!((totals(&index), index.progress().files - index.progress().loaded), ([102; 2], 1));
}

#[test]
fn damage_anywhere_changes_no_answer_and_is_mended() {
    let fixture = diaries();
    for (number, share) in [0.0, 0.002, 0.01, 0.1, 0.5, 0.9, 1.0].into_iter().enumerate() {
        drop(loaded(&fixture, 1 << 20));
        for path in kept_files(&fixture) {
            let mut bytes = fs::read(&path).unwrap();
            let from = (bytes.len() as f64 * share) as usize;
            bytes[from..].iter_mut().for_each(|byte| *byte ^= 1);
            bytes.truncate(bytes.len() - usize::from(number % 3 == 0));
            fs::write(path, bytes).unwrap();
        }
        assert_eq!(totals(&opened(&fixture, 0)), [122; 2], "{share}");
        assert_eq!(totals(&loaded(&fixture, 1 << 20)), [122; 2], "{share}");
    }
}

#[test]
fn no_key_is_kept_and_what_is_deleted_or_made_private_leaves() {
    let mut fixture = diaries();
    fixture.options.rules.set(List::Private, ".env*", false);
    let index = loaded(&fixture, 1 << 20);
    assert!(holds(&fixture, "moth") && holds(&fixture, "第3天") && !holds(&fixture, "hunter2"));

    fs::remove_file(fixture.root.join("3.md")).unwrap();
    index.load(&Cancel::default()).unwrap();
    assert!(!holds(&fixture, "第3天") && holds(&fixture, "第4天"));

    fixture.options.rules.set(List::Private, "secret.md", true);
    let once = opened(&fixture, 0);
    assert_eq!(totals(&once), [111; 2]);
    once.tidy_cache();
    // On some of Windows's disks, a removed file keeps its name until the program that has it open ends.
    drop(once);
    assert!(!holds(&fixture, "moth") && !holds(&fixture, "secret"));

    cache::forget(&fixture.cache(), &fixture.root).unwrap();
    assert_eq!(cache::size(&fixture.cache()), 0);
}

#[test]
fn a_single_search_keeps_the_documents_that_it_extracted() {
    let fixture = diaries();
    fixture.write("draft.docx", include_bytes!("../documents/draft.docx"));
    let everything = |index: &Index| page(index, &passages(r"\w")).unwrap().total_matches;
    let once = opened(&fixture, 0);
    let (total, before) = (everything(&once), once.progress().loaded);
    once.tidy_cache();

    let again = opened(&fixture, 0);
    assert_eq!((everything(&again), again.progress().loaded), (total, before + 1));
}

#[test]
fn two_programs_share_it_and_neither_is_misled_by_the_other() {
    let fixture = diaries();
    let first = loaded(&fixture, 0);
    let (written, second) = (kept_files(&fixture), loaded(&fixture, 0));
    assert_eq!(kept_files(&fixture), written);
    for day in 0..12 {
        fixture.write(&format!("{day}.md"), "酒\n");
        [&first, &second][day % 2].load(&Cancel::default()).unwrap();
        assert_eq!([totals(&first), totals(&second)], [[112 - 10 * day as u64; 2]; 2]);
    }
    cache::clear(&fixture.cache()).unwrap();
    assert_eq!([totals(&first), totals(&second)], [[2; 2]; 2]);
}

#[test]
fn a_cache_of_another_time_zone_is_foreign() {
    let fixture = diaries();
    drop(loaded(&fixture, 1 << 20));
    let (cache, zone) = (Some(fixture.cache()), Some(jiff::tz::TimeZone::UTC));
    let index = fixture.open_with(Options { cache, zone, sizes: TINY, ..Options::one_shot() });
    let request = labsearch_core::search::SearchRequest { date_to: Some("2026-03-04".into()), ..passages("茶") };
    assert_eq!(page(&index, &request).unwrap().total_matches, 1);
}

#[test]
fn a_cache_that_cannot_be_written_changes_no_answer() {
    let fixture = diaries();
    fs::write(fixture.cache(), "not a folder").unwrap();
    assert_eq!([totals(&loaded(&fixture, 1 << 20)), totals(&loaded(&fixture, 0))], [[122; 2]; 2]);
}

#[test]
fn nothing_is_written_in_the_workspace() {
    let fixture = diaries();
    let index = fixture.open_with(Options { cache: Some(fixture.root.join(".cache/app")), sizes: TINY, ..in_china() });
    index.load(&Cancel::default()).unwrap();
    assert!(index.cache_folder().is_none() && !fixture.root.join(".cache").exists());
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_it() {
    use std::os::unix::fs::PermissionsExt;
    let fixture = diaries();
    drop(loaded(&fixture, 1 << 20));
    for path in kept_files(&fixture).iter().chain([&fixture.cache()]) {
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{}", path.display());
    }
}

/// A write through a memory map can leave a file's times as they were. Coarse times stand in for that here.
#[cfg(unix)]
#[test]
fn a_change_that_the_stamps_miss_heals_in_the_background() {
    let fixture = Fixture::new(&[("a.md", "茶\n")]);
    drop(loaded(&fixture, 1 << 20));
    fixture.write("a.md", "酒\n");
    let sizes = labsearch_core::index::Sizes { time_grain: std::time::Duration::from_secs(1 << 32), ..TINY };
    let index = fixture.open_with(Options { watch: false, cache: Some(fixture.cache()), sizes, ..in_china() });
    let (sender, heard) = std::sync::mpsc::channel();
    index.on_change(move || sender.send(()).unwrap_or_default());
    heard.recv_timeout(std::time::Duration::from_secs(60)).unwrap();
    assert_eq!(totals(&index), [0; 2]);
}

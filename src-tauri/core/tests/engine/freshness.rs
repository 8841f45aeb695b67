//! A change that was complete before a search began is in its answer. Nothing here waits between the two.

use std::fs;
use std::io::Write;
use std::sync::mpsc;
use std::time::Duration;

use labsearch_core::index::{Index, Options, Sizes};
use labsearch_core::search::{Reach, fresh};
use labsearch_core::{Cancel, Error};
use proptest::prelude::*;
use proptest::sample::select;

use crate::fixture::{Fixture, TINY, page, regex, seeded};

/// File times are kept to 20 ms, as FAT keeps them to 2 s.
const COARSE: Sizes = Sizes { settle: Duration::from_millis(40), time_grain: Duration::from_millis(20), ..TINY };
const FILES: &[&str] = &["a.md", "b.md", "d/a.md", "d/e/a.md", "f/b.md", "f/e/b.md"];
const FOLDERS: &[&str] = &["d", "f", "d/e", "f/e", "build", "../outside"];

#[derive(Clone, Debug)]
enum Step {
    /// Texts of one number of lines have one size.
    Write(&'static str, u8, usize),
    Append(&'static str, u8),
    SaveByRename(&'static str, u8),
    Rename(&'static str, &'static str),
    Remove(&'static str),
    Load,
    SettleAndLoad,
}

fn steps() -> impl Strategy<Value = Step> {
    let (file, folder, word) = (select(FILES), select(FOLDERS), 0..4u8);
    prop_oneof![
        6 => (file.clone(), word.clone(), select(&[1, 1, 1, 30][..])).prop_map(|(path, word, lines)| Step::Write(path, word, lines)),
        2 => (file.clone(), word.clone()).prop_map(|(path, word)| Step::Append(path, word)),
        1 => (file.clone(), word).prop_map(|(path, word)| Step::SaveByRename(path, word)),
        1 => (file.clone(), file.clone()).prop_map(|(from, to)| Step::Rename(from, to)),
        2 => (folder.clone(), folder.clone()).prop_map(|(from, to)| Step::Rename(from, to)),
        1 => prop_oneof![file, folder].prop_map(Step::Remove),
        4 => Just(Step::Load),
        2 => Just(Step::SettleAndLoad),
    ]
}

/// A step that the disk refuses, such as renaming what is not there, is as good as any other.
fn take(step: &Step, fixture: &Fixture, indexes: &[Index]) {
    let (at, text) = (|path: &str| fixture.root.join(path), |word: &u8| format!("版本{word}\n"));
    let _ = match step {
        Step::Write(path, word, lines) => {
            fs::create_dir_all(at(path).parent().unwrap()).and_then(|()| fs::write(at(path), text(word).repeat(*lines)))
        }
        Step::Append(path, word) => {
            fs::File::options().append(true).open(at(path)).and_then(|mut file| file.write_all(text(word).as_bytes()))
        }
        Step::SaveByRename(path, word) => {
            fs::write(at("tmp"), text(word)).and_then(|()| fs::rename(at("tmp"), at(path)))
        }
        Step::Rename(from, to) => fs::rename(at(from), at(to)),
        Step::Remove(path) => fs::remove_file(at(path)).or_else(|_| fs::remove_dir_all(at(path))),
        Step::Load | Step::SettleAndLoad => {
            std::thread::sleep(if matches!(step, Step::Load) { Duration::ZERO } else { COARSE.settle });
            indexes.iter().for_each(|index| drop(index.load(&Cancel::default()).unwrap()));
            Ok(())
        }
    };
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn answers_follow_random_file_operations(steps in prop::collection::vec((steps(), 0..4u8), 40)) {
        let fixture = Fixture::new(&FILES.iter().map(|&path| (path, "版本0\n")).collect::<Vec<_>>());
        let indexes = [(true, 1 << 20), (true, 1), (false, 1 << 20), (false, 1)].map(|(watch, budget)| fixture.open(watch, budget, COARSE));
        for (step, word) in steps {
            take(&step, &fixture, &indexes);
            let request = regex(&format!("版本{word}"));
            let expected = page(&fixture.open(false, 0, TINY), &request);
            for (way, index) in indexes.iter().enumerate() {
                prop_assert_eq!(&page(index, &request), &expected, "way {} after {:?}", way, step);
            }
        }
    }
}

fn loaded(fixture: &Fixture, watch: bool, budget: usize) -> Index {
    std::thread::sleep(COARSE.settle);
    let index = fixture.open(watch, budget, COARSE);
    assert_eq!(index.progress().loaded, index.progress().files);
    index
}

#[cfg(unix)]
#[test]
fn a_rewrite_that_keeps_size_and_time_is_seen() {
    for watch in [true, false] {
        let fixture = Fixture::new(&[("a.md", "焦虑")]);
        let (index, path) = (loaded(&fixture, watch, 1 << 20), fixture.root.join("a.md"));
        let modified = path.metadata().unwrap().modified().unwrap();
        fixture.write("a.md", "平静");
        fs::File::options().write(true).open(path).unwrap().set_modified(modified).unwrap();
        assert_eq!(page(&index, &regex("平静")).unwrap().total_matches, 1);
    }
}

#[test]
fn a_change_through_a_hard_link_from_outside_is_seen() {
    let fixture = Fixture::new(&[("../outside.md", "焦虑")]);
    fs::hard_link(fixture.root.join("../outside.md"), fixture.root.join("a.md")).unwrap();
    let index = loaded(&fixture, true, 1 << 20);
    fixture.write("../outside.md", "很平静");
    assert_eq!(page(&index, &regex("平静")).unwrap().total_matches, 1);
}

#[test]
fn a_file_cut_short_under_a_search_makes_it_begin_again() {
    let fixture = Fixture::new(&[("a.md", "焦虑\n".repeat(100))]);
    let index = fixture.open(false, 0, TINY);
    let before = fresh(&index, &regex("焦虑"), Reach::Scope, &Cancel::default()).unwrap();
    fixture.write("a.md", "焦虑\n");
    assert_eq!(
        before.numbers_in(0, 90..100, &Cancel::default()).err(),
        Some(Error::FileChanged { path: "a.md".into() })
    );
    assert_eq!(page(&index, &regex("焦虑")).unwrap().total_matches, 1);
}

#[cfg(unix)]
#[test]
fn a_workspace_that_goes_away_is_an_error_until_it_is_back() {
    let mut fixture = Fixture::new(&[("above/root/a.md", "焦虑")]);
    let (above, away) = (fixture.root.join("above"), fixture.root.join("away"));
    fixture.root.push("above/root");
    let index = loaded(&fixture, true, 1 << 20);
    fs::rename(&above, &away).unwrap();
    assert!(matches!(page(&index, &regex("焦虑")), Err(Error::WorkspaceUnavailable { .. })));
    fixture.write("b.md", "焦虑");
    assert_eq!(page(&index, &regex("焦虑")).unwrap().results[0].file_path, "b.md");
}

#[test]
fn listeners_hear_of_a_change() {
    let fixture = Fixture::new(&[("a.md", "焦虑")]);
    let (index, (sender, heard)) = (loaded(&fixture, true, 1 << 20), mpsc::channel());
    index.on_change(move || sender.send(()).unwrap_or_default());
    fixture.write("d/b.md", "焦虑");
    heard.recv_timeout(Duration::from_secs(60)).unwrap();
}

#[test]
fn memory_stays_flat_while_files_are_rewritten() {
    let fixture = Fixture::new::<&str>(&[]);
    let rewrite =
        |number: usize| fixture.write(&format!("{}.md", number % 60), format!("第{number:04}篇日记\n").repeat(2));
    (0..60).for_each(rewrite);
    let index = fixture.open(true, 1 << 30, TINY);
    let at_first = index.load(&Cancel::default()).unwrap().memory();
    for number in 0..600 {
        rewrite(number * 7);
        assert!(index.load(&Cancel::default()).unwrap().memory() < 4 * at_first);
    }
}

#[test]
fn text_past_the_budget_stays_on_disk() {
    let fixture = Fixture::new::<&str>(&[]);
    (0..40).for_each(|number| fixture.write(&format!("{number}.md"), "今天有点焦虑，睡得不好。\n".repeat(1500)));
    let index = fixture.open(false, 1_500_000, Sizes { segment: 110_000, settle: Duration::ZERO, ..Sizes::default() });
    assert!((1_000_000..1_500_000).contains(&index.snapshot(&Cancel::default()).unwrap().memory()));
    assert_eq!(fresh(&index, &regex("焦虑"), Reach::Scope, &Cancel::default()).unwrap().total(), 60_000);
}

#[test]
fn a_cancelled_search_is_not_an_empty_one() {
    let (fixture, cancel) = (Fixture::new(&[("a.md", "焦虑")]), Cancel::default());
    let index = fixture.open(true, 1 << 20, TINY);
    fixture.write("b.md", "焦虑");
    cancel.cancel();
    assert_eq!(fresh(&index, &regex("焦虑"), Reach::Scope, &cancel).err(), Some(Error::Cancelled));
    assert_eq!(page(&index, &regex("焦虑")).unwrap().total_matches, 2);
}

#[test]
fn without_a_watcher_a_change_to_a_loose_file_makes_a_new_snapshot() {
    let fixture = Fixture::new(&[("a.md", "一")]);
    let (index, cancel) = (Index::open(fixture.workspace(), Options::one_shot()), Cancel::default());
    let [_, before, same] = [(); 3].map(|()| index.snapshot(&cancel).unwrap());
    assert!(std::sync::Arc::ptr_eq(&before, &same));
    fixture.write("a.md", "一二");
    assert!(!std::sync::Arc::ptr_eq(&before, &index.snapshot(&cancel).unwrap()));
}

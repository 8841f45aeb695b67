use std::fs;

use tempfile::TempDir;

use super::change::{MOST_HISTORY, MOST_RECENT};
use super::store::{DRAFT, FILE};
use super::*;
use crate::Error;
use crate::query::Terms;
use crate::workspace::Scope;

const DARK: Change = Change::Theme { theme: Theme::Dark };

fn folder_with(contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), contents).unwrap();
    folder
}

fn store(folder: &TempDir) -> Store {
    Store::new(folder.path().into())
}

fn request(query: impl ToString) -> SearchRequest {
    SearchRequest { terms: Terms { query: query.to_string(), ..Terms::default() }, ..SearchRequest::default() }
}

/// The settings that a later launch finds after these changes.
fn after(changes: impl IntoIterator<Item = Change>) -> Settings {
    let folder = tempfile::tempdir().unwrap();
    let first = store(&folder);
    for change in changes {
        assert_eq!(first.change(change).unwrap().trouble, None);
    }
    store(&folder).read().settings
}

#[test]
fn a_first_launch_has_the_defaults_and_no_trouble() {
    let folder = tempfile::tempdir().unwrap();
    let stored = Store::new(folder.path().join("not/yet/made")).read();
    assert_eq!(stored, Stored { settings: Settings::default(), trouble: None });
}

#[test]
fn a_saved_search_keeps_its_scope_and_filters() {
    let search = SearchRequest { scope: Scope::Diary, date_from: Some("2026-03-04".into()), ..request("焦虑") };
    let save = |request, saved| Change::Save { request, saved };
    let settings = after([
        save(search.clone(), true),
        save(request("小说"), true),
        save(search.clone(), true),
        save(request("小说"), false),
        Change::ClearHistory,
    ]);
    assert_eq!(settings.saved, [search]);
}

#[test]
fn the_history_and_the_recent_workspaces_put_the_last_first_and_stay_short() {
    let settings = after(
        (0..60)
            .chain([55])
            .flat_map(|n| [Change::Remember { request: request(n) }, Change::Opened { workspace: n.to_string() }]),
    );
    assert_eq!(settings.recent[..6], ["55", "59", "58", "57", "56", "54"]);
    assert_eq!(settings.history[..2], [request(55), request(59)]);
    assert_eq!((settings.recent.len(), settings.history.len()), (MOST_RECENT, MOST_HISTORY));
}

#[test]
fn encodings_belong_to_one_workspace_and_outlive_its_place_in_the_recent_list() {
    let pick = |paths: &[&str], encoding: Option<&str>| Change::Encoding {
        workspace: "lab".into(),
        paths: paths.iter().map(|&path| path.into()).collect(),
        encoding: encoding.map(String::from),
    };
    let forget = Change::ForgetRecent { workspace: "lab".into() };
    let settings = after([pick(&["a.md", "b.md"], Some("Big5")), pick(&["a.md"], None), forget]);
    assert_eq!(settings.options("lab").encodings, [("b.md".into(), "Big5".into())].into());
    assert!(settings.options("other").encodings.is_empty());
}

#[test]
fn rules_that_are_reset_follow_the_defaults_again() {
    let own = Rules { private: vec!["*.secret".into()], ..Rules::default() };
    assert_eq!(after([Change::Rules { rules: own.clone() }]).options("lab").rules, own);
    assert_eq!(after([Change::Rules { rules: own }, Change::Rules { rules: Rules::default() }]).rules, None);
}

#[test]
fn a_change_that_would_stop_searches_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder);
    let rules = Rules { private: vec!["[z-a]".into()], ..Rules::default() };
    let encoding = Change::Encoding { workspace: "lab".into(), paths: vec!["a".into()], encoding: Some("?".into()) };
    assert!(matches!(store.change(Change::Rules { rules }), Err(Error::InvalidPattern { .. })));
    assert!(matches!(store.change(Change::ContextLines { lines: 51 }), Err(Error::TooMuchContext { .. })));
    assert!(matches!(store.change(encoding), Err(Error::UnknownEncoding { .. })));
    assert_eq!(store.read().settings, Settings::default());
}

#[test]
fn each_damaged_file_is_set_aside_whole_and_reported() {
    let folder = tempfile::tempdir().unwrap();
    let damaged: [&[u8]; 6] = [
        b"",
        b"\0\0\0\0",
        br#"{"version": 1, "saved": [{"#,
        br#"{"version": 1, "theme": 7}"#,
        br#"{"theme": "dark"}"#,
        b"{\"version\": 1, \"recent\": [\"\xbd\xb9\xc2\xc7\"]}",
    ];
    let places = damaged.map(|bytes| {
        fs::write(folder.path().join(FILE), bytes).unwrap();
        let stored = store(&folder).change(DARK).unwrap();
        assert_eq!(stored.settings, Settings { theme: Theme::Dark, ..Settings::default() });
        let Some(Trouble::SetAside { path }) = stored.trouble else { panic!("not set aside: {bytes:?}") };
        path
    });
    assert_eq!(places.map(|path| fs::read(path).unwrap()), damaged);
    assert_eq!(store(&folder).read().trouble, None);
}

#[test]
fn a_file_damaged_while_the_app_runs_is_replaced_by_what_the_app_last_read() {
    let folder = tempfile::tempdir().unwrap();
    let running = store(&folder);
    running.change(DARK).unwrap();
    fs::write(folder.path().join(FILE), "{").unwrap();
    assert!(matches!(running.read().trouble, Some(Trouble::SetAside { .. })));
    assert_eq!(store(&folder).read().settings.theme, Theme::Dark);
}

#[test]
fn a_file_of_a_newer_version_is_never_written() {
    let readable = r#"{"version": 2, "language": "en", "bookmarks": [1]}"#;
    for (contents, language) in [(readable, Language::En), (r#"{"version": 2, "theme": {}}"#, Language::System)] {
        let folder = folder_with(contents);
        let store = store(&folder);
        store.change(DARK).unwrap();
        let Stored { settings, trouble } = store.read();
        assert_eq!((settings.theme, settings.language, trouble), (Theme::Dark, language, Some(Trouble::Newer)));
        assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), contents);
    }
}

#[test]
fn a_file_saved_by_notepad_is_read() {
    let stored = store(&folder_with("\u{feff}{\r\n\"version\": 1, \"theme\": \"dark\"}\r\n")).read();
    assert_eq!((stored.settings.theme, stored.trouble), (Theme::Dark, None));
}

#[test]
fn a_write_that_was_cut_short_loses_nothing() {
    let folder = folder_with(r#"{"version": 1, "language": "zh"}"#);
    fs::write(folder.path().join(DRAFT), "x".repeat(10_000)).unwrap();
    store(&folder).change(DARK).unwrap();
    let Stored { settings, trouble } = store(&folder).read();
    assert_eq!((settings.language, settings.theme, trouble), (Language::Zh, Theme::Dark, None));
}

#[test]
fn a_change_that_cannot_be_written_holds_and_is_written_later() {
    let folder = folder_with(r#"{"version": 1, "language": "zh"}"#);
    let running = store(&folder);
    fs::create_dir(folder.path().join(DRAFT)).unwrap();
    let stored = running.change(DARK).unwrap();
    assert!(matches!(stored.trouble, Some(Trouble::NotSaved { .. })));
    assert_eq!((stored.settings.theme, store(&folder).read().settings.theme), (Theme::Dark, Theme::System));

    fs::remove_dir(folder.path().join(DRAFT)).unwrap();
    assert_eq!(running.read().trouble, None);
    let later = store(&folder).read().settings;
    assert_eq!((later.language, later.theme), (Language::Zh, Theme::Dark));
}

#[test]
fn running_copies_keep_each_others_saved_searches() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for copy in 0..4 {
            let store = store(&folder);
            scope.spawn(move || {
                for n in 0..10 {
                    store.change(Change::Save { request: request(copy * 10 + n), saved: true }).unwrap();
                }
            });
        }
    });
    assert_eq!(store(&folder).read().settings.saved.len(), 40);
}

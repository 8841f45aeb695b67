use std::fs;

use tempfile::TempDir;

use super::agents::options_in;
use super::change::{MOST_HISTORY, MOST_RECENT};
use super::*;
use crate::Error;
use crate::query::Terms;
use crate::search::SearchRequest;
use crate::workspace::{Edits, List, Scope};

const FILE: &str = "settings.json";
const DRAFT: &str = "settings.draft";
const DARK: SettingsChange = SettingsChange::Theme { theme: Theme::Dark };

fn folder_with(contents: impl AsRef<[u8]>) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(FILE), contents).unwrap();
    folder
}

fn store(folder: &TempDir) -> Store {
    Store::new(folder.path().into(), None)
}

fn request(query: impl ToString) -> SearchRequest {
    SearchRequest { terms: Terms { query: query.to_string(), ..Terms::default() }, ..SearchRequest::default() }
}

fn saved(query: impl ToString) -> SavedSearch {
    SavedSearch { request: request(query), ..SavedSearch::default() }
}

fn opened(root: impl ToString) -> SettingsChange {
    SettingsChange::Opened { workspace: root.to_string(), earlier: None, landmarks: Landmarks::default() }
}

/// The settings that a later launch finds after these changes.
fn after(changes: impl IntoIterator<Item = SettingsChange>) -> Settings {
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
    let stored = Store::new(folder.path().join("not/yet/made"), None).read();
    assert_eq!(stored, Stored { settings: Settings::default(), trouble: None });
}

#[test]
fn a_saved_search_keeps_its_filters_its_name_and_its_place() {
    let request = SearchRequest { scope: Scope::Diary, ..request("焦虑") };
    let week = SavedSearch { request, dates: Some(SavedDates::Week), ..SavedSearch::default() };
    let named = SavedSearch { name: "每周".into(), ..week.clone() };
    let save = |search, at| SettingsChange::Save { search, at };
    let settings = after([
        save(week, None),
        save(saved("小说"), None),
        save(saved("茶"), None),
        save(named.clone(), None),
        save(saved("猫"), Some(0)),
        SettingsChange::Unsave { search: saved("小说") },
        SettingsChange::ClearHistory,
    ]);
    assert_eq!(settings.saved, [saved("猫"), named, saved("茶")]);
}

#[test]
fn the_history_and_the_recent_workspaces_put_the_last_first_and_stay_short() {
    let settings =
        after((0..60).chain([55]).flat_map(|n| [SettingsChange::Remember { request: request(n) }, opened(n)]));
    assert_eq!(settings.recent[..6], ["55", "59", "58", "57", "56", "54"]);
    assert_eq!(settings.history[..2], [request(55), request(59)]);
    assert_eq!((settings.recent.len(), settings.history.len()), (MOST_RECENT, MOST_HISTORY));
}

#[test]
fn encodings_belong_to_one_workspace_and_outlive_its_place_in_the_recent_list() {
    let pick = |paths: &[&str], encoding: Option<&str>| SettingsChange::Encoding {
        workspace: "lab".into(),
        paths: paths.iter().map(|&path| path.into()).collect(),
        encoding: encoding.map(String::from),
    };
    let forget = SettingsChange::ForgetRecent { workspace: "lab".into() };
    let settings = after([pick(&["a.md", "b.md"], Some("Big5")), pick(&["a.md"], None), forget]);
    assert_eq!(settings.options("lab").encodings, [("b.md".into(), "Big5".into())].into());
    assert!(settings.options("other").encodings.is_empty());
}

#[test]
fn only_what_the_user_added_and_removed_is_stored() {
    let set = |entry: &str, listed| SettingsChange::Rule { list: List::Private, entry: entry.into(), listed };
    let changes = [set("私人", true), set("key", false), set("*.pem", false), set("*.pem", true), set("私人 ", true)];
    assert_eq!(after(changes).rules.private, Edits { added: vec!["私人".into()], removed: vec!["key".into()] });
}

#[test]
fn a_file_of_the_first_format_opens_whole() {
    let first = r#"{"version": 1, "language": "zh", "recent": ["lab"], "context_lines": 3,
        "rules": {"excluded_files": ["*.pyc", "*.pyo", "*.so", "*.dll", "*.bin", "*.min.js", "*.map", "*.wav"],
                  "private": [".env", "私人/", "!*.example", "*.key", "id_rsa*", "id_ecdsa*", "id_ed25519*"]},
        "history": [{"terms": {"query": "茶"}}], "saved": [{"terms": {"query": "焦虑"}}],
        "workspaces": {"lab": {"tabs": ["docs"], "encodings": {"a.md": "Big5"}}}}"#;
    let folder = folder_with(first);
    let Stored { settings, trouble } = store(&folder).read();
    let edits = |added: &str, removed: &str| Edits { added: vec![added.into()], removed: vec![removed.into()] };
    assert_eq!((trouble, settings.language, settings.context_lines, settings.cache), (None, Language::Zh, 3, true));
    assert_eq!(settings.rules.excluded_folders, Edits::default());
    assert_eq!(settings.rules.excluded_files, edits("*.wav", "*.lock"));
    assert_eq!(settings.rules.private, edits("私人/", "*.pem"));
    assert_eq!((&settings.history[..], &settings.saved[..]), (&[request("茶")][..], &[saved("焦虑")][..]));
    assert_eq!(settings.workspaces["lab"].tabs, ["docs"]);
    assert_eq!(fs::read_to_string(folder.path().join(FILE)).unwrap(), first);

    store(&folder).change(DARK).unwrap();
    assert!(fs::read_to_string(folder.path().join(FILE)).unwrap().contains(r#""version": 2"#));
    assert_eq!(store(&folder).read().settings, Settings { theme: Theme::Dark, ..settings });
}

#[test]
fn agents_read_either_format_and_create_nothing() {
    for contents in [
        r#"{"version": 1, "theme": 7, "rules": {"private": ["私人"]}}"#,
        r#"{"version": 2, "rules": {"private": {"added": ["私人"]}}}"#,
    ] {
        let folder = folder_with(contents);
        let options = options_in(&folder.path().join(FILE), folder.path()).unwrap();
        assert_eq!(options.rules.private.added, ["私人"]);
        assert!(options_in(&folder.path().join("none").join(FILE), folder.path()).is_ok());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn agents_stop_at_settings_that_may_name_private_files_and_cannot_be_read() {
    for contents in ["", r#"{"version": 1, "rules": {"private": ["私"#, r#"{"version": 3, "rules": 1}"#, "{}"] {
        let folder = folder_with(contents);
        let options = options_in(&folder.path().join(FILE), folder.path());
        assert!(matches!(options, Err(Error::UnreadableSettings { .. })), "{contents}");
    }
}

#[test]
fn settings_follow_a_workspace_that_is_renamed_or_moved_and_no_other() {
    let (home, disk) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let (store, place) = (store(&home), |name: &str| disk.path().join(name));
    let name = |name: &str| place(name).display().to_string();
    let make = |name: &str, text: &str| {
        fs::create_dir(place(name)).and_then(|()| fs::write(place(name).join("a.md"), text)).unwrap();
    };
    let has_encoding = |name: &str| !options_in(&home.path().join(FILE), &place(name)).unwrap().encodings.is_empty();
    make("lab", "茶");
    store.open(&place("lab")).unwrap();
    let (paths, encoding) = (vec!["a.md".into()], Some("Big5".into()));
    store.change(SettingsChange::Encoding { workspace: name("lab"), paths, encoding }).unwrap();
    store.change(SettingsChange::Rule { list: List::Private, entry: name("lab/私人"), listed: true }).unwrap();
    make("twin", "茶");
    assert!(has_encoding("twin/../lab/") && !has_encoding("twin"));

    fs::rename(place("lab"), place("renamed")).unwrap();
    assert!(has_encoding("renamed"));
    store.open(&place("renamed")).unwrap();

    // A move to another disk is a copy, and the end of the original.
    make("moved", "茶");
    make("other", "another text");
    fs::remove_dir_all(place("renamed")).unwrap();
    assert!(!has_encoding("other"));
    store.open(&place("moved")).unwrap();
    let settings = store.read().settings;
    assert_eq!((settings.id_of(&name("moved")), settings.options(&name("moved")).encodings.len()), (name("lab"), 1));
    assert!(settings.rules.private.added.iter().any(|entry| Path::new(entry) == place("moved/私人")));
}

#[test]
fn a_folder_has_one_root_however_it_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let lab = root_of(&folder.path().join("..").join(folder.path().file_name().unwrap())).join("lab");
    fs::create_dir_all(lab.join("diary")).unwrap();
    fs::write(lab.join("notes.md"), "").unwrap();
    for rest in ["", ".", "diary/..", "notes.md"] {
        assert_eq!(root_of(&lab.join(rest)).as_os_str(), lab.as_os_str(), "{rest}");
    }
}

#[test]
fn the_apps_id_is_that_of_its_window() {
    let configuration: serde_json::Value = serde_json::from_str(include_str!("../../../../tauri.conf.json")).unwrap();
    assert_eq!(configuration["identifier"], crate::APP_ID);
}

#[test]
fn a_change_that_would_stop_searches_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let store = store(&folder);
    let encoding =
        SettingsChange::Encoding { workspace: "lab".into(), paths: vec!["a".into()], encoding: Some("?".into()) };
    assert!(matches!(store.change(SettingsChange::ContextLines { lines: 51 }), Err(Error::TooMuchContext { .. })));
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
    let readable = r#"{"version": 3, "language": "en", "bookmarks": [1]}"#;
    for (contents, language) in [(readable, Language::En), (r#"{"version": 3, "theme": {}}"#, Language::System)] {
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
                    store.change(SettingsChange::Save { search: saved(copy * 10 + n), at: None }).unwrap();
                }
            });
        }
    });
    assert_eq!(store(&folder).read().settings.saved.len(), 40);
}

//! Which files are searched and listed, and how they are read.

use labsearch_core::search::{Reach, SearchRequest, SearchResults, fresh, search_results};
use labsearch_core::workspace::{Browse, ListSort, Scope, SkipReason, Workspace};
use labsearch_core::{Cancel, Error};

use crate::fixture::{Fixture, TINY, regex, utf16};

pub fn reasons(results: &SearchResults) -> Vec<(&str, SkipReason)> {
    results.skipped.iter().map(|skipped| (skipped.path.as_str(), skipped.reason)).collect()
}

pub fn listed(workspace: &Workspace, path: &str) -> Result<Vec<String>, Error> {
    Ok(workspace.list(path, true, &Cancel::default())?.into_iter().map(|entry| entry.path).collect())
}

#[test]
fn excluded_names_are_left_out_in_any_case_and_only_below_the_root() {
    let mut fixture = Fixture::new(&[
        ("build/.git/a.md", "x"),
        ("build/src/Node_Modules/a.md", "x"),
        ("build/A.PYC", "x"),
        ("build/.hidden/dist", "x"),
    ]);
    fixture.root.push("build");
    let results = fixture.search(&regex("x"));
    assert_eq!((crate::fixture::hits(&results), results.files_searched), (vec![".hidden/dist:1".into()], 1));
    assert_eq!(listed(&fixture.workspace(), ".").unwrap(), [".hidden", "src", ".hidden/dist"]);
}

#[test]
fn files_that_hold_keys_are_named_and_never_read() {
    let fixture =
        Fixture::new(&[(".ENV", "key"), ("a/config/lab.toml", "key"), ("id_rsa.pub", "key"), (".env.example", "key")]);
    let results = fixture.search(&regex("key"));
    assert_eq!(crate::fixture::hits(&results), [".env.example:1"]);
    assert_eq!(reasons(&results), [".ENV", "a/config/lab.toml", "id_rsa.pub"].map(|path| (path, SkipReason::Private)));

    let private = Some(Error::Skipped { path: ".ENV".into(), reason: SkipReason::Private });
    assert_eq!(fixture.workspace().preview(".env", "UTF-8").err(), private);
    let snapshot = fixture.open(false, 1 << 20, TINY).snapshot(&Cancel::default()).unwrap();
    assert_eq!(snapshot.text(".ENV", Default::default(), &Cancel::default()).err(), private);
}

#[test]
fn paths_are_ordered_name_by_name_without_case() {
    let fixture = Fixture::new(&["a.md", "a/z.md", "B.md", "a b/c.md", "c.md"].map(|path| (path, "x")));
    assert_eq!(fixture.hits(&regex("x")), ["a/z.md:1", "a b/c.md:1", "a.md:1", "B.md:1", "c.md:1"]);
}

#[test]
fn pages_reach_the_last_match() {
    let fixture = Fixture::new(&[("a.md", "x x\n-\n".repeat(130)), ("b.md", "x\n".repeat(120))]);
    for index in fixture.every_way() {
        let page = |offset| search_results(&index, &regex("x"), offset, 0, &Cancel::default()).unwrap();
        let hits = |offset| crate::fixture::hits(&page(offset));
        assert_eq!((page(0).total_matches, hits(0).len(), hits(200).len(), hits(u64::MAX).len()), (250, 100, 50, 0));
        assert_eq!(hits(100)[29..31], ["a.md:259", "b.md:1"]);
    }
}

#[test]
fn patterns_mean_what_they_look_like() {
    let fixture = Fixture::new(&["a.md", "raw/B.MD", "c.txt", "d.cmd", "chat/日记.md"].map(|path| (path, "x")));
    let index = fixture.open(false, 0, TINY);
    let cases = [
        ("md", 3),
        (".md", 3),
        (" *.MD ", 3),
        ("*.md,*.txt", 4),
        ("*.md *.txt", 4),
        ("md；txt", 4),
        ("md txt", 4),
        ("*.{md, txt}", 4),
        ("*.{md,txt}", 4),
        (r"raw\*.md", 1),
        ("raw/", 1),
        ("c.txt", 1),
        ("ch*.md", 0),
        ("??.md", 1),
        ("!*.md", 2),
        ("*.*", 5),
        ("", 5),
    ];
    for (pattern, total) in cases {
        let results = crate::fixture::page(&index, &SearchRequest { file_pattern: pattern.into(), ..regex("x") });
        assert_eq!(results.unwrap().total_matches, total, "{pattern}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "# 日记\n好焦虑\n\u{A0A}\u{A00}\u{100}\n晚安";
    let windows = text.replace('\n', "\r\n");
    let clean = Fixture::new(&[("a.md", text)]).search(&regex("^#|虑$|晚安$"));
    assert_eq!(clean.total_matches, 3);
    for saved in
        [format!("\u{FEFF}{windows}").into_bytes(), utf16(&windows, u16::to_le_bytes), utf16(text, u16::to_be_bytes)]
    {
        assert_eq!(Fixture::new(&[("a.md", saved)]).search(&regex("^#|虑$|晚安$")), clean);
    }
}

#[test]
fn what_cannot_be_read_is_named_and_the_rest_is_searched() {
    let fixture =
        Fixture::new(&[("a.db", b"test\0".to_vec()), ("b.md", ["test\n".repeat(30).as_bytes(), b"\xE7\x84"].concat())]);
    let results = fixture.search(&regex("test"));
    assert_eq!((results.total_matches, results.files_searched), (30, 1));
    assert_eq!(reasons(&results), [("a.db", SkipReason::Binary), ("b.md", SkipReason::Encoding)]);
}

#[test]
fn a_picked_encoding_is_previewed_and_honoured() {
    let mut fixture = Fixture::new(&[("a.md", encoding_rs::GB18030.encode(&"好焦虑\n".repeat(20)).0)]);
    assert_eq!(reasons(&fixture.search(&regex("焦虑"))), [("a.md", SkipReason::Encoding)]);
    let preview = fixture.workspace().preview("a.md", "GB18030").unwrap();
    assert!(preview.clean && preview.text.starts_with("好焦虑"));

    fixture.options.encodings.insert("a.md".into(), "GB18030".into());
    let results = fixture.search(&regex("焦虑"));
    assert_eq!((results.total_matches, results.skipped_total), (20, 0));
}

#[test]
fn json_escapes_of_non_ascii_characters_are_written_out() {
    let line = r#"{"a": "\u7126\u8651\ud83d\ude00 \\u7126 \u0022 \ud83d \uD83D\u7126 \u12"}"#;
    let results = Fixture::new(&[("a.JSONL", line), ("b.py", line)]).search(&regex("焦虑😀"));
    let shown: Vec<_> = results.results.iter().map(|result| &result.line_content).collect();
    assert_eq!(shown, [r#"{"a": "焦虑😀 \\u7126 \u0022 \ud83d \uD83D焦 \u12"}"#]);
}

#[test]
fn a_file_over_the_limit_is_named_without_being_read() {
    let fixture = Fixture::new(&[("a.log", "x")]);
    std::fs::File::options().write(true).open(fixture.root.join("a.log")).unwrap().set_len((2 << 30) + 1).unwrap();
    assert_eq!(reasons(&fixture.search(&regex("x"))), [("a.log", SkipReason::TooLarge)]);
}

#[test]
fn no_path_leaves_the_workspace() {
    let fixture = Fixture::new(&[("a/b.md", ""), ("../workspace-backup/c.md", "")]);
    let workspace = fixture.workspace();
    for path in ["..", "../workspace-backup", "a/../..", "/", r"C:\Windows", r"\\server\share"] {
        assert_eq!(listed(&workspace, path), Err(Error::OutsideWorkspace { path: path.into() }));
    }
    for path in ["a", r".\A\", "a/b.md", fixture.root.join("a").to_str().unwrap()] {
        assert_eq!(listed(&workspace, path).unwrap(), ["a/b.md"], "{path}");
    }
}

#[test]
fn memory_bench_keeps_its_name_wherever_it_is() {
    let in_diary = SearchRequest { scope: Scope::Diary, ..regex("x") };
    for place in ["../outside", "inside/bench"] {
        let mut fixture = Fixture::new(&[(&format!("{place}/data/diary/a.md"), "x")]);
        fixture.options.memory_bench = Some(fixture.root.join(place));
        assert_eq!(fixture.hits(&regex("x")), ["memory_bench/data/diary/a.md:1"]);
    }
    let mut fixture = Fixture::new(&[("memory_bench/data/diary/a.md", "x"), ("beside.md", "x")]);
    fixture.root.push("memory_bench");
    assert_eq!(fixture.hits(&regex("x")), ["memory_bench/data/diary/a.md:1"]);
    assert_eq!(fixture.hits(&in_diary), ["memory_bench/data/diary/a.md:1"]);
}

#[test]
fn names_that_match_are_found_in_their_other_forms() {
    let fixture =
        Fixture::new(&[("焦虑/a.md", ""), ("b/焦慮.md", ""), ("b/2026-03-04.md", ""), ("b/2026-03-05.md", "")]);
    let search = fresh(&fixture.open(false, 0, TINY), &regex("焦虑"), Reach::AllTabs, &Cancel::default()).unwrap();
    assert_eq!(search.names(9).files.iter().map(|file| &file.path).collect::<Vec<_>>(), ["b/焦慮.md"]);

    let browse = |browse| fixture.workspace().browse(&browse, &Cancel::default()).unwrap().remove(0).path;
    assert_eq!(browse(Browse { name_filter: "焦虑.".into(), ..Browse::default() }), "b/焦慮.md");
    assert_eq!(browse(Browse { recursive: true, sort: ListSort::Newest, ..Browse::default() }), "b/2026-03-05.md");
}

#[cfg(target_os = "linux")]
#[test]
fn links_and_pipes_are_named_and_odd_names_are_read() {
    use std::os::unix::ffi::OsStrExt;
    use std::os::unix::fs::symlink;

    let fixture = Fixture::new(&[("../elsewhere/a.md", "x")]);
    symlink("../elsewhere", fixture.root.join("prompts")).unwrap();
    symlink("../elsewhere", fixture.root.join("memory_bench")).unwrap();
    symlink("../elsewhere/a.md", fixture.root.join("out.md")).unwrap();
    rustix::fs::mkfifoat(rustix::fs::CWD, fixture.root.join("pipe.md"), 0o600.into()).unwrap();
    std::fs::write(fixture.root.join(std::ffi::OsStr::from_bytes(b"\xBD\xB9.md")), "x").unwrap();

    let results = fixture.search(&SearchRequest { file_pattern: "md".into(), ..regex("x") });
    assert_eq!(crate::fixture::hits(&results), ["%BD%B9.md:1", "memory_bench/a.md:1"]);
    assert_eq!(
        reasons(&results),
        [("out.md", SkipReason::Link), ("pipe.md", SkipReason::Unreadable), ("prompts", SkipReason::Link)]
    );
    assert!(fixture.workspace().locate("%BD%B9.md").unwrap().exists());
    assert!(listed(&fixture.workspace(), "prompts").is_err());
}

#[test]
fn a_pasted_name_is_a_pattern_for_its_file() {
    let names = ["[草稿] 一.md", "日记、随笔.md", "😀.md"];
    let fixture = Fixture::new(&names.map(|name| (name, "x")));
    for (pattern, name) in [names[0], names[1], "?.md"].into_iter().zip(names) {
        assert_eq!(fixture.hits(&SearchRequest { file_pattern: pattern.into(), ..regex("x") }), [format!("{name}:1")]);
    }
}

#[test]
fn a_private_file_stays_private_when_its_own_folder_is_opened() {
    let mut fixture = Fixture::new(&[("config/lab.toml", "key")]);
    fixture.root.push("config");
    assert_eq!(reasons(&fixture.search(&regex("key"))), [("lab.toml", SkipReason::Private)]);
}

#[test]
fn a_folder_with_a_longer_name_is_memory_bench_only_if_it_holds_the_same() {
    for (path, shown) in [("data/source/a.md", "memory_bench/data/source/a.md:1"), ("memory/a.md", "memory/a.md:1")] {
        let mut fixture = Fixture::new(&[(&format!("memory_bench (1)/{path}"), "x")]);
        fixture.root.push("memory_bench (1)");
        assert_eq!(fixture.hits(&regex("x")), [shown]);
    }
}

#[cfg(unix)]
#[test]
fn a_link_is_named_in_each_scope_that_may_lie_behind_it() {
    let fixture = Fixture::new(&[("../elsewhere/diary/a.md", "x"), ("data/diary/b.md", "x")]);
    std::os::unix::fs::symlink("../elsewhere", fixture.root.join("memory")).unwrap();
    for scope in [Scope::Diary, Scope::Memory] {
        assert_eq!(reasons(&fixture.search(&SearchRequest { scope, ..regex("x") })), [("memory", SkipReason::Link)]);
        let entries = fixture.workspace().list_scope(scope, false, &Cancel::default()).unwrap();
        assert_eq!(entries.last().unwrap().skip, Some(SkipReason::Link));
    }
}

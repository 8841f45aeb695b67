//! Which files are private or left out, and which encodings fit.

use labsearch_core::workspace::{Browse, List, SkipReason};
use labsearch_core::{Cancel, Error};

use crate::fixture::Fixture;

fn with(names: &[&str]) -> Fixture {
    Fixture::new(&names.iter().map(|&name| (name, "茶")).collect::<Vec<_>>())
}

/// The files that are listed, and have this reason for being skipped.
fn files(fixture: &Fixture, skip: Option<SkipReason>) -> Vec<String> {
    let entries = fixture.workspace().list("", true, &Cancel::default()).unwrap().into_iter();
    entries.filter(|entry| !entry.is_folder && entry.skip == skip).map(|entry| entry.path).collect()
}

#[test]
fn copies_of_key_files_are_private_and_their_lookalikes_are_not() {
    let private = [
        "config/lab.toml.bak",
        "config/lab - 副本.toml",
        "config/Copy of lab.toml",
        "config/.lab.toml.swp",
        "config - 副本/lab.toml",
        ".env~",
        "prod.env.old",
        "key",
        "KEY (2)",
        "key - 副本 (2).bak",
        "key copy 2",
        "key的副本",
        "key.2026-03-04",
        "a.pem~",
        " - 副本.npmrc",
        "_netrc",
    ];
    let open = [".env.example", "key/a.md", "key.md", "keyboard", "lab.toml", "monkey", "turkey.bak"];
    let fixture = with(&[&private[..], &open.map(|name| format!("z/{name}")).each_ref().map(String::as_str)].concat());
    assert_eq!(files(&fixture, None), open.map(|name| format!("z/{name}")));
    assert_eq!(files(&fixture, Some(SkipReason::Private)).len(), private.len());
    assert!(private.iter().all(|path| fixture.workspace().is_key_file(path)));
}

#[test]
fn an_entry_works_as_people_type_it() {
    let mut fixture = with(&["私人/[私密]心事, cafe\u{301}.md", "a.md", "私.txt"]);
    let whole = fixture.root.join("私人").join("[私密]心事, café.md").display().to_string();
    let quoted = format!("\"{whole}\"");
    let names =
        ["[私密]心事, Café.md", "[私密]心事, café", "[私密]*", "私人", "私人/", r".\私人\", "别的，私人", "b.md; 私人"];
    for entry in names.into_iter().chain([r"私人\[私密]心事, café.md", &whole, &quoted]) {
        for list in [List::Private, List::ExcludedFiles] {
            fixture.options.rules = Default::default();
            fixture.options.rules.set(list, entry, true);
            assert_eq!(files(&fixture, None), ["a.md", "私.txt"], "{entry}");
            assert_eq!(fixture.workspace().coverage(&Cancel::default()).unwrap()[&list][entry], 1, "{entry}");
        }
    }
}

#[test]
fn an_excluded_folder_counts_the_files_in_it() {
    let mut fixture = with(&["a/旧 [稿]/b/c.md", "a/旧 [稿]/d.pyc", "a/e.pyc", "memory_bench/dist/f.md", "g.md"]);
    let entry = fixture.root.join("a/旧 [稿]").display().to_string();
    fixture.options.rules.set(List::ExcludedFolders, &entry, true);
    assert_eq!(files(&fixture, None), ["g.md"]);
    let coverage = fixture.workspace().coverage(&Cancel::default()).unwrap();
    let folders = &coverage[&List::ExcludedFolders];
    assert_eq!(
        [folders[&entry], folders["dist"], folders[".git"], coverage[&List::ExcludedFiles]["*.pyc"]],
        [2, 1, 0, 1]
    );
}

#[test]
fn what_is_private_stays_so_when_its_folder_is_opened() {
    let mut fixture = with(&["私人/信/a.md", "私人/信/b.example", "私人/信/c.md"]);
    fixture.root.push("私人/信");
    for entry in ["私人/信/a.md", "信/b.example"] {
        fixture.options.rules.set(List::Private, entry, true);
    }
    assert_eq!(files(&fixture, None), ["c.md"]);
}

#[test]
fn no_list_opens_a_key_file_to_agents() {
    let mut fixture = with(&[".env", "key"]);
    fixture.options.rules.set(List::Private, "!.env", true);
    fixture.options.rules.set(List::Private, "key", false);
    assert_eq!(files(&fixture, None), [".env", "key"]);
    fixture.options.guards_keys = true;
    assert_eq!(files(&fixture, Some(SkipReason::Private)), [".env", "key"]);
}

#[test]
fn drafts_are_left_out_and_our_own_exports_are_named() {
    let mut fixture =
        with(&[".labsearch-a.tmp", "a.tmp", "a.checkpoint.json", "~$a.docx", ".gitkeep", "Lab Search 茶.md"]);
    assert_eq!((files(&fixture, None).len(), files(&fixture, Some(SkipReason::OwnExport)).len()), (0, 1));
    fixture.options.rules.set(List::ExcludedFiles, "*.tmp", false);
    assert_eq!(files(&fixture, None), ["a.tmp"]);
}

#[test]
fn a_memory_bench_that_vanishes_is_an_error() {
    let mut fixture = with(&["../elsewhere/a.md", "b.md"]);
    let elsewhere = fixture.root.parent().unwrap().join("elsewhere");
    fixture.options.memory_bench = Some(elsewhere.clone());
    let indexes = [true, false].map(|watch| fixture.open(watch, 1 << 20, crate::fixture::TINY));
    let files = || indexes.each_ref().map(|index| Ok(index.snapshot(&Cancel::default())?.files().len()));
    assert_eq!(files(), [Ok(2), Ok(2)]);
    std::fs::rename(&elsewhere, elsewhere.with_extension("gone")).unwrap();
    for outcome in files() {
        assert!(matches!(outcome, Err(Error::WorkspaceUnavailable { path, .. }) if path.ends_with("elsewhere")));
    }
}

#[test]
fn filters_find_part_of_a_name_and_folders() {
    let fixture = with(&["raw/ch05_最爱.md", "raw/ch06.md", "最爱的/a.md"]);
    let found = |browse| {
        let entries = fixture.workspace().browse(&Browse { recursive: true, ..browse }, &Cancel::default()).unwrap();
        entries.into_iter().map(|entry| entry.path).collect::<Vec<_>>()
    };
    for pattern in ["ch05", "CH05, ch07", "最爱"] {
        assert_eq!(found(Browse { file_pattern: pattern.into(), ..Browse::default() }), ["raw/ch05_最爱.md"]);
    }
    assert_eq!(found(Browse { name_filter: "最爱".into(), ..Browse::default() }), ["最爱的", "raw/ch05_最爱.md"]);
}

#[test]
fn an_encoding_fits_only_the_files_that_were_saved_in_it() {
    use encoding_rs::{BIG5, GB18030};
    for (simplified, traditional) in
        [("好焦虑", "好焦慮"), ("# 日记\n今天有点焦虑，去操场走了走。\n", "# 日記\n今天有點焦慮，去操場走了走。\n")]
    {
        let cut = [simplified.as_bytes(), b"\xE7\x84"].concat();
        let saved = [
            ("gb", GB18030.encode(simplified).0.to_vec()),
            ("big5", BIG5.encode(traditional).0.to_vec()),
            ("cut", cut),
        ];
        let (workspace, paths) = (Fixture::new(&saved), saved.clone().map(|(path, _)| path.to_owned()));
        for (label, path) in [("GB18030", "gb"), ("Big5", "big5"), ("UTF-8", "cut")] {
            assert_eq!(
                workspace.workspace().fitting(&paths, label, &Cancel::default()).unwrap(),
                [path],
                "{simplified}"
            );
        }
    }
}

#[test]
fn a_preview_begins_where_encodings_differ_and_shows_no_key() {
    let late = [&b"log line\n".repeat(9000), &*encoding_rs::GB18030.encode("a: 焦虑\n").0].concat();
    let fixture = Fixture::new(&[("a.log", late), ("b.toml", "name = '小满'\napi_key = 'hunter2'".into())]);
    assert_eq!(fixture.workspace().preview("a.log", "GB18030").unwrap().text, "a: 焦虑\n");
    for label in labsearch_core::workspace::ENCODINGS {
        assert!(!fixture.workspace().preview("b.toml", label).unwrap().text.contains("hunter2"), "{label}");
    }
}

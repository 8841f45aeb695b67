//! Two text files side by side.

use labsearch_core::reading::{DiffLine, DiffPage, DiffRequest, DiffRow, counterparts, diff};
use labsearch_core::workspace::SkipReason;
use labsearch_core::{Cancel, Error, Result};
use proptest::prelude::*;

use crate::fixture::{Fixture, seeded, utf16};
use crate::reader::Reader;

fn between(old: &str, new: &str) -> DiffRequest {
    DiffRequest { old: old.into(), new: new.into(), ..DiffRequest::default() }
}

fn compare(fixture: &Fixture, request: &DiffRequest) -> Result<DiffPage> {
    diff(&Reader::new(fixture, "").snapshot, request, &Cancel::default())
}

fn of_texts(old: &str, new: &str) -> DiffPage {
    compare(&Fixture::new(&[("a.txt", old), ("b.txt", new)]), &between("a.txt", "b.txt")).unwrap()
}

/// Each row as `old|new`, with what is marked in brackets.
fn drawn(page: &DiffPage) -> Vec<String> {
    let side = |line: &Option<DiffLine>| -> String {
        let parts = line.iter().flat_map(|line| &line.parts);
        parts.map(|part| if part.term.is_some() { format!("[{}]", part.text) } else { part.text.clone() }).collect()
    };
    let row = |row: &DiffRow| match row {
        DiffRow::Lines { old, new, .. } => format!("{}|{}", side(old), side(new)),
        DiffRow::Gap { lines } => format!("{lines} more"),
    };
    page.rows.iter().map(row).collect()
}

#[test]
fn a_changed_line_stands_beside_its_other_version_with_the_characters_marked() {
    let page = of_texts("你是青禾。\n最喜欢的菜是奶油炖菜。\n少用表情\n", "你是青禾。\n先问好\n最喜欢的菜是咖喱。\n");
    assert_eq!(
        drawn(&page),
        ["你是青禾。|你是青禾。", "|先问好", "最喜欢的菜是[奶油炖菜]。|最喜欢的菜是[咖喱]。", "少用表情|"]
    );
    assert_eq!((page.added, page.removed, page.changed, page.is_coarse), (1, 1, 1, false));
}

#[test]
fn line_endings_and_encodings_are_no_difference() {
    let files = [("a.txt", "你好\n再见".as_bytes().to_vec()), ("b.txt", utf16("你好\r\n再见\r\n", u16::to_le_bytes))];
    let page = compare(&Fixture::new(&files), &between("a.txt", "b.txt")).unwrap();
    assert_eq!((page.added, page.removed, page.changed, page.total), (0, 0, 0, 2));
}

#[test]
fn long_files_show_only_what_is_near_a_change_unless_asked() {
    let old: String = (1..=1000).map(|line| format!("line {line}\n")).collect();
    let fixture = Fixture::new(&[("a.txt", old.clone()), ("b.txt", old.replace("line 500\n", "line 500!\n"))]);
    let rows = drawn(&compare(&fixture, &between("a.txt", "b.txt")).unwrap());
    assert_eq!([&rows[0], &rows[3], &rows[6]], ["497 more", "line 500|line 500[!]", "498 more"]);
    let last = compare(&fixture, &DiffRequest { whole: Some(true), row: 5000, ..between("a.txt", "b.txt") }).unwrap();
    assert_eq!((last.total, last.start, last.rows.len()), (1000, 900, 100));
}

#[test]
fn a_huge_line_is_shown_around_its_first_change() {
    let filler = "很长的一行。".repeat(20_000);
    let page = of_texts(&format!("{filler}旧{filler}"), &format!("{filler}新{filler}"));
    let [DiffRow::Lines { old: Some(old), .. }] = &page.rows[..] else { panic!("{} rows", page.rows.len()) };
    assert!(old.is_cut && drawn(&page)[0].contains("[旧]") && drawn(&page)[0].len() < 13_000);
}

#[test]
fn private_files_are_refused_and_keys_stay_masked() {
    let profile = |name: &str, key: &str| format!("name = \"{name}\"\njina_api_key = \"jina_{key}0123456789abcdef\"\n");
    let fixture = Fixture::new(&[
        ("profiles/a.toml", profile("青禾", "first")),
        ("profiles/b.toml", profile("晚舟", "second")),
        (".env", "TOKEN=secret\n".into()),
    ]);
    let rows = drawn(&compare(&fixture, &between("profiles/a.toml", "profiles/b.toml")).unwrap()).concat();
    assert!(rows.contains("[晚舟]") && rows.contains("jina_api_key") && !rows.contains("0123456789"), "{rows}");
    for request in [between(".env", "profiles/a.toml"), between("profiles/a.toml", ".env")] {
        assert_eq!(
            compare(&fixture, &request),
            Err(Error::Skipped { path: ".env".into(), reason: SkipReason::Private })
        );
    }
    let offered = counterparts(&Reader::new(&fixture, "").snapshot, "profiles/a.toml", "", &Cancel::default());
    assert_eq!(offered.unwrap(), ["profiles/b.toml"]);
}

#[test]
fn too_large_a_file_is_named_and_work_can_be_cancelled() {
    let fixture = Fixture::new(&[("a.txt", "一\n".into()), ("b.txt", "\n".repeat(200_001))]);
    let refusal = compare(&fixture, &between("a.txt", "b.txt"));
    assert_eq!(refusal, Err(Error::TooLargeToCompare { path: "b.txt".into(), megabytes: 20, lines: 200_000 }));
    let cancel = Cancel::default();
    cancel.cancel();
    assert_eq!(diff(&Reader::new(&fixture, "").snapshot, &between("a.txt", "a.txt"), &cancel), Err(Error::Cancelled));
}

#[test]
fn another_version_is_offered_before_a_neighbour() {
    let paths = ["prompts/persona.txt", "old/persona_v1.txt", "prompts/diary.txt", "notes/a.md"];
    let fixture = Fixture::new(&paths.map(|path| (path, "字")));
    let snapshot = Reader::new(&fixture, "").snapshot;
    assert_eq!(counterparts(&snapshot, paths[0], "", &Cancel::default()).unwrap(), paths[1..]);
    assert_eq!(counterparts(&snapshot, paths[0], "DIARY", &Cancel::default()).unwrap(), [paths[2]]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn each_side_reads_as_its_file(texts in prop::array::uniform2(prop::collection::vec("[猫狗a ]{0,5}", 0..90))) {
        let [old, new] = texts.each_ref().map(|lines| lines.iter().map(|line| format!("{line}\n")).collect::<String>());
        let mut read = [Vec::new(), Vec::new()];
        for row in of_texts(&old, &new).rows {
            let DiffRow::Lines { old, new, same } = row else { panic!("a short file has no gap") };
            let sides = [old, new].map(|line| line.map(|line| line.parts.into_iter().map(|part| part.text).collect::<String>()));
            prop_assert!(!same || sides[0] == sides[1]);
            read.iter_mut().zip(sides).for_each(|(read, side)| read.extend(side));
        }
        prop_assert_eq!(read, texts);
    }
}

//! Scopes, dates and speakers.

use labsearch_core::records::{Speaker, date_in_name};
use labsearch_core::search::{Reach, SearchRequest, Sort, fresh};
use labsearch_core::workspace::Scope;
use labsearch_core::{Cancel, Error};
use serde_json::json;

use crate::fixture::{Fixture, TINY, regex};

fn said_by(speaker: Speaker) -> SearchRequest {
    SearchRequest { speaker: Some(speaker), ..regex("焦虑") }
}

fn on(day: &str) -> SearchRequest {
    SearchRequest { date_from: Some(day.into()), date_to: Some(day.into()), ..regex("焦虑") }
}

fn chat() -> serde_json::Value {
    json!([
        { "role": "metadata", "content": "焦虑" },
        { "role": "human", "content": "还焦虑吗", "timestamp": "2026-03-04T23:30:00" },
        { "role": "assistant", "content": "不焦虑了", "timestamp": "2026-03-04T17:30:00Z" },
    ])
}

#[test]
fn one_search_counts_every_tab_across_the_layouts() {
    let paths = [
        "data/diary/a.md",
        "data/薄巧/diary/a.md",
        "Memory/Diary/a.md",
        "memory_bench/data/diary/a.md",
        "src/diary/a.py",
    ];
    let fixture = Fixture::new(&paths.map(|path| (path, "焦虑")));
    let request = SearchRequest { scope: Scope::Saved, ..regex("焦虑") };
    assert!(matches!(fixture.try_search(&request), Err(Error::ScopeMissing { .. })));

    let search = fresh(&fixture.open(false, 0, TINY), &request, Reach::AllTabs, &Cancel::default()).unwrap();
    let summary = search.summary(&["data".into(), "dat".into()]);
    assert_eq!(summary.scopes.iter().map(|scope| scope.total).collect::<Vec<_>>(), [5, 1, 4, 0, 0, 0, 0, 0]);
    assert_eq!((summary.total, summary.folders), (0, vec![2, 0]));
    assert_eq!(fixture.workspace().list_scope(Scope::Diary, false, &Cancel::default()).unwrap().len(), 4);
}

#[test]
fn a_name_gives_its_date() {
    for name in [
        "2026-03-04_02.json",
        "saved_20260304_101500.md",
        "2026_03_04",
        "v2 2026.3.4.md",
        "2026年3月4日.md",
        "20260304101500",
    ] {
        assert_eq!(date_in_name(name).map(|date| date.to_string()).as_deref(), Some("2026-03-04"), "{name}");
    }
    for name in ["ch9998.md", "2026-02-30.md", "120260304.md", "2026-03.04", "2026-03-041", "12340101.md"] {
        assert_eq!(date_in_name(name), None, "{name}");
    }
}

#[test]
fn a_message_has_its_local_date_and_its_speaker() {
    let fixture = Fixture::new(&[("2026-03-01.json", format!("{:#}", chat())), ("草稿.md", "焦虑".into())]);
    assert_eq!(fixture.hits(&on("2026-03-01")), ["2026-03-01.json:4"]);
    assert_eq!(fixture.hits(&on("2026-03-04")), ["2026-03-01.json:8"]);
    assert_eq!(fixture.hits(&on("2026-03-05")), ["2026-03-01.json:13"]);
    assert_eq!(fixture.hits(&said_by(Speaker::User)), ["2026-03-01.json:8"]);
    assert!(fixture.search(&on("2026-03-04")).hint.unwrap().contains("1 条匹配没有日期"));
    let braces = SearchRequest { speaker: Some(Speaker::Character), ..regex(r"[\[\]{}]") };
    assert_eq!(fixture.hits(&braces), ["2026-03-01.json:11", "2026-03-01.json:15"]);
}

#[test]
fn messages_that_share_a_line_are_told_apart() {
    let fixture = Fixture::new(&[("a.json", chat().to_string())]);
    assert_eq!(fixture.hits(&said_by(Speaker::Character)), ["a.json:1"]);
    assert_eq!(fixture.hits(&on("2026-03-04")), ["a.json:1"]);
    assert!(fixture.hits(&SearchRequest { speaker: Some(Speaker::User), ..regex("不焦虑") }).is_empty());
}

#[test]
fn a_broken_message_does_not_hide_the_others() {
    let fixture =
        Fixture::new(&[("a.json", format!("{:#}", chat()).replace("还焦虑吗\"", "还焦虑吗").trim_end_matches(']'))]);
    assert_eq!(fixture.hits(&said_by(Speaker::Character)), ["a.json:13"]);
}

#[test]
fn chapters_and_events_have_speakers() {
    let events =
        ["human", "assistant", "ui"].map(|role| json!({ "role_type": role, "content": "焦虑" }).to_string()).join("\n");
    let fixture = Fixture::new(&[
        ("a.md", "[S] 焦虑\n[PROBE][U] 焦虑\n[S|MONO] 焦虑\n[UI] 焦虑\n说 [S] 焦虑"),
        ("b.jsonl", &events),
    ]);
    assert_eq!(fixture.hits(&said_by(Speaker::Character)), ["a.md:1", "a.md:3", "b.jsonl:2"]);
    assert_eq!(fixture.hits(&said_by(Speaker::User)), ["a.md:2", "b.jsonl:1"]);
}

#[test]
fn sorting_is_over_all_matches() {
    let fixture =
        Fixture::new(&[("a.md", "x\n"), ("b/2026-03-05.md", "x\n"), ("c/2026-03-04.md", "x\n"), ("d.md", "x\nx\n")]);
    let search = fresh(&fixture.open(false, 0, TINY), &regex("x"), Reach::Scope, &Cancel::default()).unwrap();
    let order =
        |sort| search.page(sort, 0..4, &Cancel::default()).unwrap().iter().map(|page| page.file).collect::<Vec<_>>();
    assert_eq!(
        [Sort::Newest, Sort::Oldest, Sort::MostMatches].map(order),
        [vec![1, 2, 0, 3], vec![2, 1, 0, 3], vec![3, 0, 1]]
    );
}

#[test]
fn messages_keep_their_speakers_in_every_wrapping() {
    let lines = chat().as_array().unwrap().iter().map(|message| format!("{message}\n")).collect::<String>();
    let array = format!("{:#}", chat());
    let ways = [
        ("a.json", format!("```json\n{array}\n```")),
        ("a.json", format!("// 备份\n{array}")),
        ("a.json", array.replace("\"role\"", "\"role_type\"")),
        ("a.json", lines.clone()),
        ("a.log", lines.clone()),
        ("a.ndjson", lines),
        ("a.json", format!("[{{\"content\": \"{}\", \"role\": \"user\"}},{}", "长".repeat(2000), &array[1..])),
    ];
    for (name, text) in ways {
        let found = Fixture::new(&[(name, &text)]).search(&said_by(Speaker::Character)).results;
        assert!(matches!(&found[..], [only] if only.line_content.contains("不焦虑了")), "{text}");
    }
}

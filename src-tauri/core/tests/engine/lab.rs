//! Scopes, dates and speakers.

use labsearch_core::passage::{Field, Unit};
use labsearch_core::search::{Change, LeftOut, Omission, Reach, SearchRequest, Sort, fresh, search_results};
use labsearch_core::workspace::Scope;
use labsearch_core::{Cancel, Error};
use serde_json::json;

use crate::fixture::{Fixture, TINY, passages, regex};

fn said_by(speaker: &str) -> SearchRequest {
    SearchRequest { speaker: Some(speaker.into()), ..passages("焦虑") }
}

fn on(day: &str) -> SearchRequest {
    SearchRequest { date_from: Some(day.into()), date_to: Some(day.into()), ..passages("焦虑") }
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
    let date =
        |name: &str| Fixture::new(&[(name, "焦虑")]).search(&passages("焦虑")).results.remove(0).about.unwrap().date;
    for name in [
        "2026-03-04_02.json",
        "saved_20260304_101500.md",
        "2026_03_04",
        "v2 2026.3.4.md",
        "2026年3月4日.md",
        "20260304101500",
    ] {
        assert_eq!(date(name).as_deref(), Some("2026-03-04"), "{name}");
    }
    for name in ["ch9998.md", "2026-02-30.md", "120260304.md", "2026-03.04", "2026-03-041", "12340101.md"] {
        assert_eq!(date(name), None, "{name}");
    }
}

#[test]
fn a_message_has_its_local_date_and_its_speaker() {
    let fixture = Fixture::new(&[("2026-03-01.json", format!("{:#}", chat())), ("草稿.md", "焦虑".into())]);
    assert_eq!(fixture.hits(&on("2026-03-01")), ["2026-03-01.json:4"]);
    assert_eq!(fixture.hits(&on("2026-03-04")), ["2026-03-01.json:8"]);
    assert_eq!(fixture.hits(&on("2026-03-05")), ["2026-03-01.json:13"]);
    assert_eq!(fixture.hits(&said_by("user")), ["2026-03-01.json:8"]);
    assert_eq!(fixture.search(&on("2026-03-04")).left_out, Some(LeftOut { no_date: 1, ..LeftOut::default() }));
    assert_eq!(fixture.hits(&SearchRequest { left_out: Some(Omission::NoDate), ..on("2026-03-04") }), ["草稿.md:1"]);
    assert_eq!(fixture.try_search(&SearchRequest { unit: Unit::Line, ..said_by("user") }), Err(Error::NotForLines));
}

#[test]
fn messages_that_share_a_line_are_told_apart() {
    let fixture = Fixture::new(&[("a.json", chat().to_string())]);
    assert_eq!(fixture.hits(&said_by("character")), ["a.json:1"]);
    assert_eq!(fixture.hits(&on("2026-03-04")), ["a.json:1"]);
    assert!(fixture.hits(&SearchRequest { speaker: Some("user".into()), ..passages("不焦虑") }).is_empty());
}

#[test]
fn a_broken_message_does_not_hide_the_others() {
    let fixture =
        Fixture::new(&[("a.json", format!("{:#}", chat()).replace("还焦虑吗\"", "还焦虑吗").trim_end_matches(']'))]);
    assert_eq!(fixture.hits(&said_by("character")), ["a.json:13"]);
}

#[test]
fn chapters_and_events_have_speakers() {
    let events =
        ["human", "assistant", "ui"].map(|role| json!({ "role_type": role, "content": "焦虑" }).to_string()).join("\n");
    let fixture = Fixture::new(&[
        ("a.norm.md", "[S] 焦虑\n[PROBE][U] 焦虑\n[S|MONO] 焦虑\n[UI] 焦虑\n说 [S] 焦虑"),
        ("b.jsonl", &events),
    ]);
    assert_eq!(fixture.hits(&said_by("character")), ["a.norm.md:1", "a.norm.md:3", "b.jsonl:2"]);
    assert_eq!(fixture.hits(&said_by("user")), ["a.norm.md:2", "b.jsonl:1"]);
}

#[test]
fn sorting_is_over_all_matches() {
    let fixture =
        Fixture::new(&[("a.md", "x\n"), ("b/2026-03-05.md", "x\n"), ("c/2026-03-04.md", "x\n"), ("d.md", "x\nx\n")]);
    let search = fresh(&fixture.open(false, 0, TINY), &regex("x"), Reach::Scope, &Cancel::default()).unwrap();
    let order =
        |sort| search.addresses(sort, 0..9, &Cancel::default()).unwrap().iter().map(|at| at.file).collect::<Vec<_>>();
    assert_eq!(
        [Sort::Newest, Sort::Oldest, Sort::MostMatches].map(order),
        [[1, 2, 0, 3, 3], [2, 1, 0, 3, 3], [3, 3, 0, 1, 2]]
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
        let found = Fixture::new(&[(name, &text)]).search(&said_by("character")).results;
        assert!(matches!(&found[..], [only] if only.line_content.contains("不焦虑了")), "{text}");
    }
}

fn memory(id: &str, text: &str, day: &str) -> String {
    json!({ "id": id, "payload": { "data": text, "conv_id": "ch01", "created_at": day } }).to_string() + "\n"
}

#[test]
fn a_story_has_chapters_then_days_and_each_fact_once() {
    let fixture = Fixture::new(&[
        ("a.json", json!({ "path": "茶" }).to_string()),
        ("data/diary/2026-03-04.md", "茶".into()),
        ("memory_bench/data/source/norm/ch10_b.norm.md", "[S] 茶".into()),
        ("memory_bench/data/source/norm/ch9_a.norm.md", "[S] 茶".into()),
        ("memory_bench/data/source/raw/ch9_a.md", "茶".into()),
        ("memory_bench/logs/replay_mem0/export_20260310_120000.jsonl", memory("m-1", "茶", "2026-02-01")),
        ("memory_bench/logs/replay_mem0/export_20260320_120000.jsonl", memory("m-1", "茶", "2026-02-01")),
    ]);
    for index in fixture.every_way() {
        let (request, cancel) = (SearchRequest { skip_copies: true, ..passages("茶") }, Cancel::default());
        let search = fresh(&index, &request, Reach::Scope, &cancel).unwrap();
        let listed = |sort| {
            let addresses = search.addresses(sort, 0..9, &cancel).unwrap();
            for (&address, position) in addresses.iter().zip(0..) {
                assert_eq!(search.position_of(address, sort, &cancel), Ok(Some(position)));
            }
            addresses.into_iter().map(|at| (at.file, search.copies_of(at))).collect::<Vec<_>>()
        };
        assert_eq!((listed(Sort::Story), search.copies_skipped()), (vec![(3, 1), (2, 0), (5, 1), (1, 0), (0, 0)], 2));
        assert_eq!(listed(Sort::Readable), [(1, 0), (2, 0), (3, 1), (5, 1), (0, 0)]);
    }
}

#[test]
fn a_day_that_names_a_chat_is_no_chapter_of_the_story() {
    let event = json!({ "conv_id": "2026-03-04", "turn_id": 1, "role_type": "human", "content": "茶" });
    let fixture =
        Fixture::new(&[("a.jsonl", event.to_string()), ("memory_bench/data/source/raw/ch30_a.md", "茶".into())]);
    for index in fixture.every_way() {
        let search = fresh(&index, &passages("茶"), Reach::Scope, &Cancel::default()).unwrap();
        let addresses = search.addresses(Sort::Story, 0..9, &Cancel::default()).unwrap();
        assert_eq!(addresses.iter().map(|address| address.file).collect::<Vec<_>>(), [1, 0]);
    }
}

#[test]
fn a_whole_id_finds_its_record_and_part_of_one_does_not() {
    let records: String = (0..40).map(|number| memory(&format!("m-{number}"), "记得 m-3", "2026-02-01")).collect();
    let fixture = Fixture::new(&[("a.jsonl", records)]);
    assert_eq!(fixture.hits(&passages("m-17")), ["a.jsonl:18"]);
    assert_eq!(["m-3", "-17"].map(|query| fixture.search(&passages(query)).total_matches), [40, 0]);
}

#[test]
fn a_record_comes_before_the_prose_that_cites_its_id() {
    let fixture = Fixture::new(&[("a.md", "见 m-17".into()), ("b.jsonl", memory("m-17", "茶", "2026-02-01"))]);
    for index in fixture.every_way() {
        let search = fresh(&index, &passages("m-17"), Reach::Scope, &Cancel::default()).unwrap();
        let addresses = search.addresses(Sort::Readable, 0..9, &Cancel::default()).unwrap();
        assert_eq!(addresses.iter().map(|address| address.file).collect::<Vec<_>>(), [1, 0]);
    }
}

#[test]
fn neighbours_are_what_was_said_in_the_same_chat() {
    let recalled = json!({ "user_text": "二", "memory_context": { "full": "回忆" } });
    let said = |texts: &[&str]| json!({ "messages": texts.iter().map(|text| json!({ "role": "user", "content": text })).collect::<Vec<_>>() });
    let chats = json!([said(&["零"]), said(&["一", &format!("__upb_v1:{recalled}"), "三"]), said(&["四"])]);
    let records = memory("a", "甲", "2026-02-01") + &memory("b", "乙", "2026-02-01");
    for index in Fixture::new(&[("a.json", chats.to_string()), ("b.jsonl", records)]).every_way() {
        let context = |request| {
            search_results(&index, &request, 0, 2, &Cancel::default()).unwrap().results.remove(0).context.unwrap()
        };
        assert_eq!(
            ["一", "二", "三", "乙"].map(passages).map(context),
            ["一\n二\n三", "一\n二\n三", "一\n二\n三", "乙"]
        );
        let fields = [(Field::Kind, "context".into())].into();
        assert_eq!(context(SearchRequest { fields, ..passages("") }), "一\n二\n回忆\n三");
    }
}

#[test]
fn a_zero_in_one_unit_leads_to_the_other() {
    let fixture = Fixture::new(&[("a.json", json!([{ "role": "user", "content": "很**好**" }]).to_string())]);
    for request in [passages("role"), regex("很好")] {
        let ways = fixture.search(&request).advice.ways_out;
        assert_eq!(ways.iter().map(|way| (way.change, way.total)).collect::<Vec<_>>(), [(Change::OtherUnit, 1)]);
    }
}

#[test]
fn a_passage_keeps_its_id_and_its_look_through_edits_elsewhere() {
    let (fixture, cancel) = (Fixture::new(&[("a.txt", "好\n我\u{2764}\u{FE0F}你\n好\n")]), Cancel::default());
    let read = |work: &dyn Fn(&labsearch_core::index::FileText)| {
        work(&fixture.open(false, 0, TINY).snapshot(&cancel).unwrap().text("a.txt", Unit::Passage, &cancel).unwrap());
    };
    read(&|before| {
        let ids = before.ids(&[2, 1, 0]).unwrap();
        assert_eq!(before.get(1..2).unwrap()[0].shown(), "我\u{2764}\u{FE0F}你");
        fixture.write("a.txt", format!("{}好\n\n新\n我\u{2764}你\n好\n", "开头\n".repeat(30)));
        read(&|after| {
            assert_eq!(ids.iter().map(|id| after.find(id).unwrap()).collect::<Vec<_>>(), [33, 32, 30].map(Some))
        });
    });
}

#[test]
fn the_same_words_in_two_chapters_are_no_copies() {
    let event = |chapter| json!({ "conv_id": chapter, "role_type": "human", "content": "茶" }).to_string() + "\n";
    let fixture = Fixture::new(&[
        ("memory_bench/data/events/by_chapter/ch01.jsonl", event("ch01")),
        ("memory_bench/data/events/by_chapter/ch02.jsonl", event("ch02")),
        ("memory_bench/data/events/compiled/all.jsonl", event("ch01") + &event("ch02")),
    ]);
    assert_eq!(fixture.search(&SearchRequest { skip_copies: true, ..passages("茶") }).total_matches, 2);
}

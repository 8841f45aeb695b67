//! The ways from one file to another: a claim's source, a link's page, and a day's neighbours.

use labsearch_core::Cancel;
use labsearch_core::reading::{Spot, Trail, calendar, drawn_from, follow, trace};

use crate::fixture::Fixture;
use crate::reader::{Reader, around, described, texts};

const CHAPTER: &str = "memory_bench/data/source/norm/ch09_mugs.norm.md";
const CLAIMS: &str = "memory_bench/data/claims/by_conv/ch09.jsonl";
const NEWEST: &str = "memory_bench/logs/replay_mem0/export_20260302_000000.jsonl";
const WORDS: &str = "写小说忘记喝水导致脱水";

fn claim(name: &str, point: &str, item: &str, source: &str) -> String {
    let evidence =
        format!(r#"{{"point_id":"{point}","memory_item_id":"{item}","conv_id":"{source}","text":"{WORDS}"}}"#);
    format!("{{\"claim_id\":\"{name}\",\"predicate\":\"DID\",\"evidence\":[{evidence}]}}\n")
}

fn message(time: &str, words: &str) -> String {
    format!("{{\"role\":\"ai\",\"content\":\"{words}\",\"timestamp\":\"{time}\"}}")
}

fn lab() -> Fixture {
    let memory = format!(r#"{{"id": "p1", "payload": {{"conv_id": "ch09", "data": "{WORDS}", "hash": "h1"}}}}"#);
    let claims = [
        claim("whole", "p1", "mem:h1", "ch09"),
        claim("by hash", "lost", "mem:h1", "ch09"),
        claim("dangling", "lost", "mem:lost", "ch00"),
        claim("live", "lost", "", "2026-03-04"),
    ];
    let chat = |messages: &[String]| format!("[\n{}\n]", messages.join(",\n"));
    Fixture::new(&[
        (CHAPTER, "# ch09 杯子\n[S] 你好\n[S] 高中时写小说，忘了喝水\n[S] 写小说忘记喝水，脱水进了医院\n".into()),
        ("memory_bench/data/source/raw/ch09_mugs.md", "# ch09 杯子\n".into()),
        (CLAIMS, claims.concat()),
        ("memory_bench/data/claims/compiled/claims.jsonl", claims.concat()),
        ("memory_bench/logs/replay_mem0/export_20260301_000000.jsonl", memory.clone()),
        (NEWEST, memory),
        (
            "data/conversations/2026-03-03.json",
            chat(&[message("2026-03-03T15:00:00Z", "晚"), message("2026-03-03T17:00:00Z", "早")]),
        ),
        ("data/conversations/2026-03-04.json", chat(&[message("2026-03-04T03:00:00Z", "你好")])),
        ("data/conversations/2026-03-04_02.json", chat(&[message("2026-03-04T17:00:00Z", "写小说忘记喝水了")])),
        ("memory/diary/2025-11-30.md", String::new()),
        ("memory/diary/2026-03-04.md", "## 14:30 面试\n".into()),
        ("memory/diary/2026-06-01.md", String::new()),
        ("memory/wiki/life.md", "# 生活\n\n## Night Runs\n".into()),
        ("docs/life.md", String::new()),
    ])
}

fn trail(reader: &Reader, path: &str, line: usize) -> Trail {
    trace(&reader.snapshot, path, line, &Cancel::default()).unwrap().remove(0)
}

#[test]
fn a_claim_leads_to_its_newest_memory_and_its_chapters_closest_lines() {
    let fixture = lab();
    let reader = Reader::new(&fixture, "");
    for line in [1, 2] {
        let Trail { memory, source, .. } = trail(&reader, CLAIMS, line);
        let source = source.unwrap();
        assert_eq!(
            (&*memory.unwrap().path, &*source.path, source.title.as_deref()),
            (NEWEST, CHAPTER, Some("ch09 杯子"))
        );
        assert_eq!(source.guesses.iter().map(|item| item.at.line).collect::<Vec<_>>(), [4, 3]);
        assert_eq!(described(&source.guesses[0]), "«写小说忘记喝水»，«脱水»进了医院");
    }
    assert_eq!(trail(&reader, NEWEST, 1).source, trail(&reader, CLAIMS, 1).source);
}

#[test]
fn the_reader_marks_a_guess_in_place_of_the_search() {
    let fixture = lab();
    let request = around(Spot::start_of(4), None);
    let page = Reader::new(&fixture, "你好").with(CHAPTER, Some(WORDS), |document| document.page(&request)).unwrap();
    assert_eq!((page.matches, page.position), (2, Some(2)));
    assert_eq!(texts(&page.items[1..3]), ["你好", "高中时«写小说»，忘了«喝水»"]);
}

#[test]
fn dangling_ids_are_named() {
    let found = trail(&Reader::new(&lab(), ""), CLAIMS, 3);
    assert_eq!(
        (found.memory_id.as_deref(), found.memory, &*found.source_id, found.source),
        (Some("lost"), None, "ch00", None)
    );
}

#[test]
fn a_claim_from_live_chat_leads_to_the_closest_of_that_days_conversations() {
    let source = trail(&Reader::new(&lab(), ""), CLAIMS, 4).source.unwrap();
    assert_eq!(source.path, "data/conversations/2026-03-04_02.json");
    assert_eq!(texts(&source.guesses), ["2026-03-05T01:00|«写小说忘记喝水»了"]);
}

#[test]
fn a_chapter_lists_what_was_drawn_from_it_once_each() {
    let fixture = lab();
    let reader = Reader::new(&fixture, "");
    let drawn = drawn_from(&reader.snapshot, &reader.top(CHAPTER).source_id.unwrap(), &Cancel::default()).unwrap();
    let places: Vec<_> =
        drawn.claims.iter().chain(&drawn.memories).map(|found| (&*found.path, found.item.at.line)).collect();
    assert_eq!(places, [(CLAIMS, 1), (CLAIMS, 2), (NEWEST, 1)]);
}

#[test]
fn a_link_finds_its_page_and_heading_and_nothing_outside() {
    let fixture = lab();
    fixture.write("../beside.md", "# x");
    let snapshot = Reader::new(&fixture, "").snapshot;
    let from = "memory/diary/2026-03-04.md";
    let lead = |name, heading| follow(&snapshot, from, name, heading).map(|target| (target.path, target.line));
    assert_eq!(lead("life", "night-runs"), Some(("memory/wiki/life.md".into(), Some(3))));
    assert_eq!(lead("../../docs/life.md", "没有"), Some(("docs/life.md".into(), None)));
    assert_eq!(lead("", "面试"), Some((from.into(), Some(1))));
    assert_eq!([lead("nowhere", ""), lead("../../../beside.md", "")], [None, None]);
}

#[test]
fn a_conversations_days_are_those_of_its_messages_in_local_time() {
    let fixture = lab();
    let snapshot = Reader::new(&fixture, "").snapshot;
    let found = calendar(&snapshot, "data/conversations/2026-03-04.json", "2026-03-04").unwrap();
    assert_eq!(found.days, ["2026-03-03", "2026-03-04", "2026-03-05"]);
    let entries: Vec<_> = found.entries.iter().map(|entry| (&*entry.path, entry.at.map(|at| at.line))).collect();
    let expected = [
        ("data/conversations/2026-03-03.json", Some(3)),
        ("data/conversations/2026-03-04.json", Some(2)),
        ("memory/diary/2026-03-04.md", None),
    ];
    assert_eq!(entries, expected);
}

#[test]
fn the_diarys_neighbouring_days_may_be_months_away() {
    let fixture = lab();
    let snapshot = Reader::new(&fixture, "").snapshot;
    let found = calendar(&snapshot, "memory/diary/2026-03-04.md", "2026-03-04").unwrap();
    assert_eq!(found.days, ["2025-11-30", "2026-03-04", "2026-06-01"]);
}

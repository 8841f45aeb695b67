//! The ways from one file to another: a claim's source, a link's page, and a day's neighbours.

use labsearch_core::memory::{Trail, drawn_from, trace};
use labsearch_core::reading::{Calendar, Link, Reading, calendar, follow, picture};
use labsearch_core::{Cancel, Error};

use crate::fixture::Fixture;
use crate::reader::{Reader, at, reading, texts};

const CHAPTER: &str = "memory_bench/data/source/norm/ch09_mugs.norm.md";
const CLAIMS: &str = "memory_bench/data/claims/by_conv/ch09.jsonl";
const COMPILED: &str = "memory_bench/data/claims/compiled/claims.jsonl";
const NEWEST: &str = "memory_bench/logs/replay_mem0/export_20260302_000000.jsonl";
const WORDS: &str = "写小说忘记喝水导致脱水";

fn claim(name: &str, point: &str, item: &str, source: &str) -> String {
    let evidence =
        format!(r#"{{"point_id":"{point}","memory_item_id":"{item}","conv_id":"{source}","text":"{WORDS}"}}"#);
    format!("{{\"claim_id\":\"{name}\",\"predicate\":\"DID\",\"object\":\"{name}\",\"evidence\":[{evidence}]}}\n")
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
        (COMPILED, claims.concat()),
        ("memory_bench/logs/replay_mem0/export_20260301_000000.jsonl", memory.clone()),
        (NEWEST, memory),
        (
            "data/conversations/2026-03-03.json",
            chat(&[message("2026-03-03T15:00:00Z", "晚"), message("2026-03-03T17:00:00Z", "早")]),
        ),
        ("data/conversations/2026-03-04.json", chat(&[message("2026-03-04T03:00:00Z", "你好")])),
        ("data/conversations/2026-03-04_02.json", chat(&[message("2026-03-04T17:00:00Z", "写小说忘记喝水了")])),
        ("memory/diary/2026-03-04.md", "## 14:30 面试\n".into()),
        ("memory/wiki/life.md", "# 生活\n\n## Night Runs\n".into()),
        ("docs/life.md", String::new()),
    ])
}

fn trail(reader: &Reader, path: &str, number: usize) -> Trail {
    trace(&reader.snapshot, path, &reader.top(path).items[number].item.id, &Cancel::default()).unwrap().remove(0)
}

fn entries(calendar: &Calendar) -> Vec<(&str, Option<usize>)> {
    calendar.entries.iter().map(|entry| (&*entry.path, entry.at.as_ref().map(|at| at.line))).collect()
}

#[test]
fn a_claim_leads_to_its_newest_memory_and_its_chapters_closest_lines() {
    let fixture = lab();
    let reader = Reader::new(&fixture, "");
    for number in [0, 1] {
        let Trail { memory, source, .. } = trail(&reader, CLAIMS, number);
        let source = source.unwrap();
        assert_eq!(
            (&*memory.unwrap().path, &*source.path, source.title.as_deref()),
            (NEWEST, CHAPTER, Some("ch09 杯子"))
        );
        assert_eq!(source.guesses.iter().map(|guess| guess.item.line).collect::<Vec<_>>(), [4, 3]);
        assert_eq!(texts(&source.guesses)[0], "«写小说忘记喝水»，«脱水»进了医院");
    }
    assert_eq!(trail(&reader, NEWEST, 0).source, trail(&reader, CLAIMS, 0).source);
}

#[test]
fn the_reader_marks_a_guess_in_place_of_the_search() {
    let fixture = lab();
    let (reader, guessing) =
        (Reader::new(&fixture, "你好"), Reading { guess: Some(WORDS.into()), ..reading(CHAPTER, None) });
    let page = reader.page(&guessing, &at(reader.step(&guessing, None, false)));
    assert_eq!((page.matches, page.position), (2, Some(2)));
    assert_eq!(texts(&page.items[1..3]), ["你好", "高中时«写小说»，忘了«喝水»"]);
}

#[test]
fn dangling_ids_are_named() {
    let found = trail(&Reader::new(&lab(), ""), CLAIMS, 2);
    assert_eq!(
        (found.memory_id.as_deref(), found.memory, &*found.source_id, found.source),
        (Some("lost"), None, "ch00", None)
    );
}

#[test]
fn a_claim_from_live_chat_leads_to_the_closest_of_that_days_conversations() {
    let source = trail(&Reader::new(&lab(), ""), CLAIMS, 3).source.unwrap();
    assert_eq!(source.path, "data/conversations/2026-03-04_02.json");
    assert_eq!(texts(&source.guesses), ["01:00|«写小说忘记喝水»了"]);
}

#[test]
fn a_chapter_lists_what_was_drawn_from_it_once_each() {
    let fixture = lab();
    let reader = Reader::new(&fixture, "");
    let drawn = drawn_from(&reader.snapshot, &reader.top(CHAPTER).source_id.unwrap(), &Cancel::default()).unwrap();
    let places: Vec<_> =
        drawn.claims.iter().chain(&drawn.memories).map(|found| (&*found.path, found.item.line)).collect();
    assert_eq!(places, [(COMPILED, 1), (COMPILED, 2), (NEWEST, 1)]);
}

#[test]
fn trails_and_the_calendar_can_be_cancelled() {
    let fixture = lab();
    let (reader, cancel) = (Reader::new(&fixture, ""), Cancel::default());
    let claim = reader.top(CLAIMS).items.remove(0).item.id;
    cancel.cancel();
    assert_eq!(trace(&reader.snapshot, CLAIMS, &claim, &cancel), Err(Error::Cancelled));
    assert_eq!(drawn_from(&reader.snapshot, "ch09", &cancel), Err(Error::Cancelled));
    assert_eq!(calendar(&reader.snapshot, "memory/diary/2026-03-04.md", "2026-03-04", &cancel), Err(Error::Cancelled));
}

#[test]
fn chapters_follow_each_other_by_number_in_the_same_form() {
    let paths = ["raw/ch9_a.md", "raw/ch10_b.md", "raw/ch11_c.md", "norm/ch10_b.norm.md", "norm/ch12_d.norm.md"];
    let fixture = Fixture::new(&paths.map(|path| (path, "# 章")));
    let reader = Reader::new(&fixture, "");
    assert_eq!(reader.top(paths[1]).chapters, Some((Some(paths[0].into()), Some(paths[2].into()))));
    assert_eq!(reader.top(paths[3]).chapters, Some((None, Some(paths[4].into()))));
}

#[test]
fn a_link_finds_its_page_and_heading_and_nothing_outside() {
    let fixture = lab();
    fixture.write("../beside.md", "# x");
    let (snapshot, from) = (Reader::new(&fixture, "").snapshot, "memory/diary/2026-03-04.md");
    let lead = |link| follow(&snapshot, from, &link, &Cancel::default()).unwrap();
    let place = |link| lead(link).map(|target| (target.path, target.at.map(|at| at.line), target.missing_heading));
    assert_eq!(place(Link::Wiki("life:night-runs".into())), Some(("memory/wiki/life.md".into(), Some(3), None)));
    assert_eq!(
        place(Link::Page("../../docs/life.md#没有".into())),
        Some(("docs/life.md".into(), None, Some("没有".into())))
    );
    assert_eq!(place(Link::Page("#%E9%9D%A2%E8%AF%95".into())), Some((from.into(), Some(1), None)));
    assert_eq!([lead(Link::Wiki("nowhere".into())), lead(Link::Page("../../../beside.md".into()))], [None, None]);
}

#[test]
fn links_are_followed_as_a_site_writes_them_and_never_to_another_companion() {
    let pages = [
        "docs/guide/a.md",
        "docs/guide/b.md",
        "docs/c.md",
        "docs/guide/deep/index.md",
        "docs/guide/入 门.md",
        "data/x.md",
    ];
    let hers = ["data/mei/diary/2026-03-04.md", "data/mei/memory/wiki/food.md", "data/lan/memory/wiki/life.md"];
    let files: Vec<_> = pages.iter().chain(&hers).map(|&path| (path, "x")).collect();
    let fixture = Fixture::new(&files);
    let snapshot = Reader::new(&fixture, "").snapshot;
    let lead = |from, link| follow(&snapshot, from, &link, &Cancel::default()).unwrap().map(|target| target.path);
    for (target, page) in [
        ("./b", 1),
        ("b.html?x=1", 1),
        ("../c", 2),
        ("/c", 2),
        ("./deep/", 3),
        ("%E5%85%A5%20%E9%97%A8", 4),
        ("/data/x.md", 5),
    ] {
        assert_eq!(lead(pages[0], Link::Page(target.into())).as_deref(), Some(pages[page]), "{target}");
    }
    assert_eq!(lead(hers[0], Link::Wiki("food".into())).as_deref(), Some(hers[1]));
    assert_eq!([lead(hers[0], Link::Wiki("life".into())), lead(hers[0], Link::Page("life.md".into()))], [None, None]);
}

#[test]
fn only_the_workspaces_own_pictures_are_given() {
    let png = &b"\x89PNG\r\n\x1a\n\0\0"[..];
    let files =
        [("a.md", &b"x"[..]), ("img/a b.png", png), (".env", png), ("notes.png", b"KEY=1"), ("../beside.png", png)];
    let fixture = Fixture::new(&files);
    let snapshot = Reader::new(&fixture, "").snapshot;
    assert_eq!(picture(&snapshot, "a.md", "./img/a%20b.png").unwrap(), png);
    for target in [".env", "notes.png", "../beside.png", "https://example.com/img/a b.png", "//img/a b.png"] {
        assert!(picture(&snapshot, "a.md", target).is_err(), "{target}");
    }
}

#[test]
fn a_conversations_days_are_those_of_its_messages_in_local_time() {
    let fixture = lab();
    let snapshot = Reader::new(&fixture, "").snapshot;
    let found = calendar(&snapshot, "data/conversations/2026-03-04.json", "2026-03-04", &Cancel::default()).unwrap();
    assert_eq!((&found.days[..], found.chats), (&["2026-03-03", "2026-03-04", "2026-03-05"].map(String::from)[..], 2));
    let expected = [
        ("data/conversations/2026-03-03.json", Some(3)),
        ("data/conversations/2026-03-04.json", None),
        ("memory/diary/2026-03-04.md", None),
    ];
    assert_eq!(entries(&found), expected);
}

#[test]
fn a_day_reads_as_one_conversation_across_its_files() {
    let fixture = lab();
    let reader = Reader::new(&fixture, "(?:早|晚|你好)");
    let day = Reading { day: Some("2026-03-04".into()), ..reading("data/conversations/2026-03-03.json", None) };
    let second = reader.step(&day, reader.step(&day, None, true).as_ref(), true);
    let page = reader.page(&day, &at(second));
    assert_eq!(texts(&page.items), ["01:00|«早»", "11:00|«你好»"]);
    assert_eq!((page.matches, page.position, page.focus.unwrap().1), (2, Some(2), 1));
}

#[test]
fn the_calendar_stays_with_one_companion_however_far_apart_her_days_are() {
    let days = [
        "mei/diary/2025-11-30",
        "mei/diary/2026-03-04",
        "lan/diary/2026-03-04",
        "lan/diary/2026-03-05",
        "mei/diary/2026-06-01",
    ];
    let paths = days.map(|day| format!("data/{day}.md"));
    let fixture = Fixture::new(&paths.each_ref().map(|path| (&**path, "日记")));
    let found = calendar(&Reader::new(&fixture, "").snapshot, &paths[1], "2026-03-04", &Cancel::default()).unwrap();
    assert_eq!(found.days, ["2025-11-30", "2026-03-04", "2026-06-01"]);
    assert_eq!(entries(&found), [(&*paths[1], None)]);
}

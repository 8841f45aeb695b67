//! Frequent words, rising words, and the words that keep a search company.

use std::sync::Mutex;

use labsearch_core::index::Sizes;
use labsearch_core::report::{self, By, Topic, Topics};
use labsearch_core::search::SearchRequest;
use labsearch_core::{Cancel, Error};

use crate::counts::{agreed, count, run, text};
use crate::fixture::Fixture;

fn two_months() -> Fixture {
    let fixture = Fixture::new(&[("notes.py", "import numpy\n".repeat(99)), ("a.json", r#"{"颜色": "紫色"}"#.into())]);
    for day in 1..=28 {
        let usual = "今天我们在操场跑步，然后觉得很好。\n";
        fixture.write(&format!("2026-02-{day:02}.md"), usual);
        let new = if day % 2 == 0 { "担心考试。\n" } else { "" }.to_owned() + if day < 3 { "企鹅" } else { "" };
        fixture.write(&format!("2026-03-{day:02}.md"), usual.to_owned() + &new);
    }
    fixture
}

fn march() -> SearchRequest {
    SearchRequest { date_from: Some("2026-03-01".into()), date_to: Some("2026-03-28".into()), ..text("") }
}

fn topics(fixture: &Fixture, request: &SearchRequest) -> Topics {
    let cancel = Cancel::default();
    agreed(fixture, |index| {
        let snapshot = index.snapshot(&cancel).unwrap();
        let topics = report::topics(&snapshot, request, 0..100, &|_| (), &cancel).unwrap();
        topics.with_trends(&snapshot, request, &cancel).unwrap()
    })
}

fn words(topics: &[Topic]) -> Vec<(&str, u64)> {
    topics.iter().map(|topic| (&*topic.word, topic.mentions)).collect()
}

#[test]
fn function_words_code_and_settings_are_no_topics_and_nothing_rises_without_a_first_date() {
    let all = topics(&two_months(), &text(""));
    assert_eq!(words(&all.frequent), [("操场", 56), ("跑步", 56), ("担心", 14), ("考试", 14), ("企鹅", 2)]);
    assert_eq!((all.rising_total, all.before), (0, None));
}

#[test]
fn a_word_rises_against_the_stretch_before_unless_it_was_seen_only_twice() {
    let fixture = two_months();
    let month = topics(&fixture, &march());
    assert_eq!(words(&month.rising), [("担心", 14), ("考试", 14)]);
    assert_eq!(month.before.map(|before| format!("{} {}", before.from, before.to)).unwrap(), "2026-02-01 2026-02-28");
    let (before, now) = month.rising[0].trend.split_at(6);
    assert_eq!([before, now].map(|half| half.iter().sum::<u64>()), [0, 14]);
    assert_eq!(words(&topics(&fixture, &SearchRequest { date_to: None, ..march() }).rising), words(&month.rising));
    let first = SearchRequest { date_from: Some("2026-02-01".into()), ..march() };
    assert_eq!(topics(&fixture, &first).rising, []);
}

#[test]
fn mentions_are_what_a_count_without_copies_gives_in_any_form_and_inside_longer_words() {
    let fixture = Fixture::new(&[
        (
            "memory_bench/data/source/norm/ch01_a.norm.md",
            "@scene: room\n[PROBE][S] 焦虑，焦虑，焦慮。\n[U] 焦虑症。Python",
        ),
        ("memory_bench/data/source/raw/ch01_a.md", "焦虑，焦虑，焦慮。\n焦虑症。python\n彗星"),
        ("a.md", "彗星，and the Python"),
    ]);
    let frequent = topics(&fixture, &text("")).frequent;
    assert_eq!(words(&frequent), [("焦虑", 4), ("Python", 2), ("彗星", 2), ("焦虑症", 1)]);
    for topic in frequent {
        assert_eq!(count(&fixture, &text(&topic.word), By::File, true).mentions, topic.mentions);
        assert_eq!(count(&fixture, &topic.request, By::File, topic.request.skip_copies).mentions, topic.mentions);
    }
}

#[test]
fn the_names_and_aliases_of_entities_are_kept_whole() {
    let fixture = Fixture::new(&[("data/diary/a.md", "读我是猫。\n读我是猫，和小雨点一起。\n猫")]);
    let diary = SearchRequest { folder: Some("data/diary".into()), ..text("") };
    assert!(!words(&topics(&fixture, &diary).frequent).contains(&("我是猫", 2)));
    let entity = r#"{"entity_id": "work:a", "entity_type": "Work", "props": {"display": "我是猫"}, "aliases": ["小雨点", "她"]}"#;
    fixture.write("memory_bench/data/claims/compiled/entities.jsonl", entity);
    assert_eq!(words(&topics(&fixture, &diary).frequent), [("我是猫", 2), ("小雨点", 1)]);
}

#[test]
fn a_search_is_kept_company_by_the_words_that_the_other_text_lacks() {
    let fixture = Fixture::new(&[("a.md", "学校，考试，焦虑。\n".repeat(9) + &"学校，操场。\n".repeat(30) + "考试")]);
    let company = topics(&fixture, &text("焦虑")).frequent;
    assert_eq!(words(&company), [("考试", 9)]);
    assert_eq!(run(&fixture.every_way()[0], &company[0].request).total(), 9);
}

#[test]
fn finding_topics_tells_its_progress_and_can_be_cancelled() {
    let (fixture, cancel) = (Fixture::new(&[("a.md", "操场\n".repeat(20_000))]), Cancel::default());
    let (snapshot, told) = (fixture.open(false, 1 << 30, Sizes::default()).snapshot(&cancel).unwrap(), Mutex::new(0));
    report::topics(&snapshot, &text(""), 0..1, &|_| *told.lock().unwrap() += 1, &cancel).unwrap();
    assert!(told.into_inner().unwrap() > 1);
    assert_eq!(report::topics(&snapshot, &text(""), 0..1, &|_| cancel.cancel(), &cancel), Err(Error::Cancelled));
}

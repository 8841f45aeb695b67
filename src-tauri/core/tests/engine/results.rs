//! The rows of the result list.

use std::ops::Range;

use labsearch_core::Cancel;
use labsearch_core::query::{Mode, Terms};
use labsearch_core::reading::{Body, ResultGroup, line_text, result_groups};
use labsearch_core::records::Speaker;
use labsearch_core::search::{SearchRequest, Sort};

use crate::fixture::{Fixture, asking, regex, terms};
use crate::reader::{Reader, described, texts};

/// They must be the same however the files are held.
fn groups(fixture: &Fixture, request: &SearchRequest, range: Range<u64>, context: usize) -> Vec<ResultGroup> {
    let mut answers = fixture.every_way().into_iter().map(|index| {
        let search = Reader::of(&index, Some(request)).search.unwrap();
        result_groups(&search, Sort::Path, range.clone(), context, &Cancel::default()).unwrap()
    });
    let first = answers.next().unwrap();
    answers.for_each(|other| assert_eq!(other, first));
    first
}

const CONVERSATION: &str = r#"[
  {
    "role": "user",
    "content": "怎么了？",
    "timestamp": "2026-03-03T16:40:00Z"
  },
  {
    "role": "assistant",
    "content": "好\"焦虑\"\n睡不着",
    "timestamp": "2026-03-03T16:41:00Z"
  },
  {
    "role": "user",
    "content": "去跑步吧"
  },
  {
    "role": "assistant",
    "content": "好"
  }
]"#;

#[test]
fn overlapping_context_is_merged() {
    let text: String =
        (1..=30).map(|n| if [3, 5, 20].contains(&n) { "😀𠮷焦虑\n".into() } else { format!("第 {n} 行\n") }).collect();
    let found = groups(&Fixture::new(&[("a.md", text)]), &regex("焦虑"), 0..100, 2);
    let lines: Vec<_> = found[0].items.iter().map(|item| item.at.line).collect();
    assert_eq!(lines, [1, 2, 3, 4, 5, 6, 7, 18, 19, 20, 21, 22]);
    assert_eq!(texts(&found[0].items[1..3]), ["第 2 行", "😀𠮷«焦虑»"]);
}

#[test]
fn a_page_knows_its_place_among_each_files_matches() {
    let fixture = Fixture::new(&[("a.md", "x\n".repeat(3)), ("b.md", "x\n".repeat(5))]);
    let places: Vec<_> =
        groups(&fixture, &regex("x"), 2..5, 0).iter().map(|group| (group.count, group.start, group.reached)).collect();
    assert_eq!(places, [(3, 0, 3), (5, 3, 2)]);
}

#[test]
fn each_condition_is_marked_as_its_own_term() {
    let request = asking(Terms { all_of: vec!["研究生".into()], ..terms("父母", Mode::Auto) });
    let found = groups(&Fixture::new(&[("a.md", "父母不想让我读研究生")]), &request, 0..100, 0);
    let Body::Source { text, .. } = &found[0].items[0].body else { panic!("a line of a note is source") };
    assert_eq!(text.iter().map(|part| part.term).collect::<Vec<_>>(), [Some(0), None, Some(1)]);
}

#[test]
fn a_message_has_its_local_time_and_its_neighbours_as_context() {
    let found = groups(&Fixture::new(&[("a.json", CONVERSATION)]), &regex("焦虑"), 0..100, 1);
    assert_eq!(
        texts(&found[0].items),
        ["2026-03-04T00:40|怎么了？", "2026-03-04T00:41|好\"«焦虑»\"\n睡不着", "去跑步吧"]
    );
    assert_eq!(found[0].items[1].hit.map(|hit| hit.line), Some(9));
}

#[test]
fn of_a_conversation_on_one_line_only_the_wanted_speaker_is_listed() {
    let text = r#"[{"role":"user","content":"你焦虑吗"},{"role":"ai","content":"有点焦虑"}]"#;
    let request = SearchRequest { speaker: Some(Speaker::Character), ..regex("焦虑") };
    assert_eq!(texts(&groups(&Fixture::new(&[("a.json", text)]), &request, 0..100, 0)[0].items), ["有点«焦虑»"]);
}

#[test]
fn a_match_outside_a_records_words_is_still_shown() {
    let fixture = Fixture::new(&[("a.jsonl", r#"{"role_type":"human","content":"你好","meta":{"mood":"平静"}}"#)]);
    let first = |query| described(&groups(&fixture, &regex(query), 0..100, 0)[0].items[0]);
    assert_eq!(first("平静"), "你好|mood=«平静»");
    assert!(first(r"\}\}").ends_with("\"平静\"«}}»"));
}

#[test]
fn a_chapter_and_its_events_have_the_chapters_title() {
    let fixture = Fixture::new(&[
        ("memory_bench/data/events/by_chapter/ch04.jsonl", r#"{"role_type":"assistant","content":"好焦虑"}"#),
        ("memory_bench/data/source/norm/ch04_x.norm.md", "# ch04 心事\n\n@character: qinghe\n[PROBE][S] 好焦虑\n"),
    ]);
    let found = groups(&fixture, &regex("焦虑"), 0..100, 0);
    assert!(found.iter().all(|group| group.title.as_deref() == Some("ch04 心事")));
    assert_eq!(texts(&found[1].items), ["qinghe|PROBE|好«焦虑»"]);
}

#[test]
fn a_very_long_line_is_cut_around_its_match_and_copied_whole() {
    let line = format!("{0}焦虑{0}", "字".repeat(500_000));
    let fixture = Fixture::new(&[("a.md", &line)]);
    let row = described(&groups(&fixture, &regex("焦虑"), 0..100, 0)[0].items[0]);
    assert!(row.starts_with('…') && row.ends_with('…') && row.contains("«焦虑»") && row.chars().count() < 300);
    assert_eq!(line_text(&Reader::new(&fixture, "").snapshot, "a.md", 1), Ok(line));
}

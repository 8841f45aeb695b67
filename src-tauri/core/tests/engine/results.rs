//! The rows of the result list.

use std::ops::Range;

use labsearch_core::Cancel;
use labsearch_core::index::Index;
use labsearch_core::passage::Unit;
use labsearch_core::query::{Mode, Terms};
use labsearch_core::reading::{
    Body, KnownMatch, ResultGroup, ResultMatch, first_groups, result_groups, result_positions, voices,
};
use labsearch_core::search::{Reach, Search, SearchRequest, Sort, on_fresh};

use crate::fixture::{Fixture, asking, passages, terms};

fn search(index: &Index, request: &SearchRequest) -> Search {
    let cancel = Cancel::default();
    on_fresh(index, &cancel, |snapshot| Search::run(snapshot, request, Reach::Scope, &cancel)).unwrap()
}

/// They must be the same however the files are held.
fn groups(
    fixture: &Fixture,
    request: &SearchRequest,
    sort: Sort,
    range: Range<u64>,
    context: usize,
) -> Vec<ResultGroup> {
    let mut answers = fixture.every_way().into_iter().map(|index| {
        result_groups(&search(&index, request), sort, range.clone(), context, &Cancel::default()).unwrap()
    });
    let first = answers.next().unwrap();
    answers.for_each(|other| assert_eq!(other, first));
    first
}

fn matches(groups: Vec<ResultGroup>) -> Vec<ResultMatch> {
    groups.into_iter().flat_map(|group| group.matches).collect()
}

/// The line of each row, with `*` after a match and `|` where some were left out.
fn rows(groups: Vec<ResultGroup>) -> String {
    let mut rows = Vec::new();
    for found in matches(groups) {
        rows.extend(found.apart.then(|| "|".to_owned()));
        rows.extend(found.items.iter().map(|item| format!("{}{}", item.line, if item.is_match { "*" } else { "" })));
    }
    rows.join(" ")
}

fn lines(count: usize, matching: &[usize]) -> String {
    (1..=count).map(|n| if matching.contains(&n) { format!("{n} 焦虑\n") } else { format!("第 {n} 行\n") }).collect()
}

/// One message a line, each with its hour of 4 March.
fn chat(messages: &[(&str, &str, u8)]) -> String {
    let line = |(role, text, hour): &(&str, &str, u8)| {
        format!("{{\"role\":\"{role}\",\"content\":\"{text}\",\"timestamp\":\"2026-03-04T{hour:02}:00:00\"}}\n")
    };
    messages.iter().map(line).collect()
}

#[test]
fn overlapping_context_is_merged() {
    let found = groups(&Fixture::new(&[("a.md", lines(30, &[3, 5, 20]))]), &passages("焦虑"), Sort::Path, 0..100, 2);
    assert_eq!(rows(found), "1 2 3* 4 5* 6 7 | 18 19 20* 21 22");
}

#[test]
fn pages_join_into_the_whole_list_wherever_they_meet() {
    let talk: Vec<_> = (0..12).map(|hour| ("user", if hour % 3 == 1 { "还好" } else { "焦虑" }, hour)).collect();
    let fixture = Fixture::new(&[("a.md", lines(20, &[1, 2, 5, 9, 20])), ("b.jsonl", chat(&talk))]);
    let search = search(&fixture.every_way().remove(0), &passages("焦虑"));
    for sort in [Sort::Readable, Sort::Newest, Sort::Story, Sort::MostMatches] {
        let page = |range| matches(result_groups(&search, sort, range, 2, &Cancel::default()).unwrap());
        assert_eq!(page(0..100).len(), 13);
        for cut in 0..=13 {
            assert_eq!([page(0..cut), page(cut..100)].concat(), page(0..100), "{sort:?} at {cut}");
        }
    }
}

#[test]
fn the_first_reply_has_only_the_matches_that_fill_the_pane() {
    let fixture = Fixture::new(&[("a.md", lines(40, &[5, 10, 15, 20, 25]))]);
    let search = search(&fixture.every_way().remove(0), &passages("焦虑"));
    let first = |context| rows(first_groups(&search, Sort::Path, 4, context, &Cancel::default()).unwrap());
    assert_eq!([first(0), first(1)], ["5* 10* 15* 20*", "4 5* 6 | 9 10* 11"]);
}

#[test]
fn a_group_knows_where_its_files_matches_end() {
    let fixture = Fixture::new(&[("a.md", "x\n".repeat(3)), ("b.md", "x\n".repeat(5))]);
    let found = groups(&fixture, &passages("x"), Sort::Path, 2..5, 0);
    let places: Vec<_> = found.iter().map(|group| (group.count, group.matches[0].position, group.end)).collect();
    assert_eq!(places, [(3, 2, Some(3)), (5, 3, Some(8))]);
}

#[test]
fn by_time_a_file_comes_up_as_often_as_it_has_the_next_match() {
    let fixture = Fixture::new(&[
        ("a.jsonl", chat(&[("user", "焦虑", 1), ("ai", "嗯", 2), ("user", "焦虑", 3), ("user", "焦虑", 9)])),
        ("b.jsonl", chat(&[("user", "也焦虑", 5)])),
    ]);
    let found = groups(&fixture, &passages("焦虑"), Sort::Newest, 0..100, 1);
    let files: Vec<_> = found.iter().map(|group| (&*group.path, group.matches.len(), group.end)).collect();
    assert_eq!(files, [("a.jsonl", 1, None), ("b.jsonl", 1, None), ("a.jsonl", 2, None)]);
    assert_eq!(rows(found[2..].to_vec()), "2 3* 4 | 1*");
}

#[test]
fn a_story_has_each_fact_once_with_the_number_of_its_copies() {
    let memory = |id| format!("{{\"id\":\"{id}\",\"payload\":{{\"data\":\"她容易焦虑\",\"conv_id\":\"ch01\"}}}}\n");
    let exports = [1, 2, 3].map(|day| format!("memory_bench/logs/replay_mem0/export_2026030{day}_120000.jsonl"));
    let fixture = Fixture::new(&exports.each_ref().map(|path| (&**path, memory("m1") + &memory("m2"))));
    let once = SearchRequest { skip_copies: true, ..passages("焦虑") };
    let found = matches(groups(&fixture, &once, Sort::Story, 0..100, 1));
    assert_eq!(found.iter().map(|found| (found.copies, found.items.len())).collect::<Vec<_>>(), [(2, 1), (2, 1)]);
}

#[test]
fn a_match_is_found_again_after_edits_elsewhere() {
    let before = groups(&Fixture::new(&[("b.md", "一焦虑\n二焦虑\n")]), &passages("焦虑"), Sort::Path, 0..100, 0);
    let known: Vec<_> =
        matches(before).into_iter().map(|found| KnownMatch { path: "b.md".into(), id: found.id }).collect();
    let after = Fixture::new(&[("a.md", "焦虑\n焦虑\n"), ("b.md", "新的一段\n\n零焦虑\n二焦虑\n")]);
    for index in after.every_way() {
        let positions = result_positions(&search(&index, &passages("焦虑")), Sort::Path, &known, &Cancel::default());
        assert_eq!(positions, Ok(vec![None, Some(3)]));
    }
}

#[test]
fn each_condition_is_marked_as_its_own_term() {
    let request = asking(Terms { all_of: vec!["研究生".into()], ..terms("父母", Mode::Auto) });
    let found = groups(&Fixture::new(&[("a.txt", "父母不想让我读研究生")]), &request, Sort::Path, 0..100, 0);
    let Body::Source { text, .. } = &found[0].matches[0].items[0].body else { panic!("a plain line is source") };
    assert_eq!(text.iter().map(|part| part.term).collect::<Vec<_>>(), [Some(0), None, Some(1)]);
}

#[test]
fn a_message_that_the_speaker_filter_leaves_out_is_only_a_neighbour() {
    let fixture = Fixture::new(&[("a.jsonl", chat(&[("user", "你焦虑吗", 1), ("ai", "有点焦虑", 2)]))]);
    let request = SearchRequest { speaker: Some("character".into()), ..passages("焦虑") };
    assert_eq!(rows(groups(&fixture, &request, Sort::Path, 0..100, 1)), "1 2*");
}

#[test]
fn raw_text_has_lines_as_context_but_no_blank_ones() {
    let request = SearchRequest { unit: Unit::Line, ..passages("content") };
    let fixture = Fixture::new(&[("a.json", "[{\n\"role\": \"user\",\n\n\"content\": \"好\"\n}]")]);
    assert_eq!(rows(groups(&fixture, &request, Sort::Path, 0..100, 2)), "2 4* 5");
}

#[test]
fn a_chapter_and_its_events_have_the_chapters_title() {
    let fixture = Fixture::new(&[
        ("memory_bench/data/events/by_chapter/ch04.jsonl", r#"{"role_type":"assistant","content":"好焦虑"}"#),
        ("memory_bench/data/source/norm/ch04_x.norm.md", "# ch04 心事\n\n@character: qinghe\n[PROBE][S] 好焦虑\n"),
    ]);
    let found = groups(&fixture, &passages("焦虑"), Sort::Path, 0..100, 0);
    assert_eq!(found.iter().map(|group| group.title.as_deref()).collect::<Vec<_>>(), [Some("ch04 心事"); 2]);
}

#[test]
fn companions_have_their_own_names_and_speakers_come_by_how_much_they_say() {
    let entity =
        r#"{"record_type":"entity","entity_id":"agent:qinghe","entity_type":"Agent","props":{"display":"清和"}}"#;
    let fixture = Fixture::new(&[
        ("data/qinghe/diary/2026-03-04.md", "一\n二\n"),
        ("data/yuki/diary/2026-03-04.md", "三\n"),
        ("memory_bench/data/claims/compiled/entities.jsonl", entity),
        ("events.jsonl", r#"{"role_type":"assistant","role_name":"清和","character_id":"qinghe","content":"早"}"#),
        ("群聊.csv", "发送者,内容\n小林,早\n阿青,早\n阿青,吃了吗\n"),
    ]);
    let (index, cancel) = (fixture.every_way().remove(0), Cancel::default());
    let found = on_fresh(&index, &cancel, |snapshot| voices(snapshot, &cancel)).unwrap();
    let companions: Vec<_> = found.companions.iter().map(|companion| (&*companion.value, &*companion.name)).collect();
    assert_eq!(companions, [("qinghe", "清和"), ("yuki", "yuki")]);
    assert_eq!(found.speakers, ["阿青", "小林"]);
}

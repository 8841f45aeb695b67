//! Counts, copies, the timeline and the analysis.

use labsearch_core::index::Index;
use labsearch_core::query::{Mode, Terms};
use labsearch_core::records::Speaker;
use labsearch_core::report::{self, Analysis, Breakdown, By, Counts, Measure, Question, Timeline, Unit};
use labsearch_core::search::{self, Reach, Search, SearchRequest};
use labsearch_core::workspace::Scope;
use labsearch_core::{Cancel, Error};

use crate::fixture::{Fixture, TINY, asking, regex, terms};

const CHAT: &str = r#"[
  {"role": "user", "content": "好焦虑", "timestamp": "2026-03-01T17:00:00Z"},
  {"role": "assistant", "content": "别焦虑，别焦慮", "timestamp": "2026-03-02T02:00:00Z"}
]"#;

fn dated() -> Fixture {
    Fixture::new(&[
        ("data/diary/2025-12-29.md", "焦虑焦虑\n开心"),
        ("data/diary/2026-03-01.md", "焦虑"),
        ("data/diary/loose.md", "焦虑"),
        ("data/conversations/2026-03-01.json", CHAT),
    ])
}

fn chapters() -> Fixture {
    Fixture::new(&[
        ("memory_bench/data/source/raw/ch10_sky.md", "# ch10 天空\n宇宙\n宇宙和宇宙\n（彗星划过）"),
        ("memory_bench/data/source/norm/ch10_sky.norm.md", "# ch10 天空\n[S] 宇宙\n[U] 宇宙和宇宙"),
        ("memory_bench/data/source/raw/ch9_new.md", "宇宙"),
        ("memory_bench/data/source/raw/notes.md", "宇宙"),
    ])
}

fn text(query: &str) -> SearchRequest {
    asking(terms(query, Mode::Auto))
}

fn run(index: &Index, request: &SearchRequest) -> Search {
    search::fresh(index, request, Reach::Scope, &Cancel::default()).unwrap()
}

/// The answer, which must be the same however the text is held and shared among threads.
fn agreed<T: PartialEq + std::fmt::Debug>(fixture: &Fixture, answer: impl Fn(&Index) -> T) -> T {
    let mut answers: Vec<T> = fixture.every_way().iter().map(answer).collect();
    answers.dedup();
    assert_eq!(answers.len(), 1, "{answers:?}");
    answers.remove(0)
}

fn count(fixture: &Fixture, request: &SearchRequest, by: By, skip_copies: bool) -> Counts {
    agreed(fixture, |index| report::count(&run(index, request), by, skip_copies, &Cancel::default()).unwrap())
}

fn buckets(counts: &Counts) -> Vec<(&str, u64, u64)> {
    counts
        .buckets
        .iter()
        .map(|bucket| (bucket.key.rsplit('/').next().unwrap(), bucket.lines, bucket.mentions))
        .collect()
}

fn timeline(fixture: &Fixture, request: &SearchRequest, unit: Option<Unit>) -> Timeline {
    agreed(fixture, |index| report::timeline(&run(index, request), unit, &Cancel::default()).unwrap())
}

fn analyse(fixture: &Fixture, question: &Question) -> Analysis {
    let cancel = Cancel::default();
    agreed(fixture, |index| question.answer(&index.snapshot(&cancel).unwrap(), &cancel).unwrap())
}

#[test]
fn lines_and_mentions_fall_into_local_days_iso_weeks_months_and_speakers() {
    let by = |by| count(&dated(), &text("焦虑"), by, false);
    assert_eq!((by(By::Day).lines, by(By::Day).mentions), (5, 7));
    assert_eq!(buckets(&by(By::Day)), [("", 1, 1), ("2025-12-29", 1, 2), ("2026-03-01", 1, 1), ("2026-03-02", 2, 3)]);
    assert_eq!(buckets(&by(By::Week)), [("", 1, 1), ("2026-W01", 1, 2), ("2026-W09", 1, 1), ("2026-W10", 2, 3)]);
    assert_eq!(buckets(&by(By::Month)), [("", 1, 1), ("2025-12", 1, 2), ("2026-03", 3, 4)]);
    assert_eq!(buckets(&by(By::Speaker)), [("", 3, 4), ("character", 1, 2), ("user", 1, 1)]);
}

#[test]
fn mentions_do_not_overlap_and_only_the_query_and_its_alternatives_are_mentions() {
    let fixture = Fixture::new(&[("a.md", "哈哈哈哈哈 嘿 呀")]);
    let mentions = |terms| count(&fixture, &asking(terms), By::File, false).mentions;
    let laughing = terms("哈哈", Mode::Auto);
    assert_eq!(mentions(laughing.clone()), 2);
    assert_eq!(mentions(Terms { any_of: vec!["嘿".into()], all_of: vec!["呀".into()], ..laughing }), 3);
    assert_eq!(mentions(terms("嘿*", Mode::Regex)), 1);
}

#[test]
fn a_chapter_counts_once_in_the_copy_that_has_speakers() {
    let (fixture, request) = (chapters(), text("宇宙"));
    assert_eq!(count(&fixture, &request, By::File, false).lines, 6);
    let once = count(&fixture, &request, By::File, true);
    assert_eq!(buckets(&once), [("ch10_sky.norm.md", 2, 3), ("ch9_new.md", 1, 1), ("notes.md", 1, 1)]);
    assert_eq!(once.copies_skipped, 2);
    assert_eq!(
        buckets(&count(&fixture, &request, By::Speaker, true)),
        [("", 2, 2), ("character", 1, 1), ("user", 1, 2)]
    );
}

#[test]
fn a_raw_chapter_counts_where_its_normalised_copy_lacks_the_word_or_is_not_searched() {
    assert_eq!(buckets(&count(&chapters(), &text("彗星"), By::File, true)), [("ch10_sky.md", 1, 1)]);
    let raw_only = SearchRequest { file_pattern: "raw/ch10*".into(), ..text("宇宙") };
    assert_eq!(count(&chapters(), &raw_only, By::File, true).lines, 2);
}

#[test]
fn a_memory_counts_once_on_the_day_of_its_first_export() {
    let export = |ids: &[&str], when: &str| {
        let memory = |id| format!(r#"{{"id": "{id}", "payload": {{"data": "宇宙"}}, "exported_at": "{when}"}}"#);
        ids.iter().map(memory).collect::<Vec<_>>().join("\n")
    };
    let fixture = Fixture::new(&[
        ("memory_bench/logs/replay_mem0/export_20260101_000000.jsonl", export(&["kept", "forgotten"], "1")),
        ("memory_bench/logs/replay_mem0/export_20260201_000000.jsonl", export(&["new", "kept"], "2")),
        (
            "memory_bench/logs/replay_mem0/export_20260301_000000.jsonl",
            export(&["kept", "new"], "3") + "\n{\"id\": \"宇宙",
        ),
        ("memory_bench/logs/replay_mem0/probe_20260401_000000.jsonl", export(&["kept"], "4")),
    ]);
    let once = count(&fixture, &text("宇宙"), By::Month, true);
    assert_eq!(buckets(&once), [("2026-01", 2, 2), ("2026-02", 1, 1), ("2026-03", 1, 1), ("2026-04", 1, 1)]);
    assert_eq!(once.copies_skipped, 3);
}

#[test]
fn a_compiled_record_counts_only_if_no_chapter_holds_it() {
    let event =
        |turn: u32, words: &str| format!("{{\"conv_id\":\"ch01\",\"turn_id\":{turn},\"content\":\"{words}\"}}\n");
    let claim = |id: &str, evidence: u32| format!("{{\"claim_id\":\"{id}\",\"evidence\":{evidence}}}\n");
    let entity = "{\"entity_id\":\"topic:宇宙\"}\n";
    let compiled =
        event(1, "宇宙").replace(':', ": ") + &event(2, "宇宙") + &event(3, "宇宙") + &event(1, "另一个宇宙");
    let fixture = Fixture::new(&[
        ("memory_bench/data/events/by_chapter/ch01.jsonl", event(1, "宇宙") + &event(2, "宇宙")),
        ("memory_bench/data/events/compiled/all.jsonl", compiled),
        ("memory_bench/data/claims/by_conv/ch02.jsonl", claim("宇宙", 1) + entity),
        ("memory_bench/data/claims/by_conv/ch03.jsonl", entity.into()),
        ("memory_bench/data/claims/compiled/claims.jsonl", claim("宇宙", 2) + &claim("宇宙飞船", 1)),
        ("memory_bench/data/claims/compiled/entities.jsonl", entity.into()),
    ]);
    let once = count(&fixture, &text("宇宙"), By::File, true);
    assert_eq!(
        buckets(&once),
        [("ch02.jsonl", 2, 2), ("claims.jsonl", 1, 1), ("ch01.jsonl", 2, 2), ("all.jsonl", 2, 2)]
    );
    assert_eq!(once.copies_skipped, 5);
}

#[test]
fn the_timeline_fits_its_unit_keeps_empty_periods_and_ignores_the_date_filter() {
    let filtered = SearchRequest { date_from: Some("2026-03-02".into()), ..text("焦虑") };
    let fitted = timeline(&dated(), &filtered, None);
    assert_eq!((fitted.unit, fitted.bars.len(), fitted.dated.lines, fitted.undated.lines), (Unit::Week, 10, 4, 1));
    let months = timeline(&dated(), &filtered, Some(Unit::Month)).bars;
    assert_eq!(months.iter().map(|bar| bar.amount.mentions).collect::<Vec<_>>(), [2, 0, 0, 4]);
    assert_eq!(months[2].period.to.to_string(), "2026-02-28");
    assert_eq!(timeline(&dated(), &text("别"), None).unit, Unit::Day);
}

#[test]
fn dates_far_apart_give_coarser_bars_and_lose_no_match() {
    let decades = Fixture::new(&[("1990-01-01.md", "焦虑"), ("2026-03-04.md", "焦虑")]);
    let coarser = timeline(&decades, &text("焦虑"), Some(Unit::Day));
    assert_eq!((coarser.unit, coarser.finest), (Unit::Week, Unit::Week));
    let ends =
        CHAT.replace("2026-03-01T17:00:00Z", "0001-01-01T00:00").replace("2026-03-02T02:00:00Z", "9999-12-31T00:00");
    let bars = timeline(&Fixture::new(&[("chat.json", ends)]), &text("焦虑"), Some(Unit::Day)).bars;
    assert_eq!(bars.iter().map(|bar| bar.amount.lines).collect::<Vec<_>>(), [1, 1]);
}

#[test]
fn writing_more_does_not_raise_the_rate() {
    let day = format!("  焦虑 {}\r\n", "字".repeat(98));
    let fixture = Fixture::new(&[
        ("2026-03-01.md", day.clone()),
        ("2026-03-03.md", day.repeat(5)),
        ("2026-03-04.md", "a😀".repeat(200)),
    ]);
    let analysis =
        analyse(&fixture, &Question { request: text("焦虑"), measure: Measure::Rate, ..Question::default() });
    let rows: Vec<_> =
        analysis.rows.iter().map(|row| (row.figures[0].lines, row.characters, row.figures[0].rate)).collect();
    assert_eq!(rows, [(1, Some(100), Some(100.0)), (0, Some(0), None), (5, Some(500), Some(100.0))]);
    assert_eq!(analysis.terms[0].figures.rate, Some(60.0));
}

#[test]
fn chapters_are_in_order_with_their_titles_and_their_copies_add_no_characters() {
    let question =
        Question { request: text("宇宙"), by: Breakdown::Chapter, measure: Measure::Rate, ..Question::default() };
    let analysis = analyse(&chapters(), &question);
    let rows: Vec<_> =
        analysis.rows.iter().map(|row| (row.title.as_deref(), row.figures[0].lines, row.characters)).collect();
    assert_eq!(rows, [(None, 1, Some(2)), (Some("ch10 天空"), 2, Some(20))]);
    assert_eq!((analysis.terms[0].groups, analysis.terms[0].copies), (2, 2));
    assert_eq!(analysis.rest.unwrap().figures[0].lines, 1);
    assert_eq!(analyse(&chapters(), &Question { include_copies: true, ..question }).rows[1].figures[0].lines, 4);
}

#[test]
fn every_bar_leads_to_a_search_with_as_many_lines() {
    let fixture = chapters();
    let odd_names = ["a.md", "x/a.md", "y/x/a.md", "b.a.md", "[草稿] 一, {二}.md", "!README", "README"];
    let diaries = ["data/diary/2026-03-02.md", "data/diary/2026-03-04.md", "memory_bench/data/diary/2026-04-01.md"];
    odd_names.iter().chain(&diaries).for_each(|name| fixture.write(name, "宇宙\n彗星\n彗星"));
    let (cancel, index) = (Cancel::default(), fixture.every_way().remove(1));
    let snapshot = index.snapshot(&cancel).unwrap();
    let requests = [
        text("宇宙"),
        SearchRequest { scope: Scope::MemoryBench, ..text("宇宙") },
        SearchRequest { date_from: Some("2026-03-03".into()), ..text("宇宙") },
        SearchRequest { speaker: Some(Speaker::User), ..text("宇宙") },
    ];
    let breakdowns = [
        Breakdown::Time,
        Breakdown::Calendar,
        Breakdown::Chapter,
        Breakdown::File,
        Breakdown::Scope,
        Breakdown::Speaker,
    ];
    let mut bars = 0;
    for (request, by) in requests.iter().flat_map(|request| breakdowns.map(|by| (request.clone(), by))) {
        // A search lists copies too, and only a scope's search cannot be held to the copy that counted.
        let (compared, include_copies) = (vec!["彗星".into()], by == Breakdown::Scope);
        let question =
            Question { request, compared, by, unit: Some(Unit::Month), include_copies, ..Question::default() };
        for row in question.answer(&snapshot, &cancel).unwrap().rows {
            for (term, figures) in row.figures.iter().enumerate().filter(|(_, figures)| figures.lines > 0) {
                let narrowed = question.matches(&snapshot, term, row.group.as_ref().unwrap(), &cancel).unwrap();
                assert_eq!(run(&index, &narrowed).total(), figures.lines, "{row:?} {narrowed:?}");
                bars += 1;
            }
        }
    }
    assert!(bars > 60, "{bars}");
}

#[test]
fn a_seventh_term_is_refused() {
    let (cancel, fixture) = (Cancel::default(), dated());
    let snapshot = fixture.every_way()[0].snapshot(&cancel).unwrap();
    let with =
        |others| Question { request: text("焦虑"), compared: vec!["开心".into(); others], ..Question::default() };
    assert_eq!(with(5).answer(&snapshot, &cancel).unwrap().terms.len(), 6);
    assert!(matches!(with(6).answer(&snapshot, &cancel), Err(Error::InvalidArgument { .. })));
}

#[test]
fn each_mention_on_a_line_of_several_messages_goes_to_its_own() {
    let fixture = Fixture::new(&[("a.json", CHAT.replace('\n', ""))]);
    assert_eq!(buckets(&count(&fixture, &text("焦虑"), By::Speaker, false)), [("character", 0, 2), ("user", 1, 1)]);
    let hers = SearchRequest { speaker: Some(Speaker::Character), ..text("焦虑") };
    assert_eq!(buckets(&count(&fixture, &hers, By::Speaker, false)), [("character", 1, 2)]);
}

#[test]
fn a_count_says_what_its_date_filter_hid() {
    let request = SearchRequest { date_from: Some("2020-01-01".into()), ..text("焦虑") };
    assert!(count(&dated(), &request, By::Day, false).hint.unwrap().contains("1 条匹配没有日期"));
}

#[test]
fn the_backtracking_limit_gives_no_partial_count_and_stops_no_other_tab() {
    let fixture = Fixture::new(&[("data/diary/a.md", "甲b"), ("hard.log", &format!("甲b {}b", "a".repeat(60)))]);
    let (index, cancel) = (fixture.open(false, 0, TINY), Cancel::default());
    let first_is_easy = regex(r"甲|(a|aa)+\1(?!a)(?=c)");
    assert_eq!(report::count(&run(&index, &first_is_easy), By::Day, false, &cancel), Err(Error::BacktrackLimit));

    let in_diary = SearchRequest { scope: Scope::Diary, ..regex(r"甲b$|(a|aa)+\1(?!a)(?=c)") };
    let summary = search::fresh(&index, &in_diary, Reach::AllTabs, &cancel).unwrap().summary(&[]);
    assert_eq!((summary.total, summary.scopes.len()), (1, 0));
}

//! Counts, copies, the timeline and the analysis.

use labsearch_core::index::Index;
use labsearch_core::passage::{Field, Unit};
use labsearch_core::query::{Mode, Terms};
use labsearch_core::report::{self, Analysis, Breakdown, By, Counts, Interval, Measure, Question, Timeline};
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

pub fn text(query: &str) -> SearchRequest {
    SearchRequest { terms: terms(query, Mode::Auto), ..SearchRequest::default() }
}

pub fn run(index: &Index, request: &SearchRequest) -> Search {
    search::fresh(index, request, Reach::Scope, &Cancel::default()).unwrap()
}

/// The answer, which must be the same however the text is held and shared among threads.
pub fn agreed<T: PartialEq + std::fmt::Debug>(fixture: &Fixture, answer: impl Fn(&Index) -> T) -> T {
    let mut answers: Vec<T> = fixture.every_way().iter().map(answer).collect();
    answers.dedup();
    assert_eq!(answers.len(), 1, "{answers:?}");
    answers.remove(0)
}

pub fn count(fixture: &Fixture, request: &SearchRequest, by: By, skip_copies: bool) -> Counts {
    let request = SearchRequest { skip_copies, ..request.clone() };
    agreed(fixture, |index| report::count(&run(index, &request), by, &Cancel::default()).unwrap())
}

fn buckets(counts: &Counts) -> Vec<(&str, u64, u64)> {
    counts
        .buckets
        .iter()
        .map(|bucket| (bucket.key.rsplit('/').next().unwrap(), bucket.lines, bucket.mentions))
        .collect()
}

fn timeline(fixture: &Fixture, request: &SearchRequest, interval: Option<Interval>) -> Timeline {
    agreed(fixture, |index| report::timeline(&run(index, request), interval, &Cancel::default()).unwrap())
}

fn analyse(fixture: &Fixture, question: &Question) -> Analysis {
    let cancel = Cancel::default();
    agreed(fixture, |index| question.answer(&index.snapshot(&cancel).unwrap(), &cancel).unwrap())
}

#[test]
fn lines_and_mentions_fall_into_local_days_iso_weeks_months_and_speakers() {
    let by = |by| count(&dated(), &text("焦虑"), by, false);
    assert_eq!((by(By::Time(Interval::Day)).lines, by(By::Time(Interval::Day)).mentions), (5, 7));
    assert_eq!(
        buckets(&by(By::Time(Interval::Day))),
        [("", 1, 1), ("2025-12-29", 1, 2), ("2026-03-01", 1, 1), ("2026-03-02", 2, 3)]
    );
    assert_eq!(
        buckets(&by(By::Time(Interval::Week))),
        [("", 1, 1), ("2026-W01", 1, 2), ("2026-W09", 1, 1), ("2026-W10", 2, 3)]
    );
    assert_eq!(buckets(&by(By::Time(Interval::Month))), [("", 1, 1), ("2025-12", 1, 2), ("2026-03", 3, 4)]);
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
fn a_memory_counts_once_on_the_day_that_it_was_made() {
    let export = |memories: &[(&str, u32)]| {
        let memory = |(id, month): &(&str, u32)| {
            format!(r#"{{"id": "{id}", "payload": {{"data": "宇宙 {id}", "created_at": "2025-0{month}-10T12:00"}}}}"#)
        };
        memories.iter().map(memory).collect::<Vec<_>>().join("\n")
    };
    let fixture = Fixture::new(&[
        ("memory_bench/logs/replay_mem0/export_20260101_000000.jsonl", export(&[("kept", 1), ("forgotten", 1)])),
        ("memory_bench/logs/replay_mem0/export_20260201_000000.jsonl", export(&[("new", 2), ("kept", 1)])),
    ]);
    let once = count(&fixture, &text("宇宙"), By::Time(Interval::Month), true);
    assert_eq!(buckets(&once), [("2025-01", 2, 2), ("2025-02", 1, 1)]);
}

#[test]
fn a_compiled_record_counts_only_if_no_chapter_holds_it() {
    let event = |turn: u32, words: &str| {
        format!("{{\"conv_id\":\"ch01\",\"turn_id\":{turn},\"role_type\":\"human\",\"content\":\"{words}\"}}\n")
    };
    let claim = |id: &str, rank: u32| {
        let parties = r#""subject":{"entity_id":"agent:a"},"object":{"entity_id":"topic:宇宙"}"#;
        format!("{{\"claim_id\":\"{id}\",\"predicate\":\"LIKES\",{parties},\"rank\":{rank},\"evidence\":[]}}\n")
    };
    let entity = "{\"entity_id\":\"topic:宇宙\",\"entity_type\":\"Topic\",\"props\":{\"display\":\"宇宙\"}}\n";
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
}

#[test]
fn the_timeline_fits_its_interval_keeps_empty_periods_and_ignores_the_date_filter() {
    let filtered = SearchRequest { date_from: Some("2026-03-02".into()), ..text("焦虑") };
    let fitted = timeline(&dated(), &filtered, None);
    assert_eq!(
        (fitted.interval, fitted.bars.len(), fitted.dated.lines, fitted.undated.lines),
        (Interval::Week, 10, 4, 1)
    );
    let months = timeline(&dated(), &filtered, Some(Interval::Month)).bars;
    assert_eq!(months.iter().map(|bar| bar.amount.mentions).collect::<Vec<_>>(), [2, 0, 0, 4]);
    assert_eq!(months[2].period.to.to_string(), "2026-02-28");
}

#[test]
fn a_time_axis_spans_all_the_text_that_was_searched_and_not_only_the_matches() {
    let fixture = Fixture::new(&[("2025-06-01.md", "别处")]);
    for month in 1..=6 {
        fixture.write(&format!("data/diary/2026-0{month}-10.md"), if matches!(month, 2 | 3) { "焦虑" } else { "无事" });
    }
    let (request, interval) = (SearchRequest { scope: Scope::Diary, ..text("焦虑") }, Some(Interval::Month));
    let bars = timeline(&fixture, &request, interval).bars;
    assert_eq!(bars.iter().map(|bar| bar.amount.lines).collect::<Vec<_>>(), [0, 1, 1, 0, 0, 0]);
    let rows = analyse(&fixture, &Question { request, interval, ..Question::default() }).rows;
    assert_eq!(rows.iter().map(|row| row.figures[0].lines).collect::<Vec<_>>(), [0, 1, 1, 0, 0, 0]);
}

#[test]
fn dates_far_apart_give_coarser_bars_and_lose_no_match() {
    let decades = Fixture::new(&[("1990-01-01.md", "焦虑"), ("2026-03-04.md", "焦虑")]);
    let coarser = timeline(&decades, &text("焦虑"), Some(Interval::Day));
    assert_eq!((coarser.interval, coarser.finest), (Interval::Week, Interval::Week));
    assert_eq!(coarser.bars.iter().map(|bar| bar.amount.lines).sum::<u64>(), 2);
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
    assert_eq!(
        rows,
        [(1, Some(100), Some(100.0)), (0, Some(0), None), (5, Some(500), Some(100.0)), (0, Some(400), Some(0.0))]
    );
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
fn a_rate_counts_only_what_was_said() {
    let question =
        Question { request: text("焦虑"), by: Breakdown::Speaker, measure: Measure::Rate, ..Question::default() };
    let rows = analyse(&Fixture::new(&[("a.json", CHAT)]), &question).rows;
    assert_eq!(rows.iter().map(|row| row.characters).collect::<Vec<_>>(), [Some(7), Some(3)]);
}

#[test]
fn a_raw_chapter_whose_matches_count_has_its_own_characters() {
    let question =
        Question { request: text("彗星"), by: Breakdown::File, measure: Measure::Rate, ..Question::default() };
    let [raw] = &analyse(&chapters(), &question).rows[..] else { panic!("one file") };
    assert_eq!((raw.figures[0].mentions, raw.characters), (1, Some(20)));
}

fn moody() -> Fixture {
    let chat = |said: &[&str]| {
        serde_json::json!(
            said.iter().map(|words| serde_json::json!({"role": "ai", "content": words})).collect::<Vec<_>>()
        )
        .to_string()
    };
    Fixture::new(&[
        ("chat_history/aqing/2026-02-01.json", chat(&["[开心]茶。[害羞]还是茶。", "[Happy] ||| 茶", "茶"])),
        ("chat_history/xiaoman/2026-03-01.json", chat(&["[happy] ||| 茶", "[开心]水", "[开心]雨"])),
    ])
}

#[test]
fn a_message_with_several_emotions_is_in_each_bucket_and_once_in_the_total() {
    let counts = count(&moody(), &text("茶"), "emotion".parse().unwrap(), false);
    assert_eq!((counts.lines, counts.mentions), (4, 5));
    assert_eq!(buckets(&counts), [("", 1, 1), ("Happy", 2, 2), ("害羞", 1, 2), ("开心", 1, 2)]);
    let companions = count(&moody(), &text("茶"), By::Field(Field::Companion), false);
    assert_eq!(buckets(&companions), [("aqing", 3, 4), ("xiaoman", 1, 1)]);
    let analysis = analyse(&moody(), &Question { request: text("茶"), by: Breakdown::Emotion, ..Question::default() });
    assert_eq!((analysis.rows.len(), analysis.terms[0].figures.lines), (3, 3));
}

#[test]
fn moods_are_charted_over_time_with_no_query() {
    let analysis = analyse(&moody(), &Question { moods: true, interval: Some(Interval::Month), ..Question::default() });
    let emotions: Vec<_> = analysis.terms.iter().flat_map(|term| term.emotion.as_deref()).collect();
    assert_eq!(emotions, ["开心", "Happy", "害羞"]);
    let months = analysis.rows.iter().map(|row| row.figures.iter().map(|figures| figures.lines).collect::<Vec<_>>());
    assert_eq!(months.collect::<Vec<_>>(), [[1, 1, 1], [2, 1, 0]]);
}

#[test]
fn raw_lines_have_no_speakers_or_fields_and_an_unknown_breakdown_is_named() {
    let (fixture, cancel) = (dated(), Cancel::default());
    let lines = run(&fixture.every_way()[0], &SearchRequest { unit: Unit::Line, ..text("焦虑") });
    for by in ["speaker", "entity_type"] {
        assert_eq!(report::count(&lines, by.parse().unwrap(), &cancel), Err(Error::NotForLines));
    }
    assert_eq!("year".parse::<By>(), Err(Error::UnknownBreakdown { by: "year".into() }));
}

#[test]
fn a_seventh_term_is_refused() {
    let (cancel, fixture) = (Cancel::default(), dated());
    let snapshot = fixture.every_way()[0].snapshot(&cancel).unwrap();
    let with =
        |others| Question { request: text("焦虑"), compared: vec!["开心".into(); others], ..Question::default() };
    assert_eq!(with(5).answer(&snapshot, &cancel).unwrap().terms.len(), 6);
    assert!(matches!(with(6).answer(&snapshot, &cancel), Err(Error::TooManyTerms { limit: 6 })));
}

#[test]
fn each_mention_on_a_line_of_several_messages_goes_to_its_own() {
    let fixture = Fixture::new(&[("a.json", CHAT.replace('\n', ""))]);
    assert_eq!(buckets(&count(&fixture, &text("焦虑"), By::Speaker, false)), [("character", 1, 2), ("user", 1, 1)]);
    let hers = SearchRequest { speaker: Some("character".into()), ..text("焦虑") };
    assert_eq!(buckets(&count(&fixture, &hers, By::Speaker, false)), [("character", 1, 2)]);
}

#[test]
fn the_backtracking_limit_gives_no_partial_count_and_stops_no_other_tab() {
    let fixture = Fixture::new(&[("data/diary/a.md", "甲b"), ("hard.log", &format!("甲b {}b", "a".repeat(60)))]);
    let (index, cancel) = (fixture.open(false, 0, TINY), Cancel::default());
    let first_is_easy = regex(r"甲|(a|aa)+\1(?!a)(?=c)");
    assert_eq!(report::count(&run(&index, &first_is_easy), By::File, &cancel), Err(Error::BacktrackLimit));

    let in_diary = SearchRequest { scope: Scope::Diary, ..regex(r"甲b$|(a|aa)+\1(?!a)(?=c)") };
    let summary = search::fresh(&index, &in_diary, Reach::AllTabs, &cancel).unwrap().summary(&[]);
    assert_eq!((summary.total, summary.scopes.len()), (1, 0));
}

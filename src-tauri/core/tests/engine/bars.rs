//! Every number of an analysis leads to a search with exactly as many matches.

use labsearch_core::Cancel;
use labsearch_core::index::Sizes;
use labsearch_core::passage::Field;
use labsearch_core::query::Terms;
use labsearch_core::report::{self, Breakdown, By, Interval, Question};
use labsearch_core::search::SearchRequest;
use labsearch_core::workspace::Scope;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::counts::{run, text};
use crate::fixture::{Fixture, seeded};

const PATHS: [&str; 20] = [
    "a.md",
    "x/a.md",
    "[草稿] 一, {二}.md",
    "data/diary/2026-03-02.md",
    "data/aqing/diary/2026-03-04.md",
    "data/memory/diary/2026-03-05.md",
    "data/memory/notes.md",
    "memory_bench/data/diary/2026-04-01.md",
    "memory_bench/data/source/raw/ch01_a.md",
    "memory_bench/data/source/norm/ch01_a.norm.md",
    "memory_bench/data/source/raw/ch02_b.md",
    "memory_bench/data/source/norm/ch02_b.norm.md",
    "memory_bench/data/events/by_chapter/ch01.jsonl",
    "memory_bench/data/events/compiled/all.jsonl",
    "memory_bench/logs/replay_mem0/export_20260101_000000.jsonl",
    "memory_bench/logs/replay_mem0/export_20260201_000000.jsonl",
    "chat_history/aqing/2026-03-03.json",
    "chat_history/Xiaoman/2026-02-27.json",
    "data/xiaoman/diary/2026-02-26.md",
    "guests.json",
];
const WORDS: [&str; 4] = ["宇宙", "彗星", "宇宙和彗星和宇宙", "茶"];
const BREAKDOWNS: [Breakdown; 8] = [
    Breakdown::Time,
    Breakdown::Calendar,
    Breakdown::Chapter,
    Breakdown::File,
    Breakdown::Scope,
    Breakdown::Speaker,
    Breakdown::Companion,
    Breakdown::Emotion,
];

/// Which words, and a number that picks everything else about them.
type Said = (usize, usize);

fn content(path: &str, said: &[Said]) -> String {
    let line = |&(words, pick): &Said| {
        let (words, time) = (WORDS[words], format!("2026-0{}-0{}T12:00", 2 + pick % 2, 1 + pick));
        let (role, name) = (["assistant", "user"][pick % 2], ["小满", "Ann", "ann"][pick % 3]);
        let emotion = ["[开心]嗯。[害羞]", "", "[Happy] ||| ", "", "[happy] ||| ", ""][pick];
        match path {
            _ if path.ends_with(".norm.md") => format!("[{}] {words}", ["S", "U", "UI"][pick % 3]),
            _ if path.ends_with(".md") => words.into(),
            _ if path.contains("events") => {
                json!({"conv_id": "ch01", "turn_id": pick % 2, "role_type": role, "content": words}).to_string()
            }
            _ if path.contains("export") => {
                let payload = json!({"data": words, "created_at": time, "agent_id": name});
                json!({"id": (pick % 3).to_string(), "payload": payload}).to_string()
            }
            "guests.json" => json!({"speaker": name, "text": words}).to_string(),
            _ => json!({"role": role, "name": name, "content": emotion.to_owned() + words, "timestamp": time})
                .to_string(),
        }
    };
    let lines: Vec<_> = said.iter().map(line).collect();
    if path.ends_with(".json") { format!("[{}]", lines.join(",")) } else { lines.join("\n") }
}

fn requests() -> Vec<SearchRequest> {
    let word = || text("宇宙");
    vec![
        word(),
        text(""),
        SearchRequest { terms: Terms { any_of: vec!["茶".into()], ..word().terms }, ..word() },
        SearchRequest { scope: Scope::MemoryBench, ..word() },
        SearchRequest { scope: Scope::Memory, ..word() },
        SearchRequest { file_pattern: "*.md".into(), ..word() },
        SearchRequest { date_from: Some("2026-03-03".into()), ..word() },
        SearchRequest { undated: true, ..word() },
        SearchRequest { speaker: Some("user".into()), ..word() },
        SearchRequest { speaker: Some("小满".into()), ..text("") },
        SearchRequest { fields: [(Field::Emotion, "开心".into())].into(), ..text("") },
        SearchRequest { fields: [(Field::Companion, String::new())].into(), ..word() },
    ]
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_bar_and_every_rest_leads_to_exactly_its_matches(
        said in vec(vec((0..WORDS.len(), 0..6_usize), 0..5), PATHS.len()),
        request in select(requests()),
        include_copies in prop::bool::weighted(0.2),
        moods in prop::bool::weighted(0.2),
    ) {
        let files: Vec<_> = PATHS.into_iter().zip(&said).map(|(path, said)| (path, content(path, said))).collect();
        let (fixture, cancel) = (Fixture::new(&files), Cancel::default());
        let index = fixture.open(false, 1 << 30, Sizes::default());
        let snapshot = index.snapshot(&cancel).unwrap();
        for by in BREAKDOWNS {
            let (request, compared, interval) = (request.clone(), vec!["彗星".into()], Some(Interval::Month));
            let question = Question { request, compared, moods, by, interval, include_copies, ..Question::default() };
            let analysis = question.answer(&snapshot, &cancel).unwrap();
            for row in analysis.rows.iter().chain(&analysis.rest) {
                for (term, figures) in row.figures.iter().enumerate().filter(|(_, figures)| figures.lines > 0) {
                    let narrowed = question.matches(&snapshot, term, row.group.as_ref(), &cancel).unwrap();
                    let found = report::count(&run(&index, &narrowed), By::File, &cancel).unwrap();
                    prop_assert_eq!((found.lines, found.mentions), (figures.lines, figures.mentions), "{:?} {:?}", row, narrowed);
                }
            }
        }
    }
}

//! Probe reports, the way from a line to a hit, and the lines of a chapter that left a memory.

use labsearch_core::Cancel;
use labsearch_core::memory::Caveat;
use labsearch_core::memory::probes::{
    Asked, Journey, Passed, ProbeFilter, ProbePlace, ProbeReport, ProbeRequest, ProbeTable, ProbeWording, Shift, Step,
    chapter_memories, expected_lines, journey, probe_report,
};
use labsearch_core::passage::Unit;
use labsearch_core::report::ExportTarget;
use serde_json::json;

use crate::fixture::Fixture;
use crate::reader::Reader;

const CHAPTER: &str = "memory_bench/data/source/norm/ch04_stew.norm.md";
const RAW: &str = "memory_bench/data/source/raw/ch04_stew.md";
const EVENTS: &str = "memory_bench/data/events/by_chapter/ch04.jsonl";
const EXPORT: &str = "memory_bench/logs/replay_mem0/export_20260302_120500.jsonl";
const OLD: &str = "memory_bench/logs/replay_mem0/probe_20260301_120000.jsonl";
const NEW: &str = "memory_bench/logs/replay_mem0/probe_20260302_120000.jsonl";
const LINES: [&str; 4] = ["奶油炖菜是我最喜欢的菜。", "馆里那只白猫叫石英。", "我对花生过敏。", "外面下雪了！"];
const CAT: &str = "天文馆的白猫叫石英";
const STEW: &str = "最喜欢的菜是奶油炖菜";

fn probe(companion: &str, turn: u32, question: &str, hits: &[&str]) -> String {
    let hits: Vec<_> =
        hits.iter().map(|hit| json!({"content": hit, "score": 0.91, "metadata": {"conv_id": "ch04"}})).collect();
    let record = json!({"agent_id": companion, "conv_id": "ch99", "turn_id": turn, "probe_query": question,
        "hits_count": hits.len(), "hits_preview": hits});
    format!("{record}\n")
}

fn memory(words: &str, turn: Option<u32>) -> String {
    let payload = json!({"agent_id": "qinghe", "conv_id": "ch04", "data": words, "hash": words, "owner_turn_id": turn});
    format!("{}\n", json!({"id": words, "payload": payload}))
}

/// The third line is filler, and the fourth left no memory.
fn lab(old: &str, new: &str) -> Fixture {
    let event = |(turn, words): (u32, &str)| {
        let tags = [if turn == 3 { "filler" } else { "episodic" }];
        format!(
            "{}\n",
            json!({"conv_id": "ch04", "turn_id": turn, "role_type": "assistant", "content": words, "tags": tags})
        )
    };
    let said = |lead: &str| LINES.map(|line| format!("{lead}{line}\n")).concat();
    Fixture::new(&[
        (CHAPTER, format!("# ch04 晚饭\n@character: qinghe\n{}[PROBE][U] 那只猫叫什么？\n", said("[S] "))),
        (RAW, format!("# ch04 晚饭\n```text\n我：\n{}```\n", said("青禾："))),
        (EVENTS, (1..).zip(LINES).map(event).collect()),
        (EXPORT, memory(STEW, None) + &memory(CAT, None)),
        (OLD, old.into()),
        (NEW, new.into()),
    ])
}

fn newest() -> ProbeRequest {
    ProbeRequest { path: NEW.into(), ..ProbeRequest::default() }
}

fn report(fixture: &Fixture, request: &ProbeRequest) -> ProbeReport {
    probe_report(&Reader::new(fixture, "").snapshot, request, &Cancel::default()).unwrap()
}

fn shifts(asked: &Option<Asked>) -> Vec<Shift> {
    asked.as_ref().unwrap().hits.iter().map(|hit| hit.shift).collect()
}

/// Of one of `LINES`, for the run's first probe.
fn follow(fixture: &Fixture, line: usize) -> Journey {
    let (snapshot, cancel) = (Reader::new(fixture, "").snapshot, Cancel::default());
    let id_of = |path, number| snapshot.text(path, Unit::Passage, &cancel).unwrap().ids(&[number]).unwrap().remove(0);
    let probe = ProbePlace { path: NEW.into(), against: None, id: id_of(NEW, 0) };
    journey(&snapshot, &probe, CHAPTER, &id_of(CHAPTER, line + 2), &cancel).unwrap()
}

fn steps(journey: &Journey) -> [Step; 3] {
    [journey.to_event, journey.to_memory, journey.recalled.step]
}

/// For each line: `filler`, or how each of its memories was placed.
fn marks(fixture: &Fixture, path: &str) -> Vec<String> {
    let found = chapter_memories(&Reader::new(fixture, "").snapshot, path, &Cancel::default()).unwrap().unwrap();
    let marks = found.lines.iter().map(|line| match line.is_filler {
        true => "filler".into(),
        false => line.memories.iter().map(|kept| if kept.by_turn { "turn" } else { "guess" }).collect(),
    });
    marks.collect()
}

#[test]
fn a_run_shows_what_each_probe_gained_lost_and_moved() {
    let old = probe("qinghe", 1, "菜？", &["甲", "乙", "丙"]) + &probe("qinghe", 2, "猫？", &[CAT]);
    let new = probe("qinghe", 5, "菜?", &["乙", "丁", "丙"]) + &probe("qinghe", 6, "猫？", &[]);
    let fixture = lab(&old, &new);
    let all = report(&fixture, &newest());
    assert_eq!((all.asked, all.empty, all.changed, all.previous.unwrap().path), (2, 1, 2, OLD.into()));
    let moved = Shift::Moved { from: 2, to: 1 };
    assert_eq!(shifts(&all.rows[0].now), [moved, Shift::Gained, Shift::Same]);
    assert_eq!(shifts(&all.rows[0].before), [Shift::Lost, moved, Shift::Same]);
    assert_eq!(all.rows[0].now.as_ref().unwrap().hits[0].source.as_deref(), Some(CHAPTER));
    assert_eq!(report(&fixture, &ProbeRequest { only: ProbeFilter::Empty, ..newest() }).rows, all.rows[1..]);
}

#[test]
fn a_reused_turn_or_another_companion_is_not_the_same_probe() {
    let old = probe("qinghe", 1, "菜？", &[STEW]) + &probe("wanzhou", 1, "猫？", &[CAT]);
    let both = report(&lab(&old, &probe("qinghe", 1, "猫？", &[])), &newest());
    let sides: Vec<_> = both.rows.iter().map(|row| (row.now.is_some(), row.before.is_some())).collect();
    assert_eq!((sides, both.changed), (vec![(true, false), (false, true)], 0));
    assert_eq!(shifts(&both.rows[1].before), [Shift::Unknown]);
    let apart = report(&lab(&probe("wanzhou", 1, "猫？", &[CAT]), &probe("qinghe", 1, "猫？", &[])), &newest());
    assert_eq!((apart.previous, apart.total), (None, 1));
}

#[test]
fn what_a_log_leaves_out_is_neither_lost_nor_empty() {
    let old = probe("qinghe", 1, "菜？", &["甲", "乙"]) + &probe("qinghe", 2, "猫？", &[CAT]);
    let new = probe("qinghe", 1, "菜？", &["甲"]).replace("\"hits_count\":1", "\"hits_count\":2")
        + "{\"agent_id\":\"qinghe\",\"conv_id\":\"ch99\",\"probe_query\":\"猫？\"}\n{\"agent_id\":\"qing";
    let found = report(&lab(&old, &new), &newest());
    assert_eq!((found.asked, found.empty, found.changed), (2, 0, 0));
    assert_eq!([shifts(&found.rows[0].before)[1], shifts(&found.rows[1].before)[0]], [Shift::Unknown; 2]);
    assert_eq!(
        found.caveats,
        [Caveat::NotWhole { path: NEW.into() }, Caveat::Incomplete { path: NEW.into(), count: 1 }]
    );
    assert_eq!(report(&lab("", "{\"agent"), &newest()).caveats, [Caveat::NotWhole { path: NEW.into() }]);
}

#[test]
fn a_long_run_opens_at_the_page_of_a_probe() {
    let run: String = (0..100).map(|turn| probe("qinghe", turn, &format!("问题 {turn}"), &[CAT])).collect();
    let page = report(&lab("", &run), &ProbeRequest { number: Some(2 * 85), ..newest() });
    assert_eq!((page.total, page.start, page.rows.len()), (100, 80, 20));
}

#[test]
fn a_report_is_exported_with_its_lost_hits_and_its_empty_probes() {
    let new = probe("qinghe", 1, "猫？", &["=丁"]) + &probe("qinghe", 2, "书？", &[]);
    let fixture = lab(&probe("qinghe", 1, "猫？", &[CAT]), &new);
    let (gained, lost, only_now) = ("gained".into(), "lost".into(), "new".into());
    let table =
        ProbeTable { wording: ProbeWording { gained, lost, only_now, ..Default::default() }, notes: Vec::new() };
    let path = fixture.root.with_file_name("probes.csv");
    let target = ExportTarget::named(&path, &fixture.workspace()).unwrap();
    table.write(&Reader::new(&fixture, "").snapshot, &newest(), &target, &Cancel::default()).unwrap();
    let written = std::fs::read_to_string(path).unwrap();
    let rows = [
        "猫？,ch99,1,1,1,gained,'=丁,ch04,1,0.91,,",
        "猫？,ch99,1,1,1,lost,天文馆的白猫叫石英,ch04,,,1,0.91",
        "书？,ch99,2,0,,new,,,,,,",
    ];
    assert_eq!(written.lines().skip(1).collect::<Vec<_>>(), rows);
}

#[test]
fn the_line_that_answers_is_suggested_and_the_probe_itself_is_not() {
    let found = expected_lines(&Reader::new(&lab("", ""), "").snapshot, "那只猫叫什么？", &Cancel::default()).unwrap();
    assert_eq!((&*found[0].path, found[0].item.line), (CHAPTER, 4));
    assert!(found.iter().all(|listed| (3..=6).contains(&listed.item.line)), "{found:?}");
}

#[test]
fn a_line_is_followed_as_far_as_it_got() {
    use Step::{Missed, Reached};
    let fixture = lab(&probe("qinghe", 1, "猫？", &[CAT]), &probe("qinghe", 1, "猫？", &["别的", STEW]));
    let [stew, cat, filler, snow] = [0, 1, 2, 3].map(|line| follow(&fixture, line));
    assert_eq!((steps(&stew), stew.recalled.place, stew.memories[0].place), ([Reached; 3], Some(2), Some(2)));
    assert_eq!((steps(&cat), &*cat.chapter), ([Reached, Reached, Missed], "ch04 晚饭"));
    assert_eq!(cat.recalled_before, Some(Passed { step: Reached, place: Some(1) }));
    assert_eq!((steps(&filler), filler.event.is_some()), ([Missed; 3], true));
    assert_eq!(steps(&snow), [Reached, Missed, Missed]);
}

#[test]
fn missing_files_leave_a_step_unknown() {
    let fixture = lab("", &probe("qinghe", 1, "猫？", &[CAT]));
    fixture.write(EVENTS, "");
    fixture.write(EXPORT, memory(STEW, None) + "{\"id\":");
    assert_eq!(steps(&follow(&fixture, 0)), [Step::Unknown, Step::Unknown, Step::Missed]);
    assert_eq!(steps(&follow(&fixture, 1)), [Step::Unknown, Step::Reached, Step::Reached]);
    assert_eq!(marks(&fixture, CHAPTER), [""; 0]);
}

#[test]
fn a_hit_is_the_beginning_of_a_long_memory_in_the_export_nearest_to_the_run() {
    let long = format!("{CAT}，{}", "白猫石英".repeat(60));
    let fixture = lab("", &probe("qinghe", 1, "猫？", &[&long.chars().take(160).collect::<String>()]));
    fixture.write(EXPORT, memory(&long, None));
    fixture.write("memory_bench/logs/replay_mem0/export_20260501_000000.jsonl", memory(STEW, None));
    let cat = follow(&fixture, 1);
    assert_eq!((cat.memories[0].place, &*cat.export.unwrap().path), (Some(1), EXPORT));
    assert!(report(&fixture, &newest()).rows[0].now.as_ref().unwrap().hits[0].may_be_cut);
}

#[test]
fn both_forms_of_a_chapter_mark_the_lines_that_left_a_memory() {
    let fixture = lab("", "");
    for path in [CHAPTER, RAW] {
        assert_eq!(marks(&fixture, path), ["guess", "guess", "filler", ""], "{path}");
    }
    // The cat's turn is from before the chapter was annotated again.
    fixture.write(EXPORT, memory("It is snowing", Some(4)) + &memory(STEW, Some(1)) + &memory(CAT, Some(4)));
    assert_eq!(marks(&fixture, CHAPTER), ["turn", "guess", "filler", "turn"]);
}

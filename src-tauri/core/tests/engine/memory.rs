//! What is remembered now, what is wrong with it, and what changed.

use std::collections::BTreeMap;
use std::sync::Arc;

use labsearch_core::index::Snapshot;
use labsearch_core::memory::FindingKind::*;
use labsearch_core::memory::{
    Audit, CardPlace, Caveat, Comparison, DifferenceQuestion, Facet, Fate, FindingKind, Flag, MemoryTable, RecordOrder,
    RecordQuestion, TableOf, entity_page,
};
use labsearch_core::passage::{Field, Kind};
use labsearch_core::query::Part;
use labsearch_core::reading::{Body, Listed, Rewording};
use labsearch_core::report::ExportTarget;
use labsearch_core::search::SearchRequest;
use labsearch_core::{Cancel, Error};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::fixture::{Fixture, seeded};

const OLD: &str = "memory_bench/logs/replay_mem0/export_20260210_122000.jsonl";
const NEW: &str = "memory_bench/logs/replay_mem0/export_20260328_131000.jsonl";
const BY_CONV: &str = "memory_bench/data/claims/by_conv/ch01.jsonl";
const COMPILED: &str = "memory_bench/data/claims/compiled/claims.jsonl";
const CH01: &str = "memory_bench/data/source/norm/ch01_a.norm.md";
const CH02: &str = "memory_bench/data/source/norm/ch02_b.norm.md";

fn memory(id: &str, text: &str) -> Value {
    let payload =
        json!({"conv_id": "ch01", "agent_id": "man", "data": text, "hash": format!("#{text}"), "owner_type": "Agent"});
    json!({"id": id, "payload": payload})
}

fn claim(work: &str, point: &str, text: &str) -> Value {
    json!({
        "claim_id": work, "predicate": "FAVORITE_WORK", "status": "active", "rank": null, "confidence": 0.9,
        "subject": {"entity_id": "agent:man"}, "object": {"entity_type": "Work", "entity_id": format!("work:{work}")},
        "evidence": [{"point_id": point, "memory_item_id": format!("mem:#{text}"), "conv_id": "ch01", "text": text}],
    })
}

fn with(mut record: Value, pointer: &str, value: impl Into<Value>) -> Value {
    *record.pointer_mut(pointer).unwrap() = value.into();
    record
}

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\r\n")).collect()
}

fn lab(files: &[(&str, String)]) -> Fixture {
    let fixture = Fixture::new(files);
    fixture.write(CH01, "# ch01 相遇\n@character: man\n[S] 小满最爱边城\n");
    fixture
}

/// What `ask` gives, which must be the same however the files are held.
fn answer<T: PartialEq + std::fmt::Debug>(fixture: &Fixture, ask: impl Fn(&Arc<Snapshot>, &Cancel) -> T) -> T {
    let (cancel, ways) = (Cancel::default(), fixture.every_way());
    let mut answers = ways.iter().map(|index| ask(&index.snapshot(&cancel).unwrap(), &cancel));
    let first = answers.next().unwrap();
    answers.for_each(|other| assert_eq!(other, first));
    first
}

type Found = Vec<(FindingKind, String)>;

/// How many memories there are, the findings and the caveats.
fn audit(fixture: &Fixture) -> (usize, Found, Vec<Caveat>) {
    answer(fixture, |snapshot, cancel| {
        let audit = Audit::of(snapshot, cancel).unwrap();
        let found = audit.findings.iter().map(|finding| (finding.kind, finding.ids.join(" "))).collect();
        (audit.records.memories.len(), found, audit.records.caveats.clone())
    })
}

fn found(all: &[(FindingKind, &str)]) -> Found {
    all.iter().map(|&(kind, ids)| (kind, ids.into())).collect()
}

fn text(listed: &Listed) -> String {
    let Body::Card(card) = &listed.item.body else { panic!("a card") };
    card.text.iter().map(|part| &*part.text).collect()
}

fn marked(parts: &[Part]) -> String {
    parts.iter().map(|Part { text, term }| term.map_or(text.clone(), |_| format!("[{text}]"))).collect()
}

fn faulty() -> Fixture {
    let first = |claim| with(claim, "/rank", 1);
    let claims = [
        first(claim("边城", "1", "最爱边城")),
        first(claim("雪国", "gone", "怕打雷")),
        with(first(claim("活着", "1", "最爱边城")), "/status", "candidate"),
        claim("围城", "2", "正在读围城"),
        with(claim("家", "9", "聊过家"), "/confidence", 0.5),
    ];
    let entity =
        |id: &str, name: &str, alias: &str| json!({"entity_id": id, "props": {"display": name}, "aliases": [alias]});
    let probe = |turn: u8, hits: &[&str]| json!({"conv_id": "ch99", "turn_id": turn, "probe_query": "怕什么", "hits_preview": hits});
    let current = [
        memory("1", "最爱边城"),
        memory("2", "读完了围城"),
        memory("3", "怕打雷"),
        memory("4", "怕 打雷。"),
        with(with(memory("5", "怕打雷"), "/payload/owner_type", "User"), "/payload/conv_id", "ch00"),
        with(memory("6", "最爱边城和雪国"), "/payload/conv_id", "2026-03-04"),
    ];
    lab(&[
        (CH02, "[S] 满满好\n".into()),
        ("memory_bench/conversations/2026-03-04_02.json", "[]".into()),
        (OLD, lines(&[memory("1", "最爱边城"), memory("2", "正在读围城"), memory("9", "聊过家")])),
        (NEW, lines(&current)),
        (
            BY_CONV,
            lines(&[first(claim("活着", "1", "最爱边城")), claims[3].clone(), entity("agent:man", "小满", "满满")]),
        ),
        (COMPILED, lines(&claims) + &lines(&[entity("agent:man", "小满", "阿满")])),
        ("memory_bench/logs/replay_mem0/probe_20260210_120000.jsonl", lines(&[probe(1, &[])])),
        ("memory_bench/logs/replay_mem0/probe_20260328_120000.jsonl", lines(&[probe(1, &["怕打雷"]), probe(2, &[])])),
    ])
}

#[test]
fn each_kind_of_finding_is_found_and_nothing_else() {
    let expected = [
        (Conflict, "边城 雪国"),
        (Duplicate, "3 4"),
        (EvidenceChanged, "围城"),
        (EvidenceMissing, "家"),
        (SourceMissing, "5"),
        (Unremembered, "ch02"),
        (EmptyProbe, "ch99:2"),
    ];
    assert_eq!(audit(&faulty()), (6, found(&expected), vec![]));
}

#[test]
fn a_filter_keeps_the_findings_that_have_an_item_in_it() {
    let request = SearchRequest { fields: [(Field::Chapter, "ch00".into())].into(), ..SearchRequest::default() };
    let kept = answer(&faulty(), |snapshot, cancel| {
        let audit = Audit::of(snapshot, cancel).unwrap();
        let kept = audit.within(snapshot, &request, cancel).unwrap();
        (kept.memories, kept.claims, kept.findings.iter().map(|finding| finding.kind).collect::<Vec<_>>())
    });
    assert_eq!(kept, (1, 0, vec![SourceMissing]));
}

#[test]
fn duplicates_differ_only_in_punctuation_spaces_and_forms() {
    let texts = ["喜欢《边城》", "喜歡 邊城！", "身高1.5米", "身高15米", "会写C#", "会写C", "心情😀", "心情😭"];
    let memories: Vec<_> = texts.iter().zip(0..).map(|(text, id)| memory(&id.to_string(), text)).collect();
    assert_eq!(audit(&lab(&[(NEW, lines(&memories))])).1, found(&[(Duplicate, "0 1")]));
}

#[test]
fn an_export_that_is_half_written_or_empty_is_passed_over() {
    let whole = lines(&[memory("1", "最爱边城"), memory("2", "怕打雷")]);
    let first_line = whole.find('\n').unwrap();
    for end in [0, 2, 5, first_line + 3, whole.rfind('雷').unwrap() + 1, whole.len() - 4] {
        let fixture = lab(&[(OLD, whole.clone()), (BY_CONV, lines(&[claim("雷", "2", "怕打雷")]))]);
        fixture.write(NEW, &whole.as_bytes()[..end]);
        let path = NEW.into();
        let caveat = if end == 0 { Caveat::Empty { path } } else { Caveat::ExportNotWhole { path } };
        assert_eq!(audit(&fixture), (2, vec![], vec![caveat]), "{end}");
    }
}

#[test]
fn each_companion_has_her_own_newest_export_and_without_one_nothing_is_wrong() {
    let other = |id, text| with(memory(id, text), "/payload/agent_id", "zhou");
    let claims = [claim("边城", "1", "最爱边城"), with(claim("家", "9", "聊过家"), "/subject/entity_id", "user:guest")];
    let fixture =
        lab(&[(NEW, lines(&[with(other("1", "开面包店"), "/payload/conv_id", "ch02")])), (BY_CONV, lines(&claims))]);
    fixture.write(CH02, "@character: zhou\n");
    assert_eq!(audit(&fixture), (1, vec![], vec![Caveat::NoExport { companion: "man".into() }]));

    fixture.write(OLD, lines(&[memory("1", "最爱边城"), other("7", "过时了")]));
    let older = Caveat::OlderExport { companion: "man".into(), path: OLD.into() };
    assert_eq!(audit(&fixture), (2, found(&[(EvidenceMissing, "家")]), vec![older]));
    assert_eq!(audit(&lab(&[(BY_CONV, lines(&claims))])), (0, vec![], vec![]));
}

#[test]
fn missing_fields_and_reused_ids_give_caveats_and_no_findings() {
    let bare = json!({"id": "3", "payload": {"data": "怕打雷"}});
    let textless = json!({"id": "4", "payload": {"conv_id": "ch02"}});
    let memories = [memory("1", "最爱雪国"), memory("1", "最爱边城"), memory("1", "最爱边城"), bare, textless];
    let claims = [claim("边城", "1", "最爱边城"), claim("雷", "new id", "怕打雷"), claim("家", "4", "聊过家")];
    let fixture = lab(&[(NEW, lines(&memories)), (BY_CONV, lines(&claims)), (CH02, "[S] 好\n".into())]);
    let caveats =
        vec![Caveat::Incomplete { path: NEW.into(), count: 2 }, Caveat::ReusedIds { path: NEW.into(), count: 2 }];
    assert_eq!(audit(&fixture), (3, vec![], caveats));
}

#[test]
fn findings_come_with_their_items_and_every_copy_of_a_claim_is_flagged() {
    let (changed, similar, flags) = answer(&faulty(), |snapshot, cancel| {
        let audit = Audit::of(snapshot, cancel).unwrap();
        let page = |kind| audit.finding_page(snapshot, kind, (0, 10), cancel).unwrap().findings;
        let card =
            |path: &str, id: Option<&str>| CardPlace { path: path.into(), number: 3, claim_id: id.map(Into::into) };
        let cards = [card(BY_CONV, Some("围城")), card(NEW, None), card(OLD, None)];
        (page(EvidenceChanged).remove(0), page(Similar), audit.flags(snapshot, &cards))
    });
    assert_eq!(changed.items.iter().map(text).collect::<Vec<_>>(), ["围城", "读完了围城"]);
    let Rewording { old, new } = changed.rewording.unwrap();
    assert_eq!([marked(&old), marked(&new)], ["[正在]读围城", "读[完了]围城"]);
    let pairs: Vec<Vec<_>> = similar.iter().map(|pair| pair.items.iter().map(text).collect()).collect();
    assert_eq!(pairs, [["最爱边城", "最爱边城和雪国"]]);
    let flag = |kind| vec![Flag { kind, position: 0 }];
    assert_eq!(flags, [flag(EvidenceChanged), flag(Duplicate), vec![]]);
}

#[test]
fn rows_are_narrowed_counted_and_sorted() {
    let page =
        |question: RecordQuestion| answer(&faulty(), |snapshot, cancel| question.page(snapshot, 0, cancel).unwrap());
    let memories = RecordQuestion { kind: Kind::Memory, ..RecordQuestion::default() };
    let typed =
        page(RecordQuestion {
            text: "邊城".into(), order: RecordOrder::Support, descending: true, ..memories.clone()
        });
    let rows: Vec<_> = typed.rows.iter().map(|row| (text(&row.listed), row.support)).collect();
    assert_eq!((typed.counts, rows), ([2, 2, 0], vec![("最爱边城".into(), 2), ("最爱边城和雪国".into(), 0)]));

    let hers = page(RecordQuestion { chosen: [(Facet::Owner, "character".into())].into(), ..memories });
    let counts = |at: usize| hers.facets[at].1.iter().map(|one| (&*one.name, one.count)).collect::<Vec<_>>();
    assert_eq!((hers.total, counts(0)), (5, vec![("小满", 5)]));
    assert_eq!([counts(1), counts(2)], [[("character", 5), ("user", 1)], [("ch01", 4), ("2026-03-04", 1)]]);

    let chosen = [(Facet::Confidence, "low".into())].into();
    let doubtful = page(RecordQuestion { kind: Kind::Claim, chosen, ..RecordQuestion::default() });
    assert_eq!(doubtful.rows.iter().map(|row| text(&row.listed)).collect::<Vec<_>>(), ["家"]);
}

#[test]
fn an_entity_has_the_names_of_all_its_copies_and_its_claims_both_ways() {
    let page = |id| answer(&faulty(), |snapshot, cancel| entity_page(snapshot, id, cancel).unwrap());
    let her = page("agent:man");
    assert_eq!(her.names, ["小满", "阿满", "满满"]);
    assert_eq!((her.as_subject.1, her.as_object.1, her.neighbours.1), (5, 0, 5));
    assert!([CH01, CH02].iter().all(|path| her.mentions.0.iter().any(|mention| mention.path == *path)));
    let book = page("work:边城");
    assert_eq!((&*book.entity_type, book.as_object.1, &*book.neighbours.0[0].name), ("Work", 1, "小满"));
}

fn differences(old: &[Value], new: &[Value]) -> Vec<(Fate, String, bool)> {
    answer(&lab(&[(OLD, lines(old)), (NEW, lines(new))]), |snapshot, cancel| {
        let all = Comparison::of(snapshot, &OLD.replace('/', "\\"), NEW, cancel).unwrap();
        all.differences.iter().map(|one| (one.fate, all.memory(one).passage.text.to_string(), one.guess)).collect()
    })
}

#[test]
fn exports_are_matched_by_id_then_by_text_and_likeness_is_only_a_guess() {
    let old = [memory("1", "怕黑"), memory("2", "怕打雷"), memory("3", "最喜欢的菜是炖菜"), memory("4", "集过邮票")];
    let new = [memory("1", "养猫"), memory("a", "怕打雷"), memory("b", "怕打雷"), memory("c", "最喜欢的菜是咖喱")];
    let expected = [
        (Fate::Reworded, "养猫", false),
        (Fate::Unchanged, "怕打雷", false),
        (Fate::Added, "怕打雷", false),
        (Fate::Reworded, "最喜欢的菜是咖喱", true),
        (Fate::Gone, "集过邮票", false),
    ];
    assert_eq!(differences(&old, &new), expected.map(|(fate, text, guess)| (fate, text.into(), guess)));
    let others = [with(memory("1", "养猫"), "/payload/agent_id", "zhou")];
    assert_eq!(
        differences(&old[..1], &others),
        [(Fate::Added, "养猫".into(), false), (Fate::Gone, "怕黑".into(), false)]
    );
}

#[test]
fn a_comparison_names_the_claims_that_it_affects_and_needs_two_exports() {
    let question = DifferenceQuestion { new: NEW.into(), ..DifferenceQuestion::default() };
    let page = answer(&faulty(), |snapshot, cancel| question.page(snapshot, 0, cancel).unwrap().unwrap());
    assert_eq!((&*page.logs[0].path, page.counts, page.total), (OLD, [4, 1, 1, 1], 6));
    let affected = |fate| text(&page.rows.iter().find(|row| row.fate == fate).unwrap().claims.0[0]);
    assert_eq!([Fate::Reworded, Fate::Gone].map(affected), ["围城", "家"]);

    let (first, wrong) = answer(&faulty(), |snapshot, cancel| {
        let first = DifferenceQuestion { new: OLD.into(), ..question.clone() }.page(snapshot, 0, cancel);
        (first, Comparison::of(snapshot, CH01, NEW, cancel).err())
    });
    assert!(matches!((first, wrong), (Ok(None), Some(Error::InvalidArgument { .. }))));
}

#[test]
fn findings_and_comparisons_are_exported_in_the_users_words() {
    let exported = |of: TableOf| {
        answer(&faulty(), |snapshot, cancel| {
            let (folder, words) = (tempfile::tempdir().unwrap(), [("conflict", "矛盾"), ("favorite_work", "最爱")]);
            let words: BTreeMap<_, _> = words.map(|(name, word)| (name.into(), word.into())).into();
            let (table, path) = (
                MemoryTable { of: of.clone(), title: "记忆".into(), words, notes: vec![] },
                folder.path().join("a.csv"),
            );
            table.write(snapshot, &ExportTarget::named(&path, snapshot.workspace()).unwrap(), cancel).unwrap();
            std::fs::read_to_string(path).unwrap()
        })
    };
    assert!(exported(TableOf::Findings(None)).contains("1,矛盾,conflict.why,小满 最爱 雪国,"));
    let question = DifferenceQuestion { new: NEW.into(), ..DifferenceQuestion::default() };
    assert!(exported(TableOf::Differences(question)).contains("ch01,reworded,正在读围城,读完了围城,小满 最爱 围城"));
    assert!(exported(TableOf::Records(RecordQuestion::default())).contains("最爱边城,小满,ch01,2026-03-28,,,2,1"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn marks_leave_both_texts_whole_and_the_rest_of_them_equal(old in "[ab1 焦虑😀\n]{0,12}", new in "[ab1 焦虑😀\n]{0,12}") {
        let rewording = Rewording::of(&old, &new);
        let joined = |parts: &[Part], all: bool| -> String {
            parts.iter().filter(|part| all || part.term.is_none()).map(|part| &*part.text).collect()
        };
        prop_assert_eq!((joined(&rewording.old, true), joined(&rewording.new, true)), (old, new));
        prop_assert_eq!(joined(&rewording.old, false), joined(&rewording.new, false));
    }
}

#[test]
fn a_companion_has_her_name_whatever_the_case_of_her_id() {
    let her = json!({"entity_id": "agent:Man", "entity_type": "Agent", "props": {"display": "小满"}});
    let fixture =
        lab(&[(NEW, lines(&[with(memory("1", "怕打雷"), "/payload/agent_id", "Man")])), (BY_CONV, lines(&[her]))]);
    let summary =
        answer(&fixture, |snapshot, cancel| Audit::of(snapshot, cancel).unwrap().summary(snapshot, cancel).unwrap());
    assert_eq!(summary.current[0].0, "小满");
}

//! What each kind of file becomes. Every file is read in pieces of several sizes, which must agree.

mod json;
mod markdown;
mod random;
mod tables;

use std::ops::Range;

use super::read_for_test;
use crate::passage::{Detail, Field, Passage};

fn read(path: &str, text: &str) -> Vec<Passage<'static>> {
    let whole = read_for_test(path, text, 1 << 20).unwrap();
    for least_read in [1, 13] {
        assert_eq!(read_for_test(path, text, least_read).unwrap(), whole, "{least_read} bytes at a time: {text}");
    }
    for passage in &whole {
        for range in ranges(&passage.detail()) {
            assert!(passage.text.get(range.clone()).is_some(), "{range:?} of {:?} in {text:?}", passage.text);
        }
    }
    whole
}

fn ranges(detail: &Detail) -> Vec<Range<usize>> {
    let styled =
        |styles: &[crate::passage::Styled]| styles.iter().map(|styled| styled.range.clone()).collect::<Vec<_>>();
    match detail {
        Detail::Prose(prose) => {
            styled(&prose.styles).into_iter().chain(prose.cells.clone()).chain(Some(0..prose.lead)).collect()
        }
        Detail::Message(message) => styled(&message.styles).into_iter().chain(Some(0..message.lead)).collect(),
        Detail::Claim(claim) => {
            let parts = [&claim.subject.name, &claim.predicate, &claim.object.name];
            claim.evidence.iter().map(|evidence| &evidence.text).chain(parts).cloned().collect()
        }
        Detail::Entity(entity) => entity.names.clone(),
        Detail::Row(row) => row.cells.clone(),
        Detail::Value(value) => Vec::from_iter(Some(0..value.lead)),
        _ => Vec::new(),
    }
}

fn texts(path: &str, text: &str) -> Vec<String> {
    read(path, text).iter().map(|passage| passage.shown().into()).collect()
}

/// As `kind speaker name date time | text`, without what it lacks.
fn summary(passage: &Passage) -> String {
    let facts = &passage.facts;
    let when =
        passage.time().map(|time| time.strftime("%F %R").to_string()).or(facts.date.map(|date| date.to_string()));
    let parts = [Some(facts.kind.name()), facts.speaker.map(|speaker| speaker.name()), facts.name(), when.as_deref()];
    format!("{} | {}", parts.into_iter().flatten().collect::<Vec<_>>().join(" "), passage.shown())
}

fn summaries(path: &str, text: &str) -> Vec<String> {
    read(path, text).iter().map(summary).collect()
}

fn values<'a>(passage: &'a Passage, field: Field) -> Vec<&'a str> {
    passage.facts.values(field).collect()
}

#[test]
fn a_path_gives_a_companion_and_a_chapter() {
    for (path, companion, chapter) in [
        ("data/xiaoman/diary/a.md", Some("xiaoman"), None),
        ("data/xiaoman/memory/wiki/a.md", Some("xiaoman"), None),
        ("chat_history/aqing/a.txt", Some("aqing"), None),
        ("chat_history/a.txt", None, None),
        ("memory_bench/data/diary/a.md", None, None),
        ("raw/CH04心事.md", None, Some("ch04")),
        ("changes.md", None, None),
    ] {
        let facts = read(path, "茶").remove(0).facts;
        assert_eq!((facts.value(Field::Companion), facts.value(Field::Chapter)), (companion, chapter), "{path}");
    }
}

#[test]
fn text_and_code_stay_as_written() {
    assert_eq!(texts("a.py", "x = '**茶**'\r\n\r\n  y\r"), ["x = '**茶**'", "  y"]);
    assert_eq!(summaries("a.txt", "[S] 茶\r酒"), ["text | [S] 茶", "text | 酒"]);
}

#[test]
fn tagged_lines_are_messages_under_a_scene_or_in_a_normalised_file() {
    let page =
        "[U] 前\n\n```text\n@scene: a\n@character: xiaoman\n[PROBE][S|MONO] **我**\n[UI] 好\n[笑] 嗯\n```\n[U] 后\n";
    for path in ["a.md", "a.txt"] {
        let passages = read(path, page);
        let said: Vec<_> = passages.iter().map(summary).filter(|line| line.starts_with("message")).collect();
        assert_eq!(said, ["message character | [PROBE][S|MONO] **我**", "message | [UI] 好"]);
        assert_eq!(values(&passages[4], Field::Companion), ["xiaoman"]);
        assert_eq!(passages[8].facts.value(Field::Companion), None);
    }
    assert_eq!(summaries("a.norm.md", "[U] 前"), ["message user | [U] 前"]);
}
